//! A learner's work, and keeping it safe.

mod desk;
mod document;
mod machine;
mod workbook;

pub use desk::{Desk, SaveState};
pub use document::{MAX_BYTES, Unreadable};
pub use machine::{HighScore, Machine};
pub use workbook::{Answers, GameSettings, Place, Progress, Tab, Theme, Workbook};
