use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::shape::{Picture, View};
use super::{Delivery, Inputs, Job, Recording, SceneInfo, State};
use crate::keys::Keys;
use crate::physics::{BuiltIn, RuleError, TICKS_PER_SECOND};

/// A run keeps at least this much of its past: ten minutes.
pub const HISTORY_TICKS: usize = 600 * TICKS_PER_SECOND;
/// The oldest ticks go in batches of this many, which every scene's keyframes divide.
const FORGET_TICKS: usize = 600;
const MOST_JOB_STEPS: usize = 601;

/// Where a run's ticks come from.
#[derive(Clone, Debug)]
enum Producer {
    /// The built-in rules, at once. A tick between keyframes is replayed from the one before it.
    Native,
    /// The learner's rules, by way of [`Run::job`]. A tick between keyframes shows the one before it.
    Worker {
        /// Tells the worker whether the variables that it holds are this run's.
        id: u64,
        /// The last tick that the worker has made, with its state. It lags while the worker catches up.
        reached: Option<(usize, State)>,
    },
}

/// A [`Recording`], with what it takes to draw any of its ticks and to go on from there.
#[derive(Clone, Debug)]
pub struct Run {
    recording: Recording,
    producer: Producer,
    /// The state of every tick that is a multiple of `keyframe_ticks`.
    keyframes: Vec<State>,
    keyframe_ticks: usize,
    head: State,
}

impl Deref for Run {
    type Target = Recording;

    fn deref(&self) -> &Recording {
        &self.recording
    }
}

impl Run {
    /// On the built-in rules, as far as `inputs` go.
    pub fn native(scene: &Arc<SceneInfo>, inputs: Inputs) -> Self {
        let mut run =
            Self::at_start(scene, inputs, Producer::Native, scene.id.definition().keyframe_ticks);
        run.produce();
        run
    }

