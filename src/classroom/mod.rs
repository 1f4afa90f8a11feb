//! A learner's work, and keeping it safe.

mod desk;
mod workbook;

pub use desk::{Desk, SaveState};
pub use workbook::{Place, Tab, Theme, Unreadable, Workbook};
