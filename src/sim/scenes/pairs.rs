use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::common::{HEIGHT, WIDTH, coordinate};
use crate::keys::Keys;
use crate::physics::{Ruled, Rules};
use crate::quantity::{Param, ParamSet as _, Role, Unit, choices, params};
use crate::sim::scene::{Body, Column, Definition, Scene};
use crate::sim::shape::{Canvas, Grip, Pen};

const TICKS_PER_TEST: u32 = 20;
const SHOT_NAMES: [&str; 3] = ["a", "b", "c"];
const SHOT_PARAMS: [[&str; 2]; 3] = [["a_x", "a_y"], ["b_x", "b_y"], ["c_x", "c_y"]];
const MOST_ROCKS: usize = 5;
const SHOT_RADIUS: f64 = 6.0;
const ROCK_RADIUS: f64 = 50.0;

choices! {
    /// When a shot that has hit leaves the list.
    pub enum Removal {
        After = "after",
        /// At once, so the next shot slides into its place and the loop steps over it.
        During = "during",
    }
}

params! {
    pub struct Params {
        shots: u32 = Param::whole("Shots", 3.0, [1.0, SHOT_NAMES.len() as f64]),
        rocks: u32 = Param::whole("Rocks", 4.0, [1.0, MOST_ROCKS as f64]),
        a_x: f64 = coordinate("x of a", 180.0),
        a_y: f64 = coordinate("y of a", 420.0),
        b_x: f64 = coordinate("x of b", 420.0),
        b_y: f64 = coordinate("y of b", 225.0),
        c_x: f64 = coordinate("x of c", 620.0),
        c_y: f64 = coordinate("y of c", 440.0),
        /// The rocks lie in a row at this height.
        rock_y: f64 = coordinate("Rock y", 200.0),
        /// Moves everything down, so that two runs can share a field.
        lane: f64 = coordinate("Lane", 0.0),
        removal: Removal = Param::choice("Remove", Removal::WORDS),
        width: f64 = WIDTH,
        height: f64 = HEIGHT,
    }
}

impl Params {
    fn shot(&self, index: usize) -> DVec2 {
        let shots =
            [dvec2(self.a_x, self.a_y), dvec2(self.b_x, self.b_y), dvec2(self.c_x, self.c_y)];
        shots[index] + self.lane * DVec2::Y
    }

    fn rock(&self, index: usize) -> DVec2 {
        dvec2(self.width * (0.15 + 0.175 * index as f64), self.rock_y + self.lane)
    }
}

/// The nested loop, slowed down: a dot runs from each shot to each rock in turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pairs {
    shot: usize,
    rock: usize,
    /// Ticks into the test of this pair.
    age: u32,
    done: bool,
    tests: u32,
    spent: [bool; SHOT_NAMES.len()],
    skipped: [bool; SHOT_NAMES.len()],
    broken: [bool; MOST_ROCKS],
    pos: DVec2,
    vel: DVec2,
    distance: f64,
}

impl Pairs {
    fn next_pair(&mut self, params: &Params) {
        if self.rock + 1 < params.rocks as usize {
            self.rock += 1;
            return;
        }
        let mut next = self.shot + 1;
        if params.removal == Removal::During
            && self.spent[self.shot]
            && next < params.shots as usize
        {
            self.skipped[next] = true;
            next += 1;
        }
        self.done = next >= params.shots as usize;
        if !self.done {
            self.shot = next;
            self.rock = 0;
        }
    }
}

impl Scene for Pairs {
    type Params = Params;

    const INFO: Definition = Definition {
        name: "pairs",
        about: "Every shot tested against every rock, a pair in each 20 ticks",
        params: Params::PARAMS,
        more_columns: &[
            Column::wrapping("distance", Role::Distance),
            Column::new("reach", Role::Radius, Unit::LENGTH),
            Column::new("tests", Role::Plain, Unit::NONE),
            Column::new("hits", Role::Hit, Unit::NONE),
        ],
        layers: &["list"],
        handles: &SHOT_NAMES,
        has_a_body: false,
        ..Definition::PLAIN
    };

