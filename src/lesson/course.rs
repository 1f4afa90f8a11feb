//! The built-in lessons, and a teacher's laid over them.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::LazyLock;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use include_dir::{Dir, include_dir};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::{Block, Cell, Exercise, Glossary, Lesson, Picture, Quiz, Spec, file_name, picture};
use crate::platform::{self, Folder, Store};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/lessons");

pub const GLOSSARY: &str = "glossary";
/// `open` takes these as well as lesson ids.
const RESERVED: [&str; 2] = ["game", "class"];

/// Lessons in the order of their file names, and the words that they use.
#[derive(Debug, Default)]
pub struct Course {
    pub lessons: Vec<Lesson>,
    pub glossary: Glossary,
}

impl Course {
    /// The name and the bytes of each built-in file.
    pub fn built_in_files() -> impl Iterator<Item = (&'static str, &'static [u8])> {
        BUILT_IN.files().filter_map(|file| Some((file.path().to_str()?, file.contents())))
    }

    /// Their formulas are not typeset until they are seen, which keeps the start quick.
    pub fn built_in() -> Self {
        let files = Self::built_in_files();
        Self::default()
            .with(files.map(|(name, bytes)| Lesson::parse(name, &String::from_utf8_lossy(bytes))))
    }

    pub fn with_folder(self, folder: Option<&Folder>) -> io::Result<Self> {
        Ok(self.with(folder.map(read_folder).transpose()?.unwrap_or_default()))
    }

    /// The built-in course, with any lessons that have been opened in the window.
    pub fn kept_in(store: &Store) -> Self {
        Self::built_in().with(read_folder(&store.lessons()).unwrap_or_default())
    }

    /// Adds `pages`. One with the id of a lesson that is already here takes its place.
    #[must_use]
    pub fn with(mut self, pages: impl IntoIterator<Item = Lesson>) -> Self {
        for page in pages {
            if page.id == GLOSSARY && page.faults().next().is_none() {
                self.glossary.add(&page);
            } else if let Some(index) = self.position(&page.id) {
                self.lessons[index] = page;
            } else {
                let after = self.lessons.iter().position(|lesson| {
                    file_name::order(&lesson.file) > file_name::order(&page.file)
                });
                self.lessons.insert(after.unwrap_or(self.lessons.len()), page);
            }
        }
        self
    }

    /// The first lesson that explains the game's `constant`, and the id of the heading that it does so under.
    pub fn explaining(&self, constant: &str) -> Option<(usize, &str)> {
        self.lessons.iter().enumerate().find_map(|(index, lesson)| {
            let &(_, line) = lesson.about.explains.iter().find(|&&(name, _)| name == constant)?;
            let headings = lesson
                .cells
                .iter()
                .filter(|cell| cell.line <= line && matches!(cell.block, Block::Heading { .. }));
            Some((index, headings.rev().find_map(Cell::id).unwrap_or_default()))
        })
    }

    /// Each with the index of its lesson. Of those that share their code, only the first is given.
    pub fn exercises(&self) -> impl Iterator<Item = (usize, &Exercise)> {
        let mut keys = HashSet::new();
        let all = self.lessons.iter().enumerate().flat_map(|(index, lesson)| {
            lesson.cells.iter().filter_map(move |cell| Some((index, cell.exercise()?)))
        });
        all.filter(move |&(_, exercise)| keys.insert(&exercise.key))
    }

    /// That of the lesson at index 0. The others count on from it.
    pub fn first_number(&self) -> usize {
        usize::from(!self.lessons.first().is_some_and(|lesson| lesson.file.starts_with("00")))
    }

    /// The index of the lesson that a newcomer is shown.
    pub fn opening(&self) -> usize {
        (1 - self.first_number()).min(self.lessons.len().saturating_sub(1))
    }

    /// The indices of the lesson and the cell at `lesson/cell`. A cell that is not there is taken for the first.
    pub fn find_place(&self, place: &str) -> Option<(usize, usize)> {
        let (lesson, id) = place.split_once('/').unwrap_or((place, ""));
        let lesson = self.position(lesson)?;
        let cell = self.lessons[lesson].cells.iter().position(|cell| cell.id() == Some(id));
        Some((lesson, cell.unwrap_or_default()))
    }

    /// The same for the cell that keeps work under `key`.
    pub fn find_key(&self, key: &str) -> Option<(usize, usize)> {
        self.lessons.iter().enumerate().find_map(|(index, lesson)| {
            let has_it = |cell| lesson.keys_in(cell).iter().any(|own| own == key);
            Some((index, lesson.cells.iter().position(has_it)?))
        })
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.lessons.iter().position(|lesson| lesson.id == id)
    }
}

/// Every Markdown file of `folder`.
pub fn read_folder(folder: &Folder) -> io::Result<Vec<Lesson>> {
    let read = |name: String| (name.clone(), folder.read(&name, Lesson::MAX_BYTES + 1));
    let misnamed =
        folder.names("txt")?.into_iter().filter(|name| name.to_lowercase().ends_with(".md.txt"));
    let misnamed = misnamed.map(|name| {
        Lesson::refused(&name, "the editor has added .txt to its name. Rename it to end in .md")
    });
    let lessons = read_files(folder.names("md")?.into_iter().map(read)).into_iter();
    Ok(lessons.map(|lesson| with_pictures_from(folder, lesson)).chain(misnamed).collect())
}

