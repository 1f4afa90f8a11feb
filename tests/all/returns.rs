//! Comments and marks that travel by file, and a folder of hand-ins that changes.

use asteroids_lab::classroom::{Author, Remark, Workbook};
use serde_json::json;
use tempfile::TempDir;

use crate::support::class::{Report, folder, workbook};
use crate::support::{Window, program};

#[test]
fn a_mark_and_a_comment_go_back_in_a_returned_workbook_and_into_the_gradebook() {
    let (handed_in, mut ada) =
        (TempDir::new().unwrap(), Window::at("friction", "explain-top-speed"));
    ada.write("Your written answer", "They balance.");
    ada.hand_in("Ada", handed_in.path());
    ada.write("Your written answer", "They balance, at a / c.");

    let mut teacher = Window::at("distance", "");
    teacher.drop_file(handed_in.path());
    teacher.wait_for("1 learner");
    teacher.click("Ada");
    teacher.click("Comment on what they wrote");
    teacher.write("Comment", "Which two forces?");
    teacher.write("Mark", "3/5");
    teacher.click("Give");
    teacher.click("← The class");
    teacher.click("Return work");

    ada.drop_file(&teacher.folder().join("Returned work").join("Returned - Ada.json"));
    ada.wait_for("Your teacher: Mark: 3/5. Which two forces?");
    assert_eq!(ada.work().rivals("friction/explain-top-speed"), ["They balance, at a / c."]);
    let report = Report::by(program("report --data").arg(teacher.folder()).arg(handed_in.path()));
    assert_eq!(report.column("mark_friction/explain-top-speed"), ["3 of 5"]);
}

#[test]
fn a_mark_that_a_hand_in_holds_is_not_believed() {
    let mut forged =
        Workbook::from_bytes(&workbook("Ada", json!({"code": {"move": "x"}}))).unwrap();
    forged.feedback.set(
        &Author::fresh(),
        "move",
        Remark { comment: String::new(), mark: "10".to_owned() },
    );
    let report = Report::of(folder(&[("ada.json", &forged.to_bytes().unwrap())]).path());
    assert!(report.rows[0].keys().all(|column| !column.starts_with("mark_")));
}

#[test]
fn an_open_folder_follows_its_hand_ins_and_keeps_the_teachers_place() {
    let handed_in = folder(&[("zoe/work.json", &workbook("Zoe", json!({})))]);
    let mut teacher = Window::at("distance", "");
    teacher.drop_file(handed_in.path());
    teacher.wait_for("1 learner");
    teacher.click("Zoe");
    std::fs::write(handed_in.path().join("ada.json"), workbook("Ada", json!({}))).unwrap();
    std::fs::write(
        handed_in.path().join("zoe/work.json"),
        workbook("Zoe", json!({"code": {"move": "x"}})),
    )
    .unwrap();
    teacher.wait_for("move fails");
    assert!(teacher.has("Zoe"));
    teacher.click("← The class");
    teacher.wait_for("2 learners");
}
