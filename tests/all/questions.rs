//! Questions, practice, quizzes and a program's steps, from the page to the gradebook.

use std::collections::HashMap;
use std::path::Path;

use egui::Key;

use crate::support::{Window, program};

/// The examples of the manual.
pub fn example(doc: &str, index: usize) -> String {
    let text =
        std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(doc))
            .unwrap();
    text.split("````markdown\n").nth(index + 1).unwrap().split("````").next().unwrap().to_owned()
}

pub fn lint(lesson: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.md"), lesson).unwrap();
    String::from_utf8(program("lint").arg(folder.path()).output().unwrap().stdout).unwrap()
}

/// The one row of the gradebook, once `window` has handed in.
fn marked(window: &mut Window, lesson: &str) -> HashMap<String, String> {
    let [hand_ins, lessons] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    std::fs::write(lessons.path().join("01-mine.md"), lesson).unwrap();
    window.hand_in("Ada", hand_ins.path());
    let report = program("report")
        .arg(hand_ins.path())
        .arg("--lessons")
        .arg(lessons.path())
        .output()
        .unwrap();
    csv::Reader::from_reader(report.stdout.as_slice()).deserialize().next().unwrap().unwrap()
}

#[test]
fn the_examples_of_the_manual_pass_the_lint() {
    for (doc, index) in
        [("writing-lessons.md", 1), ("writing-programs.md", 0), ("writing-questions.md", 0)]
    {
        assert!(lint(&example(doc, index)).starts_with("Nothing is wrong"), "{doc}");
    }
}

#[test]
fn the_lint_finds_a_bad_draw_a_step_that_cannot_fail_and_a_scene_that_lacks_something() {
    let (lander, steps, questions) = (
        example("writing-lessons.md", 1),
        example("writing-programs.md", 0),
        example("writing-questions.md", 0),
    );
    let uncalled = "```exercise\nfunction = 'lift(m)'\ntask = ''\nstarter = ''\nhints = []\nwhy = ''\nsolution = 'def lift(m): return m'\ncases = [[1]]\nrandom = '[2]'\nlab = { id = 'l', title = '', scene = 'moon' }\n```";
    for (lesson, finding) in [
        (
            questions.replace("t = [10, 60, 10]", "t = [2, 3]"),
            "with t = 2, v = 2, wrong answer 1 cannot be told from the right one",
        ),
        (
            questions.replace("answer = \"t\"", "answer = \"t / (v - 3)\""),
            "the answer has no value",
        ),
        (steps.replace("test = \"pos[0] > start.pos[0]\"", "test = \"True\""), "already passes"),
        (steps.replace("\"-= 3\"", "\"+= 0\""), "`backwards` is not recognised"),
        (lander.replace("speed < 2\"", "vel[2] < 2\""), "records no `vel[2]`"),
        (lander.replace("vel[1] / 60", "vel[1] / 0"), "fails on tick 1. Line 11"),
        (format!("{lander}\n{uncalled}"), "never calls `lift`"),
    ] {
        let findings = lint(&lesson);
        assert!(findings.contains(finding), "{findings}");
    }
}

#[test]
fn the_gradebook_tells_tries_from_right_answers_and_a_quiz_keeps_its_verdicts_until_it_is_finished()
{
    let lesson = example("writing-questions.md", 0);
    let mut window = Window::of_lesson(&lesson);
    window.write("Your written answer", "=It is a root.");
    for is_right in [false, true] {
        let [speed, ticks] = window.numbers("A rock moves")[..] else { panic!() };
        window.write(
            "Your answer",
            &if is_right { speed * ticks } else { speed + ticks }.to_string(),
        );
        window.press(Key::Enter);
        assert!(window.says(if is_right { "✓ Yes" } else { "That adds the two" }));
        window.click("Try new numbers");
        assert_ne!(window.numbers("A rock moves"), [speed, ticks]);
    }
    window.click("Start the quiz");
    window.scroll(Window::LAPTOP.to_pos2() / 2.0, 400.0);
    window.click("It becomes (0, 0)");
    let [distance, speed] = window.numbers("How many ticks does")[1..] else { panic!() };
    window.write("Answer 2", &(distance / speed).to_string());
    assert!(!window.says("✓ Yes") && !window.says("is added to it"));
    window.click("Finish the quiz");
    window.scroll(Window::LAPTOP.to_pos2() / 2.0, 400.0);
    window.click("Yes, finish");
    assert!(
        window.says("Your score is 1 of 2.")
            && window.says("is added to it")
            && !window.has("Answer 2")
    );
    let row = marked(&mut window, &lesson);
    let columns = [
        "practice_tries",
        "practice_right",
        "quiz_motion-quiz_right_of_2",
        "quiz_motion-quiz_answered",
        "written_mine/why-square",
    ];
    assert_eq!(columns.map(|column| row[column].as_str()), ["2", "1", "1", "2", "'=It is a root."]);
}

