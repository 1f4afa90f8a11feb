//! The learner's code: an editor for it, its place in the workbook, and when to run it.

use egui::epaint::RectShape;
use egui::{Align2, Button, EventFilter, Frame, Margin, Shape, TextEdit, Ui};

use super::indent;
use super::setting::{Lines, Setting};
use crate::classroom::{OpenWorkbook, Work, WorkEvent};
use crate::python::MAX_SOURCE_BYTES;
use crate::ui::context::Context;
use crate::ui::fonts;
use crate::ui::theme::{TINY, palette};
use crate::ui::widgets;
use crate::ui::widgets::code_text::{self, ROW_HEIGHT};

const GUTTER: i8 = 40;
const WAY_OUT: &str = "Tab indents. Esc, then Tab, moves on";
/// The code runs once typing has stopped for this long.
const QUIET_SECS: f64 = 0.4;
/// Less than this is quicker to type again than to find among the earlier versions.
const SHORTEST_KEPT_BYTES: usize = 8;
const SEVERAL_LINES_BYTES: usize = 60;

/// Lines are counted from 1.
#[derive(Clone, Copy, Default)]
pub struct Look {
    /// Its least height.
    pub rows: usize,
    pub faulty: Option<usize>,
    /// That of a shape that is pointed at.
    pub pointed: Option<usize>,
    /// It is in a scroll area of its own, and its constants get sliders.
    pub is_program: bool,
}

#[derive(Default)]
pub struct Editor {
    /// Its name in the workbook.
    key: String,
    pub code: String,
    starter: String,
    /// The code as it was before the deleting that is going on, if any is.
    before_deleting: String,
    /// The workbook's revision that first held this code.
    revision: u64,
    /// When the code is next to be run.
    due_secs: Option<f64>,
    /// Esc has been pressed, so Tab moves on to the next widget.
    leaving: bool,
    /// The code is stored even when it is the starter's again.
    keeps_all: bool,
    set: Setting,
    /// The faulty line and the one that was pointed at, in the last frame.
    shown_lines: [Option<usize>; 2],
    shown_rows: usize,
}

/// Whether going from `old` to `new` throws away most of the text, or writes over several lines of it.
fn discards(old: &str, new: &str) -> bool {
    let same = |(a, b): &(u8, u8)| a == b;
    let start = old.bytes().zip(new.bytes()).take_while(same).count();
    let end = old.bytes().rev().zip(new.bytes().rev()).take_while(same).count();
    let left = (start + end).min(new.len()).min(old.len());
    new.trim().is_empty()
        || left < old.len() / 4
        || (old.len() - left >= SEVERAL_LINES_BYTES && new.len() > left)
}

impl Editor {
    pub fn new(key: String, starter: &str, work: &Work) -> Self {
        let starter = starter.trim_end().to_owned();
        let code = work.code(&key).unwrap_or(&starter).to_owned();
        let before_deleting = code.clone();
        Self { key, code, starter, before_deleting, due_secs: Some(0.0), ..Self::default() }
    }

