//! What is plainly so of failing code, whatever its cause.

use super::Failing;
use crate::lesson::Datum;
use crate::python::answer_key::{Case, close};
use crate::python::tree::{Definition, Tree};

/// A pattern among fewer cases than this could be chance.
const ENOUGH_CASES: usize = 4;
/// How far a case may be moved to be rid of an edge.
const NUDGES: [f64; 4] = [1e-3, -1e-3, 1.0, -1.0];
const MOST_STEPS: u64 = 100_000;

/// The id of a general mistake, and what to say of it.
pub fn observe(failing: &Failing<'_>, tree: &Tree<'_>) -> Option<(String, String)> {
    let observations: [(&str, &dyn Fn() -> Option<String>); 5] = [
        ("unchanged", &|| unchanged(failing)),
        ("unused-argument", &|| unused_argument(failing, tree)),
        ("one-component", &|| one_component(failing)),
        ("edge", &|| edge(failing)),
        ("negatives", &|| negatives(failing)),
    ];
    observations.into_iter().find_map(|(id, observe)| Some((id.to_owned(), observe()?)))
}

/// The line that the answer is worked out on, if there is only one that it could be.
pub fn suspect(tree: &Tree<'_>) -> Option<(usize, String)> {
    let [line] = Vec::from_iter(tree.working_lines())[..] else { return None };
    Some((line, "Look at the formula on this line, and hold it against the lesson's.".to_owned()))
}

fn failed<'a>(failing: &Failing<'a>) -> impl Iterator<Item = &'a Case> {
    let cases = failing.key.cases.iter().zip(failing.trials);
    cases.filter(|(_, trial)| !trial.passed).map(|(case, _)| case)
}

fn definition(tree: &Tree<'_>, name: &str) -> Option<Definition> {
    tree.definitions().into_iter().rfind(|each| each.name == name && !each.is_nested)
}

fn unchanged(Failing { key, trials, .. }: &Failing<'_>) -> Option<String> {
    let comes_back = |place: &usize| {
        let same = |(case, trial): (&Case, &crate::python::answer_key::Trial)| {
            trial.outcome.as_ref().is_ok_and(|yours| yours.matches(&case.args[*place], &close))
        };
        key.cases.iter().zip(*trials).all(same)
    };
    let name = &key.spec.args[(0..key.spec.args.len()).find(comes_back)?];
    Some(format!(
        "Your function gives {name} back just as it came in. A value that you work out has to be stored, or returned."
    ))
}

fn unused_argument(Failing { key, .. }: &Failing<'_>, tree: &Tree<'_>) -> Option<String> {
    let own = definition(tree, &key.spec.name)?;
    let needless = definition(&Tree::parse(&key.spec.solution)?, &key.spec.name)?.unused;
    let unused = own
        .unused
        .iter()
        .filter(|place| !needless.contains(place) && **place < key.spec.args.len());
    let names: Vec<&str> = unused.map(|&place| own.args[place].as_str()).collect();
    let them = if names.len() == 1 { "it" } else { "them" };
    (!names.is_empty()).then(|| {
        format!(
            "Your function never uses {}, and the answer depends on {them}.",
            names.join(" or ")
        )
    })
}

fn one_component(failing: &Failing<'_>) -> Option<String> {
    failed(failing).nth(ENOUGH_CASES - 1)?;
    let Failing { key, trials, .. } = *failing;
    let pairs = trials
        .iter()
        .zip(&key.cases)
        .map(|(trial, case)| trial.outcome.as_ref().ok()?.vector().zip(case.expected.vector()));
    let pairs: Vec<_> = pairs.collect::<Option<_>>()?;
    let is_right =
        |axis: usize| pairs.iter().all(|(yours, expected)| close(yours[axis], expected[axis]));
    let (right, wrong) =
        if is_right(0) { ("x", "y") } else { is_right(1).then_some(("y", "x"))? };
    Some(format!(
        "The {right} of your answer is always right, so look at how you work out the {wrong}."
    ))
}

/// Each case that fails has a very near neighbour that passes.
fn edge(failing: &Failing<'_>) -> Option<String> {
    let Failing { tester, key, function, trials, .. } = *failing;
    let is_continuous = |index: usize| {
        key.cases.iter().any(|case| {
            let numbers = Datum::List(case.args.clone()).numbers();
            numbers.get(index).is_some_and(|number| number.fract() != 0.0)
        })
    };
    let holds = tester.machine.try_out(MOST_STEPS, || {
        let solution = tester.load(&key.spec.solution).ok()?;
        let has_passing_neighbour = |case: &Case| {
            let whole = Datum::List(case.args.clone());
            let numbers =
                whole.numbers().into_iter().enumerate().filter(|&(index, _)| is_continuous(index));
            numbers
                .flat_map(|(index, number)| {
                    NUDGES.map(|nudge| whole.with_number(index, number + nudge))
                })
                .any(|near| {
                    let args = near.items().unwrap_or_default().to_vec();
                    tester
                        .case(&solution, args)
                        .is_ok_and(|near| tester.trial(function, &near).passed)
                })
        };
        Some(
            2 * failed(failing).count() < trials.len()
                && failed(failing).all(has_passing_neighbour),
        )
    });
    holds?.then(|| "Your code is right except at an edge: where two things are equal or very nearly so, or something is 0.".to_owned())
}

fn negatives(failing: &Failing<'_>) -> Option<String> {
    let has_negative =
        |case: &Case| case.args.iter().flat_map(Datum::numbers).any(|number| number < 0.0);
    let gives_negative = |case: &Case| case.expected.numbers().iter().any(|&number| number < 0.0);
    let explains = |test: &dyn Fn(&Case) -> bool| {
        let others = failing.key.cases.iter().filter(|case| !test(case)).count();
        others >= ENOUGH_CASES
            && failed(failing).count() >= ENOUGH_CASES
            && failed(failing).all(test)
    };
    if explains(&gives_negative) {
        Some(
            "Your code is right except when the answer should have a negative number in it."
                .to_owned(),
        )
    } else {
        explains(&has_negative)
            .then(|| "Your code is right except when it is given a negative number.".to_owned())
    }
}
