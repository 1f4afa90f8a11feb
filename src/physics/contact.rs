//! When moving circles meet: between two ticks, and across the seam of a field that wraps.

use glam::DVec2;

use super::{Ruled, Rules};

/// A circle at the start of a tick.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub pos: DVec2,
    pub vel: DVec2,
    pub radius: f64,
}

/// Bounds the work for one pair. It covers 64 fields a tick, which no ship lives to reach.
const MAX_PIECES: f64 = 256.0;

/// The copy of `q` that is nearest to `p`, on a field that repeats every `size`.
pub fn nearest_copy(p: DVec2, q: DVec2, size: DVec2) -> DVec2 {
    q - ((q - p) / size).round() * size
}

/// How far through the coming tick, from 0 to 1, the two circles first touch, if they do.
///
/// `wrap` is the size of the field, if its edges wrap.
pub fn first_contact(
    a: Mover,
    b: Mover,
    wrap: Option<DVec2>,
    rules: &dyn Rules,
) -> Ruled<Option<f64>> {
    // Seen from b, only a moves.
    let step = a.vel - b.vel;
    // Along a quarter of the field, only one copy of b can be within reach.
    let pieces = wrap.map_or(1.0, |size| {
        (4.0 * step.length() / size.min_element()).ceil().clamp(1.0, MAX_PIECES)
    });
    let step = step / pieces;
    for piece in (0..pieces as u32).map(f64::from) {
        let from = a.pos + piece * step;
        let centre = wrap.map_or(b.pos, |size| nearest_copy(from + step / 2.0, b.pos, size));
        let closest = closest_approach(from - centre, step);
        if rules.intersect(from + closest * step, a.radius, centre, b.radius)? {
            let entry = entry(from - centre, step, a.radius + b.radius).min(closest);
            return Ok(Some((piece + entry) / pieces));
        }
    }
    Ok(None)
}

/// The t in 0..=1 at which `offset + t·step` is shortest.
fn closest_approach(offset: DVec2, step: DVec2) -> f64 {
    if step.length_squared() == 0.0 {
        return 0.0;
    }
    (-offset.dot(step) / step.length_squared()).clamp(0.0, 1.0)
}

/// The first t ≥ 0 at which `offset + t·step` is within `reach`: the lesser root of a quadratic.
fn entry(offset: DVec2, step: DVec2, reach: f64) -> f64 {
    let (a, half_b) = (step.length_squared(), offset.dot(step));
    let c = offset.length_squared() - reach * reach;
    if c <= 0.0 || a == 0.0 {
        return 0.0;
    }
    ((-half_b - (half_b * half_b - a * c).max(0.0).sqrt()) / a).max(0.0)
}
