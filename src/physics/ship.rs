use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Ruled, Rules};

/// What acts on a ship during one tick. A key that is not held makes its push 0.
#[derive(Clone, Copy, Debug)]
pub struct Handling {
    /// rad/tick², positive for clockwise.
    pub torque: f64,
    pub damping: f64,
    /// px/tick².
    pub thrust: f64,
    pub friction: f64,
    pub drag: f64,
    /// The size of the field, if its edges wrap.
    pub wrap: Option<DVec2>,
}

/// The ship of both the labs and the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ship {
    pub pos: DVec2,
    pub vel: DVec2,
    /// Not reduced to one turn, so that its plot has no steps.
    pub angle: f64,
    pub angle_vel: f64,
}

impl Ship {
    /// One tick. Thrust comes last, which makes the top speed exactly thrust / friction.
    pub fn step(&mut self, handling: &Handling, rules: &dyn Rules) -> Ruled<()> {
        self.travel(handling, rules)?;
        self.slow(handling, rules)?;
        self.push(handling, rules)
    }

    pub fn travel(&mut self, handling: &Handling, rules: &dyn Rules) -> Ruled<()> {
        self.angle_vel = rules.turn(self.angle_vel, handling.torque, handling.damping)?;
        self.angle += self.angle_vel;
        self.pos = rules.moved(self.pos, self.vel)?;
        if let Some(size) = handling.wrap {
            self.pos = rules.wrap(self.pos, size)?;
        }
        Ok(())
    }

    pub fn slow(&mut self, handling: &Handling, rules: &dyn Rules) -> Ruled<()> {
        self.vel = rules.friction(self.vel, handling.friction)?;
        self.vel = rules.drag(self.vel, handling.drag)?;
        Ok(())
    }

    pub fn push(&mut self, handling: &Handling, rules: &dyn Rules) -> Ruled<()> {
        if handling.thrust != 0.0 {
            self.vel = rules.thrust(self.vel, self.angle, handling.thrust)?;
        }
        Ok(())
    }
}
