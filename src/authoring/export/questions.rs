//! Questions, practice and quizzes on paper. Both copies get the same numbers, so the teacher's is the key.

use maud::{Markup, html};

use super::prose::Writer;
use crate::lesson::question::{Kind, Numbers};
use crate::lesson::{Question, Quiz};

/// A practice question is printed with this many sets of numbers.
const DRAWS: usize = 2;

impl Writer<'_> {
    pub(super) fn lone_question(&self, question: &Question) -> Markup {
        let mut draws: Vec<Numbers> = (0..20).map(|seed| question.draw(seed)).collect();
        draws.dedup();
        let ends_the_page = question.holds_back && !self.for_teacher();
        html! {
            section.card {
                h3 { small { @if question.is_practice() { "Practice" } @else if question.holds_back { "Predict" } @else { "Question" } } }
                @for numbers in draws.iter().take(DRAWS) { (self.question(question, numbers)) }
                @if ends_the_page { p.aside { "Answer before you go on to the next page." } }
            }
            @if ends_the_page { div.result {} }
        }
    }

    pub(super) fn quiz(&self, quiz: &Quiz) -> Markup {
        html! {
            section.card.long.result {
                h3 { small { "Quiz" } " " (quiz.title) }
                ol { @for (seed, question) in (0..).zip(&quiz.questions) { li.step { (self.question(question, &question.draw(seed))) } } }
            }
        }
    }

    fn question(&self, question: &Question, numbers: &Numbers) -> Markup {
        let values = question.values(numbers);
        html! {
            p { (self.spans(&question.question.filled_in(&values))) }
            @match &question.kind {
                Kind::Choose(choices) => ul.boxes { @for choice in choices { li { (choice.text) } } },
                Kind::Number { unit, .. } => @if !self.for_teacher() { p { "Your answer: " span.blank {} " " (unit) } },
                Kind::Written => (self.room(3)),
            }
            @if self.for_teacher() {
                p.answer {
                    @if let Some(answer) = question.right_answer(numbers) { strong { "The answer is " (answer.in_words()) ". " } }
                    (self.spans(&question.why.filled_in(&values)))
                }
            }
        }
    }
}
