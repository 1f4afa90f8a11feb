use glam::{DVec2, dvec2};
use rand::{RngExt as _, SeedableRng as _};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::keys::{Key, Keys};
use crate::physics::{Ruled, Rules};
use crate::quantity::{Param, ParamSet as _, Role, Unit, params};
use crate::sim::scene::{Body, Column, Controls, Definition, Scene};
use crate::sim::shape::{Canvas, Pen};

/// Also the distance from each side to its gutter.
const PADDLE_WIDTH: f64 = 8.0;
const SERVE_PAUSE_TICKS: u32 = 45;
/// The computer moves at this share of a player's speed, so that it can be beaten.
const COMPUTER_PACE: f64 = 0.6;
/// Up and down for the left paddle, and for the right.
const SIDE_KEYS: [[Key; 2]; 2] = [[Key::SECOND_UP, Key::SECOND_DOWN], [Key::UP, Key::DOWN]];

params! {
    pub struct Params {
        width: f64 = Param::number("Width", 600.0, [200.0, 10_000.0]).of(Role::Plain, Unit::LENGTH),
        height: f64 = Param::number("Height", 400.0, [200.0, 10_000.0]).of(Role::Plain, Unit::LENGTH),
        radius: f64 = Param::number("Ball radius", 20.0, [1.0, 50.0]).of(Role::Radius, Unit::LENGTH),
        paddle: f64 = Param::number("Paddle length", 80.0, [10.0, 10_000.0])
            .of(Role::Plain, Unit::LENGTH).slider([20.0, 200.0], 5.0),
        paddle_speed: f64 = Param::number("Paddle speed", 5.0, [0.0, 1000.0])
            .of(Role::Speed, Unit::SPEED).slider([1.0, 12.0], 0.5),
        /// A paddle multiplies the ball's velocity by this.
        speed_up: f64 = Param::number("Speed-up", 1.1, [0.5, 2.0])
            .of(Role::Velocity, Unit::plain("×")).slider([1.0, 1.5], 0.05),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Side {
    /// The middle of the paddle.
    y: f64,
    score: u32,
    /// Someone has pressed one of its keys. Until then the computer plays it.
    taken: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pong {
    pos: DVec2,
    vel: DVec2,
    /// Left, then right.
    sides: [Side; 2],
    rally: u32,
    /// Ticks until the serve.
    pause: u32,
    server: usize,
    jumped: bool,
    chance: Pcg32,
}

impl Pong {
    fn serve(&mut self) {
        let across = self.chance.random_range(2.0..=4.0);
        let up = self.chance.random_range(1.0..=3.0);
        self.vel = dvec2(if self.server == 0 { -across } else { across }, -up);
    }

    fn move_paddles(&mut self, params: &Params, keys: Keys) {
        for (index, (side, [up, down])) in self.sides.iter_mut().zip(SIDE_KEYS).enumerate() {
            side.taken |= keys.has(up) || keys.has(down);
            side.y += if side.taken {
                params.paddle_speed * (keys.level(down) - keys.level(up))
            } else {
                let coming = (self.vel.x > 0.0) == (index == 1);
                let aim = if coming { self.pos.y } else { params.height / 2.0 };
                let pace = COMPUTER_PACE * params.paddle_speed;
                (aim - side.y).clamp(-pace, pace)
            };
            let half = params.paddle.min(params.height) / 2.0;
            side.y = side.y.clamp(half, params.height - half);
        }
    }
}

impl Scene for Pong {
    type Params = Params;

    const INFO: Definition = Definition {
        name: "pong",
        about: "Pong. The keys w and s move the left paddle, and up and down the right",
        params: Params::PARAMS,
        more_columns: &[
            Column::new("left_y", Role::First, Unit::LENGTH),
            Column::new("right_y", Role::Second, Unit::LENGTH),
            Column::new("left_score", Role::First, Unit::NONE),
            Column::new("right_score", Role::Second, Unit::NONE),
            Column::new("rally", Role::Plain, Unit::NONE),
        ],
        layers: &["velocity", "components"],
        controls: Controls::Paddles,
        takes_units: false,
        ..Definition::PLAIN
    };

    fn start(params: &Params, seed: u64) -> Self {
        let pos = dvec2(params.width, params.height) / 2.0;
        let sides = [Side { y: pos.y, score: 0, taken: false }; 2];
        let (vel, chance) = (DVec2::ZERO, Pcg32::seed_from_u64(seed));
        let mut pong =
            Self { pos, vel, sides, rally: 0, pause: 0, server: 1, jumped: false, chance };
        pong.serve();
        pong
    }

    fn step(&mut self, params: &Params, keys: Keys, rules: &dyn Rules) -> Ruled<()> {
        self.move_paddles(params, keys);
        self.jumped = false;
        if self.pause > 0 {
            self.pause -= 1;
            if self.pause == 0 {
                self.serve();
            }
            return Ok(());
        }

        // The gutters are walls to `bounce`. Where it turns the ball back, a paddle has to be there.
        let (size, gutter) = (dvec2(params.width, params.height), dvec2(PADDLE_WIDTH, 0.0));
        let (from, before) = (self.pos, self.vel);
        self.pos = rules.moved(from, before)?;
        self.vel = rules.bounce(self.pos - gutter, before, params.radius, size - 2.0 * gutter)?;
        // A step that would go past a wall or a gutter ends on it, however long it is.
        let (min, max) = (gutter + params.radius, size - gutter - params.radius);
        if self.vel.x * before.x >= 0.0 {
            self.pos.y = self.pos.y.clamp(min.y, max.y);
            return Ok(());
        }
        let x = self.pos.x.clamp(min.x, max.x);
        self.pos = dvec2(x, (from.y + before.y * (x - from.x) / before.x).clamp(min.y, max.y));
        let defender = usize::from(before.x > 0.0);
        if (self.pos.y - self.sides[defender].y).abs() <= params.paddle.midpoint(params.radius) {
            // Past a table a tick, more speed would change nothing, and the numbers would overflow.
            self.vel = (params.speed_up * self.vel).clamp_length_max(size.length());
            self.rally += 1;
        } else {
            self.server = 1 - defender;
            self.sides[self.server].score += 1;
            self.pos = size / 2.0;
            self.vel = DVec2::ZERO;
            self.jumped = true;
            self.rally = 0;
            self.pause = SERVE_PAUSE_TICKS;
        }
        Ok(())
    }

    fn body(&self) -> Body {
        Body::coasting(self.pos, self.vel, self.jumped)
    }

    fn measure(&self, _: &Params, row: &mut Vec<f64>) {
        let [left, right] = self.sides;
        row.extend([left.y, right.y, left.score.into(), right.score.into(), self.rally.into()]);
    }

    fn draw(&self, params: &Params, canvas: &mut Canvas<'_>) {
        let (width, half) = (params.width, params.paddle.min(params.height) / 2.0);
        for y in [0.0, params.height] {
            canvas.line([dvec2(0.0, y), dvec2(width, y)], Role::Plain);
        }
        for x in [PADDLE_WIDTH, width / 2.0, width - PADDLE_WIDTH] {
            canvas.line([dvec2(x, 0.0), dvec2(x, params.height)], Pen::dashed(Role::Guide));
        }
        for (side, name, x, share, role) in [
            (self.sides[0], "Left", 0.0, 0.27, Role::First),
            (self.sides[1], "Right", width - PADDLE_WIDTH, 0.73, Role::Second),
        ] {
            let corners = [(0.0, -half), (PADDLE_WIDTH, -half), (PADDLE_WIDTH, half), (0.0, half)];
            let corners = corners.map(|(dx, dy)| dvec2(x + dx, side.y + dy));
            canvas.area(corners, role);
            canvas.polygon(corners, role);
            let text = format!("{}: {}", if side.taken { name } else { "Computer" }, side.score);
            canvas.label(dvec2(share * width, 0.11 * params.height), DVec2::ZERO, text, role);
        }
        canvas.ball(self.pos, params.radius, Role::Plain);
        super::common::draw_velocity(canvas, self.pos, self.vel);
    }
}
