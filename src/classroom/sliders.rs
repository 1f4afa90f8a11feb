use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::quantity::Param;

/// Changed constants: by `lesson/lab` or `game/preset`, and then by name. A choice is kept as its word.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sliders(pub(super) BTreeMap<String, BTreeMap<String, Value>>);

impl Sliders {
    /// Those that are kept under `key` and that `params` admit, by name.
    pub fn get(&self, key: &str, params: &[Param]) -> Vec<(&'static str, f64)> {
        let kept = |param: &Param| {
            let value = match self.0.get(key)?.get(param.name)? {
                Value::String(word) => param.parse(word),
                number => param.admit(number.as_f64()?),
            };
            Some((param.name, value.ok()?))
        };
        params.iter().filter_map(kept).collect()
    }

    /// Keeps those of `values` that differ from `defaults`.
    pub fn set(&mut self, key: &str, params: &[Param], values: &[f64], defaults: &[f64]) {
        let kept = self.0.entry(key.to_owned()).or_default();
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
        self.0.retain(|_, kept| !kept.is_empty());
    }
}
