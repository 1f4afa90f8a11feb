use std::sync::Arc;

use super::dialogs::Dialog;
use crate::classroom::{Desk, Link, Tab};
use crate::lesson::Course;
use crate::platform::PickedFile;
use crate::python::Client;

/// What every page, tab and dialog works with.
pub struct Context<'a> {
    pub course: &'a Arc<Course>,
    pub desk: &'a mut Desk,
    pub python: &'a Client,
    /// The Game tab has been put away.
    pub no_game: bool,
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
    Open(Dialog),
    Follow(Link),
    /// A workbook, lessons or hand-ins.
    Receive(Vec<PickedFile>),
    ForgetLessons,
    ClearScores,
    /// With whether to keep the shared set-up.
    EndLoan(bool),
    /// Close the window, though the work is not saved.
    Quit,
}

impl<'a> Context<'a> {
    pub fn new(
        course: &'a Arc<Course>,
        desk: &'a mut Desk,
        python: &'a Client,
        no_game: bool,
    ) -> Self {
        Self { course, desk, python, no_game, requests: Vec::new() }
    }

    pub fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn go_to_exercise(&mut self, name: &str) {
        let found = self.course.exercises().find(|(_, exercise)| exercise.spec.name == name);
        self.requests.extend(found.map(|(lesson, _)| Request::Turn(lesson, name.to_owned())));
    }
}
