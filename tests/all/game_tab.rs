use asteroids_lab::game::Constants;
use asteroids_lab::quantity::ParamSet as _;
use egui::Key;
use serde_json::json;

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

/// Flies into the rocks, firing, until the game is over.
fn play_to_the_end(window: &mut Window) {
    window.press(Key::Enter);
    window.hold(Key::ArrowLeft, 1);
    window.key(Key::Space, true);
    window.key(Key::ArrowUp, true);
    assert!((0..600).any(|_| {
        window.frames(10);
        window.says("Game over")
    }));
    window.key(Key::ArrowUp, false);
    window.key(Key::Space, false);
    // The initials wait for the keys to rest.
    window.frames(12);
}

#[test]
fn a_game_goes_from_start_screen_to_a_signed_high_score_and_again_by_keys() {
    let mut window = Window::game(10.0);
    assert!(window.says("Asteroids. Classroom") && window.says("Sound off"));
    play_to_the_end(&mut window);
    let score = window.numbers("You scored")[0];
    assert!(score > 0.0);
    window.harness.event(egui::Event::Text("zoë!".to_owned()));
    window.press(Key::Enter);
    assert!(window.has(&format!("High score 1: ZOË {score}")));

    window.press(Key::Enter);
    assert_eq!(window.numbers("Score"), [0.0, 3.0, 1.0]);
    let mut window = window.reopen();
    assert!(window.says("High score 1: ZOË"));
    window.click("Drift");
    assert!(!window.says("High score 1"));
}

#[test]
fn two_players_each_get_a_score_even_if_nobody_stays_to_sign() {
    let mut window = Window::game(10.0);
    window.click("Two players");
    play_to_the_end(&mut window);
    assert!(window.says(" wins, by ") && window.says("Player 1, your initials"));
    assert!(window.reopen().says("High score 2: ···"));
}

#[test]
fn initials_that_were_left_in_the_box_do_not_block_the_next() {
    let mut window = Window::game(10.0);
    for initials in ["abc", "xyz"] {
        play_to_the_end(&mut window);
        window.frames(20);
        window.harness.event(egui::Event::Text(initials.to_owned()));
        window.frames(2);
        assert!(window.says(&format!(": {} ", initials.to_uppercase())));
        window.click("Drift");
    }
}

#[test]
fn initials_and_enter_in_one_frame_are_all_kept() {
    let mut window = Window::game(10.0);
    play_to_the_end(&mut window);
    window.frames(20);
    let (key, modifiers) = (Key::Enter, egui::Modifiers::NONE);
    let enter =
        egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    window.harness.input_mut().events.extend([egui::Event::Text("abc".to_owned()), enter]);
    window.frames(2);
    assert!(window.says("High score 1: ABC"));
}

#[test]
fn a_double_click_on_why_did_i_die_spoils_no_game() {
    let mut window = Window::game(60.0);
    window.press(Key::Enter);
    window.key(Key::ArrowUp, true);
    assert!((0..400).any(|_| {
        window.frames(30);
        window.says("lives 2")
    }));
    window.press(Key::P);
    window.double_click("Why did I die?");
    assert!(window.says("Replay.") && !window.says("Rewound"));
}

#[test]
fn a_game_on_changed_constants_says_so_and_stays_off_the_table() {
    let mut window = Window::game(10.0);
    window.press(Key::Enter);
    window.enter("Thrust", "0,2");
    window.press(Key::P);
    window.frames(3);
    window.click("Reset all");
    assert!(window.slider("Thrust") == 0.1 && window.says("Constants changed: no high score"));
    play_to_the_end(&mut window);
    assert!(window.says("Constants changed, so") && !window.says("High score 1"));
}

#[test]
fn a_loss_can_be_replayed_and_played_on_from_but_not_for_a_high_score() {
    let mut window = Window::game(10.0);
    play_to_the_end(&mut window);
    window.press(Key::Enter);
    window.click("Why did I die?");
    window.frames(60);
    assert!(window.says("touches the ship") && window.numbers("Score")[1] == 1.0);

    window.node("Rewind").set_value_accesskit(0.0);
    window.frames(2);
    assert_eq!(
        (window.numbers("Position in"), window.numbers("Score")),
        (vec![400.0, 300.0], vec![0.0, 3.0, 1.0])
    );
    window.press(Key::ArrowRight);
    assert_eq!(window.slider("Rewind"), 6.0);
    window.click("Play from here");
    play_to_the_end(&mut window);
    assert!(
        window.says("Rewound, so") && window.says("High score 1") && !window.says("High score 2")
    );
}

