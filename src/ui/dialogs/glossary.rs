use egui::{TextEdit, Ui};

use crate::lesson::Glossary;
use crate::ui::widgets::text;

pub fn show(ui: &mut Ui, search: &mut String, glossary: &Glossary) {
    let width = ui.available_width() - 16.0;
    let edit = TextEdit::singleline(search).hint_text("Find a word").desired_width(width);
    super::focus_first(&ui.add(edit.align(egui::Align2::LEFT_CENTER)));
    let mut terms = glossary.terms.iter().filter(|term| term.matches(search)).peekable();
    if terms.peek().is_none() {
        ui.weak("The glossary has no such word.");
    }
    for term in terms {
        text::define(ui, term, width);
        ui.add_space(8.0);
    }
}
