//! A class as its server holds it, and keeping that on the disk.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::ServeError;
use super::lessons::Lessons;
use super::limits::{Allowance, Guesses};
use super::roll::{Entry, Roll};
use super::site::Site;
use crate::classroom::document::{self, Found};
use crate::classroom::join::fresh_id;
use crate::classroom::live::protocol::{Cursor, MOST_LEARNERS, Presence};
use crate::classroom::live::{ROLL, Switch};
use crate::classroom::{Join as _, Remarks, SaveError, Work, Workbook, remarks};
use crate::platform::{Folder, Lock};

/// A learner who has not asked anything for this long, and is not waiting for news, has gone.
const GONE_AFTER: Duration = Duration::from_secs(3);
/// A class that starts again later than this is another lesson.
const LONGEST_BREAK_HOURS: i64 = 3;

/// What is known of a seat while the server runs.
pub struct Seat {
    pub workbook: Workbook,
    pub is_unsaved: bool,
    /// Its file would be no longer than this.
    pub most_bytes: usize,
    /// The latest changes to the work, each with its number.
    pub recent: VecDeque<(u64, Work)>,
    /// `recent` has all that came after this change.
    pub recent_since: u64,
    pub presence: Presence,
    pub is_here: bool,
    pub listeners: usize,
    pub last_asked: Instant,
    pub last_worked: Instant,
    pub help_since: Instant,
    pub helped: String,
    pub allowance: Allowance,
    /// The last change that the teacher is to see, and that the learner is to hear.
    pub changed: u64,
    pub addressed: u64,
}

impl Seat {
    pub fn new(workbook: Workbook, change: u64) -> Self {
        Self {
            most_bytes: workbook.to_bytes().map_or(0, |bytes| bytes.len()),
            workbook,
            is_unsaved: false,
            recent: VecDeque::new(),
            recent_since: change,
            presence: Presence::default(),
            is_here: false,
            listeners: 0,
            last_asked: Instant::now(),
            last_worked: Instant::now(),
            help_since: Instant::now(),
            helped: String::new(),
            allowance: Allowance::of_a_learner(),
            changed: change,
            addressed: change,
        }
    }
}

pub struct Class {
    pub folder: Folder,
    pub roll: Roll,
    pub remarks: Remarks,
    /// One for each of the roll's.
    pub seats: Vec<Seat>,
    pub lessons: Lessons,
    pub guesses: Guesses,
    /// Its `change` counts every change.
    pub cursor: Cursor,
    /// The last change that all are to hear.
    pub announced: u64,
    pub is_roll_unsaved: bool,
    pub trouble: Option<SaveError>,
    pub for_learners: watch::Sender<()>,
    pub for_teachers: watch::Sender<()>,
    _lock: Lock,
}

fn read<T: document::Document>(folder: &Folder, file: &str) -> Result<Option<T>, ServeError> {
    match document::open(folder, file)? {
        Found::Whole(found) => Ok(Some(found)),
        Found::Nothing => Ok(None),
        Found::SetAside(words) => Err(ServeError::Damaged(words)),
    }
}

impl Class {
    pub fn open(folder: Folder, title: &str, lessons: Vec<Folder>) -> Result<Self, ServeError> {
        let lock = folder
            .hold()
            .map_err(|error| SaveError::unwritable(&folder, "", &error))?
            .ok_or(ServeError::Running)?;
        let mut roll = if let Some(roll) = read(&folder, ROLL)? {
            roll
        } else {
            let roll = Roll::new(title)?;
            document::write(&folder, ROLL, &roll)?;
            roll
        };
        let has_rested = |saved| {
            (chrono::Local::now().fixed_offset() - saved)
                > chrono::TimeDelta::hours(LONGEST_BREAK_HOURS)
        };
        if roll.room.has(Switch::Ended) || folder.modified(ROLL).is_some_and(has_rested) {
            roll.room.let_go();
        }
        roll.room.switches.remove(&Switch::EyesUp);
        // Any other workbook there gets a seat, which its learner can ask for by name.
        for file in folder.names("json")? {
            if roll.seats.len() < MOST_LEARNERS
                && roll.seats.iter().all(|seat| seat.file != file)
                && let Some(found) = document::peek::<Workbook>(&folder, &file)
                    .filter(|found| !found.work.name().is_empty())
            {
                roll.seats.push(Entry {
                    name: found.work.name().to_owned(),
                    file,
                    ..Entry::default()
                });
            }
        }
        let mut seats = Vec::new();
        for entry in &roll.seats {
            let mut workbook = Workbook::default();
            for file in entry.files() {
                read(&folder, &file)?.inspect(|found| workbook.join(found));
            }
            seats
                .push(Seat { is_unsaved: folder.has(&entry.files()[1]), ..Seat::new(workbook, 1) });
        }
        Ok(Self {
            lessons: Lessons::new(lessons, &roll.room.released).map_err(ServeError::Lessons)?,
            remarks: read(&folder, remarks::FILE)?.unwrap_or_default(),
            folder,
            roll,
            seats,
            guesses: Guesses::default(),
            cursor: Cursor { run: fresh_id(), change: 1 },
            announced: 1,
            is_roll_unsaved: false,
            trouble: None,
            for_learners: watch::Sender::new(()),
            for_teachers: watch::Sender::new(()),
            _lock: lock,
        })
    }

