//! Files that come into the window: workbooks, lessons and hand-ins.

use std::io;
use std::sync::Arc;

use egui::Ui;

use super::App;
use crate::classroom::{MAX_BYTES, Opened, Tab, Unreadable, Workbook};
use crate::lesson::{Course, Lesson, course, file_name};
use crate::platform::{self, Folder, PickedFile, Task};
use crate::ui::dialogs::{self, Dialog};
use crate::ui::waker;

/// A folder with more files than this is no folder of lessons.
const MOST_LESSON_FILES: usize = 200;

/// Files by name, with their bytes.
pub enum Arrival {
    Workbook(String, io::Result<Vec<u8>>),
    Lessons(Vec<(String, io::Result<Vec<u8>>)>),
}

async fn read(file: &PickedFile, most: usize) -> (String, io::Result<Vec<u8>>) {
    let name = file.name.rsplit('/').next().unwrap_or_default().to_owned();
    (name, file.open().await.and_then(|source| platform::read_at_most(source, most + 1)))
}

impl App {
    pub fn watch(&mut self, folder: Folder, ctx: &egui::Context) {
        match folder.watch(waker(ctx)) {
            Ok(watch) => self.watched = Some((folder, watch)),
            Err(error) => {
                self.tell(format!("Changes to the lessons will show only after a restart: {error}"))
            }
        }
    }

    fn tell(&mut self, notice: String) {
        self.context.notices.tell(notice);
    }

    /// What the files are for is told from their names. One file alone is a hand-in only in the Class tab.
    pub(super) fn receive(&mut self, ui: &Ui, picked: Vec<PickedFile>) {
        let files: Vec<PickedFile> = picked
            .iter()
            .flat_map(PickedFile::files)
            .map(|(file, _)| file)
            .take(MOST_LESSON_FILES + 1)
            .collect();
        let is = |file: &PickedFile, ending: &str| file.name.to_lowercase().ends_with(ending);
        let any = |ending: &str| files.iter().any(|file| is(file, ending));
        let lessons =
            any(".md") && !any(".json") && !any(".zip") && files.len() <= MOST_LESSON_FILES;
        let single = files.len() == 1 && picked[0].folder().is_none() && !any(".zip");
        if !lessons && (self.tab == Tab::Class || !single) {
            self.class.open(ui, picked, &self.context);
            self.tab = Tab::Class;
            return;
        }
        let work = async move || {
            if !lessons {
                let (name, bytes) = read(&files[0], MAX_BYTES).await;
                return Arrival::Workbook(name, bytes);
            }
            let mut texts = Vec::new();
            for file in files.iter().filter(|file| is(file, ".md")) {
                texts.push(read(file, Lesson::MAX_BYTES).await);
            }
            texts.retain(|(name, _)| !name.starts_with(['.', '~']));
            Arrival::Lessons(texts)
        };
        self.arriving = Some(Task::start(work, waker(ui)));
    }

    pub(super) fn take_arrivals(&mut self, ui: &Ui) {
        let dropped = ui.input(|input| {
            PickedFile::dropped(input.raw.dropped_files.iter().map(|file| file.path()))
        });
        if !dropped.is_empty() {
            self.dialog = None;
            self.receive(ui, dropped);
        }
        match self.arriving.as_ref().and_then(Task::poll) {
            Some(Arrival::Workbook(name, bytes)) => self.open_workbook(&name, bytes),
            Some(Arrival::Lessons(files)) => self.open_lessons(files),
            None => {}
        }
        if self.watched.as_ref().is_some_and(|(_, watch)| watch.changed()) {
            // An editor that saves in two steps leaves the file empty or absent for a moment.
            let current = self.context.course.lessons[self.lesson].id.clone();
            let whole = |course: &Course| {
                course
                    .position(&current)
                    .is_some_and(|index| !course.lessons[index].cells.is_empty())
            };
            if let Some(course) = self.load_course().filter(whole) {
                self.set_course(Arc::new(course));
            }
        }
    }

    pub(super) fn open_workbook(&mut self, file: &str, bytes: io::Result<Vec<u8>>) {
        let read = bytes.map_err(Unreadable::from).and_then(|bytes| Workbook::from_bytes(&bytes));
        let copy = match read {
            Ok(copy) => copy,
            Err(why) => return self.tell(format!("{file} did not open, because {why}.")),
        };
        match self.context.workbook.open_copy(&copy) {
            Ok(Opened::Joined) => self.tell(dialogs::joined(file, self.context.workbook.work())),
            Ok(Opened::Added) => {
                self.tell(format!(
                    "A copy of {file} is open, and is saved on this computer from now on."
                ));
            }
            Ok(Opened::MayBelongWith(similar)) => {
                self.dialog = Some(Dialog::same_learner(file, copy, *similar));
            }
            Err(why) => self.tell(format!("{why}.")),
        }
    }

    fn load_course(&mut self) -> Option<Course> {
        let course = Course::kept_in(self.context.workbook.store())
            .with_folder(self.watched.as_ref().map(|(folder, _)| folder));
        course
            .map_err(|error| self.tell(format!("The lessons could not be read again: {error}")))
            .ok()
    }

    /// They are kept for the next start, if they can be.
    fn open_lessons(&mut self, files: Vec<(String, io::Result<Vec<u8>>)>) {
        let folder = self.context.workbook.store().lessons();
        let kept = keep_lessons(&folder, &files);
        let lessons = course::read_files(files);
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
        let removed = folder
            .names("md")
            .and_then(|names| names.iter().try_for_each(|name| folder.remove(name)));
        if let Err(error) = removed {
            self.tell(format!("The lessons could not be removed: {error}."));
        }
        if let Some(course) = self.load_course() {
            self.set_course(Arc::new(course));
        }
    }
}

/// Each takes the place of any earlier download of the same lesson.
fn keep_lessons(folder: &Folder, files: &[(String, io::Result<Vec<u8>>)]) -> io::Result<()> {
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
