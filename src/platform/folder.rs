use std::fs::{self, File};
use std::io::{self, Read as _, Write as _};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

/// A folder that the user has named.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn at(path: &Path) -> Self {
        Self(path.to_owned())
    }

    /// Where `name` is, for a message.
    pub fn locate(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }

    /// The files with this extension, in order, without hidden ones and editors' scratch copies.
    pub fn names(&self, extension: &str) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(&self.0)? {
            let path = entry?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let wanted =
                path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
            if wanted && !name.starts_with(['.', '~']) && path.is_file() {
                names.push(name.into_owned());
            }
        }
        names.sort();
        Ok(names)
    }

    /// At most the first `most_bytes` of `name`.
    pub fn read(&self, name: &str, most_bytes: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(self.0.join(name))?.take(most_bytes as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.join(name).exists()
    }

    /// Replaces `name` in one step, so that a crash leaves the old file or the new one.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        let mut file = atomic_write_file::AtomicWriteFile::open(self.0.join(name))?;
        file.write_all(bytes)?;
        file.commit()
    }

    pub(super) fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.0.join(from), self.0.join(to))
    }

    /// `run.csv`, or else `run-2.csv`, `run-3.csv` and so on.
    pub(super) fn unused_name(&self, name: &str) -> String {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let (mut name, mut copy) = (name.to_owned(), 1);
        while self.has(&name) {
            copy += 1;
            name = format!("{stem}-{copy}.{extension}");
        }
        name
    }

    /// Calls `wake`, on another thread, whenever a Markdown file in the folder changes.
    pub fn watch(&self, wake: impl Fn() + Send + 'static) -> io::Result<Watch> {
        let changed = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&changed);
        let on_event = move |event: notify::Result<notify::Event>| {
            let markdown = |path: &PathBuf| {
                path.extension().is_some_and(|found| found.eq_ignore_ascii_case("md"))
            };
            // Reading the files is an event too, and must not cause another reading.
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(markdown))
            {
                flag.store(true, Ordering::Relaxed);
                wake();
            }
        };
        let mut watcher = notify::recommended_watcher(on_event).map_err(io::Error::other)?;
        watcher.watch(&self.0, RecursiveMode::NonRecursive).map_err(io::Error::other)?;
        Ok(Watch { changed, _watcher: watcher })
    }
}

/// Watches a folder until it is dropped.
#[derive(Debug)]
pub struct Watch {
    changed: Arc<AtomicBool>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// Whether anything has changed since this was last asked.
    pub fn changed(&self) -> bool {
        self.changed.swap(false, Ordering::Relaxed)
    }
}
