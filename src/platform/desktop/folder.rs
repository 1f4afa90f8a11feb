use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use chrono::{DateTime, FixedOffset, Local};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

#[derive(Clone, Debug)]
pub struct Folder(pub(super) PathBuf);

/// A folder is held until this is dropped, or the program ends.
#[derive(Debug)]
pub struct Lock {
    _file: File,
}

impl Folder {
    pub fn at(path: &Path) -> Self {
        Self(path.to_owned())
    }

    #[must_use]
    pub fn inside(&self, name: &str) -> Self {
        Self(self.0.join(name))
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

    /// Those that are directly inside it.
    pub fn folders(&self) -> Vec<Self> {
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| path.is_dir()).map(Self).collect()
    }

    /// With all that is in it.
    pub fn delete(&self) -> io::Result<()> {
        fs::remove_dir_all(&self.0)
    }

    /// At most the first `most_bytes` of `name`.
    pub fn read(&self, name: &str, most_bytes: usize) -> io::Result<Vec<u8>> {
        crate::platform::read_at_most(File::open(self.0.join(name))?, most_bytes)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.join(name).exists()
    }

    /// Replaces `name` in one step, so that a crash leaves the old file or the new one.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(self.0.join(name).parent().unwrap_or(&self.0))?;
        let mut file = atomic_write_file::AtomicWriteFile::open(self.0.join(name))?;
        file.write_all(bytes)?;
        file.commit()
    }

    pub fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.0.join(name))
    }

    pub(in crate::platform) fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.0.join(from), self.0.join(to))
    }

    /// Writes a file unless there is one of that name, even against another computer. It needs no right to
    /// list the folder, which a drop folder does not give.
    pub(in crate::platform) fn create(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        // A file in the folder's place is "already there" too, and no other name would help.
        fs::create_dir_all(&self.0).map_err(io::Error::other)?;
        let mut file = File::create_new(self.0.join(name))?;
        let written = file.write_all(bytes).and_then(|()| file.sync_all());
        written.inspect_err(|_| drop(self.remove(name)))
    }

    pub fn modified(&self, name: &str) -> Option<DateTime<FixedOffset>> {
        let time = self.0.join(name).metadata().and_then(|file| file.modified()).ok()?;
        Some(DateTime::<Local>::from(time).fixed_offset())
    }

    /// Whether a file can fail to arrive with no error.
    pub fn may_drop_files(&self) -> bool {
        false
    }

    /// Does `work` while no other window is doing any here. Some network drives have no locks, and
    /// must still be saved to.
    pub fn with_lock<T>(&self, work: impl FnOnce() -> T) -> T {
        let lock = self.lock_file().and_then(|file| file.lock().map(|()| file));
        let result = work();
        drop(lock);
        result
    }

    /// `None` if another program, or another part of this one, holds it.
    pub fn hold(&self) -> io::Result<Option<Lock>> {
        let file = self.lock_file()?;
        let is_held = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
        Ok((!is_held).then_some(Lock { _file: file }))
    }

    fn lock_file(&self) -> io::Result<File> {
        fs::create_dir_all(&self.0)?;
        File::options().create(true).append(true).read(true).open(self.0.join(".lock"))
    }

    /// Calls `wake`, on another thread, whenever a file changes whose name `is_wanted`.
    pub fn watch(
        &self,
        is_wanted: impl Fn(&str) -> bool + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> io::Result<Watch> {
        self.watch_in(RecursiveMode::NonRecursive, is_wanted, wake)
    }

    /// The same for any file, however far down.
    pub fn watch_all(&self, wake: impl Fn() + Send + 'static) -> io::Result<Watch> {
        self.watch_in(RecursiveMode::Recursive, |_| true, wake)
    }

    fn watch_in(
        &self,
        mode: RecursiveMode,
        is_wanted: impl Fn(&str) -> bool + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> io::Result<Watch> {
        let changed = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&changed);
        let on_event = move |event: notify::Result<notify::Event>| {
            let wanted =
                |path: &PathBuf| is_wanted(&path.file_name().unwrap_or_default().to_string_lossy());
            // Reading the files is an event too, and must not cause another reading.
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(wanted)) {
                flag.store(true, Ordering::Relaxed);
                wake();
            }
        };
        let mut watcher = notify::recommended_watcher(on_event).map_err(io::Error::other)?;
        watcher.watch(&self.0, mode).map_err(io::Error::other)?;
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
