//! Several learners on one computer, and work that is handed in or carried away.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Window, program};

fn hand_in(window: &mut Window, name: &str) {
    window.click("Hand in…");
    window.write("Your name", name);
    window.click("Hand in");
    window.click("Done");
}

#[test]
fn each_learner_at_a_computer_has_their_own_workbook() {
    let mut window = Window::at("friction", "");
    window.enter("Friction c", "0.02");
    hand_in(&mut window, "Ada");

    let mut window = window.reopen();
    assert!(window.says("This is Ada’s workbook"));
    window.click("I am someone else");
    window.click("Start a new workbook");
    window.paste("asteroids-lab:friction");
    assert_eq!(window.slider("Friction c"), 0.015);
    window.enter("Friction c", "0.04");

    let mut window = window.reopen();
    assert_eq!(window.slider("Friction c"), 0.04);
    window.click("Workbook");
    window.click("Ada · 0 done");
    assert_eq!(window.slider("Friction c"), 0.02);
}

#[test]
fn handing_in_under_a_new_name_leaves_the_owner_their_workbook_and_tells_the_teacher() {
    let mut window = Window::at("friction", "");
    window.enter("Friction c", "0.02");
    hand_in(&mut window, "Ada");
    window.click("Hand in…");
    window.write("Your name", "Ben");
    assert!(!window.has("Hand in"));
    window.click("I am someone else. Hand in");
    window.click("Done");
    window.enter("Friction c", "0.04");
    window.click("Workbook");
    window.click("Ada · 0 done");
    assert_eq!(window.slider("Friction c"), 0.02);

    let report = program("report").arg(window.folder()).output().unwrap().stdout;
    let report = String::from_utf8(report).unwrap();
    assert!(
        report.lines().any(|row| row.starts_with("Ben,") && row.contains("same workbook as Ada’s"))
    );
}

#[test]
fn a_hand_in_needs_a_name_and_replaces_no_file() {
    let mut window = Window::at("friction", "");
    window.click("Hand in…");
    window.click("Hand in");
    assert!(window.says("Type your name"));
    window.click("Close");

    let name = "../Zoë: <b>?";
    hand_in(&mut window, name);
    hand_in(&mut window, name);
    for file in ["Asteroids Lab - .._Zoë_ _b__.json", "Asteroids Lab - .._Zoë_ _b__-2.json"] {
        let copy: Value =
            serde_json::from_slice(&fs::read(window.folder().join(file)).unwrap()).unwrap();
        assert_eq!(copy["name"], name);
    }
}

#[test]
fn a_workbook_from_another_computer_opens_beside_the_one_that_is_here() {
    let stick = TempDir::new().unwrap();
    let mut home = Window::at("friction", "");
    home.enter("Friction c", "0.02");
    home.click("Workbook");
    home.click("Take it with you…");
    home.write("Folder to save in", &stick.path().display().to_string());
    home.click("Save");

    let mut school = Window::at("friction", "");
    school.enter("Friction c", "0.04");
    school.drop_file(&stick.path().join("Asteroids Lab - workbook.json"));
    school.wait_for("is open");
    assert_eq!(school.slider("Friction c"), 0.02);
    assert_eq!(school.saved()["sliders"], json!({"friction/top-speed": {"friction": 0.04}}));

    fs::write(stick.path().join("new.json"), r#"{"format": 2}"#).unwrap();
    school.drop_file(&stick.path().join("new.json"));
    school.wait_for("newer Asteroids Lab");
    assert_eq!(school.slider("Friction c"), 0.02);
}

#[test]
fn a_teachers_lesson_that_is_dropped_stays_until_it_is_removed() {
    let stick = TempDir::new().unwrap();
    fs::write(stick.path().join("11-gravity.md"), "# Gravity\n\nThings fall.").unwrap();
    let mut window = Window::at("friction", "");
    window.drop_file(stick.path());
    window.wait_for("Things fall.");
    let mut window = window.reopen();
    assert!(window.says("Things fall."));
    window.click("Workbook");
    window.click("Remove the teacher’s lessons");
    assert!(!window.says("Gravity"));
}
