//! Several learners on one computer, and work that is handed in or carried away.

use std::fs;

use asteroids_lab::classroom::Workbook;
use tempfile::TempDir;

use crate::support::Window;
use crate::support::class::Report;

fn hand_in(window: &mut Window, name: &str) {
    let folder = window.folder().to_owned();
    window.hand_in(name, &folder);
}

fn start_new(window: &mut Window, name: &str) {
    window.click("Start a new workbook");
    window.write("Your name", name);
    window.click("Start");
}

/// Ben has set the friction to 0.04, and Ada, whose workbook is open, to 0.02.
fn shared_computer() -> Window {
    let mut window = Window::at("friction", "");
    window.give_name("Ben");
    window.enter("Friction c", "0.04");
    window.click("Workbook");
    start_new(&mut window, "Ada");
    window.go("friction");
    window.enter("Friction c", "0.02");
    window.reopen()
}

#[test]
fn each_learner_at_a_computer_has_their_own_workbook() {
    let mut window = shared_computer();
    assert!(window.says("This is Ada’s workbook"));
    assert_eq!(window.slider("Friction c"), 0.02);
    window.click("I am someone else");
    window.click("Ben · 0 done");
    assert_eq!(window.slider("Friction c"), 0.04);
    assert!(!window.says("This is") && window.reopen().says("This is Ben’s workbook"));
}

#[test]
fn the_window_asks_whose_it_is_on_the_projector_and_of_work_with_no_name() {
    let mut window = shared_computer();
    window.click("Projector");
    assert!(window.reopen().says("This is Ada’s workbook"));

    let mut window = Window::at("friction", "");
    window.enter("Friction c", "0.02");
    assert!(window.reopen().has("I am someone else"));
}

#[test]
fn another_name_gets_its_own_workbook_and_never_the_owners() {
    for dialog in ["Workbook", "Hand in…"] {
        for (name, friction) in [("ben", 0.04), ("Cy", 0.015)] {
            let (mut window, teacher) = (shared_computer(), TempDir::new().unwrap());
            window.click("That’s me");
            window.click(dialog);
            window.write("Your name", name);
            window.press(egui::Key::Enter);
            assert!(!window.has("Hand in") && window.has("Correct my name") == (name == "Cy"));
            window.click("I am someone else");
            window.go("friction");
            assert_eq!(window.slider("Friction c"), friction);
            window.hand_in(name, teacher.path());
            window.click("Workbook");
            window.click("Ada · 0 done");
            assert_eq!(window.slider("Friction c"), 0.02);
            window.hand_in("Ada", teacher.path());
            assert_eq!(Report::of(teacher.path()).column("note"), ["", ""]);
        }
    }
}

#[test]
fn a_name_can_be_corrected() {
    let mut window = shared_computer();
    window.click("Workbook");
    window.write("Your name", "Ada Lovelace");
    window.click("Correct my name");
    let window = window.reopen();
    assert!(window.says("Ada Lovelace’s workbook") && window.slider("Friction c") == 0.02);
}

#[test]
fn the_teachers_link_holds_for_the_learner_who_takes_over() {
    let mut window = shared_computer();
    window.paste("asteroids-lab:friction/park/friction=0.03/game=off");
    window.click("I am someone else");
    start_new(&mut window, "Cy");
    assert!(
        window.has("Lab: Park in the ring") && window.has("Back to mine") && !window.has("Game")
    );
    assert_eq!(window.slider("Friction c"), 0.03);
}

#[test]
fn a_workbook_is_dated_and_can_be_removed_brought_back_and_deleted() {
    let mut window = shared_computer();
    window.click("Workbook");
    assert!(window.says(&chrono::Local::now().format("%Y, ").to_string()));
    for name in ["Remove Ben", "Remove", "Bring back Ben · 0 done", "Ben · 0 done"] {
        window.click(name);
    }
    assert_eq!(window.slider("Friction c"), 0.04);
    for name in ["Workbook", "Remove it…", "Remove", "Delete Ben", "Delete"] {
        window.click(name);
    }
    let mut window = window.reopen();
    window.click("Workbook");
    assert!(window.has("Ada · 0 done") && !window.says("Ben"));
    for (file, _) in asteroids_lab::platform::PickedFile::at(window.folder()).files() {
        assert!(!fs::read_to_string(window.folder().join(file.name)).unwrap().contains("Ben"));
    }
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
    for file in ["Asteroids Lab - .._Zoë_ _b.json", "Asteroids Lab - .._Zoë_ _b-2.json"] {
        let copy = Workbook::from_bytes(&fs::read(window.folder().join(file)).unwrap()).unwrap();
        assert_eq!(copy.work.name(), name);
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
    assert_eq!(school.work().settings("friction/top-speed")["friction"], 0.04);

    fs::write(stick.path().join("new.json"), r#"{"format": 3}"#).unwrap();
    school.drop_file(&stick.path().join("new.json"));
    school.wait_for("newer Asteroids Lab");
    assert_eq!(school.slider("Friction c"), 0.02);
}

#[test]
fn a_teachers_lesson_that_is_dropped_stays_until_it_is_removed() {
    let stick = TempDir::new().unwrap();
    fs::write(stick.path().join("20-orbits.md"), "# Orbits\n\nThings fall.").unwrap();
    let mut window = Window::at("friction", "");
    window.drop_file(stick.path());
    window.wait_for("Things fall.");
    let mut window = window.reopen();
    assert!(window.says("Things fall."));
    window.click("Workbook");
    window.click("Remove the teacher’s lessons");
    assert!(!window.says("Orbits"));
}

#[test]
fn a_learner_whose_workbook_was_removed_gets_it_back_by_name() {
    let mut window = shared_computer();
    for name in ["Workbook", "Remove Ben", "Remove", "Start a new workbook"] {
        window.click(name);
    }
    window.write("Your name", "Ben");
    window.click("Open my workbook");
    assert_eq!(window.slider("Friction c"), 0.04);
    window.click("Workbook");
    assert!(!window.says("Removed"));
}

#[test]
fn a_solution_in_a_link_is_not_held_against_the_learner_who_was_here_before() {
    let mut window = shared_computer();
    window.paste("asteroids-lab:friction/park/friction=0.015");
    window.click("I am someone else");
    start_new(&mut window, "Cy");
    window.saved();
    assert_eq!(Report::of(window.folder()).column("solutions_seen"), ["0", "0", "1"]);
}
