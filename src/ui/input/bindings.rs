//! Which keys of the keyboard work which controls.

use egui::{Key as Physical, Rect, Ui};

use crate::classroom::Preferences;
use crate::keys::{Key, Keys};
use crate::sim::Controls;
use crate::ui::input::presses::{self, Press};
use crate::ui::input::touch;

const BOUND: [Key; 5] = [Key::LEFT, Key::RIGHT, Key::UP, Key::DOWN, Key::FIRE];

/// Two keys for each control, since cheap keyboards drop some combinations of three.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings([[Physical; 2]; BOUND.len()]);

impl Bindings {
    pub const USUAL: Self = Self([
        [Physical::ArrowLeft, Physical::A],
        [Physical::ArrowRight, Physical::D],
        [Physical::ArrowUp, Physical::W],
        [Physical::ArrowDown, Physical::S],
        [Physical::Space, Physical::F],
    ]);

    pub const JOBS: [(Key, &str); BOUND.len()] = [
        (Key::LEFT, "Turn left"),
        (Key::RIGHT, "Turn right"),
        (Key::UP, "Thrust"),
        (Key::FIRE, "Fire"),
        (Key::DOWN, "Hyperspace"),
    ];

    /// These have jobs of their own.
    pub const RESERVED: [Physical; 7] = [
        Physical::F1,
        Physical::F2,
        Physical::F11,
        Physical::P,
        Physical::Escape,
        Physical::Enter,
        Physical::Tab,
    ];

    pub fn of(preferences: &Preferences) -> Self {
        let mut bindings = Self::USUAL;
        for (key, slots) in BOUND.into_iter().zip(&mut bindings.0) {
            for (slot, name) in
                slots.iter_mut().zip(preferences.keys.get(key.control_name()).into_iter().flatten())
            {
                *slot = Physical::from_name(name).unwrap_or(*slot);
            }
        }
        bindings
    }

    pub fn keep_in(&self, preferences: &mut Preferences) {
        for key in BOUND {
            let names = self.get(key).map(|physical| physical.name().to_owned());
            preferences.keys.insert(key.control_name().to_owned(), names.into());
        }
    }

    pub fn get(&self, key: Key) -> [Physical; 2] {
        self.0[key.index()]
    }

    /// If another slot had `physical`, the two slots swap, so no control is left without a key.
    pub fn bind(&mut self, key: Key, slot: usize, physical: Physical) {
        let old = self.0[key.index()][slot];
        if let Some(other) = self.0.iter_mut().flatten().find(|bound| **bound == physical) {
            *other = old;
        }
        self.0[key.index()][slot] = physical;
    }

    /// Of the keys that `controls` uses, those that are down and those that went down in this frame.
    /// The buttons for fingers on `field` count as keys.
    pub fn read(&self, ui: &Ui, field: Rect, controls: Controls) -> (Keys, Keys) {
        let slots = |key: Key| match key {
            Key::SECOND_UP => (Key::UP, 1..2),
            Key::SECOND_DOWN => (Key::DOWN, 1..2),
            _ if controls == Controls::Paddles => (key, 0..1),
            _ => (key, 0..2),
        };
        let worked_by = |presses: Vec<Press>| -> Keys {
            let is_worked = |&key: &Key| {
                if matches!(controls, Controls::Asked(_)) {
                    return presses.iter().any(|&press| own_key(press) == Some(key));
                }
                let (key, mut slots) = slots(key);
                slots.any(|slot| presses.iter().any(|&press| self.is_bound(key, slot, press)))
            };
            controls.keys().each().filter(is_worked).collect()
        };
        let (held, tapped) = touch::read(ui, field, controls);
        (held | worked_by(presses::held(ui)), tapped | worked_by(presses::fresh(ui)))
    }

    /// The usual keys go by their places, so that W A S D lie together on any keyboard. A letter of the
    /// learner's own choosing goes by its name, and a digit is itself with Shift too.
    fn is_bound(&self, key: Key, slot: usize, press: Press) -> bool {
        let bound = self.get(key)[slot];
        if bound == Self::USUAL.get(key)[slot] {
            return press.place == bound;
        }
        press.typed == bound
            || (press.place == bound && !(Physical::A..=Physical::Z).contains(&bound))
    }

    /// What is printed on the key in this slot.
    pub fn cap(&self, ui: &Ui, key: Key, slot: usize) -> &'static str {
        match self.get(key)[slot] {
            Physical::ArrowLeft => "←",
            Physical::ArrowRight => "→",
            Physical::ArrowUp => "↑",
            Physical::ArrowDown => "↓",
            Physical::ShiftLeft => "Left Shift",
            Physical::ShiftRight => "Right Shift",
            usual if usual == Self::USUAL.get(key)[slot] => presses::letter_at(ui, usual).name(),
            other => other.name(),
        }
    }
}

/// The key of a program's that `press` is. A letter goes by what it types, since the program names it so.
fn own_key(Press { place, typed }: Press) -> Option<Key> {
    let name = match if (Physical::A..=Physical::Z).contains(&typed) { typed } else { place } {
        Physical::ShiftLeft | Physical::ShiftRight => "shift",
        other => other.name(),
    };
    name.parse().ok()
}

/// What is printed on a key of a program's.
pub fn cap(key: Key) -> String {
    let name = key.name();
    ["←", "→", "↑", "↓"]
        .get(key.index())
        .map_or_else(|| name[..1].to_uppercase() + &name[1..], |&arrow| arrow.to_owned())
}
