use std::mem::discriminant;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::clock::Clock;
use super::{Awaited, Delivery, Event, Job, Plan, Run, SceneInfo, State};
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

/// A program's code has changed.
#[derive(Clone, Copy, Debug)]
struct Edit {
    /// The tick to return to, if some version of the code does not get that far.
    tick: usize,
    /// The code may be half typed, so a run that fails does not yet replace the one that is shown.
    is_tentative: bool,
}

/// Runs side by side, and the one tick that every view of them shows.
#[derive(Debug)]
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
    /// The same, of the pointer and of buttons.
    events: Vec<Event>,
    /// What was shown before a change, while the runs that replace it are being delivered.
    stale: Option<Vec<Run>>,
    /// The jobs that are out, each with the index of its run.
    awaited: Vec<(usize, Box<dyn Awaited>)>,
    /// Changes that wait for a program's replay to answer once. Else a drag would cancel every replay.
    deferred: Option<Vec<(usize, f64)>>,
    edit: Option<Edit>,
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
            awaited: Vec::new(),
            deferred: None,
            edit: None,
            events: Vec::new(),
        }
    }

    pub fn apply(&mut self, command: Command) {
        if command == Command::Fly
            && self.runs.iter().any(|run| run.has_failed() && !run.has_begun())
        {
            return;
        }
        if matches!(command, Command::Fly | Command::Veil(_)) {
            self.redo();
            self.awaited.clear();
            self.stale = None;
        }
        if !matches!(command, Command::Slowdown(_) | Command::Pause) {
            self.edit = None;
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
                    self.awaited.clear();
                    self.stale = None;
                    self.deferred = None;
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
                self.events.clear();
            }
            Command::Slowdown(slowdown) => self.slowdown = slowdown.max(1),
            Command::Set(changes) if self.mode != Mode::Flying => self.set_throughout(&changes),
            Command::Set(changes) | Command::SetFromNow(changes) => self.set_from_now(&changes),
            Command::Veil(tick) => {
                self.runs.iter_mut().for_each(|run| run.truncate(tick));
                self.mode = Mode::Paused;
            }
            Command::Pin => {
                self.pinned =
                    Some(Pinned { runs: self.runs().to_vec(), values: self.values.clone() });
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
        self.deferred.get_or_insert_default().extend(changes);
        if self.awaited.iter().all(|&(index, _)| self.runs[index].has_begun()) {
            self.redo();
        }
    }

    /// Makes the runs again, if a change has been deferred.
    fn redo(&mut self) {
        let Some(changes) = self.deferred.take() else { return };
        let redone = |(run, variant): (&Run, &super::Variant)| {
            let followed: Vec<_> =
                changes.iter().copied().filter(|&(param, _)| variant.follows(param)).collect();
            run.redone(&self.plan.scene, &followed, self.plan.ticks)
        };
        let runs = if self.flown {
            self.runs.iter().zip(&self.plan.variants).map(redone).collect()
        } else {
            self.plan.runs(&self.values)
        };
        let old = std::mem::replace(&mut self.runs, runs);
        self.awaited.clear();
        if self.stale.is_none() && self.is_waiting() {
            self.stale = Some(old);
        }
    }

    /// Plays the same keys on another program, to the same tick.
    pub fn recode(&mut self, scene: Arc<SceneInfo>) {
        self.plan.scene = scene;
        self.edit =
            Some(Edit { tick: self.edit.map_or(self.tick, |edit| edit.tick), is_tentative: true });
        self.mode = Mode::Paused;
        self.set_throughout(&[]);
    }

    /// The code is as the learner means it, so its run is shown even if that fails.
    pub fn confirm_code(&mut self) {
        if let Some(edit) = &mut self.edit {
            edit.is_tentative = false;
            self.settle();
        }
    }

    /// For the next tick that is flown.
    pub fn send(&mut self, event: Event) {
        // Of the pointer's places during one tick, only the last counts.
        let is_a_move = matches!(event, Event::Point(_) | Event::Drag(_));
        self.events.pop_if(|last| is_a_move && discriminant(last) == discriminant(&event));
        self.events.push(event);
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
            let held = self.runs().iter().map(|run| run.last()).max().unwrap_or_default();
            self.tick = (self.tick + due).min(held.max(self.tick));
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
            let events = std::mem::take(&mut self.events);
            self.runs.iter_mut().for_each(|run| run.step_with(keys, &events));
            if self.main().waiting() == 0
                && let Some(head) = self.main().head()
            {
                watch(head);
            }
        }
        self.tick = self.runs.iter().map(|run| run.last()).max().unwrap_or_default();
        if due >= left || self.has_failed() || self.main().ending().is_some() {
            self.mode = Mode::Paused;
        }
    }

    /// Takes the ticks that have come from the worker, and shows `watch` each state. Then it gives
    /// `send` the next jobs. It never waits.
    pub fn exchange<A: Awaited + 'static>(
        &mut self,
        mut send: impl FnMut(Job) -> A,
        mut watch: impl FnMut(&State),
    ) {
        let awaited = self.awaited.len();
        for (index, job) in std::mem::take(&mut self.awaited) {
            let Some(delivery) = job.poll() else {
                self.awaited.push((index, job));
                continue;
            };
            let run = &mut self.runs[index];
            let is_following = self.flown
                && self.stale.is_none()
                && self.edit.is_none()
                && self.tick == run.last()
                && (self.mode == Mode::Flying || run.waiting() <= MOST_WAITING);
            run.deliver(delivery, &mut watch);
            if is_following && self.mode != Mode::Playing {
                self.tick = run.last();
            }
        }
        if self.awaited.len() < awaited {
            self.settle();
            if self.awaited.is_empty() {
                self.redo();
            }
        }
        // The worker holds several programs at once, but the rules of only one run.
        let most = if self.plan.scene.program().is_some() { self.runs.len() } else { 1 };
        for (index, run) in self.runs.iter().enumerate() {
            let is_free =
                self.awaited.len() < most && self.awaited.iter().all(|&(busy, _)| busy != index);
            if is_free
                && self.deferred.is_none()
                && let Some(job) = run.job()
            {
                self.awaited.push((index, Box::new(send(job))));
            }
        }
    }

    /// For whoever waits for each job, in place of [`Self::exchange`]. It comes with the index of its run.
    pub fn next_job(&self) -> Option<(usize, Job)> {
        self.runs.iter().enumerate().find_map(|(index, run)| Some((index, run.job()?)))
    }

    pub fn deliver(&mut self, index: usize, delivery: Delivery) {
        self.runs[index].deliver(delivery, |_| {});
        self.settle();
    }

    /// For when the learner's rules cannot be run. Their runs stay as far as they have got.
    pub fn abandon(&mut self) {
        self.awaited.retain(|&(index, _)| !self.plan.variants[index].learners);
        for (run, variant) in self.runs.iter_mut().zip(&self.plan.variants) {
            if variant.learners {
                run.abandon();
            }
        }
        self.settle();
    }

    /// Shows the new runs, once they have got as far as the cursor.
    fn settle(&mut self) {
        let tick = self.edit.map_or(self.tick, |edit| edit.tick);
        let is_fit = |run: &Run| {
            let is_withheld = run.has_failed()
                && self.edit.is_some_and(|edit| edit.is_tentative || !run.has_begun());
            let is_there = run.has_begun() && run.head().is_none() && run.last() >= tick;
            !is_withheld && (is_there || !run.is_waiting())
        };
        if self.runs.iter().all(is_fit) {
            self.stale = None;
            self.tick = tick.clamp(*self.ticks().start(), *self.ticks().end());
        }
    }

    fn has_failed(&self) -> bool {
        self.runs.iter().any(|run| run.has_failed())
    }

    /// Whether some run lacks ticks that have been asked for.
    pub fn is_waiting(&self) -> bool {
        self.deferred.is_some() || self.runs.iter().any(Run::is_waiting)
    }

    /// The main run as the last change made it, which may not be fit to show.
    pub fn newest(&self) -> &Run {
        &self.runs[0]
    }

    /// Whether the runs that are shown are from before the last change.
    pub fn is_stale(&self) -> bool {
        self.stale.is_some() || self.deferred.is_some()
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
        let runs = if self.has_failed() { self.runs() } else { &self.runs };
        self.main().first()
            ..=runs.iter().map(|run| run.last() + run.waiting()).max().unwrap_or_default()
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
