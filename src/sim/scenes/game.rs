use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::common;
use crate::game::{BLAST_TICKS, Blast, Constants, Game, Key, Keys, Phase, WRECK_TICKS};
use crate::physics::{Partial, Ruled, Rules, Ship};
use crate::quantity::{ParamSet as _, Role};
use crate::sim::outline;
use crate::sim::scene::{Body, Column, Controls, Scene, SceneInfo};
use crate::sim::shape::{Canvas, Pen, copies};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Play {
    pub game: Box<Game>,
    burning: bool,
    jumped: bool,
    /// How far the ship came in the last tick, for drawing it part of the way.
    stride: DVec2,
}

impl Scene for Play {
    type Params = Constants;

    const INFO: SceneInfo = SceneInfo {
        name: "game",
        about: "Asteroids, already started. It stands still once it is over",
        params: Constants::PARAMS,
        more_columns: &[
            Column::new("score", Role::Plain, ""),
            Column::new("lives", Role::Plain, ""),
            Column::new("wave", Role::Plain, ""),
            Column::new("rocks", Role::Plain, ""),
            Column::new("shots", Role::Plain, ""),
        ],
        layers: &["status", "rules", "shots", "velocity", "components"],
        handles: &[],
        controls: Controls::Game,
        keyframe_ticks: 60,
    };

    fn start(constants: &Constants, seed: u64) -> Self {
        let game = Box::new(Game::new(constants, seed));
        Self { game, burning: false, jumped: false, stride: DVec2::ZERO }
    }

    fn step(&mut self, constants: &Constants, keys: Keys, rules: &dyn Rules) -> Ruled<()> {
        let flying = |game: &Game| matches!(game.phase, Phase::Flying { .. });
        let (before, was_flying) = (self.game.ship, flying(&self.game));
        self.game.step(constants, keys, rules)?;
        let (pos, is_flying) = (self.game.ship.pos, flying(&self.game));
        self.burning = is_flying && keys.has(Key::Up);
        self.stride = if is_flying { before.vel } else { DVec2::ZERO };
        self.jumped = (is_flying && !was_flying)
            || common::wrapped(before.pos, self.stride, pos, constants.size());
        Ok(())
    }

    fn body(&self) -> Body {
        Body {
            pos: self.game.ship.pos,
            vel: self.game.ship.vel,
            jumped: self.jumped,
            burning: self.burning,
        }
    }

    fn measure(&self, _: &Constants, row: &mut Vec<f64>) {
        let game = &self.game;
        row.extend([game.score, game.lives, game.wave].map(f64::from));
        row.extend([game.rocks.len() as f64, game.shots.len() as f64]);
    }

    fn draw(&self, constants: &Constants, canvas: &mut Canvas<'_>) {
        let game = &self.game;
        // Until the wrap rule is on, nothing comes round the other side.
        let size = if Partial::is_on(constants.rules_on as usize, "wrap") {
            constants.size()
        } else {
            DVec2::splat(1e9)
        };
        let lag = if game.phase == Phase::Over { 0.0 } else { canvas.lag };
        for rock in &game.rocks {
            let (radius, look) = (constants.rock_radius(rock.size), outline::rock(rock.look));
            for pos in copies(rock.pos - lag * rock.vel, 1.2 * radius, size) {
                let angle = rock.angle - lag * rock.spin;
                canvas.polygon(outline::place(&look, pos, angle, radius), Role::Plain);
            }
        }
        for shot in &game.shots {
            for pos in copies(shot.pos - lag * shot.vel, constants.shot_radius, size) {
                canvas.dot(pos, constants.shot_radius as f32, Role::Plain);
            }
        }
        for blast in &game.blasts {
            draw_blast(canvas, blast, constants.rock_radius(blast.rock.size));
        }

        common::draw_velocity(canvas, game.ship.pos, game.ship.vel);
        draw_captions(canvas, game, constants);

        let radius = constants.ship_radius;
        match game.phase {
            Phase::Flying { grace } => {
                let angle = game.ship.angle - lag * game.ship.angle_vel;
                for pos in copies(game.ship.pos - lag * self.stride, 2.0 * radius, size) {
                    outline::ship(canvas, pos, angle, radius, self.burning, Role::Position);
                    if grace > 0 {
                        let left = f64::from(grace) / f64::from(constants.grace.max(grace));
                        canvas.ring(
                            pos,
                            1.9 * radius,
                            Pen::faded(Role::Position, 0.15 + 0.5 * left),
                        );
                    }
                }
            }
            Phase::Wrecked { age } => draw_wreck(canvas, &game.ship, radius, age),
            Phase::Over => {}
        }
    }
}

/// The `status`, `shots` and `rules` layers.
fn draw_captions(canvas: &mut Canvas<'_>, game: &Game, constants: &Constants) {
    let size = constants.size();
    if canvas.shows("status") {
        let end = if game.lives == 0 { ": game over" } else { "" };
        let text = format!("Score {}, lives {}, wave {}{end}", game.score, game.lives, game.wave);
        canvas.label(size * dvec2(0.5, 0.09), DVec2::ZERO, text, Role::Plain);
    }
    if let Some(shot) = game.shots.first().filter(|_| canvas.shows("shots")) {
        canvas.label(shot.pos, DVec2::Y, "shot", Role::Plain);
    }
    if canvas.shows("rules") {
        for (number, name) in (1..).zip(Partial::ORDER) {
            let (mark, role) = if number <= constants.rules_on {
                ("✓", Role::Speed)
            } else {
                ("off", Role::Guide)
            };
            let at = size * dvec2(0.08, 0.1 + 0.065 * f64::from(number));
            canvas.label(at, DVec2::X, format!("{number} {name} {mark}"), role);
        }
    }
}

/// Sparks that fly out through the corners that the rock had.
fn draw_blast(canvas: &mut Canvas<'_>, blast: &Blast, radius: f64) {
    let progress = f64::from(blast.age) / f64::from(BLAST_TICKS);
    let centre = blast.rock.pos + f64::from(blast.age) * blast.rock.vel / 2.0;
    for corner in outline::rock(blast.rock.look) {
        let reach = (radius + 20.0) * progress.sqrt() * corner.length_squared().powi(2);
        canvas.dot(centre + reach * corner, 1.5, Pen::faded(Role::Velocity, 1.0 - progress));
    }
}

/// The lines of the hull, drifting apart.
fn draw_wreck(canvas: &mut Canvas<'_>, ship: &Ship, radius: f64, age: u32) {
    if age >= WRECK_TICKS {
        return;
    }
    let progress = f64::from(age) / f64::from(WRECK_TICKS);
    let hull = outline::place(&outline::HULL, ship.pos, ship.angle, radius);
    for (index, (&from, &to)) in hull.iter().zip(hull.iter().cycle().skip(1)).enumerate() {
        let middle = from.midpoint(to);
        let centre = middle + 5.0 * progress * (middle - ship.pos);
        let half = DVec2::from_angle(progress * (index as f64 - 1.5)).rotate(to - middle);
        canvas.line([centre - half, centre + half], Pen::faded(Role::Position, 1.0 - progress));
    }
}
