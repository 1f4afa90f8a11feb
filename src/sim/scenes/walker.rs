use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::physics::{Ruled, Rules};
use crate::quantity::{Role, number};
use crate::sim::scene::Body;
use crate::sim::shape::Canvas;

/// A dot that follows a route at a steady speed and stops at its end. It gives a scene of
/// dragged points something to plot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Walker {
    pos: DVec2,
    vel: DVec2,
    ticks: u32,
    pub walked: f64,
}

impl Walker {
    pub fn step(&mut self) {
        self.ticks = self.ticks.saturating_add(1);
    }

    /// Finds its place on `route`.
    pub fn observe(&mut self, route: &[DVec2], pace: f64, rules: &dyn Rules) -> Ruled<()> {
        let due = pace * f64::from(self.ticks);
        self.vel = DVec2::ZERO;
        self.walked = 0.0;
        for &[from, to] in route.array_windows() {
            let length = rules.distance(from, to)?;
            let along = due - self.walked;
            if along < length && !number::same(along, length) {
                let direction = rules.normalize(rules.vector_between(from, to)?)?;
                self.pos = from + along * direction;
                self.vel = pace * direction;
                self.walked = due;
                return Ok(());
            }
            self.pos = to;
            self.walked += length;
        }
        Ok(())
    }

    pub fn body(&self) -> Body {
        Body::coasting(self.pos, self.vel, false)
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        super::common::draw_velocity(canvas, self.pos, self.vel);
        canvas.dot(self.pos, 5.5, Role::Plain);
    }
}
