#![expect(clippy::unused_async, reason = "in a browser, a file has to be waited for")]

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Folder;
use crate::platform::Wanted;

/// A file or a folder that the user has chosen, dropped or named.
#[derive(Clone, Debug)]
pub struct PickedFile {
    /// With the folders that it is in, below the one that was given.
    pub name: String,
    path: PathBuf,
}

impl PickedFile {
    pub fn at(path: &Path) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Self { name, path: path.to_owned() }
    }

    pub fn of_folder(folder: &Folder, name: &str) -> Self {
        Self { name: name.to_owned(), path: folder.0.clone() }
    }

    /// A path as people paste it, perhaps between quotation marks.
    pub fn typed(text: &str) -> Option<Self> {
        let text = text.trim().trim_matches('"');
        (!text.is_empty()).then(|| Self::at(Path::new(text)))
    }

    /// What has been dropped on the window, which names it by `paths`.
    pub fn dropped<'a>(paths: impl Iterator<Item = &'a Path>) -> Vec<Self> {
        paths.map(Self::at).collect()
    }

    /// Asks in the system's own dialog.
    pub async fn choose(wanted: Wanted) -> Vec<Self> {
        let dialog = rfd::AsyncFileDialog::new();
        let chosen = match wanted {
            Wanted::Files => dialog.pick_files().await.unwrap_or_default(),
            Wanted::Folder => Vec::from_iter(dialog.pick_folder().await),
        };
        chosen.iter().map(|handle| Self::at(handle.path())).collect()
    }

    /// If it is a folder that is there.
    pub fn folder(&self) -> Option<Folder> {
        self.path.is_dir().then(|| Folder::at(&self.path))
    }

    /// Itself if it is a file, and else each file below it, in order, with its size. A link to a
    /// folder is not followed.
    pub fn files(&self) -> impl Iterator<Item = (Self, io::Result<u64>)> {
        let named = |path: &Path| match path.strip_prefix(&self.path) {
            Ok(below) if below != Path::new("") => {
                Self { name: below.to_string_lossy().replace('\\', "/"), path: path.to_owned() }
            }
            _ => self.clone(),
        };
        WalkDir::new(&self.path).sort_by_file_name().into_iter().filter_map(move |entry| {
            let path = match &entry {
                Ok(entry) => entry.path(),
                Err(error) => error.path().unwrap_or(&self.path),
            };
            match path.metadata() {
                Ok(found) if found.is_file() => Some((named(path), Ok(found.len()))),
                // A pipe or a device could be read for ever.
                Ok(_) => Some((named(path), Err(entry.err()?.into_io_error()?))),
                Err(error) => Some((named(path), Err(error))),
            }
        })
    }

    pub async fn open(&self) -> io::Result<impl Read + Seek + use<>> {
        Ok(BufReader::new(File::open(&self.path)?))
    }
}
