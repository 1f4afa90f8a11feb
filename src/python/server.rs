//! The worker: it takes one request at a time, and tells the line before each call into Python.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::judge::{self, Outcome, Trial};
use super::protocol::{AnswerKeys, Flight, Ran, Request, Source, Verdict};
use super::rules::{self, Mixed};
use super::vm::{Function, MOST_STEPS, Machine, Python};
use super::{Problem, explain};
use crate::lesson::{Datum, Mistake, Spec};
use crate::physics::RuleError;
use crate::platform::{Instant, WorkerEnd};
use crate::sim::{Delivery, Job};

/// Cases that are not shown, so that a table of answers does not pass.
const HIDDEN_CASES: usize = 40;
/// A long job is answered in parts, so that the window can draw what there is.
const LONGEST_PART_SECS: f64 = 0.25;
const MOST_KEYS: usize = 32;

/// What an exercise's own programs do. It is worked out once.
#[derive(PartialEq, Serialize, Deserialize)]
struct Key {
    spec: Spec,
    cases: Vec<Vec<Datum>>,
    expected: Vec<Datum>,
    /// What its wrong programs do, once an answer has failed.
    #[serde(skip)]
    behaviours: Option<Vec<Vec<Outcome>>>,
}

struct Server<'a> {
    machine: &'a Machine<'a>,
    end: &'a RefCell<WorkerEnd>,
    keys: &'a mut Vec<Key>,
    flying: &'a mut Option<Flying>,
}

/// The sources that are loaded for flying, so that their variables last from job to job.
struct Flying {
    sources: Vec<Source>,
    /// What is wrong with each rule that does not load. It stops only a run that calls it.
    faults: HashMap<String, RuleError>,
}

/// Starts Python, and gives what answers each question at this `end` of the line.
pub fn server(end: WorkerEnd) -> Option<impl FnMut(&str)> {
    let end = Rc::new(RefCell::new(end));
    let python = Python::start(&end)?;
    let (mut keys, mut flying) = (Vec::new(), None);
    Some(move |question: &str| {
        let answer = python.enter(|machine| {
            let mut server = Server { machine, end: &end, keys: &mut keys, flying: &mut flying };
            match serde_json::from_str(question)? {
                Request::Run { code } => serde_json::to_string(&server.run(&code)),
                Request::Check { spec, sources } => {
                    let verdict = server.check(&spec, &sources).unwrap_or_else(|problem| {
                        let message =
                            format!("The exercise itself is at fault. {}", problem.in_words());
                        Verdict { problem: Some(message.into()), ..Verdict::default() }
                    });
                    serde_json::to_string(&verdict)
                }
                Request::Prepare { specs } => serde_json::to_string(&server.prepare(&specs)),
                Request::Adopt(AnswerKeys(keys)) => {
                    server.keys.extend(keys.iter().flat_map(|key| serde_json::from_str(key)));
                    serde_json::to_string(&Ran::default())
                }
                Request::Fly { sources, job } => {
                    serde_json::to_string(&Flight(server.fly(sources, *job)))
                }
            }
        });
        match answer {
            Ok(answer) => end.borrow_mut().answer(&answer.unwrap_or_default()),
            Err(progress) => end.borrow_mut().give_up(&progress),
        }
    })
}

