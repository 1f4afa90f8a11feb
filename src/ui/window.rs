//! The app in a desktop's window.

use std::path::Path;

use crate::classroom::live::ClassLink;
use crate::classroom::live::server::Network;
use crate::classroom::{Link, OpenWorkbook};
use crate::lesson::Course;
use crate::platform::{self, Folder, PickedFile, Store};
use crate::python::Client;
use crate::ui::{App, theme};

const SIZE: egui::Vec2 = egui::vec2(1366.0, 768.0);
/// A title bar and a task bar.
const SYSTEM_BARS: f32 = 100.0;

#[derive(Debug)]
pub enum WindowError {
    NoDisplay,
    Other(String),
}

pub struct Launch<'a> {
    /// Called once the window and its graphics are ready.
    pub course: Box<dyn FnOnce() -> Course>,
    /// A teacher's lessons, to be read again whenever one is saved.
    pub lessons: Option<Folder>,
    pub store: Store,
    pub link: Option<Link>,
    pub class: Option<ClassLink>,
    pub network: &'a Network,
    /// A program to open, and to follow as it is saved.
    pub file: Option<&'a Path>,
    pub no_game: bool,
    /// This program, which is also its own Python worker.
    pub program: &'a Path,
}

/// Runs until the window is closed. The workbook is opened only once there is a window to work in.
pub fn run_window(launch: Launch<'_>) -> Result<(), WindowError> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("asteroids-lab")
        .with_icon(crate::ui::icon::icon())
        .with_inner_size(SIZE)
        .with_min_inner_size([640.0, 480.0]);
    let options = eframe::NativeOptions {
        viewport,
        dithering: false,
        #[cfg(target_os = "linux")]
        event_loop_builder: Some(Box::new(prefer_x11)),
        ..Default::default()
    };
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        let ctx = &creation.egui_ctx;
        crate::ui::install(ctx);
        let python = Client::new(launch.program, crate::ui::waker(ctx));
        let (course, workbook) = ((launch.course)(), OpenWorkbook::open(launch.store));
        let mut app = App::new(course, workbook, python, platform::fresh_seed());
        if let Some(folder) = launch.lessons {
            app.watch(folder, ctx);
        }
        if launch.no_game {
            app.put_game_away();
        }
        if let Some(link) = launch.link {
            app.follow(link);
        }
        app.set_network(launch.network.clone());
        if let Some(link) = launch.class {
            app.follow_class_link(link);
        }
        if let Some(file) = launch.file {
            let folder =
                file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
            app.follow_file(&Folder::at(folder), PickedFile::at(file), ctx);
        }
        Ok(Box::new(app))
    });
    eframe::run_native("Asteroids Lab", options, create).map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => WindowError::NoDisplay,
        other => WindowError::Other(other.to_string()),
    })
}

/// winit gives no dropped files on Wayland, and nearly every Wayland desktop offers X11 too.
#[cfg(target_os = "linux")]
fn prefer_x11(event_loop: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    use winit::platform::x11::EventLoopBuilderExtX11 as _;

    if std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        event_loop.with_x11();
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        // Only the system knows how much of a low screen its own bars leave.
        let monitor = ui.input(|input| input.viewport().monitor_size);
        if ui.cumulative_pass_nr() == 0
            && monitor.is_some_and(|monitor| monitor.y < SIZE.y + SYSTEM_BARS)
        {
            ui.send_viewport_cmd(egui::ViewportCommand::Maximized(true));
        }
        self.show(ui);
    }

    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        crate::ui::input::alt_gr::type_signs(&mut input.events);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.save_now();
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        theme::Palette::of(visuals).page.to_normalized_gamma_f32()
    }
}
