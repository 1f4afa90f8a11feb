//! What a learner's whole program costs, in the window and in its worker together. It reads `/proc`.
#![expect(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

mod support;

use std::sync::Arc;
use std::time::{Duration, Instant};

use asteroids_lab::classroom::{Place, Tab, WorkEvent, fresh_program_key};
use asteroids_lab::keys::Keys;
use asteroids_lab::lesson::Course;
use asteroids_lab::sim::program::Program;
use asteroids_lab::sim::{Inputs, Run, SceneInfo, Units};
use egui::{Event, Key, vec2};
use support::{Window, key};

const FRAME: Duration = Duration::from_micros(16_667);
const LANDER: &str = include_str!("../starters/lander.py");

/// The starter, with a hundred things in flight and a ship that cannot die.
fn crowded_asteroids() -> String {
    include_str!("../starters/asteroids.py")
        .replace("range(3 + wave)", "range(98)")
        .replace("max(safe - 1, 0)", "1")
}

/// Of this process and its workers, from the scheduler's own count.
fn cpu_time() -> Duration {
    let tasks = |process: &str| {
        std::fs::read_dir(format!("/proc/{process}/task"))
            .into_iter()
            .flatten()
            .flatten()
            .map(|task| task.path())
    };
    let read = |file| std::fs::read_to_string(file).unwrap_or_default();
    let children: String = tasks("self").map(|task| read(task.join("children"))).collect();
    let all = children.split_whitespace().chain(["self"]).flat_map(tasks);
    Duration::from_nanos(
        all.filter_map(|task| read(task.join("schedstat")).split(' ').next()?.parse::<u64>().ok())
            .sum(),
    )
}

impl Window {
    fn studio(code: &str) -> Self {
        let mut window = Self::open(Course::built_in(), |workbook| {
            let program = fresh_program_key();
            workbook.record(WorkEvent::CodeEdited { key: &program, code: Some(code) });
            workbook.set_place(Place { tab: Tab::Studio, program, ..Place::default() });
        });
        window.run_for(120);
        window
    }

    /// At 60 frames a second.
    fn run_for(&mut self, frames: u32) {
        let start = Instant::now();
        for frame in 1..=frames {
            self.frame(vec![]);
            std::thread::sleep((frame * FRAME).saturating_sub(start.elapsed()));
        }
    }

    fn play(&mut self) {
        self.click("Play");
        self.run_for(30);
    }

    /// The value of the first widget whose name or value starts with `start`. It takes a frame.
    fn reading(&mut self, start: &str) -> String {
        let texts = self
            .nodes()
            .into_iter()
            .flat_map(|node| [node.label(), node.value()].map(|text| text.map(str::to_owned)));
        texts.flatten().find(|text| text.starts_with(start)).unwrap_or_default()
    }

    /// From a move of the slider `name`, until the reading that begins with `start` has changed. A frame follows
    /// each answer of the worker's at once, as it does in the real window.
    fn answer_times(&mut self, name: &str, start: &str) -> Vec<Duration> {
        let middle = self.grab(name);
        let time = |step: u8| {
            self.run_for(10);
            let (before, moved) = (self.reading(start), Instant::now());
            self.frame(vec![Event::PointerMoved(middle + vec2(4.0 * f32::from(step) - 45.0, 0.0))]);
            while self.reading(start) == before {
                assert!(moved.elapsed().as_secs() < 2, "{name} changes nothing");
                std::thread::sleep(Duration::from_micros(500));
            }
            moved.elapsed()
        };
        let mut times: Vec<Duration> = (0..21).map(time).collect();
        times.sort();
        times
    }

    fn go_to_the_end(&mut self) {
        let middle = self.grab("Timeline");
        let pos = middle + vec2(2000.0, 0.0);
        self.frame(vec![Event::PointerMoved(pos)]);
        self.let_go(pos);
    }
}

