//! The Studio's programs. One exists for as long as it has code, so an edit in one copy outlives a deletion in another.

use super::{Work, alphabetical};
use crate::classroom::join::{fingerprint, fresh_id};

pub const MOST_PROGRAMS: usize = 50;
const LONGEST_NAME: usize = 60;
/// No lesson's id can start so.
const PREFIX: &str = "@studio/";

#[derive(Clone, Copy, Debug)]
pub struct StoredProgram<'a> {
    pub key: &'a str,
    pub name: &'a str,
    pub code: &'a str,
}

pub fn fresh_program_key() -> String {
    format!("{PREFIX}{}", fresh_id())
}

pub fn is_a_program_key(key: &str) -> bool {
    key.starts_with(PREFIX)
}

pub(super) fn tidy(name: &str) -> String {
    let words: Vec<&str> = name
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .collect();
    words.join(" ").chars().take(LONGEST_NAME).collect()
}

impl Work {
    pub fn program<'a>(&'a self, key: &str) -> Option<StoredProgram<'a>> {
        let (key, _) = self.code.get_key_value(key).filter(|_| is_a_program_key(key))?;
        let name =
            self.program_names.get(key).and_then(|name| name.get()).filter(|name| !name.is_empty());
        Some(StoredProgram {
            key,
            name: name.map_or("Untitled", String::as_str),
            code: self.code(key)?,
        })
    }

    /// By name.
    pub fn programs(&self) -> Vec<StoredProgram<'_>> {
        let mut programs: Vec<_> = self.code.keys().filter_map(|key| self.program(key)).collect();
        programs
            .sort_by_cached_key(|program| (alphabetical(program.name), fingerprint(program.key)));
        programs
    }

    /// Those that can be brought back, each with the code that it last had.
    pub fn deleted_programs(&self) -> Vec<StoredProgram<'_>> {
        let deleted = self.program_names.iter().filter(|(key, _)| self.code(key).is_none());
        let programs = deleted.filter_map(|(key, name)| {
            Some(StoredProgram { key, name: name.get()?, code: self.earlier_code(key).first()? })
        });
        programs.collect()
    }

    /// `name`, with a number after it if a program has that name already.
    pub fn free_program_name(&self, name: &str) -> String {
        let (name, programs) = (tidy(name), self.programs());
        let stem: String = name.chars().take(LONGEST_NAME - 4).collect();
        let mut names = [name].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
        names.find(|name| programs.iter().all(|program| program.name != name)).unwrap_or_default()
    }
}
