//! The Class tab while no class is open.

use egui::{Button, RichText, Ui};

use super::{ClassTab, files, heading, member};
use crate::classroom::live::Address;
use crate::platform::{HAS_PATHS, PickedFile, Wanted};
use crate::ui::context::{Context, DialogKind, Request};
use crate::ui::theme::PROSE;
use crate::ui::widgets;
use crate::ui::widgets::chooser;

/// Narrower than this, the teacher's part goes under the learner's.
const SIDE_BY_SIDE: f32 = 740.0;

pub fn card(ui: &mut Ui, title: &str, about: &str, contents: impl FnOnce(&mut Ui)) {
    widgets::growing_card(ui, |ui| {
        ui.label(widgets::bold(title, PROSE + 1.0));
        ui.label(RichText::new(about).size(PROSE - 1.5));
        contents(ui);
    });
}

impl ClassTab {
    pub(super) fn invitation(&mut self, ui: &mut Ui, context: &mut Context) {
        if context.learner.is_some() {
            ui.set_max_width(ui.available_width().min(720.0));
            member::status(ui, context);
            return member::remarks(ui, context);
        }
        let mut column = |ui: &mut Ui, index: usize| {
            if index == 0 { for_learners(ui, context) } else { self.for_teachers(ui, context) }
        };
        if ui.available_width() < SIDE_BY_SIDE {
            (0..2).for_each(|index| column(ui, index));
        } else {
            ui.spacing_mut().item_spacing.x = 20.0;
            ui.columns(2, |columns| {
                for (index, ui) in columns.iter_mut().enumerate() {
                    ui.spacing_mut().item_spacing.x = 8.0;
                    ui.vertical(|ui| column(ui, index));
                }
            });
        }
    }

    fn for_teachers(&mut self, ui: &mut Ui, context: &mut Context) {
        heading(ui, "For teachers");
        let about = "Learners join from a browser, over the school’s network. You see their answers as they come, and who needs you. There are no accounts and no cloud.";
        card(ui, "Teach a live class", about, |ui| {
            if let Some(caller) = self.hosting.show(ui, context) {
                self.teach(ui, caller, context);
                self.now.show_joining(true);
            }
        });
        let about = "Learners press Hand in, and give you the file. Drop the folder or the zip here, just as your learning platform delivers it. The code is checked again, and the files are sent nowhere.";
        card(ui, "See the whole class, from hand-ins", about, |ui| {
            ui.horizontal_wrapped(|ui| {
                self.chooser.button(ui, Wanted::Files, Button::new("Choose a zip or files…"));
                self.chooser.button(ui, Wanted::Folder, Button::new("Choose a folder…"));
            });
            let typed = HAS_PATHS.then(|| chooser::typed(ui, "Or type the path", &mut self.typed));
            let typed = typed.flatten().and_then(|path| Some(vec![PickedFile::typed(path)?]));
            context.requests.extend(self.chooser.outcome(ui).or(typed).map(Request::Receive));
            if let Some(class) = &self.class
                && let Some(files) = class.files()
                && let Some(why) = &files.refusal
            {
                widgets::alert(ui, format!("{} did not open: {why}.", class.title));
                files::left_out(ui, &files.unread);
            }
        });
    }
}

fn for_learners(ui: &mut Ui, context: &mut Context) {
    heading(ui, "For learners");
    let address = Address::of_this_page();
    let can_join = HAS_PATHS || address.is_some();
    let about = if can_join {
        "You need the address and the code on the board. Nothing leaves this computer until you join."
    } else {
        "Open the address on the board in a new tab. To take this work along, keep a copy and drop it there. This page sends nothing anywhere."
    };
    card(ui, "Join a live class", about, |ui| {
        if can_join && ui.add(widgets::primary(ui, "Join a class…")).clicked() {
            context.open(DialogKind::Join { address, code: String::new() });
        } else if !can_join && ui.button("Keep a copy of my work…").clicked() {
            context.open(DialogKind::TakeAway);
        }
    });
    member::remarks(ui, context);
}
