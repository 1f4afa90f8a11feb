//! The window's part in a live class: keeping in touch with it, and doing as its teacher asks.

use std::sync::Arc;

use egui::accesskit::Role as Access;
use egui::{Align2, Area, Id, Order, Sense, Ui, WidgetInfo};

use super::App;
use crate::classroom::live::protocol::{LessonFile, Refusal};
use crate::classroom::live::{
    Address, CallError, Caller, ClassLink, Contact, Learner, LearnerNews, Membership, Switch,
};
use crate::classroom::{Link, Tab};
use crate::lesson::Lesson;
use crate::platform;
use crate::ui::context::DialogKind;
use crate::ui::theme::{PROSE, palette};
use crate::ui::waker;
use crate::ui::widgets::StyledText;

#[derive(Default)]
pub struct Attendance {
    /// It is known whether the open workbook is in a class.
    is_settled: bool,
    link: Option<ClassLink>,
    /// The class's own. They are not kept, since they may lack a quiz's answers.
    lessons: Vec<LessonFile>,
    /// A link that may lead into those.
    pub awaited: Option<String>,
}

impl Attendance {
    pub fn lessons(&self) -> impl Iterator<Item = Lesson> {
        self.lessons.iter().map(LessonFile::read)
    }

    /// For when another workbook has been opened.
    pub fn unsettle(&mut self) {
        self.is_settled = false;
    }
}

impl App {
    /// It takes effect in the next frame.
    pub fn follow_class_link(&mut self, link: ClassLink) {
        self.attendance.link = Some(link);
    }

    /// Whether a class's lessons may be about to come.
    pub(super) fn expects_lessons(&self) -> bool {
        match &self.context.learner {
            Some(learner) => learner.contact == Contact::Connecting,
            None => self.active_membership().is_some(),
        }
    }

    fn active_membership(&self) -> Option<Membership> {
        Membership::all_of(&self.context.workbook).into_iter().rfind(|each| each.is_active)
    }

    /// For the start of a frame.
    pub(super) fn hear_class(&mut self, ui: &Ui) {
        self.settle(ui);
        if let Some(link) = self.attendance.link.take() {
            self.open_class_link(ui, link);
        }
        if let Some(lessons) = self.class.take_news(ui, &self.context) {
            self.take_class_lessons(lessons);
        }
        let Some(learner) = &mut self.context.learner else { return };
        let news = learner.poll(&mut self.context.workbook);
        let is_removed = learner.contact == Contact::Lost(CallError::Refused(Refusal::Removed));
        self.follow_workbook();
        for news in news {
            match news {
                LearnerNews::Lessons(files) => self.take_class_lessons(files),
                LearnerNews::Summoned(place) => self.go_as_told(ui, &place),
            }
        }
        if is_removed {
            self.leave_class();
            self.tell(
                "The teacher has removed you from the class. Your work is still here.".to_owned(),
            );
        }
        if self.context.is_away(self.tab) {
            self.end_full_screen(ui);
            self.tab = Tab::Lessons;
        }
    }

    /// For the end of a frame. A workbook that has just been opened is not this learner's to send.
    pub(super) fn tell_class(&mut self, ui: &Ui) {
        self.settle(ui);
        if self.context.learner.is_some() {
            let place = self.place_at_hand();
            let context = &mut self.context;
            context
                .learner
                .iter_mut()
                .for_each(|learner| learner.post(&context.workbook, place.clone()));
        }
        self.announce_remarks();
    }

    fn settle(&mut self, ui: &Ui) {
        let workbook = &self.context.workbook;
        let has_changed =
            self.context.learner.take_if(|learner| !learner.membership.is_for(workbook)).is_some();
        if std::mem::replace(&mut self.attendance.is_settled, true) && !has_changed {
            return;
        }
        ui.request_repaint();
        let page = Address::of_this_page();
        if self.class.is_live() || matches!(self.attendance.link, Some(ClassLink::Teach { .. })) {
            return;
        }
        match (page.clone().zip(platform::teacher_of_this_tab()), self.active_membership()) {
            (Some((address, secret)), _) => {
                self.open_class_link(ui, ClassLink::Teach { address, secret })
            }
            (_, Some(membership)) if self.context.learner.is_none() => {
                let address = page.unwrap_or_else(|| membership.address.clone());
                self.context.learner = Some(Learner::new(membership.at(address), waker(ui)));
            }
            (_, None)
                if page.is_some() && self.dialog.is_none() && self.attendance.link.is_none() =>
            {
                self.context.open(DialogKind::Join { address: page, code: String::new() });
            }
            _ => {}
        }
    }

