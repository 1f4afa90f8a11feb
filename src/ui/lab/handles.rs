//! Dragging points, circles and arrow tips, by pointer or by arrow key.

use egui::accesskit::Role;
use egui::{CursorIcon, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2};
use glam::DVec2;

use crate::figure::Frame;
use crate::lesson::Lab;
use crate::quantity::number;
use crate::sim::shape::{Grip, Handle};
use crate::sim::{Command, Mode, Timeline};
use crate::ui::input::{pointer, presses};
use crate::ui::theme::palette;
use crate::ui::widgets;

/// Half the side of the least square that can be picked up, in points.
const REACH: f32 = 13.0;

/// A handle that a drag has pushed off the field waits at its edge.
fn place(frame: &Frame, handle: &Handle) -> Pos2 {
    frame.rect.clamp(frame.screen_from_field(handle.at))
}

/// Gives the names of the handles that are pointed at, held or focused.
pub fn interact(
    ui: &Ui,
    frame: &Frame,
    lab: &Lab,
    timeline: &Timeline,
    field: &Response,
    commands: &mut Vec<Command>,
) -> Vec<String> {
    let mut live = Vec::new();
    if lab.view.handles.is_empty() || timeline.mode() == Mode::Flying {
        return live;
    }
    let mut picture = timeline.main().picture(timeline.tick(), &lab.view);
    // The smallest come last, so that they lie on top.
    picture.handles.sort_by(|a, b| b.reach.total_cmp(&a.reach));

    for handle in &picture.handles {
        let (at, id) = (place(frame, handle), ui.make_persistent_id(("handle", &handle.name)));
        let side = 2.0 * REACH.max(0.85 * handle.reach as f32 * frame.scale);
        let response =
            ui.interact(Rect::from_center_size(at, Vec2::splat(side)), id, Sense::drag());
        widgets::describe(&response, Role::Button, &format!("Drag {}", handle.name), || {
            in_words(handle, timeline)
        });
        presses::hold_arrows(ui, &response, false);

        let mut wanted = Vec::new();
        if response.has_focus() {
            wanted = nudged(frame.mirrored(presses::nudge(ui)), &handle.grip, lab, timeline);
        }
        if let Some(pointer) = pointer::holding(ui, &response) {
            // The point that was picked up stays under the pointer.
            if response.drag_started() {
                let origin = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
                ui.data_mut(|data| data.insert_temp(id, at - origin));
            }
            let offset: Vec2 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
            let to = frame.field_from_screen(frame.shown().clamp(pointer + offset));
            wanted = handle.grip.values_at(to);
            field.request_focus();
            ui.set_cursor_icon(CursorIcon::Grabbing);
        } else if response.hovered() {
            ui.set_cursor_icon(CursorIcon::Grab);
        }
        let changes = wanted.into_iter().filter_map(|(name, value)| lab.adjust(name, value));
        let changes: Vec<_> =
            changes.filter(|&(param, value)| timeline.values()[param] != value).collect();
        if !changes.is_empty() {
            commands.push(Command::Set(changes));
        }
        if response.has_focus() {
            // Over the field, which is painted later.
            let ring = Stroke::new(2.0, palette(ui).accent);
            let layer = egui::LayerId::new(egui::Order::Middle, id);
            ui.layer_painter(layer).with_clip_rect(ui.clip_rect()).circle_stroke(at, REACH, ring);
        }
        if response.hovered() || response.dragged() || response.has_focus() {
            live.push(handle.name.clone());
        }
    }
    live
}

fn in_words(handle: &Handle, timeline: &Timeline) -> String {
    let state = |(name, _): (&str, f64)| {
        let value = timeline.plan().scene.value(name, timeline.values())?;
        Some(format!("{name} {}", number::short(value, 2)))
    };
    handle.grip.values_at(handle.at).into_iter().filter_map(state).collect::<Vec<_>>().join(", ")
}

/// Each press of an arrow key is one step of the parameter that lies that way.
fn nudged<'a>(by: DVec2, grip: &'a Grip, lab: &Lab, timeline: &Timeline) -> Vec<(&'a str, f64)> {
    let steps = match grip {
        Grip::Vector { params: [x, y], .. } => vec![(x.as_str(), by.x), (y, by.y)],
        Grip::Radius { param, .. } | Grip::Angle { param, .. } => vec![(*param, by.x + by.y)],
    };
    let nudge = |(name, steps): (&'a str, f64)| {
        let (param, span) = lab.span(name).filter(|_| steps != 0.0)?;
        Some((name, timeline.values()[param] + steps * span.step))
    };
    steps.into_iter().filter_map(nudge).collect()
}
