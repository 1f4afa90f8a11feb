use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::common::{HEIGHT, PACE, WIDTH, coordinate};
use super::walker::Walker;
use crate::keys::Keys;
use crate::physics::{Ruled, Rules};
use crate::quantity::{Param, ParamSet as _, Role, Unit, choices, params};
use crate::sim::scene::{Body, Column, Definition, Scene};
use crate::sim::shape::{Canvas, Grip, Pen, outward};

choices! {
    pub enum Route {
        Straight = "straight",
        /// Across, and then up or down.
        Corner = "corner",
    }
}

params! {
    pub struct Params {
        p_x: f64 = coordinate("x of p", 200.0),
        p_y: f64 = coordinate("y of p", 100.0),
        q_x: f64 = coordinate("x of q", 600.0),
        q_y: f64 = coordinate("y of q", 400.0),
        pace: f64 = PACE,
        route: Route = Param::choice("Route", Route::WORDS),
        width: f64 = WIDTH,
        height: f64 = HEIGHT,
    }
}

impl Params {
    /// p, the right angle, and q.
    fn triangle(&self) -> [DVec2; 3] {
        [dvec2(self.p_x, self.p_y), dvec2(self.q_x, self.p_y), dvec2(self.q_x, self.q_y)]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Points {
    walker: Walker,
    between: DVec2,
    distance: f64,
}

impl Scene for Points {
    type Params = Params;

    const INFO: Definition = Definition {
        name: "points",
        about: "Two points p and q, and a dot that walks from one to the other",
        params: Params::PARAMS,
        more_columns: &[
            Column::new("dx", Role::Position, Unit::LENGTH),
            Column::new("dy", Role::Position, Unit::LENGTH),
            Column::new("distance", Role::Distance, Unit::LENGTH),
            Column::new("walked", Role::Distance, Unit::LENGTH),
        ],
        layers: &["triangle", "distance", "squares", "vector", "velocity", "components"],
        handles: &["p", "q"],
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
        let [p, corner, q] = params.triangle();
        self.between = rules.vector_between(p, q)?;
        self.distance = rules.distance(p, q)?;
        match params.route {
            Route::Straight => self.walker.observe(&[p, q], params.pace, rules),
            Route::Corner => self.walker.observe(&[p, corner, q], params.pace, rules),
        }
    }

    fn body(&self) -> Body {
        self.walker.body()
    }

    fn measure(&self, _: &Params, row: &mut Vec<f64>) {
        row.extend([self.between.x, self.between.y, self.distance, self.walker.walked]);
    }

    fn draw(&self, params: &Params, canvas: &mut Canvas<'_>) {
        let [p, corner, q] = params.triangle();
        if canvas.shows("squares") {
            square(canvas, [p, corner], q, "dx²", Role::Position);
            square(canvas, [corner, q], p, "dy²", Role::Position);
            square(canvas, [p, q], corner, "d²", Role::Distance);
        }
        if canvas.shows("triangle") {
            canvas.line([p, corner], Role::Position);
            canvas.line([corner, q], Pen::dashed(Role::Position));
            if !canvas.shows("squares") {
                let [dx, dy] =
                    self.between.to_array().map(|part| canvas.stated(part, Unit::LENGTH, 2));
                canvas.side_label([p, corner], q, format!("dx {dx}"), Role::Position);
                canvas.side_label([corner, q], p, format!("dy {dy}"), Role::Position);
            }
        }
        if canvas.shows("distance") {
            canvas.line([p, q], Role::Distance);
            if !canvas.shows("squares") {
                let text = format!("d {}", canvas.stated(self.distance, Unit::LENGTH, 2));
                canvas.side_label([p, q], corner, text, Role::Distance);
            }
        }
        self.walker.draw(canvas);
        if canvas.shows("vector") {
            canvas.arrow(p, self.between, Role::First, "");
            let text = format!("q − p = {}", canvas.pair(self.between, Unit::LENGTH));
            canvas.side_label([p, q], corner, text, Role::First);
        }
        for (name, at, other, params) in [("p", p, q, ["p_x", "p_y"]), ("q", q, p, ["q_x", "q_y"])]
        {
            canvas.dot(at, 2.5, Role::Position);
            let away = (at - other).normalize_or(DVec2::NEG_Y);
            let text = format!("{name} {}", canvas.pair(at, Unit::LENGTH));
            canvas.label(at, away, text, Role::Position);
            canvas.handle(name, at, 0.0, Role::Position, Grip::point(params));
        }
    }
}

/// The square on one side of a triangle, labelled with its area.
fn square(canvas: &mut Canvas<'_>, side: [DVec2; 2], inside: DVec2, name: &str, role: Role) {
    let [from, to] = side;
    if from == to {
        return;
    }
    // A flat triangle has no inside, so its two equal squares take a side each.
    let flat = (to - from).perp_dot(inside - from) == 0.0;
    let out = outward(side, inside) * if flat && role == Role::Distance { -1.0 } else { 1.0 };
    let corners = [from, to, to + out, from + out];
    canvas.area(corners, role);
    canvas.polygon(corners, Pen::thin(role));
    let text = format!("{name} {}", canvas.stated(out.length_squared(), Unit::AREA, 2));
    canvas.label(from.midpoint(to + out), DVec2::ZERO, text, role);
}
