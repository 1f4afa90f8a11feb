//! Files that come into the window: workbooks, lessons and hand-ins.

use std::io;
use std::sync::Arc;

use egui::Ui;

use super::{App, open_lessons};
use crate::classroom::{MAX_BYTES, Opened, SharedProgram, Tab, Unreadable, Workbook};
use crate::lesson::{Course, course, file_name};
use crate::platform::{self, Folder, PickedFile, Task};
use crate::python::MAX_SOURCE_BYTES;
use crate::ui::dialogs::{self, Dialog};
use crate::ui::waker;

pub type NamedBytes = (String, io::Result<Vec<u8>>);

/// UTF-16 takes two bytes for each of Python's letters.
const MOST_PROGRAM_BYTES: usize = 2 * MAX_SOURCE_BYTES + 2;

/// Files by name, with their bytes.
pub enum Arrival {
    Workbook(String, io::Result<Vec<u8>>),
    Program(String, io::Result<Vec<u8>>),
    /// The file that is followed has been saved.
    SavedProgram(String, io::Result<Vec<u8>>),
    Lessons(Vec<NamedBytes>),
    HandIns(Vec<PickedFile>),
}

async fn read(file: &PickedFile, most: usize) -> NamedBytes {
    let name = file.name.rsplit('/').next().unwrap_or_default().to_owned();
    (name, file.open().await.and_then(|source| platform::read_at_most(source, most + 1)))
}

impl App {
    pub fn watch(&mut self, folder: Folder, ctx: &egui::Context) {
        self.class.hosting.add_lessons(folder.clone());
        match folder.watch(course::is_part_of_a_lesson, waker(ctx)) {
            Ok(watch) => self.watched = Some((folder, watch)),
            Err(error) => {
                self.tell(format!("Changes to the lessons will show only after a restart: {error}"))
            }
        }
    }

    /// Opens the program in `file`, which is in `folder`, and again whenever it is saved.
    pub fn follow_file(&mut self, folder: &Folder, file: PickedFile, ctx: &egui::Context) {
        if let Some(program) =
            self.program_in(&file.name, folder.read(&file.name, MOST_PROGRAM_BYTES + 1))
        {
            self.visit(&program);
        }
        let name = file.name.clone();
        match folder.watch(move |changed| changed == name, waker(ctx)) {
            Ok(watch) => self.followed_file = Some((file, watch)),
            Err(error) => self.tell(format!("Changes to the file will not show: {error}")),
        }
    }

    fn read_program(
        &mut self,
        ui: &Ui,
        file: PickedFile,
        arrival: fn(String, io::Result<Vec<u8>>) -> Arrival,
    ) {
        let work = async move || {
            let (name, bytes) = read(&file, MOST_PROGRAM_BYTES).await;
            arrival(name, bytes)
        };
        self.arriving = Some(Task::start(work, waker(ui)));
    }

    /// Tells the learner if there is none.
    fn program_in(&mut self, file: &str, bytes: io::Result<Vec<u8>>) -> Option<SharedProgram> {
        let why = match bytes.map(|bytes| (bytes.len(), platform::decode(&bytes))) {
            Ok((..=MOST_PROGRAM_BYTES, Some(code))) if code.len() <= MAX_SOURCE_BYTES => {
                return Some(SharedProgram {
                    name: file_name::split_download(file).0.to_owned(),
                    code,
                });
            }
            Ok((..=MOST_PROGRAM_BYTES, None)) => "it is not UTF-8 text".to_owned(),
            Ok(_) => "it is longer than 64 KiB, which is the limit".to_owned(),
            Err(error) => format!("it cannot be read: {error}"),
        };
        self.tell(format!("{file} did not open, because {why}."));
        None
    }

    pub(super) fn tell(&mut self, notice: String) {
        self.context.notices.tell(notice);
    }

    /// What the files are for is told from their names. One file alone is a hand-in only in the Class tab.
    pub(super) fn receive(&mut self, ui: &Ui, picked: Vec<PickedFile>) {
        let files = picked.iter().flat_map(PickedFile::files).map(|(file, _)| file);
        let files: Vec<PickedFile> = files.take(open_lessons::MOST_FILES + 1).collect();
        let is = |file: &PickedFile, ending: &str| file.name.to_lowercase().ends_with(ending);
        let any = |ending: &str| files.iter().any(|file| is(file, ending));
        if let Some(file) = files.first().filter(|_| files.iter().all(|file| is(file, ".py"))) {
            self.read_program(ui, file.clone(), Arrival::Program);
            let rest = format!("Only {} is opened. Open programs one at a time.", file.name);
            return self.context.notices.warn((files.len() > 1).then_some(rest));
        }
        let lessons = open_lessons::are_lessons(
            &files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>(),
        );
        let (is_single, is_zip) = (files.len() == 1 && picked[0].folder().is_none(), any(".zip"));
        if !lessons
            && (!is_single || self.tab == Tab::Class && self.context.learner.is_none() && !is_zip)
        {
            return self.open_class(ui, picked);
        }
        let work = async move || {
            if is_zip {
                return open_lessons::unzip(&files[0])
                    .await
                    .map_or(Arrival::HandIns(picked), Arrival::Lessons);
            }
            if !lessons {
                let (name, bytes) = read(&files[0], MAX_BYTES).await;
                return Arrival::Workbook(name, bytes);
            }
            let mut read_files = Vec::new();
            for file in files.iter().filter(|file| open_lessons::is_wanted(&file.name)) {
                read_files.push(read(file, open_lessons::MOST_BYTES).await);
            }
            Arrival::Lessons(read_files)
        };
        self.arriving = Some(Task::start(work, waker(ui)));
    }

    fn open_class(&mut self, ui: &Ui, picked: Vec<PickedFile>) {
        if self.class.is_live() {
            return self.tell("End the live class first, and then open the hand-ins.".to_owned());
        }
        self.class.open(ui, picked, &self.context);
        self.tab = Tab::Class;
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
            Some(Arrival::Program(name, bytes)) => {
                if let Some(program) = self.program_in(&name, bytes) {
                    self.visit(&program);
                }
            }
            // An editor that saves in two steps leaves the file empty or absent for a moment.
            Some(Arrival::SavedProgram(name, bytes)) => {
                let bytes = bytes.ok().filter(|bytes| !bytes.is_empty());
                if let Some(program) = bytes.and_then(|bytes| self.program_in(&name, Ok(bytes))) {
                    self.studio.revisit(&program, &mut self.context);
                }
            }
            Some(Arrival::Lessons(files)) => self.open_lessons(files),
            Some(Arrival::HandIns(picked)) => self.open_class(ui, picked),
            None => {}
        }
        if let Some((file, _)) = self.followed_file.as_ref().filter(|(_, watch)| watch.changed()) {
            self.read_program(ui, file.clone(), Arrival::SavedProgram);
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
}
