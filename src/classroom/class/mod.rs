//! A class's hand-ins: finding them, checking them again, and what they come to.

mod gather;
pub mod gradebook;
mod mark;
mod tally;

use std::path::Path;
use std::sync::Arc;

use async_channel::{Receiver, Sender};
pub use gather::Unread;
use gather::{Found, Gatherer};
pub use gradebook::Row;
pub use mark::{HandIn, Question, Syllabus};
pub use tally::{Bar, Poll, mistakes, polls};

use super::Workbook;
use crate::platform::{self, PickedFile};

const MOST_HAND_INS: usize = 5000;

/// What comes of marking a class, bit by bit.
#[derive(Debug)]
pub enum News {
    /// There are this many hand-ins.
    Counted(usize),
    Marked(Box<HandIn>),
    Unread(Unread),
    /// The class cannot be marked whole, for this reason.
    Refused(String),
}

/// Marks every hand-in among `given`, in the background and in no order. The channel closes at the
/// end, and dropping it stops the work. `wake` is called whenever there is something to see.
pub fn mark(
    picked: Vec<PickedFile>,
    syllabus: &Arc<Syllabus>,
    program: &Path,
    wake: impl Fn() + Clone + Send + 'static,
) -> Receiver<News> {
    // Only a few hand-ins are ever unpacked at once.
    let ((news, told), (queue, waiting)) = (async_channel::unbounded(), async_channel::bounded(1));
    for _ in 0..platform::lanes() {
        let (news, waiting, wake) = (news.clone(), waiting.clone(), wake.clone());
        let (syllabus, program) = (Arc::clone(syllabus), program.to_owned());
        platform::spawn(async move || {
            let mut keys = None;
            while let Ok((file, workbook)) = waiting.recv().await {
                let marked = syllabus.mark(file, workbook, &program, &mut keys).await;
                let sound = marked.is_ok();
                if news.try_send(marked.map_or_else(News::Refused, News::Marked)).is_err() || !sound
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

/// Goes through the files twice, so that a class that is past a limit is refused before any marking.
async fn deal(
    picked: &[PickedFile],
    news: &Sender<News>,
    queue: &Sender<(String, Box<Workbook>)>,
) -> Result<(), String> {
    let (mut gatherer, mut count) = (Gatherer::new(picked)?, 0);
    while let Some(found) = gatherer.next().await?.filter(|_| !news.is_closed()) {
        match found {
            Found::HandIn(..) => count += 1,
            Found::Unread(unread) => drop(news.try_send(News::Unread(unread))),
        }
        if count > MOST_HAND_INS {
            return Err("there are more than 5,000 hand-ins. Take one class at a time".to_owned());
        }
    }
    if count == 0 {
        return Err("there is no hand-in there".to_owned());
    }
    news.try_send(News::Counted(count)).ok();
    let mut gatherer = Gatherer::new(picked)?;
    while let Some(found) = gatherer.next().await?.filter(|_| !news.is_closed()) {
        if let Found::HandIn(file, workbook) = found {
            queue.send((file, workbook)).await.ok();
        }
    }
    Ok(())
}
