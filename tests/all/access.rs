//! The keyboard alone, a screen reader, and large text.

use asteroids_lab::lesson::{Course, spoken};
use egui::{Event, Key, Modifiers, Pos2, Rect};
use egui_kittest::kittest::NodeT as _;
use serde_json::json;

use crate::support::{Window, solutions};

impl Window {
    fn focused(&self) -> Option<(String, Rect)> {
        self.harness.ctx.memory(egui::Memory::focused)?;
        let node = self.harness.root().children_recursive().find(egui_kittest::Node::is_focused)?;
        Some((node.accesskit_node().label().unwrap_or_default(), node.rect()))
    }

    /// Presses Tab until `name` has the focus. Every stop on the way has to have a name, and be in view.
    #[track_caller]
    fn tab_to(&mut self, modifiers: Modifiers, name: &str) {
        let mut stops = Vec::new();
        while stops.last().is_none_or(|last| last != name) {
            if self
                .focused()
                .is_some_and(|(name, _)| name.starts_with("Code for") || name == "Python to try")
            {
                self.press(Key::Escape);
            }
            self.harness.key_press_modifiers(modifiers, Key::Tab);
            self.frames(4);
            let (stop, rect) =
                self.focused().unwrap_or_else(|| panic!("the focus is lost after {stops:?}"));
            assert!(
                !stop.is_empty() && self.harness.ctx.content_rect().contains(rect.center()),
                "{stop:?} at {rect} after {stops:?}"
            );
            stops.push(stop);
            assert!(stops.len() < 90, "Tab never reaches {name}: {stops:?}");
        }
    }

    #[track_caller]
    fn on_to(&mut self, name: &str) {
        self.tab_to(Modifiers::NONE, name);
    }

    #[track_caller]
    fn activate(&mut self, name: &str) {
        self.on_to(name);
        self.press(Key::Enter);
    }

    fn type_over(&mut self, text: &str) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.frames(2);
    }

    fn repeat(&mut self, modifiers: Modifiers, key: Key, times: usize) {
        (0..times).for_each(|_| self.harness.key_press_modifiers(modifiers, key));
        self.frames(2);
    }
}

#[test]
fn shift_counts_though_a_slow_frame_ends_with_it_up_again() {
    let mut window = Window::with_workbook(r#"{"format": 1}"#, Window::LAPTOP, 60.0);
    let (key, modifiers) = (Key::Tab, Modifiers::SHIFT);
    window.harness.event(Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    });
    window.frames(4);
    assert_eq!(window.focused().unwrap().0, "Lessons");
}

