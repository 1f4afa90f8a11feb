use std::marker::PhantomData;
use std::path::Path;

use super::protocol::{Flight, Ran, Reply, Request, Source, Verdict};
use super::{MAX_SOURCE_BYTES, explain};
use crate::lesson::Spec;
use crate::platform::{Awaited, Stopped, Why, Worker};
use crate::sim::Job;

/// Asks the worker, and never waits unless told to.
#[derive(Debug)]
pub struct Client(Worker);

/// An answer to come. Dropping it withdraws the question.
#[derive(Debug)]
pub struct Pending<T>(Awaited, PhantomData<T>);

impl Client {
    /// `program` is this program. `wake` is called, on another thread, when an answer has come.
    pub fn new(program: &Path, wake: impl Fn() + Send + 'static) -> Self {
        Self(Worker::new(program, wake))
    }

    pub fn run(&self, code: &str) -> Pending<Ran> {
        self.ask(&Request::Run { code: cut(code) })
    }

    /// See [`Request::Check`].
    pub fn check(&self, spec: &Spec, sources: &[Source]) -> Pending<Verdict> {
        self.ask(&Request::Check { spec: Box::new(spec.clone()), sources: cut_all(sources) })
    }

    pub fn fly(&self, sources: &[Source], job: Job) -> Pending<Flight> {
        self.ask(&Request::Fly { sources: cut_all(sources), job: Box::new(job) })
    }

    fn ask<T>(&self, request: &Request) -> Pending<T> {
        // What cannot be written goes as an empty line, which the worker does not survive.
        Pending(self.0.ask(serde_json::to_string(request).unwrap_or_default()), PhantomData)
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

    pub fn wait(self) -> T {
        read(self.0.wait())
    }
}

fn read<T: Reply>(answer: Result<String, Stopped>) -> T {
    let garbled = |error: serde_json::Error| Stopped {
        why: Why::Broken(error.to_string()),
        note: String::new(),
    };
    let reply = answer.and_then(|line| serde_json::from_str(&line).map_err(garbled));
    reply.unwrap_or_else(|stopped| T::stopped(explain::stop(&stopped.why).into(), &stopped.note))
}
