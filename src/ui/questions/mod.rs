//! Questions, practice and quizzes on a lesson's page.

mod answer;
mod quiz;

use std::collections::HashMap;

use answer::Draft;
pub use answer::{ask, verdict};
use egui::Ui;

use crate::classroom::{OpenWorkbook, Try, WorkEvent, round_key};
use crate::lesson::question::Numbers;
use crate::lesson::{Answer, Glossary, Lesson, Question, Span};
use crate::platform;
use crate::quantity::Role;
use crate::ui::context::Context;
use crate::ui::input::focus;
use crate::ui::widgets::{self, prose, writing};

/// What one cell remembers.
#[derive(Default)]
pub struct QuestionsView {
    /// By a question's key.
    drafts: HashMap<String, Draft>,
    /// The seed of the practice that is showing, and the answer to it once that has been checked.
    practice: Option<(u64, Option<Try>)>,
    /// A question is being answered again, or a quiz has been opened.
    is_open: bool,
    is_finishing: bool,
    /// The projector has shown its truth, though it has no answer.
    pub is_revealed: bool,
}

/// One question, and all that answering it takes.
struct Asking<'a> {
    key: &'a str,
    question: &'a Question,
    workbook: &'a mut OpenWorkbook,
    glossary: &'a Glossary,
}

impl Asking<'_> {
    fn ask(&self, ui: &mut Ui, words: &str) {
        ask(ui, lead(words), self.question, &Numbers::new(), self.glossary);
    }
}

fn lead(words: &str) -> Span {
    Span::bold(words, Role::Angle)
}

fn card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.set_max_width(ui.available_width().min(prose::MEASURE));
    widgets::growing_card(ui, contents);
    // The press may have missed an answer's box.
    if ui.rect_contains_pointer(ui.min_rect()) {
        focus::expect_typing(ui);
    }
}

impl QuestionsView {
    pub fn question(
        &mut self,
        ui: &mut Ui,
        lesson: &Lesson,
        question: &Question,
        context: &mut Context,
    ) {
        let key = lesson.key(&question.id);
        let held_round = context.held_round(&key);
        let (workbook, glossary) = (&mut context.workbook, &context.course.glossary);
        let asking = &mut Asking { key: &key, question, workbook, glossary };
        card(ui, |ui| {
            if question.is_practice() {
                self.practice(ui, asking);
            } else if question.is_written() {
                asking.ask(ui, "In your own words.");
                writing::show(ui, &key, "Your written answer", asking.workbook);
            } else if let Some(round) = held_round {
                self.held(ui, round, asking);
            } else {
                self.fixed(ui, asking);
            }
        });
    }

    /// Shows the truth. A draft that is ready counts as the answer. With none, nothing is recorded,
    /// so that the next class is asked again.
    pub fn reveal(&mut self, key: &str, workbook: &mut OpenWorkbook) {
        self.is_open = false;
        match self.drafts.remove(key).and_then(|draft| draft.answer) {
            Some(answer) => workbook.record(WorkEvent::Answered { key, answer: &answer }),
            None => self.is_revealed = true,
        }
    }

    /// Gives the answer, once it is to be checked.
    fn checked(&mut self, ui: &mut Ui, asking: &Asking<'_>, button: &str) -> Option<Answer> {
        let mut answer = None;
        let draft = self.drafts.entry(asking.key.to_owned()).or_default();
        draft.show(ui, asking.question, "Your answer", |ui, draft, entered| {
            let button = ui.add_enabled(draft.answer.is_some(), widgets::primary(ui, button));
            if button.clicked() || entered {
                answer.clone_from(&draft.answer);
            }
        });
        if answer.is_some() {
            self.drafts.clear();
        }
        answer
    }

    /// While a teacher holds the verdict back.
    fn held(&mut self, ui: &mut Ui, round: u32, asking: &mut Asking<'_>) {
        asking.ask(ui, if round > 1 { "Answer again." } else { "Question." });
        self.is_open = false;
        if let Some(answer) = asking.workbook.work().answer_in_round(asking.key, round) {
            let answer = answer.in_words();
            ui.label(format!(
                "Your answer is in. You gave {answer}. Your teacher will show the truth."
            ));
        } else if let Some(answer) = &self.checked(ui, asking, "Commit") {
            for key in [asking.key, &round_key(asking.key, round)] {
                asking.workbook.record(WorkEvent::Answered { key, answer });
            }
        }
    }

    fn fixed(&mut self, ui: &mut Ui, asking: &mut Asking<'_>) {
        let &mut Asking { key, question, glossary, .. } = asking;
        asking.ask(ui, if question.holds_back { "Predict." } else { "Question." });
        let given = asking.workbook.work().latest_answer(key).cloned();
        let shown = given.or(self.is_revealed.then_some(Answer::Skipped));
        if let (Some(answer), false) = (shown, self.is_open) {
            verdict(ui, question, &Try { numbers: Numbers::new(), answer }, glossary);
            self.is_open = ui.button("Ask again").clicked();
        } else if let Some(answer) = self.checked(ui, asking, "Check") {
            asking.workbook.record(WorkEvent::Answered { key, answer: &answer });
            self.is_open = false;
        } else if question.holds_back && !self.is_open {
            ui.weak("The next part appears when you have answered.");
        }
    }

    fn practice(&mut self, ui: &mut Ui, asking: &mut Asking<'_>) {
        let &mut Asking { key, question, glossary, .. } = asking;
        let (seed, done) =
            self.practice.get_or_insert_with(|| (platform::fresh_seed(), None)).clone();
        let numbers = question.draw(seed);
        ask(ui, lead("Practice."), question, &numbers, glossary);
        if let Some(done) = done {
            verdict(ui, question, &done, glossary);
            ui.horizontal(|ui| {
                if ui.button("Try new numbers").clicked() {
                    let mut seeds = (0..20).map(|_| platform::fresh_seed());
                    let next = seeds.find(|&next| question.draw(next) != numbers);
                    self.practice = Some((next.unwrap_or(seed), None));
                }
                let score = asking.workbook.work().score(key, question);
                ui.weak(format!("{} right of {} so far", score.right, score.answered));
            });
        } else if let Some(answer) = self.checked(ui, asking, "Check") {
            let attempt = Try { numbers, answer };
            let id = &format!("{:x}", platform::fresh_seed());
            asking.workbook.record(WorkEvent::Tried { key, id, attempt: &attempt });
            self.practice = Some((seed, Some(attempt)));
        }
    }
}
