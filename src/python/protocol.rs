//! What the program and its worker say to each other, as one line of JSON each way.

use serde::{Deserialize, Serialize};

use crate::lesson::Spec;
use crate::physics::RuleError;
use crate::sim::{Delivery, Job};

/// A cell or a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub code: String,
    /// The functions to take from it.
    pub provides: Vec<String>,
    /// Rules that it defines, and that its other functions are not to reach unless they are provided.
    pub hides: Vec<String>,
}

impl Source {
    pub fn of(name: &str, code: &str) -> Self {
        Self { code: code.to_owned(), provides: vec![name.to_owned()], hides: Vec::new() }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Answered by [`Ran`].
    Run { code: String },
    /// Answered by a [`Verdict`] on the function of the exercise. If no source provides it, the
    /// built-in rule is judged. The other functions that are provided stand in for built-in rules.
    Check { spec: Box<Spec>, sources: Vec<Source> },
    /// Answered by their [`AnswerKeys`].
    Prepare { specs: Vec<Spec> },
    /// Spares this worker what another has worked out. Answered by an empty [`Ran`].
    Adopt(AnswerKeys),
    /// Answered by a [`Flight`].
    Fly { sources: Vec<Source>, job: Box<Job> },
}

/// What is wrong, in a sentence that a beginner can act on.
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

    pub fn of_rule(&self, rule: &str) -> RuleError {
        RuleError { rule: rule.to_owned(), message: self.in_words() }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ran {
    pub output: String,
    pub problem: Option<Problem>,
    /// The functions that it defined.
    pub functions: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Verdict {
    /// `None` if it passed.
    pub problem: Option<Problem>,
    /// The exercise's own name for the mistake, or a general one.
    pub mistake: Option<String>,
    /// The exercise's cases, or none if the code did not get as far as them.
    pub cases: Vec<Case>,
    pub output: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Case {
    pub call: String,
    pub yours: String,
    pub expected: String,
    pub passed: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Flight(pub Delivery);

/// The hidden cases of some exercises, with the right answers. Only a worker reads them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AnswerKeys(pub(super) Vec<String>);

/// An answer that can say that there was none.
pub trait Reply: serde::de::DeserializeOwned {
    /// `function` is the one that was running.
    fn stopped(problem: Problem, function: &str) -> Self;
}

impl Reply for Ran {
    fn stopped(problem: Problem, _: &str) -> Self {
        Self { problem: Some(problem), ..Self::default() }
    }
}

impl Reply for Verdict {
    fn stopped(problem: Problem, _: &str) -> Self {
        Self { problem: Some(problem), ..Self::default() }
    }
}

/// A worker that is given no key works it out itself, and then reports what is wrong.
impl Reply for AnswerKeys {
    fn stopped(_: Problem, _: &str) -> Self {
        Self::default()
    }
}

impl Reply for Flight {
    fn stopped(problem: Problem, function: &str) -> Self {
        Self(Delivery { states: Vec::new(), fault: Some(problem.of_rule(function)) })
    }
}
