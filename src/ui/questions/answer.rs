//! What every question has: its words, a place to answer, and a verdict.

use egui::accesskit::Role as Access;
use egui::{Button, Key, RichText, TextEdit, Ui};

use crate::classroom::Try;
use crate::lesson::question::{Kind, Numbers};
use crate::lesson::{Answer, Face, Glossary, Question, Span};
use crate::quantity::{Role, number};
use crate::ui::code::report;
use crate::ui::theme::{PROSE, palette};
use crate::ui::widgets;
use crate::ui::widgets::text::Text;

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
                let edit = TextEdit::singleline(&mut self.typed)
                    .hint_text("Your answer")
                    .desired_width(110.0)
                    .char_limit(24);
                let edit = ui.add(edit.align(egui::Align2::LEFT_CENTER)).accessible_name(name);
                entered = edit.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                widgets::unit(ui, unit);
                let read = number::parse_fraction(number::without_unit(&self.typed, unit));
                self.answer = read.as_ref().ok().copied().map(Answer::Number);
                complaint =
                    read.err().filter(|_| self.typed.trim().len() > usize::from(edit.has_focus()));
            }
            buttons(ui, self, entered);
            if let Some(complaint) = complaint {
                ui.add(
                    egui::Label::new(
                        RichText::new(widgets::in_quotes(&complaint)).color(palette(ui).alert()),
                    )
                    .wrap(),
                );
            }
        });
    }
}

pub fn ask(ui: &mut Ui, lead: Span, question: &Question, numbers: &Numbers, glossary: &Glossary) {
    let spans =
        [vec![lead, Span::plain(" ")], question.question.filled_in(&question.values(numbers))]
            .concat();
    Text::new(ui, &spans, PROSE - 0.5, false, ui.available_width(), glossary)
        .show(ui, Access::Label);
}

pub fn verdict(
    ui: &mut Ui,
    question: &Question,
    Try { numbers, answer }: &Try,
    glossary: &Glossary,
) {
    let (judgement, space) = (question.judge(answer, numbers), || Span::plain(" "));
    let (role, lead) = match answer {
        Answer::Skipped => (Role::Guide, "No answer.".to_owned()),
        _ if judgement.right => (Role::Speed, format!("✓ Yes, {}.", answer.in_words())),
        _ => (Role::Hit, format!("Not {}.", answer.in_words())),
    };
    let mut spans = judgement.why;
    spans.extend((!spans.is_empty()).then(space));
    if let Some(truth) = question.right_answer(numbers).filter(|_| !judgement.right) {
        spans.extend([
            Span::new(format!("The answer is {}.", truth.in_words()), Face::Bold, None),
            space(),
        ]);
    }
    spans.extend(question.why.filled_in(&question.values(numbers)));
    report::note(ui, palette(ui).role(role), &lead, &spans, glossary);
}
