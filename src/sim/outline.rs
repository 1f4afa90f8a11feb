//! The line art of ships and rocks.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use rand::{RngExt as _, SeedableRng as _};
use rand_pcg::Pcg32;

use super::shape::Canvas;
use crate::physics::Ship;
use crate::physics::built_in::forward;
use crate::quantity::Role;

/// A ship of radius 1 that points along +x.
pub const HULL: [DVec2; 4] =
    [dvec2(1.2, 0.0), dvec2(-0.9, 0.75), dvec2(-0.5, 0.0), dvec2(-0.9, -0.75)];
/// The body and the dome of a saucer of radius 1.
pub const SAUCER: [&[DVec2]; 2] = [
    &[
        dvec2(-1.25, 0.1),
        dvec2(-0.5, -0.3),
        dvec2(0.5, -0.3),
        dvec2(1.25, 0.1),
        dvec2(0.55, 0.55),
        dvec2(-0.55, 0.55),
        dvec2(-1.25, 0.1),
        dvec2(1.25, 0.1),
    ],
    &[dvec2(-0.42, -0.3), dvec2(-0.25, -0.72), dvec2(0.25, -0.72), dvec2(0.42, -0.3)],
];
const ROCK_CORNERS: u32 = 11;

/// `outline`, turned by `angle`, scaled by `radius` and moved to `pos`.
pub fn place(outline: &[DVec2], pos: DVec2, angle: f64, radius: f64) -> Vec<DVec2> {
    let turn = radius * forward(angle);
    outline.iter().map(|&point| pos + turn.rotate(point)).collect()
}

/// Behind [`HULL`], and this many radii long.
pub fn flame(length: f64) -> [DVec2; 3] {
    [dvec2(-0.7, 0.38), dvec2(-0.7 - length, 0.0), dvec2(-0.7, -0.38)]
}

/// `flame` is the flame's length, in radii.
pub fn ship(canvas: &mut Canvas<'_>, ship: Ship, radius: f64, flame: f64, role: Role) {
    let Ship { pos, angle, .. } = ship;
    if flame > 0.0 {
        canvas.line(place(&self::flame(flame), pos, angle, radius), Role::Thrust);
    }
    canvas.polygon(place(&HULL, pos, angle, radius), role);
}

/// A rock of radius 1. Its corners straddle the circle that is tested for hits.
pub fn rock(look: u32) -> Vec<DVec2> {
    let mut chance = Pcg32::seed_from_u64(look.into());
    let corner = |index: u32| {
        let turns = (f64::from(index) + chance.random_range(-0.3..0.3)) / f64::from(ROCK_CORNERS);
        chance.random_range(0.82..1.14) * forward(turns * TAU)
    };
    (0..ROCK_CORNERS).map(corner).collect()
}

/// The arc about `centre` from the +x direction to `angle`.
pub fn arc(centre: DVec2, radius: f64, angle: f64) -> Vec<DVec2> {
    (0..=24).map(|index| centre + radius * forward(angle * f64::from(index) / 24.0)).collect()
}
