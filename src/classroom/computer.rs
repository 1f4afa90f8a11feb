use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::document::{self, Document, Found, SaveError, Unreadable};
use crate::game::Preset;
use crate::platform::Store;
use crate::sim::table::DecimalSign;

pub(super) const FILE: &str = "machine.json";
const PLACES: usize = 10;

/// What belongs to the computer, whoever is using it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Computer {
    pub sound: bool,
    /// The file of the workbook that was last open.
    pub(super) workbook: String,
    /// Where work was last handed in, if not among the downloads.
    pub hand_in_folder: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal_sign: Option<DecimalSign>,
    /// By preset, the best first.
    scores: BTreeMap<String, Vec<HighScore>>,
    #[serde(flatten)]
    rest: BTreeMap<String, serde_json::Value>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HighScore {
    pub initials: String,
    pub score: u32,
    /// Finds the entry again, for its initials to be filled in.
    #[serde(default)]
    pub id: u32,
}

impl Document for Computer {
    const FORMAT: u64 = 1;

    fn parse(text: &str, _: u64) -> Result<Self, Unreadable> {
        let mut computer: Self = serde_json::from_str(text)?;
        computer.rest.remove("format");
        Ok(computer)
    }
}

impl Computer {
    /// Moves nothing and says nothing.
    pub fn peek(store: &Store) -> Self {
        document::peek(&store.data, FILE).unwrap_or_default()
    }

    /// With what the user should be told, if anything went wrong.
    pub fn open(store: &Store) -> (Self, Option<String>) {
        Self::read(store).unwrap_or_else(|why| (Self::default(), Some(unsaved(&why))))
    }

    fn read(store: &Store) -> Result<(Self, Option<String>), SaveError> {
        Ok(match document::open(&store.data, FILE)? {
            Found::Whole(computer) => (computer, None),
            Found::Nothing => (Self::default(), None),
            Found::SetAside(notice) => (Self::default(), Some(notice)),
        })
    }

    /// Makes `change` to what is on disk now, since another window may have added a score. If that
    /// cannot be done, the change still holds for this window. Gives what the user should be told.
    #[must_use]
    pub fn update(&mut self, store: &Store, change: impl Fn(&mut Self)) -> Option<String> {
        change(self);
        let outcome = store.data.with_lock(|| {
            let (mut stored, notice) = Self::read(store)?;
            change(&mut stored);
            document::write(&store.data, FILE, &stored)?;
            *self = stored;
            Ok(notice)
        });
        outcome.unwrap_or_else(|why| Some(unsaved(&why)))
    }

    /// How the spreadsheets here write a half: as the user has said, or else as the system does.
    pub fn decimal_sign(&self) -> DecimalSign {
        self.decimal_sign.unwrap_or_else(DecimalSign::of_system)
    }

    pub fn scores(&self, preset: Preset) -> &[HighScore] {
        self.scores.get(preset.word()).map_or(&[], |scores| &scores[..scores.len().min(PLACES)])
    }

    pub fn clear_scores(&mut self) {
        self.scores.clear();
    }

    /// Puts `entry` in its place, if it has earned one. Of equal scores, the earlier stays ahead.
    pub fn enter(&mut self, preset: Preset, entry: HighScore) {
        let scores = self.scores.entry(preset.word().to_owned()).or_default();
        match scores.iter_mut().find(|known| (known.id, known.score) == (entry.id, entry.score)) {
            Some(known) => *known = entry,
            None if entry.score > 0 => {
                scores.insert(scores.partition_point(|known| known.score >= entry.score), entry)
            }
            None => {}
        }
        scores.truncate(PLACES);
    }
}

fn unsaved(why: &SaveError) -> String {
    format!("High scores and this computer’s settings are not being saved. {why}.")
}
