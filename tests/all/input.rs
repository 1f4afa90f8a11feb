//! Fingers, double clicks and keyboards other than the author's.

use asteroids_lab::lesson::Answer;
use egui::{Event, Key, Modifiers, Pos2, TouchPhase, vec2};

use crate::support::Window;

fn swipe(from: Pos2, by: egui::Vec2) -> Vec<Pos2> {
    (0..=5_u8).map(|step| from + by * f32::from(step) / 5.0).collect()
}

#[test]
fn a_tap_stores_the_point_that_was_tapped() {
    for size in [Window::PHONE, Window::LAPTOP] {
        let mut window = Window::sized("thrust", "kick", size);
        // On tick 40 the ship is at (200, 90), and arrows are drawn 28 times as long.
        let tip = vec2((200.0 + 28.0 * 3.0) / 800.0, (90.0 + 28.0 * 4.0) / 600.0);
        window.touch_along(&[window.rect("Playfield").lerp_inside(tip)]);
        window.click("Commit");
        assert_eq!(
            window.work().first_answer("thrust/after-the-kick"),
            Some(&Answer::Place([3.0, 4.0]))
        );
    }
}

#[test]
fn a_swipe_up_scrolls_the_page_from_a_field_or_a_slider_and_one_across_slides() {
    for name in ["Playfield", "Friction c"] {
        let mut window = Window::sized("friction", "top-speed", vec2(390.0, 1100.0));
        let before = window.rect(name);
        window.touch_along(&swipe(before.lerp_inside(vec2(0.9, 0.5)), vec2(3.0, -100.0)));
        assert!(window.rect(name).top() < before.top() - 60.0, "{name}");
        assert_eq!(window.slider("Friction c"), 0.015);

        let rail = window.rect("Friction c");
        window.touch_along(&swipe(rail.center(), vec2(40.0, 2.0)));
        assert!(window.slider("Friction c") > 0.015 && window.rect("Friction c") == rail);
    }
}

#[test]
fn a_sliders_handle_stays_put_under_a_finger_that_scrolls() {
    let mut window = Window::sized("friction", "top-speed", vec2(390.0, 1100.0));
    let start = window.rect("Friction c").lerp_inside(vec2(0.9, 0.5));
    window.touch(TouchPhase::Start, start);
    window.touch(TouchPhase::Move, start - vec2(0.0, 20.0));
    assert_eq!(window.slider("Friction c"), 0.015);
}

#[test]
fn a_thumb_that_rolls_on_a_button_does_not_scroll_and_can_pause() {
    let mut window = Window::with_workbook(
        r#"{"format": 1, "place": {"tab": "game"}}"#,
        vec2(844.0, 390.0),
        60.0,
    );
    window.touch_along(&[window.rect("Playfield").left_top() + vec2(20.0, 20.0)]);
    window.press(Key::Enter);
    window.frames(60);
    let button = window.rect("Touch to thrust");
    window.touch_along(&swipe(button.center(), vec2(0.0, 20.0)));
    assert_eq!(window.rect("Touch to thrust"), button);
    window.touch_along(&[window.rect("Pause the game").center()]);
    window.frames(3);
    assert!(window.says("Paused"));
}

#[test]
fn a_tap_on_a_term_explains_it() {
    let mut window = Window::at("friction", "");
    let paragraph = window.rect(&window.text("Thrust adds the same"));
    assert!(!window.has("thrust"));
    window.touch_along(&[paragraph.left_top() + vec2(20.0, 12.0)]);
    window.frames(3);
    assert!(window.has("thrust"));
}

#[test]
fn a_double_click_reaches_one_action() {
    let mut window = Window::at("friction", "friction");
    for hint in 1..=3 {
        window.double_click(&format!("Hint {hint} of 3"));
        assert_eq!(window.work().hints_taken("friction"), hint);
    }
    assert!(!window.work().has_seen_solution("friction"));
}

#[test]
fn a_flight_that_is_paused_goes_on() {
    let mut window = Window::at("reflection", "pong");
    window.click("Playfield");
    window.hold(Key::ArrowUp, 100);
    window.press(Key::P);
    let paused_at = window.slider("Timeline");
    window.press(Key::P);
    window.hold(Key::ArrowUp, 10);
    assert!(paused_at > 90.0 && window.slider("Timeline") > paused_at);
}

