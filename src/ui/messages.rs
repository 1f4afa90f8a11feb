//! What the window has to tell the learner: a welcome, a notice, or that work is not being saved.

use egui::{Align2, Area, Frame, Id, Margin, Order, Panel, RichText, Sides, Ui, vec2};

use super::theme::{CONTROL, palette};
use super::{fonts, widgets};
use crate::classroom::{Desk, SaveState};

const WELCOME: [&str; 3] = [
    "Welcome. These lessons teach the mathematics inside a game, and end in Asteroids.",
    "Drag things, move the sliders and guess before you look. Nothing can break, and your work saves itself.",
    "Begin with the lesson below, or try the Game tab first.",
];

/// `in_lessons` is whether the welcome has a lesson to point to.
pub fn show(ui: &mut Ui, desk: &mut Desk, in_lessons: bool) {
    let palette = palette(ui);
    let strip = |fill| Frame::new().fill(fill).inner_margin(Margin::symmetric(16, 8));
    if desk.first_start && in_lessons {
        Panel::top("welcome").resizable(false).frame(strip(palette.chosen)).show(ui, |ui| {
            let lines = |ui: &mut Ui| {
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.label(RichText::new(WELCOME[0]).font(fonts::bold(CONTROL)));
                    WELCOME[1..].iter().for_each(|&line| drop(ui.label(line)));
                });
            };
            let button = |ui: &mut Ui| ui.add(widgets::primary(ui, "Got it")).clicked();
            desk.first_start =
                !Sides::new().height(52.0).shrink_left().wrap().show(ui, lines, button).1;
        });
    }
    if let SaveState::Failed(why) = desk.state() {
        Panel::bottom("failure")
            .resizable(false)
            .frame(strip(palette.wash(palette.alert())))
            .show(ui, |ui| ui.label(why));
    }
    if let Some(notice) = desk.notice.clone() {
        // It floats, so that nothing moves from under the pointer.
        let area = Area::new(Id::unique("notice"))
            .order(Order::Foreground)
            .anchor(Align2::CENTER_TOP, vec2(0.0, 52.0));
        area.show(ui, |ui| {
            Frame::popup(ui.style()).fill(palette.chosen).show(ui, |ui| {
                ui.set_width((ui.content_rect().width() - 60.0).min(640.0));
                if Sides::new()
                    .shrink_left()
                    .wrap()
                    .show(ui, |ui| ui.label(notice), |ui| ui.button("Dismiss").clicked())
                    .1
                {
                    desk.notice = None;
                }
            });
        });
    }
}
