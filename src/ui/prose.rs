//! The cells that are only read: headings, paragraphs, tables, code and formulas.

use std::sync::Arc;

use egui::accesskit::Role as Access;
use egui::text::{CCursor, LayoutJob};
use egui::{
    Align2, Color32, FontId, Galley, Pos2, Rect, Sense, Stroke, StrokeKind, TextFormat, Ui,
    WidgetInfo, vec2,
};

use super::theme::{PROSE, Palette, palette};
use super::{fonts, math};
use crate::lesson::highlight::{self, Token};
use crate::lesson::tex::Typeset;
use crate::lesson::{Face, Paragraph, Span, plain_text};
use crate::quantity::Role;

/// About 90 characters.
pub const MEASURE: f32 = 720.0;
pub const LINE_HEIGHT: f32 = 24.0;
/// The formula font looks small beside the text font at the same size.
const MATH_SCALE: f32 = 1.12;
const INDENT: f32 = 26.0;
const BOX_PADDING: egui::Vec2 = vec2(14.0, 10.0);

/// Spans, laid out. A formula stands in a gap that is left for it after a character.
pub struct Text {
    galley: Arc<Galley>,
    formulas: Vec<(CCursor, Arc<Typeset>)>,
    em: f32,
}

impl Text {
    pub fn new(ui: &Ui, spans: &[Span], size: f32, bold: bool, width: f32) -> Self {
        let (palette, em) = (palette(ui), size * MATH_SCALE);
        let mut job = LayoutJob::default();
        job.wrap.max_width = width;
        let mut formulas = Vec::new();
        for span in spans {
            let mut format = format(span, size, bold, palette);
            match (span.face == Face::Math).then(|| math::typeset(ui, &span.text, false)) {
                None => job.append(&span.text, 0.0, format),
                Some(Err(why)) => {
                    format.color = palette.alert();
                    job.append(&why, 0.0, format);
                }
                Some(Ok(formula)) => {
                    // No line breaks between two no-break spaces, so the gap stays in one piece.
                    let space = ui.fonts_mut(|fonts| fonts.glyph_width(&format.font_id, '\u{a0}'));
                    let gap = (formula.size.x as f32 * em - 2.0 * space).max(0.01);
                    formulas.push((CCursor::new(job.text.chars().count()), formula));
                    job.append("\u{a0}", 0.0, format.clone());
                    job.append("\u{a0}", gap, format);
                }
            }
        }
        Self { galley: ui.painter().layout_job(job), formulas, em }
    }

    pub fn size(&self) -> egui::Vec2 {
        self.galley.size()
    }

    pub fn paint(&self, ui: &Ui, at: Pos2) {
        ui.painter().galley(at, self.galley.clone(), Color32::PLACEHOLDER);
        for (cursor, formula) in &self.formulas {
            let place =
                self.galley.layout_from_cursor(CCursor { prefer_next_row: true, ..*cursor });
            let row = &self.galley.rows[place.row];
            if let Some(glyph) = row.glyphs.get(place.column.0) {
                math::paint(
                    ui.painter(),
                    palette(ui),
                    formula,
                    at + row.pos.to_vec2() + glyph.pos.to_vec2(),
                    self.em,
                );
            }
        }
    }
}

fn format(span: &Span, size: f32, bold: bool, palette: &Palette) -> TextFormat {
    let font_id = match span.face {
        Face::Code => FontId::monospace(size * 0.92),
        Face::Bold => fonts::bold(size),
        _ if bold || span.role.is_some() => fonts::bold(size),
        Face::Italic => fonts::italic(size),
        Face::Regular | Face::Math => fonts::regular(size),
    };
    let line_height = (size * if bold { 1.3 } else { LINE_HEIGHT / PROSE }).round();
    let color = palette.role(span.role.unwrap_or_default());
    TextFormat { font_id, color, line_height: Some(line_height), ..TextFormat::default() }
}

fn measure(ui: &Ui) -> f32 {
    ui.available_width().min(MEASURE)
}

/// Takes room on the page for something that reads as `text`.
fn allocate(ui: &mut Ui, size: egui::Vec2, role: Access, text: impl Fn() -> String) -> Rect {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(role, true, text()));
    rect
}

pub fn heading(ui: &mut Ui, level: u8, spans: &[Span]) {
    let size = match level {
        1 => 25.0,
        2 => 20.0,
        _ => 17.0,
    };
    let text = Text::new(ui, spans, size, true, ui.available_width());
    let rect = allocate(ui, text.size(), Access::Heading, || plain_text(spans));
    text.paint(ui, rect.min);
}

pub fn paragraph(ui: &mut Ui, paragraph: &Paragraph) {
    let palette = palette(ui);
    let padding = if paragraph.quoted { BOX_PADDING } else { egui::Vec2::ZERO };
    let (width, indent) = (measure(ui), INDENT * paragraph.depth.min(8) as f32);
    let text = Text::new(ui, &paragraph.spans, PROSE, false, width - indent - 2.0 * padding.x);
    let size = vec2(width, text.size().y + 2.0 * padding.y);
    let rect = allocate(ui, size, Access::Label, || plain_text(&paragraph.spans));
    if paragraph.quoted {
        ui.painter().rect_filled(rect, 8, palette.chosen);
    }
    let at = rect.min + padding + vec2(indent, 0.0);
    if let Some(marker) = &paragraph.marker {
        ui.painter().text(
            at + vec2(-9.0, LINE_HEIGHT / 2.0),
            Align2::RIGHT_CENTER,
            marker,
            fonts::regular(PROSE),
            palette.muted,
        );
    }
    text.paint(ui, at);
}

