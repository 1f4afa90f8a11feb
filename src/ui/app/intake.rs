//! What comes into the window from outside: links, workbooks, lessons and hand-ins.

use std::io;
use std::sync::Arc;

use egui::Ui;

use super::App;
use crate::classroom::link::{self, Target};
use crate::classroom::{Link, MAX_BYTES, Tab, Workbook};
use crate::lesson::{Course, Lesson, course};
use crate::platform::{self, Folder, PickedFile, Task};
use crate::sim::SceneId;
use crate::ui::{waker, widgets};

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
        self.desk.notice = Some(notice);
    }

    /// Follows a link, or says what is wrong with it.
    pub fn follow_text(&mut self, text: &str) {
        match Link::read(text, &self.course) {
            Ok(link) => self.follow(link),
            Err(why) => self.tell(format!("That link does not work: {}", widgets::in_quotes(&why))),
        }
    }

    pub fn follow(&mut self, link: Link) {
        if link.no_game {
            self.put_game_away();
        }
        match link.to {
            Target::Game(_) if self.no_game => {
                self.tell("The game has been put away for this class.".to_owned())
            }
            Target::Game(None) => self.tab = Tab::Game,
            Target::Class => self.tab = Tab::Class,
            Target::Game(Some((preset, values))) => {
                self.end_loan(false);
                let (key, title) = (link::game_key(preset), format!("the {} game", preset.title()));
                self.desk.borrow(
                    (&key, &title),
                    SceneId::Game.info().params,
                    &values,
                    &preset.values(),
                );
                preset.word().clone_into(&mut self.desk.edit().game.preset);
                self.game.start_over(&self.desk);
                self.tab = Tab::Game;
            }
            Target::Lesson { lesson: index, cell, values } => {
                let course = Arc::clone(&self.course);
                let (lesson, cell) =
                    (&course.lessons[index], cell.map(|cell| &course.lessons[index].cells[cell]));
                if let Some(lab) = cell.and_then(|cell| cell.lab()) {
                    self.end_loan(false);
                    let (key, title) = (lesson.key(&lab.id), format!("“{}”", lab.title));
                    self.desk.borrow(
                        (&key, &title),
                        lab.plan.scene.info().params,
                        &values,
                        &lab.plan.values,
                    );
                    self.pages[index].forget_lab(&key);
                }
                self.turn_to(index, cell.and_then(|cell| cell.id()).unwrap_or_default());
            }
        }
    }

    /// The tab or the lesson that is showing, as a link names it.
    pub(super) fn place(&self) -> &str {
        match self.tab {
            Tab::Lessons => &self.course.lessons[self.lesson].id,
            Tab::Game => "game",
            Tab::Class => "class",
        }
    }

    /// Shows the lesson at this [`Self::address`] where it was left. Says whether there is one.
    pub fn return_to(&mut self, address: &str) -> bool {
        let away = format!("/{}", link::NO_GAME);
        let id = address.strip_suffix(&away).filter(|_| self.no_game).unwrap_or(address);
        let Some(lesson) = self.course.position(id) else { return false };
        (self.tab, self.lesson) = (Tab::Lessons, lesson);
        true
    }

    /// The link to what is showing.
    pub fn address(&self) -> String {
        let loan = self.desk.loan().filter(|loan| loan.is_at(self.place()));
        let place = loan.map_or(self.place(), |loan| &loan.set_up);
        if self.no_game { format!("{place}/{}", link::NO_GAME) } else { place.to_owned() }
    }

    pub(super) fn end_loan(&mut self, keep: bool) {
        let key = self.desk.loan().map(|loan| loan.key.clone());
        self.desk.end_loan(keep);
        if let Some(key) = key.filter(|_| !keep) {
            self.pages.iter_mut().for_each(|page| page.forget_lab(&key));
            if self.game.key() == key {
                self.game.start_over(&self.desk);
            }
        }
    }

    /// Outside the Class tab, what the files are for is told from their names.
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
        if self.tab == Tab::Class || !(lessons || single) {
            self.class.open(ui, picked, &self.course, &self.python);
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
            let current = self.course.lessons[self.lesson].id.clone();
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

    fn open_workbook(&mut self, file: &str, bytes: io::Result<Vec<u8>>) {
        let read = bytes.map_err(|error| format!("it cannot be read: {error}"));
        let read =
            read.and_then(|bytes| Workbook::from_bytes(&bytes).map_err(|why| why.to_string()));
        let opened = read
            .map_err(|why| format!("{file} did not open, because {why}."))
            .and_then(|workbook| self.desk.take_in(&workbook));
        self.tell(opened.map_or_else(
            |why| why,
            |()| format!("A copy of {file} is open, and is saved on this computer from now on."),
        ));
    }

    fn load_course(&mut self) -> Option<Course> {
        let course = Course::kept_in(self.desk.store())
            .with_folder(self.watched.as_ref().map(|(folder, _)| folder));
        course
            .map_err(|error| self.tell(format!("The lessons could not be read again: {error}")))
            .ok()
    }

    /// They are kept for the next start, if they can be.
    fn open_lessons(&mut self, files: Vec<(String, io::Result<Vec<u8>>)>) {
        let folder = self.desk.store().lessons();
        let kept = files.iter().try_for_each(|(name, bytes)| {
            bytes.as_ref().map_or(Ok(()), |bytes| folder.write(name, bytes))
        });
        let lessons = course::read_files(files);
        let ids: Vec<String> = lessons.iter().map(|lesson| lesson.id.clone()).collect();
        let Some(course) = self.load_course() else { return };
        self.set_course(Arc::new(course.with(lessons)));
        if let Some(first) = ids.iter().find_map(|id| self.course.position(id)) {
            self.turn_to(first, "");
        }
        self.tell(match kept {
            Ok(()) => "The teacher’s lessons are open. They stay on this computer until you remove them, under Workbook.".to_owned(),
            Err(error) => format!("The teacher’s lessons are open, but could not be kept for next time: {error}."),
        });
    }

    pub(super) fn forget_lessons(&mut self) {
        let folder = self.desk.store().lessons();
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
