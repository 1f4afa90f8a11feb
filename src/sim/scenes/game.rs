use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{common, game_art};
use crate::game::{Constants, Game, Phase, Preset};
use crate::keys::{Key, Keys};
use crate::physics::{Ruled, Rules, Ship};
use crate::quantity::{FromValue as _, ParamSet as _, Role, Unit};
use crate::sim::scene::{Body, Column, Controls, Definition, Presets, Scene};
use crate::sim::shape::Canvas;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Play {
    pub game: Box<Game>,
    pub burning: bool,
    jumped: bool,
    /// How far the ship came in the last tick, for drawing it part of the way.
    pub(super) stride: DVec2,
}

impl Scene for Play {
    type Params = Constants;

    const INFO: Definition = Definition {
        name: "game",
        about: "Asteroids, already started. It stands still once it is over",
        params: Constants::PARAMS,
        presets: Some(Presets {
            param: "preset",
            values: |preset| Preset::from_value(preset).values(),
        }),
        more_columns: &[
            Column::new("score", Role::Plain, Unit::NONE),
            Column::new("lives", Role::Plain, Unit::NONE),
            Column::new("wave", Role::Plain, Unit::NONE),
            Column::new("rocks", Role::Plain, Unit::NONE),
            Column::new("shots", Role::Plain, Unit::NONE),
        ],
        layers: &[
            "status",
            "rules",
            "shots",
            "points",
            "flicker",
            "x-ray",
            "no-ship",
            "velocity",
            "components",
        ],
        controls: Controls::Game,
        takes_units: false,
        keyframe_ticks: 60,
        ..Definition::PLAIN
    };

    fn start(constants: &Constants, seed: u64) -> Self {
        let game = Box::new(Game::new(constants, seed));
        Self { game, burning: false, jumped: false, stride: DVec2::ZERO }
    }

    fn step(&mut self, constants: &Constants, keys: Keys, rules: &dyn Rules) -> Ruled<()> {
        let flying = |game: &Game| matches!(game.phase, Phase::Flying { .. });
        let (before, was_flying) = (self.game.ship, flying(&self.game));
        self.game.step(constants, keys, rules)?;
        let (pos, flew) = (self.game.ship.pos, was_flying && flying(&self.game));
        self.burning = flew && keys.has(Key::UP);
        self.stride = if flew { before.vel } else { DVec2::ZERO };
        self.jumped = if flew {
            common::wrapped(before.pos, self.stride, pos, constants.size())
        } else {
            pos != before.pos
        };
        Ok(())
    }

    fn body(&self) -> Body {
        let Ship { pos, vel, .. } = self.game.ship;
        Body { pos, vel, jumped: self.jumped, burning: self.burning }
    }

    fn measure(&self, _: &Constants, row: &mut Vec<f64>) {
        let player = &self.game.player;
        row.extend([player.score, player.lives, player.wave].map(f64::from));
        row.extend([player.rocks.len() as f64, self.game.shots.len() as f64]);
    }

    fn draw(&self, constants: &Constants, canvas: &mut Canvas<'_>) {
        game_art::draw(self, constants, canvas);
    }
}
