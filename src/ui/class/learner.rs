//! One learner's answers, sketches and code, to read.

use egui::{Button, RichText, Ui};

use super::{Class, sketch};
use crate::classroom::class::{HandIn, Question};
use crate::lesson::{Block, Lesson};
use crate::quantity::Role;
use crate::ui::theme::{CONTROL, PROSE, palette};
use crate::ui::{fonts, prose, widgets};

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
        let parts = [row.file.clone(), row.date(), row.note.clone()];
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

fn has_work(lesson: &Lesson, HandIn { workbook, .. }: &HandIn) -> bool {
    let prefix = lesson.key("");
    let mut keys = workbook.answers.keys().chain(&workbook.solved).chain(workbook.code.keys());
    let mut exercises = lesson.cells.iter().filter_map(|cell| cell.exercise());
    keys.any(|key| key.starts_with(&prefix))
        || exercises.any(|exercise| workbook.code.contains_key(&exercise.spec.name))
}

fn work(ui: &mut Ui, class: &Class, lesson: &Lesson, hand_in: &HandIn) {
    let workbook = &hand_in.workbook;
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
                if lab.challenge.is_some() && workbook.solved.contains(&lesson.key(&lab.id)) {
                    verdict(
                        ui,
                        Some(true),
                        &format!("The challenge “{}” is marked as solved.", lab.title),
                    );
                }
            }
            Block::Exercise(exercise) => {
                let name = &exercise.spec.name;
                let Some(text) = workbook.code.get(name) else { continue };
                let (problem, seen) =
                    (hand_in.problems.get(name), workbook.revealed.contains(name));
                let outcome = if problem.is_some() { "fails" } else { "passes" };
                verdict(
                    ui,
                    Some(problem.is_none()),
                    &format!(
                        "{name} {outcome}.{}",
                        if seen { " The solution was looked at." } else { "" }
                    ),
                );
                code(ui, text);
                problem.into_iter().for_each(|problem| drop(ui.label(problem.in_words())));
            }
            Block::Playground(playground) => {
                let Some(text) = workbook.code.get(&lesson.key(&playground.id)) else { continue };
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

fn answer(ui: &mut Ui, question: Question<'_>, hand_in: &HandIn) {
    let Some(answers) = hand_in.workbook.answers.get(question.key) else { return };
    ui.add_space(4.0);
    super::ask(ui, question);
    let changed = (answers.latest != answers.first).then_some(("Latest answer", &answers.latest));
    for (which, answer) in [("First answer", &answers.first)].into_iter().chain(changed) {
        let made = *answer != crate::lesson::Answer::Skipped;
        verdict(
            ui,
            made.then(|| question.is_right(answer)),
            &format!("{which}: {}", answer.in_words()),
        );
        if made {
            ui.push_id(which, |ui| sketch::show(ui, question, std::iter::once(answer)));
        }
    }
}
