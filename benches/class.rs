//! What `report` costs on hand-ins that hold the whole course, some of it wrong.
#![expect(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

use std::io::Write as _;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use asteroids_lab::classroom::Workbook;
use asteroids_lab::lesson::prediction::SKETCH_POINTS;
use asteroids_lab::lesson::{Answer, Course};

/// No two learners have the same text, and one rule in eight has a known mistake.
fn hand_in(course: &Course, learner: usize) -> Vec<u8> {
    let mut workbook = Workbook::default();
    workbook.name = format!("Learner {learner}");
    for (index, (_, exercise)) in course.exercises().enumerate() {
        let spec = &exercise.spec;
        let wrong = spec
            .wrong
            .get(learner % spec.wrong.len().max(1))
            .filter(|_| (learner + index).is_multiple_of(8));
        let code = wrong.map_or(&spec.solution, |mistake| &mistake.code);
        workbook.code.insert(spec.name.clone(), format!("# {learner}\n{code}"));
    }
    for lesson in &course.lessons {
        for lab in lesson.labs() {
            workbook.solved.extend(lab.challenge.as_ref().map(|_| lesson.key(&lab.id)));
            let Some(prediction) = &lab.prediction else { continue };
            let drawn = Answer::Sketch(vec![Some(learner as f64); SKETCH_POINTS]);
            workbook
                .answer(&lesson.key(&prediction.id), prediction.right_answer().unwrap_or(drawn));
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
    for learners in [30, 300, 3000] {
        let file = tempfile::NamedTempFile::with_suffix(".zip").unwrap();
        let mut zip = zip::ZipWriter::new(file.as_file());
        for learner in 0..learners {
            zip.start_file(
                format!("{learner}/work.json"),
                zip::write::SimpleFileOptions::default(),
            )
            .unwrap();
            zip.write_all(&hand_in(&course, learner)).unwrap();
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
            "{learners} hand-ins: {:.1?}, {} besides the workers",
            started.elapsed(),
            memory.unwrap_or_default()
        );
    }
}
