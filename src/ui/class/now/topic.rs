//! What a whole class can be asked about or sent to.

use std::collections::BTreeMap;

use crate::classroom::class::HandIn;
use crate::classroom::live::{Room, Teacher};
use crate::lesson::{Block, Cell, Course, Lesson, Section, plain_text, question};

#[derive(Clone, Copy)]
pub struct Topic<'a> {
    pub lesson: &'a Lesson,
    pub cell: &'a Cell,
}

fn is_a_topic(cell: &Cell) -> bool {
    cell.section != Section::Teacher
        && match &cell.block {
            Block::Lab(_) | Block::Exercise(_) | Block::Project(_) | Block::Quiz(_) => true,
            Block::Question(question) => !question.is_practice(),
            _ => false,
        }
}

/// Where a learner is, in a few words.
pub fn place_title(place: &str, course: &Course) -> String {
    match (place, course.find_place(place)) {
        (_, Some((lesson, cell))) => {
            let lesson = &course.lessons[lesson];
            lesson.cells.get(cell).and_then(Cell::title).unwrap_or_else(|| lesson.title.clone())
        }
        ("game", _) => "the game".to_owned(),
        ("studio", _) => "the Studio".to_owned(),
        ("class", _) => "the Class tab".to_owned(),
        _ => "another lesson".to_owned(),
    }
}

impl<'a> Topic<'a> {
    pub fn all(course: &'a Course) -> impl Iterator<Item = Self> {
        course.lessons.iter().flat_map(|lesson| {
            let topics = lesson.cells.iter().filter(|cell| is_a_topic(cell));
            topics.map(move |cell| Self { lesson, cell })
        })
    }

    /// The first from there on, or else the last of that lesson.
    fn near((lesson, cell): (usize, usize), course: &'a Course) -> Option<Self> {
        let lesson = &course.lessons[lesson];
        let cells = lesson.cells.iter().skip(cell).chain(lesson.cells.iter().rev());
        cells.into_iter().find(|cell| is_a_topic(cell)).map(|cell| Self { lesson, cell })
    }

    pub fn at(place: &str, course: &'a Course) -> Option<Self> {
        Self::near(course.find_place(place)?, course)
    }

    pub fn of_key(key: &str, course: &'a Course) -> Option<Self> {
        Self::near(course.find_key(key)?, course)
    }

    /// A question that is being held, or else where most of the class is.
    pub fn likeliest(teacher: &Teacher, course: &'a Course) -> Option<Self> {
        let mut held = teacher.room.asked.iter().filter(|(_, asked)| asked.is_held);
        let held = held.find_map(|(key, _)| Self::of_key(key, course));
        let mut crowds: BTreeMap<&str, usize> = BTreeMap::new();
        for place in teacher
            .seats
            .iter()
            .filter_map(|seat| seat.place.as_deref())
            .filter(|place| place.contains('/'))
        {
            *crowds.entry(place).or_default() += 1;
        }
        let most = || Self::at(crowds.iter().max_by_key(|&(_, count)| count)?.0, course);
        held.or_else(most).or_else(|| Self::near((course.opening(), 0), course))
    }

    pub fn is(self, other: Self) -> bool {
        std::ptr::eq(self.cell, other.cell)
    }

    pub fn place(self) -> String {
        self.lesson.key(self.cell.id().unwrap_or_default())
    }

    pub fn title(self) -> String {
        match &self.cell.block {
            Block::Question(question) => {
                let words = plain_text(
                    &question.question.filled_in(&question.values(&question::Numbers::new())),
                );
                format!("{}…", words.split_whitespace().take(5).collect::<Vec<_>>().join(" "))
            }
            _ => self.cell.title().unwrap_or_default(),
        }
    }

    pub fn kind(self) -> &'static str {
        match &self.cell.block {
            Block::Lab(lab) if lab.prediction.is_some() => "PREDICTION",
            Block::Lab(lab) if lab.challenge.is_some() => "CHALLENGE",
            Block::Lab(_) => "LAB",
            Block::Exercise(_) => "EXERCISE",
            Block::Project(_) => "PROGRAM",
            Block::Quiz(_) => "QUIZ",
            _ => "QUESTION",
        }
    }

    /// If it has a truth that a teacher can hold back.
    pub fn question_key(self) -> Option<String> {
        match &self.cell.block {
            Block::Lab(lab) => Some(self.lesson.key(&lab.prediction.as_ref()?.id)),
            Block::Question(question) if !question.is_written() => {
                Some(self.lesson.key(&question.id))
            }
            _ => None,
        }
    }

    /// What those who are done have done. `None` if there is nothing to finish.
    pub fn verb(self) -> Option<&'static str> {
        match &self.cell.block {
            Block::Lab(lab) if lab.prediction.is_none() => {
                lab.challenge.as_ref().map(|_| "have solved it")
            }
            Block::Project(project) if project.steps.is_empty() => None,
            Block::Exercise(_) | Block::Project(_) => Some("have passed"),
            Block::Quiz(_) => Some("have finished"),
            _ => Some("have answered"),
        }
    }

    pub fn is_done(self, HandIn { work, .. }: &HandIn, room: &Room) -> bool {
        if let Some(key) = self.question_key() {
            return work
                .answer_in_round(&key, room.asked.get(&key).map_or(1, |asked| asked.round))
                .is_some();
        }
        let key = self.lesson.key_of(self.cell).unwrap_or_default();
        match &self.cell.block {
            Block::Exercise(_) => work.has_passed(&key),
            Block::Project(project) => {
                project.steps.last().is_some_and(|step| work.has_passed(&self.lesson.key(&step.id)))
            }
            Block::Quiz(_) => work.has_finished(&key),
            Block::Question(_) => work.written(&key).is_some(),
            _ => work.has_solved(&key),
        }
    }
}
