//! A live class, from the teacher's window and the learners'.

use std::path::Path;

use asteroids_lab::lesson::{Answer, Block, Cell};
use egui::accesskit::Toggled;
use egui::{Event, pos2};
use egui_kittest::kittest::NodeT as _;

use crate::support::live::LESSONS;
use crate::support::{Window, eventually};

struct Lesson {
    teacher: Window,
    link: String,
}

impl Lesson {
    fn start() -> Self {
        let mut teacher = Window::at("distance", "");
        teacher.drop_file(Path::new(LESSONS));
        teacher.wait_for("lessons are open");
        teacher.click("Dismiss");
        teacher.click("Class");
        teacher.write("Name of the class", "Period 3");
        teacher.click("Start a class");
        teacher.wait_for("Live · 0 here");
        let link = teacher.text("A QR code for ").replace("A QR code for ", "");
        Self { teacher, link }
    }

    fn admit(&mut self, name: &str) -> Window {
        let mut learner = Window::at("distance", "");
        learner.paste(&self.link);
        learner.write("Your name", name);
        learner.click("Join");
        learner.wait_for("• In class");
        self.teacher.wait_for(name);
        learner
    }

    fn turn_to(&mut self, place: &str) {
        self.teacher.go(place);
        self.teacher.click("Send all here");
        self.teacher.click("Dismiss");
        self.teacher.click("Class");
    }

    fn switch(&mut self, name: &str) {
        self.teacher.click("More");
        self.teacher.click(name);
    }
}

/// `height` takes a share of the time to a share of the plot's height.
fn sketch(learner: &mut Window, height: impl Fn(f32) -> f32) {
    let plot = learner.rect("Sketch here").shrink(8.0);
    let point = |step: u8| {
        let share = f32::from(step) / 40.0;
        pos2(plot.left() + share * plot.width(), plot.bottom() - height(share) * plot.height())
    };
    learner.drag_along(&(0..=40).map(point).collect::<Vec<_>>());
    learner.click("Commit");
}

#[test]
fn a_prediction_is_held_asked_again_and_revealed_to_all() {
    let mut lesson = Lesson::start();
    let (mut ada, mut bob) = (lesson.admit("Ada"), lesson.admit("Bob"));
    lesson.turn_to("friction/coasting");
    lesson.teacher.click("Ask everyone");
    let truth = |share: f32| 0.99f32.powf(600.0 * share) / 1.2;
    for learner in [&mut ada, &mut bob] {
        learner.wait_for("Sketch here");
        learner.wait_until_gone("Skip");
    }
    sketch(&mut ada, truth);
    sketch(&mut bob, |share| (1.0 - 6.0 * share).max(0.0) / 1.2);
    lesson.teacher.wait_for("2 of 2 have answered. Nobody has seen the truth yet");
    assert!(
        lesson.teacher.says("A fall that flattens: 1")
            && lesson.teacher.says("A straight fall, then level: 1")
    );
    assert!(!lesson.teacher.says("over the truth") && !lesson.teacher.says("close enough"));

    let mut bob = bob.reopen();
    bob.wait_for("Your answer is in");
    assert!(!bob.says("more and more slowly") && !ada.says("more and more slowly"));
    lesson.teacher.double_click("Discuss, then ask again");
    bob.wait_for("Predict again");
    sketch(&mut bob, truth);
    lesson.teacher.wait_for("1 of 2 have answered");
    assert!(lesson.teacher.has("Before") && lesson.teacher.has("Asked again"));

    lesson.teacher.click("Reveal to all");
    lesson.teacher.wait_for("A fall that flattens · 1 close enough");
    ada.wait_for("Close enough");
    bob.wait_for("Close enough");
    lesson.teacher.click("Predictions");
    lesson.teacher.wait_for("1 of 2 wrong");
}

#[test]
fn a_learner_asks_for_help_and_gets_a_comment_beside_the_cell() {
    let mut lesson = Lesson::start();
    let mut ada = lesson.admit("Ada");
    ada.go("friction/friction");
    ada.write("Code for friction", "def friction(vel, c): return [vel[0] * c, vel[1] * c]");
    ada.click("Ask for help");
    lesson.teacher.wait_for("Asked for help just now · Write friction");
    lesson.teacher.click("Open Ada");
    lesson.teacher.wait_for("friction fails");
    lesson.teacher.click("Comment on Write friction");
    lesson.teacher.write("Comment", "What is *kept*, <b>Ada</b>?");
    lesson.teacher.click("Give");
    ada.wait_for("Your teacher: What is *kept*, <b>Ada</b>?");
    lesson.teacher.wait_until_gone("I have helped");
    ada.solve("friction");
    lesson.teacher.wait_for("friction passes");
}

