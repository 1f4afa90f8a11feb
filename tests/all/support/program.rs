//! The real program, run without a display.

use std::process::Command;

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
