//! Produces a program's run. Python's state cannot be copied, so every tick's drawing is kept, and a run
//! that is to go on differently is first played again from tick 0.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::DVec2;

use super::drawing::{self, Drawn};
use super::{DEFAULT_SIZE, Killed, Opening, Program, ProgramJob, Reel, Still, constants};
use crate::sim::run::{FORGET_TICKS, HISTORY_TICKS, fresh_id};
use crate::sim::{Ending, Problem, Recording};

const MOST_JOB_TICKS: usize = 3600;
/// No more ticks than this are awaited while a program is being played.
const FEW_TICKS: usize = 16;
/// Of drawings and variables. Past this, the history is shorter.
const MOST_BYTES: usize = 88 << 20;
const MOST_PRINTED_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Default)]
pub struct Film {
    program: Arc<Program>,
    learners: bool,
    /// Tells the worker which of its programs this is.
    id: u64,
    /// The tick that the worker is ready to make. It lags while the worker catches up.
    next_tick: usize,
    backdrop: Vec<u8>,
    /// One for each tick of the recording, or none until the first has come.
    drawings: VecDeque<Arc<[u8]>>,
    bytes: usize,
    pub size: DVec2,
    /// Each with its tick.
    pub printed: VecDeque<(usize, String)>,
    pub advice: Vec<Problem>,
    recovery: Recovery,
}

/// A worker that is killed loses its job's ticks, and may not have said how far it got.
#[derive(Clone, Debug, Default)]
enum Recovery {
    #[default]
    NotNeeded,
    /// It is going through them again, and naming each.
    Seeking,
    /// It is making them again, up to the tick that killed it.
    Remaking(usize, Killed),
}

impl Film {
    pub fn new(program: Arc<Program>, learners: bool) -> Self {
        Self { program, learners, id: fresh_id(), size: DEFAULT_SIZE, ..Self::default() }
    }

    pub fn has_begun(&self) -> bool {
        !self.drawings.is_empty()
    }

    pub fn next_tick(&self) -> usize {
        self.next_tick
    }

    fn first_new_tick(&self, recording: &Recording) -> usize {
        recording.first() + self.drawings.len()
    }

    pub fn job(&self, recording: &Recording) -> Option<ProgramJob> {
        let (inputs, scene, first_tick) = (&recording.inputs, recording.scene(), self.next_tick);
        let first_new_tick = self.first_new_tick(recording);
        if recording.ending().is_some() || first_new_tick > inputs.last() {
            return None;
        }
        let end = match self.recovery {
            Recovery::Remaking(tick, _) => tick,
            _ => inputs.last() + 1,
        };
        let ticks =
            first_tick..end.min(inputs.next_change(first_tick)).min(first_tick + MOST_JOB_TICKS);
        let values = inputs.values_at(first_tick);
        let before = inputs.values_at(first_tick.saturating_sub(1));
        let changed =
            scene.params.iter().zip(values).zip(before).filter(|((_, now), before)| now != before);
        Some(ProgramJob {
            run: self.id,
            opening: (first_tick == 0).then(|| Opening {
                code: constants::rewritten(&self.program.code, |name| scene.value(name, values)),
                setup: self.program.setup.clone(),
                given: self.program.given.clone(),
                learners: self.learners,
                seed: inputs.seed,
            }),
            first_tick,
            first_new_tick,
            keys: ticks.clone().map(|tick| inputs.keys_at(tick)).collect(),
            events: inputs.events_in(&ticks).to_vec(),
            changes: changed.map(|((param, &value), _)| (param.name.to_string(), value)).collect(),
            names_ticks: ticks.len() <= FEW_TICKS || matches!(self.recovery, Recovery::Seeking),
        })
    }

    pub fn deliver(&mut self, reel: Reel, recording: &mut Recording) {
        self.next_tick = reel.next_tick;
        if let Some(killed) = reel.killed {
            return self.recover(killed, recording);
        }
        if let Some(backdrop) = reel.backdrop {
            self.backdrop = backdrop;
            self.size = reel.size.into();
        }
        let columns = recording.columns_for(&reel.names);
        for Still { drawing, values } in reel.stills {
            if !self.has_begun() {
                recording.clear();
            }
            recording.push_variables(&columns, &values, self.size);
            self.bytes += drawing.len();
            self.drawings.push_back(drawing.into());
        }
        self.printed.extend(reel.printed);
        for message in reel.advice {
            if !self.advice.contains(&message) {
                self.advice.push(message);
            }
        }
        recording.ending = reel.ending;
        if let Recovery::Remaking(tick, killed) = self.recovery.clone()
            && tick == self.next_tick
        {
            self.end(tick, killed, recording);
        }
        self.forget(recording);
    }

    fn recover(&mut self, killed: Killed, recording: &mut Recording) {
        let reached = self.first_new_tick(recording);
        match (killed.tick, &self.recovery) {
            (None, Recovery::NotNeeded) => self.recovery = Recovery::Seeking,
            (Some(tick), Recovery::NotNeeded | Recovery::Seeking)
                if tick > reached + FEW_TICKS || tick > 0 && reached == 0 =>
            {
                self.recovery = Recovery::Remaking(tick, killed);
            }
            (tick, _) => self.end(tick.unwrap_or(reached), killed, recording),
        }
    }

    fn end(&mut self, tick: usize, killed: Killed, recording: &mut Recording) {
        self.recovery = Recovery::NotNeeded;
        self.printed
            .extend((!killed.printed.is_empty()).then_some((recording.last(), killed.printed)));
        recording.ending = Some(Ending::Error { tick, why: killed.why });
    }

    fn forget(&mut self, recording: &mut Recording) {
        let too_long = self.drawings.len() > HISTORY_TICKS + FORGET_TICKS;
        if too_long || self.bytes + recording.bytes() > MOST_BYTES {
            let ticks = if too_long {
                self.drawings.len() - HISTORY_TICKS - 1
            } else {
                self.drawings.len() / 8
            };
            self.bytes -= self.drawings.drain(..ticks).map(|drawing| drawing.len()).sum::<usize>();
            recording.forget_first(ticks);
        }
        let mut printed: usize = self.printed.iter().map(|(_, text)| text.len() + 64).sum();
        while let Some((_, text)) = self.printed.pop_front_if(|_| printed > MOST_PRINTED_BYTES) {
            printed -= text.len() + 64;
        }
    }

    /// Follows `recording`, which has just been cut short.
    pub fn truncate(&mut self, recording: &Recording) {
        let kept = self.drawings.len().min(recording.ticks().count());
        self.bytes -= self.drawings.drain(kept..).map(|drawing| drawing.len()).sum::<usize>();
        self.printed.retain(|&(tick, _)| tick <= recording.last());
        self.recovery = Recovery::NotNeeded;
        if self.next_tick > recording.last() + 1 {
            self.next_tick = 0;
        }
    }

    pub fn backdrop(&self) -> impl Iterator<Item = Drawn> {
        drawing::unpack(&self.backdrop)
    }

    /// That of the tick with this `index` among those that are held.
    pub fn drawing(&self, index: usize) -> impl Iterator<Item = Drawn> {
        drawing::unpack(self.drawings.get(index).map_or(&[], |bytes| bytes))
    }
}
