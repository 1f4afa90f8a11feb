//! Learners' Python. It runs only in a worker, which [`Client`] speaks to and [`server`] is.

mod answer_key;
mod client;
mod explain;
mod judge;
mod mutants;
mod player;
mod pointer;
mod protocol;
pub mod rules;
mod server;
mod survey;
mod tree;
mod vm;

pub use client::{AwaitedTicks, Client, Pending, check_in_turn};
pub use protocol::{
    AnswerKeys, CaseResult, Ran, Reply, Source, Survey, Survivor, Survivors, Verdict,
};
pub use server::server;

pub use crate::sim::Problem;

/// Of one cell or file.
pub const MAX_SOURCE_BYTES: usize = 64 << 10;
