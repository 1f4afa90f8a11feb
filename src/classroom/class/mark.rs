//! One learner's row. No verdict that their workbook holds is believed.

use std::collections::BTreeMap;

use super::examiner::Examiner;
use super::{Note, Question, Refusal, Row, Syllabus};
use crate::classroom::{Feedback, Join as _, Score, Work, Workbook};
use crate::lesson::{Answer, plain_text};
use crate::python::{Client, Problem, Verdict};

/// Of a written answer. The window takes no more.
const MOST_LETTERS: usize = 2000;

/// All that one learner has handed in, joined and checked.
#[derive(Debug, Default)]
pub struct HandIn {
    pub row: Row,
    /// Its verdicts are those that have just been reached.
    pub work: Box<Work>,
    /// By an exercise's key or a step's, where the code fails.
    pub problems: BTreeMap<String, Problem>,
    /// By the key of each prediction that was made.
    pub predictions: BTreeMap<String, Predicted>,
    /// Marking settles clashes in `work`, which must not go back to the learner as edits.
    pub(super) as_it_came: Option<Box<Work>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Predicted {
    Right,
    Wrong { answer: String, why: String },
}

impl Predicted {
    fn of(question: Question<'_>, answer: &Answer) -> Self {
        let judgement = question.prediction.judge(answer, question.lab, question.truth);
        let why = plain_text(&judgement.why);
        match answer {
            _ if judgement.right => Self::Right,
            Answer::Place(_) | Answer::Sketch(_) => {
                Self::Wrong { answer: "Not close".to_owned(), why }
            }
            answer => Self::Wrong { answer: answer.in_words(), why },
        }
    }
}

impl HandIn {
    /// Without the work itself, so that a gradebook of any length needs little memory.
    #[must_use]
    pub fn row_only(self) -> Self {
        Self { row: self.row, ..Self::default() }
    }

    /// That of a learner who has done nothing.
    pub fn unmarked(syllabus: &Syllabus) -> Self {
        let lessons = syllabus.course.lessons.iter();
        let row = Row {
            lessons: lessons.map(|lesson| Work::default().progress(lesson)).collect(),
            exercises: syllabus.exercises().map(|_| String::new()).collect(),
            quizzes: syllabus.quizzes().map(|_| (Score::default(), false)).collect(),
            ..Row::default()
        };
        Self { row, ..Self::default() }
    }

    /// It keeps its own work, which may be newer than that of `marked`, and whose it is.
    pub fn take_marks(&mut self, marked: Self) {
        let Row { name, file, feedback, .. } = std::mem::take(&mut self.row);
        self.row = Row { name, file, feedback, ..marked.row };
        self.work.take_verdicts(&marked.work);
        self.problems = marked.problems;
        self.predictions = marked.predictions;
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
        let as_it_came = Some(Box::new(work.clone()));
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
        let predicted = |question: Question<'_>| {
            Some((question.key.to_owned(), Predicted::of(question, &question.first_answer(&work)?)))
        };
        let predictions: BTreeMap<String, Predicted> =
            syllabus.questions().filter_map(predicted).collect();
        let with_solutions = syllabus
            .exercises()
            .map(|each| each.key.clone())
            .chain(syllabus.challenges())
            .chain(syllabus.steps().map(|(key, _)| key));
        let row = Row {
            name: work.name().to_owned(),
            file,
            handed_in: handed_in.time(),
            predictions_made: predictions.len(),
            predictions_right: predictions
                .values()
                .filter(|&made| *made == Predicted::Right)
                .count(),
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
            feedback: Feedback::default(),
        };
        let problems =
            verdicts.into_iter().filter_map(|(key, verdict)| Some((key, verdict.problem?)));
        Ok(Box::new(HandIn {
            row,
            work: Box::new(work),
            problems: problems.collect(),
            predictions,
            as_it_came,
        }))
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
