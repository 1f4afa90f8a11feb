use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::common::{HEIGHT, PACE, WIDTH, coordinate};
use super::walker::Walker;
use crate::keys::Keys;
use crate::physics::{Ruled, Rules};
use crate::quantity::{Param, ParamSet as _, Role, Unit, params};
use crate::sim::scene::{Body, Column, Definition, Scene};
use crate::sim::shape::{Canvas, Grip, Pen};

const fn component(label: &'static str, default: f64, role: Role) -> Param<()> {
    coordinate(label, default).of(role, Unit::LENGTH).slider([-400.0, 400.0], 1.0)
}

params! {
    pub struct Params {
        p_x: f64 = coordinate("x of p", 100.0),
        p_y: f64 = coordinate("y of p", 100.0),
        a_x: f64 = component("x of a", 400.0, Role::First),
        a_y: f64 = component("y of a", 0.0, Role::First),
        b_x: f64 = component("x of b", 0.0, Role::Second),
        b_y: f64 = component("y of b", 300.0, Role::Second),
        /// Multiplies a.
        scale: f64 = Param::number("Scale k", 1.0, [-100.0, 100.0]).slider([-2.0, 3.0], 0.5),
        pace: f64 = PACE,
        width: f64 = WIDTH,
        height: f64 = HEIGHT,
    }
}

impl Params {
    /// p, the tip of a, and the tip of b.
    fn route(&self) -> [DVec2; 3] {
        let p = dvec2(self.p_x, self.p_y);
        let joint = p + self.scale * dvec2(self.a_x, self.a_y);
        [p, joint, joint + dvec2(self.b_x, self.b_y)]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrows {
    walker: Walker,
}

impl Scene for Arrows {
    type Params = Params;

    const INFO: Definition = Definition {
        name: "arrows",
        about: "Two vectors a and b, tip to tail from a point p, and a dot that walks along them",
        params: Params::PARAMS,
        more_columns: &[Column::new("walked", Role::Distance, Unit::LENGTH)],
        layers: &["sum", "copies", "velocity", "components"],
        handles: &["p", "a", "b"],
        ..Definition::PLAIN
    };

    fn start(_: &Params, _: u64) -> Self {
        Self::default()
    }

    fn step(&mut self, _: &Params, _: Keys, _: &dyn Rules) -> Ruled<()> {
        self.walker.step();
        Ok(())
    }

    fn observe(&mut self, params: &Params, rules: &dyn Rules) -> Ruled<()> {
        self.walker.observe(&params.route(), params.pace, rules)
    }

    fn body(&self) -> Body {
        self.walker.body()
    }

    fn measure(&self, _: &Params, row: &mut Vec<f64>) {
        row.push(self.walker.walked);
    }

    fn draw(&self, params: &Params, canvas: &mut Canvas<'_>) {
        let [p, joint, end] = params.route();
        if canvas.shows("copies") {
            let size = dvec2(params.width, params.height);
            for share in [dvec2(0.3, 0.2), dvec2(0.5, 0.28), dvec2(0.33, 0.72), dvec2(0.5, 0.8)] {
                let from = (share * size).round();
                canvas.dot(from, 3.0, Role::Guide);
                canvas.arrow(from, joint - p, Pen::faded(Role::First, 0.4), "");
                canvas.dot(from + self.walker.body().pos - p, 4.0, Role::Guide);
            }
        }
        self.walker.draw(canvas);
        let a_name = if params.scale == 1.0 { "a" } else { "k a" };
        let mut arrows =
            vec![(a_name, [p, joint], end, Role::First), ("b", [joint, end], p, Role::Second)];
        if canvas.shows("sum") {
            arrows.push(("a + b", [p, end], joint, Role::Distance));
        }
        for (name, [from, to], inside, role) in arrows {
            canvas.arrow(from, to - from, role, "");
            let text = format!("{name} = {}", canvas.pair(to - from, Unit::LENGTH));
            canvas.side_label([from, to], inside, text, role);
        }
        canvas.dot(p, 3.5, Role::Position);
        let text = format!("p {}", canvas.pair(p, Unit::LENGTH));
        canvas.label(p, (p - end).normalize_or(DVec2::NEG_X), text, Role::Position);
        if end != p {
            canvas.label(end, end - p, canvas.pair(end, Unit::LENGTH), Role::Position);
        }

        canvas.handle("p", p, 0.0, Role::Position, Grip::point(["p_x", "p_y"]));
        if params.scale != 0.0 {
            let grip = Grip::vector(["a_x", "a_y"], p, params.scale);
            canvas.handle("a", joint, 0.0, Role::First, grip);
        }
        let grip = Grip::vector(["b_x", "b_y"], joint, 1.0);
        canvas.handle("b", end, 0.0, Role::Second, grip);
    }
}
