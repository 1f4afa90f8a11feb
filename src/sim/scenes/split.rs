use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::common::{HEIGHT, WIDTH, coordinate, velocity};
use crate::game::Constants;
use crate::keys::Keys;
use crate::physics::{Ruled, Rules};
use crate::quantity::{Param, ParamSet as _, Role, Unit, choices, number, params};
use crate::sim::outline;
use crate::sim::scene::{Body, Column, Definition, Scene};
use crate::sim::shape::{Canvas, Grip, Pen};

/// The construction gains a step every this many ticks, and then the rock breaks.
const TICKS_PER_STEP: u32 = 20;
const HIT_TICK: u32 = 4 * TICKS_PER_STEP;

choices! {
    pub enum Method {
        /// The game's rule.
        Simple = "simple",
        /// The same parting, on top of the velocity that keeps the total momentum.
        Momentum = "momentum",
    }
}

const fn mass(label: &'static str, default: f64) -> Param<()> {
    Param::number(label, default, [0.01, 1000.0]).slider([1.0, 20.0], 1.0)
}

params! {
    pub struct Params {
        /// Where the shot meets the rock.
        hit_x: f64 = coordinate("Hit x", 400.0),
        hit_y: f64 = coordinate("Hit y", 300.0),
        rock_vx: f64 = velocity("Rock vx", 1.0),
        rock_vy: f64 = velocity("Rock vy", 0.0),
        shot_vx: f64 = velocity("Shot vx", 2.0),
        shot_vy: f64 = velocity("Shot vy", 4.0),
        size: u32 = Param::whole("Rock size", 3.0, [1.0, 3.0]),
        piece_speed: f64 = velocity("Piece speed", 1.0).of(Role::Speed, Unit::SPEED).slider([0.0, 3.0], 0.1),
        spin: f64 = Param::number("Spin", 0.0, [-45.0, 45.0]).of(Role::Angle, Unit::SPIN_IN_DEGREES).slider([-5.0, 5.0], 0.5),
        method: Method = Param::choice("Method", Method::WORDS),
        rock_mass: f64 = mass("Rock mass", 9.0),
        shot_mass: f64 = mass("Shot mass", 1.0),
        width: f64 = WIDTH,
        height: f64 = HEIGHT,
    }
}

impl Params {
    /// The place of the hit, the rock's velocity and the shot's.
    fn vectors(&self) -> [DVec2; 3] {
        [
            dvec2(self.hit_x, self.hit_y),
            dvec2(self.rock_vx, self.rock_vy),
            dvec2(self.shot_vx, self.shot_vy),
        ]
    }

