//! Reading the keyboard, where egui's own way does not serve.

use egui::{Event, EventFilter, FocusDirection, Id, InputState, Key, Response, Ui};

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

/// Keeps the arrow keys, and with `escape` that too, from moving the focus away from `response`, while it has it.
pub fn hold_arrows(ui: &Ui, response: &Response, escape: bool) {
    if !response.has_focus() {
        return;
    }
    let filter = EventFilter { horizontal_arrows: true, vertical_arrows: true, tab: false, escape };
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

/// Whether Shift was down as a key was pressed in this frame. By the end of a slow frame it may be up again.
pub fn shifted(input: &InputState) -> bool {
    input.events.iter().any(
        |event| matches!(event, Event::Key { pressed: true, modifiers, .. } if modifiers.shift),
    )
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

/// A key by its place on the keyboard, and by what it typed.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub place: Key,
    pub typed: Key,
}

/// Those that went down in this frame.
pub fn fresh(ui: &Ui) -> Vec<Press> {
    let press = |event: &Event| match *event {
        Event::Key { key, physical_key, pressed: true, repeat: false, modifiers }
            if !modifiers.command =>
        {
            Some(Press { place: physical_key.unwrap_or(key), typed: key })
        }
        _ => None,
    };
    ui.input(|input| input.events.iter().filter_map(press).collect())
}

/// egui's own list goes by what a key types, so there one sticks if Shift changes that before it comes up.
pub fn held(ui: &Ui) -> Vec<Press> {
    ui.data(|data| data.get_temp(Id::unique("held keys"))).unwrap_or_default()
}

/// The letter on the key at this `place`, as far as presses have shown it.
pub fn letter_at(ui: &Ui, place: Key) -> Key {
    let known = |name| ui.data(|data| data.get_temp(Id::unique((name, place))));
    // Layouts mostly differ by letters that have changed places.
    known("typed by").or_else(|| known("place of")).unwrap_or(place)
}

/// For the start of each frame.
pub fn track(ui: &Ui) {
    for Press { place, typed } in fresh(ui) {
        if [place, typed].iter().all(|key| (Key::A..=Key::Z).contains(key)) {
            ui.data_mut(|data| {
                data.insert_temp(Id::unique(("typed by", place)), typed);
                data.insert_temp(Id::unique(("place of", typed)), place);
            });
        }
    }
    let mut held = held(ui);
    ui.input(|input| {
        for event in &input.events {
            if let Event::Key { key, physical_key, pressed, .. } = *event {
                let place = physical_key.unwrap_or(key);
                held.retain(|press| press.place != place);
                held.extend(pressed.then_some(Press { place, typed: key }));
            }
        }
        // Nothing is heard of a key that comes up in another window, or on a Mac under the command key.
        if !input.focused || input.modifiers.mac_cmd {
            held.clear();
        }
    });
    ui.data_mut(|data| data.insert_temp(Id::unique("held keys"), held));
}
