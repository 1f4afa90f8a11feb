//! Hand-ins that come as files. A folder of them is marked again whenever it changes.

use std::sync::Arc;

use async_channel::{Receiver, TryRecvError};
use egui::{ProgressBar, Response, Ui};

use super::heading;
use crate::classroom::Remarks;
use crate::classroom::class::{self, HandIn, News, Refusal, Syllabus, Unread, gradebook};
use crate::platform::{Instant, PickedFile, Watch};
use crate::ui::context::Context;
use crate::ui::theme::{CONTROL, palette};
use crate::ui::waker;
use crate::ui::widgets::StyledText;

/// More files than this that were left out are counted, not listed.
const MOST_LISTED: usize = 200;
/// A file that is being copied is given this long to arrive.
const SETTLE_SECS: f32 = 0.5;

#[derive(Default)]
pub struct Files {
    picked: Vec<PickedFile>,
    watches: Vec<Watch>,
    /// When one of those last saw a change that has not been read.
    changed: Option<Instant>,
    is_due: bool,
    marking: Option<Marking>,
    pub unread: Vec<Unread>,
    pub refusal: Option<Refusal>,
}

#[derive(Default)]
struct Marking {
    /// Until there is no more to come.
    news: Option<Receiver<News>>,
    total: usize,
    hand_ins: Vec<HandIn>,
    unread: Vec<Unread>,
    refusal: Option<Refusal>,
}

impl Files {
    pub fn new(ui: &Ui, picked: Vec<PickedFile>) -> Self {
        let watches =
            picked.iter().filter_map(|each| each.folder()?.watch_all(waker(ui)).ok()).collect();
        Self { picked, watches, is_due: true, ..Self::default() }
    }

    pub fn read_again(&mut self) {
        self.is_due = true;
        self.marking = None;
    }

    /// Gives the hand-ins, each time that all have been marked. If `has_some` already, those stay after a refusal.
    pub fn poll(
        &mut self,
        ui: &Ui,
        syllabus: &Arc<Syllabus>,
        has_some: bool,
        context: &Context,
    ) -> Option<Vec<HandIn>> {
        self.follow_folders(ui);
        if self.marking.is_none() && std::mem::take(&mut self.is_due) {
            let news =
                class::mark(self.picked.clone(), syllabus, context.python.program(), waker(ui));
            self.marking = Some(Marking { news: Some(news), ..Marking::default() });
        }
        self.marking.as_mut()?.take_news();
        let Marking { mut hand_ins, unread, refusal, .. } =
            self.marking.take_if(|marking| marking.news.is_none())?;
        ui.request_repaint();
        if has_some && matches!(refusal, Some(Refusal::Changed)) {
            return None;
        }
        self.unread = unread;
        self.refusal = refusal;
        if self.refusal.is_some() {
            hand_ins.clear();
        }
        let remarks = Remarks::peek(Some(context.workbook.store()), &self.picked);
        for HandIn { row, work, .. } in &mut hand_ins {
            row.feedback = remarks.of(work, &row.file);
        }
        gradebook::sort(&mut hand_ins);
        Some(hand_ins)
    }

    fn follow_folders(&mut self, ui: &Ui) {
        if self.watches.iter().filter(|watch| watch.changed()).count() > 0 {
            self.changed.get_or_insert_with(Instant::now);
        }
        self.is_due |= self
            .changed
            .take_if(|changed| changed.elapsed().as_secs_f32() >= SETTLE_SECS)
            .is_some();
        if self.changed.is_some() {
            ui.request_repaint_after_secs(SETTLE_SECS);
        }
    }
}

impl Marking {
    fn take_news(&mut self) {
        while let Some(news) = &self.news {
            match news.try_recv() {
                Ok(News::Counted(total)) => self.total = total,
                Ok(News::Marked(hand_in)) => self.hand_ins.push(*hand_in),
                Ok(News::Unread(unread)) => self.unread.push(unread),
                Ok(News::Refused(why)) => self.refusal = Some(why),
                Err(TryRecvError::Closed) => self.news = None,
                Err(TryRecvError::Empty) => return,
            }
        }
    }
}

/// Gives its Stop button.
pub fn progress(ui: &mut Ui, title: &str, files: &Files) -> Response {
    ui.set_max_width(ui.available_width().min(640.0));
    heading(ui, title);
    let (done, total) =
        files.marking.as_ref().map_or((0, 0), |marking| (marking.hand_ins.len(), marking.total));
    let words = if total == 0 {
        "Looking for hand-ins…".to_owned()
    } else {
        format!("Checked {done} of {total}")
    };
    ui.label(&words);
    let bar = ProgressBar::new(done as f32 / total.max(1) as f32)
        .desired_height(10.0)
        .fill(palette(ui).accent);
    ui.scope(|ui| {
        ui.visuals_mut().extreme_bg_color = palette(ui).border;
        ui.add(bar).accessible_name(words);
    });
    ui.button("Stop")
}

pub fn left_out(ui: &mut Ui, unread: &[Unread]) {
    for Unread { file, why } in unread.iter().take(MOST_LISTED) {
        let (ink, rest) = (palette(ui).ink, format!(" is left out, because {why}."));
        StyledText::bold(file, CONTROL, ink).and_plain(&rest, CONTROL, ink).show(ui, 3);
    }
    if unread.len() > MOST_LISTED {
        ui.weak(format!("And {} more.", unread.len() - MOST_LISTED));
    }
}