#[test]
fn only_looking_back_keeps_a_game_eligible() {
    let mut window = started(60.0);
    window.frames(60);
    for key in [Key::P, Key::ArrowLeft, Key::ArrowRight, Key::P] {
        window.press(key);
    }
    assert!(!window.says("Paused") && !window.says("no high score"));
}

#[test]
fn the_table_keeps_the_best_ten_and_what_another_window_has_added() {
    let mut window = Window::game(10.0);
    let scores: Vec<_> =
        (1..=10).rev().map(|score| json!({"initials": "OLD", "score": score})).collect();
    let file = window.folder().join("machine.json");
    std::fs::write(&file, json!({"format": 1, "scores": {"classroom": scores}}).to_string())
        .unwrap();
    play_to_the_end(&mut window);
    assert!(
        window.has("High score 2: OLD 10")
            && window.has("High score 10: OLD 2")
            && !window.says("High score 11")
    );

    let newer = r#"{"format": 2}"#;
    std::fs::write(&file, newer).unwrap();
    window.harness.event(egui::Event::Text("ABC".to_owned()));
    window.press(Key::Enter);
    assert!(window.says("newer Asteroids Lab") && std::fs::read_to_string(file).unwrap() == newer);
}

#[test]
fn the_sound_switch_is_remembered() {
    let mut window = Window::game(60.0);
    window.click("Sound off");
    assert!(window.reopen().has("Sound on"));
}

#[test]
fn every_constant_has_a_slider_and_a_link_to_its_lesson() {
    let mut window = Window::with_workbook(
        r#"{"format": 1, "place": {"tab": "game"}}"#,
        egui::vec2(1366.0, 1000.0),
        60.0,
    );
    let mut unseen: Vec<_> = Constants::PARAMS
        .iter()
        .filter(|param| !["preset", "players"].contains(&&*param.name))
        .collect();
    for (group, _) in Constants::GROUPS {
        window.click(group);
        unseen.retain(|param| {
            !(window.has(&format!("Learn about {}", param.label()))
                && window.has(param.word(0.0).unwrap_or(param.label())))
        });
    }
    assert!(unseen.is_empty(), "{unseen:?}");
    window.click("Ship");
    window.click("Learn about Drag");
    assert!(window.says("Three kinds of resistance") && window.says("Quadratic drag"));
}

#[test]
fn the_field_keeps_its_shape_and_can_fill_the_screen() {
    for size in [Window::LAPTOP, Window::SMALL, egui::vec2(700.0, 1200.0)] {
        let mut window =
            Window::with_workbook(r#"{"format": 1, "place": {"tab": "game"}}"#, size, 60.0);
        assert_near(window.rect("Playfield").aspect_ratio().into(), 4.0 / 3.0, 0.01);
        window.press(Key::F11);
        let field = window.rect("Playfield");
        // The test harness keeps a margin of 8 points.
        assert_near((field.size() / (size - egui::Vec2::splat(16.0))).max_elem().into(), 1.0, 0.01);
        assert_near(field.aspect_ratio().into(), 4.0 / 3.0, 0.01);
        window.press(Key::Escape);
        assert!(window.has("Lessons"));
    }
}

#[test]
fn the_start_screen_comes_to_rest_and_with_reduced_motion_never_moves() {
    for (calm, frames) in [(false, 320), (true, 2)] {
        let workbook =
            json!({"format": 1, "place": {"tab": "game"}, "game": {"reduced_motion": calm}});
        let mut window = Window::with_workbook(workbook.to_string(), Window::LAPTOP, 10.0);
        window.harness.state_mut().save_now();
        window.frames(3);
        assert_eq!(window.wants_repaint(), !calm);
        window.frames(frames);
        assert!(!window.wants_repaint());
    }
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
