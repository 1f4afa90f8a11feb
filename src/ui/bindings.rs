//! Which keys of the keyboard work which controls.

use egui::{InputState, Key as Physical, Rect, Ui};

use super::presses::struck;
use super::touch;
use crate::classroom::Preferences;
use crate::game::{Key, Keys};
use crate::sim::Controls;

const BOUND: [Key; 5] = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Fire];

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
        (Key::Left, "Turn left"),
        (Key::Right, "Turn right"),
        (Key::Up, "Thrust"),
        (Key::Fire, "Fire"),
        (Key::Down, "Hyperspace"),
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
                slots.iter_mut().zip(preferences.keys.get(key.name()).into_iter().flatten())
            {
                *slot = Physical::from_name(name).unwrap_or(*slot);
            }
        }
        bindings
    }

    pub fn keep_in(&self, preferences: &mut Preferences) {
        for key in BOUND {
            let names = self.get(key).map(|physical| physical.name().to_owned());
            preferences.keys.insert(key.name().to_owned(), names.into());
        }
    }

    pub fn get(&self, key: Key) -> [Physical; 2] {
        self.0[key as usize]
    }

    /// If another slot had `physical`, the two slots swap, so no control is left without a key.
    pub fn bind(&mut self, key: Key, slot: usize, physical: Physical) {
        let old = self.0[key as usize][slot];
        self.0
            .iter_mut()
            .flatten()
            .filter(|bound| **bound == physical)
            .for_each(|bound| *bound = old);
        self.0[key as usize][slot] = physical;
    }

    /// Of the keys that `controls` uses, those that are down and those that went down in this frame.
    /// The buttons for fingers on `field` count as keys.
    ///
    /// egui forgets held keys when the window loses the focus, so none can stick.
    pub fn read(&self, ui: &Ui, field: Rect, controls: Controls) -> (Keys, Keys) {
        let used: &[Key] = match controls {
            Controls::None => &[],
            Controls::Ship => &[Key::Left, Key::Right, Key::Up],
            Controls::Game => &BOUND,
            Controls::Paddles => &[Key::Up, Key::Down, Key::SecondUp, Key::SecondDown],
        };
        let physical = |key: Key| match key {
            Key::SecondUp => &self.0[Key::Up as usize][1..],
            Key::SecondDown => &self.0[Key::Down as usize][1..],
            _ if controls == Controls::Paddles => &self.0[key as usize][..1],
            _ => &self.0[key as usize][..],
        };
        let matching = |test: fn(&InputState, Physical) -> bool| {
            used.iter()
                .copied()
                .filter(|&key| {
                    physical(key).iter().any(|&bound| ui.input(|input| test(input, bound)))
                })
                .collect::<Keys>()
        };
        let (held, tapped) = touch::read(ui, field, controls);
        (held | matching(InputState::key_down), tapped | matching(struck))
    }

    /// What is printed on the key in this slot.
    pub fn cap(&self, key: Key, slot: usize) -> &'static str {
        match self.get(key)[slot] {
            Physical::ArrowLeft => "←",
            Physical::ArrowRight => "→",
            Physical::ArrowUp => "↑",
            Physical::ArrowDown => "↓",
            other => other.name(),
        }
    }
}
