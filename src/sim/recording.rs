use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Column, Inputs, Problem, SceneInfo, State};
use crate::keys::{Key, Keys};
use crate::physics::RuleError;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Flags {
    jumped: bool,
    burning: bool,
}

/// Why a run goes no further.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Rule(RuleError),
    /// The rules that it needs cannot be run.
    Abandoned,
    /// A program has called `stop` with these words.
    Stopped(String),
    /// A program's.
    Error {
        tick: usize,
        why: Problem,
    },
}

/// What was measured on every tick of a run, whatever produced it. It is all that a view reads.
///
/// Asked about a tick that it does not hold, it answers for the nearest one that it does.
#[derive(Clone, Debug)]
pub struct Recording {
    scene: Arc<SceneInfo>,
    /// They go on past its last tick while ticks are awaited.
    pub(super) inputs: Inputs,
    pub(super) ending: Option<Ending>,
    first: usize,
    flags: Vec<Flags>,
    /// The scene's columns, row after row.
    rows: Vec<f64>,
}

impl Recording {
    /// Its tick 0 has no values.
    pub(super) fn new(scene: Arc<SceneInfo>, inputs: Inputs) -> Self {
        let flags = vec![Flags { jumped: false, burning: false }];
        let rows = vec![f64::NAN; scene.columns.len()];
        Self { scene, inputs, ending: None, first: 0, flags, rows }
    }

    /// Tick 0 must be pushed next.
    pub(super) fn clear(&mut self) {
        self.flags.clear();
        self.rows.clear();
    }

    /// The column of each of a program's variables. One that is new has no value on earlier ticks.
    pub(super) fn columns_for(&mut self, names: &[String]) -> Vec<usize> {
        let new: Vec<&String> =
            names.iter().filter(|name| self.scene.variable(name).is_none()).collect();
        if !new.is_empty() {
            let padding = vec![f64::NAN; new.len()];
            let rows = self.rows.chunks(self.scene.columns.len());
            self.rows = rows.flat_map(|row| row.iter().chain(&padding)).copied().collect();
            Arc::make_mut(&mut self.scene).add_variables(new);
        }
        names.iter().filter_map(|name| self.scene.variable(name)).collect()
    }

    /// A program's next tick, on a field of this `size`.
    pub(super) fn push_variables(&mut self, columns: &[usize], values: &[f64], size: DVec2) {
        let (start, tick) = (self.rows.len(), self.first + self.flags.len());
        self.rows.resize(start + self.scene.columns.len(), f64::NAN);
        let row = &mut self.rows[start..];
        for (&column, &value) in columns.iter().zip(values) {
            row[column] = value;
        }
        let [x, y, vx, vy] =
            self.scene.body.map(|column| column.map_or(f64::NAN, |column| row[column]));
        row[..Column::COMMON.len()].copy_from_slice(&[x, y, vx, vy, DVec2::new(vx, vy).length()]);
        let jumped =
            tick > 0 && (self.position(tick - 1) - DVec2::new(x, y)).abs().cmpgt(size / 2.0).any();
        let burning = self.inputs.keys_at(tick).has(Key::UP) && self.scene.controls.has(Key::UP);
        self.flags.push(Flags { jumped, burning });
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.rows[..])
    }

    pub(super) fn push(&mut self, state: &State) {
        let (body, tick) = (state.body(), self.first + self.flags.len());
        self.flags.push(Flags { jumped: body.jumped, burning: body.burning });
        self.scene.measure(state, self.inputs.values_at(tick), &mut self.rows);
    }

    pub(super) fn forget_first(&mut self, ticks: usize) {
        self.first += ticks;
        self.flags.drain(..ticks);
        self.rows.drain(..ticks * self.scene.columns.len());
    }

    pub(super) fn truncate(&mut self, tick: usize) {
        self.inputs.truncate(tick);
        self.flags.truncate(self.clamp(tick) - self.first + 1);
        self.rows.truncate(self.flags.len() * self.scene.columns.len());
        self.ending = None;
    }

    pub fn scene(&self) -> &Arc<SceneInfo> {
        &self.scene
    }

    pub fn first(&self) -> usize {
        self.first
    }

    pub fn last(&self) -> usize {
        self.first + self.flags.len() - 1
    }

    pub fn ticks(&self) -> RangeInclusive<usize> {
        self.first..=self.last()
    }

    /// How many ticks have been asked for, and have not yet come.
    pub fn waiting(&self) -> usize {
        if self.ending.is_some() { 0 } else { self.inputs.last() - self.last() }
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The rule that stopped the run, if one did.
    pub fn fault(&self) -> Option<&RuleError> {
        if let Some(Ending::Rule(fault)) = &self.ending { Some(fault) } else { None }
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.ending, Some(Ending::Rule(_) | Ending::Error { .. }))
    }

    /// The tick on which a run of this many `ticks` ends, which is sooner if its program stops itself.
    pub fn end(&self, ticks: usize) -> usize {
        if matches!(self.ending, Some(Ending::Stopped(_))) { ticks.min(self.last()) } else { ticks }
    }

    /// NaN if the program has no such variable.
    pub fn variable(&self, name: &str, tick: usize) -> f64 {
        self.scene.variable(name).map_or(f64::NAN, |column| self.row(tick)[column])
    }

    /// The values of the scene's columns.
    pub fn row(&self, tick: usize) -> &[f64] {
        let width = self.scene.columns.len();
        &self.rows[(self.clamp(tick) - self.first) * width..][..width]
    }

    pub fn position(&self, tick: usize) -> DVec2 {
        Column::POSITION.map(|column| self.row(tick)[column]).into()
    }

    pub fn velocity(&self, tick: usize) -> DVec2 {
        Column::VELOCITY.map(|column| self.row(tick)[column]).into()
    }

    pub fn speed(&self, tick: usize) -> f64 {
        self.row(tick)[Column::SPEED]
    }

    /// The keys of the step that made `tick`.
    pub fn keys_at(&self, tick: usize) -> Keys {
        self.inputs.keys_at(self.clamp(tick))
    }

    /// The parameters' values on the step that made `tick`.
    pub fn values_at(&self, tick: usize) -> &[f64] {
        self.inputs.values_at(tick)
    }

    /// Whether no line should join the position at `tick` to the one before.
    pub fn jumped(&self, tick: usize) -> bool {
        self.flags[self.clamp(tick) - self.first].jumped
    }

    pub fn burning(&self, tick: usize) -> bool {
        self.flags[self.clamp(tick) - self.first].burning
    }

    pub(super) fn clamp(&self, tick: usize) -> usize {
        tick.clamp(self.first, self.last())
    }
}