    fn momentum_before(&self) -> DVec2 {
        let [_, rock, shot] = self.vectors();
        self.rock_mass * rock + self.shot_mass * shot
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Split {
    tick: u32,
    /// Of the rock, and then of its first piece.
    pos: DVec2,
    vel: DVec2,
    n: DVec2,
    directions: [DVec2; 2],
    pieces: [DVec2; 2],
    points: u32,
}

impl Split {
    /// Negative before the hit.
    fn since_hit(&self) -> f64 {
        f64::from(self.tick) - f64::from(HIT_TICK)
    }

    fn draw_construction(&self, params: &Params, canvas: &mut Canvas<'_>) {
        let [hit, rock, shot] = params.vectors();
        let (scale, steps) = (canvas.view.velocity_scale, self.tick / TICKS_PER_STEP);
        let (joint, end) = (hit + scale * rock, hit + scale * (rock + shot));
        if canvas.shows("velocities") {
            for (name, [from, to], inside, role) in [
                ("rock", [hit, joint], end, Role::First),
                ("shot", [joint, end], hit, Role::Second),
            ] {
                // Head on, one arrow would hide the other.
                let aside = if rock.perp_dot(shot) == 0.0 && rock.dot(shot) < 0.0 {
                    8.0 * (to - from).normalize().perp()
                } else {
                    DVec2::ZERO
                };
                canvas.arrow(from + aside, to - from, role, "");
                let inside = if aside == DVec2::ZERO { inside } else { from };
                let text = format!("{name} {}", canvas.pair((to - from) / scale, Unit::SPEED));
                canvas.side_label([from + aside, to + aside], inside, text, role);
            }
        }
        for (name, at, origin, role, params) in [
            ("rock", joint, hit, Role::First, ["rock_vx", "rock_vy"]),
            ("shot", end, joint, Role::Second, ["shot_vx", "shot_vy"]),
        ] {
            canvas.handle(name, at, 0.0, role, Grip::vector(params, origin, scale));
        }
        if !canvas.shows("steps") {
            return;
        }
        if steps >= 1 {
            canvas.arrow(hit, end - hit, Pen::thin(Role::Distance), "");
            let text = format!("sum {}", canvas.pair(rock + shot, Unit::SPEED));
            canvas.label(end, end - hit + DVec2::Y, text, Role::Distance);
        }
        if steps >= 2 {
            canvas.ring(hit, scale, Pen::dashed(Role::Guide));
            canvas.arrow(hit, scale * self.n, Role::Angle, "n");
        }
        if steps >= 3 {
            // They are the pieces' velocities too, but only at a speed of 1.
            let name = if self.pieces == self.directions { "" } else { "direction " };
            for direction in self.directions {
                let text = format!("{name}{}", number::pair(direction.into()));
                canvas.arrow(hit, scale * direction, Role::Velocity, &text);
            }
        }
    }
}

impl Scene for Split {
    type Params = Params;

    const INFO: Definition = Definition {
        name: "split",
        about: "A shot that breaks a rock on tick 80. The plots follow the rock, then a piece",
        params: Params::PARAMS,
        more_columns: &[
            Column::new("nx", Role::Angle, Unit::NONE),
            Column::new("ny", Role::Angle, Unit::NONE),
            Column::new("momentum_x", Role::Thrust, Unit::MOMENTUM),
            Column::new("momentum_y", Role::Thrust, Unit::MOMENTUM),
            Column::new("points", Role::Plain, Unit::NONE),
        ],
        layers: &["velocities", "steps"],
        handles: &["rock", "shot"],
        ..Definition::PLAIN
    };

    fn start(_: &Params, _: u64) -> Self {
        Self::default()
    }

    fn step(&mut self, _: &Params, _: Keys, _: &dyn Rules) -> Ruled<()> {
        self.tick = self.tick.saturating_add(1);
        Ok(())
    }

    fn observe(&mut self, params: &Params, rules: &dyn Rules) -> Ruled<()> {
        let ([hit, rock, shot], broken) = (params.vectors(), self.tick >= HIT_TICK);
        self.n = rules.normalize(rock + shot)?;
        self.directions = rules.split(rock, shot)?;
        let shared = match params.method {
            Method::Simple => DVec2::ZERO,
            Method::Momentum => params.momentum_before() / (params.rock_mass + params.shot_mass),
        };
        self.pieces = self.directions.map(|direction| shared + params.piece_speed * direction);
        if params.size == 1 {
            self.pieces = [DVec2::ZERO; 2];
        }
        self.points = if broken { rules.points(params.size as u8)? } else { 0 };
        self.vel = if broken { self.pieces[0] } else { rock };
        self.pos = hit + self.since_hit() * self.vel;
        Ok(())
    }

    fn body(&self) -> Body {
        Body::coasting(self.pos, self.vel, false)
    }

    fn measure(&self, params: &Params, row: &mut Vec<f64>) {
        // The shot stays in the pieces, which share all the mass equally.
        let after = (params.rock_mass + params.shot_mass) * self.pieces[0].midpoint(self.pieces[1]);
        let momentum = if self.tick < HIT_TICK { params.momentum_before() } else { after };
        row.extend([self.n.x, self.n.y, momentum.x, momentum.y, self.points.into()]);
    }

    fn draw(&self, params: &Params, canvas: &mut Canvas<'_>) {
        let ([hit, _, shot], size) = (params.vectors(), params.size as u8);
        let angle = f64::from(self.tick) * params.spin.to_radians();
        let mut rock = |look: u32, pos: DVec2, angle: f64, size: u8| {
            let radius = Constants::defaults().rock_radius(size);
            canvas.polygon(outline::place(&outline::rock(look), pos, angle, radius), Role::Plain);
        };
        if self.tick < HIT_TICK {
            rock(0, self.pos, angle, size);
            canvas.dot(hit + self.since_hit() * shot, 4.0, Role::Second);
        } else if size > 1 {
            rock(1, self.pos, angle, size - 1);
            rock(2, hit + self.since_hit() * self.pieces[1], -angle, size - 1);
        }
        self.draw_construction(params, canvas);
    }
}
