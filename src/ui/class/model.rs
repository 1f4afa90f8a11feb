//! The class that the tab shows, whatever feeds it.

use std::sync::Arc;

use egui::Ui;

use super::files::Files;
use crate::classroom::class::{self, Bar, HandIn, Poll, Syllabus};
use crate::classroom::live::protocol::{Command, LessonFile};
use crate::classroom::live::{Seat, Teacher};
use crate::classroom::{Author, Remark, Remarks, SaveError};
use crate::platform::Store;
use crate::ui::context::Context;

pub enum Source {
    Files(Box<Files>),
    Live(Box<Teacher>),
}

pub struct Class {
    pub title: String,
    pub syllabus: Arc<Syllabus>,
    pub hand_ins: Vec<HandIn>,
    /// Grows whenever they change.
    pub revision: u64,
    /// A sentence for each thing that could not be marked.
    pub unmarked: Vec<String>,
    /// These two are up to date after [`Self::tallied`].
    pub mistakes: Vec<Bar>,
    pub polls: Vec<Poll>,
    /// For showing on the projector.
    pub anonymous: bool,
    tallied: u64,
    source: Source,
    author: Author,
}

impl Class {
    pub fn new(title: String, source: Source, context: &Context) -> Self {
        Self {
            title,
            syllabus: Arc::new(Syllabus::new(Arc::clone(&context.course))),
            hand_ins: Vec::new(),
            revision: 0,
            unmarked: Vec::new(),
            mistakes: Vec::new(),
            polls: Vec::new(),
            anonymous: false,
            tallied: 0,
            source,
            author: Author::fresh(),
        }
    }

    pub fn files(&self) -> Option<&Files> {
        if let Source::Files(files) = &self.source { Some(files) } else { None }
    }

    pub fn teacher(&self) -> Option<&Teacher> {
        if let Source::Live(teacher) = &self.source { Some(teacher) } else { None }
    }

    pub fn seat(&self, index: usize) -> Option<&Seat> {
        self.teacher()?.seats.get(index)
    }

    /// Its truth is kept off this screen too, which may be on the projector.
    pub fn is_held(&self, key: &str) -> bool {
        self.teacher().is_some_and(|teacher| teacher.room.held_round(key).is_some())
    }

    pub fn name(&self, index: usize) -> String {
        let row = &self.hand_ins[index].row;
        match row.name.as_str() {
            _ if self.anonymous => format!("Learner {}", index + 1),
            "" => format!("No name: {}", row.file).chars().take(120).collect(),
            name => name.chars().take(80).collect(),
        }
    }

    pub fn learners(&self) -> usize {
        self.hand_ins.iter().filter(|hand_in| hand_in.row.counts()).count()
    }

    /// Where the hand-in of this `file` is, now that others may have come or gone.
    pub fn find_again(&self, index: usize, file: &str) -> Option<usize> {
        let is_it = |hand_in: &HandIn| hand_in.row.file == file;
        if self.hand_ins.get(index).is_some_and(is_it) {
            Some(index)
        } else {
            self.hand_ins.iter().position(is_it)
        }
    }

    /// Gives a live class's lessons, when they have changed.
    pub fn take_news(&mut self, ui: &Ui, context: &Context) -> Option<Vec<LessonFile>> {
        let has_other_lessons = !Arc::ptr_eq(&self.syllabus.course, &context.course);
        if has_other_lessons {
            self.syllabus = Arc::new(Syllabus::new(Arc::clone(&context.course)));
        }
        let (before, mut lessons) = (self.revision, None);
        match &mut self.source {
            Source::Files(files) => {
                if has_other_lessons {
                    self.hand_ins.clear();
                    files.read_again();
                }
                if let Some(hand_ins) =
                    files.poll(ui, &self.syllabus, !self.hand_ins.is_empty(), context)
                {
                    self.hand_ins = hand_ins;
                    self.revision += 1;
                }
            }
            Source::Live(teacher) => {
                if has_other_lessons {
                    teacher.mark_again(&mut self.hand_ins, &self.syllabus);
                }
                if let Some(secs) = teacher.poll(&mut self.hand_ins, &self.syllabus) {
                    ui.request_repaint_after_secs(secs as f32);
                }
                if !teacher.room.title.is_empty() {
                    self.title.clone_from(&teacher.room.title);
                }
                self.revision = teacher.revision;
                lessons = teacher.take_lessons();
            }
        }
        if self.revision != before {
            self.unmarked =
                class::unmarked(&self.hand_ins, "Open the lesson, and the class is marked again.");
        }
        lessons
    }

    pub fn tallied(&mut self) -> &Self {
        if std::mem::replace(&mut self.tallied, self.revision) != self.revision {
            self.mistakes = class::mistakes(&self.hand_ins, &self.syllabus, |_| true);
            self.polls = class::polls(&self.hand_ins, &self.syllabus);
        }
        self
    }

    /// In a live class it goes to the learner at once, and answers their call for help.
    pub fn remark(
        &mut self,
        index: usize,
        key: &str,
        remark: Remark,
        store: &Store,
    ) -> Result<(), SaveError> {
        let HandIn { row, work, .. } = &mut self.hand_ins[index];
        row.feedback.set(&self.author, key, remark);
        let Source::Live(teacher) = &self.source else {
            return Remarks::keep(&store.data, work, &row.feedback);
        };
        let seat = teacher.seats[index].number;
        teacher.command(Command::Remark { seat, feedback: row.feedback.clone() });
        teacher.command(Command::Helped { seat });
        Ok(())
    }
}
