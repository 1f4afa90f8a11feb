use crate::physics::TICKS_PER_SECOND;

/// After a stall, no more than this is made up. The rest is dropped, so nothing leaps.
const MOST_CATCH_UP_SECS: f64 = 0.1;
/// Frame times arrive rounded. Without this slack, a 60 Hz display would get 0 ticks and then 2.
const SLACK_TICKS: f64 = 1e-3;

/// Turns frames of any length into whole ticks.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    owed_ticks: f64,
}

impl Clock {
    /// The ticks that are due after `elapsed_secs`, with time running `slowdown` times slower.
    pub fn ticks_due(&mut self, elapsed_secs: f64, slowdown: u32) -> usize {
        let elapsed_secs = elapsed_secs.clamp(0.0, MOST_CATCH_UP_SECS);
        self.owed_ticks += elapsed_secs * TICKS_PER_SECOND as f64 / f64::from(slowdown);
        let due = (self.owed_ticks + SLACK_TICKS).floor();
        self.owed_ticks -= due;
        due as usize
    }

    /// How far behind the latest tick to draw, from 0 to 1, for motion to be even.
    pub fn lag(&self) -> f64 {
        (1.0 - self.owed_ticks).clamp(0.0, 1.0)
    }
}
