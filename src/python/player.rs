//! The worker's programs, and the verdict on a step of one.

use super::protocol::{CaseResult, GoalOutcome};
use super::vm::Machine;
use super::vm::program::{Made, Session};
use super::{Problem, Source, Verdict};
use crate::lesson::StepGoal;
use crate::platform::{self, Instant};
use crate::sim::Ending;
use crate::sim::program::{ProgramJob, Reel};

const MOST_SESSIONS: usize = 8;
/// A long job is answered in parts, so that the window can draw what there is, or change its mind.
const LONGEST_PART_SECS: f64 = 0.06;
const MOST_PART_BYTES: usize = 1 << 20;
const MOST_PART_PRINTED: usize = 256 << 10;
/// Well short of the worker's own limit, so that a list that grows slowly ends with its past kept.
const MOST_MEMORY: usize = 160 << 20;

#[derive(Default)]
pub struct Player {
    /// Each with the id of its run. The last was used last.
    sessions: Vec<(u64, Session)>,
}

impl Player {
    /// `note` is told each tick before it is made, if that is wanted.
    pub fn play(
        &mut self,
        machine: &Machine<'_>,
        job: &ProgramJob,
        sources: &[Source],
        note: &dyn Fn(Option<usize>),
    ) -> Reel {
        let (started, mut reel) = (Instant::now(), Reel::default());
        let known = self
            .sessions
            .extract_if(.., |(run, _)| *run == job.run)
            .last()
            .map(|(_, session)| session);
        let mut session = if let Some(opening) = &job.opening {
            drop(known);
            self.sessions.drain(..(self.sessions.len() + 1).saturating_sub(MOST_SESSIONS));
            note(Some(0));
            match Session::open(machine, opening, sources) {
                Ok((session, made)) => {
                    reel.backdrop = Some(session.backdrop.clone());
                    self.record(machine, &session, made, job, &mut reel);
                    session
                }
                Err(why) => return Reel { ending: Some(Ending::Error { tick: 0, why }), ..reel },
            }
        } else {
            let Some(session) = known.filter(|session| session.tick + 1 == job.first_tick) else {
                return reel;
            };
            session
        };
        job.changes.iter().for_each(|(name, value)| session.set(machine, name, *value));
        let (mut events, mut bytes) = (job.events.iter().peekable(), 0);
        while let Some(&keys) =
            job.keys.get(session.tick + 1 - job.first_tick).filter(|_| reel.ending.is_none())
        {
            let tick = session.tick + 1;
            note(job.names_ticks.then_some(tick));
            let events = std::iter::from_fn(|| events.next_if(|(at, _)| *at <= tick))
                .map(|(_, event)| event.clone());
            let made = session.step(machine, keys, events.collect());
            let printed = made.printed.len() * (MOST_PART_BYTES / MOST_PART_PRINTED);
            self.record(machine, &session, made, job, &mut reel);
            bytes += printed + reel.stills.last().map_or(0, |still| still.drawing.len());
            if bytes > MOST_PART_BYTES || started.elapsed().as_secs_f64() > LONGEST_PART_SECS {
                break;
            }
        }
        reel.next_tick = session.tick + 1;
        reel.size = session.size();
        reel.names = session.names().to_vec();
        reel.advice = std::mem::take(&mut session.advice);
        self.sessions.extend(reel.ending.is_none().then_some((job.run, session)));
        reel
    }

    fn record(
        &mut self,
        machine: &Machine<'_>,
        session: &Session,
        made: Made,
        job: &ProgramJob,
        reel: &mut Reel,
    ) {
        let (Made { printed, mut problem, stopped }, tick) = (made, session.tick);
        if platform::memory_in_use() > MOST_MEMORY {
            self.sessions.clear();
        }
        if platform::memory_in_use() > MOST_MEMORY {
            problem = problem.or(Some("This was stopped, because it has filled the memory. Look for a list that only grows.".to_owned().into()));
        }
        if tick >= job.first_new_tick {
            reel.stills.push(session.still(machine));
            reel.printed.extend((!printed.is_empty()).then_some((tick, printed)));
        }
        reel.ending =
            problem.map(|why| Ending::Error { tick, why }).or(stopped.map(Ending::Stopped));
    }
}

/// Each goal is one of the verdict's cases.
pub fn judge(
    machine: &Machine<'_>,
    code: &str,
    sources: &[Source],
    goals: &[StepGoal],
    note: &dyn Fn(),
) -> Verdict {
    let mut verdict = Verdict::default();
    for goal in goals {
        let outcome = match Session::judge(machine, code, sources, goal, note) {
            Ok(outcome) => outcome,
            // The first thing that is wrong is the one to tell of.
            Err(_) if verdict.problem.is_some() => GoalOutcome::Unmet(None),
            Err(problem) => return Verdict { problem: Some(problem), ..Verdict::default() },
        };
        if let (GoalOutcome::Unmet(mistake), None) = (outcome, &verdict.problem) {
            let mistake = mistake.map(|index| &goal.wrong[index]);
            let message = mistake.map_or_else(
                || format!("This goal is not met: {}.", goal.text.trim_end_matches('.')),
                |mistake| mistake.why.clone(),
            );
            verdict.problem = Some(Problem::from(message));
            verdict.mistake = mistake.map(|mistake| mistake.id.clone());
        }
        verdict.cases.push(CaseResult {
            call: goal.text.clone(),
            yours: String::new(),
            expected: String::new(),
            passed: outcome == GoalOutcome::Met,
        });
    }
    verdict
}
