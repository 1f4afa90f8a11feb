//! A box for a few written sentences.

use egui::{Frame, TextEdit, Ui};

use crate::classroom::{OpenWorkbook, WorkEvent};
use crate::ui::fonts;
use crate::ui::theme::{PROSE, palette};
use crate::ui::widgets;

const MOST_LETTERS: usize = 2000;

/// `key` is the answer's name in the workbook.
pub fn show(ui: &mut Ui, key: &str, name: &str, workbook: &mut OpenWorkbook) -> egui::Response {
    let mut text = workbook.work().code(key).unwrap_or_default().to_owned();
    let palette = palette(ui);
    let frame = Frame::new().fill(palette.field).stroke((1.0, palette.border)).corner_radius(6);
    let edit = TextEdit::multiline(&mut text)
        .id_salt(key)
        .font(fonts::regular(PROSE - 1.0))
        .frame(frame.inner_margin(8))
        .char_limit(MOST_LETTERS)
        .desired_rows(3)
        .desired_width(f32::INFINITY)
        .hint_text("Write a few sentences. Your teacher will read them.");
    let response = ui.add(edit).accessible_name(name);
    super::focus_ring(ui, &response, 6);
    if response.changed() {
        workbook.record(WorkEvent::CodeEdited { key, code: Some(&text) });
    }
    // Another copy's answer is never dropped without being seen.
    let hint = "From another copy of your workbook. Both are kept";
    if !workbook.work().earlier_code(key).is_empty()
        && widgets::hinted(ui, "My other answer", hint).clicked()
    {
        workbook.record(WorkEvent::CodeSwapped { key });
    }
    response
}
