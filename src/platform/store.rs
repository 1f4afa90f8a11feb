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

    /// A folder for each class that has been started in the window.
    pub fn classes(&self) -> Folder {
        self.data.inside("classes")
    }

    /// Workbooks that have been removed, and can be brought back.
    pub fn removed(&self) -> Folder {
        self.data.inside("removed")
    }
}

impl Folder {
    /// Writes a new file that replaces no other: `run.csv`, or else `run-2.csv`, and so on. Gives its name.
    pub fn add(&self, name: &str, bytes: &[u8]) -> io::Result<String> {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let (mut name, mut copy) = (name.to_owned(), 1);
        loop {
            match self.create(&name, bytes) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => copy += 1,
                created => return created.map(|()| name),
            }
            name = format!("{stem}-{copy}.{extension}");
        }
    }

    /// Moves a file out of the way, and gives its new name.
    pub fn set_aside(&self, name: &str) -> io::Result<String> {
        let aside = self.add(&format!("damaged-{name}"), &[])?;
        self.rename(name, &aside).inspect_err(|_| drop(self.remove(&aside)))?;
        Ok(aside)
    }

    /// Says where a file that has just been added is, and claims no more than can be known.
    pub fn receipt(&self, what: &str, name: &str) -> String {
        if self.may_drop_files() {
            format!(
                "The browser was asked to download “{name}”. This page is inside another, which can block that, so look for it in your downloads."
            )
        } else {
            format!("{what} is saved as {}", self.locate(name))
        }
    }
}
