//! Labels that lie beside what they name, and not on each other.

use emath::{Pos2, Rect, Rot2, Vec2, vec2};

use super::{Font, Ink, Mark, Measure};

const GAPS: [f32; 4] = [9.0, 26.0, 43.0, 60.0];
const TURNS: [f32; 8] = [0.0, 0.8, -0.8, 1.6, -1.6, 2.4, -2.4, std::f32::consts::PI];

pub struct Label {
    pub at: Pos2,
    /// The side that it would rather be on. With none it is centred on `at`.
    pub away: Vec2,
    pub text: String,
    pub ink: Ink,
}

impl Label {
    /// Each place in `room` that it could have, the best first.
    fn places(&self, size: Vec2, room: Rect) -> impl Iterator<Item = Rect> {
        let (at, half) = (self.at, size / 2.0);
        let place = move |away: Vec2, gap: f32| {
            let centre = at + away * (gap + away.abs().dot(half));
            Rect::from_center_size(centre.max(room.min + half).min(room.max - half), size)
        };
        let around = if self.away == Vec2::ZERO { Vec2::DOWN } else { self.away };
        let ring = move |gap| TURNS.map(|turn| place(Rot2::from_angle(turn) * around, gap));
        std::iter::once(place(self.away, GAPS[0])).chain(GAPS.into_iter().flat_map(ring))
    }
}

/// Whether `mark` is a line or a body that runs through `rect`. Faint and thin ones do not count.
fn crosses(mark: &Mark, rect: Rect) -> bool {
    match *mark {
        Mark::Line { ref points, closed, stroke } if stroke.width > 1.0 => {
            let ends = points.iter().zip(points.iter().cycle().skip(1));
            ends.take(points.len().saturating_sub(usize::from(!closed))).any(|(&from, &to)| {
                let along = (to - from).rot90();
                let corners = [rect.min, rect.max, rect.left_bottom(), rect.right_top()];
                let sides = corners.map(|corner| along.dot(corner - from) > 0.0);
                Rect::from_two_pos(from, to).intersects(rect) && sides != [sides[0]; 4]
            })
        }
        Mark::Ring { centre, radius, .. } => {
            let furthest = ((rect.center() - centre).abs() + rect.size() / 2.0).length();
            (rect.distance_to_pos(centre)..furthest).contains(&radius)
        }
        Mark::Disc { centre, radius, paint } if paint.opacity > 0.5 && radius > 2.5 => {
            rect.distance_to_pos(centre) < radius
        }
        _ => false,
    }
}

/// Each takes the first place around its point that no other has taken. Nearby, it also keeps off `drawing`.
pub fn place(labels: Vec<Label>, drawing: &[Mark], room: Rect, measure: Measure<'_>) -> Vec<Mark> {
    let (mut marks, mut taken) = (Vec::new(), Vec::<Rect>::new());
    for label in labels {
        let size = measure(&label.text, Font::LABEL);
        let is_free = |rect: &Rect| {
            let hides_its_point = label.away != Vec2::ZERO && rect.expand(3.0).contains(label.at);
            !hides_its_point && taken.iter().all(|other| !other.intersects(*rect))
        };
        let is_clear = |rect: &Rect| !drawing.iter().any(|mark| crosses(mark, rect.shrink(1.0)));
        let nearby = if label.away == Vec2::ZERO { 0 } else { 1 + 2 * TURNS.len() };
        let clear = label.places(size, room).take(nearby).filter(is_free).find(is_clear);
        let free = clear.or_else(|| label.places(size, room).find(is_free));
        let Some(rect) = free.or_else(|| label.places(size, room).next()) else { continue };
        taken.push(rect.expand2(vec2(3.0, 0.0)));
        marks.extend(backed(rect, &label.text, Font::LABEL, label.ink));
    }
    marks
}

/// Text that can be read over whatever is drawn there.
pub fn backed(rect: Rect, text: &str, font: Font, ink: Ink) -> [Mark; 2] {
    let backing = Mark::patch(rect.expand2(vec2(2.0, 0.0)), 3, Ink::Field.faded(0.75));
    [backing, Mark::text(rect, text, font, ink)]
}
