//! Marks the learners of a live class, one at a time, as their work changes.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use async_channel::{Receiver, Sender};

use super::examiner::Examiner;
use super::mark::Pile;
use super::verdicts::Verdicts;
use super::{HandIn, Refusal, Syllabus};
use crate::classroom::{Work, Workbook};
use crate::platform;

type Marked = (usize, Result<Box<HandIn>, Refusal>);

pub struct Marker {
    asked: Sender<(usize, Work)>,
    marked: Receiver<Marked>,
    is_busy: bool,
}

impl Marker {
    pub fn new(syllabus: &Arc<Syllabus>, program: &Path, wake: impl Fn() + Send + 'static) -> Self {
        let (asked, waiting) = async_channel::unbounded();
        let (report, marked) = async_channel::unbounded();
        let mut examiner = Examiner {
            syllabus: Arc::clone(syllabus),
            verdicts: Arc::default(),
            program: program.to_owned(),
            keys: None,
        };
        platform::spawn(async move || {
            let mut verdicts: HashMap<usize, Arc<Verdicts>> = HashMap::new();
            while let Ok((learner, work)) = waiting.recv().await {
                examiner.verdicts = Arc::clone(
                    verdicts.entry(learner).or_insert_with(|| Arc::new(Verdicts::of_one_learner())),
                );
                let mut pile = Pile::default();
                pile.add(String::new(), Workbook { work, ..Workbook::default() });
                let outcome = pile.mark(&mut examiner).await;
                examiner.verdicts.forget_unused();
                report.try_send((learner, outcome)).ok();
                wake();
            }
        });
        Self { asked, marked, is_busy: false }
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Only the code that has changed since this `learner` was last marked is checked.
    pub fn ask(&mut self, learner: usize, work: Work) {
        self.is_busy = self.asked.try_send((learner, work)).is_ok();
    }

    pub fn poll(&mut self) -> Option<Marked> {
        let marked = self.marked.try_recv().ok()?;
        self.is_busy = false;
        Some(marked)
    }
}
