use serde::{Deserialize, Serialize};

use crate::physics::RuleError;

/// What is wrong with some code, in a sentence that a beginner can act on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub message: String,
    pub line: Option<usize>,
}

impl From<String> for Problem {
    fn from(message: String) -> Self {
        Self { message, line: None }
    }
}

impl Problem {
    pub fn in_words(&self) -> String {
        self.line
            .map_or_else(|| self.message.clone(), |line| format!("Line {line}: {}", self.message))
    }

    /// `call` is the one that went wrong, as it is written.
    pub fn of_rule(&self, rule: &str, call: Option<&str>) -> RuleError {
        let mut message = self.in_words();
        if let Some(call) = call {
            message = format!("{}. It happened with {call}.", message.trim_end_matches('.'));
        }
        RuleError { rule: rule.to_owned(), message, line: self.line }
    }
}
