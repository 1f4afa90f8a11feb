//! Fingers: which way they swipe, and buttons on the field for flying with two thumbs.

use std::collections::BTreeMap;

use egui::accesskit::Role;
use egui::style::ScrollAnimation;
use egui::{
    Align2, Event, Id, LayerId, Pos2, Rect, Response, Sense, TouchPhase, Ui, Vec2, WidgetInfo, vec2,
};

use crate::keys::{Key, Keys};
use crate::sim::Controls;
use crate::ui::fonts;
use crate::ui::input::{bindings, pointer};
use crate::ui::theme::Palette;

/// How far a finger goes before it is known which way.
const SLOP: f32 = 8.0;

#[derive(Clone, Copy, PartialEq)]
enum Swipe {
    From(Pos2),
    Across,
    UpOrDown,
}

/// egui makes one pointer of all the fingers, so each is followed here.
#[derive(Clone, Default)]
struct Fingers {
    down: BTreeMap<u64, Pos2>,
    /// Those that came down in this frame, even if they have already gone.
    landed: Vec<Pos2>,
    /// Of the first that came down, until the frame after the last has gone.
    swipe: Option<Swipe>,
    /// Where the last one lifted, if it had not moved, and what layer was on top there.
    tap: Option<(Pos2, Option<LayerId>)>,
}

fn fingers(ui: &Ui) -> Option<Fingers> {
    ui.data(|data| data.get_temp(Id::unique("fingers")))
}

/// For the start of each frame.
pub fn track(ui: &Ui) {
    let mut known = fingers(ui).map(|known| Fingers {
        landed: Vec::new(),
        swipe: known.swipe.filter(|_| !known.down.is_empty()),
        ..known
    });
    ui.input(|input| {
        for event in &input.events {
            let &Event::Touch { id, phase, pos, .. } = event else { continue };
            let fingers = known.get_or_insert_default();
            fingers.landed.extend((phase == TouchPhase::Start).then_some(pos));
            fingers.swipe = Some(match fingers.swipe.unwrap_or(Swipe::From(pos)) {
                Swipe::From(start) if start.distance(pos) > SLOP => {
                    let gone = (pos - start).abs();
                    if gone.x > gone.y { Swipe::Across } else { Swipe::UpOrDown }
                }
                swipe => swipe,
            });
            match phase {
                TouchPhase::Start | TouchPhase::Move => fingers.down.insert(id.0, pos),
                TouchPhase::End | TouchPhase::Cancel => fingers.down.remove(&id.0),
            };
        }
    });
    if let Some(mut known) = known {
        let is_disturbed =
            ui.input(|input| input.pointer.any_down() || input.smooth_scroll_delta != Vec2::ZERO);
        known.tap = match known.swipe {
            Some(Swipe::From(at)) if known.down.is_empty() => Some((at, ui.layer_id_at(at))),
            None if !is_disturbed => known.tap,
            _ => None,
        };
        ui.data_mut(|data| data.insert_temp(Id::unique("fingers"), known));
    }
}

pub fn is_in_use(ui: &Ui) -> bool {
    fingers(ui).is_some()
}

/// Where the pointer holds a widget that is tapped, or dragged across. A finger that goes up or down
/// scrolls instead, and one that has not yet shown which it will do counts only once it lifts.
pub fn sideways_pointer(ui: &Ui, response: &Response) -> Option<Pos2> {
    let pointer = pointer::holding(ui, response)?;
    match fingers(ui).and_then(|fingers| fingers.swipe) {
        None | Some(Swipe::Across) => Some(pointer),
        Some(Swipe::From(start)) => (!ui.input(|input| input.pointer.any_down())).then_some(start),
        Some(Swipe::UpOrDown) => {
            let moved = ui.input(|input| input.pointer.delta().y);
            ui.scroll_with_delta_animation(vec2(0.0, moved), ScrollAnimation::none());
            ui.request_repaint();
            None
        }
    }
}

/// The last thing that a finger did, if that was to tap on `rect`.
pub fn last_tap(ui: &Ui, rect: Rect) -> Option<Pos2> {
    let (at, layer) = fingers(ui)?.tap?;
    let is_on_top = layer.is_none_or(|layer| layer == ui.layer_id());
    (is_on_top && rect.intersect(ui.clip_rect()).contains(at)).then_some(at)
}

/// Whether what the pointer does in this frame is a finger's doing.
pub fn is_touching(ui: &Ui) -> bool {
    fingers(ui).is_some_and(|fingers| fingers.swipe.is_some())
}

