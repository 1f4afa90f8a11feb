//! How a learner likes the window, and where they were in it. None of this is work.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: Theme,
    /// The size of everything in the window, unless it is 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text_percent: Option<u32>,
    /// Changed key bindings: the names of the keyboard's keys, by control.
    pub keys: BTreeMap<String, Vec<String>>,
    /// The game, and the labs that offer to, run on the learner's code.
    pub my_rules: bool,
    pub teacher_notes: bool,
    pub projector: bool,
    pub game: GameSettings,
}

impl Preferences {
    /// Teacher notes and solutions are never put on the projector.
    pub fn shows_notes(&self) -> bool {
        self.teacher_notes && !self.projector
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    pub tab: Tab,
    pub lesson: String,
    /// The heading or lab at the top of the page.
    pub cell: String,
    /// The key of the one that is open in the Studio.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub program: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tab {
    #[default]
    Lessons,
    Game,
    Studio,
    /// Never stored, since the hand-ins that it shows are not.
    #[serde(skip)]
    Class,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameSettings {
    pub preset: String,
    pub x_ray: bool,
    pub hide_panel: bool,
    /// No shake, no flashes, and nothing that moves unasked.
    pub reduced_motion: bool,
}
