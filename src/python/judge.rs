//! From what an answer did to a verdict. It is behaviour that is compared, never text.

use super::explain::{self, Raised};
use super::{Case, Problem, Verdict};
use crate::lesson::{Datum, Mistake, Spec};

pub type Outcome = Result<Datum, Raised>;

/// One case: its arguments, the solution's answer and the learner's.
pub struct Trial<'a> {
    pub args: &'a [Datum],
    pub expected: &'a Datum,
    pub outcome: Outcome,
    /// It returned nothing, and left its arguments as they were.
    pub idle: bool,
    pub passed: bool,
}

pub fn close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-7 * (1.0 + a.abs().min(b.abs()))
}

/// With `any_order`, a list is also the same as its reverse.
fn same(a: &Outcome, b: &Outcome, any_order: bool) -> bool {
    match (a, b) {
        (Ok(Datum::List(a)), Ok(b))
            if any_order && Datum::List(a.iter().rev().cloned().collect()).matches(b, &close) =>
        {
            true
        }
        (Ok(a), Ok(b)) => a.matches(b, &close),
        (Err(a), Err(b)) => a.kind == b.kind,
        _ => false,
    }
}

/// `trials` start with the exercise's own cases. `behaviours` are what its wrong programs do.
pub fn verdict(
    spec: &Spec,
    trials: &[Trial<'_>],
    behaviours: &[Vec<Outcome>],
    output: String,
) -> Verdict {
    let case = |trial: &Trial<'_>| Case {
        call: format!(
            "{}({})",
            spec.name,
            trial.args.iter().map(Datum::to_string).collect::<Vec<_>>().join(", ")
        ),
        yours: trial.outcome.as_ref().map_or_else(|raised| raised.kind.clone(), Datum::to_string),
        expected: trial.expected.to_string(),
        passed: trial.passed,
    };
    let mut verdict = Verdict {
        cases: trials.iter().take(spec.cases.len()).map(case).collect(),
        output,
        ..Verdict::default()
    };
    let Some(index) = trials.iter().position(|trial| !trial.passed) else { return verdict };

    let (first, shown) = (&trials[index], case(&trials[index]));
    let example = match &first.outcome {
        Err(_) => format!("It happens with {}.", shown.call),
        Ok(_) if index >= spec.cases.len() => format!(
            "The cases that are shown pass, but {} gave {} and should give {}.",
            shown.call, shown.yours, shown.expected
        ),
        Ok(_) => {
            format!("{} gave {}, and should give {}.", shown.call, shown.yours, shown.expected)
        }
    };
    let idle = trials.iter().all(|trial| trial.idle);
    let named = known(spec, trials, behaviours)
        .filter(|_| !idle)
        .map(|mistake| (mistake.id.as_str(), mistake.why.as_str()));
    let named = named.or_else(|| general(trials, !verdict.output.is_empty()));
    let raised = trials
        .iter()
        .find_map(|trial| trial.outcome.as_ref().err())
        .filter(|_| named.is_some() || first.outcome.is_err());
    let (advice, line) =
        (named.map(|(_, why)| why.to_owned()), raised.and_then(|raised| raised.line));
    let advice = match (advice, raised) {
        (Some(why), Some(raised)) if first.outcome.is_err() => {
            format!("{why} Python says: {}: {}.", raised.kind, raised.message)
        }
        (Some(why), _) => why,
        (None, Some(raised)) => {
            format!("{}.", explain::exception(raised).message.trim_end_matches('.'))
        }
        (None, None) => "This is not right yet.".to_owned(),
    };
    verdict.mistake = named.map(|(id, _)| id.to_owned());
    verdict.problem = Some(Problem { message: format!("{advice} {example}"), line });
    verdict
}

