//! Learners' Python. It runs only in a worker, which [`Client`] speaks to and [`server`] is.

mod client;
mod explain;
mod judge;
mod protocol;
pub mod rules;
mod server;
mod vm;

pub use client::{Client, Pending, check_in_turn};
pub use protocol::{AnswerKeys, Case, Flight, Problem, Ran, Reply, Source, Verdict};
pub use server::server;

/// Of one cell or file.
pub const MAX_SOURCE_BYTES: usize = 64 << 10;
