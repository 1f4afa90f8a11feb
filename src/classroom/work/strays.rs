//! Work that is kept under a name that the course does not have.

use std::collections::{BTreeMap, BTreeSet};

use super::changes::ROUND;
use super::{Work, is_a_program_key};
use crate::lesson::{Course, Lesson, file_name};

#[derive(Debug, Default)]
pub struct Strays {
    /// The lesson ids whose work has just been taken for another's, each with that other.
    pub adopted: BTreeMap<String, String>,
    /// The lessons, and the exercises of no known lesson, that have work and are not in the course.
    pub unknown: BTreeSet<String>,
}

impl Work {
    /// Copies work to where the course looks for it, if nothing is there. It may have been done on a
    /// lesson whose file had been renamed in downloading, or be a teacher's exercise from format 1,
    /// which kept that by its function alone.
    pub fn adopt_strays(&mut self, course: &Course) -> Strays {
        let known: BTreeSet<String> = course.lessons.iter().flat_map(Lesson::keys).collect();
        let stored = self.code.keys().chain(self.answers.keys()).chain(&self.solved);
        let stored: BTreeSet<String> = stored
            .chain(self.sliders.keys())
            .chain(self.tries.keys())
            .chain(&self.finished)
            .filter(|key| !is_a_program_key(key) && !key.contains(ROUND))
            .cloned()
            .collect();
        let mut strays = Strays::default();
        for key in stored.difference(&known) {
            let (lesson, cell) = Lesson::parts_of_key(key);
            let loaded = course.position(lesson).is_some();
            let homes = course.lessons.iter().filter(|home| {
                (lesson.is_empty() || (!loaded && file_name::is_variant(lesson, &home.id)))
                    && known.contains(&home.key(cell))
            });
            let mut homeless = true;
            for home in homes {
                homeless = false;
                if !stored.contains(&home.key(cell)) {
                    self.copy(key, &home.key(cell));
                    if !lesson.is_empty() {
                        strays.adopted.insert(lesson.to_owned(), home.id.clone());
                    }
                }
            }
            let markable = self.written(key).is_some()
                || self.answers.contains_key(key)
                || self.tries.contains_key(key)
                || self.has_solved(key);
            if homeless && markable {
                let whole_lesson = !loaded && !lesson.is_empty();
                strays.unknown.insert(if whole_lesson { lesson } else { key }.to_owned());
            }
        }
        strays
    }

    fn copy(&mut self, from: &str, to: &str) {
        fn copy_in<T: Clone>(map: &mut BTreeMap<String, T>, from: &str, to: &str) {
            if let Some(value) = map.get(from).cloned() {
                map.insert(to.to_owned(), value);
            }
        }
        copy_in(&mut self.code, from, to);
        copy_in(&mut self.answers, from, to);
        copy_in(&mut self.sliders, from, to);
        copy_in(&mut self.tries, from, to);
        for set in [&mut self.solved, &mut self.revealed, &mut self.finished] {
            if set.contains(from) {
                set.insert(to.to_owned());
            }
        }
    }
}
