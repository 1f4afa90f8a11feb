//! Programs that make several of an exercise's mistakes at once. Each wrong program is the solution with
//! some changes, and changes that do not overlap can be made together.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::python::answer_key::{Behaviour, Case, Tester};
use crate::sim::program::tokens;

const MOST_BLENDS: usize = 60;
const MOST_STEPS: u64 = 100_000;

/// Some of the solution's pieces, and what takes their place.
type Change = (Range<usize>, String);

fn pieces(code: &str) -> Vec<&str> {
    tokens::python(code).into_iter().map(|(piece, _)| piece).collect()
}

fn changes(solution: &[&str], wrong: &str) -> Vec<Change> {
    let wrong = pieces(wrong);
    let steps = capture_diff_slices(Algorithm::Myers, solution, &wrong);
    let changed = steps.iter().filter(|step| step.tag() != DiffTag::Equal);
    changed.map(|step| (step.old_range(), wrong[step.new_range()].concat())).collect()
}

/// `None` if two of the changes overlap.
fn blend(solution: &[&str], mut changes: Vec<&Change>) -> Option<String> {
    changes.sort_by_key(|(range, _)| (range.start, range.end));
    changes.dedup();
    let (mut code, mut next) = (String::new(), 0);
    for (range, text) in changes {
        code += &solution.get(next..range.start)?.concat();
        code += text;
        next = range.end;
    }
    Some(code + &solution[next..].concat())
}

/// Pairs, and then threes.
pub fn blends(tester: &Tester<'_>, cases: &[Case]) -> Vec<Behaviour> {
    let (solution, count) = (pieces(&tester.spec.solution), tester.spec.wrong.len());
    let changes: Vec<Vec<Change>> =
        tester.spec.wrong.iter().map(|wrong| changes(&solution, &wrong.code)).collect();
    let pairs = || (0..count).flat_map(|a| (a + 1..count).map(move |b| vec![a, b]));
    let threes =
        pairs().flat_map(|pair| (pair[1] + 1..count).map(move |c| vec![pair[0], pair[1], c]));
    let programs = pairs().chain(threes).filter_map(|mistakes| {
        let changes = mistakes.iter().flat_map(|&index| &changes[index]).collect();
        Some((blend(&solution, changes)?, mistakes))
    });
    let behave = |(code, mistakes): (String, Vec<usize>)| {
        tester.machine.try_out(MOST_STEPS, || {
            let outcomes = tester.outcomes(&tester.load(&code).ok()?, cases);
            Some(Behaviour { mistakes, outcomes })
        })
    };
    programs.take(MOST_BLENDS).filter_map(behave).collect()
}
