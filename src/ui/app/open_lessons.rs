//! A teacher's lessons that come into the window, with their pictures: as files, a folder or a zip.

use std::io;
use std::sync::Arc;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;

use super::App;
use super::open_files::NamedBytes;
use crate::classroom::Tab;
use crate::classroom::class::zip::Zip;
use crate::lesson::{Course, Picture, course, file_name, picture};
use crate::platform::{Folder, PickedFile};

/// A folder with more files than this is no folder of lessons.
pub const MOST_FILES: usize = 200;
/// Of a lesson or a picture. One byte more is read, for it to be refused.
pub const MOST_BYTES: usize = Picture::MAX_BYTES;

/// Whether files with these names are lessons, and no hand-ins.
pub fn are_lessons(names: &[&str]) -> bool {
    let any = |ending: &str| names.iter().any(|name| name.to_lowercase().ends_with(ending));
    any(".md") && !any(".json") && !any(".zip") && names.len() <= MOST_FILES
}

pub fn is_wanted(path: &str) -> bool {
    course::is_part_of_a_lesson(path)
        && !path.rsplit('/').next().unwrap_or_default().starts_with(['.', '~'])
}

/// `None` if it is no zip of lessons.
pub async fn unzip(file: &PickedFile) -> Option<Vec<NamedBytes>> {
    let (zip, entries) = Zip::open(Box::new(file.open().await.ok()?), MOST_FILES).ok()?;
    let read = entries.iter().filter(|entry| is_wanted(&entry.name)).map(|entry| {
        let bytes = if entry.size > MOST_BYTES as u64 {
            Ok(vec![0; MOST_BYTES + 1])
        } else {
            zip.read(entry).map_err(io::Error::other)
        };
        (entry.name.rsplit('/').next().unwrap_or_default().to_owned(), bytes)
    });
    are_lessons(&entries.iter().map(|entry| entry.name.as_str()).collect::<Vec<_>>())
        .then(|| read.collect())
}

impl App {
    pub(super) fn load_course(&mut self) -> Option<Course> {
        let course = Course::kept_in(self.context.workbook.store())
            .with_folder(self.watched.as_ref().map(|(folder, _)| folder));
        course
            .map(|course| course.with(self.attendance.lessons()))
            .map_err(|error| self.tell(format!("The lessons could not be read again: {error}")))
            .ok()
    }

    /// They are kept for the next start, if they can be.
    pub(super) fn open_lessons(&mut self, files: Vec<NamedBytes>) {
        let (texts, pictures): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|(name, _)| course::is_a_lesson(name));
        let folder = self.context.workbook.store().lessons();
        let kept = keep_texts(&folder, &texts);
        let find = |file: &str| {
            let found = pictures
                .iter()
                .find(|(name, _)| picture::kept_name(name) == picture::kept_name(file));
            found
                .and_then(|(_, bytes)| bytes.as_ref().ok().cloned())
                .ok_or_else(|| io::ErrorKind::NotFound.into())
        };
        let lessons: Vec<_> = course::read_files(texts)
            .into_iter()
            .map(|lesson| lesson.with_pictures(find))
            .collect();
        let keep = |each: &Picture| {
            folder.write(&picture::kept_name(&each.file), STANDARD.encode(&each.bytes).as_bytes())
        };
        let kept = kept.and_then(|()| {
            lessons.iter().flat_map(crate::lesson::Lesson::pictures).try_for_each(keep)
        });
        let ids: Vec<String> = lessons.iter().map(|lesson| lesson.id.clone()).collect();
        let Some(course) = self.load_course() else { return };
        self.set_course(Arc::new(course.with(lessons)));
        let first = ids.iter().find_map(|id| self.context.course.position(id));
        if let Some(first) = first.filter(|_| self.tab != Tab::Class || !self.class.is_open()) {
            self.turn_to(first, "");
        }
        self.tell(match kept {
            Ok(()) => "The teacher’s lessons are open. They stay on this computer until you remove them, under Workbook.".to_owned(),
            Err(error) => format!("The teacher’s lessons are open, but could not be kept for next time: {error}."),
        });
    }

    pub(super) fn forget_lessons(&mut self) {
        let folder = self.context.workbook.store().lessons();
        let remove =
            |extension| folder.names(extension)?.iter().try_for_each(|name| folder.remove(name));
        if let Err(error) = remove("md").and_then(|()| remove("base64")) {
            self.tell(format!("The lessons could not be removed: {error}."));
        }
        if let Some(course) = self.load_course() {
            self.set_course(Arc::new(course));
        }
    }
}

/// Each takes the place of any earlier download of the same lesson.
fn keep_texts(folder: &Folder, files: &[NamedBytes]) -> io::Result<()> {
    let earlier = folder.names("md").unwrap_or_default();
    for (name, bytes) in files {
        let Ok(bytes) = bytes else { continue };
        // macOS takes two spellings of an accent, and Windows two cases, for one file. So remove first.
        for old in earlier.iter().filter(|old| file_name::id(old) == file_name::id(name)) {
            folder.remove(old).ok();
        }
        folder.write(name, bytes)?;
    }
    Ok(())
}
