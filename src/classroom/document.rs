//! Versioned JSON files. One that cannot be opened is never overwritten.

use std::io;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::platform::{self, Folder};

pub const MAX_BYTES: usize = 8 << 20;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("it is larger than 8 MiB")]
    TooLarge,
    #[error("it is in format {0}, from a newer Asteroids Lab")]
    Newer(u64),
    #[error("it is damaged ({0})")]
    Damaged(String),
}

pub enum Found<T> {
    Whole(T),
    Nothing,
    /// It could not be used and has been moved out of the way. This tells the user so.
    SetAside(String),
}

/// Reads a file of at most the format `newest`.
pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8], newest: u64) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }

    if bytes.len() > MAX_BYTES {
        return Err(Unreadable::TooLarge);
    }
    let damaged = |error: serde_json::Error| {
        let cut_off = error.is_eof().then(|| "its end is missing".to_owned());
        Unreadable::Damaged(cut_off.unwrap_or_else(|| error.to_string()))
    };
    let text =
        platform::decode(bytes).ok_or_else(|| Unreadable::Damaged("not UTF-8 text".to_owned()))?;
    match serde_json::from_str(&text).map_err(damaged)? {
        Header { format } if format > newest => Err(Unreadable::Newer(format)),
        _ => serde_json::from_str(&text).map_err(damaged),
    }
}

/// # Errors
/// Says that the file was left untouched, and why. Nothing may then be written over it.
pub fn open<T: DeserializeOwned>(
    folder: &Folder,
    file: &str,
    newest: u64,
) -> Result<Found<T>, String> {
    let untouched =
        |why: String| format!("{} was left untouched, because {why}", folder.locate(file));
    let bytes = match folder.read(file, MAX_BYTES + 1) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Found::Nothing),
        bytes => bytes.map_err(|error| untouched(format!("it cannot be read: {error}")))?,
    };
    match from_bytes(&bytes, newest) {
        Ok(document) => Ok(Found::Whole(document)),
        Err(why @ Unreadable::Newer(_)) => Err(untouched(why.to_string())),
        Err(why) => {
            let aside = folder
                .set_aside(file)
                .map_err(|error| untouched(format!("{why} and cannot be moved: {error}")))?;
            Ok(Found::SetAside(format!(
                "{file} did not open, because {why}. It is kept as {}.",
                folder.locate(&aside)
            )))
        }
    }
}