/// Each control with its sign, its name and its place.
fn buttons(field: Rect, controls: Controls) -> impl Iterator<Item = (Key, String, String, Rect)> {
    // Counted in buttons from the bottom left corner, or if negative from the bottom right.
    const SHIP: [(Key, &str, &str, [f32; 2]); 5] = [
        (Key::LEFT, "←", "turn left", [0.5, 0.5]),
        (Key::RIGHT, "→", "turn right", [1.5, 0.5]),
        (Key::UP, "↑", "thrust", [-0.5, 0.5]),
        (Key::FIRE, "Fire", "fire", [-1.5, 0.5]),
        (Key::DOWN, "Jump", "hyperspace", [-0.5, 1.5]),
    ];
    // Clear of the paddles themselves.
    const PADDLES: [(Key, &str, &str, [f32; 2]); 4] = [
        (Key::SECOND_UP, "↑", "left paddle up", [1.3, 1.5]),
        (Key::SECOND_DOWN, "↓", "left paddle down", [1.3, 0.5]),
        (Key::UP, "↑", "right paddle up", [-1.3, 1.5]),
        (Key::DOWN, "↓", "right paddle down", [-1.3, 0.5]),
    ];
    let used: &[_] = match controls {
        Controls::None | Controls::Asked(_) => &[],
        Controls::Ship => &SHIP[..3],
        Controls::Game => &SHIP,
        Controls::Paddles => &PADDLES,
    };
    let side = (field.width() / 6.0).min(field.height() / 3.0).clamp(48.0, 88.0);
    let field = field.shrink(4.0);
    let used =
        used.iter().map(|&(key, sign, name, place)| (key, sign.to_owned(), name.to_owned(), place));
    let asked = if let Controls::Asked(keys) = controls { keys } else { Keys::NONE };
    used.chain(buttons_of_a_program(asked)).map(move |(key, sign, name, [x, y])| {
        let corner = if x > 0.0 { field.left_bottom() } else { field.right_bottom() };
        (key, sign, name, Rect::from_center_size(corner + side * vec2(x, -y), Vec2::splat(side)))
    })
}

/// Left, right and a second player's keys are for the left thumb, and the rest for the right, two to a row.
fn buttons_of_a_program(keys: Keys) -> Vec<(Key, String, String, [f32; 2])> {
    let stacked = [(Key::DOWN, Key::UP, -1.0), (Key::SECOND_DOWN, Key::SECOND_UP, 1.0)];
    let mut places: Vec<(Key, [f32; 2])> = Vec::new();
    let mut columns = [0.0_f32; 2];
    for (lower, upper, side) in
        stacked.into_iter().filter(|&(lower, upper, _)| keys.has(lower) && keys.has(upper))
    {
        places.extend([(lower, [side * 0.5, 0.5]), (upper, [side * 0.5, 1.5])]);
        columns[usize::from(side < 0.0)] = 1.0;
    }
    let rest: Vec<Key> =
        keys.each().filter(|key| places.iter().all(|(placed, _)| placed != key)).collect();
    let (left, right): (Vec<Key>, Vec<Key>) =
        rest.into_iter().partition(|&key| key == Key::LEFT || key == Key::RIGHT);
    places.extend(left.into_iter().zip([0.5, 1.5]).map(|(key, x)| (key, [columns[0] + x, 0.5])));
    let place =
        |index: u8| [-(columns[1] + f32::from(index % 2) + 0.5), f32::from(index / 2) + 0.5];
    places.extend(right.into_iter().zip((0..8).map(place)));
    let button =
        |(key, place): (Key, _)| (key, bindings::cap(key), format!("press {}", key.name()), place);
    places.into_iter().map(button).collect()
}

/// The controls that are held, and those that were touched in this frame.
pub fn read(ui: &Ui, field: Rect, controls: Controls) -> (Keys, Keys) {
    let Fingers { down, landed, .. } = fingers(ui).unwrap_or_default();
    let under = |fingers: Vec<Pos2>| {
        let touched = buttons(field, controls)
            .filter(|(.., rect)| fingers.iter().any(|&at| rect.contains(at)));
        touched.map(|(key, ..)| key).collect()
    };
    (under(down.into_values().collect()), under(landed))
}

/// The buttons appear once the screen has been touched.
pub fn paint(ui: &Ui, field: Rect, controls: Controls, palette: &Palette) {
    let Some(fingers) = fingers(ui) else { return };
    for (_, sign, name, rect) in buttons(field, controls) {
        let held = fingers.down.values().any(|&at| rect.contains(at));
        let fill = palette.accent.gamma_multiply(if held { 0.45 } else { 0.12 });
        ui.painter().circle(rect.center(), 0.45 * rect.width(), fill, (1.5, palette.accent));
        let font = fonts::bold((rect.width() * if sign.len() > 3 { 0.23 } else { 0.36 }).round());
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, sign, font, palette.ink);
        // It takes the drag, so that a thumb that rolls on it does not scroll the page.
        let response = ui.interact(rect, ui.make_persistent_id(&name), Sense::DRAG);
        response
            .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Touch to {name}")));
    }
}
