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
mod judgement;
mod lab;
mod markdown;
pub mod picture;
pub mod prediction;
mod project;
pub mod question;
mod scene;
mod sketch;
mod source;
pub mod spoken;
mod template;
pub mod tex;

pub use cell::{Block, Cell, Face, Link, Paragraph, Section, Span, plain_text};
pub use challenge::Challenge;
pub use choice::{Choice, Chosen};
pub use course::Course;
pub use datum::Datum;
pub use exercise::{Exercise, Mistake, Playground, Spec};
use file_name::slug;
pub use formula::Formula;
pub use glossary::{Glossary, Term};
pub use judgement::Judgement;
pub use lab::{Lab, Slider, Task};
pub use picture::Picture;
pub use prediction::{Answer, Prediction};
pub use project::{Project, Step, StepGoal};
pub use question::{Question, Quiz};
pub use source::When;

/// What a lesson's `lesson` blocks say of it.
#[derive(Debug, Default)]
struct About {
    /// Constants of the game, each with the line at which the lesson says that it explains it.
    explains: Vec<(&'static str, usize)>,
    /// The heading in the contents of the lessons from this one on.
    group: Option<String>,
}

#[derive(Debug)]
pub struct Lesson {
    pub file: String,
    /// `friction` for the file `07-friction.md`.
    pub id: String,
    /// The first heading up to any colon, for the contents list.
    pub title: String,
    about: About,
    pub cells: Vec<Cell>,
}

impl Lesson {
    pub const MAX_BYTES: usize = 1 << 20;

    /// Never fails: what is wrong becomes a [`Block::Fault`] in its place.
    pub fn parse(file: &str, text: &str) -> Self {
        match markdown::read(text) {
            Ok((about, cells)) => Self { about, ..Self::of_cells(file, cells) },
            Err(fault) => Self::of_cells(file, vec![fault]),
        }
    }

    fn refused(file: &str, why: &str) -> Self {
        Self::of_cells(file, vec![Cell::fault(1, why.to_owned())])
    }

    fn of_cells(file: &str, mut cells: Vec<Cell>) -> Self {
        if let [_, lead_in, Cell { block: Block::Lab(lab), .. }, ..] = &mut cells[..] {
            lab.opens_lesson = matches!(lead_in.block, Block::Paragraph(_));
        }
        let id = file_name::id(file);
        let title = cells.iter().find_map(|cell| match &cell.block {
            Block::Heading { spans, .. } => plain_text(spans).split(':').next().map(str::to_owned),
            _ => None,
        });
        let title = title.filter(|title| !title.is_empty()).unwrap_or_else(|| id.clone());
        Self { file: file.to_owned(), title, id, about: About::default(), cells }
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

    pub fn group(&self) -> Option<&str> {
        self.about.group.as_deref()
    }

    pub fn quizzes(&self) -> impl Iterator<Item = &Quiz> {
        self.cells
            .iter()
            .filter_map(|cell| if let Block::Quiz(quiz) = &cell.block { Some(quiz) } else { None })
    }

    /// Those that are in no quiz.
    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.cells.iter().filter_map(|cell| {
            if let Block::Question(question) = &cell.block { Some(&**question) } else { None }
        })
    }

    /// The name in a workbook of each answer that is written in words, with its question.
    pub fn written_questions(&self) -> impl Iterator<Item = (String, Vec<Span>)> {
        self.cells.iter().flat_map(|cell| {
            let tasks = cell
                .lab()
                .into_iter()
                .flat_map(|lab| &lab.tasks)
                .filter_map(|task| Some((self.key(task.id.as_ref()?), task.words.clone())));
            let questions = cell.block.questions().iter().filter(|question| question.is_written());
            tasks.chain(questions.map(|question| {
                (
                    self.key(&question.id),
                    question.question.filled_in(&question.values(&question.draw(0))),
                )
            }))
        })
    }

    pub fn labs(&self) -> impl Iterator<Item = &Lab> {
        self.cells.iter().filter_map(Cell::lab)
    }

    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> {
        self.cells.iter().filter_map(Cell::exercise)
    }

    pub fn projects(&self) -> impl Iterator<Item = &Project> {
        self.cells.iter().filter_map(Cell::project)
    }

    /// The name in a workbook of each thing here that keeps work.
    pub fn keys(&self) -> impl Iterator<Item = String> {
        self.cells.iter().flat_map(|cell| self.keys_in(cell))
    }

    /// The name in a workbook of a cell as a whole.
    pub fn key_of(&self, cell: &Cell) -> Option<String> {
        match &cell.block {
            Block::Exercise(exercise) => Some(exercise.key.clone()),
            Block::Heading { .. } => None,
            block => block.id().map(|id| self.key(id)),
        }
    }

    /// Those of one cell.
    pub fn keys_in(&self, cell: &Cell) -> Vec<String> {
        let key = |id: &String| self.key(id);
        match &cell.block {
            Block::Lab(lab) => {
                let asked = lab.prediction.iter().map(|prediction| &prediction.id);
                let tasks = lab.tasks.iter().filter_map(|task| task.id.as_ref());
                asked.chain([&lab.id]).chain(tasks).map(key).collect()
            }
            Block::Exercise(exercise) => vec![exercise.key.clone()],
            Block::Playground(playground) => vec![key(&playground.id)],
            Block::Question(question) => vec![key(&question.id)],
            Block::Quiz(quiz) => {
                quiz.questions.iter().map(|each| &each.id).chain([&quiz.id]).map(key).collect()
            }
            Block::Project(project) => {
                project.steps.iter().map(|step| &step.id).chain([&project.id]).map(key).collect()
            }
            _ => Vec::new(),
        }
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
        Self::key_in(&self.id, cell)
    }

    pub fn key_in(lesson: &str, cell: &str) -> String {
        format!("{lesson}/{cell}")
    }
}