    /// For a program of the Studio, which has `code` until the workbook has some.
    pub fn of_program(key: String, code: &str, work: &Work) -> Self {
        Self { keeps_all: true, ..Self::new(key, code, work) }
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn has_focus(ui: &Ui) -> bool {
        ui.memory(|memory| memory.has_focus(ui.make_persistent_id("code")))
    }

    /// The code that it displaces can be brought back.
    pub fn replace(&mut self, ui: &Ui, code: &str, workbook: &mut OpenWorkbook) {
        let key = self.key.as_str();
        if self.is_edited() {
            workbook.record(WorkEvent::CodeKept { key, code: &self.code });
        }
        workbook.record(WorkEvent::CodeEdited { key, code: Some(code.trim_end()) });
        self.follow(ui, workbook);
    }

    /// The code is to be run again, though it is the same.
    pub fn run_now(&mut self) {
        self.due_secs = Some(0.0);
    }

    pub fn is_edited(&self) -> bool {
        self.code != self.starter
    }

    /// Whether there is an edit that has not been run yet.
    pub fn is_stale(&self) -> bool {
        self.due_secs.is_some()
    }

    /// True once for each pause in the typing, and at first. No code runs before it has been saved.
    pub fn take_turn(&mut self, ui: &Ui, workbook: &mut OpenWorkbook) -> bool {
        let Some(wait_secs) = self.due_secs.map(|due| due - ui.input(|input| input.time)) else {
            return false;
        };
        if wait_secs > 0.0 {
            ui.request_repaint_after_secs(wait_secs as f32);
            return false;
        }
        if !workbook.has_tried_saving(self.revision) {
            workbook.save_soon();
            return false;
        }
        self.due_secs = None;
        true
    }

    /// Shows what the workbook has, if that is something else.
    pub fn follow(&mut self, ui: &Ui, workbook: &OpenWorkbook) {
        let stored = workbook.work().code(&self.key).unwrap_or(&self.starter);
        if self.code != stored {
            self.code = stored.to_owned();
            self.before_deleting.clone_from(&self.code);
            self.run_soon(ui, workbook);
        }
    }

    /// Settles a clash for what is on the screen. The other versions are kept.
    pub fn insist(&mut self, workbook: &mut OpenWorkbook) {
        let key = self.key.as_str();
        if let Some(code) =
            workbook.work().code(key).filter(|&code| code != self.code).map(str::to_owned)
        {
            workbook.record(WorkEvent::CodeKept { key, code: &code });
        }
        workbook.record(WorkEvent::CodeEdited { key, code: Some(&self.code) });
    }

    fn run_soon(&mut self, ui: &Ui, workbook: &OpenWorkbook) {
        self.due_secs = Some(ui.input(|input| input.time) + QUIET_SECS);
        self.revision = workbook.revision();
        ui.request_repaint();
    }

    /// Code that is deleted or typed over is kept, whether that takes one key or a hundred.
    fn record_typing(&mut self, ui: &Ui, before: &str, workbook: &mut OpenWorkbook) {
        let (key, whole) = (self.key.as_str(), self.before_deleting.as_str());
        let first_to_discard = discards(whole, &self.code) && !discards(whole, before);
        if first_to_discard && whole != self.starter && whole.trim().len() >= SHORTEST_KEPT_BYTES {
            workbook.record(WorkEvent::CodeKept { key, code: whole });
        }
        if self.code.len() >= before.len() || discards(before, &self.code) {
            self.before_deleting.clone_from(&self.code);
        }
        let code = (self.is_edited() || self.keeps_all).then_some(self.code.as_str());
        workbook.record(WorkEvent::CodeEdited { key, code });
        self.run_soon(ui, workbook);
    }

    /// "Start again", and the way back to what that, a deletion or another copy has displaced.
    pub fn start_again(&mut self, ui: &mut Ui, workbook: &mut OpenWorkbook) {
        let key = self.key.as_str();
        if ui.add_enabled(self.is_edited(), Button::new("Start again")).clicked() {
            workbook.record(WorkEvent::CodeKept { key, code: &self.code });
            workbook.record(WorkEvent::CodeEdited { key, code: None });
        }
        self.earlier_code(ui, workbook);
    }

    pub fn earlier_code(&mut self, ui: &mut Ui, workbook: &mut OpenWorkbook) {
        let key = self.key.as_str();
        if !workbook.work().earlier_code(key).is_empty() {
            let hint = "Swap with an earlier version. Both are kept";
            let button = match workbook.work().written(key) {
                Some(_) => widgets::hinted(ui, "Earlier code", hint),
                None => ui.button("Bring my code back"),
            };
            if button.clicked() {
                workbook.record(WorkEvent::CodeSwapped { key });
            }
        }
        self.follow(ui, workbook);
    }

    pub fn show(&mut self, ui: &mut Ui, name: &str, look: Look, context: &mut Context) {
        let Look { rows, faulty, pointed, is_program } = look;
        let (palette, id) = (palette(ui), ui.make_persistent_id("code"));
        let before = self.code.clone();
        let focused = ui.memory(|memory| memory.has_focus(id));
        self.leaving &= focused;
        if focused {
            indent::take_keys(ui, id, &mut self.code, &mut self.leaving);
        }

        let (backing, mark) = (ui.painter().add(Shape::Noop), ui.painter().add(Shape::Noop));
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
            ui.painter().layout_job(self.set.job(text.as_str(), palette, width))
        };
        let filter = EventFilter {
            tab: !self.leaving,
            escape: true,
            horizontal_arrows: true,
            vertical_arrows: true,
        };
        let output = TextEdit::multiline(&mut self.code)
            .id(id)
            .font(code_text::font())
            .frame(Frame::new().inner_margin(Margin { left: GUTTER, right: 8, top: 8, bottom: 20 }))
            .min_size(egui::vec2(0.0, rows as f32 * ROW_HEIGHT + 28.0))
            .desired_rows(1)
            .desired_width(f32::INFINITY)
            .event_filter(filter)
            .layouter(&mut layouter)
            .show(ui);
        let rect = (*output.response).clone().accessible_name(name).rect;
        ui.accesskit_node_builder(id, |node| node.set_description(WAY_OUT));
        let outline = if focused { (1.5, palette.accent) } else { (1.0, palette.border) };
        let ground = RectShape::new(rect, 6, palette.field, outline, egui::StrokeKind::Inside);
        ui.painter().set(backing, ground);

        let lines = Lines::new(&output.galley, output.galley_pos, rect);
        lines.number_lines(ui, f32::from(GUTTER) - 11.0, faulty);
        let tints = [
            (faulty, palette.alert().gamma_multiply(0.13)),
            (pointed, palette.marker.gamma_multiply(0.45)),
        ];
        let bands = tints
            .into_iter()
            .filter_map(|(line, tint)| Some(Shape::rect_filled(lines.band(line?)?, 0, tint)));
        let cursor = output.cursor_range.filter(|_| focused).map(|range| range.primary.index.0);
        let brackets = lines.brackets(cursor.and_then(|at| self.set.brackets_at(at)), palette);
        ui.painter().set(mark, Shape::Vec(bands.chain(brackets).collect()));
        if is_program {
            let [was_faulty, was_pointed] =
                std::mem::replace(&mut self.shown_lines, [faulty, pointed]);
            // A message takes its room from the editor, a frame after its line is marked.
            let has_shrunk = rows < std::mem::replace(&mut self.shown_rows, rows);
            let wanted = faulty
                .filter(|_| faulty != was_faulty || has_shrunk)
                .or(pointed.or(faulty).filter(|_| pointed != was_pointed));
            if let Some(band) = wanted.filter(|_| !focused).and_then(|line| lines.band(line)) {
                ui.scroll_to_rect(band.expand2(egui::vec2(0.0, ROW_HEIGHT)), None);
            }

            self.set.sliders(ui, &lines, &mut self.code);
        }
        if focused {
            let hint = if self.leaving { "Tab now moves on" } else { WAY_OUT };
            let hint =
                ui.painter().layout_no_wrap(hint.into(), fonts::regular(TINY), palette.muted);
            let corner = rect.intersect(ui.clip_rect()).right_bottom() - egui::vec2(8.0, 4.0);
            let place = Align2::RIGHT_BOTTOM.anchor_size(corner, hint.size());
            let in_text = place.translate(-output.galley_pos.to_vec2());
            if !output.galley.rows.iter().any(|row| row.rect().intersects(in_text)) {
                ui.painter().galley(place.min, hint, palette.muted);
            }
        }

        if self.code.len() > MAX_SOURCE_BYTES.max(before.len()) {
            self.code = before;
            context
                .notices
                .tell("That would make the cell longer than 64 KiB, which is its limit.");
        } else if self.code != before {
            self.record_typing(ui, &before, &mut context.workbook);
        }
    }
}
