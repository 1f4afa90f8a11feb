//! The Class tab: a class's hand-ins, checked again and laid side by side. It changes none of them.

mod charts;
mod grid;
mod learner;
mod pointers;
mod questions;
mod sketch;

use std::sync::Arc;

use async_channel::{Receiver, TryRecvError};
use egui::accesskit::Role;
use egui::{Button, Frame, ProgressBar, RichText, ScrollArea, Ui, UiBuilder, vec2};

use self::pointers::Pointers;
use crate::classroom::Computer;
use crate::classroom::class::{
    self, Bar, HandIn, News, Poll, Question, Refusal, Syllabus, Unread, gradebook,
};
use crate::lesson::Glossary;
use crate::platform::{HAS_PATHS, PickedFile, Wanted};
use crate::ui::context::{Context, Request};
use crate::ui::input::focus;
use crate::ui::theme::{CONTROL, PROSE, palette};
use crate::ui::widgets::chooser::{self, Chooser};
use crate::ui::widgets::text::Text;
use crate::ui::{fonts, widgets};

const WIDEST: f32 = 1200.0;
/// More files than this that were left out are counted, not listed.
const MOST_LISTED: usize = 200;
const MOST_UNMARKED: usize = 3;

#[derive(Default)]
pub struct ClassTab {
    class: Option<Class>,
    /// While the class is being marked.
    news: Option<Receiver<News>>,
    view: View,
    /// The hand-in that is being read.
    reading: Option<usize>,
    /// With the hand-in that they are for.
    pointers: Option<(usize, Pointers)>,
    typed: String,
    chooser: Chooser,
}

struct Class {
    title: String,
    picked: Vec<PickedFile>,
    syllabus: Arc<Syllabus>,
    total: usize,
    hand_ins: Vec<HandIn>,
    unread: Vec<Unread>,
    /// A sentence for each thing that could not be marked.
    unmarked: Vec<String>,
    refusal: Option<Refusal>,
    mistakes: Vec<Bar>,
    polls: Vec<Poll>,
    /// For showing on the projector.
    anonymous: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum View {
    #[default]
    Progress,
    Mistakes,
    Predictions,
    Quizzes,
    Writing,
    LeftOut,
}

impl Class {
    fn name(&self, index: usize) -> String {
        let row = &self.hand_ins[index].row;
        match row.name.as_str() {
            _ if self.anonymous => format!("Learner {}", index + 1),
            "" => format!("No name: {}", row.file).chars().take(120).collect(),
            name => name.chars().take(80).collect(),
        }
    }

    fn learners(&self) -> usize {
        self.hand_ins.iter().filter(|hand_in| hand_in.row.counts()).count()
    }
}

impl ClassTab {
    pub fn open(&mut self, ui: &Ui, picked: Vec<PickedFile>, context: &Context) {
        let syllabus = Arc::new(Syllabus::new(Arc::clone(&context.course)));
        let title = if let [one] = &picked[..] { one.name.clone() } else { "Hand-ins".to_owned() };
        let news =
            class::mark(picked.clone(), &syllabus, context.python.program(), crate::ui::waker(ui));
        let class = Class {
            title,
            picked,
            syllabus,
            total: 0,
            hand_ins: Vec::new(),
            unread: Vec::new(),
            unmarked: Vec::new(),
            refusal: None,
            mistakes: Vec::new(),
            polls: Vec::new(),
            anonymous: false,
        };
        *self = Self { class: Some(class), news: Some(news), ..Self::default() };
    }

    pub fn is_open(&self) -> bool {
        self.class.as_ref().is_some_and(|class| class.refusal.is_none())
    }

    /// For each frame, whichever tab shows.
    pub fn take_news(&mut self) {
        let (Some(class), Some(news)) = (&mut self.class, &self.news) else { return };
        loop {
            match news.try_recv() {
                Ok(News::Counted(total)) => class.total = total,
                Ok(News::Marked(hand_in)) => class.hand_ins.push(*hand_in),
                Ok(News::Unread(unread)) => class.unread.push(unread),
                Ok(News::Refused(why)) => class.refusal = Some(why),
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Closed) => break,
            }
        }
        gradebook::sort(&mut class.hand_ins);
        class.unmarked =
            class::unmarked(&class.hand_ins, "Open the lesson, and the class is marked again.");
        class.mistakes = class::mistakes(&class.hand_ins, &class.syllabus);
        class.polls = class::polls(&class.hand_ins, &class.syllabus);
        self.news = None;
    }

