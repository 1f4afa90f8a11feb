use glam::{DVec2, dvec2};

use crate::physics::Partial;
use crate::quantity::{Param, Role, choices, params};

const ALL_RULES: f64 = Partial::ORDER.len() as f64;

choices! {
    pub enum Preset {
        Classroom = "classroom",
    }
}

const fn radius(label: &'static str, default: f64, most: f64) -> Param {
    Param::number(label, default, [1.0, most]).of(Role::Radius, "px")
}

const fn rock_speed(label: &'static str, default: f64) -> Param {
    Param::number(label, default, [0.0, 50.0]).of(Role::Speed, "px/tick").slider([0.0, 5.0], 0.1)
}

const fn ticks(label: &'static str, default: f64, limits: [f64; 2]) -> Param {
    Param::whole(label, default, limits).of(Role::Plain, "ticks")
}

params! {
    /// Every number that the game is tuned by. The defaults are the Classroom preset.
    ///
    /// The smallest field and the largest radii leave room for a wave to miss the ship.
    pub struct Constants {
        preset: Preset = Param::choice("Preset", Preset::WORDS),
        width: f64 = Param::number("Width", 800.0, [400.0, 10_000.0]).of(Role::Plain, "px"),
        height: f64 = Param::number("Height", 600.0, [400.0, 10_000.0]).of(Role::Plain, "px"),
        thrust: f64 = Param::number("Thrust", 0.1, [0.0, 10.0])
            .of(Role::Thrust, "px/tick²").slider([0.0, 0.5], 0.005),
        friction: f64 = Param::number("Friction", 0.01, [0.0, 1.0])
            .of(Role::Friction, "per tick").slider([0.0, 0.1], 0.001),
        drag: f64 = Param::number("Drag", 0.0, [0.0, 1.0])
            .of(Role::Friction, "per px").slider([0.0, 0.05], 0.001),
        torque: f64 = Param::number("Torque", 0.05, [0.0, 10.0])
            .of(Role::Angle, "rad/tick²").slider([0.0, 0.15], 0.005),
        damping: f64 = Param::number("Damping", 1.0, [0.0, 1.0])
            .of(Role::Angle, "per tick").slider([0.05, 1.0], 0.05),
        ship_radius: f64 = radius("Ship size", 14.0, 40.0),
        /// Added to the ship's own velocity.
        shot_speed: f64 = Param::number("Shot speed", 6.0, [0.0, 1000.0])
            .of(Role::Speed, "px/tick").slider([1.0, 20.0], 0.5),
        /// The share of the ship's velocity that a shot starts with.
        shot_inherit: f64 = Param::number("Inherited", 1.0, [0.0, 1.0])
            .of(Role::Velocity, "×").slider([0.0, 1.0], 0.1),
        shot_life: u32 = ticks("Shot life", 50.0, [1.0, 600.0]).slider([5.0, 150.0], 1.0),
        shot_gap: u32 = ticks("Shot gap", 12.0, [1.0, 600.0]).slider([2.0, 60.0], 1.0),
        shot_radius: f64 = radius("Shot size", 3.0, 20.0),
        large_radius: f64 = radius("Large rock", 40.0, 100.0),
        medium_radius: f64 = radius("Medium rock", 22.0, 100.0),
        small_radius: f64 = radius("Small rock", 12.0, 100.0),
        /// A large rock gets between half of this and all of it.
        large_speed: f64 = rock_speed("Large speed", 1.0),
        medium_speed: f64 = rock_speed("Medium speed", 1.4),
        small_speed: f64 = rock_speed("Small speed", 2.0),
        spin: f64 = Param::number("Most spin", 5.0, [0.0, 45.0]).of(Role::Angle, "°/tick"),
        start_lives: u32 = Param::whole("Lives", 3.0, [1.0, 99.0]),
        /// Each wave has two more than the last, up to `most_rocks`.
        start_rocks: u32 = Param::whole("First wave", 4.0, [0.0, 300.0]).of(Role::Plain, "rocks"),
        most_rocks: u32 = Param::whole("Largest wave", 11.0, [0.0, 300.0]).of(Role::Plain, "rocks"),
        wave_pause: u32 = ticks("Wave pause", 120.0, [0.0, 600.0]),
        grace: u32 = ticks("Grace", 120.0, [0.0, 600.0]),
        /// How many of the rules are switched on, in the order of [`Partial::ORDER`].
        rules_on: u32 = Param::whole("Rules on", ALL_RULES, [0.0, ALL_RULES]),
    }
}

impl Constants {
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
