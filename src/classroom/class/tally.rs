//! What a class has in common: its mistakes, and its wrong predictions.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::mark::Predicted;
use super::{HandIn, Note, Row, Syllabus};
use crate::lesson::Lesson;

/// Something that several learners did.
#[derive(Debug)]
pub struct Bar {
    pub title: String,
    pub detail: String,
    /// The indices of their hand-ins.
    pub learners: Vec<usize>,
}

impl Bar {
    pub fn new(title: &str, learners: Vec<usize>) -> Self {
        Self { title: title.to_owned(), detail: String::new(), learners }
    }

    /// One for all of those that a chart has no room for.
    pub fn of_the_rest(rest: &[Self]) -> Self {
        Self::new("Other answers", rest.iter().flat_map(|bar| bar.learners.clone()).collect())
    }
}

/// The first answers to one prediction.
#[derive(Debug)]
pub struct Poll {
    pub key: String,
    pub right: Vec<usize>,
    /// The commonest first.
    pub wrong: Vec<Bar>,
}

impl Poll {
    pub fn wrong_count(&self) -> usize {
        self.wrong.iter().map(|bar| bar.learners.len()).sum()
    }
}

fn counted(hand_ins: &[HandIn]) -> impl Iterator<Item = (usize, &HandIn)> {
    hand_ins.iter().enumerate().filter(|(_, hand_in)| hand_in.row.counts())
}

/// The key of each of one learner's cells that fails, and what is wrong with it.
pub fn mistakes_of<'a>(
    hand_in: &'a HandIn,
    syllabus: &'a Syllabus,
) -> impl Iterator<Item = (String, String)> {
    hand_in.problems.iter().map(|(key, problem)| {
        let mut outcomes = syllabus.exercises().zip(&hand_in.row.exercises);
        let known =
            outcomes.find(|(exercise, _)| exercise.key == *key).and_then(|(exercise, outcome)| {
                exercise.spec.wrong.iter().find(|known| known.id == *outcome)
            });
        (key.clone(), known.map_or(&problem.message, |known| &known.why).clone())
    })
}

/// In the exercises and the steps whose key `is_wanted`, the commonest first.
pub fn mistakes(
    hand_ins: &[HandIn],
    syllabus: &Syllabus,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<Bar> {
    let mut bars = Vec::new();
    for (column, exercise) in
        syllabus.exercises().enumerate().filter(|(_, exercise)| is_wanted(&exercise.key))
    {
        let mut made: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, hand_in) in counted(hand_ins) {
            made.entry(&hand_in.row.exercises[column]).or_default().push(index);
        }
        made.retain(|outcome, _| !["", Row::PASSED].contains(outcome));
        bars.extend(made.into_iter().map(|(mistake, learners)| {
            let known = exercise.spec.wrong.iter().find(|known| known.id == mistake);
            let example = || {
                format!("For example: {}", hand_ins[learners[0]].problems[&exercise.key].message)
            };
            Bar {
                title: format!("{}: {}", syllabus.title(exercise), mistake.replace('-', " ")),
                detail: known.map_or_else(example, |known| known.why.clone()),
                learners,
            }
        }));
    }
    for (key, step) in syllabus.steps().filter(|(key, _)| is_wanted(key)) {
        let mut made: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, problem) in counted(hand_ins)
            .filter_map(|(index, hand_in)| Some((index, hand_in.problems.get(&key)?)))
        {
            made.entry(&problem.message).or_default().push(index);
        }
        let title = format!("{}: {}", Lesson::parts_of_key(&key).0, step.title);
        bars.extend(made.into_iter().map(|(detail, learners)| Bar {
            title: title.clone(),
            detail: detail.to_owned(),
            learners,
        }));
    }
    bars.sort_by_key(|bar| Reverse(bar.learners.len()));
    bars
}

/// A sentence for each lesson, exercise or question whose work could not be marked. `remedy` says how
/// to load a lesson.
pub fn unmarked(hand_ins: &[HandIn], remedy: &str) -> Vec<String> {
    let (mut not_loaded, mut outgrown) = (BTreeMap::new(), BTreeMap::new());
    for note in hand_ins.iter().flat_map(|hand_in| &hand_in.row.notes) {
        match note {
            Note::NotLoaded(what) => *not_loaded.entry(what).or_insert(0) += 1,
            Note::Outgrown(key) => *outgrown.entry(key).or_insert(0) += 1,
            _ => {}
        }
    }
    let learners =
        |count: usize| format!("{count} {}", if count == 1 { "learner" } else { "learners" });
    let not_loaded = not_loaded.into_iter().map(|(what, count)| {
        format!(
            "The work of {} on “{what}” is not marked, because that is not loaded. {remedy}",
            learners(count)
        )
    });
    let outgrown = outgrown.into_iter().map(|(key, count)| {
        format!(
            "The answer of {} to “{key}” is not marked, because the question has changed. Give a reworded choice its old text as its id.",
            learners(count)
        )
    });
    not_loaded.chain(outgrown).collect()
}

/// Of each prediction that anyone has answered. The one that most got wrong comes first.
pub fn polls(hand_ins: &[HandIn], syllabus: &Syllabus) -> Vec<Poll> {
    let mut polls: Vec<Poll> =
        syllabus.questions().map(|question| poll(hand_ins, question.key)).collect();
    polls.retain(|poll| !(poll.right.is_empty() && poll.wrong.is_empty()));
    polls.sort_by_key(|poll| Reverse(poll.wrong_count()));
    polls
}

fn poll(hand_ins: &[HandIn], key: &str) -> Poll {
    let (mut right, mut wrong) = (Vec::new(), BTreeMap::<_, Vec<usize>>::new());
    for (index, hand_in) in counted(hand_ins) {
        match hand_in.predictions.get(key) {
            Some(Predicted::Right) => right.push(index),
            Some(Predicted::Wrong { answer, why }) => {
                wrong.entry((answer, why)).or_default().push(index)
            }
            None => {}
        }
    }
    let wrong = wrong
        .into_iter()
        .map(|((answer, why), learners)| Bar { detail: why.clone(), ..Bar::new(answer, learners) });
    let mut wrong: Vec<Bar> = wrong.collect();
    wrong.sort_by_key(|bar| Reverse(bar.learners.len()));
    Poll { key: key.to_owned(), right, wrong }
}
