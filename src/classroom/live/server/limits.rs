//! How much anyone may ask. Past a limit comes a quick refusal.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use crate::classroom::live::protocol::Refusal;

pub const MOST_CONNECTIONS: usize = 4096;
/// Behind a proxy, a whole class comes from one address.
const MOST_CONNECTIONS_OF_ONE: usize = 1024;
/// A request counts once more for each time that it has this size.
const REQUEST_BYTES: usize = 64 << 10;

/// It fills at a steady rate, up to `most`.
pub struct Allowance {
    left: f64,
    most: f64,
    per_sec: f64,
    counted: Instant,
}

impl Allowance {
    fn new(most: f64, per_sec: f64) -> Self {
        Self { left: most, most, per_sec, counted: Instant::now() }
    }

    /// Twice what a window that is typed in asks, and enough at once for the largest workbook.
    pub fn of_a_learner() -> Self {
        Self::new(200.0, 20.0)
    }

    fn left(&mut self) -> f64 {
        self.left =
            (self.left + self.per_sec * self.counted.elapsed().as_secs_f64()).min(self.most);
        self.counted = Instant::now();
        self.left
    }

    pub fn spend_on(&mut self, bytes: usize) -> Result<(), Refusal> {
        let cost = (1 + bytes / REQUEST_BYTES) as f64;
        if self.left() < cost {
            return Err(Refusal::TooFast);
        }
        self.left -= cost;
        Ok(())
    }
}

/// Wrong codes, from each address and from all.
pub struct Guesses {
    of_each: HashMap<IpAddr, Allowance>,
    of_all: Allowance,
}

impl Default for Guesses {
    fn default() -> Self {
        Self { of_each: HashMap::new(), of_all: Allowance::new(200.0, 2.0) }
    }
}

impl Guesses {
    pub fn allow(&mut self, peer: IpAddr) -> Result<(), Refusal> {
        self.of_each.retain(|_, allowance| allowance.left() < allowance.most);
        let own = self.of_each.get(&peer).map_or(1.0, |allowance| allowance.left);
        if own.min(self.of_all.left()) < 1.0 { Err(Refusal::TooFast) } else { Ok(()) }
    }

    pub fn count(&mut self, peer: IpAddr) {
        self.of_each.entry(peer).or_insert_with(|| Allowance::new(20.0, 0.5)).left -= 1.0;
        self.of_all.left -= 1.0;
    }
}

/// Each connection holds a clone of its address's `Arc`.
#[derive(Default)]
pub struct Connections(HashMap<IpAddr, Arc<()>>);

impl Connections {
    pub fn admit(&mut self, peer: IpAddr) -> Option<Arc<()>> {
        self.0.retain(|_, held| Arc::strong_count(held) > 1);
        let open: usize = self.0.values().map(|held| Arc::strong_count(held) - 1).sum();
        let held = self.0.entry(peer).or_default();
        (open < MOST_CONNECTIONS && Arc::strong_count(held) <= MOST_CONNECTIONS_OF_ONE)
            .then(|| Arc::clone(held))
    }
}
