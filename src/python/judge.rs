//! From what an answer did to a verdict. It is behaviour that is compared, never text.

use super::answer_key::{AnswerKey, Case, Trial, close};
use super::rules::written_call;
use super::tree::Tree;
use super::{CaseResult, Problem, Verdict, explain};
use crate::lesson::{Datum, Mistake};

/// A mistake's id, and what to say of it.
pub type Named<'a> = (&'a str, &'a str);

fn result(key: &AnswerKey, trial: &Trial, case: &Case) -> CaseResult {
    CaseResult {
        call: written_call(&key.spec.name, &case.args),
        yours: trial.outcome.as_ref().map_or_else(|raised| raised.kind.clone(), Datum::to_string),
        expected: case.expected.to_string(),
        passed: trial.passed,
    }
}

/// A sentence on the first case that fails.
pub fn example(key: &AnswerKey, trials: &[Trial]) -> String {
    let Some(index) = trials.iter().position(|trial| !trial.passed) else { return String::new() };
    let CaseResult { call, mut yours, mut expected, .. } =
        result(key, &trials[index], &key.cases[index]);
    // Two numbers can look the same when they are cut short.
    if let (true, Ok(answer)) = (yours == expected, &trials[index].outcome) {
        [yours, expected] = [answer, &key.cases[index].expected].map(|value| format!("{value:#}"));
    }
    match trials[index].outcome {
        Err(_) => format!("It happens with {call}."),
        Ok(_) if index >= key.spec.cases.len() => {
            format!(
                "The cases that are shown pass, but {call} gave {yours} and should give {expected}."
            )
        }
        Ok(_) => format!("{call} gave {yours}, and should give {expected}."),
    }
}

pub fn verdict(key: &AnswerKey, trials: &[Trial], code: &str, output: String) -> Verdict {
    let shown = trials.iter().zip(&key.cases).take(key.spec.cases.len());
    let cases = shown.map(|(trial, case)| result(key, trial, case)).collect();
    let errors =
        trials.iter().filter_map(|trial| Some(trial.outcome.as_ref().err()?.message.clone()));
    let mut verdict = Verdict { cases, output, errors: errors.collect(), ..Verdict::default() };
    let Some(first) = trials.iter().find(|trial| !trial.passed) else { return verdict };

    let stranded = Tree::parse(code).and_then(|tree| tree.stranded_line());
    let placeholder = explain::placeholder(code);
    let known = known(key, trials).map(|mistake| (mistake.id.as_str(), mistake.why.as_str()));
    let named = known.or_else(|| general(key, trials, code, &verdict.output));
    let raised = trials.iter().find_map(|trial| trial.outcome.as_ref().err());
    let (advice, line) = match (&placeholder, named, &first.outcome) {
        (Some(dots), ..) => (dots.message.clone(), dots.line),
        (_, Some((_, why)), Err(raised)) => {
            (format!("{why} Python says: {}: {}.", raised.kind, raised.message), raised.line)
        }
        (_, _, Ok(_)) if stranded.is_some() => {
            ("This line comes after a return, so it is never run.".to_owned(), stranded)
        }
        (_, Some((_, why)), Ok(_)) => (why.to_owned(), raised.and_then(|raised| raised.line)),
        (_, None, Err(raised)) => {
            (format!("{}.", explain::exception(raised).message.trim_end_matches('.')), raised.line)
        }
        (_, None, Ok(_)) => ("This is not right yet.".to_owned(), None),
    };
    verdict.mistake =
        if placeholder.is_some() { Some("unfinished") } else { named.map(|(id, _)| id) }
            .map(str::to_owned);
    verdict.problem = Some(Problem { message: format!("{advice} {}", example(key, trials)), line });
    verdict
}

fn known<'a>(key: &'a AnswerKey, trials: &[Trial]) -> Option<&'a Mistake> {
    if trials.iter().all(|trial| trial.idle) {
        return None;
    }
    let says = |words: &String| {
        trials
            .iter()
            .any(|trial| trial.outcome.as_ref().is_err_and(|raised| raised.message.contains(words)))
    };
    let by_behaviour = key.recognise(trials, key.mistakes.as_deref().unwrap_or_default());
    let by_behaviour = by_behaviour.map(|behaviour| &key.spec.wrong[behaviour.mistakes[0]]);
    by_behaviour
        .or_else(|| key.spec.wrong.iter().find(|mistake| mistake.error.as_ref().is_some_and(says)))
}

