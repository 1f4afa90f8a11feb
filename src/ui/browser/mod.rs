//! The app on a page's canvas. The page's address follows it, and it follows the address.

mod mirror;

use std::path::Path;

use egui::OutputCommand;
use wasm_bindgen::JsValue;

use crate::classroom::OpenWorkbook;
use crate::lesson::Course;
use crate::platform::{self, Store, host};
use crate::python::Client;
use crate::ui::{App, theme};

pub struct BrowserApp {
    pub app: App,
    pub ctx: egui::Context,
    /// The app's address when the page's was last brought into line.
    address: String,
    full_screen: bool,
}

pub async fn start(
    runner: &eframe::WebRunner,
    canvas: web_sys::HtmlCanvasElement,
) -> Result<(), JsValue> {
    // Before eframe has to wait for the graphics, which are still starting.
    let store = Store::of_browser();
    let (course, workbook) = (Course::kept_in(&store), OpenWorkbook::open(store));
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        let ctx = creation.egui_ctx.clone();
        crate::ui::install(&ctx);
        ctx.add_plugin(mirror::Mirror::default());
        let python = Client::new(Path::new(""), crate::ui::waker(&ctx));
        let app = App::new(course, workbook, python, platform::fresh_seed());
        Ok(Box::new(BrowserApp { app, ctx, address: String::new(), full_screen: false }))
    });
    runner
        .start(canvas, eframe::WebOptions { dithering: false, ..Default::default() }, create)
        .await
}

impl eframe::App for BrowserApp {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let fragment = host::take_fragment();
        if let Some(fragment) = &fragment {
            self.app.return_to(fragment);
        }
        self.app.show(ui);
        // eframe cannot copy on a page that came over plain HTTP.
        if !host::is_secure() {
            let copy = |command: &mut OutputCommand| {
                if let OutputCommand::CopyText(text) = command {
                    host::copy_insecurely(text);
                }
                !matches!(command, OutputCommand::CopyText(_))
            };
            ui.output_mut(|output| output.commands.retain_mut(copy));
        }
        let address = self.app.address();
        if address != self.address || fragment.is_some() {
            host::show_fragment(&address, fragment.is_none());
            self.address = address;
        }
        if self.app.is_full_screen() != self.full_screen {
            self.full_screen ^= true;
            host::fill_screen(self.full_screen);
        }
    }

    /// eframe takes the canvas to have the focus when another window has it, and not when its mirror has.
    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        input.focused = host::has_focus();
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        theme::Palette::of(visuals).page.to_normalized_gamma_f32()
    }
}
