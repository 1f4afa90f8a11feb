//! The search for a few small edits that make failing code pass. It is held to an amount of work and not
//! to a time, so that it gives the same answer on every machine.

use super::Failing;
use crate::lesson::Datum;
use crate::python::answer_key::{Behaviour, Case, Trial, close};
use crate::python::tree::{Edit, Slip, Tree, Vocabulary, edits};
use crate::python::vm::Function;

/// In units of about the time that one step takes. Compiling is the greater part.
const MOST_WORK: u64 = 9_000_000;
const WORK_TO_COMPILE: u64 = 1500;
const WORK_OF_A_BYTE: u64 = 20;
const WORK_OF_A_CALL: u64 = 120;
/// Where an exercise has `accept`, the steps that are counted are only those of that.
const WORK_OF_A_JUDGED_CALL: u64 = 4500;
/// An edit can make a loop endless.
const MOST_STEPS: u64 = 20_000;
const MOST_BYTES: usize = 4000;
const MOST_EDITS: usize = 3;
/// How many of the cases that fail, and of those that pass, show whether an edit helps.
const PROBES: [usize; 2] = [6, 4];
/// All the edits of one kind of likelihood are tried before any that helps is followed up.
const ROUNDS: [Slip; 2] = [Slip::Name, Slip::Missing];

/// The first edit.
pub struct Repair {
    pub slip: Slip,
    pub line: usize,
    pub rest: Rest,
}

/// What is left to do after it.
#[derive(PartialEq)]
pub enum Rest {
    Nothing,
    SameAgain,
    Edits,
    /// The code then makes these of the exercise's mistakes.
    Mistakes(Vec<usize>),
    /// It puts some cases right and none wrong, and no more is known.
    Unknown,
}

impl Repair {
    /// Whether the code was brought to pass.
    pub fn is_whole(&self) -> bool {
        matches!(self.rest, Rest::Nothing | Rest::SameAgain | Rest::Edits)
    }
}

/// An edit after which the code is nearer to passing.
struct Lead {
    edit: Edit,
    code: String,
    /// On each probe, the share of the answer that is right.
    marks: Vec<f64>,
    gain: f64,
    mistakes: Option<Vec<usize>>,
}

impl Lead {
    /// A likely edit is worth more, as is one that leaves only known mistakes.
    fn worth(&self) -> f64 {
        let bonus = |earned: bool| if earned { 2.0 } else { 0.0 };
        self.gain + bonus(self.mistakes.is_some()) + bonus(self.edit.slip <= Slip::ExtraCall)
    }
}

enum Tried {
    Passes,
    Helps(Lead),
    Fails,
}

struct Search<'a> {
    failing: &'a Failing<'a>,
    vocabulary: Vocabulary,
    /// Indices of cases.
    probes: Vec<usize>,
    work: u64,
    /// The best first edit that has not led to a pass.
    best: Option<Lead>,
}

pub fn search(failing: &Failing<'_>) -> Option<Repair> {
    if failing.code.trim().len() > MOST_BYTES {
        return None;
    }
    // The last cases are drawn by chance, so they are the least likely to pass by luck.
    let among = |passed: bool, count| {
        (0..failing.trials.len())
            .rev()
            .filter(move |&index| failing.trials[index].passed == passed)
            .take(count)
    };
    let probes: Vec<usize> = among(false, PROBES[0]).chain(among(true, PROBES[1])).collect();
    let marks: Vec<f64> = probes
        .iter()
        .map(|&index| mark(&failing.trials[index], &failing.key.cases[index]))
        .collect();
    let vocabulary = Vocabulary::of(&failing.key.spec.solution);
    let mut search = Search { failing, vocabulary, probes, work: 0, best: None };
    if let Some(edits) = search.from(failing.code, &marks, 1, MOST_WORK) {
        let first = edits.iter().min_by_key(|edit| edit.line)?;
        let rest = match edits.iter().map(Edit::places).sum() {
            1 => Rest::Nothing,
            _ if edits.iter().all(|edit| edit.slip == first.slip) => Rest::SameAgain,
            _ => Rest::Edits,
        };
        return Some(Repair { slip: first.slip, line: first.line, rest });
    }
    let Lead { edit, mistakes, .. } = search.best?;
    Some(Repair {
        slip: edit.slip,
        line: edit.line,
        // An unlikely edit can turn any code into a mistake that its author never made.
        rest: mistakes
            .filter(|_| edit.slip <= Slip::Brackets)
            .map_or(Rest::Unknown, Rest::Mistakes),
    })
}

/// From 0 to 1.
fn mark(trial: &Trial, case: &Case) -> f64 {
    let yours = trial.outcome.as_ref().map(Datum::numbers).unwrap_or_default();
    let expected = case.expected.numbers();
    if trial.passed {
        1.0
    } else if yours.len() == expected.len() {
        let right = yours.iter().zip(&expected).filter(|&(&a, &b)| close(a, b)).count();
        right as f64 / (expected.len() + 1) as f64
    } else {
        0.0
    }
}

