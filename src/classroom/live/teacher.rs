//! The teacher's side of a live class: one more client of its server. It keeps a list of hand-ins up to date.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use async_channel::{Receiver, Sender};

use super::call::back_off;
use super::protocol::{
    Command, Fetch, LessonFile, Refusal, SeatNews, Seen, TeachersLessons, Watch,
};
use super::{CallError, Caller, Contact, Need, Room, Summons};
use crate::classroom::class::{self, HandIn, Marker, Syllabus};
use crate::classroom::join::fresh_id;
use crate::classroom::{Join as _, Remarks, Work, alphabetical};
use crate::lesson::Lesson;
use crate::platform::{self, Instant};

/// Changes that follow one another within this time come together.
const GATHER_SECS: f64 = 0.05;
/// A learner who is typing is checked again no more often than this.
const RECHECK_SECS: f64 = 2.0;

/// What is known of a learner, besides their hand-in.
pub struct Seat {
    pub number: usize,
    /// While they are here.
    pub place: Option<String>,
    /// See [`Refusal::Waiting`].
    pub claims: Vec<String>,
    /// Grows whenever their work changes.
    pub revision: u64,
    /// When `quiet_secs` and `help_secs` were true.
    told: Instant,
    quiet_secs: f64,
    help_secs: Option<f64>,
    /// Each failing cell's key and what is wrong with it, since when.
    mistakes: Vec<(String, String, Instant)>,
    /// The revision that last went to be checked, and when.
    checked: Option<(u64, Instant)>,
    /// The revision that the marks are of.
    marked: Option<u64>,
}

impl Seat {
    pub fn need(&self) -> Option<Need> {
        let (place, since) = (self.place.as_ref()?, self.told.elapsed().as_secs_f64());
        // A built-in exercise's key names no lesson. One that they have moved on from is no worry.
        let is_at_hand = |key: &str| match Lesson::parts_of_key(key) {
            ("", name) => Lesson::parts_of_key(place).1 == name,
            (lesson, _) => Lesson::parts_of_key(place).0 == lesson,
        };
        let mistake = self.mistakes.iter().find(|(key, ..)| is_at_hand(key));
        let mistake =
            mistake.map(|(_, words, began)| (began.elapsed().as_secs_f64(), words.as_str()));
        Need::of(self.help_secs.map(|secs| secs + since), mistake, self.quiet_secs + since)
    }

    /// Their marks are not yet those of their latest work.
    pub fn is_being_checked(&self) -> bool {
        self.marked != Some(self.revision)
    }

    pub fn wants_help(&self) -> bool {
        self.help_secs.is_some()
    }
}

enum Event {
    Seen(Box<Seen>),
    Lost(CallError),
    Lessons(Vec<LessonFile>),
}

