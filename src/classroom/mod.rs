//! A learner's work and keeping it safe, set-up links, and a class's hand-ins.

mod autosaver;
pub mod class;
mod computer;
mod document;
mod format_1;
pub mod game_session;
mod join;
pub mod link;
mod open_workbook;
mod preferences;
mod program_link;
pub mod roster;
mod sliders;
mod work;
mod workbook;
mod workbook_file;

pub use autosaver::SaveState;
pub use computer::{Computer, HighScore};
pub use document::{MAX_BYTES, SaveError, Unreadable};
pub use join::{Author, Join};
pub use link::Link;
pub use open_workbook::{Claim, OpenWorkbook, Opened, Replaced};
pub use preferences::{GameSettings, Place, Preferences, Tab, Theme};
pub use program_link::SharedProgram;
pub use sliders::{SharedSetup, Sliders};
pub use work::{
    FINAL_TRY, Kinship, MOST_PROGRAMS, Progress, QUIZ_TRY, Score, StoredProgram, Strays, Try, Work,
    WorkEvent, alphabetical, fresh_program_key, name_key,
};
pub use workbook::{Timestamp, Workbook};
