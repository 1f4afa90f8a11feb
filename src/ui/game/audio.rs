use std::sync::mpsc::{self, SyncSender};

use crate::platform::Speaker;
use crate::sim::State;
use crate::sound::{self, Cue, Mixer, SAMPLE_RATE};

/// If the device stops taking cues, no more than this many pile up.
const MOST_WAITING_CUES: usize = 256;

/// The game's sound. The device is held only while there is something to hear.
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
            let ((cues, waiting), mut mixer) =
                (mpsc::sync_channel(MOST_WAITING_CUES), Mixer::default());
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
        if let (Some((_, cues)), Some(game)) = (&self.open, state.game()) {
            // A cue that cannot be sent now would come too late to be worth hearing.
            sound::cues(game, state.body().burning).try_for_each(|cue| cues.try_send(cue)).ok();
        }
    }
}
