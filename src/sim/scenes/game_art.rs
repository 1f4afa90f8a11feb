//! How a game is drawn.

use glam::{DVec2, dvec2};

use super::common;
use super::game::Play;
use crate::game::{BLAST_TICKS, Blast, Constants, Game, Phase, WRECK_TICKS};
use crate::physics::contact::nearest_copy;
use crate::physics::{Partial, Ship, built_in};
use crate::quantity::Role;
use crate::quantity::number::{short, stated};
use crate::sim::outline;
use crate::sim::shape::{Canvas, Pen, copies};

/// A smaller ship or shot is still drawn this large, to be seen.
const LEAST_SHIP: f64 = 12.0;
const LEAST_SHOT: f64 = 2.0;

/// Finds where things show, part of the way through a tick.
struct Painting {
    /// `None` until the wrap rule is on.
    wrap: Option<DVec2>,
    lag: f64,
}

impl Painting {
    fn places(&self, pos: DVec2, stride: DVec2, reach: f64) -> Vec<DVec2> {
        let pos = pos - self.lag * stride;
        self.wrap.map_or_else(
            || vec![pos],
            |size| copies(built_in::wrap(pos, size), reach, size).collect(),
        )
    }
}

pub fn draw(play: &Play, constants: &Constants, canvas: &mut Canvas<'_>) {
    let game = &play.game;
    let stage = Painting {
        wrap: Partial::is_on(constants.rules_on as usize, "wrap").then(|| constants.size()),
        lag: if game.phase == Phase::Over { 0.0 } else { canvas.lag },
    };
    for rock in &game.player.rocks {
        let (radius, look) = (constants.rock_radius(rock.size), outline::rock(rock.look));
        let angle = rock.angle - stage.lag * rock.spin;
        for pos in stage.places(rock.pos, rock.vel, 1.2 * radius) {
            canvas.polygon(outline::place(&look, pos, angle, radius), Role::Plain);
        }
    }
    if let Some(saucer) = game.saucer {
        let radius = saucer.radius(constants);
        for pos in stage.places(saucer.pos, saucer.vel, 1.3 * radius) {
            for part in outline::SAUCER {
                canvas.line(outline::place(part, pos, 0.0, radius), Role::Hit);
            }
        }
    }
    let shot_radius = constants.shot_radius.max(LEAST_SHOT);
    for (shots, role) in [(&game.shots, Role::Plain), (&game.saucer_shots, Role::Hit)] {
        for pos in shots.iter().flat_map(|shot| stage.places(shot.pos, shot.vel, shot_radius)) {
            canvas.disc(pos, shot_radius, role);
        }
    }
    game.blasts.iter().for_each(|blast| draw_blast(canvas, blast, stage.lag));
    if !canvas.shows("no-ship") {
        draw_ship(canvas, play, constants, &stage);
    }
    if canvas.shows("x-ray") {
        draw_x_ray(canvas, play, constants, &stage);
    }
    common::draw_velocity(canvas, game.ship.pos, game.ship.vel);
    draw_captions(canvas, game, constants);
}

fn draw_ship(canvas: &mut Canvas<'_>, play: &Play, constants: &Constants, stage: &Painting) {
    let (game, radius) = (&play.game, constants.ship_radius.max(LEAST_SHIP));
    match game.phase {
        Phase::Flying { grace } => {
            let angle = game.ship.angle - stage.lag * game.ship.angle_vel;
            let flicker = if canvas.shows("flicker") {
                [1.0, 1.45, 0.8, 1.25, 0.65][game.tick / 2 % 5]
            } else {
                1.0
            };
            let flame = flicker * f64::from(play.burning);
            let role = if game.player.number == 1 { Role::Position } else { Role::Speed };
            for pos in stage.places(game.ship.pos, play.stride, 2.5 * radius) {
                outline::ship(canvas, Ship { pos, angle, ..game.ship }, radius, flame, role);
                if grace > 0 {
                    let opacity = 0.15 + 0.5 * (f64::from(grace) / 120.0).min(1.0);
                    canvas.ring(pos, 1.9 * radius, Pen::faded(Role::Position, opacity));
                }
            }
        }
        Phase::Jumping { left } => {
            let share = (f64::from(left) / f64::from(constants.jump_ticks)).min(1.0);
            canvas.ring(game.ship.pos, 2.0 * radius * share, Pen::faded(Role::Position, share));
        }
        Phase::Wrecked { age } if age < WRECK_TICKS => {
            draw_wreck(canvas, &game.ship, radius, f64::from(age) - stage.lag)
        }
        Phase::Wrecked { .. } | Phase::Over => {}
    }
}

