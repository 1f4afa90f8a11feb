//! Answers to a prediction, drawn with the truth.

use std::ops::Range;

use emath::{Align2, Vec2};
use glam::DVec2;

use super::{Field, Font, Ink, Item, Mark, Measure, Panel, Stroke};
use crate::lesson::prediction::Kind;
use crate::lesson::{Answer, Prediction};
use crate::sim::Run;
use crate::sim::chart::Axis;

pub(super) const MARKER: Stroke =
    Stroke { width: 7.0, paint: Ink::Marker.faded(1.0), dashed: false };

pub struct Guesses<'a> {
    pub prediction: &'a Prediction,
    pub truth: &'a Run,
    /// A learner's one is highlighted, and a class's many are faint.
    pub answers: &'a [Answer],
    /// One for each of a class's answers, if they are sorted into kinds.
    pub inks: &'a [Ink],
    /// The question is still being asked, so the truth is kept back.
    pub is_open: bool,
    /// The ticks over which a sketch differs from the truth.
    pub differs: Option<Range<usize>>,
    /// The keyboard's pen, as `[tick, height]`.
    pub nib: Option<[f64; 2]>,
}

impl<'a> Guesses<'a> {
    pub fn new(prediction: &'a Prediction, truth: &'a Run, answers: &'a [Answer]) -> Self {
        Self { prediction, truth, answers, inks: &[], is_open: false, differs: None, nib: None }
    }

    /// It is one learner's, to be picked out.
    fn is_single(&self) -> bool {
        self.answers.len() == 1 && self.inks.is_empty()
    }

    fn stroke(&self, index: usize) -> Stroke {
        match self.inks.get(index) {
            Some(ink) => Stroke::new(2.0, ink.faded(0.55)),
            None if self.is_single() => MARKER,
            None => Stroke::new(1.5, Ink::Accent.faded(0.45)),
        }
    }

    /// The axis of the plot at `index`, if that is the one that is sketched on.
    pub(super) fn sketch_axis(&self, index: usize) -> Option<Axis> {
        match self.prediction.kind {
            Kind::Sketch { chart, axis, .. } if chart == index => Some(axis),
            _ => None,
        }
    }

    /// A number that was committed to, for the plot at `index`.
    pub(super) fn level(&self, index: usize) -> Option<f64> {
        match (&self.prediction.kind, self.answers) {
            (Kind::Number { chart, .. }, &[Answer::Number(level)])
                if *chart == Some(index) && !self.is_open =>
            {
                Some(level)
            }
            _ => None,
        }
    }

    /// For the plot that is sketched on.
    pub(super) fn sketches(&self) -> Vec<Item> {
        let mut items = Vec::new();
        if let Some(ticks) = &self.differs {
            let outline = Some(Stroke::new(2.0, Ink::Accent));
            let ticks = [ticks.start as f64, ticks.end as f64];
            items.push(Item::Span { ticks, paint: Ink::Accent.faded(0.14), outline });
        }
        for (index, answer) in self.answers.iter().enumerate() {
            let stroke = self.stroke(index);
            for points in self.prediction.strokes(answer) {
                if self.is_single() {
                    items.push(Item::dots(&points, stroke.width / 2.0, stroke.paint));
                }
                items.push(Item::Curve { points, stroke });
            }
        }
        items.extend(self.nib.map(|nib| Item::dots(&[nib], 5.0, Ink::Accent)));
        items
    }

    /// The frame of the plot that is sketched on, and a word on the stretch that differs.
    pub(super) fn easel(&self, panel: &Panel, measure: Measure<'_>) -> Vec<Mark> {
        let mut marks =
            vec![Mark::outline(panel.area.expand(1.0), 0, Stroke::new(1.0, Ink::Border))];
        if let Some(ticks) = &self.differs {
            let middle = panel.place([ticks.start.midpoint(ticks.end) as f64, panel.axis.max]);
            let size = measure("differs", Font::LABEL);
            let rect = Align2::CENTER_TOP.anchor_size(middle + 3.0 * Vec2::DOWN, size);
            marks.push(Mark::text(rect, "differs", Font::LABEL, Ink::Accent));
        }
        marks
    }

    /// The points or the arrows, and from the question's tick on, the truth over them.
    pub(super) fn places(&self, field: &mut Field<'_>, tick: usize) {
        let (Kind::Place { scale, .. }, Some((origin, truth))) =
            (&self.prediction.kind, self.prediction.places(self.truth, tick))
        else {
            return;
        };
        let frame = field.frame;
        let place =
            |answer: DVec2| frame.screen_from_field(origin.unwrap_or_default() + *scale * answer);
        let (from, truth, ink) = (place(DVec2::ZERO), place(truth), Stroke::new(1.5, Ink::TEXT));
        let mut away = if origin.is_some() { from - truth } else { Vec2::DOWN };
        for (index, answer) in self.answers.iter().enumerate() {
            let &Answer::Place(guess) = answer else { continue };
            let centre = place(guess.into());
            let stroke = self.stroke(index);
            match (origin, self.is_single()) {
                (Some(_), true) => {
                    field.marks.push(Mark::line([from, centre], stroke));
                    field.arrow(from, centre, ink.dashed());
                }
                (None, true) => {
                    field.marks.push(Mark::disc(centre, 8.0, Ink::Marker));
                    field.marks.push(Mark::ring(centre, 8.0, ink));
                }
                (Some(_), _) => field.arrow(from, centre, stroke),
                (None, _) => field.marks.push(Mark::ring(centre, 3.5, stroke)),
            }
            if self.is_single() {
                away = if self.is_open || centre == truth { Vec2::UP } else { centre - truth };
                field.label(centre + 5.0 * away.normalized(), away, "your guess", Ink::TEXT);
            }
        }
        if self.is_open || tick < self.prediction.tick {
            return;
        }
        let bold = Stroke::new(2.4, Ink::TEXT);
        if origin.is_some() {
            field.arrow(from, truth, bold);
        } else {
            let arms = [Vec2::splat(6.0), Vec2::splat(6.0).rot90()];
            field.marks.extend(arms.map(|arm| Mark::line([truth - arm, truth + arm], bold)));
        }
        field.label(truth, -away, "truth", Ink::TEXT);
    }
}
