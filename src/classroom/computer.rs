use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Desk;
use super::document::{self, Found, MAX_BYTES};
use crate::game::Preset;
use crate::platform::Store;

pub(super) const FILE: &str = "machine.json";
const FORMAT: u64 = 1;
const PLACES: usize = 10;

/// What belongs to the computer, whoever is using it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Computer {
    format: u64,
    pub sound: bool,
    /// The file of the workbook that was last open.
    pub(super) workbook: String,
    /// Where work was last handed in, if not among the downloads.
    pub hand_in_folder: String,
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

impl Computer {
    /// Tells the learner, through the desk, of anything that goes wrong.
    pub fn open(desk: &mut Desk) -> Self {
        Self::read(desk).unwrap_or_default()
    }

    /// Moves nothing and says nothing.
    pub fn peek(store: &Store) -> Self {
        let bytes = store.data.read(FILE, MAX_BYTES + 1).unwrap_or_default();
        document::from_bytes(&bytes, FORMAT).unwrap_or_default()
    }

    fn read(desk: &mut Desk) -> Option<Self> {
        match document::open(&desk.store().data, FILE, FORMAT) {
            Ok(Found::Whole(computer)) => return Some(computer),
            Ok(Found::Nothing) => {}
            Ok(Found::SetAside(notice)) => desk.notice = Some(notice),
            Err(why) => {
                desk.notice = Some(format!("High scores are not being saved. {why}."));
                return None;
            }
        }
        Some(Self::default())
    }

    /// Makes `change` to what is on disk now, since another window may have added a score. If that
    /// cannot be done, the change still holds for this window.
    pub fn update(&mut self, desk: &mut Desk, change: impl Fn(&mut Self)) {
        change(self);
        desk.store().data.clone().with_lock(|| self.store(desk, change));
    }

    fn store(&mut self, desk: &mut Desk, change: impl Fn(&mut Self)) {
        let Some(mut stored) = Self::read(desk) else { return };
        change(&mut stored);
        stored.format = FORMAT;
        match serde_json::to_vec_pretty(&stored)
            .map_err(Into::into)
            .and_then(|bytes| desk.store().data.write(FILE, &bytes))
        {
            Ok(()) => *self = stored,
            Err(error) => {
                desk.notice =
                    Some(format!("{} could not be saved: {error}.", desk.store().data.locate(FILE)))
            }
        }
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
