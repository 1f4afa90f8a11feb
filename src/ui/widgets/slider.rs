//! A constant's control: its name, a rail, a typed entry, its unit and a reset.

use egui::accesskit::Role;
use egui::{
    Align2, Color32, Key, Popup, PopupKind, Rect, Response, Sense, SliderClamping, Stroke,
    TextEdit, Ui, WidgetInfo, vec2,
};

use crate::lesson::Slider;
use crate::quantity::{self, BadValue, Kind, Param, SliderRange, number};
use crate::sim::Timeline;
use crate::ui::fonts;
use crate::ui::input::{presses, touch};
use crate::ui::theme::{CONTROL, TINY, palette};
use crate::ui::widgets::{self, cut_left, cut_right};

/// Below this width, the unit goes under the name.
const ROOMY: f32 = 420.0;

const HANDLE_RADIUS: f32 = 6.8;

/// The bare rail, filling `rect`. Gives the new value if the learner moved it.
pub fn rail(
    ui: &mut Ui,
    rect: Rect,
    name: &str,
    span: SliderRange,
    value: f64,
    colour: Color32,
) -> Option<f64> {
    // egui fills the handle with the rail's colour, so it gets no rail and ours goes underneath.
    let palette = palette(ui);
    let rail = Rect::from_center_size(rect.center(), vec2(rect.width().max(20.0), 4.0));
    let travel = rail.x_range().shrink(HANDLE_RADIUS);
    let filled_to = egui::remap_clamp(value as f32, span.min as f32..=span.max as f32, travel);
    ui.painter().rect_filled(rail, 2, palette.border);
    ui.painter().rect_filled(rail.with_max_x(filled_to), 2, colour);

    let mut ui = widgets::row(ui, name, rect);
    ui.spacing_mut().slider_width = rail.width();
    ui.spacing_mut().interact_size.y = 2.5 * HANDLE_RADIUS;
    let widgets = &mut ui.visuals_mut().widgets;
    for (state, width) in
        [(&mut widgets.inactive, 2.0), (&mut widgets.hovered, 3.0), (&mut widgets.active, 4.0)]
    {
        state.fg_stroke = Stroke::new(width, colour);
        state.bg_fill = palette.card;
    }
    // A finger may be scrolling, so egui's handle does not follow one.
    let (mut moved, is_touching) = (value, touch::is_touching(&ui));
    let follow = |to: Option<f64>| {
        moved = to.filter(|_| !is_touching).unwrap_or(moved);
        moved
    };
    let slider = egui::Slider::from_get_set(span.min..=span.max, follow)
        .show_value(false)
        .smart_aim(false)
        .clamping(SliderClamping::Edits)
        .step_by(span.step);
    let response = ui.add(slider).accessible_name(name);
    // egui's slider misses a tap that begins and ends within one frame, as a trackpad's can.
    let (pressed, down) =
        ui.input(|input| (input.pointer.primary_pressed(), input.pointer.any_down()));
    let tap = response.hover_pos().filter(|_| response.enabled() && pressed && !down);
    if tap.is_none() && response.interact_pointer_pos().is_none() {
        return response.changed().then(|| span.snap(moved));
    }
    let pointer = tap.or_else(|| touch::sideways_pointer(&ui, &response))?;
    let share = egui::remap_clamp(pointer.x, travel, 0.0..=1.0);
    Some(span.snap(egui::lerp(span.min..=span.max, f64::from(share))))
}

/// How wide the names of these sliders are, so that their rails can line up.
pub fn name_width<'a>(ui: &Ui, sliders: impl IntoIterator<Item = &'a Slider>) -> f32 {
    let width = |slider: &Slider| widgets::text_width(ui, &slider.label, fonts::bold(CONTROL));
    sliders.into_iter().map(width).fold(52.0, f32::max)
}

#[derive(Debug, thiserror::Error)]
enum Mistyped {
    #[error(transparent)]
    Number(#[from] BadValue),
    #[error("Write it with at most {} decimals", number::MAX_DECIMALS)]
    TooFine,
    #[error("{0} is a whole number")]
    NotWhole(String),
    #[error("{label} goes from {min} to {max} here")]
    OffTheSlider { label: String, min: String, max: String },
}

pub struct Control<'a> {
    slider: &'a Slider,
    param: &'a Param,
    value: f64,
    default: f64,
    name_width: f32,
}

impl<'a> Control<'a> {
    pub fn new(slider: &'a Slider, timeline: &'a Timeline, name_width: f32) -> Self {
        let (plan, index) = (timeline.plan(), slider.param);
        let (value, default) = (timeline.values()[index], plan.values[index]);
        Self { slider, param: &plan.scene.params[index], value, default, name_width }
    }

    /// Gives the new value, if the learner changed it.
    pub fn show(&self, ui: &mut Ui, mut rect: Rect) -> Option<f64> {
        let (palette, label) = (palette(ui), self.slider.label.as_str());
        let ui = &mut widgets::row(ui, &self.param.name, rect);
        let (colour, roomy) = (palette.role(self.param.role), rect.width() >= ROOMY);
        let name_at = cut_left(&mut rect, self.name_width, 10.0).left_center();
        let stacked = !roomy && !self.slider.unit.is_empty();
        let lift = vec2(0.0, if stacked { 6.0 } else { 0.0 });
        ui.painter().text(name_at - lift, Align2::LEFT_CENTER, label, fonts::bold(CONTROL), colour);
        if let Kind::Choice(words) = self.param.kind {
            return self.words(ui, rect, words);
        }

        let reset_rect = cut_right(&mut rect, 22.0, 2.0);
        let (unit_at, unit_size) = if roomy {
            (cut_right(&mut rect, 58.0, 8.0).left_center(), CONTROL)
        } else {
            (name_at + vec2(0.0, 8.0), TINY)
        };
        let (unit, font) = (&self.slider.unit, fonts::regular(unit_size));
        ui.painter().text(unit_at, Align2::LEFT_CENTER, unit, font, palette.muted);
        let entry_rect = cut_right(&mut rect, 64.0, 10.0);
        let rail_colour =
            if self.param.role == quantity::Role::Plain { palette.accent } else { colour };
        let dragged = rail(ui, rect, label, self.slider.span, self.value, rail_colour);
        let typed = self.entry(ui, entry_rect);
        let reset = self.reset(ui, reset_rect).clicked().then_some(self.default);
        dragged.or(typed).or(reset).filter(|&value| value != self.value)
    }

