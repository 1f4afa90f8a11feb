//! What the teacher has decided for the whole class. Every learner is told all of it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Room {
    pub title: String,
    pub summons: Option<Summons>,
    pub switches: BTreeSet<Switch>,
    /// By a question's key.
    pub asked: BTreeMap<String, Asked>,
    /// The keys of the quizzes whose answers learners may have.
    pub released: BTreeSet<String>,
}

/// Where everyone has been sent. Each learner goes once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summons {
    pub id: String,
    /// As a link names it.
    pub place: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Switch {
    EyesUp,
    GameAway,
    StudioAway,
    /// Teacher notes too.
    SolutionsAllowed,
    DoorClosed,
    /// Until the server starts again, or the teacher does anything else.
    Ended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Asked {
    /// From 1.
    pub round: u32,
    /// Nobody is shown the truth yet.
    pub is_held: bool,
}

impl Room {
    pub fn has(&self, switch: Switch) -> bool {
        self.switches.contains(&switch)
    }

    pub fn held_round(&self, key: &str) -> Option<u32> {
        self.asked.get(key).filter(|asked| asked.is_held).map(|asked| asked.round)
    }

    /// Drops all that is meant for one lesson only. A held question is revealed, and keeps its rounds.
    pub fn let_go(&mut self) {
        self.summons = None;
        self.switches
            .retain(|switch| matches!(switch, Switch::SolutionsAllowed | Switch::DoorClosed));
        for asked in self.asked.values_mut() {
            asked.is_held = false;
        }
    }
}
