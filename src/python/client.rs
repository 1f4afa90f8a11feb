use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use super::protocol::{
    AnswerKeys, Depth, Interruption, PackedReel, Progress, Ran, Reply, Request, Source, Survey,
    Survivors, Verdict,
};
use super::{MAX_SOURCE_BYTES, Problem, explain, rules};
use crate::lesson::{Spec, StepGoal};
use crate::platform::{Retry, Stopped, Task, Why, Worker};
use crate::sim::{Awaited, Delivery, Job, RulesDelivery, Run, Timeline};

/// Asks the worker, and never waits unless told to.
#[derive(Debug)]
pub struct Client {
    worker: Worker,
    /// Programs have one of their own, so that they and a check never wait for each other.
    player: Worker,
    program: PathBuf,
}

/// An answer to come. Dropping it withdraws the question.
#[derive(Debug)]
pub struct Pending<T>(Task<Result<String, Stopped>>, PhantomData<T>);

/// The answer to a [`Job`], to come.
#[derive(Debug)]
pub enum AwaitedTicks {
    Rules(Pending<RulesDelivery>),
    Program(Pending<PackedReel>),
}

impl Client {
    /// `program` is this program. `wake` is called when an answer has come.
    pub fn new(program: &Path, wake: impl Fn() + Clone + Send + 'static) -> Self {
        Self {
            worker: Worker::new(program, wake.clone()),
            player: Worker::new(program, wake),
            program: program.to_owned(),
        }
    }

    /// For starting another worker, which shares nothing with this one.
    pub fn program(&self) -> &Path {
        &self.program
    }

    pub fn run(&self, code: &str) -> Pending<Ran> {
        self.ask(&Request::Run { code: cut(code) })
    }

    /// See [`Request::Check`]. The learner's other rules may be right and yet too slow to be called many
    /// times. So a check that is stopped is tried again on the built-in ones.
    pub fn check(&self, spec: &Spec, sources: &[Source]) -> Pending<Verdict> {
        self.check_to(Depth::Verdict, spec, sources)
    }

    /// The same, with the search for where to look. See [`Verdict::take_pointer`].
    pub fn point(&self, spec: &Spec, sources: &[Source]) -> Pending<Verdict> {
        self.check_to(Depth::Pointer, spec, sources)
    }

    fn check_to(&self, depth: Depth, spec: &Spec, sources: &[Source]) -> Pending<Verdict> {
        let request = |sources: &[Source]| {
            write(&Request::Check {
                spec: Box::new(spec.clone()),
                sources: cut_all(sources),
                depth,
            })
        };
        let own = sources.iter().find(|source| source.provides.contains(&spec.name));
        let alone = own
            .filter(|own| sources.len() + own.provides.len() > 2)
            .filter(|own| rules::may_call_another(&own.code, &spec.name))
            .map(|own| request(&[Source { provides: vec![spec.name.clone()], ..own.clone() }]));
        Pending(
            self.worker.ask(request(sources), alone.map_or(Retry::IfMemoryIsFull, Retry::With)),
            PhantomData,
        )
    }

    /// `wanted` are functions, each with its number of arguments.
    pub fn survey(&self, code: &str, wanted: Vec<(String, usize)>) -> Pending<Survey> {
        self.ask(&Request::Survey { code: cut(code), wanted })
    }

    pub fn mutate(&self, spec: &Spec) -> Pending<Survivors> {
        self.ask(&Request::Mutate { spec: Box::new(spec.clone()) })
    }

