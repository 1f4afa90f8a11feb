use std::ops::RangeInclusive;

use super::clock::Clock;
use super::{Awaited, Job, Plan, Run, State};
use crate::keys::Keys;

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
    /// The job that is out, with the index of its run.
    awaited: Option<(usize, Box<dyn Awaited>)>,
}

impl Timeline {
    /// Paused at tick 0, with the sliders at `values`.
    pub fn new(plan: Plan, values: Vec<f64>) -> Self {
        Self {
            runs: plan.runs(&values),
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
            awaited: None,
        }
    }

    pub fn apply(&mut self, command: Command) {
        if matches!(command, Command::Fly | Command::Veil(_)) {
            self.awaited = None;
            self.stale = None;
        }
        match command {
            Command::Play => {
                if self.tick >= *self.ticks().end() {
                    self.tick = 0;
                }
                self.mode = Mode::Playing;
            }
            Command::Pause => self.mode = Mode::Paused,
            Command::Seek(tick) => self.pause_at(tick),
            Command::Restart => {
                if std::mem::take(&mut self.flown) {
                    self.awaited = None;
                    self.stale = None;
                    self.runs = self.plan.runs(&self.values);
                }
                self.pause_at(0);
            }
            Command::Fly => {
                self.runs.iter_mut().for_each(|run| run.truncate(self.tick));
                // The sliders may have moved since the tick that the flight goes on from.
                self.set_from_now(&self.values.iter().copied().enumerate().collect::<Vec<_>>());
                self.mode = Mode::Flying;
                self.flown = true;
                self.taps = Keys::NONE;
            }
            Command::Slowdown(slowdown) => self.slowdown = slowdown.max(1),
            Command::Set(changes) if self.mode != Mode::Flying => {
                self.set_throughout(&changes);
            }
            Command::Set(changes) | Command::SetFromNow(changes) => self.set_from_now(&changes),
            Command::Veil(tick) => {
                self.runs.iter_mut().for_each(|run| run.truncate(tick));
                self.mode = Mode::Paused;
            }
            Command::Pin => {
                self.pinned = Some(Pinned { runs: self.runs.clone(), values: self.values.clone() });
            }
            Command::Unpin => self.pinned = None,
            Command::Reset => *self = Self::new(self.plan.clone(), self.plan.values.clone()),
        }
        let ticks = self.ticks();
        self.tick = self.tick.clamp(*ticks.start(), *ticks.end());
    }

    fn pause_at(&mut self, tick: usize) {
        self.tick = tick;
        self.mode = Mode::Paused;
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

    fn set_throughout(&mut self, changes: &[(usize, f64)]) {
        changes.iter().for_each(|&(param, value)| self.values[param] = value);
        self.awaited = None;
        if self.stale.is_none() && self.plan.variants.iter().any(|variant| variant.learners) {
            self.stale = Some(self.runs.clone());
        }
        if !self.flown {
            self.runs = self.plan.runs(&self.values);
            return;
        }
        for (run, variant) in self.runs.iter_mut().zip(&self.plan.variants) {
            let followed = changes.iter().copied().filter(|&(param, _)| variant.follows(param));
            *run = run.redone(&followed.collect::<Vec<_>>());
        }
    }

    /// Lets one frame's time pass. `held` are the keys that are down now, and `tapped` those that
    /// went down during the frame: a tap waits for the next tick, however soon it is released.
    /// `watch` is shown each new tick of the main run.
    pub fn advance(
        &mut self,
        elapsed_secs: f64,
        held: Keys,
        tapped: Keys,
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
        let waiting = self.runs.iter().map(|run| run.waiting()).max().unwrap_or_default();
        let left = if self.plan.is_timed() {
            self.plan.ticks.saturating_sub(self.tick + waiting)
        } else {
            usize::MAX
        };
        // Slow rules slow the flight down, rather than leave the keys further and further behind.
        for _ in 0..due.min(left).min(MOST_WAITING.saturating_sub(waiting)) {
            let keys = held | std::mem::take(&mut self.taps);
            self.runs.iter_mut().for_each(|run| run.step(keys));
            if self.main().waiting() == 0 {
                watch(self.main().head());
            }
        }
        self.tick = self.runs.iter().map(|run| run.last()).max().unwrap_or_default();
        if due >= left || self.runs.iter().any(|run| run.fault().is_some()) {
            self.mode = Mode::Paused;
        }
    }

    /// Takes the ticks that have come from the learner's rules, and shows `watch` each. Then it gives
    /// `send` the next job, if there is one. It never waits.
    pub fn exchange<A: Awaited + 'static>(
        &mut self,
        send: impl FnOnce(Job) -> A,
        watch: impl FnMut(&State),
    ) {
        if let Some((index, awaited)) = &self.awaited {
            let Some(delivery) = awaited.poll() else { return };
            let run = &mut self.runs[*index];
            let is_following = self.flown && self.stale.is_none() && self.tick == run.last();
            run.deliver(delivery, watch);
            if is_following && self.mode != Mode::Playing {
                self.tick = run.last();
            }
            self.settle();
        }
        let job = self.runs.iter().enumerate().find_map(|(index, run)| Some((index, run.job()?)));
        self.awaited = job.map(|(index, job)| (index, Box::new(send(job)) as Box<dyn Awaited>));
    }

    /// For when the learner's rules cannot be run. Their runs stay as far as they have got.
    pub fn abandon(&mut self) {
        self.awaited = None;
        self.runs.iter_mut().for_each(Run::abandon);
        self.settle();
    }

    fn settle(&mut self) {
        if !self.is_waiting() {
            self.stale = None;
            self.tick = self.tick.min(*self.ticks().end());
        }
    }

    /// Whether some run lacks ticks that have been asked for.
    pub fn is_waiting(&self) -> bool {
        self.runs.iter().any(|run| run.waiting() > 0)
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
