use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::shape::{Canvas, View};
use super::{Delivery, Job, SceneId, State};
use crate::game::Keys;
use crate::physics::{BuiltIn, RuleError, Rules, TICKS_PER_SECOND};

/// A run keeps at least this much of its past: ten minutes.
pub const HISTORY_TICKS: usize = 600 * TICKS_PER_SECOND;
/// The oldest ticks go in batches of this many, which every scene's keyframes divide.
const FORGET_TICKS: usize = 600;
const MOST_JOB_STEPS: usize = 601;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Mark {
    /// Held on the step that made this tick.
    keys: Keys,
    jumped: bool,
    burning: bool,
}

/// The history of one scene: keyframes, a log of inputs, and what was measured on every tick.
///
/// Asked about a tick that it does not hold, it answers for the nearest one that it does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    scene: SceneId,
    seed: u64,
    first: usize,
    marks: Vec<Mark>,
    /// The scene's columns, row after row.
    rows: Vec<f64>,
    keyframes: Vec<State>,
    head: State,
    /// The parameters' values, each with the first tick that they made. Never empty.
    settings: Vec<(usize, Vec<f64>)>,
    fault: Option<RuleError>,
    /// The state of every tick that is a multiple of this is kept.
    keyframe_ticks: usize,
    /// For a run on the learner's rules: the steps that are asked for and not yet delivered.
    backlog: Option<VecDeque<Option<Keys>>>,
}

impl Run {
    /// A run that holds tick 0.
    pub fn start(scene: SceneId, values: Vec<f64>, seed: u64, rules: &dyn Rules) -> Self {
        let mut head = scene.start(&values, seed);
        let fault = head.advance(&values, None, rules).err();
        Self { fault, ..Self::from_state(scene, seed, 0, head, vec![(0, values)]) }
    }

    fn from_state(
        scene: SceneId,
        seed: u64,
        first: usize,
        head: State,
        settings: Vec<(usize, Vec<f64>)>,
    ) -> Self {
        let (marks, rows, keyframes) = Default::default();
        let mut run = Self {
            scene,
            seed,
            first,
            marks,
            rows,
            keyframes,
            head,
            settings,
            fault: None,
            keyframe_ticks: scene.info().keyframe_ticks,
            backlog: None,
        };
        run.record(Keys::NONE);
        run
    }

    /// Turns a run that holds one tick into one whose ticks come from [`Self::job`]. It cannot be
    /// replayed here, so between keyframes it shows the last of them.
    #[must_use]
    pub fn deferred(self, keyframe_ticks: usize) -> Self {
        Self {
            backlog: Some((self.first == 0).then_some(None).into_iter().collect()),
            keyframe_ticks,
            ..self
        }
    }

    /// The steps that are waiting, as far as they share their parameters.
    pub fn job(&self) -> Option<Job> {
        let backlog = self.backlog.as_ref().filter(|backlog| !backlog.is_empty())?;
        let fresh = backlog[0].is_none();
        let next = if fresh { 0 } else { self.last() + 1 };
        let (values, setting) = (self.values_at(next).to_vec(), self.setting_at(next));
        let alike = (next..).zip(backlog).take_while(|&(tick, _)| self.setting_at(tick) == setting);
        let state = if fresh { self.scene.start(&values, self.seed) } else { self.head.clone() };
        Some(Job {
            state,
            values,
            steps: alike.take(MOST_JOB_STEPS).map(|(_, &keys)| keys).collect(),
        })
    }

    /// Takes what was made of [`Self::job`], and shows `watch` each new tick.
    pub fn deliver(&mut self, delivery: Delivery, mut watch: impl FnMut(&State)) {
        for state in delivery.states {
            let Some(keys) = self.backlog.as_mut().and_then(VecDeque::pop_front) else { break };
            if keys.is_none() {
                (self.marks, self.rows, self.keyframes) = Default::default();
            }
            watch(&state);
            self.head = state;
            self.record(keys.unwrap_or_default());
        }
        self.fault = delivery.fault;
        self.backlog.iter_mut().filter(|_| self.fault.is_some()).for_each(VecDeque::clear);
    }

    /// How many ticks are waiting to be delivered.
    pub fn waiting(&self) -> usize {
        self.backlog.as_ref().map_or(0, |backlog| backlog.iter().flatten().count())
    }

    /// Adds a tick, unless a rule fails or has failed.
    pub fn step(&mut self, keys: Keys, rules: &dyn Rules) {
        if self.fault.is_some() {
            return;
        }
        if let Some(backlog) = &mut self.backlog {
            return backlog.push_back(Some(keys));
        }
        let mut next = self.head.clone();
        self.fault = next.advance(self.values_at(self.last() + 1), Some(keys), rules).err();
        if self.fault.is_none() {
            self.head = next;
            self.record(keys);
        }
    }

    fn record(&mut self, keys: Keys) {
        let keyframe_ticks = self.keyframe_ticks;
        if self.marks.len().is_multiple_of(keyframe_ticks) {
            self.keyframes.push(self.head.clone());
        }
        let body = self.head.body();
        self.marks.push(Mark { keys, jumped: body.jumped, burning: body.burning });
        let values = &self.settings[self.setting_at(self.last())].1;
        self.head.measure(values, &mut self.rows);

        if self.marks.len() > HISTORY_TICKS + FORGET_TICKS {
            self.first += FORGET_TICKS;
            self.marks.drain(..FORGET_TICKS);
            self.rows.drain(..FORGET_TICKS * self.width());
            self.keyframes.drain(..FORGET_TICKS / keyframe_ticks);
            self.settings.drain(..self.setting_at(self.first));
        }
    }

