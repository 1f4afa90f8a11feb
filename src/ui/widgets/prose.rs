//! The cells that are only read: headings, paragraphs, tables, code and formulas.

use egui::accesskit::Role as Access;
use egui::epaint::RectShape;
use egui::{Align2, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::lesson::spoken::{self, spoken};
use crate::lesson::{Glossary, Paragraph, Span};
use crate::ui::fonts;
use crate::ui::theme::{PROSE, palette};
use crate::ui::widgets;
use crate::ui::widgets::StyledText;
use crate::ui::widgets::math;
use crate::ui::widgets::text::{LINE_HEIGHT, Text};

/// About 90 characters.
pub const MEASURE: f32 = 720.0;
const INDENT: f32 = 26.0;
const BOX_PADDING: egui::Vec2 = vec2(14.0, 10.0);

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
    Text::new(ui, spans, size, true, ui.available_width(), &Glossary::default())
        .show(ui, Access::Heading);
}

pub fn paragraph(ui: &mut Ui, paragraph: &Paragraph, glossary: &Glossary) {
    let palette = palette(ui);
    let padding = if paragraph.quoted { BOX_PADDING } else { egui::Vec2::ZERO };
    let (width, indent) = (measure(ui), INDENT * paragraph.depth.min(8) as f32);
    let text =
        Text::new(ui, &paragraph.spans, PROSE, false, width - indent - 2.0 * padding.x, glossary);
    let size = vec2(width, text.size().y + 2.0 * padding.y);
    let rect = allocate(ui, size, Access::Label, || spoken(&paragraph.spans));
    if paragraph.quoted {
        ui.painter().rect_filled(rect, 8, palette.chosen);
    }
    let at = rect.min + padding + vec2(indent, 0.0);
    if let Some(marker) = &paragraph.marker {
        let gutter = Rect::from_min_max(at - vec2(99.0, 0.0), at + vec2(-9.0, LINE_HEIGHT));
        StyledText::plain(marker, PROSE, palette.muted).paint(ui, gutter, Align2::RIGHT_CENTER);
    }
    text.paint_selectable(ui, at);
}

pub fn table<'a>(ui: &mut Ui, rows: &'a [Vec<Vec<Span>>], glossary: &'a Glossary) {
    const PADDING: egui::Vec2 = vec2(12.0, 6.0);
    let lay_out = |ui: &Ui, row: usize, cell: &'a [Span], width: f32| {
        Text::new(ui, cell, PROSE - 1.0, row == 0, width, glossary)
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
        let texts: Vec<Text<'_>> =
            row.iter().zip(&widths).map(|(cell, &width)| lay_out(ui, index, cell, width)).collect();
        let height = texts.iter().map(|text| text.size().y).fold(0.0, f32::max) + 2.0 * PADDING.y;
        let read = || row.iter().map(|cell| spoken(cell)).collect::<Vec<_>>().join(", ");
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
    let whole = Rect::from_min_size(top, vec2(total, ui.cursor().top() - top.y));
    ui.painter().set(
        backing,
        RectShape::new(whole, 8, palette.card, (1.0, palette.border), StrokeKind::Inside),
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

pub fn code(ui: &mut Ui, python: bool, text: &str) {
    let (palette, width) = (palette(ui), measure(ui));
    let job = super::code_text::highlighted(text, python, palette, width - 2.0 * BOX_PADDING.x);
    let galley = ui.painter().layout_job(job);
    let size = vec2(width, galley.size().y + 2.0 * BOX_PADDING.y);
    let rect = allocate(ui, size, Access::Code, || text.to_owned());
    widgets::boxed(ui, rect, 8, palette.card, palette.border);
    super::text::selectable(ui, rect.min + BOX_PADDING, &galley);
}

pub fn display_math(ui: &mut Ui, tex: &str) {
    let formula = match math::typeset(ui, tex, true) {
        Ok(formula) => formula,
        Err(why) => return fault(ui, &why.to_string()),
    };
    let width = measure(ui);
    let em = (width / formula.size.x as f32).floor().clamp(6.0, 21.0);
    let size = math::points(formula.size, em);
    let rect =
        allocate(ui, vec2(width, size.y.ceil() + 14.0), Access::Math, || spoken::formula(tex));
    let origin = rect.center_top() + vec2(-size.x / 2.0, 5.0 + formula.baseline as f32 * em);
    math::paint(ui.painter(), palette(ui), &formula, origin, em);
}

pub fn fault(ui: &mut Ui, message: &str) {
    let (palette, width) = (palette(ui), measure(ui));
    let font = fonts::regular(PROSE - 1.0);
    let galley =
        ui.painter().layout(message.to_owned(), font, palette.alert(), width - 2.0 * BOX_PADDING.x);
    let size = vec2(width, galley.size().y + 2.0 * BOX_PADDING.y);
    let rect = allocate(ui, size, Access::Alert, || message.to_owned());
    ui.painter().rect_filled(rect, 8, palette.wash(palette.alert()));
    ui.painter().galley(rect.min + BOX_PADDING, galley, palette.ink);
}
