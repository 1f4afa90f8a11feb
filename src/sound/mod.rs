//! Game events to samples. Every sound is synthesised.

mod mixer;
mod voice;

pub use mixer::{Cue, Mixer};
pub use voice::Sound;

use crate::game::{Event, Game};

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
