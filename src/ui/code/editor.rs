//! The learner's code: an editor for it, its place in the workbook, and when to run it.

use egui::{Align2, EventFilter, Frame, Margin, Rect, Shape, Stroke, TextEdit, Ui, pos2};

use super::{ROW_HEIGHT, highlighted, indent};
use crate::classroom::Desk;
use crate::python::MAX_SOURCE_BYTES;
use crate::ui::fonts;
use crate::ui::theme::{SMALL, TINY, palette};

const GUTTER: i8 = 36;
/// The code runs once typing has stopped for this long.
const QUIET_SECS: f64 = 0.4;

pub struct Editor {
    /// Its name in the workbook.
    key: String,
    pub code: String,
    starter: String,
    /// The workbook's revision that first held this code.
    revision: u64,
    /// When the code is next to be run.
    due_secs: Option<f64>,
    /// Esc has been pressed, so Tab moves on to the next widget.
    leaving: bool,
}

impl Editor {
    pub fn new(key: String, starter: &str, desk: &Desk) -> Self {
        let starter = starter.trim_end().to_owned();
        let code = desk.workbook().code.get(&key).unwrap_or(&starter).clone();
        Self { key, code, starter, revision: 0, due_secs: Some(0.0), leaving: false }
    }

    pub fn is_edited(&self) -> bool {
        self.code != self.starter
    }

    /// Whether there is an edit that has not been run yet.
    pub fn is_stale(&self) -> bool {
        self.due_secs.is_some()
    }

    /// True once for each pause in the typing, and at first. No code runs before it has been saved.
    pub fn take_turn(&mut self, ui: &Ui, desk: &mut Desk) -> bool {
        let Some(wait_secs) = self.due_secs.map(|due| due - ui.input(|input| input.time)) else {
            return false;
        };
        if wait_secs > 0.0 {
            ui.request_repaint_after_secs(wait_secs as f32);
            return false;
        }
        self.due_secs.take_if(|_| desk.secure(self.revision)).is_some()
    }

    fn changed(&mut self, ui: &Ui, desk: &mut Desk) {
        self.due_secs = Some(ui.input(|input| input.time) + QUIET_SECS);
        ui.request_repaint();
        if self.is_edited() && !self.code.trim().is_empty() {
            desk.edit().code.insert(self.key.clone(), self.code.clone());
        } else {
            desk.edit().code.remove(&self.key);
        }
        self.revision = desk.revision();
    }

    /// "Start again", and the way back to what that, or another window, has displaced.
    pub fn start_again(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let (edited, kept) = (self.is_edited(), desk.workbook().earlier.contains_key(&self.key));
        let text = if kept && !edited { "Bring my code back" } else { "Start again" };
        let button = ui.add_enabled(edited || kept, egui::Button::new(text));
        let swap = edited
            && kept
            && ui
                .button("Earlier code")
                .on_hover_text("Swap with an earlier version. Both are kept")
                .clicked();
        if button.clicked() && edited {
            desk.edit()
                .keep_earlier(&self.key, std::mem::replace(&mut self.code, self.starter.clone()));
            self.changed(ui, desk);
        } else if button.clicked() || swap {
            let earlier = desk.edit().swap_earlier(&self.key, edited.then(|| self.code.clone()));
            self.code = earlier.unwrap_or_else(|| self.code.clone());
            self.changed(ui, desk);
        }
    }

    /// At least `rows` high. `faulty` is a line to mark, counted from 1.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        name: &str,
        rows: usize,
        faulty: Option<usize>,
        desk: &mut Desk,
    ) {
        let (palette, id) = (palette(ui), ui.make_persistent_id("code"));
        let before = self.code.clone();
        let focused = ui.memory(|memory| memory.has_focus(id));
        self.leaving &= focused;
        if focused {
            indent::take_keys(ui, id, &mut self.code, &mut self.leaving);
        }

        let (backing, mark) = (ui.painter().add(Shape::Noop), ui.painter().add(Shape::Noop));
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
            ui.painter().layout_job(highlighted(text.as_str(), true, palette, width))
        };
        let filter = EventFilter {
            tab: !self.leaving,
            escape: true,
            horizontal_arrows: true,
            vertical_arrows: true,
        };
        let output = TextEdit::multiline(&mut self.code)
            .id(id)
            .font(super::font())
            .frame(Frame::new().inner_margin(Margin { left: GUTTER, right: 8, top: 8, bottom: 20 }))
            .min_size(egui::vec2(0.0, rows as f32 * ROW_HEIGHT + 28.0))
            .desired_rows(1)
            .desired_width(f32::INFINITY)
            .event_filter(filter)
            .layouter(&mut layouter)
            .show(ui);
        let rect = (*output.response).clone().accessible_name(name).rect;
        let outline = if focused {
            Stroke::new(1.5, palette.accent)
        } else {
            Stroke::new(1.0, palette.border)
        };
        ui.painter().set(
            backing,
            egui::epaint::RectShape::new(rect, 6, palette.field, outline, egui::StrokeKind::Inside),
        );

        let (mut line, mut starts_line, mut marked) = (1, true, Rect::NOTHING);
        for row in &output.galley.rows {
            let band = Rect::from_x_y_ranges(
                rect.x_range().shrink(2.0),
                row.rect().translate(output.galley_pos.to_vec2()).y_range(),
            );
            let is_faulty = faulty == Some(line);
            marked = if is_faulty { marked.union(band) } else { marked };
            if starts_line && ui.is_rect_visible(band) {
                let (font, colour) = if is_faulty {
                    (fonts::bold(SMALL), palette.alert())
                } else {
                    (fonts::regular(SMALL), palette.muted)
                };
                ui.painter().text(
                    pos2(rect.left() + f32::from(GUTTER) - 11.0, band.center().y),
                    Align2::RIGHT_CENTER,
                    line,
                    font,
                    colour,
                );
            }
            (line, starts_line) =
                (line + usize::from(row.ends_with_newline), row.ends_with_newline);
        }
        if marked.is_positive() {
            ui.painter()
                .set(mark, Shape::rect_filled(marked, 0, palette.alert().gamma_multiply(0.13)));
        }
        if focused {
            let hint = if self.leaving {
                "Tab now moves on"
            } else {
                "Tab indents. Esc, then Tab, moves on"
            };
            ui.painter().text(
                rect.right_bottom() - egui::vec2(8.0, 4.0),
                Align2::RIGHT_BOTTOM,
                hint,
                fonts::regular(TINY),
                palette.muted,
            );
        }

        if self.code.len() > MAX_SOURCE_BYTES.max(before.len()) {
            self.code = before;
            desk.notice =
                Some("That would make the cell longer than 64 KiB, which is its limit.".to_owned());
        } else if self.code != before {
            self.changed(ui, desk);
        }
    }
}
