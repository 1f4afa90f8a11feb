//! The keys that a scene, a program or the game is played with.

use serde::{Deserialize, Serialize};

const NAMES: [&str; 43] = [
    "left", "right", "up", "down", "space", "enter", "shift", "a", "b", "c", "d", "e", "f", "g",
    "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
];

/// In a built-in scene it is a control, whichever key of the keyboard that is bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key(u8);

#[derive(Debug, thiserror::Error)]
#[error(
    "there is no key `{0}`. Choose from: left, right, up, down, fire or space, enter, shift, a letter or a digit"
)]
pub struct UnknownKey(String);

impl Key {
    pub const LEFT: Self = Self(0);
    pub const RIGHT: Self = Self(1);
    pub const UP: Self = Self(2);
    pub const DOWN: Self = Self(3);
    /// The space bar.
    pub const FIRE: Self = Self(4);

    /// For a second player at the same keyboard.
    pub const SECOND_UP: Self = Self::letter(b'w');
    pub const SECOND_DOWN: Self = Self::letter(b's');

    /// Those of the built-in scenes.
    pub const CONTROLS: [Self; 7] = [
        Self::LEFT,
        Self::RIGHT,
        Self::UP,
        Self::DOWN,
        Self::FIRE,
        Self::SECOND_UP,
        Self::SECOND_DOWN,
    ];

    /// `letter` is from a to z.
    pub const fn letter(letter: u8) -> Self {
        Self(7 + letter - b'a')
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..NAMES.len() as u8).map(Self)
    }

    /// As a program has it.
    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// As the game has it.
    pub fn control_name(self) -> &'static str {
        if self == Self::FIRE { "fire" } else { self.name() }
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl std::str::FromStr for Key {
    type Err = UnknownKey;

    fn from_str(name: &str) -> Result<Self, UnknownKey> {
        let is_called = |key: &Self| {
            [key.name(), key.control_name()].iter().any(|own| own.eq_ignore_ascii_case(name.trim()))
        };
        Self::all().find(is_called).ok_or_else(|| UnknownKey(name.to_owned()))
    }
}

/// Those that are held during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys(u64);

impl Keys {
    pub const NONE: Self = Self(0);

    pub fn has(self, key: Key) -> bool {
        self.0 & (1 << key.0) != 0
    }

    pub fn each(self) -> impl Iterator<Item = Key> {
        Key::all().filter(move |&key| self.has(key))
    }

    /// 1 while `key` is held, and otherwise 0.
    pub fn level(self, key: Key) -> f64 {
        f64::from(self.has(key))
    }

    /// 1 for right, -1 for left, and 0 for both or neither.
    pub fn steering(self) -> f64 {
        self.level(Key::RIGHT) - self.level(Key::LEFT)
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        Self(keys.into_iter().fold(0, |bits, key| bits | (1 << key.0)))
    }
}

impl std::ops::BitOr for Keys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
