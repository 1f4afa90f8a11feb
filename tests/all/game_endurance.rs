//! A pilot plays each preset for an hour.

use asteroids_lab::game::{Constants, Event, Game, Phase, Preset};
use asteroids_lab::keys::{Key, Keys};
use asteroids_lab::physics::BuiltIn;
use asteroids_lab::physics::contact::nearest_copy;
use asteroids_lab::sim::{Inputs, Run, SceneId};
use glam::DVec2;
use rand::{RngExt as _, SeedableRng as _};
use rand_pcg::Pcg32;

const HOUR: usize = 60 * 60 * 60;

/// Turns toward where the nearest rock will be and taps fire, with some thrust and a rare jump.
fn pilot(game: &Game, constants: &Constants, chance: &mut Pcg32) -> Keys {
    let ship = game.ship;
    let offsets = game.player.rocks.iter().map(|rock| {
        let offset = nearest_copy(ship.pos, rock.pos, constants.size()) - ship.pos;
        offset + (rock.vel - ship.vel) * offset.length() / constants.shot_speed
    });
    let target = offsets.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(DVec2::X);
    let turn =
        if DVec2::from_angle(ship.angle).perp_dot(target) > 0.0 { Key::RIGHT } else { Key::LEFT };
    let others = [(Key::FIRE, 0.3), (Key::UP, 0.15), (Key::DOWN, 0.001)].into_iter();
    others
        .filter(|&(_, share)| chance.random_bool(share))
        .map(|(key, _)| key)
        .chain([turn])
        .collect()
}

#[test]
fn an_hour_of_each_preset_stays_on_the_field_adds_up_and_finishes_its_waves() {
    for preset in Preset::ALL {
        let (constants, mut chance) = (preset.constants(), Pcg32::seed_from_u64(1));
        let mut game = Game::new(&constants, 0);
        let (mut points, mut lost, mut wave_start, mut waves) = (0, 0, 0, 0);
        for tick in 0..HOUR {
            let wave = game.player.wave;
            game.step(&constants, pilot(&game, &constants, &mut chance), &BuiltIn).unwrap();
            for event in &game.events {
                match *event {
                    Event::RockBroke { size, points: gained } => {
                        assert!([0, [100, 50, 20][usize::from(size) - 1]].contains(&gained));
                        points += gained;
                    }
                    Event::SaucerBroke { points: gained } => points += gained,
                    Event::ShipLost => lost += 1,
                    _ => {}
                }
            }
            assert_eq!(
                (game.player.score, game.player.lives),
                (points, 3 + points / 10_000 - lost)
            );

            let places = game.shots.iter().chain(&game.saucer_shots).map(|shot| shot.pos);
            let mut places = places
                .chain(game.player.rocks.iter().map(|rock| rock.pos))
                .chain(game.saucer.map(|saucer| saucer.pos))
                .chain([game.ship.pos]);
            assert!(
                places.all(|pos| pos.cmpge(DVec2::ZERO).all() && pos.cmple(constants.size()).all()),
                "{preset:?} at {tick}"
            );
            assert!(preset != Preset::Arcade || game.player.rocks.len() <= 27);

            if game.player.wave != wave {
                (wave_start, waves) = (tick, waves + 1);
            }
            assert!(
                tick - wave_start < HOUR / 12,
                "{preset:?}: a wave has gone on for five minutes"
            );
            if game.phase == Phase::Over {
                (game, points, lost, wave_start) = (Game::new(&constants, tick as u64), 0, 0, tick);
            }
        }
        assert!(waves >= 20, "{preset:?} finished only {waves} waves");
    }
}

#[test]
fn the_same_seed_and_keys_give_the_same_game_also_after_a_rewind() {
    for preset in Preset::ALL {
        let start = Run::new(SceneId::Game.info(), Inputs::new(9, preset.values()));
        let (mut straight, mut chance) = (start.clone(), Pcg32::seed_from_u64(2));
        for _ in 0..5000 {
            straight.step(pilot(
                straight.head().unwrap().game().unwrap(),
                &preset.constants(),
                &mut chance,
            ));
        }

        let mut rewound = start;
        for tick in 1..=5000 {
            rewound.step(straight.keys_at(tick));
            if tick % 777 == 0 {
                (0..200).for_each(|_| rewound.step(Key::CONTROLS.into_iter().collect()));
                rewound.truncate(tick);
            }
        }
        assert!(
            rewound.head() == straight.head()
                && straight.head().unwrap().game().unwrap().player.score > 0
        );
    }
}
