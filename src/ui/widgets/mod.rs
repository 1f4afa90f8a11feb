//! Small pieces that every page uses.

pub mod chooser;
pub mod code_text;
pub mod ending;
pub mod entry;
pub mod math;
pub mod painter;
pub mod picture;
pub mod plots;
pub mod prose;
pub mod remark;
pub mod slider;
pub mod text;
pub mod transport;
mod words;
pub mod writing;

use egui::accesskit::{Live, Role};
use egui::{
    Align, AsIdSalt, Button, Color32, CornerRadius, Layout, Popup, Rect, Response, RichText,
    ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo,
};

pub use self::words::{
    StyledText, alert, bold, card_title, cut, in_quotes, kicker, place, text_width,
};
use crate::ui::theme::palette;

pub const CARD_PADDING: f32 = 14.0;

/// At each side of a page in a view of this width.
pub fn page_margin(width: f32) -> f32 {
    if width < 720.0 { 10.0 } else { 26.0 }
}

pub fn boxed(ui: &Ui, rect: Rect, corner_radius: u8, fill: Color32, outline: Color32) {
    ui.painter().rect(rect, corner_radius, fill, (1.0, outline), StrokeKind::Inside);
}

/// A box across the width of `ui`.
pub fn tinted(ui: &mut Ui, fill: Color32, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(fill).corner_radius(6);
    frame.inner_margin(egui::Margin::symmetric(11, 7)).show(ui, |ui| {
        ui.take_available_width();
        contents(ui);
    });
}

/// Paints a card, and gives the room inside it.
pub fn card(ui: &Ui, rect: Rect) -> Rect {
    boxed(ui, rect, 10, palette(ui).card, palette(ui).border);
    rect.shrink(CARD_PADDING)
}

/// A card that is as high as its contents.
pub fn growing_card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let palette = palette(ui);
    let frame = egui::Frame::new().fill(palette.card).stroke((1.0, palette.border));
    frame.corner_radius(10).inner_margin(CARD_PADDING - 1.0).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 8.0;
        contents(ui);
    });
}

/// A card's title with buttons to its right, or under it where there is little room.
pub fn titled(ui: &mut Ui, title: impl FnOnce(&mut Ui), buttons: impl FnOnce(&mut Ui)) {
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        buttons(ui);
    };
    if ui.available_width() < 660.0 {
        ui.horizontal_wrapped(title);
        ui.horizontal_wrapped(buttons);
    } else {
        egui::Sides::new().shrink_left().truncate().show(ui, title, buttons);
    }
}

/// A part of `ui` that fills `rect`.
pub fn part(ui: &mut Ui, name: impl AsIdSalt, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect))
}

/// A row of widgets, from the left of `rect`.
pub fn row(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    in_a_row(ui, name, rect, Layout::left_to_right(Align::Center))
}

pub fn row_from_right(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    in_a_row(ui, name, rect, Layout::right_to_left(Align::Center))
}

fn in_a_row(ui: &mut Ui, name: &str, rect: Rect, layout: Layout) -> Ui {
    ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout))
}

/// Rows in which no widget is broken across two.
pub fn flow<T>(ui: &mut Ui, gap: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let rows = ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.x = gap;
        contents(ui)
    });
    rows.inner
}

/// It fills the room that it has, however little that is.
pub fn scroll(name: impl AsIdSalt) -> ScrollArea {
    ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(0.0)
}

/// It is as high as its contents, up to `height`.
pub fn scroll_up_to(height: f32) -> ScrollArea {
    ScrollArea::vertical().max_height(height).min_scrolled_height(height)
}

/// What `button` opens, until something outside it is clicked.
pub fn popup(button: &Response) -> Popup<'_> {
    let popup = Popup::from_toggle_button_response(button).gap(6.0);
    popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
}

/// A button whose `hint` shows under the pointer.
pub fn hinted(ui: &mut Ui, text: &str, hint: &str) -> Response {
    ui.button(text).on_hover_text(hint)
}

pub fn toggle(ui: &mut Ui, text: &str, is_on: bool) -> Response {
    ui.add(Button::new(text).selected(is_on))
}

