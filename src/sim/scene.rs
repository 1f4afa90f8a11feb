use glam::DVec2;

use super::shape::Canvas;
use crate::game::Keys;
use crate::physics::{Ruled, Rules};
use crate::quantity::{Param, ParamSet, Role, find_name};

/// A quantity that a scene measures on every tick.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub name: &'static str,
    pub role: Role,
    pub unit: &'static str,
}

impl Column {
    pub const fn new(name: &'static str, role: Role, unit: &'static str) -> Self {
        Self { name, role, unit }
    }

    /// The first columns of every scene.
    pub const COMMON: [Self; 5] = [
        Self::new("x", Role::Position, "px"),
        Self::new("y", Role::Position, "px"),
        Self::new("vx", Role::Velocity, "px/tick"),
        Self::new("vy", Role::Velocity, "px/tick"),
        Self::new("speed", Role::Speed, "px/tick"),
    ];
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
}

/// What lessons and the command line can know of a scene without running it.
#[derive(Debug)]
pub struct SceneInfo {
    pub name: &'static str,
    pub about: &'static str,
    /// Always includes `width` and `height`.
    pub params: &'static [Param],
    /// The columns that follow [`Column::COMMON`].
    pub more_columns: &'static [Column],
    /// What a lab may ask to have drawn.
    pub layers: &'static [&'static str],
    /// What a lab may let the learner drag.
    pub handles: &'static [&'static str],
    pub controls: Controls,
    /// Its [`Body`] is a thing that moves, and no mere cursor.
    pub has_a_body: bool,
    /// A run keeps the state of every tick that is a multiple of this, and replays the others.
    pub keyframe_ticks: usize,
}

impl SceneInfo {
    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        Column::COMMON.iter().chain(self.more_columns)
    }

    /// How many ticks make one, and its name.
    pub fn time_unit(&self) -> (f64, &'static str) {
        (1.0, "ticks")
    }

    pub fn defaults(&self) -> Vec<f64> {
        self.params.iter().map(|param| param.default).collect()
    }

    /// The index of a parameter.
    ///
    /// # Errors
    /// Lists the right names.
    pub fn param(&self, name: &str) -> Result<usize, String> {
        let what = format!("`{}` parameter", self.name);
        find_name(&what, name, self.params.iter().map(|param| param.name))
    }

    /// The one of `values` that belongs to the parameter `name`, if the scene has it.
    pub fn value(&self, name: &str, values: &[f64]) -> Option<f64> {
        self.params.iter().position(|param| param.name == name).map(|index| values[index])
    }

    pub fn field_size(&self, values: &[f64]) -> DVec2 {
        DVec2::from(["width", "height"].map(|name| self.value(name, values).unwrap_or(1.0)))
    }
}

/// One kind of experiment. The type itself is its state at one tick.
pub trait Scene: Sized {
    type Params: ParamSet;
    const INFO: SceneInfo;

    fn start(params: &Self::Params, seed: u64) -> Self;

    /// One tick.
    fn step(&mut self, params: &Self::Params, keys: Keys, rules: &dyn Rules) -> Ruled<()>;

    /// Works out whatever needs a rule and is to be measured or drawn. It follows the start and
    /// every step, so that measuring and drawing call no rule and cannot fail.
    fn observe(&mut self, _params: &Self::Params, _rules: &dyn Rules) -> Ruled<()> {
        Ok(())
    }

    fn body(&self) -> Body;

    /// Appends the values of [`SceneInfo::more_columns`].
    fn measure(&self, _params: &Self::Params, _row: &mut Vec<f64>) {}

    fn draw(&self, params: &Self::Params, canvas: &mut Canvas<'_>);
}
