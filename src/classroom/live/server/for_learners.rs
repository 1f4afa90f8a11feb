//! What a learner may ask. Each request is about their own seat, and cannot name another.

use std::time::Instant;

use super::class::Class;
use super::door::sound_name;
use crate::classroom::live::protocol::{Cursor, Heard, Refusal, Tell, Told};
use crate::classroom::{Author, Join as _, MAX_BYTES, Timestamp, Work, WorkEvent};

const LONGEST_PLACE: usize = 200;
/// The teacher fetches a whole workbook in place of more changes than this, or a larger one.
const MOST_RECENT: usize = 8;
const LARGEST_RECENT_BYTES: usize = 32 << 10;
/// A workbook's file holds a little more than its work.
const MARGIN_BYTES: usize = 1 << 10;

impl Class {
    pub fn has_news_for(&self, seat: usize, since: &Cursor) -> bool {
        since.run != self.cursor.run
            || since.change < self.announced.max(self.seats[seat].addressed)
    }

    pub fn heard(&self, seat: usize) -> Heard {
        Heard {
            cursor: self.cursor.clone(),
            room: self.roll.room.clone(),
            feedback: self
                .remarks
                .learners
                .get(&self.roll.seats[seat].file)
                .cloned()
                .unwrap_or_default(),
            helped: self.seats[seat].helped.clone(),
            lessons: self.lessons.for_learners.version.clone(),
        }
    }

    /// `bytes` is the size of the request.
    pub fn tell(&mut self, index: usize, tell: Tell, bytes: usize) -> Result<Told, Refusal> {
        let Tell { run, work, presence } = tell;
        if run.as_ref().is_some_and(|run| *run != self.cursor.run) {
            return Err(Refusal::Restarted);
        }
        if presence.place.len().max(presence.help.as_ref().map_or(0, String::len)) > LONGEST_PLACE {
            return Err(Refusal::Malformed);
        }
        let mut changes = work.changes_since(&self.seats[index].workbook.work);
        let correction = self.undo_a_taken_name(index, &changes);
        changes.join(&correction);
        if changes != Work::default() {
            self.take_changes(index, changes, bytes)?;
        }
        let seat = &mut self.seats[index];
        if seat.presence != presence {
            if seat.presence.help != presence.help {
                seat.help_since = Instant::now();
            }
            seat.presence = presence;
            self.note_change(Some(index));
        }
        self.note_presence(index);
        let missing = if run.is_none() {
            self.seats[index].workbook.work.changes_since(&work)
        } else {
            correction
        };
        Ok(Told { run: self.cursor.run.clone(), missing })
    }

    /// A name can be corrected, but not to that of another learner. Gives the edit that puts it back.
    fn undo_a_taken_name(&self, index: usize, changes: &Work) -> Work {
        let owner = sound_name(changes.name()).and_then(|name| self.seat_called(&name));
        if owner.is_none_or(|owner| owner == index) {
            return Work::default();
        }
        let mut corrected = changes.clone();
        corrected.apply(&Author::fresh(), WorkEvent::Named(&self.roll.seats[index].name));
        corrected.changes_since(changes)
    }

    fn take_changes(&mut self, index: usize, changes: Work, bytes: usize) -> Result<(), Refusal> {
        let seat = &mut self.seats[index];
        if seat.most_bytes + bytes + MARGIN_BYTES > MAX_BYTES {
            let mut joined = seat.workbook.clone();
            joined.work.join(&changes);
            let size = joined.to_bytes().map_or(MAX_BYTES, |bytes| bytes.len());
            if size + MARGIN_BYTES > MAX_BYTES {
                return Err(Refusal::TooLarge);
            }
            seat.most_bytes = size;
        } else {
            seat.most_bytes += bytes;
        }
        seat.workbook.work.join(&changes);
        seat.workbook.handed_in = Timestamp::now();
        seat.is_unsaved = true;
        seat.last_worked = Instant::now();
        let name = Some(seat.workbook.work.name())
            .filter(|_| !changes.name().is_empty())
            .and_then(sound_name);
        if let Some(name) =
            name.filter(|name| self.seat_called(name).is_none_or(|owner| owner == index))
        {
            self.is_roll_unsaved |= self.roll.seats[index].name != name;
            self.roll.seats[index].name = name;
        }
        let (change, seat) = (self.note_change(Some(index)), &mut self.seats[index]);
        seat.recent.push_back((change, changes));
        let kept = if bytes > LARGEST_RECENT_BYTES { 0 } else { MOST_RECENT };
        for (change, _) in seat.recent.drain(..seat.recent.len().saturating_sub(kept)) {
            seat.recent_since = change;
        }
        Ok(())
    }
}
