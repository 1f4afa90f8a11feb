//! A quiz. It gives no verdict until it is finished.

use egui::Ui;

use super::answer::{Draft, ask, verdict};
use super::{QuestionsView, card, lead};
use crate::classroom::{FINAL_TRY, QUIZ_TRY, Try, WorkEvent};
use crate::lesson::{Answer, Lesson, Question, Quiz};
use crate::ui::context::Context;
use crate::ui::theme::PROSE;
use crate::ui::widgets::{self, writing};

/// In a class, verdicts wait for the teacher.
fn is_withheld(lesson: &Lesson, quiz: &Quiz, context: &Context) -> bool {
    let released = context.learner.as_ref().map(|learner| &learner.membership.released);
    quiz.is_withheld || released.is_some_and(|keys| !keys.contains(&lesson.key(&quiz.id)))
}

impl QuestionsView {
    pub fn quiz(&mut self, ui: &mut Ui, lesson: &Lesson, quiz: &Quiz, context: &mut Context) {
        let (key, work) = (lesson.key(&quiz.id), context.workbook.work());
        let (is_finished, score, total) =
            (work.has_finished(&key), work.quiz_score(lesson, quiz), quiz.marked().count());
        card(ui, |ui| {
            ui.horizontal_wrapped(|ui| widgets::card_title(ui, "QUIZ", &quiz.title));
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
                return self.finish(ui, lesson, quiz, context);
            }
            let words = if is_withheld(lesson, quiz, context) {
                "Finished. Your teacher will mark it.".to_owned()
            } else {
                let has_writing = total < quiz.questions.len();
                let rest = if has_writing { " Your teacher reads what you wrote." } else { "" };
                format!("Your score is {} of {total}.{rest}", score.right)
            };
            ui.label(widgets::bold(words, PROSE));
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
        let is_withheld = is_withheld(lesson, quiz, context);
        let question = &quiz.questions[number - 1];
        let is_finished = context.workbook.work().has_finished(&lesson.key(&quiz.id));
        let (key, workbook, glossary) =
            (lesson.key(&question.id), &mut context.workbook, &context.course.glossary);
        let attempt = workbook.work().quiz_try(&key, question);
        let name = format!("Answer {number}");
        ask(ui, lead(&format!("{number}.")), question, &attempt.numbers, glossary);
        if question.is_written() && is_finished {
            ui.label(workbook.work().written(&key).unwrap_or("No answer."));
        } else if question.is_written() {
            writing::show(ui, &key, &name, workbook);
        } else if is_finished && is_withheld {
            ui.weak(match &attempt.answer {
                Answer::Skipped => "No answer.".to_owned(),
                answer => format!("Your answer: {}", answer.in_words()),
            });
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

    fn finish(&mut self, ui: &mut Ui, lesson: &Lesson, quiz: &Quiz, context: &mut Context) {
        self.is_finishing |=
            ui.add_enabled(!self.is_finishing, widgets::primary(ui, "Finish the quiz")).clicked();
        if !self.is_finishing {
            return;
        }
        let work = context.workbook.work();
        let is_unanswered = |question: &Question| {
            let key = lesson.key(&question.id);
            work.written(&key).is_none() && work.quiz_try(&key, question).answer == Answer::Skipped
        };
        let unanswered = (1..).zip(&quiz.questions).filter(|(_, question)| is_unanswered(question));
        let numbers: Vec<String> = unanswered.map(|(number, _)| format!("{number}")).collect();
        ui.label(match &numbers[..] {
            [] => "After this you cannot change your answers.".to_owned(),
            [one] => format!("Question {one} has no answer. After this you cannot change any."),
            _ => format!(
                "Questions {} have no answer. After this you cannot change any.",
                numbers.join(", ")
            ),
        });
        ui.horizontal(|ui| {
            if ui.add(widgets::primary(ui, "Yes, finish")).clicked() {
                for question in quiz.marked() {
                    let key = &lesson.key(&question.id);
                    let attempt = &context.workbook.work().quiz_try(key, question);
                    context.workbook.record(WorkEvent::Tried { key, id: FINAL_TRY, attempt });
                }
                context.workbook.record(WorkEvent::QuizFinished { key: &lesson.key(&quiz.id) });
            }
            self.is_finishing = !ui.button("Not yet").clicked();
        });
    }
}
