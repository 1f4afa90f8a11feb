//! All that an editor shows besides its text: colours, line numbers, matching brackets and sliders.

use std::collections::HashMap;

use egui::text::{CCursor, LayoutJob};
use egui::{Align2, Color32, Galley, Pos2, Rect, Shape, Ui, pos2, vec2};

use crate::quantity::SliderRange;
use crate::sim::program::constants::{self, Constant};
use crate::sim::program::tokens;
use crate::ui::fonts;
use crate::ui::theme::{Palette, SMALL, palette};
use crate::ui::widgets::code_text::{self, ROW_HEIGHT, highlighted};
use crate::ui::widgets::slider;

const SLIDER_WIDTHS: [f32; 2] = [70.0, 180.0];
/// A number is given this many characters, so that its slider holds still as it changes.
const NUMBER_ROOM: usize = 7;

/// What has been worked out from the text, for as long as that stays the same.
#[derive(Default)]
pub struct Setting {
    job: LayoutJob,
    ink: Color32,
    constants: Vec<Constant>,
    /// The places of each pair, in characters.
    brackets: Vec<[usize; 2]>,
    /// Each slider's range, with the value that it last had. Only typing changes a range.
    spans: HashMap<String, (SliderRange, f64)>,
}

impl Setting {
    pub fn job(&mut self, text: &str, palette: &Palette, width: f32) -> LayoutJob {
        if self.job.text != text || self.ink != palette.ink {
            self.job = highlighted(text, true, palette, width);
            self.ink = palette.ink;
            self.constants = constants::of(text);
            self.brackets = tokens::bracket_pairs(text);
        }
        self.job.wrap.max_width = width;
        self.job.clone()
    }

    /// The pair of which one is just before the cursor, or else just after it.
    pub fn brackets_at(&self, cursor: usize) -> Option<[usize; 2]> {
        let with = |place: usize| self.brackets.iter().copied().find(|pair| pair.contains(&place));
        cursor.checked_sub(1).and_then(with).or_else(|| with(cursor))
    }

    /// One for each constant of `code`, which it rewrites.
    pub fn sliders(&mut self, ui: &mut Ui, lines: &Lines<'_>, code: &mut String) {
        if self.job.text != *code {
            return;
        }
        let letter = ui.fonts_mut(|fonts| fonts.glyph_width(&code_text::font(), '0'));
        let names = self.constants.iter().map(|constant| constant.name.len());
        let column = names.max().unwrap_or_default() + 3 + NUMBER_ROOM;
        let mut moved = None;
        for constant in &self.constants {
            let Some(band) = lines.band(constant.line).filter(|&band| ui.is_rect_visible(band))
            else {
                continue;
            };
            let line = self.job.text.lines().nth(constant.line - 1).unwrap_or_default().trim_end();
            let length = column
                .max(line.chars().count() + NUMBER_ROOM - constant.bytes.len().min(NUMBER_ROOM));
            let right = band.right() - 14.0;
            let left =
                (lines.origin.x + letter * (length + 1) as f32).min(right - SLIDER_WIDTHS[0]);
            let across = left..=right.min(left + SLIDER_WIDTHS[1]);
            let rect = Rect::from_x_y_ranges(across, band.top()..=band.top() + ROW_HEIGHT);
            let known = self.spans.entry(constant.name.clone());
            let (span, last) = known.or_insert((constant.span(), constant.value));
            if std::mem::replace(last, constant.value) != constant.value {
                *span = constant.span();
            }
            let backing = palette(ui).field.gamma_multiply(0.85);
            ui.painter().rect_filled(rect.expand2(vec2(4.0, -2.0)), 4, backing);
            let accent = palette(ui).accent;
            if let Some(value) =
                slider::rail(ui, rect, &constant.name, *span, constant.value, accent)
                    .filter(|&value| value != constant.value)
            {
                *last = value;
                moved = Some((constant, value));
            }
        }
        if let Some((constant, value)) = moved {
            constant.write(code, value);
        }
    }
}

/// Where the text of an editor lies.
pub struct Lines<'a> {
    galley: &'a Galley,
    origin: Pos2,
    editor: Rect,
}

impl<'a> Lines<'a> {
    pub fn new(galley: &'a Galley, origin: Pos2, editor: Rect) -> Self {
        Self { galley, origin, editor }
    }

    /// Each row, right across the editor, with the number of its line.
    fn rows(&self) -> impl Iterator<Item = (usize, Rect)> {
        self.galley.rows.iter().scan(1, |line, row| {
            let down = row.rect().translate(self.origin.to_vec2()).y_range();
            let band = Rect::from_x_y_ranges(self.editor.x_range().shrink(2.0), down);
            Some((std::mem::replace(line, *line + usize::from(row.ends_with_newline)), band))
        })
    }

    pub fn band(&self, line: usize) -> Option<Rect> {
        let rows = self.rows().take_while(|&(number, _)| number <= line);
        rows.filter(|&(number, _)| number == line).map(|(_, band)| band).reduce(Rect::union)
    }

    /// They end `indent` from the editor's left edge.
    pub fn number_lines(&self, ui: &Ui, indent: f32, faulty: Option<usize>) {
        let (palette, mut last) = (palette(ui), 0);
        for (line, band) in self.rows() {
            if std::mem::replace(&mut last, line) != line && ui.is_rect_visible(band) {
                let (font, colour) = if faulty == Some(line) {
                    (fonts::bold(SMALL), palette.alert())
                } else {
                    (fonts::regular(SMALL), palette.muted)
                };
                let at = pos2(self.editor.left() + indent, band.center().y);
                ui.painter().text(at, Align2::RIGHT_CENTER, line, font, colour);
            }
        }
    }

    pub fn brackets(&self, pair: Option<[usize; 2]>, palette: &Palette) -> Vec<Shape> {
        let patch = |place: usize| {
            let ends =
                [CCursor { prefer_next_row: true, ..CCursor::new(place) }, CCursor::new(place + 1)];
            let [left, right] = ends.map(|end| self.galley.pos_from_cursor(end));
            let rect = left.union(right).translate(self.origin.to_vec2());
            Shape::rect_filled(rect, 2, palette.accent.gamma_multiply(0.22))
        };
        pair.into_iter().flatten().map(patch).collect()
    }
}
