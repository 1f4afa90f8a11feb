//! A class's hand-ins: finding them, checking them again, and what they come to.

mod examiner;
mod gather;
pub mod gradebook;
mod learners;
mod mark;
mod marker;
mod returns;
mod syllabus;
mod tally;
mod verdicts;
pub mod zip;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use async_channel::{Receiver, Sender};
use examiner::Examiner;
use gather::{Found, Gatherer};
pub use gather::{LeftOut, Unread};
pub use gradebook::{Note, Row};
use learners::Identity;
pub use mark::HandIn;
use mark::Pile;
pub use marker::Marker;
pub use returns::save_returns;
pub use syllabus::{Question, Syllabus};
pub use tally::{Bar, Poll, mistakes, mistakes_of, polls, unmarked};

use crate::platform::{self, PickedFile};

const MOST_HAND_INS: usize = 5000;

/// What comes of marking a class, bit by bit.
#[derive(Debug)]
pub enum News {
    /// There are this many learners.
    Counted(usize),
    Marked(Box<HandIn>),
    Unread(Unread),
    Refused(Refusal),
}

/// Why a class cannot be marked whole.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("there is no hand-in there")]
    NoHandIn,
    /// It was one file, and this is what is wrong with it.
    #[error(transparent)]
    LeftOut(LeftOut),
    #[error("there are more than 5,000 hand-ins. Take one class at a time")]
    TooManyHandIns,
    #[error("there are more than 50,000 files. Take one class at a time")]
    TooManyFiles,
    #[error("the files that could be hand-ins come to more than 1 GiB. Take one class at a time")]
    TooManyBytes,
    #[error("the files changed while they were being read. Try again once they have all arrived")]
    Changed,
    #[error("the code cannot be checked. {0}")]
    NoPython(String),
}

/// Marks every learner among `picked`, in the background and in no order. The channel closes at the
/// end, and dropping it stops the work. `wake` is called whenever there is something to see.
pub fn mark(
    picked: Vec<PickedFile>,
    syllabus: &Arc<Syllabus>,
    program: &Path,
    wake: impl Fn() + Clone + Send + 'static,
) -> Receiver<News> {
    let (news, told) = async_channel::unbounded();
    // Only a few hand-ins are ever unpacked at once.
    let (queue, waiting) = async_channel::bounded::<Pile>(1);
    for _ in 0..platform::lanes() {
        let (news, waiting, wake) = (news.clone(), waiting.clone(), wake.clone());
        let mut examiner = Examiner {
            syllabus: Arc::clone(syllabus),
            verdicts: Arc::clone(&syllabus.verdicts),
            program: program.to_owned(),
            keys: None,
        };
        platform::spawn(async move || {
            while let Ok(pile) = waiting.recv().await {
                let marked = pile.mark(&mut examiner).await;
                let refused = marked.is_err();
                if news.try_send(marked.map_or_else(News::Refused, News::Marked)).is_err()
                    || refused
                {
                    break;
                }
                wake();
            }
            drop(news);
            wake();
        });
    }
    platform::spawn(async move || {
        if let Err(why) = deal(&picked, &news, &queue).await {
            news.try_send(News::Refused(why)).ok();
        }
        drop(news);
        wake();
    });
    told
}

/// Goes through the files twice. The first time tells whose each is, and refuses a class that is past a
/// limit before any marking.
async fn deal(
    picked: &[PickedFile],
    news: &Sender<News>,
    queue: &Sender<Pile>,
) -> Result<(), Refusal> {
    let identities = survey(picked, news).await?;
    let mut learners = learners::sort_out(&identities);
    news.try_send(News::Counted(learners.len())).ok();
    let mut owners = vec![0; identities.len()];
    for (index, learner) in learners.iter().enumerate() {
        learner.files.iter().for_each(|&file| owners[file] = index);
    }

    let (mut gatherer, mut expected) = (Gatherer::new(picked)?, identities.iter().zip(owners));
    let mut piles: HashMap<usize, Pile> = HashMap::new();
    while let Some(found) = gatherer.next().await?.filter(|_| !news.is_closed()) {
        let Found::HandIn(file, workbook) = found else { continue };
        let next =
            expected.next().filter(|(identity, _)| **identity == Identity::of(&workbook.work));
        let (_, owner) = next.ok_or(Refusal::Changed)?;
        let mut pile = piles.remove(&owner).unwrap_or_default();
        pile.add(file, *workbook);
        if pile.files.len() == learners[owner].files.len() {
            pile.notes = std::mem::take(&mut learners[owner].notes);
            queue.send(pile).await.ok();
        } else {
            piles.insert(owner, pile);
        }
    }
    if expected.next().is_some() { Err(Refusal::Changed) } else { Ok(()) }
}

async fn survey(picked: &[PickedFile], news: &Sender<News>) -> Result<Vec<Identity>, Refusal> {
    let (mut gatherer, mut identities) = (Gatherer::new(picked)?, Vec::new());
    while let Some(found) = gatherer.next().await?.filter(|_| !news.is_closed()) {
        match found {
            Found::HandIn(_, workbook) => identities.push(Identity::of(&workbook.work)),
            Found::Unread(unread) => drop(news.try_send(News::Unread(unread))),
        }
        if identities.len() > MOST_HAND_INS {
            return Err(Refusal::TooManyHandIns);
        }
    }
    if identities.is_empty() { Err(Refusal::NoHandIn) } else { Ok(identities) }
}
