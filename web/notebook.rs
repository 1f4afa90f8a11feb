//! The browser's first module: all but Python. `host.js` calls it.
#![cfg(target_family = "wasm")]
#![no_main]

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

    /// At once.
    pub fn save(&self) {
        if let Some(mut page) = self.0.app_mut::<BrowserApp>() {
            page.app.save_now();
        }
    }

    #[wasm_bindgen(js_name = hasUnsavedWork)]
    pub fn has_unsaved_work(&self) -> bool {
        self.0.app_mut::<BrowserApp>().is_some_and(|page| page.app.has_unsaved_work())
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
