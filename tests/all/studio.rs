//! The Studio tab.

use std::io::Read as _;

use asteroids_lab::classroom::{Link, SharedProgram, link};
use asteroids_lab::lesson::Course;
use base64::Engine as _;
use egui::{Key, Modifiers};

use crate::support::{Window, assert_near, python_file};

pub fn studio() -> Window {
    Window::with_workbook(r#"{"format": 1, "place": {"tab": "studio"}}"#, Window::LAPTOP, 60.0)
}

fn with_code(code: &str) -> Window {
    let mut window = studio();
    window.click("Blank");
    window.write("Program", code);
    window
}

fn code(window: &mut Window) -> String {
    window.work().programs()[0].code.to_owned()
}

/// The worker's ticks come in their own time.
fn play_until(window: &mut Window, tick: f64) {
    while window.slider("Timeline") < tick {
        std::thread::sleep(std::time::Duration::from_millis(2));
        window.frames(1);
    }
}

#[test]
fn a_flight_is_played_again_after_each_change_and_the_program_goes_with_the_hand_in() {
    let mut window = studio();
    window.click("Moon lander");
    window.wait_for("fuel 150");
    window.click("Play");
    window.key(Key::ArrowUp, true);
    play_until(&mut window, 20.0);
    window.key(Key::ArrowUp, false);
    play_until(&mut window, 60.0);
    window.press(Key::P);
    window.seek(50);
    let burnt = 150.0 - window.numbers("fuel 1")[0];
    assert!(burnt > 10.0);
    let speed = |gravity: f64, engine: f64| {
        format!("{:.2}]", 50.0 * gravity - burnt * engine).replace('-', "−")
    };

    window.node("GRAVITY").set_value_accesskit(0.04);
    window.wait_for("Grey: the same run");
    window.wait_for(&speed(0.04, 0.055)[..3]);
    let changed = code(&mut window);
    assert!(changed.contains("GRAVITY = 0.04\n"));
    window.write("Program", &changed.replace("-= ENGINE", "-= 0"));
    window.wait_for("vel [1.40, 2.00]");
    assert_near(window.slider("Timeline"), 50.0, 0.0);

    window.write(
        "Program",
        &changed.replace("    pos[0] +=", "    1 / (pos[0] < 175)\n    pos[0] +="),
    );
    // x is 120 + 1.4 n, which is 176 after 40 ticks.
    window.wait_for("Line 16, on tick 41: This divides by zero");
    window.seek(10);
    window.wait_for("pos [134.0,");
    window.write("Program", "def update(:");
    window.wait_for("The last version that ran");
    window.wait_for("pos [134.0,");
    window.write("Program", &changed);

    let mut window = window.reopen();
    window.wait_for("fuel 150");
    assert_near(window.slider("GRAVITY"), 0.04, 1e-9);
    let (folder, mut teacher) = (tempfile::tempdir().unwrap(), Window::at("distance", ""));
    window.hand_in("Ada", folder.path());
    teacher.drop_file(folder.path());
    teacher.wait_for("1 learner");
    teacher.click("Ada");
    teacher.click("Play Moon lander");
    teacher.wait_for("fuel 150");
    assert!(teacher.work().programs().is_empty());
}

#[test]
fn programs_are_renamed_copied_and_deleted_with_undo() {
    let mut window = with_code("n = 1");
    let names = |window: &mut Window| {
        window.work().programs().iter().map(|program| program.name.to_owned()).collect::<Vec<_>>()
    };
    window.click("Programs");
    window.write("Program’s name", "../Mine");
    window.click("Save as .py");
    assert_eq!(std::fs::read_to_string(window.folder().join("Mine.py")).unwrap(), "n = 1\n");
    window.click("Copy");
    assert_eq!(names(&mut window), ["../Mine", "../Mine 2"]);
    window.click("Programs");
    window.click("Delete");
    assert_eq!(names(&mut window), ["../Mine"]);
    window.click("Undo");
    assert_eq!(names(&mut window).len(), 2);
}

#[test]
fn a_link_or_a_file_opens_as_a_visitor_and_is_kept_once_it_is_changed() {
    let mut window = with_code("mine = 1");
    window.press(Key::Escape);
    window.click("Lessons");
    window.paste(&link::of_program(&SharedProgram {
        name: "Blank".to_owned(),
        code: "theirs = 2".to_owned(),
    }));
    window.wait_for("theirs 2");
    let file = python_file(b"\xef\xbb\xbfa = 3\r\nb = 4\r\n");
    window.drop_file(file.path());
    window.wait_for("b 4");
    assert_eq!(window.work().programs().len(), 1);
    window.write("Program", "c = 5");
    let work = window.work();
    let mut codes: Vec<&str> = work.programs().iter().map(|program| program.code).collect();
    codes.sort_unstable();
    assert_eq!(codes, ["c = 5", "mine = 1"]);
}

#[test]
fn a_link_that_is_cut_short_or_unpacks_past_the_limit_is_refused() {
    let refusal = |link: &str| Link::read(link, &Course::default()).unwrap_err().to_string();
    let whole = link::of_program(&SharedProgram {
        name: "Pong".to_owned(),
        code: include_str!("../../starters/pong.py").to_owned(),
    });
    for cut in 8..60 {
        assert!(refusal(&whole[..whole.len() - cut]).contains("cut short"));
    }
    let mut packed = Vec::new();
    flate2::read::ZlibEncoder::new(
        std::io::repeat(b'#').take(20 << 20),
        flate2::Compression::best(),
    )
    .read_to_end(&mut packed)
    .unwrap();
    assert!(
        refusal(&format!(
            "asteroids-lab:studio/{}",
            base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed)
        ))
        .contains("64 KiB")
    );
}

