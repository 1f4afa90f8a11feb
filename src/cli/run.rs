use std::io::Write;
use std::path::{Path, PathBuf};

use super::Failure;
use crate::physics::BuiltIn;
use crate::python::{Client, Source, Survey, rules};
use crate::sim::table::{DecimalSign, TableWriter};
use crate::sim::{Hold, Job, SceneId, State};

/// The worker is sent this many ticks at a time.
const BATCH_TICKS: usize = 600;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene from `list`, such as ball, ship or game
    scene: String,

    /// How many ticks to run. There are 60 in a second
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = whole, allow_hyphen_values = true)]
    ticks: u64,

    /// Give a parameter a value, such as friction=0.02
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,

    /// Hold left, right, up, down or fire. up:0..60 covers the steps that make rows 1 to 60
    #[arg(long, value_name = "KEY:FROM..TO")]
    hold: Vec<Hold>,

    /// The same seed and keys give the same game
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole, allow_hyphen_values = true)]
    seed: u64,

    /// Run on the rules that this Python file defines, with built-in ones for the rest
    #[arg(long, value_name = "FILE.py")]
    rules: Option<PathBuf>,
}

fn whole(text: &str) -> Result<u64, Failure> {
    text.trim().parse().map_err(|_| format!("write a whole number from 0 to {}", u64::MAX).into())
}

/// Streams the rows, and keeps none of them.
pub fn print(arguments: &Arguments, python: &Client, out: impl Write) -> Result<(), Failure> {
    let scene: SceneId = arguments.scene.parse()?;
    let mut settings = Vec::new();
    for setting in &arguments.set {
        let malformed = || format!("`--set {setting}` is not NAME=VALUE, such as width=800");
        let (name, value) = setting.split_once('=').ok_or_else(malformed)?;
        let param = scene.info().param(name)?;
        settings.push((param, scene.info().params[param].parse(value)?));
    }
    let values = scene.info().values_with(&settings);

    let sources =
        arguments.rules.as_deref().map(|path| learners_rules(path, python)).transpose()?;

    let mut table = TableWriter::new(out, scene.info(), false, DecimalSign::Point)?;
    let (mut state, mut row) = (scene.start(&values, arguments.seed), Vec::new());
    let mut write = |tick: usize, state: &State| {
        row.clear();
        state.measure(&values, &mut row);
        table.row(tick, &row, None)
    };
    let keys = |tick: usize| tick.checked_sub(1).map(|from| Hold::keys_at(&arguments.hold, from));
    let (mut next, last, mut fault) =
        (0, usize::try_from(arguments.ticks).unwrap_or(usize::MAX), None);
    while next <= last && fault.is_none() {
        if let Some(sources) = &sources {
            let job = Job {
                run: 0,
                seed: arguments.seed,
                first_tick: next,
                state: state.clone(),
                values: values.clone(),
                steps: (next..=last).take(BATCH_TICKS).map(keys).collect(),
            };
            let delivery = python.fly(sources, job).wait();
            for delivered in delivery.states {
                write(next, &delivered)?;
                state = delivered;
                next += 1;
            }
            fault = delivery.fault;
        } else {
            state.advance(&values, keys(next), &BuiltIn)?;
            write(next, &state)?;
            next += 1;
        }
    }
    table.finish()?;
    fault.map_or(Ok(()), |fault| Err(fault.into()))
}

fn learners_rules(path: &Path, python: &Client) -> Result<[Source; 1], Failure> {
    let code = super::check::read(path)?;
    let wanted = rules::RULES.map(|rule| (rule.name.to_owned(), rule.args.len()));
    let Survey { problem, defined, missed } = python.survey(&code, wanted.into()).wait();
    if let Some(problem) = problem.or(missed.into_iter().next().map(|(_, problem)| problem)) {
        return Err(format!("{} does not load. {}", path.display(), problem.in_words()).into());
    }
    if defined.is_empty() {
        let names = rules::RULES.map(|rule| rule.name).join(", ");
        return Err(format!("{} defines none of the rules: {names}", path.display()).into());
    }
    Ok([Source { code, provides: defined, hides: Vec::new() }])
}
