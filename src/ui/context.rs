use std::sync::Arc;

use crate::classroom::live::{Address, Learner, Membership, Room, Switch};
use crate::classroom::{Link, OpenWorkbook, SharedProgram, SharedSetup, Sliders, Tab};
use crate::lesson::Course;
use crate::platform::PickedFile;
use crate::python::Client;
use crate::sim::{Plan, Timeline};
use crate::ui::game_faults::GameFaults;
use crate::ui::notices::Notices;

/// What every page, tab and dialog works with.
pub struct Context {
    pub course: Arc<Course>,
    pub workbook: OpenWorkbook,
    pub shared: Option<SharedSetup>,
    pub notices: Notices,
    pub python: Client,
    pub game_faults: GameFaults,
    /// The Game tab has been put away.
    pub no_game: bool,
    /// While the open workbook is in a live class.
    pub learner: Option<Learner>,
    pub requests: Vec<Request>,
}

/// What a part of the window can ask of the whole. It is done at the end of the frame.
pub enum Request {
    Show(Tab),
    /// A lesson, and the id of a cell or nothing for its top. The index after the last lesson
    /// stands for the game.
    Turn(usize, String),
    /// On the projector, the last step of a lesson.
    TurnBack(usize),
    Open(DialogKind),
    Follow(Link),
    /// In the Studio, without keeping it.
    Visit(SharedProgram),
    /// A workbook, lessons or hand-ins.
    Receive(Vec<PickedFile>),
    /// A class has given the open workbook a seat.
    TakeSeat(Membership),
    LeaveClass,
    /// Everyone in the class that is being taught goes to what this window shows.
    SendAll,
    ForgetLessons,
    ClearScores,
    DropSharedSetup,
    KeepSharedSetup,
    /// Close the window, though the work is not saved.
    Quit,
}

pub enum DialogKind {
    Glossary,
    Settings,
    Shortcuts,
    About,
    Workbooks,
    /// For a learner whose workbook is not the one that is open.
    FindMine,
    Join {
        address: Option<Address>,
        code: String,
    },
    HandIn,
    TakeAway,
    /// For work that cannot be saved where it belongs.
    Rescue,
    RescueBeforeClosing,
    ShareProgram(SharedProgram),
    /// That of a lab's scene.
    Code(SharedProgram),
    /// For the lab or the preset with this key.
    Share {
        key: String,
        plan: Box<Plan>,
        values: Vec<f64>,
    },
}

impl Context {
    pub fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn room(&self) -> Option<&Room> {
        self.learner.as_ref()?.room()
    }

    /// While the teacher holds back the truth of the question with this `key`.
    pub fn held_round(&self, key: &str) -> Option<u32> {
        self.room()?.held_round(key)
    }

    pub fn is_away(&self, tab: Tab) -> bool {
        let has = |switch| self.room().is_some_and(|room| room.has(switch));
        match tab {
            Tab::Game => self.no_game || has(Switch::GameAway),
            Tab::Studio => has(Switch::StudioAway),
            Tab::Lessons | Tab::Class => false,
        }
    }

    pub fn offers_solutions(&self) -> bool {
        self.room().is_none_or(|room| room.has(Switch::SolutionsAllowed))
    }

    pub fn shows_notes(&self) -> bool {
        self.workbook.preferences().shows_notes() && self.offers_solutions()
    }

    /// A class keeps a copy of its learners' work.
    pub fn wants_a_copy(&self) -> bool {
        self.workbook.wants_a_copy() && self.room().is_none()
    }

    pub fn open(&mut self, dialog: DialogKind) {
        self.ask(Request::Open(dialog));
    }

    pub fn share(&mut self, key: String, timeline: &Timeline) {
        let (plan, values) = (Box::new(timeline.plan().clone()), timeline.values().to_vec());
        self.open(DialogKind::Share { key, plan, values });
    }

    /// Those of the lab or the preset with this `key`.
    pub fn sliders<'a>(&'a mut self, key: &'a str) -> Sliders<'a> {
        Sliders::new(key, &mut self.workbook, self.shared.as_mut())
    }

    pub fn go_to_exercise(&mut self, key: &str) {
        let found = self.course.exercises().find(|(_, exercise)| exercise.key == key);
        let turn =
            found.map(|(lesson, exercise)| Request::Turn(lesson, exercise.spec.name.clone()));
        self.requests.extend(turn);
    }

    /// Puts a file among the downloads, and says so. `what` starts the sentence.
    pub fn download(&mut self, what: &str, name: &str, bytes: std::io::Result<Vec<u8>>) {
        let downloads = &self.workbook.store().downloads;
        self.notices.tell(match bytes.and_then(|bytes| downloads.add(name, &bytes)) {
            Ok(name) => downloads.receipt(what, &name),
            Err(error) => format!("{what} could not be saved: {error}"),
        });
    }
}
