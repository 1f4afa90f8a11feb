//! Verdicts that have been reached, so that the same code is not judged twice.

use std::collections::HashMap;
use std::hash::{BuildHasher as _, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::python::{Source, Verdict};

#[derive(Debug, Default)]
pub struct Verdicts {
    /// So it may hold those of code that cannot be trusted.
    pub is_of_one_learner: bool,
    hasher: RandomState,
    /// By a hash of the exercise and the code.
    known: Mutex<HashMap<u64, Known>>,
}

#[derive(Debug)]
struct Known {
    verdict: Verdict,
    is_used: bool,
}

impl Verdicts {
    pub fn of_one_learner() -> Self {
        Self { is_of_one_learner: true, ..Self::default() }
    }

    fn known(&self) -> MutexGuard<'_, HashMap<u64, Known>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn recall(&self, key: &str, sources: &[Source]) -> Option<Verdict> {
        let mut all = self.known();
        let known = all.get_mut(&self.hasher.hash_one((key, sources)))?;
        known.is_used = true;
        Some(known.verdict.clone())
    }

    pub fn keep(&self, key: &str, sources: &[Source], verdict: Verdict) {
        self.known().insert(self.hasher.hash_one((key, sources)), Known { verdict, is_used: true });
    }

    /// Drops those that have not been wanted since this was last called.
    pub fn forget_unused(&self) {
        self.known().retain(|_, known| std::mem::take(&mut known.is_used));
    }
}
