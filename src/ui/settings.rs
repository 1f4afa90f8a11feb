//! The theme, the teacher notes and the keys.

use egui::{Button, Grid, Popup, PopupCloseBehavior, RichText, Ui, vec2};

use super::bindings::Bindings;
use super::theme::{CONTROL, CONTROL_HEIGHT};
use super::{fonts, widgets};
use crate::classroom::{Desk, Theme};
use crate::game::Key;

#[derive(Default)]
pub struct Settings {
    /// The control and the slot that the next key will be bound to.
    listening: Option<(Key, usize)>,
}

impl Settings {
    /// The button, and the panel that it opens.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let button = ui.button("Settings");
        let popup = Popup::from_toggle_button_response(&button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = popup.gap(6.0).accessible_name("Theme and keys").show(|ui| {
            ui.set_width(284.0);
            themes(ui, desk);
            let mut calm = desk.workbook().game.reduced_motion;
            if widgets::checkbox(ui, &mut calm, "Reduce motion: no shake or flashes").changed() {
                desk.edit().game.reduced_motion = calm;
            }
            let mut notes = desk.workbook().teacher_notes;
            if widgets::checkbox(ui, &mut notes, "Show teacher notes and solutions").changed() {
                desk.edit().teacher_notes = notes;
            }
            ui.add_space(4.0);
            self.keys(ui, desk);
        });
        if shown.is_none() {
            self.listening = None;
        }
    }

    fn keys(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let mut bindings = Bindings::of(desk.workbook());
        let pressed =
            ui.input(widgets::first_key_struck).filter(|key| !Bindings::RESERVED.contains(key));
        let rebound = self.listening.zip(pressed);
        if let Some(((key, slot), physical)) = rebound {
            bindings.bind(key, slot, physical);
            bindings.keep_in(desk.edit());
            self.listening = None;
        }

        title(ui, "Keys");
        Grid::new("keys").spacing([8.0, 6.0]).show(ui, |ui| {
            for (key, name) in [
                (Key::Left, "Turn left"),
                (Key::Right, "Turn right"),
                (Key::Up, "Thrust"),
                (Key::Fire, "Fire"),
                (Key::Down, "Hyperspace"),
            ] {
                ui.label(name);
                for slot in 0..2 {
                    let listening = self.listening == Some((key, slot));
                    let text = if listening { "Press a key" } else { bindings.cap(key, slot) };
                    let button = ui.add(
                        Button::new(text).selected(listening).min_size(vec2(96.0, CONTROL_HEIGHT)),
                    );
                    // Binding Space also clicks the focused button, which must not start listening again.
                    if button.accessible_name(format!("{name}, key {}: {text}", slot + 1)).clicked()
                        && rebound.is_none()
                    {
                        self.listening = (!listening).then_some((key, slot));
                    }
                }
                ui.end_row();
            }
        });
        ui.weak("Click a key to change it. One that is in use swaps places with it. P, Esc, Enter and Tab keep their own jobs.");
        if bindings != Bindings::USUAL && ui.button("Back to the usual keys").clicked() {
            desk.edit().keys.clear();
        }
    }
}

fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(fonts::bold(CONTROL)));
}

fn themes(ui: &mut Ui, desk: &mut Desk) {
    title(ui, "Theme");
    ui.horizontal(|ui| {
        for (theme, name) in
            [(Theme::System, "System"), (Theme::Light, "Light"), (Theme::Dark, "Dark")]
        {
            if ui.add(Button::new(name).selected(desk.workbook().theme == theme)).clicked() {
                desk.edit().theme = theme;
            }
        }
    });
}
