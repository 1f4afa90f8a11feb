//! What `report` costs on hand-ins that hold the whole course, some of it wrong.
#![expect(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

use std::io::Write as _;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use asteroids_lab::classroom::{Author, WorkEvent, Workbook};
use asteroids_lab::lesson::prediction::{Kind, SKETCH_POINTS};
use asteroids_lab::lesson::{Answer, Course, Spec};

/// One rule in eight has a known mistake.
fn mostly_right(spec: &Spec, learner: usize, exercise: usize) -> String {
    let wrong = spec.wrong.get(learner % spec.wrong.len().max(1));
    let wrong = wrong.filter(|_| (learner + exercise).is_multiple_of(8));
    wrong.map_or(&spec.solution, |mistake| &mistake.code).clone()
}

fn endless(spec: &Spec, learner: usize, exercise: usize) -> String {
    let loops = [
        "while True:\n        pass",
        "n = 0\n    while n >= 0:\n        n += 1",
        "x = 1.0\n    while x != 0:\n        x = abs(x - 0.3) + 0.01",
        "while True:\n        print('here')",
    ];
    format!("def {}:\n    {}", spec.signature(), loops[(learner + exercise) % loops.len()])
}

type Code = fn(&Spec, usize, usize) -> String;

/// No two learners have the same text.
fn hand_in(course: &Course, learner: usize, code: Code) -> Vec<u8> {
    let (mut workbook, author) = (Workbook::default(), Author::fresh());
    let mut apply = |event: WorkEvent<'_>| workbook.work.apply(&author, event);
    apply(WorkEvent::Named(&format!("Learner {learner}")));
    for (index, (_, exercise)) in course.exercises().enumerate() {
        let code = format!("# {learner}\n{}", code(&exercise.spec, learner, index));
        apply(WorkEvent::CodeEdited { key: &exercise.key, code: Some(&code) });
    }
    for lesson in &course.lessons {
        for lab in lesson.labs() {
            if lab.challenge.is_some() {
                apply(WorkEvent::Solved { key: &lesson.key(&lab.id) });
            }
            let Some(prediction) = &lab.prediction else { continue };
            let drawn = match prediction.kind {
                Kind::Place { .. } => Answer::Place([learner as f64; 2]),
                _ => Answer::Sketch(vec![Some(learner as f64); SKETCH_POINTS]),
            };
            let answer = &prediction.right_answer().unwrap_or(drawn);
            apply(WorkEvent::Answered { key: &lesson.key(&prediction.id), answer });
        }
    }
    workbook.to_bytes().unwrap()
}

/// The most that the process has held so far, where the system says.
fn peak_memory(process: u32) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().to_owned())
}

fn main() {
    let course = Course::built_in();
    let classes: [(usize, &str, Code); 4] = [
        (30, "hand-ins", mostly_right),
        (300, "hand-ins", mostly_right),
        (3000, "hand-ins", mostly_right),
        (30, "hand-ins with an endless loop in every cell", endless),
    ];
    for (learners, kind, code) in classes {
        let file = tempfile::NamedTempFile::with_suffix(".zip").unwrap();
        let mut zip = zip::ZipWriter::new(file.as_file());
        for learner in 0..learners {
            zip.start_file(
                format!("{learner}/work.json"),
                zip::write::SimpleFileOptions::default(),
            )
            .unwrap();
            zip.write_all(&hand_in(&course, learner, code)).unwrap();
        }
        zip.finish().unwrap();

        let (started, mut memory) = (Instant::now(), None);
        let mut report = Command::new(env!("CARGO_BIN_EXE_asteroids-lab"));
        let mut report =
            report.arg("report").arg(file.path()).stdout(Stdio::null()).spawn().unwrap();
        while report.try_wait().unwrap().is_none() {
            memory = peak_memory(report.id()).or(memory);
            std::thread::sleep(Duration::from_millis(10));
        }
        assert!(report.wait().unwrap().success());
        println!(
            "{learners} {kind}: {:.1?}, {} besides the workers",
            started.elapsed(),
            memory.unwrap_or_default()
        );
    }
}
