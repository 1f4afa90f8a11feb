//! A live class on loopback: the server as its own program, the teacher's window, and learners with no window.
//! It reads `/proc`, so it needs Linux.
#![expect(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]
#![expect(dead_code, reason = "its helpers are shared")]

#[path = "../tests/all/support/live.rs"]
mod live;
mod support;

use std::time::{Duration, Instant};

use asteroids_lab::classroom::live::protocol::Command;
use asteroids_lab::classroom::live::{Asked, ClassLink, Switch};
use asteroids_lab::classroom::{WorkEvent, round_key};
use asteroids_lab::lesson::{Answer, Course};
use cpu_time::ThreadTime;
use live::{Pupil, Served};
use support::Window;

const FRAME: Duration = Duration::from_micros(16_667);
const QUESTION: &str = "friction/coasting-sketch";

struct Class {
    pupils: Vec<Pupil>,
    teacher: Window,
    served: Served,
    /// From one edit of a learner's to their next.
    frames_apart: usize,
    frames: usize,
    next_frame: Instant,
    _folder: tempfile::TempDir,
}

impl Class {
    /// Each learner has done all the exercises of the course.
    fn of(size: usize) -> Self {
        let (folder, course) = (tempfile::tempdir().unwrap(), Course::built_in());
        let served = Served::start(folder.path(), 0);
        let pupil = |number: usize| {
            let mut pupil = Pupil::called(&format!("Learner {number}"));
            for (_, exercise) in course.exercises() {
                pupil.write(&exercise.key, &format!("{}# {number}", exercise.spec.solution));
            }
            pupil.join(&served).unwrap();
            pupil
        };
        let pupils = (0..size).map(pupil).collect();
        let mut teacher = Window::open(course, |_| {});
        teacher.app.follow_class_link(ClassLink::Teach {
            address: served.address(),
            secret: served.teacher.secret.clone(),
        });
        let mut class = Self {
            pupils,
            teacher,
            served,
            frames_apart: 60,
            frames: 0,
            next_frame: Instant::now(),
            _folder: folder,
        };
        class.ask(1);
        for _ in 0..300 {
            class.pass_a_frame();
            class.teacher.frame(vec![]);
        }
        class
    }

    fn ask(&self, round: u32) {
        self.served.teach(&Command::Ask {
            key: QUESTION.to_owned(),
            asked: Asked { round, is_held: true },
        });
    }

    fn pass_a_frame(&mut self) {
        std::thread::sleep(self.next_frame.saturating_duration_since(Instant::now()));
        self.next_frame = Instant::now() + FRAME;
        self.frames += 1;
        for (index, pupil) in self.pupils.iter_mut().enumerate() {
            if (self.frames + index).is_multiple_of(self.frames_apart) {
                pupil.write(
                    "friction",
                    &format!("def friction(vel, c): return [vel[0] * {}, {index}]", self.frames),
                );
            }
            pupil.frame();
        }
    }

    fn answered_on_screen(&mut self) -> usize {
        let count = |text: &str| {
            text.trim()
                .split_once(" of ")
                .filter(|(_, rest)| rest.contains("have answered"))?
                .0
                .parse()
                .ok()
        };
        self.teacher.nodes().iter().find_map(|node| count(node.value()?)).unwrap_or_default()
    }

    /// From each answer to the teacher's frame that counts it. One is given every third frame.
    fn answers(&mut self, round: u32) -> Vec<Duration> {
        self.ask(round);
        while self.answered_on_screen() > 0 {
            self.pass_a_frame();
        }
        let (mut given, mut times) = (Vec::new(), Vec::new());
        while times.len() < self.pupils.len() {
            if let Some(pupil) =
                self.pupils.get_mut(given.len()).filter(|_| self.frames.is_multiple_of(3))
            {
                let kept = 0.8 + 0.01 * (given.len() % 19) as f64;
                let answer =
                    &Answer::Sketch((0..41).map(|step| Some(10.0 * kept.powi(step))).collect());
                for key in [QUESTION, &round_key(QUESTION, round)] {
                    pupil.workbook.record(WorkEvent::Answered { key, answer });
                }
                given.push(Instant::now());
            }
            self.pass_a_frame();
            let seen = self.answered_on_screen();
            times.extend(given[times.len()..seen.max(times.len())].iter().map(Instant::elapsed));
        }
        times
    }

    /// Until the last learner has it.
    fn command(&mut self, on: bool) -> Duration {
        let start = Instant::now();
        self.served.teach(&Command::Set { switch: Switch::EyesUp, on });
        let has_heard = |pupil: &Pupil| {
            pupil
                .learner
                .as_ref()
                .unwrap()
                .room()
                .is_some_and(|room| room.has(Switch::EyesUp) == on)
        };
        while !self.pupils.iter().all(has_heard) {
            self.pass_a_frame();
            self.teacher.frame(vec![]);
        }
        let time = start.elapsed();
        self.run(15);
        time
    }

    /// Gives the processor time of each of the teacher's frames.
    fn run(&mut self, frames: usize) -> Vec<Duration> {
        let timed = |_| {
            self.pass_a_frame();
            let start = ThreadTime::now();
            self.teacher.frame(vec![]);
            start.elapsed()
        };
        (0..frames).map(timed).collect()
    }

    /// The kernel counts in hundredths.
    fn server_secs(&self) -> f64 {
        let stat =
            std::fs::read_to_string(format!("/proc/{}/stat", self.served.process.id())).unwrap();
        stat.rsplit(')')
            .next()
            .unwrap()
            .split_whitespace()
            .skip(11)
            .take(2)
            .map(|ticks| ticks.parse::<f64>().unwrap() / 100.0)
            .sum()
    }
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, p99] = [50, 99].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("  {what}: median {median:.1?}, 99th percentile {p99:.1?}, of {}", times.len());
}

fn main() {
    for size in [30, 200] {
        println!("{size} learners");
        let mut class = Class::of(size);
        report(
            "an answer",
            (1..=200usize.div_ceil(size) as u32).flat_map(|round| class.answers(round)).collect(),
        );
        let (start, secs) = (Instant::now(), class.server_secs());
        report("a frame of the teacher's", class.run(900));
        println!(
            "  the server: {:.2} of a core",
            (class.server_secs() - secs) / start.elapsed().as_secs_f64()
        );
        report("a command", (0..100).map(|count| class.command(count % 2 == 0)).collect());
        for view in ["Progress", "Mistakes", "Predictions", "Quizzes", "Written answers"] {
            class.teacher.click(view);
            report(&format!("a frame of {view}"), class.run(200));
        }
    }
    println!("30 learners for 45 minutes, ten times as fast");
    let mut class = Class { frames_apart: 6, ..Class::of(30) };
    for minutes in (5..=45).step_by(5) {
        class.run(5 * 360);
        let [server, rest] =
            [class.served.process.id(), std::process::id()].map(support::mebibytes);
        println!(
            "  after {minutes} minutes: the server {server:.1} MiB, the teacher and the learners {rest:.1} MiB"
        );
    }
}
