//! A course, with what it takes to judge its predictions.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use super::verdicts::Verdicts;
use crate::classroom::Work;
use crate::lesson::{Answer, Course, Exercise, Lab, Lesson, Prediction, Quiz, Span, Step};
use crate::python::Client;
use crate::sim::{Command, Run, Timeline};

#[derive(Debug)]
pub struct Syllabus {
    pub course: Arc<Course>,
    /// Each question that is answered in words, with the name of its answer in a workbook.
    pub writing: Vec<(String, Vec<Span>)>,
    /// For each lesson, the names in a workbook of its work.
    pub keys: Vec<HashSet<String>>,
    truths: HashMap<String, Truth>,
    /// For all the hand-ins that are marked by it.
    pub(super) verdicts: Arc<Verdicts>,
}

#[derive(Debug)]
struct Truth {
    /// A scene in Python has no ticks in it.
    at_first: Timeline,
    complete: OnceLock<Timeline>,
}

#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// Its name in a workbook.
    pub key: &'a str,
    pub lesson: &'a Lesson,
    pub lab: &'a Lab,
    pub prediction: &'a Prediction,
    pub truth: &'a Run,
    /// At the tick that it asks about.
    pub timeline: &'a Timeline,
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

fn timeline(lab: &Lab, asked: &Prediction) -> Timeline {
    let mut timeline = Timeline::new(lab.plan.clone(), lab.plan.values.clone());
    timeline.apply(Command::Seek(asked.tick));
    timeline
}

impl Syllabus {
    pub fn new(course: Arc<Course>) -> Self {
        let truths = asked(&course).map(|(lesson, lab, asked)| {
            let truth = Truth { at_first: timeline(lab, asked), complete: OnceLock::new() };
            (lesson.key(&asked.id), truth)
        });
        Self {
            truths: truths.collect(),
            verdicts: Arc::default(),
            writing: course.lessons.iter().flat_map(Lesson::written_questions).collect(),
            keys: course.lessons.iter().map(|lesson| lesson.keys().collect()).collect(),
            course,
        }
    }

    pub fn questions(&self) -> impl Iterator<Item = Question<'_>> {
        asked(&self.course).filter_map(|(lesson, lab, prediction)| {
            let (key, truth) = self.truths.get_key_value(&lesson.key(&prediction.id))?;
            let timeline = truth.complete.get().unwrap_or(&truth.at_first);
            Some(Question { key, lesson, lab, prediction, truth: timeline.main(), timeline })
        })
    }

    /// Runs the scenes in Python that it takes to judge the drawn answers in `work`.
    pub async fn prepare_for(&self, work: &Work, python: impl Fn() -> Client) {
        let mut client = None;
        for Question { key, lab, prediction, truth, .. } in self.questions() {
            if truth.is_waiting()
                && prediction.right_answer().is_none()
                && work.first_answer(key).is_some()
            {
                let mut timeline = timeline(lab, prediction);
                client.get_or_insert_with(&python).complete_all(&mut timeline).await;
                self.truths[key].complete.get_or_init(|| timeline);
            }
        }
    }

    /// Each with its name in a workbook.
    pub fn steps(&self) -> impl Iterator<Item = (String, &Step)> {
        self.course.lessons.iter().flat_map(|lesson| {
            let steps = lesson.projects().flat_map(|project| &project.steps);
            steps.map(|step| (lesson.key(&step.id), step))
        })
    }

    pub fn quizzes(&self) -> impl Iterator<Item = (&Lesson, &Quiz)> {
        self.course
            .lessons
            .iter()
            .flat_map(|lesson| lesson.quizzes().map(move |quiz| (lesson, quiz)))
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
