use std::sync::mpsc::{self, SyncSender};

use crate::platform::Speaker;
use crate::sim::State;
use crate::sound::{self, Cue, Mixer, SAMPLE_RATE};

/// If the device stops taking cues, no more than this many pile up.
const MOST_WAITING_CUES: usize = 256;

/// The sound of a game. The device is held only while there is something to hear.
#[derive(Default)]
pub struct Audio {
    open: Option<(Speaker, SyncSender<Cue>)>,
    /// The last try found no device.
    pub missing: bool,
}

impl Audio {
    pub fn keep_open(&mut self, wanted: bool) {
        if !wanted {
            self.open = None;
            return;
        }
        let (speaker, _) = self.open.get_or_insert_with(|| {
            let (cues, waiting) = mpsc::sync_channel(MOST_WAITING_CUES);
            let mut mixer = Mixer::default();
            let fill = move |samples: &mut [f32]| {
                waiting.try_iter().for_each(|cue| mixer.cue(cue));
                mixer.fill(samples);
            };
            (Speaker::open(SAMPLE_RATE, fill), cues)
        });
        self.missing = speaker.is_missing();
    }

    /// Sounds the tick that led to `state`.
    pub fn hear(&self, state: &State) {
        if let Some(game) = state.game() {
            self.cue(sound::cues(game, state.body().burning));
        }
    }

    pub fn cue(&self, mut cues: impl Iterator<Item = Cue>) {
        if let Some((_, sender)) = &self.open {
            // A cue that cannot be sent now would come too late to be worth hearing.
            cues.try_for_each(|cue| sender.try_send(cue)).ok();
        }
    }
}
