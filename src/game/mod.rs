//! Asteroids: a ship, shots, waves of rocks, saucers, lives and score, on the rules of [`crate::physics`].

mod constants;
mod hits;
mod pilot;
mod preset;
mod rock;
mod saucer;

use glam::DVec2;
use rand::SeedableRng as _;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::keys::Keys;
pub use constants::Constants;
pub use preset::Preset;
pub use rock::Rock;
pub use saucer::Saucer;

use crate::physics::{Partial, Ruled, Rules, Ship, TICKS_PER_SECOND};

pub const WRECK_TICKS: u32 = 120;
pub const BLAST_TICKS: u32 = 40;
/// The room, in px from edge to edge, between the ship and anything that is put on the field.
const ELBOW_ROOM: f64 = 100.0;
/// The heartbeat's gap shrinks from the first of these to the second, over this many ticks of a wave.
const BEAT_GAPS: [f64; 2] = [48.0, 8.0];
const BEAT_QUICKENS_OVER: f64 = 41.0 * TICKS_PER_SECOND as f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// Nothing can hit the ship for `grace` more ticks.
    Flying {
        grace: u32,
    },
    /// In hyperspace for `left` more ticks.
    Jumping {
        left: u32,
    },
    /// The ship was lost `age` ticks ago.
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

/// Where something broke, `age` ticks ago.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blast {
    pub pos: DVec2,
    pub vel: DVec2,
    pub radius: f64,
    /// Seeds its sparks.
    pub look: u32,
    pub points: u32,
    pub age: u32,
}

/// What a ship was lost to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Rock { size: u8 },
    Saucer,
    SaucerShot,
    Hyperspace,
}

/// Something that happened during the last tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Fired,
    SaucerFired,
    /// `points` is 0 if the player had no part in it.
    RockBroke {
        size: u8,
        points: u32,
    },
    SaucerBroke {
        points: u32,
    },
    ShipLost,
    Jumped,
    ExtraLife,
    Beat {
        high: bool,
    },
}

/// What each player has of their own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// 1 or 2.
    pub number: u32,
    pub score: u32,
    /// Counts the ship in play.
    pub lives: u32,
    pub wave: u32,
    pub rocks: Vec<Rock>,
    /// Ticks since the last rock of the wave went.
    calm: u32,
    wave_age: u32,
    saucers_seen: u32,
    ticks_without_saucer: u32,
}

/// The whole state of a game. The same constants, seed and keys give the same game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub tick: usize,
    pub player: Player,
    /// The other player, if there are two.
    pub waiting: Option<Player>,
    pub ship: Ship,
    pub phase: Phase,
    pub shots: Vec<Shot>,
    pub saucer: Option<Saucer>,
    pub saucer_shots: Vec<Shot>,
    pub blasts: Vec<Blast>,
    pub events: Vec<Event>,
    /// The tick on which a ship was last lost, and to what.
    pub last_loss: Option<(usize, Cause)>,
    reload: u32,
    last_keys: Keys,
    ticks_since_beat: u32,
    beat_high: bool,
    chance: Pcg32,
}

impl Game {
    /// A game with its first wave already on the field.
    pub fn new(constants: &Constants, seed: u64) -> Self {
        let (ship, mut chance) = (pilot::new_ship(constants), Pcg32::seed_from_u64(seed));
        let mut player = |number| {
            let mut player = Player { number, lives: constants.start_lives, ..Player::default() };
            player.start_wave(ship.pos, constants, &mut chance);
            player
        };
        Self {
            tick: 0,
            player: player(1),
            waiting: (constants.players == 2).then(|| player(2)),
            ship,
            phase: Phase::Flying { grace: 0 },
            shots: Vec::new(),
            saucer: None,
            saucer_shots: Vec::new(),
            blasts: Vec::new(),
            events: Vec::new(),
            last_loss: None,
            reload: 0,
            last_keys: Keys::NONE,
            ticks_since_beat: 0,
            beat_high: false,
            chance,
        }
    }

    /// One tick.
    pub fn step(&mut self, constants: &Constants, keys: Keys, rules: &dyn Rules) -> Ruled<()> {
        self.events.clear();
        if self.phase == Phase::Over {
            return Ok(());
        }
        let partial = Partial { rules, count: constants.rules_on as usize };
        let rules = if partial.count < Partial::ORDER.len() { &partial } else { rules };
        self.tick += 1;
        self.blasts.retain_mut(|blast| {
            blast.age += 1;
            blast.age < BLAST_TICKS
        });
        self.resolve_hits(constants, rules)?;
        self.drift(constants, rules)?;
        self.step_ship(constants, keys, rules)?;
        if self.player.lives == 0 {
            // Nothing more may change for a player who is out.
            self.clear_the_air();
            return Ok(());
        }
        self.step_saucer(constants, rules)?;
        if self.player.rocks.is_empty() {
            self.player.calm += 1;
            if self.player.calm > constants.wave_pause {
                self.player.start_wave(self.ship.pos, constants, &mut self.chance);
            }
        } else if !matches!(self.phase, Phase::Wrecked { .. }) {
            self.beat();
        }
        Ok(())
    }

    /// In the order of their numbers.
    pub fn players(&self) -> Vec<&Player> {
        let mut players: Vec<&Player> = self.waiting.iter().chain([&self.player]).collect();
        players.sort_by_key(|player| player.number);
        players
    }

    fn drift(&mut self, constants: &Constants, rules: &dyn Rules) -> Ruled<()> {
        let size = constants.size();
        for rock in &mut self.player.rocks {
            rock.pos = rules.wrap(rules.moved(rock.pos, rock.vel)?, size)?;
            rock.angle += rock.spin;
        }
        for shots in [&mut self.shots, &mut self.saucer_shots] {
            for shot in shots.iter_mut() {
                shot.pos = rules.wrap(rules.moved(shot.pos, shot.vel)?, size)?;
                shot.ticks_left = shot.ticks_left.saturating_sub(1);
            }
            shots.retain(|shot| shot.ticks_left > 0);
        }
        Ok(())
    }

    fn clear_the_air(&mut self) {
        self.shots.clear();
        self.saucer_shots.clear();
        self.saucer = None;
    }

    fn beat(&mut self) {
        self.player.wave_age += 1;
        self.ticks_since_beat += 1;
        let [slow, quick] = BEAT_GAPS;
        let gap =
            slow + (quick - slow) * (f64::from(self.player.wave_age) / BEAT_QUICKENS_OVER).min(1.0);
        if f64::from(self.ticks_since_beat) >= gap {
            self.ticks_since_beat = 0;
            self.beat_high = !self.beat_high;
            self.events.push(Event::Beat { high: self.beat_high });
        }
    }
}

impl Player {
    fn start_wave(&mut self, ship: DVec2, constants: &Constants, chance: &mut Pcg32) {
        let most = constants.most_rocks.max(constants.start_rocks);
        let count = constants.start_rocks.saturating_add(self.wave.saturating_mul(2)).min(most);
        self.rocks.extend((0..count).map(|_| Rock::at_edge(ship, constants, chance)));
        self.wave = self.wave.saturating_add(1);
        self.calm = 0;
        self.wave_age = 0;
    }
}

/// A place along an edge of this `length`, at least `room` from `ship` either way round. `share`,
/// from 0 to 1, picks which.
fn away_from(ship: f64, room: f64, length: f64, share: f64) -> f64 {
    let room = room.min(length / 2.0);
    (ship + room + share * (length - 2.0 * room)).rem_euclid(length)
}
