//! Whose work it is, and whether two copies are one learner's.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher as _, BuildHasherDefault, DefaultHasher};

use unicode_normalization::UnicodeNormalization as _;
use unicode_normalization::char::is_combining_mark;

use super::Work;
use crate::classroom::join::{Join as _, fingerprint_of, fresh_id};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kinship {
    /// They began as one workbook, and no name says otherwise.
    Copies,
    /// Two workbooks under one name, or one under two names. Only a person can tell.
    Unclear,
    Strangers,
}

/// With single spaces, and with accents composed, since macOS may give them apart from their letters.
pub fn tidy_name(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

/// The same for any two ways of typing one name.
pub fn name_key(name: &str) -> String {
    tidy_name(&name.to_lowercase())
}

/// Sorts a letter with an accent beside the plain one, and no name last.
pub fn alphabetical(name: &str) -> (bool, String, String) {
    let key = name_key(name);
    let mut plain = String::new();
    for letter in key.nfd().filter(|&letter| !is_combining_mark(letter)) {
        // Unicode does not take these apart.
        match letter {
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'þ' => plain.push_str("th"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' | 'ð' => plain.push('d'),
            'ħ' => plain.push('h'),
            'ı' => plain.push('i'),
            _ => plain.push(letter),
        }
    }
    (key.is_empty(), plain, key)
}

impl Work {
    /// Empty until the learner has given one.
    pub fn name(&self) -> &str {
        self.name.get().map_or("", String::as_str)
    }

    pub fn is_named(&self, name: &str) -> bool {
        !self.name().is_empty() && name_key(self.name()) == name_key(name)
    }

    /// Empty only for a file of format 1 that was never handed in.
    pub fn ids(&self) -> &BTreeSet<String> {
        &self.ids
    }

    /// Work that had no id gets the same one on every computer that it is on.
    pub(in crate::classroom) fn ensure_id(&mut self) {
        if self.ids.is_empty() {
            self.ids.insert(if self.has_begun() { fingerprint_of(self) } else { fresh_id() });
        }
    }

    pub fn kinship(&self, other: &Self) -> Kinship {
        let one_origin = !self.ids.is_disjoint(&other.ids);
        let one_name = self.is_named(other.name());
        let unnamed = self.name().is_empty() || other.name().is_empty();
        if one_origin && (one_name || unnamed) {
            Kinship::Copies
        } else if one_origin || one_name {
            Kinship::Unclear
        } else {
            Kinship::Strangers
        }
    }

    /// Whether two versions of one file are one learner's. Here the file itself is evidence.
    pub(in crate::classroom) fn shares_a_file_with(&self, other: &Self) -> bool {
        let mut names = self.name.clone();
        names.join(&other.name);
        let names: BTreeSet<String> =
            names.values().into_iter().map(|name| name_key(name)).collect();
        let unrelated =
            !self.ids.is_empty() && !other.ids.is_empty() && self.ids.is_disjoint(&other.ids);
        self.is_blank()
            || other.is_blank()
            || self.is_named(other.name())
            || (!unrelated && names.len() <= 1)
    }

    /// Hashes of what was done, each of a thing and of its value, for work that has no id to be known
    /// by. No copy ever changes a first answer, and a text is its own thing.
    pub(in crate::classroom) fn traces(&self) -> BTreeMap<u64, u64> {
        let hash = |text: &str| BuildHasherDefault::<DefaultHasher>::new().hash_one(text);
        let answers = self
            .answers
            .keys()
            .map(|key| (hash(key), hash(&fingerprint_of(&self.first_answer(key)))));
        let texts = self
            .code
            .keys()
            .flat_map(|key| self.written(key).into_iter().chain(self.earlier_code(key)));
        let marks = texts.chain(self.solved.iter().map(String::as_str));
        answers.chain(marks.map(|text| (hash(text), 0))).collect()
    }
}