#[test]
fn the_usual_keys_go_by_their_places_and_none_sticks() {
    let mut window = Window::game(60.0);
    window.press(Key::Enter);
    // On a French keyboard, the key where W usually is types Z. With Shift it might type anything.
    let mut speed_after = |key: Key, pressed: bool| {
        let event = Event::Key {
            key,
            physical_key: Some(Key::W),
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        window.harness.input_mut().events.push(event);
        window.frames(10);
        window.numbers("Speed in")[0]
    };
    let thrusting = speed_after(Key::Z, true);
    assert!(thrusting > 0.5 && speed_after(Key::Exclamationmark, false) < thrusting);
}

#[test]
fn the_hints_name_the_letters_that_a_french_keyboard_has_in_the_usual_places() {
    let mut window = Window::at("reflection", "pong");
    assert!(window.paints("W S on the left"));
    // The learner believes it, and presses the W that is printed where a Z usually is.
    let (key, physical_key, modifiers) = (Key::W, Some(Key::Z), Modifiers::NONE);
    for pressed in [true, false] {
        window.harness.event(Event::Key { key, physical_key, pressed, repeat: false, modifiers });
        window.frames(2);
    }
    assert!(window.paints("Z S on the left"));
}

#[test]
fn a_phone_held_sideways_shows_the_whole_of_each_button_of_the_game() {
    for height in [390.0, 340.0] {
        let mut window = Window::sized("distance", "", vec2(844.0, height));
        for name in ["Game", "Start"] {
            window.frames(30);
            window.touch_along(&[window.rect(name).center()]);
        }
        window.frames(10);
        let is_in_sight = |window: &Window, name| window.rect(name).bottom() <= height;
        assert!(
            is_in_sight(&window, "Touch to fire") && is_in_sight(&window, "Touch to turn left")
        );
        window.touch_along(&[window.rect("Pause the game").center()]);
        assert!(is_in_sight(&window, "Play on"));
    }
}

#[test]
fn a_typed_value_is_used_as_typed_and_kept() {
    let mut window = Window::at("friction", "top-speed");
    window.enter("Friction c", "0.0075");
    assert_eq!(window.slider("Friction c"), 0.0075);
    assert_eq!(window.reopen().slider("Friction c"), 0.0075);
}

#[test]
fn the_wheel_moves_a_tables_rows() {
    let mut window = Window::at("friction", "top-speed");
    window.seek(0);
    window.click("Table");
    let (field, button) = (window.rect("Playfield"), window.rect("Save CSV"));
    window.scroll(button.center() - vec2(0.0, 100.0), 410.0);
    assert!(
        window.says("tick 20, ") && !window.says("tick 5, ") && window.rect("Playfield") == field
    );
}

#[test]
fn on_the_projector_a_clicker_works_a_maximised_lab_and_a_challenge_is_seen_whole() {
    let mut window = Window::sized("thrust", "reversal", vec2(1024.0, 768.0));
    window.click("Projector");
    window.click("Maximise");
    window.press(Key::PageDown);
    assert!(window.says("Revealed.") && window.has("Back to lesson"));
    assert!((0..9).any(|_| {
        window.press(Key::PageDown);
        !window.has("Back to lesson")
    }));

    let mut window = Window::sized("motion", "two-slopes", vec2(1024.0, 768.0));
    window.click("Projector");
    window.frames(5);
    let course = asteroids_lab::lesson::Course::built_in();
    let label = &course.lessons[course.position("motion").unwrap()]
        .labs()
        .find(|lab| lab.id == "two-slopes")
        .unwrap()
        .sliders[0]
        .label;
    let (task, slider) = (window.rect(&window.text("Challenge.")), window.rect(label));
    assert!(
        task.top() > 0.0 && slider.bottom() <= window.harness.ctx.content_rect().bottom(),
        "{task} {slider}"
    );
}

#[test]
fn on_the_projector_each_step_of_a_program_is_shown_from_its_title() {
    let course = asteroids_lab::lesson::Course::built_in();
    let pong = &course.lessons[course.position("pong").unwrap()];
    let mut window = Window::at("pong", "build");
    window.click("Projector");
    for step in &pong.projects().find(|project| project.id == "build").unwrap().steps[1..3] {
        assert!((0..4).any(|_| {
            window.press(Key::PageDown);
            window.frames(5);
            window.has(&step.title)
        }));
        assert!(window.rect(&step.title).top() > 40.0, "{}", step.title);
    }
}

#[test]
fn ctrl_and_alt_type_the_brackets_of_a_german_keyboard() {
    use egui::{Event, Key, Modifiers, RawInput};

    let mut window = Window::at("friction", "friction");
    window.write("Code for friction", "x");
    // As winit gives them on Windows: Ctrl+Alt with 8, with 9, and with the key of ~, which egui has no name for.
    let press = |(key, place)| Event::Key {
        key,
        physical_key: Some(place),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::CTRL | Modifiers::ALT,
    };
    let keys = [
        (Key::OpenBracket, Key::Num8),
        (Key::CloseBracket, Key::Num9),
        (Key::CloseBracket, Key::CloseBracket),
    ];
    let mut input = RawInput { events: keys.map(press).to_vec(), ..RawInput::default() };
    eframe::App::raw_input_hook(window.harness.state_mut(), &egui::Context::default(), &mut input);
    window.harness.input_mut().events.extend(input.events);
    window.frames(2);
    assert_eq!(window.work().code("friction"), Some("x[]"));
}
