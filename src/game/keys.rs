use serde::{Deserialize, Serialize};

use crate::quantity::find_name;

/// A control, whichever key of the keyboard it is bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Fire,
    /// For a second player at the same keyboard.
    SecondUp,
    SecondDown,
}

impl Key {
    pub const ALL: [Self; 7] = [
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
        Self::Fire,
        Self::SecondUp,
        Self::SecondDown,
    ];

    pub fn name(self) -> &'static str {
        ["left", "right", "up", "down", "fire", "w", "s"][self as usize]
    }
}

impl std::str::FromStr for Key {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Ok(Self::ALL[find_name("key", name, Self::ALL.map(Self::name))?])
    }
}

/// The controls that are held during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys(u8);

impl Keys {
    pub const NONE: Self = Self(0);

    pub fn has(self, key: Key) -> bool {
        self.0 & (1 << key as u8) != 0
    }

    /// 1 while `key` is held, and otherwise 0.
    pub fn level(self, key: Key) -> f64 {
        f64::from(self.has(key))
    }

    /// 1 for right, -1 for left, and 0 for both or neither.
    pub fn steering(self) -> f64 {
        self.level(Key::Right) - self.level(Key::Left)
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        Self(keys.into_iter().fold(0, |bits, key| bits | (1 << key as u8)))
    }
}

impl std::ops::BitOr for Keys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
