use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::DVec2;

use super::keyframes::Keyframes;
use super::program::drawing::{Drawn, Form};
use super::program::film::Film;
use super::scenes::common::draw_velocity;
use super::shape::{Canvas, Picture, Shape, View};
use super::{
    Delivery, Ending, Event, Inputs, Job, Problem, Recording, SceneInfo, SceneKind, State,
};
use crate::keys::Keys;
use crate::physics::TICKS_PER_SECOND;

/// A run keeps this much of its past, unless it draws a great deal: ten minutes.
pub const HISTORY_TICKS: usize = 600 * TICKS_PER_SECOND;
/// The oldest ticks go in batches of this many, which every scene's keyframes divide.
pub(super) const FORGET_TICKS: usize = 600;

pub(super) fn fresh_id() -> u64 {
    static NEXT_ID: AtomicU64 = AtomicU64::new(0);
    NEXT_ID.fetch_add(1, Ordering::Relaxed)
}

/// Whose rules a run is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Whose {
    BuiltIn,
    /// A built-in scene keeps the state of one tick in this many.
    Learners {
        keyframe_ticks: usize,
    },
}

#[derive(Clone, Debug)]
enum Producer {
    Scene(Box<Keyframes>),
    Program(Box<Film>),
}

/// A [`Recording`], with what it takes to draw any of its ticks and to go on from there.
#[derive(Clone, Debug)]
pub struct Run {
    recording: Recording,
    producer: Producer,
    whose: Whose,
}

impl Deref for Run {
    type Target = Recording;

    fn deref(&self) -> &Recording {
        &self.recording
    }
}

impl Run {
    /// On the built-in rules. A built-in scene goes at once as far as `inputs` do.
    pub fn new(scene: &Arc<SceneInfo>, inputs: Inputs) -> Self {
        Self::start(scene, inputs, Whose::BuiltIn)
    }

    pub fn on_learners_rules(scene: &Arc<SceneInfo>, inputs: Inputs) -> Self {
        Self::start(scene, inputs, Whose::Learners { keyframe_ticks: 1 })
    }

    pub(super) fn start(scene: &Arc<SceneInfo>, inputs: Inputs, whose: Whose) -> Self {
        let mut recording = Recording::new(Arc::clone(scene), inputs);
        let producer = match &scene.kind {
            SceneKind::BuiltIn(id) => {
                Producer::Scene(Keyframes::new(*id, whose, &mut recording).into())
            }
            SceneKind::Program(program) => {
                Producer::Program(Film::new(Arc::clone(program), whose != Whose::BuiltIn).into())
            }
        };
        Self { recording, producer, whose }
    }

    /// The run that the same keys give in `scene`, if these parameters have these values throughout.
    /// A program that ended early gets `least_ticks` all the same, since it may now last longer.
    #[must_use]
    pub fn redone(
        &self,
        scene: &Arc<SceneInfo>,
        changes: &[(usize, f64)],
        least_ticks: usize,
    ) -> Self {
        let mut inputs = self.inputs.clone();
        for &(param, value) in changes {
            inputs.set_throughout(param, value);
        }
        while scene.program().is_some() && inputs.last() < least_ticks {
            inputs.push(Keys::NONE);
        }
        Self::start(scene, inputs, self.whose)
    }

    fn film(&self) -> Option<&Film> {
        if let Producer::Program(film) = &self.producer { Some(film) } else { None }
    }

    /// Asks for one more tick, unless the run has ended.
    pub fn step(&mut self, keys: Keys) {
        self.step_with(keys, &[]);
    }

    pub fn step_with(&mut self, keys: Keys, events: &[Event]) {
        if self.ending().is_none() {
            self.recording.inputs.push(keys);
            events.iter().for_each(|event| self.recording.inputs.add(event.clone()));
            if let Producer::Scene(keyframes) = &mut self.producer {
                keyframes.produce(&mut self.recording);
            }
        }
    }

    /// What the worker is to do next.
    pub fn job(&self) -> Option<Job> {
        match &self.producer {
            Producer::Scene(keyframes) => Some(Job::Rules(keyframes.job(self)?.into())),
            Producer::Program(film) => Some(Job::Program(film.job(self)?.into())),
        }
    }

