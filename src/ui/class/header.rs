//! Above every view of a class: its name, its views, and what the teacher can do with it as a whole.

use egui::{Button, Popup, RichText, Ui};

use super::now::Now;
use super::{Class, View, heading};
use crate::classroom::Computer;
use crate::classroom::class::{self, gradebook};
use crate::classroom::live::protocol::{Command, Refusal};
use crate::classroom::live::{CallError, Contact, Switch, Teacher};
use crate::platform::Wanted;
use crate::quantity::{Role, number};
use crate::ui::context::{Context, Request};
use crate::ui::theme::palette;
use crate::ui::widgets;
use crate::ui::widgets::chooser::Chooser;

const MOST_TROUBLES: usize = 3;

pub enum Wish {
    Close,
    End,
}

pub fn show(
    ui: &mut Ui,
    class: &mut Class,
    view: &mut View,
    now: &mut Now,
    context: &mut Context,
) -> Option<Wish> {
    let (mut wish, mut anonymous) = (None, class.anonymous);
    let title = |ui: &mut Ui| {
        heading(ui, &class.title);
        status(ui, class);
    };
    widgets::titled(ui, title, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let mut buttons: Vec<Tool> = match class.teacher() {
            Some(_) => vec![Tool::HowToJoin, Tool::EyesUp, Tool::HideNames, Tool::More, Tool::End],
            None => vec![Tool::Gradebook, Tool::Return, Tool::HideNames, Tool::Close],
        };
        if ui.layout().prefer_right_to_left() {
            buttons.reverse();
        }
        for tool in buttons {
            match (tool, class.teacher()) {
                (Tool::HowToJoin, _) => {
                    let is_shown = *view == View::Now && now.shows_joining(class);
                    if widgets::toggle(ui, "How to join", is_shown).clicked() {
                        now.show_joining(!is_shown);
                        *view = View::Now;
                    }
                }
                (Tool::EyesUp, Some(teacher)) => switch(ui, teacher, Switch::EyesUp, "Eyes up"),
                (Tool::HideNames, _) => {
                    anonymous ^= widgets::toggle(ui, "Hide names", anonymous).clicked()
                }
                (Tool::More, Some(teacher)) => {
                    Popup::menu(&ui.button("More"))
                        .gap(6.0)
                        .show(|ui| more(ui, class, teacher, context));
                }
                (Tool::End, Some(teacher)) => wish = end(ui, teacher),
                (Tool::Gradebook, _)
                    if ui.add(widgets::primary(ui, "Save gradebook")).clicked() =>
                {
                    save_gradebook(class, context)
                }
                (Tool::Return, _) => return_work(ui, class, context),
                (Tool::Close, _) => wish = ui.button("Close").clicked().then_some(Wish::Close),
                _ => {}
            }
        }
    });
    class.anonymous = anonymous;
    views(ui, class, view);
    wish
}

#[derive(Clone, Copy)]
enum Tool {
    HowToJoin,
    EyesUp,
    HideNames,
    More,
    End,
    Gradebook,
    Return,
    Close,
}

fn status(ui: &mut Ui, class: &Class) {
    let (palette, learners) = (palette(ui), class.learners());
    let (words, colour) = match class.teacher() {
        None => (number::counted(learners, "learner"), palette.muted),
        Some(teacher) => match teacher.contact {
            Contact::Connecting => ("Connecting…".to_owned(), palette.muted),
            Contact::Lost(_) => ("Not connected".to_owned(), palette.alert()),
            Contact::Live if teacher.room.has(Switch::Ended) => ("Ended".to_owned(), palette.muted),
            Contact::Live => {
                let here = teacher.seats.iter().filter(|seat| seat.place.is_some()).count();
                (format!("• Live · {here} here"), palette.role(Role::Speed))
            }
        },
    };
    ui.label(RichText::new(words).color(colour));
}

fn switch(ui: &mut Ui, teacher: &Teacher, switch: Switch, text: &str) {
    let is_on = teacher.room.has(switch);
    if widgets::toggle(ui, text, is_on).clicked() {
        teacher.command(Command::Set { switch, on: !is_on });
    }
}

fn more(ui: &mut Ui, class: &Class, teacher: &Teacher, context: &mut Context) {
    for (switch, text) in [
        (Switch::GameAway, "Put the Game tab away"),
        (Switch::StudioAway, "Put the Studio away"),
        (Switch::SolutionsAllowed, "Allow solutions and teacher notes"),
        (Switch::DoorClosed, "Close the door to newcomers"),
    ] {
        let mut on = teacher.room.has(switch);
        if widgets::checkbox(ui, &mut on, text).changed() {
            teacher.command(Command::Set { switch, on });
        }
    }
    ui.separator();
    let is_marked = teacher.seats.iter().all(|seat| !seat.is_being_checked());
    if ui.button("Save gradebook").clicked() {
        save_gradebook(class, context);
        context.notices.warn((!is_marked).then(|| "Some of the latest work was still being checked. Save again once the class has stopped.".to_owned()));
    }
    return_work(ui, class, context);
}

