//! A live class as it is now: one question or task beside the people.

mod answers;
mod people;
mod tasks;
mod topic;

use answers::Answers;
use egui::{Button, Margin, Popup, Rect, RichText, Ui, vec2};
use topic::Topic;
pub use topic::place_title;

use super::Class;
use super::hosting::Hosting;
use super::joining::Joining;
use crate::classroom::live::protocol::Command;
use crate::classroom::live::{Asked, Contact, Teacher};
use crate::lesson::{Block, Course};
use crate::ui::context::Context;
use crate::ui::input::focus;
use crate::ui::theme::{CONTROL, CONTROL_HEIGHT, TINY, palette};
use crate::ui::widgets::StyledText;
use crate::ui::widgets::{self, cut_bottom, cut_right, cut_top};

/// Narrower than this, the people go under the question.
const SIDE_BY_SIDE: f32 = 720.0;
const LEAST_HEIGHT: f32 = 250.0;
const NARROW_JOINING_HEIGHT: f32 = 380.0;
/// Beside a list, for its scroll bar.
const GUTTER: Margin = Margin { right: 10, ..Margin::ZERO };
const GAP: f32 = 10.0;

#[derive(Default)]
pub struct Now {
    /// With none, it is shown while the class is empty.
    shows_joining: Option<bool>,
    joining: Joining,
    /// As `lesson/cell`. Until the teacher chooses one, it follows the class.
    place: String,
    is_chosen: bool,
    answers: Answers,
}

impl Now {
    pub fn shows_joining(&self, class: &Class) -> bool {
        self.shows_joining.unwrap_or(class.hand_ins.is_empty())
    }

    pub fn show_joining(&mut self, on: bool) {
        self.shows_joining = Some(on);
    }

    pub fn turn_to(&mut self, place: &str, course: &Course) {
        if let Some(topic) = Topic::at(place, course) {
            self.choose(topic);
        }
    }

    fn choose(&mut self, topic: Topic<'_>) {
        self.place = topic.place();
        self.is_chosen = true;
        self.shows_joining = Some(false);
    }

    /// Shows by itself the answer of the learner at `index` to the question with this `key`.
    pub fn put_up(&mut self, key: &str, index: usize, class: &Class) {
        if let Some(topic) = Topic::of_key(key, &class.syllabus.course) {
            self.choose(topic);
            self.answers.follow(key);
            self.answers.spotlight = class.seat(index).map(|seat| seat.number);
        }
    }

    /// Fills the page down to `bottom`. Gives the hand-in that was chosen.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        bottom: f32,
        class: &Class,
        hosting: &Hosting,
        context: &Context,
    ) -> Option<usize> {
        let teacher = class.teacher()?;
        let width = ui.available_width();
        let mut height = (bottom - ui.cursor().top()).max(LEAST_HEIGHT);
        if width < SIDE_BY_SIDE && self.shows_joining(class) {
            height = NARROW_JOINING_HEIGHT;
        }
        let (_, mut main) = ui.allocate_space(vec2(width, height));
        let side = (width >= SIDE_BY_SIDE)
            .then(|| cut_right(&mut main, (0.35 * width).clamp(250.0, 620.0), GAP));
        // It does not change under a teacher who is about to press a button.
        if self.place.is_empty() || !(self.is_chosen || ui.rect_contains_pointer(main)) {
            self.place = Topic::likeliest(teacher, &class.syllabus.course)
                .map(Topic::place)
                .unwrap_or_default();
        }
        let topic =
            Topic::at(&self.place, &class.syllabus.course).filter(|_| !self.shows_joining(class));
        let room = widgets::card(ui, main);
        let chosen = if let Some(topic) = topic {
            self.topic(ui, room, topic, class, context)
        } else {
            self.how_to_join(ui, room, teacher, hosting);
            None
        };
        let people = |ui: &mut Ui| people::show(ui, class, teacher, topic);
        let mut opened = None;
        match side {
            Some(side) => opened = scrolled(ui, "people", widgets::card(ui, side), people),
            None => widgets::growing_card(ui, |ui| opened = people(ui)),
        }
        chosen.or(opened)
    }

    fn how_to_join(&mut self, ui: &mut Ui, mut room: Rect, teacher: &Teacher, hosting: &Hosting) {
        let foot = cut_bottom(&mut room, CONTROL_HEIGHT, 8.0);
        // It stays up while the first learners come in.
        if teacher.contact == Contact::Live {
            self.shows_joining = Some(true);
        }
        scrolled(ui, "joining", room, |ui| self.joining.show(ui, room.height(), teacher, hosting));
        if widgets::row(ui, "foot", foot).add(widgets::primary(ui, "Go to the questions")).clicked()
        {
            self.shows_joining = Some(false);
        }
    }

    fn topic(
        &mut self,
        ui: &mut Ui,
        mut room: Rect,
        topic: Topic<'_>,
        class: &Class,
        context: &Context,
    ) -> Option<usize> {
        let teacher = class.teacher()?;
        self.title(ui, cut_top(&mut room, CONTROL_HEIGHT, 8.0), topic, &class.syllabus.course);
        let rows = 1.0 + f32::from(room.width() < 760.0) + f32::from(room.width() < 400.0);
        let foot = cut_bottom(&mut room, rows * (CONTROL_HEIGHT + 4.0) - 4.0, 8.0);
        let chosen = scrolled(ui, &topic.place(), room, |ui| match topic.question_key() {
            Some(key) => self.answers.show(ui, room.bottom(), &key, topic, class, context),
            None => tasks::show(ui, room.bottom(), topic, class),
        });
        let ui = &mut widgets::part(ui, "foot", foot);
        widgets::flow(ui, 6.0, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            let commands = buttons(ui, topic, class, teacher);
            self.is_chosen |= !commands.is_empty();
            commands.into_iter().for_each(|command| teacher.command(command));
            if rows > 1.0 {
                ui.end_row();
            }
            let count = format!(" {}", count(topic, class, teacher, &self.answers));
            ui.add(egui::Label::new(RichText::new(count).weak()).wrap());
        });
        chosen
    }

    fn title(&mut self, ui: &mut Ui, mut rect: Rect, topic: Topic<'_>, course: &Course) {
        let all: Vec<Topic<'_>> = Topic::all(course).collect();
        let index = all.iter().position(|each| each.is(topic)).unwrap_or_default();
        let arrows = &mut widgets::row_from_right(ui, "arrows", cut_right(&mut rect, 70.0, 6.0));
        arrows.spacing_mut().item_spacing.x = 6.0;
        if let Some(to) = widgets::arrows(arrows, "question", index, all.len()) {
            self.choose(all[to]);
        }
        let name = format!("{} · {}", topic.lesson.title, topic.title());
        let title = StyledText::bold(topic.kind(), TINY, palette(ui).accent).gap(8.0);
        let title = title.and_bold(&name, CONTROL + 1.0, palette(ui).ink);
        let galley = title.fit(ui, rect.width() - 24.0, 1);
        let button =
            widgets::row(ui, "title", rect).button(galley).accessible_name("Choose a question");
        Popup::menu(&button).gap(6.0).show(|ui| {
            let height = ui.content_rect().height() - 240.0;
            let list = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for of_lesson in all.chunk_by(|a, b| a.lesson.id == b.lesson.id) {
                    ui.label(widgets::bold(&of_lesson[0].lesson.title, CONTROL));
                    for &each in of_lesson {
                        let kind = RichText::new(each.kind()).size(TINY).weak();
                        let row = Button::selectable(each.is(topic), each.title()).right_text(kind);
                        let row = ui.add(row.min_size(vec2(290.0, 0.0)));
                        if each.is(topic) && button.clicked() {
                            row.scroll_to_me(Some(egui::Align::Center));
                        }
                        let name = format!("{}: {}", each.lesson.title, each.title());
                        if row.accessible_name(name).clicked() {
                            self.choose(each);
                            ui.close();
                        }
                    }
                }
            };
            widgets::scroll_up_to(height)
                .content_margin(GUTTER)
                .show(ui, |ui| focus::followed(ui, list));
        });
    }
}

