use egui::Key;

use crate::support::Window;

#[test]
fn the_ship_is_parked_by_setting_the_friction_and_the_workbook_keeps_that() {
    let mut window = Window::at("friction", "park");
    window.frames(610);
    assert!(
        window.has("In the ring: not met")
            && window.has("As good as stopped: a speed under 0.01: met")
    );
    window.enter("Friction c", "0.012");
    assert!(!window.says("Solved"));
    // 6 / 0.015 = 400 px.
    window.enter("Friction c", "0.015");
    assert!(window.says("Solved"));
    window.click("Reset lab");
    assert!(window.reopen().has("Friction: 1 of 4 done"));
}

#[test]
fn a_challenge_about_a_slider_cannot_be_flown_or_swept_through() {
    let mut window = Window::at("friction", "park");
    window.click("Restart");
    window.click("Playfield");
    window.hold(Key::ArrowUp, 30);
    assert_eq!(window.slider("Timeline"), 0.0);

    window.seek(600);
    let rail = window.rect("Friction c");
    let sweep: Vec<_> = (0..=100_u8)
        .map(|step| rail.lerp_inside(egui::vec2(f32::from(step) / 100.0, 0.5)))
        .collect();
    window.drag_along(&sweep);
    assert!(!window.says("Solved"));
}

#[test]
fn a_pilot_who_keeps_the_speed_in_the_band_solves_it_and_one_who_holds_the_key_does_not() {
    for careful in [false, true] {
        let mut window = Window::at("friction", "cruise");
        window.click("Playfield");
        for _ in 0..98 {
            let slow = window.numbers("Speed in")[0] < 4.0;
            window.key(Key::ArrowUp, slow || !careful);
            window.frames(5);
            if window.slider("Timeline") == 480.0 {
                break;
            }
        }
        window.frames(2);
        assert_eq!((window.slider("Timeline"), window.says("Solved")), (480.0, careful));
    }
}

#[test]
fn a_solution_that_is_read_in_the_teacher_notes_is_recorded() {
    let mut window = Window::at("friction", "park");
    for name in ["Settings", "Show teacher notes and solutions", "Close"] {
        window.click(name);
    }
    assert!(window.says("A solution:"));
    window.saved();
    let report = crate::support::class::Report::of(window.folder());
    assert_eq!(report.column("solutions_seen"), ["1"]);
}
