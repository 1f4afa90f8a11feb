//! Questions that need no lab: by themselves, for practice with fresh numbers, or in a quiz.

use std::collections::BTreeMap;

use rand::{RngExt as _, SeedableRng as _};
use rand_pcg::Pcg32;
use serde::Deserialize;
use toml::Spanned;

use super::check::{self, Fault, Text, check, fault_at};
use super::choice::{self, Choice};
use super::prediction::within;
use super::template::Template;
use super::{Answer, Judgement, source};
use crate::quantity::{SliderRange, number};
use crate::sim::expr::Expr;

const MOST_QUESTIONS: usize = 20;
/// Numbers that do not meet a question's `where` are drawn again, this many times at most.
const MOST_DRAWS: usize = 200;

/// A question's, by name.
pub type Numbers = BTreeMap<String, f64>;

#[derive(Debug)]
pub struct Question {
    /// In a quiz it is the quiz's, a dot, and its own.
    pub id: String,
    pub question: Template,
    /// The explanation, the worked solution, or what a good written answer says.
    pub why: Template,
    pub kind: Kind,
    /// It is a prediction, so what follows it waits for an answer.
    pub holds_back: bool,
    ranges: BTreeMap<String, SliderRange>,
    condition: Option<Expr>,
}

#[derive(Debug)]
pub enum Kind {
    Choose(Vec<Choice>),
    Number {
        /// `None` in a copy that holds no answers.
        answer: Option<Expr>,
        tolerance: f64,
        unit: String,
        wrong: Vec<(Expr, Template)>,
    },
    /// The teacher reads it, and nothing marks it.
    Written,
}

