//! A lab's field: the grid, and each run's trail and drawing at the current tick.

use std::ops::RangeInclusive;

use emath::Vec2;

use super::{Field, Frame, Guesses, Ink, Mark, Measure, Paint, Stroke};
use crate::lesson::Lab;
use crate::quantity::{Role, number};
use crate::sim::shape::{Handle, Shape, View};
use crate::sim::{Mode, Run, Timeline};

pub struct LabField<'a> {
    pub lab: &'a Lab,
    pub timeline: &'a Timeline,
    /// Those whose trail is shown.
    pub ticks: RangeInclusive<usize>,
    pub guesses: Option<&'a Guesses<'a>>,
    /// The handles that are pointed at, held or focused. `None` where nothing can be dragged.
    pub live_handles: Option<&'a [String]>,
}

impl<'a> LabField<'a> {
    /// With its whole trail, and nothing to drag.
    pub fn still(lab: &'a Lab, timeline: &'a Timeline, guesses: Option<&'a Guesses<'a>>) -> Self {
        Self { lab, timeline, ticks: timeline.ticks(), guesses, live_handles: None }
    }

    pub fn marks(&self, frame: Frame, measure: Measure<'_>) -> Vec<Mark> {
        let mut field = Field::new(frame, measure);
        if self.lab.plan.scene.units.px_per_metre.is_some() {
            field.pen_scale = 1.0;
        }
        field.grid();
        self.lab.scenery.iter().for_each(|shape| field.shape(shape, Paint::from));
        for run in self.timeline.pinned().into_iter().flat_map(|pinned| &pinned.runs) {
            self.pinned(&mut field, run);
        }
        let handles = self.runs(&mut field);
        if frame.rect != frame.shown() && frame.rect.contains_rect(frame.inner) {
            let beyond =
                Stroke::new(frame.inner.left() - frame.rect.left() - 1.0, Ink::Page.faded(0.55));
            field.marks.push(Mark::outline(frame.rect.shrink(1.0), 0, beyond));
        }
        for handle in handles {
            let is_live = self.live_handles.is_some_and(|live| live.contains(&handle.name));
            let (radius, tint) = if is_live { (10.0, 0.3) } else { (8.0, 0.15) };
            let centre = frame.rect.clamp(frame.screen_from_field(handle.at));
            let ink = Ink::Role(handle.role);
            field.marks.push(Mark::disc(centre, radius, ink.faded(tint)));
            field.marks.push(Mark::ring(centre, radius, Stroke::new(1.2, ink)));
        }
        if let Some(guesses) = self.guesses {
            guesses.places(&mut field, self.timeline.tick());
        }
        field.finish()
    }

    /// For a screen reader: where the body is, and every label.
    pub fn in_words(&self) -> String {
        let (run, tick) = (self.timeline.main(), self.timeline.tick());
        let [x, y] = run.position(tick).to_array().map(|part| number::short(part, 1));
        let shapes = run.picture(tick, &self.view()).shapes;
        let texts = self.lab.scenery.iter().chain(&shapes).filter_map(Shape::text);
        texts.fold(format!("On tick {tick}, at ({x}, {y})"), |words, text| words + "; " + text)
    }

    /// The lab's view, less what must not show just now.
    fn view(&self) -> View {
        let run = self.timeline.main();
        let veiled = self.guesses.is_some_and(|guesses| guesses.is_open);
        let mut view = self.lab.view_of(run, self.ticks_of(run), veiled);
        if self.timeline.mode() == Mode::Flying || self.live_handles.is_none() {
            view.handles.clear();
        }
        // A class's answers would be lost among the scene's own arrows.
        if self.guesses.is_some_and(|guesses| guesses.answers.len() > 1) {
            view.layers.clear();
        }
        view
    }

    fn ticks_of(&self, run: &Run) -> RangeInclusive<usize> {
        run.first().max(*self.ticks.start())..=run.last().min(*self.ticks.end())
    }

