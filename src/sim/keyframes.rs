//! Produces a built-in scene's run, and keeps enough of its states to draw any tick.

use std::borrow::Cow;

use super::run::{FORGET_TICKS, HISTORY_TICKS, Whose, fresh_id};
use super::{Ending, Recording, RulesDelivery, RulesJob, SceneId, State};
use crate::physics::{BuiltIn, RuleError};

const MOST_JOB_STEPS: usize = 601;

#[derive(Clone, Debug)]
pub struct Keyframes {
    scene: SceneId,
    /// The state of every tick that is a multiple of `every`.
    states: Vec<State>,
    every: usize,
    pub head: State,
    /// On the built-in rules there is none: ticks are made at once, and one between keyframes is replayed.
    /// On the learner's, such a tick shows the keyframe before it.
    worker: Option<OnWorker>,
}

#[derive(Clone, Debug)]
struct OnWorker {
    /// Tells the worker whether the variables that it holds are this run's.
    id: u64,
    /// The last tick that the worker has made, with its state. It lags while the worker catches up.
    reached: Option<(usize, State)>,
}

impl Keyframes {
    /// On the built-in rules it goes at once as far as the recording's inputs do. On the learner's, it holds
    /// the built-in tick 0 until its first job is done.
    pub fn new(scene: SceneId, whose: Whose, recording: &mut Recording) -> Self {
        let (every, worker) = match whose {
            Whose::BuiltIn => (scene.definition().keyframe_ticks, None),
            Whose::Learners { keyframe_ticks } => {
                (keyframe_ticks, Some(OnWorker { id: fresh_id(), reached: None }))
            }
        };
        let values = recording.scene().own_values(recording.values_at(0));
        let mut head = scene.start(&values, recording.inputs.seed);
        recording.ending = head.advance(&values, None, &BuiltIn).err().map(Ending::Rule);
        recording.clear();
        recording.push(&head);
        let mut keyframes = Self { scene, states: vec![head.clone()], every, head, worker };
        keyframes.produce(recording);
        keyframes
    }

    pub fn produce(&mut self, recording: &mut Recording) {
        while self.worker.is_none() && recording.waiting() > 0 {
            let mut next = self.head.clone();
            match advance(&mut next, recording.last() + 1, recording) {
                Ok(()) => self.record(next, recording),
                Err(fault) => self.stop(fault, recording),
            }
        }
    }

    fn record(&mut self, state: State, recording: &mut Recording) {
        recording.push(&state);
        let held = recording.last() - recording.first();
        if held.is_multiple_of(self.every) {
            self.states.push(state.clone());
        }
        self.head = state;
        if held >= HISTORY_TICKS + FORGET_TICKS {
            recording.forget_first(FORGET_TICKS);
            self.states.drain(..FORGET_TICKS / self.every);
        }
    }

    fn stop(&mut self, fault: RuleError, recording: &mut Recording) {
        self.truncate(recording.last(), recording);
        recording.ending = Some(Ending::Rule(fault));
    }

    /// The steps that the worker is to take next, as far as they share their parameters.
    pub fn job(&self, recording: &Recording) -> Option<RulesJob> {
        let OnWorker { id, reached } = self.worker.as_ref()?;
        let first_tick = reached.as_ref().map_or(0, |(tick, _)| tick + 1);
        let (scene, inputs, head) = (recording.scene(), &recording.inputs, recording.last());
        if recording.waiting() == 0 && (recording.ending().is_some() || first_tick > 0 || head > 0)
        {
            return None;
        }
        // Catching up ends at the head, and the run goes on from that as it was recorded.
        let last = if (1..=head).contains(&first_tick.max(1)) { head } else { inputs.last() };
        let ticks = first_tick..inputs.next_change(first_tick).min(last + 1);
        let values = scene.own_values(inputs.values_at(first_tick)).into_owned();
        let step = |tick: usize| (tick > 0).then(|| scene.own_keys(inputs.keys_at(tick)));
        let seed = inputs.seed;
        let state = match reached {
            Some((_, state)) => state.clone(),
            None => self.scene.start(&values, seed),
        };
        let steps = ticks.take(MOST_JOB_STEPS).map(step).collect();
        Some(RulesJob { run: *id, seed, first_tick, state, values, steps })
    }

    /// Takes what was made of [`Self::job`], and shows `watch` each new tick.
    pub fn deliver(
        &mut self,
        delivery: RulesDelivery,
        recording: &mut Recording,
        mut watch: impl FnMut(&State),
    ) {
        let Some(OnWorker { id, reached }) = self.worker.take() else { return };
        let mut reached = if delivery.needs_the_past { None } else { reached };
        for state in delivery.states {
            let tick = reached.map_or(0, |(tick, _)| tick + 1);
            if tick == 0 && recording.last() == 0 {
                recording.clear();
                self.states.clear();
                self.record(state.clone(), recording);
            } else if tick > recording.last() {
                watch(&state);
                self.record(state.clone(), recording);
            }
            reached = Some((tick, state));
        }
        if let Some((_, state)) = reached.as_mut().filter(|(tick, _)| *tick == recording.last()) {
            state.clone_from(&self.head);
        }
        self.worker = Some(OnWorker { id, reached });
        if let Some(fault) = delivery.fault {
            self.stop(fault, recording);
        }
    }

    pub fn truncate(&mut self, tick: usize, recording: &mut Recording) {
        let mut tick = recording.clamp(tick);
        if tick < recording.last() && self.worker.is_some() {
            tick -= (tick - recording.first()) % self.every;
        }
        self.head = self.state_at(tick, recording).into_owned();
        recording.truncate(tick);
        self.states.truncate((tick - recording.first()) / self.every + 1);
        if let Some(worker) = &mut self.worker {
            worker.reached = (tick > 0).then(|| (tick, self.head.clone()));
        }
    }

    pub fn state_at(&self, tick: usize, recording: &Recording) -> Cow<'_, State> {
        let tick = recording.clamp(tick);
        if tick == recording.last() {
            return Cow::Borrowed(&self.head);
        }
        let keyframe = (tick - recording.first()) / self.every;
        let mut state = Cow::Borrowed(&self.states[keyframe]);
        if self.worker.is_none() {
            for tick in recording.first() + keyframe * self.every + 1..=tick {
                // It has been taken before, so it cannot fail.
                advance(state.to_mut(), tick, recording).ok();
            }
        }
        state
    }
}

/// Takes the step that makes `tick`, on the built-in rules.
fn advance(state: &mut State, tick: usize, recording: &Recording) -> Result<(), RuleError> {
    let scene = recording.scene();
    let keys = scene.own_keys(recording.inputs.keys_at(tick));
    state.advance(&scene.own_values(recording.values_at(tick)), Some(keys), &BuiltIn)
}