/// For a row that runs from the right. Gives the one of `count` that they turn to, from `index`.
pub fn arrows(ui: &mut Ui, what: &str, index: usize, count: usize) -> Option<usize> {
    let mut arrow = |sign: &str, way: &str, to: usize| {
        let button = ui.add_enabled(to < count, Button::new(sign));
        button.accessible_name(format!("{way} {what}")).clicked().then_some(to)
    };
    arrow("›", "Next", index + 1).or(arrow("‹", "Previous", index.wrapping_sub(1)))
}

/// A place for widgets that are there all the time, but work only while `enabled`.
pub fn gated(ui: &mut Ui, name: &str, enabled: bool) -> Ui {
    let builder = UiBuilder::new().id_salt(name);
    ui.new_child(if enabled { builder } else { builder.disabled() })
}

/// The one button in view that the learner most likely wants.
pub fn primary<'a>(ui: &Ui, text: &str) -> Button<'a> {
    let palette = palette(ui);
    Button::new(RichText::new(text).color(palette.on_accent)).fill(palette.accent)
}

pub fn primary_if<'a>(ui: &Ui, is_primary: bool, text: &str) -> Button<'a> {
    if is_primary { primary(ui, text) } else { Button::new(text) }
}

/// Asks, under a `button` that was clicked, whether it was meant.
pub fn is_confirmed(button: &Response, consequence: &str, yes: &str) -> bool {
    let ask = |ui: &mut Ui| {
        ui.set_width(260.0);
        ui.label(consequence);
        ui.add(primary(ui, yes)).clicked()
    };
    let popup = Popup::from_toggle_button_response(button).gap(6.0);
    popup.show(ask).is_some_and(|shown| shown.inner)
}

/// Takes a strip off the top of `rect`, and then a gap.
pub fn cut_top(rect: &mut Rect, height: f32, gap: f32) -> Rect {
    let strip = rect.with_max_y(rect.top() + height);
    rect.min.y += height + gap;
    strip
}

pub fn cut_bottom(rect: &mut Rect, height: f32, gap: f32) -> Rect {
    let strip = rect.with_min_y(rect.bottom() - height);
    rect.max.y -= height + gap;
    strip
}

pub fn cut_left(rect: &mut Rect, width: f32, gap: f32) -> Rect {
    let strip = rect.with_max_x(rect.left() + width);
    rect.min.x += width + gap;
    strip
}

pub fn cut_right(rect: &mut Rect, width: f32, gap: f32) -> Rect {
    let strip = rect.with_min_x(rect.right() - width);
    rect.max.x -= width + gap;
    strip
}

/// Gives something that was painted a name, for screen readers.
pub fn name(ui: &Ui, rect: Rect, salt: impl AsIdSalt, role: Role, text: impl Fn() -> String) {
    let response = ui.interact(rect, ui.make_persistent_id(salt), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(role, true, text()));
}

/// Gives a painted control its name and its present value, for screen readers.
pub fn describe(response: &Response, role: Role, name: &str, value: impl Fn() -> String) {
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(value()),
        ..WidgetInfo::labeled(role, true, name)
    });
}

pub fn focus_ring(ui: &Ui, response: &Response, corner_radius: impl Into<CornerRadius>) {
    if response.has_focus() {
        let stroke = Stroke::new(2.0, palette(ui).accent);
        ui.painter().rect_stroke(response.rect, corner_radius, stroke, StrokeKind::Inside);
    }
}

/// Makes a painted control show that it has the focus, and that it can be clicked.
pub fn pressable(ui: &Ui, response: Response, corner_radius: u8) -> Response {
    focus_ring(ui, &response, corner_radius);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// A checkbox whose box stands out from the card.
pub fn checkbox(ui: &mut Ui, on: &mut bool, text: &str) -> egui::Response {
    let outline = Stroke::new(1.0, palette(ui).muted);
    ui.scope(|ui| {
        ui.visuals_mut().widgets.inactive.bg_stroke = outline;
        ui.checkbox(on, text)
    })
    .inner
}

/// Has a screen reader read it out when it appears.
pub fn announce(response: &egui::Response) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_live(Live::Polite));
}
