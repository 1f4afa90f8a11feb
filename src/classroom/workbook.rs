use std::collections::{BTreeMap, BTreeSet};
use std::io;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::document::{self, MAX_BYTES, Unreadable};
use super::sliders::Sliders;
use crate::lesson::{Answer, Cell, Lesson, Section};

pub(super) const FORMAT: u64 = 1;
const MOST_EARLIER_VERSIONS: usize = 10;

/// One learner's work. It is keyed by ids, never by position, so editing a lesson loses none of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Workbook {
    pub(super) format: Format,
    pub name: String,
    /// Made at the first hand-in, so that a later one can be told from a namesake's.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) id: String,
    /// When it was last handed in, as RFC 3339.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) handed_in: String,
    /// By an exercise's function, or by `lesson/playground`. Code that was never edited is not here.
    pub code: BTreeMap<String, String>,
    /// Code that "Start again" or another window has displaced, the most recent last.
    pub earlier: BTreeMap<String, Vec<String>>,
    pub place: Place,
    pub theme: Theme,
    /// The size of everything in the window, unless it is 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text_percent: Option<u32>,
    pub(super) sliders: Sliders,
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
    pub(super) rest: BTreeMap<String, Value>,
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
    /// Never stored, since the hand-ins that it shows are not.
    #[serde(skip)]
    Class,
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
pub(super) struct Format(u64);

impl Default for Format {
    fn default() -> Self {
        Self(FORMAT)
    }
}

impl Workbook {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Unreadable> {
        document::from_bytes(bytes, FORMAT)
    }

    /// Refuses to make a file that could not be opened again.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let bytes = serde_json::to_vec_pretty(self)?;
        if bytes.len() > MAX_BYTES {
            Err(io::Error::other(Unreadable::TooLarge))
        } else {
            Ok(bytes)
        }
    }

    /// Whether the two differ in nothing but name, place and settings.
    pub fn has_work_of(&self, other: &Self) -> bool {
        self.work() == other.work()
    }

    fn work(&self) -> impl PartialEq {
        (
            &self.code,
            &self.earlier,
            &self.sliders,
            &self.answers,
            &self.solved,
            &self.revealed,
            &self.rest,
        )
    }

    pub fn is_blank(&self) -> bool {
        self.name.is_empty() && self.has_work_of(&Self::default())
    }

    pub fn keep_earlier(&mut self, key: &str, code: String) {
        let versions = self.earlier.entry(key.to_owned()).or_default();
        versions.retain(|known| *known != code);
        versions.push(code);
        versions.drain(..versions.len().saturating_sub(MOST_EARLIER_VERSIONS));
    }

    /// Takes out the most recent earlier version. `displaced` goes to the back of the line.
    pub fn swap_earlier(&mut self, key: &str, displaced: Option<String>) -> Option<String> {
        let mut versions = self.earlier.remove(key)?;
        let code = versions.pop();
        versions.splice(..0, displaced);
        self.earlier.extend((!versions.is_empty()).then(|| (key.to_owned(), versions)));
        code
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
            lesson.cells.iter().filter(|cell| cell.section == Section::Core).filter_map(Cell::lab)
        {
            tasks.extend(
                lab.prediction
                    .as_ref()
                    .map(|asked| self.answers.get(&lesson.key(&asked.id)).is_some_and(made)),
            );
            tasks
                .extend(lab.challenge.as_ref().map(|_| self.solved.contains(&lesson.key(&lab.id))));
        }
        let exercises = lesson
            .cells
            .iter()
            .filter(|cell| cell.section == Section::Core)
            .filter_map(Cell::exercise);
        tasks.extend(exercises.map(|exercise| self.passed.contains(&exercise.spec.name)));
        Progress { done: tasks.iter().filter(|&&done| done).count(), total: tasks.len() }
    }
}