    pub fn set_port(&mut self, port: u16) {
        self.roll.port = Some(port);
        self.save_roll().ok();
    }

    /// Has the teacher look again. Gives the change's number.
    pub fn note_change(&mut self, seat: Option<usize>) -> u64 {
        self.cursor.change += 1;
        if let Some(seat) = seat {
            self.seats[seat].changed = self.cursor.change;
        }
        self.for_teachers.send_replace(());
        self.cursor.change
    }

    /// And has that learner, or else everyone, hear of it.
    pub fn announce(&mut self, seat: Option<usize>) {
        let change = self.note_change(seat);
        match seat {
            Some(seat) => self.seats[seat].addressed = change,
            None => self.announced = change,
        }
        self.for_learners.send_replace(());
    }

    pub fn note_presence(&mut self, index: usize) {
        let seat = &mut self.seats[index];
        let is_here = !seat.presence.place.is_empty()
            && (seat.listeners > 0 || seat.last_asked.elapsed() < GONE_AFTER);
        if std::mem::replace(&mut seat.is_here, is_here) != is_here {
            seat.last_worked = Instant::now();
            self.note_change(Some(index));
        }
    }

    /// With the remarks. After a failure it is tried again, every second.
    pub fn save_roll(&mut self) -> Result<(), SaveError> {
        let mut outcome = document::write(&self.folder, ROLL, &self.roll);
        if outcome.is_ok() && !self.remarks.learners.is_empty() {
            outcome = document::write(&self.folder, remarks::FILE, &self.remarks);
        }
        self.is_roll_unsaved = outcome.is_err();
        outcome
    }

    pub fn set_trouble(&mut self, trouble: Option<SaveError>) {
        if self.trouble != trouble {
            self.trouble = trouble;
            self.note_change(None);
        }
    }
}

/// What all the connections share.
pub struct Shared {
    class: Mutex<Class>,
    pub site: Option<Site>,
}

impl Shared {
    pub fn new(class: Class, site: Option<Site>) -> Self {
        Self { class: Mutex::new(class), site }
    }

    pub fn class(&self) -> MutexGuard<'_, Class> {
        self.class.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Saves what has changed, and notices who has gone. No request waits for a workbook to be written.
    pub fn keep_house(&self) {
        let (folder, count, mut trouble) = {
            let class = &mut *self.class();
            (0..class.seats.len()).for_each(|seat| class.note_presence(seat));
            if class.lessons.have_changed() && class.lessons.read(&class.roll.room.released).is_ok()
            {
                class.announce(None);
            }
            let trouble = if class.is_roll_unsaved { class.save_roll().err() } else { None };
            (class.folder.clone(), class.seats.len(), trouble)
        };
        for index in 0..count {
            let ([file, other], workbook) = {
                let class = &mut *self.class();
                if !std::mem::take(&mut class.seats[index].is_unsaved) {
                    continue;
                }
                (class.roll.seats[index].files(), class.seats[index].workbook.clone())
            };
            match document::write(&folder, &file, &workbook) {
                Ok(()) => drop(folder.remove(&other)),
                Err(why) => {
                    self.class().seats[index].is_unsaved = true;
                    trouble = trouble.or(Some(why));
                }
            }
        }
        self.class().set_trouble(trouble);
    }
}
