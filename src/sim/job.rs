//! Ticks that are to be computed elsewhere, on rules that only the worker has.

use serde::{Deserialize, Serialize};

use super::State;
use crate::game::Keys;
use crate::physics::{RuleError, Rules};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub state: State,
    pub values: Vec<f64>,
    /// The keys of each step. `None` takes no step, and observes the start of a run.
    pub steps: Vec<Option<Keys>>,
}

/// The state after each of a job's steps, or after as many as were taken.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Delivery {
    pub states: Vec<State>,
    pub fault: Option<RuleError>,
}

impl Job {
    /// Whether it starts a run.
    pub fn is_fresh(&self) -> bool {
        self.steps.first() == Some(&None)
    }

    /// Takes at least one step, and more for as long as `go_on` says so.
    pub fn work(mut self, rules: &dyn Rules, go_on: impl Fn() -> bool) -> Delivery {
        let mut delivery = Delivery { states: Vec::new(), fault: None };
        for keys in self.steps {
            delivery.fault = self.state.advance(&self.values, keys, rules).err();
            delivery.states.extend(delivery.fault.is_none().then(|| self.state.clone()));
            if delivery.fault.is_some() || !go_on() {
                break;
            }
        }
        delivery
    }
}
