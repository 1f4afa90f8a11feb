use egui::{RichText, Ui};

use crate::classroom::Preferences;
use crate::ui::fonts;
use crate::ui::input::bindings::Bindings;
use crate::ui::theme::CONTROL;

const GROUPS: [(&str, &[(&str, &str)]); 5] = [
    (
        "Anywhere",
        &[
            ("Tab, Shift+Tab", "The next control, or the one before"),
            ("Enter or Space", "Press it"),
            ("Esc", "Let go of a control, or close a dialog"),
            ("Esc, Shift+Tab", "Up to the tabs"),
            ("F1, F2", "The glossary, and this list"),
            ("Ctrl with +, − or 0", "Larger, smaller or usual text"),
            ("Ctrl+V", "Open a copied link"),
        ],
    ),
    (
        "In a lesson",
        &[
            ("Page Up, Page Down", "Scroll. On the projector, a step back or on"),
            ("↑ ↓, Home, End", "Scroll, after Esc"),
            ("N, B, G", "The next lesson, the one before, or the glossary, after Esc"),
        ],
    ),
    (
        "In a lab",
        &[
            ("← →", "Move a slider or the timeline by one step"),
            ("← → ↑ ↓", "Move a point, an arrow or a guess"),
            ("↑ ↓, then →", "Sketch: set the pen’s height, then go on. Shift takes larger steps"),
            ("Space or P, Enter", "On the playfield: play or pause, and restart"),
        ],
    ),
    (
        "In Python",
        &[
            ("Tab, Shift+Tab", "Indent, and take it back"),
            ("Esc, Tab", "Leave the editor"),
            ("Ctrl+Z", "Undo"),
            ("Ctrl+/", "Make lines into comments, and back"),
            ("Ctrl+Enter", "Play a program"),
        ],
    ),
    (
        "In the game",
        &[
            ("Enter, P", "Start, and pause"),
            ("← →", "Look back, while paused. Shift goes a tick at a time"),
            ("F11", "Full screen"),
        ],
    ),
];

pub fn show(ui: &mut Ui, preferences: &Preferences) {
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.spacing_mut().interact_size.y = 17.0;
    for (title, keys) in GROUPS {
        super::title(ui, title);
        keys.iter().for_each(|(keys, job)| row(ui, keys, job));
    }
    let bindings = Bindings::of(preferences);
    for (key, job) in Bindings::JOBS {
        row(ui, &format!("{} or {}", bindings.cap(ui, key, 0), bindings.cap(ui, key, 1)), job);
    }
}

fn row(ui: &mut Ui, keys: &str, job: &str) {
    ui.horizontal_top(|ui| {
        let keys = ui.label(
            RichText::new(keys).font(fonts::regular(CONTROL)).color(ui.visuals().hyperlink_color),
        );
        ui.add_space(140.0 - keys.rect.width());
        ui.add(egui::Label::new(job).wrap());
    });
}
