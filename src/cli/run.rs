use std::io::Write;
use std::path::{Path, PathBuf};

use super::Failure;
use crate::keys::Key;
use crate::physics::BuiltIn;
use crate::python::{Client, Source, Survey, rules};
use crate::quantity::find_name;
use crate::sim::SceneInfo;
use crate::sim::table::{DecimalSign, TableWriter};
use crate::sim::{Click, Delivery, Hold, Job, RulesJob, SceneId, State};

/// The worker is sent this many ticks at a time.
const BATCH_TICKS: usize = 600;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene from `list`, such as ball, ship or game, or a program: FILE.py
    pub scene: String,

    /// How many ticks to run. There are 60 in a second
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = whole, allow_hyphen_values = true)]
    pub ticks: u64,

    /// Give a parameter a value, such as friction=0.02
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,

    /// Hold left, right, up, down or fire, or any key of a program's. up:0..60 covers the steps that make rows 1 to 60
    #[arg(long, value_name = "KEY:FROM..TO")]
    pub hold: Vec<Hold>,

    /// The same seed and keys give the same game
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole, allow_hyphen_values = true)]
    pub seed: u64,

    /// Run on the rules that this Python file defines, with built-in ones for the rest
    #[arg(long, value_name = "FILE.py")]
    rules: Option<PathBuf>,
    /// Click on a program's field, on the step that makes that tick
    #[arg(long, value_name = "X,Y:TICK")]
    pub click: Vec<Click>,
    /// Press the button with this label, in a simplegui program
    #[arg(long, value_name = "BUTTON:TICK", allow_hyphen_values = true)]
    pub press: Vec<String>,
    /// Draw a program's last tick
    #[arg(long, value_name = "FILE.svg")]
    pub picture: Option<PathBuf>,
}

fn whole(text: &str) -> Result<u64, Failure> {
    text.trim().parse().map_err(|_| format!("write a whole number from 0 to {}", u64::MAX).into())
}

/// Streams the rows, and keeps none of them.
pub fn print(arguments: &Arguments, python: &Client, out: impl Write) -> Result<(), Failure> {
    let sources =
        arguments.rules.as_deref().map(|path| learners_rules(path, python)).transpose()?;
    if super::is_a_program(&arguments.scene) {
        let sources = sources.as_ref().map_or(&[][..], |sources| sources);
        return super::run_program::print(arguments, sources, python, out);
    }
    let scene: SceneId = arguments
        .scene
        .parse()
        .map_err(|why| format!("{why}, or a program whose name ends in .py"))?;
    if !(arguments.click.is_empty() && arguments.press.is_empty() && arguments.picture.is_none()) {
        return Err(
            "`--click`, `--press` and `--picture` are for a program, whose name ends in .py"
                .to_owned()
                .into(),
        );
    }
    for hold in &arguments.hold {
        find_name("key", hold.key.control_name(), Key::CONTROLS.map(Key::control_name))?;
    }
    let values = values(scene.info(), &arguments.set)?;
    let mut table = TableWriter::new(out, scene.info().own_names(), false, DecimalSign::Point)?;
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
            let job = RulesJob {
                run: 0,
                seed: arguments.seed,
                first_tick: next,
                state: state.clone(),
                values: values.clone(),
                steps: (next..=last).take(BATCH_TICKS).map(keys).collect(),
            };
            let Delivery::Rules(delivery) =
                pollster::block_on(python.fly(sources, Job::Rules(job.into())).reply())
            else {
                break;
            };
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

pub fn values(scene: &SceneInfo, set: &[String]) -> Result<Vec<f64>, Failure> {
    let mut settings = Vec::new();
    for setting in set {
        let malformed = || format!("`--set {setting}` is not NAME=VALUE, such as width=800");
        let (name, value) = setting.split_once('=').ok_or_else(malformed)?;
        let param = scene.param(name)?;
        settings.push((param, scene.params[param].parse(value)?));
    }
    Ok(scene.values_with(&settings))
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
