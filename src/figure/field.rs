//! A scene's shapes, as marks.

use emath::{Align2, Pos2, Rect, Vec2, pos2, vec2};
use glam::DVec2;

use super::labels::{self, Label};
use super::{Font, Frame, Ink, Mark, Measure, Paint, Stroke};
use crate::quantity::number;
use crate::sim::shape::{Pen, Shape};

/// No line is followed further than this many points, so that none has countless dashes.
const LONGEST_LINE: f32 = 5000.0;
/// The width and the opacity of each stroke under a glowing line.
const HALO: [(f32, f32); 2] = [(4.5, 0.11), (9.0, 0.045)];

/// Labels are held back until [`Self::finish`], to lie on top and apart.
pub struct Field<'a> {
    pub frame: Frame,
    /// How many strokes of halo each line gets, as on a vector display.
    pub glow: usize,
    /// The screen points in one unit of a program's line widths and text sizes.
    pub pen_scale: f32,
    pub marks: Vec<Mark>,
    labels: Vec<Label>,
    pub(super) measure: Measure<'a>,
}

impl<'a> Field<'a> {
    pub fn new(frame: Frame, measure: Measure<'a>) -> Self {
        // A field that is this small is not measured in pixels.
        let pen_scale = if frame.size.max_element() < 100.0 { 1.0 } else { frame.scale };
        Self { frame, glow: 0, pen_scale, marks: Vec::new(), labels: Vec::new(), measure }
    }

    /// The field's ground, with lines at round numbers, or at every unit if those can be counted.
    pub fn grid(&mut self) {
        let (frame, shown) = (self.frame, self.frame.shown());
        for (rect, ink) in [(frame.rect, Ink::Page), (shown, Ink::Field)] {
            let corner_radius = if rect == frame.rect { 6 } else { 0 };
            self.marks.push(Mark::patch(rect, corner_radius, ink));
            self.marks.push(Mark::outline(rect, corner_radius, Stroke::new(1.0, Ink::Border)));
        }
        let step_for =
            |points: f32| number::round_up_to(&[1.0, 2.0, 5.0], f64::from(points / frame.scale));
        let step = if (10.0..120.0).contains(&frame.scale) { 1.0 } else { step_for(42.0) };
        let label_every = (step_for(26.0) / step).round().max(1.0) as i64;
        let [a, b] = [shown.min, shown.max].map(|corner| frame.field_from_screen(corner) / step);
        for axis in 0..2 {
            for index in a.min(b)[axis].ceil() as i64..=a.max(b)[axis].floor() as i64 {
                self.grid_line(axis, index as f64 * step, index % label_every == 0);
            }
        }
    }

    fn grid_line(&mut self, axis: usize, value: f64, is_numbered: bool) {
        let (rect, shown) = (self.frame.rect, self.frame.shown());
        let at = self.frame.screen_from_field(DVec2::splat(value));
        let from_edge = (at[axis] - shown.min[axis]).min(shown.max[axis] - at[axis]);
        if from_edge < 1.0 {
            return;
        }
        let (ends, place, anchor) = if axis == 0 {
            let ends = [pos2(at.x, shown.top()), pos2(at.x, shown.bottom())];
            (ends, pos2(at.x, rect.top() + 4.0), Align2::CENTER_TOP)
        } else {
            let ends = [pos2(shown.left(), at.y), pos2(shown.right(), at.y)];
            (ends, pos2(rect.left() + 4.0, at.y), Align2::LEFT_CENTER)
        };
        self.marks.push(Mark::line(ends, Stroke::new(1.0, Ink::Grid)));
        // The two rows of numbers meet in the top left corner.
        let is_in_corner = axis == 1 && at.y - rect.top() < 22.0;
        if is_numbered && from_edge > 12.0 && !is_in_corner {
            self.marks.push(Mark::note(place, anchor, number::short(value, 4), self.measure));
        }
    }

