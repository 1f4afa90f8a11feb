//! Ticks of a program that are asked of the worker, and what comes back.

use serde::{Deserialize, Serialize};

use super::Given;
use crate::keys::Keys;
use crate::sim::{Ending, Event, Problem};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProgramJob {
    /// No two runs have the same.
    pub run: u64,
    /// If its first tick is 0.
    pub opening: Option<Opening>,
    pub first_tick: usize,
    /// The ticks before this one are known already, and are only gone through.
    pub first_new_tick: usize,
    /// Those of each tick.
    pub keys: Vec<Keys>,
    pub events: Vec<(usize, Event)>,
    /// Constants that change on its first tick.
    pub changes: Vec<(String, f64)>,
    /// The worker says which tick it is on, in case it is killed. That is too slow to do always.
    pub names_ticks: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Opening {
    pub code: String,
    pub setup: String,
    pub given: Option<Given>,
    /// The learner's rules, and their version of `given`, stand in for the usual ones.
    pub learners: bool,
    pub seed: u64,
}

/// One tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Still {
    /// See [`super::drawing::unpack`].
    pub drawing: Vec<u8>,
    /// In the order of [`Reel::names`], as far as those were known by then.
    pub values: Vec<f64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reel {
    /// The tick that the worker is ready to make, which is 0 if it has lost the run.
    pub next_tick: usize,
    /// What the top level drew, which lies under every tick. It comes with tick 0.
    pub backdrop: Option<Vec<u8>>,
    pub size: [f64; 2],
    pub names: Vec<String>,
    pub stills: Vec<Still>,
    /// Each with its tick.
    pub printed: Vec<(usize, String)>,
    /// Likely mistakes that are no error.
    pub advice: Vec<Problem>,
    pub ending: Option<Ending>,
    pub killed: Option<Killed>,
}

/// The worker has gone, with all the ticks of its job.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Killed {
    pub tick: Option<usize>,
    pub why: Problem,
    pub printed: String,
}
