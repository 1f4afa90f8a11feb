//! The choices of a question. An answer finds its choice again after the lesson has been edited.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization as _;

use super::check::Fault;
use super::{Span, markdown, source};

#[derive(Debug)]
pub struct Choice {
    /// Its text, unless the lesson gives it one.
    pub id: String,
    pub text: String,
    /// Why it is wrong. `None` for the right one.
    pub why_not: Option<Vec<Span>>,
}

/// A choice as a workbook keeps it. The text serves a lesson that has no ids, or is not loaded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chosen {
    pub id: String,
    pub text: String,
}

impl Choice {
    pub fn chosen(&self) -> Chosen {
        Chosen { id: self.id.clone(), text: self.text.clone() }
    }
}

impl Chosen {
    /// By its id, or else by its text, or else by either without regard to case and full stops.
    pub fn among<'a>(&self, choices: &'a [Choice]) -> Option<&'a Choice> {
        let only = |is_it: &dyn Fn(&Choice) -> bool| {
            let mut found = choices.iter().filter(|choice| is_it(choice));
            found.next().filter(|_| found.next().is_none())
        };
        only(&|choice| choice.id == self.id)
            .or_else(|| only(&|choice| choice.text == self.text))
            .or_else(|| only(&|choice| wording(&choice.id) == wording(&self.id)))
            .or_else(|| only(&|choice| wording(&choice.text) == wording(&self.text)))
    }
}

/// What is left of a text when proofreading cannot change it. Signs and decimal points stay.
fn wording(text: &str) -> Vec<String> {
    let text: String = text.to_lowercase().replace('’', "'").replace('−', "-").nfc().collect();
    let words =
        text.split_whitespace().map(|word| word.trim_end_matches(['.', ',', ';', '!', '?']));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

pub(super) fn read(sources: &[source::Choice]) -> Result<Vec<Choice>, Fault> {
    let right = sources.iter().filter(|choice| choice.right).count();
    if !(2..=6).contains(&sources.len()) || right != 1 {
        return Err(
            "a `choose` question needs 2 to 6 `choices`, exactly one with `right = true`".into()
        );
    }
    let mut choices: Vec<Choice> = Vec::new();
    for source::Choice { id, text, right, why } in sources {
        let id = id.as_ref().unwrap_or(text);
        if choices.iter().any(|other| other.text == *text) {
            return Err(format!("the choice `{text}` is there twice").into());
        }
        if choices.iter().any(|other| other.id == *id) {
            return Err(format!("two choices have the id `{id}`").into());
        }
        match (right, why) {
            (false, None) => {
                return Err(format!("the wrong choice `{text}` needs its own `why`").into());
            }
            (true, Some(_)) => {
                return Err("the right choice is explained by the question's own `why`".into());
            }
            _ => {}
        }
        let why_not = why.as_deref().map(markdown::inline);
        choices.push(Choice { id: id.clone(), text: text.clone(), why_not });
    }
    Ok(choices)
}

/// For a copy that holds no answers. None of them is right.
pub(super) fn unmarked(sources: &[source::Choice]) -> Vec<Choice> {
    let choice = |source::Choice { id, text, .. }: &source::Choice| Choice {
        id: id.as_ref().unwrap_or(text).clone(),
        text: text.clone(),
        why_not: Some(Vec::new()),
    };
    sources.iter().map(choice).collect()
}

pub(super) fn right(choices: &[Choice]) -> Option<Chosen> {
    choices.iter().find(|choice| choice.why_not.is_none()).map(Choice::chosen)
}
