//! Brings together what two windows have done to one workbook.

use std::collections::{BTreeMap, BTreeSet};

use super::sliders::Sliders;
use super::{Answers, Workbook};

/// One thing as both windows last saw it, as this one has it, and as the other has saved it.
struct Versions<'a, T> {
    base: &'a T,
    mine: &'a T,
    theirs: &'a T,
}

impl<'a, T> Versions<'a, T> {
    fn of<U>(&self, part: impl Fn(&'a T) -> &'a U) -> Versions<'a, U> {
        Versions { base: part(self.base), mine: part(self.mine), theirs: part(self.theirs) }
    }
}

impl<T: Clone + PartialEq> Versions<'_, T> {
    /// The one that has changed. If both have, this window's.
    fn pick(&self) -> T {
        if self.mine == self.base { self.theirs } else { self.mine }.clone()
    }
}

impl Versions<'_, BTreeSet<String>> {
    fn members(&self) -> BTreeSet<String> {
        let stays = |member: &&String| {
            !self.base.contains(*member)
                || (self.mine.contains(*member) && self.theirs.contains(*member))
        };
        self.mine.union(self.theirs).filter(stays).cloned().collect()
    }
}

impl<V: Clone + PartialEq> Versions<'_, BTreeMap<String, V>> {
    /// `settle` is given a key whose value both have changed, with mine and theirs. A change
    /// outweighs a removal.
    fn entries(&self, mut settle: impl FnMut(&str, &V, &V) -> V) -> BTreeMap<String, V> {
        let keys: BTreeSet<&String> = self.mine.keys().chain(self.theirs.keys()).collect();
        let merged = keys.into_iter().filter_map(|key| {
            let value = match [self.base, self.mine, self.theirs].map(|map| map.get(key)) {
                [base, mine, theirs] if mine == base || mine == theirs => theirs.cloned(),
                [base, mine, theirs] if theirs == base => mine.cloned(),
                [_, Some(mine), Some(theirs)] => Some(settle(key, mine, theirs)),
                [_, mine, theirs] => mine.or(theirs).cloned(),
            };
            Some((key.clone(), value?))
        });
        merged.collect()
    }
}

/// Where both have changed the same code, the other window's is kept as an earlier version.
pub fn merge(base: &Workbook, mine: &Workbook, theirs: &Workbook) -> Workbook {
    let all = Versions { base, mine, theirs };
    let mut displaced = Vec::new();
    let mut merged = Workbook {
        format: mine.format,
        id: all.of(|book| &book.id).pick(),
        name: all.of(|book| &book.name).pick(),
        handed_in: all.of(|book| &book.handed_in).pick(),
        code: all.of(|book| &book.code).entries(|key, mine, theirs| {
            displaced.push((key.to_owned(), theirs.clone()));
            mine.clone()
        }),
        earlier: all.of(|book| &book.earlier).entries(|_, mine, theirs| {
            theirs.iter().filter(|code| !mine.contains(code)).chain(mine).cloned().collect()
        }),
        place: all.of(|book| &book.place).pick(),
        theme: all.of(|book| &book.theme).pick(),
        text_percent: all.of(|book| &book.text_percent).pick(),
        sliders: Sliders(all.of(|book| &book.sliders.0).entries(|key, mine, theirs| {
            let base = &base.sliders.0.get(key).cloned().unwrap_or_default();
            Versions { base, mine, theirs }.entries(|_, mine, _| mine.clone())
        })),
        keys: all.of(|book| &book.keys).pick(),
        answers: all.of(|book| &book.answers).entries(|_, mine, theirs| Answers {
            first: theirs.first.clone(),
            latest: mine.latest.clone(),
        }),
        solved: all.of(|book| &book.solved).members(),
        passed: all.of(|book| &book.passed).members(),
        revealed: all.of(|book| &book.revealed).members(),
        my_rules: all.of(|book| &book.my_rules).pick(),
        teacher_notes: all.of(|book| &book.teacher_notes).pick(),
        projector: all.of(|book| &book.projector).pick(),
        game: all.of(|book| &book.game).pick(),
        rest: all.of(|book| &book.rest).entries(|_, mine, _| mine.clone()),
    };
    displaced.into_iter().for_each(|(key, code)| merged.keep_earlier(&key, code));
    merged
}
