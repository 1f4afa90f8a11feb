//! Where to look in a learner's failing code. It is searched for only when the teacher opens that code.

use std::path::Path;

use egui::Ui;

use crate::classroom::class::{HandIn, Syllabus};
use crate::python::{Client, Pending, Source, Verdict};
use crate::ui::{my_rules, waker};

pub struct Pointers {
    /// The learner's own, as in marking.
    _python: Client,
    /// By an exercise's key.
    pending: Vec<(String, Pending<Verdict>)>,
}

impl Pointers {
    pub fn ask(ui: &Ui, hand_in: &HandIn, syllabus: &Syllabus, program: &Path) -> Self {
        let (python, work) = (Client::new(program, waker(ui)), &hand_in.work);
        let mut pending = Vec::new();
        for exercise in syllabus.exercises() {
            let unplaced =
                hand_in.problems.get(&exercise.key).is_some_and(|problem| problem.line.is_none());
            if let Some(code) = work.written(&exercise.key).filter(|_| unplaced) {
                let sources = my_rules::for_a_check(work, Source::of(&exercise.spec.name, code));
                pending.push((exercise.key.clone(), python.point(&exercise.spec, &sources)));
            }
        }
        Self { _python: python, pending }
    }

    /// Puts those that have come in the place of the plain verdicts.
    pub fn take(&mut self, hand_in: &mut HandIn) {
        self.pending.retain(|(key, pending)| {
            let Some(pointed) = pending.poll() else { return true };
            if let Some(problem) = pointed.problem.filter(|_| !pointed.cases.is_empty()) {
                hand_in.problems.insert(key.clone(), problem);
            }
            false
        });
    }
}
