/// What a scene's number is measured in. Scenes work in px and ticks, and a lab may show metres and seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub name: &'static str,
    metric_name: &'static str,
    /// The powers of length and of time in it.
    powers: [i32; 2],
}

impl Unit {
    pub const NONE: Self = Self::plain("");
    pub const LENGTH: Self = Self::new("px", "m", [1, 0]);
    pub const AREA: Self = Self::new("px²", "m²", [2, 0]);
    pub const PER_LENGTH: Self = Self::new("per px", "per m", [-1, 0]);
    pub const TIME: Self = Self::new("ticks", "s", [0, 1]);
    pub const SPEED: Self = Self::new("px/tick", "m/s", [1, -1]);
    pub const ACCELERATION: Self = Self::new("px/tick²", "m/s²", [1, -2]);
    pub const MOMENTUM: Self = Self::new("mass × px/tick", "mass × m/s", [1, -1]);
    pub const SPIN: Self = Self::new("rad/tick", "rad/s", [0, -1]);
    pub const SPIN_IN_DEGREES: Self = Self::new("°/tick", "°/s", [0, -1]);
    pub const TORQUE: Self = Self::new("rad/tick²", "rad/s²", [0, -2]);

    const fn new(name: &'static str, metric_name: &'static str, powers: [i32; 2]) -> Self {
        Self { name, metric_name, powers }
    }

    /// One that stays as it is.
    pub const fn plain(name: &'static str) -> Self {
        Self::new(name, name, [0, 0])
    }

    pub fn is_length(self) -> bool {
        self.powers == Self::LENGTH.powers
    }

    /// The unit in metres and seconds, and how many of that one of this makes.
    pub fn metric(self, px_per_metre: f64, ticks_per_second: f64) -> (Self, f64) {
        let [length, time] = self.powers;
        let factor = px_per_metre.powi(-length) * ticks_per_second.powi(-time);
        (Self { name: self.metric_name, ..self }, factor)
    }
}
