//! Faults that other games of this kind have shipped. Those of the keyboard are in `game_tab`.

use asteroids_lab::game::{Constants, Game, Phase, Rock, Shot};
use asteroids_lab::keys::{Key, Keys};
use asteroids_lab::physics::BuiltIn;
use asteroids_lab::quantity::ParamSet as _;
use asteroids_lab::sim::shape::{Canvas, Shape, View};
use asteroids_lab::sim::{SceneId, State};
use glam::{DVec2, dvec2};
use proptest::prelude::*;

use crate::support::{assert_near, keys, seeded};

pub fn rock(x: f64, y: f64, size: u8) -> Rock {
    Rock { pos: dvec2(x, y), size, ..Rock::default() }
}

pub fn shot(x: f64, y: f64, vx: f64, vy: f64) -> Shot {
    Shot { pos: dvec2(x, y), vel: dvec2(vx, vy), ticks_left: 50 }
}

/// The ship is at rest at (400, 300).
pub fn staged(rocks: &[Rock], shots: &[Shot]) -> Game {
    let mut game = Game::new(&Constants::defaults(), 0);
    (game.player.rocks, game.shots) = (rocks.to_vec(), shots.to_vec());
    game
}

/// The Classroom game, left in peace by saucers.
pub fn after(ticks: u32, held: Keys, game: Game) -> Game {
    after_with(&Constants { saucer_gap: 0, ..Constants::defaults() }, ticks, held, game)
}

pub fn after_with(constants: &Constants, ticks: u32, held: Keys, mut game: Game) -> Game {
    for _ in 0..ticks {
        game.step(constants, held, &BuiltIn).unwrap();
    }
    game
}

fn next_tick(rocks: &[Rock], shots: &[Shot]) -> Game {
    after(1, Keys::NONE, staged(rocks, shots))
}

#[test]
fn a_fast_shot_does_not_skip_a_small_rock() {
    assert_eq!(
        next_tick(&[rock(150.0, 100.0, 1)], &[shot(100.0, 100.0, 100.0, 0.0)]).player.score,
        100
    );
    // More than half the field in one tick, so that the nearest copy of the rock is behind it.
    assert_eq!(
        next_tick(&[rock(700.0, 100.0, 1)], &[shot(100.0, 100.0, 650.0, 0.0)]).player.score,
        100
    );
}

#[test]
fn a_shot_does_not_hit_a_rock_on_its_line_that_it_has_not_reached() {
    let ahead_and_behind = [rock(200.0, 100.0, 1), rock(50.0, 100.0, 1)];
    assert_eq!(next_tick(&ahead_and_behind, &[shot(100.0, 100.0, 50.0, 0.0)]).player.score, 0);
}

#[test]
fn hits_are_ordered_by_first_contact_not_by_closest_approach() {
    // The large rock's centre is further on, but its rim, at 180 - 43, comes before 160 - 15.
    let game = next_tick(
        &[rock(160.0, 100.0, 1), rock(180.0, 100.0, 3)],
        &[shot(100.0, 100.0, 100.0, 0.0)],
    );
    assert_eq!(game.player.score, 20);
}

#[test]
fn a_rock_is_hit_across_the_seam_and_across_a_corner() {
    assert_eq!(
        next_tick(&[rock(795.0, 100.0, 1)], &[shot(5.0, 100.0, 0.0, 1.0)]).player.score,
        100
    );
    assert_eq!(next_tick(&[rock(797.0, 597.0, 1)], &[shot(4.0, 4.0, 1.0, 0.0)]).player.score, 100);
}

