//! The switches above the game. Sound is among them, in plain sight.

use egui::{Button, Rect, Ui};

use super::Action;
use crate::classroom::game_session::{Session, Stage};
use crate::game::Preset;
use crate::sim::Command;
use crate::ui::context::Context;
use crate::ui::my_rules;
use crate::ui::widgets;

pub struct Toolbar<'a> {
    pub session: &'a Session,
    pub sound: bool,
    pub no_device: bool,
}

impl Toolbar<'_> {
    /// Runs along the top of `room`, and gives the y at which it ends.
    pub fn show(
        &self,
        ui: &mut Ui,
        room: Rect,
        context: &mut Context,
        actions: &mut Vec<Action>,
    ) -> f32 {
        let ui = &mut widgets::part(ui, "toolbar", room);
        widgets::flow(ui, 5.0, |ui| self.buttons(ui, context, actions));
        ui.min_rect().bottom()
    }

    fn buttons(&self, ui: &mut Ui, context: &mut Context, actions: &mut Vec<Action>) {
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.spacing_mut().button_padding.x = if ui.available_width() < 900.0 { 6.0 } else { 9.0 };
        let (constants, stage) = (self.session.constants(), self.session.stage());

        // A stray click must not throw away a game.
        let choosing = matches!(stage, Stage::Ready | Stage::Over);
        let mut choice = |ui: &mut Ui, text: &str, about: &str, chosen: bool, action: Action| {
            let button = ui.add_enabled(choosing || chosen, Button::new(text).selected(chosen));
            let button = button.on_disabled_hover_text("Pause, and end this game first");
            if button.on_hover_text(about).clicked() && choosing {
                actions.push(action);
            }
        };
        for preset in Preset::ALL {
            let action = Action::Choose(preset, constants.players);
            choice(ui, preset.title(), preset.about(), preset == constants.preset, action);
        }
        ui.add_space(8.0);
        let other = Action::Choose(constants.preset, 3 - constants.players);
        let about = "Take turns, each with your own rocks";
        choice(ui, "Two players", about, constants.players == 2, other);
        my_rules::switch(ui, context, choosing);
        ui.add_space(8.0);

        let sound = match (self.sound, self.no_device) {
            (false, _) => "Sound off",
            (true, false) => "Sound on",
            (true, true) => "No speaker",
        };
        if ui.add(Button::new(sound).selected(self.sound).min_size(egui::vec2(84.0, 0.0))).clicked()
        {
            actions.push(Action::Sound(!self.sound));
        }
        let settings = context.workbook.preferences().game.clone();
        let hint = "Show the circles, the velocities and the distance to the nearest rock";
        if widgets::toggle(ui, "X-ray", settings.x_ray).on_hover_text(hint).clicked() {
            context.workbook.change_preferences(|all| all.game.x_ray = !settings.x_ray);
        }
        let panel = widgets::toggle(ui, "Panel", !settings.hide_panel);
        if panel.on_hover_text("The plots and the sliders").clicked() {
            context.workbook.change_preferences(|all| all.game.hide_panel = !settings.hide_panel);
        }
        if widgets::hinted(ui, "Share", "Copy a link to this game, with its constants").clicked() {
            context.share(self.session.key(), &self.session.timeline);
        }
        if widgets::hinted(ui, "Full screen", "Or F11. Esc comes back").clicked() {
            actions.push(Action::FullScreen(true));
        }
        if ui.add_enabled(stage == Stage::Playing, Button::new("Pause")).clicked() {
            actions.push(Action::Timeline(Command::Pause));
        }
    }
}
