//! The words of the course, read from the table in a `glossary.md`.

use super::{Block, Lesson, Span, plain_text};

#[derive(Debug)]
pub struct Term {
    pub name: String,
    /// In lower case, the name among them.
    spellings: Vec<String>,
    pub meaning: Vec<Span>,
}

/// In alphabetical order.
#[derive(Debug, Default)]
pub struct Glossary {
    pub terms: Vec<Term>,
}

impl Glossary {
    /// Takes each row of `page`'s tables: a term with its other spellings after commas, and its
    /// meaning. A term that is already here is replaced.
    pub(super) fn add(&mut self, page: &Lesson) {
        for cell in &page.cells {
            let Block::Table(rows) = &cell.block else { continue };
            for row in rows.iter().skip(1) {
                let [names, meaning, ..] = row.as_slice() else { continue };
                let names = plain_text(names);
                let names = || names.split(',').map(str::trim).filter(|name| !name.is_empty());
                let Some(name) = names().next() else { continue };
                let spellings = names().map(str::to_lowercase).collect();
                self.terms.push(Term {
                    name: name.to_owned(),
                    spellings,
                    meaning: meaning.clone(),
                });
            }
        }
        self.terms.reverse();
        self.terms.sort_by(|a, b| a.spellings[0].cmp(&b.spellings[0]));
        self.terms.dedup_by(|a, b| a.spellings[0] == b.spellings[0]);
    }

    /// The term that `text` is, in the singular or with an s.
    pub fn find(&self, text: &str) -> Option<&Term> {
        let text = text.trim().to_lowercase();
        let is = |spelling: &String| {
            text.strip_prefix(spelling.as_str()).is_some_and(|rest| matches!(rest, "" | "s"))
        };
        self.terms.iter().find(|term| term.spellings.iter().any(is))
    }

    /// The longest term, of up to three words, that covers the byte `at` of `text`.
    pub fn find_around(&self, text: &str, at: usize) -> Option<&Term> {
        let mut words = Vec::new();
        let mut start = 0;
        for piece in text.split_inclusive(|c: char| !c.is_alphanumeric()) {
            let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
            words.extend((!word.is_empty()).then_some(start..start + word.len()));
            start += piece.len();
        }
        let phrases = (1..=3).rev().flat_map(|length| words.windows(length));
        let phrases = phrases.map(|words| words[0].start..words[words.len() - 1].end);
        phrases
            .filter(|phrase| (phrase.start..=phrase.end).contains(&at))
            .find_map(|phrase| self.find(&text[phrase]))
    }
}

impl Term {
    pub fn matches(&self, search: &str) -> bool {
        let search = search.trim().to_lowercase();
        self.spellings.iter().any(|spelling| spelling.contains(&search))
    }
}
