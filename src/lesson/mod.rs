//! Lessons are data: Markdown files, read into typed cells.

mod advice;
mod cell;
mod challenge;
mod charts;
mod check;
mod choice;
pub mod course;
mod datum;
mod exercise;
mod fences;
pub mod file_name;
mod formula;
mod glossary;
pub mod highlight;
mod judgement;
mod lab;
mod markdown;
pub mod prediction;
mod sketch;
mod source;
pub mod spoken;
pub mod tex;

pub use cell::{Block, Cell, Face, Paragraph, Section, Span, plain_text};
pub use challenge::Challenge;
pub use choice::{Choice, Chosen};
pub use course::Course;
pub use datum::Datum;
pub use exercise::{Exercise, Mistake, Playground, Spec};
use file_name::slug;
pub use formula::Formula;
pub use glossary::{Glossary, Term};
pub use judgement::Judgement;
pub use lab::{Lab, Slider};
pub use prediction::{Answer, Prediction};

/// Constants of the game, each with the line at which a lesson says that it explains it.
type Explains = Vec<(&'static str, usize)>;

#[derive(Debug)]
pub struct Lesson {
    pub file: String,
    /// `friction` for the file `07-friction.md`.
    pub id: String,
    /// The first heading up to any colon, for the contents list.
    pub title: String,
    explains: Explains,
    pub cells: Vec<Cell>,
}

impl Lesson {
    pub const MAX_BYTES: usize = 1 << 20;

    /// Never fails: what is wrong becomes a [`Block::Fault`] in its place.
    pub fn parse(file: &str, text: &str) -> Self {
        match markdown::read(text) {
            Ok((explains, cells)) => Self { explains, ..Self::of_cells(file, cells) },
            Err(fault) => Self::of_cells(file, vec![fault]),
        }
    }

    fn refused(file: &str, why: &str) -> Self {
        Self::of_cells(file, vec![Cell::fault(1, why.to_owned())])
    }

    fn of_cells(file: &str, cells: Vec<Cell>) -> Self {
        let id = file_name::id(file);
        let title = cells.iter().find_map(|cell| match &cell.block {
            Block::Heading { spans, .. } => plain_text(spans).split(':').next().map(str::to_owned),
            _ => None,
        });
        let title = title.filter(|title| !title.is_empty()).unwrap_or_else(|| id.clone());
        Self { file: file.to_owned(), title, id, explains: Vec::new(), cells }
    }

    /// Turns each cell with a slip in its prose, or a formula that cannot be typeset, into a fault.
    #[must_use]
    pub fn proofread(mut self) -> Self {
        for cell in &mut self.cells {
            if let Some(why) = cell.block.proofread() {
                cell.block = Block::Fault(why);
            }
        }
        self
    }

    pub fn labs(&self) -> impl Iterator<Item = &Lab> {
        self.cells.iter().filter_map(Cell::lab)
    }

    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> {
        self.cells.iter().filter_map(Cell::exercise)
    }

    /// The name in a workbook of each thing here that keeps work.
    pub fn keys(&self) -> impl Iterator<Item = String> {
        self.cells.iter().flat_map(|cell| match &cell.block {
            Block::Lab(lab) => {
                let asked = lab.prediction.iter().map(|prediction| &prediction.id);
                asked.chain([&lab.id]).map(|id| self.key(id)).collect()
            }
            Block::Exercise(exercise) => vec![exercise.key.clone()],
            Block::Playground(playground) => vec![self.key(&playground.id)],
            _ => Vec::new(),
        })
    }

    /// `file:line: message`, which editors can jump to.
    pub fn locate(&self, line: usize, message: &str) -> String {
        format!("{}:{line}: {message}", self.file)
    }

    pub fn faults(&self) -> impl Iterator<Item = String> {
        self.cells.iter().filter_map(|cell| match &cell.block {
            Block::Fault(message) => Some(self.locate(cell.line, message)),
            _ => None,
        })
    }

    /// The ids of the lesson and the cell in a [`Self::key`]. A built-in exercise's has no lesson.
    pub fn parts_of_key(key: &str) -> (&str, &str) {
        key.split_once('/').unwrap_or(("", key))
    }

    /// The name in a workbook of this lesson's cell with the id `cell`.
    pub fn key(&self, cell: &str) -> String {
        format!("{}/{cell}", self.id)
    }
}
