//! Sketched and placed answers, over the truth.

use egui::accesskit::Role as Access;
use egui::{Align2, Rect, Stroke, StrokeKind, Ui, pos2, vec2};
use glam::DVec2;

use crate::classroom::class::Question;
use crate::lesson::Answer;
use crate::lesson::prediction::Kind;
use crate::physics::BuiltIn;
use crate::quantity::number;
use crate::sim::chart::{Axis, Chart, trace};
use crate::sim::shape::{Canvas, View};
use crate::ui::field::{Easel, Frame};
use crate::ui::theme::{SMALL, TINY, palette};
use crate::ui::{fonts, widgets};

/// More would only blacken the picture.
const MOST_ANSWERS: usize = 100;

/// Shows nothing for a question that is answered in words.
pub fn show(ui: &mut Ui, question: Question<'_>, answers: impl Iterator<Item = Answer>) {
    if question.prediction.right_answer().is_some() {
        return;
    }
    let (_, rect) = ui.allocate_space(vec2(ui.available_width().min(460.0), 200.0));
    if !ui.is_rect_visible(rect) {
        return;
    }
    let answers: Vec<Answer> = answers.take(MOST_ANSWERS).collect();
    match question.prediction.kind {
        Kind::Sketch { chart, axis, .. } => {
            lines(ui, rect, question, (&question.lab.charts[chart], axis), &answers)
        }
        Kind::Place { scale, .. } => places(ui, rect, question, scale, &answers),
        Kind::Choose(_) | Kind::Number { .. } => {}
    }
    widgets::name(ui, rect, question.key, Access::Image, || {
        format!("Drawn answers to {}, over the truth", question.lab.title)
    });
}

/// One learner's answer is bold, and many are faint.
fn ink(ui: &Ui, count: usize) -> Stroke {
    let colour = palette(ui).accent;
    if count > 1 { Stroke::new(1.5, colour.gamma_multiply(0.45)) } else { Stroke::new(3.0, colour) }
}

fn lines(
    ui: &Ui,
    rect: Rect,
    question: Question<'_>,
    (chart, axis): (&Chart, Axis),
    answers: &[Answer],
) {
    let (palette, prediction) = (palette(ui), question.prediction);
    let area = Rect::from_min_max(rect.min + vec2(40.0, 22.0), rect.max - vec2(4.0, 18.0));
    let place = |[tick, y]: [f64; 2]| {
        let y = egui::remap_clamp(
            y as f32,
            axis.min as f32..=axis.max as f32,
            area.bottom()..=area.top(),
        );
        pos2(
            egui::remap(
                tick as f32,
                prediction.from as f32..=prediction.tick as f32,
                area.x_range(),
            ),
            y,
        )
    };
    let note = |at, anchor, text: String| {
        ui.painter().text(at, anchor, text, fonts::regular(TINY), palette.muted)
    };
    ui.painter().text(
        pos2(area.left(), rect.top()),
        Align2::LEFT_TOP,
        &chart.title,
        fonts::bold(SMALL),
        palette.ink,
    );
    note(pos2(area.right(), rect.top()), Align2::RIGHT_TOP, "The truth is dashed".to_owned());
    note(rect.max, Align2::RIGHT_BOTTOM, format!("{} ticks", prediction.tick));
    for mark in axis.marks() {
        let y = place([0.0, mark]).y;
        ui.painter().hline(area.x_range(), y, Stroke::new(1.0, palette.border));
        note(pos2(area.left() - 5.0, y), Align2::RIGHT_CENTER, number::short(mark, 3));
    }
    for stroke in answers.iter().flat_map(|answer| prediction.strokes(answer)) {
        ui.painter().line(stroke.into_iter().map(place).collect(), ink(ui, answers.len()));
    }
    for stretch in
        trace(&chart.curves[0].value, question.truth, &(prediction.from..=prediction.tick))
    {
        let points: Vec<_> = stretch.into_iter().map(place).collect();
        ui.painter().extend(egui::Shape::dashed_line(
            &points,
            Stroke::new(2.0, palette.ink),
            6.0,
            4.0,
        ));
    }
}

fn places(ui: &Ui, rect: Rect, question: Question<'_>, scale: f64, answers: &[Answer]) {
    let (palette, Question { lab, prediction, truth: run, .. }) = (palette(ui), question);
    let Some((origin, truth)) = prediction.places(run, 0) else { return };
    let size = lab.plan.scene.info().field_size(&lab.plan.values);
    let frame = Frame::fit(size, 0.0, rect);
    let frame = Frame::fit(size, 0.0, Rect::from_min_size(rect.min, frame.rect.size()));
    ui.painter().rect(
        frame.rect,
        6,
        palette.field,
        Stroke::new(1.0, palette.border),
        StrokeKind::Inside,
    );
    let (mut easel, view) = (Easel::new(ui.painter(), frame, palette), View::default());
    easel.grid();
    let mut canvas = Canvas::new(&view, 0.0);
    run.state_at(prediction.from, &BuiltIn).draw(run.values_at(prediction.from), &mut canvas);
    canvas.shapes.iter().for_each(|shape| easel.shape(shape, |_| palette.muted));
    let place = |answer: DVec2| {
        frame.screen_from_field(
            (origin.unwrap_or_default() + scale * answer).clamp(DVec2::ZERO, size),
        )
    };
    let mark = |answer: DVec2, stroke: Stroke| match origin {
        Some(_) => easel.arrow(place(DVec2::ZERO), place(answer), stroke, false),
        None => drop(easel.painter.circle_stroke(place(answer), 3.5, stroke)),
    };
    for answer in answers {
        if let &Answer::Place(answer) = answer {
            mark(answer.into(), ink(ui, answers.len()));
        }
    }
    mark(truth, Stroke::new(2.0, palette.ink));
    easel.label(place(truth), egui::Vec2::UP, "truth", palette.ink);
    easel.finish();
}
