//! A copy of the workbook: to hand in, to take away, or because it cannot be saved where it is.

use egui::{Button, Key, Response, Ui};

use super::name_box::NameBox;
use crate::classroom::Work;
use crate::classroom::{Claim, Computer, OpenWorkbook, SaveError};
use crate::lesson::{Course, Lesson};
use crate::platform::{self, HAS_PATHS, PickedFile, Wanted};
use crate::quantity::Role;
use crate::ui::context::{Context, Request};
use crate::ui::theme::{CONTROL, palette};
use crate::ui::widgets;
use crate::ui::widgets::chooser::Chooser;
use crate::ui::widgets::entry;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    HandIn,
    TakeAway,
    Rescue { closing: bool },
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("There is no folder {0}")]
    NoFolder(String),
    #[error("Type your name, so that your teacher knows whose it is")]
    NoName,
    #[error(transparent)]
    Unsaved(#[from] SaveError),
}

pub struct SaveCopy {
    purpose: Purpose,
    name: NameBox,
    /// As typed. Nothing stands for the downloads.
    folder: String,
    chooser: Chooser,
    /// Where it went, or why it did not.
    outcome: Option<Result<String, Refusal>>,
    copied_as_text: bool,
}

impl SaveCopy {
    pub fn new(purpose: Purpose, workbook: &OpenWorkbook) -> Self {
        let folder = match purpose {
            Purpose::HandIn => Computer::peek(workbook.store()).hand_in_folder,
            Purpose::TakeAway | Purpose::Rescue { .. } => String::new(),
        };
        Self {
            purpose,
            name: NameBox::new(workbook),
            folder,
            chooser: Chooser::default(),
            outcome: None,
            copied_as_text: false,
        }
    }