#[test]
fn a_shape_names_its_line_and_a_printed_line_has_its_tick() {
    let mut window = with_code(
        "n = 0\ndef update():\n    global n\n    n += 1\n    if n == 7: print('seven')\ndef draw():\n    rect([0, 0], [800, 100])\n    circle([400, 300], 30)",
    );
    window.wait_for("Nothing until tick 7");
    window.seek(20);
    window.click("    7  seven");
    assert_near(window.slider("Timeline"), 7.0, 0.0);
    let field = window.rect("Playfield");
    window.harness.hover_at(field.center());
    window.wait_for("drawn by line 8");
}

#[test]
fn an_endless_loop_leaves_the_window_drawing_and_the_code_kept() {
    let endless = "def update():\n    while 1 < 2:\n        pass";
    let mut window = with_code(endless);
    window.wait_for("Line 2, on tick 1: This was stopped");
    assert_eq!(code(&mut window), endless);
    window.write("Program", "fine = 1");
    window.wait_for("fine 1");
}

#[test]
fn the_editor_makes_a_selection_into_comments_and_back() {
    let mut window = with_code("if True:\n    a = 1");
    window.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
    for expected in ["# if True:\n#     a = 1", "if True:\n    a = 1"] {
        window.frames(2);
        window.harness.key_press_modifiers(Modifiers::COMMAND, Key::Slash);
        window.frames(2);
        assert_eq!(code(&mut window), expected);
    }
}

#[test]
fn a_simplegui_button_plays_the_program_and_reaches_its_handler() {
    let mut window = with_code(
        "import simplegui\ndef go(): label.set_text('2' + ' Gone')\nframe = simplegui.create_frame('', 200, 200)\nframe.add_button('Go', go)\nlabel = frame.add_label('1' + ' Here')",
    );
    window.wait_for("1 Here");
    window.click("Go");
    window.wait_for("2 Gone");
    assert!(window.has("Pause"));
}

#[test]
fn a_deleted_program_can_be_brought_back_on_another_day() {
    let mut window = with_code("n = 1");
    window.click("Programs");
    window.click("Delete");
    let mut window = window.reopen();
    window.scroll(egui::pos2(600.0, 400.0), 600.0);
    window.click("Deleted programs");
    window.frames(20);
    window.scroll(egui::pos2(600.0, 400.0), 600.0);
    window.click("Bring back Blank");
    assert_eq!(code(&mut window), "n = 1");
}

#[test]
fn of_two_windows_on_one_program_the_one_in_use_keeps_its_text() {
    let mut first = with_code("n = 1");
    first.saved();
    let mut second = first.beside();
    for text in ["n = 2", "n = 22", "n = 222"] {
        first.write("Program", text);
    }
    first.saved();
    second.write("Program", "n = 3");
    second.saved();
    second.wait_for("Another copy has changed this program too");
    let work = second.work();
    assert_eq!(work.programs()[0].code, "n = 3");
    assert!(work.earlier_code(work.programs()[0].key).contains(&"n = 222"));
}

#[test]
fn a_message_under_the_editor_leaves_the_line_that_is_typed_in_sight() {
    let mut window = with_code(&format!("{}x = 1", "print(1)\n".repeat(60)));
    window.paste(" + 'a'");
    window.wait_for("Line 61");
    window.frames(5);
    let caret = window.harness.output().platform_output.ime.unwrap().cursor_rect;
    let message = window.text("Line 61");
    assert!(caret.bottom() < window.rect(&message).top());
}
