use std::io;

use chrono::{DateTime, FixedOffset};

use super::{host, io_error};
use crate::platform::decode;

#[derive(Clone, Debug)]
pub enum Folder {
    /// The keys of local storage that start with this. It holds only text.
    Storage(String),
    /// What is written here is downloaded, and the browser finds it a free name.
    Downloads,
}

/// A browser has no folder that could be watched.
#[derive(Debug)]
pub enum Watch {}

impl Watch {
    pub fn changed(&self) -> bool {
        match *self {}
    }
}

impl Folder {
    fn key(&self, name: &str) -> io::Result<String> {
        match self {
            Self::Storage(prefix) => Ok(format!("{prefix}{name}")),
            Self::Downloads => Err(io::ErrorKind::NotFound.into()),
        }
    }

    #[must_use]
    pub fn inside(&self, name: &str) -> Self {
        self.key(&format!("{name}/")).map_or(Self::Downloads, Self::Storage)
    }

    /// Where `name` is, for a message.
    pub fn locate(&self, name: &str) -> String {
        match self {
            Self::Storage(_) => format!("{name} in this browser"),
            Self::Downloads => format!("“{name}” in your downloads"),
        }
    }

    /// The files with this extension, in order.
    pub fn names(&self, extension: &str) -> io::Result<Vec<String>> {
        let (prefix, keys, ending) =
            (self.key("")?, host::keys().map_err(io_error)?, format!(".{extension}"));
        let names = keys.iter().filter_map(|key| key.strip_prefix(&prefix));
        let mut names: Vec<String> = names
            .filter(|name| !name.contains('/') && name.to_lowercase().ends_with(&ending))
            .map(str::to_owned)
            .collect();
        names.sort();
        Ok(names)
    }

    /// At most the first `most_bytes` of `name`.
    pub fn read(&self, name: &str, most_bytes: usize) -> io::Result<Vec<u8>> {
        let text =
            host::read(&self.key(name)?).map_err(io_error)?.ok_or(io::ErrorKind::NotFound)?;
        crate::platform::read_at_most(text.as_bytes(), most_bytes)
    }

    pub fn has(&self, name: &str) -> bool {
        self.read(name, 0).is_ok()
    }

    /// Replaces `name` in one step.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if matches!(self, Self::Downloads) {
            return host::download(name, bytes).map_err(io_error);
        }
        let text = decode(bytes).ok_or_else(|| io::Error::other("it is not UTF-8 text"))?;
        host::write(&self.key(name)?, Some(&text)).map_err(io_error)
    }

    pub fn remove(&self, name: &str) -> io::Result<()> {
        host::write(&self.key(name)?, None).map_err(io_error)
    }

    pub(in crate::platform) fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.write(to, &self.read(from, usize::MAX)?)?;
        self.remove(from)
    }

    /// Writes a file unless there is one of that name.
    pub(in crate::platform) fn create(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if self.has(name) {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        self.write(name, bytes)
    }

    /// Local storage keeps no dates.
    pub fn modified(&self, _: &str) -> Option<DateTime<FixedOffset>> {
        None
    }

    /// Whether a file can fail to arrive with no error. A frame may forbid downloads, and a page from
    /// another site cannot find out.
    pub fn may_drop_files(&self) -> bool {
        matches!(self, Self::Downloads) && host::is_framed()
    }

    /// Local storage is read and written within one task, and only the tab in use has anything to write.
    pub fn with_lock<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }

    pub fn watch_all(&self, _: impl Fn() + Send + 'static) -> io::Result<Watch> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn watch(
        &self,
        _: impl Fn(&str) -> bool + Send + 'static,
        _: impl Fn() + Send + 'static,
    ) -> io::Result<Watch> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