    pub fn title(&self) -> &'static str {
        match self.purpose {
            Purpose::HandIn => "Hand in your work",
            Purpose::TakeAway => "Take your workbook with you",
            Purpose::Rescue { .. } => "Your work is not saved",
        }
    }

    fn explanation(&self) -> &'static str {
        match self.purpose {
            Purpose::HandIn => {
                "This saves a copy of your answers and your code, for your teacher. You can go on working, and hand in again."
            }
            Purpose::TakeAway if platform::storage_lasts() => {
                "This saves a copy that any other computer or browser can open. Bring it back, and the work of both is joined."
            }
            Purpose::TakeAway => {
                "Your work is saved, but only in this browser, which may forget it within a week. Keep a copy that any computer or browser can open."
            }
            Purpose::Rescue { .. } if HAS_PATHS => {
                "Choose another folder, such as one on a memory stick."
            }
            Purpose::Rescue { .. } => "Download it now, and again before you leave.",
        }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        if let Some(Ok(receipt)) = &self.outcome {
            return self.done(ui, &receipt.clone(), context);
        }
        let mut left_a_box = false;
        ui.label(self.explanation());
        if self.purpose == Purpose::HandIn {
            super::title(ui, "Name");
            let name = self.name.show(ui);
            left_a_box = name.lost_focus();
            super::focus_first(&name);
        }
        if HAS_PATHS {
            left_a_box |= self.folder_box(ui, &context.workbook).lost_focus();
        }
        if let Some(Err(why)) = &self.outcome {
            widgets::alert(ui, format!("{why}."));
        }
        ui.add_space(4.0);
        if self.name.claim(&context.workbook).is_some_and(|claim| claim != Claim::Owner) {
            if let Some(answered) = self.name.ask(ui, &mut context.workbook) {
                self.outcome = answered.err().map(|why| Err(why.into()));
            }
            return;
        }
        self.buttons(ui, left_a_box && ui.input(|input| input.key_pressed(Key::Enter)), context);
        if matches!(self.outcome, Some(Err(Refusal::Unsaved(_)))) && !HAS_PATHS {
            self.offer_text(ui, &context.workbook);
        }
    }

    fn buttons(&mut self, ui: &mut Ui, entered: bool, context: &mut Context) {
        ui.horizontal(|ui| {
            let text = match self.purpose {
                Purpose::HandIn => "Hand in",
                _ if HAS_PATHS => "Save",
                _ => "Download",
            };
            if ui.add(widgets::primary(ui, text)).clicked() || entered {
                self.outcome = Some(self.save(context));
                ui.request_repaint();
            }
            match self.purpose {
                Purpose::HandIn => {
                    ui.weak(contents(context.workbook.work(), &context.course));
                }
                Purpose::Rescue { closing: true }
                    if ui.button("Quit and lose my work").clicked() =>
                {
                    context.ask(Request::Quit);
                }
                _ => {}
            }
        });
    }

    fn folder_box(&mut self, ui: &mut Ui, workbook: &OpenWorkbook) -> Response {
        super::title(ui, "Folder");
        let row = ui.horizontal(|ui| {
            let edit = entry::line(&mut self.folder, &workbook.store().downloads.locate(""), 4096);
            let edit = edit.desired_width(ui.available_width() - 96.0);
            let edit = ui.add(edit).accessible_name("Folder to save in");
            self.chooser.button(ui, Wanted::Folder, Button::new("Choose…"));
            edit
        });
        if let Some(folder) = self.chooser.outcome(ui).and_then(|chosen| chosen[0].folder()) {
            self.folder = folder.locate("");
        }
        row.inner
    }

    fn save(&self, context: &mut Context) -> Result<String, Refusal> {
        let workbook = &mut context.workbook;
        let folder = match PickedFile::typed(&self.folder) {
            Some(typed) => {
                typed.folder().ok_or_else(|| Refusal::NoFolder(self.folder.trim().to_owned()))?
            }
            None => workbook.store().downloads.clone(),
        };
        let file = match self.purpose {
            Purpose::HandIn => {
                self.name.claim(workbook).ok_or(Refusal::NoName)?;
                self.name.settle(workbook);
                let file = workbook.hand_in(&folder)?;
                let mut computer = Computer::peek(workbook.store());
                if computer.hand_in_folder != self.folder {
                    let keep =
                        |computer: &mut Computer| computer.hand_in_folder.clone_from(&self.folder);
                    context.notices.warn(computer.update(workbook.store(), keep));
                }
                file
            }
            Purpose::Rescue { .. } if HAS_PATHS => workbook.move_to(&folder)?,
            Purpose::TakeAway | Purpose::Rescue { .. } => workbook.save_copy(&folder)?,
        };
        Ok(folder.receipt("✓ Your work", &file))
    }

    /// For a page that may not download.
    fn offer_text(&mut self, ui: &mut Ui, workbook: &OpenWorkbook) {
        ui.label("If no file comes, copy your work as text and paste it into a plain text file. That serves as the file, and pasting it on this page opens it.");
        ui.horizontal(|ui| {
            if ui.button("Copy as text").clicked() {
                ui.copy_text(workbook.as_text());
                self.copied_as_text = true;
            }
            if self.copied_as_text {
                ui.weak("Now paste it somewhere safe.");
            }
        });
    }

    fn done(&mut self, ui: &mut Ui, receipt: &str, context: &mut Context) {
        if context.workbook.store().downloads.may_drop_files() {
            ui.label(widgets::bold(receipt, CONTROL));
            self.offer_text(ui, &context.workbook);
        } else {
            let green = palette(ui).role(Role::Speed);
            ui.label(widgets::bold(receipt, CONTROL).color(green));
        }
        ui.label(match self.purpose {
            Purpose::HandIn if self.folder.trim().is_empty() => "It has not been sent anywhere. Give that file to your teacher, as you would any other homework.",
            Purpose::HandIn => "If your teacher does not collect from that folder, give them the file.",
            Purpose::Rescue { .. } if HAS_PATHS => "Your work is saved there until this window closes. Next time, drop that file on the window.",
            Purpose::TakeAway | Purpose::Rescue { .. } => "To go on from it, drop that file on the window, or open it under Workbook.",
        });
        if self.purpose == Purpose::HandIn && !platform::storage_lasts() {
            ui.label("Keep the file yourself too. If this browser forgets your work, it brings it all back.");
        }
        let done = ui.add(widgets::primary(ui, "Done"));
        super::focus_first(&done);
        if done.clicked() {
            ui.close();
            if self.purpose == (Purpose::Rescue { closing: true }) {
                context.ask(Request::Quit);
            }
        }
    }
}

fn contents(work: &Work, course: &Course) -> String {
    let lessons = || course.lessons.iter();
    let quizzes = lessons().flat_map(|lesson| lesson.quizzes().map(|quiz| lesson.key(&quiz.id)));
    let written = lessons().flat_map(Lesson::keys).filter(|key| work.written(key).is_some());
    let counts = [
        (work.tasks_done(course), "task done", "tasks done"),
        (quizzes.filter(|key| work.has_finished(key)).count(), "quiz", "quizzes"),
        (written.count(), "thing written", "things written"),
        (work.programs().len(), "program", "programs"),
    ];
    let parts = counts.into_iter().filter(|&(count, ..)| count > 0);
    let parts: Vec<String> = parts
        .map(|(count, one, more)| format!("{count} {}", if count == 1 { one } else { more }))
        .collect();
    if parts.is_empty() {
        "Nothing is finished in this workbook yet.".to_owned()
    } else {
        format!("It has {}.", parts.join(", "))
    }
}
