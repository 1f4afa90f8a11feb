//! Buttons on the field, for flying with two thumbs. They appear once the screen has been touched.

use std::collections::BTreeMap;

use egui::accesskit::Role;
use egui::{Align2, Event, Id, Pos2, Rect, Stroke, TouchPhase, Ui, Vec2, vec2};

use super::theme::Palette;
use super::{fonts, widgets};
use crate::game::{Key, Keys};
use crate::sim::Controls;

/// egui makes one pointer of all the fingers, so each is followed here.
#[derive(Clone, Default)]
struct Fingers {
    down: BTreeMap<u64, Pos2>,
    /// Those that came down in this frame, even if they have already gone.
    landed: Vec<Pos2>,
}

fn fingers(ui: &Ui) -> Option<Fingers> {
    ui.data(|data| data.get_temp(Id::unique("fingers")))
}

/// For the start of each frame.
pub fn track(ui: &Ui) {
    let mut known = fingers(ui).map(|known| Fingers { landed: Vec::new(), ..known });
    ui.input(|input| {
        for event in &input.events {
            let &Event::Touch { id, phase, pos, .. } = event else { continue };
            let fingers = known.get_or_insert_default();
            fingers.landed.extend((phase == TouchPhase::Start).then_some(pos));
            match phase {
                TouchPhase::Start | TouchPhase::Move => fingers.down.insert(id.0, pos),
                TouchPhase::End | TouchPhase::Cancel => fingers.down.remove(&id.0),
            };
        }
    });
    if let Some(known) = known {
        ui.data_mut(|data| data.insert_temp(Id::unique("fingers"), known));
    }
}

pub fn is_in_use(ui: &Ui) -> bool {
    fingers(ui).is_some()
}

/// Each control with its sign, its name and its place.
fn buttons(
    field: Rect,
    controls: Controls,
) -> impl Iterator<Item = (Key, &'static str, &'static str, Rect)> {
    // Counted in buttons from the bottom left corner, or if negative from the bottom right.
    const SHIP: [(Key, &str, &str, [f32; 2]); 5] = [
        (Key::Left, "←", "turn left", [0.5, 0.5]),
        (Key::Right, "→", "turn right", [1.5, 0.5]),
        (Key::Up, "↑", "thrust", [-0.5, 0.5]),
        (Key::Fire, "Fire", "fire", [-1.5, 0.5]),
        (Key::Down, "Jump", "hyperspace", [-0.5, 1.5]),
    ];
    const PADDLES: [(Key, &str, &str, [f32; 2]); 4] = [
        (Key::SecondUp, "↑", "left paddle up", [0.5, 1.5]),
        (Key::SecondDown, "↓", "left paddle down", [0.5, 0.5]),
        (Key::Up, "↑", "right paddle up", [-0.5, 1.5]),
        (Key::Down, "↓", "right paddle down", [-0.5, 0.5]),
    ];
    let used: &[_] = match controls {
        Controls::None => &[],
        Controls::Ship => &SHIP[..3],
        Controls::Game => &SHIP,
        Controls::Paddles => &PADDLES,
    };
    let (side, field) = ((field.width() / 6.0).clamp(48.0, 88.0), field.shrink(4.0));
    used.iter().map(move |&(key, sign, name, [x, y])| {
        let corner = if x > 0.0 { field.left_bottom() } else { field.right_bottom() };
        (key, sign, name, Rect::from_center_size(corner + side * vec2(x, -y), Vec2::splat(side)))
    })
}

/// The controls that are held, and those that were touched in this frame.
pub fn read(ui: &Ui, field: Rect, controls: Controls) -> (Keys, Keys) {
    let Fingers { down, landed } = fingers(ui).unwrap_or_default();
    let under = |fingers: Vec<Pos2>| {
        let touched = buttons(field, controls)
            .filter(|(.., rect)| fingers.iter().any(|&at| rect.contains(at)));
        touched.map(|(key, ..)| key).collect()
    };
    (under(down.into_values().collect()), under(landed))
}

pub fn paint(ui: &Ui, field: Rect, controls: Controls, palette: &Palette) {
    let Some(fingers) = fingers(ui) else { return };
    for (_, sign, name, rect) in buttons(field, controls) {
        let held = fingers.down.values().any(|&at| rect.contains(at));
        let fill = palette.accent.gamma_multiply(if held { 0.45 } else { 0.12 });
        ui.painter().circle(
            rect.center(),
            0.45 * rect.width(),
            fill,
            Stroke::new(1.5, palette.accent),
        );
        let size = rect.width() * if sign.is_ascii() { 0.23 } else { 0.36 };
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            sign,
            fonts::bold(size.round()),
            palette.ink,
        );
        widgets::name(ui, rect, name, Role::Button, || format!("Touch to {name}"));
    }
}
