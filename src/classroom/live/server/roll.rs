//! What a class's folder holds, besides the workbooks: who is in the class, and how it is run.

use std::io;

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::classroom::document::{self, Document, Unreadable};
use crate::classroom::live::address::fresh_secret;
use crate::classroom::live::{REMOVED_EXTENSION, ROLL, Room};
use crate::platform::{self, Folder, Store};

/// No two are taken for each other on a projector, and no word can be spelt in them.
const CODE_LETTERS: &[u8] = b"BCDFGHJKMNPQRTVWXZ34679";
const CODE_LENGTH: usize = 6;

#[derive(Debug, Serialize, Deserialize)]
pub struct Roll {
    pub code: String,
    /// The teacher's secret.
    pub teacher: String,
    pub port: Option<u16>,
    pub room: Room,
    /// A seat is known by its index, so none is ever taken out.
    pub seats: Vec<Entry>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub name: String,
    /// It owes nothing to the name.
    pub file: String,
    /// The [`digest`] of the secret of each of their machines.
    pub secrets: Vec<String>,
    /// Those that ask for this seat.
    pub claims: Vec<String>,
    pub is_removed: bool,
}

impl Entry {
    /// Where the workbook is now, and where it would be otherwise. `report` passes over a removed learner's.
    pub fn files(&self) -> [String; 2] {
        let (file, removed) = (self.file.clone(), format!("{}.{REMOVED_EXTENSION}", self.file));
        if self.is_removed { [removed, file] } else { [file, removed] }
    }
}

impl Document for Roll {
    const FORMAT: u64 = 1;

    fn parse(text: &str, _: u64) -> Result<Self, Unreadable> {
        Ok(serde_json::from_str(text)?)
    }
}

impl Roll {
    pub fn new(title: &str) -> io::Result<Self> {
        let mut number = u128::from_le_bytes(platform::random_bytes()?);
        let letter = |_| {
            let base = CODE_LETTERS.len() as u128;
            number /= base;
            char::from(CODE_LETTERS[(number % base) as usize])
        };
        let room = Room { title: title.chars().take(60).collect(), ..Room::default() };
        Ok(Self {
            code: (0..CODE_LENGTH).map(letter).collect(),
            teacher: fresh_secret()?,
            port: None,
            room,
            seats: Vec::new(),
        })
    }
}

/// Secrets are compared by this, so the time that a comparison takes says nothing of them.
pub fn digest(secret: &str) -> String {
    use base64::Engine as _;
    base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(Sha256::digest(secret))
}

/// Four digits by which a teacher tells one claim from another.
pub fn short_mark(digest: &str) -> String {
    format!("{:04}", digest.bytes().fold(0u32, |sum, byte| (sum * 31 + u32::from(byte)) % 10_000))
}

/// One of the classes that have been started in the window.
#[derive(Clone, Debug)]
pub struct Listed {
    pub title: String,
    pub learners: usize,
    pub folder: Folder,
}

/// By title.
pub fn classes(store: &Store) -> Vec<Listed> {
    let listed = |folder: Folder| {
        let Some(roll) = document::peek::<Roll>(&folder, ROLL) else {
            // Starting it says what is wrong with its roll, and then makes another from the workbooks.
            let files = folder.names("json").ok()?;
            let learners = files.iter().filter(|file| file.starts_with("learner-")).count();
            let title = "Recovered class".to_owned();
            return (learners > 0).then_some(Listed { title, learners, folder });
        };
        Some(Listed {
            title: roll.room.title,
            learners: roll.seats.iter().filter(|seat| !seat.is_removed).count(),
            folder,
        })
    };
    let mut classes: Vec<Listed> =
        store.classes().folders().into_iter().filter_map(listed).collect();
    classes.sort_by_cached_key(|class| crate::classroom::alphabetical(&class.title));
    classes
}

pub fn new_folder(store: &Store) -> Folder {
    let mut names = (1..u32::MAX).map(|number| format!("class-{number}"));
    store.classes().inside(&names.find(|name| !store.classes().has(name)).unwrap_or_default())
}

/// All of a class's folder, unless the class is running.
pub fn delete(folder: &Folder) -> Result<(), super::ServeError> {
    drop(folder.hold()?.ok_or(super::ServeError::Running)?);
    Ok(folder.delete()?)
}
