//! One learner's answers, sketches and code, to read and to comment on.

use egui::{Button, Ui};

use super::now::place_title;
use super::remarks::{Drafts, Subject};
use super::{Class, sketch};
use crate::classroom::class::{HandIn, Question};
use crate::classroom::live::protocol::Command;
use crate::classroom::{MOST_PROGRAMS, SharedProgram, Work};
use crate::lesson::{self, Answer, Block, Cell, Glossary, Lesson, Project, Quiz, Span};
use crate::quantity::Role;
use crate::ui::code::report;
use crate::ui::context::{Context, Request};
use crate::ui::theme::{CONTROL, PROSE, palette};
use crate::ui::widgets::prose;
use crate::ui::widgets::text::say;
use crate::ui::{questions, widgets};

/// No cell that can be typed in the window is longer.
const MOST_CODE: usize = crate::python::MAX_SOURCE_BYTES;

const HELD: &str =
    "This question is being asked. Its verdict shows once you have revealed the truth.";

pub enum Next {
    Learner(usize),
    Class,
    /// Their answer to the question with this key is to be shown large.
    PutUp(String),
}

/// One learner's page, as it is being laid out.
struct Reader<'a> {
    class: &'a Class,
    hand_in: &'a HandIn,
    /// The indices of the lesson and the cell that they are at.
    at_hand: Option<(usize, usize)>,
    drafts: &'a mut Drafts,
    context: &'a mut Context,
    next: Next,
}

/// What they have done at `place` comes first.
pub fn show(
    ui: &mut Ui,
    class: &Class,
    index: usize,
    place: Option<&str>,
    drafts: &mut Drafts,
    context: &mut Context,
) -> Next {
    let (course, hand_in) = (&class.syllabus.course, &class.hand_ins[index]);
    let at_hand = place.and_then(|place| course.find_place(place));
    let width = ui.available_width().min(prose::MEASURE + 2.0 * widgets::CARD_PADDING);
    let column = ui.max_rect().shrink2(egui::vec2((ui.available_width() - width) / 2.0, 0.0));
    let page = |ui: &mut Ui| {
        let next = head(ui, class, index);
        let mut reader = Reader { class, hand_in, at_hand, drafts, context, next };
        let current = at_hand.map(|(lesson, _)| lesson);
        current.inspect(|&lesson| reader.lesson(ui, lesson));
        reader.programs(ui);
        let mut untouched = Vec::new();
        for (index, lesson) in
            course.lessons.iter().enumerate().filter(|&(index, _)| Some(index) != current)
        {
            if lesson.keys().any(|key| has_work(&key, hand_in)) {
                reader.lesson(ui, index);
            } else {
                untouched.push(lesson.title.as_str());
            }
        }
        if !untouched.is_empty() {
            ui.weak(format!("Nothing yet in: {}.", untouched.join(", ")));
        }
        reader.next
    };
    ui.scope_builder(egui::UiBuilder::new().max_rect(column), page).inner
}

