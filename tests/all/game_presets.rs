//! What sets the three presets apart, and the rules of hyperspace, turns and the heartbeat.

use asteroids_lab::game::{Cause, Constants, Event, Game, Phase, Preset, Rock, Saucer};
use asteroids_lab::keys::{Key, Keys};
use asteroids_lab::physics::BuiltIn;
use glam::{DVec2, dvec2};

use crate::game_faults::{after_with, rock, shot};
use crate::support::{assert_near, keys, run};

fn calm(preset: Preset) -> Constants {
    Constants { saucer_gap: 0, ..preset.constants() }
}

/// With one small rock out of the way in a corner, so that no new wave comes.
fn empty(constants: &Constants, seed: u64) -> Game {
    let mut game = Game::new(constants, seed);
    game.player.rocks = vec![rock(20.0, 20.0, 1)];
    game
}

fn held(preset: Preset, ticks: u32, held: &[Key]) -> Game {
    after_with(&calm(preset), ticks, keys(held), empty(&calm(preset), 0))
}

#[test]
fn a_preset_gives_the_defaults_wherever_it_stands_among_the_settings() {
    let table = run("game thrust=1 preset=Arcade --hold up:0..1 --ticks 1");
    assert_eq!(table.rows[0][1..3], [512.0, 384.0]);
    assert_eq!(table.last("speed"), 1.0);
}

#[test]
fn drift_spins_up_and_has_the_top_speed_of_quadratic_drag() {
    assert_near(held(Preset::Drift, 2, &[Key::RIGHT]).ship.angle_vel, 0.04 + 0.5 * 0.04, 1e-12);
    assert_near(
        held(Preset::Drift, 400, &[Key::UP]).ship.vel.length(),
        (0.25_f64 / 0.005).sqrt(),
        1e-6,
    );
    assert_near(held(Preset::Drift, 1, &[Key::FIRE]).shots[0].vel.length(), 9.0, 1e-12);
}

#[test]
fn arcade_turns_at_once_slows_only_while_coasting_and_caps_each_axis() {
    let arcade = calm(Preset::Arcade);
    assert_near(
        held(Preset::Arcade, 10, &[Key::RIGHT]).ship.angle.to_degrees(),
        -90.0 + 42.2,
        1e-9,
    );
    let burnt = held(Preset::Arcade, 100, &[Key::UP]);
    assert_near(burnt.ship.vel.length(), 6.2, 1e-9);
    assert_near(
        after_with(&arcade, 10, Keys::NONE, burnt).ship.vel.length(),
        6.2 * 0.9961_f64.powi(10),
        1e-9,
    );

    let mut fast = empty(&arcade, 0);
    fast.ship.vel = dvec2(20.0, -20.0);
    assert_eq!(after_with(&arcade, 1, Keys::NONE, fast).ship.vel, dvec2(8.0, -8.0));
}

#[test]
fn arcade_fires_once_a_press_four_at_a_time_for_70_ticks() {
    let (arcade, one) = (calm(Preset::Arcade), held(Preset::Arcade, 70, &[Key::FIRE]));
    assert_eq!(one.shots.len(), 1);
    assert_near(one.shots[0].vel.length(), 7.9, 1e-12);
    assert!(after_with(&arcade, 1, keys(&[Key::FIRE]), one).shots.is_empty());
    let tapped = (0..12).fold(empty(&arcade, 0), |game, tick| {
        after_with(&arcade, 1, keys(&[Key::FIRE][..tick % 2]), game)
    });
    assert_eq!(tapped.shots.len(), 4);
}

#[test]
fn a_rock_hits_the_ship_at_the_sum_of_the_presets_radii() {
    for (preset, reaches) in [
        (Preset::Classroom, [26.0, 36.0, 54.0]),
        (Preset::Drift, [26.0, 36.0, 54.0]),
        (Preset::Arcade, [17.5, 25.0, 40.0]),
    ] {
        for (size, reach) in (1..).zip(reaches) {
            let lives = |gap: f64| {
                let mut game = empty(&calm(preset), 0);
                game.player.rocks = vec![rock(game.ship.pos.x + gap, game.ship.pos.y, size)];
                after_with(&calm(preset), 1, Keys::NONE, game).player.lives
            };
            assert_eq!((lives(reach), lives(reach + 0.01)), (2, 3));
        }
    }
}

#[test]
fn arcade_rocks_keep_their_speeds_in_bounds_and_do_not_spin() {
    let arcade = calm(Preset::Arcade);
    for seed in 0..100 {
        let mut game = Game::new(&arcade, seed);
        assert!(game.player.rocks.iter().all(
            |rock| rock.vel.abs().min_element() >= 0.75 && rock.vel.abs().max_element() <= 2.0
        ));
        (game.player.rocks, game.shots) = (
            vec![Rock { vel: dvec2(3.5, 0.0), ..rock(200.0, 100.0, 3) }],
            vec![shot(200.0, 100.0, 1.0, 0.0)],
        );
        for piece in after_with(&arcade, 1, Keys::NONE, game).player.rocks {
            assert!(
                (1.5..=3.875).contains(&piece.vel.x)
                    && (0.75..=2.0).contains(&piece.vel.y.abs())
                    && piece.spin == 0.0
            );
        }
    }
}

