use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::keys::{Key, Keys, UnknownKey};

/// A key that is held for some steps. `up:0..60` covers the steps that make ticks 1 to 60.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hold {
    pub key: Key,
    pub steps: Range<usize>,
}

impl Hold {
    /// The keys that are held on the step from `tick` to the next.
    pub fn keys_at(holds: &[Self], tick: usize) -> Keys {
        holds.iter().filter(|hold| hold.steps.contains(&tick)).map(|hold| hold.key).collect()
    }
}

#[derive(Debug, thiserror::Error)]
pub enum BadHold {
    #[error("`{0}` is not KEY:FROM..TO in whole ticks, such as up:0..60")]
    Malformed(String),
    #[error("`{0}` ends before it starts. Write the earlier tick first")]
    Backwards(String),
    #[error(transparent)]
    Key(#[from] UnknownKey),
}

impl std::str::FromStr for Hold {
    type Err = BadHold;

    fn from_str(text: &str) -> Result<Self, BadHold> {
        let malformed = || BadHold::Malformed(text.to_owned());
        let (key, steps) = text.split_once(':').ok_or_else(malformed)?;
        let (from, to) = steps.split_once("..").ok_or_else(malformed)?;
        let tick = |text: &str| text.trim().parse::<usize>().map_err(|_| malformed());
        let (key, from, to) = (key.parse()?, tick(from)?, tick(to)?);
        if from > to {
            return Err(BadHold::Backwards(text.to_owned()));
        }
        Ok(Self { key, steps: from..to })
    }
}

/// A click on the step that makes `tick`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Click {
    pub at: [f64; 2],
    pub tick: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not X,Y:TICK with a tick of 1 or more, such as 400,300:10")]
pub struct BadClick(String);

impl std::str::FromStr for Click {
    type Err = BadClick;

    fn from_str(text: &str) -> Result<Self, BadClick> {
        let read = || {
            let (at, tick) = text.split_once(':')?;
            let (x, y) = at.split_once(',')?;
            let [x, y] =
                [x, y].map(|part| part.trim().parse().ok().filter(|part: &f64| part.abs() <= 1e9));
            Some(Self { at: [x?, y?], tick: tick.trim().parse().ok().filter(|&tick| tick > 0)? })
        };
        read().ok_or_else(|| BadClick(text.to_owned()))
    }
}
