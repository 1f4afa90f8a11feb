//! What only the teacher may ask.

use super::class::Class;
use super::roll::short_mark;
use crate::classroom::live::Switch;
use crate::classroom::live::protocol::{Command, Cursor, Refusal, SeatNews, Seen};
use crate::classroom::{Join as _, Work};

/// A learner's machines. One more takes the place of the oldest.
const MOST_SECRETS: usize = 40;

impl Class {
    pub fn seen(&self, since: &Cursor) -> Seen {
        let since = if since.run == self.cursor.run { since.change } else { 0 };
        let changed = (0..self.seats.len()).filter(|&index| self.seats[index].changed > since);
        Seen {
            cursor: self.cursor.clone(),
            room: self.roll.room.clone(),
            code: self.roll.code.clone(),
            trouble: self
                .trouble
                .as_ref()
                .map(|why| format!("The class is not being saved. {why}")),
            lessons: self.lessons.for_teachers.version.clone(),
            seats: changed.map(|index| self.seat_news(index, since)).collect(),
        }
    }

    fn seat_news(&self, index: usize, since: u64) -> SeatNews {
        let (entry, seat) = (&self.roll.seats[index], &self.seats[index]);
        let wants_help = seat.presence.help.as_ref().is_some_and(|help| *help != seat.helped);
        let joined = || {
            let mut changes = Work::default();
            for (_, work) in seat.recent.iter().filter(|(change, _)| *change > since) {
                changes.join(work);
            }
            changes
        };
        SeatNews {
            seat: index,
            name: entry.name.clone(),
            file: entry.file.clone(),
            is_removed: entry.is_removed,
            place: seat.is_here.then(|| seat.presence.place.clone()),
            quiet_secs: seat.last_worked.elapsed().as_secs_f64(),
            help_secs: wants_help.then(|| seat.help_since.elapsed().as_secs_f64()),
            claims: entry.claims.iter().map(|claim| short_mark(claim)).collect(),
            feedback: self.remarks.learners.get(&entry.file).cloned().unwrap_or_default(),
            changes: (since >= seat.recent_since).then(joined),
        }
    }

    pub fn work(&self, seat: usize) -> Result<Work, Refusal> {
        Ok(self.seats.get(seat).ok_or(Refusal::Malformed)?.workbook.work.clone())
    }

    /// It holds at once, even if it cannot be saved yet.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        let seat = match command {
            Command::Remark { seat, .. }
            | Command::Helped { seat }
            | Command::Claim { seat, .. }
            | Command::Remove { seat } => Some(seat),
            _ => None,
        };
        if seat.is_some_and(|seat| seat >= self.seats.len()) {
            return Err(Refusal::Malformed);
        }
        let room = &mut self.roll.room;
        if seat.is_none() {
            room.switches.remove(&Switch::Ended);
        }
        match command {
            Command::Summon(summons) => room.summons = Some(summons),
            Command::Set { switch, on: true } => drop(room.switches.insert(switch)),
            Command::Set { switch, on: false } => drop(room.switches.remove(&switch)),
            Command::Ask { key, asked } => drop(room.asked.insert(key, asked)),
            Command::Release { quiz, on } => {
                room.released.remove(&quiz);
                room.released.extend(on.then_some(quiz));
                self.lessons.release(&room.released);
            }
            Command::End => {
                room.let_go();
                room.switches.insert(Switch::Ended);
            }
            Command::Remark { seat, feedback } => self
                .remarks
                .learners
                .entry(self.roll.seats[seat].file.clone())
                .or_default()
                .join(&feedback),
            Command::Helped { seat } => {
                self.seats[seat].helped = self.seats[seat].presence.help.clone().unwrap_or_default()
            }
            Command::Claim { seat, claim, is_agreed } => self.settle_claim(seat, &claim, is_agreed),
            Command::Remove { seat } => {
                self.roll.seats[seat].is_removed = true;
                self.roll.seats[seat].claims.clear();
                self.seats[seat].is_unsaved = true;
            }
        }
        self.announce(seat);
        if let Err(why) = self.save_roll() {
            self.set_trouble(Some(why));
        }
        Ok(())
    }

    fn settle_claim(&mut self, index: usize, mark: &str, is_agreed: bool) {
        let (has_room, entry) = (self.has_room(), &mut self.roll.seats[index]);
        let claim = entry.claims.extract_if(.., |claim| short_mark(claim) == mark).next();
        let Some(claim) = claim.filter(|_| is_agreed && (has_room || !entry.is_removed)) else {
            return;
        };
        if std::mem::take(&mut entry.is_removed) {
            entry.secrets.clear();
            self.seats[index].is_unsaved = true;
            // The teacher's view has let go of their work.
            self.seats[index].recent_since = self.cursor.change + 1;
        }
        entry.secrets.push(claim);
        entry.secrets.drain(..entry.secrets.len().saturating_sub(MOST_SECRETS));
    }
}