#[test]
fn the_teachers_own_quiz_is_marked_on_their_side_and_shows_no_score_until_it_is_released() {
    let mut lesson = Lesson::start();
    let mut ada = lesson.admit("Ada");
    lesson.turn_to("carts/carts-quiz");
    ada.wait_for("Start the quiz");
    ada.click("Start the quiz");
    ada.scroll(pos2(700.0, 300.0), 2000.0);
    ada.write("Answer 1", "4181");
    for button in ["Speed", "Finish the quiz"] {
        ada.click(button);
    }
    ada.scroll(pos2(700.0, 300.0), 2000.0);
    ada.click("Yes, finish");
    assert!(ada.says("Your teacher will mark it"));
    lesson.teacher.click("Quizzes");
    lesson.teacher.wait_for("1 of 2");
    lesson.switch("Save gradebook");
    let csv = std::fs::read_to_string(lesson.teacher.folder().join("gradebook.csv")).unwrap();
    let row: std::collections::HashMap<String, String> =
        csv::Reader::from_reader(csv.as_bytes()).deserialize().next().unwrap().unwrap();
    assert_eq!((&*row["name"], &*row["quiz_carts-quiz_right_of_2"]), ("Ada", "1"));

    lesson.teacher.click("Now");
    lesson.teacher.click("Choose a question");
    lesson.teacher.node("Carts: Quiz").click_accesskit();
    lesson.teacher.frames(3);
    lesson.teacher.click("Release the answers");
    ada.wait_for("Your score is 1 of 2");
    let mut ada = ada.reopen();
    ada.wait_for("Carts");
}

#[test]
fn a_held_question_gives_no_verdict_and_keeps_back_what_follows() {
    let mut lesson = Lesson::start();
    let mut ada = lesson.admit("Ada");
    lesson.turn_to("carts/heavier");
    lesson.teacher.click("Ask everyone");
    ada.wait_for("The heavy one");
    ada.wait_until_gone("rifle");
    ada.frames(5);
    ada.click("The heavy one");
    ada.click("Commit");
    assert!(ada.says("Your answer is in") && !ada.says("momenta") && !ada.says("rifle"));
    lesson.teacher.wait_for("The heavy one: 1");
    assert!(lesson.teacher.says("The light one: 0") && !lesson.teacher.says("✓ The light one"));
    lesson.teacher.click("Reveal to all");
    ada.wait_for("Their momenta are equal");
    lesson.teacher.wait_for("✓ The light one");
    assert!(
        matches!(ada.work().first_answer("carts/heavier"), Some(Answer::Choice(chosen)) if chosen.text == "The heavy one")
    );
}

#[test]
fn eyes_up_loses_no_keystroke_and_tabs_and_solutions_wait_for_the_teacher() {
    let mut lesson = Lesson::start();
    let mut ada = lesson.admit("Ada");
    ada.solve("friction");
    assert!(!ada.has("Solution"));
    ada.write("Code for friction", "x = 1");
    lesson.teacher.click("Eyes up");
    ada.wait_for("Eyes up");
    ada.harness.event(Event::Text("23".to_owned()));
    ada.frames(2);
    eventually("the teacher sees that it is on", || {
        lesson.teacher.frames(1);
        lesson.teacher.node("Eyes up").accesskit_node().toggled() == Some(Toggled::True)
    });
    lesson.teacher.click("Eyes up");
    ada.wait_until_gone("Eyes up");
    assert_eq!(ada.work().code("friction"), Some("x = 123"));

    ada.solve("friction");
    lesson.switch("Allow solutions and teacher notes");
    ada.wait_for("Solution");
    ada.click("Studio");
    lesson.switch("Put the Studio away");
    ada.wait_until_gone("Studio");
    assert!(ada.has("Game") && ada.has("Code for friction"));
}

