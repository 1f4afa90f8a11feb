//! The browser's first module: all but Python. `host.js` calls it.
#![cfg(target_family = "wasm")]
#![no_main]

use std::sync::Mutex;

use asteroids_lab::game::Preset;
use asteroids_lab::quantity::find_name;
use asteroids_lab::sim::{Plan, SceneId, Variant, table};
use asteroids_lab::ui::browser::{self, BrowserApp};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Notebook(eframe::WebRunner);

#[wasm_bindgen]
impl Notebook {
    pub async fn start(canvas: web_sys::HtmlCanvasElement) -> Result<Self, JsValue> {
        let runner = eframe::WebRunner::new();
        browser::start(&runner, canvas).await?;
        Ok(Self(runner))
    }

    /// Saves at once. Says whether leaving the page would lose nothing.
    pub fn save(&self) -> bool {
        self.0.app_mut::<BrowserApp>().is_none_or(|mut page| page.app.save_now())
    }

    /// Asks for a frame. With `stored`, another tab has saved something.
    pub fn wake(&self, stored: bool) {
        if let Some(mut page) = self.0.app_mut::<BrowserApp>() {
            page.ctx.request_repaint();
            if stored {
                page.app.catch_up();
            }
        }
    }

    #[wasm_bindgen(js_name = leaveFullScreen)]
    pub fn leave_full_screen(&self) {
        if let Some(mut page) = self.0.app_mut::<BrowserApp>() {
            page.app.leave_full_screen();
            page.ctx.request_repaint();
        }
    }

    #[wasm_bindgen(js_name = hasPanicked)]
    pub fn has_panicked(&self) -> bool {
        self.0.has_panicked()
    }

    /// For tests, which cannot see into a canvas: each named widget of the last frame, as JSON.
    pub fn widgets(&self) -> String {
        if let Some(page) = self.0.app_mut::<BrowserApp>() {
            page.ctx.enable_accesskit();
            page.ctx.add_plugin(Onlooker);
            page.ctx.request_repaint();
        }
        WIDGETS.lock().map(|widgets| widgets.clone()).unwrap_or_default()
    }

    /// For tests: what `asteroids-lab run game` prints for the same preset, seed and keys.
    pub fn replay(preset: &str, seed: u32, ticks: usize, holds: &str) -> Result<Vec<u8>, JsError> {
        let plan = Plan {
            scene: SceneId::Game.info().clone(),
            values: Preset::ALL[find_name("preset", preset, Preset::ALL.map(Preset::word))?]
                .values(),
            seed: seed.into(),
            ticks,
            holds: holds.split(' ').map(str::parse).collect::<Result<_, _>>()?,
            variants: vec![Variant::default()],
            slowdown: 1,
            flights: asteroids_lab::sim::Flights::Free,
            clicks: Vec::new(),
        };
        let runs = plan.runs(&plan.values);
        Ok(table::to_csv(&[(String::new(), &runs[0])], table::DecimalSign::Point)?)
    }
}

static WIDGETS: Mutex<String> = Mutex::new(String::new());

struct Onlooker;

impl egui::Plugin for Onlooker {
    fn debug_name(&self) -> &'static str {
        "onlooker"
    }

    fn output_hook(&mut self, ctx: &egui::Context, output: &mut egui::FullOutput) {
        let nodes = output.platform_output.accesskit_update.iter().flat_map(|tree| &tree.nodes);
        let widgets = nodes.filter_map(|(_, node)| {
            let rect = node.bounds().map(|rect| {
                [rect.x0, rect.y0, rect.x1, rect.y1].map(|side| side * f64::from(ctx.zoom_factor()))
            });
            let (name, value, number) =
                (node.label().or(node.value())?, node.value(), node.numeric_value());
            Some(
                serde_json::json!({ "name": name, "value": value, "number": number, "rect": rect }),
            )
        });
        if let Ok(mut known) = WIDGETS.lock() {
            *known = widgets.collect::<serde_json::Value>().to_string();
        }
    }
}
