use asteroids_lab::game::{Cause, Constants, Event, Game, Phase, Saucer};
use asteroids_lab::keys::Keys;
use asteroids_lab::physics::BuiltIn;
use asteroids_lab::quantity::ParamSet as _;
use glam::{DVec2, dvec2};

use crate::game_faults::{after, rock, shot, staged};
use crate::support::assert_near;

/// Shows `watch` each tick of a game whose ship cannot be hit, and whose one rock cannot be either.
fn watch(score: u32, ticks: usize, mut watch: impl FnMut(&Game)) {
    let constants = Constants { rules_on: 5, ..Constants::defaults() };
    let mut game = staged(&[rock(20.0, 20.0, 1)], &[]);
    game.player.score = score;
    for _ in 0..ticks {
        game.step(&constants, Keys::NONE, &BuiltIn).unwrap();
        assert!(game.saucer_shots.len() <= 2);
        watch(&game);
    }
}

/// Each saucer as it arrives, with the ticks since the last one left.
fn arrivals(score: u32, ticks: usize) -> Vec<(Saucer, usize)> {
    let (mut arrivals, mut left) = (Vec::new(), 0);
    watch(score, ticks, |game| {
        if let Some(saucer) = game.saucer {
            arrivals.extend((saucer.age == 0).then(|| (saucer, game.tick - left)));
            left = game.tick + 1;
        }
    });
    arrivals
}

#[test]
fn the_gap_between_saucers_shrinks_from_584_ticks_by_24_each_time_to_128() {
    let arrivals = arrivals(0, 20_000);
    assert!(arrivals.len() > 22);
    for (index, (_, gap)) in arrivals.into_iter().enumerate() {
        assert_eq!(gap, 584_usize.saturating_sub(24 * index).max(128));
    }
}

#[test]
fn the_first_three_are_large_later_ones_mostly_small_and_from_30000_points_all_small() {
    let small: Vec<bool> =
        arrivals(29_999, 60_000).iter().map(|(saucer, _)| saucer.small).collect();
    let share = small[3..].iter().filter(|&&small| small).count() as f64 / small[3..].len() as f64;
    assert!(small[..3] == [false; 3] && (0.55..0.95).contains(&share));
    assert!(arrivals(30_000, 10_000).iter().all(|(saucer, _)| saucer.small));
}

#[test]
fn a_saucer_crosses_once_at_2_px_a_tick_and_picks_a_course_every_128() {
    let (mut courses, mut last_vy) = ([0.0; 3], 0.0);
    watch(0, 200_000, |game| {
        let Some(saucer) = game.saucer else { return };
        let from_edge = if saucer.vel.x > 0.0 { saucer.pos.x } else { 800.0 - saucer.pos.x };
        assert!(from_edge == 2.0 * f64::from(saucer.age) && saucer.age <= 400);
        match saucer.age {
            0 => assert!((saucer.pos.y - 300.0).abs() >= 100.0),
            128 | 256 | 384 => courses[(saucer.vel.y / 2.0 + 1.0) as usize] += 1.0,
            _ => assert_eq!(saucer.vel.y, last_vy),
        }
        last_vy = saucer.vel.y;
    });
    for (count, share) in courses.into_iter().zip([0.25, 0.5, 0.25]) {
        assert_near(count / courses.iter().sum::<f64>(), share, 0.05);
    }
}

#[test]
fn it_fires_after_72_ticks_and_every_40_and_only_the_small_one_aims() {
    for (score, small, spread) in [(0, false, 180.0), (34_999, true, 22.0), (35_000, true, 11.0)] {
        let mut widest: f64 = 0.0;
        watch(score, 30_000, |game| {
            let Some(saucer) = game.saucer.filter(|saucer| saucer.small == small) else { return };
            let fired = game.events.contains(&Event::SaucerFired);
            assert_eq!(fired, saucer.age >= 72 && (saucer.age - 72) % 40 == 0);
            if fired {
                let miss =
                    (game.ship.pos - saucer.pos).angle_to(game.saucer_shots.last().unwrap().vel);
                widest = widest.max(miss.abs().to_degrees());
            }
        });
        assert!((0.9 * spread..=spread + 1e-3).contains(&widest), "{widest}");
    }
}

fn with_saucer(small: bool, pos: DVec2, mut game: Game) -> Game {
    game.saucer = Some(Saucer { pos, vel: DVec2::ZERO, small, age: 0 });
    after(1, Keys::NONE, game)
}

#[test]
fn saucers_of_radius_18_and_10_5_score_200_and_1000_also_when_rammed() {
    for (small, radius, points) in [(false, 18.0, 200), (true, 10.5, 1000)] {
        let shot_at = |gap: f64| {
            with_saucer(
                small,
                dvec2(200.0, 100.0),
                staged(&[], &[shot(200.0 + gap, 100.0, 0.0, 0.0)]),
            )
            .player
            .score
        };
        assert_eq!((shot_at(radius + 3.0), shot_at(radius + 3.01)), (points, 0));
        let rammed = with_saucer(small, dvec2(400.0, 300.0), staged(&[], &[]));
        assert_eq!(
            (rammed.player.score, rammed.saucer, rammed.last_loss),
            (points, None, Some((1, Cause::Saucer)))
        );
    }
}

#[test]
fn a_rock_destroys_a_saucer_and_nothing_that_a_saucer_does_scores() {
    let crashed = with_saucer(false, dvec2(200.0, 100.0), staged(&[rock(210.0, 100.0, 3)], &[]));
    assert_eq!((crashed.saucer, crashed.player.rocks.len(), crashed.player.score), (None, 2, 0));

    let mut game = staged(&[rock(200.0, 100.0, 3)], &[]);
    game.saucer_shots = vec![shot(200.0, 100.0, 4.0, 0.0), shot(380.0, 300.0, 4.0, 0.0)];
    let game = after(1, Keys::NONE, game);
    assert_eq!(
        (game.player.rocks.len(), game.player.score, game.last_loss),
        (2, 0, Some((1, Cause::SaucerShot)))
    );
    assert!(matches!(game.phase, Phase::Wrecked { .. }) && game.saucer_shots.is_empty());
}
