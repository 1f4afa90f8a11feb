//! The teacher's lessons as they are given out. A quiz goes to learners without its answers until it is released.

use std::collections::BTreeSet;
use std::io;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use hyper::body::Bytes;

use crate::classroom::join::fingerprint;
use crate::classroom::live::protocol::LessonFile;
use crate::lesson::{Lesson, course, file_name, picture};
use crate::platform::{self, Folder, Watch};

/// Every learner fetches them at once, over a school's wireless network.
const MOST_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct Edition {
    pub json: Bytes,
    pub version: String,
}

impl Edition {
    fn of(files: &[LessonFile]) -> Self {
        let json = serde_json::to_string(files).unwrap_or_default();
        Self { version: fingerprint(&json), json: json.into() }
    }
}

pub struct Lessons {
    folders: Vec<Folder>,
    watches: Vec<Watch>,
    files: Vec<LessonFile>,
    pub for_learners: Edition,
    pub for_teachers: Edition,
}

impl Lessons {
    pub fn new(folders: Vec<Folder>, released: &BTreeSet<String>) -> io::Result<Self> {
        let is_wanted = |file: &str| {
            course::is_part_of_a_lesson(file) || file.ends_with(&picture::kept_name(""))
        };
        let watches = folders.iter().flat_map(|folder| folder.watch(is_wanted, || {})).collect();
        let mut lessons = Self {
            folders,
            watches,
            files: Vec::new(),
            for_learners: Edition::default(),
            for_teachers: Edition::default(),
        };
        lessons.read(released)?;
        Ok(lessons)
    }

    pub fn have_changed(&self) -> bool {
        self.watches.iter().filter(|watch| watch.changed()).count() > 0
    }

    /// If it fails, those from before stay.
    pub fn read(&mut self, released: &BTreeSet<String>) -> io::Result<()> {
        let mut files = Vec::new();
        for folder in self.folders.iter().filter(|folder| folder.has("")) {
            // Of two files with one id, the second is only a page that says so.
            let lessons = course::read_folder(folder)?.into_iter().filter(|lesson| {
                lesson.id == file_name::id(&lesson.file) && course::is_a_lesson(&lesson.file)
            });
            for lesson in lessons {
                let Some(text) =
                    platform::decode(&folder.read(&lesson.file, Lesson::MAX_BYTES + 1)?)
                else {
                    continue;
                };
                let pictures = lesson
                    .pictures()
                    .map(|picture| (picture.file.clone(), STANDARD.encode(&picture.bytes)))
                    .collect();
                files.push(LessonFile { file: lesson.file, text, pictures });
            }
        }
        let edition = Edition::of(&files);
        if edition.json.len() > MOST_BYTES {
            return Err(io::Error::other(
                "with their pictures they come to more than 32 MiB, which is a class’s limit",
            ));
        }
        self.for_teachers = edition;
        self.files = files;
        self.release(released);
        Ok(())
    }

    pub fn release(&mut self, released: &BTreeSet<String>) {
        let withheld = |whole: &LessonFile| {
            let is_released =
                |quiz: &str| released.contains(&Lesson::key_in(&file_name::id(&whole.file), quiz));
            LessonFile {
                text: course::without_quiz_answers(&whole.text, is_released),
                ..whole.clone()
            }
        };
        self.for_learners = Edition::of(&self.files.iter().map(withheld).collect::<Vec<_>>());
    }
}
