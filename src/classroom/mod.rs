//! A learner's work, and keeping it safe.

mod desk;
mod workbook;

pub use desk::{Desk, SaveState};
pub use workbook::{Answers, Place, Progress, Tab, Theme, Unreadable, Workbook};