fn scrolled<T>(ui: &mut Ui, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let ui = &mut widgets::part(ui, name, rect + GUTTER);
    let area = widgets::scroll("list").content_margin(GUTTER);
    area.show(ui, |ui| focus::followed(ui, contents)).inner
}

/// Gives what the teacher has asked for.
fn buttons(ui: &mut Ui, topic: Topic<'_>, class: &Class, teacher: &Teacher) -> Vec<Command> {
    let mut commands = Vec::new();
    let summon = Teacher::summons(topic.place());
    // One with nothing to do is greyed out.
    let mut button = |text: &str, is_primary: bool, wanted: &[Command]| {
        if ui.add_enabled(!wanted.is_empty(), widgets::primary_if(ui, is_primary, text)).clicked() {
            commands = wanted.to_vec();
        }
    };
    if let Some(key) = topic.question_key() {
        let ask =
            |round, is_held| Command::Ask { key: key.clone(), asked: Asked { round, is_held } };
        match teacher.room.asked.get(&key) {
            None => {
                button("Ask everyone", true, &[summon.clone(), ask(1, true)]);
                button("Show the truth", false, &[ask(1, false)]);
            }
            Some(&Asked { round, is_held: true }) => {
                let again = [summon.clone(), ask(round + 1, true)];
                let mut works = class.hand_ins.iter().map(|each| &each.work);
                let is_answered = works.any(|work| work.answer_in_round(&key, round).is_some());
                button("Reveal to all", true, &[ask(round, false)]);
                button("Discuss, then ask again", false, if is_answered { &again } else { &[] });
            }
            Some(&Asked { round, .. }) => {
                button("Ask once more", false, &[summon.clone(), ask(round + 1, true)]);
            }
        }
    }
    button("Send all here", topic.question_key().is_none(), &[summon]);
    if let Block::Quiz(quiz) = &topic.cell.block {
        let quiz = topic.lesson.key(&quiz.id);
        let on = !teacher.room.released.contains(&quiz);
        let text = if on { "Release the answers" } else { "Hold the answers back" };
        button(text, false, &[Command::Release { quiz, on }]);
    }
    commands
}

/// Of those who are here or have done it.
fn count(topic: Topic<'_>, class: &Class, teacher: &Teacher, answers: &Answers) -> String {
    let Some(verb) = topic.verb() else { return String::new() };
    let key = topic.question_key();
    let round = key.as_ref().map(|key| teacher.room.asked.get(key).map_or(1, |asked| asked.round));
    let (mut done, mut total, mut early) = (0, 0, 0);
    for (hand_in, seat) in class.hand_ins.iter().zip(&teacher.seats) {
        let sorted = round.and_then(|round| answers.of(seat, round));
        let is_done = sorted
            .map_or_else(|| topic.is_done(hand_in, &teacher.room), |sorted| sorted.kind.is_some());
        done += usize::from(is_done);
        total += usize::from(is_done || seat.place.is_some());
        early += usize::from(sorted.is_some_and(|sorted| sorted.is_early));
    }
    let note = match (key.and_then(|key| teacher.room.held_round(&key)), early) {
        (Some(1), 0) => ". Nobody has seen the truth yet".to_owned(),
        (Some(1), _) => format!(". {early} saw the truth before you asked"),
        _ => String::new(),
    };
    format!("{done} of {total} {verb}{note}")
}
