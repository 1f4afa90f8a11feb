//! A `lab` block as it is written, in TOML.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::quantity::Role;

/// Text that remembers where in the block it stands.
pub type Text = Spanned<String>;
pub type Settings = BTreeMap<Text, toml::Value>;

/// What is wrong with a block, and at which byte of it.
#[derive(Debug)]
pub struct Fault {
    pub offset: Option<usize>,
    pub message: String,
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        Self { offset: error.span().map(|span| span.start), message: error.message().to_owned() }
    }
}

/// Reads `source` with `read`, and blames its place for any error.
pub fn check<S, T>(
    source: &Spanned<S>,
    read: impl FnOnce(&S) -> Result<T, String>,
) -> Result<T, Fault> {
    read(source.get_ref()).map_err(|message| Fault { offset: Some(source.span().start), message })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lab {
    pub id: Text,
    pub title: String,
    #[serde(default)]
    pub hint: String,
    pub scene: Text,
    pub ticks: Option<Spanned<f64>>,
    pub slow: Option<Spanned<f64>>,
    pub trail: Option<Spanned<f64>>,
    pub snap: Option<Spanned<f64>>,
    pub velocity_scale: Option<Spanned<f64>>,
    pub acceleration_scale: Option<Spanned<f64>>,
    #[serde(default)]
    pub seed: u64,
    #[serde(default)]
    pub set: Settings,
    #[serde(default)]
    pub hold: Vec<Text>,
    #[serde(default)]
    pub show: Vec<Text>,
    #[serde(default)]
    pub drag: Vec<Text>,
    #[serde(default)]
    pub sliders: Vec<Slider>,
    #[serde(default)]
    pub runs: Vec<Run>,
    #[serde(default)]
    pub plots: Vec<Plot>,
    #[serde(default)]
    pub lines: Vec<Line>,
    #[serde(default)]
    pub formulas: Vec<Formula>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slider {
    pub param: Text,
    pub label: Option<String>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub step: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    pub label: String,
    #[serde(default)]
    pub set: Settings,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plot {
    pub title: String,
    pub unit: String,
    pub label: String,
    pub value: Text,
    pub role: Option<Role>,
    pub decimals: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub plot: Text,
    pub label: String,
    pub value: Text,
    pub role: Option<Role>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Formula {
    pub tex: String,
    pub value: Text,
    pub equals: Option<Text>,
    pub when: Option<Text>,
    pub decimals: Option<Spanned<f64>>,
    /// What a test means when it is true, and when it is false.
    pub verdicts: Option<[String; 2]>,
}