#[test]
fn on_a_shared_machine_the_next_workbook_is_not_sent_and_leaving_sends_no_more() {
    let mut lesson = Lesson::start();
    let mut shared = lesson.admit("Ada");
    shared.click("Workbook");
    shared.click("Start a new workbook");
    shared.write("Your name", "Bob");
    shared.click("Start");
    shared.solve("friction");
    assert!(!shared.says("In class"));
    lesson.teacher.wait_for("Live · 0 here");

    shared.click("Workbook");
    shared.click("Ada · 0 done");
    shared.wait_for("• In class");
    shared.click("Class");
    assert!(shared.says("Your teacher sees this workbook"));
    shared.click("Leave the class");
    shared.click("Yes, leave");
    shared.solve("move");
    let mut shared = shared.reopen();
    shared.frames(20);
    assert!(!shared.says("In class") && !shared.says("Not connected"));
    lesson.teacher.wait_for("Not here");
    lesson.teacher.click("Ada");
    assert!(!lesson.teacher.says("Bob") && !lesson.teacher.says("def "));
}

#[test]
fn a_class_ends_goes_on_next_time_and_can_be_deleted() {
    let mut lesson = Lesson::start();
    let (mut ada, mut bob) = (lesson.admit("Ada"), lesson.admit("Bob"));
    ada.solve("friction");
    lesson.teacher.click("Bob");
    lesson.teacher.click("Remove…");
    lesson.teacher.click("Yes, remove them");
    bob.wait_for("The teacher has removed you");
    lesson.teacher.wait_for("Live · 1 here");
    lesson.teacher.click("Hide names");
    assert!(lesson.teacher.has("Learner 1") && !lesson.teacher.says("Ada"));
    let end = |teacher: &mut Window| {
        teacher.click("End class");
        teacher.click("Yes, end it");
        teacher.wait_for("Go on with Period 3");
    };
    lesson.switch("Put the Game tab away");
    ada.wait_until_gone("Game");
    end(&mut lesson.teacher);
    ada.wait_for("Not connected");
    assert!(ada.has("Game"));

    let mut teacher = lesson.teacher.reopen();
    teacher.click("Class");
    teacher.click("Go on with Period 3");
    teacher.wait_for("Ada");
    teacher.click("Ada");
    teacher.wait_for("friction passes");
    teacher.click("← The class");
    end(&mut teacher);
    teacher.click("Delete Period 3");
    teacher.click("Yes, delete it");
    assert_eq!(std::fs::read_dir(teacher.folder().join("classes")).unwrap().count(), 0);
}

#[test]
fn a_class_whose_roll_is_damaged_is_made_again_from_its_workbooks() {
    let mut lesson = Lesson::start();
    let _ada = lesson.admit("Ada");
    lesson.teacher.click("End class");
    lesson.teacher.click("Yes, end it");
    lesson.teacher.wait_for("Go on with Period 3");
    let mut classes = std::fs::read_dir(lesson.teacher.folder().join("classes")).unwrap();
    std::fs::write(classes.next().unwrap().unwrap().path().join("class.json"), "{").unwrap();

    let mut teacher = lesson.teacher.reopen();
    teacher.click("Class");
    teacher.click("Go on with Recovered class");
    assert!(teacher.says("class.json"));
    teacher.click("Go on with Recovered class");
    teacher.wait_for("Ada");
}

#[test]
fn a_built_in_quiz_stays_unmarked_after_the_class_has_ended() {
    let mut lesson = Lesson::start();
    let mut ada = lesson.admit("Ada");
    let course = asteroids_lab::lesson::Course::built_in();
    let is_quiz = |cell: &&Cell| matches!(cell.block, Block::Quiz(_));
    let mut lessons = course.lessons.iter();
    let place = lessons.find_map(|each| Some(each.key(each.cells.iter().find(is_quiz)?.id()?)));
    ada.go(&place.unwrap());
    ada.click("Start the quiz");
    for button in ["Finish the quiz", "Yes, finish"] {
        ada.scroll(pos2(700.0, 300.0), 4000.0);
        ada.click(button);
    }
    lesson.teacher.click("End class");
    lesson.teacher.click("Yes, end it");
    ada.wait_for("Not connected");
    let mut ada = ada.reopen();
    ada.wait_for("Your teacher will mark it");
    assert!(!ada.says("The answer is"));
}
