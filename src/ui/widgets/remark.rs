//! A teacher's comment and mark, as the learner sees them.

use egui::accesskit::Role as Access;
use egui::{Frame, Margin, Stroke, Ui};

use super::{StyledText, prose};
use crate::classroom::{Feedback, Remark};
use crate::lesson::{Cell, Lesson, plain_text};
use crate::quantity::Role;
use crate::ui::fonts;
use crate::ui::theme::{CONTROL, palette};

/// They are plain text, whatever they hold.
pub fn show(ui: &mut Ui, lead: &str, Remark { comment, mark }: &Remark) {
    let (palette, tint) = (palette(ui), palette(ui).role(Role::Friction));
    let cut = |text: &str, most: usize| text.chars().take(most).collect::<String>();
    let mut words = StyledText::default();
    words.add(0.0, lead, fonts::bold(CONTROL + 0.5), tint);
    if !mark.is_empty() {
        words.add(
            0.0,
            &format!(" Mark: {}.", cut(mark, Remark::LONGEST_MARK)),
            fonts::bold(CONTROL + 0.5),
            palette.ink,
        );
    }
    words.add(
        0.0,
        &format!(" {}", cut(comment, Remark::LONGEST_COMMENT)),
        fonts::regular(CONTROL + 0.5),
        palette.ink,
    );
    let frame =
        Frame::new().fill(palette.wash(tint)).stroke(Stroke::new(1.0, tint.gamma_multiply(0.4)));
    frame.corner_radius(8).inner_margin(Margin::symmetric(11, 7)).show(ui, |ui| {
        ui.set_width(ui.available_width().min(prose::MEASURE - 24.0));
        let galley = words.fit(ui, ui.available_width(), 40);
        let (_, rect) = ui.allocate_space(galley.size());
        super::name(ui, rect, ("remark", rect.top() as i32), Access::Label, || {
            galley.text().to_owned()
        });
        ui.painter().galley(rect.min, galley, palette.ink);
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
        let lead =
            match lesson.written_questions().find(|(written, _)| !is_whole && *written == key) {
                Some((_, words)) => format!(
                    "Your teacher, on “{}…”:",
                    plain_text(&words).chars().take(40).collect::<String>().trim_end()
                ),
                None => "Your teacher:".to_owned(),
            };
        ui.add_space(6.0);
        show(ui, &lead, remark);
    }
}
