//! What counts as done.

use super::Work;
use crate::lesson::{Answer, Block, Cell, Course, Lesson, Section};

/// Of a lesson's core: the predictions and questions that were answered, right or wrong, and the challenges,
/// exercises and steps that were solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

impl Work {
    pub fn progress(&self, lesson: &Lesson) -> Progress {
        let core = || lesson.cells.iter().filter(|cell| cell.section == Section::Core);
        let mut tasks = Vec::new();
        for lab in core().filter_map(Cell::lab) {
            if let Some(prediction) = &lab.prediction {
                tasks.push(self.has_predicted(&lesson.key(&prediction.id)));
            }
            if lab.challenge.is_some() {
                tasks.push(self.has_solved(&lesson.key(&lab.id)));
            }
        }
        tasks.extend(core().filter_map(Cell::exercise).map(|each| self.has_passed(&each.key)));
        let steps = core().filter_map(Cell::project).flat_map(|project| &project.steps);
        tasks.extend(steps.map(|step| self.has_passed(&lesson.key(&step.id))));
        for cell in core() {
            if let Block::Question(question) = &cell.block
                && !question.is_practice()
                && !question.is_written()
            {
                tasks.push(self.has_predicted(&lesson.key(&question.id)));
            }
        }
        Progress { done: tasks.iter().filter(|&&done| done).count(), total: tasks.len() }
    }

    pub fn tasks_done(&self, course: &Course) -> usize {
        course.lessons.iter().map(|lesson| self.progress(lesson).done).sum()
    }

    fn has_predicted(&self, key: &str) -> bool {
        let answers = [self.first_answer(key), self.latest_answer(key)];
        answers.into_iter().flatten().any(|answer| *answer != Answer::Skipped)
    }
}
