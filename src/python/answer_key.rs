//! An exercise's cases with their right answers, and putting a function to them.

use serde::{Deserialize, Serialize};

use super::vm::{Function, Machine, Outcome, Returned, Role};
use super::{Problem, explain, survey};
use crate::lesson::{Datum, Spec};

/// Cases that are drawn by chance and not shown, so that a table of answers does not pass.
const RANDOM_CASES: usize = 40;

/// It is worked out once.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct AnswerKey {
    pub spec: Spec,
    /// Those that are shown come first.
    pub cases: Vec<Case>,
    /// What each wrong program does, once an answer has failed.
    #[serde(skip)]
    pub mistakes: Option<Vec<Behaviour>>,
    /// The same for several at once, once an answer has needed pointing at.
    #[serde(skip)]
    pub blends: Option<Vec<Behaviour>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub args: Vec<Datum>,
    pub expected: Datum,
}

/// What a program that makes some of the exercise's mistakes gives on each case.
#[derive(PartialEq)]
pub struct Behaviour {
    /// Their indices.
    pub mistakes: Vec<usize>,
    pub outcomes: Vec<Outcome>,
}

/// What a function did on one case.
#[derive(Clone)]
pub struct Trial {
    pub outcome: Outcome,
    /// It returned nothing, and left its arguments as they were.
    pub idle: bool,
    pub passed: bool,
}

pub fn close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-7 * (1.0 + a.abs().min(b.abs()))
}

/// Runs functions for one exercise.
pub struct Tester<'a> {
    pub machine: &'a Machine<'a>,
    pub spec: &'a Spec,
    /// Called before each call into Python.
    pub note: &'a dyn Fn(),
    accept: Option<Function>,
}

impl<'a> Tester<'a> {
    /// A problem is one of the exercise's own.
    pub fn new(
        machine: &'a Machine<'a>,
        spec: &'a Spec,
        note: &'a dyn Fn(),
    ) -> Result<Self, Problem> {
        let mut tester = Self { machine, spec, note, accept: None };
        tester.accept =
            spec.accept.as_ref().map(|code| tester.load_named(code, "accept")).transpose()?;
        Ok(tester)
    }

    /// The exercise's function, as `code` defines it.
    pub fn load(&self, code: &str) -> Result<Function, Problem> {
        self.load_named(code, &self.spec.name)
    }

    fn load_named(&self, code: &str, name: &str) -> Result<Function, Problem> {
        (self.note)();
        self.machine
            .load(code, Role::Answer)?
            .function(name)
            .ok_or_else(|| survey::missing(code, name))
    }

    pub fn call(&self, function: &Function, args: &[Datum]) -> Returned {
        (self.note)();
        self.machine.call(function, args, self.spec.in_place)
    }

    pub fn trial(&self, function: &Function, Case { args, expected }: &Case) -> Trial {
        let Returned { outcome, idle } = self.call(function, args);
        let passed = outcome.as_ref().is_ok_and(|yours| match &self.accept {
            None => yours.matches(expected, &close),
            Some(accept) => {
                let args = [Datum::List(args.clone()), yours.clone(), expected.clone()];
                self.machine.call(accept, &args, None).outcome == Ok(Datum::Bool(true))
            }
        });
        Trial { outcome, idle, passed }
    }

    pub fn outcomes(&self, function: &Function, cases: &[Case]) -> Vec<Outcome> {
        cases.iter().map(|case| self.call(function, &case.args).outcome).collect()
    }

    /// The arguments of `count` more cases, by the exercise's `random`.
    pub fn draw(&self, count: usize) -> Result<Vec<Vec<Datum>>, Problem> {
        let code = format!("from random import *\ndef draw(): return ({})", self.spec.random);
        let (draw, wanted) = (self.load_named(&code, "draw")?, self.spec.args.len());
        let one = |_| {
            (self.note)();
            match self.machine.call(&draw, &[], None).outcome {
                Ok(Datum::List(args)) if args.len() == wanted => Ok(args),
                Ok(_) => Err(format!("`random` must give a list of {wanted} arguments.").into()),
                Err(raised) => Err(explain::exception(&raised)),
            }
        };
        (0..count).map(one).collect()
    }

    pub fn case(&self, solution: &Function, args: Vec<Datum>) -> Result<Case, Problem> {
        let expected =
            self.call(solution, &args).outcome.map_err(|raised| explain::exception(&raised))?;
        Ok(Case { args, expected })
    }

    pub fn answer_key(&self) -> Result<AnswerKey, Problem> {
        let (spec, drawn) = (self.spec, self.draw(RANDOM_CASES)?);
        let solution = self.load(&spec.solution)?;
        let all = spec.cases.iter().chain(&spec.hidden).cloned().chain(drawn);
        let cases = all.map(|args| self.case(&solution, args)).collect::<Result<_, _>>()?;
        Ok(AnswerKey { spec: spec.clone(), cases, mistakes: None, blends: None })
    }

    /// What each of the exercise's wrong programs does.
    pub fn mistakes(&self, cases: &[Case]) -> Result<Vec<Behaviour>, Problem> {
        let behaviour = |index: usize| {
            let outcomes = self.outcomes(&self.load(&self.spec.wrong[index].code)?, cases);
            Ok(Behaviour { mistakes: vec![index], outcomes })
        };
        (0..self.spec.wrong.len()).map(behaviour).collect()
    }
}

impl AnswerKey {
    /// Whether `trial` is what `behaviour` does on the case at `index`.
    pub fn is_alike(&self, index: usize, trial: &Trial, behaviour: &Behaviour) -> bool {
        match (&trial.outcome, &behaviour.outcomes[index]) {
            (_, Ok(theirs))
                if trial.passed && theirs.matches(&self.cases[index].expected, &close) =>
            {
                true
            }
            (Ok(yours), Ok(theirs)) if yours.matches(theirs, &close) => true,
            // Where several answers are right, a list is also the same as its reverse.
            (Ok(Datum::List(yours)), Ok(theirs)) if self.spec.accept.is_some() => {
                Datum::List(yours.iter().rev().cloned().collect()).matches(theirs, &close)
            }
            (Err(yours), Err(theirs)) => yours.kind == theirs.kind,
            _ => false,
        }
    }

    /// The first of `behaviours` that `trials` are like on every case.
    pub fn recognise<'b>(
        &self,
        trials: &[Trial],
        behaviours: &'b [Behaviour],
    ) -> Option<&'b Behaviour> {
        // An error of the same kind on every case says too little to tell one slip from another.
        let telling = trials.iter().any(|trial| trial.outcome.is_ok());
        let fits = |behaviour: &&Behaviour| {
            trials.iter().enumerate().all(|(index, trial)| self.is_alike(index, trial, behaviour))
        };
        behaviours.iter().find(fits).filter(|_| telling)
    }

    /// The places of the arguments that are lists.
    pub fn list_args(&self) -> Vec<usize> {
        (0..self.spec.args.len())
            .filter(|&place| self.cases[0].args[place].items().is_some())
            .collect()
    }
}
