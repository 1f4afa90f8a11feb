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
                chosen = chosen.or(bar(
                    ui,
                    class,
                    &right,
                    Scale::usual(total),
                    palette.role(Role::Speed),
                ));
                for wrong in poll.wrong.iter().take(MOST_WRONG_ANSWERS) {
                    chosen = chosen.or(bar(ui, class, wrong, Scale::usual(total), palette.alert()));
                }
                let rest =
                    poll.wrong.iter().skip(MOST_WRONG_ANSWERS).flat_map(|bar| bar.learners.clone());
                let rest = Bar {
                    title: "Other answers".to_owned(),
                    detail: String::new(),
                    learners: rest.collect(),
                };
                if !rest.learners.is_empty() {
                    chosen = chosen.or(bar(ui, class, &rest, Scale::usual(total), palette.muted));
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

/// What the bars of one chart have in common.
#[derive(Clone, Copy)]
pub struct Scale {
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

    /// For the back of a room: as large as these `bars` can be in `room` points of height.
    pub fn filling<'a>(ui: &Ui, bars: impl ExactSizeIterator<Item = &'a Bar>, room: f32) -> Self {
        let height = room / bars.len().max(1) as f32 - ui.spacing().item_spacing.y;
        let mut scale =
            Self { most: 3, height: height.clamp(Self::LOWEST, 56.0), words_width: 0.0 };
        for bar in bars {
            scale.most = scale.most.max(bar.learners.len());
            scale.words_width =
                scale.words_width.max(scale.words(ui, bar).fit(ui, 520.0, 5).size().x + 2.0);
        }
        scale
    }

    fn font(self) -> egui::FontId {
        fonts::bold((CONTROL + (self.height - Self::LOWEST) / 5.0).round())
    }

    fn words(self, ui: &Ui, bar: &Bar) -> StyledText {
        let mut words = StyledText::default();
        words.add(
            0.0,
            &bar.title.chars().take(200).collect::<String>(),
            self.font(),
            palette(ui).ink,
        );
        if !bar.detail.is_empty() {
            words.add(
                0.0,
                &format!("\n{}", bar.detail),
                fonts::regular(SMALL + 0.5),
                palette(ui).muted,
            );
        }
        words
    }
}

/// A click lists its learners, and the one that is chosen is given.
pub fn bar(ui: &mut Ui, class: &Class, bar: &Bar, scale: Scale, colour: Color32) -> Option<usize> {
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
    ui.painter().galley(place.left_center() - vec2(0.0, words.size().y / 2.0), words, palette.ink);
    let length = (rect.width() - 44.0) * count as f32 / scale.most.max(1) as f32;
    let filled = Align2::LEFT_CENTER
        .anchor_size(rect.left_center(), vec2(length.max(2.0), 0.82 * scale.height));
    ui.painter().rect_filled(filled, 3, colour);
    ui.painter().text(
        filled.right_center() + vec2(7.0, 0.0),
        Align2::LEFT_CENTER,
        count,
        scale.font(),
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
