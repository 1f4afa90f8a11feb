//! A process or a Web Worker that answers each line with a line, and is killed if it falls silent.
//!
//! A line that starts with [`NOTE`] is not the answer: it says what the worker is about to do, and
//! shows that it is alive.

use std::path::{Path, PathBuf};
use std::time::Duration;

use async_channel::Sender;

use super::system::Process;
use super::{Instant, Task};

const NOTE: char = '.';
const POLL: Duration = Duration::from_millis(50);
/// A second. Polls are counted, so that no worker is blamed for the time that a laptop slept.
const LONGEST_SILENCE_POLLS: u32 = 20;
/// Also covers starting up, which a busy machine may be slow to do.
const LONGEST_ANSWER: Duration = Duration::from_secs(10);
const MOST_MEMORY: usize = 256 << 20;

/// Counts what is allocated, so that a worker can be held to a limit on any system.
#[global_allocator]
static ALLOCATOR: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, usize::MAX);

/// Why there is no answer, with the worker's last note.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stopped {
    pub why: Why,
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Why {
    TooSlow,
    TooMuchMemory,
    TooDeep,
    /// It could not be started, or it broke down in some other way.
    Broken(String),
}

impl From<Why> for Stopped {
    fn from(why: Why) -> Self {
        Self { why, note: String::new() }
    }
}

type Answer = Result<String, Stopped>;

struct Question {
    line: String,
    answer: Sender<Answer>,
}

/// It is started by the first question, and again after each time that it is stopped.
#[derive(Debug)]
pub struct Worker(Sender<Question>);

impl Worker {
    /// `wake` is called when an answer has come.
    pub fn new(program: &Path, wake: impl Fn() + Send + 'static) -> Self {
        let (questions, queue) = async_channel::unbounded::<Question>();
        let program: PathBuf = program.to_owned();
        super::spawn(async move || {
            let mut process = None;
            while let Ok(question) = queue.recv().await {
                if question.answer.is_closed() {
                    continue;
                }
                let used = process.is_some();
                let mut answer = ask(&mut process, &program, &question).await;
                // Earlier code may have left the memory full, and this code is not to blame for that.
                if used && answer.as_ref().is_err_and(|stopped| stopped.why == Why::TooMuchMemory) {
                    answer = ask(&mut process, &program, &question).await;
                }
                if question.answer.try_send(answer).is_ok() {
                    wake();
                }
            }
        });
        Self(questions)
    }

    /// Dropping the task withdraws the question.
    pub fn ask(&self, line: String) -> Task<Answer> {
        let (answer, task) = Task::promised();
        // If the queue has gone, the closed channel says so to whoever waits.
        self.0.try_send(Question { line, answer }).ok();
        task
    }
}

/// Leaves `process` empty if it had to be stopped.
async fn ask(process: &mut Option<Process>, program: &Path, question: &Question) -> Answer {
    let mut running = match process.take() {
        Some(running) => running,
        None => Process::start(program).await.map_err(|error| Why::Broken(error.to_string()))?,
    };
    running.send(&question.line);
    let (asked, mut silent_polls, mut note) = (Instant::now(), None, String::new());
    let why = loop {
        match running.listen(POLL).await {
            Ok(Some(line)) if line.starts_with(NOTE) => {
                (silent_polls, note) = (Some(0), line[1..].to_owned())
            }
            Ok(Some(line)) => {
                *process = Some(running);
                return Ok(line);
            }
            Ok(None) => silent_polls = silent_polls.map(|polls| polls + 1),
            Err(why) => break why,
        }
        let withdrawn = question.answer.is_closed() && asked.elapsed() > 4 * POLL;
        if withdrawn
            || asked.elapsed() > LONGEST_ANSWER
            || silent_polls >= Some(LONGEST_SILENCE_POLLS)
        {
            break Why::TooSlow;
        }
    };
    Err(Stopped { why, note })
}

/// The worker's own end of the line.
pub struct Line {
    send: fn(&str),
    last_note: Option<(String, Instant)>,
}

impl Line {
    /// From here on, the worker is held to its limit of memory.
    pub fn open(send: fn(&str)) -> Self {
        // That fails only if the limit has been passed already, and nothing has run yet.
        ALLOCATOR.set_limit(MOST_MEMORY).ok();
        Self { send, last_note: None }
    }

    /// Says what is about to be done. It costs next to nothing if that was just said.
    pub fn note(&mut self, note: &str) {
        let just_said = |(said, at): &(String, Instant)| said == note && at.elapsed() < POLL / 5;
        if !self.last_note.as_ref().is_some_and(just_said) {
            self.last_note = Some((note.to_owned(), Instant::now()));
            (self.send)(&format!("{NOTE}{note}"));
        }
    }

    pub fn answer(&mut self, line: &str) {
        self.last_note = None;
        (self.send)(line);
    }
}
