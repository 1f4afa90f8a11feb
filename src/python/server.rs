//! The worker: it takes one request at a time, and tells the line before each call into Python.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::answer_key::{AnswerKey, Tester, Trial};
use super::player::{self, Player};
use super::pointer::{self, Failing};
use super::protocol::{
    AnswerKeys, Depth, PackedReel, Ran, Request, Source, Survey, Survivors, Verdict,
};
use super::rules::{self, Call, Mixed};
use super::tree::Tree;
use super::vm::{Machine, Python, Role};
use super::{Problem, explain, judge, mutants, survey};
use crate::lesson::{Datum, Spec};
use crate::physics::RuleError;
use crate::platform::{Instant, WorkerEnd};
use crate::sim::{RulesDelivery, RulesJob};

/// A long job is answered in parts, so that the window can draw what there is.
const LONGEST_PART_SECS: f64 = 0.25;
const MOST_KEYS: usize = 32;

struct Server<'a> {
    machine: &'a Machine<'a>,
    end: &'a RefCell<WorkerEnd>,
    keys: &'a mut Vec<AnswerKey>,
    flying: &'a mut Option<Flying>,
    player: &'a mut Player,
}

/// The sources that are loaded for flying, so that their variables last from job to job.
struct Flying {
    sources: Vec<Source>,
    /// What is wrong with each rule that does not load. It stops only a run that calls it.
    faults: HashMap<String, RuleError>,
    /// What they give may depend on how they were called before.
    remembers: bool,
    /// The run, and the tick of it, that their variables are ready to make.
    next: (u64, usize),
}

/// Starts Python, and gives what answers each question at this `end` of the line.
pub fn server(end: WorkerEnd) -> Option<impl FnMut(&str)> {
    let end = Rc::new(RefCell::new(end));
    let python = Python::start(&end)?;
    let (mut keys, mut flying, mut player) = (Vec::new(), None, Player::default());
    Some(move |question: &str| {
        let answer = python.enter(|machine| {
            Server { machine, end: &end, keys: &mut keys, flying: &mut flying, player: &mut player }
                .answer(question)
        });
        match answer {
            Ok(answer) => end.borrow_mut().answer(&answer.unwrap_or_default()),
            Err(progress) => end.borrow_mut().give_up(&progress.written()),
        }
    })
}

/// The note of the function that has run out of steps must be the last.
fn note(machine: &Machine<'_>, end: &RefCell<WorkerEnd>, function: &str) {
    if !machine.has_run_out() {
        end.borrow_mut().note(function);
    }
}

