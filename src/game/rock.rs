use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use rand::RngExt as _;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::Constants;
use crate::physics::{Ruled, Rules, built_in};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rock {
    pub pos: DVec2,
    pub vel: DVec2,
    /// 3 is large, 2 medium and 1 small.
    pub size: u8,
    pub angle: f64,
    /// rad/tick.
    pub spin: f64,
    /// Seeds its outline, which has no effect on play.
    pub look: u32,
}

impl Rock {
    fn new(pos: DVec2, vel: DVec2, size: u8, constants: &Constants, chance: &mut Pcg32) -> Self {
        // A large rock at the full rate looks weightless, so it gets a third of it.
        let spin = constants.spin.to_radians() * chance.random_range(-1.0..=1.0) / f64::from(size);
        Self { pos, vel, size, angle: 0.0, spin, look: chance.random() }
    }

    /// A large rock on the edge of the field, at least `room` from `ship`, across the seam too.
    pub(super) fn at_edge(
        ship: DVec2,
        room: f64,
        constants: &Constants,
        chance: &mut Pcg32,
    ) -> Self {
        let on_top_edge: bool = chance.random();
        let share: f64 = chance.random();
        let along = |ship: f64, length: f64| {
            let room = room.min(length / 2.0);
            (ship + room + share * (length - 2.0 * room)).rem_euclid(length)
        };
        let pos = if on_top_edge {
            dvec2(along(ship.x, constants.width), 0.0)
        } else {
            dvec2(0.0, along(ship.y, constants.height))
        };
        let speed = constants.large_speed * chance.random_range(0.5..=1.0);
        let vel = speed * built_in::forward(chance.random_range(0.0..TAU));
        Self::new(pos, vel, 3, constants, chance)
    }

    /// What is left once something has struck it at `striker_vel`.
    pub(super) fn pieces(
        &self,
        striker_vel: DVec2,
        constants: &Constants,
        chance: &mut Pcg32,
        rules: &dyn Rules,
    ) -> Ruled<Vec<Self>> {
        let speed = match self.size {
            3 => constants.medium_speed,
            2 => constants.small_speed,
            _ => return Ok(Vec::new()),
        };
        let directions = rules.split(self.vel, striker_vel)?;
        let piece =
            |direction| Self::new(self.pos, speed * direction, self.size - 1, constants, chance);
        Ok(directions.map(piece).to_vec())
    }
}
