//! No edit to a lesson, name of a file, pause or spreadsheet makes a mark wrong without a word.

use std::fs;

use asteroids_lab::lesson::Course;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::class::{Report, folder, numbered, workbook};
use crate::support::{Window, check, program, solutions};

const BRAKES: &str = r#"# Brakes

```predict
id = "stops"
kind = "choose"
question = "Does it stop?"
choices = [{ text = "It coasts", right = true }, { text = "It stops", why = "Nothing slows it." }]
why = "There is no friction."
```

```lab
id = "coast"
title = "Coasting"
scene = "ship"
```

```exercise
function = "distance(speed, ticks)"
task = "How far does it go?"
starter = "def distance(speed, ticks): pass"
hints = []
solution = "def distance(speed, ticks): return speed * ticks"
why = "Each tick adds the speed."
cases = [[2, 3]]
random = "[uniform(0, 9), randint(0, 9)]"
```
"#;

fn chose(key: &str, text: &str) -> Value {
    json!({"answers": {key: {"first": {"choice": text}, "latest": {"choice": text}}}})
}

fn lessons(name: &str, text: &str) -> TempDir {
    folder(&[(name, text.as_bytes())])
}

/// A hand-in with both tasks of [`BRAKES`] done, on a file of this name.
fn brakes_done(file: &str) -> TempDir {
    let (stick, teacher) = (lessons(file, BRAKES), TempDir::new().unwrap());
    let mut window = Window::at("friction", "");
    window.drop_file(stick.path());
    window.wait_for("Dismiss");
    window.click("Dismiss");
    window.click("It coasts");
    window.click("Commit");
    window.click("Go to Write distance");
    window.write("Code for distance", "def distance(speed, ticks): return ticks * speed");
    window.wait_for("Every check passes");
    window.solve("distance");
    window.hand_in("Ada", teacher.path());
    teacher
}

#[test]
fn every_released_choice_is_still_a_choice_of_its_question() {
    let released = include_str!("../../src/classroom/format_1/choices.json");
    let released: serde_json::Map<String, Value> = serde_json::from_str(released).unwrap();
    let hand_ins = released.iter().flat_map(|(key, texts)| {
        texts.as_object().unwrap().keys().map(|text| workbook("", chose(key, text)))
    });
    let report = Report::of(numbered(&hand_ins.collect::<Vec<_>>()).path());
    assert_eq!(report.column("predictions_made"), ["1"; 33]);
    let right = report.column("predictions_right").into_iter().filter(|&right| right == "1");
    assert_eq!(right.count(), released.len());
}

