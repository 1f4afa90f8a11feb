//! Code, set in its font and its colours.

use egui::text::LayoutJob;
use egui::{FontId, TextFormat};

use crate::quantity::Role;
use crate::sim::program::tokens::{self, Token};
use crate::ui::theme::{PROSE, Palette};

pub const ROW_HEIGHT: f32 = 21.0;

pub fn font() -> FontId {
    FontId::monospace(PROSE - 2.0)
}

/// `text` as code, in colour if it is Python.
pub fn highlighted(text: &str, python: bool, palette: &Palette, width: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    let pieces =
        if python && !text.is_empty() { tokens::python(text) } else { vec![(text, Token::Plain)] };
    for (piece, token) in pieces {
        let color = match token {
            Token::Plain => palette.ink,
            Token::Keyword => palette.accent,
            Token::Definition => palette.role(Role::Friction),
            Token::Number => palette.role(Role::Velocity),
            Token::Text => palette.role(Role::Speed),
            Token::Comment => palette.muted,
        };
        let format = TextFormat::simple(font(), color);
        job.append(piece, 0.0, TextFormat { line_height: Some(ROW_HEIGHT), ..format });
    }
    job
}
