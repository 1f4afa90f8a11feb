//! The scenes, one to a file, and their registry.

mod arrows;
mod ball;
mod circles;
pub(super) mod common;
mod game;
mod game_art;
mod motion;
mod pairs;
mod points;
mod pong;
mod ship;
mod split;
mod walker;

use serde::{Deserialize, Serialize};

use super::scene::{Body, Definition, Scene};
use super::shape::Canvas;
use crate::game::Game;
use crate::keys::Keys;
use crate::physics::{Ruled, Rules};
use crate::quantity::{BadValue, ParamSet, find_name};

macro_rules! registry {
    ($($name:ident: $scene:ty,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum SceneId { $($name,)* }

        impl SceneId {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn definition(self) -> &'static Definition {
                match self { $(Self::$name => &<$scene>::INFO,)* }
            }

            /// The state of tick 0, before it has been observed.
            pub fn start(self, values: &[f64], seed: u64) -> State {
                match self {
                    $(Self::$name => State::$name(Scene::start(&ParamSet::from_values(values), seed)),)*
                }
            }
        }

        /// Any scene at one tick. `values` are always those of the scene's parameters, in order.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum State { $($name($scene),)* }

        impl State {
            /// Takes one step with these keys, or none with `None`, and observes the result.
            pub fn advance(&mut self, values: &[f64], keys: Option<Keys>, rules: &dyn Rules) -> Ruled<()> {
                match self { $(Self::$name(scene) => advance(scene, values, keys, rules),)* }
            }

            pub fn body(&self) -> Body {
                match self { $(Self::$name(scene) => scene.body(),)* }
            }

            /// Appends the value of each of the scene's columns.
            pub fn measure(&self, values: &[f64], row: &mut Vec<f64>) {
                let Body { pos, vel, .. } = self.body();
                row.extend([pos.x, pos.y, vel.x, vel.y, vel.length()]);
                match self { $(Self::$name(scene) => scene.measure(&ParamSet::from_values(values), row),)* }
            }

            pub fn draw(&self, values: &[f64], canvas: &mut Canvas<'_>) {
                match self { $(Self::$name(scene) => scene.draw(&ParamSet::from_values(values), canvas),)* }
            }
        }
    };
}

registry! {
    Points: points::Points,
    Arrows: arrows::Arrows,
    Motion: motion::Motion,
    Ball: ball::Ball,
    Ship: ship::Flight,
    Circles: circles::Circles,
    Pairs: pairs::Pairs,
    Split: split::Split,
    Pong: pong::Pong,
    Game: game::Play,
}

fn advance<S: Scene>(
    scene: &mut S,
    values: &[f64],
    keys: Option<Keys>,
    rules: &dyn Rules,
) -> Ruled<()> {
    let params = S::Params::from_values(values);
    if let Some(keys) = keys {
        scene.step(&params, keys, rules)?;
    }
    scene.observe(&params, rules)
}

impl State {
    pub fn game(&self) -> Option<&Game> {
        if let Self::Game(play) = self { Some(&play.game) } else { None }
    }
}

impl std::str::FromStr for SceneId {
    type Err = BadValue;

    fn from_str(name: &str) -> Result<Self, BadValue> {
        Ok(Self::ALL
            [find_name("scene", name, Self::ALL.iter().map(|scene| scene.definition().name))?])
    }
}
