use glam::{DVec2, dvec2};

use super::Preset;
use crate::physics::Partial;
use crate::quantity::{Param, Role, Unit, choices, params};

const ALL_RULES: f64 = Partial::ORDER.len() as f64;

choices! {
    /// When friction acts.
    pub enum Slowing {
        Always = "always",
        Coasting = "coasting",
    }
}

choices! {
    pub enum Trigger {
        /// Holding the key keeps firing.
        Repeat = "repeat",
        /// One shot a press.
        Press = "press",
    }
}

choices! {
    /// How rocks get their velocities.
    pub enum Scatter {
        /// By `split`, at the speed for their size.
        Split = "split",
        /// The parent's velocity, and chance.
        Arcade = "arcade",
    }
}

choices! {
    pub enum Hyperspace {
        /// Lands clear of rocks.
        Safe = "safe",
        /// Lands anywhere, and may be fatal.
        Risky = "risky",
    }
}

choices! {
    /// What must be gone before a new ship appears.
    pub enum Respawn {
        Rocks = "rocks",
        /// The saucer too, wherever it is.
        Both = "saucer-too",
    }
}

const fn length(label: &'static str, default: f64, limits: [f64; 2]) -> Param<()> {
    Param::number(label, default, limits).of(Role::Radius, Unit::LENGTH).slider(limits, 0.5)
}

const fn side(label: &'static str, default: f64) -> Param<()> {
    Param::number(label, default, [400.0, 10_000.0])
        .of(Role::Position, Unit::LENGTH)
        .slider([400.0, 2000.0], 4.0)
}

const fn speed(label: &'static str, default: f64, most: f64) -> Param<()> {
    Param::number(label, default, [0.0, 1000.0])
        .of(Role::Speed, Unit::SPEED)
        .slider([0.0, most], 0.1)
}

const fn ticks(label: &'static str, default: f64, limits: [f64; 2]) -> Param<()> {
    Param::whole(label, default, limits).of(Role::Plain, Unit::plain("ticks"))
}

const fn rocks(label: &'static str, default: f64) -> Param<()> {
    Param::whole(label, default, [0.0, 300.0])
        .of(Role::Plain, Unit::plain("rocks"))
        .slider([0.0, 60.0], 1.0)
}

