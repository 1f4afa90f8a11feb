//! All that differs between a desktop and a browser: files, threads, processes, time, the network and sound.
//!
//! `desktop` and `browser` offer the same names. What can be built on those is here, once.

#[cfg_attr(target_family = "wasm", path = "browser/mod.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
mod system;

mod store;
mod task;
mod worker;

pub use store::Store;
pub use system::*;
pub use task::Task;
pub use web_time::Instant;
pub use worker::{Retry, Stopped, Why, Worker, WorkerEnd, memory_in_use};

/// What a dialog is to ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Files,
    Folder,
}

/// A picture, ready to paint.
#[derive(Debug)]
pub struct Pixels {
    pub size: [usize; 2],
    /// Not premultiplied.
    pub rgba: Vec<u8>,
    /// The width that it is meant to be shown at, in points.
    pub width: f32,
}

/// No picture is kept with a side longer than this.
const LONGEST_SIDE: u32 = 1600;

/// A class's server answers a request for news within 20 seconds.
const REPLY_SECS: u64 = 40;

/// By the computer's clock and in its time zone, as RFC 3339.
pub fn date_and_time() -> String {
    chrono::Local::now().to_rfc3339_opts(chrono::SecondsFormat::Millis, false)
}

/// The text of a file: UTF-8, or whatever its byte-order mark says. `None` if it is neither.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    (!malformed).then(|| text.into_owned())
}

/// No more than the first `most` bytes of `source`.
pub fn read_at_most(source: impl std::io::Read, most: usize) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::io::Read::read_to_end(&mut source.take(most as u64), &mut bytes)?;
    Ok(bytes)
}
