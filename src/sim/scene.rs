use std::borrow::Cow;

use glam::DVec2;

use super::shape::Canvas;
use crate::keys::{Key, Keys};
use crate::physics::{Ruled, Rules};
use crate::quantity::{Param, ParamSet, Role, Unit};

/// A quantity that a scene measures on every tick.
#[derive(Clone, Debug)]
pub struct Column {
    pub name: Cow<'static, str>,
    pub role: Role,
    pub unit: Unit,
    /// It leaps on a tick on which the body has [jumped](Body::jumped), so no line is drawn across that.
    pub wraps: bool,
}

impl Column {
    pub const fn new(name: &'static str, role: Role, unit: Unit) -> Self {
        Self { name: Cow::Borrowed(name), role, unit, wraps: false }
    }

    /// A length that is measured to or from the body.
    pub const fn wrapping(name: &'static str, role: Role) -> Self {
        Self { name: Cow::Borrowed(name), role, unit: Unit::LENGTH, wraps: true }
    }

    /// The first columns of every scene.
    pub const COMMON: [Self; 5] = [
        Self::wrapping("x", Role::Position),
        Self::wrapping("y", Role::Position),
        Self::new("vx", Role::Velocity, Unit::SPEED),
        Self::new("vy", Role::Velocity, Unit::SPEED),
        Self::new("speed", Role::Speed, Unit::SPEED),
    ];

    /// Their indices.
    pub const POSITION: [usize; 2] = [0, 1];
    pub const VELOCITY: [usize; 2] = [2, 3];
    pub const SPEED: usize = 4;
}

/// The thing in a scene that the three plots follow.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub pos: DVec2,
    pub vel: DVec2,
    /// It got here by a wrap or a respawn, so no line joins this place to the last.
    pub jumped: bool,
    /// Its engine was on during the step that led here.
    pub burning: bool,
}

impl Body {
    pub fn coasting(pos: DVec2, vel: DVec2, jumped: bool) -> Self {
        Self { pos, vel, jumped, burning: false }
    }
}

/// What the keys do in a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controls {
    None,
    /// Turn and thrust.
    Ship,
    /// Turn, thrust and fire.
    Game,
    /// Up and down, for each of two players.
    Paddles,
    /// A program's, which are the keyboard's own whatever the bindings are.
    Asked(Keys),
}

impl Controls {
    pub fn keys(self) -> Keys {
        match self {
            Self::None => Keys::NONE,
            Self::Ship => Keys::from_iter([Key::LEFT, Key::RIGHT, Key::UP]),
            Self::Game => Keys::from_iter([Key::LEFT, Key::RIGHT, Key::UP, Key::DOWN, Key::FIRE]),
            Self::Paddles => {
                Keys::from_iter([Key::UP, Key::DOWN, Key::SECOND_UP, Key::SECOND_DOWN])
            }
            Self::Asked(keys) => keys,
        }
    }

    pub fn has(self, key: Key) -> bool {
        self.keys().has(key)
    }
}

/// A parameter that gives the others their defaults.
#[derive(Clone, Copy, Debug)]
pub struct Presets {
    pub param: &'static str,
    /// Of all the parameters, for a value of that one.
    pub values: fn(f64) -> Vec<f64>,
}

/// What a scene that is written in Rust says of itself.
#[derive(Debug)]
pub struct Definition {
    pub name: &'static str,
    pub about: &'static str,
    /// Always includes `width` and `height`.
    pub params: &'static [Param],
    pub presets: Option<Presets>,
    /// The columns that follow [`Column::COMMON`].
    pub more_columns: &'static [Column],
    /// What a lab may ask to have drawn.
    pub layers: &'static [&'static str],
    /// What a lab may let the learner drag.
    pub handles: &'static [&'static str],
    pub controls: Controls,
    /// Its [`Body`] is a thing that moves, and no mere cursor.
    pub has_a_body: bool,
    /// A lab may put it in metres, or have y up. A game has one screen, and keys for up and down.
    pub takes_units: bool,
    /// A run keeps the state of every tick that is a multiple of this, and replays the others.
    pub keyframe_ticks: usize,
}

impl Definition {
    /// What a scene has unless it says otherwise.
    pub const PLAIN: Self = Self {
        name: "",
        about: "",
        params: &[],
        presets: None,
        more_columns: &[],
        layers: &[],
        handles: &[],
        controls: Controls::None,
        has_a_body: true,
        takes_units: true,
        keyframe_ticks: 1,
    };
}

/// One kind of experiment. The type itself is its state at one tick.
pub trait Scene: Sized {
    type Params: ParamSet;
    const INFO: Definition;

    fn start(params: &Self::Params, seed: u64) -> Self;

    /// One tick.
    fn step(&mut self, params: &Self::Params, keys: Keys, rules: &dyn Rules) -> Ruled<()>;

    /// Works out whatever needs a rule and is to be measured or drawn. It follows the start and
    /// every step, so that measuring and drawing call no rule and cannot fail.
    fn observe(&mut self, _params: &Self::Params, _rules: &dyn Rules) -> Ruled<()> {
        Ok(())
    }

    fn body(&self) -> Body;

    /// Appends the values of [`Definition::more_columns`].
    fn measure(&self, _params: &Self::Params, _row: &mut Vec<f64>) {}

    fn draw(&self, params: &Self::Params, canvas: &mut Canvas<'_>);
}
