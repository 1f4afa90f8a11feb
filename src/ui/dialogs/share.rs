use egui::{Frame, RichText, Ui};

use crate::classroom::link;
use crate::sim::Plan;
use crate::ui::theme::palette;
use crate::ui::widgets;

pub struct Share {
    key: String,
    plan: Plan,
    values: Vec<f64>,
    no_game: bool,
    /// What has been put on the clipboard.
    copied: String,
}

impl Share {
    pub fn new(key: String, plan: Plan, values: Vec<f64>) -> Self {
        Self { key, plan, values, no_game: false, copied: String::new() }
    }

    /// If the game `is_away` here, the link puts it away too.
    pub fn show(&mut self, ui: &mut Ui, is_away: bool) {
        let link = link::write(&self.key, &self.plan, &self.values, self.no_game || is_away);
        Frame::new().fill(palette(ui).page).corner_radius(6).inner_margin(10).show(ui, |ui| {
            ui.take_available_width();
            ui.add(egui::Label::new(RichText::new(&link).monospace()).selectable(true));
        });
        ui.label("It is copied. Whoever pastes it into Asteroids Lab gets this place and these constants, and keeps their own too.");
        if !is_away && !self.key.starts_with("game/") {
            widgets::checkbox(ui, &mut self.no_game, "Also put the Game tab away for that class");
        }
        if ui.button("Copy again").clicked() || link != self.copied {
            ui.copy_text(link.clone());
            self.copied = link;
        }
    }
}
