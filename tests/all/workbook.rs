use std::fs;

use asteroids_lab::classroom::{Author, WorkEvent, Workbook};
use asteroids_lab::lesson::{Answer, Chosen};
use egui::Key;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::class::{Report, folder};
use crate::support::{Window, seeded};

const FORMAT_1: &str = include_str!("../fixtures/workbook-format-1.json");
const FORMAT_2: &str = include_str!("../fixtures/workbook-format-2.json");

fn opened(workbook: impl AsRef<[u8]>) -> Window {
    Window::with_workbook(workbook, Window::LAPTOP, 60.0)
}

fn saved(window: &mut Window) -> Vec<u8> {
    window.harness.state_mut().save_now();
    window.frames(2);
    fs::read(window.folder().join("workbook.json")).unwrap()
}

#[test]
fn the_place_the_sliders_and_the_theme_come_back() {
    let mut window = Window::at("friction", "park");
    window.enter("Friction c", "0.02");
    window.click("Settings");
    window.click("Light");
    let window = window.reopen();
    assert!(window.has("Lab: Park in the ring") && !window.has("Lab: Burn and coast"));
    assert_eq!(window.slider("Friction c"), 0.02);
    assert_eq!(
        window.harness.ctx.options(|options| options.theme_preference),
        egui::ThemePreference::Light
    );
}

/// What both fixtures hold. They never change: every later version has to open them, and lose nothing.
fn assert_whole(workbook: &Workbook) {
    let (work, preferences) = (&workbook.work, workbook.preferences());
    assert_eq!(work.name(), "Zoë");
    assert!(work.ids().contains("00c0ffee00c0ffee"));
    assert_eq!(workbook.handed_in.time().unwrap().to_rfc3339(), "2027-01-02T10:15:00+01:00");
    assert!(work.code("distance").unwrap().ends_with("** 0.5") && work.has_passed("distance"));
    assert!(work.code("friction").unwrap().ends_with("vel[1]]") && !work.has_passed("friction"));
    assert_eq!(work.code("not-loaded/try"), Some("print('é')"));
    assert_eq!(work.earlier_code("friction"), ["def friction(vel, c):\n    return vel"]);
    assert_eq!(work.settings("friction/top-speed")["friction"], 0.02);
    assert_eq!(work.settings("game/arcade")["start_lives"], 5.0);
    assert_eq!(work.settings("not-loaded/lab")["edges"], "wrap");
    let jumps =
        Answer::Choice(Chosen { id: "jumps".to_owned(), text: "It jumps ahead".to_owned() });
    for (key, first, latest) in [
        ("friction/levels-off", Answer::Number(4.0), Answer::Number(5.0)),
        ("motion/formula-ball", Answer::Skipped, jumps),
        ("not-loaded/place", Answer::Place([3.0, 4.0]), Answer::Place([3.0, 4.0])),
        ("not-loaded/sketch", Answer::Sketch(vec![Some(1.0), None, Some(2.5)]), Answer::Skipped),
    ] {
        assert_eq!(
            (work.first_answer(key), work.latest_answer(key)),
            (Some(&first), Some(&latest))
        );
    }
    assert!(work.has_solved("friction/park") && work.has_seen_solution("friction"));
    assert_eq!(
        serde_json::to_value(preferences).unwrap(),
        json!({
            "theme": "dark", "text_percent": 125, "keys": {"fire": ["Space", "J"]},
            "my_rules": true, "teacher_notes": true, "projector": false,
            "game": {"preset": "arcade", "x_ray": true, "hide_panel": false, "reduced_motion": true},
        })
    );
}

#[test]
fn a_workbook_in_each_released_format_opens_whole() {
    for text in [FORMAT_1, FORMAT_2] {
        let mut window = opened(text);
        assert_eq!(window.slider("Friction c"), 0.02);
        assert!(
            window.says("Zoë’s workbook") && window.harness.ctx.global_style().visuals.dark_mode
        );
        window.click("Game");
        assert!(window.says("Arcade, your way"));
        assert_whole(&window.saved());
        let report = Report::of(window.folder());
        for (column, mark) in [
            ("exercise_distance", "passed"),
            ("predictions_made", "1"),
            ("lesson_friction_of_4", "2"),
        ] {
            assert_eq!(report.column(column), [mark]);
        }
    }
    let work = Workbook::from_bytes(FORMAT_2.as_bytes()).unwrap().work;
    assert_eq!(
        (work.rivals("move"), work.hints_taken("move")),
        (vec!["# at home", "# at school"], 2)
    );
}

