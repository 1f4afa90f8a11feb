//! Copies of one workbook meet, in the window and in the gradebook, and nothing is lost.

use std::fs;
use std::path::Path;

use egui::Key;
use serde_json::json;
use tempfile::TempDir;

use crate::support::Window;
use crate::support::class::{Report, folder, numbered, workbook};

const RIGHT: &str =
    "def distance(p, q):\n    return ((p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2) ** 0.5";
const WRONG: &str = "def distance(p, q):\n    return (p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2";

/// Another computer, on which `copy` has been opened.
fn home_with(copy: &Path) -> Window {
    let mut home = Window::at("distance", "");
    home.drop_file(copy);
    home.wait_for("is open");
    home.click("Dismiss");
    home
}

#[test]
fn an_older_file_that_comes_back_takes_nothing_away() {
    let mut window = Window::at("friction", "friction");
    let files = ["workbook.json", "workbook.json.spare"].map(|name| window.folder().join(name));
    window.write("Code for friction", "# older");
    window.saved();
    let older = fs::read(&files[0]).unwrap();
    window.write("Code for friction", "# newer");
    window.saved();
    files.iter().for_each(|file| fs::write(file, &older).unwrap());
    window.click("Game");
    window.click("Lessons");
    assert_eq!(window.work().code("friction"), Some("# newer"));
    assert!(window.says("# newer") && !window.has("Earlier code"));

    // Now with nothing left to save, and then with the window closed.
    files.iter().for_each(|file| fs::write(file, &older).unwrap());
    let window = window.reopen();
    assert!(window.says("# newer"));
    let kept = folder(&[
        ("workbook.json", &older),
        ("workbook.json.spare", &fs::read(&files[1]).unwrap()),
    ]);
    assert!(Window::in_folder(kept.path()).says("# newer"));
}

#[test]
fn a_drive_that_drops_out_and_returns_takes_nothing_away() {
    let root = TempDir::new().unwrap();
    let [drive, away] = ["drive", "away"].map(|name| root.path().join(name));
    let mut window = Window::in_folder(&drive);
    window.solve("distance");
    window.saved();
    fs::rename(&drive, &away).unwrap();
    window.solve("friction");
    window.saved();
    fs::remove_dir_all(&drive).unwrap();
    fs::rename(&away, &drive).unwrap();
    let work = window.reopen().work();
    assert!(work.has_passed("distance") && work.has_passed("friction"));
}

#[test]
fn a_workbook_that_another_has_displaced_gets_a_file_of_its_own() {
    let mut window = Window::at("friction", "");
    window.give_name("Ada");
    window.solve("distance");
    window.saved();
    fs::write(
        window.folder().join("workbook.json"),
        workbook("Ben", json!({"code": {"move": "# Ben's"}})),
    )
    .unwrap();
    let ben = window.work();
    assert!(ben.name() == "Ben" && ben.code("distance").is_none());
    let mut window = window.reopen();
    assert!(window.says("Ada’s workbook"));
    window.click("Workbook");
    assert!(window.has("Ben · 0 done") && !window.says("Ada · "));
}

#[test]
fn a_sync_clients_conflicted_copy_is_joined() {
    let stick = TempDir::new().unwrap();
    let mut school = Window::at("distance", "");
    school.solve("distance");
    let mut home = home_with(&school.take_away(stick.path()));
    for (rule, name) in [
        ("friction", "workbook (Ada's conflicted copy 2027-01-04).json"),
        ("move", "workbook.sync-conflict-20270104-101500-ABCDEFG.json"),
        ("wrap", "workbook-LAPTOP-7Q2.json"),
    ] {
        home.solve(rule);
        home.saved();
        fs::copy(home.folder().join("workbook.json"), school.folder().join(name)).unwrap();
        assert!(school.work().has_passed(rule));
    }
    school.click("Workbook");
    assert!(!school.says("No name"));
}

#[test]
fn work_from_home_and_from_school_is_one_workbook_and_one_hand_in() {
    let [stick, teacher] = [(); 2].map(|()| TempDir::new().unwrap());
    let mut school = Window::at("distance", "");
    school.give_name("Ada");
    let mut home = home_with(&school.take_away(stick.path()));
    school.solve("distance");
    school.go("motion/move");
    school.write("Code for move", "# at school");
    home.solve("friction");
    home.solve("move");
    school.drop_file(&home.take_away(stick.path()));
    school.wait_for("Both had changed move");
    school.click("Dismiss");
    assert_eq!(school.work().earlier_code("move"), ["# at school"]);
    school.hand_in("Ada", teacher.path());
    assert_eq!(Report::of(teacher.path()).column("exercises_passed"), ["3"]);
    school.click("Workbook");
    assert!(!school.says("Ada · "));
}

#[test]
fn a_workbook_begun_afresh_under_the_same_name_is_joined_only_if_the_learner_says_so() {
    let stick = TempDir::new().unwrap();
    let mut home = Window::at("distance", "");
    home.give_name("ada");
    home.solve("friction");
    let copy = home.take_away(stick.path());
    for (answer, joined) in [("Keep them apart", false), ("Both are mine. Join them", true)] {
        let mut school = Window::at("distance", "");
        school.give_name("Ada");
        school.solve("distance");
        school.drop_file(&copy);
        school.wait_for("Is this the same learner?");
        school.click(answer);
        assert!(school.work().has_passed("distance"));
        assert_eq!(school.work().has_passed("friction"), joined);
    }
}

