use serde::{Deserialize, Serialize};

/// What a number or a shape stands for. A theme gives each role one colour, which it keeps in
/// prose, formula, arrow, slider and plot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Bodies, and numbers that have no colour of their own.
    #[default]
    Plain,
    /// Construction lines.
    Guide,
    Position,
    Velocity,
    Speed,
    Thrust,
    Friction,
    Distance,
    Angle,
    Radius,
    /// The first of two vectors.
    First,
    /// The second of two vectors.
    Second,
    Hit,
}

impl Role {
    /// Every role, under the name that lessons use for it.
    pub const NAMED: [(&str, Self); 13] = [
        ("plain", Self::Plain),
        ("guide", Self::Guide),
        ("position", Self::Position),
        ("velocity", Self::Velocity),
        ("speed", Self::Speed),
        ("thrust", Self::Thrust),
        ("friction", Self::Friction),
        ("distance", Self::Distance),
        ("angle", Self::Angle),
        ("radius", Self::Radius),
        ("first", Self::First),
        ("second", Self::Second),
        ("hit", Self::Hit),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    pub fn from_name(name: &str) -> Option<Self> {
        let mut roles = Self::NAMED.into_iter();
        roles.find_map(|(known, role)| known.eq_ignore_ascii_case(name).then_some(role))
    }
}
