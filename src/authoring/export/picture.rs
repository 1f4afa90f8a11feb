//! A lab as one picture: its field at one tick, beside its plots.

use emath::{Pos2, Rect, pos2, vec2};
use maud::{Markup, html};

use super::svg::{self, measure, short};
use crate::figure::{
    Frame, Guesses, Ink, LabField, Panel, PlotMemory, Plots, ProgramField, least_height,
};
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Truth {
    /// It shows only what the window does before the lab's prediction is made.
    Veiled,
    Shown,
}

/// At the tick that best shows the lab's point.
pub fn timeline(lab: &Lab, truth: Truth, python: &Client) -> Timeline {
    let mut timeline = Timeline::new(lab.plan.clone(), lab.plan.values.clone());
    pollster::block_on(python.complete_all(&mut timeline));
    let tick = match &lab.prediction {
        Some(prediction) if truth == Truth::Veiled => {
            timeline.apply(Command::Veil(prediction.from));
            prediction.from
        }
        Some(prediction) => prediction.tick,
        None if lab.challenge.is_some() || !lab.view.handles.is_empty() => 0,
        None => timeline.main().end(lab.plan.ticks) / 3,
    };
    timeline.apply(Command::Seek(tick));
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
    let has_no_past = truth == Truth::Veiled && timeline.tick() == 0;
    let is_useful = |&index: &usize| {
        plots.sketch_axis(index).is_some() || !(has_no_past || plots.is_hidden(index))
    };
    plots.shown = plots.shown.iter().copied().filter(is_useful).collect();

    let widest = if plots.shown.is_empty() { WIDTH } else { WIDEST_FIELD };
    let height = least_height(plots.shown.len()).max(LEAST_HEIGHT);
    let field_size = lab.plan.field_size();
    let frame = Frame::fit_in_corner(
        field_size,
        &lab.view,
        Rect::from_min_size(Pos2::ZERO, vec2(widest, height)),
    );
    let field = LabField {
        lab,
        timeline,
        ticks: timeline.ticks(),
        guesses: guesses.as_ref(),
        live_handles: None,
    };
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
            let course = match [first, lowest, highest, last].map(show) {
                [first, lowest, highest, _] if lowest == highest => {
                    format!("is {first} up to tick {tick}")
                }
                [first, lowest, highest, last] => format!(
                    "starts at {first}, ranges from {lowest} to {highest}, and is {last} on tick {tick}"
                ),
            };
            parts.push(
                format!("{} {} {course}", variant.label, series.label).trim_start().to_owned(),
            );
        }
    }
    for line in chart.references.iter().filter(|_| truth == Truth::Shown) {
        parts.push(format!(
            "a line marks {} at {}",
            line.label,
            show(line.value.eval(timeline.main(), timeline.tick()))
        ));
    }
    parts.extend(
        chart
            .bands
            .iter()
            .map(|band| format!("a band runs from {} to {}", show(band.min), show(band.max))),
    );
    parts.extend(chart.shaded.then(|| "the area under the curve is shaded".to_owned()));
    format!("A plot of {} {}: {}", chart.title, chart.unit, parts.join("; "))
}

/// A program's field on one tick, as an SVG file. `colour` gives each ink's, as CSS.
pub fn of_program(run: &Run, tick: usize, colour: impl Fn(Ink) -> String) -> String {
    let size = run.field_size(tick);
    let scale = if size.max_element() < 100.0 { 800.0 / size.max_element() } else { 1.0 };
    let room = Rect::from_min_size(Pos2::ZERO, vec2(size.x as f32, size.y as f32) * scale as f32);
    let (frame, field) = (
        Frame::fit(
            size,
            &View {
                y_up: run.scene().program().is_some_and(|program| program.is_y_up()),
                ..View::default()
            },
            room,
        ),
        ProgramField::bare(run, tick),
    );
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
