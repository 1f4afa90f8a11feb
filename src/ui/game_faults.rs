use std::collections::HashMap;

use crate::classroom::Work;
use crate::physics::RuleError;

/// The errors with which the learner's rules have stopped a game, each with the code that did it.
#[derive(Default)]
pub struct GameFaults(HashMap<String, (String, RuleError)>);

impl GameFaults {
    /// It holds until that rule is changed.
    pub fn of(&self, rule: &str, work: &Work) -> Option<&RuleError> {
        self.0.get(rule).filter(|(code, _)| work.code(rule) == Some(code)).map(|(_, fault)| fault)
    }

    /// `fault` came of the code that `work` now has.
    pub fn note(&mut self, fault: &RuleError, work: &Work) {
        if let Some(code) =
            work.code(&fault.rule).filter(|_| self.of(&fault.rule, work) != Some(fault))
        {
            self.0.insert(fault.rule.clone(), (code.to_owned(), fault.clone()));
        }
    }
}
