use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::common::{self, HEIGHT, WIDTH, coordinate, radius, velocity};
use crate::keys::Keys;
use crate::physics::{Ruled, Rules};
use crate::quantity::{Param, ParamSet as _, Role, choices, params};
use crate::sim::scene::{Body, Definition, Scene};
use crate::sim::shape::{Canvas, Pen, copies};

const BOUNCE_SHOWS_TICKS: u32 = 40;

choices! {
    pub enum Edges {
        Bounce = "bounce",
        Wrap = "wrap",
        Open = "open",
    }
}

choices! {
    /// The right way to bounce, and the mistakes that a lesson can set beside it.
    pub enum Walls {
        Correct = "correct",
        /// Negates whenever the ball touches, even on its way out.
        Sticky = "sticky",
        /// Tests the centre, not the rim.
        Centre = "centre",
        /// Negates both components.
        Both = "both",
    }
}

params! {
    pub struct Params {
        x: f64 = coordinate("Start x", 400.0),
        y: f64 = coordinate("Start y", 300.0),
        vx: f64 = velocity("Start vx", 3.0),
        vy: f64 = velocity("Start vy", 2.0),
        radius: f64 = radius("Radius r", 20.0),
        width: f64 = WIDTH,
        height: f64 = HEIGHT,
        edges: Edges = Param::choice("Edges", Edges::WORDS),
        walls: Walls = Param::choice("Rule", Walls::WORDS),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Bounce {
    pos: DVec2,
    before: DVec2,
    after: DVec2,
    age: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ball {
    pos: DVec2,
    vel: DVec2,
    jumped: bool,
    last_bounce: Option<Bounce>,
}

impl Ball {
    fn bounced(&self, params: &Params, rules: &dyn Rules) -> Ruled<DVec2> {
        let size = dvec2(params.width, params.height);
        let (pos, vel, radius) = (self.pos, self.vel, params.radius);
        Ok(match params.walls {
            Walls::Correct => rules.bounce(pos, vel, radius, size)?,
            Walls::Centre => rules.bounce(pos, vel, 0.0, size)?,
            Walls::Both if rules.bounce(pos, vel, radius, size)? == vel => vel,
            Walls::Both => -vel,
            Walls::Sticky => {
                let touching = pos.cmple(DVec2::splat(radius)) | pos.cmpge(size - radius);
                DVec2::select(touching, -vel, vel)
            }
        })
    }
}

impl Scene for Ball {
    type Params = Params;

    const INFO: Definition = Definition {
        name: "ball",
        about: "A ball that moves, and then bounces or wraps",
        params: Params::PARAMS,
        layers: &["velocity", "components", "limits", "bounce"],
        handles: &["start", "velocity"],
        ..Definition::PLAIN
    };

    fn start(params: &Params, _: u64) -> Self {
        let (pos, vel) = (dvec2(params.x, params.y), dvec2(params.vx, params.vy));
        Self { pos, vel, jumped: false, last_bounce: None }
    }

    fn step(&mut self, params: &Params, _: Keys, rules: &dyn Rules) -> Ruled<()> {
        let (from, size) = (self.pos, dvec2(params.width, params.height));
        self.pos = rules.moved(self.pos, self.vel)?;
        let lasting = self.last_bounce.filter(|bounce| bounce.age < BOUNCE_SHOWS_TICKS);
        self.last_bounce = lasting.map(|bounce| Bounce { age: bounce.age + 1, ..bounce });
        match params.edges {
            Edges::Bounce => {
                let (before, after) = (self.vel, self.bounced(params, rules)?);
                if after != before {
                    self.last_bounce = Some(Bounce { pos: self.pos, before, after, age: 0 });
                }
                self.vel = after;
            }
            Edges::Wrap => {
                self.pos = rules.wrap(self.pos, size)?;
                self.jumped = common::wrapped(from, self.vel, self.pos, size);
            }
            Edges::Open => {}
        }
        Ok(())
    }

    fn body(&self) -> Body {
        Body::coasting(self.pos, self.vel, self.jumped)
    }

    fn draw(&self, params: &Params, canvas: &mut Canvas<'_>) {
        let (size, r) = (dvec2(params.width, params.height), params.radius);
        if params.edges == Edges::Bounce {
            canvas.polygon(inset(size, 0.0), Role::Plain);
        }
        if canvas.shows("limits") {
            canvas.polygon(inset(size, r), Pen::fine(Role::Radius));
        }
        if canvas.shows("bounce")
            && let Some(Bounce { pos, before, after, .. }) = self.last_bounce
        {
            let [before, after] = [before, after].map(|vel| vel * canvas.view.velocity_scale);
            for (from, vector, name) in [(pos - before, before, "in"), (pos, after, "out")] {
                canvas.components(from, vector, Role::Guide, ["", ""]);
                canvas.arrow(from, vector, Role::Guide, "");
                let far_end = if from == pos { pos + vector } else { from };
                canvas.label(far_end, far_end - pos, name, Role::Guide);
            }
        }
        let start = dvec2(params.x, params.y);
        common::draw_launch(canvas, start, dvec2(params.vx, params.vy), r, self.pos);
        if params.edges == Edges::Wrap {
            copies(self.pos, r + canvas.view.margin, size)
                .for_each(|pos| canvas.ball(pos, r, Role::Plain));
        } else {
            canvas.ball(self.pos, r, Role::Plain);
        }
        common::draw_velocity(canvas, self.pos, self.vel);
    }
}

/// The corners of the field, moved in by `margin`.
fn inset(size: DVec2, margin: f64) -> [DVec2; 4] {
    let (min, max) = (DVec2::splat(margin), size - margin);
    [min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)]
}