fn frames() {
    let long = format!(
        "{LANDER}{}",
        "def unused(a, b):\n    return [a + b, 'text']  # a comment\n".repeat(490)
    )
    .replace("stop(", "len(");
    let course = Course::built_in();
    let finished = |lesson: &str| {
        let projects = course.lessons[course.position(lesson).unwrap()].projects();
        &*projects.flat_map(|project| &project.steps).last().unwrap().solution
    };
    for (name, code) in [
        ("a simplegui Pong", include_str!("support/pong.py")),
        ("an Asteroids with 100 shapes", &crowded_asteroids()),
        ("a lander of 1,000 lines", &long),
        ("the finished program of `pong`", finished("pong")),
        ("the finished program of `own-game`", finished("own-game")),
    ] {
        let mut window = Window::studio(code);
        window.play();
        let before = cpu_time();
        window.run_for(600);
        println!(
            "A frame of {name}: {:.2?} of CPU. {}",
            cpu_time().saturating_sub(before) / 600,
            window.reading("On tick")
        );
    }
}

fn key_to_picture() {
    let mut window = Window::studio("def draw():\n    text(key('up'), [9, 9])");
    window.play();
    let frames = |down: bool| {
        window.frame(vec![key(Key::ArrowUp, down)]);
        let is_shown = |_: &usize| {
            std::thread::sleep(FRAME);
            window.reading("On tick").ends_with("True") == down
        };
        (2..100).find(is_shown).unwrap()
    };
    let counts: Vec<usize> = (0..200).map(|press| press % 2 == 0).map(frames).collect();
    let (prompt, most) = (counts.iter().filter(|&&count| count == 2).count(), counts.iter().max());
    println!(
        "From a key to its picture: 2 frames in {prompt} of 200, and at most {}",
        most.unwrap()
    );
}

fn sliders() {
    let mut lander = Window::studio(&LANDER.replace("stop(", "len("));
    lander.go_to_the_end();
    let times = lander.answer_times("GRAVITY", "vel:");
    println!(
        "From a slider to the lander's tick 600: median {:.1?}, longest {:.1?}",
        times[10], times[20]
    );
    for lesson in Course::built_in().lessons {
        for lab in lesson
            .labs()
            .filter(|lab| lab.plan.scene.program().is_some() && !lab.sliders.is_empty())
        {
            let (python, mut values, slider) =
                (support::python(), lab.plan.values.clone(), &lab.sliders[0]);
            let time = |step: u8| {
                values[slider.param] = slider.span.snap(
                    slider.span.min + (slider.span.max - slider.span.min) * f64::from(step) / 10.0,
                );
                let started = Instant::now();
                lab.plan
                    .runs(&values)
                    .into_iter()
                    .for_each(|run| drop(pollster::block_on(python.complete(run, &[]))));
                started.elapsed()
            };
            let mut times: Vec<Duration> = (0..11).map(time).collect();
            times.sort();
            println!("Every run of {}/{} again: median {:.1?}", lesson.id, lab.id, times[5]);
        }
    }
}

fn history() {
    let scene = Arc::new(SceneInfo::of_program(
        "",
        Program::new(&crowded_asteroids()),
        Vec::new(),
        Units::default(),
    ));
    let (python, before, mut run) = (
        support::python(),
        support::mebibytes(std::process::id()),
        Run::new(&scene, Inputs::new(0, Vec::new())),
    );
    for minute in 1..=20 {
        for _ in 0..6 {
            (0..600).for_each(|_| run.step(Keys::NONE));
            run = pollster::block_on(python.complete(run, &[]));
        }
        if minute % 5 == 0 {
            println!(
                "After {minute} minutes at 100 shapes: {:.0} MiB more, for {} ticks",
                support::mebibytes(std::process::id()) - before,
                run.ticks().count()
            );
        }
    }
}

fn main() {
    frames();
    key_to_picture();
    sliders();
    history();
}
