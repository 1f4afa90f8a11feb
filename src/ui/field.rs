//! Paints a scene's shapes. One transform takes field pixels to the screen.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, Vec2, emath::Rot2, vec2};
use glam::{DVec2, dvec2};

use super::fonts;
use super::theme::{Palette, SMALL, TINY};
use crate::quantity::{Role, number};
use crate::sim::shape::{Pen, Shape};

/// No line is followed further than this many points, so that none has countless dashes.
const LONGEST_LINE: f32 = 5000.0;

/// The width and the opacity of each stroke under a glowing line.
const HALO: [(f32, f32); 2] = [(4.5, 0.11), (9.0, 0.045)];

/// Where a field lies on the screen. It keeps its shape.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// The field with its margin.
    pub rect: Rect,
    /// The field itself.
    pub inner: Rect,
    pub size: DVec2,
    /// Screen points to a field pixel.
    pub scale: f32,
}

impl Frame {
    /// As large as fits, in the middle of `room`, with `margin` px showing beyond each edge.
    pub fn fit(size: DVec2, margin: f64, room: Rect) -> Self {
        let extent = vec2(size.x as f32, size.y as f32);
        let scale =
            (room.size() / (extent + Vec2::splat(2.0 * margin as f32))).min_elem().max(1e-6);
        let inner = Rect::from_center_size(room.center(), scale * extent);
        Self { rect: inner.expand(scale * margin as f32), inner, size, scale }
    }

    pub fn screen_from_field(&self, point: DVec2) -> Pos2 {
        self.inner.min + self.scale * vec2(point.x as f32, point.y as f32)
    }

    pub fn field_from_screen(&self, point: Pos2) -> DVec2 {
        let offset = (point - self.inner.min) / self.scale;
        dvec2(offset.x.into(), offset.y.into())
    }
}

/// Draws on one field. Labels are held back until [`Self::finish`], to lie on top and apart.
pub struct Easel<'a> {
    pub painter: Painter,
    pub frame: Frame,
    /// How many strokes of halo each line gets, as on a vector display.
    pub glow: usize,
    palette: &'a Palette,
    labels: Vec<(Pos2, Vec2, String, Color32)>,
}

impl<'a> Easel<'a> {
    pub fn new(painter: &Painter, frame: Frame, palette: &'a Palette) -> Self {
        Self {
            painter: painter.with_clip_rect(frame.rect.expand(1.0)),
            frame,
            glow: 0,
            palette,
            labels: Vec::new(),
        }
    }

    /// Lines at round numbers, or around every pixel if the field is so small that they can be counted.
    pub fn grid(&self) {
        let Frame { rect, inner, size, scale } = self.frame;
        let step_for =
            |points: f32| number::round_up_to(&[1.0, 2.0, 5.0], f64::from(points / scale)).max(1.0);
        let step = if scale >= 10.0 { 1.0 } else { step_for(42.0) };
        let label_step = step_for(26.0).max(step);
        let stroke = Stroke::new(1.0, self.palette.grid);
        for (axis, length) in [size.x, size.y].into_iter().enumerate() {
            for value in
                (1..).map(|index| f64::from(index) * step).take_while(|&value| value < length)
            {
                let at = self.frame.screen_from_field(DVec2::splat(value));
                let (label_at, anchor) = if axis == 0 {
                    self.painter.vline(at.x, inner.y_range(), stroke);
                    (Pos2::new(at.x, rect.top() + 3.0), Align2::CENTER_TOP)
                } else {
                    self.painter.hline(inner.x_range(), at.y, stroke);
                    (Pos2::new(rect.left() + 4.0, at.y), Align2::LEFT_CENTER)
                };
                if value % label_step == 0.0 && (length - value) as f32 * scale > 12.0 {
                    self.painter.text(
                        label_at,
                        anchor,
                        number::short(value, 0),
                        fonts::regular(TINY),
                        self.palette.muted,
                    );
                }
            }
        }
    }

