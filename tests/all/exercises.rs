//! Exercise and playground cells in the window.

use egui::{Event, Key, Modifiers};

use crate::support::Window;

const FRICTION: &str = "def friction(vel, c):\n    return [vel[0] * (1 - c), vel[1] * (1 - c)]";

fn friction(code: &str) -> Window {
    let mut window = Window::at("friction", "friction");
    window.write("Code for friction", code);
    window
}

#[test]
fn a_rule_is_checked_when_the_typing_stops_and_is_kept() {
    let mut window = friction(&FRICTION.replace("return", "print('c is', c)\n    return"));
    window.wait_for("Every check passes");
    assert!(window.says("c is 0."));
    assert!(window.work().has_passed("friction"));
    let mut window = window.reopen();
    window.wait_for("Every check passes");

    window.write("Code for friction", "def friction(vel, c):\n    return vel");
    window.wait_for("cases pass");
    assert!(!window.work().has_passed("friction"));
}

#[test]
fn a_mistake_is_named_and_flown_from_the_case_that_is_clicked() {
    let mut window = friction("def friction(vel, c):\n    return [vel[0] * (1 - c), vel[1]]");
    window.wait_for(" fails: ");
    let row = window.text(" fails: ");
    let case: Vec<f64> = row
        .split(['[', ']', ',', ' ', '(', ')'])
        .filter_map(|word| word.replace('−', "-").parse().ok())
        .collect();
    window.click(&row);
    window.wait_for("Timeline");
    window.frames(30);
    window.seek(0);
    assert_eq!(window.numbers("Velocity in")[..2], case[..2], "{:#?}", window.texts());
}

#[test]
fn a_run_that_has_stopped_shows_no_number_for_later_ticks() {
    let mut window =
        friction("def friction(vel, c):\n    return [vel[0] * 0.99, 1 / (vel[0] > 4)]");
    window.wait_for("cases pass");
    window.wait_for("vx –, vy –, and for expected");
}

#[test]
fn the_window_keeps_drawing_while_code_runs_away_and_then_recovers() {
    let mut window = friction("def friction(vel, c):\n    while True: pass");
    window.frames(60);
    window.click("Hint 1 of 3");
    assert!(window.says("Hint 1."));
    window.wait_for("never ends");
    window.write("Code for friction", FRICTION);
    window.wait_for("Every check passes");
}

#[test]
fn the_solution_comes_after_three_hints_and_is_recorded() {
    let mut window = Window::at("friction", "friction");
    for hint in 1..=3 {
        assert!(!window.has("Solution"));
        window.click(&format!("Hint {hint} of 3"));
    }
    window.click("Solution");
    assert!(window.says("Why it works."));
    assert!(window.work().has_seen_solution("friction"));
}

#[test]
fn the_editor_indents_undoes_and_lets_the_keyboard_out() {
    let mut window = friction("if x:");
    let mut code_after = |keys: &[Key], text: &str| {
        keys.iter().for_each(|&key| window.press(key));
        window.harness.event(Event::Text(text.to_owned()));
        window.frames(2);
        window.work().code("friction").unwrap().to_owned()
    };
    assert_eq!(code_after(&[Key::Enter], "a"), "if x:\n    a");
    assert_eq!(code_after(&[Key::Enter, Key::Tab], "b"), "if x:\n    a\n        b");
    assert_eq!(code_after(&[Key::Enter, Key::Backspace], "c"), "if x:\n    a\n        b\n    c");
    window.harness.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    window.frames(2);
    assert_eq!(window.work().code("friction").unwrap(), "if x:\n    a\n        b");

    window.press(Key::Escape);
    window.press(Key::Tab);
    assert!(!window.node("Code for friction").is_focused());
}

#[test]
fn starting_again_can_be_taken_back() {
    let mut window = friction(FRICTION);
    window.click("Start again");
    assert!(window.work().code("friction").is_none());
    window.click("Bring my code back");
    assert_eq!(window.work().code("friction").unwrap(), FRICTION);
}

#[test]
fn a_playground_shows_what_it_prints_and_what_went_wrong() {
    let mut window =
        Window::of_lesson("# Mine\n\n```playground\nid = 'try'\ncode = 'print(2 ** 10)'\n```");
    window.wait_for("1024");
    window.write("Python to try", "print(3 * 111)\nprint(1 / 0)");
    window.wait_for("divides by zero");
    assert!(window.says("Line 2") && window.says("333"));
}
