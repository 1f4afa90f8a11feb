//! One cell's code, with its rivals, its earlier versions and its verdict.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Work;
use crate::classroom::join::{Author, Join, Register, fingerprint};

const MOST_EARLIER_VERSIONS: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Code {
    /// With no value, the cell shows its starter.
    pub text: Register<String>,
    /// Each text, with a number that is higher the later it was put aside.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub earlier: BTreeMap<String, u32>,
    pub check: Register<Check>,
    /// A text that passed and has been edited since. It is kept if the new one fails.
    pub last_passing: Register<String>,
    pub hints: u32,
}

/// A verdict belongs to the text that earned it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    /// The text's fingerprint.
    pub of: String,
    pub passed: bool,
}

impl Join for Code {
    fn join(&mut self, other: &Self) {
        self.text.join(&other.text);
        self.earlier.join(&other.earlier);
        self.check.join(&other.check);
        self.last_passing.join(&other.last_passing);
        self.hints.join(&other.hints);
        self.forget_the_oldest();
    }
}

impl Code {
    /// Rivals, with the one that stands first: one that passes, or else the most edited.
    fn texts(&self) -> Vec<&str> {
        let mut texts: Vec<&str> = self.text.values().into_iter().map(String::as_str).collect();
        if texts.len() > 1 {
            texts.sort_by_key(|text| (self.verdict_on(text) != Some(true), text.trim().is_empty()));
        }
        texts
    }

    pub(super) fn verdict_on(&self, text: &str) -> Option<bool> {
        let (checks, of) = (self.check.values(), fingerprint(text));
        checks.into_iter().find(|check| check.of == of).map(|check| check.passed)
    }

    /// The latest first.
    fn kept(&self) -> Vec<&str> {
        let mut kept: Vec<(&String, &u32)> = self.earlier.iter().collect();
        kept.sort_by_key(|&(_, order)| std::cmp::Reverse(order));
        kept.into_iter().map(|(text, _)| text.as_str()).collect()
    }

    pub fn keep(&mut self, text: &str) {
        if !text.trim().is_empty() {
            let last = self.earlier.values().max().copied().unwrap_or_default();
            self.earlier.insert(text.to_owned(), last.saturating_add(1));
            self.forget_the_oldest();
        }
    }

    fn forget_the_oldest(&mut self) {
        let oldest = self.kept().into_iter().skip(MOST_EARLIER_VERSIONS).map(str::to_owned);
        for text in oldest.collect::<Vec<_>>() {
            self.earlier.remove(&text);
        }
    }

    /// Replaces the text that stands. Its rivals were not on the screen, so they are kept.
    pub(super) fn edit(&mut self, author: &Author, text: Option<&str>) {
        let texts: Vec<String> = self.texts().into_iter().map(str::to_owned).collect();
        for rival in texts.iter().filter(|&rival| *rival != texts[0]) {
            self.keep(rival);
        }
        if let Some(standing) = texts.first().filter(|text| self.verdict_on(text) == Some(true)) {
            self.last_passing.set(author, standing.clone());
        }
        match text {
            Some(text) => self.text.set(author, text.to_owned()),
            None => self.text.clear(),
        }
    }

    pub(super) fn set_verdict(&mut self, author: &Author, text: &str, passed: bool) {
        self.check.set(author, Check { of: fingerprint(text), passed });
        if !passed {
            for passing in self.last_passing.values().into_iter().cloned().collect::<Vec<_>>() {
                self.keep(&passing);
            }
        }
        self.last_passing.clear();
    }

    /// Rivals, and then each kept version in turn, going round from the text that stands.
    fn alternatives(&self) -> Vec<&str> {
        let (texts, mut kept) = (self.texts(), self.kept());
        let standing = texts.first().copied();
        let turn = kept.iter().position(|&text| Some(text) == standing).unwrap_or_default();
        kept.rotate_left(turn);
        let mut alternatives = Vec::new();
        for text in texts.into_iter().chain(kept) {
            if Some(text) != standing && !text.trim().is_empty() && !alternatives.contains(&text) {
                alternatives.push(text);
            }
        }
        alternatives
    }

    /// Swaps the text that stands for the next of its alternatives. Both are kept.
    pub(super) fn swap(&mut self, author: &Author) {
        let Some(next) = self.alternatives().first().map(|&text| text.to_owned()) else { return };
        let standing = self.texts().first().map(|&text| text.to_owned());
        // One that is kept already keeps its place, so that swapping again and again visits them all.
        for text in [next.clone()].into_iter().chain(standing) {
            if !self.earlier.contains_key(&text) {
                self.keep(&text);
            }
        }
        self.edit(author, Some(&next));
    }
}

impl Work {
    /// What the cell shows, unless that is its starter.
    pub fn code(&self, key: &str) -> Option<&str> {
        self.code.get(key)?.texts().first().copied()
    }

    /// The same, unless it is empty.
    pub fn written(&self, key: &str) -> Option<&str> {
        self.code(key).filter(|code| !code.trim().is_empty())
    }

    /// What each copy had last written there, where they clash. The one that stands is first.
    pub fn rivals(&self, key: &str) -> Vec<&str> {
        let mut texts = self.code.get(key).map(Code::texts).unwrap_or_default();
        texts.retain(|text| !text.trim().is_empty());
        texts.dedup();
        texts
    }

    /// All that the learner can bring back, in the order in which it would come.
    pub fn earlier_code(&self, key: &str) -> Vec<&str> {
        self.code.get(key).map(Code::alternatives).unwrap_or_default()
    }

    /// Whether the code that stands passes. `None` if it has not been checked. A report must not trust this.
    pub fn verdict(&self, key: &str) -> Option<bool> {
        self.code.get(key)?.verdict_on(self.written(key)?)
    }

    pub fn has_passed(&self, key: &str) -> bool {
        self.verdict(key) == Some(true)
    }

    pub fn hints_taken(&self, key: &str) -> usize {
        self.code.get(key).map_or(0, |code| code.hints as usize)
    }

    /// For a report, which works them out again.
    pub(in crate::classroom) fn forget_verdicts(&mut self) {
        self.code.values_mut().for_each(|code| code.check.clear());
    }

    /// The cells that two copies have changed in different ways.
    pub fn clashes(&self) -> impl Iterator<Item = &str> {
        self.code.keys().map(String::as_str).filter(|key| self.rivals(key).len() > 1)
    }
}