fn head(ui: &mut Ui, class: &Class, index: usize) -> Next {
    let (mut next, row) = (Next::Learner(index), &class.hand_ins[index].row);
    let live = class.teacher().zip(class.seat(index));
    ui.horizontal_wrapped(|ui| {
        if ui.button("← The class").clicked() {
            next = Next::Class;
        }
        for (text, to) in [("Previous learner", index.wrapping_sub(1)), ("Next learner", index + 1)] {
            if ui.add_enabled(to < class.hand_ins.len(), Button::new(text)).clicked() {
                next = Next::Learner(to);
            }
        }
        let Some((teacher, seat)) = live else { return };
        let consequence = "They leave the class and the gradebook. Their work is kept, and you can let them back in if they ask.";
        if widgets::is_confirmed(&ui.button("Remove…"), consequence, "Yes, remove them") {
            teacher.command(Command::Remove { seat: seat.number });
        }
        if seat.wants_help() && ui.add(widgets::primary(ui, "I have helped")).clicked() {
            teacher.command(Command::Helped { seat: seat.number });
        }
    });
    super::heading(ui, &class.name(index));
    let parts = match live {
        Some((_, seat)) => vec![
            seat.place.as_ref().map_or("Not here".to_owned(), |place| {
                format!("Now at {}", place_title(place, &class.syllabus.course))
            }),
            if seat.is_being_checked() { "their latest work is being checked" } else { "" }
                .to_owned(),
        ],
        None if class.anonymous => return next,
        None => vec![row.file.clone(), row.date(), row.note()],
    };
    ui.weak(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · "));
    next
}

fn has_work(key: &str, HandIn { work, row, .. }: &HandIn) -> bool {
    work.first_answer(key).is_some()
        || work.written(key).is_some()
        || work.has_solved(key)
        || work.tries(key).next().is_some()
        || work.has_finished(key)
        || work.has_seen_solution(key)
        || row.feedback.on(key).is_some()
}

impl Reader<'_> {
    fn remark(&mut self, ui: &mut Ui, key: &str, title: &str, takes_a_mark: bool) {
        ui.push_id(key, |ui| {
            self.drafts.show(ui, &self.hand_in.row, Subject { key, title, takes_a_mark })
        });
    }

    fn lesson(&mut self, ui: &mut Ui, index: usize) {
        let lesson = &self.class.syllabus.course.lessons[index];
        let progress = self.hand_in.row.lessons[index];
        widgets::growing_card(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(widgets::bold(&lesson.title, PROSE + 1.0));
                ui.weak(format!("{} of {} done", progress.done, progress.total));
            });
            let current = self.at_hand.filter(|&(at, _)| at == index).map(|(_, cell)| cell);
            let others = (0..lesson.cells.len()).filter(|&cell| Some(cell) != current);
            for place in current.into_iter().chain(others) {
                let cell = &lesson.cells[place];
                let keys = lesson.keys_in(cell);
                let is_begun = keys.iter().any(|key| has_work(key, self.hand_in));
                let Some(key) = lesson.key_of(cell) else { continue };
                if !is_begun && Some(place) != current {
                    continue;
                }
                let title = cell.title().unwrap_or_else(|| "Question".to_owned());
                ui.separator();
                widgets::kicker(ui, &title);
                self.cell(ui, lesson, cell);
                let written =
                    self.class.syllabus.writing.iter().filter(|(key, _)| keys.contains(key));
                let mut is_remarked = false;
                for (own, words) in written {
                    let Some(text) = self.hand_in.work.written(own) else { continue };
                    let no_terms = &Glossary::default();
                    say(ui, words, PROSE - 1.0, no_terms);
                    let text = [Span::plain(widgets::cut(text, 2000))];
                    report::note(ui, palette(ui).accent, "They wrote:", &text, no_terms);
                    self.remark(ui, own, "what they wrote", true);
                    is_remarked |= *own == key;
                }
                if !is_remarked {
                    self.remark(ui, &key, &title, cell.project().is_some());
                }
            }
        });
    }

    fn cell(&mut self, ui: &mut Ui, lesson: &Lesson, cell: &Cell) {
        let (class, hand_in, work) = (self.class, self.hand_in, &*self.hand_in.work);
        match &cell.block {
            Block::Lab(lab) => {
                let is_its_own =
                    |question: &Question<'_>| std::ptr::eq(question.lab, &raw const **lab);
                if let Some(question) = class.syllabus.questions().find(is_its_own) {
                    self.prediction(ui, question);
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
                let Some(text) = work.written(key) else { return };
                let (passes, problem) = (work.verdict(key), hand_in.problems.get(key));
                let outcome = passes
                    .map_or("is being checked", |passes| if passes { "passes" } else { "fails" });
                verdict(ui, passes, &format!("{name} {outcome}.{}", help(work, key)));
                code(ui, text);
                if let Some(problem) = problem.filter(|_| passes.is_some()) {
                    ui.label(problem.in_words());
                }
            }
            Block::Playground(playground) => {
                let Some(text) = work.written(&lesson.key(&playground.id)) else { return };
                verdict(ui, None, "Python that they tried");
                code(ui, text);
            }
            Block::Project(project) => steps(ui, lesson, project, hand_in, self.context),
            Block::Question(question) if class.is_held(&lesson.key(&question.id)) => {
                verdict(ui, None, HELD)
            }
            Block::Question(question) => {
                lone_question(ui, &lesson.key(&question.id), question, work)
            }
            Block::Quiz(quiz) => self::quiz(ui, lesson, quiz, work),
            _ => {}
        }
    }

    fn prediction(&mut self, ui: &mut Ui, question: Question<'_>) {
        if self.hand_in.work.first_answer(question.key).is_none() {
            return;
        }
        if self.class.is_held(question.key) {
            verdict(ui, None, HELD);
        } else {
            answer(ui, question, self.hand_in);
        }
        let is_drawn = question.prediction.right_answer().is_none();
        if is_drawn
            && self.class.teacher().is_some()
            && widgets::hinted(ui, "Put it up", "Large and by itself, under Now").clicked()
        {
            self.next = Next::PutUp(question.key.to_owned());
        }
    }

    fn programs(&mut self, ui: &mut Ui) {
        let programs = self.hand_in.work.programs();
        if programs.is_empty() {
            return;
        }
        widgets::growing_card(ui, |ui| {
            ui.label(widgets::bold("Programs", PROSE + 1.0));
            for program in programs.iter().take(2 * MOST_PROGRAMS) {
                let name = format!("{} (handed in)", program.name);
                play(ui, program.name, &name, program.code, self.context);
                self.remark(ui, program.key, program.name, true);
            }
        });
    }
}