/// Sparks that fly out through the corners of an outline, and the points that rise from it.
fn draw_blast(canvas: &mut Canvas<'_>, blast: &Blast, lag: f64) {
    let age = (f64::from(blast.age) - lag).max(0.0);
    let (progress, centre) = (age / f64::from(BLAST_TICKS), blast.pos + age * blast.vel / 2.0);
    for corner in [blast.look, !blast.look].into_iter().flat_map(outline::rock) {
        let reach = (blast.radius + 24.0) * progress.sqrt() * corner.length_squared().powi(2);
        canvas.dot(centre + reach * corner, 1.4, Pen::faded(Role::Velocity, 1.0 - progress));
    }
    if blast.points > 0 && canvas.shows("points") {
        let risen = blast.pos - 0.6 * age * DVec2::Y;
        canvas.label(risen, DVec2::ZERO, format!("+{}", blast.points), Role::Velocity);
    }
}

/// The lines of the hull, drifting apart.
fn draw_wreck(canvas: &mut Canvas<'_>, ship: &Ship, radius: f64, age: f64) {
    let progress = age.max(0.0) / f64::from(WRECK_TICKS);
    let hull = outline::place(&outline::HULL, ship.pos, ship.angle, radius);
    for (index, (&from, &to)) in hull.iter().zip(hull.iter().cycle().skip(1)).enumerate() {
        let middle = from.midpoint(to);
        let centre = middle + 5.0 * progress * (middle - ship.pos);
        let half = DVec2::from_angle(progress * (index as f64 - 1.5)).rotate(to - middle);
        canvas.line([centre - half, centre + half], Pen::faded(Role::Position, 1.0 - progress));
    }
}

/// The circles that are tested for hits, their velocities, and the distance to the nearest rock.
fn draw_x_ray(canvas: &mut Canvas<'_>, play: &Play, constants: &Constants, stage: &Painting) {
    let (game, scale) = (&play.game, canvas.view.velocity_scale);
    let flying = matches!(game.phase, Phase::Flying { .. }) && !canvas.shows("no-ship");
    let mut circle = |pos, stride, vel: DVec2, radius| {
        for pos in stage.places(pos, stride, radius) {
            canvas.ring(pos, radius, Pen::thin(Role::Radius));
            canvas.arrow(pos, scale * vel, Pen::thin(Role::Velocity), "");
        }
    };
    for rock in &game.player.rocks {
        circle(rock.pos, rock.vel, rock.vel, constants.rock_radius(rock.size));
    }
    if let Some(saucer) = game.saucer {
        circle(saucer.pos, saucer.vel, saucer.vel, saucer.radius(constants));
    }
    if !flying {
        return;
    }
    circle(game.ship.pos, play.stride, game.ship.vel, constants.ship_radius);

    let (ship, size) = (game.ship.pos, constants.size());
    let rocks = game.player.rocks.iter().map(|rock| (nearest_copy(ship, rock.pos, size), rock));
    let gap = |&(centre, rock): &(DVec2, &crate::game::Rock)| {
        ship.distance(centre) - constants.rock_radius(rock.size)
    };
    if let Some((centre, rock)) = rocks.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
        let (from, to) = (ship - stage.lag * play.stride, centre - stage.lag * rock.vel);
        canvas.line([from, to], Pen::thin(Role::Distance));
        if centre != rock.pos {
            canvas.line([from, to].map(|end| end + rock.pos - centre), Pen::thin(Role::Distance));
        }
        let reach = constants.ship_radius + constants.rock_radius(rock.size);
        let text = format!("d {}, hit at {}", stated(ship.distance(centre), 0), short(reach, 1));
        canvas.label(from.midpoint(to), (to - from).perp(), text, Role::Distance);
    }
}

/// The `status`, `shots` and `rules` layers.
fn draw_captions(canvas: &mut Canvas<'_>, game: &Game, constants: &Constants) {
    let (size, player) = (constants.size(), &game.player);
    if canvas.shows("status") {
        let end = if player.lives == 0 { ": game over" } else { "" };
        let text =
            format!("Score {}, lives {}, wave {}{end}", player.score, player.lives, player.wave);
        canvas.label(size * dvec2(0.5, 0.09), DVec2::ZERO, text, Role::Plain);
    }
    if canvas.shows("shots")
        && let Some(shot) = game.shots.first()
    {
        canvas.label(shot.pos, DVec2::Y, "shot", Role::Plain);
    }
    if canvas.shows("rules") {
        for (number, name) in (1..).zip(Partial::ORDER) {
            let is_on = number <= constants.rules_on;
            let (mark, role) = if is_on { ("on", Role::Speed) } else { ("off", Role::Guide) };
            let at = size * dvec2(0.08, 0.1 + 0.065 * f64::from(number));
            canvas.caption(at, 0.045 * size.y, format!("{number}. {name}: {mark}"), role);
        }
    }
}