#[test]
fn a_stored_choice_survives_rewording_with_an_id_and_proofreading_without() {
    let (_, friction) =
        Course::built_in_files().find(|(name, _)| *name == "07-friction.md").unwrap();
    let friction = String::from_utf8_lossy(friction);
    let class = numbered(&[workbook("Ada", chose("friction/furthest", "Quadratic"))]);
    for text in [
        friction.replace(r#"text = "Quadratic""#, r#"text = "The one with quadratic drag""#),
        friction.replace(r#"id = "quadratic", text = "Quadratic""#, r#"text = "quadratic.""#),
    ] {
        let report = Report::with_lessons(class.path(), lessons("07-friction.md", &text).path());
        assert_eq!(report.column("predictions_right"), ["1"]);
    }

    let class = numbered(&[workbook("Ada", chose("brakes/stops", "It coasts"))]);
    let marked = |choice: &str| {
        Report::with_lessons(
            class.path(),
            lessons("brakes.md", &BRAKES.replace(r#"text = "It coasts""#, choice)).path(),
        )
    };
    for choice in [r#"text = "It coasts.""#, r#"id = "It coasts", text = "It goes on""#] {
        assert_eq!(marked(choice).column("predictions_right"), ["1"]);
    }
    let lost = marked(r#"text = "It goes on""#);
    assert_eq!(lost.column("predictions_made"), ["0"]);
    assert!(
        lost.messages.contains("brakes/stops") && lost.column("note")[0].contains("not marked")
    );
}

#[test]
fn a_lesson_keeps_its_id_however_its_file_was_renamed_on_the_way() {
    let teachers = lessons("07b-fr\u{e9}ner.md", BRAKES);
    for file in ["07b-fr\u{e9}ner (1).md", "07b-fre\u{301}ner(2).md"] {
        let report = Report::with_lessons(brakes_done(file).path(), teachers.path());
        assert_eq!(
            (report.column("lesson_fréner_of_2"), report.column("note")),
            (vec!["2"], vec![""])
        );
    }
    // Format 1 was written under these ids, with a teacher's exercise under its bare name.
    let teachers = lessons("07b-fr\u{e9}ner.md", &BRAKES.replace("distance", "reach"));
    for id in ["fréner", "fréner-1", "fre-ner", "fre-ner-2"] {
        let mut work = chose(&format!("{id}/stops"), "It coasts");
        work["code"] = json!({"reach": "def reach(a, b): return a * b"});
        let report =
            Report::with_lessons(numbered(&[workbook("Ada", work)]).path(), teachers.path());
        assert_eq!(report.column("lesson_fréner_of_2"), ["2"], "{id}");
    }
}

#[test]
fn a_teachers_exercise_and_a_built_in_one_of_its_name_each_keep_their_own_code() {
    let report = Report::with_lessons(
        brakes_done("00-brakes.md").path(),
        lessons("00-brakes.md", BRAKES).path(),
    );
    assert_eq!(report.column("exercise_distance"), ["passed"]);
    assert_eq!(report.column("exercise_brakes/distance"), ["passed"]);
}

#[test]
fn work_on_a_lesson_that_is_not_loaded_is_named_and_is_marked_once_that_is_opened() {
    let class = brakes_done("brakes.md");
    let report = Report::of(class.path());
    assert!(report.messages.contains("1 learner on “brakes” is not marked"));
    assert!(report.column("note")[0].contains("brakes"));

    let (mut window, stick) = (Window::at("friction", ""), lessons("brakes.md", BRAKES));
    window.drop_file(class.path());
    window.wait_for("“brakes” is not marked");
    window.drop_file(&stick.path().join("brakes.md"));
    window.wait_for("Brakes 2 of 2");
    assert!(!window.says("is not marked"));
    let report = Report::by(program("report --data").arg(window.folder()).arg(class.path()));
    assert_eq!(report.column("lesson_brakes_of_2"), ["2"]);
}

#[test]
fn one_name_is_one_learner_however_it_is_typed_and_accents_sort_with_their_letters() {
    let names =
        ["Zoe\u{308}", "ZO\u{cb} ", "Zac", "Émile", "Finn", "Łucja", "Dan", "Mia", "Øyvind"];
    let report = Report::of(
        numbered(
            &names.map(|name| workbook(name, json!({"id": name.trim().to_lowercase().get(..2)}))),
        )
        .path(),
    );
    let sorted = report.column("name").join(" ").to_lowercase();
    assert_eq!(sorted, "dan émile finn łucja mia øyvind zac zoë");
}

#[test]
fn a_right_but_slow_rule_fails_no_other() {
    let course = Course::built_in();
    let hits = &course.exercises().find(|(_, each)| each.key == "hits").unwrap().1.spec.solution;
    let slow = "import math\ndef distance(p, q):\n    for _ in range(STEPS): pass\n    return math.dist(p, q)\n";
    let slow = slow.replace("STEPS", "400_000");
    assert!(check(format!("{slow}{hits}")).iter().all(|line| line.passed));
    let class = numbered(&[workbook("Ada", json!({"code": {"distance": slow, "hits": hits}}))]);
    assert_eq!(Report::of(class.path()).column("exercises_passed"), ["2"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_pause_of_the_program_or_of_its_workers_changes_no_mark() {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    let learner = |number: usize| {
        let code =
            solutions().into_iter().map(|(name, code)| (name, json!(format!("{code}# {number}"))));
        workbook(&number.to_string(), json!({"code": code.collect::<serde_json::Map<_, _>>()}))
    };
    let class = numbered(&(0..40).map(learner).collect::<Vec<_>>());
    let report = program("report --data")
        .arg(class.path())
        .arg(class.path())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let signal = |name: &str, whom: &str| {
        let targets = whom.replace("ID", &report.id().to_string());
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {targets} 2>/dev/null")])
            .status()
            .unwrap();
    };
    let (workers, all) = ("$(cat /proc/ID/task/*/children)", "ID $(cat /proc/ID/task/*/children)");
    for (whom, secs) in [(workers, 2), (all, 11)] {
        std::thread::sleep(Duration::from_millis(150));
        signal("STOP", whom);
        std::thread::sleep(Duration::from_secs(secs));
        signal("CONT", whom);
    }
    assert_eq!(
        Report::read(report.wait_with_output().unwrap()).column("exercises_passed"),
        ["14"; 40]
    );
}

#[test]
fn a_spreadsheet_with_a_decimal_comma_gets_semicolons() {
    let (class, out) = (numbered(&[workbook("Zoë", json!({}))]), TempDir::new().unwrap());
    let file = out.path().join("marks.csv");
    for (locale, option, start) in [
        ("de_DE.UTF-8", "", "name;file;"),
        ("de_CH.UTF-8", "", "name,file,"),
        ("C", "", "name,file,"),
        ("en_GB.UTF-8", "--decimal comma", "name;file;"),
    ] {
        let mut report = program(&format!("report {option} --data"));
        report.arg(out.path()).arg(class.path()).arg("--output").arg(&file).env("LC_ALL", locale);
        assert!(Report::by(&mut report).csv.is_empty());
        let text = fs::read_to_string(&file).unwrap();
        assert!(text.starts_with(&format!("\u{feff}{start}")) && text.contains("Zoë"), "{locale}");
    }
    let slip = program("report")
        .arg(class.path())
        .arg("--output")
        .arg(class.path().join("0"))
        .output()
        .unwrap();
    assert_eq!(slip.status.code(), Some(2));

    let mut window = Window::at("friction", "");
    for name in ["Settings", "0,5", "Close", "Table", "Save CSV"] {
        window.click(name);
    }
    let run = fs::read_to_string(window.folder().join("friction-top-speed.csv")).unwrap();
    // The first tick of a burn of 0.03.
    assert!(run.starts_with("tick;x;") && run.contains(";0,03;") && !run.contains('.'));
}
