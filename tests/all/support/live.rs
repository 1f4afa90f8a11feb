//! A class's server as a program of its own on loopback, and learners with no window.

use std::io::{BufRead as _, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use asteroids_lab::classroom::class::{HandIn, Syllabus};
use asteroids_lab::classroom::live::protocol::Request;
use asteroids_lab::classroom::live::{
    self, Address, CallError, Caller, ClassLink, Learner, Membership, Teacher,
};
use asteroids_lab::classroom::{OpenWorkbook, Remarks, WorkEvent};
use asteroids_lab::lesson::Course;
use asteroids_lab::platform::Store;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_asteroids-lab");
pub const LESSONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/lessons");

/// It is killed when it is dropped, with no chance to save.
pub struct Served {
    pub process: Child,
    pub teacher: Caller,
    pub code: String,
}

impl Served {
    pub fn start(folder: &Path, port: u16) -> Self {
        Self::by(&mut Command::new(PROGRAM), folder, port)
    }

    pub fn by(program: &mut Command, folder: &Path, port: u16) -> Self {
        program.arg("serve").arg(folder).args([
            "--bind",
            "127.0.0.1",
            "--port",
            &port.to_string(),
            "--lessons",
            LESSONS,
        ]);
        let mut process = program.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let lines: Vec<String> = BufReader::new(process.stdout.take().unwrap())
            .lines()
            .take(3)
            .map(Result::unwrap)
            .collect();
        let Some(ClassLink::Teach { address, secret }) = ClassLink::read(&lines[1]) else {
            panic!("{lines:?}")
        };
        assert_eq!(lines[0], address.to_string());
        Self {
            process,
            teacher: Caller { address, secret },
            code: lines[2].replace("Class code: ", ""),
        }
    }

    pub fn address(&self) -> Address {
        self.teacher.address.clone()
    }

    pub fn port(&self) -> u16 {
        self.teacher.address.short().rsplit(':').next().unwrap().parse().unwrap()
    }

    pub fn call<R: Request>(&self, secret: &str, request: &R) -> Result<R::Reply, CallError> {
        pollster::block_on(
            Caller { address: self.address(), secret: secret.to_owned() }.call(request),
        )
    }

    #[track_caller]
    pub fn teach<R: Request>(&self, request: &R) -> R::Reply {
        self.call(&self.teacher.secret, request).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

pub struct Pupil {
    /// `None` while they are offline.
    pub learner: Option<Learner>,
    pub workbook: OpenWorkbook,
    _data: TempDir,
}

impl Pupil {
    pub fn called(name: &str) -> Self {
        let data = TempDir::new().unwrap();
        let mut workbook = OpenWorkbook::open(Store::at(data.path()));
        workbook.record(WorkEvent::Named(name));
        Self { learner: None, workbook, _data: data }
    }

    pub fn join(&mut self, served: &Served) -> Result<(), CallError> {
        let asking = live::join(served.address(), &served.code, &self.workbook, || {}).unwrap();
        pollster::block_on(asking.result()).unwrap()?.keep(self.workbook.store()).unwrap();
        self.go_online();
        Ok(())
    }

    pub fn go_online(&mut self) {
        self.learner = Membership::all_of(&self.workbook)
            .pop()
            .map(|membership| Learner::new(membership, || {}));
    }

    pub fn write(&mut self, key: &str, code: &str) {
        self.workbook.record(WorkEvent::CodeEdited { key, code: Some(code) });
        self.frame();
    }

    pub fn frame(&mut self) {
        if let Some(learner) = &mut self.learner {
            learner.poll(&mut self.workbook);
            learner.post(&self.workbook, "friction/coasting".to_owned());
        }
    }
}

/// What a teacher's window would show.
pub struct Watcher {
    pub teacher: Teacher,
    pub hand_ins: Vec<HandIn>,
    syllabus: Arc<Syllabus>,
}

impl Watcher {
    pub fn of(served: &Served) -> Self {
        let teacher =
            Teacher::new(served.teacher.clone(), Remarks::default(), PROGRAM.as_ref(), || {});
        Self {
            teacher,
            hand_ins: Vec::new(),
            syllabus: Arc::new(Syllabus::new(Arc::new(Course::built_in()))),
        }
    }

    pub fn frame(&mut self) -> &[HandIn] {
        self.teacher.poll(&mut self.hand_ins, &self.syllabus);
        &self.hand_ins
    }
}
