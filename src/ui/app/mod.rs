//! The whole window: its parts, and what they ask of one another.

mod contents;
mod keys;
mod links;
mod live;
mod messages;
mod open_files;
mod open_lessons;
mod saving;
mod top_bar;

use std::sync::Arc;

use egui::{CentralPanel, FocusDirection, Frame, Margin, Panel, Ui, ViewportCommand};
use messages::Greeting;

use crate::classroom::{Link, OpenWorkbook, Place, SharedProgram, Tab};
use crate::lesson::Course;
use crate::platform::{Folder, PickedFile, Task, Watch};
use crate::python::Client;
use crate::ui::class::ClassTab;
use crate::ui::context::{Context, Request};
use crate::ui::dialogs::Dialog;
use crate::ui::game::GameTab;
use crate::ui::game_faults::GameFaults;
use crate::ui::input::focus::{self, Way};
use crate::ui::input::{pointer, presses, touch};
use crate::ui::notices::Notices;
use crate::ui::page::Page;
use crate::ui::studio::Studio;
use crate::ui::{theme, widgets};

/// In a narrower window, the contents fold into a menu.
const SIDEBAR_FROM: f32 = 1020.0;

pub struct App {
    context: Context,
    /// A teacher's lessons, which are read again whenever one is saved.
    watched: Option<(Folder, Watch)>,
    tab: Tab,
    lesson: usize,
    /// One for each lesson.
    pages: Vec<Page>,
    game: GameTab,
    studio: Studio,
    /// A program that is read again whenever its file is saved.
    followed_file: Option<(PickedFile, Watch)>,
    class: ClassTab,
    attendance: live::Attendance,
    dialog: Option<Dialog>,
    /// Files that are being read.
    arriving: Option<Task<open_files::Arrival>>,
    greeting: Option<Greeting>,
    /// The last link that was followed, with the place that it led to. It holds for the next learner too.
    followed: Option<(Link, String)>,
    /// As this window last put it in the workbook. Another window has its own.
    kept_place: Option<Place>,
    /// The window may close, saved or not.
    quitting: bool,
}

impl App {
    /// Opens at the workbook's place. `seed` decides the rocks of its games.
    pub fn new(course: Course, workbook: OpenWorkbook, python: Client, seed: u64) -> Self {
        let mut context = Context {
            course: Arc::new(course),
            workbook,
            shared: None,
            notices: Notices::default(),
            python,
            game_faults: GameFaults::default(),
            no_game: false,
            learner: None,
            requests: Vec::new(),
        };
        let mut app = Self {
            tab: Tab::Lessons,
            lesson: 0,
            pages: Vec::new(),
            game: GameTab::new(&mut context, seed),
            studio: Studio::default(),
            followed_file: None,
            class: ClassTab::default(),
            attendance: live::Attendance::default(),
            dialog: None,
            arriving: None,
            greeting: Greeting::at_start(&context.workbook),
            followed: None,
            kept_place: None,
            quitting: false,
            watched: None,
            context,
        };
        app.resume();
        app
    }

    fn resume(&mut self) {
        let course = Arc::clone(&self.context.course);
        self.context.workbook.adopt_strays(&course);
        self.kept_place = self.context.workbook.place().cloned();
        let place = self.kept_place.clone().unwrap_or_default();
        self.pages = course.lessons.iter().map(|_| Page::default()).collect();
        self.turn_to(course.position(&place.lesson).unwrap_or(course.opening()), &place.cell);
        self.attendance.unsettle();
        self.attendance.awaited =
            course.position(&place.lesson).is_none().then(|| place.lesson.clone());
        self.studio = Studio::at(&place.program, self.context.workbook.work());
        self.show_tab(place.tab);
    }

    /// How a class that is started here is to listen.
    #[cfg(not(target_family = "wasm"))]
    pub fn set_network(&mut self, network: crate::classroom::live::server::Network) {
        self.class.hosting.network = network;
    }

    /// Until the window closes.
    pub fn put_game_away(&mut self) {
        self.context.no_game = true;
        if self.tab == Tab::Game {
            self.tab = Tab::Lessons;
        }
    }

    pub fn is_full_screen(&self) -> bool {
        match self.tab {
            Tab::Game => self.game.is_full_screen(),
            Tab::Studio => self.studio.is_full_screen(),
            Tab::Lessons | Tab::Class => false,
        }
    }

    pub fn leave_full_screen(&mut self) {
        self.game.leave_full_screen();
        self.studio.leave_full_screen();
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut Ui) {
        self.take_arrivals(ui);
        self.follow_workbook();
        self.hear_class(ui);
        touch::track(ui);
        presses::track(ui);
        pointer::guard_double_clicks(ui);
        theme::follow(ui, self.context.workbook.preferences());
        if self.is_covered() {
            live::cover(ui);
        } else {
            self.take_keys(ui);
        }
        self.parts(ui);
        if let Some(place) = widgets::text::take_followed_link(ui) {
            self.follow_text(&place);
            ui.request_repaint();
        }
        self.grant_requests(ui);
        if self.dialog.take_if(|dialog| dialog.show(ui, &mut self.context).should_close()).is_some()
        {
            ui.request_repaint();
        }
        self.grant_requests(ui);
        self.follow_workbook();
        self.record_shared_solution();
        self.keep_place();
        self.tell_class(ui);
        self.autosave(ui);
        pointer::count_switches_once(ui);
    }

