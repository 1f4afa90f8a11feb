use asteroids_lab::keys::{Key, Keys};
use asteroids_lab::sim::chart::trace;
use asteroids_lab::sim::expr::Expr;
use asteroids_lab::sim::{Command, HISTORY_TICKS, Inputs, Plan, Run, SceneId, Timeline, Variant};
use proptest::prelude::*;

use crate::support::{assert_near, keys, seeded};

fn flying(scene: SceneId) -> Timeline {
    let values = scene.info().defaults();
    let variants = vec![Variant::default()];
    let plan = Plan {
        scene: scene.info().clone(),
        values: values.clone(),
        seed: 5,
        ticks: 0,
        holds: Vec::new(),
        variants,
        slowdown: 1,
        flights: asteroids_lab::sim::Flights::Free,
        clicks: Vec::new(),
    };
    let mut timeline = Timeline::new(plan, values);
    timeline.apply(Command::Fly);
    timeline
}

fn any_keys() -> impl Strategy<Value = Keys> {
    prop::sample::subsequence(Key::CONTROLS.to_vec(), 0..=3).prop_map(|held| keys(&held))
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_game_is_the_same_to_the_last_bit_at_30_60_and_144_hz(sixths in prop::collection::vec(any_keys(), 60)) {
        let [slow, usual, fast] = [30_u16, 60, 144].map(|rate| {
            let mut timeline = flying(SceneId::Game);
            for &held in &sixths {
                (0..rate / 6).for_each(|_| timeline.advance((1.0 / f32::from(rate)).into(), held, Keys::NONE, |_| {}));
            }
            timeline.main().clone()
        });
        prop_assert_eq!(usual.last(), 600);
        for run in [slow, fast] {
            prop_assert!(run.head() == usual.head() && usual.ticks().all(|tick| run.row(tick) == usual.row(tick)));
        }
    }

    #[test]
    fn every_past_tick_is_replayed_as_it_was(script in prop::collection::vec((any_keys(), 0.0..0.5), 20)) {
        let mut run = flying(SceneId::Game).main().clone();
        let mut states = vec![run.state_at(0).unwrap().into_owned()];
        for (held, thrust) in script {
            run.set_from_now(SceneId::Game.info().param("thrust").unwrap(), thrust);
            for _ in 0..13 {
                run.step(held);
                states.push(run.state_at(run.last()).unwrap().into_owned());
            }
        }
        for (tick, state) in states.iter().enumerate() {
            prop_assert_eq!(&*run.state_at(tick).unwrap(), state);
        }
    }
}

#[test]
fn drawing_advances_evenly_on_a_fast_display() {
    let mut timeline = flying(SceneId::Game);
    for frame in 1..100 {
        timeline.advance(1.0 / 144.0, Keys::NONE, Keys::NONE, |_| {});
        assert_near(
            timeline.tick() as f64 - timeline.lag(),
            f64::from(frame) * 60.0 / 144.0 - 1.0,
            0.002,
        );
    }
}

#[test]
fn a_run_keeps_the_last_ten_minutes_and_little_more() {
    let mut run = Run::new(SceneId::Ship.info(), Inputs::new(0, SceneId::Ship.info().defaults()));
    (0..2 * HISTORY_TICKS).for_each(|_| run.step(keys(&[Key::UP])));
    assert!((HISTORY_TICKS..=HISTORY_TICKS + 600).contains(&(run.last() - run.first())));
    assert_near(run.state_at(run.first()).unwrap().body().vel.x, 10.0, 1e-9);
}

#[test]
fn a_wrap_breaks_the_position_line_and_no_other() {
    let mut timeline = flying(SceneId::Ship);
    (0..100).for_each(|_| timeline.advance(1.0 / 60.0, keys(&[Key::UP]), Keys::NONE, |_| {}));
    (0..50).for_each(|_| timeline.advance(1.0 / 60.0, Keys::NONE, Keys::NONE, |_| {}));
    let stretches = |name| {
        trace(&Expr::parse(name, SceneId::Ship.info()).unwrap(), timeline.main(), &(0..=150)).len()
    };
    assert_eq!((stretches("x"), stretches("vx")), (2, 1));
}
