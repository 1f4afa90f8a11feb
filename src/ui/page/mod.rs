//! One lesson as a scrolling page. Only the cells in view are laid out, and only their labs run.

mod cells;
mod steps;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use egui::{Button, Key, Rect, Ui, UiBuilder, Vec2, vec2};

use crate::classroom::Tab;
use crate::lesson::{Block, Cell, Course, Lesson, Section};
use crate::ui::code::{ExerciseView, PlaygroundView};
use crate::ui::context::{Context, DialogKind, Request};
use crate::ui::input::focus::{self, Way};
use crate::ui::lab::LabView;
use crate::ui::program::ProjectView;
use crate::ui::questions::QuestionsView;
use crate::ui::theme::CONTROL_HEIGHT;
use crate::ui::widgets;
use crate::ui::widgets::picture::PictureView;
use crate::ui::widgets::prose;

const WIDEST: f32 = 1400.0;
const FOOTER_HEIGHT: f32 = 120.0;

/// The lesson that a page is showing, and all that goes with it.
struct Reading<'a> {
    lesson: &'a Lesson,
    context: &'a mut Context,
}

#[derive(Default)]
pub struct Page {
    /// Of the cells that have been laid out at `size`.
    heights: HashMap<usize, f32>,
    size: Vec2,
    /// The cell at the top of the view, and what share of it has scrolled past.
    anchor: (usize, f32),
    /// Of the cells with controls, the one that fills most of the view.
    at_hand: Option<usize>,
    /// The view is to be put back on `anchor`.
    seeking: bool,
    /// The headings whose sections are unfolded.
    unfolded: HashSet<usize>,
    /// On the projector, the last cell that has appeared.
    appeared: Option<usize>,
    /// The pass in which Tab was last pressed.
    tabbed: Option<(u64, Way)>,
    labs: HashMap<usize, LabView>,
    exercises: HashMap<usize, ExerciseView>,
    playgrounds: HashMap<usize, PlaygroundView>,
    pictures: HashMap<usize, PictureView>,
    projects: HashMap<usize, ProjectView>,
    questions: HashMap<usize, QuestionsView>,
}

impl Page {
    /// Shows the cell with this id next, or else the top of the page.
    pub fn go_to(&mut self, lesson: &Lesson, cell_id: &str) {
        let index =
            lesson.cells.iter().position(|cell| cell.id() == Some(cell_id)).unwrap_or_default();
        if let Some(Cell { section: Section::Further(heading), .. }) = lesson.cells.get(index) {
            self.unfolded.insert(*heading);
        }
        self.anchor = (index, 0.0);
        self.seeking = true;
        self.appeared = None;
        self.labs.values_mut().for_each(|lab| lab.maximised = false);
    }

    /// On the projector, shows the last step next.
    pub fn go_to_end(&mut self, lesson: &Lesson) {
        let last =
            lesson.cells.iter().rposition(|cell| cell.section == Section::Core).unwrap_or_default();
        self.anchor = (last, 0.0);
        self.seeking = true;
        self.appeared = None;
    }

    /// A page for the lesson `new`, at the place that this one had reached in `old`.
    pub fn reloaded(&self, old: &Lesson, new: &Lesson) -> Self {
        let same = |index: usize| {
            let id = old.cells[index].id()?;
            new.cells.iter().position(|cell| cell.id() == Some(id))
        };
        let landmark = (0..old.cells.len().min(self.anchor.0 + 1))
            .rev()
            .find_map(|index| Some((index, same(index)?)));
        let index = landmark.map_or(self.anchor.0, |(then, now)| now + (self.anchor.0 - then));
        Self {
            anchor: (index.min(new.cells.len().saturating_sub(1)), self.anchor.1),
            seeking: true,
            unfolded: self.unfolded.iter().filter_map(|&heading| same(heading)).collect(),
            ..Self::default()
        }
    }

