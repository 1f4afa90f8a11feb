use egui::Ui;

use crate::lesson::Glossary;
use crate::ui::widgets::entry;
use crate::ui::widgets::text;

pub fn show(ui: &mut Ui, search: &mut String, glossary: &Glossary) {
    let width = ui.available_width() - 16.0;
    super::focus_first(&ui.add(entry::line(search, "Find a word", 200).desired_width(width)));
    let mut terms = glossary.terms.iter().filter(|term| term.matches(search)).peekable();
    if terms.peek().is_none() {
        ui.weak("The glossary has no such word.");
    }
    for term in terms {
        text::define(ui, term, width);
        ui.add_space(8.0);
    }
}
