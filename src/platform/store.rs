use std::io;

use super::Folder;

/// Where work is kept, and where the files that a learner asks for are put.
#[derive(Clone, Debug)]
pub struct Store {
    pub data: Folder,
    pub downloads: Folder,
}

impl Store {
    /// The teacher's lessons that have been opened in the window.
    pub fn lessons(&self) -> Folder {
        self.data.inside("lessons")
    }
}

impl Folder {
    /// Writes a new file that replaces no other: `run.csv`, or else `run-2.csv`, and so on. Gives its name.
    pub fn add(&self, name: &str, bytes: &[u8]) -> io::Result<String> {
        let name = self.claim_like(name)?;
        self.write(&name, bytes).inspect_err(|_| drop(self.remove(&name)))?;
        Ok(name)
    }

    /// Moves a file out of the way, and gives its new name.
    pub fn set_aside(&self, name: &str) -> io::Result<String> {
        let aside = self.claim_like(&format!("damaged-{name}"))?;
        self.rename(name, &aside).inspect_err(|_| drop(self.remove(&aside)))?;
        Ok(aside)
    }

    fn claim_like(&self, name: &str) -> io::Result<String> {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let (mut name, mut copy) = (name.to_owned(), 1);
        while !self.claim(&name)? {
            copy += 1;
            name = format!("{stem}-{copy}.{extension}");
        }
        Ok(name)
    }
}
