//! The window. It draws state and emits commands, and is the only module that knows egui.

mod app;
mod bindings;
mod code;
mod contents;
mod context;
mod field;
mod fonts;
mod game;
mod glossary;
mod lab;
mod math;
mod messages;
mod my_rules;
mod page;
mod plots;
mod prose;
mod settings;
mod slider;
mod text;
pub mod theme;
mod top_bar;
mod widgets;
mod window;

pub use app::App;
pub use window::{WindowError, run_window};

/// Gives a context our fonts and themes. It must come before the first frame.
pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts::definitions());
    theme::install(ctx);
}
