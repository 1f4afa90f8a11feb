//! The player's ship: flying, firing, hyperspace, and coming back after a wreck.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, dvec2};
use rand::RngExt as _;

use super::constants::{Hyperspace, Respawn, Slowing, Trigger};
use super::{Cause, Constants, ELBOW_ROOM, Event, Game, Phase, Shot, WRECK_TICKS};
use crate::keys::{Key, Keys};
use crate::physics::contact::nearest_copy;
use crate::physics::{Handling, Ruled, Rules, Ship};

/// After its wreck, a ship waits no longer than this for the centre to clear.
const LONGEST_WAIT_TICKS: u32 = 300;
/// A ship that has given up waiting gets this much grace in every preset.
const FORCED_GRACE_TICKS: u32 = 120;
/// Hyperspace lands no nearer than this to an edge.
const LANDING_MARGIN: f64 = 96.0;
const LANDING_TRIES: usize = 40;

/// At rest in the centre, pointing up.
pub(super) fn new_ship(constants: &Constants) -> Ship {
    Ship { pos: constants.size() / 2.0, angle: -FRAC_PI_2, ..Ship::default() }
}

impl Game {
    pub(super) fn step_ship(
        &mut self,
        constants: &Constants,
        keys: Keys,
        rules: &dyn Rules,
    ) -> Ruled<()> {
        let before = std::mem::replace(&mut self.last_keys, keys);
        let pressed = |key: Key| keys.has(key) && !before.has(key);
        match self.phase {
            Phase::Flying { .. } if pressed(Key::DOWN) => {
                self.phase = Phase::Jumping { left: constants.jump_ticks };
                self.ship.vel = DVec2::ZERO;
                self.ship.angle_vel = 0.0;
                self.events.push(Event::Jumped);
            }
            Phase::Flying { grace } => {
                self.phase = Phase::Flying { grace: grace.saturating_sub(1) };
                self.fly(constants, keys, rules)?;
                self.reload = self.reload.saturating_sub(1);
                let pulled = match constants.trigger {
                    Trigger::Repeat => keys.has(Key::FIRE),
                    Trigger::Press => pressed(Key::FIRE),
                };
                if pulled {
                    self.fire(constants, rules)?;
                }
            }
            Phase::Jumping { left: 1 } => self.land(constants, rules)?,
            Phase::Jumping { left } => self.phase = Phase::Jumping { left: left - 1 },
            Phase::Wrecked { age } => self.after_wreck(age + 1, constants, rules)?,
            Phase::Over => {}
        }
        Ok(())
    }

    pub(super) fn lose_ship(&mut self, cause: Cause) {
        self.player.lives -= 1;
        self.phase = Phase::Wrecked { age: 0 };
        self.ship.vel = DVec2::ZERO;
        self.ship.angle_vel = 0.0;
        self.last_loss = Some((self.tick, cause));
        self.events.push(Event::ShipLost);
    }

    fn fly(&mut self, constants: &Constants, keys: Keys, rules: &dyn Rules) -> Ruled<()> {
        let gliding = constants.slowing == Slowing::Coasting && keys.has(Key::UP);
        let handling = Handling {
            torque: constants.torque * keys.steering(),
            damping: constants.damping,
            thrust: constants.thrust * keys.level(Key::UP),
            friction: if gliding { 0.0 } else { constants.friction },
            drag: constants.drag,
            wrap: Some(constants.size()),
        };
        self.ship.step(&handling, rules)?;
        if constants.speed_cap > 0.0 {
            let cap = DVec2::splat(constants.speed_cap);
            self.ship.vel = self.ship.vel.clamp(-cap, cap);
        }
        Ok(())
    }

    fn fire(&mut self, constants: &Constants, rules: &dyn Rules) -> Ruled<()> {
        if self.reload > 0 || self.shots.len() >= constants.most_shots as usize {
            return Ok(());
        }
        self.reload = constants.shot_gap;
        let forward = rules.forward(self.ship.angle)?;
        self.shots.push(Shot {
            pos: rules.wrap(self.ship.pos + constants.ship_radius * forward, constants.size())?,
            vel: constants.shot_inherit * self.ship.vel + constants.shot_speed * forward,
            ticks_left: constants.shot_life,
        });
        self.events.push(Event::Fired);
        Ok(())
    }

    /// From `pos` to the nearest rim of a rock.
    fn room_at(&self, pos: DVec2, constants: &Constants, rules: &dyn Rules) -> Ruled<f64> {
        self.player.rocks.iter().try_fold(f64::INFINITY, |room: f64, rock| {
            let distance = rules.distance(pos, nearest_copy(pos, rock.pos, constants.size()))?;
            Ok(room.min(distance - constants.rock_radius(rock.size)))
        })
    }

    fn land(&mut self, constants: &Constants, rules: &dyn Rules) -> Ruled<()> {
        let wanted = constants.ship_radius + ELBOW_ROOM;
        let tries = if constants.hyperspace == Hyperspace::Safe { LANDING_TRIES } else { 1 };
        let mut most_room = f64::NEG_INFINITY;
        for _ in 0..tries {
            let share = dvec2(self.chance.random(), self.chance.random());
            let pos = LANDING_MARGIN + share * (constants.size() - 2.0 * LANDING_MARGIN);
            let room = self.room_at(pos, constants, rules)?;
            if room > most_room && most_room < wanted {
                self.ship.pos = pos;
                most_room = room;
            }
        }
        // On a field too full for a clear landing, grace stands in for one.
        let cramped = constants.hyperspace == Hyperspace::Safe && most_room < wanted;
        self.phase = Phase::Flying { grace: if cramped { FORCED_GRACE_TICKS } else { 0 } };

        // Eight chances in 32, and one fewer for each two rocks past four.
        let fatal_chances = 8_usize.saturating_sub(self.player.rocks.len().saturating_sub(4) / 2);
        if constants.hyperspace == Hyperspace::Risky
            && self.chance.random_ratio(fatal_chances as u32, 32)
        {
            self.lose_ship(Cause::Hyperspace);
        }
        Ok(())
    }

    fn after_wreck(&mut self, age: u32, constants: &Constants, rules: &dyn Rules) -> Ruled<()> {
        self.phase = Phase::Wrecked { age };
        if age <= WRECK_TICKS {
            return Ok(());
        }
        if age == WRECK_TICKS + 1
            && let Some(other) = self.waiting.as_mut().filter(|other| other.lives > 0)
        {
            std::mem::swap(&mut self.player, other);
            self.clear_the_air();
        }
        if self.player.lives == 0 {
            self.phase = Phase::Over;
            return Ok(());
        }
        let ship = new_ship(constants);
        let saucer_out = constants.respawn == Respawn::Both && self.saucer.is_some();
        let clear = !saucer_out && self.room_at(ship.pos, constants, rules)? > constants.clearance;
        if clear || age > WRECK_TICKS + LONGEST_WAIT_TICKS {
            self.ship = ship;
            self.reload = 0;
            self.phase = Phase::Flying {
                grace: if clear {
                    constants.grace
                } else {
                    constants.grace.max(FORCED_GRACE_TICKS)
                },
            };
        }
        Ok(())
    }
}
