//! A worker is a Web Worker that runs the second module.

use std::io;
use std::path::Path;
use std::time::Duration;

use wasm_bindgen::JsCast as _;

use super::{host, io_error};
use crate::platform::worker::{Heard, POLL};
use crate::platform::{Instant, Why};

/// A browser does not tell a worker's processor time, so waiting is counted instead. This many times as
/// much is allowed, for slower code on a small and busy machine.
const SLOWNESS: u32 = 4;

pub struct Process {
    python: host::Python,
    /// And not yet reported as work.
    waited: Duration,
}

impl Process {
    /// The first start waits for the download.
    pub async fn start(_: &Path) -> io::Result<Self> {
        let python = host::start_python().await.map_err(io_error)?.unchecked_into();
        Ok(Self { python, waited: Duration::ZERO })
    }

    pub fn send(&mut self, line: &str) {
        self.python.send(line);
    }

    /// What comes next, or why nothing ever will.
    pub(in crate::platform) async fn listen(&mut self) -> Result<Heard, Why> {
        if self.waited >= SLOWNESS * POLL {
            self.waited -= SLOWNESS * POLL;
            return Ok(Heard::Worked);
        }
        let started = Instant::now();
        let heard = self.python.listen(1e3 * POLL.as_secs_f64()).await;
        // A wait that was longer than was asked for is a pause.
        self.waited += started.elapsed().min(POLL);
        let heard = heard.map_err(|words| why(&words.as_string().unwrap_or_default()))?;
        Ok(heard.as_string().map_or(Heard::Nothing, Heard::Line))
    }
}

/// A panic says so. A module that traps without one has been refused memory, or has run off one of its two stacks.
fn why(words: &str) -> Why {
    let says = |parts: &[&str]| parts.iter().any(|part| words.contains(part));
    match () {
        () if says(&["capacity overflow"]) => Why::TooMuchMemory,
        () if says(&["panicked"]) => Why::Broken("it ended without an answer".to_owned()),
        () if says(&["call stack", "recursion", "out of bounds"]) => Why::TooDeep,
        () if says(&["nreachable"]) => Why::TooMuchMemory,
        () => Why::Broken(words.to_owned()),
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.python.stop();
    }
}
