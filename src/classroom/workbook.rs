//! All that is in a learner's file.

use std::collections::BTreeMap;
use std::io;
use std::sync::LazyLock;

use chrono::{DateTime, FixedOffset};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::document::{self, Document, MAX_BYTES, Unreadable};
use super::join::{Join, Register};
use super::{Feedback, Place, Preferences, Work, format_1};
use crate::platform;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Workbook {
    pub work: Work,
    /// From the teacher. It is outside the work, so it is never sent back.
    #[serde(default, skip_serializing_if = "Feedback::is_empty")]
    pub feedback: Feedback,
    #[serde(default)]
    pub(super) preferences: Register<Preferences>,
    #[serde(default)]
    pub(super) place: Register<Place>,
    #[serde(default)]
    pub worked_on: Timestamp,
    #[serde(default)]
    pub handed_in: Timestamp,
    /// Keys of a format 1 file that no version has used.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) other: BTreeMap<String, Register<Value>>,
}

/// RFC 3339 by the learner's clock, or nothing. It is only ever shown, and decides nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timestamp(pub(super) String);

impl Timestamp {
    pub fn now() -> Self {
        Self(platform::date_and_time())
    }

    pub fn time(&self) -> Option<DateTime<FixedOffset>> {
        DateTime::parse_from_rfc3339(&self.0).ok()
    }
}

impl Join for Timestamp {
    fn join(&mut self, other: &Self) {
        if (self.time(), &self.0) < (other.time(), &other.0) {
            self.clone_from(other);
        }
    }
}

impl Join for Workbook {
    fn join(&mut self, theirs: &Self) {
        let Self { work, feedback, preferences, place, worked_on, handed_in, other } = self;
        work.join(&theirs.work);
        feedback.join(&theirs.feedback);
        preferences.join(&theirs.preferences);
        place.join(&theirs.place);
        worked_on.join(&theirs.worked_on);
        handed_in.join(&theirs.handed_in);
        other.join(&theirs.other);
    }
}

impl Document for Workbook {
    const FORMAT: u64 = 2;

    fn parse(text: &str, format: u64) -> Result<Self, Unreadable> {
        if format <= 1 {
            return format_1::parse(text);
        }
        if !text.contains("\"work\"") {
            return Err(Unreadable::Foreign);
        }
        Ok(serde_json::from_str(text)?)
    }
}

impl Workbook {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Unreadable> {
        document::from_bytes(bytes)
    }

    /// Refuses to make a file that could not be opened again.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let bytes = document::to_bytes(self)?;
        if bytes.len() > MAX_BYTES {
            return Err(io::Error::other(Unreadable::TooLarge));
        }
        Ok(bytes)
    }

    pub fn preferences(&self) -> &Preferences {
        static USUAL: LazyLock<Preferences> = LazyLock::new(Preferences::default);
        self.preferences.get().unwrap_or(&USUAL)
    }

    /// `None` if it has never been looked at.
    pub fn place(&self) -> Option<&Place> {
        self.place.get()
    }
}