params! {
    /// Every number that the game is tuned by. The defaults are the Classroom preset.
    ///
    /// The smallest field and the largest radii leave room for a wave to miss the ship.
    pub struct Constants {
        /// Gives the other constants their defaults.
        preset: Preset = Param::choice("Preset", Preset::WORDS),
        players: u32 = Param::whole("Players", 1.0, [1.0, 2.0]),

        thrust: f64 = Param::number("Thrust", 0.1, [0.0, 10.0])
            .of(Role::Thrust, Unit::ACCELERATION).slider([0.0, 0.5], 0.001),
        friction: f64 = Param::number("Friction", 0.01, [0.0, 1.0])
            .of(Role::Friction, Unit::plain("per tick")).slider([0.0, 0.05], 0.0001),
        drag: f64 = Param::number("Drag", 0.0, [0.0, 1.0])
            .of(Role::Friction, Unit::PER_LENGTH).slider([0.0, 0.05], 0.0005),
        torque: f64 = Param::number("Torque", 0.05, [0.0, 10.0])
            .of(Role::Angle, Unit::TORQUE).slider([0.0, 0.15], 0.001),
        damping: f64 = Param::number("Damping", 1.0, [0.0, 1.0])
            .of(Role::Angle, Unit::plain("per tick")).slider([0.05, 1.0], 0.05),
        ship_radius: f64 = length("Ship size", 14.0, [1.0, 40.0]),
        slowing: Slowing = Param::choice("Friction acts", Slowing::WORDS),
        /// On each axis. 0 is no cap.
        speed_cap: f64 = speed("Speed cap", 0.0, 20.0).of(Role::Speed, Unit::plain("0 is none")),

        /// Added to the ship's own velocity.
        shot_speed: f64 = speed("Shot speed", 6.0, 20.0),
        /// The share of the ship's velocity that a shot starts with.
        shot_inherit: f64 = Param::number("Ship’s share", 1.0, [0.0, 1.0])
            .of(Role::Velocity, Unit::plain("×")).slider([0.0, 1.0], 0.1),
        shot_life: u32 = ticks("Shot life", 50.0, [1.0, 600.0]).slider([5.0, 150.0], 1.0),
        shot_gap: u32 = ticks("Shot gap", 12.0, [1.0, 600.0]).slider([1.0, 60.0], 1.0),
        shot_radius: f64 = length("Shot size", 3.0, [0.0, 20.0]),
        most_shots: u32 = Param::whole("Most shots", 50.0, [1.0, 50.0]),
        trigger: Trigger = Param::choice("Trigger", Trigger::WORDS),

        large_radius: f64 = length("Large rock", 40.0, [1.0, 100.0]),
        medium_radius: f64 = length("Medium rock", 22.0, [1.0, 100.0]),
        small_radius: f64 = length("Small rock", 12.0, [1.0, 100.0]),
        /// A large rock gets between half of this and all of it.
        large_speed: f64 = speed("Large speed", 1.0, 5.0),
        medium_speed: f64 = speed("Medium speed", 1.4, 5.0),
        small_speed: f64 = speed("Small speed", 2.0, 5.0),
        spin: f64 = Param::number("Fastest spin", 5.0, [0.0, 45.0]).of(Role::Angle, Unit::SPIN_IN_DEGREES),
        /// With `arcade`, the three speeds are not used.
        scatter: Scatter = Param::choice("Rock speeds", Scatter::WORDS),

        /// Each wave has two more than the last, up to `most_rocks`.
        start_rocks: u32 = rocks("First wave", 4.0),
        most_rocks: u32 = rocks("Largest wave", 11.0),
        /// A rock leaves fewer pieces rather than go past this. 0 is no limit.
        rock_limit: u32 = rocks("Rock limit", 0.0).of(Role::Plain, Unit::plain("0 is none")),
        wave_pause: u32 = ticks("Wave pause", 120.0, [0.0, 600.0]),

        /// Before the first. 0 is no saucers.
        saucer_gap: u32 = ticks("First saucer", 584.0, [0.0, 3600.0]),
        saucer_speed: f64 = Param::number("Saucer speed", 2.0, [0.5, 20.0])
            .of(Role::Speed, Unit::SPEED).slider([0.5, 6.0], 0.1),
        large_saucer: f64 = length("Large saucer", 18.0, [1.0, 60.0]),
        small_saucer: f64 = length("Small saucer", 10.5, [1.0, 60.0]),
        saucer_reload: u32 = ticks("Fires every", 40.0, [5.0, 240.0]),
        saucer_shot_speed: f64 = speed("Shots go at", 4.0, 12.0),
        /// The most that the small saucer misses by. It halves at 35,000 points.
        saucer_spread: f64 = Param::number("Misses by", 22.0, [0.0, 180.0]).of(Role::Angle, Unit::plain("± °")),

        start_lives: u32 = Param::whole("Lives at start", 3.0, [1.0, 99.0]).slider([1.0, 20.0], 1.0),
        extra_life: u32 = Param::whole("Extra life at", 10_000.0, [500.0, 1e6])
            .of(Role::Plain, Unit::plain("points")).slider([500.0, 20_000.0], 500.0),
        /// The radius around the centre that must be clear for a new ship.
        clearance: f64 = length("Clear centre", 110.0, [0.0, 200.0]).slider([0.0, 200.0], 1.0),
        respawn: Respawn = Param::choice("Waits to clear", Respawn::WORDS),
        grace: u32 = ticks("Grace", 120.0, [0.0, 600.0]),
        hyperspace: Hyperspace = Param::choice("Hyperspace", Hyperspace::WORDS),
        jump_ticks: u32 = ticks("Jump time", 48.0, [1.0, 240.0]),

        width: f64 = side("Width", 800.0),
        height: f64 = side("Height", 600.0),
        /// How many of the rules are switched on, in the order of [`Partial::ORDER`].
        rules_on: u32 = Param::whole("Rules on", ALL_RULES, [0.0, ALL_RULES]).of(Role::Plain, Unit::plain("of 7")),
    }
}

impl Constants {
    /// Each group's title and its first constant. It runs up to the next group's.
    pub const GROUPS: [(&str, &str); 7] = [
        ("Ship", "thrust"),
        ("Shots", "shot_speed"),
        ("Rocks", "large_radius"),
        ("Waves", "start_rocks"),
        ("Saucers", "saucer_gap"),
        ("Lives", "start_lives"),
        ("Field", "width"),
    ];

    pub fn size(&self) -> DVec2 {
        dvec2(self.width, self.height)
    }

    pub fn rock_radius(&self, size: u8) -> f64 {
        match size {
            3 => self.large_radius,
            2 => self.medium_radius,
            _ => self.small_radius,
        }
    }
}