#[test]
fn a_computers_file_in_format_1_opens_whole() {
    let text = include_str!("../fixtures/machine-format-1.json");
    let data =
        folder(&[("machine.json", text.as_bytes()), ("workbook-2.json", FORMAT_1.as_bytes())]);
    let mut window = Window::in_folder(data.path());
    assert!(window.says("Zoë’s workbook"));
    window.click("Game");
    window.click("Sound on");
    let mut expected: Value = serde_json::from_str(text).unwrap();
    expected["sound"] = json!(false);
    let after = fs::read(data.path().join("machine.json")).unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&after).unwrap(), expected);
}

#[test]
fn what_this_window_does_not_use_is_kept() {
    let before = json!({"format": 1, "sliders": {"gone/lab": {"x": 3}}, "notes": [1, 2]});
    let mut window = opened(before.to_string());
    assert_eq!(window.work().settings("gone/lab")["x"], 3);
    assert!(String::from_utf8(saved(&mut window)).unwrap().contains("[1,2]"));
}

#[test]
fn a_kept_value_outside_its_slider_is_brought_within_it() {
    let sliders = json!({"friction/top-speed": {"friction": 0.9, "thrust": "lots", "width": 5}});
    let window = opened(
        json!({"format": 1, "place": {"lesson": "friction"}, "sliders": sliders}).to_string(),
    );
    assert_eq!((window.slider("Friction c"), window.slider("Thrust a")), (0.05, 0.03));
}

#[test]
fn a_workbook_opens_as_windows_editors_save_it() {
    let text = "\u{feff}{\r\n\"format\": 1,\r\n\"name\": \"Zoë\"\r\n}\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(Workbook::from_bytes(bytes).unwrap().work.name(), "Zoë");
    }
}

#[test]
fn a_damaged_or_oversized_workbook_is_set_aside_whole() {
    let oversized = format!("{{\"format\": 1}}{}", " ".repeat(asteroids_lab::classroom::MAX_BYTES));
    for (text, why) in
        [("{\"format\": 1, \"name\": \"Zo", "damaged"), (&oversized, "larger than 8 MiB")]
    {
        let mut window = opened(text);
        assert!(window.text("did not open").contains(why));
        assert!(Workbook::from_bytes(&saved(&mut window)).is_ok());
        assert!(fs::read_to_string(window.folder().join("damaged-workbook.json")).unwrap() == text);
    }
}

#[test]
fn a_workbook_from_a_newer_version_is_left_untouched() {
    let text = r#"{"format": 3, "name": {"first": "Zoë"}}"#;
    let mut window = opened(text);
    window.press(Key::End);
    assert_eq!(saved(&mut window), text.as_bytes());
    assert!(window.says("newer Asteroids Lab") && window.says("Not saved"));
}

#[test]
fn a_failed_save_shows_and_is_made_good_when_it_can_be() {
    let mut window = Window::at("friction", "");
    window.harness.state_mut().save_now();
    let file = window.folder().join("workbook.json");
    fs::remove_file(&file).unwrap();
    fs::create_dir(&file).unwrap();
    window.enter("Friction c", "0.02");
    window.harness.state_mut().save_now();
    window.frames(2);
    assert!(window.says("not being saved"));
    fs::remove_dir(&file).unwrap();
    assert_eq!(window.reopen().slider("Friction c"), 0.02);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_damage_panics_the_reader_and_what_opens_can_be_saved(
        text in prop::sample::select(&[FORMAT_1, FORMAT_2][..]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), "[-0-9e.,:\"{}\\[\\]\\\\]{0,3}|null|1e999"), 1..3),
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (at, text) in damage {
            let at = at.index(bytes.len());
            bytes.splice(at..=at, text.bytes());
        }
        if let Ok(workbook) = Workbook::from_bytes(&bytes) {
            prop_assert_eq!(Workbook::from_bytes(&workbook.to_bytes().unwrap()), Ok(workbook));
        }
    }

    #[test]
    fn any_name_and_code_come_back_as_they_were(name: String, code: String) {
        let mut workbook = Workbook::default();
        workbook.work.apply(&Author::fresh(), WorkEvent::Named(&name));
        workbook.work.apply(&Author::fresh(), WorkEvent::CodeEdited { key: "distance", code: Some(&code) });
        prop_assert_eq!(Workbook::from_bytes(&workbook.to_bytes().unwrap()), Ok(workbook));
    }
}