    /// Marks the class again if the lessons have changed.
    fn follow_course(&mut self, ui: &Ui, context: &Context) {
        let stale = |class: &mut Class| !Arc::ptr_eq(&class.syllabus.course, &context.course);
        let Some(old) = self.class.take_if(stale) else { return };
        let view = self.view;
        self.open(ui, old.picked, context);
        self.view = view;
        if let Some(class) = &mut self.class {
            class.anonymous = old.anonymous;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        self.follow_course(ui, context);
        let size = ui.available_size();
        let width = (size.x - 2.0 * widgets::page_margin(size.x)).min(WIDEST);
        let scroll = ScrollArea::vertical()
            .id_salt(("class", self.view as u8, self.reading))
            .auto_shrink(false);
        scroll.show(ui, |ui| {
            let column =
                ui.max_rect().shrink2(vec2((size.x - width) / 2.0, 0.0)).translate(vec2(0.0, 16.0));
            focus::followed(ui, |ui| {
                ui.scope_builder(UiBuilder::new().max_rect(column), |ui| self.page(ui, context))
            });
            ui.add_space(24.0);
            focus::scroll_by_keys(ui, size.y, true);
        });
    }

    fn page(&mut self, ui: &mut Ui, context: &mut Context) {
        match (&mut self.class, self.reading) {
            (Some(class), _) if self.news.is_some() => {
                if progress(ui, class) {
                    *self = Self::default();
                }
            }
            (Some(class), Some(index)) => {
                let hand_in = &mut class.hand_ins[index];
                self.pointers.take_if(|(of, _)| *of != index);
                let ask = || {
                    (index, Pointers::ask(ui, hand_in, &class.syllabus, context.python.program()))
                };
                self.pointers.get_or_insert_with(ask).1.take(hand_in);
                self.reading = learner::show(ui, class, index, context);
            }
            (Some(class), None) if class.refusal.is_none() => {
                let closed = header(ui, class, &mut self.view, context);
                unmarked(ui, class, &mut self.chooser, context);
                self.reading = match self.view {
                    View::Progress => grid::show(ui, class),
                    View::Mistakes => charts::mistakes(ui, class),
                    View::Predictions => charts::predictions(ui, class),
                    View::Quizzes => questions::scores(ui, class),
                    View::Writing => questions::writing(ui, class),
                    View::LeftOut => {
                        left_out(ui, &class.unread);
                        None
                    }
                };
                if closed {
                    *self = Self::default();
                }
            }
            _ => self.invitation(ui, context),
        }
    }

    fn invitation(&mut self, ui: &mut Ui, context: &mut Context) {
        ui.set_max_width(ui.available_width().min(640.0));
        heading(ui, "See the whole class");
        ui.label(RichText::new("Learners press Hand in, and give you the file. Drop the folder or the zip here, just as your learning platform delivers it.").size(PROSE));
        ui.label(RichText::new("Their code is checked again. You get each learner’s progress, the commonest mistakes, and a gradebook. Nothing leaves this computer.").size(PROSE));
        ui.add_space(6.0);
        widgets::growing_card(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                self.chooser.button(
                    ui,
                    Wanted::Files,
                    widgets::primary(ui, "Choose a zip or files…"),
                );
                self.chooser.button(ui, Wanted::Folder, Button::new("Choose a folder…"));
            });
            let typed = HAS_PATHS && chooser::typed(ui, "Or type the path", &mut self.typed);
            let typed = PickedFile::typed(&self.typed).filter(|_| typed).map(|given| vec![given]);
            context.requests.extend(self.chooser.outcome(ui).or(typed).map(Request::Receive));
        });
        if let Some(Class { title, refusal: Some(why), unread, .. }) = &self.class {
            ui.colored_label(palette(ui).alert(), format!("{title} did not open: {why}."));
            left_out(ui, unread);
        }
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).font(fonts::bold(22.0))).truncate());
}

