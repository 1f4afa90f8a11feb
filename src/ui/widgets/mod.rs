//! Small pieces that every page uses.

pub mod chooser;
pub mod code_text;
pub mod ending;
pub mod math;
pub mod painter;
pub mod picture;
pub mod plots;
pub mod prose;
pub mod remark;
pub mod slider;
pub mod text;
pub mod transport;
pub mod writing;

use egui::accesskit::{Live, Role};
use egui::text::LayoutJob;
use egui::{
    Align, Button, Color32, CornerRadius, FontId, Layout, Rect, Response, RichText, Sense, Stroke,
    StrokeKind, TextFormat, Ui, UiBuilder, WidgetInfo,
};

use crate::ui::theme::palette;

pub const CARD_PADDING: f32 = 14.0;

/// At each side of a page in a view of this width.
pub fn page_margin(width: f32) -> f32 {
    if width < 720.0 { 10.0 } else { 26.0 }
}

/// Paints a card, and gives the room inside it.
pub fn card(ui: &Ui, rect: Rect) -> Rect {
    let palette = palette(ui);
    ui.painter().rect(rect, 10, palette.card, Stroke::new(1.0, palette.border), StrokeKind::Inside);
    rect.shrink(CARD_PADDING)
}

/// A card that is as high as its contents.
pub fn growing_card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let palette = palette(ui);
    let frame = egui::Frame::new()
        .fill(palette.card)
        .stroke(Stroke::new(1.0, palette.border))
        .corner_radius(10);
    frame.inner_margin(CARD_PADDING - 1.0).show(ui, |ui| {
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

/// A row of widgets, from the left of `rect`.
pub fn row(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    ui.new_child(
        UiBuilder::new().id_salt(name).max_rect(rect).layout(Layout::left_to_right(Align::Center)),
    )
}

/// A row of widgets, from the right of `rect`.
pub fn row_from_right(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    ui.new_child(
        UiBuilder::new().id_salt(name).max_rect(rect).layout(Layout::right_to_left(Align::Center)),
    )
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

/// Asks, under a `button` that was clicked, whether it was meant. True once `yes` is pressed.
pub fn confirmed(button: &Response, consequence: &str, yes: &str) -> bool {
    let ask = |ui: &mut Ui| {
        ui.set_width(260.0);
        ui.label(consequence);
        ui.add(primary(ui, yes)).clicked()
    };
    egui::Popup::from_toggle_button_response(button)
        .gap(6.0)
        .show(ask)
        .is_some_and(|shown| shown.inner)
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

/// One line of text in several fonts and colours.
#[derive(Default)]
pub struct StyledText(LayoutJob);

impl StyledText {
    pub fn add(&mut self, gap: f32, text: &str, font_id: FontId, color: Color32) -> &mut Self {
        let gap = if self.0.is_empty() { 0.0 } else { gap };
        self.0.append(
            text,
            gap,
            TextFormat { font_id, color, valign: Align::Center, ..TextFormat::default() },
        );
        self
    }

    /// Wraps at `width`, and ends in an ellipsis after `rows`.
    pub fn fit(&self, ui: &Ui, width: f32, rows: usize) -> std::sync::Arc<egui::Galley> {
        let mut job = self.0.clone();
        job.wrap.max_width = width;
        job.wrap.max_rows = rows;
        job.wrap.break_anywhere = rows == 1;
        ui.painter().layout_job(job)
    }
}

/// A message about one piece of typing, as a sentence for the window.
pub fn in_quotes(message: &impl ToString) -> String {
    format!("{}.", message.to_string().replacen('`', "“", 1).replace('`', "”"))
}

/// Gives something that was painted a name, for screen readers.
pub fn name(ui: &Ui, rect: Rect, salt: impl egui::AsIdSalt, role: Role, text: impl Fn() -> String) {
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

/// A checkbox whose box stands out from the card.
pub fn checkbox(ui: &mut Ui, on: &mut bool, text: &str) -> egui::Response {
    let outline = Stroke::new(1.0, palette(ui).muted);
    ui.scope(|ui| {
        ui.visuals_mut().widgets.inactive.bg_stroke = outline;
        ui.checkbox(on, text)
    })
    .inner
}

/// After a number's box. In a row that wraps, an empty label would send the next widget back to the row's start.
pub fn unit(ui: &mut Ui, unit: &str) {
    if !unit.is_empty() {
        ui.label(unit);
    }
}

/// Has a screen reader read it out when it appears.
pub fn announce(response: &egui::Response) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_live(Live::Polite));
}
