//! The whole window: its parts, and what they ask of one another.

mod contents;
mod intake;
mod keys;
mod messages;
mod top_bar;

use std::sync::Arc;

use egui::{CentralPanel, FocusDirection, Frame, Margin, Panel, Ui, ViewportCommand};

use super::class::ClassTab;
use super::context::{Context, Request};
use super::dialogs::Dialog;
use super::game::GameTab;
use super::page::Page;
use super::{focus, theme, touch};
use crate::classroom::{Desk, Place, Replaced, Tab};
use crate::lesson::Course;
use crate::platform::{Folder, Task, Watch};
use crate::python::Client;

/// In a narrower window, the contents fold into a menu.
const SIDEBAR_FROM: f32 = 1020.0;

pub struct App {
    course: Arc<Course>,
    /// A teacher's lessons, which are read again whenever one is saved.
    watched: Option<(Folder, Watch)>,
    desk: Desk,
    python: Client,
    tab: Tab,
    lesson: usize,
    /// One for each lesson.
    pages: Vec<Page>,
    game: GameTab,
    no_game: bool,
    class: ClassTab,
    dialog: Option<Dialog>,
    /// Files that are being read.
    arriving: Option<Task<intake::Arrival>>,
    /// The learner is being asked whether the open workbook is theirs.
    greeting: bool,
    /// The window may close, saved or not.
    quitting: bool,
}

impl App {
    /// Opens at the workbook's place. `seed` decides the rocks of its games.
    pub fn new(course: Course, mut desk: Desk, python: Client, seed: u64) -> Self {
        let mut app = Self {
            tab: Tab::Lessons,
            lesson: 0,
            pages: Vec::new(),
            game: GameTab::new(&mut desk, seed),
            no_game: false,
            class: ClassTab::default(),
            dialog: None,
            arriving: None,
            greeting: !desk.workbook().name.is_empty(),
            quitting: false,
            watched: None,
            course: Arc::new(course),
            python,
            desk,
        };
        app.resume();
        app
    }

    fn resume(&mut self) {
        let place = self.desk.workbook().place.clone();
        self.pages = self.course.lessons.iter().map(|_| Page::default()).collect();
        self.turn_to(self.course.position(&place.lesson).unwrap_or_default(), &place.cell);
        self.show_tab(place.tab);
    }

    /// Until the window closes.
    pub fn put_game_away(&mut self) {
        self.no_game = true;
        if self.tab == Tab::Game {
            self.tab = Tab::Lessons;
        }
    }

    pub fn is_full_screen(&self) -> bool {
        self.game.is_full_screen() && self.tab == Tab::Game
    }

    pub fn leave_full_screen(&mut self) {
        self.game.leave_full_screen();
    }

    /// Takes in, soon, what other windows have saved.
    pub fn catch_up(&mut self) {
        self.desk.catch_up();
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut Ui) {
        self.take_arrivals(ui);
        self.follow_desk();
        touch::track(ui);
        theme::follow(ui, self.desk.workbook());
        let mut requests = self.take_keys(ui);
        requests.extend(self.parts(ui));
        requests.into_iter().for_each(|request| self.grant(ui, request));
        self.dialog(ui).into_iter().for_each(|request| self.grant(ui, request));
        self.keep_place();
        self.tend_desk(ui);
    }

