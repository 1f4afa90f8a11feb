//! The workbook that a window has open. It saves itself.

mod copies;
mod switch;

pub use switch::{Claim, Opened};

use super::autosaver::Autosaver;
use super::join::{Author, Join as _};
use super::workbook_file::{self, Saved, WorkbookFile};
use super::{
    Computer, Feedback, Place, Preferences, SaveState, Timestamp, Work, WorkEvent, Workbook,
};
use crate::lesson::Course;
use crate::platform::{self, Store};

/// How the work has changed in a way that the window's views know nothing of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Replaced {
    /// Another copy has added to it.
    Partly,
    /// It is another workbook.
    Wholly,
}

/// It saves soon after every change, and when it is dropped.
#[derive(Debug)]
pub struct OpenWorkbook {
    workbook: Workbook,
    author: Author,
    store: Store,
    file: WorkbookFile,
    autosaver: Autosaver,
    /// What the file held after the last good save.
    stored: Work,
    /// There is work since the window opened it, or last saved a copy of it.
    uncopied: bool,
    replaced: Option<Replaced>,
    /// The keys of those that the learner has not been told of.
    new_remarks: Vec<String>,
    trouble: Option<String>,
}

impl OpenWorkbook {
    /// Opens the one that this tab had, or else the one that was last used on this computer. A file
    /// that cannot be opened is never overwritten: it is set aside, or else left alone.
    pub fn open(store: Store) -> Self {
        let names = workbook_file::names_in(&store.data);
        let mut wanted =
            platform::workbook_of_this_tab().into_iter().chain([Computer::peek(&store).workbook]);
        let name = wanted.find(|name| names.contains(name));
        Self::at(name.unwrap_or_else(|| workbook_file::FIRST.to_owned()), store)
    }

    fn at(name: String, store: Store) -> Self {
        platform::set_workbook_of_this_tab(&name);
        let file = WorkbookFile { folder: store.data.clone(), name };
        let (mut workbook, trouble, autosaver) = match file.open() {
            Ok(Saved { workbook, trouble, .. }) => (workbook, trouble, Autosaver::default()),
            // A folder that cannot be written to may still be read.
            Err(why) => (file.peek().unwrap_or_default(), None, Autosaver::failed(why)),
        };
        workbook.work.ensure_id();
        Self {
            stored: workbook.work.clone(),
            workbook,
            author: Author::fresh(),
            store,
            file,
            autosaver,
            uncopied: false,
            replaced: None,
            new_remarks: Vec::new(),
            trouble,
        }
    }

    pub fn work(&self) -> &Work {
        &self.workbook.work
    }

    pub fn feedback(&self) -> &Feedback {
        &self.workbook.feedback
    }

    pub(super) fn file_name(&self) -> &str {
        &self.file.name
    }

    pub fn preferences(&self) -> &Preferences {
        self.workbook.preferences()
    }

    pub fn place(&self) -> Option<&Place> {
        self.workbook.place()
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Where it is kept, for a message.
    pub fn location(&self) -> String {
        self.file.locate()
    }

    pub fn record(&mut self, event: WorkEvent<'_>) {
        self.workbook.work.apply(&self.author, event);
        self.autosaver.note_change();
        if !matches!(event, WorkEvent::Checked { .. }) {
            self.workbook.worked_on = Timestamp::now();
            self.uncopied = true;
            platform::ask_for_lasting_storage();
        }
    }

    pub fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        let mut preferences = self.preferences().clone();
        change(&mut preferences);
        self.workbook.preferences.set(&self.author, preferences);
        self.autosaver.note_change();
    }

    pub fn set_place(&mut self, place: Place) {
        self.workbook.place.set(&self.author, place);
        self.autosaver.note_change();
    }

