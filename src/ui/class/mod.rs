//! The Class tab: a class's work, checked again and laid side by side. It comes from files or from a live class.

mod charts;
mod files;
mod grid;
mod header;
#[cfg_attr(target_family = "wasm", path = "no_hosting.rs")]
mod hosting;
mod invitation;
mod joining;
mod learner;
mod member;
mod model;
mod now;
mod pointers;
mod questions;
mod remarks;
mod sketch;

use egui::{Ui, UiBuilder, vec2};
pub use member::title_of_key;
use model::{Class, Source};

use self::files::Files;
use self::hosting::Hosting;
use self::now::Now;
use self::pointers::Pointers;
use self::remarks::Drafts;
use crate::classroom::Remarks;
use crate::classroom::class::Question;
use crate::classroom::live::protocol::LessonFile;
use crate::classroom::live::{Caller, Teacher};
use crate::lesson::Glossary;
use crate::platform::{self, PickedFile};
use crate::ui::context::Context;
use crate::ui::input::focus;
use crate::ui::theme::PROSE;
use crate::ui::widgets::chooser::Chooser;
use crate::ui::widgets::text::say;
use crate::ui::{waker, widgets};

const WIDEST: f32 = 1200.0;
const MARGIN: f32 = 14.0;

#[derive(Default)]
pub struct ClassTab {
    class: Option<Class>,
    pub hosting: Hosting,
    view: View,
    now: Now,
    /// The hand-in that is being read.
    reading: Option<usize>,
    /// The hand-in that was opened, and where its learner then was. The page keeps that order.
    opened_at: Option<(usize, Option<String>)>,
    /// With the hand-in that they are for, and its revision.
    pointers: Option<((usize, u64), Pointers)>,
    drafts: Drafts,
    typed: String,
    chooser: Chooser,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum View {
    Now,
    #[default]
    Progress,
    Mistakes,
    Predictions,
    Quizzes,
    Writing,
    LeftOut,
}

impl ClassTab {
    pub fn open(&mut self, ui: &Ui, picked: Vec<PickedFile>, context: &Context) {
        let title = if let [one] = &picked[..] { one.name.clone() } else { "Hand-ins".to_owned() };
        let source = Source::Files(Box::new(Files::new(ui, picked)));
        self.start(Class::new(title, source, context), View::Progress);
        self.take_news(ui, context);
    }

    pub fn teach(&mut self, ui: &Ui, caller: Caller, context: &Context) {
        let kept = Remarks::peek(Some(context.workbook.store()), &[]);
        let teacher = Teacher::new(caller, kept, context.python.program(), waker(ui));
        let source = Source::Live(Box::new(teacher));
        self.start(Class::new("Class".to_owned(), source, context), View::Now);
    }

    fn start(&mut self, class: Class, view: View) {
        self.close();
        self.class = Some(class);
        self.view = view;
    }

    fn close(&mut self) {
        *self = Self { hosting: std::mem::take(&mut self.hosting), ..Self::default() };
    }

    pub fn is_open(&self) -> bool {
        self.class
            .as_ref()
            .is_some_and(|class| class.files().is_none_or(|files| files.refusal.is_none()))
    }

    pub fn is_live(&self) -> bool {
        self.class.as_ref().is_some_and(|class| class.teacher().is_some())
    }

    pub fn is_hosting(&self) -> bool {
        self.hosting.is_running()
    }

    pub fn send_all(&mut self, place: String) {
        if let Some(class) = &self.class
            && let Some(teacher) = class.teacher()
        {
            self.now.turn_to(&place, &class.syllabus.course);
            teacher.command(Teacher::summons(place));
        }
    }