fn end(ui: &mut Ui, teacher: &Teacher) -> Option<Wish> {
    if teacher.room.has(Switch::Ended) || teacher.contact != Contact::Live {
        let wish = ui.button("Close").clicked().then_some(Wish::Close);
        if teacher.contact == Contact::Live && ui.button("Go on with the class").clicked() {
            teacher.command(Command::Set { switch: Switch::Ended, on: false });
        }
        return wish;
    }
    let consequence = "Learners go on by themselves, and see the truth of any held question. Their work is kept, and the class can go on next time.";
    widgets::is_confirmed(&ui.button("End class"), consequence, "Yes, end it").then(|| {
        teacher.command(Command::End);
        Wish::End
    })
}

fn save_gradebook(class: &Class, context: &mut Context) {
    let sign = Computer::peek(context.workbook.store()).decimal_sign();
    let csv = gradebook::to_csv(&class.hand_ins, &class.syllabus, sign);
    context.download("The gradebook", "gradebook.csv", csv);
}

fn return_work(ui: &mut Ui, class: &Class, context: &mut Context) {
    let has_remarks = class.hand_ins.iter().any(|hand_in| !hand_in.row.feedback.is_empty());
    let button = ui.add_enabled(has_remarks, Button::new("Return work")).on_hover_text(
        "A workbook for each learner who has a comment or a mark, for them to drop on their window",
    );
    if button.on_disabled_hover_text("Open a learner, and write a comment first").clicked() {
        let downloads = &context.workbook.store().downloads;
        context.notices.tell(match class::save_returns(&class.hand_ins, downloads) {
            Ok(name) => downloads.receipt("The returned work", &name),
            Err(error) => format!("The returned work could not be saved: {error}"),
        });
    }
}

fn views(ui: &mut Ui, class: &Class, view: &mut View) {
    let unread = class.files().map_or(0, |files| files.unread.len());
    let left_out = (unread > 0 && !class.anonymous).then(|| format!("Left out ({unread})"));
    let usual = [
        (View::Progress, "Progress"),
        (View::Mistakes, "Mistakes"),
        (View::Predictions, "Predictions"),
        (View::Quizzes, "Quizzes"),
        (View::Writing, "Written answers"),
    ];
    let all = class.teacher().map(|_| (View::Now, "Now")).into_iter().chain(usual);
    widgets::flow(ui, 6.0, |ui| {
        for (each, name) in all.chain(left_out.as_deref().map(|name| (View::LeftOut, name))) {
            if widgets::toggle(ui, name, each == *view).clicked() {
                *view = each;
            }
        }
        if let Some(teacher) = class.teacher() {
            let states = [
                (Switch::GameAway, "Game away"),
                (Switch::StudioAway, "Studio away"),
                (Switch::SolutionsAllowed, "Solutions allowed"),
                (Switch::DoorClosed, "Door closed"),
            ];
            for (_, words) in states.into_iter().filter(|&(switch, _)| teacher.room.has(switch)) {
                ui.weak(format!("  {words}"));
            }
        }
    });
    if left_out.is_none() && *view == View::LeftOut {
        *view = View::Progress;
    }
}

/// Says what is not being saved or marked, and offers to open any lessons that are missing.
pub fn troubles(ui: &mut Ui, class: &Class, chooser: &mut Chooser, context: &mut Context) {
    let lost = class.teacher().and_then(|teacher| match &teacher.contact {
        Contact::Lost(CallError::Refused(Refusal::Stranger)) => {
            Some("This is not the teacher’s link of the class at that address.".to_owned())
        }
        Contact::Lost(why) => Some(format!(
            "{why}. This page keeps trying, and learners’ work is safe on their own machines."
        )),
        Contact::Connecting | Contact::Live => None,
    });
    let live = class.teacher().into_iter().flat_map(|teacher| teacher.trouble.iter().flatten());
    let sentences: Vec<&String> = lost.iter().chain(live).chain(&class.unmarked).collect();
    if sentences.is_empty() {
        return;
    }
    widgets::tinted(ui, palette(ui).wash(palette(ui).alert()), |ui| {
        for sentence in sentences.iter().take(MOST_TROUBLES) {
            ui.label(widgets::cut(sentence, 300));
        }
        if sentences.len() > MOST_TROUBLES {
            let more = sentences.len() - MOST_TROUBLES;
            ui.weak(format!("And {more} more, in the learners’ notes."));
        }
        if !class.unmarked.is_empty() {
            chooser.button(ui, Wanted::Files, Button::new("Choose lessons…"));
            context.requests.extend(chooser.outcome(ui).map(Request::Receive));
        }
    });
}
