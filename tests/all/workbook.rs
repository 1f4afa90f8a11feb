use std::fs;

use asteroids_lab::classroom::Workbook;
use egui::Key;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Window, seeded};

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

/// The file never changes. Every later version has to open it, and lose nothing.
#[test]
fn a_workbook_in_format_1_opens_whole() {
    let text = include_str!("../fixtures/workbook-format-1.json");
    let mut window = opened(text);
    assert_eq!(window.slider("Friction c"), 0.02);
    assert!(window.says("Zoë’s workbook") && window.harness.ctx.global_style().visuals.dark_mode);
    window.click("Game");
    assert!(window.says("Arcade, your way"));
    let (before, after): (Value, _) = (serde_json::from_str(text).unwrap(), window.saved());
    assert_eq!(after["place"]["tab"], "game");
    for (key, value) in before.as_object().unwrap().iter().filter(|(key, _)| *key != "place") {
        assert_eq!(&after[key], value);
    }
}

#[test]
fn what_this_window_does_not_use_is_kept() {
    let before = json!({
        "format": 1, "name": "Zoë", "code": {"distance": "def distance(p, q): ..."},
        "sliders": {"gone/lab": {"x": 3}}, "notes": [1, 2],
    });
    let mut window = opened(before.to_string());
    window.click("Game");
    let after: Value = serde_json::from_slice(&saved(&mut window)).unwrap();
    assert_eq!(after["place"]["tab"], "game");
    before.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&after[key], value));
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
        assert_eq!(Workbook::from_bytes(bytes).unwrap().name, "Zoë");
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
    let text = r#"{"format": 2, "name": {"first": "Zoë"}}"#;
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
        damage in prop::collection::vec((any::<prop::sample::Index>(), "[-0-9e.,:\"{}\\[\\]\\\\]{0,3}|null|1e999"), 1..3),
    ) {
        let mut bytes = include_bytes!("../fixtures/workbook-format-1.json").to_vec();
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
        workbook.name = name;
        workbook.code.insert("distance".to_owned(), code);
        prop_assert_eq!(Workbook::from_bytes(&workbook.to_bytes().unwrap()), Ok(workbook));
    }
}
