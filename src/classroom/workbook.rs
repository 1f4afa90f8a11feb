use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::document::{self, Unreadable};
use crate::lesson::{Answer, Cell, Lesson, Shelf};
use crate::quantity::Param;

pub(super) const FORMAT: u64 = 1;

/// One learner's work. It is keyed by ids, never by position, so editing a lesson loses none of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Workbook {
    format: Format,
    pub name: String,
    /// By an exercise's function, or by `lesson/playground`. Code that was never edited is not here.
    pub code: BTreeMap<String, String>,
    pub place: Place,
    pub theme: Theme,
    /// Changed constants: by `lesson/lab` or `game/preset`, and then by name. A choice is kept as its word.
    sliders: BTreeMap<String, BTreeMap<String, Value>>,
    /// Changed key bindings: the names of the keyboard's keys, by control.
    pub keys: BTreeMap<String, Vec<String>>,
    /// By `lesson/prediction`.
    pub answers: BTreeMap<String, Answers>,
    /// The challenges that have been solved, as `lesson/challenge`.
    pub solved: BTreeSet<String>,
    /// The exercises whose code passed when it was last checked. A report must not trust this.
    pub passed: BTreeSet<String>,
    /// The exercises whose solution has been looked at.
    pub revealed: BTreeSet<String>,
    /// The game, and the labs that offer to, run on the learner's code.
    pub my_rules: bool,
    pub teacher_notes: bool,
    pub projector: bool,
    pub game: GameSettings,
    /// Whatever else the file holds is written back as it was.
    #[serde(flatten)]
    rest: BTreeMap<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    pub tab: Tab,
    pub lesson: String,
    /// The heading or lab at the top of the page.
    pub cell: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tab {
    #[default]
    Lessons,
    Game,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

/// The first answer is the one that was given before the truth was seen, so it never changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answers {
    pub first: Answer,
    pub latest: Answer,
}

/// Of a lesson's core: the predictions that were made, right or wrong, and the challenges and exercises solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameSettings {
    pub preset: String,
    pub x_ray: bool,
    pub hide_panel: bool,
    /// No shake, no flashes, and nothing that moves unasked.
    pub reduced_motion: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Format(u64);

impl Default for Format {
    fn default() -> Self {
        Self(FORMAT)
    }
}

impl Workbook {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Unreadable> {
        document::from_bytes(bytes, FORMAT)
    }

    pub fn to_bytes(&self) -> serde_json::Result<Vec<u8>> {
        serde_json::to_vec_pretty(self)
    }

    /// Teacher notes and solutions are never put on the projector.
    pub fn shows_notes(&self) -> bool {
        self.teacher_notes && !self.projector
    }

    pub fn answer(&mut self, key: &str, answer: Answer) {
        let first =
            self.answers.get(key).map_or_else(|| answer.clone(), |answers| answers.first.clone());
        self.answers.insert(key.to_owned(), Answers { first, latest: answer });
    }

    pub fn progress(&self, lesson: &Lesson) -> Progress {
        let made = |answers: &Answers| {
            answers.first != Answer::Skipped || answers.latest != Answer::Skipped
        };
        let mut tasks = Vec::new();
        for lab in
            lesson.cells.iter().filter(|cell| cell.shelf == Shelf::Core).filter_map(Cell::lab)
        {
            tasks.extend(
                lab.prediction
                    .as_ref()
                    .map(|asked| self.answers.get(&lesson.key(&asked.id)).is_some_and(made)),
            );
            tasks
                .extend(lab.challenge.as_ref().map(|_| self.solved.contains(&lesson.key(&lab.id))));
        }
        let exercises =
            lesson.cells.iter().filter(|cell| cell.shelf == Shelf::Core).filter_map(Cell::exercise);
        tasks.extend(exercises.map(|exercise| self.passed.contains(&exercise.spec.name)));
        Progress { done: tasks.iter().filter(|&&done| done).count(), total: tasks.len() }
    }

    /// The changed constants that are kept under `key` and that `params` admit, by name.
    pub fn sliders(&self, key: &str, params: &[Param]) -> Vec<(&'static str, f64)> {
        let kept = |param: &Param| {
            let value = match self.sliders.get(key)?.get(param.name)? {
                Value::String(word) => param.parse(word),
                number => param.admit(number.as_f64()?),
            };
            Some((param.name, value.ok()?))
        };
        params.iter().filter_map(kept).collect()
    }

    /// Keeps those of `values` that differ from `defaults`.
    pub fn set_sliders(&mut self, key: &str, params: &[Param], values: &[f64], defaults: &[f64]) {
        let kept = self.sliders.entry(key.to_owned()).or_default();
        for ((param, &value), &default) in params.iter().zip(values).zip(defaults) {
            if value == default {
                kept.remove(param.name);
            } else {
                kept.insert(
                    param.name.to_owned(),
                    param.word(value).map_or(value.into(), Value::from),
                );
            }
        }
        self.sliders.retain(|_, kept| !kept.is_empty());
    }
}