fn ask(ui: &mut Ui, question: Question<'_>) {
    let (words, no_terms) = (&question.prediction.question, Glossary::default());
    Text::new(ui, words, PROSE - 1.0, false, ui.available_width(), &no_terms).show(ui, Role::Label);
}

/// Says whether the teacher has asked to stop.
fn progress(ui: &mut Ui, class: &Class) -> bool {
    ui.set_max_width(ui.available_width().min(640.0));
    heading(ui, &class.title);
    let done = class.hand_ins.len();
    let words = if class.total == 0 {
        "Looking for hand-ins…".to_owned()
    } else {
        format!("Checked {done} of {}", class.total)
    };
    ui.label(&words);
    let bar = ProgressBar::new(done as f32 / class.total.max(1) as f32)
        .desired_height(10.0)
        .fill(palette(ui).accent);
    ui.scope(|ui| {
        ui.visuals_mut().extreme_bg_color = palette(ui).border;
        ui.add(bar).accessible_name(words);
    });
    ui.button("Stop").clicked()
}

/// Says whether the class is to be closed.
fn header(ui: &mut Ui, class: &mut Class, view: &mut View, context: &mut Context) -> bool {
    let (mut closed, mut anonymous) = (false, class.anonymous);
    widgets::titled(
        ui,
        |ui| heading(ui, &class.title),
        |ui| {
            closed = ui.button("Close").clicked();
            anonymous ^= ui.add(Button::new("Hide names").selected(anonymous)).clicked();
            if ui.add(widgets::primary(ui, "Save gradebook")).clicked() {
                let sign = Computer::peek(context.workbook.store()).decimal_sign();
                let csv = gradebook::to_csv(&class.hand_ins, &class.syllabus, sign);
                context.download("The gradebook", "gradebook.csv", csv);
            }
        },
    );
    class.anonymous = anonymous;
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.x = 6.0;
        let left_out = (!class.unread.is_empty() && !anonymous)
            .then(|| format!("Left out ({})", class.unread.len()));
        let views = [
            (View::Progress, "Progress"),
            (View::Mistakes, "Mistakes"),
            (View::Predictions, "Predictions"),
            (View::Quizzes, "Quizzes"),
            (View::Writing, "Written answers"),
        ];
        for (each, name) in
            views.into_iter().chain(left_out.as_deref().map(|name| (View::LeftOut, name)))
        {
            if ui.add(Button::new(name).selected(each == *view)).clicked() {
                *view = each;
            }
        }
        if left_out.is_none() && *view == View::LeftOut {
            *view = View::Progress;
        }
        let learners = class.learners();
        ui.weak(format!("  {learners} {}", if learners == 1 { "learner" } else { "learners" }));
    });
    ui.add_space(2.0);
    closed
}

/// Says what work is missing from the marks, and offers to open its lessons.
fn unmarked(ui: &mut Ui, class: &Class, chooser: &mut Chooser, context: &mut Context) {
    if class.unmarked.is_empty() {
        return;
    }
    let frame =
        Frame::new().fill(palette(ui).wash(palette(ui).alert())).corner_radius(8).inner_margin(10);
    frame.show(ui, |ui| {
        ui.take_available_width();
        for sentence in class.unmarked.iter().take(MOST_UNMARKED) {
            ui.label(sentence.chars().take(300).collect::<String>());
        }
        if class.unmarked.len() > MOST_UNMARKED {
            ui.weak(format!(
                "And {} more, in the learners’ notes.",
                class.unmarked.len() - MOST_UNMARKED
            ));
        }
        chooser.button(ui, Wanted::Files, Button::new("Choose lessons…"));
        context.requests.extend(chooser.outcome(ui).map(Request::Receive));
    });
}

fn left_out(ui: &mut Ui, unread: &[Unread]) {
    for Unread { file, why } in unread.iter().take(MOST_LISTED) {
        let mut line = widgets::StyledText::default();
        line.add(0.0, file, fonts::bold(CONTROL), palette(ui).ink);
        line.add(
            0.0,
            &format!(" is left out, because {why}."),
            fonts::regular(CONTROL),
            palette(ui).ink,
        );
        ui.label(line.fit(ui, ui.available_width(), 3));
    }
    if unread.len() > MOST_LISTED {
        ui.weak(format!("And {} more.", unread.len() - MOST_LISTED));
    }
}
