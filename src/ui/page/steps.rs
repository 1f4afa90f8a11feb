//! On the projector, a page appears a step at a time, so that the class cannot read ahead.

use egui::{Key, Ui};

use super::{Page, Reading};
use crate::lesson::{Block, Lesson, Section};
use crate::ui::input::focus::Way;
use crate::ui::lab::LabView;

const ROOM_BELOW: f32 = 16.0;

/// Where a clicker has asked to go. Clickers send the page keys or the arrows.
pub fn clicker(ui: &Ui) -> Option<Way> {
    if ui.memory(|memory| memory.top_modal_layer().is_some()) {
        return None;
    }
    let unfocused = ui.memory(|memory| memory.focused().is_none());
    let pressed = |page: Key, others: &[Key]| {
        let is_pressed = |&key: &Key| ui.input(|input| input.key_pressed(key));
        is_pressed(&page) || (unfocused && others.iter().any(is_pressed))
    };
    let on = pressed(Key::PageDown, &[Key::ArrowRight, Key::ArrowDown, Key::Space]);
    let back = pressed(Key::PageUp, &[Key::ArrowLeft, Key::ArrowUp]);
    on.then_some(Way::On).or(back.then_some(Way::Back))
}

/// A step is one cell, with any headings that lead up to it.
fn steps<'a>(lesson: &Lesson, shown: &'a [usize]) -> Vec<&'a [usize]> {
    let leads_on = |&index: &usize| {
        let cell = &lesson.cells[index];
        matches!(cell.block, Block::Heading { .. }) && cell.section != Section::Further(index)
    };
    shown.split_inclusive(|index| !leads_on(index)).collect()
}

impl Page {
    /// Cuts `shown` down to what has appeared, and sets `offset` if the view is to move. Gives 1 or
    /// -1 if the click goes past an end of the page.
    pub(super) fn step(
        &mut self,
        ui: &mut Ui,
        click: Option<Way>,
        shown: &mut Vec<usize>,
        offset: &mut Option<f32>,
        reading: &mut Reading<'_>,
    ) -> Option<isize> {
        let steps = steps(reading.lesson, shown);
        let last = self.appeared.unwrap_or(self.anchor.0);
        let mut current = steps.iter().rposition(|step| step[0] <= last).unwrap_or_default();
        let &step = steps.get(current)?;
        let mut turn = None;
        let cell = step[step.len() - 1];
        if let Some(way) = click {
            let (on, stride) = if way == Way::On { (true, 1) } else { (false, -1) };
            // The keys go back to the clicker, from any field that had taken them.
            ui.memory_mut(egui::Memory::stop_text_input);
            let view_top = self.offset_of(ui, self.anchor, shown, reading);
            let above_view = view_top - self.offset_of(ui, (step[0], 0.0), shown, reading);
            let below_view =
                self.offset_of(ui, (cell, 1.0), shown, reading) - view_top - self.size.y;
            let screenful = 0.85 * self.size.y;
            match current.checked_add_signed(stride).filter(|&next| next < steps.len()) {
                _ if on && self.is_veiled(cell, reading) => self.reveal(ui, cell, reading),
                // The rest of a step that is taller than the screen comes first.
                _ if on && below_view > ROOM_BELOW => {
                    *offset = Some(view_top + (below_view + ROOM_BELOW).min(screenful))
                }
                _ if !on && above_view > ROOM_BELOW => {
                    *offset = Some(view_top - above_view.min(screenful))
                }
                _ if on && let Some(deeper) = self.deeper(cell, reading.lesson) => {
                    self.go_deeper(ui, cell, deeper);
                    // A program's step is read from its title, which a tall one has scrolled away.
                    if self.projects.contains_key(&cell) {
                        *offset =
                            Some(view_top.min(self.offset_of(ui, (cell, 0.0), shown, reading)));
                    }
                }
                None => turn = Some(stride),
                Some(next) => {
                    let step = steps[next];
                    let top = self.offset_of(ui, (step[0], 0.0), shown, reading);
                    let bottom = self.offset_of(ui, (step[step.len() - 1], 1.0), shown, reading);
                    current = next;
                    *offset = Some((bottom + ROOM_BELOW - self.size.y).clamp(0.0, top + 4.0));
                }
            }
        }
        let last = steps[current][steps[current].len() - 1];
        self.appeared = Some(last);
        shown.retain(|&cell| cell <= last);
        turn
    }

    /// A maximised lab takes the clicks that it has a use for. Any other ends that, and is given back.
    pub(super) fn step_maximised(
        &mut self,
        ui: &Ui,
        cell: usize,
        way: Way,
        reading: &mut Reading<'_>,
    ) -> Option<Way> {
        if way == Way::On && self.is_veiled(cell, reading) {
            self.reveal(ui, cell, reading);
        } else if way == Way::On
            && let Some(deeper) = self.deeper(cell, reading.lesson)
        {
            self.go_deeper(ui, cell, deeper);
        } else {
            self.labs.values_mut().for_each(|lab| lab.maximised = false);
            return (way == Way::On).then_some(way);
        }
        None
    }

    /// Whether `cell` is a prediction that has yet to show its truth.
    fn is_veiled(&self, cell: usize, Reading { lesson, context }: &Reading<'_>) -> bool {
        let is_held =
            || lesson.key_of(&lesson.cells[cell]).and_then(|key| context.held_round(&key));
        self.labs.get(&cell).is_some_and(LabView::veiled)
            || (self.awaits_an_answer(cell, lesson, context) && is_held().is_none())
    }

    fn reveal(&mut self, ui: &Ui, cell: usize, Reading { lesson, context }: &mut Reading<'_>) {
        if let Some((view, lab)) = self.labs.get_mut(&cell).zip(lesson.cells[cell].lab()) {
            view.reveal(ui, lab, context);
        } else if let Some(key) = lesson.key_of(&lesson.cells[cell]) {
            self.questions.entry(cell).or_default().reveal(&key, &mut context.workbook);
            ui.request_repaint();
        }
    }

    /// The next task of a lab or step of a program, or for a section that is folded, its heading.
    fn deeper(&self, cell: usize, lesson: &Lesson) -> Option<usize> {
        if let Some(view) = self.projects.get(&cell) {
            return view.next_step();
        }
        match lesson.cells[cell].lab().zip(self.labs.get(&cell)) {
            Some((lab, view)) => view.next_task(lab),
            None => (lesson.cells[cell].section == Section::Further(cell)
                && !self.unfolded.contains(&cell))
            .then_some(cell),
        }
    }

    fn go_deeper(&mut self, ui: &Ui, cell: usize, deeper: usize) {
        match (self.projects.get_mut(&cell), self.labs.get_mut(&cell)) {
            (Some(project), _) => project.turn_to(deeper),
            (_, Some(lab)) => lab.task = deeper,
            _ => drop(self.unfolded.insert(deeper)),
        }
        ui.request_repaint();
    }
}
