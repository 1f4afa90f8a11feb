use std::f64::consts::{PI, TAU};

use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::common::{self, Edges, HEIGHT, WIDTH, coordinate, velocity};
use crate::keys::{Key, Keys};
use crate::physics::{Handling, Ruled, Rules, Ship};
use crate::quantity::{Param, ParamSet as _, Role, Unit, choices, params};
use crate::sim::outline;
use crate::sim::scene::{Body, Column, Controls, Definition, Scene};
use crate::sim::shape::{Canvas, Grip, Pen, copies};

/// The sizes of the drawing, as shares of the field's height.
const SHIP_RADIUS: f64 = 1.0 / 30.0;
const UNIT_LENGTH: f64 = 0.25;

choices! {
    pub enum Order {
        FrictionFirst = "friction-first",
        ThrustFirst = "thrust-first",
    }
}

choices! {
    /// The unit of the parameters `angle` and `torque`. The columns are always in radians.
    pub enum Angles {
        Radians = "radians",
        Degrees = "degrees",
    }
}

params! {
    pub struct Params {
        x: f64 = coordinate("Start x", 400.0),
        y: f64 = coordinate("Start y", 300.0),
        vx: f64 = velocity("Start vx", 0.0),
        vy: f64 = velocity("Start vy", 0.0),
        angle: f64 = Param::number("Angle θ", 0.0, [-1000.0, 1000.0])
            .of(Role::Angle, Unit::plain("rad")).slider([-3.15, 3.15], 0.01),
        thrust: f64 = Param::number("Thrust a", 0.1, [0.0, 100.0])
            .of(Role::Thrust, Unit::ACCELERATION).slider([0.0, 0.2], 0.005),
        friction: f64 = Param::number("Friction c", 0.01, [0.0, 1.0])
            .of(Role::Friction, Unit::plain("per tick")).slider([0.0, 0.05], 0.001),
        drag: f64 = Param::number("Drag k", 0.0, [0.0, 10.0])
            .of(Role::Friction, Unit::PER_LENGTH).slider([0.0, 0.05], 0.001),
        /// Sliding friction: a fixed loss of speed on each tick.
        sliding: f64 = Param::number("Sliding s", 0.0, [0.0, 100.0])
            .of(Role::Friction, Unit::ACCELERATION).slider([0.0, 0.2], 0.005),
        torque: f64 = Param::number("Torque", 0.05, [0.0, 100.0])
            .of(Role::Angle, Unit::TORQUE).slider([0.0, 0.15], 0.005),
        damping: f64 = Param::number("Damping", 1.0, [0.0, 1.0])
            .of(Role::Angle, Unit::plain("per tick")).slider([0.0, 1.0], 0.01),
        width: f64 = WIDTH,
        height: f64 = HEIGHT,
        edges: Edges = Param::choice("Edges", Edges::WORDS),
        angles: Angles = Param::choice("Angles", Angles::WORDS),
        order: Order = Param::choice("Order", Order::WORDS),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    ship: Ship,
    burning: bool,
    jumped: bool,
    forward: DVec2,
    /// What every kind of resistance together would add to the velocity as it is now.
    resistance: DVec2,
}

impl Params {
    fn size(&self) -> DVec2 {
        dvec2(self.width, self.height)
    }

    /// The radians in one unit of `angle` and `torque`.
    fn radians(&self) -> f64 {
        if self.angles == Angles::Degrees { 1_f64.to_radians() } else { 1.0 }
    }

    fn handling(&self, keys: Keys) -> Handling {
        Handling {
            torque: self.torque * self.radians() * keys.steering(),
            damping: self.damping,
            thrust: self.thrust * keys.level(Key::UP),
            friction: self.friction,
            drag: self.drag,
            wrap: self.edges.wrapping(self.size()),
        }
    }

    fn slow(&self, ship: &mut Ship, rules: &dyn Rules) -> Ruled<()> {
        ship.slow(&self.handling(Keys::NONE), rules)?;
        if self.sliding > 0.0 {
            ship.vel = ship.vel.move_towards(DVec2::ZERO, self.sliding);
        }
        Ok(())
    }
}

impl Scene for Flight {
    type Params = Params;

    const INFO: Definition = Definition {
        name: "ship",
        about: "A ship that turns, moves, wraps, slows and thrusts, in that order",
        params: Params::PARAMS,
        more_columns: &[
            Column::new("angle", Role::Angle, Unit::plain("rad")),
            Column::new("angle_vel", Role::Angle, Unit::SPIN),
        ],
        layers: &["velocity", "components", "thrust", "friction", "forward", "cos-sin"],
        handles: &["start", "velocity", "nose"],
        controls: Controls::Ship,
        ..Definition::PLAIN
    };

    fn start(params: &Params, _: u64) -> Self {
        let (pos, vel) = (dvec2(params.x, params.y), dvec2(params.vx, params.vy));
        let ship = Ship { pos, vel, angle: params.angle * params.radians(), angle_vel: 0.0 };
        Self { ship, ..Self::default() }
    }

    fn step(&mut self, params: &Params, keys: Keys, rules: &dyn Rules) -> Ruled<()> {
        let (before, handling) = (self.ship, params.handling(keys));
        self.ship.travel(&handling, rules)?;
        if params.order == Order::FrictionFirst {
            params.slow(&mut self.ship, rules)?;
            self.ship.push(&handling, rules)?;
        } else {
            self.ship.push(&handling, rules)?;
            params.slow(&mut self.ship, rules)?;
        }
        self.burning = keys.has(Key::UP);
        self.jumped = common::wrapped(before.pos, before.vel, self.ship.pos, params.size());
        Ok(())
    }

    fn observe(&mut self, params: &Params, rules: &dyn Rules) -> Ruled<()> {
        self.forward = rules.forward(self.ship.angle)?;
        let mut slowed = self.ship;
        params.slow(&mut slowed, rules)?;
        self.resistance = slowed.vel - self.ship.vel;
        Ok(())
    }

    fn body(&self) -> Body {
        Body { pos: self.ship.pos, vel: self.ship.vel, jumped: self.jumped, burning: self.burning }
    }

    fn measure(&self, _: &Params, row: &mut Vec<f64>) {
        row.extend([self.ship.angle, self.ship.angle_vel]);
    }

    fn draw(&self, params: &Params, canvas: &mut Canvas<'_>) {
        let Ship { pos, vel, angle, .. } = self.ship;
        let (radius, unit) = (SHIP_RADIUS * params.height, UNIT_LENGTH * params.height);
        let start = dvec2(params.x, params.y);
        common::draw_launch(canvas, start, dvec2(params.vx, params.vy), radius, pos);
        if canvas.drags("nose") {
            let nose = start + unit * DVec2::from_angle(params.angle * params.radians());
            canvas.line([start, nose], Pen::fine(Role::Angle));
            let grip = Grip::Angle { param: "angle", centre: start, radians: params.radians() };
            canvas.handle("nose", nose, 0.0, Role::Angle, grip);
        }
        if canvas.shows("forward") {
            canvas.ring(pos, unit, Role::Guide);
            let within_a_turn = (angle + PI).rem_euclid(TAU) - PI;
            canvas.line(outline::arc(pos, 0.35 * unit, within_a_turn), Pen::thin(Role::Angle));
            canvas.line([pos, pos + unit * DVec2::X], Pen::dashed(Role::Guide));
            if within_a_turn.abs() > 0.4 {
                let inside = pos + 0.48 * unit * DVec2::from_angle(within_a_turn / 2.0);
                canvas.label(inside, DVec2::ZERO, "θ", Role::Angle);
            }
            canvas.arrow(pos, unit * self.forward, Role::Angle, "forward");
        }
        if canvas.shows("cos-sin") {
            // Tip to tail, they are the short sides of a right triangle.
            let tip = pos + unit * self.forward;
            let corner = tip.with_y(pos.y);
            canvas.arrow(pos, corner - pos, Pen::thin(Role::Angle), "");
            canvas.arrow(corner, tip - corner, Pen::fine(Role::Angle), "");
            canvas.side_label([pos, corner], tip, "cos θ".to_owned(), Role::Angle);
            canvas.side_label([corner, tip], pos, "sin θ".to_owned(), Role::Angle);
        }
        common::draw_velocity(canvas, pos, vel);
        // Velocity and thrust often point the same way, so the pushes are drawn a little to one side.
        let beside = pos + 1.2 * radius * self.forward.perp() * f64::from(canvas.shows("velocity"));
        // A strong engine shortens both arrows alike, so that they stay on the field.
        let scale = canvas.view.acceleration_scale.min(unit / params.thrust);
        if canvas.shows("thrust") && self.burning {
            canvas.arrow(beside, params.thrust * scale * self.forward, Role::Thrust, "thrust");
        }
        if canvas.shows("friction") {
            canvas.arrow(beside, scale * self.resistance, Role::Friction, "friction");
        }
        let places: Vec<DVec2> = match params.edges {
            Edges::Wrap => copies(pos, 2.0 * radius, params.size()).collect(),
            Edges::Open => vec![pos],
        };
        for pos in places {
            let ship = Ship { pos, ..self.ship };
            outline::ship(canvas, ship, radius, self.burning.into(), Role::Plain);
        }
    }
}
