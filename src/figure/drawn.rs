//! What a program has drawn, as marks.

use emath::{Align2, Pos2};
use glam::DVec2;
use rand::{RngExt as _, SeedableRng as _};
use rand_pcg::Pcg32;

use super::{Field, Font, Ink, Mark, Paint, Stroke};
use crate::quantity::Role;
use crate::sim::outline;
use crate::sim::program::drawing::{Colour, Drawn, Form, Sprite, Style, widened};

/// In points. Larger letters would fill the store of glyphs.
const LARGEST_TEXT: f32 = 240.0;
const SPECKS: usize = 48;

/// A [`Style`], for the screen.
#[derive(Clone, Copy)]
struct Brush {
    stroke: Stroke,
    fill: Option<Paint>,
}

impl Field<'_> {
    pub(super) fn drawn(&mut self, drawn: &Drawn, paint_of: &dyn Fn(Ink) -> Paint) {
        let paint = |colour| match colour {
            Colour::Role(role) => paint_of(Ink::Role(role)),
            Colour::Rgba([r, g, b, a]) => paint_of(Ink::Rgb([r, g, b])).faded(f32::from(a) / 255.0),
        };
        let Style { colour, fill, width } = drawn.style;
        let width = if width > 0.0 { (width * self.pen_scale).clamp(1.0, 4000.0) } else { 0.0 };
        let brush = Brush { stroke: Stroke::new(width, paint(colour)), fill: fill.map(paint) };
        let (frame, paint) = (self.frame, brush.stroke.paint);
        let place = |point| frame.screen_from_field(widened(point));
        match drawn.form {
            Form::Circle { centre, radius } => {
                let (centre, radius) = (place(centre), radius * frame.scale);
                self.marks.extend(brush.fill.map(|paint| Mark::disc(centre, radius, paint)));
                if width > 0.0 {
                    self.marks.push(Mark::ring(centre, radius, brush.stroke));
                }
            }
            Form::Rect { corner: [x, y], size: [across, down] } => {
                let corners = [[x, y], [x + across, y], [x + across, y + down], [x, y + down]];
                self.outline(corners.map(place).into(), true, brush);
            }
            Form::Path { ref points, closed } => {
                self.outline(points.iter().copied().map(place).collect(), closed, brush)
            }
            Form::Arrow { from, vector, ref label } => {
                let (from, to) =
                    (place(from), frame.screen_from_field(widened(from) + widened(vector)));
                self.arrow(from, to, Stroke::new(width.max(2.0), paint));
                if !label.is_empty() && from.distance(to) >= 1.0 {
                    self.label(frame.rect.clamp(to), to - from, label, paint.ink);
                }
            }
            Form::Text { at, size, face, ref text } => {
                let size = (size * self.pen_scale).round().clamp(4.0, LARGEST_TEXT);
                let font = Font { size, bold: false, face };
                let rect = Align2::LEFT_CENTER.anchor_size(place(at), (self.measure)(text, font));
                self.marks.push(Mark::text(rect, text, font, paint));
            }
            Form::Sprite { sprite, at, angle, radius } => {
                let exhaust = Stroke { paint: paint_of(Ink::Role(Role::Thrust)), ..brush.stroke };
                let placed = |outline: &[DVec2]| -> Vec<Pos2> {
                    let points = outline::place(outline, widened(at), angle.into(), radius.into());
                    points.into_iter().map(|point| frame.screen_from_field(point)).collect()
                };
                if sprite == Sprite::BurningShip {
                    self.marks.push(Mark::line(placed(&outline::flame(1.0)), exhaust));
                }
                self.sprite(sprite, radius, &placed, brush);
            }
            Form::Specks { corner, size, radius } => {
                let mut chance = Pcg32::seed_from_u64(radius.to_bits().into());
                for _ in 0..SPECKS {
                    let share = DVec2::new(chance.random(), chance.random());
                    let centre = frame.screen_from_field(widened(corner) + share * widened(size));
                    let radius = radius * frame.scale * chance.random_range(0.5..1.0);
                    self.marks.push(Mark::disc(centre, radius, paint));
                }
            }
            Form::Background => self.marks.push(Mark::patch(frame.shown(), 0, paint)),
            Form::Sound(_) | Form::Control(_) => {}
        }
    }

    fn outline(&mut self, points: Vec<Pos2>, closed: bool, Brush { stroke, fill }: Brush) {
        if let Some(paint) = fill
            && closed
            && points.len() > 2
        {
            self.marks.push(Mark::Region { points: points.clone(), paint });
        }
        if stroke.width > 0.0 {
            self.marks.push(Mark::Line { points, closed, stroke });
        }
    }

    fn sprite(
        &mut self,
        sprite: Sprite,
        radius: f32,
        placed: &dyn Fn(&[DVec2]) -> Vec<Pos2>,
        brush: Brush,
    ) {
        let paint = brush.stroke.paint;
        match sprite {
            Sprite::Ship | Sprite::BurningShip => self.outline(placed(&outline::HULL), true, brush),
            // Rocks of one size look alike, so that each keeps its look from tick to tick.
            Sprite::Rock => self.outline(placed(&outline::rock(radius as u32)), true, brush),
            Sprite::Saucer => outline::SAUCER
                .into_iter()
                .for_each(|part| self.outline(placed(part), false, brush)),
            Sprite::Shot => {
                let radius = (radius * self.frame.scale).max(1.8);
                self.marks.push(Mark::disc(placed(&[DVec2::ZERO])[0], radius, paint));
            }
            Sprite::Explosion => {
                let spark = |corner: DVec2| corner * corner.length_squared().powi(2) / 1.6;
                let sparks: Vec<DVec2> = (1..4).flat_map(outline::rock).map(spark).collect();
                self.marks.extend(placed(&sparks).into_iter().map(|at| Mark::disc(at, 1.6, paint)));
            }
        }
    }
}
