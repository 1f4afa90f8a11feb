use std::path::Path;

use super::{App, theme};
use crate::classroom::Desk;
use crate::lesson::Course;
use crate::platform::{self, Folder};
use crate::python::Client;

#[derive(Debug)]
pub enum WindowError {
    NoDisplay,
    Other(String),
}

/// Runs until the window is closed. The desk is opened only once there is a window to work in.
/// `program` is this program, which is also its own Python worker.
pub fn run_window(
    course: Course,
    lessons: Option<Folder>,
    program: &Path,
    open_desk: impl FnOnce() -> Desk,
) -> Result<(), WindowError> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("asteroids-lab")
        .with_icon(egui::IconData::default())
        .with_inner_size([1366.0, 768.0])
        .with_min_inner_size([640.0, 480.0]);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        super::install(&creation.egui_ctx);
        let ctx = creation.egui_ctx.clone();
        let python = Client::new(program, move || ctx.request_repaint());
        let mut app = App::new(course, open_desk(), python, platform::fresh_seed());
        if let Some(folder) = lessons {
            app.watch(folder, &creation.egui_ctx);
        }
        Ok(Box::new(app))
    });
    eframe::run_native("Asteroids Lab", options, create).map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => WindowError::NoDisplay,
        other => WindowError::Other(other.to_string()),
    })
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.save_now();
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        theme::Palette::of(visuals).page.to_normalized_gamma_f32()
    }
}
