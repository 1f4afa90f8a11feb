//! Where to look in code that fails. It takes longer than a verdict, so it is asked for afterwards.

mod blend;
mod observe;
mod repair;

pub use blend::blends;
use repair::Repair;

use super::answer_key::{AnswerKey, Behaviour, Tester, Trial};
use super::tree::{Slip, Tree};
use super::vm::Function;
use super::{Problem, Verdict, judge};

/// A function that fails, with what it did on each case of the key.
pub struct Failing<'a> {
    pub tester: &'a Tester<'a>,
    pub key: &'a AnswerKey,
    /// Only what the function needs.
    pub code: &'a str,
    pub function: &'a Function,
    pub trials: &'a [Trial],
}

/// Adds to `verdict` a name for the mistake, or a line, where it lacks one.
pub fn point(failing: &Failing<'_>, verdict: &mut Verdict) {
    let (Some(problem), Some(tree)) = (&mut verdict.problem, Tree::parse(failing.code)) else {
        return;
    };
    let Failing { key, trials, .. } = *failing;
    let repair = repair::search(failing);
    if verdict.mistake.is_some() {
        problem.line = repair.filter(Repair::is_whole).map(|repair| repair.line);
        return;
    }
    let blend = key.recognise(trials, key.blends.as_deref().unwrap_or_default());
    let named = blend.map(|blend| several(key, blend)).or_else(|| observe::observe(failing, &tree));
    let repair = repair.filter(|repair| {
        repair.is_whole() || (blend.is_none() && (named.is_none() || repair.slip <= Slip::Brackets))
    });
    let sentences = [
        named.as_ref().map(|(_, why)| why.clone()),
        repair.as_ref().map(|repair| advice(key, repair)),
    ];
    let mut sentences: Vec<String> = sentences.into_iter().flatten().collect();
    let mut line = repair.as_ref().map(|repair| repair.line);
    if let Some((suspect, why)) =
        observe::suspect(&tree).filter(|_| line.is_none() && blend.is_none())
    {
        line = Some(suspect);
        sentences.push(why);
    }
    if sentences.is_empty() {
        return;
    }
    let shared = repair.filter(|repair| repair.slip == Slip::SharedList && repair.is_whole());
    verdict.mistake = shared.map(|_| "shared-list".to_owned()).or(named.map(|(id, _)| id));
    *problem = Problem {
        message: format!("{} {}", sentences.join(" "), judge::example(key, trials)),
        line,
    };
}

fn reasons(key: &AnswerKey, mistakes: &[usize]) -> String {
    mistakes.iter().map(|&index| key.spec.wrong[index].why.as_str()).collect::<Vec<_>>().join(" ")
}

/// It goes by the first one's id.
fn several(key: &AnswerKey, blend: &Behaviour) -> (String, String) {
    let count = if blend.mistakes.len() == 2 { "two" } else { "three" };
    let why = format!("There are {count} things to put right. {}", reasons(key, &blend.mistakes));
    (key.spec.wrong[blend.mistakes[0]].id.clone(), why)
}

fn advice(key: &AnswerKey, repair: &Repair) -> String {
    let rest = match &repair.rest {
        repair::Rest::Nothing => String::new(),
        repair::Rest::SameAgain => " The same goes for another place.".to_owned(),
        repair::Rest::Mistakes(mistakes) => {
            format!(" After that, there is more: {}", reasons(key, mistakes))
        }
        repair::Rest::Edits | repair::Rest::Unknown => {
            " After that, there is more to put right.".to_owned()
        }
    };
    format!("{}{rest}", what_to_look_at(repair.slip))
}

/// It names the kind of thing, and leaves the answer to the learner.
fn what_to_look_at(slip: Slip) -> &'static str {
    match slip {
        Slip::Index => {
            "Look at the numbers in square brackets on this line. Item 0 is x, and item 1 is y."
        }
        Slip::Comparison => {
            "Look at the comparisons on this line. Which way should each point, and should equal count?"
        }
        Slip::Logic => "Look at the logic of this line: its and, or, not, True or False.",
        Slip::Sign | Slip::MissingMinus => "Look at the plus and minus signs on this line.",
        Slip::Operator => {
            "Look at the arithmetic on this line. One of its operations is not the one that you need."
        }
        Slip::Order => "Two things on this line are the wrong way round.",
        Slip::Storing => {
            "Look at what becomes of the value on this line. Is it stored, added on or returned, as you meant?"
        }
        Slip::Branch => {
            "Look at where the code goes next from this line. Should what follows it be skipped, or not?"
        }
        Slip::Indentation => {
            "Look at how far this line is indented. Which if or loop should it belong to?"
        }
        Slip::Function => "Look at which function this line calls.",
        Slip::Overwritten => {
            "Look at the order of this line and the next. One of them needs a value as it was before, or after, the other."
        }
        Slip::SharedList => {
            "This line gives one list a second name, and makes no copy. A change under either name changes both."
        }
        Slip::Brackets => {
            "Look at the order in which this line is worked out. Brackets decide that."
        }
        Slip::Number => {
            "Look at the numbers that are written on this line. One is not what belongs there."
        }
        Slip::Name => "Look at the names on this line. One is not the one that you need.",
        Slip::ExtraCall => {
            "Look at the functions that this line calls. One of them changes a value that was already right."
        }
        Slip::ExtraPart => {
            "This line does more than it should. Look for a part that does not belong."
        }
        Slip::ExtraLine => "Look at whether this line is needed, and needed here.",
        Slip::Missing => "The calculation on this line is missing a step.",
    }
}
