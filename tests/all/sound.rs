//! The mixer's output, as samples.

use asteroids_lab::keys::{Key, Keys};
use asteroids_lab::sound::{self, Cue, Mixer, SAMPLE_RATE, Sound};

use crate::game_faults::{after, rock, shot, staged};
use crate::support::{assert_near, keys};

const RATE: f64 = SAMPLE_RATE as f64;

/// Two seconds, taken in buffers of an awkward size.
fn listen(mixer: &mut Mixer) -> Vec<f32> {
    let mut samples = vec![0.0; 2 * SAMPLE_RATE as usize];
    samples.chunks_mut(441 + 13).for_each(|buffer| mixer.fill(buffer));
    samples
}

fn played(cue: Cue) -> Vec<f32> {
    let mut mixer = Mixer::default();
    mixer.cue(cue);
    let mut samples = listen(&mut mixer);
    samples.truncate(samples.iter().rposition(|&sample| sample != 0.0).map_or(0, |last| last + 1));
    samples
}

fn secs(samples: &[f32]) -> f64 {
    samples.len() as f64 / RATE
}

/// Upward crossings of zero, a second.
fn hertz(samples: &[f32]) -> f64 {
    samples.array_windows().filter(|[before, now]| *before < 0.0 && *now >= 0.0).count() as f64
        / secs(samples)
}

#[test]
fn the_heartbeat_is_two_short_tones() {
    for (high, pitch) in [(false, 110.0), (true, 130.0)] {
        let beat = played(Cue::Play(Sound::Beat { high }));
        assert_near(secs(&beat), 0.1, 0.001);
        assert_near(hertz(&beat), pitch, 5.0);
    }
}

#[test]
fn a_shot_falls_from_1200_hz_to_300() {
    let samples = played(Cue::Play(Sound::Fire));
    let (first, second) = samples.split_at(samples.len() / 2);
    assert_near(secs(&samples), 0.16, 0.001);
    assert_near(hertz(first), 975.0, 15.0);
    assert_near(hertz(second), 525.0, 15.0);
}

#[test]
fn a_larger_explosion_is_longer_and_deeper() {
    let [small, medium, large] = [1, 2, 3].map(|size| played(Cue::Play(Sound::Explosion { size })));
    assert!(secs(&small) < secs(&medium) && secs(&medium) < secs(&large) && secs(&large) < 1.0);
    assert!(hertz(&small) > hertz(&medium) && hertz(&medium) > hertz(&large));
}

#[test]
fn the_small_saucer_warbles_an_octave_above_the_large() {
    let pitch = |small| hertz(&played(Cue::Sustain([None, Some(Sound::Saucer { small })])));
    assert_near(pitch(false), 500.0, 2.0);
    assert_near(pitch(true), 1000.0, 2.0);
}

#[test]
fn an_extra_life_is_four_beeps() {
    let samples = played(Cue::Play(Sound::ExtraLife));
    let beeps = samples.split(|&sample| sample == 0.0).filter(|beep| secs(beep) > 0.05);
    assert_eq!(beeps.inspect(|beep| assert_near(hertz(beep), 1760.0, 20.0)).count(), 4);
}

#[test]
fn thrust_lasts_until_it_is_stopped_and_then_there_is_silence() {
    let mut mixer = Mixer::default();
    mixer.cue(Cue::Sustain([Some(Sound::Thrust), None]));
    assert!(
        listen(&mut mixer).chunks(4410).all(|tenth| tenth.iter().any(|sample| sample.abs() > 0.02))
    );
    mixer.cue(Cue::Sustain([None, None]));
    assert!(listen(&mut mixer)[441..].iter().all(|&sample| sample == 0.0));
}

#[test]
fn a_hundred_sounds_at_once_do_not_clip() {
    let mut mixer = Mixer::default();
    let sounds =
        [Sound::Explosion { size: 3 }, Sound::Beat { high: true }, Sound::Fire, Sound::Jump];
    sounds.into_iter().cycle().take(100).for_each(|sound| mixer.cue(Cue::Play(sound)));
    let peak = listen(&mut mixer).into_iter().map(f32::abs).fold(0.0, f32::max);
    assert!((0.5..0.95).contains(&peak), "{peak}");
}

#[test]
fn the_games_events_become_cues() {
    let game = after(
        1,
        keys(&[Key::FIRE]),
        staged(&[rock(200.0, 100.0, 2)], &[shot(200.0, 100.0, 1.0, 0.0)]),
    );
    let expected = [
        Cue::Play(Sound::Explosion { size: 2 }),
        Cue::Play(Sound::Fire),
        Cue::Sustain([Some(Sound::Thrust), None]),
    ];
    assert_eq!(sound::cues(&game, true).collect::<Vec<_>>(), expected);
    assert_eq!(
        sound::cues(&after(1, Keys::NONE, game), false).collect::<Vec<_>>(),
        [Cue::Sustain([None, None])]
    );
}