#[test]
fn a_rock_in_a_corner_is_drawn_in_all_four() {
    let values = SceneId::Game.info().defaults();
    let mut state = SceneId::Game.start(&values, 0);
    let State::Game(play) = &mut state else { unreachable!() };
    play.game.player.rocks = vec![rock(5.0, 595.0, 3)];
    let view = View::default();
    let mut canvas = Canvas::new(&view, 0.0);
    state.draw(&values, &mut canvas);
    for centre in [dvec2(5.0, 595.0), dvec2(805.0, 595.0), dvec2(5.0, -5.0), dvec2(805.0, -5.0)] {
        let around = |shape: &Shape| matches!(shape, Shape::Path { points, .. } if points.iter().all(|point| point.distance(centre) < 50.0));
        assert!(canvas.shapes.iter().any(around), "nothing at {centre}");
    }
}

#[test]
fn two_shots_in_one_tick_split_a_rock_once_and_the_later_flies_on() {
    let game = next_tick(
        &[rock(200.0, 100.0, 3)],
        &[shot(150.0, 100.0, 10.0, 0.0), shot(245.0, 100.0, -10.0, 0.0)],
    );
    assert_eq!((game.player.score, game.player.rocks.len()), (20, 2));
    assert_eq!(game.shots.iter().map(|shot| shot.vel.x).collect::<Vec<_>>(), [10.0]);
}

#[test]
fn one_shot_destroys_only_the_first_of_two_overlapping_rocks() {
    let game = next_tick(
        &[rock(204.0, 100.0, 1), rock(200.0, 100.0, 1)],
        &[shot(180.0, 100.0, 20.0, 0.0)],
    );
    assert_eq!(game.player.rocks.iter().map(|rock| rock.pos.x).collect::<Vec<_>>(), [204.0]);
}

#[test]
fn pieces_still_part_when_the_velocities_cancel() {
    let moving = Rock { vel: dvec2(-1.0, 0.0), ..rock(200.0, 100.0, 3) };
    let pieces = next_tick(&[moving], &[shot(160.0, 100.0, 1.0, 0.0)]).player.rocks;
    assert_eq!(pieces[0].vel, -pieces[1].vel);
    assert_near(pieces[0].vel.length(), 1.4, 1e-12);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_wave_starts_on_the_edges_and_never_on_the_ship(seed: u64, x in 0.0..800.0, y in 0.0..600.0) {
        let mut game = Game::new(&Constants::defaults(), seed);
        (game.player.rocks, game.ship.pos) = (Vec::new(), dvec2(x, y));
        let game = after(121, Keys::NONE, game);
        prop_assert_eq!(game.player.rocks.len(), 6);
        for rock in &game.player.rocks {
            let gap = (rock.pos - game.ship.pos).abs();
            prop_assert!(rock.pos.x == 0.0 || rock.pos.y == 0.0);
            prop_assert!(gap.min(dvec2(800.0, 600.0) - gap).length() > 100.0 + 40.0);
        }
    }
}

/// Large rocks that lie still on the centre, where the ship is and will come back.
fn crowded() -> Game {
    staged(&[rock(400.0, 300.0, 3); 3], &[])
}

#[test]
fn one_death_costs_one_life_however_many_rocks_touch_the_wreck() {
    assert_eq!(after(1, Keys::NONE, crowded()).player.lives, 2);
    assert_eq!(after(400, Keys::NONE, crowded()).player.lives, 2);
}

#[test]
fn a_blocked_ship_waits_five_seconds_after_its_wreck_and_then_gets_two_of_grace() {
    assert!(matches!(after(120 + 300, Keys::NONE, crowded()).phase, Phase::Wrecked { .. }));
    assert_eq!(after(120 + 301, Keys::NONE, crowded()).phase, Phase::Flying { grace: 120 });
    assert_eq!(after(120 + 301 + 120, Keys::NONE, crowded()).player.lives, 2);
    assert_eq!(after(120 + 301 + 121, Keys::NONE, crowded()).player.lives, 1);
}

#[test]
fn a_ship_cannot_outrun_its_shots() {
    let mut game = staged(&[], &[]);
    game.ship.vel = dvec2(0.0, -30.0);
    let game = after(1, keys(&[Key::FIRE]), game);
    assert!((game.shots[0].vel - game.ship.vel).abs_diff_eq(6.0 * DVec2::NEG_Y, 1e-12));
}
