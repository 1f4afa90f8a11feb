//! The program's name, its tabs and whether the work is saved.

use egui::accesskit::Role;
use egui::{Align2, CursorIcon, Rect, RichText, Sense, Ui, WidgetInfo, vec2};

use super::theme::{CONTROL, palette};
use super::{fonts, widgets};
use crate::classroom::{SaveState, Tab};

pub const HEIGHT: f32 = 44.0;

/// Gives the tab that was chosen, if any.
pub fn tabs(ui: &mut Ui, bar: Rect, current: Tab) -> Option<Tab> {
    let palette = palette(ui);
    // The tabs line up with the page beside the contents, if there is room, and else squeeze out the name.
    let left = match bar.width() {
        980.0.. => 194.0,
        740.0.. => 116.0,
        _ => -12.0,
    };
    if left > 0.0 {
        ui.painter().text(
            bar.left_center(),
            Align2::LEFT_CENTER,
            "Asteroids Lab",
            fonts::bold(15.0),
            palette.ink,
        );
    }
    let mut chosen = None;
    for (x, tab, name) in [(left, Tab::Lessons, "Lessons"), (left + 84.0, Tab::Game, "Game")] {
        let rect = Rect::from_min_size(bar.min + vec2(x, 0.0), vec2(84.0, bar.height()));
        let response = ui.interact(rect, ui.make_persistent_id(name), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, tab == current, name));
        let colour = if tab == current || response.hovered() { palette.ink } else { palette.muted };
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            name,
            fonts::regular(CONTROL + 1.0),
            colour,
        );
        if tab == current {
            ui.painter().rect_filled(rect.with_min_y(rect.bottom() - 2.0), 0, palette.accent);
        }
        widgets::focus_ring(ui, &response, 6);
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            chosen = Some(tab);
        }
    }
    chosen
}

pub fn save_state(ui: &mut Ui, state: &SaveState) {
    let (text, colour) = match state {
        SaveState::Saved => ("Saved", palette(ui).muted),
        SaveState::Saving => ("Saving…", palette(ui).muted),
        SaveState::Failed(_) => ("Not saved", palette(ui).alert()),
    };
    ui.label(RichText::new(text).color(colour));
}

/// The projector's buttons, for a row that runs from the right. Gives true for on and false for back.
pub fn steps(ui: &mut Ui) -> Option<bool> {
    let on = ui
        .add(widgets::primary(ui, "Next ›"))
        .accessible_name("Next step")
        .on_hover_text("Or Page Down, or →");
    let back = ui.button("‹").accessible_name("Previous step");
    (on.clicked() || back.clicked()).then_some(on.clicked())
}
