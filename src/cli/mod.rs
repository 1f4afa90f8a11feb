//! The command line. Results go to standard output and messages to standard error.

mod list;
mod run;
mod window;

use std::io::{self, Write as _};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::lesson::Course;

/// A notebook that teaches the mathematics of 2D games, and ends in a full Asteroids.
///
/// With no command, it opens the window where you left off.
#[derive(Parser)]
#[command(name = "asteroids-lab", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    /// The folder in which work is saved [default: your own data folder]
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the window at a lesson or at the game
    Open {
        /// A lesson's id, or `game`
        place: String,
    },
    /// List the lessons, and the scenes with their parameters
    List,
    /// Run a scene without a window, and print a row of CSV for each tick
    Run(run::Arguments),
}

/// Why a command gave up.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    WrongCall(String),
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
    let Arguments { command, data } = Arguments::parse();
    let outcome = match command {
        None => window::open(Course::built_in(), None, data.as_deref()),
        Some(Command::Open { place }) => {
            window::open(Course::built_in(), Some(&place), data.as_deref())
        }
        Some(Command::List) => {
            list::print(&Course::built_in(), io::stdout().lock()).map_err(Failure::from)
        }
        Some(Command::Run(arguments)) => run::print(&arguments, io::stdout().lock()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            // With standard error gone as well, the status is all that can be said.
            writeln!(io::stderr(), "error: {failure}").ok();
            ExitCode::from(2)
        }
    }
}
