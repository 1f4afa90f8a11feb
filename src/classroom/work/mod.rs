//! What one learner has done. It changes by [`WorkEvent`]s, and by joining another copy.

mod changes;
mod code;
mod event;
mod identity;
mod programs;
mod progress;
mod strays;
mod tries;

use std::collections::{BTreeMap, BTreeSet};

pub use changes::round_key;
pub(super) use code::{Check, Code};
pub use event::WorkEvent;
pub use identity::{Kinship, alphabetical, name_key, tidy_name};
pub use programs::{MOST_PROGRAMS, StoredProgram, fresh_program_key, is_a_program_key};
pub use progress::Progress;
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use strays::Strays;
pub use tries::{FINAL_TRY, QUIZ_TRY, Score, Try};

use super::join::{Join, Register};
use crate::lesson::Answer;

/// Changed constants, by name. A choice is kept as its word.
pub type Settings = BTreeMap<String, Value>;

/// It is keyed by ids, never by position, so editing a lesson loses none of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    /// One from its first moment, and one more for each separate workbook that has been joined to it.
    pub(super) ids: BTreeSet<String>,
    pub(super) name: Register<String>,
    /// By an exercise's key, a program's, or as `lesson/cell`. Written answers are kept here too.
    pub(super) code: BTreeMap<String, Code>,
    /// By `lesson/prediction`.
    pub(super) answers: BTreeMap<String, Answers>,
    /// By `lesson/lab` or `game/preset`, and then by name.
    pub(super) sliders: BTreeMap<String, BTreeMap<String, Register<Value>>>,
    /// As `lesson/challenge`.
    pub(super) solved: BTreeSet<String>,
    /// The exercises and the challenges whose solution has been looked at.
    pub(super) revealed: BTreeSet<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) program_names: BTreeMap<String, Register<String>>,
    /// By `lesson/question`, and then by an id of the try's own.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) tries: BTreeMap<String, BTreeMap<String, Register<Try>>>,
    /// As `lesson/quiz`.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) finished: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Answers {
    /// Given before the truth was seen, so nothing replaces it.
    pub first: Register<Answer>,
    pub latest: Register<Answer>,
}

impl Join for Answers {
    fn join(&mut self, other: &Self) {
        self.first.join(&other.first);
        self.latest.join(&other.latest);
    }
}

impl Join for Work {
    fn join(&mut self, other: &Self) {
        let Self {
            ids,
            name,
            code,
            answers,
            sliders,
            solved,
            revealed,
            program_names,
            tries,
            finished,
        } = self;
        ids.join(&other.ids);
        name.join(&other.name);
        code.join(&other.code);
        answers.join(&other.answers);
        sliders.join(&other.sliders);
        solved.join(&other.solved);
        revealed.join(&other.revealed);
        program_names.join(&other.program_names);
        tries.join(&other.tries);
        finished.join(&other.finished);
    }
}

/// Where one copy has an answer and another a skip, the answer.
fn standing(answers: &Register<Answer>) -> Option<&Answer> {
    answers.best_by(|answer| matches!(answer, Answer::Skipped))
}

impl Work {
    pub fn first_answer(&self, key: &str) -> Option<&Answer> {
        standing(&self.answers.get(key)?.first)
    }

    pub fn latest_answer(&self, key: &str) -> Option<&Answer> {
        standing(&self.answers.get(key)?.latest)
    }

    pub fn settings(&self, key: &str) -> Settings {
        let kept = self.sliders.get(key).into_iter().flatten();
        kept.filter_map(|(name, value)| Some((name.clone(), value.get()?.clone()))).collect()
    }

    pub fn has_solved(&self, key: &str) -> bool {
        self.solved.contains(key)
    }

    pub fn has_seen_solution(&self, key: &str) -> bool {
        self.revealed.contains(key)
    }

    /// Whether there is anything that a learner would miss.
    pub fn has_begun(&self) -> bool {
        let tweaked = self.sliders.keys().any(|key| !self.settings(key).is_empty());
        let marked = !self.solved.is_empty()
            || !self.revealed.is_empty()
            || !self.tries.is_empty()
            || !self.finished.is_empty();
        tweaked || marked || !self.code.is_empty() || !self.answers.is_empty()
    }

    pub fn is_blank(&self) -> bool {
        self.name().is_empty() && !self.has_begun()
    }
}
