use glam::DVec2;

use super::{Ruled, Rules};

/// The game's rules with only the first few switched on, to show what each one adds.
pub struct Partial<'a> {
    pub rules: &'a dyn Rules,
    /// How many of [`Self::ORDER`] are on.
    pub count: usize,
}

impl Partial<'_> {
    pub const ORDER: [&'static str; 7] =
        ["move", "wrap", "turn", "thrust", "friction", "intersect", "split"];

    pub fn is_on(count: usize, name: &str) -> bool {
        Self::ORDER.iter().take(count).any(|&rule| rule == name)
    }

    fn switch<T>(&self, name: &str, off: T, on: impl FnOnce(&dyn Rules) -> Ruled<T>) -> Ruled<T> {
        if Self::is_on(self.count, name) { on(self.rules) } else { Ok(off) }
    }
}

/// The game reaches the rules that are missing here only through those that are present.
impl Rules for Partial<'_> {
    fn moved(&self, pos: DVec2, vel: DVec2) -> Ruled<DVec2> {
        self.switch("move", pos, |rules| rules.moved(pos, vel))
    }

    fn wrap(&self, pos: DVec2, size: DVec2) -> Ruled<DVec2> {
        self.switch("wrap", pos, |rules| rules.wrap(pos, size))
    }

    fn turn(&self, angle_vel: f64, torque: f64, damping: f64) -> Ruled<f64> {
        self.switch("turn", 0.0, |rules| rules.turn(angle_vel, torque, damping))
    }

    fn thrust(&self, vel: DVec2, angle: f64, accel: f64) -> Ruled<DVec2> {
        self.switch("thrust", vel, |rules| rules.thrust(vel, angle, accel))
    }

    fn friction(&self, vel: DVec2, c: f64) -> Ruled<DVec2> {
        self.switch("friction", vel, |rules| rules.friction(vel, c))
    }

    fn drag(&self, vel: DVec2, k: f64) -> Ruled<DVec2> {
        self.switch("friction", vel, |rules| rules.drag(vel, k))
    }

    fn intersect(&self, p: DVec2, r1: f64, q: DVec2, r2: f64) -> Ruled<bool> {
        self.switch("intersect", false, |rules| rules.intersect(p, r1, q, r2))
    }

    fn split(&self, rock_vel: DVec2, shot_vel: DVec2) -> Ruled<[DVec2; 2]> {
        self.switch("split", [DVec2::ZERO; 2], |rules| rules.split(rock_vel, shot_vel))
    }

    fn distance(&self, p: DVec2, q: DVec2) -> Ruled<f64> {
        self.rules.distance(p, q)
    }

    fn vector_between(&self, start: DVec2, end: DVec2) -> Ruled<DVec2> {
        self.rules.vector_between(start, end)
    }

    fn forward(&self, angle: f64) -> Ruled<DVec2> {
        self.rules.forward(angle)
    }

    fn points(&self, size: u8) -> Ruled<u32> {
        self.rules.points(size)
    }
}