#[test]
fn every_copy_that_reaches_the_teacher_is_one_learner_with_all_of_the_work() {
    let teacher = TempDir::new().unwrap();
    let mut window = Window::at("distance", "");
    window.solve("move");
    let mut home = home_with(&window.take_away(teacher.path()));
    window.go("distance/distance");
    window.write("Code for distance", WRONG);
    window.hand_in("Ada", teacher.path());
    window.solve("distance");
    window.take_away(teacher.path());
    home.solve("friction");
    home.take_away(teacher.path());
    let report = Report::of(teacher.path());
    assert_eq!(
        (report.column("name"), report.column("exercises_passed")),
        (vec!["Ada"], vec!["3"])
    );
}

#[test]
fn code_that_was_made_wrong_after_it_was_handed_in_is_marked_as_it_was_left() {
    let teacher = TempDir::new().unwrap();
    let mut window = Window::at("distance", "");
    window.solve("distance");
    window.hand_in("Ada", teacher.path());
    window.write("Code for distance", WRONG);
    window.hand_in("Ada", teacher.path());
    assert_eq!(Report::of(teacher.path()).column("exercises_passed"), ["0"]);
}

#[test]
fn no_date_decides_between_copies_in_format_1() {
    let copy = |id: &str, date: &str, code: &str| {
        workbook("Ada", json!({"id": id, "handed_in": date, "code": {"distance": code}}))
    };
    let handed_in = copy("1", "2027-01-04T10:00:00Z", WRONG);
    for other in [
        copy("1", "2027-01-04T10:00:00Z", RIGHT),
        copy("1", "2001-01-01T00:00:00Z", RIGHT),
        copy("", "", RIGHT),
    ] {
        let report = Report::of(numbered(&[handed_in.clone(), other]).path());
        assert_eq!(report.column("exercise_distance"), ["passed"]);
    }
}

#[test]
fn two_learners_are_never_taken_for_one() {
    let guess = |guess: f64| json!({"friction/levels-off": {"first": {"number": guess}, "latest": "skipped"}});
    let report = Report::of(
        numbered(&[
            workbook("Alex", json!({"id": "1"})),
            workbook("Alex", json!({"id": "2"})),
            workbook("Ben", json!({"id": "3", "answers": guess(4.0)})),
            workbook("Ben", json!({"answers": guess(5.0)})),
            workbook("Cy", json!({"id": "3", "code": {"distance": RIGHT}})),
            workbook("", json!({"code": {"distance": RIGHT}})),
            workbook("", json!({"code": {"distance": WRONG}})),
        ])
        .path(),
    );
    assert_eq!(report.column("name"), ["Alex", "Alex", "Ben", "Ben", "Cy", "", ""]);
    assert_eq!(report.column("counts"), ["yes", "yes", "yes", "yes", "yes", "no", "yes"]);
    let notes = report.column("note");
    assert!(notes[..4].iter().all(|note| note.contains("another workbook has this name")));
    assert_eq!(
        notes[4..],
        ["began as the same workbook as Ben’s", "all of its work is in Cy’s", ""]
    );
}

#[test]
fn a_cell_that_is_emptied_in_any_way_can_be_brought_back_on_another_day() {
    let at_once = |window: &mut Window| {
        window.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        window.press(Key::Delete);
    };
    let key_by_key =
        |window: &mut Window| (0..RIGHT.len()).for_each(|_| window.press(Key::Backspace));
    for empty in [&at_once as &dyn Fn(&mut Window), &key_by_key] {
        let mut window = Window::at("distance", "distance");
        window.write("Code for distance", RIGHT);
        empty(&mut window);
        assert_eq!(window.work().code("distance"), Some(""));
        let mut window = window.reopen();
        window.click("Bring my code back");
        assert!(window.says(RIGHT));
    }
    let mut window = Window::at("distance", "distance");
    window.write("Code for distance", RIGHT);
    window.write("Code for distance", "x");
    assert_eq!(window.work().earlier_code("distance"), [RIGHT]);
}

#[test]
fn hints_that_were_taken_stay_taken() {
    let mut window = Window::at("distance", "distance");
    window.click("Hint 1 of 3");
    let window = window.reopen();
    assert!(window.says("Hint 1.") && window.has("Hint 2 of 3"));
}

#[test]
fn a_workbook_that_was_copied_as_text_opens_when_it_is_pasted() {
    let mut window = Window::at("distance", "");
    window.solve("distance");
    let text = String::from_utf8(window.saved().to_bytes().unwrap()).unwrap();
    let mut other = Window::at("friction", "");
    other.paste(&text);
    assert!(other.work().has_passed("distance"));
}

#[test]
fn code_that_passed_is_kept_when_it_is_made_wrong() {
    let mut window = Window::at("distance", "distance");
    window.write("Code for distance", RIGHT);
    window.wait_for("Every check passes");
    window.write("Code for distance", &RIGHT.replace("0.5", "0.4"));
    window.wait_for("Earlier code");
    assert_eq!(window.work().earlier_code("distance"), [RIGHT]);
}

#[test]
fn of_failing_code_in_format_1_the_latest_is_marked_and_a_copy_with_no_id_joins_its_sequel() {
    let copy = |date: &str, code: &str| {
        workbook("Ada", json!({"id": "1", "handed_in": date, "code": {"distance": code}}))
    };
    for (first, second, mark) in
        [(WRONG, "distance = min", "wrong-shape"), ("distance = min", WRONG, "no-square-root")]
    {
        let files = [copy("2027-01-05T10:00:00Z", second), copy("2027-01-04T10:00:00Z", first)];
        assert_eq!(Report::of(numbered(&files).path()).column("exercise_distance"), [mark]);
    }
    let files = [json!({"distance": RIGHT}), json!({"distance": RIGHT, "move": "# next"})];
    assert_eq!(
        Report::of(numbered(&files.map(|code| workbook("Kim", json!({"code": code})))).path())
            .rows
            .len(),
        1
    );
}
