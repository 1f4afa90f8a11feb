//! From one workbook to another, and copies that leave the computer.

use super::{Desk, Replaced};
use crate::classroom::binder::{self, Binder};
use crate::classroom::{Computer, Workbook};
use crate::platform::{self, Folder, Store};

const LONGEST_NAME_IN_A_FILE: usize = 50;

pub fn last_used(store: &Store) -> Binder {
    let last = Computer::peek(store).workbook;
    let there = binder::is_workbook(&last) && store.data.has(&last);
    Binder { folder: store.data.clone(), file: if there { last } else { binder::FIRST.to_owned() } }
}

impl Desk {
    /// The other workbooks on this computer, each with its file's name.
    pub fn others(&self) -> Vec<(String, Workbook)> {
        let files = self.store.data.names("json").unwrap_or_default().into_iter();
        let files = files.filter(|file| binder::is_workbook(file) && *file != self.binder.file);
        let peek = |file: String| {
            let workbook = Binder { folder: self.store.data.clone(), file: file.clone() }.peek()?;
            Some((file, workbook))
        };
        let mut others: Vec<_> = files.filter_map(peek).collect();
        others.sort_by_cached_key(|(_, workbook)| workbook.name.to_lowercase());
        others
    }

    /// Opens one of [`Self::others`], unless that would lose work.
    pub fn switch_to(&mut self, file: &str) -> Result<(), String> {
        self.make_way()?;
        let binder = Binder { folder: self.store.data.clone(), file: file.to_owned() };
        // The old desk is dropped with nothing left to save.
        *self = Self::at(binder, self.store.clone());
        self.replaced = Some(Replaced::Wholly);
        Computer::default().update(self, |computer| file.clone_into(&mut computer.workbook));
        Ok(())
    }

    /// Puts `workbook` beside the others on this computer, and opens it. It replaces none.
    pub fn take_in(&mut self, workbook: &Workbook) -> Result<(), String> {
        self.make_way()?;
        let same = |known: &Workbook| known.name == workbook.name && known.has_work_of(workbook);
        let known = self.others().into_iter().find(|(_, known)| same(known));
        if let Some((file, _)) = known.filter(|_| !same(&self.workbook)) {
            return self.switch_to(&file);
        }
        if self.workbook.is_blank() || same(&self.workbook) {
            workbook.clone_into(self.edit());
            (self.replaced, self.loan) = (Some(Replaced::Wholly), None);
            self.first_start &= workbook.is_blank();
            return Ok(());
        }
        let file = add(&self.store.data, binder::FIRST, workbook)?;
        self.switch_to(&file)
    }

    fn make_way(&mut self) -> Result<(), String> {
        self.flush();
        if self.is_at_risk() {
            return Err(
                "The workbook that is open is not saved. Save it somewhere else first.".to_owned()
            );
        }
        Ok(())
    }

    /// Saves a dated copy under the learner's name, and says where. It replaces no file.
    pub fn hand_in(&mut self, folder: &Folder) -> Result<String, String> {
        let workbook = self.edit();
        if workbook.id.is_empty() {
            workbook.id = format!("{:016x}", platform::fresh_seed());
        }
        workbook.handed_in = platform::date_and_time();
        self.save_copy(folder)
    }

    pub fn save_copy(&mut self, folder: &Folder) -> Result<String, String> {
        self.flush();
        Ok(folder.locate(&add(folder, &self.name_of_a_copy(), &self.workbook)?))
    }

    /// Saves in `folder` from now on, until the window closes.
    pub fn move_to(&mut self, folder: &Folder) -> Result<String, String> {
        self.await_saving();
        let file = add(folder, &self.name_of_a_copy(), &self.workbook)?;
        self.binder = Binder { folder: folder.clone(), file };
        (self.base, self.tried, self.failure) = (self.workbook.clone(), self.revision, None);
        Ok(self.location())
    }

    fn name_of_a_copy(&self) -> String {
        let name: String = self.workbook.name.trim().chars().take(LONGEST_NAME_IN_A_FILE).collect();
        let name = if name.is_empty() { "workbook" } else { &name };
        let options =
            sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
        sanitize_filename::sanitize_with_options(format!("Asteroids Lab - {name}.json"), options)
    }
}

fn add(folder: &Folder, name: &str, workbook: &Workbook) -> Result<String, String> {
    let added = workbook.to_bytes().and_then(|bytes| folder.add(name, &bytes));
    added.map_err(|error| format!("{} cannot be written: {error}.", folder.locate(name)))
}
