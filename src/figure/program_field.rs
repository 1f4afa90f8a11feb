//! A program's field by itself: what it drew, and the trails of its positions.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::{Field, Frame, Ink, Mark, Measure, Paint};
use crate::quantity::{Role, number};
use crate::sim::program::drawing::{Drawn, Form};
use crate::sim::shape::{Shape, View};
use crate::sim::{Recording, Run};

const TRAIL_TICKS: usize = 8;
const MOST_IN_WORDS: usize = 12;

pub struct ProgramField<'a> {
    pub run: &'a Run,
    pub tick: usize,
    /// The variables that leave a trail, each as the names of its x and its y.
    pub trails: &'a [[String; 2]],
    pub trail_ticks: RangeInclusive<usize>,
    /// The same keys, before the last change to the code.
    pub before: Option<&'a Recording>,
}

impl<'a> ProgramField<'a> {
    pub fn bare(run: &'a Run, tick: usize) -> Self {
        Self { run, tick, trails: &[], trail_ticks: 0..=0, before: None }
    }

    pub fn drawn(&self) -> Vec<Drawn> {
        let shapes = self.run.picture(self.tick, &View::whole()).shapes.into_iter();
        shapes
            .filter_map(|shape| if let Shape::Drawn(drawn) = shape { Some(drawn) } else { None })
            .collect()
    }

    /// `drawn` is [`Self::drawn`].
    pub fn marks(&self, drawn: &[Drawn], frame: Frame, measure: Measure<'_>) -> Vec<Mark> {
        let mut field = Field::new(frame, measure);
        field.marks.push(Mark::patch(frame.rect, 0, Ink::Field));
        drawn.iter().for_each(|drawn| field.drawn(drawn, &Paint::from));
        for names in self.trails {
            if let Some(before) = self.before {
                self.trail(&mut field, before, names, Ink::MUTED.faded(0.7));
            }
            self.trail(&mut field, self.run, names, Ink::Role(Role::Position).into());
        }
        field.finish()
    }

    /// The dots that are still to come are faint.
    fn trail(&self, field: &mut Field<'_>, run: &Recording, names: &[String; 2], paint: Paint) {
        let [Some(x), Some(y)] = names.each_ref().map(|name| run.scene().variable(name)) else {
            return;
        };
        let ticks = self.trail_ticks.clone().filter(|tick| run.ticks().contains(tick));
        let dot = |tick| {
            let place = DVec2::new(run.row(tick)[x], run.row(tick)[y]);
            (place, paint.opacity * if tick <= self.tick { 1.0 } else { 0.5 })
        };
        field.trail(ticks.filter(|tick| tick.is_multiple_of(TRAIL_TICKS)).map(dot), 1.8, paint.ink);
    }

    /// For a screen reader: how many shapes there are, and the text.
    pub fn in_words(&self, drawn: &[Drawn]) -> String {
        let shapes = drawn.iter().filter(|drawn| drawn.form.bounds().is_some()).count();
        let words = format!("On tick {}, {}", self.tick, number::counted(shapes, "shape"));
        let texts = drawn.iter().filter_map(|drawn| {
            if let Form::Text { text, .. } = &drawn.form { Some(text) } else { None }
        });
        texts.take(MOST_IN_WORDS).fold(words, |words, text| words + "; " + text)
    }
}
