use egui::Key;

use crate::support::{Window, assert_near};

fn started(frames_per_second: f32) -> Window {
    let mut window = Window::game(frames_per_second);
    window.key(Key::Enter, true);
    window.key(Key::Enter, false);
    window
}

fn speed(window: &Window) -> f64 {
    window.numbers("Speed in")[0]
}

#[test]
fn a_game_goes_from_start_screen_to_game_over_and_again_by_keys() {
    let mut window = Window::game(10.0);
    assert!(window.says("Asteroids. Break every rock"));
    window.press(Key::Enter);
    window.hold(Key::ArrowLeft, 1);
    window.key(Key::Space, true);
    window.key(Key::ArrowUp, true);
    let over = (0..400).any(|_| {
        window.frames(10);
        window.says("Game over")
    });
    let status = window.numbers("Score");
    assert!(over && status[0] >= 3.0 * 20.0 && status[1] == 0.0, "{status:?}");

    window.key(Key::ArrowUp, false);
    window.key(Key::Space, false);
    window.press(Key::Enter);
    assert!(!window.says("Game over"));
    assert_eq!(window.numbers("Score"), [0.0, 3.0, 1.0]);
}

#[test]
fn the_same_keys_give_the_same_flight_at_30_60_and_144_hz() {
    let flight = |rate: usize| {
        let mut window = started(rate as f32);
        window.hold(Key::ArrowUp, rate / 2);
        window.hold(Key::ArrowRight, rate / 6);
        window.hold(Key::ArrowUp, rate / 3);
        window.frames(rate / 6);
        (window.numbers("Position in"), window.numbers("Velocity in"))
    };
    assert_eq!(flight(30), flight(60));
    assert_eq!(flight(144), flight(60));
}

#[test]
fn a_stall_does_not_make_the_game_leap() {
    // One frame of ten seconds makes up six ticks: 0.1 × (1 + 0.99 + … + 0.99⁵).
    let mut window = started(0.1);
    window.hold(Key::ArrowUp, 1);
    assert_near(speed(&window), 10.0 * (1.0 - 0.99_f64.powi(6)), 0.005);
}

#[test]
fn a_tap_between_two_ticks_is_not_lost() {
    let mut window = started(1000.0);
    window.frames(2);
    window.hold(Key::ArrowUp, 1);
    window.frames(20);
    assert_eq!(speed(&window), 0.1);
}

#[test]
fn losing_the_window_pauses_the_game_and_lets_go_of_the_keys() {
    let mut window = started(60.0);
    window.key(Key::ArrowUp, true);
    window.frames(20);
    for focused in [false, true] {
        window.harness.input_mut().focused = focused;
        window.harness.input_mut().events.push(egui::Event::WindowFocused(focused));
        window.frames(3);
        assert!(window.says("Paused"));
    }
    let before = speed(&window);
    window.press(Key::P);
    window.frames(10);
    assert!(speed(&window) < before);
}

#[test]
fn p_pauses_and_so_does_leaving_the_tab() {
    let mut window = started(60.0);
    window.hold(Key::ArrowUp, 10);
    window.press(Key::P);
    let place = window.numbers("Position in");
    window.frames(30);
    assert_eq!(window.numbers("Position in"), place);
    window.press(Key::P);
    assert!(!window.says("Paused"));
    window.click("Lessons");
    window.click("Game");
    assert!(window.says("Paused"));
}

#[test]
fn w_a_s_d_and_f_work_as_the_arrows_and_space_do() {
    let play = |[left, up, fire]: [Key; 3]| {
        let mut window = started(10.0);
        window.hold(up, 3);
        window.key(fire, true);
        window.hold(left, 60);
        (window.numbers("Position in"), window.numbers("Score"))
    };
    let arrows = play([Key::ArrowLeft, Key::ArrowUp, Key::Space]);
    assert!(arrows.1[0] > 0.0);
    assert_eq!(play([Key::A, Key::W, Key::F]), arrows);
}

#[test]
fn a_key_can_be_rebound_and_stays_so() {
    let mut window = Window::game(60.0);
    window.click("Settings");
    window.click("Thrust, key 2: W");
    window.press(Key::I);
    let mut window = window.reopen();
    window.press(Key::Enter);
    window.hold(Key::W, 5);
    assert_eq!(speed(&window), 0.0);
    window.hold(Key::I, 1);
    assert_eq!(speed(&window), 0.1);
}

#[test]
fn a_slider_changes_the_game_from_now_on_without_pausing_it() {
    let mut window = started(60.0);
    window.frames(2);
    let rail = window.rect("Thrust");
    window.drag(rail.center(), rail.right_center());
    assert!(!window.says("Paused"));
    window.hold(Key::ArrowUp, 1);
    assert_eq!(speed(&window), 0.5);
    assert_eq!(window.reopen().slider("Thrust"), 0.5);
}
