//! A lab's field: the grid, and each run's trail and drawing at the current tick.

use std::ops::RangeInclusive;

use egui::{Color32, Stroke, StrokeKind, Ui, Vec2};

use super::guess::Guess;
use super::handles;
use crate::lesson::{Lab, Prediction};
use crate::physics::BuiltIn;
use crate::quantity::{Role, number};
use crate::sim::shape::{Canvas, Shape, View};
use crate::sim::{Mode, Run, Timeline};
use crate::ui::field::{Easel, Frame};
use crate::ui::theme::{Palette, palette};

pub struct Playfield<'a> {
    pub lab: &'a Lab,
    pub timeline: &'a Timeline,
    pub guess: Option<(&'a Guess, &'a Prediction)>,
    /// The handles that are pointed at, held or focused.
    pub live_handles: &'a [&'a str],
}

impl Playfield<'_> {
    pub fn paint(&self, ui: &Ui, frame: Frame, window: &RangeInclusive<usize>) {
        let (palette, lab, timeline, tick) =
            (palette(ui), self.lab, self.timeline, self.timeline.tick());
        let outline = Stroke::new(1.0, palette.border);
        ui.painter().rect(frame.rect, 6, palette.page, outline, StrokeKind::Inside);
        ui.painter().rect(
            frame.inner,
            if frame.inner == frame.rect { 6 } else { 0 },
            palette.field,
            outline,
            StrokeKind::Inside,
        );
        let mut easel = Easel::new(ui.painter(), frame, palette);
        easel.grid();
        lab.scenery.iter().for_each(|shape| easel.shape(shape, |role| palette.role(role)));

        for run in timeline.pinned().into_iter().flat_map(|pinned| &pinned.runs) {
            let colour = palette.muted.gamma_multiply(0.6);
            path(&easel, run, window, colour);
            let shapes = drawing(run, tick, &View::default()).shapes;
            for shape in shapes.iter().filter(|shape| !matches!(shape, Shape::Label { .. })) {
                easel.shape(shape, |_| colour);
            }
        }

        // What every run draws alike is scenery. The rest takes the colour of its run.
        let view = self.view(window);
        let still = View { handles: Vec::new(), ..view.clone() };
        let main = drawing(timeline.main(), tick, &view);
        let (mut scenery, compared) = (main.shapes.clone(), timeline.runs().len() > 1);
        for (index, (run, variant)) in
            timeline.runs().iter().zip(&lab.plan.variants).enumerate().rev()
        {
            let colour = palette.run(index, Role::Position);
            trail(&easel, run, window, (lab.trail_ticks, tick), colour);
            if index > 0 {
                let shapes = drawing(run, tick, &still).shapes;
                scenery.retain(|shape| shapes.contains(shape));
                for shape in shapes.iter().filter(|shape| !main.shapes.contains(shape)) {
                    easel.shape(shape, |role| {
                        if matches!(role, Role::Hit | Role::Guide) {
                            palette.role(role)
                        } else {
                            colour
                        }
                    });
                }
            }
            if run.fault().is_some() && tick > run.last() {
                easel.label(
                    frame.screen_from_field(run.position(tick)),
                    Vec2::DOWN,
                    "stopped here",
                    palette.alert(),
                );
            }
            // Names say nothing while the runs are all in one place.
            let apart =
                timeline.runs().iter().any(|other| other.position(tick) != run.position(tick));
            whereabouts(
                &mut easel,
                run,
                tick,
                if apart { &variant.label } else { "" },
                colour,
                palette,
            );
        }
        for shape in &main.shapes {
            let own = compared && !scenery.contains(shape);
            easel.shape(shape, |role| {
                palette.role(if own && role == Role::Plain { Role::Position } else { role })
            });
        }
        if frame.inner != frame.rect {
            let beyond = Stroke::new(
                frame.inner.left() - frame.rect.left() - 1.0,
                palette.page.gamma_multiply(0.55),
            );
            ui.painter().rect_stroke(frame.rect.shrink(1.0), 0, beyond, StrokeKind::Inside);
        }
        for handle in &main.handles {
            handles::paint(
                ui.painter(),
                &frame,
                palette,
                handle,
                self.live_handles.contains(&handle.name),
            );
        }
        if let Some((guess, prediction)) = self.guess {
            guess.paint(&mut easel, prediction, tick, palette);
        }
        easel.finish();
    }

    /// The lab's view, less what must not show just now.
    fn view(&self, window: &RangeInclusive<usize>) -> View {
        let (run, veiled) = (self.timeline.main(), self.guess.is_some_and(|(guess, _)| guess.open));
        let mut view = self.lab.view_of(run, ticks_in(run, window), veiled);
        if self.timeline.mode() == Mode::Flying {
            view.handles.clear();
        }
        view
    }
}

