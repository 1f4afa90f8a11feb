use std::io;

use super::document::{self, Found};
use super::workbook::{FORMAT, Workbook};
use crate::platform::{Store, Task};

const FILE: &str = "workbook.json";
/// Changes that follow one another within this time are saved together.
const GATHER_SECS: f64 = 0.5;
const POLL_SECS: f64 = 0.05;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveState {
    Saved,
    Saving,
    /// The work is not on disk, for this reason.
    Failed(String),
}

/// The open workbook, which saves itself soon after every change, and when it is dropped.
#[derive(Debug)]
pub struct Desk {
    workbook: Workbook,
    store: Store,
    /// The file that is there must not be replaced.
    hands_off: bool,
    changed: bool,
    due_secs: Option<f64>,
    saving: Option<Task<io::Result<()>>>,
    failure: Option<String>,
    /// Something that the learner should be told once.
    pub notice: Option<String>,
    /// There was no workbook, so the learner has yet to be welcomed.
    pub first_start: bool,
}

impl Desk {
    /// A file that cannot be opened is never overwritten: it is set aside, or else left alone.
    pub fn open(store: Store) -> Self {
        let mut desk = Self {
            workbook: Workbook::default(),
            store,
            hands_off: false,
            changed: false,
            due_secs: None,
            saving: None,
            failure: None,
            notice: None,
            first_start: false,
        };
        match document::open(&desk.store, FILE, FORMAT) {
            Ok(Found::Whole(workbook)) => desk.workbook = workbook,
            Ok(Found::Nothing) => desk.first_start = true,
            Ok(Found::SetAside(notice)) => desk.notice = Some(notice),
            Err(why) => {
                desk.hands_off = true;
                desk.failure = Some(format!(
                    "Changes are not being saved. {why}. Start with --data and another folder to save there."
                ));
            }
        }
        desk
    }

    pub fn workbook(&self) -> &Workbook {
        &self.workbook
    }

    pub fn edit(&mut self) -> &mut Workbook {
        self.changed = !self.hands_off;
        &mut self.workbook
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn state(&self) -> SaveState {
        match &self.failure {
            Some(why) => SaveState::Failed(why.clone()),
            None if self.changed || self.saving.is_some() => SaveState::Saving,
            None => SaveState::Saved,
        }
    }

    /// Saves if it is time to, without waiting for the disk. Says in how many seconds to call again.
    pub fn tend(&mut self, now_secs: f64) -> Option<f64> {
        if self.saving.as_ref().is_some_and(|task| !task.is_done()) {
            return Some(POLL_SECS);
        }
        self.finish_saving();
        if !self.changed {
            return None;
        }
        let due_secs = *self.due_secs.get_or_insert(now_secs + GATHER_SECS);
        if now_secs < due_secs {
            return Some(due_secs - now_secs);
        }
        self.start_saving();
        Some(POLL_SECS)
    }

    /// Saves whatever is not on disk, and waits until it is.
    pub fn flush(&mut self) {
        self.finish_saving();
        if self.changed || (self.failure.is_some() && !self.hands_off) {
            self.start_saving();
            self.finish_saving();
        }
    }

    fn start_saving(&mut self) {
        let (store, workbook) = (self.store.clone(), self.workbook.clone());
        self.saving = Some(Task::start(move || store.data.write(FILE, &workbook.to_bytes()?)));
        (self.changed, self.due_secs) = (false, None);
    }

    fn finish_saving(&mut self) {
        if let Some(task) = self.saving.take() {
            let failed = |error| {
                format!(
                    "Your work could not be saved to {}: {error}.",
                    self.store.data.locate(FILE)
                )
            };
            self.failure = task.finish().err().map(failed);
        }
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        self.flush();
    }
}
