//! The cells that hold Python.

mod editor;
mod exercise;
mod indent;
mod playground;
mod report;

pub use exercise::ExerciseView;
pub use playground::PlaygroundView;
