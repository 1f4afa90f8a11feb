//! Who is let in, and who a secret stands for.

use std::net::IpAddr;
use std::time::Instant;

use super::class::{Class, Seat};
use super::roll::{Entry, digest, short_mark};
use crate::classroom::live::Switch;
use crate::classroom::live::address::tidy_code;
use crate::classroom::live::protocol::{Knock, MOST_LEARNERS, Refusal};
use crate::classroom::work::tidy_name;
use crate::classroom::{Workbook, name_key};

const LONGEST_NAME: usize = 80;
const MOST_CLAIMS: usize = 3;

pub fn sound_name(typed: &str) -> Option<String> {
    let name = tidy_name(&typed.replace(char::is_control, " "));
    (1..=LONGEST_NAME).contains(&name.chars().count()).then_some(name)
}

impl Class {
    pub fn is_the_teacher(&self, secret: &str) -> bool {
        digest(secret) == digest(&self.roll.teacher)
    }

    pub fn seat_of(&self, secret: &str) -> Result<usize, Refusal> {
        let digest = digest(secret);
        for (index, entry) in self.roll.seats.iter().enumerate() {
            if entry.claims.contains(&digest) {
                return Err(Refusal::Waiting(short_mark(&digest)));
            } else if entry.secrets.contains(&digest) {
                return if entry.is_removed { Err(Refusal::Removed) } else { Ok(index) };
            }
        }
        Err(Refusal::Stranger)
    }

    /// The same, for a request of this size, if the learner's rate allows it.
    pub fn admit(&mut self, secret: &str, bytes: usize) -> Result<usize, Refusal> {
        let index = self.seat_of(secret)?;
        self.seats[index].allowance.spend_on(bytes)?;
        self.seats[index].last_asked = Instant::now();
        Ok(index)
    }

    pub fn seat_called(&self, name: &str) -> Option<usize> {
        let key = name_key(name);
        self.roll.seats.iter().position(|entry| name_key(&entry.name) == key)
    }

    pub fn has_room(&self) -> bool {
        self.roll.seats.iter().filter(|entry| !entry.is_removed).count() < MOST_LEARNERS
    }

    pub fn knock(&mut self, knock: &Knock, secret: &str, peer: IpAddr) -> Result<(), Refusal> {
        // Or the speed of guessing would be limited only for guesses that are wrong.
        self.guesses.allow(peer)?;
        if digest(&tidy_code(&knock.code)) != digest(&self.roll.code) {
            self.guesses.count(peer);
            return Err(Refusal::WrongCode);
        }
        match self.seat_of(secret) {
            Err(Refusal::Stranger | Refusal::Removed) => {}
            // They may have chosen another name.
            Err(Refusal::Waiting(_)) => self.withdraw_claim(&digest(secret)),
            known => return known.map(drop),
        }
        let (name, digest) = (sound_name(&knock.name).ok_or(Refusal::BadName)?, digest(secret));
        if self.roll.room.has(Switch::DoorClosed) {
            return Err(Refusal::DoorClosed);
        }
        let once_theirs = self.roll.seats.iter().position(|entry| entry.secrets.contains(&digest));
        if let Some(index) = once_theirs.or_else(|| self.seat_called(&name)) {
            let (claims, mark) = (&mut self.roll.seats[index].claims, short_mark(&digest));
            claims.retain(|other| short_mark(other) != mark);
            claims.push(digest);
            claims.drain(..claims.len().saturating_sub(MOST_CLAIMS));
            self.is_roll_unsaved = true;
            self.note_change(Some(index));
            return Err(Refusal::Waiting(mark));
        }
        if !self.has_room() || self.roll.seats.len() >= 5 * MOST_LEARNERS {
            return Err(Refusal::Full);
        }
        self.add_seat(name, digest)
    }

    fn withdraw_claim(&mut self, digest: &str) {
        for index in 0..self.seats.len() {
            if self.roll.seats[index].claims.extract_if(.., |claim| claim == digest).count() > 0 {
                self.is_roll_unsaved = true;
                self.note_change(Some(index));
            }
        }
    }

    /// A seat that is not on the disk could be given twice.
    fn add_seat(&mut self, name: String, digest: String) -> Result<(), Refusal> {
        let mut entries = (self.seats.len() + 1..usize::MAX)
            .map(|number| Entry { file: format!("learner-{number}.json"), ..Entry::default() });
        let is_free = |new: &Entry| {
            !new.files().iter().any(|file| self.folder.has(file))
                && self.roll.seats.iter().all(|entry| entry.file != new.file)
        };
        let free = entries.find(is_free).unwrap_or_default();
        self.roll.seats.push(Entry { name, secrets: vec![digest], ..free });
        if let Err(why) = self.save_roll() {
            self.roll.seats.pop();
            self.set_trouble(Some(why));
            return Err(Refusal::Unsaved);
        }
        self.seats.push(Seat::new(Workbook::default(), self.cursor.change));
        self.note_change(Some(self.seats.len() - 1));
        Ok(())
    }
}
