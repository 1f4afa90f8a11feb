//! A course, with what it takes to judge its predictions.

use std::collections::HashMap;
use std::sync::Arc;

use crate::classroom::Work;
use crate::lesson::{Answer, Course, Exercise, Lab, Lesson, Prediction};
use crate::sim::Run;

#[derive(Debug)]
pub struct Syllabus {
    pub course: Arc<Course>,
    truths: HashMap<String, Run>,
}

#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// Its name in a workbook.
    pub key: &'a str,
    pub lesson: &'a Lesson,
    pub lab: &'a Lab,
    pub prediction: &'a Prediction,
    pub truth: &'a Run,
}

impl Question<'_> {
    pub fn is_right(&self, answer: &Answer) -> bool {
        self.prediction.judge(answer, self.lab, self.truth).right
    }

    /// What was answered before the truth was seen, unless that was a skip or no longer fits the question.
    pub fn first_answer(&self, work: &Work) -> Option<Answer> {
        self.prediction
            .admit(work.first_answer(self.key)?)
            .filter(|answer| *answer != Answer::Skipped)
    }

    /// Whether the question has been changed so that the first answer cannot be judged.
    pub fn has_outgrown(&self, work: &Work) -> bool {
        work.first_answer(self.key).is_some_and(|answer| self.prediction.admit(answer).is_none())
    }
}

fn asked(course: &Course) -> impl Iterator<Item = (&Lesson, &Lab, &Prediction)> {
    let labs = course.lessons.iter().flat_map(|lesson| lesson.labs().map(move |lab| (lesson, lab)));
    labs.filter_map(|(lesson, lab)| Some((lesson, lab, lab.prediction.as_ref()?)))
}

impl Syllabus {
    pub fn new(course: Arc<Course>) -> Self {
        let truths = asked(&course)
            .map(|(lesson, lab, asked)| (lesson.key(&asked.id), Prediction::truth(lab)));
        Self { truths: truths.collect(), course }
    }

    pub fn questions(&self) -> impl Iterator<Item = Question<'_>> {
        asked(&self.course).filter_map(|(lesson, lab, prediction)| {
            let (key, truth) = self.truths.get_key_value(&lesson.key(&prediction.id))?;
            Some(Question { key, lesson, lab, prediction, truth })
        })
    }

    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> {
        self.course.exercises().map(|(_, exercise)| exercise)
    }

    /// The name in a workbook of each challenge.
    pub fn challenges(&self) -> impl Iterator<Item = String> {
        self.course.lessons.iter().flat_map(|lesson| {
            lesson.labs().filter(|lab| lab.challenge.is_some()).map(|lab| lesson.key(&lab.id))
        })
    }

    /// Its function's name, with its lesson's id if a built-in exercise or an earlier one has that name.
    pub fn title<'a>(&self, exercise: &'a Exercise) -> &'a str {
        let namesakes = self.exercises().filter(|other| other.spec.name == exercise.spec.name);
        let first = namesakes.min_by_key(|other| other.key != other.spec.name);
        if first.is_some_and(|first| first.key == exercise.key) {
            &exercise.spec.name
        } else {
            &exercise.key
        }
    }
}
