//! The answers to one question, as they arrive. Nothing here tells right from wrong until the truth is revealed.

use std::collections::HashMap;

use egui::{Ui, vec2};

use super::topic::Topic;
use crate::classroom::class::{Bar, HandIn, Question};
use crate::classroom::live::Seat;
use crate::figure::{Guesses, Ink};
use crate::lesson::prediction::Truth;
use crate::lesson::question::{self, Numbers};
use crate::lesson::{self, Answer, Block, Choice, Glossary, Span, prediction};
use crate::quantity::Role;
use crate::sim::Timeline;
use crate::ui::class::{Class, charts, sketch};
use crate::ui::context::Context;
use crate::ui::questions;
use crate::ui::theme::{CONTROL, palette};
use crate::ui::widgets;

/// Neither green nor red is among them.
const ROLES: [Role; 6] =
    [Role::Distance, Role::Position, Role::Second, Role::Friction, Role::Velocity, Role::First];
const BAR_HEIGHT: f32 = 30.0;
const MOST_BARS: usize = 12;

#[derive(Default)]
pub struct Answers {
    key: String,
    /// The seat of the one learner whose answer is shown.
    pub spotlight: Option<usize>,
    /// By seat and round.
    sorted: HashMap<(usize, u32), Sorted>,
    /// In the order in which they first came, so that a kind of answer keeps its colour.
    kinds: Vec<String>,
    timeline: Option<(Timeline, Truth)>,
}

/// What one learner has given in one round.
pub struct Sorted {
    /// Of the work that this was read from.
    revision: u64,
    /// `None` with no answer.
    pub kind: Option<usize>,
    /// They saw the truth before the teacher held it.
    pub is_early: bool,
    /// `None` until it has been needed.
    is_right: Option<bool>,
}

#[derive(Clone, Copy)]
enum Asked<'a> {
    Prediction(Question<'a>),
    Lone(&'a lesson::Question),
}

impl<'a> Asked<'a> {
    fn choices(self) -> &'a [Choice] {
        match self {
            Self::Prediction(Question {
                prediction: lesson::Prediction { kind: prediction::Kind::Choose(choices), .. },
                ..
            })
            | Self::Lone(lesson::Question { kind: question::Kind::Choose(choices), .. }) => choices,
            _ => &[],
        }
    }

    fn right_answer(self) -> Option<Answer> {
        match self {
            Self::Prediction(question) => question.prediction.right_answer(),
            Self::Lone(question) => question.right_answer(&Numbers::new()),
        }
    }

    fn is_right(self, answer: &Answer) -> Option<bool> {
        match self {
            Self::Prediction(question)
                if question.truth.is_waiting() && self.right_answer().is_none() =>
            {
                None
            }
            Self::Prediction(question) => Some(question.is_right(answer)),
            Self::Lone(question) => Some(question.judge(answer, &Numbers::new()).right),
        }
    }

    fn kind_of(self, answer: &Answer) -> String {
        match (self, answer) {
            (_, Answer::Choice(chosen)) => {
                chosen.among(self.choices()).map_or(&chosen.text, |choice| &choice.text).clone()
            }
            (_, Answer::Place(_)) => "Answers".to_owned(),
            (Self::Prediction(question), _) => question.prediction.describe(answer),
            (Self::Lone(_), _) => answer.in_words(),
        }
    }
}

/// One time of asking.
#[derive(Clone, Copy)]
struct Round<'a> {
    asked: Asked<'a>,
    number: u32,
    is_revealed: bool,
    /// Of the room that it has.
    bottom: f32,
}

impl Answers {
    pub fn follow(&mut self, key: &str) {
        if self.key != key {
            *self = Self { key: key.to_owned(), ..Self::default() };
        }
    }

