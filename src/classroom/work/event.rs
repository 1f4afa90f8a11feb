//! Everything that a learner can do to their work.

use super::{Code, Settings, Try, Work, programs, tidy_name};
use crate::classroom::join::Author;
use crate::lesson::Answer;

#[derive(Clone, Copy, Debug)]
pub enum WorkEvent<'a> {
    Named(&'a str),
    /// `None` stands for the starter.
    CodeEdited {
        key: &'a str,
        code: Option<&'a str>,
    },
    /// This text has left the editor, and can be brought back.
    CodeKept {
        key: &'a str,
        code: &'a str,
    },
    /// The next of [`Work::earlier_code`] takes the place of the code, which is kept.
    CodeSwapped {
        key: &'a str,
    },
    /// The verdict has come on this text, which may since have been edited.
    Checked {
        key: &'a str,
        code: &'a str,
        passed: bool,
    },
    HintTaken {
        key: &'a str,
    },
    SolutionSeen {
        key: &'a str,
    },
    Answered {
        key: &'a str,
        answer: &'a Answer,
    },
    Solved {
        key: &'a str,
    },
    ProgramNamed {
        key: &'a str,
        name: &'a str,
    },
    /// It takes the place of any try with the same `id`.
    Tried {
        key: &'a str,
        id: &'a str,
        attempt: &'a Try,
    },
    QuizFinished {
        key: &'a str,
    },
    /// All the constants that differ from the lesson's.
    SlidersSet {
        key: &'a str,
        settings: &'a Settings,
    },
}

impl Work {
    pub fn apply(&mut self, author: &Author, event: WorkEvent<'_>) {
        match event {
            WorkEvent::Named(name) => self.name.set(author, tidy_name(name)),
            WorkEvent::CodeEdited { key, code } => self.cell(key).edit(author, code),
            WorkEvent::CodeKept { key, code } => self.cell(key).keep(code),
            WorkEvent::CodeSwapped { key } => self.cell(key).swap(author),
            WorkEvent::Checked { key, code, passed } => {
                if self.rivals(key).contains(&code) {
                    self.cell(key).set_verdict(author, code, passed);
                }
            }
            WorkEvent::HintTaken { key } => {
                let cell = self.cell(key);
                cell.hints = cell.hints.saturating_add(1);
            }
            WorkEvent::SolutionSeen { key } => {
                self.revealed.insert(key.to_owned());
            }
            WorkEvent::Answered { key, answer } => {
                let answers = self.answers.entry(key.to_owned()).or_default();
                if answers.first.get().is_none() {
                    answers.first.set(author, answer.clone());
                }
                answers.latest.set(author, answer.clone());
            }
            WorkEvent::Solved { key } => {
                self.solved.insert(key.to_owned());
            }
            WorkEvent::ProgramNamed { key, name } => self
                .program_names
                .entry(key.to_owned())
                .or_default()
                .set(author, programs::tidy(name)),
            WorkEvent::Tried { key, id, attempt } => {
                let tries = self.tries.entry(key.to_owned()).or_default();
                tries.entry(id.to_owned()).or_default().set(author, attempt.clone());
            }
            WorkEvent::QuizFinished { key } => {
                self.finished.insert(key.to_owned());
            }
            WorkEvent::SlidersSet { key, settings } => self.set_sliders(author, key, settings),
        }
    }

    fn cell(&mut self, key: &str) -> &mut Code {
        self.code.entry(key.to_owned()).or_default()
    }

    /// Touches only those that have moved, so that another copy's changes to the rest survive a join.
    fn set_sliders(&mut self, author: &Author, key: &str, settings: &Settings) {
        for (name, kept) in self.sliders.get_mut(key).into_iter().flatten() {
            if !settings.contains_key(name) {
                kept.clear();
            }
        }
        for (name, value) in settings {
            let kept = self.sliders.entry(key.to_owned()).or_default().entry(name.clone());
            let kept = kept.or_default();
            if kept.get() != Some(value) {
                kept.set(author, value.clone());
            }
        }
    }
}
