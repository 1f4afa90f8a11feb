//! A learner's side of a live class. Their work is saved here first, and sent whenever the class can be reached.

use std::collections::BTreeSet;

use async_channel::{Receiver, Sender};

use super::address::{fresh_secret, tidy_code};
use super::call::back_off;
use super::protocol::{Heard, Knock, LearnersLessons, LessonFile, Listen, Presence, Refusal, Tell};
use super::{Address, CallError, Caller, Contact, Membership, Room, Switch};
use crate::classroom::join::fresh_id;
use crate::classroom::{Feedback, OpenWorkbook, SaveError, Work};
use crate::platform::{self, Instant, Task};

/// Changes that follow one another within this time are sent together.
const GATHER_SECS: f64 = 0.1;
/// After this long without the class, a learner is on their own again.
const LET_GO_SECS: f64 = 120.0;

/// Asks for a seat for the open workbook, under its name. Nothing else of it is sent.
pub fn join(
    address: Address,
    code: &str,
    workbook: &OpenWorkbook,
    wake: impl FnOnce() + Send + 'static,
) -> std::io::Result<Task<Result<Membership, CallError>>> {
    let (work, code) = (workbook.work(), tidy_code(code));
    let known = Membership::all_of(workbook).into_iter().rfind(|known| known.code == code);
    let is_known = known.is_some();
    let membership = match known {
        Some(known) => known.at(address),
        None => Membership {
            workbook: work.ids().first().cloned().unwrap_or_default(),
            file: workbook.file_name().to_owned(),
            code,
            address,
            secret: fresh_secret()?,
            is_active: false,
            title: String::new(),
            summons: String::new(),
            released: BTreeSet::new(),
        },
    };
    // Before the server has heard of the secret, in case its reply is lost. Without it, the teacher is asked.
    membership.keep(workbook.store()).ok();
    let knock = Knock { code: membership.code.clone(), name: work.name().to_owned() };
    let ask = async move || {
        let caller = membership.caller();
        // A page may follow its class to another address, but may not knock there.
        let is_seated = is_known && caller.call(&Listen::default()).await.is_ok();
        match if is_seated { Ok(()) } else { caller.call(&knock).await } {
            Ok(()) | Err(CallError::Refused(Refusal::Waiting(_))) => {
                Ok(Membership { is_active: true, ..membership })
            }
            Err(error) => Err(error),
        }
    };
    Ok(Task::start(ask, wake))
}

/// What the window has to act on.
#[derive(Debug)]
pub enum LearnerNews {
    Lessons(Vec<LessonFile>),
    /// To this place.
    Summoned(String),
}

enum Event {
    Heard(Box<Heard>),
    Lost(CallError),
    Lessons(Vec<LessonFile>),
    /// With what the class's copy had besides.
    Sent(Result<Box<Work>, CallError>),
}

pub struct Learner {
    pub membership: Membership,
    pub contact: Contact,
    /// Why the last of the work has not reached the class.
    pub unsent: Option<CallError>,
    room: Option<Room>,
    /// When the class was last known to be there.
    heard: Instant,
    run: String,
    help: Option<String>,
    events: Receiver<Event>,
    outbox: Sender<(Work, Presence)>,
    /// The workbook's revision, and the presence, that were last put in the outbox.
    posted: Option<(u64, Presence)>,
}

impl Learner {
    pub fn new(membership: Membership, wake: impl Fn() + Clone + Send + 'static) -> Self {
        let (report, events) = async_channel::unbounded();
        let (outbox, posted) = async_channel::bounded(1);
        let report = move |event| {
            let is_wanted = report.try_send(event).is_ok();
            wake();
            is_wanted
        };
        let (caller, second) = (membership.caller(), (membership.caller(), report.clone()));
        platform::spawn(async move || listen(&caller, &report).await);
        platform::spawn(async move || send(&second.0, &posted, &second.1).await);
        Self {
            membership,
            contact: Contact::Connecting,
            unsent: None,
            room: None,
            heard: Instant::now(),
            run: String::new(),
            help: None,
            events,
            outbox,
            posted: None,
        }
    }

    /// What holds for the learner now. A held question outlasts a short break, and covered screens do not.
    pub fn room(&self) -> Option<&Room> {
        self.room.as_ref().filter(|room| !room.has(Switch::Ended))
    }

    pub fn has_ended(&self) -> bool {
        self.room.as_ref().is_some_and(|room| room.has(Switch::Ended))
    }

    pub fn wants_help(&self) -> bool {
        self.help.is_some()
    }

    pub fn ask_for_help(&mut self, on: bool) {
        self.help = on.then(fresh_id);
    }

    /// Takes in what has come, and gives what the workbook has no place for.
    pub fn poll(&mut self, workbook: &mut OpenWorkbook) -> Vec<LearnerNews> {
        let mut news = Vec::new();
        while let Ok(event) = self.events.try_recv() {
            match event {
                Event::Heard(heard) => news.extend(self.hear(*heard, workbook)),
                Event::Lost(error) => self.lose(error),
                Event::Lessons(files) => news.push(LearnerNews::Lessons(files)),
                Event::Sent(Ok(missing)) => {
                    self.unsent = None;
                    workbook.take_from_class(*missing, Feedback::default());
                }
                Event::Sent(Err(error)) => {
                    self.unsent = Some(error);
                    self.posted = None;
                }
            }
        }
        news
    }

