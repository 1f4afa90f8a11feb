//! The theme, the size of text, the teacher notes and the keys.

use egui::{Button, Grid, Ui, vec2};

use super::{Dialog, title};
use crate::classroom::{Desk, Theme};
use crate::game::Key;
use crate::ui::bindings::Bindings;
use crate::ui::context::{Context, Request};
use crate::ui::presses;
use crate::ui::theme::{CONTROL_HEIGHT, TEXT_PERCENTS};
use crate::ui::widgets;

#[derive(Default)]
pub struct Settings {
    /// The control and the slot that the next key will be bound to.
    listening: Option<(Key, usize)>,
    /// One more click clears the high scores.
    clearing: bool,
}

impl Settings {
    pub fn show(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let desk = &mut *context.desk;
        looks(ui, desk);
        let mut calm = desk.workbook().game.reduced_motion;
        if widgets::checkbox(ui, &mut calm, "Reduce motion: no shake or flashes").changed() {
            desk.edit().game.reduced_motion = calm;
        }
        let mut notes = desk.workbook().teacher_notes;
        if widgets::checkbox(ui, &mut notes, "Show teacher notes and solutions").changed() {
            desk.edit().teacher_notes = notes;
        }
        self.keys(ui, desk);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (text, dialog) in [("All the keys", Dialog::Shortcuts), ("About", Dialog::About)] {
                context.requests.extend(ui.button(text).clicked().then_some(Request::Open(dialog)));
            }
            if ui
                .button(if self.clearing { "Really clear them?" } else { "Clear high scores" })
                .clicked()
            {
                context.requests.extend(self.clearing.then_some(Request::ClearScores));
                self.clearing ^= true;
            }
        });
    }

    fn keys(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let mut bindings = Bindings::of(desk.workbook());
        let pressed =
            ui.input(presses::first_key_struck).filter(|key| !Bindings::RESERVED.contains(key));
        let rebound = self.listening.zip(pressed);
        if let Some(((key, slot), physical)) = rebound {
            bindings.bind(key, slot, physical);
            bindings.keep_in(desk.edit());
            self.listening = None;
        }

        title(ui, "Keys");
        Grid::new("keys").spacing([8.0, 6.0]).show(ui, |ui| {
            for (key, name) in Bindings::JOBS {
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

fn looks(ui: &mut Ui, desk: &mut Desk) {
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
    title(ui, "Text size");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for percent in TEXT_PERCENTS {
            let chosen = desk.workbook().text_percent.unwrap_or(100) == percent;
            if ui.add(Button::new(format!("{percent}%")).selected(chosen)).clicked() {
                desk.edit().text_percent = Some(percent);
            }
        }
    });
}
