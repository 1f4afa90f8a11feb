//! A quiz. It gives no verdict until it is finished.

use egui::{RichText, Ui};

use super::answer::{Draft, ask, verdict};
use super::{QuestionsView, card, lead};
use crate::classroom::{QUIZ_TRY, Try, WorkEvent};
use crate::lesson::{Answer, Lesson, Quiz};
use crate::ui::context::Context;
use crate::ui::fonts;
use crate::ui::theme::{CONTROL, PROSE, TINY, palette};
use crate::ui::widgets::{self, writing};

impl QuestionsView {
    pub fn quiz(&mut self, ui: &mut Ui, lesson: &Lesson, quiz: &Quiz, context: &mut Context) {
        let (key, work) = (lesson.key(&quiz.id), context.workbook.work());
        let (is_finished, score, total) =
            (work.has_finished(&key), work.quiz_score(lesson, quiz), quiz.marked().count());
        card(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new("QUIZ").font(fonts::bold(TINY)).color(palette(ui).accent));
                ui.label(RichText::new(&quiz.title).font(fonts::bold(CONTROL + 1.0)));
            });
            if !(self.is_open || is_finished || score.answered > 0) {
                ui.label(format!("{} questions. You can change your answers until you finish, and you can finish only once.", quiz.questions.len()));
                self.is_open = ui.add(widgets::primary(ui, "Start the quiz")).clicked();
                return;
            }
            self.is_open = true;
            for number in 1..=quiz.questions.len() {
                ui.separator();
                ui.push_id(number, |ui| self.quiz_question(ui, number, lesson, quiz, context));
            }
            ui.separator();
            if !is_finished {
                return self.finish(ui, &key, total - score.answered, context);
            }
            let words = if quiz.is_withheld {
                "Finished. Your teacher will mark it.".to_owned()
            } else {
                format!("Your score is {} of {total}.", score.right)
            };
            ui.label(RichText::new(words).font(fonts::bold(PROSE)));
        });
    }

    fn quiz_question(
        &mut self,
        ui: &mut Ui,
        number: usize,
        lesson: &Lesson,
        quiz: &Quiz,
        context: &mut Context,
    ) {
        let (question, is_finished) = (
            &quiz.questions[number - 1],
            context.workbook.work().has_finished(&lesson.key(&quiz.id)),
        );
        let (key, workbook, glossary) =
            (lesson.key(&question.id), &mut context.workbook, &context.course.glossary);
        let (attempt, name) =
            (workbook.work().quiz_try(&key, question), format!("Answer {number}"));
        ask(ui, lead(&format!("{number}.")), question, &attempt.numbers, glossary);
        if question.is_written() {
            ui.add_enabled_ui(!is_finished, |ui| writing::show(ui, &key, &name, workbook));
        } else if is_finished && quiz.is_withheld {
            ui.weak(format!("Your answer: {}", attempt.answer.in_words()));
        } else if is_finished {
            verdict(ui, question, &attempt, glossary);
        } else {
            let draft =
                self.drafts.entry(key.clone()).or_insert_with(|| Draft::of(&attempt.answer));
            let before = draft.answer.clone();
            draft.show(ui, question, &name, |_, _, _| {});
            if draft.answer != before {
                let attempt =
                    Try { answer: draft.answer.clone().unwrap_or(Answer::Skipped), ..attempt };
                workbook.record(WorkEvent::Tried { key: &key, id: QUIZ_TRY, attempt: &attempt });
            }
        }
    }

    fn finish(&mut self, ui: &mut Ui, key: &str, unanswered: usize, context: &mut Context) {
        self.is_finishing |=
            ui.add_enabled(!self.is_finishing, widgets::primary(ui, "Finish the quiz")).clicked();
        if self.is_finishing {
            ui.label(match unanswered {
                0 => "After this you cannot change your answers.".to_owned(),
                1 => "One question has no answer. After this you cannot change any.".to_owned(),
                count => {
                    format!("{count} questions have no answer. After this you cannot change any.")
                }
            });
            ui.horizontal(|ui| {
                if ui.add(widgets::primary(ui, "Yes, finish")).clicked() {
                    context.workbook.record(WorkEvent::QuizFinished { key });
                }
                self.is_finishing = !ui.button("Not yet").clicked();
            });
        }
    }
}
