//! Reading the keyboard, where egui's own way does not serve.

use egui::{Event, EventFilter, FocusDirection, InputState, Key, Response, Ui};

/// How often left, right, up and down were each pressed in this frame.
pub fn arrows(ui: &Ui) -> [usize; 4] {
    let keys = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];
    ui.input(|input| keys.map(|key| input.num_presses(key)))
}

/// The same, as steps to the right and down.
pub fn nudge(ui: &Ui) -> glam::DVec2 {
    let [left, right, up, down] = arrows(ui).map(|presses| presses as f64);
    glam::dvec2(right - left, down - up)
}

/// Keeps the arrow keys from moving the focus away from `response`, while it has it.
pub fn hold_arrows(ui: &Ui, response: &Response, hold_escape: bool) {
    if !response.has_focus() {
        return;
    }
    let filter = EventFilter {
        horizontal_arrows: true,
        vertical_arrows: true,
        tab: false,
        escape: hold_escape,
    };
    let arrow_pressed = arrows(ui) != [0; 4];
    ui.memory_mut(|memory| {
        memory.set_focus_lock_filter(response.id, filter);
        // The filter does nothing on the first focused frame.
        if arrow_pressed {
            memory.move_focus(FocusDirection::None);
        }
    });
}

/// Whether `key` went down in this frame. Unlike egui's own test, a key that repeats does not count.
pub fn struck(input: &InputState, key: Key) -> bool {
    input.events.iter().any(|event| {
        matches!(event, Event::Key { key: struck, pressed: true, repeat: false, modifiers, .. }
            if *struck == key && !modifiers.command)
    })
}

pub fn any_key_struck(input: &InputState) -> bool {
    first_key_struck(input).is_some()
}

pub fn first_key_struck(input: &InputState) -> Option<Key> {
    input.events.iter().find_map(|event| match event {
        Event::Key { key, pressed: true, repeat: false, .. } => Some(*key),
        _ => None,
    })
}
