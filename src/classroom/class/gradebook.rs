//! A row for each learner, and the rows as CSV.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io;

use chrono::{DateTime, FixedOffset};

use super::{HandIn, Syllabus};
use crate::classroom::{Feedback, Progress, Score, Work, alphabetical, is_a_program_key};
use crate::sim::table::{BYTE_ORDER_MARK, DecimalSign, inert};

/// More would not fit in a cell.
const MOST_NOTES: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub name: String,
    /// One of those that were joined.
    pub file: String,
    /// The latest, by the learner's clock.
    pub handed_in: Option<DateTime<FixedOffset>>,
    pub predictions_made: usize,
    /// At the first try.
    pub predictions_right: usize,
    /// A flight is not kept, so these cannot be checked again.
    pub challenges_claimed: usize,
    pub solutions_seen: usize,
    pub lessons: Vec<Progress>,
    /// For each exercise of the course: [`Self::PASSED`], the mistake, or nothing if it was not tried.
    pub exercises: Vec<String>,
    pub steps_passed: usize,
    pub practice: Score,
    /// For each quiz of the course, with whether it was finished.
    pub quizzes: Vec<(Score, bool)>,
    /// By the keys of the questions that were answered.
    pub writing: BTreeMap<String, String>,
    pub programs: usize,
    pub notes: Vec<Note>,
    /// From the teacher's own records, never from the hand-in.
    pub feedback: Feedback,
}

/// What a teacher should know about a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// With these other files.
    Joined(Vec<String>),
    Namesake,
    SameOrigin(String),
    /// It has no name and no id, and this learner has all of its work.
    PartOf(String),
    /// A lesson or an exercise.
    NotLoaded(String),
    /// The key of a prediction.
    Outgrown(String),
    Adopted {
        from: String,
        to: String,
    },
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Joined(files) if files.len() > 3 => {
                write!(out, "joined with {} other files", files.len())
            }
            Self::Joined(files) => write!(out, "joined with {}", files.join(" and ")),
            Self::Namesake => write!(out, "another workbook has this name"),
            Self::SameOrigin(name) => write!(out, "began as the same workbook as {name}’s"),
            Self::PartOf(name) => write!(out, "all of its work is in {name}’s"),
            Self::NotLoaded(what) => {
                write!(out, "work on {what} is not marked, since that is not loaded")
            }
            Self::Outgrown(key) => {
                write!(out, "the answer to {key} is not marked, since the question has changed")
            }
            Self::Adopted { from, to } => write!(out, "work on {from} is marked as {to}"),
        }
    }
}

impl Row {
    pub const PASSED: &str = "passed";

    pub fn exercises_passed(&self) -> usize {
        self.exercises.iter().filter(|outcome| *outcome == Self::PASSED).count()
    }

    pub fn date(&self) -> String {
        self.handed_in.map(|date| date.format("%Y-%m-%d %H:%M").to_string()).unwrap_or_default()
    }

    /// Whether it stands for a learner of its own.
    pub fn counts(&self) -> bool {
        !self.notes.iter().any(|note| matches!(note, Note::PartOf(_)))
    }

    pub fn needs_a_look(&self) -> bool {
        self.notes.iter().any(|note| !matches!(note, Note::Joined(_)))
    }

    /// The teacher's marks, each with its column. All of a learner's own programs share one.
    fn marks(&self) -> impl Iterator<Item = (&str, &str)> {
        let marked = self.feedback.all().filter(|(_, remark)| !remark.mark.is_empty());
        marked.map(|(key, remark)| {
            (if is_a_program_key(key) { "programs" } else { key }, remark.mark.as_str())
        })
    }

    pub fn note(&self) -> String {
        self.notes.iter().take(MOST_NOTES).map(Note::to_string).collect::<Vec<_>>().join(". ")
    }
}