/// What the field shows, for a screen reader: where the body is, and every label.
pub fn in_words(lab: &Lab, timeline: &Timeline, veiled: bool) -> String {
    let (run, tick) = (timeline.main(), timeline.tick());
    let view = lab.view_of(run, tick..=tick, veiled);
    let [x, y] = run.position(tick).to_array().map(|part| number::short(part, 1));
    let labels = drawing(run, tick, &view).shapes.into_iter().filter_map(|shape| match shape {
        Shape::Label { text, .. } => Some(text),
        _ => None,
    });
    labels
        .fold(format!("On tick {tick}, at ({x}, {y})"), |words, label| format!("{words}; {label}"))
}

fn drawing<'a>(run: &Run, tick: usize, view: &'a View) -> Canvas<'a> {
    let mut canvas = Canvas::new(view, 0.0);
    run.state_at(tick, &BuiltIn).draw(run.values_at(tick), &mut canvas);
    canvas
}

fn ticks_in(run: &Run, window: &RangeInclusive<usize>) -> RangeInclusive<usize> {
    run.first().max(*window.start())..=run.last().min(*window.end())
}

/// Dots at equal times, so that their spacing shows the speed. Those still to come are faint.
fn trail(
    easel: &Easel<'_>,
    run: &Run,
    window: &RangeInclusive<usize>,
    (every, now): (usize, usize),
    colour: Color32,
) {
    let mut last = None;
    for tick in ticks_in(run, window).filter(|tick| every > 0 && tick.is_multiple_of(every)) {
        let at = easel.frame.screen_from_field(run.position(tick));
        if last.replace(at) != Some(at) {
            easel.painter.circle_filled(
                at,
                2.1,
                colour.gamma_multiply(if tick <= now { 0.9 } else { 0.25 }),
            );
        }
    }
}

/// A thin line, which a wrap breaks.
fn path(easel: &Easel<'_>, run: &Run, window: &RangeInclusive<usize>, colour: Color32) {
    let ticks: Vec<usize> = ticks_in(run, window).collect();
    for stretch in ticks.chunk_by(|_, &next| !run.jumped(next)) {
        let mut points: Vec<_> =
            stretch.iter().map(|&tick| easel.frame.screen_from_field(run.position(tick))).collect();
        points.dedup_by(|next, kept| next.distance(*kept) < 1.5);
        easel.painter.line(points, Stroke::new(1.0, colour));
    }
}

/// Names a run's body, and points to it if it has left the field.
fn whereabouts(
    easel: &mut Easel<'_>,
    run: &Run,
    tick: usize,
    name: &str,
    colour: Color32,
    palette: &Palette,
) {
    let (at, rect) = (easel.frame.screen_from_field(run.position(tick)), easel.frame.rect);
    if rect.expand(20.0).contains(at) {
        if !name.is_empty() {
            let radius = run.scene().info().value("radius", run.values_at(tick)).unwrap_or(0.0);
            easel.label(
                at + (radius as f32 * easel.frame.scale - 5.0).max(7.0) * Vec2::UP,
                Vec2::UP,
                name,
                colour,
            );
        }
        return;
    }
    let edge = rect.shrink(4.0).clamp(at);
    let out = (at - edge).normalized();
    let colour = if name.is_empty() { palette.muted } else { colour };
    easel.arrow(edge - 16.0 * out, edge, Stroke::new(2.0, colour), false);
    easel.label(
        edge - 14.0 * out,
        -out,
        if name.is_empty() { "off the field" } else { name },
        colour,
    );
}