/// A kind of mistake that any exercise can have.
fn general(key: &AnswerKey, trials: &[Trial], code: &str, output: &str) -> Option<Named<'static>> {
    let answers = trials
        .iter()
        .zip(&key.cases)
        .map(|(trial, case)| Some((trial.outcome.as_ref().ok()?, &case.expected)));
    let answers: Vec<(&Datum, &Datum)> = answers.collect::<Option<_>>()?;
    let failed = answers.iter().zip(trials).filter(|(_, trial)| !trial.passed);
    let failed: Vec<_> = failed.map(|(&pair, _)| pair).collect();
    if trials.iter().all(|trial| trial.idle) {
        return Some((
            "no-return",
            if code.split_whitespace().any(|word| word == "return") {
                "Your function never comes to a return with a value after it. Look at the tests that lead to each return, and keep its value on the same line."
            } else if !output.is_empty() {
                "Your function prints its answer, but does not return it. print only shows a value to you. The game needs it handed back, with return."
            } else {
                "Your function does not return anything. End it with a line that starts with return."
            },
        ));
    }
    let has_one_shape =
        answers.iter().all(|(_, expected)| expected.matches(answers[0].1, &|_, _| true));
    of_the_form(&failed, has_one_shape).or_else(|| of_the_numbers(&answers))
}

/// By the answers that failed, each with the right one. The length of a list is a matter of form only if
/// every right answer has one shape.
fn of_the_form(failed: &[(&Datum, &Datum)], has_one_shape: bool) -> Option<Named<'static>> {
    let all = |test: fn(&Datum, &Datum) -> bool| {
        failed.iter().all(|&(yours, expected)| test(yours, expected))
    };
    let is_complex = |yours: &Datum| yours.to_string().contains("a complex");
    if all(|yours, _| *yours == Datum::Nothing) {
        Some((
            "no-return",
            "In some cases your function ends without a return. Every way through it needs one.",
        ))
    } else if failed.iter().any(|(yours, _)| is_complex(yours)) {
        Some((
            "not-finite",
            "Your code takes the square root of a negative number. Look at what goes under the root.",
        ))
    } else if failed
        .iter()
        .any(|(yours, _)| yours.numbers().iter().any(|number| !number.is_finite()))
    {
        Some(("not-finite", "Your answer has something in it that is not an ordinary number."))
    } else if all(|yours, expected| {
        matches!(yours, Datum::Text(_)) && !matches!(expected, Datum::Text(_))
    }) {
        Some(("wrong-shape", "Your answer is text. Leave off the quotation marks."))
    } else if all(|yours, expected| yours.items().is_some() != expected.items().is_some())
        || (has_one_shape && all(|yours, expected| !yours.matches(expected, &|_, _| true)))
    {
        Some((
            "wrong-shape",
            "Your answer has the wrong shape. Check whether it should be one number or a list, and how long the list is.",
        ))
    } else {
        None
    }
}

/// Such a mistake has to explain the cases that passed as well.
fn of_the_numbers(answers: &[(&Datum, &Datum)]) -> Option<Named<'static>> {
    let always = |alike: &dyn Fn(f64, f64) -> bool| {
        answers.iter().all(|(yours, expected)| yours.matches(expected, &alike))
    };
    let swapped = |(yours, expected): &(&Datum, &Datum)| {
        let vectors = yours.vector().zip(expected.vector());
        vectors.is_some_and(|(a, b)| close(a.x, b.y) && close(a.y, b.x))
    };
    let rounded_to = |scale: f64| {
        [f64::round, f64::round_ties_even, f64::floor, f64::ceil, f64::trunc].into_iter().any(
            |cut| {
                always(&|yours, expected| {
                    close(yours, expected) || close(yours, cut(expected * scale) / scale)
                }) && always(&|yours, _| close((yours * scale).round(), yours * scale))
            },
        )
    };
    if matches!(answers[0].1, Datum::Bool(_)) {
        None
    } else if always(&|yours, expected| close(yours, -expected)) {
        Some((
            "sign-flipped",
            "Every number has the wrong sign. Look for a subtraction that is the wrong way round.",
        ))
    } else if answers.iter().all(swapped) {
        Some((
            "components-swapped",
            "The two components are the wrong way round. x comes first, and then y.",
        ))
    } else if [1.0, 10.0, 100.0, 1e3, 1e4, 1e5, 1e6].into_iter().any(rounded_to) {
        Some((
            "rounded",
            "Your answer has been rounded. Keep all of its decimals, or small changes get lost on every tick.",
        ))
    } else {
        None
    }
}
