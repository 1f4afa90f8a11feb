//! Copies that leave the computer.

use super::OpenWorkbook;
use crate::classroom::workbook_file::WorkbookFile;
use crate::classroom::{SaveError, Timestamp};
use crate::platform::Folder;

const LONGEST_NAME_IN_A_FILE: usize = 50;

impl OpenWorkbook {
    /// Saves a dated copy under the learner's name, and gives the file's name. It replaces no file.
    pub fn hand_in(&mut self, folder: &Folder) -> Result<String, SaveError> {
        self.workbook.handed_in = Timestamp::now();
        self.save_copy(folder)
    }

    pub fn save_copy(&mut self, folder: &Folder) -> Result<String, SaveError> {
        self.flush();
        let copy = WorkbookFile::add(folder, &self.name_of_a_copy(), &self.workbook)?;
        // A download that the browser may have dropped is no copy to count on.
        self.uncopied &= folder.may_drop_files();
        Ok(copy.name)
    }

    /// What a copy holds, for where no file can be saved.
    pub fn as_text(&self) -> String {
        String::from_utf8_lossy(&self.workbook.to_bytes().unwrap_or_default()).into_owned()
    }

    /// Saves in `folder` from now on, until the window closes. Gives the file's name.
    pub fn move_to(&mut self, folder: &Folder) -> Result<String, SaveError> {
        self.await_saving();
        self.file = WorkbookFile::add(folder, &self.name_of_a_copy(), &self.workbook)?;
        self.flush();
        Ok(self.file.name.clone())
    }

    fn name_of_a_copy(&self) -> String {
        let name: String = self.work().name().chars().take(LONGEST_NAME_IN_A_FILE).collect();
        let name = if name.is_empty() { "workbook" } else { &name };
        sanitise_file_name::sanitise(&format!("Asteroids Lab - {name}.json"))
    }
}
