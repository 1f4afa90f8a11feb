//! Paints a figure's marks.

use egui::{Color32, FontId, Painter, Rect, Shape, StrokeKind, Ui, Vec2};

use crate::figure::{Font, Mark};
use crate::ui::fonts;
use crate::ui::theme::Palette;

fn font_id(font: Font) -> FontId {
    if font.bold { fonts::bold(font.size) } else { fonts::regular(font.size) }
}

pub fn measure(ui: &Ui) -> impl Fn(&str, Font) -> Vec2 + use<> {
    let painter = ui.painter().clone();
    move |text, font| {
        painter.layout_no_wrap(text.to_owned(), font_id(font), Color32::PLACEHOLDER).size()
    }
}

/// Nothing shows outside `within`.
pub fn paint(ui: &Ui, within: Rect, palette: &Palette, marks: Vec<Mark>) {
    let painter = ui.painter().with_clip_rect(within.expand(1.0));
    let shapes: Vec<Shape> = marks.into_iter().map(|mark| shape(&painter, palette, mark)).collect();
    painter.extend(shapes);
}

fn shape(painter: &Painter, palette: &Palette, mark: Mark) -> Shape {
    match mark {
        Mark::Line { mut points, closed, stroke } if stroke.dashed => {
            points.extend(points.first().copied().filter(|_| closed));
            Shape::Vec(Shape::dashed_line(&points, palette.stroke(stroke), 5.0, 3.5))
        }
        Mark::Line { points, closed: true, stroke } => {
            Shape::closed_line(points, palette.stroke(stroke))
        }
        Mark::Line { points, stroke, .. } => match points[..] {
            [from, to] => Shape::line_segment([from, to], palette.stroke(stroke)),
            _ => Shape::line(points, palette.stroke(stroke)),
        },
        Mark::Polygon { points, paint } => {
            Shape::convex_polygon(points, palette.paint(paint), egui::Stroke::NONE)
        }
        Mark::Disc { centre, radius, paint } => {
            Shape::circle_filled(centre, radius, palette.paint(paint))
        }
        // egui strokes outside the radius. The rim belongs on it.
        Mark::Ring { centre, radius, stroke } => {
            let stroke = palette.stroke(stroke);
            Shape::circle_stroke(centre, (radius - stroke.width / 2.0).max(0.5), stroke)
        }
        Mark::Patch { rect, corner_radius, paint } => {
            Shape::rect_filled(rect, corner_radius, palette.paint(paint))
        }
        Mark::Outline { rect, corner_radius, stroke } => {
            Shape::rect_stroke(rect, corner_radius, palette.stroke(stroke), StrokeKind::Inside)
        }
        Mark::Text { rect, text, font, ink } => {
            let galley = painter.layout_no_wrap(text, font_id(font), Color32::PLACEHOLDER);
            Shape::galley(rect.min, galley, palette.paint(ink.into()))
        }
    }
}
