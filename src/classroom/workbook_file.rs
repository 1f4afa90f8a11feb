//! The file that a workbook is kept in, with its spare. Windows, sync clients and drives that come and
//! go may all change it, so a save joins what it finds, and never just replaces it.

use super::document::{self, Found, SaveError};
use super::join::Join as _;
use super::{Kinship, Workbook};
use crate::platform::Folder;

/// The first of a computer's workbooks. The others are `workbook-2.json` and so on.
pub const FIRST: &str = "workbook.json";
pub const SPARE_EXTENSION: &str = "spare";

#[derive(Clone, Debug)]
pub struct WorkbookFile {
    pub folder: Folder,
    pub name: String,
}

#[derive(Debug)]
pub struct Saved {
    /// All that the file now holds.
    pub workbook: Workbook,
    /// Not the one that was asked for, if another learner's workbook has come to have that name.
    pub file: WorkbookFile,
    /// What the learner should be told.
    pub trouble: Option<String>,
}

/// Every workbook's file, and the copies that sync clients make of them.
pub fn names_in(folder: &Folder) -> Vec<String> {
    let mut names = folder.names("json").unwrap_or_default();
    names.retain(|name| name.starts_with("workbook"));
    names.sort_by_key(String::len);
    names
}

/// `workbook-2.json` for itself, and for `workbook-2 (conflicted copy).json`.
fn original_of(name: &str) -> String {
    let rest = name.strip_prefix("workbook-").unwrap_or_default();
    let number = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    match number.parse::<u16>() {
        Ok(number) => format!("workbook-{number}.json"),
        Err(_) => FIRST.to_owned(),
    }
}

impl WorkbookFile {
    /// Writes `workbook` under `name` or one like it. It replaces no file.
    pub fn add(folder: &Folder, name: &str, workbook: &Workbook) -> Result<Self, SaveError> {
        let added = workbook.to_bytes().and_then(|bytes| folder.add(name, &bytes));
        let name = added.map_err(|error| SaveError::unwritable(folder, name, &error))?;
        Ok(Self { folder: folder.clone(), name })
    }

    pub fn locate(&self) -> String {
        self.folder.locate(&self.name)
    }

    pub fn spare(&self) -> String {
        format!("{}.{SPARE_EXTENSION}", self.name)
    }

    /// Looks inside, and moves nothing.
    pub fn peek(&self) -> Option<Workbook> {
        document::peek(&self.folder, &self.name)
            .or_else(|| document::peek(&self.folder, &self.spare()))
    }

    /// Also takes in any other workbook of the folder that is a copy of this one. A workbook that is
    /// new is written at once, so that two windows cannot give it two ids.
    pub fn open(&self) -> Result<Saved, SaveError> {
        self.folder.with_lock(|| self.join_and_write(Workbook::default(), &names_in(&self.folder)))
    }

    pub fn save(&self, mine: Workbook) -> Result<Saved, SaveError> {
        let mut conflicted = names_in(&self.folder);
        conflicted.retain(|name| original_of(name) != *name);
        self.folder.with_lock(|| self.join_and_write(mine, &conflicted))
    }

    fn join_and_write(&self, mut joined: Workbook, others: &[String]) -> Result<Saved, SaveError> {
        let (stored, mut trouble) = self.read(&self.name)?;
        let (spare, _) = self.read(&self.spare())?;
        if let Some(stored) = &stored {
            if !joined.work.shares_a_file_with(&stored.work) {
                let file = Self::add(&self.folder, FIRST, &joined)?;
                let trouble = format!(
                    "Another workbook has taken the place of this one. Yours is now {}.",
                    file.locate()
                );
                return Ok(Saved { workbook: joined, file, trouble: Some(trouble) });
            }
            joined.join(stored);
        } else if spare.is_some() && joined.work.ids().is_empty() {
            let what = trouble.unwrap_or_else(|| format!("{} had gone.", self.name));
            trouble = Some(format!("{what} The last good copy is open instead."));
        }
        match &spare {
            Some(spare) if joined.work.shares_a_file_with(&spare.work) => joined.join(spare),
            // It is all that is left of a workbook that another has displaced.
            Some(spare) => drop(Self::add(&self.folder, FIRST, spare)?),
            None => {}
        }
        for name in others.iter().filter(|&name| *name != self.name) {
            let Some(other) = document::peek::<Workbook>(&self.folder, name) else { continue };
            let conflicted =
                original_of(name) == self.name && joined.work.shares_a_file_with(&other.work);
            if conflicted || joined.work.kinship(&other.work) == Kinship::Copies {
                joined.join(&other);
            }
        }
        joined.work.ensure_id();
        if stored.as_ref() != Some(&joined) {
            self.write(&self.name, &joined)?;
        }
        if spare.as_ref() != Some(&joined) {
            // The work is saved, and a spare that has fallen behind is no reason to say otherwise.
            self.write(&self.spare(), &joined).ok();
        }
        Ok(Saved { workbook: joined, file: self.clone(), trouble })
    }

    /// With a notice, if the file had to be set aside.
    fn read(&self, name: &str) -> Result<(Option<Workbook>, Option<String>), SaveError> {
        Ok(match document::open(&self.folder, name)? {
            Found::Whole(workbook) => (Some(workbook), None),
            Found::SetAside(notice) => (None, Some(notice)),
            Found::Nothing => (None, None),
        })
    }

    fn write(&self, name: &str, workbook: &Workbook) -> Result<(), SaveError> {
        let written = workbook.to_bytes().and_then(|bytes| self.folder.write(name, &bytes));
        written.map_err(|error| SaveError::unwritable(&self.folder, name, &error))
    }
}
