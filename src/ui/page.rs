//! One lesson as a scrolling page. Only the cells in view are laid out, and only their labs run.

use std::collections::HashMap;

use egui::{Button, Key, Rect, ScrollArea, Ui, UiBuilder, Vec2, vec2};

use super::lab::{self, LabView};
use super::theme::CONTROL_HEIGHT;
use super::{prose, widgets};
use crate::classroom::Desk;
use crate::lesson::{Cell, Course, Lab, Lesson};

const MARGIN: f32 = 26.0;
const TOP_MARGIN: f32 = 14.0;
const WIDEST: f32 = 1400.0;
const FOOTER_HEIGHT: f32 = 120.0;

#[derive(Default)]
pub struct Page {
    /// Of the cells that have been laid out at `size`.
    heights: HashMap<usize, f32>,
    size: Vec2,
    /// The cell at the top of the view, and what share of it has scrolled past.
    anchor: (usize, f32),
    /// The view is to be put back on `anchor`.
    seeking: bool,
    labs: HashMap<usize, LabView>,
    maximised: Option<usize>,
}

impl Page {
    /// Shows the cell with this id next, or else the top of the page.
    pub fn go_to(&mut self, lesson: &Lesson, cell_id: &str) {
        let cell = lesson.cells.iter().position(|cell| cell.id() == Some(cell_id));
        (self.anchor, self.seeking, self.maximised) = ((cell.unwrap_or_default(), 0.0), true, None);
    }

    /// The id of the last heading or lab that starts at or above the top of the view.
    pub fn cell_id<'a>(&self, lesson: &'a Lesson) -> &'a str {
        lesson.cells.iter().take(self.anchor.0 + 1).rev().find_map(Cell::id).unwrap_or_default()
    }

    pub fn is_maximised(&self) -> bool {
        self.maximised.is_some()
    }

    /// Gives the lesson that the learner asked to go to, if any.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        course: &Course,
        index: usize,
        desk: &mut Desk,
    ) -> Option<usize> {
        let lesson = &course.lessons[index];
        if let Some(cell) = self.maximised
            && let Some(Cell::Lab(lab)) = lesson.cells.get(cell)
        {
            self.show_maximised(ui, (cell, lab), lesson, desk);
            return None;
        }
        let view = ui.available_rect_before_wrap();
        if self.size != view.size() {
            (self.size, self.seeking) = (view.size(), true);
            self.heights.clear();
        }
        let width = (view.width() - 2.0 * MARGIN).min(WIDEST);
        let mut scroll = ScrollArea::vertical().id_salt(&lesson.id).auto_shrink(false);
        if std::mem::take(&mut self.seeking) {
            scroll = scroll.vertical_scroll_offset(self.offset_of_anchor(ui, lesson, width));
        }
        let shown = scroll.show_viewport(ui, |ui, viewport| {
            scroll_by_keys(ui, viewport.height());
            let origin = ui.max_rect().center_top() - vec2(width / 2.0, 0.0);
            let mut y = 0.0;
            for (index, cell) in lesson.cells.iter().enumerate() {
                let (top, gap) = (y, gap_above(&lesson.cells, index));
                let mut height =
                    self.heights.get(&index).copied().unwrap_or_else(|| self.guess(cell, width));
                if top < viewport.bottom() && top + gap + height > viewport.top() {
                    let rect =
                        Rect::from_min_size(origin + vec2(0.0, top + gap), vec2(width, height));
                    height = self.cell(ui, rect, index, lesson, desk);
                }
                y += gap + height;
                if (top..y).contains(&viewport.top()) {
                    self.anchor = (index, (viewport.top() - top) / (y - top));
                }
            }
            ui.set_min_height(y + FOOTER_HEIGHT);
            let footer = Rect::from_min_size(
                origin + vec2(0.0, y + 36.0),
                vec2(width.min(prose::MEASURE), CONTROL_HEIGHT + 8.0),
            );
            neighbours(ui, footer, course, index)
        });
        shown.inner
    }

    fn show_maximised(
        &mut self,
        ui: &mut Ui,
        (index, lab): (usize, &Lab),
        lesson: &Lesson,
        desk: &mut Desk,
    ) {
        let view = ui.available_rect_before_wrap();
        // A window that is too small for the lab still scrolls.
        let least = lab::height(lab, view.width() - 20.0, 0.0);
        ScrollArea::vertical().id_salt("maximised").auto_shrink(false).show(ui, |ui| {
            let (_, rect) = ui.allocate_space(vec2(view.width(), view.height().max(least + 20.0)));
            self.lab(ui, rect.shrink(10.0), (index, lab), lesson, desk);
        });
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.maximised = None;
        }
        self.seeking = true;
    }

    /// Lays out the cells down to the anchor, unseen, so that scrolling back up does not jump.
    fn offset_of_anchor(&mut self, ui: &mut Ui, lesson: &Lesson, width: f32) -> f32 {
        let mut offset = 0.0;
        for (index, cell) in lesson.cells.iter().enumerate().take(self.anchor.0 + 1) {
            let share = if index == self.anchor.0 { self.anchor.1 } else { 1.0 };
            if share > 0.0 && !self.heights.contains_key(&index) {
                let rect = Rect::from_min_size(ui.max_rect().min, vec2(width, 0.0));
                let unseen = UiBuilder::new().id_salt(("unseen", index)).max_rect(rect).invisible();
                let height = read_only(&mut ui.new_child(unseen), cell)
                    .unwrap_or_else(|| self.guess(cell, width));
                self.heights.insert(index, height);
            }
            offset += share
                * (gap_above(&lesson.cells, index) + self.heights.get(&index).unwrap_or(&0.0));
        }
        offset.ceil()
    }

    /// Exact for a lab, and near enough for the scroll bar otherwise.
    fn guess(&self, cell: &Cell, width: f32) -> f32 {
        match cell {
            Cell::Lab(lab) => lab::height(lab, width, self.size.y),
            Cell::Paragraph(paragraph) => {
                let bytes: usize = paragraph.spans.iter().map(|span| span.text.len()).sum();
                (bytes as f32 * 7.6 / width.min(prose::MEASURE)).ceil() * prose::LINE_HEIGHT
            }
            Cell::Table(rows) => rows.len() as f32 * 35.0,
            Cell::Code { text, .. } => (text.lines().count() + 1) as f32 * 21.0,
            _ => 30.0,
        }
    }

    /// Gives its height.
    fn cell(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        index: usize,
        lesson: &Lesson,
        desk: &mut Desk,
    ) -> f32 {
        let cell = &lesson.cells[index];
        let ui =
            &mut ui.new_child(UiBuilder::new().scope_id(ui.scope_id().with(index)).max_rect(rect));
        if let Cell::Lab(lab) = cell {
            self.lab(ui, rect, (index, lab), lesson, desk);
        }
        let height = read_only(ui, cell).unwrap_or(rect.height());
        self.heights.insert(index, height);
        height
    }

    fn lab(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        (index, lab): (usize, &Lab),
        lesson: &Lesson,
        desk: &mut Desk,
    ) {
        let view = self.labs.entry(index).or_insert_with(|| LabView::new(&lesson.id, lab, desk));
        let was_maximised = self.maximised == Some(index);
        let mut maximised = was_maximised;
        view.show(ui, rect, lab, desk, &mut maximised);
        if maximised != was_maximised {
            self.maximised = maximised.then_some(index);
        }
    }
}

