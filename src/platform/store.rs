use std::io;
use std::path::Path;

use directories::{ProjectDirs, UserDirs};

use super::Folder;

/// Where work is kept, and where the files that a learner asks for are put.
#[derive(Clone, Debug)]
pub struct Store {
    pub data: Folder,
    downloads: Folder,
}

impl Store {
    /// Keeps everything in `folder`.
    pub fn at(folder: &Path) -> Self {
        Self { data: Folder::at(folder), downloads: Folder::at(folder) }
    }

    /// The user's own data and download folders, if the system has a home for them.
    pub fn of_user() -> Option<Self> {
        let (project, user) = (ProjectDirs::from("", "", "asteroids-lab")?, UserDirs::new()?);
        let downloads = Folder::at(user.download_dir().unwrap_or(user.home_dir()));
        Some(Self { data: Folder::at(project.data_dir()), downloads })
    }

    /// Moves `name` out of the way, and says where it went.
    pub fn set_aside(&self, name: &str) -> io::Result<String> {
        let aside = self.data.unused_name(&format!("damaged-{name}"));
        self.data.rename(name, &aside)?;
        Ok(self.data.locate(&aside))
    }

    /// Hands the learner a new file, and says where it is. It replaces no other.
    pub fn download(&self, name: &str, bytes: &[u8]) -> io::Result<String> {
        let name = self.downloads.unused_name(name);
        self.downloads.write(&name, bytes)?;
        Ok(self.downloads.locate(&name))
    }
}
