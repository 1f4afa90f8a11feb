//! The theme, the size of text, the teacher notes and the keys.

use egui::{Button, Grid, Ui, vec2};

use super::title;
use crate::classroom::{Computer, Preferences, Theme};
use crate::keys::Key;
use crate::platform::Store;
use crate::sim::table::DecimalSign;
use crate::ui::context::{Context, DialogKind, Request};
use crate::ui::input::bindings::Bindings;
use crate::ui::input::{pointer, presses};
use crate::ui::theme::{CONTROL_HEIGHT, TEXT_PERCENTS};
use crate::ui::widgets;

pub struct Settings {
    computer: Computer,
    /// The control and the slot that the next key will be bound to.
    listening: Option<(Key, usize)>,
    /// One more click clears the high scores.
    clearing: bool,
}

impl Settings {
    pub fn new(store: &Store) -> Self {
        Self { computer: Computer::peek(store), listening: None, clearing: false }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut preferences = context.workbook.preferences().clone();
        looks(ui, &mut preferences);
        let calm = &mut preferences.game.reduced_motion;
        widgets::checkbox(ui, calm, "Reduce motion: no shake or flashes");
        if context.offers_solutions() {
            let notes = &mut preferences.teacher_notes;
            widgets::checkbox(ui, notes, "Show teacher notes and solutions")
                .on_hover_text("Your workbook notes each solution that you look at");
        }
        self.spreadsheets(ui, context);
        self.keys(ui, &mut preferences);
        if preferences != *context.workbook.preferences() {
            context.workbook.change_preferences(|all| *all = preferences);
            ui.request_repaint();
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (text, dialog) in
                [("All the keys", DialogKind::Shortcuts), ("About", DialogKind::About)]
            {
                context.requests.extend(ui.button(text).clicked().then_some(Request::Open(dialog)));
            }
            let button =
                ui.button(if self.clearing { "Really clear them?" } else { "Clear high scores" });
            pointer::count_once(&button);
            if button.clicked() {
                context.requests.extend(self.clearing.then_some(Request::ClearScores));
                self.clearing ^= true;
            }
        });
    }

    fn spreadsheets(&mut self, ui: &mut Ui, context: &mut Context) {
        title(ui, "Your spreadsheet writes a half as");
        ui.horizontal(|ui| {
            for (sign, half) in [(DecimalSign::Point, "0.5"), (DecimalSign::Comma, "0,5")] {
                if widgets::toggle(ui, half, self.computer.decimal_sign() == sign).clicked() {
                    let choose = |computer: &mut Computer| computer.decimal_sign = Some(sign);
                    context.notices.warn(self.computer.update(context.workbook.store(), choose));
                }
            }
            ui.weak("for the CSV files that you save");
        });
    }

    fn keys(&mut self, ui: &mut Ui, preferences: &mut Preferences) {
        let mut bindings = Bindings::of(preferences);
        let pressed =
            ui.input(presses::first_key_struck).filter(|key| !Bindings::RESERVED.contains(key));
        let rebound = self.listening.zip(pressed);
        if let Some(((key, slot), physical)) = rebound {
            bindings.bind(key, slot, physical);
            bindings.keep_in(preferences);
            self.listening = None;
        }

        title(ui, "Keys");
        Grid::new("keys").spacing([8.0, 6.0]).show(ui, |ui| {
            for (key, name) in Bindings::JOBS {
                ui.label(name);
                for slot in 0..2 {
                    let listening = self.listening == Some((key, slot));
                    let text = if listening { "Press a key" } else { bindings.cap(ui, key, slot) };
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
        let usual = Button::new("Back to the usual keys");
        if ui.add_enabled(bindings != Bindings::USUAL, usual).clicked() {
            preferences.keys.clear();
        }
    }
}

fn looks(ui: &mut Ui, preferences: &mut Preferences) {
    title(ui, "Theme");
    ui.horizontal(|ui| {
        for (theme, name) in
            [(Theme::System, "System"), (Theme::Light, "Light"), (Theme::Dark, "Dark")]
        {
            if widgets::toggle(ui, name, preferences.theme == theme).clicked() {
                preferences.theme = theme;
            }
        }
    });
    title(ui, "Text size");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for percent in TEXT_PERCENTS {
            let chosen = preferences.text_percent.unwrap_or(100) == percent;
            if widgets::toggle(ui, &format!("{percent}%"), chosen).clicked() {
                preferences.text_percent = Some(percent);
            }
        }
    });
}
