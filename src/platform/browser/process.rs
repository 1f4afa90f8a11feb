//! A worker is a Web Worker that runs the second module.

use std::io;
use std::path::Path;
use std::time::Duration;

use wasm_bindgen::JsCast as _;

use super::{host, io_error};
use crate::platform::Why;

pub struct Process(host::Python);

impl Process {
    /// The first start waits for the download.
    pub async fn start(_: &Path) -> io::Result<Self> {
        Ok(Self(host::start_python().await.map_err(io_error)?.unchecked_into()))
    }

    pub fn send(&mut self, line: &str) {
        self.0.send(line);
    }

    /// The next line, if one comes within `patience`, or why none ever will.
    pub async fn listen(&mut self, patience: Duration) -> Result<Option<String>, Why> {
        let heard = self.0.listen(1e3 * patience.as_secs_f64()).await;
        heard
            .map(|line| line.as_string())
            .map_err(|words| why(&words.as_string().unwrap_or_default()))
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
        self.0.stop();
    }
}
