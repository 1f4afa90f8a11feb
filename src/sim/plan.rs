use super::{Hold, Run, SceneId};
use crate::physics::Rules;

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

/// What a timeline runs until the learner changes it.
#[derive(Clone, Debug)]
pub struct Plan {
    pub scene: SceneId,
    pub values: Vec<f64>,
    pub seed: u64,
    /// The length of the scripted run.
    pub ticks: usize,
    pub holds: Vec<Hold>,
    /// At least one.
    pub variants: Vec<Variant>,
    /// Playback starts this many times slower than life.
    pub slowdown: u32,
    /// A flight ends where the script does.
    pub timed: bool,
}

impl Plan {
    /// It has no script, and goes on for as long as it is flown.
    pub fn is_open_ended(&self) -> bool {
        self.ticks == 0
    }

    /// The scripted run of each variant, with the sliders at `values`.
    pub fn runs(&self, values: &[f64], rules: &dyn Rules) -> Vec<Run> {
        let run = |variant: &Variant| {
            let mut values = values.to_vec();
            variant.fixed.iter().for_each(|&(param, value)| values[param] = value);
            let mut run = Run::start(self.scene, values, self.seed, rules);
            if variant.learners {
                run = run.deferred(if self.is_open_ended() { GAME_KEYFRAME_TICKS } else { 1 });
            }
            (0..self.ticks).for_each(|tick| run.step(Hold::keys_at(&self.holds, tick), rules));
            run
        };
        self.variants.iter().map(run).collect()
    }
}