    pub fn shape(&mut self, shape: &Shape, paint_of_ink: impl Fn(Ink) -> Paint) {
        let (frame, paint_of) = (self.frame, |role| paint_of_ink(Ink::Role(role)));
        let on_screen = |point: &DVec2| frame.screen_from_field(*point);
        let place = |points: &[DVec2]| -> Vec<Pos2> { points.iter().map(on_screen).collect() };
        let stroke = |pen: &Pen, width: f32| Stroke {
            width: if pen.thin { 1.2 } else { width },
            paint: paint_of(pen.role).faded(pen.opacity),
            dashed: pen.dashed,
        };
        match shape {
            Shape::Drawn(drawn) => self.drawn(drawn, &paint_of_ink),
            Shape::Path { points, closed, pen } => {
                let stroke = stroke(pen, 1.8);
                let halos = if pen.thin { 0 } else { self.glow };
                for &(width, opacity) in &HALO[..halos] {
                    let halo = Stroke::new(width, stroke.paint.faded(opacity));
                    self.path(place(points), *closed, halo);
                }
                self.path(place(points), *closed, stroke);
            }
            Shape::Area { points, role } => {
                let paint = paint_of(*role).faded(0.1);
                self.marks.push(Mark::Polygon { points: place(points), paint });
            }
            Shape::Circle { centre, radius, pen, tinted } => {
                let (centre, radius) = (on_screen(centre), *radius as f32 * frame.scale);
                if *tinted {
                    self.marks.push(Mark::disc(centre, radius, paint_of(pen.role).faded(0.1)));
                }
                self.ring(centre, radius, stroke(pen, 1.8));
            }
            Shape::Disc { centre, radius, role } => {
                let (centre, paint) = (on_screen(centre), paint_of(*role));
                let radius = (*radius as f32 * frame.scale).max(1.8);
                if self.glow > 0 {
                    self.marks.push(Mark::disc(centre, radius + 2.5, paint.faded(0.18)));
                }
                self.marks.push(Mark::disc(centre, radius, paint));
            }
            Shape::Dot { at, radius, pen } => {
                self.marks.push(Mark::disc(on_screen(at), *radius, stroke(pen, 0.0).paint));
            }
            Shape::Arrow { from, to, pen } => {
                self.arrow(on_screen(from), on_screen(to), stroke(pen, 2.4))
            }
            Shape::Label { at, away, text, role } => {
                self.label(on_screen(at), frame.direction(*away), text, paint_of(*role).ink);
            }
            Shape::Caption { at, height, text, role } => {
                let font = Font {
                    size: (*height as f32 * frame.scale).round().clamp(4.0, Font::LABEL.size),
                    ..Font::LABEL
                };
                let rect =
                    Align2::LEFT_CENTER.anchor_size(on_screen(at), (self.measure)(text, font));
                self.marks.extend(labels::backed(rect, text, font, paint_of(*role).ink));
            }
        }
    }

    fn path(&mut self, points: Vec<Pos2>, closed: bool, mut stroke: Stroke) {
        let length = || points.array_windows().map(|[from, to]| from.distance(*to)).sum::<f32>();
        stroke.dashed = stroke.dashed && length() <= LONGEST_LINE;
        self.marks.push(Mark::Line { points, closed, stroke });
    }

    fn ring(&mut self, centre: Pos2, radius: f32, stroke: Stroke) {
        if stroke.dashed {
            let around = |step: u8| {
                centre + radius * Vec2::angled(f32::from(step) * std::f32::consts::TAU / 48.0)
            };
            self.path((0..48).map(around).collect(), true, stroke);
        } else {
            self.marks.push(Mark::ring(centre, radius, stroke));
        }
    }

    pub fn arrow(&mut self, from: Pos2, to: Pos2, stroke: Stroke) {
        let (direction, length) = ((to - from).normalized(), from.distance(to).min(LONGEST_LINE));
        if length < 1.0 {
            return;
        }
        let head = (4.0 + 3.0 * stroke.width).min(length);
        let (tip, base) = (from + length * direction, from + (length - head) * direction);
        let wing = 0.42 * head * direction.rot90();
        self.path(vec![from, base], false, stroke);
        let points = vec![tip, base - wing, base + wing];
        self.marks.push(Mark::Polygon { points, paint: stroke.paint });
    }

    /// Dots at equal times, so that their spacing shows the speed. Each place comes with the opacity of its dot.
    pub fn trail(&mut self, places: impl Iterator<Item = (DVec2, f32)>, radius: f32, ink: Ink) {
        let mut last = None;
        for (place, opacity) in places {
            let centre = self.frame.screen_from_field(place);
            if self.frame.rect.expand(radius).contains(centre)
                && last.replace(centre) != Some(centre)
            {
                self.marks.push(Mark::disc(centre, radius, ink.faded(opacity)));
            }
        }
    }

    pub fn label(&mut self, at: Pos2, away: Vec2, text: &str, ink: Ink) {
        self.labels.push(Label { at, away: away.normalized(), text: text.to_owned(), ink });
    }

    /// The marks may reach outside the frame, and are to be cut off there.
    pub fn finish(mut self) -> Vec<Mark> {
        // The grid's numbers run along the top.
        let rect = self.frame.rect;
        let room = Rect::from_min_max(rect.min + vec2(3.0, 17.0), rect.max - vec2(3.0, 3.0));
        let labels = labels::place(self.labels, &self.marks, room, self.measure);
        for label in &labels {
            if let Mark::Text { rect: covered, .. } = label {
                self.marks.retain(|mark| !matches!(mark, Mark::Text { rect, font: Font::SCALE, .. } if rect.intersects(*covered)));
            }
        }
        self.marks.extend(labels);
        self.marks
    }
}