#[test]
fn arcade_holds_27_rocks_at_most() {
    for (before, expected) in [(26, 27), (27, 27)] {
        let mut game = empty(&calm(Preset::Arcade), 0);
        (game.player.rocks, game.shots) =
            (vec![rock(200.0, 100.0, 3); before], vec![shot(200.0, 100.0, 1.0, 0.0)]);
        assert_eq!(
            after_with(&calm(Preset::Arcade), 1, Keys::NONE, game).player.rocks.len(),
            expected
        );
    }
}

#[test]
fn arcade_respawns_without_grace_once_128_px_are_clear_and_no_saucer_is_out() {
    let arcade = calm(Preset::Arcade);
    let phase = |rim: f64, saucer: Option<Saucer>, ticks: u32| {
        let mut game = empty(&arcade, 0);
        (game.phase, game.saucer) = (Phase::Wrecked { age: 120 }, saucer);
        game.player.rocks = vec![rock(512.0 + rim + 33.0, 384.0, 3)];
        after_with(&arcade, ticks, Keys::NONE, game).phase
    };
    let saucer = Saucer { pos: dvec2(10.0, 10.0), vel: DVec2::X, small: false, age: 0 };
    assert_eq!(phase(129.0, None, 1), Phase::Flying { grace: 0 });
    assert_eq!(phase(127.0, None, 1), Phase::Wrecked { age: 121 });
    assert_eq!(phase(129.0, Some(saucer), 1), Phase::Wrecked { age: 121 });
    assert_eq!(phase(127.0, None, 301), Phase::Flying { grace: 120 });
}

#[test]
fn hyperspace_takes_48_ticks_zeroes_the_velocity_and_lands_clear_of_rocks() {
    let constants = Constants { start_rocks: 8, ..calm(Preset::Classroom) };
    for seed in 0..50 {
        let mut game = Game::new(&constants, seed);
        game.ship.vel = DVec2::ONE;
        let game = after_with(&constants, 48, keys(&[Key::DOWN]), game);
        assert!(matches!(game.phase, Phase::Jumping { .. }));
        let game = after_with(&constants, 1, keys(&[Key::DOWN]), game);
        assert_eq!((game.phase, game.ship.vel), (Phase::Flying { grace: 0 }, DVec2::ZERO));
        assert!(
            game.player.rocks.iter().all(|rock| rock.pos.distance(game.ship.pos) >= 100.0 + 40.0)
        );
    }
}

#[test]
fn arcade_hyperspace_lands_96_px_in_and_is_less_often_fatal_among_more_rocks() {
    let arcade = calm(Preset::Arcade);
    for (rocks, chance) in [(1, 8.0), (4, 8.0), (12, 4.0), (18, 1.0), (20, 0.0)] {
        let fatal = (0..2000).filter(|&seed| {
            let mut game = Game::new(&arcade, seed);
            (game.phase, game.player.rocks) =
                (Phase::Jumping { left: 1 }, vec![rock(20.0, 20.0, 1); rocks]);
            let game = after_with(&arcade, 1, Keys::NONE, game);
            assert!(
                (96.0..=928.0).contains(&game.ship.pos.x)
                    && (96.0..=672.0).contains(&game.ship.pos.y)
            );
            game.last_loss == Some((1, Cause::Hyperspace))
        });
        // Within three standard deviations of the binomial.
        let p: f64 = chance / 32.0;
        assert_near(fatal.count() as f64, 2000.0 * p, 3.0 * (2000.0 * p * (1.0 - p)).sqrt());
    }
}

#[test]
fn two_players_take_turns_each_with_their_own_rocks_until_both_are_out() {
    let constants = Constants { players: 2, start_lives: 2, grace: 0, ..calm(Preset::Classroom) };
    let mut game = Game::new(&constants, 1);
    game.player.rocks = vec![rock(20.0, 20.0, 1)];
    game.waiting.as_mut().unwrap().rocks = vec![rock(20.0, 20.0, 2); 3];
    for (player, rocks) in [(1, 1), (2, 3), (1, 1), (2, 3)] {
        assert_eq!((game.player.number, game.player.rocks.len()), (player, rocks));
        game.player.rocks.push(rock(400.0, 300.0, 1));
        game = after_with(&constants, 121, Keys::NONE, game);
    }
    assert_eq!(game.phase, Phase::Over);
    assert_eq!(game.players().iter().map(|player| player.score).collect::<Vec<_>>(), [200, 200]);
}

#[test]
fn the_heartbeat_alternates_quickens_from_48_ticks_to_8_in_41_seconds_and_starts_over() {
    let constants = Constants { large_speed: 0.0, ..calm(Preset::Classroom) };
    let beats = |game: &mut Game, ticks: usize| -> Vec<(usize, bool)> {
        let heard = (1..=ticks).filter_map(|tick| {
            game.step(&constants, Keys::NONE, &BuiltIn).unwrap();
            game.events.iter().find_map(|event| {
                if let Event::Beat { high } = *event { Some((tick, high)) } else { None }
            })
        });
        heard.collect()
    };
    let mut game = empty(&constants, 0);
    let first_wave = beats(&mut game, 3000);
    assert_eq!(first_wave[0].0, 48);
    for &[(from, was_high), (to, high)] in first_wave.array_windows() {
        assert_near((to - from) as f64, (48.0 - 40.0 * to as f64 / 2460.0).max(8.0), 1.0);
        assert_ne!(was_high, high);
    }
    game.player.rocks.clear();
    let second_wave = beats(&mut game, 300);
    assert_near((second_wave[1].0 - second_wave[0].0) as f64, 47.0, 1.0);
}
