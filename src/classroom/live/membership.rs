//! Which workbooks of this computer are in which class. The secrets are here, and in no workbook.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Address, Caller, MEMBERSHIPS};
use crate::classroom::OpenWorkbook;
use crate::classroom::document::{self, Document, Found, SaveError, Unreadable};
use crate::platform::Store;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Membership {
    /// One of its ids.
    pub(super) workbook: String,
    /// Its file. Copies of one that a teacher has handed out share their id.
    pub(super) file: String,
    pub code: String,
    pub address: Address,
    pub(super) secret: String,
    /// The secret outlasts leaving, so that a learner who comes back has the same seat.
    pub is_active: bool,
    pub title: String,
    /// The id of the last that was followed.
    pub(super) summons: String,
    /// The keys of the quizzes whose answers may be shown. The others wait, also between lessons.
    pub released: BTreeSet<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct Memberships {
    all: Vec<Membership>,
}

impl Document for Memberships {
    const FORMAT: u64 = 1;

    fn parse(text: &str, _: u64) -> Result<Self, Unreadable> {
        Ok(serde_json::from_str(text)?)
    }
}

impl Membership {
    /// The latest last.
    pub fn all_of(workbook: &OpenWorkbook) -> Vec<Self> {
        let mut all = document::peek::<Memberships>(&workbook.store().data, MEMBERSHIPS)
            .unwrap_or_default()
            .all;
        all.retain(|each| each.is_for(workbook));
        all
    }

    pub fn is_for(&self, workbook: &OpenWorkbook) -> bool {
        self.file == workbook.file_name() && workbook.work().ids().contains(&self.workbook)
    }

    #[must_use]
    pub fn at(self, address: Address) -> Self {
        Self { address, ..self }
    }

    pub(super) fn caller(&self) -> Caller {
        Caller { address: self.address.clone(), secret: self.secret.clone() }
    }

    /// A workbook is in one class at a time.
    pub fn keep(&self, store: &Store) -> Result<(), SaveError> {
        store.data.with_lock(|| {
            let mut stored = match document::open(&store.data, MEMBERSHIPS)? {
                Found::Whole(stored) => stored,
                Found::Nothing | Found::SetAside(_) => Memberships::default(),
            };
            stored.all.retain(|other| other.secret != self.secret);
            for other in stored.all.iter_mut().filter(|other| other.file == self.file) {
                other.is_active &= !self.is_active;
            }
            stored.all.push(self.clone());
            document::write(&store.data, MEMBERSHIPS, &stored)
        })
    }
}
