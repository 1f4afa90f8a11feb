//! A lab, used as a learner uses it.

use egui::{Key, vec2};

use crate::support::{Window, assert_near};

/// Thrust 0.03 for 360 ticks, against friction 0.015.
fn burn() -> Window {
    Window::at("friction", "top-speed")
}

fn speed(window: &Window) -> f64 {
    window.numbers("Speed in")[0]
}

fn speed_after_burning(ticks: i32, thrust: f64, friction: f64) -> f64 {
    thrust / friction * (1.0 - (1.0 - friction).powi(ticks))
}

#[test]
fn a_lab_plays_once_and_then_the_window_is_still() {
    let mut window = burn();
    window.frames(300);
    assert!(window.wants_repaint());
    window.frames(310);
    assert_eq!(window.slider("Timeline"), 600.0);
    window.harness.state_mut().save_now();
    window.frames(3);
    assert!(!window.wants_repaint());
}

#[test]
fn a_lab_does_not_run_off_screen() {
    let mut window = burn();
    window.press(Key::End);
    window.frames(700);
    window.press(Key::Home);
    assert!(window.slider("Timeline") < 30.0);
}

#[test]
fn dragging_a_slider_redraws_the_whole_run_in_the_same_frame() {
    let mut window = burn();
    window.seek(300);
    assert_near(speed(&window), speed_after_burning(300, 0.03, 0.015), 0.005);
    let rail = window.rect("Friction c");
    window.harness.hover_at(rail.center());
    window.harness.drag_at(rail.center());
    window.harness.hover_at(rail.right_center());
    window.frames(1);
    assert_near(speed(&window), 0.03 / 0.05, 0.005);
    assert_eq!(window.slider("Timeline"), 300.0);
}

#[test]
fn a_typed_value_takes_a_comma_or_a_point_and_can_be_reset() {
    let mut window = burn();
    for (text, value) in [("0,05", 0.05), (" .02 ", 0.02)] {
        window.enter("Friction c", text);
        assert_eq!(window.slider("Friction c"), value);
    }
    window.click("Reset Friction c");
    assert_eq!(window.slider("Friction c"), 0.015);
}

#[test]
fn a_mistyped_value_is_explained_and_changes_nothing() {
    for (text, complaint) in [("NaN", "not a number"), ("fast", "“fast”"), ("7", "from 0 to 0.05")]
    {
        let mut window = burn();
        window.enter("Friction c", text);
        assert!(window.says(complaint), "{text}");
        assert_eq!(window.slider("Friction c"), 0.015);
    }
}

#[test]
fn the_transport_steps_both_ways_restarts_and_slows_down() {
    let mut window = burn();
    window.seek(10);
    for (button, tick) in
        [("Step forward", 11.0), ("Step back", 10.0), ("Restart", 0.0), ("Step back", 0.0)]
    {
        window.click(button);
        assert_eq!(window.slider("Timeline"), tick);
    }
    window.click("Slow motion");
    window.click("1/10×");
    window.click("Play");
    window.frames(100);
    window.click("Pause");
    assert_near(window.slider("Timeline"), 10.0, 1.0);
}

#[test]
fn dragging_on_a_plot_scrubs_and_the_formula_follows() {
    let mut window = burn();
    let title = window.rect(&window.text("Velocity in"));
    let on_plot = title.center() + vec2(0.0, 40.0);
    window.drag(on_plot, on_plot + vec2(2000.0, 0.0));
    assert_eq!(window.slider("Timeline"), 600.0);
    window.drag(on_plot, on_plot);
    let tick = window.slider("Timeline");
    assert!((200.0..360.0).contains(&tick) && window.has("Play"));
    let speed = speed_after_burning(tick as i32, 0.03, 0.015);
    assert!(window.text("becomes").contains(&format!("{speed:.3}")));
}

#[test]
fn a_tap_within_one_frame_moves_a_slider() {
    let mut window = burn();
    let (pos, button, modifiers) =
        (window.rect("Thrust a").center(), egui::PointerButton::Primary, egui::Modifiers::NONE);
    window.harness.hover_at(pos);
    window.frames(1);
    window.harness.input_mut().events.extend(
        [true, false].map(|pressed| egui::Event::PointerButton { pos, button, pressed, modifiers }),
    );
    window.frames(2);
    assert_eq!(window.slider("Thrust a"), 0.05);
}

