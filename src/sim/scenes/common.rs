//! Parameters and drawing that several scenes share.

use glam::DVec2;

use crate::quantity::{Param, Role, Unit, choices};
use crate::sim::shape::{Canvas, Grip, Pen};

const FAR: f64 = 1_000_000.0;
const FAST: f64 = 10_000.0;

pub const WIDTH: Param<()> = side("Width", 800.0);
pub const HEIGHT: Param<()> = side("Height", 600.0);

const fn side(label: &'static str, default: f64) -> Param<()> {
    Param::number(label, default, [1.0, FAR])
        .of(Role::Plain, Unit::LENGTH)
        .slider([100.0, 1000.0], 10.0)
}

pub const fn coordinate(label: &'static str, default: f64) -> Param<()> {
    Param::number(label, default, [-FAR, FAR])
        .of(Role::Position, Unit::LENGTH)
        .slider([0.0, 800.0], 1.0)
}

pub const fn velocity(label: &'static str, default: f64) -> Param<()> {
    Param::number(label, default, [-FAST, FAST])
        .of(Role::Velocity, Unit::SPEED)
        .slider([-10.0, 10.0], 0.1)
}

pub const fn radius(label: &'static str, default: f64) -> Param<()> {
    Param::number(label, default, [0.0, FAST])
        .of(Role::Radius, Unit::LENGTH)
        .slider([0.0, 100.0], 1.0)
}

pub const PACE: Param<()> =
    Param::number("Speed", 2.0, [0.0, FAST]).of(Role::Speed, Unit::SPEED).slider([0.5, 6.0], 0.1);

choices! {
    pub enum Edges {
        Wrap = "wrap",
        Open = "open",
    }
}

impl Edges {
    /// The size of the field, if it wraps.
    pub fn wrapping(self, size: DVec2) -> Option<DVec2> {
        (self == Self::Wrap).then_some(size)
    }
}

/// Whether a body that set off from `from` at `vel` has been put somewhere else by a wrap.
pub fn wrapped(from: DVec2, vel: DVec2, to: DVec2, size: DVec2) -> bool {
    (to - from - vel).abs().cmpgt(size / 2.0).any()
}

/// The `velocity` and `components` layers.
pub fn draw_velocity(canvas: &mut Canvas<'_>, pos: DVec2, vel: DVec2) {
    let arrow = vel * canvas.view.velocity_scale;
    if canvas.shows("components") {
        canvas.components(pos, arrow, Role::Velocity, ["vx", "vy"]);
    }
    if canvas.shows("velocity") {
        canvas.arrow(pos, arrow, Role::Velocity, "velocity");
    }
}

/// The `start` and `velocity` handles, which stay behind at the start once the body is at `now`.
pub fn draw_launch(canvas: &mut Canvas<'_>, start: DVec2, vel: DVec2, radius: f64, now: DVec2) {
    let scale = canvas.view.velocity_scale;
    if canvas.drags("start") && now != start {
        canvas.ring(start, radius, Pen::dashed(Role::Guide));
        canvas.rim_label(start, radius, -vel.normalize_or(DVec2::X), "start", Role::Guide);
    }
    if canvas.drags("velocity") {
        canvas.arrow(start, vel * scale, Pen::faded(Role::Velocity, 0.45), "");
    }
    canvas.handle("start", start, radius, Role::Position, Grip::point(["x", "y"]));
    let grip = Grip::vector(["vx", "vy"], start, scale);
    canvas.handle("velocity", start + vel * scale, 0.0, Role::Velocity, grip);
}
