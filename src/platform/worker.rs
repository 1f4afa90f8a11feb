//! A process or a Web Worker that answers each line with a line, and is killed if it works too long.
//!
//! It is held to the work that it has done, never to the time that has passed. So a pause, a sleeping
//! laptop or a busy machine stops nothing.

use std::path::{Path, PathBuf};
use std::time::Duration;

use async_channel::Sender;

use super::system::Process;
use super::{Instant, Task};

/// A line that starts with one of these is not the answer. See [`WorkerEnd`].
const NOTE: char = '.';
const PROGRESS: char = ':';
const GAVE_UP: char = '!';

/// How long a worker is listened to at a time, and how much work one [`Heard::Worked`] stands for.
pub(super) const POLL: Duration = Duration::from_millis(50);
/// A second between notes, and thirty for an answer.
const MOST_WORK_AT_ONCE: u32 = 20;
const MOST_WORK: u32 = 600;
/// Two minutes without an answer or any work.
const MOST_IDLE_POLLS: u32 = 2400;
const MOST_MEMORY: usize = 256 << 20;

/// Counts what is allocated, so that a worker can be held to a limit on any system.
#[global_allocator]
static ALLOCATOR: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, usize::MAX);

pub(super) enum Heard {
    Line(String),
    Worked,
    Nothing,
}

/// Why there is no answer, with the worker's last note and its last progress since then.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stopped {
    pub why: Why,
    pub note: String,
    pub progress: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Why {
    TooSlow,
    /// It passed a limit of its own, and stopped itself.
    GaveUp,
    TooMuchMemory,
    TooDeep,
    /// It could not be started, or it broke down in some other way.
    Broken(String),
}

impl From<Why> for Stopped {
    fn from(why: Why) -> Self {
        Self { why, note: String::new(), progress: String::new() }
    }
}

type Answer = Result<String, Stopped>;

/// When a question that was stopped is asked again, of a fresh worker.
pub enum Retry {
    /// It is about what only the old worker held.
    Never,
    /// Earlier code may have left the memory full, and this code is not to blame for that.
    IfMemoryIsFull,
    /// Then, and after that this line is asked in its place, whatever stopped it.
    With(String),
}

/// In bytes.
pub fn memory_in_use() -> usize {
    ALLOCATOR.allocated()
}

struct Question {
    line: String,
    retry: Retry,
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
                let used = process.is_some() && !matches!(question.retry, Retry::Never);
                let mut answer =
                    ask(&mut process, &program, &question.line, &question.answer).await;
                if used && answer.as_ref().is_err_and(|stopped| stopped.why == Why::TooMuchMemory) {
                    answer = ask(&mut process, &program, &question.line, &question.answer).await;
                }
                if let Retry::With(fallback) = &question.retry
                    && answer.is_err()
                    && !question.answer.is_closed()
                {
                    answer = ask(&mut process, &program, fallback, &question.answer).await;
                }
                if question.answer.try_send(answer).is_ok() {
                    wake();
                }
            }
        });
        Self(questions)
    }

    /// Dropping the task withdraws the question.
    pub fn ask(&self, line: String, retry: Retry) -> Task<Answer> {
        let (answer, task) = Task::promised();
        // If the queue has gone, the closed channel says so to whoever waits.
        self.0.try_send(Question { line, retry, answer }).ok();
        task
    }
}

/// Leaves `process` empty if it had to be killed.
async fn ask(
    process: &mut Option<Process>,
    program: &Path,
    line: &str,
    asker: &Sender<Answer>,
) -> Answer {
    let mut running = match process.take() {
        Some(running) => running,
        None => Process::start(program).await.map_err(|error| Why::Broken(error.to_string()))?,
    };
    running.send(line);
    let (mut note, mut progress) = (String::new(), String::new());
    let (mut work, mut work_at_note, mut idle_polls) = (0, 0, 0);
    let why = loop {
        match running.listen().await {
            Ok(Heard::Line(line)) => match line.chars().next() {
                Some(NOTE) => {
                    line[1..].clone_into(&mut note);
                    progress.clear();
                    work_at_note = work;
                }
                Some(PROGRESS) => line[1..].clone_into(&mut progress),
                Some(GAVE_UP) => {
                    *process = Some(running);
                    line[1..].clone_into(&mut progress);
                    break Why::GaveUp;
                }
                _ => {
                    *process = Some(running);
                    return Ok(line);
                }
            },
            Ok(Heard::Worked) => {
                work += 1;
                idle_polls = 0;
            }
            Ok(Heard::Nothing) => idle_polls += 1,
            Err(why) => break why,
        }
        let withdrawn = asker.is_closed() && work >= 4;
        if withdrawn || work > MOST_WORK || work - work_at_note > MOST_WORK_AT_ONCE {
            break Why::TooSlow;
        }
        if idle_polls > MOST_IDLE_POLLS {
            break Why::Broken("it has stopped responding".to_owned());
        }
    };
    Err(Stopped { why, note, progress })
}

/// The worker's own end of the line.
pub struct WorkerEnd {
    send: fn(&str),
    last_note: String,
    last_sent: Instant,
}

impl WorkerEnd {
    /// From here on, the worker is held to its limit of memory.
    pub fn open(send: fn(&str)) -> Self {
        // That fails only if the limit has been passed already, and nothing has run yet.
        ALLOCATOR.set_limit(MOST_MEMORY).ok();
        Self { send, last_note: String::new(), last_sent: Instant::now() }
    }

    /// Says what is about to be done, which gets a second of its own. It costs next to nothing if that
    /// was just said.
    pub fn note(&mut self, note: &str) {
        if self.last_note != note || self.is_due() {
            note.clone_into(&mut self.last_note);
            self.say(NOTE, note);
        }
    }

    /// Now and then, says how far the work has got, in case it is killed.
    pub fn progress(&mut self, progress: impl FnOnce() -> String) {
        if self.is_due() {
            self.say(PROGRESS, &progress());
            // The next note must get through, whenever it comes.
            self.last_note.clear();
        }
    }

    pub fn answer(&mut self, line: &str) {
        self.last_note.clear();
        (self.send)(line);
    }

    pub fn give_up(&mut self, progress: &str) {
        self.answer(&format!("{GAVE_UP}{progress}"));
    }

    fn is_due(&self) -> bool {
        self.last_sent.elapsed() > POLL / 5
    }

    fn say(&mut self, kind: char, text: &str) {
        (self.send)(&format!("{kind}{text}"));
        self.last_sent = Instant::now();
    }
}