#[test]
fn the_wheel_scrolls_the_page_and_never_a_plot_or_a_slider() {
    let mut window = burn();
    window.seek(100);
    for over in [
        window.rect(&window.text("Velocity in")).center() + vec2(0.0, 40.0),
        window.rect("Thrust a").center(),
    ] {
        let top = window.rect("Playfield").top();
        window.scroll(over, 5.0);
        assert_near((top - window.rect("Playfield").top()).into(), 5.0, 1.0);
    }
    assert_eq!((window.slider("Timeline"), window.slider("Thrust a")), (100.0, 0.03));
}

#[test]
fn the_ship_flies_by_the_arrow_keys_and_the_page_stays_put() {
    let mut window = burn();
    window.click("Restart");
    window.click("Playfield");
    let field = window.rect("Playfield");
    window.hold(Key::ArrowUp, 40);
    assert_near(speed(&window), speed_after_burning(40, 0.03, 0.015), 0.005);
    window.hold(Key::ArrowDown, 10);
    // Half a turn, and then a burn against the drift.
    window.hold(Key::ArrowRight, 63);
    window.hold(Key::ArrowUp, 60);
    assert!(window.numbers("Velocity in")[0] < 0.0);
    assert_eq!(window.rect("Playfield"), field);

    window.click("Restart");
    window.seek(360);
    assert_near(speed(&window), speed_after_burning(360, 0.03, 0.015), 0.005);
}

#[test]
fn in_flight_a_slider_changes_only_the_future() {
    let mut window = burn();
    window.click("Restart");
    window.click("Playfield");
    window.hold(Key::ArrowUp, 40);
    window.click("Thrust a");
    assert!(window.has("Pause") && window.slider("Thrust a") == 0.05);
    window.seek(40);
    assert_near(speed(&window), speed_after_burning(40, 0.03, 0.015), 0.005);
}

#[test]
fn a_point_is_dragged_by_pointer_or_by_keys() {
    let mut window = Window::at("distance", "exactly-ten");
    let field = window.rect("Playfield");
    // From (3, 2) to (11, 8) on a field of 28 × 11 is 8 across and 6 down.
    window.drag(window.rect("Drag q").center(), field.lerp_inside(vec2(11.0 / 28.0, 8.0 / 11.0)));
    assert!(window.says("= 100") && window.says("Solved"));
    window.node("Drag q").focus();
    window.frames(1);
    window.press(Key::ArrowUp);
    assert!(window.says("= 89"));
}

#[test]
fn an_arrow_tip_sets_the_velocity() {
    let mut window = Window::unveiled("vectors", "velocity", Window::LAPTOP);
    let (start, scale) =
        (window.rect("Drag start").center(), window.rect("Playfield").width() / 800.0);
    window.drag(window.rect("Drag velocity").center(), start + 30.0 * scale * vec2(6.0, -2.0));
    assert_eq!(window.numbers("Velocity in"), [6.0, -2.0]);
}

#[test]
fn a_pinned_run_is_saved_as_csv_beside_the_next() {
    let mut window = burn();
    window.click("Pin run");
    window.enter("Friction c", "0.03");
    window.click("Table");
    window.seek(1);
    assert!(window.says("tick 1, 50.0, 440.0, 0.03, −0.01, 0.03"));
    window.click("Save CSV");
    window.click("Save CSV");
    assert!(window.says("friction-top-speed-2.csv"));

    let mut csv = csv::Reader::from_path(window.folder().join("friction-top-speed.csv")).unwrap();
    let rows: Vec<_> = csv.records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 2 * 601);
    for (row, run, friction) in [(&rows[360], "current", 0.03), (&rows[601 + 360], "pinned", 0.015)]
    {
        assert_eq!(&row[8], run);
        assert_near(row[5].parse().unwrap(), speed_after_burning(360, 0.03, friction), 1e-9);
    }
}

#[test]
fn a_runs_label_stays_text_in_a_spreadsheet() {
    let lab = "id = 'a'\ntitle = 'A'\nscene = 'ball'\nticks = 1\nruns = [{ label = '=1+1' }, { label = 'café' }]";
    let mut window = Window::of_lesson(&format!("```lab\n{lab}\n```"));
    window.click("Table");
    window.click("Save CSV");
    let csv = std::fs::read_to_string(window.folder().join("mine-a.csv")).unwrap();
    assert!(
        csv.starts_with('\u{feff}') && csv.contains(",'=1+1") && csv.contains(",café"),
        "{csv}"
    );
}

#[test]
fn a_maximised_lab_fills_the_window_until_escape() {
    let mut window = burn();
    let field = window.rect("Playfield");
    window.click("Maximise");
    assert!(window.rect("Playfield").height() > field.height() + 50.0 && !window.has("Collision"));
    window.press(Key::Escape);
    assert_near(window.rect("Playfield").top().into(), field.top().into(), 1.0);
}
