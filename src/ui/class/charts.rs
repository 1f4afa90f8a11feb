//! The commonest mistakes and wrong predictions, as bars.

use egui::accesskit::Role as Access;
use egui::{Align2, Color32, CursorIcon, Popup, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::{Class, sketch};
use crate::classroom::class::Bar;
use crate::quantity::Role;
use crate::ui::fonts;
use crate::ui::input::focus;
use crate::ui::theme::{CONTROL, SMALL, palette};
use crate::ui::widgets::{self, StyledText, cut_left};

const MOST_MISTAKES: usize = 30;
const MOST_WRONG_ANSWERS: usize = 4;
const MOST_NAMES: usize = 60;

/// Gives the hand-in that was chosen.
pub fn mistakes(ui: &mut Ui, class: &Class) -> Option<usize> {
    let mut chosen = None;
    widgets::growing_card(ui, |ui| {
        ui.weak(match class.mistakes.len() {
            0 => "Nobody’s code fails.",
            _ => "What is wrong with the code as it now stands, the commonest first. Choose a bar to see whose it is.",
        });
        let most = class.mistakes.first().map_or(1, |bar| bar.learners.len());
        for mistake in class.mistakes.iter().take(MOST_MISTAKES) {
            chosen = chosen.or(bar(ui, class, mistake, Scale::usual(most), palette(ui).alert()));
        }
    });
    chosen
}

/// Gives the hand-in that was chosen.
pub fn predictions(ui: &mut Ui, class: &Class) -> Option<usize> {
    ui.weak(match class.polls.len() {
        0 => "Nobody has made a prediction yet.",
        _ => "First answers, given before the truth was seen. The question that most got wrong comes first.",
    });
    let (palette, mut chosen) = (palette(ui), None);
    for poll in class.polls.iter().filter(|poll| !class.is_held(&poll.key)) {
        let Some(question) = class.syllabus.questions().find(|question| question.key == poll.key)
        else {
            continue;
        };
        let total = poll.right.len() + poll.wrong_count();
        widgets::growing_card(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                widgets::kicker(ui, &question.lesson.title);
                let count = format!("{} of {total} wrong", poll.wrong_count());
                ui.label(widgets::bold(count, CONTROL));
            });
            super::ask(ui, question);
            let truth = question.prediction.right_answer();
            let truth = truth.map_or("Close enough".to_owned(), |answer| answer.in_words());
            let (commonest, rest) = poll.wrong.split_at(MOST_WRONG_ANSWERS.min(poll.wrong.len()));
            ui.push_id(&poll.key, |ui| {
                let mut show = |each: &Bar, colour| {
                    chosen = chosen.or(bar(ui, class, each, Scale::usual(total), colour));
                };
                let right = Bar::new(&format!("✓ {truth}"), poll.right.clone());
                show(&right, palette.role(Role::Speed));
                commonest.iter().for_each(|wrong| show(wrong, palette.alert()));
                if !rest.is_empty() {
                    show(&Bar::of_the_rest(rest), palette.muted);
                }
            });
            let counted = class.hand_ins.iter().filter(|hand_in| hand_in.row.counts());
            let answers = counted.filter_map(|hand_in| question.first_answer(&hand_in.work));
            sketch::show(ui, question, answers);
        });
    }
    chosen
}

/// What the bars of one chart have in common.
#[derive(Clone, Copy)]
struct Scale {
    /// The count of a bar that is as long as it can be.
    most: usize,
    height: f32,
    words_width: f32,
}

impl Scale {
    const LOWEST: f32 = 22.0;

    fn usual(most: usize) -> Self {
        Self { most, height: Self::LOWEST, words_width: 520.0 }
    }

    fn font(self) -> egui::FontId {
        fonts::bold((CONTROL + (self.height - Self::LOWEST) / 5.0).round())
    }

    fn words(self, ui: &Ui, bar: &Bar) -> StyledText {
        let words = StyledText::of(&widgets::cut(&bar.title, 200), self.font(), palette(ui).ink);
        if bar.detail.is_empty() {
            return words;
        }
        words.and_plain(&format!("\n{}", bar.detail), SMALL + 0.5, palette(ui).muted)
    }
}

/// For the back of a room: as large as they can be in `room` points of height. Gives the hand-in that was chosen.
pub fn filling(ui: &mut Ui, class: &Class, bars: &[(Bar, Role)], room: f32) -> Option<usize> {
    let height = room / bars.len().max(1) as f32 - ui.spacing().item_spacing.y;
    let mut scale = Scale { most: 3, height: height.clamp(Scale::LOWEST, 56.0), words_width: 0.0 };
    for (bar, _) in bars {
        scale.most = scale.most.max(bar.learners.len());
        let width = scale.words(ui, bar).fit(ui, 520.0, 5).size().x + 2.0;
        scale.words_width = scale.words_width.max(width);
    }
    bars.iter()
        .filter_map(|(each, role)| bar(ui, class, each, scale, palette(ui).role(*role)))
        .max()
}

/// A click lists its learners, and the one that is chosen is given.
fn bar(ui: &mut Ui, class: &Class, bar: &Bar, scale: Scale, colour: Color32) -> Option<usize> {
    let (palette, width, count) = (palette(ui), ui.available_width(), bar.learners.len());
    let words_width = (0.5 * width).min(scale.words_width);
    let words = scale.words(ui, bar).fit(ui, words_width, 5);
    let (mut rect, response) =
        ui.allocate_exact_size(vec2(width, words.size().y.max(scale.height)), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(Access::Button, true, format!("{}: {count}. {}", bar.title, bar.detail))
    });
    if response.hovered() {
        ui.painter().rect_filled(rect.expand(3.0), 4, palette.page);
    }
    let place = cut_left(&mut rect, words_width, 14.0);
    widgets::place(ui, words, place, Align2::LEFT_CENTER);
    let length = (rect.width() - 44.0) * count as f32 / scale.most.max(1) as f32;
    let filled = Align2::LEFT_CENTER
        .anchor_size(rect.left_center(), vec2(length.max(2.0), 0.82 * scale.height));
    ui.painter().rect_filled(filled, 3, colour);
    let end = filled.right_center() + vec2(7.0, 0.0);
    ui.painter().text(end, Align2::LEFT_CENTER, count, scale.font(), palette.ink);
    widgets::focus_ring(ui, &response, 4);

    if count == 0 {
        return None;
    }
    let response = response.on_hover_cursor(CursorIcon::PointingHand);
    let names = |ui: &mut Ui| {
        let listed = bar.learners.iter().copied().take(MOST_NAMES);
        listed.filter(|&index| ui.button(class.name(index)).clicked()).max()
    };
    let list = Popup::menu(&response).anchor(filled).show(|ui| {
        ScrollArea::vertical().max_height(260.0).show(ui, |ui| focus::followed(ui, names)).inner
    });
    list?.inner
}