pub struct Teacher {
    pub caller: Caller,
    pub contact: Contact,
    pub room: Room,
    pub code: String,
    /// Why the class is not being saved, or not being checked.
    pub trouble: [Option<String>; 2],
    /// One for each hand-in, in the same order. A newcomer goes last, so that nobody moves.
    pub seats: Vec<Seat>,
    /// Each seat's number and name, with its claims, for those that are removed and ask to come back.
    pub returning: Vec<(usize, String, Vec<String>)>,
    /// Grows whenever the hand-ins change.
    pub revision: u64,
    lessons: Option<Vec<LessonFile>>,
    /// Those that were made on files, on this computer.
    kept: Remarks,
    run: String,
    events: Receiver<Event>,
    commands: Sender<Command>,
    marker: Option<Marker>,
    program: PathBuf,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Teacher {
    /// `program` is the Python worker's.
    pub fn new(
        caller: Caller,
        kept: Remarks,
        program: &Path,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let (report, events) = async_channel::bounded(4);
        let (commands, queue) = async_channel::unbounded();
        let wake: Arc<dyn Fn() + Send + Sync> = Arc::new(wake);
        let (watcher, commander, waker) = (caller.clone(), caller.clone(), Arc::clone(&wake));
        platform::spawn(async move || watch(&watcher, &report, &*waker).await);
        platform::spawn(async move || deliver(&commander, &queue).await);
        Self {
            caller,
            contact: Contact::Connecting,
            room: Room::default(),
            code: String::new(),
            trouble: [None, None],
            seats: Vec::new(),
            returning: Vec::new(),
            revision: 0,
            lessons: None,
            kept,
            run: String::new(),
            events,
            commands,
            marker: None,
            program: program.to_owned(),
            wake,
        }
    }

    /// It is sent in its turn, and again until the server has it.
    pub fn command(&self, command: Command) {
        self.commands.try_send(command).ok();
    }

    /// It sends everyone to `place`, once.
    pub fn summons(place: String) -> Command {
        Command::Summon(Summons { id: fresh_id(), place })
    }

    /// The class's own, once each time that they change.
    pub fn take_lessons(&mut self) -> Option<Vec<LessonFile>> {
        self.lessons.take()
    }

    /// For when the course has changed.
    pub fn mark_again(&mut self, hand_ins: &mut [HandIn], syllabus: &Syllabus) {
        self.marker = None;
        self.revision += 1;
        for (seat, hand_in) in self.seats.iter_mut().zip(hand_ins) {
            seat.checked = None;
            hand_in.take_marks(HandIn::unmarked(syllabus));
        }
    }

    /// Brings `hand_ins` up to date. Answers are there at once, and marks follow. Says in how many seconds to call again.
    pub fn poll(&mut self, hand_ins: &mut Vec<HandIn>, syllabus: &Arc<Syllabus>) -> Option<f64> {
        while let Ok(event) = self.events.try_recv() {
            match event {
                Event::Seen(seen) => self.see(*seen, hand_ins, syllabus),
                Event::Lost(error) => self.contact = Contact::Lost(error),
                Event::Lessons(files) => self.lessons = Some(files),
            }
        }
        self.mark(hand_ins, syllabus)
    }

    fn see(&mut self, mut seen: Seen, hand_ins: &mut Vec<HandIn>, syllabus: &Syllabus) {
        let is_new_run = std::mem::replace(&mut self.run, seen.cursor.run) != self.run;
        self.contact = Contact::Live;
        self.room = seen.room;
        self.code = seen.code;
        self.trouble[0] = seen.trouble;
        seen.seats.sort_by_cached_key(|news| alphabetical(&news.name));
        for news in seen.seats {
            self.revision += 1;
            self.returning.retain(|(number, ..)| *number != news.seat);
            let index = self.seats.iter().position(|seat| seat.number == news.seat);
            if news.is_removed {
                index.inspect(|&index| drop((self.seats.remove(index), hand_ins.remove(index))));
                self.returning.extend((!news.claims.is_empty()).then_some((
                    news.seat,
                    news.name,
                    news.claims,
                )));
                continue;
            }
            let index = index.unwrap_or_else(|| {
                self.seats.push(Seat {
                    number: news.seat,
                    place: None,
                    claims: Vec::new(),
                    // Above any that they had before they were removed.
                    revision: self.revision,
                    told: Instant::now(),
                    quiet_secs: 0.0,
                    help_secs: None,
                    mistakes: Vec::new(),
                    checked: None,
                    marked: None,
                });
                hand_ins.push(HandIn::unmarked(syllabus));
                hand_ins.len() - 1
            });
            let (told, hand_in) = (news.feedback.clone(), &mut hand_ins[index]);
            take_news(&mut self.seats[index], hand_in, news);
            hand_in.row.feedback.join(&told);
            if is_new_run {
                // The last server may have stopped before it could save them.
                hand_in.row.feedback.join(&self.kept.of(&hand_in.work, ""));
                if hand_in.row.feedback != told {
                    self.command(Command::Remark {
                        seat: self.seats[index].number,
                        feedback: hand_in.row.feedback.clone(),
                    });
                }
            }
        }
    }

    fn mark(&mut self, hand_ins: &mut [HandIn], syllabus: &Arc<Syllabus>) -> Option<f64> {
        let wake = Arc::clone(&self.wake);
        let marker =
            self.marker.get_or_insert_with(|| Marker::new(syllabus, &self.program, move || wake()));
        match marker.poll() {
            Some((number, Ok(checked))) => {
                if let Some(index) = self.seats.iter().position(|seat| seat.number == number) {
                    let seat = &mut self.seats[index];
                    seat.marked = seat.checked.map(|(revision, _)| revision);
                    note_mistakes(seat, &checked, syllabus);
                    hand_ins[index].take_marks(*checked);
                    self.revision += 1;
                }
                self.trouble[1] = None;
            }
            Some((_, Err(why))) => {
                self.trouble[1] = Some(format!("The marks are out of date, because {why}"))
            }
            None => {}
        }
        if marker.is_busy() {
            return None;
        }
        let stale =
            self.seats.iter_mut().zip(hand_ins).filter(|(seat, _)| {
                seat.checked.is_none_or(|(revision, _)| revision != seat.revision)
            });
        let (seat, hand_in) = stale.min_by_key(|(seat, _)| seat.checked.map(|(_, when)| when))?;
        let wait_secs =
            seat.checked.map_or(0.0, |(_, when)| RECHECK_SECS - when.elapsed().as_secs_f64());
        if wait_secs > 0.0 {
            return Some(wait_secs);
        }
        seat.checked = Some((seat.revision, Instant::now()));
        marker.ask(seat.number, Work::clone(&hand_in.work));
        None
    }
}

fn take_news(seat: &mut Seat, hand_in: &mut HandIn, news: SeatNews) {
    if let Some(mut changes) = news.changes.filter(|changes| *changes != Work::default()) {
        changes.take_verdicts(&Work::default());
        hand_in.work.join(&changes);
        seat.revision += 1;
    }
    hand_in.row.name = news.name;
    hand_in.row.file = news.file;
    seat.place = news.place;
    seat.claims = news.claims;
    seat.told = Instant::now();
    seat.quiet_secs = news.quiet_secs;
    seat.help_secs = news.help_secs;
}

fn note_mistakes(seat: &mut Seat, marked: &HandIn, syllabus: &Syllabus) {
    let began = |key: &str, words: &str| {
        let known = seat.mistakes.iter().find(|known| known.0 == key && known.1 == words);
        known.map_or_else(Instant::now, |known| known.2)
    };
    let mistakes = class::mistakes_of(marked, syllabus).map(|(key, words)| {
        let began = began(&key, &words);
        (key, words, began)
    });
    seat.mistakes = mistakes.collect();
}

/// Ends when nobody takes its events. While the window is hidden it waits, and the server gathers the changes.
async fn watch(caller: &Caller, report: &Sender<Event>, wake: &(impl Fn() + ?Sized)) {
    let (mut request, mut lessons, mut answered) =
        (Watch::default(), String::new(), Instant::now());
    loop {
        let outcome: Result<Box<Seen>, CallError> = async {
            let mut seen = caller.call(&request).await?;
            if seen.lessons != lessons {
                report.send(Event::Lessons(caller.call(&TeachersLessons {}).await?)).await.ok();
                lessons.clone_from(&seen.lessons);
            }
            for news in
                seen.seats.iter_mut().filter(|news| news.changes.is_none() && !news.is_removed)
            {
                news.changes = Some(caller.call(&Fetch { seat: news.seat }).await?);
            }
            Ok(Box::new(seen))
        }
        .await;
        if outcome.is_ok() || request.since.change > 0 {
            answered = Instant::now();
        }
        request.since = outcome.as_ref().map(|seen| seen.cursor.clone()).unwrap_or_default();
        let has_failed = outcome.is_err();
        if report.send(outcome.map_or_else(Event::Lost, Event::Seen)).await.is_err() {
            return;
        }
        wake();
        if has_failed { back_off(answered).await } else { platform::sleep(GATHER_SECS).await }
    }
}

async fn deliver(caller: &Caller, queue: &Receiver<Command>) {
    while let Ok(command) = queue.recv().await {
        let first_tried = Instant::now();
        while matches!(
            caller.call(&command).await,
            Err(CallError::Unreachable | CallError::Refused(Refusal::TooFast))
        ) && !queue.is_closed()
        {
            back_off(first_tried).await;
        }
    }
}