    /// For each frame, whichever tab shows. Gives the lessons of a class that is served from elsewhere.
    pub fn take_news(&mut self, ui: &Ui, context: &Context) -> Option<Vec<LessonFile>> {
        let class = self.class.as_mut()?;
        let read = self.reading.map(|index| (index, class.hand_ins[index].row.file.clone()));
        let lessons = class.take_news(ui, context);
        self.reading = read.and_then(|(index, file)| class.find_again(index, &file));
        let was_running = self.hosting.is_running();
        self.hosting.poll(ui, class.teacher());
        if was_running && !self.hosting.is_running() {
            self.close();
        }
        lessons.filter(|_| !self.hosting.is_running())
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        let (size, bottom) = (ui.available_size(), ui.max_rect().bottom() - MARGIN);
        let (most_margin, widest) =
            if self.is_live() { (MARGIN, 1800.0) } else { (size.x, WIDEST) };
        let width = (size.x - 2.0 * widgets::page_margin(size.x).min(most_margin)).min(widest);
        let scroll = widgets::scroll(("class", self.view as u8, self.reading));
        let top = ui.max_rect().top();
        scroll.show(ui, |ui| {
            // Where the view's lower edge is on the page, before any scrolling.
            let bottom = bottom + ui.max_rect().top() - top;
            let column = ui.max_rect().shrink2(vec2((size.x - width) / 2.0, 0.0));
            let column = column.translate(vec2(0.0, MARGIN));
            focus::followed(ui, |ui| {
                ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
                    self.page(ui, bottom, context)
                })
            });
            ui.add_space(MARGIN - ui.spacing().item_spacing.y - 1.0);
            focus::scroll_by_keys(ui, size.y, true);
        });
    }

    fn page(&mut self, ui: &mut Ui, bottom: f32, context: &mut Context) {
        let Some(class) = &mut self.class else { return self.invitation(ui, context) };
        if let Some(files) = class.files().filter(|_| class.hand_ins.is_empty()) {
            if files.refusal.is_some() {
                self.invitation(ui, context);
            } else if files::progress(ui, &class.title, files).clicked() {
                self.close();
            }
        } else if let Some(index) = self.reading {
            self.read(ui, index, context);
        } else {
            self.opened_at = None;
            let wish = header::show(ui, class, &mut self.view, &mut self.now, context);
            header::troubles(ui, class, &mut self.chooser, context);
            self.reading = match self.view {
                View::Now => self.now.show(ui, bottom, class, &self.hosting, context),
                View::Progress => grid::show(ui, class),
                View::Mistakes => charts::mistakes(ui, class.tallied()),
                View::Predictions => charts::predictions(ui, class.tallied()),
                View::Quizzes => questions::scores(ui, class),
                View::Writing => questions::writing(ui, class),
                View::LeftOut => {
                    class.files().inspect(|files| files::left_out(ui, &files.unread));
                    None
                }
            };
            match wish {
                Some(header::Wish::End) => self.hosting.end(ui),
                Some(header::Wish::Close) if self.hosting.is_running() => {}
                Some(header::Wish::Close) => {
                    platform::set_teacher_of_this_tab(None);
                    self.close();
                }
                None => {}
            }
        }
    }

    fn read(&mut self, ui: &mut Ui, index: usize, context: &mut Context) {
        let Some(class) = &mut self.class else { return };
        let seat = class.seat(index);
        let of = (index, seat.map_or(class.revision, |seat| seat.revision));
        let is_settled = seat.is_none_or(|seat| !seat.is_being_checked());
        self.opened_at.take_if(|(opened, _)| *opened != index);
        let (_, place) =
            self.opened_at.get_or_insert_with(|| (index, seat.and_then(|seat| seat.place.clone())));
        self.pointers.take_if(|(asked, _)| *asked != of);
        if is_settled {
            let hand_in = &mut class.hand_ins[index];
            let ask =
                || (of, Pointers::ask(ui, hand_in, &class.syllabus, context.python.program()));
            self.pointers.get_or_insert_with(ask).1.take(hand_in);
        }
        let next = learner::show(ui, class, index, place.as_deref(), &mut self.drafts, context);
        if let Some((key, remark)) = self.drafts.take_finished() {
            let saved = class.remark(index, &key, remark, context.workbook.store());
            context
                .notices
                .warn(saved.err().map(|why| format!("That remark is not saved. {why}.")));
        }
        self.reading = match next {
            learner::Next::Learner(index) => Some(index),
            learner::Next::Class => None,
            learner::Next::PutUp(key) => {
                self.now.put_up(&key, index, class);
                self.view = View::Now;
                None
            }
        };
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(widgets::bold(text, 22.0)).truncate());
}

fn ask(ui: &mut Ui, question: Question<'_>) {
    let (words, no_terms) = (&question.prediction.question, Glossary::default());
    say(ui, words, PROSE - 1.0, &no_terms);
}
