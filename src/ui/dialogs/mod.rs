//! What opens over the page, one at a time.

mod about;
mod glossary;
mod save_copy;
mod settings;
mod share;
mod shortcuts;
mod workbooks;

use egui::{Id, Modal, RichText, ScrollArea, Sides, Ui};
use save_copy::{Purpose, SaveCopy};
use settings::Settings;
use share::Share;
use workbooks::Workbooks;

use super::context::Context;
use super::theme::CONTROL;
use super::{focus, fonts};
use crate::classroom::Desk;
use crate::sim::Timeline;

pub enum Dialog {
    /// With what is being searched for.
    Glossary(String),
    Settings(Settings),
    Shortcuts,
    About,
    Workbooks(Workbooks),
    SaveCopy(SaveCopy),
    Share(Share),
}

impl Dialog {
    pub fn settings() -> Self {
        Self::Settings(Settings::default())
    }

    pub fn workbooks(desk: &Desk) -> Self {
        Self::Workbooks(Workbooks::new(desk, true))
    }

    /// For a learner who has sat down at another's workbook.
    pub fn someone_else(desk: &Desk) -> Self {
        Self::Workbooks(Workbooks::new(desk, false))
    }

    pub fn hand_in(desk: &Desk) -> Self {
        Self::SaveCopy(SaveCopy::new(Purpose::HandIn, desk))
    }

    /// For work that cannot be saved where it belongs.
    pub fn rescue(desk: &Desk, closing: bool) -> Self {
        Self::SaveCopy(SaveCopy::new(Purpose::Rescue { closing }, desk))
    }

    /// For the lab or the preset with this `key`.
    pub fn share(key: String, timeline: &Timeline) -> Self {
        Self::Share(Share::new(key, timeline))
    }

    /// Says whether it stays open.
    pub fn show(&mut self, ui: &Ui, context: &mut Context<'_>) -> bool {
        let (title, width) = match self {
            Self::Glossary(_) => ("Glossary", 560.0),
            Self::Settings(_) => ("Settings", 340.0),
            Self::Shortcuts => ("Keys", 560.0),
            Self::About => ("Asteroids Lab", 560.0),
            Self::Workbooks(_) => ("Workbooks", 460.0),
            Self::SaveCopy(copy) => (copy.title(), 460.0),
            Self::Share(_) => ("Share this set-up", 520.0),
        };
        let room = ui.content_rect().size() - egui::vec2(44.0, 84.0);
        let modal = Modal::new(Id::unique(title)).show(ui, |ui| {
            ui.set_width(room.x.min(width));
            if Sides::new().show(ui, |ui| ui.heading(title), |ui| ui.button("Close").clicked()).1 {
                ui.close();
            }
            let scroll = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
            // The glossary would jump about as the search narrows it.
            let scroll = scroll.auto_shrink([false, !matches!(self, Self::Glossary(_))]);
            scroll.show(ui, |ui| {
                // Clear of the scroll bar.
                ui.set_max_width(ui.available_width() - 10.0);
                focus::followed(ui, |ui| self.contents(ui, context));
                focus::scroll_by_keys(ui, room.y, false);
            });
        });
        !modal.should_close()
    }

    fn contents(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        match self {
            Self::Glossary(search) => glossary::show(ui, search, &context.course.glossary),
            Self::Settings(settings) => settings.show(ui, context),
            Self::Shortcuts => shortcuts::show(ui, context.desk.workbook()),
            Self::About => about::show(ui),
            Self::Workbooks(workbooks) => workbooks.show(ui, context),
            Self::SaveCopy(copy) => copy.show(ui, context),
            Self::Share(share) => share.show(ui, context.no_game),
        }
    }
}

fn title(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(text).font(fonts::bold(CONTROL)));
}

/// Gives `response` the focus, if nothing has it.
fn focus_first(response: &egui::Response) {
    if response.ctx.memory(|memory| memory.focused().is_none())
        && !response.ctx.input(|input| input.key_pressed(egui::Key::Tab))
    {
        response.request_focus();
    }
}

/// The box for the learner's name.
fn name_box(ui: &mut Ui, name: &mut String) -> egui::Response {
    let edit = egui::TextEdit::singleline(name)
        .hint_text("First and last name")
        .char_limit(80)
        .desired_width(f32::INFINITY);
    ui.add(edit.align(egui::Align2::LEFT_CENTER)).accessible_name("Your name")
}
