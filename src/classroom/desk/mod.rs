//! The open workbook, which saves itself.

mod loan;
mod switch;

pub use loan::Loan;

use super::binder::{Binder, Contents};
use super::merge::merge;
use super::workbook::Workbook;
use crate::platform::{Store, Task};

/// Changes that follow one another within this time are saved together.
const GATHER_SECS: f64 = 0.4;
const POLL_SECS: f64 = 0.02;
const RETRY_SECS: f64 = 5.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveState {
    Saved,
    Saving,
    /// The work is not on disk, for this reason.
    Failed(String),
}

/// How the work has changed in a way that the window's views know nothing of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replaced {
    /// Another window has added to it.
    Partly,
    /// It is another workbook.
    Wholly,
}

/// A save that is under way.
#[derive(Debug)]
struct Save {
    revision: u64,
    sent: Workbook,
    task: Task<Result<Contents, String>>,
}

/// It saves soon after every change, and when it is dropped.
#[derive(Debug)]
pub struct Desk {
    workbook: Workbook,
    /// What this window last knew the binder to hold.
    base: Workbook,
    store: Store,
    binder: Binder,
    loan: Option<Loan>,
    revision: u64,
    /// The revision of the last save that has ended, well or badly.
    tried: u64,
    due_secs: Option<f64>,
    saving: Option<Save>,
    failure: Option<String>,
    replaced: Option<Replaced>,
    /// Something that the learner should be told once.
    pub notice: Option<String>,
    /// There was no workbook, so the learner has yet to be welcomed.
    pub first_start: bool,
}

impl Desk {
    /// Opens the workbook that was last used here. A file that cannot be opened is never
    /// overwritten: it is set aside, or else left alone.
    pub fn open(store: Store) -> Self {
        Self::at(switch::last_used(&store), store)
    }

    fn at(binder: Binder, store: Store) -> Self {
        let opened = binder.folder.with_lock(|| binder.open());
        let failure = opened.as_ref().err().cloned();
        let Contents { workbook, trouble } = opened.unwrap_or_default();
        let first_start = workbook.is_none() && trouble.is_none() && failure.is_none();
        let workbook = workbook.unwrap_or_default();
        let mut desk = Self {
            base: workbook.clone(),
            workbook,
            store,
            binder,
            loan: None,
            revision: trouble.is_some().into(),
            tried: 0,
            due_secs: None,
            saving: None,
            failure,
            replaced: None,
            notice: None,
            first_start,
        };
        // Putting the file back meets the same trouble again, and knows less about it.
        if trouble.is_some() {
            desk.flush();
        }
        desk.notice = trouble;
        desk
    }

    pub fn workbook(&self) -> &Workbook {
        &self.workbook
    }

    pub fn edit(&mut self) -> &mut Workbook {
        self.revision += 1;
        &mut self.workbook
    }

    /// Grows whenever the workbook may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Where the workbook is kept, for a message.
    pub fn location(&self) -> String {
        self.binder.folder.locate(&self.binder.file)
    }

    pub fn state(&self) -> SaveState {
        match &self.failure {
            Some(why) => SaveState::Failed(why.clone()),
            None if self.tried < self.revision => SaveState::Saving,
            None => SaveState::Saved,
        }
    }

    /// Whether saving has failed, and there is work that is nowhere but here.
    pub fn is_at_risk(&self) -> bool {
        self.failure.is_some() && !self.workbook.has_work_of(&self.base)
    }

    pub fn is_replaced(&self) -> bool {
        self.replaced.is_some()
    }

    /// For the window, as it brings its views up to date.
    pub fn take_replaced(&mut self) -> Option<Replaced> {
        self.replaced.take()
    }

    /// Takes in, soon, what other windows have saved.
    pub fn catch_up(&mut self) {
        (self.revision, self.due_secs) = (self.revision + 1, Some(0.0));
    }

    /// Whether saving `revision` has at least been tried. If not, it now waits for nothing.
    pub fn secure(&mut self, revision: u64) -> bool {
        if self.tried < revision && self.saving.is_none() {
            self.due_secs = Some(0.0);
        }
        self.tried >= revision
    }

    /// Saves if it is time to, without waiting for the disk. Says in how many seconds to call again.
    pub fn tend(&mut self, now_secs: f64) -> Option<f64> {
        if let Some(save) = &self.saving {
            let Some(outcome) = save.task.poll() else { return Some(POLL_SECS) };
            self.finish_saving(outcome);
        }
        let wait_secs = match self.failure {
            _ if self.tried < self.revision => GATHER_SECS,
            Some(_) => RETRY_SECS,
            None => return None,
        };
        let due_secs = self.due_secs.unwrap_or(f64::INFINITY).min(now_secs + wait_secs);
        self.due_secs = Some(due_secs);
        if now_secs < due_secs {
            return Some(due_secs - now_secs);
        }
        self.start_saving();
        Some(POLL_SECS)
    }

    /// Saves whatever is not on disk, and waits until it is.
    pub fn flush(&mut self) {
        self.await_saving();
        if self.tried < self.revision || self.failure.is_some() {
            self.start_saving();
            self.await_saving();
        }
    }

    fn start_saving(&mut self) {
        let (binder, base, mine) = (self.binder.clone(), self.base.clone(), self.workbook.clone());
        let task = Task::start(async move || binder.save(&base, &mine), || {});
        self.saving = Some(Save { revision: self.revision, sent: self.workbook.clone(), task });
        self.due_secs = None;
    }

    fn await_saving(&mut self) {
        if let Some(save) = &self.saving {
            let outcome = pollster::block_on(save.task.result());
            self.finish_saving(outcome.unwrap_or_else(|| Err("saving broke down".to_owned())));
        }
    }

    fn finish_saving(&mut self, outcome: Result<Contents, String>) {
        let Some(Save { revision, sent, .. }) = self.saving.take() else { return };
        (self.tried, self.failure) = (revision, outcome.as_ref().err().cloned());
        let Ok(Contents { workbook: Some(stored), trouble }) = outcome else { return };
        if stored != sent {
            self.replaced =
                self.replaced.or((!stored.has_work_of(&sent)).then_some(Replaced::Partly));
            let place = self.workbook.place.clone();
            self.workbook = Workbook { place, ..merge(&sent, &self.workbook, &stored) };
            // The window is told by a new revision, which needs no saving unless the last one did.
            self.tried += u64::from(self.tried == self.revision);
            self.revision += 1;
        }
        // Each window has its own place, and this one's has not changed since it was sent.
        self.base = Workbook { place: sent.place, ..stored };
        self.notice = trouble.or(self.notice.take());
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        self.flush();
    }
}