    fn start(_: &Params, _: u64) -> Self {
        Self::default()
    }

    fn step(&mut self, params: &Params, _: Keys, rules: &dyn Rules) -> Ruled<()> {
        if self.done {
            return Ok(());
        }
        self.age += 1;
        if self.age == TICKS_PER_TEST {
            let (shot, rock) = (params.shot(self.shot), params.rock(self.rock));
            let touching = rules.intersect(shot, SHOT_RADIUS, rock, ROCK_RADIUS)?;
            if touching && !self.spent[self.shot] && !self.broken[self.rock] {
                self.spent[self.shot] = true;
                self.broken[self.rock] = true;
            }
            self.tests += 1;
            self.next_pair(params);
            if !self.done {
                self.age = 0;
            }
        }
        Ok(())
    }

    fn observe(&mut self, params: &Params, rules: &dyn Rules) -> Ruled<()> {
        let (shot, rock) = (params.shot(self.shot), params.rock(self.rock));
        let stride = rules.vector_between(shot, rock)? / f64::from(TICKS_PER_TEST);
        self.pos = shot + f64::from(self.age) * stride;
        self.vel = if self.done { DVec2::ZERO } else { stride };
        self.distance = rules.distance(shot, rock)?;
        Ok(())
    }

    fn body(&self) -> Body {
        Body::coasting(self.pos, self.vel, self.age == 0)
    }

    fn measure(&self, _: &Params, row: &mut Vec<f64>) {
        let hits = self.spent.iter().filter(|&&spent| spent).count();
        row.extend([self.distance, SHOT_RADIUS + ROCK_RADIUS, self.tests.into(), hits as f64]);
    }

    fn draw(&self, params: &Params, canvas: &mut Canvas<'_>) {
        let role = |hit: bool| if hit { Role::Hit } else { Role::Plain };
        for index in 0..params.rocks as usize {
            let (at, role) = (params.rock(index), role(self.broken[index]));
            canvas.ball(at, ROCK_RADIUS, role);
            canvas.rim_label(at, ROCK_RADIUS, DVec2::NEG_Y, &format!("rock {index}"), Role::Guide);
        }
        if canvas.shows("list") {
            let removed = |index: usize| {
                self.spent[index]
                    && (self.done || (params.removal == Removal::During && index < self.shot))
            };
            let name = |index: usize| {
                let pointer = if index == self.shot && !self.done { "→" } else { "" };
                format!("{pointer}{}", SHOT_NAMES[index])
            };
            let list: Vec<String> =
                (0..params.shots as usize).filter(|&index| !removed(index)).map(name).collect();
            let at = dvec2(0.8 * params.width, params.rock(0).y - ROCK_RADIUS);
            canvas.label(at, DVec2::ZERO, format!("shots = [{}]", list.join(", ")), Role::Plain);
        }
        if !self.done {
            canvas
                .line([params.shot(self.shot), params.rock(self.rock)], Pen::thin(Role::Distance));
            canvas.dot(self.pos, 4.0, Role::Distance);
        }
        for (index, name) in SHOT_NAMES.into_iter().enumerate().take(params.shots as usize) {
            let (at, role) = (params.shot(index), role(self.spent[index]));
            let fate = match (self.spent[index], self.skipped[index]) {
                (true, _) => ": hit",
                (_, true) => ": skipped",
                _ => "",
            };
            canvas.ball(at, SHOT_RADIUS, role);
            canvas.rim_label(at, SHOT_RADIUS, DVec2::Y, &format!("{name}{fate}"), role);
            let grip = Grip::vector(SHOT_PARAMS[index], params.lane * DVec2::Y, 1.0);
            canvas.handle(name, at, 0.0, Role::Position, grip);
        }
    }
}