    pub fn prepare<'a>(&self, specs: impl Iterator<Item = &'a Spec>) -> Pending<AnswerKeys> {
        self.ask(&Request::Prepare { specs: specs.cloned().collect() })
    }

    /// See [`Request::Adopt`].
    pub fn adopt(&self, keys: &AnswerKeys) -> Pending<Ran> {
        self.ask(&Request::Adopt(keys.clone()))
    }

    /// Whether `code` meets the `goals` of a step. `sources` are the learner's rules.
    pub fn judge(&self, code: &str, sources: &[Source], goals: &[StepGoal]) -> Pending<Verdict> {
        self.ask(&Request::Judge {
            code: cut(code),
            sources: cut_all(sources),
            goals: goals.to_vec(),
        })
    }

    /// `sources` are the learner's rules, for a job that runs on those.
    pub fn fly(&self, sources: &[Source], job: Job) -> AwaitedTicks {
        match job {
            Job::Rules(job) => {
                AwaitedTicks::Rules(self.ask(&Request::Fly { sources: cut_all(sources), job }))
            }
            Job::Program(job) => {
                let needs_rules = job.opening.as_ref().is_some_and(|opening| opening.learners);
                let sources = if needs_rules { cut_all(sources) } else { Vec::new() };
                let asked = self.player.ask(write(&Request::Play { sources, job }), Retry::Never);
                AwaitedTicks::Program(Pending(asked, PhantomData))
            }
        }
    }

    /// `run`, with every tick that it has asked for.
    pub async fn complete(&self, mut run: Run, sources: &[Source]) -> Run {
        while let Some(job) = run.job() {
            run.deliver(self.fly(sources, job).reply().await, |_| {});
        }
        run
    }

    /// The same for each run of a timeline that is on the built-in rules.
    pub async fn complete_all(&self, timeline: &mut Timeline) {
        while let Some((index, job)) = timeline.next_job() {
            timeline.deliver(index, self.fly(&[], job).reply().await);
        }
    }

    fn ask<T>(&self, request: &Request) -> Pending<T> {
        Pending(self.worker.ask(write(request), Retry::IfMemoryIsFull), PhantomData)
    }
}

/// Judges `count` functions, each by its index. Each leans on those of the others that pass, whose
/// indices `judge` is given, so that one mistake fails one rule.
pub async fn check_in_turn(
    count: usize,
    mut judge: impl AsyncFnMut(usize, &[usize]) -> Verdict,
) -> Vec<Verdict> {
    let (mut passing, mut verdicts, mut leant_on) = (Vec::new(), Vec::new(), Vec::new());
    for index in 0..count {
        let verdict = judge(index, &passing).await;
        leant_on.push(passing.len());
        if verdict.problem.is_none() {
            passing.push(index);
        }
        verdicts.push(verdict);
    }
    // A rule may need one from a later lesson to work in place, as the learner's own does.
    for (index, verdict) in verdicts.iter_mut().enumerate() {
        if verdict.problem.is_some() && !verdict.cases.is_empty() && leant_on[index] < passing.len()
        {
            *verdict = judge(index, &passing).await;
        }
    }
    verdicts
}

/// What cannot be written goes as an empty line, and gets an empty answer.
fn write(request: &Request) -> String {
    serde_json::to_string(request).unwrap_or_default()
}

/// With plain line ends, and just enough of an overlong source for the worker to refuse it.
fn cut(code: &str) -> String {
    let code = code.replace("\r\n", "\n").replace('\r', "\n");
    code[..code.ceil_char_boundary(MAX_SOURCE_BYTES + 1)].to_owned()
}

fn cut_all(sources: &[Source]) -> Vec<Source> {
    let shortened = |Source { code, provides, hides }: &Source| Source {
        code: cut(code),
        provides: provides.clone(),
        hides: hides.clone(),
    };
    sources.iter().map(shortened).collect()
}

impl<T: Reply> Pending<T> {
    pub fn poll(&self) -> Option<T> {
        self.0.poll().map(read)
    }

    pub async fn reply(self) -> T {
        let gone = || Err(Why::Broken("it was not there to ask".to_owned()).into());
        read(self.0.result().await.unwrap_or_else(gone))
    }

    /// For the command line. A browser cannot wait.
    pub fn wait(self) -> T {
        pollster::block_on(self.reply())
    }
}

impl AwaitedTicks {
    pub async fn reply(self) -> Delivery {
        match self {
            Self::Rules(pending) => Delivery::Rules(pending.reply().await),
            Self::Program(pending) => Delivery::Program(pending.reply().await.0.into()),
        }
    }
}

impl Awaited for AwaitedTicks {
    fn poll(&self) -> Option<Delivery> {
        match self {
            Self::Rules(pending) => pending.poll().map(Delivery::Rules),
            Self::Program(pending) => Some(Delivery::Program(pending.poll()?.0.into())),
        }
    }
}

fn read<T: Reply>(answer: Result<String, Stopped>) -> T {
    let garbled = |error: serde_json::Error| Why::Broken(error.to_string()).into();
    let reply = answer.and_then(|line| serde_json::from_str(&line).map_err(garbled));
    reply.unwrap_or_else(|Stopped { why, note, progress }| {
        let Progress { line, output, call } = serde_json::from_str(&progress).unwrap_or_default();
        let problem = Problem { message: explain::stop(&why), line };
        T::stopped(Interruption { why, problem, function: note, call, output })
    })
}