    fn open_class_link(&mut self, ui: &Ui, link: ClassLink) {
        match link {
            ClassLink::Teach { .. } if self.class.is_hosting() => {
                self.tell("End the class that is running first.".to_owned())
            }
            ClassLink::Teach { address, secret } => {
                platform::set_teacher_of_this_tab(Some(&secret));
                self.context.learner = None;
                self.dialog = None;
                self.greeting = None;
                self.class.teach(ui, Caller { address, secret }, &self.context);
                self.tab = Tab::Class;
            }
            ClassLink::Join { address, code } => {
                let is_there = |learner: &Learner| {
                    learner.membership.code == code && learner.membership.address == address
                };
                if !self.context.learner.as_ref().is_some_and(is_there) && !self.class.is_live() {
                    self.context.open(DialogKind::Join { address: Some(address), code });
                }
            }
        }
    }

    pub(super) fn take_seat(&mut self, ui: &Ui, membership: Membership) {
        self.context.notices.drop_news();
        let unkept = membership.keep(self.context.workbook.store()).err();
        self.context
            .notices
            .warn(unkept.map(|why| format!("You will have to join again next time. {why}.")));
        self.context.learner = Some(Learner::new(membership, waker(ui)));
        self.greeting = None;
        if self.tab == Tab::Class {
            self.tab = Tab::Lessons;
        }
    }

    pub(super) fn leave_class(&mut self) {
        let learner = self.context.learner.take();
        let unkept = learner.and_then(|learner| learner.leave(&self.context.workbook).err());
        self.context.notices.warn(unkept.map(|why| {
            format!("You have left, but will be back in the class after a restart. {why}.")
        }));
    }

    fn take_class_lessons(&mut self, files: Vec<LessonFile>) {
        if files != self.attendance.lessons {
            self.attendance.lessons = files;
            if let Some(course) = self.load_course() {
                self.set_course(Arc::new(course));
            }
        }
        let awaited = self.attendance.awaited.take();
        if let Some(link) = awaited.and_then(|text| Link::read(&text, &self.context.course).ok()) {
            self.follow(link);
        }
    }

    /// A tab, or `lesson/cell`.
    pub(super) fn place_at_hand(&self) -> String {
        let lesson = &self.context.course.lessons[self.lesson];
        match self.tab {
            Tab::Lessons => lesson.key(self.pages[self.lesson].id_at_hand(lesson)),
            _ => self.place().to_owned(),
        }
    }

    fn go_as_told(&mut self, ui: &Ui, place: &str) {
        self.end_full_screen(ui);
        self.context.notices.drop_news();
        // What is being typed is in the workbook already.
        ui.memory_mut(egui::Memory::stop_text_input);
        let (lesson, cell) = Lesson::parts_of_key(place);
        match (place, self.context.course.position(lesson)) {
            ("game", _) => self.show_tab(Tab::Game),
            ("studio", _) => self.show_tab(Tab::Studio),
            (_, Some(lesson)) => self.turn_to(lesson, cell),
            (_, None) => {}
        }
    }

    fn end_full_screen(&mut self, ui: &Ui) {
        if self.is_full_screen() {
            self.leave_full_screen();
            ui.send_viewport_cmd(egui::ViewportCommand::Fullscreen(false));
        }
    }

    fn announce_remarks(&mut self) {
        let mut keys = self.context.workbook.take_new_remarks();
        keys.dedup();
        let what = match &keys[..] {
            [] => return,
            [key] => crate::ui::class::title_of_key(
                key,
                &self.context.course,
                self.context.workbook.work(),
            ),
            _ => format!("{} pieces of your work", keys.len()),
        };
        self.tell(format!(
            "Your teacher has commented on {what}. The Class tab lists every comment."
        ));
    }

    pub(super) fn is_covered(&self) -> bool {
        self.context.room().is_some_and(|room| room.has(Switch::EyesUp))
    }
}

/// It takes the pointer and not the keyboard, so a line that is being typed can be finished.
pub fn cover(ui: &Ui) {
    let (screen, palette) = (ui.content_rect(), palette(ui));
    let area = Area::new(Id::unique("eyes up")).order(Order::Tooltip).fade_in(false);
    area.fixed_pos(screen.min).show(ui, |ui| {
        let response = ui.allocate_response(screen.size(), Sense::CLICK | Sense::DRAG);
        let name = "Eyes up. Look at your teacher";
        response.widget_info(|| WidgetInfo::labeled(Access::Alert, true, name));
        ui.painter().rect_filled(screen, 0, palette.chosen);
        let (upper, lower) = screen.split_top_bottom_at_fraction(0.5);
        StyledText::bold("Eyes up", 54.0, palette.ink).paint(ui, upper, Align2::CENTER_BOTTOM);
        let rest =
            StyledText::plain("Your work is waiting, just as you left it.", PROSE, palette.muted);
        rest.paint(ui, lower.shrink(10.0), Align2::CENTER_TOP);
    });
}
