//! The workbooks of one computer. One that is removed waits in a folder of its own until it is deleted.

use chrono::{DateTime, FixedOffset};

use super::join::Join as _;
use super::workbook_file::{self, FIRST, WorkbookFile};
use super::{Kinship, SaveError, Workbook, alphabetical};
use crate::platform::{Folder, Store};

/// One learner's workbook, with all its copies in a folder.
#[derive(Clone, Debug)]
pub struct Listed {
    /// The first is the one to open.
    pub(super) files: Vec<String>,
    pub workbook: Workbook,
    /// When it was last worked on, if that is known.
    pub date: Option<DateTime<FixedOffset>>,
}

impl Listed {
    pub(super) fn new(file: &WorkbookFile, workbook: Workbook) -> Self {
        let date = workbook.worked_on.time().or_else(|| file.folder.modified(&file.name));
        Self { files: vec![file.name.clone()], date: date.or(workbook.handed_in.time()), workbook }
    }
}

/// By name, without those that have neither a name nor any work.
pub fn list(folder: &Folder) -> Vec<Listed> {
    let mut all: Vec<Listed> = Vec::new();
    for name in workbook_file::names_in(folder) {
        let file = WorkbookFile { folder: folder.clone(), name };
        let Some(workbook) = file.peek().filter(|found| !found.work.is_blank()) else { continue };
        let found = Listed::new(&file, workbook);
        let is_copy = |known: &&mut Listed| {
            known.workbook.work.kinship(&found.workbook.work) == Kinship::Copies
        };
        match all.iter_mut().find(is_copy) {
            Some(known) => {
                known.workbook.join(&found.workbook);
                known.date = known.date.max(found.date);
                known.files.push(file.name);
            }
            None => all.push(found),
        }
    }
    all.sort_by_cached_key(|listed| alphabetical(listed.workbook.work.name()));
    all
}

pub fn removed(store: &Store) -> Vec<Listed> {
    list(&store.removed())
}

/// For one of the computer's list.
pub fn remove(store: &Store, listed: &Listed) -> Result<(), SaveError> {
    WorkbookFile::add(&store.removed(), FIRST, &listed.workbook)?;
    store.data.with_lock(|| delete_in(&store.data, listed))
}

/// For one of [`removed`].
pub fn bring_back(store: &Store, listed: &Listed) -> Result<(), SaveError> {
    WorkbookFile::add(&store.data, FIRST, &listed.workbook)?;
    delete(store, listed)
}

/// For one of [`removed`].
pub fn delete(store: &Store, listed: &Listed) -> Result<(), SaveError> {
    delete_in(&store.removed(), listed)
}

/// Another window may have changed a file since it was listed. That one stays.
fn delete_in(folder: &Folder, listed: &Listed) -> Result<(), SaveError> {
    for name in &listed.files {
        let file = WorkbookFile { folder: folder.clone(), name: name.clone() };
        let mut joined = file.peek().unwrap_or_default();
        joined.join(&listed.workbook);
        if joined.work != listed.workbook.work {
            continue;
        }
        for name in [file.spare(), file.name].iter().filter(|name| folder.has(name)) {
            folder.remove(name).map_err(|error| SaveError::unwritable(folder, name, &error))?;
        }
    }
    Ok(())
}
