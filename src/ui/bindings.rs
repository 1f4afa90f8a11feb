//! Which keys of the keyboard work which controls.

use egui::{InputState, Key as Physical};

use super::widgets::struck;
use crate::classroom::Workbook;
use crate::game::{Key, Keys};

/// Two keys for each control, since cheap keyboards drop some combinations of three.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings([[Physical; 2]; Key::ALL.len()]);

impl Bindings {
    pub const USUAL: Self = Self([
        [Physical::ArrowLeft, Physical::A],
        [Physical::ArrowRight, Physical::D],
        [Physical::ArrowUp, Physical::W],
        [Physical::ArrowDown, Physical::S],
        [Physical::Space, Physical::F],
    ]);

    /// These pause, start and move the focus.
    pub const RESERVED: [Physical; 4] =
        [Physical::P, Physical::Escape, Physical::Enter, Physical::Tab];

    pub fn of(workbook: &Workbook) -> Self {
        let mut bindings = Self::USUAL;
        for (key, slots) in Key::ALL.into_iter().zip(&mut bindings.0) {
            for (slot, name) in
                slots.iter_mut().zip(workbook.keys.get(key.name()).into_iter().flatten())
            {
                *slot = Physical::from_name(name).unwrap_or(*slot);
            }
        }
        bindings
    }

    pub fn keep_in(&self, workbook: &mut Workbook) {
        for key in Key::ALL {
            let names = self.get(key).map(|physical| physical.name().to_owned());
            workbook.keys.insert(key.name().to_owned(), names.into());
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

    /// egui forgets held keys when the window loses the focus, so none can stick.
    pub fn held(&self, input: &InputState) -> Keys {
        self.matching(|physical| input.key_down(physical))
    }

    pub fn tapped(&self, input: &InputState) -> Keys {
        self.matching(|physical| struck(input, physical))
    }

    fn matching(&self, test: impl Fn(Physical) -> bool) -> Keys {
        Key::ALL.into_iter().filter(|&key| self.get(key).into_iter().any(&test)).collect()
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
