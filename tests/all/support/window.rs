//! The window without a display, worked by accessible names as a learner would work it.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use asteroids_lab::classroom::live::server::Network;
use asteroids_lab::classroom::{OpenWorkbook, Work, Workbook};
use asteroids_lab::lesson::{Course, course};
use asteroids_lab::platform::Store;
use asteroids_lab::ui::{self, App};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, TouchPhase, Vec2, vec2};
use egui_kittest::kittest::{NodeT as _, Queryable as _};
use egui_kittest::{Harness, Node};
use serde_json::json;
use tempfile::TempDir;

pub struct Window {
    pub harness: Harness<'static, App>,
    data: Rc<dyn AsRef<Path>>,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    pub const LAPTOP: Vec2 = vec2(1366.0, 768.0);
    pub const PHONE: Vec2 = vec2(390.0, 844.0);
    pub const SMALL: Vec2 = vec2(800.0, 600.0);

    pub fn new(
        course: Course,
        data: Rc<dyn AsRef<Path>>,
        size: Vec2,
        frames_per_second: f32,
    ) -> Self {
        // Only the built-in course has to keep to the characters that the fonts have.
        let built_in = course.position("distance").is_some();
        let mut app =
            App::new(course, OpenWorkbook::open(Store::at((*data).as_ref())), super::python(), 7);
        app.set_network(Network { port: Some(0), ..Network::default() });
        let builder = Harness::builder().with_size(size).with_step_dt(1.0 / frames_per_second);
        let builder = if built_in { builder } else { builder.allow_missing_glyphs() };
        let harness = builder
            .with_context_setup(ui::install)
            .build_ui_state(|ui, app: &mut App| app.show(ui), app);
        Self { harness, data }
    }

    /// Opens with this text as its workbook.
    pub fn with_workbook(workbook: impl AsRef<[u8]>, size: Vec2, frames_per_second: f32) -> Self {
        let data = TempDir::new().unwrap();
        std::fs::write(data.path().join("workbook.json"), workbook).unwrap();
        Self::new(Course::built_in(), Rc::new(data), size, frames_per_second)
    }

    /// Opens a lesson at the heading or lab with the id `cell`.
    pub fn at(lesson: &str, cell: &str) -> Self {
        Self::sized(lesson, cell, Self::LAPTOP)
    }

    pub fn sized(lesson: &str, cell: &str, size: Vec2) -> Self {
        let workbook = json!({"format": 1, "place": {"lesson": lesson, "cell": cell}});
        Self::with_workbook(workbook.to_string(), size, 60.0)
    }

    /// Opens a lab, past any prediction.
    pub fn unveiled(lesson: &str, lab: &str, size: Vec2) -> Self {
        let mut window = Self::sized(lesson, lab, size);
        let lesson =
            Course::built_in().lessons.into_iter().find(|found| found.id == lesson).unwrap();
        if lesson.labs().any(|found| found.id == lab && found.prediction.is_some()) {
            window.click("Skip");
        }
        window
    }

    /// What the first workbook's file holds, once all is saved.
    pub fn saved(&mut self) -> Workbook {
        self.harness.state_mut().save_now();
        Workbook::from_bytes(&std::fs::read(self.folder().join("workbook.json")).unwrap()).unwrap()
    }

    pub fn work(&mut self) -> Work {
        self.saved().work
    }

    /// Goes to a lab or an exercise, as a teacher's link does.
    pub fn go(&mut self, place: &str) {
        self.press(Key::Escape);
        self.click("Lessons");
        self.paste(&format!("asteroids-lab:{place}"));
    }

    /// Writes the code of an exercise of the built-in course, and waits until it passes.
    pub fn solve(&mut self, name: &str) {
        let course = Course::built_in();
        let (lesson, exercise) = course.exercises().find(|(_, each)| each.key == name).unwrap();
        self.go(&course.lessons[lesson].key(name));
        self.write(&format!("Code for {name}"), &exercise.spec.solution);
        self.wait_for("Every check passes");
    }