pub fn with_pictures_from(folder: &Folder, lesson: Lesson) -> Lesson {
    let kept = |file: &str| {
        STANDARD
            .decode(folder.read(&picture::kept_name(file), 2 * Picture::MAX_BYTES)?)
            .map_err(io::Error::other)
    };
    lesson.with_pictures(|file| folder.read(file, Picture::MAX_BYTES + 1).or_else(|_| kept(file)))
}

/// A file that cannot be used becomes a page that says why. Of two downloads of a file, the later stands.
pub fn read_files(files: impl IntoIterator<Item = (String, io::Result<Vec<u8>>)>) -> Vec<Lesson> {
    let mut files: Vec<_> = files.into_iter().collect();
    files.sort_by_key(|(name, _)| Reverse(file_name::split_download(name).1));
    let mut read: HashMap<String, (String, Option<Vec<u8>>)> = HashMap::new();
    let mut lessons = Vec::new();
    for (name, bytes) in files {
        let id = file_name::id(&name);
        let why = match (read.get(&id), bytes) {
            (Some((_, Some(same))), Ok(bytes)) if *same == bytes => continue,
            (Some((other, _)), _) => {
                format!("the id `{id}` is taken by {other}. Remove this file, or rename it")
            }
            _ if id.is_empty() || RESERVED.contains(&id.as_str()) => {
                format!("the id `{id}` is taken. Rename the file")
            }
            (None, bytes) => {
                lessons.push(match &bytes {
                    Ok(bytes) => from_bytes(&name, bytes),
                    Err(error) => Lesson::refused(&name, &format!("it cannot be read: {error}")),
                });
                read.insert(id, (name, bytes.ok()));
                continue;
            }
        };
        // No other lesson has this id, since no id has a dot.
        lessons.push(Lesson { id: name.clone(), ..Lesson::refused(&name, &why) });
    }
    lessons.sort_by_cached_key(|lesson| file_name::order(&lesson.file));
    lessons
}

pub fn from_bytes(name: &str, bytes: &[u8]) -> Lesson {
    if bytes.len() > Lesson::MAX_BYTES {
        return Lesson::refused(name, "it is larger than 1 MiB. Split it into several lessons");
    }
    match platform::decode(bytes).filter(|text| !text.contains('\0')) {
        // Markdown takes any line ending, and the TOML inside it does not.
        Some(text) => {
            let text = text.replace("\r\n", "\n").replace('\r', "\n");
            with_own_keys(Lesson::parse(name, &text).proofread())
        }
        None => Lesson::refused(
            name,
            "it is not UTF-8 text. Save it again, and choose UTF-8 as the encoding",
        ),
    }
}

/// Gives each exercise a place of its own in a workbook, unless it is a built-in one: in the lesson of
/// the same id, or copied elsewhere with its solution.
fn with_own_keys(mut lesson: Lesson) -> Lesson {
    static BUILT_IN_EXERCISES: LazyLock<Vec<(String, Spec)>> = LazyLock::new(|| {
        let course = Course::built_in();
        let all = course.exercises();
        all.map(|(index, each)| (course.lessons[index].id.clone(), each.spec.clone())).collect()
    });

    let mut cells = std::mem::take(&mut lesson.cells);
    for cell in &mut cells {
        let Block::Exercise(exercise) = &mut cell.block else { continue };
        let built_in = BUILT_IN_EXERCISES.iter().any(|(home, spec)| {
            spec.name == exercise.spec.name
                && (*home == lesson.id || spec.solution == exercise.spec.solution)
        });
        if !built_in {
            exercise.key = lesson.key(&exercise.spec.name);
        }
    }
    Lesson { cells, ..lesson }
}

/// A lesson's text, with the answers taken out of its quizzes, but for those whose id `is_released`. A quiz that
/// cannot be read is left out whole.
pub fn without_quiz_answers(text: &str, is_released: impl Fn(&str) -> bool) -> String {
    let (text, mut kept, mut from) =
        (text.replace("\r\n", "\n").replace('\r', "\n"), String::new(), 0);
    let mut events = Parser::new(&text).into_offset_iter();
    while let Some((event, place)) = events.next() {
        if matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) if language.trim().eq_ignore_ascii_case("quiz"))
        {
            let pieces = events.by_ref().map_while(|(event, _)| {
                if let Event::Text(text) = event { Some(text.into_string()) } else { None }
            });
            let quiz: String = pieces.collect();
            if Quiz::parse(&quiz).is_ok_and(|quiz| is_released(&quiz.id)) {
                continue;
            }
            let quiz = Quiz::without_answers(&quiz).unwrap_or_default();
            kept = format!("{kept}{}```quiz\n{quiz}```", &text[from..place.start]);
            from = place.end;
        }
    }
    kept + &text[from..]
}

pub fn is_a_lesson(file: &str) -> bool {
    file.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("md"))
}

pub fn is_part_of_a_lesson(file: &str) -> bool {
    is_a_lesson(file) || picture::media_type(file).is_some()
}