    fn parts(&mut self, ui: &mut Ui) -> Vec<Request> {
        let (projector, full_screen) = (self.desk.workbook().projector, self.is_full_screen());
        let sidebar = ui.available_width() >= SIDEBAR_FROM
            && !projector
            && self.pages[self.lesson].maximised().is_none();
        // From nowhere, Tab goes to what is being read, and Shift+Tab to the top of the window.
        let entering = focus::tabbed(ui).filter(|_| focus::is_idle(ui) && self.tab != Tab::Game);
        if let Some(forward) = entering {
            ui.memory_mut(|memory| {
                memory.move_focus(if forward { FocusDirection::None } else { FocusDirection::Next })
            });
        }
        let place = self.place().to_owned();
        let context = &mut Context::new(&self.course, &mut self.desk, &self.python, self.no_game);
        let bar = top_bar::TopBar { tab: self.tab, lesson: self.lesson, sidebar };
        let click = if full_screen { None } else { bar.show(ui, context) };
        messages::show(ui, context, (self.tab, &place), &mut self.greeting);
        if self.tab == Tab::Lessons && sidebar {
            let panel = Panel::left("contents").resizable(false).exact_size(contents::WIDTH + 20.0);
            let panel = panel.frame(Frame::new().inner_margin(Margin::symmetric(10, 14)));
            panel.show(ui, |ui| contents::show(ui, self.lesson, context));
        }
        if entering == Some(true) {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::Next));
        }
        if self.tab != Tab::Game {
            self.game.rest();
        }
        self.class.take_news();
        CentralPanel::no_frame().show(ui, |ui| match self.tab {
            Tab::Lessons => self.pages[self.lesson].show(ui, self.lesson, context, click),
            Tab::Game => self.game.show(ui, context),
            Tab::Class => self.class.show(ui, context),
        });
        std::mem::take(&mut context.requests)
    }

    fn dialog(&mut self, ui: &Ui) -> Vec<Request> {
        let mut context = Context::new(&self.course, &mut self.desk, &self.python, self.no_game);
        if self.dialog.take_if(|dialog| !dialog.show(ui, &mut context)).is_some() {
            ui.request_repaint();
        }
        context.requests
    }

    fn grant(&mut self, ui: &Ui, request: Request) {
        ui.request_repaint();
        match request {
            Request::Show(tab) => self.show_tab(tab),
            Request::Turn(lesson, cell) => self.turn_to(lesson, &cell),
            Request::TurnBack(lesson) => {
                self.turn_to(lesson, "");
                self.pages[lesson].go_to_end(&self.course.lessons[lesson]);
            }
            Request::Open(dialog) => {
                ui.memory_mut(egui::Memory::stop_text_input);
                self.dialog = Some(dialog);
            }
            Request::Follow(link) => self.follow(link),
            Request::Receive(given) => self.receive(ui, given),
            Request::ForgetLessons => self.forget_lessons(),
            Request::ClearScores => self.game.clear_scores(&mut self.desk),
            Request::EndLoan(keep) => self.end_loan(keep),
            Request::Quit => {
                self.quitting = true;
                ui.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    /// Brings the views into line with work that has come from another window or workbook.
    fn follow_desk(&mut self) {
        match self.desk.take_replaced() {
            Some(Replaced::Partly) => {
                self.set_course(Arc::clone(&self.course));
                self.game.refresh(&self.desk);
            }
            Some(Replaced::Wholly) => {
                self.greeting = false;
                self.game.start_over(&self.desk);
                self.resume();
            }
            None => {}
        }
    }

    fn tend_desk(&mut self, ui: &Ui) {
        let before = (self.desk.state(), self.desk.revision());
        if ui.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.desk.catch_up();
        }
        if let Some(secs) = self.desk.tend(ui.input(|input| input.time)) {
            ui.request_repaint_after_secs(secs as f32);
        }
        if ui.input(|input| input.viewport().close_requested())
            && !self.quitting
            && !self.save_now()
        {
            ui.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialog = Some(Dialog::rescue(&self.desk, true));
            ui.request_repaint();
        }
        if (self.desk.state(), self.desk.revision()) != before {
            ui.request_repaint();
        }
    }

    /// Waits for the disk. Says whether closing now would lose nothing.
    pub fn save_now(&mut self) -> bool {
        self.desk.flush();
        !self.desk.is_at_risk()
    }

    /// Stays at the same place, if the course still has it.
    fn set_course(&mut self, course: Arc<Course>) {
        let (current, mut pages) = (&self.course.lessons[self.lesson], Vec::new());
        pages.resize_with(course.lessons.len(), Page::default);
        let lesson = course.position(&current.id);
        if let Some(lesson) = lesson {
            pages[lesson] = self.pages[self.lesson].reloaded(current, &course.lessons[lesson]);
        }
        (self.pages, self.lesson, self.course) = (pages, lesson.unwrap_or_default(), course);
    }

    fn show_tab(&mut self, tab: Tab) {
        if !(tab == Tab::Game && self.no_game) {
            self.tab = tab;
        }
    }

    /// Goes to a cell of a lesson, or to the game after the last lesson.
    fn turn_to(&mut self, index: usize, cell_id: &str) {
        match self.course.lessons.get(index) {
            Some(lesson) => {
                self.pages[index].go_to(lesson, cell_id);
                (self.tab, self.lesson) = (Tab::Lessons, index);
            }
            None => self.show_tab(Tab::Game),
        }
    }

    fn keep_place(&mut self) {
        let lesson = &self.course.lessons[self.lesson];
        let place = Place {
            tab: if self.tab == Tab::Game { Tab::Game } else { Tab::Lessons },
            lesson: lesson.id.clone(),
            cell: self.pages[self.lesson].cell_id(lesson).to_owned(),
        };
        // A workbook that has just been opened has a place of its own, which the next frame goes to.
        if self.desk.workbook().place != place && !self.desk.is_replaced() {
            self.desk.edit().place = place;
        }
    }
}
