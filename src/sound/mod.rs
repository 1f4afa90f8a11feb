//! Game events to samples. Every sound is synthesised.

mod mixer;
mod voice;

pub use mixer::{Cue, Mixer};
pub use voice::Sound;

use crate::game::{Event, Game};
use crate::sim::program::drawing::{Drawn, Form, Noise};

pub const SAMPLE_RATE: u32 = 44_100;

/// What is to be heard for the tick that `game` has just taken.
pub fn cues(game: &Game, burning: bool) -> impl Iterator<Item = Cue> {
    let sounds = game.events.iter().map(|event| match *event {
        Event::Fired => Sound::Fire,
        Event::SaucerFired => Sound::SaucerFire,
        Event::RockBroke { size, .. } => Sound::Explosion { size },
        Event::SaucerBroke { .. } => Sound::Explosion { size: 2 },
        Event::ShipLost => Sound::Explosion { size: 3 },
        Event::Jumped => Sound::Jump,
        Event::ExtraLife => Sound::ExtraLife,
        Event::Beat { high } => Sound::Beat { high },
    });
    let saucer = game.saucer.map(|saucer| Sound::Saucer { small: saucer.small });
    sounds.map(Cue::Play).chain([Cue::Sustain([burning.then_some(Sound::Thrust), saucer])])
}

/// The same for what a program did on one tick.
pub fn cues_of_a_program(drawing: impl Iterator<Item = Drawn>) -> impl Iterator<Item = Cue> {
    let mut sounds = Vec::new();
    for drawn in drawing {
        let Form::Sound(noise) = drawn.form else { continue };
        let sound = match noise {
            Noise::Shot => Sound::Fire,
            Noise::Explosion => Sound::Explosion { size: 2 },
            Noise::Thrust => Sound::Thrust,
            Noise::Bounce => Sound::Beat { high: true },
            Noise::Jump => Sound::Jump,
            Noise::Bonus => Sound::ExtraLife,
        };
        if !sounds.contains(&sound) {
            sounds.push(sound);
        }
    }
    let engine = sounds.extract_if(.., |sound| *sound == Sound::Thrust).last();
    sounds.into_iter().map(Cue::Play).chain([Cue::Sustain([engine, None])])
}
