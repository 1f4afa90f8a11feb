//! A worker is this program started again, with its standard streams for a line.
#![expect(clippy::unused_async, reason = "in a browser, a worker has to be waited for")]

use std::io::{self, BufRead as _, BufReader, Write as _};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::platform::{Line, Why, read_at_most};

/// The hidden command that makes the program a worker.
pub const WORKER_COMMAND: &str = "python-worker";
const STACK_BYTES: usize = 64 << 20;

pub struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    pub async fn start(program: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.arg(WORKER_COMMAND).env("RUST_BACKTRACE", "0");
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let ((sender, lines), out) =
            (mpsc::channel(), child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        thread::spawn(move || {
            BufReader::new(out).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Ok(Self { child, lines })
    }

    pub fn send(&mut self, line: &str) {
        // A process that has died is found out by its closed output.
        self.child.stdin.as_mut().map(|input| input.write_all(format!("{line}\n").as_bytes()));
    }

    /// The next line, if one comes within `patience`, or why none ever will.
    pub async fn listen(&mut self, patience: Duration) -> Result<Option<String>, Why> {
        match self.lines.recv_timeout(patience) {
            Err(RecvTimeoutError::Disconnected) => Err(self.last_words()),
            line => Ok(line.ok()),
        }
    }

    /// Rust's runtime says why it aborts.
    fn last_words(&mut self) -> Why {
        let words = self.child.stderr.as_mut().and_then(|words| read_at_most(words, 1 << 16).ok());
        let words = String::from_utf8_lossy(words.as_deref().unwrap_or_default());
        match words {
            _ if words.contains("memory allocation") || words.contains("capacity overflow") => {
                Why::TooMuchMemory
            }
            _ if words.contains("overflowed its stack") => Why::TooDeep,
            _ => Why::Broken("it ended without an answer".to_owned()),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only for a process that has already gone.
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// Makes this process a worker, until the program that asks has gone. It then ends at once, even
/// in an endless loop. `start` gives what takes each question.
pub fn serve<S: FnMut(&str) + 'static>(start: fn(Line) -> Option<S>) -> io::Result<()> {
    // If nobody is listening, the closed input is about to end the process.
    let line = Line::open(|line| drop(io::stdout().write_all(format!("{line}\n").as_bytes())));
    let (sender, questions) = mpsc::channel::<String>();
    let server = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        start(line).map(|mut take| questions.iter().for_each(|question| take(&question)))
    })?;
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line)).ok();
        std::process::exit(0);
    });
    server.join().ok().flatten().ok_or_else(|| io::Error::other("the worker broke down"))
}
