use std::sync::Arc;

use glam::DVec2;

use super::run::Whose;
use super::{Click, Event, Hold, Inputs, Run, SceneInfo};

/// A game on the learner's rules keeps the state of one tick in this many, to bound its memory.
const GAME_KEYFRAME_TICKS: usize = 3;

/// One of the runs that a lab sets side by side.
#[derive(Clone, Debug, Default)]
pub struct Variant {
    pub label: String,
    /// Parameters that keep these values in this run, whatever the sliders say.
    pub fixed: Vec<(usize, f64)>,
    /// It runs on the learner's rules, so its ticks are delivered by the worker.
    pub learners: bool,
}

impl Variant {
    pub(super) fn follows(&self, param: usize) -> bool {
        self.fixed.iter().all(|&(fixed, _)| fixed != param)
    }
}

/// What becomes of the script when the learner takes the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flights {
    /// A flight takes its place, and goes on for as long as they like.
    Free,
    /// A flight ends where the script does.
    Timed,
    /// There is nothing but the flight.
    Unscripted,
}

/// What a timeline runs until the learner changes it.
#[derive(Clone, Debug)]
pub struct Plan {
    pub scene: Arc<SceneInfo>,
    pub values: Vec<f64>,
    pub seed: u64,
    /// The length of the scripted run.
    pub ticks: usize,
    pub holds: Vec<Hold>,
    pub clicks: Vec<Click>,
    /// At least one.
    pub variants: Vec<Variant>,
    /// Playback starts this many times slower than life.
    pub slowdown: u32,
    pub flights: Flights,
}

impl Plan {
    /// One run of `scene` as it is by default, with no key held.
    pub fn new(scene: Arc<SceneInfo>, ticks: usize) -> Self {
        Self {
            values: scene.defaults(),
            scene,
            seed: 0,
            ticks,
            holds: Vec::new(),
            clicks: Vec::new(),
            variants: vec![Variant::default()],
            slowdown: 1,
            flights: Flights::Free,
        }
    }

    pub fn field_size(&self) -> DVec2 {
        self.scene.field_size(&self.values)
    }

    pub fn is_timed(&self) -> bool {
        self.flights == Flights::Timed
    }

    /// The scripted run of each variant, with the sliders at `values`.
    pub fn runs(&self, values: &[f64]) -> Vec<Run> {
        let run = |variant: &Variant| {
            let mut inputs = Inputs::new(self.seed, values.to_vec());
            for &(param, value) in &variant.fixed {
                inputs.set_throughout(param, value);
            }
            for tick in 0..self.ticks {
                inputs.push(Hold::keys_at(&self.holds, tick));
                for click in self.clicks.iter().filter(|click| click.tick == tick + 1) {
                    inputs.add(Event::Click(click.at));
                }
            }
            let keyframe_ticks =
                if self.flights == Flights::Unscripted { GAME_KEYFRAME_TICKS } else { 1 };
            let whose =
                if variant.learners { Whose::Learners { keyframe_ticks } } else { Whose::BuiltIn };
            Run::start(&self.scene, inputs, whose)
        };
        self.variants.iter().map(run).collect()
    }
}
