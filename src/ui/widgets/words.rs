//! Plain words, as labels or painted in a place.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{
    Align, Align2, Color32, FontId, Galley, Label, Rect, Response, RichText, TextFormat, Ui,
};

use crate::ui::fonts;
use crate::ui::theme::{CONTROL, TINY, palette};

pub fn bold(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(fonts::bold(size))
}

/// The small capitals that say what kind of thing follows.
pub fn kicker(ui: &mut Ui, text: &str) {
    ui.label(bold(text.to_uppercase(), TINY).color(palette(ui).accent));
}

pub fn card_title(ui: &mut Ui, kind: &str, title: &str) {
    kicker(ui, kind);
    ui.label(bold(title, CONTROL + 1.0));
}

/// It wraps, even in a row that does not.
pub fn alert(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).color(palette(ui).alert())).wrap())
}

/// A message about one piece of typing, as a sentence for the window.
pub fn in_quotes(message: &impl ToString) -> String {
    format!("{}.", message.to_string().replacen('`', "“", 1).replace('`', "”"))
}

/// Its first `most` characters.
pub fn cut(text: &str, most: usize) -> String {
    text.chars().take(most).collect()
}

pub fn text_width(ui: &Ui, text: &str, font: FontId) -> f32 {
    ui.painter().layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER).size().x
}

/// Text in several fonts and colours.
#[derive(Default)]
pub struct StyledText {
    job: LayoutJob,
    /// Before the next piece.
    gap: f32,
}

impl StyledText {
    pub fn of(text: &str, font: FontId, colour: Color32) -> Self {
        Self::default().and(text, font, colour)
    }

    pub fn bold(text: &str, size: f32, colour: Color32) -> Self {
        Self::of(text, fonts::bold(size), colour)
    }

    pub fn plain(text: &str, size: f32, colour: Color32) -> Self {
        Self::of(text, fonts::regular(size), colour)
    }

    pub fn and(mut self, text: &str, font_id: FontId, color: Color32) -> Self {
        let format = TextFormat { font_id, color, valign: Align::Center, ..TextFormat::default() };
        self.job.append(text, std::mem::take(&mut self.gap), format);
        self
    }

    pub fn and_bold(self, text: &str, size: f32, colour: Color32) -> Self {
        self.and(text, fonts::bold(size), colour)
    }

    pub fn and_plain(self, text: &str, size: f32, colour: Color32) -> Self {
        self.and(text, fonts::regular(size), colour)
    }

    pub fn gap(self, gap: f32) -> Self {
        Self { gap: if self.job.is_empty() { 0.0 } else { gap }, ..self }
    }

    /// Wraps at `width`, and ends in an ellipsis after `rows`.
    pub fn fit(mut self, ui: &Ui, width: f32, rows: usize) -> Arc<Galley> {
        self.job.wrap.max_width = width;
        self.job.wrap.max_rows = rows;
        self.job.wrap.break_anywhere = rows == 1;
        ui.painter().layout_job(self.job)
    }

    pub fn show(self, ui: &mut Ui, rows: usize) -> Response {
        ui.label(self.fit(ui, ui.available_width(), rows))
    }

    /// On one line, against the side or the corner of `rect` that `anchor` names, and cut to its width.
    pub fn paint(self, ui: &Ui, rect: Rect, anchor: Align2) -> Rect {
        place(ui, self.fit(ui, rect.width(), 1), rect, anchor)
    }
}

/// Paints `galley` in `rect`, and gives where.
pub fn place(ui: &Ui, galley: Arc<Galley>, rect: Rect, anchor: Align2) -> Rect {
    let place = anchor.align_size_within_rect(galley.size(), rect);
    ui.painter().galley(place.min, galley, Color32::PLACEHOLDER);
    place
}
