//! The glossary, over the page.

use egui::{Id, Key, Modal, ScrollArea, TextEdit, Ui};

use super::{text, widgets};
use crate::lesson::Glossary;

/// What is being searched for, while it is open.
#[derive(Default)]
pub struct GlossaryView(Option<String>);

impl GlossaryView {
    pub fn open(&mut self) {
        self.0 = Some(String::new());
    }

    /// F1 opens it at any time, and G whenever no widget could want the letter.
    pub fn show(&mut self, ui: &Ui, glossary: &Glossary) {
        let Some(search) = &mut self.0 else {
            let unfocused =
                ui.memory(|memory| memory.focused().is_none()) && !egui::Popup::is_any_open(ui);
            if ui.input(|input| {
                widgets::struck(input, Key::F1) || (unfocused && widgets::struck(input, Key::G))
            }) {
                self.open();
                ui.request_repaint();
            }
            return;
        };
        let room = ui.content_rect().size();
        let (width, height) = ((room.x - 80.0).min(560.0), room.y - 160.0);
        let modal = Modal::new(Id::unique("glossary")).show(ui, |ui| {
            ui.set_width(width);
            ui.horizontal(|ui| {
                ui.heading("Glossary");
                let edit = TextEdit::singleline(search)
                    .hint_text("Find a word")
                    .desired_width(width - 160.0);
                let edit = ui.add(edit.align(egui::Align2::LEFT_CENTER));
                if ui.memory(|memory| memory.focused().is_none()) {
                    edit.request_focus();
                }
                if ui.button("Close").clicked() {
                    ui.close();
                }
            });
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false)
                .show(ui, |ui| {
                    let mut terms =
                        glossary.terms.iter().filter(|term| term.matches(search)).peekable();
                    if terms.peek().is_none() {
                        ui.weak("The glossary has no such word.");
                    }
                    for term in terms {
                        text::define(ui, term, width - 16.0);
                        ui.add_space(8.0);
                    }
                });
        });
        if modal.should_close() {
            self.0 = None;
        }
    }
}
