//! A question with fresh numbers is sound whichever are drawn.

use crate::lesson::Question;
use crate::lesson::prediction::within;
use crate::lesson::question::Kind;

const DRAWS: u64 = 1000;

pub fn finding(question: &Question) -> Option<String> {
    let mut draws =
        (0..if question.is_practice() { DRAWS } else { 1 }).map(|seed| question.draw(seed));
    draws.find_map(|numbers| {
        let what = if question.admits(&numbers) {
            flaw(question, &question.values(&numbers))?
        } else {
            "`where` is hardly ever true".to_owned()
        };
        let numbers: Vec<String> =
            numbers.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        let with = if numbers.is_empty() {
            String::new()
        } else {
            format!(", with {}", numbers.join(", "))
        };
        Some(format!("in the question `{}`{with}, {what}", question.id))
    })
}

fn flaw(question: &Question, values: &[f64]) -> Option<String> {
    let mut texts = vec![&question.question, &question.why];
    if let Kind::Number { answer: Some(answer), tolerance, wrong, .. } = &question.kind {
        let truth = answer.eval_in(values);
        if !truth.is_finite() {
            return Some("the answer has no value".to_owned());
        }
        for (place, (value, why)) in (1..).zip(wrong) {
            if !value.eval_in(values).is_finite() {
                return Some(format!("wrong answer {place} has no value"));
            }
            if within(value.eval_in(values), truth, 2.0 * tolerance) {
                return Some(format!(
                    "wrong answer {place} cannot be told from the right one. Rule these numbers out with `where`"
                ));
            }
            texts.push(why);
        }
    }
    texts
        .iter()
        .any(|text| !text.is_finite(values))
        .then(|| "something between {{ and }} has no value".to_owned())
}