    pub fn give_name(&mut self, name: &str) {
        self.click("Workbook");
        self.write("Your name", name);
        self.click("Close");
    }

    pub fn hand_in(&mut self, name: &str, folder: &Path) {
        self.click("Hand in…");
        self.write("Your name", name);
        self.write("Folder to save in", &folder.display().to_string());
        self.click("Hand in");
        self.click("Done");
    }

    /// Gives the copy's path.
    pub fn take_away(&mut self, folder: &Path) -> PathBuf {
        self.click("Workbook");
        self.click("Take it with you…");
        self.write("Folder to save in", &folder.display().to_string());
        self.click("Save");
        let path = self.text("is saved as ").split_once("is saved as ").unwrap().1.into();
        self.click("Done");
        path
    }

    pub fn game(frames_per_second: f32) -> Self {
        Self::with_workbook(
            r#"{"format": 1, "place": {"tab": "game"}}"#,
            Self::LAPTOP,
            frames_per_second,
        )
    }

    /// Opens a course of just this lesson.
    pub fn of_lesson(text: &str) -> Self {
        let course = Course::default().with([course::from_bytes("01-mine.md", text.as_bytes())]);
        Self::new(course, Rc::new(TempDir::new().unwrap()), Self::LAPTOP, 60.0)
    }

    /// Closes the window and opens another on the same folder.
    pub fn reopen(self) -> Self {
        drop(self.harness);
        Self::on(self.data)
    }

    /// Opens another on the same folder, and leaves this one open.
    pub fn beside(&self) -> Self {
        Self::on(Rc::clone(&self.data))
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self::on(Rc::new(folder.to_owned()))
    }

    fn on(data: Rc<dyn AsRef<Path>>) -> Self {
        Self::new(Course::kept_in(&Store::at((*data).as_ref())), data, Self::LAPTOP, 60.0)
    }

    pub fn folder(&self) -> &Path {
        (*self.data).as_ref()
    }

    pub fn frames(&mut self, count: usize) {
        self.harness.run_steps(count);
    }

    /// The first thing on the page with this name.
    #[track_caller]
    pub fn node<'a>(&'a self, name: &'a str) -> Node<'a> {
        let mut named = self.harness.query_all_by_label(name);
        named
            .next()
            .unwrap_or_else(|| panic!("nothing is called {name:?} among {:#?}", self.texts()))
    }

    pub fn has(&self, name: &str) -> bool {
        self.harness.query_all_by_label(name).next().is_some()
    }

    #[track_caller]
    pub fn rect(&self, name: &str) -> Rect {
        self.node(name).rect()
    }

    /// Everything that a screen reader would be told.
    pub fn texts(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        nodes.flat_map(|node| [node.label(), node.value()]).flatten().collect()
    }

    /// The first text that contains `part`.
    #[track_caller]
    pub fn text(&self, part: &str) -> String {
        let texts = self.texts();
        texts
            .iter()
            .find(|text| text.contains(part))
            .unwrap_or_else(|| panic!("no {part:?} in {texts:#?}"))
            .clone()
    }

    pub fn paints(&self, part: &str) -> bool {
        self.harness.output().shapes.iter().any(|clipped| matches!(&clipped.shape, egui::Shape::Text(text) if text.galley.text().contains(part)))
    }

