//! All the tests, in one binary, since each binary takes its own time to link.
#![expect(clippy::unwrap_used, reason = "a test's helpers may panic as the test itself may")]

mod access;
mod authoring;
mod challenges;
mod checks;
mod class;
mod command_line;
mod exercises;
mod export;
mod expressions;
mod game_endurance;
mod game_faults;
mod game_presets;
mod game_rules;
mod game_tab;
mod known_values;
mod labs;
mod learners;
mod lessons;
mod links;
mod monkey;
mod my_rules;
mod notebook;
mod numbers;
mod pong;
mod predictions;
mod python_limits;
mod real_window;
mod saucers;
mod saving;
mod sound;
mod support;
mod timeline;
mod workbook;