impl Server<'_> {
    fn answer(&mut self, question: &str) -> serde_json::Result<String> {
        match serde_json::from_str(question)? {
            Request::Run { code } => serde_json::to_string(&self.run(&code)),
            Request::Survey { code, wanted } => serde_json::to_string(&self.survey(&code, &wanted)),
            Request::Check { spec, sources, depth } => {
                let verdict = self.check(&spec, &sources, depth).unwrap_or_else(|problem| {
                    let message =
                        format!("The exercise itself is at fault. {}", problem.in_words());
                    Verdict { problem: Some(message.into()), ..Verdict::default() }
                });
                serde_json::to_string(&verdict)
            }
            Request::Mutate { spec } => serde_json::to_string(&Survivors(self.mutate(&spec))),
            Request::Prepare { specs } => serde_json::to_string(&self.prepare(&specs)),
            Request::Adopt(AnswerKeys(keys)) => {
                self.keys.extend(keys.iter().flat_map(|key| serde_json::from_str(key)));
                serde_json::to_string(&Ran::default())
            }
            Request::Play { sources, job } => {
                let note = |tick: Option<usize>| {
                    let tick = tick.map_or("-".to_owned(), |tick| tick.to_string());
                    note(self.machine, self.end, &tick)
                };
                let reel = self.player.play(self.machine, &job, &sources, &note);
                serde_json::to_string(&PackedReel(reel))
            }
            Request::Judge { code, sources, goals } => {
                let note = || self.note("code");
                serde_json::to_string(&player::judge(self.machine, &code, &sources, &goals, &note))
            }
            Request::Fly { sources, job } => serde_json::to_string(&self.fly(sources, *job)),
        }
    }

    fn note(&self, function: &str) {
        note(self.machine, self.end, function);
    }

    fn reset(&mut self) {
        *self.flying = None;
        self.machine.reset();
    }

    fn run(&mut self, code: &str) -> Ran {
        self.reset();
        self.note("code");
        let problem = self.machine.load(code, Role::Playground).err();
        Ran { output: self.machine.take_output(), problem }
    }

    fn survey(&mut self, code: &str, wanted: &[(String, usize)]) -> Survey {
        self.reset();
        self.note("code");
        match self.machine.load(code, Role::Answer) {
            Ok(module) => survey::survey(code, &module, wanted),
            Err(problem) => Survey { problem: Some(problem), ..Survey::default() },
        }
    }

    /// Loads `source` and links what it provides.
    fn link(&self, source: &Source, role: Role) -> Result<(), Problem> {
        let module = self.machine.load(&source.code, role)?;
        for name in &source.provides {
            let function =
                module.function(name).ok_or_else(|| survey::missing(&source.code, name))?;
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
        let roles = others.into_iter().map(|source| (source, Role::Helper));
        roles.chain(own.into_iter().map(|source| (source, Role::Answer))).try_for_each(
            |(source, role)| {
                self.machine.take_output();
                self.note(name);
                self.link(source, role)
            },
        )
    }

    /// In the place of a rule that does not load goes one that raises an error.
    fn link_for_flying(&mut self, sources: Vec<Source>, job: &RulesJob) -> Flying {
        self.reset();
        self.machine.seed(job.seed);
        let mut faults = HashMap::new();
        for source in &sources {
            self.note(source.provides.first().map_or("", String::as_str));
            let Err(problem) = self.link(source, Role::Answer) else { continue };
            for name in &source.provides {
                let stand_in = format!("def {name}(*args, **named): raise RuntimeError");
                _ = self.link(&Source::of(name, &stand_in), Role::Helper);
                faults.insert(name.clone(), problem.of_rule(name, None));
            }
        }
        let remembers = sources
            .iter()
            .any(|source| Tree::parse(&source.code).is_some_and(|tree| tree.may_remember()));
        Flying { sources, faults, remembers, next: (job.run, 0) }
    }

    /// A problem is one of the exercise's own.
    fn check(&mut self, spec: &Spec, sources: &[Source], depth: Depth) -> Result<Verdict, Problem> {
        let (index, machine, end) = (self.key(spec)?, self.machine, self.end);
        let note = || note(machine, end, &spec.name);
        if depth == Depth::Pointer {
            self.learn_mistakes(index, depth, &note)?;
        }
        if let Err(problem) = self.link_for_check(sources, &spec.name) {
            return Ok(Verdict {
                problem: Some(problem),
                output: machine.take_output(),
                ..Verdict::default()
            });
        }
        let (tester, function) = (Tester::new(machine, spec, &note)?, machine.linked(&spec.name));
        let (mut trials, mut output) = (Vec::new(), String::new());
        for case in &self.keys[index].cases {
            trials.push(tester.trial(&function, case));
            if machine.has_run_out() {
                return Ok(Verdict::default());
            }
            if trials.len() == spec.cases.len() {
                output = machine.take_output();
            }
        }
        // An argument that is never changed is no answer, even where it happens to be the right one.
        if trials.iter().all(|trial| trial.idle) {
            trials.fill(Trial { outcome: Ok(Datum::Nothing), idle: true, passed: false });
        }
        let mut code = String::new();
        if trials.iter().any(|trial| !trial.passed) {
            let own = sources.iter().find(|source| source.provides.contains(&spec.name));
            code = own.map(|own| needed(own, &spec.name)).unwrap_or_default();
            self.learn_mistakes(index, depth, &note)?;
        }
        let key = &self.keys[index];
        let mut verdict = judge::verdict(key, &trials, &code, output);
        if depth == Depth::Pointer && verdict.wants_a_pointer() {
            let failing =
                Failing { tester: &tester, key, code: &code, function: &function, trials: &trials };
            pointer::point(&failing, &mut verdict);
        }
        Ok(verdict)
    }

    /// Works out what the exercise's wrong programs do, if that is not known. It forgets the learner's code.
    fn learn_mistakes(
        &mut self,
        index: usize,
        depth: Depth,
        note: &dyn Fn(),
    ) -> Result<(), Problem> {
        let wants_blends = depth == Depth::Pointer && self.keys[index].blends.is_none();
        if self.keys[index].mistakes.is_some() && !wants_blends {
            return Ok(());
        }
        self.reset();
        let key = &mut self.keys[index];
        let tester = Tester::new(self.machine, &key.spec, note)?;
        let mistakes = key.mistakes.take().map_or_else(|| tester.mistakes(&key.cases), Ok)?;
        if !self.machine.has_run_out() {
            key.blends = wants_blends.then(|| pointer::blends(&tester, &key.cases));
            key.mistakes = Some(mistakes);
        }
        Ok(())
    }

    /// The index of the exercise's key.
    fn key(&mut self, spec: &Spec) -> Result<usize, Problem> {
        if let Some(index) = self.keys.iter().position(|key| key.spec == *spec) {
            return Ok(index);
        }
        self.reset();
        let key = Tester::new(self.machine, spec, &|| self.note(&spec.name))?.answer_key()?;
        self.keys.drain(..self.keys.len().saturating_sub(MOST_KEYS));
        self.keys.push(key);
        Ok(self.keys.len() - 1)
    }

    fn mutate(&mut self, spec: &Spec) -> Result<Vec<super::Survivor>, Problem> {
        let index = self.key(spec)?;
        self.reset();
        mutants::survivors(
            &Tester::new(self.machine, spec, &|| self.note(&spec.name))?,
            &self.keys[index],
        )
    }

    /// A key that JSON cannot carry whole, such as one with an infinity in it, is left out.
    fn prepare(&mut self, specs: &[Spec]) -> AnswerKeys {
        let write = |spec: &Spec| {
            let index = self.key(spec).ok()?;
            let text = serde_json::to_string(&self.keys[index]).ok()?;
            (serde_json::from_str::<AnswerKey>(&text).ok()?.cases == self.keys[index].cases)
                .then_some(text)
        };
        AnswerKeys(specs.iter().filter_map(write).collect())
    }

    fn fly(&mut self, sources: Vec<Source>, job: RulesJob) -> RulesDelivery {
        let start = (job.run, job.first_tick);
        let loaded = self.flying.take().filter(|flying| {
            flying.sources == sources
                && job.first_tick > 0
                && (flying.next == start || !flying.remembers)
        });
        let mut flying = loaded.unwrap_or_else(|| self.link_for_flying(sources, &job));
        if flying.remembers && flying.next != start {
            return RulesDelivery { needs_the_past: true, ..RulesDelivery::default() };
        }
        let call = |name: &'static str, args: &dyn Fn() -> Vec<Datum>| {
            let function = self.machine.learners(name)?;
            self.note(name);
            let blame = |(raised, Call { name, args })| {
                let raising = || {
                    explain::exception(&raised)
                        .of_rule(name, Some(&rules::written_call(name, &args)))
                };
                flying.faults.get(name).cloned().unwrap_or_else(raising)
            };
            Some(
                self.machine
                    .call_rule(&function, Call { name, args: args() })
                    .map_err(|failure| blame(*failure)),
            )
        };
        let started = Instant::now();
        let delivery =
            job.work(&Mixed(&call), || started.elapsed().as_secs_f64() < LONGEST_PART_SECS);
        self.machine.take_output();
        // A step that failed may have changed a variable on its way.
        flying.next = (start.0, start.1 + delivery.states.len());
        *self.flying =
            Some(flying).filter(|_| delivery.fault.is_none() && !self.machine.has_run_out());
        delivery
    }
}

/// What the function `name` needs of its source. The other rules there are reached through their links.
fn needed(source: &Source, name: &str) -> String {
    let linked = source.provides.iter().chain(&source.hides).filter(|other| rules::is_rule(other));
    let linked: Vec<String> = linked.cloned().collect();
    Tree::parse(&source.code).map(|tree| tree.needed_by(name, &linked)).unwrap_or_default()
}
