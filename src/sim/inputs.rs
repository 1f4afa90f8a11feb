use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::keys::Keys;

/// What a program can be told of, besides its keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Point([f64; 2]),
    Click([f64; 2]),
    Drag([f64; 2]),
    /// The button with this label, after `earlier` others that have the same.
    Press {
        label: String,
        earlier: usize,
    },
    /// Into the input box with this label.
    Enter {
        label: String,
        text: String,
    },
}

/// All that a run is a function of, besides its scene and its rules. It always goes back to tick 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs {
    pub seed: u64,
    /// Those that were held on the step that made each tick. Tick 0 has none.
    keys: Vec<Keys>,
    /// Each with the tick that it helped to make.
    events: Vec<(usize, Event)>,
    /// The parameters' values, each with the first tick that they made. The first is from tick 0.
    settings: Vec<(usize, Vec<f64>)>,
}

impl Inputs {
    pub fn new(seed: u64, values: Vec<f64>) -> Self {
        Self { seed, keys: vec![Keys::NONE], events: Vec::new(), settings: vec![(0, values)] }
    }

    /// The last tick that has been asked for.
    pub fn last(&self) -> usize {
        self.keys.len() - 1
    }

    pub fn push(&mut self, keys: Keys) {
        self.keys.push(keys);
    }

    /// For the last tick that has been asked for.
    pub fn add(&mut self, event: Event) {
        self.events.push((self.last(), event));
    }

    pub fn events_in(&self, ticks: &Range<usize>) -> &[(usize, Event)] {
        let [start, end] = [ticks.start, ticks.end]
            .map(|edge| self.events.partition_point(|&(tick, _)| tick < edge));
        &self.events[start..end]
    }

    pub fn keys_at(&self, tick: usize) -> Keys {
        self.keys[tick.min(self.last())]
    }

    pub fn values_at(&self, tick: usize) -> &[f64] {
        &self.settings[self.setting_at(tick)].1
    }

    /// The first tick after `tick` that has other values.
    pub fn next_change(&self, tick: usize) -> usize {
        self.settings.get(self.setting_at(tick) + 1).map_or(usize::MAX, |&(from, _)| from)
    }

    fn setting_at(&self, tick: usize) -> usize {
        self.settings.partition_point(|&(from, _)| from <= tick) - 1
    }

    pub fn set_from_now(&mut self, param: usize, value: f64) {
        let next = self.last() + 1;
        let mut values = self.values_at(next).to_vec();
        values[param] = value;
        self.settings.truncate(self.setting_at(self.last()) + 1);
        if values != self.values_at(next) {
            self.settings.push((next, values));
        }
    }

    pub fn set_throughout(&mut self, param: usize, value: f64) {
        for (_, values) in &mut self.settings {
            values[param] = value;
        }
    }

    pub fn truncate(&mut self, tick: usize) {
        self.keys.truncate(tick + 1);
        self.events.truncate(self.events.partition_point(|&(at, _)| at <= tick));
        self.settings.truncate(self.setting_at(tick) + 1);
    }
}
