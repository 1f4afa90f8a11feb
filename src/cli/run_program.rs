//! `run FILE.py`.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use super::Failure;
use super::run::{self, Arguments};
use crate::authoring::export;
use crate::python::{Client, Source};
use crate::quantity::find_name;
use crate::sim::program::drawing::{Control, Form};
use crate::sim::program::{Program, constants};
use crate::sim::table::{DecimalSign, TableWriter};
use crate::sim::{Ending, Event, Hold, Inputs, Run, SceneInfo, Units};
use crate::ui::theme::Palette;

/// This many ticks are asked for at a time.
const BATCH_TICKS: usize = 600;

struct Press {
    label: String,
    tick: usize,
}

fn press(text: &str) -> Result<Press, Failure> {
    let read = text.rsplit_once(':').and_then(|(label, tick)| {
        Some(Press { label: label.to_owned(), tick: tick.trim().parse().ok()? })
    });
    Ok(read.filter(|press| press.tick > 0).ok_or_else(|| {
        format!("`--press {text}` is not BUTTON:TICK with a tick of 1 or more, such as Restart:10")
    })?)
}

/// Streams the rows. What the program prints goes to standard error.
pub fn print(
    arguments: &Arguments,
    sources: &[Source],
    python: &Client,
    out: impl Write,
) -> Result<(), Failure> {
    let program = Program::new(&super::check::read(Path::new(&arguments.scene))?);
    let params = constants::of(&program.code).iter().map(constants::Constant::param).collect();
    let scene =
        Arc::new(SceneInfo::of_program(&arguments.scene, program, params, Units::default()));
    let presses = arguments.press.iter().map(|text| press(text)).collect::<Result<Vec<_>, _>>()?;
    if arguments.picture.as_ref().is_some_and(|file| {
        !file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
    }) {
        return Err("`--picture` writes SVG, so give it a name that ends in .svg"
            .to_owned()
            .into());
    }
    let picture =
        arguments.picture.as_deref().map(|file| super::destination(file, "svg")).transpose()?;
    let inputs = Inputs::new(arguments.seed, run::values(&scene, &arguments.set)?);
    let mut run =
        pollster::block_on(python.complete(Run::on_learners_rules(&scene, inputs), sources));
    let names: Vec<String> = run.scene().own_names().map(str::to_owned).collect();
    let mut table = run
        .has_begun()
        .then(|| TableWriter::new(out, names.iter().map(String::as_str), false, DecimalSign::Point))
        .transpose()?;
    let (mut next, last) = (0, usize::try_from(arguments.ticks).unwrap_or(usize::MAX));
    while let Some(table) = &mut table {
        for (_, text) in run.printed().filter(|(tick, _)| *tick >= next) {
            let text = text.replace(|c: char| c.is_control() && !c.is_whitespace(), " ");
            write!(io::stderr(), "{text}").ok();
        }
        let failed =
            if let Some(Ending::Error { tick, .. }) = run.ending() { *tick } else { usize::MAX };
        for tick in next..failed.min(run.last() + 1) {
            let variables = &run.row(tick)[crate::sim::Column::COMMON.len()..];
            table.row(tick, &variables[..names.len()], None)?;
        }
        next = run.last() + 1;
        if run.ending().is_some() || next > last {
            break;
        }
        if !run.is_waiting() {
            ask(&mut run, arguments, &presses, last)?;
        }
        if let Some(job) = run.job() {
            run.deliver(pollster::block_on(python.fly(sources, job).reply()), |_| {});
        }
    }
    table.map(TableWriter::finish).transpose()?;
    if let Some((folder, name)) = picture.filter(|_| run.has_begun()) {
        let svg =
            export::of_program(&run, run.last(), |ink| Palette::DARK.paint(ink.into()).to_hex());
        folder
            .write(&name, svg.as_bytes())
            .map_err(|error| format!("{} cannot be written: {error}", folder.locate(&name)))?;
    }
    conclude(&run)
}

/// Asks for the next ticks, up to the next press. Which buttons there are is known only from the tick before.
fn ask(
    run: &mut Run,
    arguments: &Arguments,
    presses: &[Press],
    last: usize,
) -> Result<(), Failure> {
    let next = run.last() + 1;
    let buttons: Vec<String> = run
        .drawing(next - 1)
        .filter_map(|drawn| {
            if let Form::Control(Control::Button(label)) = drawn.form { Some(label) } else { None }
        })
        .collect();
    let mut events = Vec::new();
    for press in presses.iter().filter(|press| press.tick == next) {
        let label =
            &buttons[find_name("button", &press.label, buttons.iter().map(|label| label.trim()))?];
        events.push(Event::Press { label: label.clone(), earlier: 0 });
    }
    let later_presses = presses.iter().map(|press| press.tick - 1).filter(|&tick| tick >= next);
    for tick in next..=later_presses.fold(last.min(next + BATCH_TICKS), usize::min) {
        let clicks = arguments.click.iter().filter(|click| click.tick == tick);
        events.extend(clicks.map(|click| Event::Click(click.at)));
        let keys = Hold::keys_at(&arguments.hold, tick - 1);
        run.step_with(keys, &std::mem::take(&mut events));
    }
    Ok(())
}

fn conclude(run: &Run) -> Result<(), Failure> {
    for advice in run.advice() {
        writeln!(io::stderr(), "note: {}", advice.in_words()).ok();
    }
    match run.ending() {
        Some(Ending::Error { tick, why }) => {
            let line = why.line.map(|line| format!("line {line}, ")).unwrap_or_default();
            Err(Failure::Program(format!("{line}tick {tick}: {}", why.message)))
        }
        Some(Ending::Stopped(words)) => {
            writeln!(io::stderr(), "Stopped on tick {}. {words}", run.last()).ok();
            Ok(())
        }
        _ => Ok(()),
    }
}
