use asteroids_lab::lesson::Answer;
use egui::{Event, Key, Pos2, vec2};

use crate::support::{Window, assert_near};

fn type_answer(window: &mut Window, text: &str) {
    let entry = window.rect("Commit").left_center() - vec2(80.0, 0.0);
    window.drag(entry, entry);
    window.harness.event(Event::Text(text.to_owned()));
    window.press(Key::Enter);
}

fn on_field(window: &Window, x: f32, y: f32) -> Pos2 {
    window.rect("Playfield").lerp_inside(vec2(x / 800.0, y / 600.0))
}

#[test]
fn a_lab_keeps_its_future_hidden_until_the_learner_commits() {
    let mut window = Window::at("thrust", "reversal");
    window.frames(300);
    window.seek(200);
    window.click("Table");
    window.click("Playfield");
    window.hold(Key::ArrowUp, 20);
    assert_eq!(window.slider("Timeline"), 60.0);
    assert!(!window.says("becomes") && !window.has("Save CSV") && window.says("across ?"));

    window.click("The same as before");
    assert!(!window.says("✓ Yes"));
    window.click("Commit");
    window.frames(300);
    assert!(window.says("✓ Yes") && window.says("becomes"));
    assert_eq!(window.slider("Timeline"), 200.0);
}

#[test]
fn each_wrong_choice_has_its_own_explanation_and_the_first_answer_is_remembered() {
    let mut window = Window::at("vectors", "tip-to-tail");
    for (choice, why) in [
        ("7 px", "cuts the corner"),
        ("1 px", "straight back along a"),
        ("5 px", "Pythagoras makes that 5"),
    ] {
        if window.has("Ask again") {
            window.click("Ask again");
        }
        window.click(choice);
        window.click("Commit");
        assert!(window.says(why), "{choice}");
    }
    let mut window = window.reopen();
    assert!(window.says("Your first answer was “7 px”") && window.has("Vectors: 1 of 5 done"));
    assert_eq!(window.work().latest_answer("vectors/sum-length").unwrap().in_words(), "“5 px”");
}

#[test]
fn a_number_is_read_as_people_type_it_and_a_known_mistake_is_named() {
    for (text, reply) in [
        ("13,0 px", "✓ Yes, 13."),
        ("17", "round the corner"),
        ("6", "The answer is 13."),
        ("26 / 2", "✓ Yes, 13."),
        ("13 pixel", "✓ Yes, 13."),
        ("five", "not a number"),
        ("1/0", "not a number"),
    ] {
        let mut window = Window::at("distance", "short-cut");
        type_answer(&mut window, text);
        assert!(window.says(reply), "{text}");
        assert_eq!(window.has("Commit"), reply == "not a number");
    }
}

#[test]
fn a_point_is_placed_on_the_field() {
    for (y, reply) in [(450.0, "Close enough"), (50.0, "Not quite")] {
        let mut window = Window::at("distance", "near-miss");
        let place = on_field(&window, 680.0, y);
        window.drag(place, place);
        assert!(window.says(&format!("Your guess is (680, {y})")));
        window.click("Commit");
        assert!(window.says(reply));
    }
}

#[test]
fn an_arrow_is_drawn_from_the_ship_and_nudged_by_keys() {
    let mut window = Window::at("thrust", "kick");
    // On tick 40 the ship is at (80 + 3 × 40, 90), and arrows are drawn 28 times as long.
    window.drag(
        on_field(&window, 200.0, 90.0),
        on_field(&window, 200.0 + 28.0 * 3.0, 90.0 + 28.0 * 3.5),
    );
    window.press(Key::ArrowDown);
    window.click("Commit");
    assert!(window.says("Close enough"));
    assert_eq!(
        window.work().first_answer("thrust/after-the-kick"),
        Some(&Answer::Place([3.0, 4.0]))
    );
}

#[test]
fn a_sketch_must_cover_the_plot_and_is_judged_by_its_shape() {
    // The plot is 300 ticks wide and 3 high.
    let truth = [(0.0, 0.0), (50.0, 1.0), (150.0, 1.0), (200.0, 2.0), (300.0, 2.0)];
    let needs_a_push = [
        (0.0, 0.0),
        (50.0, 1.0),
        (100.0, 0.0),
        (150.0, 0.0),
        (200.0, 1.0),
        (250.0, 0.0),
        (300.0, 0.0),
    ];
    // Its mean error is small, but it has none of the level stretches that the question is about.
    let steady = [(0.0, 0.0), (60.0, 0.5), (300.0, 2.5)];
    let a_little_high = truth.map(|(tick, speed)| (tick, 1.1 * speed));
    for (corners, reply) in [
        (&truth[..], "Close enough"),
        (&a_little_high, "Close enough"),
        (&needs_a_push, "Not quite. The speed does not drain"),
        (&steady, "Not quite. A steady climb"),
    ] {
        let mut window = Window::at("thrust", "two-burns");
        let plot = window.rect("Sketch here").shrink(8.0);
        let path: Vec<Pos2> = corners
            .iter()
            .map(|(tick, speed)| plot.lerp_inside(vec2(tick / 300.0, 1.0 - speed / 3.0)))
            .collect();
        window.drag_along(&path[..2]);
        window.click("Commit");
        assert!(window.has("Commit") && window.says("Carry on"));
        window.drag_along(&path[1..]);
        window.click("Commit");
        assert!(window.says(reply), "{}", window.text("Not quite"));
        let work = window.work();
        let Some(Answer::Sketch(sketch)) = work.first_answer("thrust/speed-sketch") else {
            panic!("no sketch")
        };
        assert_near(sketch[4].unwrap(), f64::from(30.0 * corners[1].1 / corners[1].0), 0.02);
    }
}

#[test]
fn skipping_reveals_the_lab_but_is_no_progress() {
    let mut window = Window::at("thrust", "two-burns");
    assert!(!window.says("should need a push"));
    window.click("Skip");
    window.frames(310);
    assert!(window.says("should need a push"));
    assert_eq!(window.numbers("Speed in"), [2.0]);
    assert!(window.has("Thrust: 0 of 5 done"));
}
