//! One learner's answers, sketches and code, to read.

use egui::{Button, RichText, Ui};

use super::{Class, sketch};
use crate::classroom::class::{HandIn, Question};
use crate::classroom::{MOST_PROGRAMS, SharedProgram, Work};
use crate::lesson::{self, Answer, Block, Face, Glossary, Lesson, Project, Quiz, Span};
use crate::quantity::Role;
use crate::ui::code::report;
use crate::ui::context::{Context, Request};
use crate::ui::theme::{CONTROL, PROSE, palette};
use crate::ui::widgets::prose;
use crate::ui::widgets::text::Text;
use crate::ui::{fonts, questions, widgets};
use egui::accesskit::Role as Access;

/// No cell that can be typed in the window is longer.
const MOST_CODE: usize = crate::python::MAX_SOURCE_BYTES;

/// Gives the hand-in to show next, or nothing to go back to the class.
pub fn show(ui: &mut Ui, class: &Class, index: usize, context: &mut Context) -> Option<usize> {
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
    programs(ui, &hand_in.work, context);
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
            work(ui, class, lesson, hand_in, context);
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
            || work.tries(&key).next().is_some()
            || work.has_finished(&key)
            || work.has_seen_solution(&key)
    })
}

fn work(ui: &mut Ui, class: &Class, lesson: &Lesson, hand_in: &HandIn, context: &mut Context) {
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
            Block::Project(project) => steps(ui, lesson, project, hand_in, context),
            Block::Question(question) => {
                lone_question(ui, &lesson.key(&question.id), question, work)
            }
            Block::Quiz(quiz) => self::quiz(ui, lesson, quiz, work),
            _ => {}
        }
    }
    for (key, words) in
        class.syllabus.writing.iter().filter(|(key, _)| Lesson::parts_of_key(key).0 == lesson.id)
    {
        if let Some(text) = hand_in.row.writing.get(key) {
            Text::new(ui, words, PROSE - 1.0, false, ui.available_width(), &Glossary::default())
                .show(ui, Access::Label);
            report::note(
                ui,
                palette(ui).accent,
                "They wrote:",
                &[Span::new(text, Face::Regular, None)],
                &Glossary::default(),
            );
        }
    }
}

fn programs(ui: &mut Ui, work: &Work, context: &mut Context) {
    let programs = work.programs();
    if programs.is_empty() {
        return;
    }
    widgets::growing_card(ui, |ui| {
        ui.label(RichText::new("Programs").font(fonts::bold(PROSE + 1.0)));
        for program in programs.iter().take(2 * MOST_PROGRAMS) {
            play(ui, program.name, &format!("{} (handed in)", program.name), program.code, context);
        }
    });
}

/// The Studio shows it as a visitor called `name`.
fn play(ui: &mut Ui, title: &str, name: &str, text: &str, context: &mut Context) {
    ui.horizontal(|ui| {
        if ui.button("Play").accessible_name(format!("Play {title}")).clicked() {
            context.ask(Request::Visit(SharedProgram {
                name: name.to_owned(),
                code: text[..text.floor_char_boundary(MOST_CODE)].to_owned(),
            }));
        }
        ui.add(egui::Label::new(format!("{title} · {} lines", text.lines().count())).truncate());
    });
}

fn steps(
    ui: &mut Ui,
    lesson: &Lesson,
    project: &Project,
    HandIn { work, problems, .. }: &HandIn,
    context: &mut Context,
) {
    let Some(text) = work.written(&lesson.key(&project.id)) else { return };
    play(ui, &project.title, &project.title, text, context);
    for step in &project.steps {
        let key = lesson.key(&step.id);
        if work.written(&key).is_some() {
            let problem = problems.get(&key);
            let outcome = problem
                .map_or("passes.".to_owned(), |problem| format!("fails. {}", problem.in_words()));
            verdict(
                ui,
                Some(problem.is_none()),
                &format!("“{}” {outcome}{}", step.title, help(work, &key)),
            );
        }
    }
}

fn lone_question(ui: &mut Ui, key: &str, question: &lesson::Question, work: &Work) {
    let score = work.score(key, question);
    if score.answered > 0 {
        let words = format!(
            "Practice “{}”: {} right in {} tries.",
            question.id, score.right, score.answered
        );
        verdict(ui, Some(score.right > 0), &words);
    } else if let Some(answer) = work.first_answer(key) {
        let numbers = lesson::question::Numbers::new();
        questions::ask(ui, Span::default(), question, &numbers, &Glossary::default());
        verdict(
            ui,
            Some(question.judge(answer, &numbers).right),
            &format!("First answer: {}", answer.in_words()),
        );
    }
}

fn quiz(ui: &mut Ui, lesson: &Lesson, quiz: &Quiz, work: &Work) {
    let (score, finished) =
        (work.quiz_score(lesson, quiz), work.has_finished(&lesson.key(&quiz.id)));
    if score.answered == 0 && !finished {
        return;
    }
    let title = format!(
        "{}: {}",
        quiz.title,
        super::questions::quiz_in_words(score, finished, quiz.marked().count())
    );
    egui::CollapsingHeader::new(RichText::new(title).font(fonts::bold(CONTROL)))
        .id_salt(&quiz.id)
        .show(ui, |ui| {
            for question in quiz.marked() {
                let attempt = work.quiz_try(&lesson.key(&question.id), question);
                questions::ask(
                    ui,
                    Span::default(),
                    question,
                    &attempt.numbers,
                    &Glossary::default(),
                );
                questions::verdict(ui, question, &attempt, &Glossary::default());
            }
        });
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
