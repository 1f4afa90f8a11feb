//! From one workbook to another: by a learner's name, from the list, or from a file.

use super::{OpenWorkbook, Replaced};
use crate::classroom::roster::{self, Listed};
use crate::classroom::workbook_file::{FIRST, WorkbookFile};
use crate::classroom::{Kinship, SaveError, WorkEvent, Workbook};

/// What it means when someone at the open workbook gives their name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// It has this name, or has none and nobody else here has it.
    Owner,
    /// Nothing has been done in it, and they have their own here.
    Returning,
    /// It has work and no name, and they have their own here too.
    MayBeTheirs,
    /// It has another name. They may be correcting it.
    Newcomer,
    /// It has another name, and they have their own here.
    Neighbour,
}

/// What came of opening a file.
#[derive(Debug)]
pub enum Opened {
    /// It was a copy of a workbook here, which is now open and has the work of both.
    Joined,
    /// It is now a workbook of this computer, and is open.
    Added,
    /// Nothing has been done, since only the learner can say whether it belongs with this one.
    MayBelongWith(Box<Listed>),
}

impl OpenWorkbook {
    /// The other learners' workbooks on this computer.
    pub fn others(&self) -> Vec<Listed> {
        let mut others = roster::list(&self.store.data);
        others.retain(|listed| !self.is(listed));
        others
    }

    fn is(&self, listed: &Listed) -> bool {
        listed.files.contains(&self.file.name)
            || self.work().kinship(&listed.workbook.work) == Kinship::Copies
    }

    fn listed(&self) -> Listed {
        Listed::new(&self.file, self.workbook.clone())
    }

    /// `others` are [`Self::others`], and the removed ones.
    pub fn claim<'a>(&self, name: &str, mut others: impl Iterator<Item = &'a Listed>) -> Claim {
        let has_own = others.any(|other| other.workbook.work.is_named(name));
        match (self.work().name().is_empty(), has_own) {
            _ if self.work().is_named(name) => Claim::Owner,
            (true, false) => Claim::Owner,
            (true, true) if self.work().has_begun() => Claim::MayBeTheirs,
            (true, true) => Claim::Returning,
            (false, false) => Claim::Newcomer,
            (false, true) => Claim::Neighbour,
        }
    }

    /// Opens the workbook of this name, even if it has been removed, or else starts one.
    pub fn open_own(&mut self, name: &str) -> Result<(), SaveError> {
        if self.work().is_named(name) {
            return Ok(());
        }
        if let Some(own) = self.others().iter().find(|other| other.workbook.work.is_named(name)) {
            return self.switch_to(own);
        }
        if let Some(own) =
            roster::removed(&self.store).iter().find(|other| other.workbook.work.is_named(name))
        {
            self.add(&own.workbook)?;
            return roster::delete(&self.store, own);
        }
        self.add(&Workbook::default())?;
        self.record(WorkEvent::Named(name));
        self.flush();
        Ok(())
    }

    /// The same, and takes along the work that is open, which then has no workbook of its own.
    pub fn add_to_own(&mut self, name: &str) -> Result<(), SaveError> {
        let open = self.listed();
        self.open_own(name)?;
        self.absorb(&open.workbook);
        Ok(())
    }

    /// Opens one of [`Self::others`], unless that would lose work.
    pub fn switch_to(&mut self, other: &Listed) -> Result<(), SaveError> {
        if !self.is(other) {
            self.make_way()?;
            self.reopen(other.files[0].clone());
        }
        Ok(())
    }

    pub fn open_copy(&mut self, copy: &Workbook) -> Result<Opened, SaveError> {
        let here: Vec<Listed> = [self.listed()].into_iter().chain(self.others()).collect();
        let find =
            |kinship| here.iter().find(|each| each.workbook.work.kinship(&copy.work) == kinship);
        // Format 1 had no id before the first hand-in, and often no name either.
        let unnamed = copy.work.name().is_empty() || self.work().name().is_empty();
        let untraceable = copy.work.ids().is_empty() && unnamed && self.work().has_begun();
        let mut identified = copy.clone();
        identified.work.ensure_id();
        let same = here
            .iter()
            .find(|each| each.workbook.work.kinship(&identified.work) == Kinship::Copies);
        if let Some(same) = same {
            self.switch_to(same)?;
            self.absorb(copy);
            Ok(Opened::Joined)
        } else if let Some(similar) =
            find(Kinship::Unclear).or(here.first().filter(|_| untraceable))
        {
            Ok(Opened::MayBelongWith(Box::new(similar.clone())))
        } else {
            self.add(&identified).map(|()| Opened::Added)
        }
    }

    /// Joins work that the learner has said is theirs. The open workbook keeps its name, if it has one.
    pub fn absorb(&mut self, other: &Workbook) {
        let (name, mut other) = (self.work().name().to_owned(), other.clone());
        other.work.ensure_id();
        self.join(&other);
        if !name.is_empty() && !other.work.is_named(&name) {
            self.record(WorkEvent::Named(&name));
        }
        self.flush();
    }

    /// Puts `workbook` beside the others on this computer, and opens it. It replaces none.
    pub fn add(&mut self, workbook: &Workbook) -> Result<(), SaveError> {
        self.make_way()?;
        if self.work().is_blank() {
            self.workbook.place.clear();
            self.workbook.preferences.clear();
            self.join(workbook);
            self.replaced = Some(Replaced::Wholly);
            self.flush();
        } else {
            let file = WorkbookFile::add(&self.store.data, FIRST, workbook)?;
            self.reopen(file.name);
        }
        Ok(())
    }

    /// Puts it among the removed workbooks, and starts an empty one.
    pub fn remove(&mut self) -> Result<(), SaveError> {
        self.make_way()?;
        let own = roster::list(&self.store.data).into_iter().find(|listed| self.is(listed));
        let file = WorkbookFile::add(&self.store.data, FIRST, &Workbook::default())?;
        self.reopen(file.name);
        own.map_or(Ok(()), |own| roster::remove(&self.store, &own))
    }

    fn reopen(&mut self, file: String) {
        *self = Self::at(file, self.store.clone());
        self.replaced = Some(Replaced::Wholly);
        self.remember_file();
    }

    fn make_way(&mut self) -> Result<(), SaveError> {
        self.flush();
        if self.is_at_risk() { Err(SaveError::WouldLoseWork) } else { Ok(()) }
    }
}
