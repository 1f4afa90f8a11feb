//! The fenced blocks as they are written, in TOML. `docs/writing-lessons.md` explains each key.

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::check::{Settings, Text};
use crate::quantity::Role;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lab {
    pub id: Text,
    pub title: String,
    #[serde(default)]
    pub hint: String,
    #[serde(default)]
    pub tasks: Vec<String>,
    pub scene: Text,
    pub metre: Option<Spanned<f64>>,
    #[serde(default)]
    pub y_up: bool,
    pub margin: Option<Spanned<f64>>,
    pub ticks: Option<Spanned<f64>>,
    pub slow: Option<Spanned<f64>>,
    pub trail: Option<Spanned<f64>>,
    pub snap: Option<Spanned<f64>>,
    pub velocity_scale: Option<Spanned<f64>>,
    pub acceleration_scale: Option<Spanned<f64>>,
    #[serde(default)]
    pub seed: u64,
    #[serde(default)]
    pub my_rules: bool,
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
    pub frame: Option<Spanned<Vec<f64>>>,
    pub motion: Option<Vec<Text>>,
    #[serde(default)]
    pub plots: Vec<Plot>,
    #[serde(default)]
    pub lines: Vec<Line>,
    #[serde(default)]
    pub formulas: Vec<Formula>,
    pub shade: Option<Text>,
    #[serde(default)]
    pub bands: Vec<Band>,
    #[serde(default)]
    pub rings: Vec<Ring>,
    pub task: Option<String>,
    pub why: Option<String>,
    #[serde(default)]
    pub goals: Vec<Goal>,
    pub solution: Option<Solution>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slider {
    pub param: Text,
    pub label: Option<String>,
    pub unit: Option<String>,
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
    pub id: Option<Text>,
    pub title: String,
    pub unit: String,
    pub label: String,
    pub value: Text,
    pub role: Option<Role>,
    pub decimals: Option<Spanned<f64>>,
    /// A second curve, which is dashed.
    pub with: Option<Curve>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Curve {
    pub label: String,
    pub value: Text,
    pub role: Option<Role>,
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
    pub tex: Text,
    pub value: Text,
    pub equals: Option<Text>,
    pub when: Option<Text>,
    pub decimals: Option<Spanned<f64>>,
    /// What a test means when it is true, and when it is false.
    pub verdicts: Option<Pair<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub plot: Text,
    pub min: Spanned<f64>,
    pub max: Spanned<f64>,
    pub from: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ring {
    pub x: Spanned<f64>,
    pub y: Spanned<f64>,
    pub radius: Spanned<f64>,
    #[serde(default)]
    pub label: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub text: String,
    pub test: Text,
    #[serde(default)]
    pub when: When,
    pub from: Option<Spanned<f64>>,
}

/// On which ticks a goal's test must be true.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum When {
    #[default]
    End,
    Ever,
    Always,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solution {
    #[serde(default)]
    pub set: Settings,
    #[serde(default)]
    pub hold: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prediction {
    pub id: Text,
    pub kind: Text,
    pub question: String,
    pub why: String,
    pub from: Option<Spanned<f64>>,
    pub tick: Option<Spanned<f64>>,
    #[serde(default)]
    pub hide: Vec<Text>,
    #[serde(default)]
    pub choices: Vec<Choice>,
    pub answer: Option<Spanned<f64>>,
    pub value: Option<Text>,
    #[serde(default)]
    pub unit: String,
    #[serde(default)]
    pub wrong: Vec<Wrong>,
    pub tolerance: Option<Spanned<f64>>,
    pub point: Option<Pair<Text>>,
    pub origin: Option<Pair<Text>>,
    pub scale: Option<Spanned<f64>>,
    pub plot: Option<Text>,
    pub axis: Option<Pair<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub id: Option<String>,
    pub text: String,
    #[serde(default)]
    pub right: bool,
    pub why: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wrong {
    pub answer: Option<f64>,
    pub curve: Option<Text>,
    pub why: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct About {
    #[serde(default)]
    pub explains: Vec<Text>,
    pub group: Option<String>,
}

/// Exactly two values. A plain array would take the first two of `[0, 6,5]` and say nothing.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct Pair<T>(pub [T; 2]);

#[derive(Debug, thiserror::Error)]
#[error("this needs 2 values, and has {0}")]
pub struct NotAPair(usize);

impl<T> TryFrom<Vec<T>> for Pair<T> {
    type Error = NotAPair;

    fn try_from(values: Vec<T>) -> Result<Self, NotAPair> {
        values.try_into().map(Self).map_err(|values: Vec<T>| NotAPair(values.len()))
    }
}