impl Server<'_> {
    fn note(&self, function: &str) {
        // The note of the function that has run out of steps must be the last.
        if !self.machine.has_run_out() {
            self.end.borrow_mut().note(function);
        }
    }

    fn reset(&mut self) {
        *self.flying = None;
        self.machine.reset();
    }

    fn run(&mut self, code: &str) -> Ran {
        self.reset();
        self.note("code");
        self.machine.allow_steps(4 * MOST_STEPS);
        let (functions, problem) = match self.machine.load(code, true) {
            Ok(module) => (module.functions(), None),
            Err(problem) => (Vec::new(), Some(problem)),
        };
        Ran { output: self.machine.take_output(), problem, functions }
    }

    /// Loads `source` and links what it provides. Its lines are blamed only if `blamed`.
    fn link(&self, source: &Source, blamed: bool) -> Result<(), Problem> {
        let module = self.machine.load(&source.code, blamed)?;
        for name in &source.provides {
            let function =
                module.function(name).ok_or_else(|| missing(name, &module.functions()))?;
            self.machine.link(name, function);
        }
        module.defer_to_links(source.provides.iter().chain(&source.hides));
        Ok(())
    }

    /// Only what the source of the function `name` prints is kept, and only its lines are blamed.
    fn link_for_check(&mut self, sources: &[Source], name: &String) -> Result<(), Problem> {
        self.reset();
        let (own, others): (Vec<_>, Vec<_>) =
            sources.iter().partition(|source| source.provides.contains(name));
        others.into_iter().chain(own).try_for_each(|source| {
            self.machine.take_output();
            self.note(name);
            self.link(source, source.provides.contains(name))
        })
    }

    /// In the place of a rule that does not load goes one that raises an error.
    fn link_for_flying(&mut self, sources: Vec<Source>) -> Flying {
        self.reset();
        let mut faults = HashMap::new();
        for source in &sources {
            self.note(source.provides.first().map_or("", String::as_str));
            let Err(problem) = self.link(source, true) else { continue };
            for name in &source.provides {
                let stand_in = format!("def {name}(*args, **named): raise RuntimeError");
                _ = self.link(&Source::of(name, &stand_in), false);
                faults.insert(name.clone(), problem.clone().of_rule(name));
            }
        }
        Flying { sources, faults }
    }

    /// A problem is one of the exercise's own.
    fn check(&mut self, spec: &Spec, sources: &[Source]) -> Result<Verdict, Problem> {
        let index = self.key(spec)?;
        if let Err(problem) = self.link_for_check(sources, &spec.name) {
            let output = self.machine.take_output();
            return Ok(Verdict { problem: Some(problem), output, ..Verdict::default() });
        }
        let (key, function) = (&self.keys[index], self.machine.linked(&spec.name));
        let accept = spec.accept.as_ref();
        let accept =
            accept.and_then(|code| self.machine.load(code, false).ok()?.function("accept"));
        let (mut trials, mut output) = (Vec::new(), String::new());
        for (args, expected) in key.cases.iter().zip(&key.expected) {
            self.note(&spec.name);
            let (outcome, idle) = self.machine.call(&function, args, spec.in_place);
            if self.machine.has_run_out() {
                return Ok(Verdict::default());
            }
            let passed = outcome.as_ref().is_ok_and(|yours| match &accept {
                None => yours.matches(expected, &judge::close),
                Some(accept) => {
                    let args = [Datum::List(args.clone()), yours.clone(), expected.clone()];
                    self.machine.call(accept, &args, None).0 == Ok(Datum::Bool(true))
                }
            });
            trials.push(Trial { args, expected, outcome, idle, passed });
            if trials.len() == spec.cases.len() {
                output = self.machine.take_output();
            }
        }
        // An argument that is never changed is no answer, even where it happens to be the right one.
        if trials.iter().all(|trial| trial.idle) {
            for trial in &mut trials {
                (trial.outcome, trial.passed) = (Ok(Datum::Nothing), false);
            }
        }
        let mut behaviours = None;
        if key.behaviours.is_none() && trials.iter().any(|trial| !trial.passed) {
            self.machine.reset();
            let behaviour = |mistake: &Mistake| {
                Ok(self.outcomes(spec, &self.own(spec, &mistake.code, &spec.name)?, &key.cases))
            };
            behaviours =
                Some(spec.wrong.iter().map(behaviour).collect::<Result<Vec<_>, Problem>>()?);
        }
        let known = behaviours.as_deref().or(key.behaviours.as_deref()).unwrap_or_default();
        let verdict = judge::verdict(spec, &trials, known, output);
        if behaviours.is_some() && !self.machine.has_run_out() {
            self.keys[index].behaviours = behaviours;
        }
        Ok(verdict)
    }

    /// The function `name` of one of the exercise's own programs.
    fn own(&self, spec: &Spec, code: &str, name: &str) -> Result<Function, Problem> {
        self.note(&spec.name);
        let module = self.machine.load(code, true)?;
        module.function(name).ok_or_else(|| missing(name, &module.functions()).into())
    }

    fn outcomes(&self, spec: &Spec, function: &Function, cases: &[Vec<Datum>]) -> Vec<Outcome> {
        let call = |args: &Vec<Datum>| {
            self.note(&spec.name);
            self.machine.call(function, args, spec.in_place).0
        };
        cases.iter().map(call).collect()
    }

    /// The index of the exercise's key.
    fn key(&mut self, spec: &Spec) -> Result<usize, Problem> {
        if let Some(index) = self.keys.iter().position(|key| key.spec == *spec) {
            return Ok(index);
        }
        self.reset();
        let load = |code: &str, name: &str| self.own(spec, code, name);
        let outcomes =
            |function: &Function, cases: &[Vec<Datum>]| self.outcomes(spec, function, cases);
        let whole = |outcomes: Vec<Outcome>| {
            outcomes
                .into_iter()
                .collect::<Result<Vec<_>, _>>()
                .map_err(|raised| explain::exception(&raised))
        };

        let draw =
            load(&format!("from random import *\ndef draw(): return ({})", spec.random), "draw")?;
        let mut cases = spec.cases.clone();
        for args in whole(outcomes(&draw, &vec![Vec::new(); HIDDEN_CASES]))? {
            let args = args.items().filter(|args| args.len() == spec.args.len());
            cases.push(
                args.ok_or(format!("`random` must give a list of {} arguments.", spec.args.len()))?
                    .to_vec(),
            );
        }
        let expected = whole(outcomes(&load(&spec.solution, &spec.name)?, &cases))?;
        spec.accept.as_ref().map(|code| load(code, "accept")).transpose()?;
        self.keys.drain(..self.keys.len().saturating_sub(MOST_KEYS));
        self.keys.push(Key { spec: spec.clone(), cases, expected, behaviours: None });
        Ok(self.keys.len() - 1)
    }

    /// A key that JSON cannot carry whole, such as one with an infinity in it, is left out.
    fn prepare(&mut self, specs: &[Spec]) -> AnswerKeys {
        let write = |spec: &Spec| {
            let index = self.key(spec).ok()?;
            let text = serde_json::to_string(&self.keys[index]).ok()?;
            (serde_json::from_str::<Key>(&text).ok()? == self.keys[index]).then_some(text)
        };
        AnswerKeys(specs.iter().filter_map(write).collect())
    }

    fn fly(&mut self, sources: Vec<Source>, job: Job) -> Delivery {
        let loaded =
            self.flying.take().filter(|flying| !job.is_fresh() && flying.sources == sources);
        let flying = loaded.unwrap_or_else(|| self.link_for_flying(sources));
        let call = |rule: &'static str, args: &dyn Fn() -> Vec<Datum>| {
            let function = self.machine.learners(rule)?;
            self.note(rule);
            let blame = |raised| {
                let culprit = self.machine.take_culprit().unwrap_or_else(|| rule.to_owned());
                (flying.faults.get(&culprit).cloned())
                    .unwrap_or_else(|| explain::exception(&raised).of_rule(&culprit))
            };
            Some(self.machine.call(&function, &args(), rules::in_place(rule)).0.map_err(blame))
        };
        let started = Instant::now();
        let delivery =
            job.work(&Mixed(&call), || started.elapsed().as_secs_f64() < LONGEST_PART_SECS);
        self.machine.take_output();
        *self.flying = Some(flying).filter(|_| !self.machine.has_run_out());
        delivery
    }
}

fn missing(name: &str, found: &[String]) -> String {
    let instead = found
        .first()
        .map(|other| format!(" There is one called {other}: check its spelling."))
        .unwrap_or_default();
    format!("There is no function called {name}. It has to start with “def {name}(”.{instead}")
}
