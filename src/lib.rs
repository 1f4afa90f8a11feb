//! Asteroids Lab: a notebook that teaches the mathematics of 2D games.
//!
//! Each module may use only those listed after it. `docs/architecture.md` says what they do.

#[cfg(not(target_family = "wasm"))]
pub mod cli;

pub mod ui;

pub mod classroom;

pub mod authoring;

pub mod figure;

pub mod python;

pub mod lesson;

pub mod sound;

pub mod sim;

pub mod game;

pub mod physics;

pub mod keys;

pub mod quantity;

pub mod platform;

/// The credits and the terms that go with any built program.
pub const NOTICES: &str = include_str!("../NOTICES.md");
