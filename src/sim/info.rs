//! A scene as a lab or the command line has it: its parameters and columns, in the units that were chosen.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use glam::DVec2;

use super::program::{self, Program, variables};
use super::shape::{Canvas, Grip, Handle, Pen, Picture, View};
use super::{Column, Controls, Definition, SceneId, State};
use crate::keys::{Key, Keys};
use crate::physics::TICKS_PER_SECOND;
use crate::quantity::{BadValue, Param, Role, Unit, find_name};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Units {
    /// With this, lengths are in metres and times in seconds. Without, they are in px and ticks.
    pub px_per_metre: Option<f64>,
    pub y_up: bool,
}

impl Units {
    /// What stands for one of a scene's own units, and how many of it that makes.
    pub fn convert(self, unit: Unit) -> (Unit, f64) {
        self.px_per_metre.map_or((unit, 1.0), |metre| unit.metric(metre, TICKS_PER_SECOND as f64))
    }

    pub fn factor(self, unit: Unit) -> f64 {
        self.convert(unit).1
    }

    /// How many ticks make one, and its name.
    pub fn of_time(self) -> (f64, &'static str) {
        if self.px_per_metre.is_some() { (TICKS_PER_SECOND as f64, "s") } else { (1.0, "ticks") }
    }
}

#[derive(Clone, Debug)]
pub enum SceneKind {
    BuiltIn(SceneId),
    /// It is written in its lab's units, so nothing is converted.
    Program(Arc<Program>),
}

/// What can be known of a scene without running it. All `values` are those of its `params`, in order.
#[derive(Clone, Debug)]
pub struct SceneInfo {
    pub kind: SceneKind,
    pub name: String,
    pub params: Vec<Param>,
    /// [`Column::COMMON`] come first. A program's recording adds its variables as it meets them.
    pub columns: Vec<Column>,
    /// The columns that a program's x, y, vx and vy are copied from.
    pub body: [Option<usize>; 4],
    pub controls: Controls,
    pub units: Units,
}

impl SceneId {
    /// In px and ticks.
    pub fn info(self) -> &'static Arc<SceneInfo> {
        static ALL: LazyLock<Vec<Arc<SceneInfo>>> = LazyLock::new(|| {
            SceneId::ALL.iter().map(|&id| Arc::new(SceneInfo::new(id, Units::default()))).collect()
        });
        &ALL[self as usize]
    }
}

impl SceneInfo {
    pub fn new(id: SceneId, units: Units) -> Self {
        let definition = id.definition();
        let param = |param: &Param| match units.convert(param.unit) {
            (unit, factor) if unit != param.unit => param.clone().converted(unit, factor),
            _ => param.clone(),
        };
        let column =
            |column: &Column| Column { unit: units.convert(column.unit).0, ..column.clone() };
        Self {
            kind: SceneKind::BuiltIn(id),
            name: definition.name.to_owned(),
            body: [None; 4],
            params: definition.params.iter().map(param).collect(),
            columns: Column::COMMON.iter().chain(definition.more_columns).map(column).collect(),
            controls: definition.controls,
            units,
        }
    }

    /// `params` are those of its constants that are to be changed from outside its code.
    pub fn of_program(name: &str, program: Program, params: Vec<Param>, units: Units) -> Self {
        let column = |column: Column| Column { unit: units.convert(column.unit).0, ..column };
        Self {
            controls: match program.keys() {
                Keys::NONE => Controls::None,
                keys => Controls::Asked(keys),
            },
            kind: SceneKind::Program(Arc::new(program)),
            name: name.to_owned(),
            params,
            columns: Column::COMMON.map(column).into(),
            body: [None; 4],
            units,
        }
    }

