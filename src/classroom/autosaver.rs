//! When to save, and how the last save went.

use super::Workbook;
use super::document::SaveError;
use super::workbook_file::{Saved, WorkbookFile};
use crate::platform::Task;

/// Changes that follow one another within this time are saved together.
const GATHER_SECS: f64 = 0.4;
const POLL_SECS: f64 = 0.02;
const RETRY_SECS: f64 = 5.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveState {
    Saved,
    Saving,
    Failed(SaveError),
}

#[derive(Debug, Default)]
pub struct Autosaver {
    /// Counts the reasons to save.
    revision: u64,
    /// The revision of the last save that has ended, well or badly.
    tried: u64,
    due_secs: Option<f64>,
    /// With the revision that it holds.
    saving: Option<(u64, Task<Result<Saved, SaveError>>)>,
    failure: Option<SaveError>,
}

impl Autosaver {
    pub fn failed(failure: SaveError) -> Self {
        Self { failure: Some(failure), ..Self::default() }
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn note_change(&mut self) {
        self.revision += 1;
    }

    pub fn state(&self) -> SaveState {
        match &self.failure {
            Some(why) => SaveState::Failed(why.clone()),
            None if self.tried < self.revision => SaveState::Saving,
            None => SaveState::Saved,
        }
    }

    pub fn has_tried(&self, revision: u64) -> bool {
        self.tried >= revision
    }

    /// The next save waits for no more changes.
    pub fn hurry(&mut self) {
        self.due_secs = Some(0.0);
    }

    /// Starts a save if it is time to. Says in how many seconds to call again.
    pub fn run(&mut self, now_secs: f64, file: &WorkbookFile, workbook: &Workbook) -> Option<f64> {
        if self.saving.is_some() {
            return Some(POLL_SECS);
        }
        let wait_secs = match self.failure {
            _ if self.tried < self.revision => GATHER_SECS,
            Some(_) => RETRY_SECS,
            None => {
                self.due_secs = None;
                return None;
            }
        };
        let due_secs = self.due_secs.unwrap_or(f64::INFINITY).min(now_secs + wait_secs);
        self.due_secs = Some(due_secs);
        if now_secs < due_secs {
            return Some(due_secs - now_secs);
        }
        self.start(file, workbook);
        Some(POLL_SECS)
    }

    pub fn start(&mut self, file: &WorkbookFile, workbook: &Workbook) {
        let (file, workbook) = (file.clone(), workbook.clone());
        self.saving = Some((self.revision, Task::start(async move || file.save(workbook), || {})));
        self.due_secs = None;
    }

    /// Gives what was saved, if a save has just ended well.
    pub fn poll(&mut self) -> Option<Saved> {
        let outcome = self.saving.as_ref()?.1.poll()?;
        self.finish(outcome)
    }

    /// The same, but it waits for a save that is under way.
    pub fn wait(&mut self) -> Option<Saved> {
        let outcome = pollster::block_on(self.saving.as_ref()?.1.result());
        self.finish(outcome.unwrap_or(Err(SaveError::BrokenDown)))
    }

    fn finish(&mut self, outcome: Result<Saved, SaveError>) -> Option<Saved> {
        self.tried = self.saving.take()?.0;
        self.failure = outcome.as_ref().err().cloned();
        outcome.ok()
    }
}