#[test]
fn a_copy_with_no_answers_can_be_sat_and_is_marked_by_the_whole_lesson() {
    let (lesson, folder) = (example("writing-questions.md", 0), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("mine.md"), &lesson).unwrap();
    let copies = folder.path().join("copies");
    assert!(
        program("copy-lessons --no-answers")
            .arg(&copies)
            .arg("--lessons")
            .arg(folder.path())
            .output()
            .unwrap()
            .status
            .success()
    );
    for file in std::fs::read_dir(&copies).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let quiz = text.split("```quiz").nth(1).unwrap_or_default().split("```").next().unwrap();
        assert!(["answer =", "right =", "why ="].iter().all(|key| !quiz.contains(key)), "{quiz}");
    }
    let copy = std::fs::read_to_string(copies.join("mine.md")).unwrap();
    let mut window = Window::of_lesson(&copy[copy.find("```quiz").unwrap()..]);
    for name in ["Start the quiz", "It stays the same", "Finish the quiz", "Yes, finish"] {
        window.click(name);
    }
    assert!(window.says("Your teacher will mark it") && !window.says("✓"));
    assert_eq!(marked(&mut window, &lesson)["quiz_motion-quiz_right_of_2"], "1");
}

#[test]
fn a_step_names_a_usual_mistake_passes_any_right_way_and_is_checked_again_in_marking() {
    let lesson = example("writing-programs.md", 0);
    let mut window = Window::of_lesson(&lesson);
    let steering = |change: &str| {
        format!(
            "pos = (400, 300)\ndef update():\n    global pos\n    pos = (pos[0] {change} * key('right'), pos[1])\n    pos = list(pos)\npos = list(pos)"
        )
    };
    window.write("Code for A ball to steer", &steering("- 2"));
    window.wait_for("The ball goes left");
    assert!(window.has("It stays still with no key: met"));
    window.write("Code for A ball to steer", &steering("+ 7"));
    window.wait_for("This step passes");
    window.click("It moves right while the key is held: met");
    window.wait_for("pos [540, 300]");
    assert_eq!(marked(&mut window, &lesson)["steps_passed"], "1");
    assert_eq!(
        marked(&mut window, &lesson.replace("pos[0] > start", "pos[0] < start"))["steps_passed"],
        "0"
    );
    window.click("Open in Studio");
    assert!(window.has("Programs") && window.says("+ 7"));
}

#[test]
fn a_scene_in_python_answers_its_sliders_and_its_challenge_can_be_flown() {
    let mut window = Window::of_lesson(&example("writing-lessons.md", 1));
    window.wait_for("at (20, 25)");
    window.enter("Gravity", "2");
    window.seek(60);
    // A second at 2 m/s².
    window.wait_for("vy −2.00");
    window.click("Code");
    assert!(window.says("G = 2.0\n"));
}

#[test]
fn a_link_lands_on_the_prediction_that_keeps_its_cell_back_and_a_clicker_reveals_it() {
    let mut window = Window::at("python", "names");
    assert!(window.says("What number do those four lines print?"));
    assert!(window.says("print(right)"));
    window.click("Projector");
    for words in ["The answer is 150.", "Planets with variables", "Start from step 1"] {
        let click = |_| {
            window.press(Key::PageDown);
            window.frames(3);
            window.says(words)
        };
        assert!((0..8).any(click), "{words}");
    }
    assert_eq!(window.work().first_answer("python/old-value"), None);
}
