use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::platform;
use crate::quantity::Param;

const FORMAT: u64 = 1;

/// One learner's work. It is keyed by ids, never by position, so editing a lesson loses none of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Workbook {
    format: u64,
    pub name: String,
    pub code: BTreeMap<String, String>,
    pub place: Place,
    pub theme: Theme,
    /// Changed constants: by `lesson/lab` or `game`, and then by name. A choice is kept as its word.
    sliders: BTreeMap<String, BTreeMap<String, Value>>,
    /// Changed key bindings: the names of the keyboard's keys, by control.
    pub keys: BTreeMap<String, Vec<String>>,
    /// Whatever else the file holds is written back as it was.
    #[serde(flatten)]
    rest: BTreeMap<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    pub tab: Tab,
    pub lesson: String,
    /// The heading or lab at the top of the page.
    pub cell: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tab {
    #[default]
    Lessons,
    Game,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("it is larger than 8 MiB")]
    TooLarge,
    #[error("it is in format {0}, from a newer Asteroids Lab")]
    Newer(u64),
    #[error("it is damaged ({0})")]
    Damaged(String),
}

impl Default for Workbook {
    fn default() -> Self {
        let (name, code, place, theme, sliders, keys, rest) = Default::default();
        Self { format: FORMAT, name, code, place, theme, sliders, keys, rest }
    }
}

impl Workbook {
    pub const MAX_BYTES: usize = 8 << 20;

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }

        if bytes.len() > Self::MAX_BYTES {
            return Err(Unreadable::TooLarge);
        }
        let damaged = |error: serde_json::Error| Unreadable::Damaged(error.to_string());
        let text = platform::decode(bytes)
            .ok_or_else(|| Unreadable::Damaged("not UTF-8 text".to_owned()))?;
        match serde_json::from_str(&text).map_err(damaged)? {
            Header { format } if format > FORMAT => Err(Unreadable::Newer(format)),
            _ => serde_json::from_str(&text).map_err(damaged),
        }
    }

    pub fn to_bytes(&self) -> serde_json::Result<Vec<u8>> {
        serde_json::to_vec_pretty(self)
    }

    /// The changed constants that are kept under `key` and that `params` admit, by name.
    pub fn sliders(&self, key: &str, params: &[Param]) -> Vec<(&'static str, f64)> {
        let kept = |param: &Param| {
            let value = match self.sliders.get(key)?.get(param.name)? {
                Value::String(word) => param.parse(word),
                number => param.admit(number.as_f64()?),
            };
            Some((param.name, value.ok()?))
        };
        params.iter().filter_map(kept).collect()
    }

    /// Keeps those of `values` that differ from `defaults`.
    pub fn set_sliders(&mut self, key: &str, params: &[Param], values: &[f64], defaults: &[f64]) {
        let kept = self.sliders.entry(key.to_owned()).or_default();
        for ((param, &value), &default) in params.iter().zip(values).zip(defaults) {
            if value == default {
                kept.remove(param.name);
            } else {
                kept.insert(
                    param.name.to_owned(),
                    param.word(value).map_or(value.into(), Value::from),
                );
            }
        }
        self.sliders.retain(|_, kept| !kept.is_empty());
    }
}