fn known<'a>(
    spec: &'a Spec,
    trials: &[Trial<'_>],
    behaviours: &[Vec<Outcome>],
) -> Option<&'a Mistake> {
    // An error of the same kind on every case says too little to tell one slip from another.
    let telling = trials.iter().any(|trial| trial.outcome.is_ok());
    let alike = |(trial, outcome): (&Trial<'_>, &Outcome)| {
        let both_right = trial.passed && same(outcome, &Ok(trial.expected.clone()), false);
        both_right || same(&trial.outcome, outcome, spec.accept.is_some())
    };
    let behaves = |behaviour: &Vec<Outcome>| telling && trials.iter().zip(behaviour).all(alike);
    let says = |words: &String| {
        trials
            .iter()
            .any(|trial| trial.outcome.as_ref().is_err_and(|raised| raised.message.contains(words)))
    };
    let by_behaviour = spec
        .wrong
        .iter()
        .zip(behaviours)
        .find(|(_, behaviour)| behaves(behaviour))
        .map(|(mistake, _)| mistake);
    by_behaviour
        .or_else(|| spec.wrong.iter().find(|mistake| mistake.error.as_ref().is_some_and(says)))
}

/// A kind of mistake that any exercise can have.
fn general(trials: &[Trial<'_>], printed: bool) -> Option<(&'static str, &'static str)> {
    let failed = trials.iter().filter(|trial| !trial.passed);
    let failed: Vec<(&Trial<'_>, &Datum)> =
        failed.map(|trial| Some((trial, trial.outcome.as_ref().ok()?))).collect::<Option<_>>()?;
    let all = |test: &dyn Fn(&Datum, &Datum) -> bool| {
        failed.iter().all(|(trial, yours)| test(yours, trial.expected))
    };
    // A general mistake has to explain the cases that passed as well.
    let always = |test: &dyn Fn(&Datum, &Datum) -> bool| {
        trials
            .iter()
            .all(|trial| trial.outcome.as_ref().is_ok_and(|yours| test(yours, trial.expected)))
    };
    let rounded = |yours: f64, expected: f64| {
        let to = |scale: f64| {
            close((yours * scale).round(), yours * scale) && (yours - expected).abs() * scale < 1.0
        };
        [1.0, 10.0, 100.0, 1e3, 1e4, 1e5, 1e6].into_iter().any(to)
    };
    let swapped = |yours: &Datum, expected: &Datum| {
        yours
            .vector()
            .zip(expected.vector())
            .is_some_and(|(a, b)| close(a.x, b.y) && close(a.y, b.x))
    };
    let is_truth = matches!(failed[0].0.expected, Datum::Bool(_));

    Some(match () {
        () if trials.iter().all(|trial| trial.idle) && printed => (
            "no-return",
            "Your function prints its answer, but does not return it. print only shows a value to you. The game needs it handed back, with return.",
        ),
        () if trials.iter().all(|trial| trial.idle) => (
            "no-return",
            "Your function does not return anything. End it with a line that starts with return.",
        ),
        () if all(&|yours, _| *yours == Datum::Nothing) => (
            "no-return",
            "In some cases your function ends without a return. Every way through it needs one.",
        ),
        () if failed
            .iter()
            .any(|(_, yours)| yours.numbers().iter().any(|number| !number.is_finite())) =>
        {
            ("not-finite", "Your answer has something in it that is not an ordinary number.")
        }
        () if all(&|yours, expected| {
            matches!(yours, Datum::Text(_)) && !matches!(expected, Datum::Text(_))
        }) =>
        {
            ("wrong-shape", "Your answer is text. Leave off the quotation marks.")
        }
        () if all(&|yours, expected| !yours.matches(expected, &|_, _| true))
            && failed[0].0.expected.numbers().len() == trials[0].expected.numbers().len() =>
        {
            (
                "wrong-shape",
                "Your answer has the wrong shape. Check whether it should be one number or a list, and how long the list is.",
            )
        }
        () if is_truth => return None,
        () if always(&|yours, expected| yours.matches(expected, &|a, b| close(a, -b))) => (
            "sign-flipped",
            "Every number has the wrong sign. Look for a subtraction that is the wrong way round.",
        ),
        () if always(&swapped) => (
            "components-swapped",
            "The two components are the wrong way round. x comes first, and then y.",
        ),
        () if always(&|yours, expected| yours.matches(expected, &rounded)) => (
            "rounded",
            "Your answer has been rounded. Keep all of its decimals, or small changes get lost on every tick.",
        ),
        () => return None,
    })
}
