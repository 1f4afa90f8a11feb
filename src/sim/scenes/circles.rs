use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::common::{self, Edges, HEIGHT, WIDTH, coordinate, radius, velocity};
use crate::keys::Keys;
use crate::physics::contact::{Mover, first_contact, nearest_copy};
use crate::physics::{Ruled, Rules};
use crate::quantity::{Param, ParamSet as _, Role, Unit, choices, params};
use crate::sim::scene::{Body, Column, Definition, Scene};
use crate::sim::shape::{Canvas, Grip, Pen, copies};

choices! {
    /// How the shot finds the hit that stops it.
    pub enum Test {
        /// Nothing stops it.
        None = "none",
        /// `intersect`, once a tick.
        Tick = "tick",
        /// Along the whole step.
        Swept = "swept",
    }
}

choices! {
    pub enum Measure {
        Plain = "plain",
        /// The short way round, which may cross the seam.
        Wrapped = "wrapped",
    }
}

params! {
    pub struct Params {
        x: f64 = coordinate("Start x", 100.0),
        y: f64 = coordinate("Start y", 300.0),
        vx: f64 = velocity("Start vx", 3.0),
        vy: f64 = velocity("Start vy", 0.0),
        radius: f64 = radius("Radius r₁", 3.0),
        rock_x: f64 = coordinate("Rock x", 500.0),
        rock_y: f64 = coordinate("Rock y", 300.0),
        rock_radius: f64 = radius("Radius r₂", 40.0),
        width: f64 = WIDTH,
        height: f64 = HEIGHT,
        edges: Edges = Param::choice("Edges", Edges::WORDS),
        test: Test = Param::choice("Test", Test::WORDS),
        measure: Measure = Param::choice("Distance", Measure::WORDS),
    }
}

impl Params {
    fn size(&self) -> DVec2 {
        dvec2(self.width, self.height)
    }

    fn rock(&self) -> DVec2 {
        dvec2(self.rock_x, self.rock_y)
    }

    /// The size of the field, if distances go across its seam.
    fn seam(&self) -> Option<DVec2> {
        (self.measure == Measure::Wrapped).then(|| self.size())
    }

    /// Where the rock is taken to be, seen from `pos`.
    fn rock_from(&self, pos: DVec2) -> DVec2 {
        self.seam().map_or(self.rock(), |size| nearest_copy(pos, self.rock(), size))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Circles {
    pos: DVec2,
    vel: DVec2,
    jumped: bool,
    distance: f64,
    touching: bool,
    /// The test has seen a hit, on this tick or an earlier one.
    hit: bool,
}

impl Scene for Circles {
    type Params = Params;

    const INFO: Definition = Definition {
        name: "circles",
        about: "A moving circle, the shot, and a still one, the rock",
        params: Params::PARAMS,
        more_columns: &[
            Column::wrapping("dx", Role::Position),
            Column::wrapping("dy", Role::Position),
            Column::wrapping("distance", Role::Distance),
            Column::new("hit", Role::Hit, Unit::NONE),
        ],
        layers: &["velocity", "components", "distance", "triangle", "radii", "touch"],
        handles: &["start", "velocity", "rock", "rim"],
        ..Definition::PLAIN
    };

    fn start(params: &Params, _: u64) -> Self {
        Self { pos: dvec2(params.x, params.y), vel: dvec2(params.vx, params.vy), ..Self::default() }
    }

    fn step(&mut self, params: &Params, _: Keys, rules: &dyn Rules) -> Ruled<()> {
        let (from, mut step) = (self.pos, self.vel);
        if params.test == Test::Swept {
            let shot = Mover { pos: from, vel: step, radius: params.radius };
            let rock = Mover { pos: params.rock(), vel: DVec2::ZERO, radius: params.rock_radius };
            if let Some(time) = first_contact(shot, rock, params.seam(), rules)? {
                step = time * step;
                self.hit = true;
            }
        }
        self.pos = rules.moved(from, step)?;
        if params.edges == Edges::Wrap {
            self.pos = rules.wrap(self.pos, params.size())?;
        }
        self.jumped = common::wrapped(from, step, self.pos, params.size());
        Ok(())
    }

    fn observe(&mut self, params: &Params, rules: &dyn Rules) -> Ruled<()> {
        let rock = params.rock_from(self.pos);
        self.distance = rules.distance(self.pos, rock)?;
        self.touching = rules.intersect(self.pos, params.radius, rock, params.rock_radius)?;
        self.hit |= self.touching;
        if self.hit && params.test != Test::None {
            self.vel = DVec2::ZERO;
            self.touching = true;
        }
        Ok(())
    }

    fn body(&self) -> Body {
        Body::coasting(self.pos, self.vel, self.jumped)
    }

    fn measure(&self, params: &Params, row: &mut Vec<f64>) {
        let gap = params.rock_from(self.pos) - self.pos;
        row.extend([gap.x, gap.y, self.distance, f64::from(self.hit)]);
    }

    fn draw(&self, params: &Params, canvas: &mut Canvas<'_>) {
        let (pos, rock) = (self.pos, params.rock());
        let (r1, r2) = (params.radius, params.rock_radius);
        let lit = self.touching && canvas.shows("touch");
        let role = if lit { Role::Hit } else { Role::Plain };
        for (centre, radius) in [(rock, r2), (pos, r1)] {
            match params.edges {
                Edges::Wrap => copies(centre, radius + 1.0 + canvas.view.margin, params.size())
                    .for_each(|centre| canvas.ball(centre, radius, role)),
                Edges::Open => canvas.ball(centre, radius, role),
            }
        }
        if lit {
            canvas.rim_label(rock, r2, DVec2::NEG_Y, "hit", Role::Hit);
        }

        let seen = params.rock_from(pos);
        let corner = dvec2(seen.x, pos.y);
        if canvas.shows("triangle") {
            canvas.line([pos, corner], Pen::thin(Role::Position));
            canvas.line([corner, seen], Pen::fine(Role::Position));
        }
        if canvas.shows("distance") {
            canvas.line([pos, seen], Role::Distance);
            let text = format!("d {}", canvas.stated(self.distance, Unit::LENGTH, 1));
            canvas.side_label([pos, seen], corner, text, Role::Distance);
        }
        if canvas.shows("radii") {
            for (centre, radius, name) in [(pos, r1, "r₁"), (rock, r2, "r₂")] {
                canvas.line([centre, centre + radius * DVec2::Y], Role::Radius);
                canvas.rim_label(centre, radius, DVec2::Y, name, Role::Radius);
            }
        }
        common::draw_velocity(canvas, pos, self.vel);

        canvas.handle("rock", rock, r2, Role::Position, Grip::point(["rock_x", "rock_y"]));
        let grip = Grip::Radius { param: "rock_radius", centre: rock };
        canvas.handle("rim", rock + r2 * DVec2::Y, 0.0, Role::Radius, grip);
        let start = dvec2(params.x, params.y);
        common::draw_launch(canvas, start, dvec2(params.vx, params.vy), r1, pos);
    }
}
