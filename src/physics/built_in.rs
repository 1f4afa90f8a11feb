//! The fourteen rules, as the lessons teach them.
//!
//! A rule that needs another asks `rules` for it, so a learner's `distance` reaches `intersect`.

use glam::{DVec2, dvec2};

use super::{Ruled, Rules};

/// Pythagoras: the two gaps are the short sides of a right triangle.
pub fn distance(p: DVec2, q: DVec2) -> f64 {
    let (dx, dy) = (q.x - p.x, q.y - p.y);
    (dx * dx + dy * dy).sqrt()
}

pub fn vector_between(start: DVec2, end: DVec2) -> DVec2 {
    end - start
}

/// `v` at length 1. The zero vector has no direction, so it stays as it is.
pub fn normalize(v: DVec2) -> DVec2 {
    let length = v.length();
    if length == 0.0 { DVec2::ZERO } else { v / length }
}

/// The rule that lessons call `move`, which is a keyword in Rust.
pub fn moved(pos: DVec2, vel: DVec2) -> DVec2 {
    pos + vel
}

/// Leave by one edge, and come back by the opposite one.
pub fn wrap(pos: DVec2, size: DVec2) -> DVec2 {
    dvec2(pos.x.rem_euclid(size.x), pos.y.rem_euclid(size.y))
}

/// The velocity after the walls have had their say. A ball that is already on its way out of a
/// wall is left alone, or it would stick there.
pub fn bounce(pos: DVec2, vel: DVec2, radius: f64, size: DVec2) -> DVec2 {
    let along = |pos: f64, vel: f64, size: f64| {
        let into_near_wall = pos <= radius && vel < 0.0;
        let into_far_wall = pos >= size - radius && vel > 0.0;
        if into_near_wall || into_far_wall { -vel } else { vel }
    };
    dvec2(along(pos.x, vel.x, size.x), along(pos.y, vel.y, size.y))
}

/// The unit vector at `angle`. `libm` gives the same digits on every machine.
pub fn forward(angle: f64) -> DVec2 {
    dvec2(libm::cos(angle), libm::sin(angle))
}

/// The new angular velocity. With damping 1, the torque simply sets it.
pub fn turn(angle_vel: f64, torque: f64, damping: f64) -> f64 {
    angle_vel + torque - damping * angle_vel
}

pub fn thrust(rules: &(impl Rules + ?Sized), vel: DVec2, angle: f64, accel: f64) -> Ruled<DVec2> {
    Ok(vel + accel * rules.forward(angle)?)
}

/// Lose the fraction `c` of the velocity. Physics calls this linear drag.
pub fn friction(vel: DVec2, c: f64) -> DVec2 {
    (1.0 - c) * vel
}

/// Lose a fraction that grows with speed, but never more than all of it.
pub fn drag(vel: DVec2, k: f64) -> DVec2 {
    (1.0 - k * vel.length()).max(0.0) * vel
}

/// Whether two circles overlap or touch.
pub fn intersect(
    rules: &(impl Rules + ?Sized),
    p: DVec2,
    r1: f64,
    q: DVec2,
    r2: f64,
) -> Ruled<bool> {
    Ok(rules.distance(p, q)? <= r1 + r2)
}

/// The directions of a rock's two pieces: at right angles to the sum of the two velocities.
pub fn split(rules: &(impl Rules + ?Sized), rock_vel: DVec2, shot_vel: DVec2) -> Ruled<[DVec2; 2]> {
    let n = rules.normalize(rock_vel + shot_vel)?;
    // Where the velocities cancel, any direction will do.
    let n = if n == DVec2::ZERO { DVec2::X } else { n };
    Ok([dvec2(-n.y, n.x), dvec2(n.y, -n.x)])
}

/// Smaller rocks are harder to hit, so they score more. Size 3 is the largest.
pub fn points(size: u8) -> u32 {
    match size {
        3 => 20,
        2 => 50,
        _ => 100,
    }
}