    /// The id of the last heading or lab that starts at or above the top of the view.
    pub fn cell_id<'a>(&self, lesson: &'a Lesson) -> &'a str {
        lesson.cells.iter().take(self.anchor.0 + 1).rev().find_map(Cell::id).unwrap_or_default()
    }

    /// The id of what is being worked on or read.
    pub fn id_at_hand<'a>(&self, lesson: &'a Lesson) -> &'a str {
        let cell =
            self.maximised().or(self.at_hand).and_then(|index| lesson.cells.get(index)?.id());
        cell.unwrap_or_else(|| self.cell_id(lesson))
    }

    /// The lab with this key starts again from the workbook.
    pub fn forget_lab(&mut self, key: &str) {
        self.labs.retain(|_, lab| lab.key() != key);
    }

    /// For when it is out of sight.
    pub fn rest(&mut self) {
        self.projects.values_mut().for_each(ProjectView::rest);
    }

    pub fn maximised(&self) -> Option<usize> {
        self.labs.iter().find_map(|(&index, lab)| lab.maximised.then_some(index))
    }

    /// Whether `cell` is a question that keeps back what follows it.
    fn awaits_an_answer(&self, cell: usize, lesson: &Lesson, context: &Context) -> bool {
        matches!(&lesson.cells[cell].block, Block::Question(question) if question.holds_back
            && context.workbook.work().first_answer(&lesson.key(&question.id)).is_none()
            && self.questions.get(&cell).is_none_or(|view| !view.is_revealed))
    }

    /// The cells to show, in order. Left out are those that are folded away or for the teacher, and
    /// the prose, the practice and the programs after a veiled lab or an open prediction, which give its answer away.
    fn shown_cells(&self, lesson: &Lesson, context: &Context) -> Vec<usize> {
        let is_held = |id: &str| context.held_round(&lesson.key(id)).is_some();
        let is_unanswered =
            |id: &str| context.workbook.work().first_answer(&lesson.key(id)).is_none();
        let mut after_veil = false;
        let shown = |&index: &usize| {
            let cell = &lesson.cells[index];
            let spoils = after_veil
                && (cell.id().is_none()
                    || cell.project().is_some()
                    || matches!(&cell.block, Block::Question(question) if question.is_practice()))
                && !matches!(cell.block, Block::Fault(_));
            if let Block::Question(question) = &cell.block
                && !spoils
            {
                after_veil = is_held(&question.id) || self.awaits_an_answer(index, lesson, context);
            } else if cell.id().is_some() && !spoils {
                let asked = cell.lab().and_then(|lab| lab.prediction.as_ref());
                let is_veiled = |id: &str| {
                    self.labs.get(&index).map_or_else(|| is_unanswered(id), LabView::veiled)
                };
                after_veil = asked.is_some_and(|asked| is_held(&asked.id) || is_veiled(&asked.id));
            }
            match cell.section {
                Section::Core => !spoils,
                Section::Further(heading) => {
                    index == heading || (self.unfolded.contains(&heading) && !spoils)
                }
                Section::Teacher => context.shows_notes(),
            }
        };
        (0..lesson.cells.len()).filter(shown).collect()
    }

    /// Shows the lesson at `index`. `click` is a step on or back, asked for from outside the page.
    pub fn show(&mut self, ui: &mut Ui, index: usize, context: &mut Context, click: Option<Way>) {
        let course = &Arc::clone(&context.course);
        let reading = &mut Reading { lesson: &course.lessons[index], context };
        let is_projected = reading.context.workbook.preferences().projector;
        let mut click = click.or_else(|| steps::clicker(ui)).filter(|_| is_projected);
        if let Some((cell, way)) = self.maximised().zip(click) {
            click = self.step_maximised(ui, cell, way, reading);
        }
        if let Some(cell) = self.maximised() {
            return self.show_maximised(ui, cell, reading);
        }
        let view = ui.available_size_before_wrap();
        if self.size != view {
            self.size = view;
            self.seeking = true;
            self.heights.clear();
        }
        let width = self.width();
        let mut shown = self.shown_cells(reading.lesson, reading.context);
        if self.seeking {
            self.settle_anchor(&shown, reading.lesson, is_projected);
        }
        let mut offset = std::mem::take(&mut self.seeking)
            .then(|| self.offset_of(ui, self.anchor, &shown, reading));
        let (whole, mut turn) = (shown.len(), None);
        if is_projected {
            turn = self
                .step(ui, click, &mut shown, &mut offset, reading)
                .and_then(|on| index.checked_add_signed(on));
        } else {
            self.appeared = None;
        }

        if offset.is_some() {
            ui.request_repaint();
        }
        let scroll = widgets::scroll(&reading.lesson.id);
        let scroll =
            if let Some(offset) = offset { scroll.vertical_scroll_offset(offset) } else { scroll };
        let no_game = reading.context.is_away(Tab::Game);
        let output = scroll.show_viewport(ui, |ui, viewport| {
            focus::followed(ui, |ui| {
                let origin = ui.max_rect().center_top() - vec2(width / 2.0, 0.0);
                let column = Rect::from_min_size(origin, vec2(width, 0.0));
                let mut height = self.cells(ui, &shown, column, viewport, reading);
                // After the cells, or a scroll area in one of them would take the movement.
                if self.appeared.is_none() && ui.memory(|memory| memory.top_modal_layer().is_none())
                {
                    focus::scroll_by_keys(ui, viewport.height(), true);
                }

                if shown.len() == whole && reading.context.wants_a_copy() {
                    let top = origin + vec2(0.0, height + 28.0);
                    let room = Rect::from_min_size(top, vec2(width.min(prose::MEASURE), 0.0));
                    height += 20.0 + keep_a_copy(ui, room, reading.context);
                }
                ui.set_min_height(height + FOOTER_HEIGHT);
                let size = vec2(width.min(prose::MEASURE), CONTROL_HEIGHT + 8.0);
                let footer = Rect::from_min_size(origin + vec2(0.0, height + 36.0), size);
                if shown.len() == whole {
                    neighbours(ui, footer, course, index, no_game)
                } else {
                    None
                }
            })
        });
        match turn.or(output.inner) {
            Some(lesson) if lesson < index && self.appeared.is_some() => {
                reading.context.ask(Request::TurnBack(lesson))
            }
            Some(lesson) => reading.context.ask(Request::Turn(lesson, String::new())),
            None => {}
        }
    }

    fn width(&self) -> f32 {
        (self.size.x - 2.0 * widgets::page_margin(self.size.x)).min(WIDEST)
    }

    /// The way to a cell that is kept back is through the question before it, and a question needs the code that
    /// it asks about. The projector shows what leads up to a step as it is.
    fn settle_anchor(&mut self, shown: &[usize], lesson: &Lesson, is_projected: bool) {
        let Some(place) = shown.iter().rposition(|&cell| cell <= self.anchor.0) else { return };
        if shown[place] != self.anchor.0 {
            self.anchor = (shown[place], 0.0);
        }
        if let [.., before, cell] = shown[..=place]
            && let (Block::Code { .. }, Block::Question(_)) =
                (&lesson.cells[before].block, &lesson.cells[cell].block)
            && self.anchor.1 == 0.0
            && !is_projected
        {
            self.anchor.0 = before;
        }
    }

    /// Lays out, down `column`, those of the cells `shown` that are in view. Gives the height of all.
    fn cells(
        &mut self,
        ui: &mut Ui,
        shown: &[usize],
        column: Rect,
        viewport: Rect,
        reading: &mut Reading<'_>,
    ) -> f32 {
        let (lesson, mut y) = (reading.lesson, 0.0);
        // Tab can reach only what is laid out, so the nearest cell with controls that way is laid out too.
        let way = self.tabbed_lately(ui);
        let is_above = |&&cell: &&usize| cell < self.anchor.0 && cells::has_controls(lesson, cell);
        let awaited_above = shown.iter().rfind(is_above).filter(|_| way == Some(Way::Back));
        let mut awaited_below = way == Some(Way::On);
        let mut most_seen = 0.0;
        self.at_hand = None;
        for (place, &cell) in shown.iter().enumerate() {
            let (top, gap) = (y, cells::gap_above(lesson, shown, place));
            let guess = || cells::guess(&lesson.cells[cell], column.width(), self.size.y);
            let mut height = self.heights.get(&cell).copied().unwrap_or_else(guess);
            let below = top >= viewport.bottom();
            let next_stop =
                below && cells::has_controls(lesson, cell) && std::mem::take(&mut awaited_below);
            if (!below && top + gap + height > viewport.top())
                || next_stop
                || awaited_above == Some(&cell)
            {
                let rect = column.with_max_y(column.top() + height).translate(vec2(0.0, top + gap));
                let builder = UiBuilder::new().scope_id(ui.scope_id().with(cell)).max_rect(rect);
                height = self.cell(&mut ui.new_child(builder), cell, self.size.y, reading);
            } else if let Some(project) = self.projects.get_mut(&cell) {
                project.rest();
            }
            y += gap + height;
            let seen = y.min(viewport.bottom()) - (top + gap).max(viewport.top());
            // One that starts the view is what was turned to, however small it is.
            let seen = if (top - viewport.top()).abs() < 30.0 { f32::INFINITY } else { seen };
            if seen > most_seen && lesson.key_of(&lesson.cells[cell]).is_some() {
                most_seen = seen;
                self.at_hand = Some(cell);
            }
            if (top..y).contains(&viewport.top()) {
                self.anchor = (cell, (viewport.top() - top) / (y - top));
            }
        }
        y
    }

    fn tabbed_lately(&mut self, ui: &Ui) -> Option<Way> {
        let pass = ui.cumulative_pass_nr();
        self.tabbed.take_if(|(then, _)| pass >= *then + 4);
        self.tabbed = focus::tabbed(ui).map(|way| (pass, way)).or(self.tabbed);
        self.tabbed.map(|(_, way)| way)
    }

    fn show_maximised(&mut self, ui: &mut Ui, cell: usize, reading: &mut Reading<'_>) {
        let view_height = ui.available_height();
        // A window that is too small for the lab still scrolls.
        let lab = |ui: &mut Ui| self.cell(ui, cell, view_height - 20.0, reading);
        widgets::scroll("maximised").content_margin(10).show(ui, |ui| focus::followed(ui, lab));
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.labs.values_mut().for_each(|lab| lab.maximised = false);
        }
        self.heights.remove(&cell);
        self.seeking = true;
    }

    /// How far down the page a share of a cell is. The cells down to there are measured, unseen, so
    /// that scrolling back up does not jump.
    fn offset_of(
        &mut self,
        ui: &mut Ui,
        (target, share): (usize, f32),
        shown: &[usize],
        reading: &mut Reading<'_>,
    ) -> f32 {
        let mut offset = 0.0;
        for (place, &cell) in shown.iter().enumerate().take_while(|&(_, &cell)| cell <= target) {
            let share = if cell == target { share } else { 1.0 };
            if share > 0.0 && !self.heights.contains_key(&cell) {
                let rect = Rect::from_min_size(ui.max_rect().min, vec2(self.width(), 0.0));
                let unseen = UiBuilder::new().id_salt(("unseen", cell)).max_rect(rect).invisible();
                self.cell(&mut ui.new_child(unseen), cell, self.size.y, reading);
            }
            offset += share
                * (cells::gap_above(reading.lesson, shown, place)
                    + self.heights.get(&cell).unwrap_or(&0.0));
        }
        offset.ceil()
    }
}

