//! Asteroids: a ship, shots, waves of rocks, lives and score, on the rules of [`crate::physics`].

mod constants;
mod hits;
mod keys;
mod rock;

use std::f64::consts::FRAC_PI_2;

use glam::DVec2;
use rand::SeedableRng as _;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

pub use constants::Constants;
pub use keys::{Key, Keys};
pub use rock::Rock;

use crate::physics::contact::nearest_copy;
use crate::physics::{Handling, Partial, Ruled, Rules, Ship};

pub const WRECK_TICKS: u32 = 120;
/// After its wreck, a ship waits no longer than this for the centre to clear.
pub const LONGEST_WAIT_TICKS: u32 = 300;
pub const BLAST_TICKS: u32 = 40;
pub const POINTS_PER_LIFE: u32 = 10_000;
/// The room, in px from edge to edge, that a new ship or a new rock is given.
const CLEARANCE: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// Nothing can hit the ship for `grace` more ticks.
    Flying {
        grace: u32,
    },
    /// The ship was hit `age` ticks ago.
    Wrecked {
        age: u32,
    },
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub pos: DVec2,
    pub vel: DVec2,
    pub ticks_left: u32,
}

/// Where a rock broke, `age` ticks ago.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blast {
    pub rock: Rock,
    pub age: u32,
}

/// The whole state of a game. The same constants, seed and keys give the same game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub ship: Ship,
    pub phase: Phase,
    pub rocks: Vec<Rock>,
    pub shots: Vec<Shot>,
    pub blasts: Vec<Blast>,
    pub score: u32,
    /// Counts the ship in play.
    pub lives: u32,
    pub wave: u32,
    /// Ticks since the last rock of the wave went.
    pub calm: u32,
    reload: u32,
    chance: Pcg32,
}

impl Game {
    /// A game with its first wave already on the field.
    pub fn new(constants: &Constants, seed: u64) -> Self {
        let mut game = Self {
            ship: new_ship(constants),
            phase: Phase::Flying { grace: 0 },
            rocks: Vec::new(),
            shots: Vec::new(),
            blasts: Vec::new(),
            score: 0,
            lives: constants.start_lives,
            wave: 0,
            calm: 0,
            reload: 0,
            chance: Pcg32::seed_from_u64(seed),
        };
        game.start_wave(constants);
        game
    }

    /// One tick.
    pub fn step(&mut self, constants: &Constants, keys: Keys, rules: &dyn Rules) -> Ruled<()> {
        if self.phase == Phase::Over {
            return Ok(());
        }
        let partial = Partial { rules, count: constants.rules_on as usize };
        let rules = if partial.count < Partial::ORDER.len() { &partial } else { rules };
        self.blasts.retain_mut(|blast| {
            blast.age += 1;
            blast.age < BLAST_TICKS
        });
        self.resolve_hits(constants, rules)?;
        self.drift(constants, rules)?;
        match self.phase {
            Phase::Flying { grace } => {
                self.phase = Phase::Flying { grace: grace.saturating_sub(1) };
                self.fly(constants, keys, rules)?;
            }
            Phase::Wrecked { age } => self.phase = self.after_wreck(age + 1, constants, rules)?,
            Phase::Over => {}
        }
        if self.lives == 0 {
            self.shots.clear();
        } else if self.rocks.is_empty() {
            self.calm += 1;
            if self.calm > constants.wave_pause {
                self.start_wave(constants);
            }
        }
        Ok(())
    }

    fn drift(&mut self, constants: &Constants, rules: &dyn Rules) -> Ruled<()> {
        let size = constants.size();
        for rock in &mut self.rocks {
            rock.pos = rules.wrap(rules.moved(rock.pos, rock.vel)?, size)?;
            rock.angle += rock.spin;
        }
        for shot in &mut self.shots {
            shot.pos = rules.wrap(rules.moved(shot.pos, shot.vel)?, size)?;
            shot.ticks_left = shot.ticks_left.saturating_sub(1);
        }
        self.shots.retain(|shot| shot.ticks_left > 0);
        Ok(())
    }

    fn fly(&mut self, constants: &Constants, keys: Keys, rules: &dyn Rules) -> Ruled<()> {
        let handling = Handling {
            torque: constants.torque * keys.steering(),
            damping: constants.damping,
            thrust: constants.thrust * keys.level(Key::Up),
            friction: constants.friction,
            drag: constants.drag,
            wrap: Some(constants.size()),
        };
        self.ship.step(&handling, rules)?;

        self.reload = self.reload.saturating_sub(1);
        if keys.has(Key::Fire) && self.reload == 0 {
            self.reload = constants.shot_gap;
            let forward = rules.forward(self.ship.angle)?;
            let nose = self.ship.pos + constants.ship_radius * forward;
            self.shots.push(Shot {
                pos: rules.wrap(nose, constants.size())?,
                vel: constants.shot_inherit * self.ship.vel + constants.shot_speed * forward,
                ticks_left: constants.shot_life,
            });
        }
        Ok(())
    }

    fn after_wreck(&mut self, age: u32, constants: &Constants, rules: &dyn Rules) -> Ruled<Phase> {
        if age <= WRECK_TICKS {
            return Ok(Phase::Wrecked { age });
        }
        if self.lives == 0 {
            return Ok(Phase::Over);
        }
        let ship = new_ship(constants);
        if age <= WRECK_TICKS + LONGEST_WAIT_TICKS {
            let room = constants.ship_radius + CLEARANCE;
            for rock in &self.rocks {
                let centre = nearest_copy(ship.pos, rock.pos, constants.size());
                if rules.intersect(ship.pos, room, centre, constants.rock_radius(rock.size))? {
                    return Ok(Phase::Wrecked { age });
                }
            }
        }
        self.ship = ship;
        self.reload = 0;
        Ok(Phase::Flying { grace: constants.grace })
    }

    fn start_wave(&mut self, constants: &Constants) {
        let most = constants.most_rocks.max(constants.start_rocks);
        let count = (constants.start_rocks + 2 * self.wave).min(most);
        let room = constants.ship_radius + constants.large_radius + CLEARANCE;
        for _ in 0..count {
            self.rocks.push(Rock::at_edge(self.ship.pos, room, constants, &mut self.chance));
        }
        self.wave += 1;
        self.calm = 0;
    }
}

/// At rest in the centre, pointing up.
fn new_ship(constants: &Constants) -> Ship {
    Ship { pos: constants.size() / 2.0, angle: -FRAC_PI_2, ..Ship::default() }
}
