//! Following a link, and the link to what is showing.

use std::sync::Arc;

use super::{App, Greeting};
use crate::classroom::link::{self, Target};
use crate::classroom::live::ClassLink;
use crate::classroom::{Link, SharedSetup, Tab, WorkEvent};
use crate::ui::widgets;

impl App {
    /// Follows a link, or says what is wrong with it.
    pub fn follow_text(&mut self, text: &str) {
        if let Some(link) = ClassLink::read(text) {
            return self.follow_class_link(link);
        }
        match Link::read(text, &self.context.course) {
            Ok(link) => self.follow(link),
            Err(_) if self.expects_lessons() => self.attendance.awaited = Some(text.to_owned()),
            Err(why) => {
                let why = widgets::in_quotes(&why);
                self.context.notices.tell(format!("That link does not work: {why}"));
            }
        }
    }

    pub fn follow(&mut self, link: Link) {
        if link.no_game {
            self.put_game_away();
        }
        match &link.to {
            Target::Game(_) if self.context.is_away(Tab::Game) => {
                return self.context.notices.tell("The game has been put away for this class.");
            }
            Target::Game(None) => self.tab = Tab::Game,
            Target::Studio(None) => self.show_tab(Tab::Studio),
            Target::Studio(Some(program)) => self.visit(program),
            Target::Class => self.tab = Tab::Class,
            Target::Game(Some((preset, values))) => {
                self.share(SharedSetup::of_game(*preset, values));
                let workbook = &mut self.context.workbook;
                workbook.change_preferences(|all| preset.word().clone_into(&mut all.game.preset));
                self.game.start_over(&mut self.context);
                self.tab = Tab::Game;
            }
            Target::Lesson { lesson: index, cell, values } => {
                let course = Arc::clone(&self.context.course);
                let lesson = &course.lessons[*index];
                let cell = cell.map(|cell| &lesson.cells[cell]);
                if let Some(lab) = cell.and_then(|cell| cell.lab()) {
                    self.share(SharedSetup::of_lab(lesson, lab, values));
                    self.pages[*index].forget_lab(&lesson.key(&lab.id));
                }
                self.turn_to(*index, cell.and_then(|cell| cell.id()).unwrap_or_default());
            }
        }
        self.followed = Some((link, self.place().to_owned()));
    }

    fn share(&mut self, shared: SharedSetup) {
        self.drop_shared_setup();
        if shared.differs_from_own(&self.context.workbook) {
            self.context.shared = Some(shared);
        }
    }

    /// A link may hold a solution. Nobody is charged with that until they have said whose the workbook is.
    pub(super) fn record_shared_solution(&mut self) {
        let Some(SharedSetup { key, is_solution: true, .. }) = &self.context.shared else { return };
        let work = self.context.workbook.work();
        let is_known = matches!(self.greeting, None | Some(Greeting::Welcome));
        if is_known && !work.has_solved(key) && !work.has_seen_solution(key) {
            self.context.workbook.record(WorkEvent::SolutionSeen { key });
        }
    }

    pub(super) fn drop_shared_setup(&mut self) {
        let Some(SharedSetup { key, .. }) = self.context.shared.take() else { return };
        self.pages.iter_mut().for_each(|page| page.forget_lab(&key));
        if self.game.key() == key {
            self.game.start_over(&mut self.context);
        }
    }

    /// The tab or the lesson that is showing, as a link names it.
    pub(super) fn place(&self) -> &str {
        match self.tab {
            Tab::Lessons => &self.context.course.lessons[self.lesson].id,
            Tab::Game => "game",
            Tab::Studio => "studio",
            Tab::Class => "class",
        }
    }

    /// Goes to what an address bar says. A lesson's own [`Self::address`] shows it where it was left.
    pub fn return_to(&mut self, address: &str) {
        let away = format!("/{}", link::NO_GAME);
        let id = address.strip_suffix(&away).filter(|_| self.context.no_game).unwrap_or(address);
        if let Some(lesson) = self.context.course.position(id) {
            self.tab = Tab::Lessons;
            self.lesson = lesson;
            let to = Target::Lesson { lesson, cell: None, values: Vec::new() };
            self.followed = Some((Link { to, no_game: false }, id.to_owned()));
        } else if !address.is_empty() && address != self.address() {
            self.follow_text(&format!("#{address}"));
        }
    }

    /// The link to what is showing.
    pub fn address(&self) -> String {
        let shared = self.context.shared.as_ref().filter(|shared| shared.place == self.place());
        let place = shared.map_or(self.place(), |shared| &shared.link);
        if self.context.no_game { format!("{place}/{}", link::NO_GAME) } else { place.to_owned() }
    }
}
