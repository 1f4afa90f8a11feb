use std::ops::RangeInclusive;

use super::clock::Clock;
use super::{Hold, Run, SceneId, State};
use crate::game::Keys;
use crate::physics::Rules;

/// One of the runs that a lab sets side by side.
#[derive(Clone, Debug, Default)]
pub struct Variant {
    pub label: String,
    /// Parameters that keep these values in this run, whatever the sliders say.
    pub fixed: Vec<(usize, f64)>,
}

impl Variant {
    fn follows(&self, param: usize) -> bool {
        self.fixed.iter().all(|&(fixed, _)| fixed != param)
    }
}

/// What a timeline runs until the learner changes it.
#[derive(Clone, Debug)]
pub struct Plan {
    pub scene: SceneId,
    pub values: Vec<f64>,
    pub seed: u64,
    /// The length of the scripted run.
    pub ticks: usize,
    pub holds: Vec<Hold>,
    /// At least one.
    pub variants: Vec<Variant>,
    /// Playback starts this many times slower than life.
    pub slowdown: u32,
    /// A flight ends where the script does.
    pub timed: bool,
}

impl Plan {
    /// The scripted run of each variant, with the sliders at `values`.
    pub fn runs(&self, values: &[f64], rules: &dyn Rules) -> Vec<Run> {
        let run = |variant: &Variant| {
            let mut values = values.to_vec();
            variant.fixed.iter().for_each(|&(param, value)| values[param] = value);
            let mut run = Run::start(self.scene, values, self.seed, rules);
            (0..self.ticks).for_each(|tick| run.step(Hold::keys_at(&self.holds, tick), rules));
            run
        };
        self.variants.iter().map(run).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Paused,
    /// Going through ticks that are already computed.
    Playing,
    /// Making new ticks from the learner's keys.
    Flying,
}

/// All that can be done to a timeline. Widgets emit these, and change nothing themselves.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// From the start, if the end has been reached.
    Play,
    Pause,
    /// Pause at this tick, or the nearest one.
    Seek(usize),
    /// Pause at tick 0, on the plan's script again, with the sliders as they are.
    Restart,
    /// Drop the future, and let the learner's keys make a new one.
    Fly,
    Slowdown(u32),
    /// New values for parameters. They apply from now while flying, and otherwise to the whole run.
    Set(Vec<(usize, f64)>),
    /// New values for parameters that apply from the next flown tick, and leave the past alone.
    SetFromNow(Vec<(usize, f64)>),
    /// Drop everything after this tick, and rest there, so that no view can give it away.
    Veil(usize),
    Pin,
    Unpin,
    /// Back to the plan's script and values.
    Reset,
}

/// Runs that were kept for comparison, with the sliders that made them.
#[derive(Clone, Debug)]
pub struct Pinned {
    pub runs: Vec<Run>,
    pub values: Vec<f64>,
}

/// Runs side by side, and the one tick that every view of them shows.
#[derive(Clone, Debug)]
pub struct Timeline {
    plan: Plan,
    values: Vec<f64>,
    runs: Vec<Run>,
    pinned: Option<Pinned>,
    tick: usize,
    mode: Mode,
    slowdown: u32,
    clock: Clock,
    /// The learner's keys have replaced some of the script.
    flown: bool,
    /// Presses that no tick has taken yet.
    taps: Keys,
}

impl Timeline {
    /// Paused at tick 0, with the sliders at `values`.
    pub fn new(plan: Plan, values: Vec<f64>, rules: &dyn Rules) -> Self {
        Self {
            runs: plan.runs(&values, rules),
            slowdown: plan.slowdown,
            plan,
            values,
            pinned: None,
            tick: 0,
            mode: Mode::Paused,
            clock: Clock::default(),
            flown: false,
            taps: Keys::NONE,
        }
    }

