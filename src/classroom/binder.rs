//! The file that a workbook is kept in, with its spare copy. Any number of windows may share it.

use std::io;

use super::document::{self, Found, MAX_BYTES};
use super::merge::merge;
use super::workbook::{FORMAT, Workbook};
use crate::platform::Folder;

/// The first of a computer's workbooks. The others are `workbook-2.json` and so on.
pub const FIRST: &str = "workbook.json";
pub const SPARE_EXTENSION: &str = "spare";

#[derive(Clone, Debug)]
pub struct Binder {
    pub folder: Folder,
    pub file: String,
}

/// What a binder holds.
#[derive(Debug, Default)]
pub struct Contents {
    pub workbook: Option<Workbook>,
    /// What was wrong with the file, if it could not be used.
    pub trouble: Option<String>,
}

pub fn is_workbook(file: &str) -> bool {
    let number = file.strip_prefix("workbook-").and_then(|rest| rest.strip_suffix(".json"));
    file == FIRST || number.is_some_and(|number| number.parse::<u32>().is_ok())
}

impl Binder {
    fn spare(&self) -> String {
        format!("{}.{SPARE_EXTENSION}", self.file)
    }

    /// Looks inside, and moves nothing.
    pub fn peek(&self) -> Option<Workbook> {
        let read =
            |file: &str| Workbook::from_bytes(&self.folder.read(file, MAX_BYTES + 1).ok()?).ok();
        read(&self.file).or_else(|| read(&self.spare()))
    }

    /// # Errors
    /// Says why the file has to be left alone.
    pub fn open(&self) -> Result<Contents, String> {
        let trouble = match document::open(&self.folder, &self.file, FORMAT)? {
            Found::Whole(workbook) => {
                return Ok(Contents { workbook: Some(workbook), trouble: None });
            }
            Found::SetAside(notice) => Some(notice),
            Found::Nothing => None,
        };
        let Found::Whole(spare) = document::open(&self.folder, &self.spare(), FORMAT)? else {
            return Ok(Contents { workbook: None, trouble });
        };
        let trouble = trouble.unwrap_or_else(|| format!("{} had gone.", self.file));
        Ok(Contents {
            workbook: Some(spare),
            trouble: Some(format!("{trouble} The last good copy is open instead.")),
        })
    }

    /// Saves what has changed from `base` to `mine`, on top of whatever other windows have saved.
    /// Gives what the binder then holds.
    pub fn save(&self, base: &Workbook, mine: &Workbook) -> Result<Contents, String> {
        self.folder.with_lock(|| {
            let Contents { workbook: theirs, trouble } = self.open()?;
            let merged = match &theirs {
                None => mine.clone(),
                // The spare may be behind, so what it lacks was not taken out on purpose.
                Some(spare) if trouble.is_some() => merge(&Workbook::default(), mine, spare),
                Some(theirs) => merge(base, mine, theirs),
            };
            if trouble.is_some() || theirs.as_ref() != Some(&merged) {
                self.write(&merged).map_err(|error| {
                    format!("{} cannot be written: {error}", self.folder.locate(&self.file))
                })?;
            }
            Ok(Contents { workbook: Some(merged), trouble })
        })
    }

    fn write(&self, workbook: &Workbook) -> io::Result<()> {
        let bytes = workbook.to_bytes()?;
        self.folder.write(&self.file, &bytes)?;
        // The work is saved, and a spare that has fallen behind is no reason to say otherwise.
        self.folder.write(&self.spare(), &bytes).ok();
        Ok(())
    }
}
