//! A lab's field: the grid, and each run's trail and drawing at the current tick.

use std::ops::RangeInclusive;

use egui::{Color32, Stroke, StrokeKind, Ui, Vec2};

use super::handles;
use crate::lesson::Lab;
use crate::physics::BuiltIn;
use crate::quantity::Role;
use crate::sim::shape::{Canvas, Shape, View};
use crate::sim::{Mode, Run, Timeline};
use crate::ui::field::{Easel, Frame};
use crate::ui::theme::{Palette, palette};

pub fn paint(
    ui: &Ui,
    frame: Frame,
    lab: &Lab,
    timeline: &Timeline,
    window: &RangeInclusive<usize>,
    live_handles: &[&str],
) {
    let (palette, tick) = (palette(ui), timeline.tick());
    ui.painter().rect(
        frame.rect,
        6,
        palette.field,
        Stroke::new(1.0, palette.border),
        StrokeKind::Inside,
    );
    let mut easel = Easel::new(ui.painter(), frame, palette);
    easel.grid();

    let bare = View::default();
    let still = View { handles: Vec::new(), ..lab.view.clone() };
    let main_view = if timeline.mode() == Mode::Flying { &still } else { &lab.view };
    let main = drawing(timeline.main(), tick, main_view);
    for run in timeline.pinned().into_iter().flat_map(|pinned| &pinned.runs) {
        let colour = palette.muted.gamma_multiply(0.6);
        path(&easel, run, window, colour);
        let shapes = drawing(run, tick, &bare).shapes;
        for shape in shapes.iter().filter(|shape| !matches!(shape, Shape::Label { .. })) {
            easel.shape(shape, |_| colour);
        }
    }

    // What every run draws alike is scenery. The rest takes the colour of its run.
    let mut scenery = main.shapes.clone();
    let compared = timeline.runs().len() > 1;
    for (index, (run, variant)) in timeline.runs().iter().zip(&lab.plan.variants).enumerate().rev()
    {
        let colour = palette.run(index, Role::Position);
        trail(&easel, run, window, (lab.trail_ticks, tick), colour);
        if index > 0 {
            let shapes = drawing(run, tick, &still).shapes;
            scenery.retain(|shape| shapes.contains(shape));
            for shape in shapes.iter().filter(|shape| !main.shapes.contains(shape)) {
                easel.shape(
                    shape,
                    |role| if role == Role::Plain { colour } else { palette.role(role) },
                );
            }
        }
        whereabouts(
            &mut easel,
            run,
            tick,
            if compared { &variant.label } else { "" },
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
    for handle in &main.handles {
        handles::paint(ui.painter(), &frame, palette, handle, live_handles.contains(&handle.name));
    }
    easel.finish();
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
    for tick in ticks_in(run, window).filter(|tick| tick.is_multiple_of(every)) {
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
