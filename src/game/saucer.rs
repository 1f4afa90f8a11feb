use std::f64::consts::PI;

use glam::{DVec2, dvec2};
use rand::RngExt as _;
use serde::{Deserialize, Serialize};

use super::{Constants, ELBOW_ROOM, Event, Game, Phase, Shot, away_from};
use crate::physics::contact::nearest_copy;
use crate::physics::{Ruled, Rules};

const TICKS_PER_COURSE: u32 = 128;
const FIRST_SHOT_TICKS: u32 = 72;
const MOST_SHOTS: usize = 2;
const SHOT_LIFE: u32 = 70;
/// Each gap between saucers is this much shorter than the last, down to the least.
const GAP_SHRINKS_BY: u32 = 24;
const LEAST_GAP: u32 = 128;
const FIRST_LARGE_ONES: u32 = 3;
const ALL_SMALL_FROM: u32 = 30_000;
const SHARP_AIM_FROM: u32 = 35_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Saucer {
    pub pos: DVec2,
    pub vel: DVec2,
    pub small: bool,
    pub age: u32,
}

impl Saucer {
    pub fn radius(&self, constants: &Constants) -> f64 {
        if self.small { constants.small_saucer } else { constants.large_saucer }
    }

    pub(super) fn points(&self) -> u32 {
        if self.small { 1000 } else { 200 }
    }
}

impl Game {
    pub(super) fn step_saucer(&mut self, constants: &Constants, rules: &dyn Rules) -> Ruled<()> {
        let Some(mut saucer) = self.saucer.take() else {
            self.await_saucer(constants);
            return Ok(());
        };
        saucer.age += 1;
        let moved = rules.moved(saucer.pos, saucer.vel)?;
        // It wraps from top to bottom, but crosses only once.
        if !(0.0..=constants.width).contains(&moved.x) {
            return Ok(());
        }
        saucer.pos = dvec2(moved.x, rules.wrap(moved, constants.size())?.y);
        if saucer.age.is_multiple_of(TICKS_PER_COURSE) {
            saucer.vel.y = constants.saucer_speed
                * [-1.0, 0.0, 0.0, 1.0][self.chance.random_range(0..4_u32) as usize];
        }
        let due = saucer
            .age
            .checked_sub(FIRST_SHOT_TICKS)
            .is_some_and(|since| since.is_multiple_of(constants.saucer_reload));
        if due && self.saucer_shots.len() < MOST_SHOTS && matches!(self.phase, Phase::Flying { .. })
        {
            self.fire_from(&saucer, constants, rules)?;
        }
        self.saucer = Some(saucer);
        Ok(())
    }

    /// The wait counts only while there is a ship and a wave.
    fn await_saucer(&mut self, constants: &Constants) {
        let player = &mut self.player;
        if constants.saucer_gap == 0
            || player.rocks.is_empty()
            || !matches!(self.phase, Phase::Flying { .. })
        {
            return;
        }
        player.ticks_without_saucer += 1;
        let shrunk =
            constants.saucer_gap.saturating_sub(GAP_SHRINKS_BY.saturating_mul(player.saucers_seen));
        if player.ticks_without_saucer < shrunk.max(LEAST_GAP.min(constants.saucer_gap)) {
            return;
        }
        let small = player.score >= ALL_SMALL_FROM
            || (player.saucers_seen >= FIRST_LARGE_ONES && self.chance.random_ratio(3, 4));
        player.saucers_seen = player.saucers_seen.saturating_add(1);
        player.ticks_without_saucer = 0;
        let gap = ELBOW_ROOM + constants.large_saucer;
        let y = away_from(self.ship.pos.y, gap, constants.height, self.chance.random());
        let (x, direction) =
            if self.chance.random() { (0.0, 1.0) } else { (constants.width, -1.0) };
        let vel = dvec2(direction * constants.saucer_speed, 0.0);
        self.saucer = Some(Saucer { pos: dvec2(x, y), vel, small, age: 0 });
    }

    fn fire_from(
        &mut self,
        saucer: &Saucer,
        constants: &Constants,
        rules: &dyn Rules,
    ) -> Ruled<()> {
        let to_ship = rules.vector_between(
            saucer.pos,
            nearest_copy(saucer.pos, self.ship.pos, constants.size()),
        )?;
        let spread = match (saucer.small, self.player.score >= SHARP_AIM_FROM) {
            (false, _) => PI,
            (true, false) => constants.saucer_spread.to_radians(),
            (true, true) => constants.saucer_spread.to_radians() / 2.0,
        };
        let angle =
            libm::atan2(to_ship.y, to_ship.x) + spread * self.chance.random_range(-1.0..=1.0);
        let vel = constants.saucer_shot_speed * rules.forward(angle)?;
        self.saucer_shots.push(Shot { pos: saucer.pos, vel, ticks_left: SHOT_LIFE });
        self.events.push(Event::SaucerFired);
        Ok(())
    }
}
