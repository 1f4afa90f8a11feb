//! The cells that hold Python.

mod editor;
mod exercise;
mod indent;
mod playground;
pub mod report;
mod setting;

pub use editor::{Editor, Look};
pub use exercise::ExerciseView;
pub use playground::PlaygroundView;