    pub fn says(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    /// Keeps drawing until the worker's answer has put `part` on the page.
    #[track_caller]
    pub fn wait_for(&mut self, part: &str) {
        let came = (0..3000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(5));
            self.frames(1);
            self.says(part)
        });
        assert!(came, "no {part:?} in {:#?}", self.texts());
    }

    #[track_caller]
    pub fn wait_until_gone(&mut self, part: &str) {
        super::eventually(part, || {
            self.frames(1);
            !self.says(part)
        });
    }

    /// The numbers in the first text that contains `part`.
    #[track_caller]
    pub fn numbers(&self, part: &str) -> Vec<f64> {
        let text = self.text(part).replace('−', "-");
        text.split([' ', ',']).filter_map(|word| word.parse().ok()).collect()
    }

    #[track_caller]
    pub fn slider(&self, name: &str) -> f64 {
        self.node(name).accesskit_node().numeric_value().unwrap()
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        // So soon after a click on the same spot, it would be half of a double click.
        let pointer = self.harness.ctx.input(|input| input.pointer.latest_pos());
        while pointer.is_some_and(|pointer| pointer.distance(self.rect(name).center()) < 12.0)
            && self.harness.ctx.input(|input| input.pointer.time_since_last_click()) < 0.4
        {
            self.frames(1);
        }
        self.node(name).click();
        self.frames(3);
    }

    pub fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.frames(2);
    }

    /// Puts a key down or lets it up, in the next frame, along with any other.
    pub fn key(&mut self, key: Key, pressed: bool) {
        let event = Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        self.harness.input_mut().events.push(event);
    }

    pub fn hold(&mut self, key: Key, frames: usize) {
        self.key(key, true);
        self.frames(frames);
        self.key(key, false);
    }

    /// Types into a slider's box, and presses Enter.
    #[track_caller]
    pub fn enter(&mut self, slider: &str, text: &str) {
        // Long enough after any other click not to make a double click.
        self.frames(40);
        self.click(&format!("{slider} value"));
        self.harness.event(Event::Text(text.to_owned()));
        self.press(Key::Enter);
    }

    /// Replaces all the text of a box or an editor.
    #[track_caller]
    pub fn write(&mut self, name: &str, text: &str) {
        self.click(name);
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.paste(text);
    }

    pub fn paste(&mut self, text: &str) {
        self.harness.event(Event::Paste(text.to_owned()));
        self.frames(3);
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.to_owned())));
        self.frames(2);
    }

    pub fn seek(&mut self, tick: usize) {
        self.node("Timeline").set_value_accesskit(tick as f64);
        self.frames(2);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.drag_along(&[from, to]);
    }

    pub fn drag_along(&mut self, path: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.harness.hover_at(path[0]);
        self.harness.event(button(path[0], true));
        path[1..].iter().for_each(|&point| self.harness.hover_at(point));
        self.harness.event(button(path[path.len() - 1], false));
        self.frames(2);
    }

    /// One finger, as a browser reports it.
    pub fn touch_along(&mut self, path: &[Pos2]) {
        let (first, last) = (path[0], path[path.len() - 1]);
        let moves = path[1..].iter().map(|&point| (TouchPhase::Move, point));
        for (phase, pos) in
            [(TouchPhase::Start, first)].into_iter().chain(moves).chain([(TouchPhase::End, last)])
        {
            self.touch(phase, pos);
        }
    }

    pub fn touch(&mut self, phase: TouchPhase, pos: Pos2) {
        let events = &mut self.harness.input_mut().events;
        events.push(Event::PointerMoved(pos));
        if phase != TouchPhase::Move {
            let pressed = phase == TouchPhase::Start;
            events.push(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        events.push(Event::Touch {
            device_id: egui::TouchDeviceId(0),
            id: egui::TouchId(0),
            phase,
            pos,
            force: None,
        });
        self.frames(2);
    }

    /// Twice, without moving.
    pub fn double_click(&mut self, name: &str) {
        self.frames(30);
        let at = self.rect(name).center();
        for _ in 0..2 {
            self.drag_along(&[at]);
        }
    }

    /// Turns the wheel, to see what is `points` further down.
    pub fn scroll(&mut self, over: Pos2, points: f32) {
        self.harness.hover_at(over);
        let (unit, phase) = (egui::MouseWheelUnit::Point, TouchPhase::Move);
        self.harness.event(Event::MouseWheel {
            source: egui::MouseWheelSource::Unknown,
            unit,
            delta: vec2(0.0, -points),
            phase,
            modifiers: Modifiers::NONE,
        });
        self.frames(30);
    }

    pub fn wants_repaint(&self) -> bool {
        self.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay
            != std::time::Duration::MAX
    }
}
