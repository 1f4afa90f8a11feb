//! The whole course, in the window.

use asteroids_lab::lesson::{Course, Section};
use asteroids_lab::quantity::Role;
use asteroids_lab::ui::theme::Palette;
use egui::accesskit::Role as Access;
use egui::{Color32, Key, Rect};
use egui_kittest::kittest::{NodeT as _, Queryable as _};

use crate::support::Window;

#[track_caller]
fn assert_sound(window: &Window, place: &str) {
    for text in window.texts() {
        let negative_zero = text
            .split([' ', ','])
            .any(|word| word.starts_with('−') && word[3..].parse() == Ok(0.0));
        assert!(
            !text.contains("NaN") && !text.contains(" inf") && !negative_zero,
            "{place}: {text}"
        );
    }
    assert!(window.harness.query_all_by_role(Access::Alert).next().is_none(), "{place}");
    window.harness.check_accessibility();
}

#[test]
fn every_lesson_and_lab_is_reached_by_paging_down_and_going_next() {
    let mut window = Window::at("python", "");
    for lesson in Course::built_in().lessons {
        assert!(
            window.rect("Playfield").bottom() < Window::LAPTOP.y,
            "{} starts without a lab",
            lesson.id
        );
        let core = lesson.cells.iter().filter(|cell| cell.section == Section::Core);
        let mut unseen: Vec<String> =
            core.filter_map(|cell| cell.lab()).map(|lab| format!("Lab: {}", lab.title)).collect();
        for _ in 0..40 {
            unseen.retain(|name| !window.has(name));
            assert_sound(&window, &lesson.id);
            window.press(Key::PageDown);
        }
        assert_eq!(unseen, [""; 0]);
        window.click(&window.text("Next: "));
    }
    assert!(window.has("Start"));
}

#[test]
fn the_contents_and_previous_turn_the_page_in_a_wide_window_and_a_narrow_one() {
    for size in [Window::LAPTOP, Window::SMALL] {
        let mut window = Window::sized("", "", size);
        if size == Window::SMALL {
            window.click("Contents");
        }
        window.click("Friction");
        assert!(window.says("Friction: why"));
        window.press(Key::End);
        window.press(Key::End);
        window.click(&window.text("Previous: "));
        assert!(window.says("Thrust: the engine"));
    }
}

#[test]
fn every_lab_fits_the_window_with_no_control_on_another() {
    for size in [Window::LAPTOP, Window::SMALL] {
        for lesson in Course::built_in().lessons {
            for lab in lesson.labs() {
                let mut window = Window::unveiled(&lesson.id, &lab.id, size);
                // The lab, without the question above it, is what has to fit.
                let header = window.rect("Maximise");
                window.scroll(header.center(), header.top() - 60.0);
                let name = format!("Lab: {}", lab.title);
                let parts = window.node(&name).children_recursive().filter(|node| {
                    let node = node.accesskit_node();
                    let handle = node.label().is_some_and(|label| label.starts_with("Drag "));
                    !handle
                        && matches!(
                            node.role(),
                            Access::Button
                                | Access::Slider
                                | Access::TextInput
                                | Access::Canvas
                                | Access::Math
                        )
                });
                let rects: Vec<Rect> = parts.map(|node| node.rect()).collect();
                for (index, rect) in rects.iter().enumerate() {
                    // In a low window, three plots that can be read come before fitting.
                    let may_scroll = size == Window::SMALL && lab.charts.len() >= 3;
                    assert!(
                        rect.right() <= size.x && (may_scroll || rect.bottom() <= size.y),
                        "{name} at {size}: {rect}"
                    );
                    assert!(
                        rects[..index].iter().all(|other| !other.shrink(0.5).intersects(*rect)),
                        "{name} at {size}: {rect}"
                    );
                }
            }
        }
    }
}

#[test]
fn no_end_of_a_slider_and_no_drag_to_an_edge_upsets_a_lab() {
    for lesson in Course::built_in().lessons {
        for lab in lesson.labs() {
            let mut window = Window::unveiled(&lesson.id, &lab.id, Window::LAPTOP);
            window.click("Maximise");
            window.seek(lab.plan.ticks / 2);
            let field = window.rect("Playfield").expand(40.0);
            for corner in [field.left_top(), field.right_bottom(), field.center()] {
                // Every handle goes to the same place, so lengths and distances become zero.
                for handle in lab.view.handles.iter().map(|handle| format!("Drag {handle}")) {
                    // A slider can take away the thing that a handle is on.
                    if window.has(&handle) {
                        window.drag(window.rect(&handle).center(), corner);
                    }
                    assert_sound(&window, &lab.id);
                }
                for slider in lab
                    .sliders
                    .iter()
                    .filter(|slider| lab.plan.scene.params[slider.param].word(0.0).is_none())
                {
                    let from = window.rect(&slider.label).center();
                    window.drag(
                        from,
                        egui::pos2(if corner == field.left_top() { 0.0 } else { 1366.0 }, from.y),
                    );
                    assert_sound(&window, &lab.id);
                }
            }
        }
    }
}

