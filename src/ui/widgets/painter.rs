//! Paints a figure's marks.

use egui::{Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, StrokeKind, Ui, Vec2};

use crate::figure::{Font, Mark};
use crate::sim::program::drawing::Typeface;
use crate::ui::fonts;
use crate::ui::theme::Palette;

fn font_id(font: Font) -> FontId {
    match font.face {
        Typeface::Serif => fonts::math(ratex_font::FontId::MainRegular, font.size),
        Typeface::Mono => FontId::monospace(font.size),
        Typeface::Sans if font.bold => fonts::bold(font.size),
        Typeface::Sans => fonts::regular(font.size),
    }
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
        Mark::Region { points, paint } => region(points, palette.paint(paint)),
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
        Mark::Text { rect, text, font, paint } => {
            let galley = painter.layout_no_wrap(text, font_id(font), Color32::PLACEHOLDER);
            Shape::galley(rect.min, galley, palette.paint(paint))
        }
    }
}

/// egui fills only a convex polygon, and smooths its edge. Any other is cut into triangles.
pub fn region(points: Vec<Pos2>, colour: Color32) -> Shape {
    let count = points.len();
    let turn = |index: usize| {
        let [a, b, c] = [0, 1, 2].map(|next| points[(index + next) % count]);
        (b - a).rot90().dot(c - b)
    };
    if count <= 4
        && ((0..count).all(|index| turn(index) > 0.0) || (0..count).all(|index| turn(index) < 0.0))
    {
        return Shape::convex_polygon(points, colour, egui::Stroke::NONE);
    }
    let mut mesh = Mesh::default();
    points.iter().for_each(|&point| mesh.colored_vertex(point, colour));
    let corners = points.iter().map(|point| [f64::from(point.x), f64::from(point.y)]);
    earcut::Earcut::new().earcut(corners, &[], &mut mesh.indices);
    let edge = if colour.is_opaque() { egui::Stroke::new(0.7, colour) } else { egui::Stroke::NONE };
    Shape::Vec(vec![Shape::mesh(mesh), Shape::closed_line(points, edge)])
}
