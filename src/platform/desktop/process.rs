//! A worker is this program started again, with its standard streams for a line.
#![expect(clippy::unused_async, reason = "in a browser, a worker has to be waited for")]

use std::io::{self, BufRead as _, BufReader, Write as _};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use cpu_time::ProcessTime;

use crate::platform::worker::{Heard, POLL};
use crate::platform::{Why, WorkerEnd, read_at_most};

/// The hidden command that makes the program a worker.
pub const WORKER_COMMAND: &str = "python-worker";
const STACK_BYTES: usize = 64 << 20;
/// The line that a worker sends for each [`POLL`] of processor time that it has used.
const PULSE: &str = "+";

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
        let (sender, lines) = mpsc::channel();
        let out = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        thread::spawn(move || {
            BufReader::new(out).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Ok(Self { child, lines })
    }

    pub fn send(&mut self, line: &str) {
        // A process that has died is found out by its closed output.
        self.child.stdin.as_mut().map(|input| input.write_all(format!("{line}\n").as_bytes()));
    }

    /// What comes next, or why nothing ever will.
    pub(in crate::platform) async fn listen(&mut self) -> Result<Heard, Why> {
        match self.lines.recv_timeout(POLL) {
            Ok(line) if line == PULSE => Ok(Heard::Worked),
            Ok(line) => Ok(Heard::Line(line)),
            Err(RecvTimeoutError::Timeout) => Ok(Heard::Nothing),
            Err(RecvTimeoutError::Disconnected) => Err(self.last_words()),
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
pub fn serve<S: FnMut(&str) + 'static>(start: fn(WorkerEnd) -> Option<S>) -> io::Result<()> {
    let end = WorkerEnd::open(say);
    let (sender, questions) = mpsc::channel::<String>();
    let busy = Arc::new(AtomicBool::new(false));
    let pulse = thread::spawn({
        let busy = Arc::clone(&busy);
        move || pulse(&busy)
    });
    let server = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let mut take = start(end)?;
        for question in questions {
            busy.store(true, Ordering::SeqCst);
            pulse.thread().unpark();
            take(&question);
            busy.store(false, Ordering::SeqCst);
        }
        Some(())
    })?;
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line)).ok();
        std::process::exit(0);
    });
    server.join().ok().flatten().ok_or_else(|| io::Error::other("the worker broke down"))
}

fn say(line: &str) {
    // If nobody is listening, the closed input is about to end the process.
    io::stdout().write_all(format!("{line}\n").as_bytes()).ok();
}

/// Reports the processor time that is used. It sleeps for as long as the worker is idle.
fn pulse(busy: &AtomicBool) {
    loop {
        thread::park();
        let (started, mut reported) = (ProcessTime::now(), POLL);
        while busy.load(Ordering::SeqCst) {
            thread::sleep(POLL / 2);
            while started.elapsed() >= reported {
                say(PULSE);
                reported += POLL;
            }
        }
    }
}
