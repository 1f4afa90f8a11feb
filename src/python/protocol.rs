//! What the program and its worker say to each other, as one line of JSON each way.

use std::collections::BTreeSet;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Serialize};

use crate::lesson::{Spec, StepGoal};
use crate::platform::Why;
use crate::sim::program::{Killed, ProgramJob, Reel};
use crate::sim::{Problem, RulesDelivery, RulesJob};

/// A cell or a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// Answered by a [`Survey`] of these functions, each with its number of arguments.
    Survey { code: String, wanted: Vec<(String, usize)> },
    /// Answered by its [`Survivors`].
    Mutate { spec: Box<Spec> },
    /// Answered by a [`Verdict`] on the function of the exercise. If no source provides it, the
    /// built-in rule is judged. The other functions that are provided stand in for built-in rules.
    Check { spec: Box<Spec>, sources: Vec<Source>, depth: Depth },
    /// Answered by their [`AnswerKeys`].
    Prepare { specs: Vec<Spec> },
    /// Spares this worker what another has worked out. Answered by an empty [`Ran`].
    Adopt(AnswerKeys),
    /// Answered by a [`RulesDelivery`].
    Fly { sources: Vec<Source>, job: Box<RulesJob> },
    /// Answered by a [`PackedReel`].
    Play { sources: Vec<Source>, job: Box<ProgramJob> },
    /// Answered by a [`Verdict`] on a step of a program.
    Judge { code: String, sources: Vec<Source>, goals: Vec<StepGoal> },
}

/// How far a check goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Depth {
    Verdict,
    /// It also searches for the line to look at.
    Pointer,
}

/// Whether a step's goal is met, or else the index of the known mistake that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalOutcome {
    Met,
    Unmet(Option<usize>),
}

/// A [`Reel`] as base64, which is far shorter and quicker than its numbers would be in JSON.
#[derive(Debug)]
pub struct PackedReel(pub Reel);

impl Serialize for PackedReel {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(
            &STANDARD.encode(postcard::to_allocvec(&self.0).map_err(S::Error::custom)?),
        )
    }
}

impl<'de> Deserialize<'de> for PackedReel {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes =
            STANDARD.decode(<&str>::deserialize(deserializer)?).map_err(D::Error::custom)?;
        postcard::from_bytes(&bytes).map(Self).map_err(D::Error::custom)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ran {
    pub output: String,
    pub problem: Option<Problem>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Survey {
    /// Why the code does not load.
    pub problem: Option<Problem>,
    pub defined: Vec<String>,
    /// Those that it seems to have meant to define, each with what went wrong.
    pub missed: Vec<(String, Problem)>,
}

/// A solution that has been spoilt, and passes all the same.
#[derive(Debug, Serialize, Deserialize)]
pub struct Survivor {
    /// As it was changed.
    pub line: String,
    /// Those of a case that would catch it.
    pub args: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Survivors(pub Result<Vec<Survivor>, Problem>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Verdict {
    /// `None` if it passed.
    pub problem: Option<Problem>,
    /// The exercise's own name for the mistake, or a general one.
    pub mistake: Option<String>,
    /// The exercise's cases, or none if the code did not get as far as them.
    pub cases: Vec<CaseResult>,
    pub output: String,
    /// What Python said on any case, shown or not.
    pub errors: BTreeSet<String>,
    /// Python itself has failed, which says nothing about the code.
    pub broke_down: bool,
}

impl Verdict {
    /// Takes the words of a check that went on to point, unless that was stopped.
    pub fn take_pointer(&mut self, pointed: Self) {
        if !pointed.cases.is_empty() && pointed.problem.is_some() {
            self.problem = pointed.problem;
            self.mistake = pointed.mistake;
        }
    }

    /// Whether the code runs and fails, and no line is blamed yet.
    pub fn wants_a_pointer(&self) -> bool {
        !self.cases.is_empty()
            && self.problem.as_ref().is_some_and(|problem| problem.line.is_none())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    pub call: String,
    pub yours: String,
    pub expected: String,
    pub passed: bool,
}

/// The hidden cases of some exercises, with the right answers. Only a worker reads them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AnswerKeys(pub(super) Vec<String>);

/// How far code had got when it was stopped.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Progress {
    /// Of the loop that it was stuck in.
    pub line: Option<usize>,
    pub output: String,
    /// The one that the game was making.
    pub call: Option<String>,
}

impl Progress {
    pub fn written(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

/// All that is known of code that was stopped.
pub struct Interruption {
    pub(super) why: Why,
    pub(super) problem: Problem,
    /// The one that was running.
    pub(super) function: String,
    pub(super) call: Option<String>,
    pub(super) output: String,
}

/// An answer that can say that there was none.
pub trait Reply: serde::de::DeserializeOwned {
    fn stopped(interruption: Interruption) -> Self;
}

impl Reply for Ran {
    fn stopped(Interruption { problem, output, .. }: Interruption) -> Self {
        Self { problem: Some(problem), output }
    }
}

impl Reply for Survey {
    fn stopped(Interruption { problem, .. }: Interruption) -> Self {
        Self { problem: Some(problem), ..Self::default() }
    }
}

impl Reply for Survivors {
    fn stopped(Interruption { problem, .. }: Interruption) -> Self {
        Self(Err(problem))
    }
}

impl Reply for Verdict {
    fn stopped(Interruption { why, problem, output, .. }: Interruption) -> Self {
        let broke_down = matches!(why, Why::Broken(_));
        Self { problem: Some(problem), output, broke_down, ..Self::default() }
    }
}

/// A worker that is given no key works it out itself, and then reports what is wrong.
impl Reply for AnswerKeys {
    fn stopped(_: Interruption) -> Self {
        Self::default()
    }
}

impl Reply for RulesDelivery {
    fn stopped(Interruption { problem, function, call, .. }: Interruption) -> Self {
        Self { fault: Some(problem.of_rule(&function, call.as_deref())), ..Self::default() }
    }
}

impl Reply for PackedReel {
    fn stopped(Interruption { problem, function, output, .. }: Interruption) -> Self {
        let killed = Killed { tick: function.parse().ok(), why: problem, printed: output };
        Self(Reel { killed: Some(killed), ..Reel::default() })
    }
}
