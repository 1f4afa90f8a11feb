//! One learner's row. No verdict that their workbook holds is believed.

use std::collections::BTreeMap;

use super::examiner::Examiner;
use super::{Note, Refusal, Row};
use crate::classroom::{Join as _, Work, Workbook};
use crate::python::{Client, Problem, Verdict};

/// Of a written answer. The window takes no more.
const MOST_LETTERS: usize = 2000;

/// All that one learner has handed in, joined and checked.
#[derive(Debug)]
pub struct HandIn {
    pub row: Row,
    /// Its verdicts are those that have just been reached.
    pub work: Box<Work>,
    /// By an exercise's key or a step's, where the code fails.
    pub problems: BTreeMap<String, Problem>,
}

impl HandIn {
    /// Without the work itself, so that a gradebook of any length needs little memory.
    #[must_use]
    pub fn row_only(self) -> Self {
        Self { row: self.row, work: Box::default(), problems: BTreeMap::new() }
    }
}

/// One learner's files, as they are joined.
#[derive(Default)]
pub struct Pile {
    pub files: Vec<String>,
    workbook: Workbook,
    /// By its own clock.
    latest: Workbook,
    pub notes: Vec<Note>,
}

impl Pile {
    pub fn add(&mut self, file: String, workbook: Workbook) {
        self.files.push(file);
        self.workbook.join(&workbook);
        if workbook.handed_in.time() >= self.latest.handed_in.time() {
            self.latest = workbook;
        }
    }

    pub async fn mark(self, examiner: &mut Examiner) -> Result<Box<HandIn>, Refusal> {
        let Self { mut files, workbook: Workbook { mut work, handed_in, .. }, latest, mut notes } =
            self;
        let strays = work.adopt_strays(&examiner.syllabus.course);
        examiner.syllabus.prepare_for(&work, || Client::new(&examiner.program, || {})).await;
        let verdicts = examiner.check(&mut work, &latest.work).await?;
        let (syllabus, course) = (&examiner.syllabus, &examiner.syllabus.course);

        files.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        let file = files.remove(0);
        let outgrown = syllabus.questions().filter(|question| question.has_outgrown(&work));
        notes.extend(strays.unknown.into_iter().map(Note::NotLoaded));
        notes.extend(outgrown.map(|question| Note::Outgrown(question.key.to_owned())));
        notes.extend(strays.adopted.into_iter().map(|(from, to)| Note::Adopted { from, to }));
        if !files.is_empty() {
            notes.push(Note::Joined(files));
        }
        let right: Vec<bool> = syllabus
            .questions()
            .filter_map(|question| Some(question.is_right(&question.first_answer(&work)?)))
            .collect();
        let with_solutions = syllabus
            .exercises()
            .map(|each| each.key.clone())
            .chain(syllabus.challenges())
            .chain(syllabus.steps().map(|(key, _)| key));
        let row = Row {
            name: work.name().to_owned(),
            file,
            handed_in: handed_in.time(),
            predictions_made: right.len(),
            predictions_right: right.iter().filter(|&&right| right).count(),
            challenges_claimed: syllabus.challenges().filter(|key| work.has_solved(key)).count(),
            solutions_seen: with_solutions.filter(|key| work.has_seen_solution(key)).count(),
            lessons: course.lessons.iter().map(|lesson| work.progress(lesson)).collect(),
            exercises: syllabus.exercises().map(|each| outcome(verdicts.get(&each.key))).collect(),
            steps_passed: syllabus.steps().filter(|(key, _)| work.has_passed(key)).count(),
            practice: course
                .lessons
                .iter()
                .flat_map(|lesson| {
                    lesson
                        .questions()
                        .map(|question| work.score(&lesson.key(&question.id), question))
                })
                .sum(),
            quizzes: syllabus
                .quizzes()
                .map(|(lesson, quiz)| {
                    (work.quiz_score(lesson, quiz), work.has_finished(&lesson.key(&quiz.id)))
                })
                .collect(),
            writing: syllabus
                .writing
                .iter()
                .filter_map(|(key, _)| {
                    Some((key.clone(), work.written(key)?.chars().take(MOST_LETTERS).collect()))
                })
                .collect(),
            programs: work.programs().len(),
            notes,
        };
        let problems =
            verdicts.into_iter().filter_map(|(key, verdict)| Some((key, verdict.problem?)));
        Ok(Box::new(HandIn { row, work: Box::new(work), problems: problems.collect() }))
    }
}

fn outcome(verdict: Option<&Verdict>) -> String {
    match verdict {
        None => "",
        Some(Verdict { problem: None, .. }) => Row::PASSED,
        Some(Verdict { mistake: Some(mistake), .. }) => mistake,
        Some(Verdict { cases, .. }) if cases.is_empty() => "does-not-run",
        Some(_) => "other-mistake",
    }
    .to_owned()
}
