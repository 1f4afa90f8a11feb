//! What every question has: its words, a place to answer, and a verdict.

use egui::{Button, Ui};

use crate::classroom::Try;
use crate::lesson::question::{Kind, Numbers};
use crate::lesson::{Answer, Glossary, Question, Span};
use crate::quantity::Role;
use crate::ui::code::report;
use crate::ui::theme::{PROSE, palette};
use crate::ui::widgets;
use crate::ui::widgets::entry;
use crate::ui::widgets::text::say;

/// An answer that is being made.
#[derive(Default)]
pub struct Draft {
    typed: String,
    pub answer: Option<Answer>,
}

impl Draft {
    pub fn of(answer: &Answer) -> Self {
        let typed =
            if let Answer::Number(value) = answer { value.to_string() } else { String::new() };
        Self { typed, answer: Some(answer.clone()).filter(|answer| *answer != Answer::Skipped) }
    }

    /// The choices or the number box, and then `buttons`, which is told whether Enter was pressed in that box.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        question: &Question,
        name: &str,
        buttons: impl FnOnce(&mut Ui, &Self, bool),
    ) {
        let (mut entered, mut complaint) = (false, None);
        if let Kind::Choose(choices) = &question.kind {
            for choice in choices {
                let is_chosen = matches!(&self.answer, Some(Answer::Choice(chosen)) if chosen.among(choices).is_some_and(|found| found.id == choice.id));
                if ui.add(Button::new(&choice.text).selected(is_chosen).wrap()).clicked() {
                    self.answer = Some(Answer::Choice(choice.chosen()));
                }
            }
        }
        ui.horizontal_wrapped(|ui| {
            if let Kind::Number { unit, .. } = &question.kind {
                let number = entry::number(ui, name, &mut self.typed, unit);
                self.answer = number.answer;
                complaint = number.complaint;
                entered = number.is_entered;
            }
            buttons(ui, self, entered);
            if let Some(complaint) = complaint {
                widgets::alert(ui, widgets::in_quotes(&complaint));
            }
        });
    }
}

pub fn ask(ui: &mut Ui, lead: Span, question: &Question, numbers: &Numbers, glossary: &Glossary) {
    let words = question.question.filled_in(&question.values(numbers));
    let spans = [vec![lead, Span::plain(" ")], words].concat();
    say(ui, &spans, PROSE - 0.5, glossary);
}

pub fn verdict(ui: &mut Ui, question: &Question, attempt: &Try, glossary: &Glossary) {
    let Try { numbers, answer } = attempt;
    let judgement = question.judge(answer, numbers);
    let (role, lead) = match answer {
        Answer::Skipped => (Role::Guide, "No answer.".to_owned()),
        _ if judgement.right => (Role::Speed, format!("✓ Yes, {}.", answer.in_words())),
        _ => (Role::Hit, format!("Not {}.", answer.in_words())),
    };
    let mut spans = judgement.why;
    if !spans.is_empty() {
        spans.push(Span::plain(" "));
    }
    if !judgement.right
        && let Some(truth) = question.right_answer(numbers)
    {
        spans.push(Span::bold(format!("The answer is {}. ", truth.in_words()), Role::Plain));
    }
    spans.extend(question.why.filled_in(&question.values(numbers)));
    report::note(ui, palette(ui).role(role), &lead, &spans, glossary);
}