    /// On the learner's rules. Until its first job is done, it holds the built-in tick 0.
    pub fn on_worker(scene: &Arc<SceneInfo>, inputs: Inputs, keyframe_ticks: usize) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self::at_start(scene, inputs, Producer::Worker { id, reached: None }, keyframe_ticks)
    }

    fn at_start(
        scene: &Arc<SceneInfo>,
        inputs: Inputs,
        producer: Producer,
        keyframe_ticks: usize,
    ) -> Self {
        let mut head = scene.start(inputs.values_at(0), inputs.seed);
        let fault = head.advance(&scene.own_values(inputs.values_at(0)), None, &BuiltIn).err();
        let recording = Recording::new(Arc::clone(scene), inputs, &head);
        let mut run =
            Self { recording, producer, keyframes: vec![head.clone()], keyframe_ticks, head };
        if let Some(fault) = fault {
            run.stop(fault);
        }
        run
    }

    /// Asks for one more tick, unless a rule has failed.
    pub fn step(&mut self, keys: Keys) {
        if self.fault().is_none() {
            self.recording.inputs.push(keys);
            self.produce();
        }
    }

    fn produce(&mut self) {
        while matches!(self.producer, Producer::Native) && self.waiting() > 0 {
            let mut next = self.head.clone();
            match self.advance(&mut next, self.last() + 1) {
                Ok(()) => self.record(next),
                Err(fault) => self.stop(fault),
            }
        }
    }

    /// Takes the step that makes `tick`, on the built-in rules.
    fn advance(&self, state: &mut State, tick: usize) -> Result<(), RuleError> {
        let keys = self.scene().own_keys(self.inputs.keys_at(tick));
        state.advance(&self.scene().own_values(self.values_at(tick)), Some(keys), &BuiltIn)
    }

    fn record(&mut self, state: State) {
        self.recording.push(&state);
        if (self.last() - self.first()).is_multiple_of(self.keyframe_ticks) {
            self.keyframes.push(state.clone());
        }
        self.head = state;
        if self.last() - self.first() >= HISTORY_TICKS + FORGET_TICKS {
            self.recording.forget_first(FORGET_TICKS);
            self.keyframes.drain(..FORGET_TICKS / self.keyframe_ticks);
        }
    }

    fn stop(&mut self, fault: RuleError) {
        self.abandon();
        self.recording.fault = Some(fault);
    }

    /// Waits for no more ticks.
    pub fn abandon(&mut self) {
        self.truncate(self.last());
    }

    /// The steps that the worker is to take next, as far as they share their parameters.
    pub fn job(&self) -> Option<Job> {
        let Producer::Worker { id, reached } = &self.producer else { return None };
        let first_tick = reached.as_ref().map_or(0, |(tick, _)| tick + 1);
        let (scene, inputs) = (self.scene(), &self.inputs);
        if self.waiting() == 0 && (self.fault().is_some() || first_tick > 0 || self.last() > 0) {
            return None;
        }
        // Catching up ends at the head, and the run goes on from that as it was recorded.
        let last = if (1..=self.last()).contains(&first_tick.max(1)) {
            self.last()
        } else {
            inputs.last()
        };
        let ticks = first_tick..inputs.next_change(first_tick).min(last + 1);
        let values = inputs.values_at(first_tick);
        let step = |tick: usize| (tick > 0).then(|| scene.own_keys(inputs.keys_at(tick)));
        Some(Job {
            run: *id,
            seed: inputs.seed,
            first_tick,
            state: reached
                .as_ref()
                .map_or_else(|| scene.start(values, inputs.seed), |(_, state)| state.clone()),
            values: scene.own_values(values).into_owned(),
            steps: ticks.take(MOST_JOB_STEPS).map(step).collect(),
        })
    }

    /// Takes what was made of [`Self::job`], and shows `watch` each new tick.
    pub fn deliver(&mut self, delivery: Delivery, mut watch: impl FnMut(&State)) {
        let Producer::Worker { id, reached } = &mut self.producer else { return };
        let (id, mut reached) = (*id, reached.take().filter(|_| !delivery.needs_the_past));
        for state in delivery.states {
            let tick = reached.map_or(0, |(tick, _)| tick + 1);
            if tick == 0 && self.last() == 0 {
                self.recording =
                    Recording::new(Arc::clone(self.scene()), self.inputs.clone(), &state);
                self.keyframes = vec![state.clone()];
                self.head = state.clone();
            } else if tick > self.last() {
                watch(&state);
                self.record(state.clone());
            }
            reached = Some((tick, state));
        }
        if let Some((_, state)) = reached.as_mut().filter(|(tick, _)| *tick == self.last()) {
            state.clone_from(&self.head);
        }
        self.producer = Producer::Worker { id, reached };
        if let Some(fault) = delivery.fault {
            self.stop(fault);
        }
    }

    /// Changes a parameter from the next tick that is asked for.
    pub fn set_from_now(&mut self, param: usize, value: f64) {
        self.recording.inputs.set_from_now(param, value);
    }

    /// Drops everything after `tick`, to go on differently from there.
    pub fn truncate(&mut self, tick: usize) {
        let mut tick = self.clamp(tick);
        if tick < self.last() && matches!(self.producer, Producer::Worker { .. }) {
            tick -= (tick - self.first()) % self.keyframe_ticks;
        }
        self.head = self.state_at(tick).into_owned();
        self.recording.truncate(tick);
        self.keyframes.truncate((tick - self.first()) / self.keyframe_ticks + 1);
        if let Producer::Worker { reached, .. } = &mut self.producer {
            *reached = (tick > 0).then(|| (tick, self.head.clone()));
        }
    }

    /// The run that the same keys give if these parameters have these values throughout.
    #[must_use]
    pub fn redone(&self, changes: &[(usize, f64)]) -> Self {
        let mut inputs = self.inputs.clone();
        for &(param, value) in changes {
            inputs.set_throughout(param, value);
        }
        match self.producer {
            Producer::Native => Self::native(self.scene(), inputs),
            Producer::Worker { .. } => Self::on_worker(self.scene(), inputs, self.keyframe_ticks),
        }
    }

    /// The state at the last tick.
    pub fn head(&self) -> &State {
        &self.head
    }

    pub fn state_at(&self, tick: usize) -> Cow<'_, State> {
        let tick = self.clamp(tick);
        if tick == self.last() {
            return Cow::Borrowed(&self.head);
        }
        let keyframe = (tick - self.first()) / self.keyframe_ticks;
        let mut state = Cow::Borrowed(&self.keyframes[keyframe]);
        if matches!(self.producer, Producer::Native) {
            for tick in self.first() + keyframe * self.keyframe_ticks + 1..=tick {
                // It has been taken before, so it cannot fail.
                self.advance(state.to_mut(), tick).ok();
            }
        }
        state
    }

    pub fn picture(&self, tick: usize, view: &View) -> Picture {
        self.scene().draw(&self.state_at(tick), self.values_at(tick), view)
    }
}
