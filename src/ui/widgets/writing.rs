//! A box for a few written sentences.

use egui::{Frame, Stroke, TextEdit, Ui};

use crate::classroom::{OpenWorkbook, WorkEvent};
use crate::ui::fonts;
use crate::ui::theme::{PROSE, palette};

const MOST_LETTERS: usize = 2000;

/// `key` is the answer's name in the workbook.
pub fn show(ui: &mut Ui, key: &str, name: &str, workbook: &mut OpenWorkbook) -> egui::Response {
    let (mut text, palette) =
        (workbook.work().code(key).unwrap_or_default().to_owned(), palette(ui));
    let frame = Frame::new()
        .fill(palette.field)
        .stroke(Stroke::new(1.0, palette.border))
        .corner_radius(6)
        .inner_margin(8);
    let edit = TextEdit::multiline(&mut text)
        .id_salt(key)
        .font(fonts::regular(PROSE - 1.0))
        .frame(frame)
        .char_limit(MOST_LETTERS);
    let response = ui
        .add(
            edit.desired_rows(3)
                .desired_width(f32::INFINITY)
                .hint_text("Write a few sentences. Your teacher will read them."),
        )
        .accessible_name(name);
    super::focus_ring(ui, &response, 6);
    if response.changed() {
        workbook.record(WorkEvent::CodeEdited { key, code: Some(&text) });
    }
    // Another copy's answer is never dropped without being seen.
    if !workbook.work().earlier_code(key).is_empty() {
        let other = ui
            .button("My other answer")
            .on_hover_text("From another copy of your workbook. Both are kept");
        if other.clicked() {
            workbook.record(WorkEvent::CodeSwapped { key });
        }
    }
    response
}
