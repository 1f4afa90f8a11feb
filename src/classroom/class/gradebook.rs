//! A row for each hand-in, and the rows as CSV.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::Write;

use chrono::{DateTime, FixedOffset};

use super::{HandIn, Syllabus};
use crate::classroom::{Progress, Workbook};
use crate::sim::table::{BYTE_ORDER_MARK, inert};

#[derive(Clone, Debug)]
pub struct Row {
    pub name: String,
    pub file: String,
    /// By the learner's clock.
    pub handed_in: Option<DateTime<FixedOffset>>,
    pub(super) workbook_id: String,
    /// Of all that it holds.
    pub(super) digest: u64,
    pub predictions_made: usize,
    /// At the first try.
    pub predictions_right: usize,
    /// A flight is not kept, so these cannot be checked again.
    pub challenges_claimed: usize,
    pub solutions_seen: usize,
    pub lessons: Vec<Progress>,
    /// For each exercise of the course: [`Self::PASSED`], the mistake, or nothing if it was not tried.
    pub exercises: Vec<String>,
    /// How it stands to the other hand-ins.
    pub note: String,
    /// It is neither a second copy nor overtaken by a later one.
    pub counts: bool,
}

impl Row {
    pub const PASSED: &str = "passed";

    pub fn exercises_passed(&self) -> usize {
        self.exercises.iter().filter(|outcome| *outcome == Self::PASSED).count()
    }

    pub fn date(&self) -> String {
        self.handed_in.map(|date| date.format("%Y-%m-%d %H:%M").to_string()).unwrap_or_default()
    }
}

/// Sorts by name, each learner's latest first, and notes which rows repeat another. None is dropped,
/// since only the teacher can tell two learners of one name apart.
pub fn collate(hand_ins: &mut [HandIn]) {
    hand_ins.sort_by_cached_key(|HandIn { row, .. }| {
        (
            row.name.is_empty(),
            row.name.to_lowercase(),
            Reverse(row.handed_in),
            row.file.len(),
            row.file.clone(),
        )
    });
    let mut rows: Vec<&mut Row> = hand_ins.iter_mut().map(|hand_in| &mut hand_in.row).collect();
    for namesakes in rows
        .chunk_by_mut(|a, b| !a.name.is_empty() && a.name.to_lowercase() == b.name.to_lowercase())
    {
        let mut counted: Vec<&mut Row> = Vec::new();
        for row in namesakes {
            let same_workbook =
                |other: &Row| !row.workbook_id.is_empty() && other.workbook_id == row.workbook_id;
            match counted.iter().find(|other| other.digest == row.digest || same_workbook(other)) {
                Some(other) if other.digest == row.digest => {
                    (row.note, row.counts) = (format!("a copy of {}", other.file), false)
                }
                Some(other) => {
                    (row.note, row.counts) = (format!("earlier than {}", other.file), false)
                }
                None => counted.push(row),
            }
        }
        if counted.len() > 1 {
            counted
                .iter_mut()
                .for_each(|row| "another workbook has this name".clone_into(&mut row.note));
        }
    }
    rows.retain(|row| row.counts && !row.workbook_id.is_empty());
    let mut names: HashMap<String, Vec<String>> = HashMap::new();
    for row in &rows {
        names.entry(row.workbook_id.clone()).or_default().push(row.name.clone());
    }
    for row in rows {
        if let Some(other) = names[&row.workbook_id].iter().find(|&name| *name != row.name) {
            row.note = format!("began as the same workbook as {other}’s");
        }
    }
}

pub fn write(hand_ins: &[HandIn], syllabus: &Syllabus, mut out: impl Write) -> csv::Result<()> {
    out.write_all(BYTE_ORDER_MARK)?;
    let mut csv = csv::Writer::from_writer(out);
    let fixed = "name,file,handed_in,counts,note,exercises_passed,predictions_made,predictions_right,challenges_claimed,solutions_seen";
    // A cell such as 3/5 would be taken for a date, so the total goes in the heading.
    let lessons = syllabus.course.lessons.iter().map(|lesson| {
        format!("lesson_{}_of_{}", lesson.id, Workbook::default().progress(lesson).total)
    });
    let exercises = syllabus.specs().map(|spec| format!("exercise_{}", spec.name));
    csv.write_record(fixed.split(',').map(str::to_owned).chain(lessons).chain(exercises))?;
    for HandIn { row, .. } in hand_ins {
        let words = [
            row.name.as_str(),
            &row.file,
            &row.date(),
            if row.counts { "yes" } else { "no" },
            &row.note,
        ];
        let totals = [
            row.exercises_passed(),
            row.predictions_made,
            row.predictions_right,
            row.challenges_claimed,
            row.solutions_seen,
        ];
        let numbers = totals.into_iter().chain(row.lessons.iter().map(|progress| progress.done));
        let exercises = row.exercises.iter().map(|outcome| inert(outcome));
        csv.write_record(
            words
                .map(inert)
                .into_iter()
                .chain(numbers.map(|number| number.to_string()))
                .chain(exercises),
        )?;
    }
    Ok(csv.flush()?)
}