/// Ends a lesson in a browser that has not promised to keep the work. Gives its height.
fn keep_a_copy(ui: &mut Ui, room: Rect, context: &mut Context) -> f32 {
    let builder = UiBuilder::new().scope_id(ui.scope_id().with("keep a copy")).max_rect(room);
    let ui = &mut ui.new_child(builder);
    widgets::growing_card(ui, |ui| {
        ui.label("Finished for today? Your work is only in this browser, which may forget it within a week.");
        if ui.add(widgets::primary(ui, "Keep a copy of my work…")).clicked() {
            context.open(DialogKind::TakeAway);
        }
    });
    ui.min_rect().height()
}

/// Previous and next.
fn neighbours(
    ui: &mut Ui,
    rect: Rect,
    course: &Course,
    index: usize,
    no_game: bool,
) -> Option<usize> {
    // Its buttons must keep their ids, and so the focus, however many cells came before them.
    let ui = &mut ui.new_child(UiBuilder::new().scope_id(ui.scope_id().with("neighbours")));
    let size = vec2(0.0, rect.height());
    let previous = index.checked_sub(1).filter(|&previous| {
        let title = &course.lessons[previous].title;
        let whole = format!("← Previous: {title}");
        let text = if rect.width() < 500.0 { "← Previous" } else { &whole };
        widgets::row(ui, "previous", rect).add(Button::new(text).min_size(size)).clicked()
    });
    let next = course.lessons.get(index + 1).map(|lesson| lesson.title.as_str());
    let next = next.or((!no_game).then_some("Play the game")).filter(|next| {
        let button = widgets::primary(ui, &format!("Next: {next} →")).min_size(size);
        widgets::row_from_right(ui, "next", rect).add(button).clicked()
    });
    previous.or(next.map(|_| index + 1))
}
