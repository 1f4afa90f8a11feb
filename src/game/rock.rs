use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use rand::RngExt as _;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::constants::Scatter;
use super::{Constants, ELBOW_ROOM, away_from};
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

    /// A large rock on the edge of the field, well away from `ship`, across the seam too.
    pub(super) fn at_edge(ship: DVec2, constants: &Constants, chance: &mut Pcg32) -> Self {
        let room = constants.ship_radius + constants.large_radius + ELBOW_ROOM;
        let pos = if chance.random() {
            dvec2(away_from(ship.x, room, constants.width, chance.random()), 0.0)
        } else {
            dvec2(0.0, away_from(ship.y, room, constants.height, chance.random()))
        };
        let vel = match constants.scatter {
            Scatter::Split => {
                constants.large_speed
                    * chance.random_range(0.5..=1.0)
                    * built_in::forward(chance.random_range(0.0..TAU))
            }
            Scatter::Arcade => arcade_velocity(DVec2::ZERO, chance),
        };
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
        let velocities = match constants.scatter {
            Scatter::Split => {
                rules.split(self.vel, striker_vel)?.map(|direction| speed * direction)
            }
            Scatter::Arcade => [(); 2].map(|()| arcade_velocity(self.vel, chance)),
        };
        Ok(velocities
            .map(|vel| Self::new(self.pos, vel, self.size - 1, constants, chance))
            .to_vec())
    }
}

/// On each axis, the parent's velocity give or take 2, and then held between 0.75 and 3.875 in size.
fn arcade_velocity(parent: DVec2, chance: &mut Pcg32) -> DVec2 {
    DVec2::from(parent.to_array().map(|part| {
        let part: f64 = part + chance.random_range(-2.0..=2.0);
        part.abs().clamp(0.75, 3.875).copysign(part)
    }))
}
