//! Ctrl+Alt is Windows' other `AltGr`, but egui takes it for a shortcut and types nothing.

use egui::{Event, Key};

/// The signs of Python that a keyboard may keep under `AltGr`, and that egui has a key for.
const SIGNS: [Key; 6] = [
    Key::OpenBracket,
    Key::CloseBracket,
    Key::OpenCurlyBracket,
    Key::CloseCurlyBracket,
    Key::Backslash,
    Key::Pipe,
];

pub fn type_signs(events: &mut [Event]) {
    for event in events {
        // Where egui has no key for a sign, it gives the place's own in its stead.
        if let Event::Key { key, physical_key, pressed: true, modifiers, .. } = *event
            && modifiers.ctrl
            && modifiers.alt
            && SIGNS.contains(&key)
            && physical_key != Some(key)
        {
            *event = Event::Text(key.symbol_or_name().to_owned());
        }
    }
}
