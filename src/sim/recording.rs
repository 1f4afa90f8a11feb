use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::DVec2;

use super::{Column, Inputs, SceneInfo, State};
use crate::keys::Keys;
use crate::physics::RuleError;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Flags {
    jumped: bool,
    burning: bool,
}

/// What was measured on every tick of a run, whatever produced it. It is all that a view reads.
///
/// Asked about a tick that it does not hold, it answers for the nearest one that it does.
#[derive(Clone, Debug)]
pub struct Recording {
    scene: Arc<SceneInfo>,
    /// They go on past its last tick while ticks are awaited.
    pub(super) inputs: Inputs,
    pub(super) fault: Option<RuleError>,
    first: usize,
    flags: Vec<Flags>,
    /// The scene's columns, row after row.
    rows: Vec<f64>,
}

impl Recording {
    /// One that holds tick 0.
    pub(super) fn new(scene: Arc<SceneInfo>, inputs: Inputs, start: &State) -> Self {
        let mut recording =
            Self { scene, inputs, fault: None, first: 0, flags: Vec::new(), rows: Vec::new() };
        recording.push(start);
        recording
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

    /// `tick` is one that it holds.
    pub(super) fn truncate(&mut self, tick: usize) {
        self.inputs.truncate(tick);
        self.flags.truncate(tick - self.first + 1);
        self.rows.truncate(self.flags.len() * self.scene.columns.len());
        self.fault = None;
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
        self.inputs.last() - self.last()
    }

    /// Why the run stopped early, if it did.
    pub fn fault(&self) -> Option<&RuleError> {
        self.fault.as_ref()
    }

    /// The values of the scene's columns.
    pub fn row(&self, tick: usize) -> &[f64] {
        let width = self.scene.columns.len();
        &self.rows[(self.clamp(tick) - self.first) * width..][..width]
    }

    pub fn position(&self, tick: usize) -> DVec2 {
        Column::POSITION.map(|column| self.row(tick)[column]).into()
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
