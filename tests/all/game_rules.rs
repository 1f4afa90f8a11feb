use asteroids_lab::game::{Constants, Game, Phase};
use asteroids_lab::keys::{Key, Keys};
use asteroids_lab::physics::{RuleError, Ruled, Rules};
use asteroids_lab::quantity::ParamSet as _;
use asteroids_lab::sim::{Delivery, Inputs, Job, Run, SceneId};
use glam::{DVec2, dvec2};

use crate::game_faults::{after, rock, shot, staged};
use crate::support::{assert_near, keys, run};

#[test]
fn a_game_starts_in_the_centre_with_three_lives_and_four_rocks() {
    assert_eq!(
        run("game --ticks 0").rows[0],
        [0.0, 400.0, 300.0, 0.0, 0.0, 0.0, 0.0, 3.0, 1.0, 4.0, 0.0]
    );
}

#[test]
fn waves_grow_by_two_up_to_eleven_after_two_seconds_each() {
    let mut game = Game::new(&Constants::defaults(), 3);
    for expected in [6, 8, 10, 11, 11] {
        game.player.rocks.clear();
        game = after(120, Keys::NONE, game);
        assert!(game.player.rocks.is_empty());
        game = after(1, Keys::NONE, game);
        assert_eq!(game.player.rocks.len(), expected);
        assert!(
            game.player
                .rocks
                .iter()
                .all(|rock| (0.5..=1.0).contains(&rock.vel.length()) && rock.size == 3)
        );
        assert!(
            game.player
                .rocks
                .iter()
                .all(|rock| rock.spin != 0.0 && rock.spin.abs() <= 5_f64.to_radians())
        );
    }
}

#[test]
fn each_size_scores_its_points_and_leaves_two_of_the_next() {
    for (size, points, pieces, speed) in [(3, 20, 2, 1.4), (2, 50, 2, 2.0), (1, 100, 0, 0.0)] {
        let game = after(
            1,
            Keys::NONE,
            staged(&[rock(200.0, 100.0, size)], &[shot(195.0, 100.0, 6.0, 0.0)]),
        );
        assert_eq!(
            (game.player.score, game.player.rocks.len(), game.shots.len()),
            (points, pieces, 0)
        );
        for piece in game.player.rocks {
            assert_eq!((piece.size, piece.vel.abs()), (size - 1, dvec2(0.0, speed)));
        }
    }
}

#[test]
fn ramming_scores_and_the_ship_is_back_in_two_seconds_if_the_centre_is_clear() {
    let wrecked =
        after(120, Keys::NONE, staged(&[rock(400.0, 300.0, 1), rock(50.0, 50.0, 1)], &[]));
    assert_eq!((wrecked.player.score, wrecked.player.lives), (100, 2));
    assert!(matches!(wrecked.phase, Phase::Wrecked { .. }));
    assert_eq!(after(1, Keys::NONE, wrecked).phase, Phase::Flying { grace: 120 });
}

#[test]
fn each_ten_thousand_points_give_a_life() {
    let mut game = staged(&[rock(200.0, 100.0, 1)], &[shot(195.0, 100.0, 6.0, 0.0)]);
    game.player.score = 9_950;
    assert_eq!(after(1, Keys::NONE, game).player.lives, 4);
}

#[test]
fn a_held_key_fires_every_12_ticks_and_a_shot_lasts_50() {
    let held = |ticks| after(ticks, keys(&[Key::FIRE]), staged(&[], &[])).shots.len();
    assert_eq!([held(1), held(12), held(13), held(25)], [1, 1, 2, 3]);
    let one = after(1, keys(&[Key::FIRE]), staged(&[], &[]));
    assert_eq!(after(49, Keys::NONE, one.clone()).shots.len(), 1);
    assert_eq!(after(50, Keys::NONE, one).shots.len(), 0);
}

#[test]
fn the_games_ship_flies_exactly_as_the_labs_does() {
    let holds = "--hold up:0..30 --hold right:10..25 --ticks 40";
    let (game, lab) =
        (run(&format!("game {holds}")), run(&format!("ship angle=-1.5707963267948966 {holds}")));
    for column in ["x", "y", "vx", "vy"] {
        assert_eq!(game.column(column), lab.column(column));
    }
}

#[test]
fn a_game_stands_still_once_it_is_over() {
    let table = run("game --hold up:0..20000 --hold fire:0..20000 --hold left:0..20 --ticks 20000");
    let end = table.column("lives").iter().position(|&lives| lives == 0.0).unwrap();
    assert!(table.rows[end..].iter().all(|row| row[1..] == table.rows[end][1..]));
}

#[test]
fn a_stand_in_for_distance_reaches_the_games_hits() {
    struct FarAway;
    impl Rules for FarAway {
        fn distance(&self, _: DVec2, _: DVec2) -> Ruled<f64> {
            Ok(1e6)
        }
    }
    let mut game = staged(&[rock(400.0, 300.0, 3)], &[]);
    game.step(&Constants::defaults(), Keys::NONE, &FarAway).unwrap();
    assert_eq!(game.player.lives, 3);
}

#[test]
fn a_rule_that_fails_stops_the_run_at_its_last_good_tick() {
    struct FailsPast410;
    impl Rules for FailsPast410 {
        fn moved(&self, pos: DVec2, vel: DVec2) -> Ruled<DVec2> {
            let error =
                RuleError { rule: "move".to_owned(), message: "too far".to_owned(), line: None };
            if pos.x > 410.0 { Err(error) } else { Ok(pos + vel) }
        }
    }
    // From 400 at 3 a tick, the ball passes 410 on tick 4.
    let scene = SceneId::Ball.info();
    let mut run = Run::on_learners_rules(scene, Inputs::new(0, scene.defaults()));
    (0..10).for_each(|_| run.step(Keys::NONE));
    let Some(Job::Rules(job)) = run.job() else { panic!("no job") };
    run.deliver(Delivery::Rules(job.work(&FailsPast410, || true)), |_| {});
    assert!(run.job().is_none());
    assert_eq!((run.last(), run.fault().unwrap().rule.as_str()), (4, "move"));
    assert_near(run.position(4).x, 412.0, 0.0);
}
