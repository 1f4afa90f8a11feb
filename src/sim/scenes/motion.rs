use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::common::{self, HEIGHT, WIDTH, coordinate, velocity};
use crate::keys::Keys;
use crate::physics::{Ruled, Rules, TICKS_PER_SECOND};
use crate::quantity::{Param, ParamSet as _, Role, Unit, choices, params};
use crate::sim::scene::{Body, Column, Definition, Scene};
use crate::sim::shape::Canvas;

choices! {
    pub enum Method {
        /// p ← p + v, from wherever the ball is.
        Steps = "steps",
        /// p = p₀ + v·t, from the start.
        Formula = "formula",
    }
}

choices! {
    /// What one update adds to the position.
    pub enum Stride {
        Same = "same",
        /// Δt·v, where Δt is the ticks from one update to the next.
        Scaled = "scaled",
    }
}

params! {
    pub struct Params {
        x: f64 = coordinate("Start x", 100.0),
        y: f64 = coordinate("Start y", 300.0),
        vx: f64 = velocity("First vx", 2.0),
        new_vx: f64 = velocity("New vx", 2.0),
        /// From this tick on, the velocity is `new_vx`.
        change_tick: u32 = Param::whole("Change at", 100.0, [0.0, 1e9])
            .of(Role::Plain, Unit::plain("ticks")).slider([0.0, 200.0], 5.0),
        method: Method = Param::choice("Method", Method::WORDS),
        /// An update comes on the nearest whole tick.
        rate: f64 = Param::whole("Updates", 60.0, [1.0, 60.0]).of(Role::Plain, Unit::plain("per second")),
        stride: Stride = Param::choice("Step", Stride::WORDS),
        width: f64 = WIDTH,
        height: f64 = HEIGHT,
    }
}

impl Params {
    fn ticks_per_update(&self) -> u32 {
        (TICKS_PER_SECOND as f64 / self.rate).round() as u32
    }

    /// How far the ball gets in a tick, on average over an update.
    fn velocity(&self, tick: u32) -> DVec2 {
        let vx = if tick < self.change_tick { self.vx } else { self.new_vx };
        let share =
            if self.stride == Stride::Same { f64::from(self.ticks_per_update()) } else { 1.0 };
        dvec2(vx / share, 0.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    pos: DVec2,
    vel: DVec2,
    tick: u32,
}

impl Scene for Motion {
    type Params = Params;

    const INFO: Definition = Definition {
        name: "motion",
        about: "A ball that is moved by steps or by formula, at some rate of updates",
        params: Params::PARAMS,
        more_columns: &[Column::new("dt", Role::Plain, Unit::TIME)],
        layers: &["velocity", "components"],
        ..Definition::PLAIN
    };

    fn start(params: &Params, _: u64) -> Self {
        Self { pos: dvec2(params.x, params.y), vel: params.velocity(0), tick: 0 }
    }

    fn step(&mut self, params: &Params, _: Keys, rules: &dyn Rules) -> Ruled<()> {
        self.tick = self.tick.saturating_add(1);
        let dt = params.ticks_per_update();
        if self.tick.is_multiple_of(dt) {
            self.pos = match params.method {
                Method::Steps => rules.moved(self.pos, f64::from(dt) * self.vel)?,
                Method::Formula => dvec2(params.x, params.y) + f64::from(self.tick) * self.vel,
            };
        }
        self.vel = params.velocity(self.tick);
        Ok(())
    }

    fn body(&self) -> Body {
        Body::coasting(self.pos, self.vel, false)
    }

    fn measure(&self, params: &Params, row: &mut Vec<f64>) {
        row.push(params.ticks_per_update().into());
    }

    fn draw(&self, _: &Params, canvas: &mut Canvas<'_>) {
        canvas.ball(self.pos, 14.0, Role::Plain);
        common::draw_velocity(canvas, self.pos, self.vel);
    }
}