    pub fn shape(&mut self, shape: &Shape, colour_of: impl Fn(Role) -> Color32) {
        let frame = self.frame;
        let place = |points: &[DVec2]| {
            points.iter().map(|&point| frame.screen_from_field(point)).collect::<Vec<_>>()
        };
        let stroke = |pen: &Pen, width: f32| {
            Stroke::new(
                self.palette.weight * if pen.thin { 1.2 } else { width },
                colour_of(pen.role).gamma_multiply(pen.opacity),
            )
        };
        match shape {
            Shape::Path { points, closed, pen } => {
                for (width, opacity) in HALO.into_iter().take(self.glow).filter(|_| !pen.thin) {
                    let halo = Stroke::new(width, stroke(pen, 0.0).color.gamma_multiply(opacity));
                    self.path(place(points), *closed, halo, false);
                }
                self.path(place(points), *closed, stroke(pen, 1.8), pen.dashed);
            }
            Shape::Area { points, role } => {
                let tint = colour_of(*role).gamma_multiply(0.1);
                self.painter.add(egui::Shape::convex_polygon(place(points), tint, Stroke::NONE));
            }
            Shape::Circle { centre, radius, pen, tinted } => {
                let (centre, radius) =
                    (frame.screen_from_field(*centre), *radius as f32 * frame.scale);
                if pen.dashed {
                    let around = |step: u8| {
                        centre
                            + radius * Vec2::angled(f32::from(step) * std::f32::consts::TAU / 48.0)
                    };
                    self.path((0..48).map(around).collect(), true, stroke(pen, 1.8), true);
                } else {
                    let fill = colour_of(pen.role).gamma_multiply(if *tinted { 0.1 } else { 0.0 });
                    // egui strokes outside the radius. The rim belongs on it.
                    self.painter.circle(centre, (radius - 0.9).max(0.5), fill, stroke(pen, 1.8));
                }
            }
            Shape::Disc { centre, radius, role } => {
                let (centre, radius) =
                    (frame.screen_from_field(*centre), (*radius as f32 * frame.scale).max(1.8));
                if self.glow > 0 {
                    self.painter.circle_filled(
                        centre,
                        radius + 2.5,
                        colour_of(*role).gamma_multiply(0.18),
                    );
                }
                self.painter.circle_filled(centre, radius, colour_of(*role));
            }
            Shape::Dot { at, radius, pen } => {
                self.painter.circle_filled(
                    frame.screen_from_field(*at),
                    *radius,
                    stroke(pen, 0.0).color,
                );
            }
            Shape::Arrow { from, to, pen } => {
                self.arrow(
                    frame.screen_from_field(*from),
                    frame.screen_from_field(*to),
                    stroke(pen, 2.4),
                    pen.dashed,
                );
            }
            Shape::Label { at, away, text, role } => {
                self.label(
                    frame.screen_from_field(*at),
                    vec2(away.x as f32, away.y as f32),
                    text,
                    colour_of(*role),
                );
            }
        }
    }

    fn path(&self, mut points: Vec<Pos2>, closed: bool, stroke: Stroke, dashed: bool) {
        let length: f32 = points.array_windows().map(|[from, to]| from.distance(*to)).sum();
        if dashed && length <= LONGEST_LINE {
            points.extend(points.first().copied().filter(|_| closed));
            self.painter.extend(egui::Shape::dashed_line(&points, stroke, 5.0, 3.5));
        } else if closed {
            self.painter.add(egui::Shape::closed_line(points, stroke));
        } else {
            self.painter.line(points, stroke);
        }
    }

    pub fn arrow(&self, from: Pos2, to: Pos2, stroke: Stroke, dashed: bool) {
        let (direction, length) = ((to - from).normalized(), from.distance(to).min(LONGEST_LINE));
        if length < 1.0 {
            return;
        }
        let head = (4.0 + 3.0 * stroke.width).min(length);
        let (tip, base) = (from + length * direction, from + (length - head) * direction);
        self.path(vec![from, base], false, stroke, dashed);
        let wing = 0.42 * head * direction.rot90();
        self.painter.add(egui::Shape::convex_polygon(
            vec![tip, base - wing, base + wing],
            stroke.color,
            Stroke::NONE,
        ));
    }

    pub fn label(&mut self, at: Pos2, away: Vec2, text: &str, colour: Color32) {
        self.labels.push((at, away.normalized(), text.to_owned(), colour));
    }

    /// Paints the labels. Each takes the first place around its point that no other has taken.
    pub fn finish(self) {
        const TURNS: [f32; 8] = [0.0, 0.8, -0.8, 1.6, -1.6, 2.4, -2.4, std::f32::consts::PI];
        // The grid's numbers run along the top and the left.
        let room = Rect::from_min_max(
            self.frame.rect.min + vec2(3.0, 16.0),
            self.frame.rect.max - vec2(3.0, 3.0),
        );
        let mut taken: Vec<Rect> = Vec::new();
        for (at, away, text, colour) in self.labels {
            let galley = self.painter.layout_no_wrap(text, fonts::bold(SMALL + 0.5), colour);
            let half = galley.size() / 2.0;
            let place = |away: Vec2, gap: f32| {
                let centre = at + away * (gap + (away.abs() * half).dot(Vec2::splat(1.0)));
                Rect::from_center_size(
                    centre.max(room.min + half).min(room.max - half),
                    galley.size(),
                )
            };
            let around = if away == Vec2::ZERO { Vec2::DOWN } else { away };
            let others = [9.0, 26.0, 43.0, 60.0]
                .into_iter()
                .flat_map(|gap| TURNS.map(|turn| place(Rot2::from_angle(turn) * around, gap)));
            let wanted = place(away, 9.0);
            let free = |rect: &Rect| {
                (away == Vec2::ZERO || !rect.expand(3.0).contains(at))
                    && taken.iter().all(|other| !other.intersects(*rect))
            };
            let rect = std::iter::once(wanted).chain(others).find(free).unwrap_or(wanted);
            taken.push(rect.expand2(vec2(3.0, 0.0)));
            self.painter.rect_filled(
                rect.expand2(vec2(2.0, 0.0)),
                3,
                self.palette.field.gamma_multiply(0.75),
            );
            self.painter.galley(rect.min, galley, colour);
        }
    }
}
