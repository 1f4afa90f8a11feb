//! Keeps the views and the workbook in step.

use std::sync::Arc;

use egui::{Event, Ui, ViewportCommand};

use super::{App, Greeting};
use crate::classroom::{Place, Replaced, Tab};
use crate::ui::context::DialogKind;

impl App {
    /// Takes in, soon, what other windows have saved.
    pub fn catch_up(&mut self) {
        self.context.workbook.catch_up();
    }

    /// Waits for the disk.
    pub fn save_now(&mut self) {
        let name = self.context.workbook.work().name().to_owned();
        self.context.workbook.flush();
        self.greet_if_renamed(&name);
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.context.workbook.is_at_risk()
    }

    /// Brings the views into line with work that has come from another copy or workbook.
    pub(super) fn follow_workbook(&mut self) {
        self.context.notices.warn(self.context.workbook.take_trouble());
        match self.context.workbook.take_replaced() {
            Some(Replaced::Partly) => {
                self.set_course(Arc::clone(&self.context.course));
                self.game.refresh(&mut self.context);
            }
            Some(Replaced::Wholly) => {
                let followed = self.followed.take().filter(|(_, place)| place == self.place());
                self.greeting = self.greeting.filter(|&greeting| greeting == Greeting::Renamed);
                self.context.shared = None;
                self.game.start_over(&mut self.context);
                self.resume();
                if let Some((link, _)) = followed {
                    self.follow(link);
                }
            }
            None => {}
        }
    }

    pub(super) fn keep_place(&mut self) {
        let lesson = &self.context.course.lessons[self.lesson];
        let place = Place {
            tab: if self.tab == Tab::Class { Tab::Lessons } else { self.tab },
            program: self.studio.key().to_owned(),
            lesson: lesson.id.clone(),
            cell: self.pages[self.lesson].cell_id(lesson).to_owned(),
        };
        if self.kept_place.as_ref() != Some(&place) {
            self.kept_place = Some(place.clone());
            self.context.workbook.set_place(place);
        }
    }

    pub(super) fn autosave(&mut self, ui: &Ui) {
        let workbook = &mut self.context.workbook;
        let (state, name) = (workbook.state(), workbook.work().name().to_owned());
        if ui.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            workbook.catch_up();
        }
        if let Some(secs) = workbook.autosave(ui.input(|input| input.time)) {
            ui.request_repaint_after_secs(secs as f32);
        }
        if workbook.state() != state {
            ui.request_repaint();
        }
        self.greet_if_renamed(&name);
        let closing = ui.input(|input| input.viewport().close_requested());
        if !closing || self.quitting {
            return;
        }
        self.save_now();
        if self.has_unsaved_work() {
            ui.send_viewport_cmd(ViewportCommand::CancelClose);
            self.context.open(DialogKind::RescueBeforeClosing);
            ui.request_repaint();
        }
    }

    /// A save can bring a name that was given in another window, perhaps by someone else.
    fn greet_if_renamed(&mut self, name_before: &str) {
        if self.context.workbook.work().name() != name_before {
            self.greeting = Some(Greeting::Renamed);
        }
    }
}
