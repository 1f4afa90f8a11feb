//! The Class tab for a learner: how they stand with their class, and what the teacher has said.

use egui::{RichText, Ui};

use super::heading;
use crate::classroom::live::Contact;
use crate::classroom::{Tab, Work};
use crate::lesson::Course;
use crate::ui::context::{Context, DialogKind, Request};
use crate::ui::theme::PROSE;
use crate::ui::widgets::{self, remark};

/// Of the cell or the program that a remark is on.
pub fn title_of_key(key: &str, course: &Course, work: &Work) -> String {
    match (work.program(key), course.find_key(key)) {
        (Some(program), _) => format!("your program “{}”", program.name),
        (_, Some((lesson, cell))) => {
            let lesson = &course.lessons[lesson];
            let title = lesson.cells[cell].title();
            format!("{} · {}", lesson.title, title.as_deref().unwrap_or("a question"))
        }
        _ => "work that is not open here".to_owned(),
    }
}

pub fn status(ui: &mut Ui, context: &mut Context) {
    let Some(learner) = &context.learner else { return };
    let (membership, mut request) = (&learner.membership, None);
    heading(ui, if membership.title.is_empty() { "Your class" } else { &membership.title });
    widgets::growing_card(ui, |ui| {
        let words = match &learner.contact {
            _ if learner.has_ended() => {
                "The teacher has ended the class for now. What you do meanwhile goes to them next time."
            }
            Contact::Live => {
                "Your teacher sees this workbook as you work: your name, answers, code and programs, and which page you are on."
            }
            Contact::Connecting => "Looking for the class…",
            Contact::Lost(_) => {
                "The class cannot be reached just now. Your work is saved here, and goes to the teacher when it can."
            }
        };
        ui.label(RichText::new(words).size(PROSE - 1.0));
        ui.weak(format!("{} · code {}", membership.address.short(), membership.code));
        ui.horizontal_wrapped(|ui| {
            let consequence =
                "Nothing more is sent. Your teacher keeps what they have, and you can join again.";
            if widgets::is_confirmed(&ui.button("Leave the class"), consequence, "Yes, leave") {
                request = Some(Request::LeaveClass);
            }
            if learner.contact != Contact::Live && ui.button("It has another address…").clicked()
            {
                let code = membership.code.clone();
                request = Some(Request::Open(DialogKind::Join { address: None, code }));
            }
        });
    });
    context.requests.extend(request);
}

pub fn remarks(ui: &mut Ui, context: &mut Context) {
    let (course, workbook, mut request) = (&context.course, &context.workbook, None);
    widgets::growing_card(ui, |ui| {
        ui.label(widgets::bold("From your teacher", PROSE + 1.0));
        if workbook.feedback().all().next().is_none() {
            ui.weak("Comments and marks appear here, and beside the work that they are about. If you are given a returned workbook, drop it on a lesson.");
        }
        for (key, each) in workbook.feedback().all() {
            if ui.link(format!("On {}", title_of_key(key, course, workbook.work()))).clicked() {
                request = Some(match (workbook.work().program(key), course.find_key(key)) {
                    (Some(program), _) => Request::Visit(crate::classroom::SharedProgram {
                        name: program.name.to_owned(),
                        code: program.code.to_owned(),
                    }),
                    (_, Some((lesson, cell))) => Request::Turn(
                        lesson,
                        course.lessons[lesson].cells[cell].id().unwrap_or_default().to_owned(),
                    ),
                    _ => Request::Show(Tab::Lessons),
                });
            }
            remark::show(ui, "Your teacher:", each);
        }
    });
    context.requests.extend(request);
}