/// By name. Marking ends in no order, so the rest of the row settles any tie.
pub fn sort(hand_ins: &mut [HandIn]) {
    hand_ins.sort_by_cached_key(|HandIn { row, .. }| {
        (alphabetical(&row.name), row.file.clone(), row.exercises.clone(), row.predictions_right)
    });
}

pub fn to_csv(hand_ins: &[HandIn], syllabus: &Syllabus, sign: DecimalSign) -> io::Result<Vec<u8>> {
    let mut csv =
        csv::WriterBuilder::new().delimiter(sign.delimiter()).from_writer(BYTE_ORDER_MARK.to_vec());
    let fixed = "name,file,handed_in,counts,note,exercises_passed,predictions_made,predictions_right,challenges_claimed,solutions_seen";
    // A cell such as 3/5 would be taken for a date, so the total goes in the heading.
    let lessons = syllabus.course.lessons.iter().map(|lesson| {
        format!("lesson_{}_of_{}", lesson.id, Work::default().progress(lesson).total)
    });
    let exercises = syllabus.exercises().map(|each| format!("exercise_{}", syllabus.title(each)));
    let more = ["steps_passed", "programs", "practice_tries", "practice_right"].map(str::to_owned);
    let quizzes = syllabus.quizzes().flat_map(|(_, quiz)| {
        [
            format!("right_of_{}", quiz.marked().count()),
            "answered".to_owned(),
            "finished".to_owned(),
        ]
        .map(|what| format!("quiz_{}_{what}", quiz.id))
    });
    let mut written: Vec<&String> = syllabus.writing.iter().map(|(key, _)| key).collect();
    written.retain(|&key| hand_ins.iter().any(|hand_in| hand_in.row.writing.contains_key(key)));
    let head = fixed.split(',').map(str::to_owned);
    let head = head.chain(lessons).chain(exercises).chain(more).chain(quizzes);
    let marked: BTreeSet<&str> =
        hand_ins.iter().flat_map(|hand_in| hand_in.row.marks().map(|(column, _)| column)).collect();
    let head = head.chain(written.iter().map(|key| inert(&format!("written_{key}"))));
    csv.write_record(head.chain(marked.iter().map(|column| inert(&format!("mark_{column}")))))?;
    for HandIn { row, .. } in hand_ins {
        let counts = if row.counts() { "yes" } else { "no" };
        let words = [row.name.as_str(), &row.file, &row.date(), counts, &row.note()].map(inert);
        let totals = [
            row.exercises_passed(),
            row.predictions_made,
            row.predictions_right,
            row.challenges_claimed,
            row.solutions_seen,
        ];
        let numbers = totals.into_iter().chain(row.lessons.iter().map(|progress| progress.done));
        let numbers = numbers.map(|number| number.to_string());
        let exercises = row.exercises.iter().map(|outcome| inert(outcome));
        let more = [row.steps_passed, row.programs, row.practice.answered, row.practice.right]
            .map(|number| number.to_string());
        let quizzes =
            row.quizzes.iter().flat_map(|&(score, finished)| match (score.answered, finished) {
                (0, false) => Default::default(),
                _ => [
                    score.right.to_string(),
                    score.answered.to_string(),
                    if finished { "yes" } else { "no" }.to_owned(),
                ],
            });
        let writing = written
            .iter()
            .map(|&key| row.writing.get(key).map(|text| inert(text)).unwrap_or_default());
        let marks = marked.iter().map(|&column| {
            let marks: Vec<&str> =
                row.marks().filter(|&(of, _)| of == column).map(|(_, mark)| mark).collect();
            mark_as_text(&marks.join("; "))
        });
        let scores = numbers.into_iter().chain(exercises).chain(more).chain(quizzes);
        csv.write_record(words.into_iter().chain(scores).chain(writing).chain(marks))?;
    }
    csv.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// A spreadsheet would take 7/10 for a date.
fn mark_as_text(mark: &str) -> String {
    inert(&mark.replace('/', " of "))
}