    /// Changes a parameter from the next tick on.
    pub fn set_from_now(&mut self, param: usize, value: f64) {
        let next = self.last() + self.waiting() + 1;
        let mut values = self.values_at(next).to_vec();
        values[param] = value;
        self.settings.retain(|&(from, _)| from < next);
        self.settings.push((next, values));
    }

    /// Drops everything after `tick`, to go on differently from there.
    pub fn truncate(&mut self, tick: usize, rules: &dyn Rules) {
        let mut tick = self.clamp(tick);
        if let Some(backlog) = &mut self.backlog {
            backlog.retain(Option::is_none);
            if tick < self.last() {
                tick -= (tick - self.first) % self.keyframe_ticks;
            }
        }
        self.head = self.state_at(tick, rules).into_owned();
        let index = tick - self.first;
        self.marks.truncate(index + 1);
        self.rows.truncate((index + 1) * self.width());
        self.keyframes.truncate(index / self.keyframe_ticks + 1);
        self.settings.truncate(self.setting_at(tick) + 1);
        self.fault = None;
    }

    /// The run that the same keys give if these parameters have these values throughout.
    #[must_use]
    pub fn redone(&self, changes: &[(usize, f64)], rules: &dyn Rules) -> Self {
        let mut settings = self.settings.clone();
        for (_, values) in &mut settings {
            changes.iter().for_each(|&(param, value)| values[param] = value);
        }
        let mut run = if self.first == 0 {
            let run = Self::start(self.scene, settings[0].1.clone(), self.seed, rules);
            Self { settings, ..run }
        } else {
            Self::from_state(self.scene, self.seed, self.first, self.keyframes[0].clone(), settings)
        };
        if self.backlog.is_some() {
            run = run.deferred(self.keyframe_ticks);
        }
        let waiting = self.backlog.iter().flatten().flatten().copied();
        self.marks[1..]
            .iter()
            .map(|mark| mark.keys)
            .chain(waiting)
            .for_each(|keys| run.step(keys, rules));
        run
    }

    pub fn scene(&self) -> SceneId {
        self.scene
    }

    pub fn first(&self) -> usize {
        self.first
    }

    pub fn last(&self) -> usize {
        self.first + self.marks.len() - 1
    }

    pub fn ticks(&self) -> RangeInclusive<usize> {
        self.first..=self.last()
    }

    /// Why the run stopped early, if it did.
    pub fn fault(&self) -> Option<&RuleError> {
        self.fault.as_ref()
    }

    /// The state at the last tick.
    pub fn head(&self) -> &State {
        &self.head
    }

    pub fn state_at(&self, tick: usize, rules: &dyn Rules) -> Cow<'_, State> {
        let tick = self.clamp(tick);
        if tick == self.last() {
            return Cow::Borrowed(&self.head);
        }
        let keyframe_ticks = self.keyframe_ticks;
        let keyframe = (tick - self.first) / keyframe_ticks;
        let mut state = Cow::Borrowed(&self.keyframes[keyframe]);
        for tick in
            (self.first + keyframe * keyframe_ticks + 1..=tick).filter(|_| self.backlog.is_none())
        {
            // Only rules other than the ones that made the run can fail here. Show how far they got.
            if state
                .to_mut()
                .advance(self.values_at(tick), Some(self.keys_at(tick)), rules)
                .is_err()
            {
                break;
            }
        }
        state
    }

    /// `lag` is as for a [`Canvas`].
    pub fn picture<'a>(&self, tick: usize, view: &'a View, lag: f64) -> Canvas<'a> {
        let mut canvas = Canvas::new(view, lag);
        self.state_at(tick, &BuiltIn).draw(self.values_at(tick), &mut canvas);
        canvas
    }

    /// The values of the scene's columns.
    pub fn row(&self, tick: usize) -> &[f64] {
        &self.rows[(self.clamp(tick) - self.first) * self.width()..][..self.width()]
    }

    pub fn position(&self, tick: usize) -> DVec2 {
        let row = self.row(tick);
        dvec2(row[0], row[1])
    }

    /// The keys of the step that made `tick`.
    pub fn keys_at(&self, tick: usize) -> Keys {
        self.marks[self.clamp(tick) - self.first].keys
    }

    /// Whether no line should join the position at `tick` to the one before.
    pub fn jumped(&self, tick: usize) -> bool {
        self.marks[self.clamp(tick) - self.first].jumped
    }

    pub fn burning(&self, tick: usize) -> bool {
        self.marks[self.clamp(tick) - self.first].burning
    }

    pub fn speed(&self, tick: usize) -> f64 {
        self.row(tick)[4]
    }

    /// The parameters' values on the step that made `tick`.
    pub fn values_at(&self, tick: usize) -> &[f64] {
        &self.settings[self.setting_at(tick)].1
    }

    fn setting_at(&self, tick: usize) -> usize {
        self.settings.partition_point(|&(from, _)| from <= tick).saturating_sub(1)
    }

    fn clamp(&self, tick: usize) -> usize {
        tick.clamp(self.first, self.last())
    }

    fn width(&self) -> usize {
        super::Column::COMMON.len() + self.scene.info().more_columns.len()
    }
}
