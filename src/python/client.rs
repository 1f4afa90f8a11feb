use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use super::protocol::{AnswerKeys, Flight, Ran, Reply, Request, Source, Verdict};
use super::{MAX_SOURCE_BYTES, explain};
use crate::lesson::Spec;
use crate::platform::{Stopped, Task, Why, Worker};
use crate::sim::Job;

/// Asks the worker, and never waits unless told to.
#[derive(Debug)]
pub struct Client {
    worker: Worker,
    program: PathBuf,
}

/// An answer to come. Dropping it withdraws the question.
#[derive(Debug)]
pub struct Pending<T>(Task<Result<String, Stopped>>, PhantomData<T>);

impl Client {
    /// `program` is this program. `wake` is called when an answer has come.
    pub fn new(program: &Path, wake: impl Fn() + Send + 'static) -> Self {
        Self { worker: Worker::new(program, wake), program: program.to_owned() }
    }

    /// For starting another worker, which shares nothing with this one.
    pub fn program(&self) -> &Path {
        &self.program
    }

    pub fn run(&self, code: &str) -> Pending<Ran> {
        self.ask(&Request::Run { code: cut(code) })
    }

    /// See [`Request::Check`].
    pub fn check(&self, spec: &Spec, sources: &[Source]) -> Pending<Verdict> {
        self.ask(&Request::Check { spec: Box::new(spec.clone()), sources: cut_all(sources) })
    }

    /// Judges each of `specs`. Each leans on those of the others that pass, so that one mistake
    /// fails one rule. `sources` gives the code for a spec, and for the names that it may lean on.
    pub async fn check_all(
        &self,
        specs: &[&Spec],
        sources: impl Fn(&Spec, &[String]) -> Vec<Source>,
    ) -> Vec<Verdict> {
        let (mut passing, mut verdicts, mut leant_on) = (Vec::new(), Vec::new(), Vec::new());
        for spec in specs {
            let verdict = self.check(spec, &sources(spec, &passing)).reply().await;
            leant_on.push(passing.len());
            passing.extend(verdict.problem.is_none().then(|| spec.name.clone()));
            verdicts.push(verdict);
        }
        // A rule may need one from a later lesson to work in place, as the learner's own does.
        for ((spec, verdict), leant_on) in specs.iter().zip(&mut verdicts).zip(leant_on) {
            if verdict.problem.is_some() && !verdict.cases.is_empty() && leant_on < passing.len() {
                *verdict = self.check(spec, &sources(spec, &passing)).reply().await;
            }
        }
        verdicts
    }

    pub fn prepare<'a>(&self, specs: impl Iterator<Item = &'a Spec>) -> Pending<AnswerKeys> {
        self.ask(&Request::Prepare { specs: specs.cloned().collect() })
    }

    /// See [`Request::Adopt`].
    pub fn adopt(&self, keys: &AnswerKeys) -> Pending<Ran> {
        self.ask(&Request::Adopt(keys.clone()))
    }

    pub fn fly(&self, sources: &[Source], job: Job) -> Pending<Flight> {
        self.ask(&Request::Fly { sources: cut_all(sources), job: Box::new(job) })
    }

    fn ask<T>(&self, request: &Request) -> Pending<T> {
        // What cannot be written goes as an empty line, and gets an empty answer.
        Pending(self.worker.ask(serde_json::to_string(request).unwrap_or_default()), PhantomData)
    }
}

/// Just enough of an overlong source for the worker to refuse it.
fn cut(code: &str) -> String {
    code[..code.ceil_char_boundary(MAX_SOURCE_BYTES + 1)].to_owned()
}

fn cut_all(sources: &[Source]) -> Vec<Source> {
    sources
        .iter()
        .map(|source| Source {
            code: cut(&source.code),
            provides: source.provides.clone(),
            hides: source.hides.clone(),
        })
        .collect()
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

fn read<T: Reply>(answer: Result<String, Stopped>) -> T {
    let garbled = |error: serde_json::Error| Why::Broken(error.to_string()).into();
    let reply = answer.and_then(|line| serde_json::from_str(&line).map_err(garbled));
    reply.unwrap_or_else(|stopped| T::stopped(explain::stop(&stopped.why).into(), &stopped.note))
}
