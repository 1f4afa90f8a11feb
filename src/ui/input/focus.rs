//! Keeping the keyboard's focus in view.

use egui::style::ScrollAnimation;
use egui::{Event, FocusDirection, Key, Popup, Rect, Ui, Vec2};

/// Whether no widget, menu or dialog could want a key.
pub fn is_idle(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none())
        && !Popup::is_any_open(ui)
}

/// Through a page, by Tab or by a clicker.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    On,
    Back,
}

/// Where Tab has asked to go in this frame.
pub fn tabbed(ui: &Ui) -> Option<Way> {
    let way = if ui.input(super::presses::shifted) { Way::Back } else { Way::On };
    ui.input(|input| input.key_pressed(Key::Tab)).then_some(way)
}

/// At once.
pub fn scroll_to(ui: &Ui, rect: Rect) {
    ui.scroll_to_rect_animation(rect, None, ScrollAnimation::none());
    ui.request_repaint();
}

/// The contents of a scroll area, which scrolls to any of them that the keyboard moves to.
pub fn followed<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let layer = ui.layer_id();
    let before = ui.viewport(|viewport| viewport.this_pass.widgets.get_layer(layer).count());
    let result = contents(ui);
    let arrived = ui.memory(|memory| {
        let by_key = memory.focused_via().is_some_and(|via| via != FocusDirection::None);
        memory.focused().filter(|&id| by_key && !memory.had_focus_last_frame(id))
    });
    let inside = ui.viewport(|viewport| {
        let (widgets, id) = (&viewport.this_pass.widgets, arrived?);
        let (its_layer, index) = widgets.order(id)?;
        (its_layer == layer && index >= before).then_some(widgets.get(id)?.rect)
    });
    if let Some(rect) = inside {
        scroll_to(ui, rect.expand2(Vec2::new(0.0, 24.0)));
    }
    keep_caret_in_view(ui, ui.content_rect().height());
    result
}

/// For the end of a scroll area's contents. A message or an on-screen keyboard may just have cut its `height`.
pub fn keep_caret_in_view(ui: &Ui, height: f32) {
    let id = ui.make_persistent_id("height");
    let before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, height), height));
    if height < before
        && let Some(typing) = ui.output(|output| output.ime)
        && ui.min_rect().union(ui.max_rect()).contains(typing.cursor_rect.center())
    {
        scroll_to(ui, typing.cursor_rect.expand(8.0));
    }
}

/// For just after an editor that scrolls by itself in `room`, which leaves the page around it still. If what is typed
/// is off that page's screen, this brings in the `whole` of the editor and its messages, or else the line.
pub fn follow_typing(ui: &Ui, room: Rect, whole: Rect) {
    let Some(typing) = ui.output(|output| output.ime) else { return };
    let centre = room.shrink(16.0).clamp(typing.cursor_rect.center());
    let caret = Rect::from_center_size(centre, Vec2::splat(24.0));
    let is_typed = |event: &Event| matches!(event, Event::Text(_) | Event::Paste(_));
    if typing.rect.intersects(room)
        && !ui.clip_rect().contains_rect(caret)
        && ui.input(|input| input.events.iter().any(is_typed))
    {
        scroll_to(ui, if whole.height() <= ui.clip_rect().height() { whole } else { caret });
    }
}

/// For the end of a scroll area's contents. The page keys always work. With `arrows`, so do those
/// and Home and End, while nothing has the focus: flying a ship leaves the page still.
pub fn scroll_by_keys(ui: &Ui, view_height: f32, arrows: bool) {
    let arrows = arrows && ui.memory(|memory| memory.focused().is_none());
    let down = ui.input(|input| {
        let net =
            |on: Key, back: Key| input.num_presses(on) as f32 - input.num_presses(back) as f32;
        let lines = 48.0 * net(Key::ArrowDown, Key::ArrowUp) + 1e6 * net(Key::End, Key::Home);
        0.85 * view_height * net(Key::PageDown, Key::PageUp) + if arrows { lines } else { 0.0 }
    });
    if down != 0.0 {
        ui.scroll_with_delta_animation(Vec2::new(0.0, -down), ScrollAnimation::none());
    }
}

const TYPING_SECS: f64 = 1.5;

/// Letters that come soon are meant for a box, even if they miss it.
pub fn expect_typing(ui: &Ui) {
    let now = ui.input(|input| input.time);
    ui.data_mut(|data| data.insert_temp(egui::Id::unique("typing"), now + TYPING_SECS));
}

pub fn is_typing_expected(ui: &Ui) -> bool {
    let until = ui.data(|data| data.get_temp::<f64>(egui::Id::unique("typing")));
    until.is_some_and(|until| ui.input(|input| input.time) < until)
}
