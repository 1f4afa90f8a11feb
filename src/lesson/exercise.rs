//! Cells that hold Python: an exercise, which is data, and a playground.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::check::{self, Fault, Text, check};
use super::scene::Scene;
use super::{Datum, Lab, Span, markdown, source};
use crate::quantity::find_name;
use crate::sim::Variant;
use crate::sim::program::Given;

const MOST_CASES: usize = 12;
const MOST_HIDDEN_CASES: usize = 40;
const MOST_MISTAKES: usize = 20;

/// All that the worker needs to judge an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spec {
    /// Of the function.
    pub name: String,
    pub args: Vec<String>,
    /// The argument that an answer may change in place, and then return nothing.
    pub in_place: Option<usize>,
    /// The arguments of the cases that are shown, the simplest first.
    pub cases: Vec<Vec<Datum>>,
    /// Those of more cases, which are not shown: the edges that chance would miss.
    pub hidden: Vec<Vec<Datum>>,
    /// A Python expression that gives the arguments of one more case, by chance.
    pub random: String,
    pub solution: String,
    /// Python that defines `accept(args, result, expected)`, where more than one result is right.
    pub accept: Option<String>,
    pub wrong: Vec<Mistake>,
}

/// A known wrong program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mistake {
    pub id: String,
    pub why: String,
    pub code: String,
    /// Any answer whose error has these words makes this mistake, whatever else it does.
    pub error: Option<String>,
}

#[derive(Debug)]
pub struct Exercise {
    /// Its name in a workbook: the function's for a built-in exercise, and else `lesson/function`.
    pub key: String,
    pub spec: Spec,
    pub task: Vec<Span>,
    pub starter: String,
    pub hints: Vec<Vec<Span>>,
    /// Explains the solution.
    pub why: Vec<Span>,
    /// Shows the learner's rule beside the expected run.
    pub lab: Option<Lab>,
    /// For each argument, the parameters of the lab that its numbers go to.
    start: Vec<Vec<usize>>,
}

/// A cell to try things in.
#[derive(Debug)]
pub struct Playground {
    pub id: String,
    pub code: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    /// Such as `friction(vel, c)`.
    function: Text,
    in_place: Option<Text>,
    task: String,
    starter: String,
    hints: Vec<String>,
    solution: String,
    why: String,
    cases: Spanned<Vec<Vec<Datum>>>,
    hidden: Option<Spanned<Vec<Vec<Datum>>>>,
    random: String,
    accept: Option<String>,
    #[serde(default)]
    start: BTreeMap<Text, Vec<Text>>,
    #[serde(default)]
    wrong: Vec<Mistake>,
    lab: Option<source::Lab>,
}

impl Exercise {
    pub(super) fn parse(text: &str, scenes: &[Scene]) -> Result<Self, Fault> {
        let source: Written = toml::from_str(text)?;
        let (name, args) = check(&source.function, |text| signature(text))?;
        let arg = |name: &Text| {
            check(name, |name| Ok(find_name("argument", name, args.iter().map(String::as_str))?))
        };
        let fitting = |cases: &Spanned<Vec<Vec<Datum>>>, most: usize| {
            check(cases, |cases| {
                let fit = (1..=most).contains(&cases.len())
                    && cases.iter().all(|case| case.len() == args.len());
                fit.then(|| cases.clone()).ok_or(format!(
                    "there must be 1 to {most} cases, each of the form [{}]. An argument that is a list has brackets of its own",
                    args.join(", ")).into())
            })
        };
        let cases = fitting(&source.cases, MOST_CASES)?;
        let hidden = source.hidden.as_ref().map(|cases| fitting(cases, MOST_HIDDEN_CASES));
        let hidden = hidden.transpose()?.unwrap_or_default();
        if source.wrong.len() > MOST_MISTAKES {
            return Err(format!("an exercise has at most {MOST_MISTAKES} `wrong` programs").into());
        }

        let given = Given { name: name.clone(), code: source.solution.clone() };
        let mut lab =
            source.lab.map(|lab| Lab::from_source(lab, false, scenes, Some(given))).transpose()?;
        let mut start = vec![Vec::new(); args.len()];
        if let Some(lab) = &mut lab {
            let variant = |label: &str, learners| Variant {
                label: label.into(),
                learners,
                ..Variant::default()
            };
            lab.plan.variants = vec![variant("yours", true), variant("expected", false)];
            for (name, params) in &source.start {
                let param = |name: &Text| check(name, |name| Ok(lab.plan.scene.param(name)?));
                start[arg(name)?] = check::each(params, param)?;
            }
        }
        let in_place = source.in_place.as_ref().map(arg).transpose()?;
        Ok(Self {
            key: name.clone(),
            task: markdown::inline(&source.task),
            starter: source.starter,
            hints: source.hints.iter().map(|hint| markdown::inline(hint)).collect(),
            why: markdown::inline(&source.why),
            spec: Spec {
                name,
                args,
                in_place,
                cases,
                hidden,
                random: source.random,
                solution: source.solution,
                accept: source.accept,
                wrong: source.wrong,
            },
            lab,
            start,
        })
    }

    /// Whether a case can be shown on its playfield.
    pub fn starts_its_lab(&self) -> bool {
        self.start.iter().any(|params| !params.is_empty())
    }

    /// The values that make the lab start from the case with these arguments, as far as it can.
    pub fn settings_for(&self, args: &[Datum]) -> Vec<(usize, f64)> {
        let Some(lab) = &self.lab else { return Vec::new() };
        let settings = self.start.iter().zip(args);
        let settings = settings.flat_map(|(params, arg)| params.iter().copied().zip(arg.numbers()));
        let params = &lab.plan.scene.params;
        settings.filter(|&(param, value)| params[param].admit(value).is_ok()).collect()
    }
}

impl Spec {
    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.args.join(", "))
    }
}

fn signature(text: &str) -> Result<(String, Vec<String>), Fault> {
    let is_name = |name: &str| {
        !name.is_empty()
            && !name.starts_with(char::is_numeric)
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    let parts = text.trim().strip_suffix(')').and_then(|text| text.split_once('('));
    let parts = parts.map(|(name, args)| {
        (name.to_owned(), args.split(',').map(|arg| arg.trim().to_owned()).collect::<Vec<_>>())
    });
    parts
        .filter(|(name, args)| is_name(name) && args.iter().all(|arg| is_name(arg)))
        .ok_or(format!("`{text}` is not of the form `name(first, second)`").into())
}

impl Playground {
    pub(super) fn parse(text: &str) -> Result<Self, Fault> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Written {
            id: Text,
            code: String,
        }

        let source: Written = toml::from_str(text)?;
        Ok(Self { id: check::id(&source.id)?, code: source.code })
    }
}
