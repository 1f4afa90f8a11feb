use egui::{Button, CentralPanel, Frame, Margin, Panel, Popup, ScrollArea, Ui};

use super::context::Context;
use super::game::GameTab;
use super::glossary::GlossaryView;
use super::page::Page;
use super::settings::Settings;
use super::theme::{self, palette};
use super::{contents, messages, top_bar, widgets};
use crate::classroom::{Desk, Place, Tab};
use crate::lesson::Course;
use crate::platform::{Folder, Watch};
use crate::python::Client;

/// In a narrower window, the contents fold into a menu.
const SIDEBAR_FROM: f32 = 1020.0;

/// The whole window.
pub struct App {
    course: Course,
    /// A teacher's lessons, which are read again whenever one is saved.
    watched: Option<(Folder, Watch)>,
    desk: Desk,
    python: Client,
    tab: Tab,
    lesson: usize,
    /// One for each lesson.
    pages: Vec<Page>,
    game: GameTab,
    settings: Settings,
    glossary: GlossaryView,
}

impl App {
    /// Opens at the workbook's place. `seed` decides the rocks of its games.
    pub fn new(course: Course, mut desk: Desk, python: Client, seed: u64) -> Self {
        let game = GameTab::new(&mut desk, seed);
        let place = &desk.workbook().place;
        let lesson = course.position(&place.lesson).unwrap_or_default();
        let mut pages: Vec<Page> = course.lessons.iter().map(|_| Page::default()).collect();
        pages[lesson].go_to(&course.lessons[lesson], &place.cell);
        let (settings, glossary) = Default::default();
        Self {
            tab: place.tab,
            lesson,
            pages,
            game,
            settings,
            glossary,
            watched: None,
            course,
            python,
            desk,
        }
    }

    pub fn watch(&mut self, folder: Folder, ctx: &egui::Context) {
        let ctx = ctx.clone();
        match folder.watch(move || ctx.request_repaint()) {
            Ok(watch) => self.watched = Some((folder, watch)),
            Err(error) => {
                self.desk.notice =
                    Some(format!("Changes to the lessons will show only after a restart: {error}"))
            }
        }
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut Ui) {
        self.reload();
        let projector = self.desk.workbook().projector;
        theme::follow(ui, self.desk.workbook().theme, projector);
        let sidebar = ui.available_width() >= SIDEBAR_FROM
            && !projector
            && self.pages[self.lesson].maximised().is_none();
        let click = if self.game.is_full_screen() && self.tab == Tab::Game {
            None
        } else {
            self.top_bar(ui, sidebar)
        };
        messages::show(ui, &mut self.desk, self.tab == Tab::Lessons && !projector);
        if self.tab == Tab::Lessons && sidebar {
            let panel = Panel::left("contents").resizable(false).exact_size(contents::WIDTH + 20.0);
            panel
                .frame(Frame::new().inner_margin(Margin::symmetric(10, 14)))
                .show(ui, |ui| self.contents(ui));
        }
        let mut context = Context {
            course: &self.course,
            desk: &mut self.desk,
            python: &self.python,
            wanted: None,
        };
        CentralPanel::no_frame().show(ui, |ui| match self.tab {
            Tab::Lessons => {
                self.game.rest();
                self.pages[self.lesson].show(ui, self.lesson, &mut context, click);
            }
            Tab::Game => self.game.show(ui, &mut context),
        });
        if let Some((lesson, cell)) = context.wanted {
            let stepped_back =
                projector && self.tab == Tab::Lessons && lesson < self.lesson && cell.is_empty();
            self.turn_to(lesson, &cell);
            if stepped_back {
                self.pages[lesson].go_to_end(&self.course.lessons[lesson]);
            }
            ui.request_repaint();
        }
        self.glossary.show(ui, &self.course.glossary);

        self.keep_place();
        let state = self.desk.state();
        if let Some(secs) = self.desk.tend(ui.input(|input| input.time)) {
            ui.request_repaint_after_secs(secs as f32);
        }
        if self.desk.state() != state {
            ui.request_repaint();
        }
    }

    /// Waits until the work is on disk.
    pub fn save_now(&mut self) {
        self.desk.flush();
    }

    fn reload(&mut self) {
        let Some((folder, _)) = self.watched.as_ref().filter(|(_, watch)| watch.changed()) else {
            return;
        };
        let course = match Course::load(Some(folder)) {
            Ok(course) => course,
            Err(error) => {
                return self.desk.notice =
                    Some(format!("The lessons could not be read again: {error}"));
            }
        };
        // An editor that saves in two steps leaves the file empty or absent for a moment.
        let current = &self.course.lessons[self.lesson];
        let Some(lesson) =
            course.position(&current.id).filter(|&index| !course.lessons[index].cells.is_empty())
        else {
            return;
        };
        let page = self.pages[self.lesson].reloaded(current, &course.lessons[lesson]);
        self.pages = course.lessons.iter().map(|_| Page::default()).collect();
        (self.pages[lesson], self.lesson, self.course) = (page, lesson, course);
    }

    /// Gives the projector's step on or back, if one was clicked.
    fn top_bar(&mut self, ui: &mut Ui, sidebar: bool) -> Option<bool> {
        let frame = Frame::new().fill(palette(ui).card).inner_margin(Margin::symmetric(16, 0));
        let shown = Panel::top("top bar")
            .exact_size(top_bar::HEIGHT)
            .resizable(false)
            .frame(frame)
            .show(ui, |ui| {
                let (bar, projector) = (ui.max_rect(), self.desk.workbook().projector);
                self.tab = top_bar::tabs(ui, bar, self.tab).unwrap_or(self.tab);
                let ui = &mut widgets::row_from_right(ui, "tools", bar);
                ui.spacing_mut().item_spacing.x = 6.0;
                self.settings.show(ui, &mut self.desk);
                if ui
                    .add(Button::new("Projector").selected(projector))
                    .on_hover_text("Large type, and a step at a time")
                    .clicked()
                {
                    self.desk.edit().projector = !projector;
                }
                if self.tab == Tab::Lessons {
                    if !projector && ui.button("Glossary").on_hover_text("Or press G").clicked() {
                        self.glossary.open();
                    }
                    if !sidebar {
                        Popup::menu(&ui.button("Contents")).gap(6.0).show(|ui| self.contents(ui));
                    }
                    if projector {
                        return top_bar::steps(ui);
                    }
                }
                top_bar::save_state(ui, &self.desk.state());
                None
            });
        shown.inner
    }

    fn contents(&mut self, ui: &mut Ui) {
        let height = ui.content_rect().height() - 84.0;
        let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        let chosen = scroll
            .show(ui, |ui| contents::show(ui, &self.course, self.lesson, self.desk.workbook()))
            .inner;
        if let Some((lesson, cell)) = chosen {
            self.turn_to(lesson, &cell);
        }
    }

    /// Goes to a cell of a lesson, or to the game after the last lesson.
    fn turn_to(&mut self, index: usize, cell_id: &str) {
        match self.course.lessons.get(index) {
            Some(lesson) => {
                self.pages[index].go_to(lesson, cell_id);
                (self.tab, self.lesson) = (Tab::Lessons, index);
            }
            None => self.tab = Tab::Game,
        }
    }

    fn keep_place(&mut self) {
        let lesson = &self.course.lessons[self.lesson];
        let place = Place {
            tab: self.tab,
            lesson: lesson.id.clone(),
            cell: self.pages[self.lesson].cell_id(lesson).to_owned(),
        };
        if self.desk.workbook().place != place {
            self.desk.edit().place = place;
        }
    }
}