/// Shows a cell that has no state and gives its height, or `None` for any other.
fn read_only(ui: &mut Ui, cell: &Cell) -> Option<f32> {
    ui.spacing_mut().item_spacing.y = 0.0;
    match cell {
        Cell::Heading { level, spans, .. } => prose::heading(ui, *level, spans),
        Cell::Paragraph(paragraph) => prose::paragraph(ui, paragraph),
        Cell::Table(rows) => prose::table(ui, rows),
        Cell::Code { python, text } => prose::code(ui, *python, text),
        Cell::Math(tex) => prose::display_math(ui, tex),
        Cell::Fault(message) => prose::fault(ui, message),
        Cell::Lab(_) => return None,
    }
    Some(ui.min_rect().height().ceil())
}

fn gap_above(cells: &[Cell], index: usize) -> f32 {
    let Some(above) = index.checked_sub(1).map(|index| &cells[index]) else {
        return TOP_MARGIN;
    };
    match (above, &cells[index]) {
        (_, Cell::Heading { .. }) => 30.0,
        (Cell::Heading { .. }, _) => 7.0,
        (Cell::Paragraph(above), Cell::Paragraph(item)) if above.depth > 0 && item.depth > 0 => 4.0,
        (Cell::Lab(_) | Cell::Table(_) | Cell::Code { .. }, _) => 18.0,
        _ => 10.0,
    }
}

/// The arrows scroll only while nothing has the focus, so flying a ship leaves the page still.
fn scroll_by_keys(ui: &Ui, view_height: f32) {
    let unfocused = ui.memory(|memory| memory.focused().is_none());
    let down = ui.input(|input| {
        let net =
            |on: Key, back: Key| input.num_presses(on) as f32 - input.num_presses(back) as f32;
        let lines = 48.0 * net(Key::ArrowDown, Key::ArrowUp) + 1e6 * net(Key::End, Key::Home);
        0.85 * view_height * net(Key::PageDown, Key::PageUp) + if unfocused { lines } else { 0.0 }
    });
    if down != 0.0 {
        ui.scroll_with_delta_animation(vec2(0.0, -down), egui::style::ScrollAnimation::none());
    }
}

/// Previous and next. The index after the last lesson stands for the game.
fn neighbours(ui: &mut Ui, rect: Rect, course: &Course, index: usize) -> Option<usize> {
    let size = vec2(0.0, rect.height());
    let previous = index.checked_sub(1).filter(|&previous| {
        let button =
            Button::new(format!("← Previous: {}", course.lessons[previous].title)).min_size(size);
        widgets::row(ui, "previous", rect).add(button).clicked()
    });
    let next = course.lessons.get(index + 1).map_or("Play the game", |lesson| &lesson.title);
    let button = widgets::primary(ui, &format!("Next: {next} →")).min_size(size);
    previous
        .or(widgets::row_from_right(ui, "next", rect).add(button).clicked().then_some(index + 1))
}
