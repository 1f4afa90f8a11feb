//! All that a browser would do differently: files, threads, processes, time, sound output and chance.

mod folder;
mod speaker;
mod store;
mod task;
mod worker;

use std::hash::{BuildHasher as _, RandomState};

pub use folder::{Folder, Watch};
pub use speaker::Speaker;
pub use store::Store;
pub use task::Task;
pub use worker::{Awaited, Line, Stopped, Stopwatch, WORKER_COMMAND, Why, Worker};

/// A seed that differs from call to call.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// The text of a file: UTF-8, or whatever its byte-order mark says. `None` if it is neither.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    (!malformed).then(|| text.into_owned())
}