impl Search<'_> {
    /// The edits that make `code` pass, if they are found before the work reaches `limit`.
    fn from(&mut self, code: &str, marks: &[f64], depth: usize, limit: u64) -> Option<Vec<Edit>> {
        let key = self.failing.key;
        let all = edits(&Tree::parse(code)?, &self.vocabulary, &key.spec.name, &key.list_args());
        self.work += all.len() as u64 * WORK_OF_A_CALL;
        let mut all = all.into_iter().peekable();
        for last in ROUNDS {
            let mut leads = Vec::new();
            while let Some(edit) = all.next_if(|edit| edit.slip <= last && self.work < limit) {
                match self.attempt(&edit, code, marks) {
                    Tried::Passes => return Some(vec![edit]),
                    Tried::Helps(lead) => leads.push(lead),
                    Tried::Fails => {}
                }
            }
            leads.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
            for lead in leads.into_iter().take(if depth == 1 { 3 } else { 1 }) {
                let share = self.work + limit.saturating_sub(self.work) / 2;
                let rest = (depth < MOST_EDITS)
                    .then(|| self.from(&lead.code, &lead.marks, depth + 1, share));
                if let Some(rest) = rest.flatten() {
                    return Some([vec![lead.edit], rest].concat());
                }
                if depth == 1 {
                    self.consider(lead);
                }
            }
        }
        None
    }

    /// Without a pass to show for it, an edit is believed only if it is a likely one that puts much right.
    fn consider(&mut self, lead: Lead) {
        let is_telling =
            lead.gain >= 1.0 || (lead.mistakes.is_some() && lead.edit.slip <= Slip::Brackets);
        if is_telling && self.best.as_ref().is_none_or(|best| best.worth() < lead.worth()) {
            self.best = Some(lead);
        }
    }

    fn attempt(&mut self, edit: &Edit, code: &str, marks: &[f64]) -> Tried {
        let (code, tester) = (edit.apply(code), self.failing.tester);
        self.work += WORK_TO_COMPILE + WORK_OF_A_BYTE * code.trim().len() as u64;
        tester.machine.try_out(MOST_STEPS, || {
            let Ok(function) = tester.load(&code) else { return Tried::Fails };
            let mut run = Run {
                failing: self.failing,
                function,
                trials: vec![None; self.failing.trials.len()],
                work: &mut self.work,
            };
            if run.trial(self.probes[0]).outcome.is_err()
                && self.failing.trials[self.probes[0]].outcome.is_ok()
            {
                return Tried::Fails;
            }
            let mut order = self.probes.iter().copied().chain(0..run.trials.len());
            if order.all(|index| run.trial(index).passed) {
                return Tried::Passes;
            }
            let mut after = Vec::new();
            for (&index, &before) in self.probes.iter().zip(marks) {
                after.push(mark(run.trial(index), &self.failing.key.cases[index]));
                if after.last().is_some_and(|&after| after < before) {
                    return Tried::Fails;
                }
            }
            let gain = after.iter().sum::<f64>() - marks.iter().sum::<f64>();
            let mistakes = run.known(&self.probes).map(|known| known.mistakes.clone());
            if gain > 0.0 || mistakes.is_some() {
                Tried::Helps(Lead { edit: edit.clone(), code, marks: after, gain, mistakes })
            } else {
                Tried::Fails
            }
        })
    }
}

/// One edited function, which is put to each case only when that is asked about.
struct Run<'a, 'w> {
    failing: &'a Failing<'a>,
    function: Function,
    trials: Vec<Option<Trial>>,
    work: &'w mut u64,
}

impl<'a> Run<'a, '_> {
    fn trial(&mut self, index: usize) -> &Trial {
        let Failing { tester, key, .. } = self.failing;
        self.trials[index].get_or_insert_with(|| {
            let trial = tester.trial(&self.function, &key.cases[index]);
            *self.work +=
                if key.spec.accept.is_some() { WORK_OF_A_JUDGED_CALL } else { WORK_OF_A_CALL }
                    + tester.machine.steps_taken();
            trial
        })
    }

    /// The known mistakes that it makes, unless the code made those before any edit.
    fn known(&mut self, probes: &[usize]) -> Option<&'a Behaviour> {
        let Failing { key, trials, .. } = *self.failing;
        let is_as_before = |behaviour| {
            trials.iter().enumerate().all(|(index, trial)| key.is_alike(index, trial, behaviour))
        };
        let mut behaviours = key.mistakes.iter().chain(&key.blends).flatten();
        let found = behaviours.find(|behaviour| {
            let mut order = probes.iter().copied().chain(0..trials.len());
            order.all(|index| key.is_alike(index, self.trial(index), behaviour))
        });
        found.filter(|behaviour| !is_as_before(behaviour))
    }
}