    fn hear(&mut self, heard: Heard, workbook: &mut OpenWorkbook) -> Option<LearnerNews> {
        if self.contact != Contact::Live || self.run != heard.cursor.run {
            self.posted = None;
        }
        self.contact = Contact::Live;
        self.run = heard.cursor.run;
        self.help.take_if(|help| *help == heard.helped);
        workbook.take_from_class(Work::default(), heard.feedback);
        let summons =
            heard.room.summons.clone().filter(|summons| summons.id != self.membership.summons);
        if summons.is_some()
            || self.membership.title != heard.room.title
            || self.membership.released != heard.room.released
        {
            self.membership.released.clone_from(&heard.room.released);
            self.membership.title.clone_from(&heard.room.title);
            summons.iter().for_each(|summons| self.membership.summons.clone_from(&summons.id));
            // All that a failure costs is being sent there again after a restart.
            self.membership.keep(workbook.store()).ok();
        }
        self.room = Some(heard.room);
        summons.map(|summons| LearnerNews::Summoned(summons.place))
    }

    fn lose(&mut self, error: CallError) {
        if self.contact == Contact::Live {
            self.heard = Instant::now();
        }
        let is_out = matches!(error, CallError::Refused(Refusal::Removed | Refusal::Stranger));
        if !self.has_ended() && (is_out || self.heard.elapsed().as_secs_f64() > LET_GO_SECS) {
            self.room = None;
        }
        if let Some(room) = &mut self.room {
            room.switches.remove(&Switch::EyesUp);
        }
        let was_waiting = matches!(
            self.contact,
            Contact::Lost(CallError::Refused(Refusal::Waiting(_) | Refusal::NameTaken))
        );
        self.contact = Contact::Lost(match error {
            CallError::Refused(Refusal::Stranger) if was_waiting => Refusal::NameTaken.into(),
            other => other,
        });
    }

    /// Has the work and `place` sent, if either is new. No work goes to a server until it has known the secret.
    pub fn post(&mut self, workbook: &OpenWorkbook, place: String) {
        let state = (workbook.revision(), Presence { place, help: self.help.clone() });
        if self.contact == Contact::Live && self.posted.as_ref() != Some(&state) {
            self.outbox.force_send((workbook.work().clone(), state.1.clone())).ok();
            self.posted = Some(state);
        }
    }

    /// Nothing more is sent, now or after a restart.
    pub fn leave(self, workbook: &OpenWorkbook) -> Result<(), SaveError> {
        Membership { is_active: false, ..self.membership }.keep(workbook.store())
    }
}

/// Ends when `report` says that nobody wants to know.
async fn listen(caller: &Caller, report: &impl Fn(Event) -> bool) {
    let (mut request, mut lessons, mut answered) =
        (Listen::default(), String::new(), Instant::now());
    loop {
        let mut outcome = caller.call(&request).await;
        if let Some(heard) = outcome.as_ref().ok().filter(|heard| heard.lessons != lessons) {
            match caller.call(&LearnersLessons {}).await {
                Ok(files) => {
                    lessons.clone_from(&heard.lessons);
                    report(Event::Lessons(files));
                }
                Err(error) => outcome = Err(error),
            }
        }
        if outcome.as_ref().err() != Some(&CallError::Unreachable) || request.since.change > 0 {
            answered = Instant::now();
        }
        request.since = outcome.as_ref().map(|heard| heard.cursor.clone()).unwrap_or_default();
        let failure = outcome.as_ref().err().cloned();
        if !report(outcome.map_or_else(Event::Lost, |heard| Event::Heard(Box::new(heard)))) {
            return;
        }
        match failure {
            Some(CallError::Refused(Refusal::Stranger)) => platform::sleep(5.0).await,
            Some(_) => back_off(answered).await,
            None => {}
        }
    }
}

/// The first time, and after any failure, all of the work goes. Otherwise only its changes do.
async fn send(
    caller: &Caller,
    outbox: &Receiver<(Work, Presence)>,
    report: &impl Fn(Event) -> bool,
) {
    let mut delivered: Option<(String, Work)> = None;
    while let Ok((work, presence)) = outbox.recv().await {
        let tell = match delivered.take() {
            Some((run, old)) => Tell { run: Some(run), work: work.changes_since(&old), presence },
            None => Tell { run: None, work: work.clone(), presence },
        };
        let outcome = match caller.call(&tell).await {
            Err(CallError::Refused(Refusal::Restarted)) => {
                caller.call(&Tell { run: None, work: work.clone(), ..tell }).await
            }
            outcome => outcome,
        };
        delivered = outcome.as_ref().ok().map(|told| (told.run.clone(), work));
        platform::sleep(if outcome.is_ok() { GATHER_SECS } else { 1.0 }).await;
        report(Event::Sent(outcome.map(|told| Box::new(told.missing))));
    }
    // They have left. If this is lost, the server notices a little later.
    if let Some((run, _)) = delivered {
        caller.call(&Tell { run: Some(run), ..Tell::default() }).await.ok();
    }
}
