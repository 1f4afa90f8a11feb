//! A copy of the workbook: to hand in, to take away, or because it cannot be saved where it is.

use egui::{Button, Key, RichText, TextEdit, Ui};

use crate::classroom::{Computer, Desk};
use crate::platform::{HAS_PATHS, PickedFile, Wanted};
use crate::quantity::Role;
use crate::ui::chooser::Chooser;
use crate::ui::context::{Context, Request};
use crate::ui::theme::{CONTROL, palette};
use crate::ui::{fonts, widgets};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    HandIn,
    TakeAway,
    Rescue { closing: bool },
}

pub struct SaveCopy {
    purpose: Purpose,
    name: String,
    /// As typed. Nothing stands for the downloads.
    folder: String,
    chooser: Chooser,
    /// Where it went, or why it did not.
    outcome: Option<Result<String, String>>,
}

impl SaveCopy {
    pub fn new(purpose: Purpose, desk: &Desk) -> Self {
        let folder = if purpose == Purpose::HandIn {
            Computer::peek(desk.store()).hand_in_folder
        } else {
            String::new()
        };
        Self {
            purpose,
            name: desk.workbook().name.clone(),
            folder,
            chooser: Chooser::default(),
            outcome: None,
        }
    }

    pub fn title(&self) -> &'static str {
        match self.purpose {
            Purpose::HandIn => "Hand in your work",
            Purpose::TakeAway => "Take your workbook with you",
            Purpose::Rescue { .. } => "Your work is not saved",
        }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        if let Some(Ok(place)) = &self.outcome {
            return self.done(ui, place, context);
        }
        let mut entered = false;
        match self.purpose {
            Purpose::HandIn => {
                ui.label("This saves a copy of your answers and your code, for your teacher. You can go on working, and hand in again.");
                super::title(ui, "Name");
                let name = super::name_box(ui, &mut self.name);
                entered = name.lost_focus();
                super::focus_first(&name);
            }
            Purpose::TakeAway => {
                drop(ui.label("This saves a copy that any other computer or browser can open."))
            }
            Purpose::Rescue { .. } if HAS_PATHS => {
                drop(ui.label("Choose another folder, such as one on a memory stick."))
            }
            Purpose::Rescue { .. } => {
                drop(ui.label("Download it now, and again before you leave."))
            }
        }
        if HAS_PATHS {
            entered |= self.folder_box(ui, context.desk);
        }
        if let Some(Err(why)) = &self.outcome {
            ui.colored_label(palette(ui).alert(), why);
        }
        ui.add_space(4.0);
        let [owner, typed] =
            [&context.desk.workbook().name, &self.name].map(|name| name.trim().to_lowercase());
        if self.purpose == Purpose::HandIn
            && owner != typed
            && !owner.is_empty()
            && !typed.is_empty()
        {
            return self.whose(ui, context.desk);
        }
        ui.horizontal(|ui| {
            let text = match self.purpose {
                Purpose::HandIn => "Hand in",
                _ if HAS_PATHS => "Save",
                _ => "Download",
            };
            if ui.add(widgets::primary(ui, text)).clicked()
                || (entered && ui.input(|input| input.key_pressed(Key::Enter)))
            {
                self.outcome = Some(self.save(context.desk));
                ui.request_repaint();
            }
            if self.purpose == (Purpose::Rescue { closing: true })
                && ui.button("Quit and lose my work").clicked()
            {
                context.ask(Request::Quit);
            }
        });
    }

    /// A new name must not take a workbook from the learner that it belongs to.
    fn whose(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let owner: String = desk.workbook().name.chars().take(60).collect();
        ui.label(format!("This is {owner}’s workbook. If you are someone else, it stays theirs, and you go on in a copy."));
        ui.horizontal_wrapped(|ui| {
            if ui.button("I am someone else. Hand in").clicked() {
                let mut copy = desk.workbook().clone();
                self.name.trim().clone_into(&mut copy.name);
                self.outcome = Some(desk.take_in(&copy).and_then(|()| self.save(desk)));
            } else if ui.button("Correct my name, and hand in").clicked() {
                self.outcome = Some(self.save(desk));
            }
        });
        if matches!(self.outcome, Some(Ok(_))) {
            ui.request_repaint();
        }
    }

    /// Says whether it has just been left.
    fn folder_box(&mut self, ui: &mut Ui, desk: &Desk) -> bool {
        super::title(ui, "Folder");
        let row = ui.horizontal(|ui| {
            let edit =
                TextEdit::singleline(&mut self.folder).hint_text(desk.store().downloads.locate(""));
            let edit =
                edit.desired_width(ui.available_width() - 96.0).align(egui::Align2::LEFT_CENTER);
            let left = ui.add(edit).accessible_name("Folder to save in").lost_focus();
            self.chooser.button(ui, Wanted::Folder, Button::new("Choose…"));
            left
        });
        if let Some(folder) = self.chooser.outcome(ui).and_then(|chosen| chosen[0].folder()) {
            self.folder = folder.locate("");
        }
        row.inner
    }

    fn save(&self, desk: &mut Desk) -> Result<String, String> {
        let folder = match PickedFile::typed(&self.folder) {
            Some(typed) => typed
                .folder()
                .ok_or_else(|| format!("There is no folder {}.", self.folder.trim()))?,
            None => desk.store().downloads.clone(),
        };
        match self.purpose {
            Purpose::HandIn if self.name.trim().is_empty() => {
                Err("Type your name, so that your teacher knows whose it is.".to_owned())
            }
            Purpose::HandIn => {
                self.name.trim().clone_into(&mut desk.edit().name);
                let place = desk.hand_in(&folder)?;
                if Computer::peek(desk.store()).hand_in_folder != self.folder {
                    Computer::default()
                        .update(desk, |computer| computer.hand_in_folder.clone_from(&self.folder));
                }
                Ok(place)
            }
            Purpose::Rescue { .. } if HAS_PATHS => desk.move_to(&folder),
            Purpose::TakeAway | Purpose::Rescue { .. } => desk.save_copy(&folder),
        }
    }

    fn done(&self, ui: &mut Ui, place: &str, context: &mut Context<'_>) {
        ui.label(
            RichText::new(format!("✓ Saved as {place}"))
                .font(fonts::bold(CONTROL))
                .color(palette(ui).role(Role::Speed)),
        );
        ui.label(match self.purpose {
            Purpose::HandIn if self.folder.trim().is_empty() => "It has not been sent anywhere. Give that file to your teacher, as you would any other homework.",
            Purpose::HandIn => "If your teacher does not collect from that folder, give them the file.",
            Purpose::Rescue { .. } if HAS_PATHS => "Your work is saved there until this window closes. Next time, drop that file on the window.",
            Purpose::TakeAway | Purpose::Rescue { .. } => "To go on from it, drop that file on the window, or open it under Workbook.",
        });
        let done = ui.add(widgets::primary(ui, "Done"));
        super::focus_first(&done);
        if done.clicked() {
            ui.close();
            context.requests.extend(
                (self.purpose == Purpose::Rescue { closing: true }).then_some(Request::Quit),
            );
        }
    }
}
