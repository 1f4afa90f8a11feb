//! Clicks, double clicks, touches, drags, keys and resizes at random, on every page. Nothing may panic, and no work may be lost.

use std::collections::BTreeSet;
use std::fs;

use asteroids_lab::classroom::Workbook;
use asteroids_lab::lesson::{Course, Lesson};
use asteroids_lab::platform::PickedFile;
use egui::{Event, Key, Modifiers, Pos2, Rect, pos2, vec2};
use egui_kittest::kittest::NodeT as _;
use rand::{RngExt as _, SeedableRng as _};
use serde_json::json;

use crate::support::{Window, stress};

const ACTS_IN_A_VISIT: u32 = 80;
const KEYS: [Key; 22] = {
    use Key::*;
    [
        Tab, Tab, Tab, Enter, Space, Escape, Escape, ArrowUp, ArrowDown, ArrowLeft, ArrowRight,
        PageUp, PageDown, Home, End, Backspace, F1, F2, F11, P, Z, Plus,
    ]
};
/// None can be made into the name of a folder.
const TEXTS: [&str; 8] =
    ["0,05", "-3", "1e999", "Zoë", "(", "    return [0, 0]\n", "print(1)\n", "\""];

struct Monkey {
    window: Window,
    chance: rand_pcg::Pcg32,
    /// Of all the workbooks: what only ever grows.
    done: BTreeSet<String>,
}

impl Monkey {
    fn pick<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.chance.random_range(0..all.len())].clone()
    }

    fn anywhere(&mut self, rect: Rect) -> Pos2 {
        rect.lerp_inside(vec2(self.chance.random(), self.chance.random()))
    }

    fn act(&mut self) {
        let screen = self.window.harness.ctx.content_rect();
        let nodes = self
            .window
            .harness
            .root()
            .children_recursive()
            .filter(|node| node.accesskit_node().bounding_box().is_some());
        let nodes: Vec<_> = nodes
            .filter_map(|node| {
                Some((node.accesskit_node().label()?, node.rect(), node.is_focused()))
            })
            .collect();
        // These would open one of the system's own dialogs, or are meant to lose work.
        let (shunned, controls): (Vec<_>, Vec<_>) = nodes
            .into_iter()
            .partition(|(name, ..)| name.starts_with("Choose") || name == "Delete");
        let controls =
            controls.into_iter().map(|(_, rect, _)| rect).filter(|rect| screen.intersects(*rect));
        let targets: Vec<Rect> = controls.chain([screen]).collect();
        let target = self.pick(&targets);
        let (at, elsewhere) = (self.anywhere(target), self.anywhere(screen.expand(50.0)));
        if shunned.iter().any(|&(_, rect, focused)| focused || rect.expand(30.0).contains(at)) {
            return self.window.press(Key::Escape);
        }
        match self.chance.random_range(0..20) {
            0..5 => self.window.drag_along(&[at]),
            5 => (0..2).for_each(|_| self.window.drag_along(&[at])),
            6 => self.window.touch_along(&[at]),
            7 => self.window.touch_along(&[at, elsewhere]),
            8..10 => self.window.drag_along(&[at, elsewhere]),
            10..15 => {
                let (modifiers, key) = (
                    self.pick(&[
                        Modifiers::NONE,
                        Modifiers::NONE,
                        Modifiers::SHIFT,
                        Modifiers::COMMAND,
                    ]),
                    self.pick(&KEYS),
                );
                self.window.harness.key_press_modifiers(modifiers, key);
            }
            15 => {
                let key = self.pick(&[Key::ArrowUp, Key::ArrowLeft, Key::Space]);
                self.window.hold(key, 8);
            }
            16 | 17 => {
                let text = self.pick(&TEXTS);
                self.window.harness.event(Event::Text(text.to_owned()));
            }
            18 => self.window.scroll(at, self.chance.random_range(-400.0..700.0)),
            _ => {
                let size =
                    self.anywhere(Rect::from_min_max(pos2(640.0, 480.0), pos2(1920.0, 1080.0)));
                self.window
                    .harness
                    .set_size(size.to_vec2() / self.window.harness.ctx.zoom_factor());
            }
        }
        self.window.frames(2);
    }

    fn count_the_work(&mut self, course: &Course) {
        self.window.harness.state_mut().save_now();
        assert!(!self.window.harness.state().has_unsaved_work());
        let (mut done, mut code) = (BTreeSet::new(), Vec::new());
        for (file, _) in PickedFile::at(self.window.folder()).files() {
            assert!(!file.name.starts_with("damaged"));
            let bytes = fs::read(self.window.folder().join(&file.name)).unwrap();
            let Ok(Workbook { work, .. }) = Workbook::from_bytes(&bytes) else { continue };
            for key in course.lessons.iter().flat_map(Lesson::keys) {
                done.extend(work.first_answer(&key).map(|first| format!("{key} {first:?}")));
                done.extend(work.has_solved(&key).then(|| format!("{key} solved")));
                done.extend(work.has_seen_solution(&key).then(|| format!("{key} seen")));
                code.extend(work.code(&key).map(str::to_owned));
            }
        }
        assert_eq!(self.done.difference(&done).next(), None);
        self.done = done;
        code.extend(course.exercises().map(|(_, exercise)| exercise.starter.trim_end().to_owned()));
        let projects = course.lessons.iter().flat_map(Lesson::projects);
        code.extend(projects.map(|project| project.starter.trim_end().to_owned()));
        for node in
            self.window.harness.root().children_recursive().map(|node| node.accesskit_node())
        {
            let shown = node
                .value()
                .filter(|_| node.label().is_some_and(|name| name.starts_with("Code for")));
            assert!(
                shown.as_ref().is_none_or(|shown| shown.trim().is_empty() || code.contains(shown)),
                "{shown:?} is not saved"
            );
        }
    }
}

#[test]
fn random_use_of_every_page_panics_nothing_and_loses_nothing() {
    let course = Course::built_in();
    let class = tempfile::tempdir().unwrap();
    fs::write(class.path().join("zoe"), include_bytes!("../fixtures/workbook-format-1.json"))
        .unwrap();
    let pages =
        course.lessons.iter().map(|lesson| lesson.id.as_str()).chain(["game", "studio", "class"]);
    for (round, page) in
        (0..stress()).flat_map(|round| pages.clone().map(move |page| (round, page)))
    {
        let seed = u64::from(round) << 32 | page.bytes().map(u64::from).sum::<u64>();
        println!("round {round}, {page}");
        let mut chance = rand_pcg::Pcg32::seed_from_u64(seed);
        let cells = course
            .lessons
            .iter()
            .filter(|lesson| lesson.id == page)
            .flat_map(|lesson| &lesson.cells);
        let cells: Vec<&str> = cells.filter_map(|cell| cell.id()).chain([""]).collect();
        let place = json!({"tab": if ["game", "studio"].contains(&page) { page } else { "lessons" }, "lesson": page, "cell": cells[chance.random_range(0..cells.len())]});
        let mut window = Window::with_workbook(
            json!({"format": 1, "place": place}).to_string(),
            Window::LAPTOP,
            20.0,
        );
        if page == "class" {
            window.drop_file(class.path());
            window.wait_for("1 learner");
        }
        let mut monkey = Monkey { window, chance, done: BTreeSet::new() };
        for act in 1..=ACTS_IN_A_VISIT {
            monkey.act();
            if act % 20 == 0 {
                monkey.count_the_work(&course);
            }
        }
    }
}
