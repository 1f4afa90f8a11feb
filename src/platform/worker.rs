//! A second process that answers each line with a line, and is killed if it falls silent.
//!
//! This is all the transport there is. A line that starts with [`NOTE`] is not the answer: it says
//! what the worker is about to do, and shows that it is alive.

use std::io::{self, BufRead as _, BufReader, Read as _, Write as _};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

/// The hidden command that makes the program a worker.
pub const WORKER_COMMAND: &str = "python-worker";
const NOTE: char = '.';
const LONGEST_SILENCE: Duration = Duration::from_secs(1);
/// Also covers starting up, which a busy machine may be slow to do.
const LONGEST_ANSWER: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_millis(50);
const MOST_MEMORY: usize = 256 << 20;
const STACK_BYTES: usize = 64 << 20;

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

type Answer = Result<String, Stopped>;

struct Question {
    line: String,
    answer: Sender<Answer>,
    wanted: Weak<()>,
}

/// The process is started by the first question, and again after each time that it is stopped.
#[derive(Debug)]
pub struct Worker(Sender<Question>);

/// An answer to come. Dropping it withdraws the question.
#[derive(Debug)]
pub struct Awaited {
    answer: Receiver<Answer>,
    _wanted: Arc<()>,
}

impl Worker {
    /// `wake` is called, on another thread, when an answer has come.
    pub fn new(program: &Path, wake: impl Fn() + Send + 'static) -> Self {
        let ((questions, queue), program): (_, PathBuf) =
            (mpsc::channel::<Question>(), program.to_owned());
        thread::spawn(move || {
            let mut process = None;
            for question in queue.iter().filter(|question| question.wanted.strong_count() > 0) {
                let used = process.is_some();
                let mut answer = Process::ask_or_start(&mut process, &program, &question);
                // Earlier code may have left the memory full, and this code is not to blame for that.
                if used
                    && answer
                        .as_ref()
                        .is_err_and(|stopped| matches!(stopped.why, Why::TooMuchMemory))
                {
                    answer = Process::ask_or_start(&mut process, &program, &question);
                }
                if question.answer.send(answer).is_ok() {
                    wake();
                }
            }
        });
        Self(questions)
    }

    pub fn ask(&self, line: String) -> Awaited {
        let ((sender, answer), wanted) = (mpsc::channel(), Arc::new(()));
        // If the thread has gone, the closed channel says so to whoever waits.
        self.0.send(Question { line, answer: sender, wanted: Arc::downgrade(&wanted) }).ok();
        Awaited { answer, _wanted: wanted }
    }
}

impl Awaited {
    pub fn poll(&self) -> Option<Answer> {
        self.answer.try_recv().ok()
    }

    pub fn wait(self) -> Answer {
        self.answer.recv().unwrap_or_else(|error| {
            Err(Stopped { why: Why::Broken(error.to_string()), note: String::new() })
        })
    }
}

struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    fn start(program: &Path) -> io::Result<Self> {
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

    /// Leaves `process` empty if it had to be stopped.
    fn ask_or_start(process: &mut Option<Self>, program: &Path, question: &Question) -> Answer {
        let broken =
            |error: io::Error| Stopped { why: Why::Broken(error.to_string()), note: String::new() };
        let mut running =
            process.take().map_or_else(|| Self::start(program), Ok).map_err(broken)?;
        let answer = running.ask(question)?;
        *process = Some(running);
        Ok(answer)
    }

    fn ask(&mut self, question: &Question) -> Answer {
        // A process that has died is found out by its closed output.
        self.child
            .stdin
            .as_mut()
            .map(|input| input.write_all(format!("{}\n", question.line).as_bytes()));
        let (asked, mut heard, mut note) = (Instant::now(), None, String::new());
        let why = loop {
            match self.lines.recv_timeout(POLL) {
                Ok(line) if line.starts_with(NOTE) => {
                    (heard, note) = (Some(Instant::now()), line[1..].to_owned())
                }
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => break self.last_words(),
                Err(RecvTimeoutError::Timeout) => {}
            }
            let withdrawn = question.wanted.strong_count() == 0 && asked.elapsed() > 4 * POLL;
            if withdrawn
                || asked.elapsed() > LONGEST_ANSWER
                || heard.is_some_and(|heard| heard.elapsed() > LONGEST_SILENCE)
            {
                break Why::TooSlow;
            }
        };
        Err(Stopped { why, note })
    }

    /// Rust's runtime says why it aborts.
    fn last_words(&mut self) -> Why {
        let mut words = String::new();
        self.child.stderr.as_mut().map(|errors| errors.take(1 << 16).read_to_string(&mut words));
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

/// The worker's own end of the line.
pub struct Line {
    questions: Receiver<String>,
    last_note: (String, Instant),
}

impl Line {
    /// Runs `serve` under the memory limit, until the program that asks has gone. The process then
    /// ends at once, even if `serve` is in an endless loop.
    pub fn open(serve: impl FnOnce(Self) + Send + 'static) -> io::Result<()> {
        ALLOCATOR.set_limit(MOST_MEMORY).map_err(|()| io::ErrorKind::OutOfMemory)?;
        let (sender, questions) = mpsc::channel();
        let line = Self { questions, last_note: (String::new(), Instant::now()) };
        let server = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || serve(line))?;
        thread::spawn(move || {
            io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line)).ok();
            std::process::exit(0);
        });
        server.join().map_err(|_| io::Error::other("the worker broke down"))
    }

    pub fn next_question(&mut self) -> Option<String> {
        self.last_note.0.clear();
        self.questions.recv().ok()
    }

    /// Says what is about to be done. It costs next to nothing if that was just said.
    pub fn note(&mut self, note: &str) {
        if self.last_note.0 != note || self.last_note.1.elapsed() > POLL / 5 {
            note.clone_into(&mut self.last_note.0);
            self.last_note.1 = Instant::now();
            self.answer(&format!("{NOTE}{note}"));
        }
    }

    pub fn answer(&mut self, line: &str) {
        // If nobody is listening, the closed input is about to end the process.
        io::stdout().write_all(format!("{line}\n").as_bytes()).ok();
    }
}

/// Measures how long something has taken.
pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn secs(&self) -> f64 {
        self.0.elapsed().as_secs_f64()
    }
}