    fn parts(&mut self, ui: &mut Ui) {
        let sidebar = ui.available_width() >= SIDEBAR_FROM
            && !self.context.workbook.preferences().projector
            && self.pages[self.lesson].maximised().is_none();
        // From nowhere, Tab goes to what is being read, and Shift+Tab to the top of the window.
        let entering = focus::tabbed(ui).filter(|_| focus::is_idle(ui) && self.tab != Tab::Game);
        if let Some(way) = entering {
            let direction =
                if way == Way::On { FocusDirection::None } else { FocusDirection::Next };
            ui.memory_mut(|memory| memory.move_focus(direction));
        }
        let (place, full_screen, is_covered) =
            (self.place().to_owned(), self.is_full_screen(), self.is_covered());
        let context = &mut self.context;
        let is_teaching = self.class.is_live();
        let bar = top_bar::TopBar { tab: self.tab, lesson: self.lesson, sidebar, is_teaching };
        let click = if full_screen { None } else { bar.show(ui, context) };
        self.greeting = self.greeting.and_then(|greeting| greeting.show(ui, self.tab, context));
        messages::show(ui, &place, context);
        if self.tab == Tab::Lessons && sidebar {
            let panel = Panel::left("contents").resizable(false).exact_size(contents::WIDTH + 20.0);
            let panel = panel.frame(Frame::new().inner_margin(Margin::symmetric(10, 14)));
            panel.show(ui, |ui| contents::show(ui, self.lesson, context));
        }
        if entering == Some(Way::On) {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::Next));
        }
        if self.tab != Tab::Game || is_covered {
            self.game.rest();
        }
        if self.tab != Tab::Studio || is_covered {
            self.studio.rest();
        }
        let reading = (self.tab == Tab::Lessons && !is_covered).then_some(self.lesson);
        for (index, page) in self.pages.iter_mut().enumerate() {
            if Some(index) != reading {
                page.rest();
            }
        }
        CentralPanel::no_frame().show(ui, |ui| match self.tab {
            Tab::Lessons => self.pages[self.lesson].show(ui, self.lesson, context, click),
            Tab::Game if is_covered => {}
            Tab::Game => self.game.show(ui, context),
            Tab::Studio => self.studio.show(ui, context),
            Tab::Class => self.class.show(ui, context),
        });
    }

    fn grant_requests(&mut self, ui: &Ui) {
        for request in std::mem::take(&mut self.context.requests) {
            ui.request_repaint();
            self.grant(ui, request);
        }
    }

    fn grant(&mut self, ui: &Ui, request: Request) {
        match request {
            Request::Show(tab) => self.show_tab(tab),
            Request::Turn(lesson, cell) => self.turn_to(lesson, &cell),
            Request::TurnBack(lesson) => {
                self.turn_to(lesson, "");
                self.pages[lesson].go_to_end(&self.context.course.lessons[lesson]);
            }
            Request::Open(kind) => {
                ui.memory_mut(egui::Memory::stop_text_input);
                self.dialog = Some(Dialog::new(kind, &self.context.workbook));
            }
            Request::Follow(link) => self.follow(link),
            Request::Visit(program) => self.visit(&program),
            Request::Receive(picked) => self.receive(ui, picked),
            Request::TakeSeat(membership) => self.take_seat(ui, membership),
            Request::LeaveClass => self.leave_class(),
            Request::SendAll => {
                let place = self.place_at_hand();
                self.class.send_all(place);
                self.tell("Everyone has been sent here.".to_owned());
            }
            Request::ForgetLessons => self.forget_lessons(),
            Request::ClearScores => self.game.clear_scores(&mut self.context),
            Request::DropSharedSetup => {
                self.followed = None;
                self.drop_shared_setup();
            }
            Request::KeepSharedSetup => {
                if let Some(shared) = self.context.shared.take() {
                    shared.keep(&mut self.context.workbook);
                }
            }
            Request::Quit => {
                self.quitting = true;
                ui.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    /// Stays at the same place, if the course still has it.
    fn set_course(&mut self, course: Arc<Course>) {
        let (current, mut pages) = (&self.context.course.lessons[self.lesson], Vec::new());
        pages.resize_with(course.lessons.len(), Page::default);
        let lesson = course.position(&current.id);
        if let Some(lesson) = lesson {
            pages[lesson] = self.pages[self.lesson].reloaded(current, &course.lessons[lesson]);
        }
        if !Arc::ptr_eq(&course, &self.context.course) {
            // A link names its lesson and its cell by their places in the course.
            self.followed = None;
        }
        self.pages = pages;
        self.lesson = lesson.unwrap_or_default();
        self.context.workbook.adopt_strays(&course);
        self.context.course = course;
    }

    fn visit(&mut self, program: &SharedProgram) {
        if self.context.is_away(Tab::Studio) {
            return self.tell("The Studio has been put away for this class.".to_owned());
        }
        self.studio.visit(program, self.context.workbook.work());
        self.tab = Tab::Studio;
    }

    fn show_tab(&mut self, tab: Tab) {
        if !self.context.is_away(tab) {
            self.tab = tab;
        }
    }

    /// Goes to a cell of a lesson, or to the game after the last lesson.
    fn turn_to(&mut self, index: usize, cell_id: &str) {
        match self.context.course.lessons.get(index) {
            Some(lesson) => {
                self.pages[index].go_to(lesson, cell_id);
                self.tab = Tab::Lessons;
                self.lesson = index;
            }
            None => self.show_tab(Tab::Game),
        }
    }
}