    /// What the class's copy of the workbook has, and this one may not.
    pub(super) fn take_from_class(&mut self, work: Work, feedback: Feedback) {
        let mut joined = self.feedback().clone();
        joined.join(&feedback);
        if work != Work::default() || joined != *self.feedback() {
            self.join(&Workbook { work, feedback, ..Workbook::default() });
            self.autosaver.note_change();
        }
    }

    /// The keys of the remarks that have come since this was last asked.
    pub fn take_new_remarks(&mut self) -> Vec<String> {
        std::mem::take(&mut self.new_remarks)
    }

    /// See [`Work::adopt_strays`].
    pub fn adopt_strays(&mut self, course: &Course) {
        self.workbook.work.adopt_strays(course);
    }

    /// Grows with every change that this window makes.
    pub fn revision(&self) -> u64 {
        self.autosaver.revision()
    }

    pub fn state(&self) -> SaveState {
        self.autosaver.state()
    }

    /// Whether saving has failed, and there is work that is nowhere but here.
    pub fn is_at_risk(&self) -> bool {
        matches!(self.state(), SaveState::Failed(_)) && self.uncopied && *self.work() != self.stored
    }

    /// Whether there is new work, and it is only in a browser that may forget it.
    pub fn wants_a_copy(&self) -> bool {
        self.uncopied && self.work().has_begun() && !platform::storage_lasts()
    }

    /// For the window, as it brings its views up to date.
    pub fn take_replaced(&mut self) -> Option<Replaced> {
        self.replaced.take()
    }

    /// What a save has met with that the learner should be told, once.
    pub fn take_trouble(&mut self) -> Option<String> {
        self.trouble.take()
    }

    /// Takes in, soon, whatever has happened to the file.
    pub fn catch_up(&mut self) {
        self.autosaver.note_change();
        self.autosaver.hurry();
    }

    /// Whether saving `revision` has at least been tried.
    pub fn has_tried_saving(&self, revision: u64) -> bool {
        self.autosaver.has_tried(revision)
    }

    pub fn save_soon(&mut self) {
        self.autosaver.hurry();
    }

    /// Saves if it is time to, without waiting for the disk. Says in how many seconds to call again.
    pub fn autosave(&mut self, now_secs: f64) -> Option<f64> {
        let saved = self.autosaver.poll();
        self.take_in(saved);
        self.autosaver.run(now_secs, &self.file, &self.workbook)
    }

    /// Saves, and waits for the disk. It does so with nothing changed too, since the file may have.
    pub fn flush(&mut self) {
        self.await_saving();
        self.autosaver.start(&self.file, &self.workbook);
        self.await_saving();
    }

    fn await_saving(&mut self) {
        let saved = self.autosaver.wait();
        self.take_in(saved);
    }

    fn take_in(&mut self, saved: Option<Saved>) {
        let Some(Saved { workbook, file, trouble }) = saved else { return };
        self.join(&workbook);
        self.stored = workbook.work;
        self.trouble = trouble.or(self.trouble.take());
        if file.name != self.file.name {
            self.file = file;
            self.remember_file();
        }
    }

    fn join(&mut self, other: &Workbook) {
        let before = self.work().clone();
        let known = self.feedback().clone();
        self.workbook.join(other);
        let new =
            self.workbook.feedback.all().filter(|&(key, remark)| known.on(key) != Some(remark));
        self.new_remarks.extend(new.map(|(key, _)| key.to_owned()));
        if *self.work() != before {
            let how = if before.is_blank() && before.ids() != self.work().ids() {
                Replaced::Wholly
            } else {
                Replaced::Partly
            };
            self.replaced = self.replaced.max(Some(how));
        }
    }

    /// Has the next start open this file.
    fn remember_file(&mut self) {
        platform::set_workbook_of_this_tab(&self.file.name);
        let trouble = Computer::default()
            .update(&self.store, |computer| computer.workbook.clone_from(&self.file.name));
        self.trouble = self.trouble.take().or(trouble);
    }
}

impl Drop for OpenWorkbook {
    fn drop(&mut self) {
        self.flush();
    }
}