/// The Studio shows it as a visitor called `name`.
fn play(ui: &mut Ui, title: &str, name: &str, text: &str, context: &mut Context) {
    ui.horizontal(|ui| {
        if ui.button("Play").accessible_name(format!("Play {title}")).clicked() {
            let code = text[..text.floor_char_boundary(MOST_CODE)].to_owned();
            context.ask(Request::Visit(SharedProgram { name: name.to_owned(), code }));
        }
        ui.add(egui::Label::new(format!("{title} · {} lines", text.lines().count())).truncate());
    });
    egui::CollapsingHeader::new("Its code").id_salt(name).show(ui, |ui| code(ui, text));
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
        if work.verdict(&key).is_some() {
            let problem = problems.get(&key);
            let outcome = problem
                .map_or("passes.".to_owned(), |problem| format!("fails. {}", problem.in_words()));
            let words = format!("“{}” {outcome}{}", step.title, help(work, &key));
            verdict(ui, Some(problem.is_none()), &words);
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
        let is_right = question.judge(answer, &numbers).right;
        verdict(ui, Some(is_right), &format!("First answer: {}", answer.in_words()));
    }
}

fn quiz(ui: &mut Ui, lesson: &Lesson, quiz: &Quiz, work: &Work) {
    let score = work.quiz_score(lesson, quiz);
    let finished = work.has_finished(&lesson.key(&quiz.id));
    if score.answered == 0 && !finished {
        return;
    }
    let score = super::questions::quiz_in_words(score, finished, quiz.marked().count());
    let title = widgets::bold(format!("{}: {score}", quiz.title), CONTROL);
    egui::CollapsingHeader::new(title).id_salt(&quiz.id).show(ui, |ui| {
        let no_terms = &Glossary::default();
        for question in quiz.marked() {
            let attempt = work.quiz_try(&lesson.key(&question.id), question);
            questions::ask(ui, Span::default(), question, &attempt.numbers, no_terms);
            questions::verdict(ui, question, &attempt, no_terms);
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
    ui.label(widgets::bold(format!("{mark}{words}"), CONTROL).color(palette(ui).role(role)));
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
