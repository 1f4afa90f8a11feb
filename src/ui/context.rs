use crate::classroom::Desk;
use crate::lesson::Course;
use crate::python::Client;

/// What every page and tab works with.
pub struct Context<'a> {
    pub course: &'a Course,
    pub desk: &'a mut Desk,
    pub python: &'a Client,
    /// Where the learner has asked to go: a lesson, and the id of a cell or nothing for its top.
    /// The index after the last lesson stands for the game.
    pub wanted: Option<(usize, String)>,
}

impl Context<'_> {
    pub fn go_to_exercise(&mut self, name: &str) {
        let found = self.course.exercises().find(|(_, exercise)| exercise.spec.name == name);
        self.wanted = found.map(|(lesson, _)| (lesson, name.to_owned()));
    }
}
