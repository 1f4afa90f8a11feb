//! The command line. Results go to standard output and messages to standard error.

mod check;
mod export;
mod lessons;
mod list;
mod report;
mod run;
mod run_program;
mod serve;
mod window;

use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::lesson::Course;
use crate::platform::{self, Folder, Store, WORKER_COMMAND};
use crate::python::{self, Client};

const EXAMPLES: &str = "\
Examples:
  asteroids-lab open friction --no-game
  asteroids-lab report hand-ins.zip --output gradebook.csv
  asteroids-lab serve period-3
  asteroids-lab export handouts
  asteroids-lab open lander.py
  asteroids-lab run ship --set friction=0.02 --hold up:0..60

The exit status is 0 for success, 1 for a failed check, and 2 for a wrong call or unusable input.";

/// A notebook that teaches the mathematics of 2D games, and ends in a full Asteroids.
///
/// With no command, it opens the window where you left off.
#[derive(Parser)]
#[command(name = "asteroids-lab", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    /// The folder in which work is saved [default: your own data folder]
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,

    /// A folder of lessons to add to the course. One with a built-in id replaces it
    #[arg(long, global = true, value_name = "DIR")]
    lessons: Option<PathBuf>,

    /// Put the Game tab away until the window is closed
    #[arg(long, global = true)]
    no_game: bool,
    #[command(flatten)]
    network: serve::NetworkArguments,
}

#[derive(Subcommand)]
enum Command {
    /// Open the window at a lesson, a tab, a link or a program
    Open {
        /// A lesson's id or number, `game`, `studio`, `class`, a link from Share, a class's link, or FILE.py
        place: String,
    },
    /// List the lessons, and the scenes with their parameters
    List,
    /// Run a scene or a program without a window, and print a row of CSV for each tick
    Run(run::Arguments),
    /// Judge each rule that a Python file defines
    Check {
        #[arg(value_name = "FILE.py")]
        file: PathBuf,
        /// Print one JSON object for each rule
        #[arg(long)]
        json: bool,
    },
    /// Check a class's hand-ins again, and print the gradebook as CSV
    Report(report::Arguments),
    /// Run a live class with no window, and keep it in a folder
    Serve { dir: PathBuf },
    /// Write the course as printable HTML, with a teacher's copy
    Export { dir: PathBuf },
    #[command(name = WORKER_COMMAND, hide = true)]
    Worker,
    /// Check a lesson, a folder of them, or the built-in course
    Lint { dir: Option<PathBuf> },
    /// Copy the built-in lessons into a folder, as a start for your own
    CopyLessons {
        dir: PathBuf,
        /// Take the answers out of the quizzes, for giving to learners. It copies those of --lessons too
        #[arg(long)]
        no_answers: bool,
    },
    /// Print a summary of the licences, and where the source is
    Notices,
}

/// Why a command gave up.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    WrongCall(String),
    #[error(transparent)]
    Value(#[from] crate::quantity::BadValue),
    #[error(transparent)]
    Link(#[from] crate::classroom::link::BadLink),
    #[error("{0} to put right")]
    Found(usize),
    #[error(transparent)]
    Rule(#[from] crate::physics::RuleError),
    #[error("{0}")]
    Program(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::WrongCall(message)
    }
}

impl From<csv::Error> for Failure {
    fn from(error: csv::Error) -> Self {
        match error.into_kind() {
            csv::ErrorKind::Io(error) => Self::Output(error),
            other => Self::Output(io::Error::other(format!("{other:?}"))),
        }
    }
}

pub fn main() -> ExitCode {
    match perform(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            // With standard error gone as well, the status is all that can be said.
            writeln!(io::stderr(), "error: {failure}").ok();
            match failure {
                Failure::Found(_) | Failure::Rule(_) | Failure::Program(_) => ExitCode::from(1),
                _ => ExitCode::from(2),
            }
        }
    }
}

fn perform(
    Arguments { command, data, lessons, no_game, network }: Arguments,
) -> Result<(), Failure> {
    let (data, lessons, out) = (data.as_deref(), lessons.as_deref(), io::stdout());
    let program = std::env::current_exe()
        .map_err(|error| format!("the program cannot find itself: {error}"))?;
    let network = network.into();
    let python = || Client::new(&program, || {});
    let window = |place| {
        let (network, program) = (&network, &program);
        window::open(window::Options { place, lessons, data, no_game, network, program })
    };
    match &command {
        None => window(None),
        Some(Command::Open { place }) => window(Some(place)),
        Some(Command::List) => Ok(list::print(&lessons::load(lessons)?, out.lock())?),
        Some(Command::Run(arguments)) => run::print(arguments, &python(), out.lock()),
        Some(Command::Check { file, json }) => {
            check::print(file, *json, &lessons::load(lessons)?, &python(), out.lock())
        }
        Some(Command::Report(arguments)) => {
            // With no home folder there are no kept lessons, which is no reason not to mark.
            let store = if data.is_some() { Some(window::store(data)?) } else { Store::of_user() };
            let course = store.as_ref().map_or_else(Course::built_in, Course::kept_in);
            let course = course.with(lessons::read(lessons)?);
            report::print(arguments, course, store.as_ref(), &program, out.lock())
        }
        Some(Command::Export { dir }) => {
            export::write(dir, &lessons::load(lessons)?, &python(), out.lock())
        }
        Some(Command::Serve { dir }) => serve::run(dir, lessons, &network, out),
        Some(Command::Worker) => Ok(platform::serve(python::server)?),
        Some(Command::Lint { dir }) => {
            lessons::lint(dir.as_deref().or(lessons), &python(), out.lock())
        }
        Some(Command::Notices) => Ok(write!(out.lock(), "{}", crate::NOTICES)?),
        Some(Command::CopyLessons { dir, no_answers: false }) => {
            lessons::copy(dir, &lessons::built_in(), out.lock())
        }
        Some(Command::CopyLessons { dir, no_answers: true }) => {
            lessons::copy(dir, &lessons::without_answers(lessons)?, out.lock())
        }
    }
}

/// No more than the first `most` bytes of a file that the command line names.
fn read_file(path: &Path, most: usize) -> std::io::Result<Vec<u8>> {
    platform::read_at_most(std::fs::File::open(path)?, most)
}

fn is_a_program(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
}

/// Only a file with this `extension` is ever replaced, so that a slip cannot cost a hand-in or a program.
fn destination(file: &Path, extension: &str) -> Result<(Folder, String), Failure> {
    if file.exists() && !file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)) {
        let kind = extension.to_uppercase();
        return Err(format!(
            "{} is already there, and is no {kind} file. Name another",
            file.display()
        )
        .into());
    }
    let folder = file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    Ok((Folder::at(folder), file.file_name().unwrap_or_default().to_string_lossy().into_owned()))
}
