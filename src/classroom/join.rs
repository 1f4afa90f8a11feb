//! The parts that a workbook is made of, each with the one way in which two copies of it meet.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;

use crate::platform;

/// Joining is commutative, associative and idempotent, so copies may meet in any order and any
/// number of times, and still agree.
pub trait Join {
    fn join(&mut self, other: &Self);
}

impl Join for u32 {
    fn join(&mut self, other: &Self) {
        *self = (*self).max(*other);
    }
}

impl Join for BTreeSet<String> {
    fn join(&mut self, other: &Self) {
        self.extend(other.iter().cloned());
    }
}

impl<T: Join + Default> Join for BTreeMap<String, T> {
    fn join(&mut self, other: &Self) {
        for (key, theirs) in other {
            self.entry(key.clone()).or_default().join(theirs);
        }
    }
}

/// Stands for `text` in a workbook, so it must be the same in every version and on every machine.
pub fn fingerprint(text: &str) -> String {
    format!("{:016x}", SipHasher13::new().hash(text.as_bytes()))
}

/// The same for any value, by its JSON.
pub fn fingerprint_of(value: &impl Serialize) -> String {
    fingerprint(&serde_json::to_string(value).unwrap_or_default())
}

pub fn fresh_id() -> String {
    format!("{:016x}", platform::fresh_seed())
}

/// One copy of a workbook, for as long as one window has it open. It says nothing of who or where.
#[derive(Debug)]
pub struct Author(String);

impl Author {
    pub fn fresh() -> Self {
        Self(fresh_id())
    }
}

/// A value that knows what it descends from, without a clock.
///
/// It counts the edits of each author. An edit replaces every value that its author could see. So
/// values that were written in ignorance of each other all survive a join, as rivals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Register<T>(BTreeMap<String, LastEdit<T>>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct LastEdit<T> {
    edits: u64,
    /// `None` once it has been replaced.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<T>,
}

impl<T> Default for Register<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Serialize> Register<T> {
    /// For a value with no history. It is its own author, so every copy that holds it agrees on that,
    /// and an edit of it in one copy replaces it in all.
    pub fn inherited(value: T) -> Self {
        Self([(fingerprint_of(&value), LastEdit { edits: 0, value: Some(value) })].into())
    }
}

impl<T> Register<T> {
    /// The rivals, the most edited first.
    pub fn values(&self) -> Vec<&T> {
        let mut edits: Vec<&LastEdit<T>> = self.0.values().collect();
        edits.sort_by_key(|edit| std::cmp::Reverse(edit.edits));
        edits.into_iter().filter_map(|edit| edit.value.as_ref()).collect()
    }

    pub fn get(&self) -> Option<&T> {
        self.best_by(|_| ())
    }

    /// Of the rivals with the least `rank`, the most edited.
    pub fn best_by<K: Ord>(&self, rank: impl Fn(&T) -> K) -> Option<&T> {
        let rivals = self.0.values().filter_map(|edit| Some((edit.value.as_ref()?, edit.edits)));
        Some(rivals.min_by_key(|&(value, edits)| (rank(value), std::cmp::Reverse(edits)))?.0)
    }

    pub fn set(&mut self, author: &Author, value: T) {
        self.clear();
        let edits = self.0.get(&author.0).map_or(0, |edit| edit.edits).saturating_add(1);
        self.0.insert(author.0.clone(), LastEdit { edits, value: Some(value) });
    }

    pub fn clear(&mut self) {
        for edit in self.0.values_mut() {
            edit.value = None;
        }
    }
}

impl<T: Clone + PartialEq + Serialize> Join for Register<T> {
    fn join(&mut self, other: &Self) {
        // One edit has two values only if a file was changed by hand. Any fixed order settles that.
        let rank = |edit: &LastEdit<T>| (edit.edits, edit.value.is_none(), fingerprint_of(edit));
        for (author, theirs) in &other.0 {
            if self.0.get(author).is_none_or(|mine| mine != theirs && rank(mine) < rank(theirs)) {
                self.0.insert(author.clone(), theirs.clone());
            }
        }
    }
}
