use super::prediction::Kind;
use super::{Exercise, Lab, Picture, Playground, Project, Question, Quiz, advice, tex};
use crate::quantity::Role;

/// One piece of a lesson's page.
#[derive(Debug)]
pub struct Cell {
    pub block: Block,
    /// Where it starts in the lesson's file, or for a fault, where the mistake is.
    pub line: usize,
    pub section: Section,
}

/// Who is shown a cell, and when.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Section {
    #[default]
    Core,
    /// Folded away under the heading with this index, which is in the section too.
    Further(usize),
    Teacher,
}

#[derive(Debug)]
pub enum Block {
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
    Picture(Picture),
    /// TeX, set on a line of its own.
    Math(String),
    /// With its prediction or its challenge, if it has one.
    Lab(Box<Lab>),
    Exercise(Box<Exercise>),
    Playground(Playground),
    Project(Box<Project>),
    Question(Box<Question>),
    Quiz(Quiz),
    /// What is wrong here.
    Fault(String),
}

impl Cell {
    pub(super) fn fault(line: usize, message: String) -> Self {
        Self { block: Block::Fault(message), line, section: Section::Core }
    }

    /// A name that still finds this place after the lesson has been edited. A heading's starts
    /// with `#`, so that it cannot clash with a lab's.
    pub fn id(&self) -> Option<&str> {
        self.block.id()
    }

    /// For a list. Prose and questions have none.
    pub fn title(&self) -> Option<String> {
        match &self.block {
            Block::Lab(lab) => Some(lab.title.clone()),
            Block::Exercise(exercise) => Some(format!("Write {}", exercise.spec.name)),
            Block::Project(project) => Some(project.title.clone()),
            Block::Quiz(_) => Some("Quiz".to_owned()),
            _ => None,
        }
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        if let Block::Exercise(exercise) = &self.block { Some(exercise) } else { None }
    }

    pub fn project(&self) -> Option<&Project> {
        if let Block::Project(project) = &self.block { Some(project) } else { None }
    }

    pub fn lab(&self) -> Option<&Lab> {
        match &self.block {
            Block::Lab(lab) => Some(lab),
            _ => None,
        }
    }
}

impl Block {
    pub(super) fn id(&self) -> Option<&str> {
        match self {
            Self::Heading { id, .. } => Some(id),
            Self::Lab(lab) => Some(&lab.id),
            Self::Exercise(exercise) => Some(&exercise.spec.name),
            Self::Playground(playground) => Some(&playground.id),
            Self::Project(project) => Some(&project.id),
            Self::Question(question) => Some(&question.id),
            Self::Quiz(quiz) => Some(&quiz.id),
            _ => None,
        }
    }

    /// Its own, or its quiz's.
    pub fn questions(&self) -> &[Question] {
        match self {
            Self::Question(question) => std::slice::from_ref(question),
            Self::Quiz(quiz) => &quiz.questions,
            _ => &[],
        }
    }

    /// The first slip in its prose, or formula that cannot be typeset.
    pub(super) fn proofread(&self) -> Option<String> {
        let mut formulas = Vec::new();
        let asked: Vec<Vec<Span>> = self.questions().iter().flat_map(Question::prose).collect();
        let mut prose: Vec<&Vec<Span>> = asked.iter().collect();
        match self {
            Self::Heading { spans, .. } | Self::Paragraph(Paragraph { spans, .. }) => {
                prose.push(spans)
            }
            Self::Table(rows) => prose.extend(rows.iter().flatten()),
            Self::Math(tex) => formulas.push(tex.as_str()),
            Self::Lab(lab) => {
                formulas.extend(lab.formulas.iter().map(|formula| formula.tex.as_str()));
                prose.extend(lab.tasks.iter().map(|task| &task.words));
                prose.extend(
                    lab.challenge.iter().flat_map(|challenge| [&challenge.task, &challenge.why]),
                );
                prose.extend(lab.prediction.iter().flat_map(|asked| [&asked.question, &asked.why]));
                match lab.prediction.as_ref().map(|prediction| &prediction.kind) {
                    Some(Kind::Choose(choices)) => {
                        prose.extend(choices.iter().filter_map(|choice| choice.why_not.as_ref()))
                    }
                    Some(Kind::Number { wrong, .. }) => {
                        prose.extend(wrong.iter().map(|(_, why)| why))
                    }
                    _ => {}
                }
            }
            Self::Exercise(exercise) => {
                prose.extend(exercise.hints.iter().chain([&exercise.task, &exercise.why]))
            }
            Self::Project(project) => prose.extend(project.prose()),
            Self::Code { .. }
            | Self::Picture(_)
            | Self::Question(_)
            | Self::Quiz(_)
            | Self::Playground(_)
            | Self::Fault(_) => {}
        }
        let spans = || prose.iter().copied().flatten();
        formulas
            .extend(spans().filter(|span| span.face == Face::Math).map(|span| span.text.as_str()));
        let mut words = spans().filter(|span| !matches!(span.face, Face::Math | Face::Code));
        let slip = words.find_map(|span| advice::on_prose(&span.text));
        slip.or_else(|| {
            formulas
                .into_iter()
                .find_map(|formula| Some(tex::typeset(formula, false).err()?.to_string()))
        })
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
    pub link: Option<Link>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    /// It starts with http:// or https://.
    Web(String),
    /// In the course, as a link from Share names it.
    Place(String),
}

impl Link {
    /// `None` for any other kind of address.
    pub(super) fn new(address: &str) -> Option<Self> {
        let (scheme, rest) = address.split_once(':')?;
        match &*scheme.to_lowercase() {
            "http" | "https" if rest.starts_with("//") => Some(Self::Web(address.to_owned())),
            "asteroids-lab" => Some(Self::Place(rest.to_owned())),
            _ => None,
        }
    }
}

impl Span {
    pub fn new(text: impl Into<String>, face: Face, role: Option<Role>) -> Self {
        Self { text: text.into(), face, role, link: None }
    }

    pub fn plain(text: impl Into<String>) -> Self {
        Self::new(text, Face::Regular, None)
    }

    pub fn bold(text: impl Into<String>, role: Role) -> Self {
        Self::new(text, Face::Bold, Some(role))
    }

    /// What is between a pair of backticks is set as code.
    pub fn with_code(words: &str) -> Vec<Self> {
        if words.matches('`').count() % 2 == 1 {
            return vec![Self::plain(words)];
        }
        let faces = [Face::Regular, Face::Code].into_iter().cycle();
        words.split('`').zip(faces).map(|(piece, face)| Self::new(piece, face, None)).collect()
    }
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
