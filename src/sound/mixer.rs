use super::voice::{Sound, Voice};

/// Past this many sounds at once, a new one is dropped.
const MOST_VOICES: usize = 16;
const CEILING: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Play(Sound),
    /// The lasting sounds that are now to be heard. Any other stops.
    Sustain([Option<Sound>; 2]),
}

#[derive(Debug, Default)]
pub struct Mixer {
    voices: Vec<Voice>,
    started: u64,
}

impl Mixer {
    pub fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Play(sound) => self.start(sound),
            Cue::Sustain(wanted) => {
                let unwanted = self
                    .voices
                    .iter_mut()
                    .filter(|voice| voice.is_sustained() && !wanted.contains(&Some(voice.sound)));
                unwanted.for_each(Voice::release);
                for sound in wanted.into_iter().flatten() {
                    if !self.voices.iter().any(|voice| voice.sound == sound && voice.is_sustained())
                    {
                        self.start(sound);
                    }
                }
            }
        }
    }

    fn start(&mut self, sound: Sound) {
        if self.voices.len() < MOST_VOICES {
            self.started += 1;
            self.voices.push(Voice::new(sound, self.started));
        }
    }

    /// The next samples, in mono. However many sounds meet, they are squeezed rather than clipped.
    pub fn fill(&mut self, samples: &mut [f32]) {
        samples.fill(0.0);
        self.voices.retain_mut(|voice| {
            let length = samples.len();
            samples.iter_mut().zip(voice).map(|(sample, own)| *sample += own).count() == length
        });
        samples.iter_mut().for_each(|sample| *sample = CEILING * sample.tanh());
    }
}
