//! The commonest mistakes and wrong predictions, as bars.

use egui::accesskit::Role as Access;
use egui::{Align2, Color32, CursorIcon, Popup, RichText, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::{Class, sketch};
use crate::classroom::class::Bar;
use crate::quantity::Role;
use crate::ui::fonts;
use crate::ui::input::focus;
use crate::ui::theme::{CONTROL, SMALL, TINY, palette};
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
            chosen = chosen.or(bar(ui, class, mistake, most, palette(ui).alert()));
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
                ui.label(
                    RichText::new(question.lesson.title.to_uppercase())
                        .font(fonts::bold(TINY))
                        .color(palette.accent),
                );
                ui.label(
                    RichText::new(format!("{} of {total} wrong", poll.wrong_count()))
                        .font(fonts::bold(CONTROL)),
                );
            });
            super::ask(ui, question);
            let title = question
                .prediction
                .right_answer()
                .map_or("Close enough".to_owned(), |answer| answer.in_words());
            let right = Bar {
                title: format!("✓ {title}"),
                detail: String::new(),
                learners: poll.right.clone(),
            };
            ui.push_id(&poll.key, |ui| {
                chosen = chosen.or(bar(ui, class, &right, total, palette.role(Role::Speed)));
                for wrong in poll.wrong.iter().take(MOST_WRONG_ANSWERS) {
                    chosen = chosen.or(bar(ui, class, wrong, total, palette.alert()));
                }
                let rest =
                    poll.wrong.iter().skip(MOST_WRONG_ANSWERS).flat_map(|bar| bar.learners.clone());
                let rest = Bar {
                    title: "Other answers".to_owned(),
                    detail: String::new(),
                    learners: rest.collect(),
                };
                if !rest.learners.is_empty() {
                    chosen = chosen.or(bar(ui, class, &rest, total, palette.muted));
                }
            });
            let counted = class.hand_ins.iter().filter(|hand_in| hand_in.row.counts());
            sketch::show(
                ui,
                question,
                counted.filter_map(|hand_in| question.first_answer(&hand_in.work)),
            );
        });
    }
    chosen
}

/// It is as long as it can be for `most` learners. A click lists them, and the one that is chosen is given.
pub fn bar(ui: &mut Ui, class: &Class, bar: &Bar, most: usize, colour: Color32) -> Option<usize> {
    let (palette, width, count) = (palette(ui), ui.available_width(), bar.learners.len());
    let words_width = (0.5 * width).min(520.0);
    let mut words = StyledText::default();
    words.add(
        0.0,
        &bar.title.chars().take(200).collect::<String>(),
        fonts::bold(CONTROL),
        palette.ink,
    );
    if !bar.detail.is_empty() {
        words.add(0.0, &format!("\n{}", bar.detail), fonts::regular(SMALL + 0.5), palette.muted);
    }
    let words = words.fit(ui, words_width, 5);
    let (mut rect, response) =
        ui.allocate_exact_size(vec2(width, words.size().y.max(22.0)), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(Access::Button, true, format!("{}: {count}. {}", bar.title, bar.detail))
    });
    if response.hovered() {
        ui.painter().rect_filled(rect.expand(3.0), 4, palette.page);
    }
    let place = cut_left(&mut rect, words_width, 14.0);
    ui.painter().galley(place.left_center() - vec2(0.0, words.size().y / 2.0), words, palette.ink);
    let length = (rect.width() - 44.0) * count as f32 / most.max(1) as f32;
    let filled =
        egui::Rect::from_min_size(rect.left_center() - vec2(0.0, 9.0), vec2(length.max(2.0), 18.0));
    ui.painter().rect_filled(filled, 3, colour);
    ui.painter().text(
        filled.right_center() + vec2(7.0, 0.0),
        Align2::LEFT_CENTER,
        count,
        fonts::bold(CONTROL),
        palette.ink,
    );
    widgets::focus_ring(ui, &response, 4);

    if count == 0 {
        return None;
    }
    let response = response.on_hover_cursor(CursorIcon::PointingHand);
    let names = |ui: &mut Ui| {
        bar.learners
            .iter()
            .copied()
            .take(MOST_NAMES)
            .filter(|&index| ui.button(class.name(index)).clicked())
            .max()
    };
    let list = Popup::menu(&response).anchor(filled).show(|ui| {
        ScrollArea::vertical().max_height(260.0).show(ui, |ui| focus::followed(ui, names)).inner
    });
    list?.inner
}
