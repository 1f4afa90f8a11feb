//! A task that the simulation judges.

use super::check::{self, Fault};
use super::source::{self, When};
use super::{Lab, Span, markdown};
use crate::sim::expr::Expr;
use crate::sim::{Hold, Plan, Run};

#[derive(Debug)]
pub struct Challenge {
    pub task: Vec<Span>,
    /// Shown once it is solved.
    pub why: Vec<Span>,
    pub goals: Vec<Goal>,
    /// The values that its known solution gives to parameters.
    pub settings: Vec<(usize, f64)>,
    /// The keys that its known solution holds. With none, the learner may not fly either.
    pub holds: Vec<Hold>,
}

#[derive(Debug)]
pub struct Goal {
    pub text: String,
    pub(super) test: Expr,
    when: When,
    from: usize,
}

impl Goal {
    /// Whether it is met, as far as can be told by `tick`. `end` is the tick on which the challenge ends.
    pub fn met(&self, run: &Run, tick: usize, end: usize) -> Option<bool> {
        let end = run.end(end);
        let mut so_far = (self.from..=tick.min(end)).map(|tick| self.test.holds(run, tick));
        let ended = tick >= end;
        match self.when {
            When::End => ended.then(|| self.test.holds(run, end)),
            When::Ever if so_far.any(|holds| holds) => Some(true),
            When::Ever => ended.then_some(false),
            When::Always if so_far.any(|holds| !holds) => Some(false),
            When::Always => ended.then_some(true),
        }
    }
}

impl Challenge {
    pub(super) fn parse(source: &source::Lab, plan: &Plan) -> Result<Self, Fault> {
        let scene = &plan.scene;
        let (Some(task), Some(solution), false) =
            (&source.task, &source.solution, source.goals.is_empty())
        else {
            return Err("a challenge needs a `task`, some `goals` and a `solution`".into());
        };
        let goal = |goal: &source::Goal| {
            Ok(Goal {
                text: goal.text.clone(),
                test: check::expression(&goal.test, scene)?,
                when: goal.when,
                from: check::whole("from", goal.from.as_ref(), 0.0, [0.0, plan.ticks as f64])?,
            })
        };
        Ok(Self {
            task: markdown::inline(task),
            why: markdown::inline(source.why.as_deref().unwrap_or_default()),
            goals: check::each(&source.goals, goal)?,
            settings: check::settings(&solution.set, scene)?,
            holds: check::parsed(&solution.hold)?,
        })
    }

    /// The first goal that `run` has not met by `tick`.
    pub fn unmet(&self, run: &Run, tick: usize, end: usize) -> Option<&Goal> {
        self.goals.iter().find(|goal| goal.met(run, tick, end) != Some(true))
    }

    pub fn solution_run(&self, lab: &Lab) -> Run {
        let mut plan = lab.plan.clone();
        self.settings.iter().for_each(|&(param, value)| plan.values[param] = value);
        if !self.holds.is_empty() {
            plan.holds.clone_from(&self.holds);
        }
        plan.runs(&plan.values).swap_remove(0)
    }

    /// The known solution, for the teacher.
    pub fn solution_in_words(&self, lab: &Lab) -> String {
        let params = &lab.plan.scene.params;
        let settings = self.settings.iter().map(|&(param, value)| {
            format!("{} = {}", params[param].label(), params[param].show(value))
        });
        let holds = self.holds.iter().map(|Hold { key, steps }| {
            format!("{} from tick {} to {}", key.control_name(), steps.start, steps.end)
        });
        settings.chain(holds).collect::<Vec<_>>().join(", ")
    }
}
