//! A teacher's comment and mark, as the learner sees them.

use egui::{Frame, Margin, Ui};

use super::{StyledText, prose};
use crate::classroom::{Feedback, Remark};
use crate::lesson::{Cell, Lesson, plain_text};
use crate::quantity::Role;
use crate::ui::theme::{CONTROL, palette};
use crate::ui::widgets;

/// They are plain text, whatever they hold.
pub fn show(ui: &mut Ui, lead: &str, Remark { comment, mark }: &Remark) {
    let (palette, tint) = (palette(ui), palette(ui).role(Role::Friction));
    let mark = match widgets::cut(mark, Remark::LONGEST_MARK) {
        mark if mark.is_empty() => mark,
        mark => format!(" Mark: {mark}."),
    };
    let comment = format!(" {}", widgets::cut(comment, Remark::LONGEST_COMMENT));
    let size = CONTROL + 0.5;
    let words = StyledText::bold(lead, size, tint).and_bold(&mark, size, palette.ink);
    let words = words.and_plain(&comment, size, palette.ink);
    let frame = Frame::new().fill(palette.wash(tint)).stroke((1.0, tint.gamma_multiply(0.4)));
    frame.corner_radius(8).inner_margin(Margin::symmetric(11, 7)).show(ui, |ui| {
        ui.set_width(ui.available_width().min(prose::MEASURE - 24.0));
        words.show(ui, 40);
    });
}

/// Those on a cell and on the answers in it.
pub fn on_cell(ui: &mut Ui, lesson: &Lesson, cell: &Cell, feedback: &Feedback) {
    if feedback.is_empty() {
        return;
    }
    for key in lesson.keys_in(cell) {
        let Some(remark) = feedback.on(&key) else { continue };
        let is_whole = lesson.key_of(cell).as_ref() == Some(&key);
        let question = lesson.written_questions().find(|(written, _)| !is_whole && *written == key);
        let on = question.map(|(_, words)| {
            format!(", on “{}…”", widgets::cut(&plain_text(&words), 40).trim_end())
        });
        let lead = format!("Your teacher{}:", on.unwrap_or_default());
        ui.add_space(6.0);
        show(ui, &lead, remark);
    }
}
