//! Versioned JSON files. One that cannot be opened is never overwritten.

use std::io;

use serde::{Deserialize, Serialize};

use crate::platform::{self, Folder};

pub const MAX_BYTES: usize = 8 << 20;

pub trait Document: Serialize + Sized {
    /// The one that is written, and the newest that can be read.
    const FORMAT: u64;

    fn parse(text: &str, format: u64) -> Result<Self, Unreadable>;
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("it is larger than 8 MiB")]
    TooLarge,
    #[error("it is in format {0}, from a newer Asteroids Lab")]
    Newer(u64),
    #[error("it is damaged ({0})")]
    Damaged(String),
    #[error("it is empty")]
    Empty,
    #[error("it is not a workbook")]
    Foreign,
    #[error("it cannot be read: {0}")]
    Inaccessible(String),
}

impl From<serde_json::Error> for Unreadable {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(if error.is_eof() {
            "its end is missing".to_owned()
        } else {
            error.to_string()
        })
    }
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        Self::Inaccessible(error.to_string())
    }
}

/// Why something is not on the disk. `place` is the file, as a message names it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error("{place} was left untouched, because {why}")]
    Untouched { place: String, why: Unreadable },
    #[error("{place} cannot be written: {cause}")]
    Unwritable { place: String, cause: String },
    #[error("The workbook that is open is not saved. Save it somewhere else first")]
    WouldLoseWork,
    #[error("Saving broke down")]
    BrokenDown,
}

impl SaveError {
    pub fn unwritable(folder: &Folder, file: &str, error: &io::Error) -> Self {
        Self::Unwritable { place: folder.locate(file), cause: error.to_string() }
    }
}

pub enum Found<T> {
    Whole(T),
    Nothing,
    /// It could not be used and has been moved out of the way. This tells the user so.
    SetAside(String),
}

pub fn from_bytes<T: Document>(bytes: &[u8]) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }

    if bytes.is_empty() {
        return Err(Unreadable::Empty);
    }
    if bytes.len() > MAX_BYTES {
        return Err(Unreadable::TooLarge);
    }
    let Some(text) = platform::decode(bytes) else {
        let ours = String::from_utf8_lossy(bytes).contains("\"format\"");
        return Err(if ours {
            Unreadable::Damaged("not UTF-8 text".to_owned())
        } else {
            Unreadable::Foreign
        });
    };
    match serde_json::from_str(&text) {
        Ok(Header { format }) if format > T::FORMAT => Err(Unreadable::Newer(format)),
        Ok(Header { format }) => T::parse(&text, format),
        Err(error) if error.is_data() || !text.contains("\"format\"") => Err(Unreadable::Foreign),
        Err(error) => Err(error.into()),
    }
}

pub fn to_bytes<T: Document>(document: &T) -> io::Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Versioned<'a, T> {
        format: u64,
        #[serde(flatten)]
        document: &'a T,
    }

    Ok(serde_json::to_vec(&Versioned { format: T::FORMAT, document })?)
}

/// Moves nothing.
pub fn peek<T: Document>(folder: &Folder, file: &str) -> Option<T> {
    from_bytes(&folder.read(file, MAX_BYTES + 1).ok()?).ok()
}

/// After an error, nothing may be written over the file.
pub fn open<T: Document>(folder: &Folder, file: &str) -> Result<Found<T>, SaveError> {
    let untouched = |why| SaveError::Untouched { place: folder.locate(file), why };
    let bytes = match folder.read(file, MAX_BYTES + 1) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Found::Nothing),
        bytes => bytes.map_err(|error| untouched(error.into()))?,
    };
    match from_bytes(&bytes) {
        Ok(document) => Ok(Found::Whole(document)),
        Err(why @ Unreadable::Newer(_)) => Err(untouched(why)),
        Err(why) => {
            let aside = folder.set_aside(file).map_err(|_| untouched(why.clone()))?;
            let aside = folder.locate(&aside);
            Ok(Found::SetAside(format!(
                "{file} did not open, because {why}. It is kept as {aside}."
            )))
        }
    }
}

pub fn write<T: Document>(folder: &Folder, file: &str, document: &T) -> Result<(), SaveError> {
    let written = to_bytes(document).and_then(|bytes| folder.write(file, &bytes));
    written.map_err(|error| SaveError::unwritable(folder, file, &error))
}
