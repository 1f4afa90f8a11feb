//! Sketched and placed answers, over the truth.

use egui::accesskit::Role as Access;
use egui::{Rect, Ui, vec2};

use crate::classroom::class::Question;
use crate::figure::{Frame, Guesses, LabField, Plots};
use crate::lesson::Answer;
use crate::lesson::prediction::Kind;
use crate::sim::Timeline;
use crate::ui::theme::palette;
use crate::ui::widgets;
use crate::ui::widgets::painter;
use crate::ui::widgets::plots::PlotsView;

/// More would only blacken the picture.
pub const MOST_ANSWERS: usize = 100;

/// Shows nothing for a question that is answered in words.
pub fn show(ui: &mut Ui, question: Question<'_>, answers: impl Iterator<Item = Answer>) {
    let Question { prediction, truth, timeline, .. } = question;
    if prediction.right_answer().is_some() {
        return;
    }
    let (_, rect) = ui.allocate_space(vec2(ui.available_width().min(460.0), 240.0));
    if !ui.is_rect_visible(rect) {
        return;
    }
    let answers: Vec<Answer> = answers.take(MOST_ANSWERS).collect();
    paint(ui, rect, question, timeline, &Guesses::new(prediction, truth, &answers));
}

pub fn paint(
    ui: &mut Ui,
    rect: Rect,
    Question { lab, prediction, key, .. }: Question<'_>,
    timeline: &Timeline,
    guesses: &Guesses<'_>,
) {
    let (over, guesses) = (if guesses.is_open { "" } else { ", over the truth" }, Some(guesses));
    let ui = &mut widgets::part(ui, key, rect);
    if let Kind::Sketch { chart, .. } = prediction.kind {
        let plots = Plots { shown: vec![chart], ..Plots::new(&lab.charts, timeline, guesses) };
        PlotsView::default().paint(ui, rect, &plots);
    } else {
        let frame = Frame::fit(lab.plan.field_size(), &lab.view, rect);
        let field = LabField::still(lab, timeline, guesses);
        painter::paint(ui, frame.rect, palette(ui), field.marks(frame, &painter::measure(ui)));
    }
    widgets::name(ui, rect, key, Access::Image, || format!("Drawn answers to {}{over}", lab.title));
}
