//! Reads the first released format, which had no history and kept a choice as its text.
//!
//! `choices.json` has the id of each choice as the course then worded it. It must never change.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;

use super::document::Unreadable;
use super::join::{Register, fingerprint};
use super::work::{Answers, Check, Code, tidy_name};
use super::{Place, Preferences, Timestamp, Work, Workbook};
use crate::lesson::{Answer, Chosen};

/// By `lesson/prediction`, and then by text.
static CHOICE_IDS: LazyLock<BTreeMap<String, BTreeMap<String, String>>> =
    LazyLock::new(|| serde_json::from_str(include_str!("choices.json")).unwrap_or_default());

#[derive(Default, Deserialize)]
#[serde(default)]
struct Stored {
    name: String,
    /// It was made at the first hand-in.
    id: String,
    handed_in: String,
    code: BTreeMap<String, String>,
    /// The most recent last.
    earlier: BTreeMap<String, Vec<String>>,
    place: Option<Place>,
    sliders: BTreeMap<String, BTreeMap<String, Value>>,
    answers: BTreeMap<String, StoredAnswers>,
    solved: BTreeSet<String>,
    passed: BTreeSet<String>,
    revealed: BTreeSet<String>,
    #[serde(flatten)]
    preferences: Preferences,
    #[serde(flatten)]
    other: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
struct StoredAnswers {
    first: StoredAnswer,
    latest: StoredAnswer,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredAnswer {
    Skipped,
    Choice(String),
    Number(f64),
    Place([f64; 2]),
    Sketch(Vec<Option<f64>>),
}

pub fn parse(text: &str) -> Result<Workbook, Unreadable> {
    let mut stored: Stored = serde_json::from_str(text)?;
    stored.other.remove("format");
    let work = work(&stored);
    // Other programs' files have a `format` and a `name` too.
    if !stored.other.is_empty() && stored.place.is_none() && !work.has_begun() {
        return Err(Unreadable::Foreign);
    }
    Ok(Workbook {
        feedback: super::Feedback::default(),
        work,
        preferences: Register::inherited(stored.preferences),
        place: Register::inherited(stored.place.unwrap_or_default()),
        worked_on: Timestamp::default(),
        handed_in: Timestamp(stored.handed_in),
        other: values(&stored.other),
    })
}

fn work(stored: &Stored) -> Work {
    let mut work = Work {
        sliders: stored.sliders.iter().map(|(key, kept)| (key.clone(), values(kept))).collect(),
        solved: stored.solved.clone(),
        revealed: stored.revealed.clone(),
        ..Work::default()
    };
    if !stored.id.is_empty() {
        work.ids.insert(stored.id.clone());
    }
    if !stored.name.trim().is_empty() {
        work.name = Register::inherited(tidy_name(&stored.name));
    }
    for (key, text) in &stored.code {
        let check = Check { of: fingerprint(text), passed: stored.passed.contains(key) };
        let (text, check) = (Register::inherited(text.clone()), Register::inherited(check));
        work.code.insert(key.clone(), Code { text, check, ..Code::default() });
    }
    for (key, texts) in &stored.earlier {
        let code = work.code.entry(key.clone()).or_default();
        texts.iter().for_each(|text| code.keep(text));
    }
    for (key, StoredAnswers { first, latest }) in &stored.answers {
        let [first, latest] = [first, latest].map(|each| Register::inherited(answer(key, each)));
        work.answers.insert(key.clone(), Answers { first, latest });
    }
    work
}

fn values(stored: &BTreeMap<String, Value>) -> BTreeMap<String, Register<Value>> {
    let values = stored.iter().filter(|(_, value)| !value.is_null());
    values.map(|(name, value)| (name.clone(), Register::inherited(value.clone()))).collect()
}

fn answer(key: &str, stored: &StoredAnswer) -> Answer {
    match stored {
        StoredAnswer::Skipped => Answer::Skipped,
        StoredAnswer::Choice(text) => {
            let id = CHOICE_IDS.get(key).and_then(|ids| ids.get(text)).unwrap_or(text);
            Answer::Choice(Chosen { id: id.clone(), text: text.clone() })
        }
        StoredAnswer::Number(number) => Answer::Number(*number),
        StoredAnswer::Place(point) => Answer::Place(*point),
        StoredAnswer::Sketch(heights) => Answer::Sketch(heights.clone()),
    }
}
