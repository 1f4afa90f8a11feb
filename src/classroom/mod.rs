//! A learner's work and keeping it safe, set-up links, a class's hand-ins, and the live class.

mod autosaver;
pub mod class;
mod computer;
mod document;
mod format_1;
pub mod game_session;
mod join;
pub mod link;
pub mod live;
mod open_workbook;
mod preferences;
mod program_link;
mod remarks;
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
pub use remarks::{Feedback, Remark, Remarks};
pub use sliders::{SharedSetup, Sliders};
pub use work::{
    FINAL_TRY, Kinship, MOST_PROGRAMS, Progress, QUIZ_TRY, Score, StoredProgram, Strays, Try, Work,
    WorkEvent, alphabetical, fresh_program_key, is_a_program_key, name_key, round_key,
};
pub use workbook::{Timestamp, Workbook};
