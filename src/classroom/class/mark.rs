//! Checks one hand-in again. No verdict that it holds is believed.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher as _, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::sync::Arc;

use super::Row;
use crate::classroom::Workbook;
use crate::lesson::{Answer, Course, Lab, Lesson, Prediction, Spec};
use crate::python::{AnswerKeys, Client, Problem, Source, rules};
use crate::sim::Run;

/// A course, with what it takes to judge its predictions.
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

#[derive(Debug)]
pub struct HandIn {
    pub row: Row,
    /// Its `passed` is what has just passed.
    pub workbook: Box<Workbook>,
    /// By exercise, where the code fails.
    pub problems: BTreeMap<String, Problem>,
}

impl HandIn {
    /// Without the work itself, so that a gradebook of any length needs little memory.
    #[must_use]
    pub fn row_only(self) -> Self {
        Self { row: self.row, workbook: Box::default(), problems: BTreeMap::new() }
    }
}

impl Question<'_> {
    pub fn is_right(&self, answer: &Answer) -> bool {
        self.prediction.judge(answer, self.lab, self.truth).0
    }

    /// What was answered before the truth was seen, unless that was a skip.
    pub fn first_answer<'w>(&self, workbook: &'w Workbook) -> Option<&'w Answer> {
        Some(&workbook.answers.get(self.key)?.first).filter(|&answer| *answer != Answer::Skipped)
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

    pub fn specs(&self) -> impl Iterator<Item = &Spec> {
        self.course.exercises().map(|(_, exercise)| &exercise.spec)
    }

    /// The learner gets a worker of their own, so nothing that their code does can reach another's.
    /// `keys` are worked out for the first learner who has any code, and serve those that follow.
    pub(super) async fn mark(
        &self,
        file: String,
        mut workbook: Box<Workbook>,
        program: &Path,
        keys: &mut Option<AnswerKeys>,
    ) -> Result<Box<HandIn>, String> {
        let (python, code) = (Client::new(program, || {}), &workbook.code);
        let written: Vec<&Spec> =
            self.specs().filter(|spec| code.contains_key(&spec.name)).collect();
        if keys.is_none() && !written.is_empty() {
            *keys = Some(python.prepare(self.specs()).reply().await);
        }
        // A Python that does not start must not be taken for a learner who has failed everything.
        if let Some(keys) = keys.as_ref().filter(|_| !written.is_empty())
            && let Some(problem) = python.adopt(keys).reply().await.problem
        {
            let why = problem.message.trim_end_matches('.');
            return Err(format!("the code cannot be checked. {why}"));
        }
        let sources = |spec: &Spec, passing: &[String]| {
            let names = passing.iter().filter(|name| rules::is_rule(name)).chain([&spec.name]);
            names.map(|name| Source::of(name, &code[name])).collect()
        };
        let verdicts = python.check_all(&written, sources).await;

        let (mut problems, mut outcomes) = (BTreeMap::new(), BTreeMap::new());
        workbook.passed.clear();
        for (spec, verdict) in written.into_iter().zip(verdicts) {
            let unnamed = if verdict.cases.is_empty() { "does-not-run" } else { "other-mistake" };
            if let Some(problem) = verdict.problem {
                outcomes.insert(&spec.name, verdict.mistake.unwrap_or_else(|| unnamed.to_owned()));
                problems.insert(spec.name.clone(), problem);
            } else {
                outcomes.insert(&spec.name, Row::PASSED.to_owned());
                workbook.passed.insert(spec.name.clone());
            }
        }
        let outcomes = self.specs().map(|spec| outcomes.remove(&spec.name).unwrap_or_default());
        Ok(Box::new(HandIn {
            row: self.row(file, &workbook, outcomes.collect()),
            workbook,
            problems,
        }))
    }

    fn row(&self, file: String, workbook: &Workbook, exercises: Vec<String>) -> Row {
        let answered = self
            .questions()
            .filter_map(|question| Some(question.is_right(question.first_answer(workbook)?)));
        let answered: Vec<bool> = answered.collect();
        let claimed = |lesson: &Lesson| {
            lesson
                .labs()
                .filter(|lab| {
                    lab.challenge.is_some() && workbook.solved.contains(&lesson.key(&lab.id))
                })
                .count()
        };
        Row {
            name: workbook.name.split_whitespace().collect::<Vec<_>>().join(" "),
            file,
            handed_in: chrono::DateTime::parse_from_rfc3339(&workbook.handed_in).ok(),
            workbook_id: workbook.id.clone(),
            digest: BuildHasherDefault::<DefaultHasher>::new().hash_one(workbook.to_bytes().ok()),
            predictions_made: answered.len(),
            predictions_right: answered.iter().filter(|&&right| right).count(),
            challenges_claimed: self.course.lessons.iter().map(claimed).sum(),
            solutions_seen: self
                .specs()
                .filter(|spec| workbook.revealed.contains(&spec.name))
                .count(),
            lessons: self.course.lessons.iter().map(|lesson| workbook.progress(lesson)).collect(),
            exercises,
            note: String::new(),
            counts: true,
        }
    }
}
