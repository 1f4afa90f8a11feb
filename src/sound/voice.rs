//! What each sound is made of.

use std::f32::consts::TAU;

use rand::{RngExt as _, SeedableRng as _};
use rand_pcg::Pcg32;

use super::SAMPLE_RATE;

/// Every sound fades in and out over this long, since a sudden edge is heard as a click.
const EDGE_SECS: f32 = 0.004;
const SECS_PER_SAMPLE: f32 = 1.0 / SAMPLE_RATE as f32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Fire,
    SaucerFire,
    /// 3 is the deepest and longest.
    Explosion {
        size: u8,
    },
    Jump,
    ExtraLife,
    Beat {
        high: bool,
    },
    Thrust,
    Saucer {
        small: bool,
    },
}

enum Waveform {
    Tone {
        hertz: f32,
    },
    /// Hiss, with what lies above this pitch taken out.
    Noise {
        hertz: f32,
    },
}

impl Sound {
    /// `None` for a sound that lasts until it is stopped.
    fn secs(self) -> Option<f32> {
        match self {
            Self::Fire | Self::SaucerFire => Some(0.16),
            Self::Explosion { size } => Some(0.3 * f32::from(size)),
            Self::Jump => Some(0.35),
            Self::ExtraLife => Some(0.8),
            Self::Beat { .. } => Some(0.1),
            Self::Thrust | Self::Saucer { .. } => None,
        }
    }

    /// Its source and its loudness, `secs` in, with the share `left` of it still to come.
    fn at(self, secs: f32, left: f32) -> (Waveform, f32) {
        match self {
            Self::Fire => (Waveform::Tone { hertz: 300.0 + 900.0 * left }, 0.22 * left),
            Self::SaucerFire => (Waveform::Tone { hertz: 500.0 + 1100.0 * left }, 0.15 * left),
            Self::Explosion { size } => {
                (Waveform::Noise { hertz: 2400.0 / f32::from(size).powi(2) }, 0.3 * left * left)
            }
            Self::Jump => (Waveform::Tone { hertz: 1100.0 - 900.0 * left }, 0.18 * left),
            Self::ExtraLife => {
                (Waveform::Tone { hertz: 1760.0 }, 0.2 * (5.0 * TAU * secs).sin().max(0.0))
            }
            Self::Beat { high } => {
                (Waveform::Tone { hertz: if high { 130.0 } else { 110.0 } }, 0.4 * left.sqrt())
            }
            Self::Thrust => (Waveform::Noise { hertz: 180.0 }, 0.1),
            Self::Saucer { small } => {
                let (hertz, warbles) = if small { (1000.0, 8.0) } else { (500.0, 4.0) };
                (Waveform::Tone { hertz: hertz * (1.0 + 0.2 * (warbles * TAU * secs).sin()) }, 0.09)
            }
        }
    }
}

/// One sound, being played.
#[derive(Debug)]
pub struct Voice {
    pub sound: Sound,
    samples: u32,
    /// When it falls silent.
    end_secs: f32,
    /// In turns.
    phase: f32,
    smoothed: f32,
    hiss: Pcg32,
}

impl Voice {
    pub fn new(sound: Sound, seed: u64) -> Self {
        let end_secs = sound.secs().unwrap_or(f32::INFINITY);
        Self {
            sound,
            samples: 0,
            end_secs,
            phase: 0.0,
            smoothed: 0.0,
            hiss: Pcg32::seed_from_u64(seed),
        }
    }

    fn secs(&self) -> f32 {
        self.samples as f32 * SECS_PER_SAMPLE
    }

    pub fn is_sustained(&self) -> bool {
        self.end_secs.is_infinite()
    }

    pub fn release(&mut self) {
        self.end_secs = self.end_secs.min(self.secs() + EDGE_SECS);
    }
}

impl Iterator for Voice {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let secs = Some(self.secs()).filter(|&secs| secs < self.end_secs)?;
        self.samples = self.samples.saturating_add(1);
        let (source, loudness) =
            self.sound.at(secs, self.sound.secs().map_or(1.0, |whole| 1.0 - secs / whole));
        let wave = match source {
            // A triangle wave: a sine is too soft for small speakers, and a square too harsh for a room.
            Waveform::Tone { hertz } => {
                self.phase = (self.phase + hertz * SECS_PER_SAMPLE).fract();
                4.0 * (self.phase - 0.5).abs() - 1.0
            }
            Waveform::Noise { hertz } => {
                let share = TAU * hertz * SECS_PER_SAMPLE;
                self.smoothed += share * (self.hiss.random_range(-1.0..1.0) - self.smoothed);
                // Smoothing takes away loudness as well, in proportion to this root.
                self.smoothed * (2.0 / share).sqrt()
            }
        };
        Some(wave * loudness * (secs.min(self.end_secs - secs) / EDGE_SECS).min(1.0))
    }
}
