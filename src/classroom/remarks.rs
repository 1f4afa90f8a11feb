//! A teacher's comments and marks. The teacher's side keeps its own, and believes none that a learner's file holds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::document::{self, Document, Found, SaveError, Unreadable};
use super::join::{Author, Join, Register};
use super::live::ROLL;
use super::{Work, name_key};
use crate::platform::{Folder, PickedFile, Store};

pub(super) const FILE: &str = "remarks.json";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Remark {
    pub comment: String,
    /// As the teacher writes it: `7`, `B+` or `good`.
    pub mark: String,
}

impl Remark {
    pub const LONGEST_COMMENT: usize = 1000;
    pub const LONGEST_MARK: usize = 12;
}

/// All the remarks on one learner's work, by the key of a cell or a program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Feedback(BTreeMap<String, Register<Remark>>);

impl Join for Feedback {
    fn join(&mut self, other: &Self) {
        self.0.join(&other.0);
    }
}

impl Feedback {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn on(&self, key: &str) -> Option<&Remark> {
        self.0.get(key)?.get().filter(|&remark| *remark != Remark::default())
    }

    pub fn all(&self) -> impl Iterator<Item = (&str, &Remark)> {
        self.0.keys().filter_map(|key| Some((key.as_str(), self.on(key)?)))
    }

    pub fn set(&mut self, author: &Author, key: &str, remark: Remark) {
        self.0.entry(key.to_owned()).or_default().set(author, remark);
    }
}

/// Each learner's feedback. A live class's folder has it by their file's name, and a teacher's computer by
/// their workbook's id and name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Remarks {
    pub(super) learners: BTreeMap<String, Feedback>,
}

impl Document for Remarks {
    const FORMAT: u64 = 1;

    fn parse(text: &str, _: u64) -> Result<Self, Unreadable> {
        Ok(serde_json::from_str(text)?)
    }
}

/// A workbook that a teacher has handed out has one id under many names.
fn owners(work: &Work) -> Vec<String> {
    let name = name_key(work.name());
    let owners: Vec<String> = work.ids().iter().map(|id| format!("{id}/{name}")).collect();
    if owners.is_empty() { vec![format!("/{name}")] } else { owners }
}

impl Remarks {
    /// Those of this computer, and of any live class whose folder is among `picked`.
    pub fn peek(store: Option<&Store>, picked: &[PickedFile]) -> Self {
        let classes =
            picked.iter().filter_map(PickedFile::folder).filter(|folder| folder.has(ROLL));
        let mut all = Self::default();
        for folder in classes.chain(store.map(|store| store.data.clone())) {
            document::peek::<Self>(&folder, FILE)
                .inspect(|found| all.learners.join(&found.learners));
        }
        all
    }

    /// For the learner whose `work` came in `file`.
    pub fn of(&self, work: &Work, file: &str) -> Feedback {
        let mut feedback = Feedback::default();
        for owner in owners(work).iter().map(String::as_str).chain([file]) {
            self.learners.get(owner).inspect(|found| feedback.join(found));
        }
        feedback
    }

    /// Adds to what `folder` holds.
    pub fn keep(folder: &Folder, work: &Work, feedback: &Feedback) -> Result<(), SaveError> {
        folder.with_lock(|| {
            let mut stored = match document::open(folder, FILE)? {
                Found::Whole(stored) => stored,
                Found::Nothing | Found::SetAside(_) => Self::default(),
            };
            for owner in owners(work) {
                stored.learners.entry(owner).or_default().join(feedback);
            }
            document::write(folder, FILE, &stored)
        })
    }
}