fn contrast(a: Color32, b: Color32) -> f32 {
    let luminance = |colour: Color32| {
        let linear = egui::Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    luminance(a).max(luminance(b)) / luminance(a).min(luminance(b))
}

#[test]
fn every_colour_of_text_has_a_contrast_of_4_5_on_every_background() {
    for palette in [Palette::LIGHT, Palette::DARK, Palette::BRIGHT, Palette::BLACK] {
        for background in [palette.page, palette.card, palette.field, palette.chosen] {
            for (name, role) in Role::NAMED {
                assert!(
                    contrast(palette.role(role), background) >= 4.5,
                    "{name} on {background:?}"
                );
            }
            assert!(contrast(palette.accent, background) >= 4.5);
        }
        assert!(contrast(palette.on_accent, palette.accent) >= 4.5);
    }
}

#[test]
fn only_a_first_start_says_what_this_is_and_where_to_begin() {
    let data = std::rc::Rc::new(tempfile::tempdir().unwrap());
    let mut window = Window::new(Course::built_in(), data, Window::LAPTOP, 60.0);
    assert!(window.says("Welcome.") && window.says("Begin with") && window.says("Distance: did"));
    window.click("Got it");
    assert!(!window.says("Welcome."));
    assert!(!window.reopen().says("Welcome."));
}

#[test]
fn the_contents_lead_straight_to_a_lab_that_is_folded_away() {
    let mut window = Window::at("friction", "");
    window.click("Go to Cruise control");
    window.frames(2);
    assert!(window.rect(&window.text("Fly the ship yourself")).top() < 120.0);
}

#[test]
fn going_further_is_folded_away_and_teacher_notes_wait_for_their_switch() {
    let mut window = Window::at("distance", "#recap");
    assert!(!window.says("thousands of distances") && !window.says("Teacher notes"));
    window.click("Go further: Skipping the square root");
    assert!(window.says("thousands of distances"));
    window.click("Settings");
    window.click("Show teacher notes and solutions");
    window.press(Key::Escape);
    window.press(Key::End);
    window.press(Key::End);
    assert!(window.says("Likely wrong answers."));
}

#[test]
fn a_term_is_explained_by_resting_on_it_or_by_a_key() {
    let mut window = Window::at("friction", "");
    let sentence = window.rect(&window.text("Thrust adds the same"));
    window.harness.hover_at(sentence.left_top() + egui::vec2(20.0, 12.0));
    window.frames(60);
    assert!(window.says("The push of the ship’s engine."));

    window.press(Key::G);
    window.frames(3);
    window.harness.event(egui::Event::Text("Unit".to_owned()));
    window.frames(2);
    assert!(window.has("unit vector") && !window.has("acceleration"));
    window.press(Key::Escape);
    window.press(Key::Escape);
    assert!(!window.has("unit vector"));
}

#[test]
fn the_projector_enlarges_the_page_and_a_clicker_steps_through_it_into_the_next_lesson() {
    let mut window = Window::at("vectors", "");
    window.click("Projector");
    window.frames(3);
    assert!(window.harness.ctx.zoom_factor() >= 1.2);
    assert!(window.says("An arrow tells it both") && !window.has("Playfield"));
    window.press(Key::PageDown);
    assert!(window.has("Lab: From p to q") && !window.says("End minus start"));
    let reached = (0..4).any(|_| {
        window.press(Key::PageDown);
        window.says("somewhere else on the field")
    });
    assert!(reached && !window.says("End minus start"));
    window.press(Key::ArrowRight);
    assert!(
        window.says("End minus start")
            && window.says("We write it (6, 1)")
            && !window.says("The order matters")
    );
    window.press(Key::PageUp);
    assert!(!window.says("End minus start"));

    let steps = (0..80).position(|_| {
        window.press(Key::PageDown);
        if window.has("Commit") {
            window.frames(10);
            assert!(
                window.rect("Commit").top() < 250.0,
                "a question must come up with its lab in view"
            );
        }
        window.says("Motion: reading")
    });
    assert!(steps.is_some_and(|steps| steps > 20));
    window.press(Key::PageUp);
    window.frames(2);
    assert!(window.says("is the move made on each tick"));
    assert!(window.work().is_blank());
    window.click("Projector");
    window.frames(3);
    assert!(window.harness.ctx.zoom_factor() == 1.0 && window.says("Go further"));
}