    pub fn apply(&mut self, command: Command, rules: &dyn Rules) {
        match command {
            Command::Play => {
                if self.tick >= *self.ticks().end() {
                    self.tick = 0;
                }
                self.mode = Mode::Playing;
            }
            Command::Pause => self.mode = Mode::Paused,
            Command::Seek(tick) => (self.tick, self.mode) = (tick, Mode::Paused),
            Command::Restart => {
                if std::mem::take(&mut self.flown) {
                    self.runs = self.plan.runs(&self.values, rules);
                }
                (self.tick, self.mode) = (0, Mode::Paused);
            }
            Command::Fly => {
                self.runs.iter_mut().for_each(|run| run.truncate(self.tick, rules));
                // The sliders may have moved since the tick that the flight goes on from.
                self.set_from_now(&self.values.iter().copied().enumerate().collect::<Vec<_>>());
                (self.mode, self.flown, self.taps) = (Mode::Flying, true, Keys::NONE);
            }
            Command::Slowdown(slowdown) => self.slowdown = slowdown.max(1),
            Command::Set(changes) if self.mode != Mode::Flying => {
                self.set_throughout(&changes, rules);
            }
            Command::Set(changes) | Command::SetFromNow(changes) => self.set_from_now(&changes),
            Command::Veil(tick) => {
                self.runs.iter_mut().for_each(|run| run.truncate(tick, rules));
                self.mode = Mode::Paused;
            }
            Command::Pin => {
                self.pinned = Some(Pinned { runs: self.runs.clone(), values: self.values.clone() });
            }
            Command::Unpin => self.pinned = None,
            Command::Reset => *self = Self::new(self.plan.clone(), self.plan.values.clone(), rules),
        }
        let ticks = self.ticks();
        self.tick = self.tick.clamp(*ticks.start(), *ticks.end());
    }

    fn set_from_now(&mut self, changes: &[(usize, f64)]) {
        for &(param, value) in changes {
            self.values[param] = value;
            for (run, variant) in self.runs.iter_mut().zip(&self.plan.variants) {
                if variant.follows(param) {
                    run.set_from_now(param, value);
                }
            }
        }
    }

    fn set_throughout(&mut self, changes: &[(usize, f64)], rules: &dyn Rules) {
        changes.iter().for_each(|&(param, value)| self.values[param] = value);
        if !self.flown {
            self.runs = self.plan.runs(&self.values, rules);
            return;
        }
        for (run, variant) in self.runs.iter_mut().zip(&self.plan.variants) {
            let followed = changes.iter().copied().filter(|&(param, _)| variant.follows(param));
            *run = run.redone(&followed.collect::<Vec<_>>(), rules);
        }
    }

    /// Lets one frame's time pass. `held` are the keys that are down now, and `tapped` those that
    /// went down during the frame: a tap waits for the next tick, however soon it is released.
    pub fn advance(&mut self, elapsed_secs: f64, held: Keys, tapped: Keys, rules: &dyn Rules) {
        self.advance_watching(elapsed_secs, (held, tapped), rules, |_| {});
    }

    /// Like [`Self::advance`], and shows `watch` each new tick of the main run.
    pub fn advance_watching(
        &mut self,
        elapsed_secs: f64,
        (held, tapped): (Keys, Keys),
        rules: &dyn Rules,
        mut watch: impl FnMut(&State),
    ) {
        if self.mode == Mode::Paused {
            return;
        }
        let due = self.clock.ticks_due(elapsed_secs, self.slowdown);
        if self.mode == Mode::Playing {
            self.tick = (self.tick + due).min(*self.ticks().end());
            if self.tick == *self.ticks().end() {
                self.mode = Mode::Paused;
            }
            return;
        }
        self.taps = self.taps | tapped;
        let left =
            if self.plan.timed { self.plan.ticks.saturating_sub(self.tick) } else { usize::MAX };
        for _ in 0..due.min(left) {
            let keys = held | std::mem::take(&mut self.taps);
            self.runs.iter_mut().for_each(|run| run.step(keys, rules));
            watch(self.main().head());
        }
        self.tick = *self.ticks().end();
        if due >= left || self.runs.iter().any(|run| run.fault().is_some()) {
            self.mode = Mode::Paused;
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Where the sliders stand.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// One for each of the plan's variants.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The run that formulas and handles speak of.
    pub fn main(&self) -> &Run {
        &self.runs[0]
    }

    pub fn pinned(&self) -> Option<&Pinned> {
        self.pinned.as_ref()
    }

    pub fn tick(&self) -> usize {
        self.tick
    }

    /// The ticks that at least one run holds.
    pub fn ticks(&self) -> RangeInclusive<usize> {
        self.main().first()..=self.runs.iter().map(Run::last).max().unwrap_or_default()
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn slowdown(&self) -> u32 {
        self.slowdown
    }

    pub fn flown(&self) -> bool {
        self.flown
    }

    /// How far behind the tick to draw, from 0 to 1, for motion to be even on any display.
    pub fn lag(&self) -> f64 {
        if self.mode == Mode::Paused { 0.0 } else { self.clock.lag() }
    }
}