pub fn table(ui: &mut Ui, rows: &[Vec<Vec<Span>>]) {
    const PADDING: egui::Vec2 = vec2(12.0, 6.0);
    let lay_out = |ui: &Ui, row: usize, cell: &[Span], width: f32| {
        Text::new(ui, cell, PROSE - 1.0, row == 0, width)
    };
    let mut widths = vec![0.0_f32; rows.iter().map(Vec::len).max().unwrap_or_default()];
    for (index, row) in rows.iter().enumerate() {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = width.max(lay_out(ui, index, cell, f32::INFINITY).size().x.ceil() + 1.0);
        }
    }
    share_out(&mut widths, measure(ui) - 2.0 * PADDING.x * rows.first().map_or(0, Vec::len) as f32);
    let total: f32 = widths.iter().map(|width| width + 2.0 * PADDING.x).sum();

    let (palette, top) = (palette(ui), ui.cursor().min);
    let backing = ui.painter().add(egui::Shape::Noop);
    for (index, row) in rows.iter().enumerate() {
        let texts: Vec<Text> =
            row.iter().zip(&widths).map(|(cell, &width)| lay_out(ui, index, cell, width)).collect();
        let height = texts.iter().map(|text| text.size().y).fold(0.0, f32::max) + 2.0 * PADDING.y;
        let read = || row.iter().map(|cell| plain_text(cell)).collect::<Vec<_>>().join(", ");
        let rect = allocate(ui, vec2(total, height), Access::Label, read);
        if index > 0 {
            ui.painter().hline(rect.x_range(), rect.top(), Stroke::new(1.0, palette.border));
        }
        let mut at = rect.min + PADDING;
        for (text, width) in texts.iter().zip(&widths) {
            text.paint(ui, at);
            at.x += width + 2.0 * PADDING.x;
        }
    }
    ui.painter().set(
        backing,
        boxed(Rect::from_min_size(top, vec2(total, ui.cursor().top() - top.y)), palette),
    );
}

/// Narrows the widest columns until they all fit in `room`.
fn share_out(widths: &mut [f32], mut room: f32) {
    let mut by_width: Vec<&mut f32> = widths.iter_mut().collect();
    by_width.sort_by(|a, b| a.total_cmp(b));
    for (left, width) in (1..=by_width.len()).rev().zip(by_width) {
        *width = width.min(room / left as f32).max(10.0);
        room -= *width;
    }
}

fn boxed(rect: Rect, palette: &Palette) -> egui::Shape {
    egui::epaint::RectShape::new(
        rect,
        8,
        palette.card,
        Stroke::new(1.0, palette.border),
        StrokeKind::Inside,
    )
    .into()
}

pub fn code(ui: &mut Ui, python: bool, text: &str) {
    let (palette, width) = (palette(ui), measure(ui));
    let mut job = LayoutJob::default();
    job.wrap.max_width = width - 2.0 * BOX_PADDING.x;
    for (piece, token) in if python { highlight::python(text) } else { vec![(text, Token::Plain)] }
    {
        let color = match token {
            Token::Plain => palette.ink,
            Token::Keyword => palette.accent,
            Token::Definition => palette.role(Role::Friction),
            Token::Number => palette.role(Role::Velocity),
            Token::Text => palette.role(Role::Speed),
            Token::Comment => palette.muted,
        };
        let font_id = FontId::monospace(PROSE - 2.0);
        job.append(
            piece,
            0.0,
            TextFormat { font_id, color, line_height: Some(21.0), ..TextFormat::default() },
        );
    }
    let galley = ui.painter().layout_job(job);
    let rect =
        allocate(ui, vec2(width, galley.size().y + 2.0 * BOX_PADDING.y), Access::Code, || {
            text.to_owned()
        });
    ui.painter().add(boxed(rect, palette));
    ui.painter().galley(rect.min + BOX_PADDING, galley, palette.ink);
}

pub fn display_math(ui: &mut Ui, tex: &str) {
    let formula = match math::typeset(ui, tex, true) {
        Ok(formula) => formula,
        Err(why) => return fault(ui, &why),
    };
    let width = measure(ui);
    let em = (width / formula.size.x as f32).floor().clamp(6.0, 21.0);
    let size = math::points(formula.size, em);
    let rect = allocate(ui, vec2(width, size.y.ceil() + 14.0), Access::Math, || tex.to_owned());
    let origin = rect.center_top() + vec2(-size.x / 2.0, 5.0 + formula.baseline as f32 * em);
    math::paint(ui.painter(), palette(ui), &formula, origin, em);
}

pub fn fault(ui: &mut Ui, message: &str) {
    let (palette, width) = (palette(ui), measure(ui));
    let font = fonts::regular(PROSE - 1.0);
    let galley =
        ui.painter().layout(message.to_owned(), font, palette.alert(), width - 2.0 * BOX_PADDING.x);
    let rect =
        allocate(ui, vec2(width, galley.size().y + 2.0 * BOX_PADDING.y), Access::Alert, || {
            message.to_owned()
        });
    ui.painter().rect_filled(rect, 8, palette.wash(palette.alert()));
    ui.painter().galley(rect.min + BOX_PADDING, galley, palette.ink);
}
