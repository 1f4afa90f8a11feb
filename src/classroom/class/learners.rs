//! Which hand-ins are one learner's. Two learners are never taken for one: where only the teacher can
//! tell, the rows stay apart and have a note.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Note;
use crate::classroom::join::fingerprint_of;
use crate::classroom::{Work, name_key};

/// The little of a hand-in that says whose it is.
#[derive(Debug, PartialEq, Eq)]
pub struct Identity {
    name: String,
    ids: BTreeSet<String>,
    /// Of all the work.
    fingerprint: String,
    /// See [`Work::traces`].
    traces: BTreeMap<u64, u64>,
}

impl Identity {
    pub fn of(work: &Work) -> Self {
        Self {
            name: work.name().to_owned(),
            ids: work.ids().clone(),
            fingerprint: fingerprint_of(work),
            traces: work.traces(),
        }
    }

    fn contradicts(&self, other: &Self) -> bool {
        let differs = |(what, mine)| other.traces.get(what).is_some_and(|theirs| theirs != mine);
        self.traces.iter().any(differs)
    }

    fn is_part_of(&self, other: &Self) -> bool {
        let is_there = |(what, mine)| other.traces.get(what) == Some(mine);
        !self.traces.is_empty() && self.traces.iter().all(is_there)
    }
}

#[derive(Debug, Default)]
pub struct Learner {
    /// The indices of their hand-ins, in order.
    pub files: Vec<usize>,
    pub notes: Vec<Note>,
}

/// For each file, another of the same learner, or itself.
struct Groups(Vec<usize>);

impl Groups {
    fn of(&self, mut file: usize) -> usize {
        while self.0[file] != file {
            file = self.0[file];
        }
        file
    }

    fn unite(&mut self, file: usize, known: usize) {
        let (group, known) = (self.of(file), self.of(known));
        self.0[group] = known;
    }

    /// The groups that `files` belong to.
    fn among(&self, files: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        files.into_iter().map(|file| self.of(file)).collect()
    }
}

struct Class<'a> {
    files: &'a [Identity],
    groups: Groups,
    by_id: HashMap<&'a str, Vec<usize>>,
    /// Without those that have no name.
    by_name: HashMap<String, Vec<usize>>,
}

pub fn sort_out(files: &[Identity]) -> Vec<Learner> {
    let mut class = Class::new(files);
    class.unite_copies();
    class.unite_early_copies();
    let mut learners: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for file in 0..files.len() {
        learners.entry(class.groups.of(file)).or_default().push(file);
    }
    learners.into_values().map(|files| Learner { notes: class.notes(&files), files }).collect()
}

impl<'a> Class<'a> {
    fn new(files: &'a [Identity]) -> Self {
        let groups = Groups((0..files.len()).collect());
        let mut class = Self { files, groups, by_id: HashMap::new(), by_name: HashMap::new() };
        for (index, file) in files.iter().enumerate() {
            for id in &file.ids {
                class.by_id.entry(id).or_default().push(index);
            }
            if !file.name.is_empty() {
                class.by_name.entry(name_key(&file.name)).or_default().push(index);
            }
        }
        class
    }

    /// Those of one name and one origin.
    fn unite_copies(&mut self) {
        let mut first: HashMap<(String, &str), usize> = HashMap::new();
        for (index, file) in self.files.iter().enumerate() {
            let same_file = (!file.name.is_empty()).then_some(&file.fingerprint);
            for origin in file.ids.iter().chain(same_file) {
                let known = *first.entry((name_key(&file.name), origin)).or_insert(index);
                self.groups.unite(index, known);
            }
        }
    }

    /// A copy from before the workbook had a name, or in format 1 an id, goes to the one learner that it fits.
    fn unite_early_copies(&mut self) {
        for (index, file) in self.files.iter().enumerate() {
            let later: Vec<usize> = if file.name.is_empty() {
                self.named_relatives(file).collect()
            } else if file.ids.is_empty() {
                let namesakes = self.by_name[&name_key(&file.name)].iter().copied();
                let is_later = |other: &Identity| {
                    !other.ids.is_empty() || (file.is_part_of(other) && !other.is_part_of(file))
                };
                namesakes.filter(|&other| is_later(&self.files[other])).collect()
            } else {
                continue;
            };
            let fits = !file.ids.is_empty()
                || later.iter().all(|&other| !file.contradicts(&self.files[other]));
            if fits && self.groups.among(later.iter().copied()).len() == 1 {
                self.groups.unite(index, later[0]);
            }
        }
    }

    /// The files with a name that share an id with `file`.
    fn named_relatives(&self, file: &'a Identity) -> impl Iterator<Item = usize> {
        let relatives = file.ids.iter().flat_map(|id| &self.by_id[id.as_str()]).copied();
        relatives.filter(|&other| !self.files[other].name.is_empty())
    }

    /// For the learner with these `files`.
    fn notes(&self, files: &[usize]) -> Vec<Note> {
        let is_anothers = |&other: &usize| self.groups.of(other) != self.groups.of(files[0]);
        let own = || files.iter().map(|&file| &self.files[file]);
        let mut notes = Vec::new();
        let namesakes = own().filter_map(|file| self.by_name.get(&name_key(&file.name)));
        if namesakes.flatten().any(is_anothers) {
            notes.push(Note::Namesake);
        }
        if let Some(other) = own().flat_map(|file| self.named_relatives(file)).find(is_anothers) {
            notes.push(Note::SameOrigin(self.files[other].name.clone()));
        }
        if let Some(file) = own().find(|file| file.name.is_empty() && file.ids.is_empty())
            && let Some(whole) =
                self.files.iter().find(|other| !other.name.is_empty() && file.is_part_of(other))
        {
            notes.push(Note::PartOf(whole.name.clone()));
        }
        notes
    }
}
