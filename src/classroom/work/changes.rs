//! Work as it travels in a live class.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use super::{Code, Work, standing};
use crate::classroom::join::Register;
use crate::lesson::Answer;

/// What stands between a question's key and a round's number. No lesson's id has it.
pub(super) const ROUND: &str = "@";

/// The name in a workbook of the answer to a question that a teacher holds, each time that it is asked.
pub fn round_key(key: &str, round: u32) -> String {
    [key, ROUND, itoa::Buffer::new().format(round)].concat()
}

fn changed<T: Clone + PartialEq>(
    now: &BTreeMap<String, T>,
    then: &BTreeMap<String, T>,
) -> BTreeMap<String, T> {
    let changed = now.iter().filter(|&(key, value)| then.get(key) != Some(value));
    changed.map(|(key, value)| (key.clone(), value.clone())).collect()
}

fn added(now: &BTreeSet<String>, then: &BTreeSet<String>) -> BTreeSet<String> {
    now.difference(then).cloned().collect()
}

impl Work {
    /// Joined to `then`, it gives what joining all of this would.
    #[must_use]
    pub fn changes_since(&self, then: &Self) -> Self {
        let mut code = changed(&self.code, &then.code);
        for (key, cell) in &mut code {
            if let Some(old) = then.code.get(key) {
                cell.earlier = changed(&cell.earlier, &old.earlier);
            }
        }
        Self {
            ids: added(&self.ids, &then.ids),
            name: if self.name == then.name { Register::default() } else { self.name.clone() },
            code,
            answers: changed(&self.answers, &then.answers),
            sliders: changed(&self.sliders, &then.sliders),
            solved: added(&self.solved, &then.solved),
            revealed: added(&self.revealed, &then.revealed),
            program_names: changed(&self.program_names, &then.program_names),
            tries: changed(&self.tries, &then.tries),
            finished: added(&self.finished, &then.finished),
        }
    }

    /// The verdicts of `marked` take the place of all that it has. Each still belongs to the text that earned it.
    pub fn take_verdicts(&mut self, marked: &Self) {
        for (key, Code { check, .. }) in &mut self.code {
            *check = marked.code.get(key).map(|cell| cell.check.clone()).unwrap_or_default();
        }
    }

    /// Whether the question was answered or skipped with no teacher holding it, which shows its truth.
    pub fn was_not_held(&self, key: &str) -> bool {
        let Some(first) = self.first_answer(key) else { return false };
        let rounds = [key, ROUND].concat();
        let later = self.answers.range::<str, _>((Bound::Included(&*rounds), Bound::Unbounded));
        let mut in_rounds = later.take_while(|(key, _)| key.starts_with(&rounds));
        !in_rounds.any(|(_, held)| standing(&held.first) == Some(first))
    }

    /// An answer from before the teacher held the question counts for the first round.
    pub fn answer_in_round(&self, key: &str, round: u32) -> Option<&Answer> {
        let earlier = || self.first_answer(key).filter(|_| round == 1 && self.was_not_held(key));
        let in_round = self.first_answer(&round_key(key, round));
        in_round.or_else(earlier).filter(|&answer| *answer != Answer::Skipped)
    }
}
