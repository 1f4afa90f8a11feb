//! The real program, run without a display.

use std::process::Command;

use asteroids_lab::lesson::Course;
use asteroids_lab::python::{Client, rules};
use serde::Deserialize;
use tempfile::NamedTempFile;

pub fn python() -> Client {
    Client::new(env!("CARGO_BIN_EXE_asteroids-lab").as_ref(), || {})
}

pub fn program(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_asteroids-lab"));
    command.args(arguments.split_whitespace());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

/// The message of a call that must be refused with status 2 and no output.
#[track_caller]
pub fn refusal(arguments: &str) -> String {
    let output = program(arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{arguments}");
    assert!(output.stdout.is_empty(), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

#[derive(Debug, PartialEq)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<f64>>,
}

impl Table {
    pub fn column(&self, name: &str) -> Vec<f64> {
        let index = self.header.iter().position(|column| column == name).unwrap();
        self.rows.iter().map(|row| row[index]).collect()
    }

    pub fn last(&self, name: &str) -> f64 {
        *self.column(name).last().unwrap()
    }
}

/// What `asteroids-lab run` prints. Each `name=value` is passed with `--set`.
#[track_caller]
pub fn run(arguments: &str) -> Table {
    let words = arguments.split_whitespace();
    let words: Vec<String> = words
        .map(|word| if word.contains('=') { format!("--set={word}") } else { word.to_owned() })
        .collect();
    let output = program(&format!("run {}", words.join(" "))).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut csv = csv::Reader::from_reader(output.stdout.as_slice());
    Table {
        header: csv.headers().unwrap().iter().map(str::to_owned).collect(),
        rows: csv.deserialize().map(Result::unwrap).collect(),
    }
}

pub fn python_file(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::with_suffix(".py").unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

/// A line of `check --json`.
#[derive(Debug, Deserialize)]
pub struct Checked {
    pub rule: Option<String>,
    pub passed: bool,
    pub mistake: Option<String>,
    pub message: String,
    pub line: Option<usize>,
}

#[track_caller]
pub fn check(code: impl AsRef<[u8]>) -> Vec<Checked> {
    let output = program("check --json").arg(python_file(code).path()).output().unwrap();
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let lines: Vec<Checked> = lines.map(Result::unwrap).collect();
    assert_eq!(output.status.code(), Some(lines.iter().any(|line| !line.passed).into()));
    lines
}

/// The course's solution for each of the fourteen rules, by name.
pub fn solutions() -> Vec<(String, String)> {
    let course = Course::built_in();
    let specs = course.exercises().map(|(_, exercise)| &exercise.spec);
    let specs = specs.filter(|spec| rules::is_rule(&spec.name));
    specs.map(|spec| (spec.name.clone(), spec.solution.clone())).collect()
}