    /// In grey, with a thin line for its path, which a wrap breaks.
    fn pinned(&self, field: &mut Field<'_>, run: &Run) {
        let (ticks, grey) = (self.ticks_of(run).collect::<Vec<_>>(), Ink::MUTED.faded(0.6));
        for stretch in ticks.chunk_by(|_, &next| !run.jumped(next)) {
            let place = |&tick: &usize| field.frame.screen_from_field(run.position(tick));
            let mut points: Vec<_> = stretch.iter().map(place).collect();
            points.retain(|point| point.is_finite());
            points.dedup_by(|next, kept| next.distance(*kept) < 1.5);
            field.marks.push(Mark::line(points, Stroke::new(1.0, grey)));
        }
        let shapes = run.picture(self.timeline.tick(), &View::default()).shapes;
        for shape in shapes.iter().filter(|shape| !matches!(shape, Shape::Label { .. })) {
            field.shape(shape, |_| grey);
        }
    }

    /// What every run draws alike is scenery. The rest takes the ink of its run. Gives the handles.
    fn runs(&self, field: &mut Field<'_>) -> Vec<Handle> {
        let (view, runs, tick) = (self.view(), self.timeline.runs(), self.timeline.tick());
        let still = View { handles: Vec::new(), ..view.clone() };
        let main = runs[0].picture(tick, &view);
        let mut scenery: Vec<&Shape> = main.shapes.iter().collect();
        // Names say nothing while the runs are all in one place, or on a mere cursor.
        let are_apart = self.lab.plan.scene.has_a_body()
            && runs.iter().any(|run| run.position(tick) != runs[0].position(tick));
        for (index, (run, variant)) in runs.iter().zip(&self.lab.plan.variants).enumerate().rev() {
            let ink = Ink::of_run(index);
            self.trail(field, run, ink);
            if index > 0 {
                let shapes = run.picture(tick, &still).shapes;
                scenery.retain(|shape| shapes.contains(shape));
                for shape in shapes.iter().filter(|shape| !main.shapes.contains(shape)) {
                    field.shape(shape, |own| match own {
                        Ink::ALERT | Ink::MUTED => own.into(),
                        _ => ink.into(),
                    });
                }
            }
            whereabouts(field, run, tick, if are_apart { &variant.label } else { "" }, ink);
        }
        // With no plots there is no key, so the field has one.
        if runs.len() > 1 && !are_apart && self.lab.charts.is_empty() {
            for (index, variant) in self.lab.plan.variants.iter().enumerate() {
                let at = field.frame.rect.right_bottom() + (12.0 + 18.0 * index as f32) * Vec2::UP;
                let ink = Ink::of_run(index);
                field.label(at, Vec2::LEFT, &format!("— {}", variant.label), ink);
            }
        }
        for shape in &main.shapes {
            let is_own = runs.len() > 1 && !scenery.contains(&shape);
            field.shape(shape, |own| {
                if is_own && own == Ink::TEXT { Ink::Role(Role::Position) } else { own }.into()
            });
        }
        main.handles
    }

    /// The dots that are still to come are faint.
    fn trail(&self, field: &mut Field<'_>, run: &Run, ink: Ink) {
        let (every, now) = (self.lab.trail_ticks, self.timeline.tick());
        let ticks = self.ticks_of(run).filter(|tick| every > 0 && tick.is_multiple_of(every));
        let dot = |tick| (run.position(tick), if tick <= now { 0.9 } else { 0.25 });
        field.trail(ticks.map(dot), 2.1, ink);
    }
}

/// Names a run's body, and points to it if it is out of sight.
fn whereabouts(field: &mut Field<'_>, run: &Run, tick: usize, name: &str, ink: Ink) {
    let (at, rect) = (field.frame.screen_from_field(run.position(tick)), field.frame.rect);
    if !at.is_finite() {
        return;
    }
    if run.has_failed() && tick > run.last() {
        field.label(at, Vec2::DOWN, "stopped here", Ink::ALERT);
    }
    if !rect.expand(20.0).contains(at) {
        let edge = rect.shrink(4.0).clamp(at);
        let out = (at - edge).normalized();
        let (name, ink) = if name.is_empty() { ("off the field", Ink::MUTED) } else { (name, ink) };
        field.arrow(edge - 16.0 * out, edge, Stroke::new(2.0, ink));
        field.label(edge - 14.0 * out, -out, name, ink);
    } else if !name.is_empty() {
        let radius = run.scene().value("radius", run.values_at(tick)).unwrap_or(0.0);
        let above = (radius as f32 * field.frame.scale - 5.0).max(7.0);
        field.label(at + above * Vec2::UP, Vec2::UP, name, ink);
    }
}
