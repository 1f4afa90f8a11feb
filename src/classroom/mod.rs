//! A learner's work and keeping it safe, set-up links, and a class's hand-ins.

mod binder;
pub mod class;
mod computer;
mod desk;
mod document;
pub mod link;
mod merge;
mod sliders;
mod workbook;

pub use computer::{Computer, HighScore};
pub use desk::{Desk, Loan, Replaced, SaveState};
pub use document::{MAX_BYTES, Unreadable};
pub use link::Link;
pub use workbook::{Answers, GameSettings, Place, Progress, Tab, Theme, Workbook};