    /// Takes what was made of [`Self::job`], and shows `watch` each new state of a built-in scene.
    pub fn deliver(&mut self, delivery: Delivery, watch: impl FnMut(&State)) {
        match (&mut self.producer, delivery) {
            (Producer::Scene(keyframes), Delivery::Rules(delivery)) => {
                keyframes.deliver(delivery, &mut self.recording, watch)
            }
            (Producer::Program(film), Delivery::Program(reel)) => {
                film.deliver(*reel, &mut self.recording)
            }
            _ => {}
        }
    }

    /// False for a program until its tick 0 has come.
    pub fn has_begun(&self) -> bool {
        self.film().is_none_or(Film::has_begun)
    }

    /// Whether it lacks ticks that have been asked for.
    pub fn is_waiting(&self) -> bool {
        self.waiting() > 0 || (!self.has_begun() && self.ending().is_none())
    }

    /// The last tick that the worker has made, which lags while it goes through a program's past again.
    pub fn reached(&self) -> usize {
        self.film().map_or(self.last(), |film| film.next_tick().saturating_sub(1))
    }

    /// Changes a parameter from the next tick that is asked for.
    pub fn set_from_now(&mut self, param: usize, value: f64) {
        self.recording.inputs.set_from_now(param, value);
    }

    /// Drops everything after `tick`, to go on differently from there.
    pub fn truncate(&mut self, tick: usize) {
        match &mut self.producer {
            Producer::Scene(keyframes) => keyframes.truncate(tick, &mut self.recording),
            // A program cannot be taken past its end.
            Producer::Program(_)
                if self.recording.ending().is_some() && tick >= self.recording.last() => {}
            Producer::Program(film) => {
                self.recording.truncate(tick.max(self.recording.first()));
                film.truncate(&self.recording);
            }
        }
    }

    /// Waits for no more ticks.
    pub fn abandon(&mut self) {
        self.recording.ending.get_or_insert(Ending::Abandoned);
    }

    /// A built-in scene's, at the last tick.
    pub fn head(&self) -> Option<&State> {
        if let Producer::Scene(keyframes) = &self.producer { Some(&keyframes.head) } else { None }
    }

    /// A built-in scene's.
    pub fn state_at(&self, tick: usize) -> Option<Cow<'_, State>> {
        let Producer::Scene(keyframes) = &self.producer else { return None };
        Some(keyframes.state_at(tick, &self.recording))
    }

    pub fn field_size(&self, tick: usize) -> DVec2 {
        self.film().map_or_else(|| self.scene().field_size(self.values_at(tick)), |film| film.size)
    }

    /// What a program did on `tick` itself.
    pub fn drawing(&self, tick: usize) -> impl Iterator<Item = Drawn> {
        self.film().into_iter().flat_map(move |film| film.drawing(self.clamp(tick) - self.first()))
    }

    /// What a program has printed, each piece with its tick.
    pub fn printed(&self) -> impl DoubleEndedIterator<Item = &(usize, String)> {
        self.film().into_iter().flat_map(|film| &film.printed)
    }

    pub fn advice(&self) -> &[Problem] {
        self.film().map_or(&[], |film| &film.advice)
    }

    pub fn picture(&self, tick: usize, view: &View) -> Picture {
        let (scene, values) = (self.scene(), self.values_at(tick));
        let film = match &self.producer {
            Producer::Scene(keyframes) => {
                return scene.draw(&keyframes.state_at(tick, &self.recording), values, view);
            }
            Producer::Program(film) => film,
        };
        let mut canvas = Canvas::new(view, 0.0);
        let mut drawn: Vec<Drawn> = film.backdrop().chain(self.drawing(tick)).collect();
        drawn.retain(|drawn| match drawn.form {
            Form::Arrow { .. } => canvas.shows("arrows"),
            Form::Text { .. } => canvas.shows("text"),
            _ => true,
        });
        drawn.sort_by_key(|drawn| drawn.form != Form::Background);
        canvas.shapes.extend(drawn.into_iter().map(Shape::Drawn));
        let (pos, vel) = (self.position(tick), self.velocity(tick));
        if (pos + vel).is_finite() {
            draw_velocity(&mut canvas, pos, vel);
        }
        if let Some(program) = scene.program() {
            scene.draw_handles(program, values, &mut canvas);
        }
        Picture { shapes: canvas.shapes, handles: canvas.handles }
    }
}
