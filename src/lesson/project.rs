//! A `program` block: a small Studio in the page, perhaps with steps that are each checked.

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::check::{self, Fault, Text};
use super::source::{Pair, When};
use super::{Span, markdown};
use crate::sim::{Click, Hold};

const MOST_STEPS: usize = 12;
const MOST_GOALS: usize = 9;
const MOST_TICKS: f64 = 3600.0;

#[derive(Debug)]
pub struct Project {
    pub id: String,
    pub title: String,
    /// What to do, if it has no steps.
    pub task: Vec<Span>,
    pub starter: String,
    /// The variables that are plotted at first.
    pub plots: Vec<String>,
    pub steps: Vec<Step>,
}

#[derive(Debug)]
pub struct Step {
    /// The project's, a dot, and its own.
    pub id: String,
    pub title: String,
    /// In paragraphs.
    pub task: Vec<Vec<Span>>,
    /// Python that is shown under the task.
    pub example: String,
    pub hints: Vec<Vec<Span>>,
    pub goals: Vec<StepGoal>,
    /// The whole program, once the step is done.
    pub solution: String,
    /// The same, written in another way.
    pub also: Option<String>,
    pub why: Vec<Span>,
}

/// All that the worker needs to judge it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepGoal {
    pub text: String,
    /// A Python expression in the program's variables.
    pub test: String,
    pub when: When,
    pub from: usize,
    pub ticks: usize,
    /// Python that is run after the top level.
    pub given: String,
    pub holds: Vec<Hold>,
    pub clicks: Vec<Click>,
    pub seed: u64,
    pub wrong: Vec<Symptom>,
}

/// How a usual mistake shows, on the tick on which its goal fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symptom {
    pub id: String,
    pub test: String,
    pub why: String,
    /// Text of the solution, and what to put in its place to make the mistake.
    pub change: Option<[String; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    id: Text,
    title: String,
    #[serde(default)]
    task: String,
    starter: String,
    #[serde(default)]
    plots: Vec<String>,
    #[serde(default)]
    steps: Vec<WrittenStep>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenStep {
    id: Text,
    title: String,
    task: String,
    #[serde(default)]
    example: String,
    #[serde(default)]
    hints: Vec<String>,
    solution: String,
    also: Option<String>,
    #[serde(default)]
    why: String,
    goals: Vec<WrittenGoal>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenGoal {
    text: String,
    test: String,
    #[serde(default)]
    when: When,
    from: Option<Spanned<f64>>,
    ticks: Option<Spanned<f64>>,
    #[serde(default)]
    given: String,
    #[serde(default)]
    hold: Vec<Text>,
    #[serde(default)]
    click: Vec<Text>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    wrong: Vec<WrittenSymptom>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenSymptom {
    id: Text,
    test: String,
    why: String,
    change: Option<Pair<String>>,
}

impl Project {
    pub(super) fn parse(text: &str) -> Result<Self, Fault> {
        let source: Written = toml::from_str(text)?;
        let id = check::id(&source.id)?;
        if source.steps.len() > MOST_STEPS {
            return Err(format!("a program has at most {MOST_STEPS} steps").into());
        }
        check::all_different("steps", source.steps.iter().map(|step| &step.id))?;
        let steps =
            source.steps.into_iter().map(|written| step(&id, written)).collect::<Result<_, _>>()?;
        let task = markdown::inline(&source.task);
        Ok(Self {
            id,
            title: source.title,
            task,
            starter: source.starter,
            plots: source.plots,
            steps,
        })
    }

    /// The code that the step at `index` builds on.
    pub fn start_of(&self, index: usize) -> &str {
        index.checked_sub(1).map_or(&self.starter, |last| &self.steps[last].solution)
    }

    pub(super) fn prose(&self) -> impl Iterator<Item = &Vec<Span>> {
        let steps = self.steps.iter();
        steps
            .flat_map(|step| step.task.iter().chain(&step.hints).chain([&step.why]))
            .chain([&self.task])
    }
}

fn step(project: &str, source: WrittenStep) -> Result<Step, Fault> {
    if !(1..=MOST_GOALS).contains(&source.goals.len()) {
        return Err(check::fault_at(&source.id, format!("a step needs 1 to {MOST_GOALS} `goals`")));
    }
    Ok(Step {
        id: format!("{project}.{}", check::id(&source.id)?),
        title: source.title,
        task: markdown::paragraphs(&source.task),
        example: source.example.trim_end().to_owned(),
        hints: source.hints.iter().map(|hint| markdown::inline(hint)).collect(),
        goals: source.goals.into_iter().map(goal).collect::<Result<_, _>>()?,
        solution: source.solution,
        also: source.also,
        why: markdown::inline(&source.why),
    })
}

fn goal(source: WrittenGoal) -> Result<StepGoal, Fault> {
    let ticks = check::whole("ticks", source.ticks.as_ref(), 60.0, [0.0, MOST_TICKS])?;

    let symptom = |wrong: WrittenSymptom| {
        let (id, change) = (check::id(&wrong.id)?, wrong.change.map(|pair| pair.0));
        Ok(Symptom { id, test: wrong.test, why: wrong.why, change })
    };
    Ok(StepGoal {
        from: check::whole("from", source.from.as_ref(), 0.0, [0.0, ticks as f64])?,
        holds: check::parsed(&source.hold)?,
        clicks: check::parsed(&source.click)?,
        wrong: source.wrong.into_iter().map(symptom).collect::<Result<_, Fault>>()?,
        text: source.text,
        test: source.test,
        when: source.when,
        ticks,
        given: source.given,
        seed: source.seed,
    })
}
