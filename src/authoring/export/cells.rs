//! A lesson's cells on paper: what the window asks, with room for the answer.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use math_core::MathDisplay;
use maud::{Markup, html};

use super::Reader;
use super::picture;
use super::prose::Writer;
use crate::lesson::prediction::{Kind, Truth};
use crate::lesson::{
    Block, Cell, Exercise, Lab, Lesson, Paragraph, Prediction, Project, Section, Span,
};

fn paragraph(cell: &Cell) -> Option<&Paragraph> {
    if let Block::Paragraph(paragraph) = &cell.block { Some(paragraph) } else { None }
}

impl Writer<'_> {
    pub(super) fn for_teacher(&self) -> bool {
        self.reader == Reader::Teacher
    }

    pub fn lesson(&self, lesson: &Lesson) -> Markup {
        html! {
            @for section in lesson.cells.chunk_by(|a, b| a.section == b.section) {
                @match section[0].section {
                    Section::Core => (self.cells(lesson, section, "")),
                    Section::Further(_) => section { (self.cells(lesson, section, "Go further: ")) },
                    Section::Teacher => @if self.for_teacher() { aside.notes { (self.cells(lesson, section, "")) } },
                }
            }
        }
    }

    /// `lead` goes before a heading that comes first.
    fn cells(&self, lesson: &Lesson, cells: &[Cell], lead: &str) -> Markup {
        html! {
            @for (index, group) in cells.chunk_by(|a, b| paragraph(a).and(paragraph(b)).is_some()).enumerate() {
                @match &group[0].block {
                    Block::Paragraph(_) => (self.paragraphs(&group.iter().filter_map(paragraph).collect::<Vec<_>>(), 0)),
                    Block::Heading { level, spans, .. } => (self.heading(*level, spans, if index == 0 { lead } else { "" })),
                    Block::Table(rows) => (self.table(rows)),
                    Block::Code { text, .. } => pre { (text) },
                    Block::Picture(picture) => figure { img alt=(picture.description) src={ "data:" (picture.media_type) ";base64," (STANDARD.encode(&picture.bytes)) }; },
                    Block::Math(tex) => (self.math(tex, MathDisplay::Block)),
                    Block::Lab(lab) => (self.lab(lab)),
                    Block::Exercise(exercise) => (self.exercise(exercise)),
                    Block::Playground(playground) => section.card { h3 { small { "Python" } " Try it" } pre { (playground.code.trim_end()) } },
                    Block::Project(project) => (self.project(project)),
                    Block::Question(question) => (self.lone_question(question)),
                    Block::Quiz(quiz) => (self.quiz(quiz)),
                    Block::Fault(message) => p.hit { (lesson.locate(group[0].line, message)) },
                }
            }
        }
    }

    /// Ruled lines on a learner's copy.
    pub(super) fn room(&self, lines: usize) -> Markup {
        html! { @if !self.for_teacher() { div.room { @for _ in 0..lines { div {} } } } }
    }

    /// A learner's copy has a prediction's result on the page after its question.
    fn lab(&self, lab: &Lab) -> Markup {
        let asked = lab.prediction.as_ref().filter(|_| !self.for_teacher());
        let kind = match asked {
            Some(_) => "Result",
            None if lab.challenge.is_some() => "Challenge",
            None => "Lab",
        };
        html! {
            @if let Some(prediction) = asked {
                section.card {
                    h3 { small { "Lab" } " " (lab.title) }
                    (self.prediction(prediction))
                    (self.figure(lab, Truth::Veiled))
                    p.aside { "Answer before you go on to the next page." }
                }
            }
            section.card.result[asked.is_some()] {
                h3 { small { (kind) } " " (lab.title) }
                @match &lab.prediction {
                    Some(prediction) if asked.is_some() => p { (self.spans(&prediction.why)) },
                    Some(prediction) => (self.prediction(prediction)),
                    None => {},
                }
                @if let Some(challenge) = &lab.challenge {
                    p { (self.spans(&challenge.task)) }
                    ul.boxes { @for goal in &challenge.goals { li { (goal.text) } } }
                }
                (self.figure(lab, Truth::Shown))
                @if !lab.tasks.is_empty() {
                    ol { @for task in &lab.tasks { li { (self.spans(&task.words)) (self.room(1)) } } }
                }
                @if let Some(challenge) = &lab.challenge {
                    @if self.for_teacher() {
                        p.answer { strong { "A solution: " (challenge.solution_in_words(lab)) ". " } (self.spans(&challenge.why)) }
                    } @else {
                        p.aside { "What did you do, and why did it work?" } (self.room(2))
                    }
                }
            }
        }
    }

    /// The picture, its constants, and its formulas with the numbers of the tick that it shows.
    fn figure(&self, lab: &Lab, truth: Truth) -> Markup {
        let timeline = picture::timeline(lab, truth, self.python);
        let params = &lab.plan.scene.params;
        let constants = lab.sliders.iter().map(|slider| {
            let value = params[slider.param].show(lab.plan.values[slider.param]);
            format!("{} = {value} {}", slider.label, slider.unit).trim_end().to_owned()
        });
        let caption: Vec<String> =
            std::iter::once(format!("Tick {}", timeline.tick())).chain(constants).collect();
        html! {
            figure { (picture::draw(lab, &timeline, truth, self.python)) figcaption { (caption.join(" · ")) } }
            @for formula in lab.formulas.iter().filter(|_| truth == Truth::Shown) {
                @let (numbers, remark) = formula.filled_in(timeline.main(), timeline.tick()).unwrap_or_default();
                div.formula { (self.math(&format!("{} {numbers}", formula.tex), MathDisplay::Block)) " " (remark) }
            }
        }
    }

    fn prediction(&self, prediction: &Prediction) -> Markup {
        html! {
            p { strong { "Predict. " } (self.spans(&prediction.question)) }
            @match &prediction.kind {
                Kind::Choose(choices) => ul.boxes {
                    @for choice in choices {
                        li {
                            (choice.text)
                            @if let Some(why) = choice.why_not.as_ref().filter(|_| self.for_teacher()) {
                                " " span.aside { "No. " (self.spans(why)) }
                            }
                        }
                    }
                },
                Kind::Number { wrong, .. } if self.for_teacher() => @if !wrong.is_empty() {
                    ul.aside {
                        @for (value, why) in wrong {
                            li { "Not " (crate::lesson::Answer::Number(*value).in_words()) ". " (self.spans(why)) }
                        }
                    }
                },
                Kind::Sketch { wrong, .. } if self.for_teacher() => @if !wrong.is_empty() {
                    ul.aside { @for (_, why) in wrong { li { (self.spans(why)) } } }
                },
                Kind::Number { unit, .. } => p { "Your answer: " span.blank {} " " (unit) },
                Kind::Place { .. } | Kind::Sketch { .. } => @if !self.for_teacher() { p.aside { "Draw your answer on the figure." } },
            }
            @if self.for_teacher() {
                p.answer {
                    @if let Some(answer) = prediction.right_answer() { strong { "The answer is " (answer.in_words()) ". " } }
                    (self.spans(&prediction.why))
                }
            }
        }
    }

    fn project(&self, project: &Project) -> Markup {
        html! {
            section.card.long {
                h3 { small { "Program" } " " (project.title) }
                @if !project.task.is_empty() { p { (self.spans(&project.task)) } }
                pre { (project.starter.trim_end()) }
                @for (number, step) in (1..).zip(&project.steps) {
                    div.step {
                        h4 { "Step " (number) ". " (step.title) }
                        @for paragraph in &step.task { p { (self.spans(paragraph)) } }
                        @if !step.example.is_empty() { pre { (step.example) } }
                        ul.boxes { @for goal in &step.goals { li { (self.spans(&Span::with_code(&goal.text))) } } }
                    }
                    @if self.for_teacher() {
                        ol { @for hint in &step.hints { li { (self.spans(hint)) } } }
                        pre.answer { (step.solution.trim_end()) }
                        p { (self.spans(&step.why)) }
                    }
                }
            }
        }
    }

    fn exercise(&self, exercise: &Exercise) -> Markup {
        let spec = &exercise.spec;
        html! {
            section.card {
                h3 { small { "Exercise" } " " (spec.signature()) }
                p { (self.spans(&exercise.task)) }
                @if self.for_teacher() {
                    pre.answer { (spec.solution.trim_end()) }
                    p { (self.spans(&exercise.why)) }
                    h4 { "Hints" }
                    ol { @for hint in &exercise.hints { li { (self.spans(hint)) } } }
                    @if !spec.wrong.is_empty() {
                        h4 { "Likely mistakes" }
                        dl { @for mistake in &spec.wrong { dt { (mistake.id) } dd { (mistake.why) } } }
                    }
                } @else {
                    pre { (exercise.starter.trim_end()) }
                    (self.room(spec.solution.lines().count() + 1))
                }
            }
        }
    }
}