    fn words(&self, ui: &mut Ui, rect: Rect, words: &[&str]) -> Option<f64> {
        let mut ui = widgets::row(ui, "words", rect);
        let mut chosen = None;
        for (word, value) in words.iter().zip((0..).map(f64::from)) {
            let offered = (self.slider.span.min..=self.slider.span.max).contains(&value);
            if offered && widgets::toggle(&mut ui, word, value == self.value).clicked() {
                chosen = Some(value);
            }
        }
        chosen
    }

    /// What is typed counts on Enter, or on leaving the box. A mistake is explained and changes nothing.
    fn entry(&self, ui: &mut Ui, rect: Rect) -> Option<f64> {
        let id = ui.make_persistent_id("entry");
        let (draft_id, complaint_id) = (id.with("draft"), id.with("complaint"));
        let is_exact = number::same(number::round(self.value, number::MAX_DECIMALS), self.value);
        let needed =
            number::decimals_of(self.value, if is_exact { number::MAX_DECIMALS } else { 4 });
        let decimals = self.slider.span.decimals().max(needed);
        let shown = number::fixed(self.value, decimals);
        let mut text = ui.data(|data| data.get_temp(draft_id)).unwrap_or_else(|| shown.clone());

        let mut ui = widgets::row(ui, "entry", rect);
        ui.spacing_mut().button_padding.x = 4.0;
        let edit =
            TextEdit::singleline(&mut text).id(id).align(Align2::CENTER_CENTER).char_limit(24);
        let mut output = edit.desired_width(rect.width()).show(&mut ui);
        let response =
            (*output.response).clone().accessible_name(format!("{} value", self.slider.label));
        if response.gained_focus() {
            let all = egui::text::CCursorRange::select_all(&output.galley);
            output.state.cursor.set_char_range(Some(all));
            output.state.store(&ui, id);
        }

        let done = response.lost_focus()
            && text != shown
            && !ui.input(|input| input.key_pressed(Key::Escape));
        let outcome = done.then(|| self.read(&text));
        let acted = ui.input(|input| input.pointer.any_pressed() || presses::any_key_struck(input));
        let editing = ui.memory(|memory| memory.has_focus(id));
        let complaint = ui.data_mut(|data| {
            if editing {
                data.insert_temp(draft_id, text);
            } else {
                data.remove::<String>(draft_id);
            }
            match &outcome {
                Some(Err(complaint)) => {
                    data.insert_temp(complaint_id, widgets::in_quotes(complaint));
                }
                _ if acted => data.remove::<String>(complaint_id),
                _ => {}
            }
            data.get_temp::<String>(complaint_id)
        });
        if let Some(complaint) = complaint {
            let popup =
                Popup::from_response(&response).kind(PopupKind::Tooltip).interactable(false);
            popup
                .width(260.0)
                .gap(4.0)
                .show(|ui| ui.vertical(|ui| widgets::announce(&widgets::alert(ui, complaint))));
        }
        outcome?.ok()
    }

    fn read(&self, text: &str) -> Result<f64, Mistyped> {
        let (span, label) = (self.slider.span, self.slider.label.clone());
        let value = number::parse(text)?;
        if !number::same(number::round(value, number::MAX_DECIMALS), value) {
            return Err(Mistyped::TooFine);
        }
        if (span.min..=span.max).contains(&value) {
            return self.param.admit(value).map_err(|_| Mistyped::NotWhole(label));
        }
        let [min, max] = [span.min, span.max].map(|end| number::short(end, number::MAX_DECIMALS));
        Err(Mistyped::OffTheSlider { label, min, max })
    }

    /// An arrow that turns back on itself. It shows only while there is something to undo.
    fn reset(&self, ui: &Ui, rect: Rect) -> Response {
        let id = ui.make_persistent_id("reset");
        if self.value == self.default {
            return ui.interact(rect, id, Sense::hover());
        }
        let response = ui.interact(rect, id, Sense::click());
        let name = format!("Reset {}", self.slider.label);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        let colour = if response.hovered() { palette(ui).ink } else { palette(ui).muted };
        let on_arc =
            |step: u8| rect.center() + 5.5 * egui::Vec2::angled(-2.5 + 0.33 * f32::from(step));
        let (stroke, tip) = (Stroke::new(1.5, colour), on_arc(0));
        ui.painter().line((0..=16).map(on_arc).collect(), stroke);
        let head = [vec2(-0.5, -4.0), vec2(-0.5, 0.5), vec2(4.0, 0.5)].map(|point| tip + point);
        ui.painter().line(head.into(), stroke);
        let hint = format!("Back to {}", self.param.show(self.default));
        widgets::pressable(ui, response, 6).on_hover_text(hint)
    }
}