    pub fn definition(&self) -> Option<&'static Definition> {
        if let SceneKind::BuiltIn(id) = self.kind { Some(id.definition()) } else { None }
    }

    pub fn program(&self) -> Option<&Arc<Program>> {
        if let SceneKind::Program(program) = &self.kind { Some(program) } else { None }
    }

    /// Whether x, y, vx and vy are those of a thing that moves.
    pub fn has_a_body(&self) -> bool {
        match &self.kind {
            SceneKind::BuiltIn(id) => id.definition().has_a_body,
            SceneKind::Program(program) => {
                program.follow.is_some() || program.assigns("vel") || program.assigns("vx")
            }
        }
    }

    /// The column of one of a program's.
    pub fn variable(&self, name: &str) -> Option<usize> {
        (Column::COMMON.len()..self.columns.len()).find(|&index| self.columns[index].name == name)
    }

    pub(super) fn add_variables(&mut self, names: Vec<&String>) {
        let column = |name: &String| {
            let role = variables::role(name);
            let wraps = matches!(role, Role::Position | Role::Distance);
            Column { name: name.clone().into(), role, unit: Unit::NONE, wraps }
        };
        self.columns.extend(names.into_iter().map(column));
        if self.body[0].is_none() {
            let follow = self.program().and_then(|program| program.follow.as_deref());
            self.body = variables::body(&self.columns, follow);
        }
    }

    /// Those of the columns that are no mere copies.
    pub fn own_names(&self) -> impl Iterator<Item = &str> {
        let copies = if self.program().is_some() { Column::COMMON.len() } else { 0 };
        self.columns[copies..].iter().map(|column| &*column.name)
    }

    pub fn defaults(&self) -> Vec<f64> {
        self.params.iter().map(|param| param.default).collect()
    }

    /// The index of the parameter that gives the others their defaults, if there is one.
    pub fn preset_param(&self) -> Option<usize> {
        self.param(self.definition()?.presets?.param).ok()
    }

    /// The defaults, with these `settings`.
    pub fn values_with(&self, settings: &[(usize, f64)]) -> Vec<f64> {
        let chosen = settings.iter().rfind(|&&(param, _)| Some(param) == self.preset_param());
        let presets = self.definition().and_then(|definition| definition.presets);
        let mut values = match chosen.zip(presets) {
            Some((&(_, preset), presets)) => (presets.values)(preset),
            None => self.defaults(),
        };
        for &(param, value) in settings {
            values[param] = value;
        }
        values
    }

    /// The index of a parameter.
    pub fn param(&self, name: &str) -> Result<usize, BadValue> {
        let what = if self.program().is_some() {
            "constant".to_owned()
        } else {
            format!("`{}` parameter", self.name)
        };
        find_name(&what, name, self.params.iter().map(|param| &*param.name))
    }

    /// The one of `values` that belongs to the parameter `name`, if the scene has it.
    pub fn value(&self, name: &str, values: &[f64]) -> Option<f64> {
        self.params.iter().position(|param| param.name == name).map(|index| values[index])
    }

    pub fn field_size(&self, values: &[f64]) -> DVec2 {
        let names =
            if self.program().is_some() { ["WIDTH", "HEIGHT"] } else { ["width", "height"] };
        let side = |axis: usize| self.value(names[axis], values);
        [0, 1].map(|axis| side(axis).unwrap_or(program::DEFAULT_SIZE[axis])).into()
    }

    /// `values` as the scene itself takes them.
    pub(super) fn own_values<'a>(&self, values: &'a [f64]) -> Cow<'a, [f64]> {
        if self.units.px_per_metre.is_none() {
            return Cow::Borrowed(values);
        }
        let own = |(value, param): (&f64, &Param)| value / self.units.factor(param.unit);
        values.iter().zip(&self.params).map(own).collect()
    }

    /// With y up the picture is mirrored, so left and right change places.
    pub(super) fn own_keys(&self, keys: Keys) -> Keys {
        let mirrored = |key| match key {
            Key::LEFT => Key::RIGHT,
            Key::RIGHT => Key::LEFT,
            other => other,
        };
        if self.units.y_up {
            Key::CONTROLS.into_iter().filter(|&key| keys.has(key)).map(mirrored).collect()
        } else {
            keys
        }
    }

    /// What `view` lets the learner drag.
    pub fn handles(&self, values: &[f64], seed: u64, view: &View) -> Vec<Handle> {
        match &self.kind {
            SceneKind::BuiltIn(id) => {
                self.draw(&id.start(&self.own_values(values), seed), values, view).handles
            }
            SceneKind::Program(program) => {
                let mut canvas = Canvas::new(view, 0.0);
                self.draw_handles(program, values, &mut canvas);
                canvas.handles
            }
        }
    }

    pub(super) fn draw_handles(&self, program: &Program, values: &[f64], canvas: &mut Canvas<'_>) {
        let point = |names: &[String; 2]| {
            DVec2::from(names.each_ref().map(|name| self.value(name, values).unwrap_or_default()))
        };
        for handle in &program.handles {
            let origin = handle.from.as_ref().map(point).unwrap_or_default();
            let scale = handle.scale;
            let (vector, role) = (scale * point(&handle.constants), variables::role(&handle.name));
            if handle.from.is_some() && canvas.drags(&handle.name) {
                canvas.arrow(origin, vector, Pen::faded(role, 0.45), "");
            }
            let grip = Grip::Vector { params: handle.constants.clone(), origin, scale };
            canvas.handle(&handle.name, origin + vector, 0.0, role, grip);
        }
    }

    /// Appends the value of each column.
    pub(super) fn measure(&self, state: &State, values: &[f64], rows: &mut Vec<f64>) {
        let start = rows.len();
        state.measure(&self.own_values(values), rows);
        if self.units.px_per_metre.is_some() {
            for (value, column) in rows[start..].iter_mut().zip(&self.columns) {
                *value *= self.units.factor(column.unit);
            }
        }
    }

    pub(super) fn draw(&self, state: &State, values: &[f64], view: &View) -> Picture {
        let length = self.units.factor(Unit::LENGTH);
        let own_view = View {
            velocity_scale: view.velocity_scale * self.units.factor(Unit::SPEED) / length,
            acceleration_scale: view.acceleration_scale * self.units.factor(Unit::ACCELERATION)
                / length,
            margin: view.margin / length,
            ..view.clone()
        };
        let mut canvas = Canvas { units: self.units, ..Canvas::new(&own_view, 0.0) };
        state.draw(&self.own_values(values), &mut canvas);
        if self.units.px_per_metre.is_some() {
            canvas.scale(length);
            let factor_of = |name: &str| {
                self.param(name).map_or(1.0, |param| self.units.factor(self.params[param].unit))
            };
            for handle in &mut canvas.handles {
                match &mut handle.grip {
                    Grip::Vector { params, scale, .. } => *scale /= factor_of(&params[0]),
                    Grip::Angle { param, radians, .. } => *radians /= factor_of(param),
                    Grip::Radius { .. } => {}
                }
            }
        }
        Picture { shapes: canvas.shapes, handles: canvas.handles }
    }
}
