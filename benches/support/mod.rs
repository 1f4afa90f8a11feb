//! The window at 1366×768, with no display. A frame is input, layout, painting and tessellation.

use asteroids_lab::classroom::{OpenWorkbook, WorkEvent};
use asteroids_lab::lesson::{Answer, Course};
use asteroids_lab::platform::Store;
use asteroids_lab::python::Client;
use asteroids_lab::ui::{self, App};
use egui::accesskit::Node;
use egui::{Context, Event, FullOutput, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2};

pub fn python() -> Client {
    Client::new(env!("CARGO_BIN_EXE_asteroids-lab").as_ref(), || {})
}

pub struct Window {
    pub ctx: Context,
    pub app: App,
    pub frame_secs: f32,
    _data: tempfile::TempDir,
}

impl Window {
    pub fn open(course: Course, prepare: impl FnOnce(&mut OpenWorkbook)) -> Self {
        let (ctx, data) = (Context::default(), tempfile::tempdir().unwrap());
        ui::install(&ctx);
        let mut workbook = OpenWorkbook::open(Store::at(data.path()));
        prepare(&mut workbook);
        for lesson in &course.lessons {
            for prediction in lesson.labs().filter_map(|lab| lab.prediction.as_ref()) {
                let key = &lesson.key(&prediction.id);
                workbook.record(WorkEvent::Answered { key, answer: &Answer::Skipped });
            }
        }
        let mut window = Self {
            ctx,
            app: App::new(course, workbook, python(), 1),
            frame_secs: 1.0 / 60.0,
            _data: data,
        };
        window.frame(vec![]);
        window
    }

    pub fn frame(&mut self, events: Vec<Event>) -> FullOutput {
        let screen_rect = Some(Rect::from_min_max(Pos2::ZERO, pos2(1366.0, 768.0)));
        let mut output = self.ctx.run_ui(
            RawInput { screen_rect, events, predicted_dt: self.frame_secs, ..RawInput::default() },
            |ui| {
                self.app.show(ui);
            },
        );
        std::hint::black_box(self.ctx.tessellate(std::mem::take(&mut output.shapes), 1.0));
        output.textures_delta.clear();
        output
    }

    /// What a screen reader is told.
    pub fn nodes(&mut self) -> Vec<Node> {
        self.ctx.enable_accesskit();
        let tree = self.frame(vec![]).platform_output.accesskit_update.unwrap();
        self.ctx.disable_accesskit();
        tree.nodes.into_iter().map(|(_, node)| node).collect()
    }

    /// Takes hold of the middle of the widget with this name.
    pub fn grab(&mut self, name: &str) -> Pos2 {
        let named = self.nodes().into_iter().filter(|node| node.label() == Some(name));
        let bounds =
            named.filter_map(|node| node.bounds()).min_by(|a, b| a.y0.total_cmp(&b.y0)).unwrap();
        let pos = pos2(bounds.x0.midpoint(bounds.x1) as f32, bounds.y0.midpoint(bounds.y1) as f32);
        self.frame(vec![Event::PointerMoved(pos)]);
        self.frame(vec![Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed: true,
            modifiers: Modifiers::NONE,
        }]);
        pos
    }

    pub fn let_go(&mut self, pos: Pos2) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.frame(vec![Event::PointerButton { pos, button, pressed: false, modifiers }]);
    }

    pub fn click(&mut self, name: &str) {
        let pos = self.grab(name);
        self.let_go(pos);
    }
}

pub fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

/// Of memory that a process has in use. It needs Linux.
pub fn mebibytes(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let kibibytes = status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap();
    kibibytes.parse::<f64>().unwrap() / 1024.0
}
