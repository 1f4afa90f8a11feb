use super::Constants;
use crate::quantity::{ParamSet as _, choices};

choices! {
    pub enum Preset {
        /// Exactly the lessons' rules.
        Classroom = "classroom",
        /// The torque engine and quadratic drag.
        Drift = "drift",
        /// The rules of 1979, at our 60 ticks a second and with circles for its octagons.
        Arcade = "arcade",
    }
}

const DRIFT: &[(&str, f64)] = &[
    ("torque", 0.04),
    ("damping", 0.5),
    ("thrust", 0.25),
    ("friction", 0.0),
    ("drag", 0.005),
    ("shot_speed", 9.0),
];

/// For a choice, 1 is the second of its words.
const ARCADE: &[(&str, f64)] = &[
    ("width", 1024.0),
    ("height", 768.0),
    ("torque", 4.22_f64.to_radians()),
    ("thrust", 0.062),
    ("friction", 0.0039),
    ("slowing", 1.0),
    ("speed_cap", 8.0),
    ("ship_radius", 7.0),
    ("shot_speed", 7.9),
    ("shot_life", 70.0),
    ("shot_gap", 1.0),
    ("shot_radius", 0.0),
    ("most_shots", 4.0),
    ("trigger", 1.0),
    ("large_radius", 33.0),
    ("medium_radius", 18.0),
    ("small_radius", 10.5),
    ("spin", 0.0),
    ("scatter", 1.0),
    ("rock_limit", 27.0),
    ("saucer_shot_speed", 7.9),
    ("clearance", 128.0),
    ("respawn", 1.0),
    ("grace", 0.0),
    ("hyperspace", 1.0),
];

impl Preset {
    pub const ALL: [Self; 3] = [Self::Classroom, Self::Drift, Self::Arcade];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Classroom", "Drift", "Arcade"][self as usize]
    }

    pub fn about(self) -> &'static str {
        [
            "Exactly the rules of the lessons",
            "A ship that spins out, and quadratic drag",
            "The rules of 1979",
        ][self as usize]
    }

    /// The value of each of [`Constants::PARAMS`].
    pub fn values(self) -> Vec<f64> {
        let own = [&[], DRIFT, ARCADE][self as usize];
        let value = |name: &str| {
            own.iter()
                .chain(&[("preset", f64::from(self as u8))])
                .find(|(own, _)| *own == name)
                .map(|&(_, value)| value)
        };
        Constants::PARAMS.iter().map(|param| value(&param.name).unwrap_or(param.default)).collect()
    }

    pub fn constants(self) -> Constants {
        Constants::from_values(&self.values())
    }
}