    /// Gives the hand-in that was chosen.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        bottom: f32,
        key: &str,
        topic: Topic<'_>,
        class: &Class,
        context: &Context,
    ) -> Option<usize> {
        self.follow(key);
        let state = class.teacher()?.room.asked.get(key);
        let (last, is_revealed) = state.map_or((1, false), |asked| (asked.round, !asked.is_held));
        let asked = if let Block::Question(question) = &topic.cell.block {
            questions::ask(ui, Span::default(), question, &Numbers::new(), &Glossary::default());
            Asked::Lone(question)
        } else {
            let question = class.syllabus.questions().find(|question| question.key == key)?;
            crate::ui::class::ask(ui, question);
            self.run(question, if is_revealed { Truth::Shown } else { Truth::Veiled }, context);
            Asked::Prediction(question)
        };
        if self.kinds.is_empty() {
            self.kinds = asked.choices().iter().map(|choice| choice.text.clone()).collect();
        }
        if let Some(truth) = asked.right_answer().filter(|_| is_revealed) {
            let words =
                widgets::bold(format!("The answer is {}.", truth.in_words()), CONTROL + 1.0);
            ui.label(words.color(palette(ui).role(Role::Speed)));
        }
        let round = |number| Round { asked, number, is_revealed, bottom };
        if self.spotlight.is_some() {
            self.sort(round(last), class);
            self.one(ui, round(last), class);
            return None;
        }
        if last == 1
            || class.hand_ins.iter().all(|each| each.work.answer_in_round(key, last - 1).is_none())
        {
            return self.round(ui, round(last), class);
        }
        let mut column = |ui: &mut Ui, number: u32| {
            let title = if number == last { "Asked again" } else { "Before" };
            ui.label(widgets::bold(title, CONTROL));
            ui.push_id(number, |ui| self.round(ui, round(number), class)).inner
        };
        if ui.available_width() < 560.0 {
            return column(ui, last).or(column(ui, last - 1));
        }
        ui.columns_const(|[left, right]| column(left, last - 1).or(column(right, last)))
    }

    /// As of the last time that this `round` was shown.
    pub fn of(&self, seat: &Seat, round: u32) -> Option<&Sorted> {
        self.sorted.get(&(seat.number, round))
    }

    /// Keeps a run of the lab that shows no more than the learners see.
    fn run(&mut self, question: Question<'_>, truth: Truth, context: &Context) {
        self.timeline.take_if(|(_, shown)| *shown != truth);
        let (timeline, _) = self.timeline.get_or_insert_with(|| {
            let plan = &question.lab.plan;
            let mut timeline = Timeline::new(plan.clone(), plan.values.clone());
            question.prediction.arrange(&mut timeline, truth);
            (timeline, truth)
        });
        timeline.exchange(|job| context.python.fly(&[], job), |_| {});
    }

    /// Each answer's hand-in, its kind, and once that may be told, whether it is right.
    fn sort(
        &mut self,
        Round { asked, number, is_revealed, .. }: Round<'_>,
        class: &Class,
    ) -> Vec<(usize, usize, bool)> {
        let mut all = Vec::new();
        for (index, HandIn { work, .. }) in class.hand_ins.iter().enumerate() {
            let Some(&Seat { number: seat, revision, .. }) = class.seat(index) else { continue };
            let (id, key) = ((seat, number), &self.key);
            let answer = || work.answer_in_round(key, number);
            if self.sorted.get(&id).is_none_or(|known| known.revision != revision) {
                let kind = answer().map(|answer| {
                    let words = asked.kind_of(answer);
                    self.kinds.iter().position(|known| *known == words).unwrap_or_else(|| {
                        self.kinds.push(words);
                        self.kinds.len() - 1
                    })
                });
                let is_early = work.was_not_held(key);
                self.sorted.insert(id, Sorted { revision, kind, is_early, is_right: None });
            }
            let Some(Sorted { kind: Some(kind), is_right, .. }) = self.sorted.get_mut(&id) else {
                continue;
            };
            if is_revealed && is_right.is_none() {
                *is_right = answer().and_then(|answer| asked.is_right(answer));
            }
            all.push((index, *kind, is_revealed && *is_right == Some(true)));
        }
        all
    }

    fn round(&mut self, ui: &mut Ui, round: Round<'_>, class: &Class) -> Option<usize> {
        let (sorted, is_drawn) = (self.sort(round, class), round.asked.right_answer().is_none());
        let bars = self.bars(round, &sorted);
        if is_drawn {
            let shown = || sorted.iter().take(sketch::MOST_ANSWERS);
            let answers: Vec<Answer> = shown()
                .filter_map(|&(index, ..)| {
                    class.hand_ins[index].work.answer_in_round(&self.key, round.number).cloned()
                })
                .collect();
            let inks: Vec<Ink> =
                shown().map(|&(_, kind, _)| Ink::Role(ROLES[kind % ROLES.len()])).collect();
            let is_unsorted = bars.iter().all(|(bar, _)| bar.title == "Answers");
            let rows = if is_unsorted { 1 } else { bars.len().max(3) };
            self.figure(ui, round, rows as f32 * BAR_HEIGHT, &answers, &inks);
        } else if bars.is_empty() {
            ui.weak("Answers appear here as they are given.");
        }
        let room = if is_drawn { 0.0 } else { round.bottom - ui.cursor().top() };
        charts::filling(ui, class, &bars, room)
    }

    /// Every choice in its own order, or else the commonest kinds of answer.
    fn bars(&self, round: Round<'_>, sorted: &[(usize, usize, bool)]) -> Vec<(Bar, Role)> {
        let mut kinds = vec![(Vec::new(), 0); self.kinds.len()];
        for &(index, kind, is_right) in sorted {
            kinds[kind].0.push(index);
            kinds[kind].1 += usize::from(is_right);
        }
        let (choices, is_drawn) = (round.asked.choices(), round.asked.right_answer().is_none());
        let mut bars = Vec::new();
        for (kind, (learners, right)) in kinds.into_iter().enumerate() {
            if kind >= choices.len() && learners.is_empty() {
                continue;
            }
            let words: String = self.kinds[kind].chars().take(120).collect();
            let is_right = choices.get(kind).map_or(right > 0, |choice| choice.why_not.is_none());
            let (title, role) = match (round.is_revealed, is_drawn) {
                (true, true) if right > 0 => {
                    (format!("{words} · {right} close enough"), ROLES[kind % ROLES.len()])
                }
                (_, true) => (words, ROLES[kind % ROLES.len()]),
                (true, false) if is_right => (format!("✓ {words}"), Role::Speed),
                (true, false) => (words, Role::Guide),
                (false, false) => (words, Role::Position),
            };
            bars.push((Bar::new(&title, learners), role));
        }
        if choices.is_empty() {
            bars.sort_by_key(|(bar, _)| std::cmp::Reverse(bar.learners.len()));
        }
        let most = if is_drawn { ROLES.len() } else { MOST_BARS };
        if bars.len() > most {
            let rest: Vec<Bar> = bars.drain(most - 1..).map(|(bar, _)| bar).collect();
            bars.push((Bar::of_the_rest(&rest), Role::Guide));
        }
        bars
    }

    /// Leaves `spare` below itself.
    fn figure(&self, ui: &mut Ui, round: Round<'_>, spare: f32, answers: &[Answer], inks: &[Ink]) {
        let (Asked::Prediction(question), Some((timeline, _))) = (round.asked, &self.timeline)
        else {
            return;
        };
        let height = (round.bottom - ui.cursor().top() - spare - 2.0).clamp(170.0, 900.0);
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
        let truth = if question.truth.is_waiting() { timeline.main() } else { question.truth };
        let guesses = Guesses {
            inks,
            is_open: !round.is_revealed,
            ..Guesses::new(question.prediction, truth, answers)
        };
        sketch::paint(ui, rect, question, timeline, &guesses);
    }

    fn one(&mut self, ui: &mut Ui, round: Round<'_>, class: &Class) {
        let index = (0..class.hand_ins.len())
            .find(|&index| class.seat(index).map(|seat| seat.number) == self.spotlight);
        let answer = index.and_then(|index| class.hand_ins[index].work.latest_answer(&self.key));
        let is_over = ui.horizontal(|ui| {
            if let Some(index) = index {
                ui.label(widgets::bold(class.name(index), CONTROL + 1.0));
            }
            ui.button("Show everyone’s").clicked()
        });
        self.figure(ui, round, 0.0, answer.cloned().as_slice(), &[]);
        self.spotlight.take_if(|_| is_over.inner || answer.is_none());
    }
}
