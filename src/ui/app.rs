use egui::{CentralPanel, Frame, Margin, Panel, Popup, ScrollArea, ThemePreference, Ui};

use super::game::GameTab;
use super::page::Page;
use super::settings::Settings;
use super::theme::palette;
use super::{contents, top_bar, widgets};
use crate::classroom::{Desk, Place, SaveState, Tab, Theme};
use crate::lesson::Course;

/// In a narrower window, the contents fold into a menu.
const SIDEBAR_FROM: f32 = 1020.0;

/// The whole window.
pub struct App {
    course: Course,
    desk: Desk,
    tab: Tab,
    lesson: usize,
    /// One for each lesson.
    pages: Vec<Page>,
    game: GameTab,
    settings: Settings,
}

impl App {
    /// Opens at the workbook's place. `seed` decides the rocks of its games.
    pub fn new(course: Course, desk: Desk, seed: u64) -> Self {
        let place = &desk.workbook().place;
        let lesson = course.position(&place.lesson).unwrap_or_default();
        let mut pages: Vec<Page> = course.lessons.iter().map(|_| Page::default()).collect();
        pages[lesson].go_to(&course.lessons[lesson], &place.cell);
        Self {
            tab: place.tab,
            lesson,
            pages,
            game: GameTab::new(&desk, seed),
            settings: Settings::default(),
            course,
            desk,
        }
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut Ui) {
        self.follow_theme(ui);
        let sidebar =
            ui.available_width() >= SIDEBAR_FROM && !self.pages[self.lesson].is_maximised();
        self.top_bar(ui, sidebar);
        self.banners(ui);
        if self.tab == Tab::Lessons && sidebar {
            let panel = Panel::left("contents").resizable(false).exact_size(contents::WIDTH + 20.0);
            panel
                .frame(Frame::new().inner_margin(Margin::symmetric(10, 14)))
                .show(ui, |ui| self.contents(ui));
        }
        CentralPanel::no_frame().show(ui, |ui| match self.tab {
            Tab::Lessons => {
                if let Some(lesson) =
                    self.pages[self.lesson].show(ui, &self.course, self.lesson, &mut self.desk)
                {
                    self.turn_to(lesson);
                }
            }
            Tab::Game => self.game.show(ui, &mut self.desk),
        });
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

    fn follow_theme(&self, ui: &mut Ui) {
        let wanted = match self.desk.workbook().theme {
            Theme::System => ThemePreference::System,
            Theme::Light => ThemePreference::Light,
            Theme::Dark => ThemePreference::Dark,
        };
        if ui.options(|options| options.theme_preference) != wanted {
            ui.set_theme(wanted);
            ui.reset_style();
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, sidebar: bool) {
        let frame = Frame::new().fill(palette(ui).card).inner_margin(Margin::symmetric(16, 0));
        Panel::top("top bar").exact_size(top_bar::HEIGHT).resizable(false).frame(frame).show(
            ui,
            |ui| {
                let bar = ui.max_rect();
                self.tab = top_bar::tabs(ui, bar, self.tab).unwrap_or(self.tab);
                let ui = &mut widgets::row_from_right(ui, "tools", bar);
                self.settings.show(ui, &mut self.desk);
                if self.tab == Tab::Lessons && !sidebar {
                    Popup::menu(&ui.button("Contents")).gap(6.0).show(|ui| self.contents(ui));
                }
                top_bar::save_state(ui, &self.desk.state());
            },
        );
    }

    fn banners(&mut self, ui: &mut Ui) {
        let palette = palette(ui);
        if let SaveState::Failed(why) = self.desk.state() {
            banner(ui, "failure", palette.wash(palette.alert()), &why, None);
        }
        if let Some(notice) = &self.desk.notice
            && banner(ui, "notice", palette.chosen, notice, Some("Dismiss"))
        {
            self.desk.notice = None;
        }
    }

    fn contents(&mut self, ui: &mut Ui) {
        let chosen = ScrollArea::vertical()
            .show(ui, |ui| contents::show(ui, &self.course, self.lesson))
            .inner;
        if let Some(lesson) = chosen {
            self.turn_to(lesson);
        }
    }

    /// Goes to the top of a lesson, or to the game after the last.
    fn turn_to(&mut self, index: usize) {
        match self.course.lessons.get(index) {
            Some(lesson) => {
                self.pages[index].go_to(lesson, "");
                self.lesson = index;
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

/// A message along the bottom of the window. Says whether its button was clicked.
fn banner(ui: &mut Ui, name: &str, fill: egui::Color32, text: &str, button: Option<&str>) -> bool {
    let frame = Frame::new().fill(fill).inner_margin(Margin::symmetric(16, 8));
    let shown = Panel::bottom(name).resizable(false).frame(frame).show(ui, |ui| {
        let sides = egui::Sides::new().shrink_left().wrap();
        sides
            .show(
                ui,
                |ui| ui.label(text),
                |ui| button.is_some_and(|button| ui.button(button).clicked()),
            )
            .1
    });
    shown.inner
}
