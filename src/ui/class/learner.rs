//! One learner's answers, sketches and code, to read.

use egui::{Button, RichText, Ui};

use super::{Class, sketch};
use crate::classroom::Work;
use crate::classroom::class::{HandIn, Question};
use crate::lesson::{Answer, Block, Lesson};
use crate::quantity::Role;
use crate::ui::theme::{CONTROL, PROSE, palette};
use crate::ui::widgets::prose;
use crate::ui::{fonts, widgets};

/// No cell that can be typed in the window is longer.
const MOST_CODE: usize = crate::python::MAX_SOURCE_BYTES;

/// Gives the hand-in to show next, or nothing to go back to the class.
pub fn show(ui: &mut Ui, class: &Class, index: usize) -> Option<usize> {
    let (hand_in, mut next) = (&class.hand_ins[index], Some(index));
    ui.set_max_width(ui.available_width().min(prose::MEASURE + 2.0 * widgets::CARD_PADDING));
    ui.horizontal_wrapped(|ui| {
        if ui.button("← The class").clicked() {
            next = None;
        }
        for (text, to) in [("Previous learner", index.wrapping_sub(1)), ("Next learner", index + 1)]
        {
            if ui.add_enabled(to < class.hand_ins.len(), Button::new(text)).clicked() {
                next = Some(to);
            }
        }
    });
    super::heading(ui, &class.name(index));
    if !class.anonymous {
        let row = &hand_in.row;
        let parts = [row.file.clone(), row.date(), row.note()];
        ui.weak(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · "));
    }
    let mut untouched = Vec::new();
    for (lesson, progress) in class.syllabus.course.lessons.iter().zip(&hand_in.row.lessons) {
        if !has_work(lesson, hand_in) {
            untouched.push(lesson.title.as_str());
            continue;
        }
        widgets::growing_card(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(&lesson.title).font(fonts::bold(PROSE + 1.0)));
                ui.weak(format!("{} of {} done", progress.done, progress.total));
            });
            work(ui, class, lesson, hand_in);
        });
    }
    if !untouched.is_empty() {
        ui.weak(format!("Nothing yet in: {}.", untouched.join(", ")));
    }
    next
}

fn has_work(lesson: &Lesson, HandIn { work, .. }: &HandIn) -> bool {
    lesson.keys().any(|key| {
        work.first_answer(&key).is_some()
            || work.written(&key).is_some()
            || work.has_solved(&key)
            || work.has_seen_solution(&key)
    })
}

fn work(ui: &mut Ui, class: &Class, lesson: &Lesson, hand_in: &HandIn) {
    let work = &*hand_in.work;
    for cell in &lesson.cells {
        match &cell.block {
            Block::Lab(lab) => {
                if let Some(question) = class
                    .syllabus
                    .questions()
                    .find(|question| std::ptr::eq(question.lab, &raw const **lab))
                {
                    answer(ui, question, hand_in);
                }
                let key = lesson.key(&lab.id);
                let solved = work.has_solved(&key);
                if lab.challenge.is_some() && (solved || work.has_seen_solution(&key)) {
                    let outcome = if solved { "is marked as solved" } else { "is not solved" };
                    let words =
                        format!("The challenge “{}” {outcome}.{}", lab.title, help(work, &key));
                    verdict(ui, solved.then_some(true), &words);
                }
            }
            Block::Exercise(exercise) => {
                let (key, name) = (&exercise.key, &exercise.spec.name);
                let Some(text) = work.written(key) else { continue };
                let problem = hand_in.problems.get(key);
                let outcome = if problem.is_some() { "fails" } else { "passes" };
                verdict(
                    ui,
                    Some(problem.is_none()),
                    &format!("{name} {outcome}.{}", help(work, key)),
                );
                code(ui, text);
                if let Some(problem) = problem {
                    ui.label(problem.in_words());
                }
            }
            Block::Playground(playground) => {
                let Some(text) = work.written(&lesson.key(&playground.id)) else { continue };
                verdict(ui, None, "Python that they tried");
                code(ui, text);
            }
            _ => {}
        }
    }
}

fn code(ui: &mut Ui, text: &str) {
    prose::code(ui, true, text[..text.floor_char_boundary(MOST_CODE)].trim_end());
}

fn verdict(ui: &mut Ui, right: Option<bool>, words: &str) {
    let (mark, role) = match right {
        Some(true) => ("✓ ", Role::Speed),
        Some(false) => ("× ", Role::Hit),
        None => ("", Role::Guide),
    };
    let words: String = words.chars().take(400).collect();
    ui.label(
        RichText::new(format!("{mark}{words}"))
            .font(fonts::bold(CONTROL))
            .color(palette(ui).role(role)),
    );
}

fn answer(ui: &mut Ui, question: Question<'_>, HandIn { work, .. }: &HandIn) {
    let Some(first) = work.first_answer(question.key) else { return };
    ui.add_space(4.0);
    super::ask(ui, question);
    let changed = work.latest_answer(question.key).filter(|&latest| latest != first);
    for (which, stored) in
        [("First answer", first)].into_iter().chain(changed.map(|latest| ("Latest answer", latest)))
    {
        let made = question.prediction.admit(stored).filter(|answer| *answer != Answer::Skipped);
        let words = format!("{which}: {}", made.as_ref().unwrap_or(stored).in_words());
        verdict(ui, made.as_ref().map(|answer| question.is_right(answer)), &words);
        if made.is_some() {
            ui.push_id(which, |ui| sketch::show(ui, question, made.into_iter()));
        }
    }
}

/// What help was taken, as a sentence to go after another.
fn help(work: &Work, key: &str) -> String {
    match work.hints_taken(key) {
        _ if work.has_seen_solution(key) => " The solution was looked at.".to_owned(),
        0 => String::new(),
        1 => " One hint was taken.".to_owned(),
        hints => format!(" {hints} hints were taken."),
    }
}
