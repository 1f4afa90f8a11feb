//! The window. It draws state and emits commands, and is the only module that knows egui.

mod app;
mod audio;
#[cfg(target_family = "wasm")]
pub mod browser;
mod class;
mod code;
mod context;
mod dialogs;
mod fonts;
mod game;
mod game_faults;
#[cfg(not(target_family = "wasm"))]
mod icon;
mod input;
mod lab;
mod my_rules;
mod notices;
mod page;
mod program;
mod questions;
mod studio;
pub mod theme;
mod widgets;
#[cfg(not(target_family = "wasm"))]
mod window;

pub use app::App;
#[cfg(not(target_family = "wasm"))]
pub use window::{Launch, WindowError, run_window};

/// Gives a context our fonts and themes. It must come before the first frame.
pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts::definitions());
    theme::install(ctx);
}

/// What other threads call to ask for a frame.
fn waker(ctx: &egui::Context) -> impl Fn() + Clone + Send + Sync + use<> {
    let ctx = ctx.clone();
    move || ctx.request_repaint()
}
