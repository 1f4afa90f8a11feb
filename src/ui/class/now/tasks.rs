//! How the class is doing at something that has no truth to hold back: code, a quiz, or writing.

use egui::{RichText, Ui};

use super::topic::Topic;
use crate::classroom::class::{self, Bar, HandIn};
use crate::lesson::{Answer, Block, Glossary, Quiz, Span, plain_text};
use crate::quantity::Role;
use crate::ui::class::{Class, charts};
use crate::ui::theme::PROSE;
use crate::ui::widgets;

const MOST_MISTAKES: usize = 5;
const MOST_WRITTEN: usize = 60;

/// The bars of one topic.
struct Bars<'a> {
    class: &'a Class,
    all: Vec<(Bar, Role)>,
}

impl Bars<'_> {
    fn count(&mut self, title: &str, role: Role, counts: impl Fn(&HandIn) -> bool) {
        let all = self.class.hand_ins.iter().enumerate();
        let learners = all.filter(|(_, each)| counts(each)).map(|(index, _)| index).collect();
        self.all.push((Bar::new(title, learners), role));
    }
}

fn say(ui: &mut Ui, words: &[Span]) {
    widgets::text::say(ui, words, PROSE - 1.0, &Glossary::default());
}

/// Gives the hand-in that was chosen.
pub fn show(ui: &mut Ui, bottom: f32, topic: Topic<'_>, class: &Class) -> Option<usize> {
    let (lesson, mut bars) = (topic.lesson, Bars { class, all: Vec::new() });
    let (key, keys) = (lesson.key_of(topic.cell).unwrap_or_default(), lesson.keys_in(topic.cell));
    match &topic.cell.block {
        Block::Exercise(exercise) => {
            say(ui, &exercise.task);
            bars.count("✓ Passes", Role::Speed, |each| each.work.has_passed(&key));
            bars.count("Not begun", Role::Guide, |each| each.work.written(&key).is_none());
        }
        Block::Project(project) => {
            say(ui, &project.task);
            for (number, step) in (1..).zip(&project.steps) {
                let key = lesson.key(&step.id);
                bars.count(&format!("{number}. {}", step.title), Role::Speed, |each| {
                    each.work.has_passed(&key)
                });
            }
        }
        Block::Quiz(quiz) => self::quiz(ui, topic, quiz, &mut bars),
        Block::Lab(lab) => {
            if let Some(challenge) = &lab.challenge {
                say(ui, &challenge.task);
                bars.count("✓ Solved", Role::Speed, |each| each.work.has_solved(&key));
            } else {
                ui.weak("This lab is for exploring. Its tasks are:");
                let tasks = lab.tasks.iter().filter(|task| task.id.is_none());
                tasks.for_each(|task| say(ui, &task.words));
            }
        }
        _ => {}
    }
    let mistakes =
        class::mistakes(&class.hand_ins, &class.syllabus, |key| keys.iter().any(|own| own == key));
    bars.all.extend(mistakes.into_iter().take(MOST_MISTAKES).map(|mistake| (mistake, Role::Hit)));
    let mut chosen = charts::filling(ui, class, &bars.all, bottom - ui.cursor().top());
    let is_secret = matches!(topic.cell.block, Block::Quiz(_))
        && !class.teacher()?.room.released.contains(&key);
    for (key, words) in
        class.syllabus.writing.iter().filter(|(key, _)| keys.contains(key) && !is_secret)
    {
        say(ui, words);
        let all = class.hand_ins.iter().enumerate();
        let written = all.filter_map(|(index, each)| Some((index, each.work.written(key)?)));
        for (index, text) in written.take(MOST_WRITTEN) {
            ui.horizontal_wrapped(|ui| {
                let name = ui.link(widgets::bold(class.name(index), PROSE));
                chosen = chosen.or(name.clicked().then_some(index));
                ui.label(RichText::new(&text[..text.floor_char_boundary(600)]).size(PROSE));
            });
        }
    }
    chosen
}

fn quiz(ui: &mut Ui, Topic { lesson, .. }: Topic<'_>, quiz: &Quiz, bars: &mut Bars<'_>) {
    let key = lesson.key(&quiz.id);
    let is_released =
        bars.class.teacher().is_some_and(|teacher| teacher.room.released.contains(&key));
    ui.weak(if is_released { "How many have each question right. Whoever has finished now sees their score and the answers." } else { "How many have answered each question. Learners see no score and no answer until you release them. The scores are under Quizzes." });
    for (number, question) in (1..).zip(&quiz.questions) {
        let key = lesson.key(&question.id);
        let words = plain_text(&question.question.filled_in(&question.values(&question.draw(0))));
        let opening = words.split_whitespace().take(8).collect::<Vec<_>>().join(" ");
        let is_marked = is_released && !question.is_written();
        let role = if is_marked { Role::Speed } else { Role::Position };
        bars.count(&format!("{number}. {opening}…"), role, |HandIn { work, .. }| {
            if work.tries(&key).next().is_none() {
                return work.written(&key).is_some();
            }
            let attempt = work.quiz_try(&key, question);
            if is_marked {
                question.judge(&attempt.answer, &attempt.numbers).right
            } else {
                attempt.answer != Answer::Skipped
            }
        });
    }
}