#[test]
fn a_whole_lesson_is_done_and_handed_in_by_keyboard_alone() {
    let mut window = Window::with_workbook(r#"{"format": 1}"#, Window::LAPTOP, 60.0);
    window.repeat(Modifiers::NONE, Key::N, 2);

    // x = 400 − 5t wraps on a field of 800. The pen stops 11 times, and moves 100 with Shift.
    window.on_to("Sketch here");
    let course = Course::built_in();
    let ticks = course.lessons[course.position("motion").unwrap()]
        .labs()
        .find_map(|lab| lab.prediction.as_ref())
        .unwrap()
        .tick as f64;
    let mut height = 0.0;
    for stop in 0..=10 {
        let steps =
            (((400.0 - 0.5 * ticks * f64::from(stop)).rem_euclid(800.0) - height) / 100.0).round();
        window.repeat(
            Modifiers::SHIFT,
            if steps > 0.0 { Key::ArrowUp } else { Key::ArrowDown },
            steps.abs() as usize,
        );
        height += 100.0 * steps;
        assert_eq!(window.numbers("The pen is on")[1], height);
        window.press(Key::ArrowRight);
    }
    window.tab_to(Modifiers::SHIFT, "Commit");
    window.press(Key::Enter);
    assert!(window.says("Close enough"));

    window.activate("It jumps ahead");
    window.activate("Commit");
    let labels: Vec<String> = course.lessons[course.position("motion").unwrap()]
        .labs()
        .filter(|lab| lab.challenge.is_some())
        .flat_map(|lab| &lab.sliders)
        .map(|slider| slider.label.clone())
        .collect();
    window.on_to("Playfield");
    window.on_to("Playfield");
    for (label, value) in labels.iter().zip(["5", "-3"]) {
        window.on_to(&format!("{label} value"));
        window.type_over(value);
    }
    window.tab_to(Modifiers::SHIFT, "Playfield");
    window.press(Key::Enter);
    window.press(Key::Space);
    window.frames(220);

    for (name, solution) in
        solutions().into_iter().filter(|(name, _)| ["move", "wrap"].contains(&name.as_str()))
    {
        window.on_to(&format!("Code for {name}"));
        window.type_over(&solution);
        window.frames(30);
        window.wait_for(&format!("Motion: {} of 5 done", if name == "move" { 4 } else { 5 }));
    }

    window.activate("Hand in…");
    window.type_over("Ada");
    window.press(Key::Enter);
    assert!(window.folder().join("Asteroids Lab - Ada.json").exists());
}

#[test]
fn a_point_is_moved_and_a_guess_is_placed_by_the_arrow_keys() {
    let mut window = Window::of_lesson(
        "```lab\nid = \"a\"\ntitle = \"A\"\nscene = \"ball\"\nset = { x = 100, y = 200 }\ndrag = [\"start\"]\n```\n\
         ```predict\nid = \"b\"\nkind = \"place\"\nquestion = \"Where?\"\npoint = [\"x\", \"y\"]\nwhy = \"So.\"\n```\n\
         ```lab\nid = \"c\"\ntitle = \"C\"\nscene = \"ball\"\nset = { width = 1000, height = 600 }\n```",
    );
    window.on_to("Drag start");
    window.repeat(Modifiers::NONE, Key::ArrowRight, 3);
    assert!(window.says("x 103, y 200"));
    window.on_to("Playfield");
    window.repeat(Modifiers::NONE, Key::ArrowUp, 3);
    assert!(window.says("Your guess is (500, 280)"));
    window.activate("Next: Play the game →");
    assert!(window.has("Start"));
}

#[test]
fn a_screen_reader_is_told_the_field_the_plots_and_the_formula() {
    let mut window = Window::at("friction", "");
    window.seek(1);
    // One tick of thrust from rest: the ship has not moved yet, and its speed is a.
    assert!(window.says("On tick 1, at (50, 440)"));
    assert!(window.says("Speed in px/tick: speed 0.03"));
    assert!(window.says("speed becomes speed - c times speed + a"));
    assert_eq!(
        spoken::formula(
            r"\distance{d} = \sqrt{\Delta x^2 + y_1^{n+1}} \le \frac{\thrust{a}}{1 - c}"
        ),
        "d = the square root of (Delta x squared + y 1 to the power n+1) ≤ a over (1 - c)"
    );
}

#[test]
fn the_list_of_keys_opens_and_text_size_is_kept() {
    let mut window = Window::at("friction", "");
    window.press(Key::F2);
    assert!(window.says("Leave the editor"));
    window.press(Key::Escape);
    window.repeat(Modifiers::COMMAND, Key::Plus, 6);
    assert_eq!(window.reopen().harness.ctx.zoom_factor(), 2.0);
}

#[test]
fn at_twice_the_size_no_control_leaves_the_window_or_covers_another() {
    let course = Course::built_in();
    let cells = course
        .lessons
        .iter()
        .flat_map(|lesson| lesson.cells.iter().map(move |cell| (lesson, cell)));
    let cells = cells.filter(|(_, cell)| cell.lab().is_some() || cell.exercise().is_some());
    let places = cells.map(|(lesson, cell)| json!({"lesson": lesson.id, "cell": cell.id()}));
    for place in places.chain([json!({"tab": "game"})]) {
        for size in [Window::LAPTOP, Window::SMALL] {
            let window = Window::with_workbook(
                json!({"format": 1, "place": place}).to_string(),
                size / 2.0,
                60.0,
            );
            let nodes = window.harness.root().children_recursive();
            let buttons = nodes.filter(|node| {
                matches!(
                    node.accesskit_node().role(),
                    egui::Role::Button | egui::Role::Tab | egui::Role::Slider
                )
            });
            let named = buttons.map(|node| {
                (node.accesskit_node().label().unwrap_or_default(), node.rect().shrink(1.0))
            });
            let named: Vec<_> = named.filter(|(name, _)| !name.starts_with("Drag ")).collect();
            let page =
                Rect::from_min_max(Pos2::new(0.0, f32::MIN), Pos2::new(size.x / 2.0, f32::MAX));
            for (index, (name, rect)) in named.iter().enumerate() {
                assert!(page.contains_rect(*rect), "{name} in {place} at {size}");
                let covered = named[..index].iter().find(|(_, other)| other.intersects(*rect));
                assert!(covered.is_none(), "{name} covers {covered:?} in {place} at {size}");
            }
        }
    }
}
