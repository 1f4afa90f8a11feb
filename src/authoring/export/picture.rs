//! A lab as one picture: its field at one tick, beside its plots.

use emath::{Pos2, Rect, pos2, vec2};
use maud::{Markup, html};

use super::svg::{self, measure, short};
use crate::figure::{
    Frame, Guesses, Ink, LabField, Panel, PlotMemory, Plots, ProgramField, least_height,
};
use crate::lesson::prediction::Truth;
use crate::lesson::{Lab, Prediction};
use crate::python::Client;
use crate::quantity::number;
use crate::sim::chart::{Chart, trace};
use crate::sim::shape::View;
use crate::sim::{Command, Run, Timeline};

const WIDTH: f32 = 760.0;
const LEAST_HEIGHT: f32 = 290.0;
const WIDEST_FIELD: f32 = 390.0;
const GAP: f32 = 14.0;

/// At the tick that best shows the lab's point.
pub fn timeline(lab: &Lab, truth: Truth, python: &Client) -> Timeline {
    let mut timeline = Timeline::new(lab.plan.clone(), lab.plan.values.clone());
    pollster::block_on(python.complete_all(&mut timeline));
    match &lab.prediction {
        Some(prediction) => prediction.arrange(&mut timeline, truth),
        None if lab.challenge.is_some() || !lab.view.handles.is_empty() => {}
        None => timeline.apply(Command::Seek(timeline.main().end(lab.plan.ticks) / 3)),
    }
    timeline
}

pub fn draw(lab: &Lab, timeline: &Timeline, truth: Truth, python: &Client) -> Markup {
    let asked = lab.prediction.as_ref().map(|prediction| {
        (prediction, pollster::block_on(python.complete(Prediction::truth(lab), &[])))
    });
    let guesses = asked.as_ref().map(|(prediction, run)| Guesses {
        is_open: truth == Truth::Veiled,
        ..Guesses::new(prediction, run, &[])
    });
    let mut plots = Plots::new(&lab.charts, timeline, guesses.as_ref());
    plots.shown =
        plots.shown.iter().copied().filter(|&index| plots.stand_in(index).is_none()).collect();

    let widest = if plots.shown.is_empty() { WIDTH } else { WIDEST_FIELD };
    let height = least_height(plots.shown.len()).max(LEAST_HEIGHT);
    let room = Rect::from_min_size(Pos2::ZERO, vec2(widest, height));
    let frame = Frame::fit_in_corner(lab.plan.field_size(), &lab.view, room);
    let field = LabField::still(lab, timeline, guesses.as_ref());
    let room = Rect::from_min_max(pos2(frame.rect.right() + GAP, 0.0), pos2(WIDTH, height));
    let figure = plots.lay_out(room, &mut PlotMemory::default(), &measure);

    let size = if plots.shown.is_empty() { frame.rect.size() } else { room.max.to_vec2() };
    let courses = plots.shown.iter().map(|&index| in_words(&lab.charts[index], timeline, truth));
    let words: Vec<String> =
        std::iter::once(format!("{}. {}", lab.title, field.in_words())).chain(courses).collect();
    html! {
        svg viewBox={ "0 0 " (short(size.x)) " " (short(size.y)) } width=(short(size.x)) role="img" aria-label={ (words.join(". ")) "." } {
            svg width=(short(frame.rect.width())) height=(short(frame.rect.height())) {
                @for mark in field.marks(frame, &measure) { (svg::mark(&mark)) }
            }
            @for mark in figure.panels.iter().flat_map(Panel::marks).chain(figure.marks) { (svg::mark(&mark)) }
        }
    }
}

/// Where each curve starts, how far it ranges and where it ends, and the marks that go with them.
fn in_words(chart: &Chart, timeline: &Timeline, truth: Truth) -> String {
    let show = |value: f64| number::short(value, chart.decimals);
    let mut parts = Vec::new();
    for (variant, run) in timeline.plan().variants.iter().zip(timeline.runs()) {
        for series in &chart.curves {
            let points = trace(&series.value, run, &run.ticks()).concat();
            let (Some(&[_, first]), Some(&[tick, last])) = (points.first(), points.last()) else {
                continue;
            };
            let [lowest, highest] = [f64::min, f64::max]
                .map(|pick| points.iter().map(|point| point[1]).fold(first, pick));
            let [first, lowest, highest, last] = [first, lowest, highest, last].map(show);
            let course = if lowest == highest {
                format!("is {first} up to tick {tick}")
            } else {
                format!(
                    "starts at {first}, ranges from {lowest} to {highest}, and is {last} on tick {tick}"
                )
            };
            let name = format!("{} {}", variant.label, series.label);
            parts.push(format!("{} {course}", name.trim_start()));
        }
    }
    if truth == Truth::Shown {
        for line in &chart.references {
            let height = line.value.eval(timeline.main(), timeline.tick());
            parts.push(format!("a line marks {} at {}", line.label, show(height)));
        }
    }
    for band in &chart.bands {
        parts.push(format!("a band runs from {} to {}", show(band.min), show(band.max)));
    }
    if chart.shaded {
        parts.push("the area under the curve is shaded".to_owned());
    }
    format!("A plot of {} {}: {}", chart.title, chart.unit, parts.join("; "))
}

/// A program's field on one tick, as an SVG file. `colour` gives each ink's, as CSS.
pub fn of_program(run: &Run, tick: usize, colour: impl Fn(Ink) -> String) -> String {
    let size = run.field_size(tick);
    let scale = if size.max_element() < 100.0 { 800.0 / size.max_element() } else { 1.0 };
    let room = Rect::from_min_size(Pos2::ZERO, vec2(size.x as f32, size.y as f32) * scale as f32);
    let y_up = run.scene().program().is_some_and(|program| program.is_y_up());
    let frame = Frame::fit(size, &View { y_up, ..View::default() }, room);
    let field = ProgramField::bare(run, tick);
    let (drawn, [width, height]) = (field.drawn(), [room.width(), room.height()].map(short));
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } width=(width) height=(height)
            font-family="Inter, sans-serif" role="img" aria-label=(field.in_words(&drawn)) {
            style { (maud::PreEscaped(svg::style(colour))) }
            @for mark in field.marks(&drawn, frame, &measure) { (svg::mark(&mark)) }
        }
    };
    picture.into_string()
}
