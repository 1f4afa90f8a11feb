//! Ticks that are to be computed elsewhere, by Python that only the worker has.

use serde::{Deserialize, Serialize};

use super::State;
use super::program::{ProgramJob, Reel};
use crate::keys::Keys;
use crate::physics::{RuleError, Rules};

#[derive(Clone, Debug)]
pub enum Job {
    Rules(Box<RulesJob>),
    Program(Box<ProgramJob>),
}

#[derive(Clone, Debug)]
pub enum Delivery {
    Rules(RulesDelivery),
    Program(Box<Reel>),
}

/// Steps of a built-in scene, on the learner's rules.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RulesJob {
    /// No two runs have the same.
    pub run: u64,
    pub seed: u64,
    /// The one that its first step makes.
    pub first_tick: usize,
    pub state: State,
    pub values: Vec<f64>,
    /// The keys of each step. `None` takes no step, and observes the start of a run.
    pub steps: Vec<Option<Keys>>,
}

/// The state after each of a job's steps, or after as many as were taken.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RulesDelivery {
    pub states: Vec<State>,
    pub fault: Option<RuleError>,
    /// No step was taken. The rules remember things, so they must first be taken through every earlier tick.
    pub needs_the_past: bool,
}

/// A job that has been sent. Dropping this gives it up.
pub trait Awaited: std::fmt::Debug + Send + Sync {
    fn poll(&self) -> Option<Delivery>;
}

impl RulesJob {
    /// Takes at least one step, and more for as long as `go_on` says so.
    pub fn work(mut self, rules: &dyn Rules, go_on: impl Fn() -> bool) -> RulesDelivery {
        let mut delivery = RulesDelivery::default();
        for keys in self.steps {
            delivery.fault = self.state.advance(&self.values, keys, rules).err();
            if delivery.fault.is_some() {
                break;
            }
            delivery.states.push(self.state.clone());
            if !go_on() {
                break;
            }
        }
        delivery
    }
}
