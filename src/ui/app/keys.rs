//! The keys that work anywhere in the window.

use egui::gui_zoom::kb_shortcuts::{ZOOM_IN, ZOOM_IN_SECONDARY, ZOOM_OUT, ZOOM_RESET};
use egui::{Event, Key, Ui};

use super::App;
use crate::classroom::link::Target;
use crate::classroom::{Link, Tab};
use crate::ui::context::{DialogKind, Request};
use crate::ui::input::focus;
use crate::ui::input::presses::struck;
use crate::ui::theme::TEXT_PERCENTS;

impl App {
    pub(super) fn take_keys(&mut self, ui: &Ui) {
        self.zoom_keys(ui);
        if self.dialog.is_some() {
            return;
        }
        if ui.text_edit_focused() {
            self.take_pasted_program(ui);
        } else {
            self.take_paste(ui);
        }
        let is_a_word = |event: &Event| matches!(event, Event::Text(text) if !"nbgNBG ".contains(text.as_str()));
        if ui.input(|input| input.events.iter().any(is_a_word)) {
            focus::expect_typing(ui);
        }
        // Letters count only while no widget could want them.
        let reading =
            self.tab == Tab::Lessons && focus::is_idle(ui) && !focus::is_typing_expected(ui);
        let key = |key: Key| ui.input(|input| struck(input, key));
        let turn =
            |index: usize| (index < self.pages.len()).then(|| Request::Turn(index, String::new()));
        let request = match () {
            () if key(Key::F1) || (reading && key(Key::G)) => {
                Some(Request::Open(DialogKind::Glossary))
            }
            () if key(Key::F2) => Some(Request::Open(DialogKind::Shortcuts)),
            () if reading && key(Key::N) => turn(self.lesson + 1),
            () if reading && key(Key::B) => turn(self.lesson.wrapping_sub(1)),
            () => None,
        };
        self.context.requests.extend(request);
    }

    /// A link that holds a program is never meant as text.
    fn take_pasted_program(&mut self, ui: &Ui) {
        let mut program = None;
        ui.input_mut(|input| {
            input.events.retain(|event| {
                let Event::Paste(text) = event else { return true };
                let link = Link::read(text, &self.context.course)
                    .ok()
                    .filter(|_| Link::is_meant(text) && !text.trim().contains(' '));
                program = link.filter(|link| matches!(link.to, Target::Studio(Some(_))));
                program.is_none()
            });
        });
        self.context.requests.extend(program.map(Request::Follow));
    }

    /// A link, or a workbook that was copied as text.
    fn take_paste(&mut self, ui: &Ui) {
        let pasted = ui.input(|input| {
            input.events.iter().find_map(|event| match event {
                Event::Paste(text) => Some(text.clone()),
                _ => None,
            })
        });
        match pasted {
            Some(text) if text.trim_start().starts_with("{\"format\"") => {
                self.open_workbook("the pasted workbook", Ok(text.into_bytes()));
            }
            Some(text) if Link::is_meant(&text) => self.follow_text(&text),
            _ => {}
        }
    }

    /// Takes egui's own keys for this, so that the size is kept. A browser has zoom of its own.
    fn zoom_keys(&mut self, ui: &Ui) {
        let ours = ui.options(|options| options.zoom_with_keyboard);
        let pressed = |shortcut| ours && ui.input_mut(|input| input.consume_shortcut(shortcut));
        let now = self.context.workbook.preferences().text_percent.unwrap_or(100);
        let wanted = match () {
            () if pressed(&ZOOM_RESET) => Some(100),
            () if pressed(&ZOOM_IN) || pressed(&ZOOM_IN_SECONDARY) => {
                TEXT_PERCENTS.into_iter().find(|&percent| percent > now)
            }
            () if pressed(&ZOOM_OUT) => TEXT_PERCENTS.into_iter().rfind(|&percent| percent < now),
            () => None,
        };
        if wanted.is_some() {
            self.context.workbook.change_preferences(|all| all.text_percent = wanted);
        }
    }
}