#[derive(Debug)]
pub struct Quiz {
    pub id: String,
    pub title: String,
    pub questions: Vec<Question>,
    /// This copy holds no answers.
    pub is_withheld: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    id: Text,
    kind: Option<Text>,
    #[serde(default)]
    predict: bool,
    question: Text,
    why: Option<Text>,
    #[serde(default)]
    numbers: BTreeMap<String, Spanned<Vec<f64>>>,
    #[serde(rename = "where")]
    condition: Option<Text>,
    #[serde(default)]
    choices: Vec<source::Choice>,
    answer: Option<Spanned<toml::Value>>,
    #[serde(default)]
    unit: String,
    tolerance: Option<Spanned<f64>>,
    #[serde(default)]
    wrong: Vec<Wrong>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wrong {
    answer: Spanned<toml::Value>,
    why: Text,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenQuiz {
    id: Text,
    title: String,
    #[serde(default)]
    withheld: bool,
    questions: Vec<Written>,
}

impl Quiz {
    pub(super) fn parse(text: &str) -> Result<Self, Fault> {
        let source: WrittenQuiz = toml::from_str(text)?;
        let id = check::id(&source.id)?;
        if !(1..=MOST_QUESTIONS).contains(&source.questions.len()) {
            return Err(format!("a quiz has 1 to {MOST_QUESTIONS} `questions`").into());
        }
        check::all_different("questions", source.questions.iter().map(|each| &each.id))?;
        let question = |written: &Written| {
            let question = Question::read(written, source.withheld)?;
            Ok(Question { id: format!("{id}.{}", question.id), ..question })
        };
        let questions = check::each(&source.questions, question)?;
        Ok(Self { id, title: source.title, questions, is_withheld: source.withheld })
    }

    /// The text of a `quiz` block, with nothing that gives an answer away.
    pub(super) fn without_answers(text: &str) -> Option<String> {
        let mut quiz: toml::Table = text.parse().ok()?;
        quiz.insert("withheld".to_owned(), true.into());
        for question in quiz.get_mut("questions")?.as_array_mut()? {
            let question = question.as_table_mut()?;
            question.retain(|key, _| !["answer", "wrong", "why", "tolerance"].contains(&key));
            let choices = question.get_mut("choices").and_then(toml::Value::as_array_mut);
            for choice in choices.into_iter().flatten() {
                choice.as_table_mut()?.retain(|key, _| ["id", "text"].contains(&key));
            }
        }
        toml::to_string(&quiz).ok()
    }

    /// Those that have a right answer.
    pub fn marked(&self) -> impl Iterator<Item = &Question> {
        self.questions.iter().filter(|question| !matches!(question.kind, Kind::Written))
    }
}

impl Question {
    pub(super) fn parse(text: &str, is_practice: bool) -> Result<Self, Fault> {
        let source: Written = toml::from_str(text)?;
        let question = Self::read(&source, false)?;
        match (is_practice, question.is_practice() && matches!(question.kind, Kind::Number { .. }))
        {
            (true, false) => {
                Err("a `practice` block needs `numbers`, and an `answer` that is a number".into())
            }
            (false, _) if question.is_practice() => {
                Err("a question with `numbers` belongs in a `practice` block or a quiz".into())
            }
            _ => Ok(question),
        }
    }

    fn read(source: &Written, is_withheld: bool) -> Result<Self, Fault> {
        let names: Vec<&str> = source.numbers.keys().map(String::as_str).collect();
        let template = |text: &Text| Template::parse(text, &names);
        let parse =
            |text: &str| Expr::parse_in(text, &names).map_err(|why| Fault::from(why.to_string()));
        let expression = |value: &Spanned<toml::Value>| {
            check(value, |value| value.as_str().map_or_else(|| parse(&value.to_string()), parse))
        };
        let kind = match &source.kind {
            Some(kind) => check::one_of("kind", kind, &["number", "choose", "written"])?,
            None if source.choices.is_empty() => "number",
            None => "choose",
        };
        let mistake = |wrong: &Wrong| Ok((expression(&wrong.answer)?, template(&wrong.why)?));
        let tolerance = source.tolerance.as_ref();
        let kind = match kind {
            "number" if source.answer.is_none() && !is_withheld => {
                return Err(fault_at(&source.id, "a `number` question needs an `answer`"));
            }
            "number" => Kind::Number {
                answer: source.answer.as_ref().map(expression).transpose()?,
                tolerance: check::limited("tolerance", tolerance, 0.01, [0.0, 1e6])?,
                unit: source.unit.clone(),
                wrong: check::each(&source.wrong, mistake)?,
            },
            "choose" if is_withheld => Kind::Choose(choice::unmarked(&source.choices)),
            "choose" => Kind::Choose(check(&source.id, |_| choice::read(&source.choices))?),
            _ => Kind::Written,
        };
        let ranges = source.numbers.iter();
        let ranges =
            ranges.map(|(name, ends)| Ok((name.clone(), check(ends, |ends| range(ends))?)));
        let condition = source.condition.as_ref().map(|text| check(text, |text| parse(text)));
        Ok(Self {
            id: check::id(&source.id)?,
            question: template(&source.question)?,
            why: source.why.as_ref().map(template).transpose()?.unwrap_or_default(),
            holds_back: source.predict && names.is_empty() && !matches!(kind, Kind::Written),
            kind,
            ranges: ranges.collect::<Result<_, Fault>>()?,
            condition: condition.transpose()?,
        })
    }

    pub fn is_practice(&self) -> bool {
        !self.ranges.is_empty()
    }

    pub fn is_written(&self) -> bool {
        matches!(self.kind, Kind::Written)
    }

    /// The same on every machine, for one `seed`.
    pub fn draw(&self, seed: u64) -> Numbers {
        let mut chance = Pcg32::seed_from_u64(seed);
        let mut pick = |range: &SliderRange| {
            let steps = ((range.max - range.min) / range.step + 1e-9) as u32;
            let step = f64::from(chance.random_range(0..=steps));
            number::round(range.min + range.step * step, number::MAX_DECIMALS)
        };
        let mut numbers = Numbers::new();
        for _ in 0..MOST_DRAWS {
            numbers = self.ranges.iter().map(|(name, range)| (name.clone(), pick(range))).collect();
            if self.admits(&numbers) {
                break;
            }
        }
        numbers
    }

    /// Whether `numbers` are the ones that it needs, and meet its `where`.
    pub fn admits(&self, numbers: &Numbers) -> bool {
        let holds = |condition: &Expr| condition.eval_in(&self.values(numbers)).abs() > 0.0;
        numbers.keys().eq(self.ranges.keys()) && self.condition.as_ref().is_none_or(holds)
    }

    /// For its expressions and its templates.
    pub fn values(&self, numbers: &Numbers) -> Vec<f64> {
        self.ranges.keys().map(|name| numbers.get(name).copied().unwrap_or(f64::NAN)).collect()
    }

    pub fn right_answer(&self, numbers: &Numbers) -> Option<Answer> {
        match &self.kind {
            Kind::Choose(choices) => choice::right(choices).map(Answer::Choice),
            Kind::Number { answer, .. } => {
                let value = answer.as_ref()?.eval_in(&self.values(numbers));
                Some(Answer::Number(number::round(value, 3)))
            }
            Kind::Written => None,
        }
    }

    pub fn judge(&self, answer: &Answer, numbers: &Numbers) -> Judgement {
        let values = self.values(numbers);
        let (right, why) = match (&self.kind, answer) {
            (Kind::Choose(choices), Answer::Choice(chosen)) => chosen
                .among(choices)
                .map_or((false, None), |choice| (choice.why_not.is_none(), choice.why_not.clone())),
            (
                Kind::Number { answer: Some(truth), tolerance, wrong, .. },
                &Answer::Number(given),
            ) => {
                let is_near = |value: &Expr| within(given, value.eval_in(&values), *tolerance);
                let mistake = wrong.iter().find(|(value, _)| is_near(value) && !is_near(truth));
                (is_near(truth), mistake.map(|(_, why)| why.filled_in(&values)))
            }
            _ => (false, None),
        };
        Judgement { right, why: why.unwrap_or_default(), ..Judgement::default() }
    }

    /// All that a learner may read of it, for some numbers.
    pub(super) fn prose(&self) -> Vec<Vec<super::Span>> {
        let values = self.values(&self.draw(0));
        let mut prose = vec![self.question.filled_in(&values), self.why.filled_in(&values)];
        match &self.kind {
            Kind::Choose(choices) => {
                prose.extend(choices.iter().filter_map(|choice| choice.why_not.clone()))
            }
            Kind::Number { wrong, .. } => {
                prose.extend(wrong.iter().map(|(_, why)| why.filled_in(&values)))
            }
            Kind::Written => {}
        }
        prose
    }
}

fn range(ends: &[f64]) -> Result<SliderRange, Fault> {
    let range = match *ends {
        [min, max] => Some(SliderRange { min, max, step: 1.0 }),
        [min, max, step] => Some(SliderRange { min, max, step }),
        _ => None,
    };
    let is_sound = |range: &SliderRange| {
        range.step >= 1e-6 && (0.0..=1e9).contains(&((range.max - range.min) / range.step))
    };
    range
        .filter(is_sound)
        .ok_or_else(|| "a number's range is [least, greatest], or [least, greatest, step]".into())
}
