//! Lessons are data: Markdown files, read into typed cells.

pub mod highlight;
mod lab;
mod markdown;
mod source;
pub mod tex;

use include_dir::{Dir, include_dir};

pub use lab::{Formula, Lab, Slider};

use crate::quantity::Role;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/lessons");

/// The lessons, in the order of their file names.
#[derive(Debug)]
pub struct Course {
    pub lessons: Vec<Lesson>,
}

impl Course {
    pub fn built_in() -> Self {
        let mut files: Vec<_> = BUILT_IN.files().collect();
        files.sort_by_key(|file| file.path());
        let lesson = |file: &include_dir::File<'_>| {
            Lesson::parse(&file.path().to_string_lossy(), &String::from_utf8_lossy(file.contents()))
        };
        Self { lessons: files.into_iter().map(lesson).collect() }
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.lessons.iter().position(|lesson| lesson.id == id)
    }
}

#[derive(Debug)]
pub struct Lesson {
    /// `friction` for the file `07-friction.md`.
    pub id: String,
    /// The first heading up to any colon, for the contents list.
    pub title: String,
    pub cells: Vec<Cell>,
}

impl Lesson {
    /// Never fails: what is wrong becomes a [`Cell::Fault`] in its place.
    pub fn parse(file_name: &str, text: &str) -> Self {
        let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        let numbered = stem.split_once('-').filter(|(number, _)| number.parse::<u32>().is_ok());
        let id = slug(numbered.map_or(stem, |(_, id)| id));
        let cells = markdown::cells(file_name, text);
        let title = cells.iter().find_map(|cell| match cell {
            Cell::Heading { spans, .. } => plain_text(spans).split(':').next().map(str::to_owned),
            _ => None,
        });
        Self { title: title.unwrap_or_else(|| id.clone()), id, cells }
    }

    pub fn labs(&self) -> impl Iterator<Item = &Lab> {
        self.cells.iter().filter_map(|cell| match cell {
            Cell::Lab(lab) => Some(&**lab),
            _ => None,
        })
    }
}

/// One block of a lesson's page.
#[derive(Debug)]
pub enum Cell {
    Heading {
        level: u8,
        id: String,
        spans: Vec<Span>,
    },
    Paragraph(Paragraph),
    /// The first row is the head.
    Table(Vec<Vec<Vec<Span>>>),
    Code {
        python: bool,
        text: String,
    },
    /// TeX, set on a line of its own.
    Math(String),
    Lab(Box<Lab>),
    /// What is wrong here, with the file and the line.
    Fault(String),
}

impl Cell {
    /// A name that still finds this place after the lesson has been edited. A heading's starts
    /// with `#`, so that it cannot clash with a lab's.
    pub fn id(&self) -> Option<&str> {
        match self {
            Self::Heading { id, .. } => Some(id),
            Self::Lab(lab) => Some(&lab.id),
            _ => None,
        }
    }
}

/// A paragraph, which may be an item of a list or a quotation.
#[derive(Debug, Default)]
pub struct Paragraph {
    pub spans: Vec<Span>,
    /// How many lists it is inside.
    pub depth: usize,
    /// The bullet or number, if it starts an item.
    pub marker: Option<String>,
    pub quoted: bool,
}

/// A stretch of text in one style.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub face: Face,
    /// Set for a quantity word, which is written `[speed]` or `[how fast][speed]`.
    pub role: Option<Role>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Face {
    #[default]
    Regular,
    Italic,
    Bold,
    Code,
    /// The text is TeX.
    Math,
}

pub fn plain_text(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

/// Lower-case words joined by hyphens, fit for an id or a file name.
fn slug(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}
