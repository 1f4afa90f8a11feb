//! The buttons, labels and input boxes of a `simplegui` program, in rows over its field.

use egui::{Button, Label, Rect, Ui, vec2};

use crate::sim::program::drawing::{Control, Form};
use crate::sim::{Event, Run};
use crate::ui::theme::{CONTROL, CONTROL_HEIGHT};
use crate::ui::widgets::entry;
use crate::ui::{fonts, widgets};

const MOST_CONTROLS: usize = 40;
const ROW: f32 = CONTROL_HEIGHT + 4.0;
const GAP: f32 = 8.0;
const BOX_WIDTH: f32 = 110.0;

#[derive(Default)]
pub struct Used {
    pub event: Option<Event>,
    pub is_typing: bool,
}

/// Without the blank labels that such programs use as spacers.
pub fn of(run: &Run, tick: usize) -> Vec<Control> {
    let is_simplegui =
        run.scene().program().is_some_and(|program| program.code.contains("simplegui"));
    let controls = run.drawing(tick).take_while(|_| is_simplegui).filter_map(|drawn| {
        if let Form::Control(control) = drawn.form { Some(control) } else { None }
    });
    controls
        .filter(|control| !matches!(control, Control::Label(text) if text.trim().is_empty()))
        .take(MOST_CONTROLS)
        .collect()
}

/// Each one's place, from the corner of a strip that is `width` wide. Labels come last, since their words change.
fn places<'a>(ui: &Ui, controls: &'a [Control], width: f32) -> Vec<(&'a Control, Rect)> {
    let mut controls: Vec<&Control> = controls.iter().collect();
    controls.sort_by_key(|control| matches!(control, Control::Label(_)));
    let mut at = egui::Pos2::ZERO;
    let place = |control: &'a Control| {
        let (words, padding) = match control {
            Control::Button(label) => (label, 24.0),
            Control::Label(text) => (text, 2.0),
            Control::Input { label, .. } => (label, BOX_WIDTH + 20.0),
        };
        let own =
            widgets::text_width(ui, &words.trim().replace('\n', " "), fonts::regular(CONTROL));
        let own = (own + padding).min(width);
        if at.x > 0.0 && at.x + own > width {
            at = egui::pos2(0.0, at.y + ROW);
        }
        at.x += own + GAP;
        (control, Rect::from_min_size(at - vec2(own + GAP, 0.0), vec2(own, CONTROL_HEIGHT)))
    };
    controls.into_iter().map(place).take_while(|(_, rect)| rect.top() < 4.0 * ROW).collect()
}

pub fn height(ui: &Ui, controls: &[Control], width: f32) -> f32 {
    places(ui, controls, width).last().map_or(0.0, |(_, rect)| rect.bottom() + 6.0)
}

pub fn show(ui: &mut Ui, strip: Rect, controls: &[Control]) -> Used {
    let (mut used, places) = (Used::default(), places(ui, controls, strip.width()));
    for (index, &(control, rect)) in places.iter().enumerate() {
        let ui =
            &mut widgets::row(ui, &format!("control {index}"), rect.translate(strip.min.to_vec2()));
        match control {
            Control::Label(text) => {
                drop(ui.add(Label::new(text.trim().replace('\n', " ")).truncate()))
            }
            Control::Button(label) => {
                if ui.add(Button::new(label.trim().replace('\n', " ")).truncate()).clicked() {
                    let earlier =
                        places[..index].iter().filter(|(other, _)| *other == control).count();
                    used.event = Some(Event::Press { label: label.clone(), earlier });
                }
            }
            Control::Input { label, text } => {
                ui.label(label.trim());
                let id = ui.make_persistent_id("draft");
                let mut draft = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| text.clone());
                let edit = entry::line(&mut draft, "", 200).desired_width(BOX_WIDTH);
                let edit = ui.add(edit).accessible_name(label.trim());
                if entry::is_entered(&edit) {
                    used.event = Some(Event::Enter { label: label.clone(), text: draft.clone() });
                }
                used.is_typing |= edit.has_focus();
                ui.data_mut(|data| {
                    if edit.changed() {
                        data.insert_temp(id, draft);
                    } else if !used.is_typing {
                        data.remove::<String>(id);
                    }
                });
            }
        }
    }
    used
}
