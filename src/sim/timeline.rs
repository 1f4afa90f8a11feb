use std::ops::RangeInclusive;

use super::clock::Clock;
use super::{Delivery, Job, Plan, Run, State};
use crate::game::Keys;
use crate::physics::Rules;

const MOST_WAITING: usize = 12;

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
    /// What was shown before a change, while the runs that replace it are being delivered.
    stale: Option<Vec<Run>>,
    /// Grows whenever a job that was given out stops being wanted.
    epoch: u64,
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
            stale: None,
            epoch: 0,
        }
    }

    pub fn apply(&mut self, command: Command, rules: &dyn Rules) {
        if matches!(command, Command::Restart | Command::Fly | Command::Veil(_) | Command::Reset) {
            (self.epoch, self.stale) = (self.epoch + 1, None);
        }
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
            Command::Reset => {
                *self = Self {
                    epoch: self.epoch,
                    ..Self::new(self.plan.clone(), self.plan.values.clone(), rules)
                }
            }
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
        self.epoch += 1;
        if self.stale.is_none() && self.plan.variants.iter().any(|variant| variant.learners) {
            self.stale = Some(self.runs.clone());
        }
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
        let waiting = self.runs.iter().map(Run::waiting).max().unwrap_or_default();
        let left = if self.plan.timed {
            self.plan.ticks.saturating_sub(self.tick + waiting)
        } else {
            usize::MAX
        };
        // Slow rules slow the flight down, rather than leave the keys further and further behind.
        for _ in 0..due.min(left).min(MOST_WAITING.saturating_sub(waiting)) {
            let keys = held | std::mem::take(&mut self.taps);
            self.runs.iter_mut().for_each(|run| run.step(keys, rules));
            if self.main().waiting() == 0 {
                watch(self.main().head());
            }
        }
        self.tick = self.runs.iter().map(Run::last).max().unwrap_or_default();
        if due >= left || self.runs.iter().any(|run| run.fault().is_some()) {
            self.mode = Mode::Paused;
        }
    }

    /// Work for the learner's rules, with the ticket to deliver it under.
    pub fn job(&self) -> Option<((u64, usize), Job)> {
        self.runs
            .iter()
            .enumerate()
            .find_map(|(index, run)| Some(((self.epoch, index), run.job()?)))
    }

    pub fn wants(&self, (epoch, _): (u64, usize)) -> bool {
        epoch == self.epoch
    }

    /// Takes the ticks of a job that is still wanted, and shows `watch` each.
    pub fn deliver(
        &mut self,
        (_, index): (u64, usize),
        delivery: Delivery,
        watch: impl FnMut(&State),
    ) {
        let following = self.flown && self.stale.is_none() && self.tick == self.runs[index].last();
        self.runs[index].deliver(delivery, watch);
        if following && self.mode != Mode::Playing {
            self.tick = self.runs[index].last();
        }
        if self.runs.iter().all(|run| run.waiting() == 0) {
            self.stale = None;
            self.tick = self.tick.min(*self.ticks().end());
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
        self.stale.as_ref().unwrap_or(&self.runs)
    }

    /// The run that formulas and handles speak of.
    pub fn main(&self) -> &Run {
        &self.runs()[0]
    }

    pub fn pinned(&self) -> Option<&Pinned> {
        self.pinned.as_ref()
    }

    pub fn tick(&self) -> usize {
        self.tick
    }

    /// The ticks that at least one run holds, or is waiting for.
    pub fn ticks(&self) -> RangeInclusive<usize> {
        self.main().first()
            ..=self.runs.iter().map(|run| run.last() + run.waiting()).max().unwrap_or_default()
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
