//! Styled text with formulas in it. Pointing at a word of the glossary, or tapping it, explains it.

use std::ops::Range;
use std::sync::Arc;

use egui::accesskit::Role as Access;
use egui::text::{CCursor, LayoutJob};
use egui::text_selection::LabelSelectionState;
use egui::{
    Color32, FontId, Galley, Id, OpenUrl, Popup, PopupKind, Pos2, Rect, Sense, Stroke, TextFormat,
    Ui, Vec2, WidgetInfo,
};

use crate::lesson::spoken::spoken;
use crate::lesson::tex::Typeset;
use crate::lesson::{Face, Glossary, Link, Span, Term};
use crate::ui::fonts;
use crate::ui::input::touch;
use crate::ui::theme::{CONTROL, PROSE, Palette, palette};
use crate::ui::widgets;
use crate::ui::widgets::math;

pub const LINE_HEIGHT: f32 = 24.0;
const WIDEST: f32 = 980.0;
const DEFINITION_WIDTH: f32 = 340.0;
/// The formula font looks small beside the text font at the same size.
const MATH_SCALE: f32 = 1.12;

/// Spans, laid out. A formula stands in a gap that is left for it after a character.
pub struct Text<'a> {
    spans: &'a [Span],
    galley: Arc<Galley>,
    formulas: Vec<(CCursor, Arc<Typeset>)>,
    /// Each with its characters and its words.
    links: Vec<(Range<usize>, &'a str, &'a Link)>,
    em: f32,
    glossary: &'a Glossary,
}

impl<'a> Text<'a> {
    pub fn new(
        ui: &Ui,
        spans: &'a [Span],
        size: f32,
        bold: bool,
        width: f32,
        glossary: &'a Glossary,
    ) -> Self {
        let (palette, em) = (palette(ui), size * MATH_SCALE);
        let mut job = LayoutJob::default();
        job.wrap.max_width = width;
        let (mut formulas, mut links, mut counted) = (Vec::new(), Vec::new(), (0, 0));
        for span in spans {
            let mut format = format(span, size, bold, palette);
            // Bold is how a lesson introduces a term.
            if span.face == Face::Bold && glossary.find(&span.text).is_some() {
                format.underline = Stroke::new(1.0, palette.muted.gamma_multiply(0.5));
            }
            if let Some(link) = &span.link {
                format.color = palette.accent;
                format.underline = Stroke::new(1.0, palette.accent);
                let start = job.text.chars().count();
                links.push((start..start + span.text.chars().count(), span.text.as_str(), link));
            }
            match (span.face == Face::Math).then(|| math::typeset(ui, &span.text, false)) {
                None => job.append(&span.text, 0.0, format),
                Some(Err(why)) => {
                    format.color = palette.alert();
                    job.append(&why.to_string(), 0.0, format);
                }
                Some(Ok(formula)) => {
                    // No line breaks between two no-break spaces, so the gap stays in one piece.
                    let space = ui.fonts_mut(|fonts| fonts.glyph_width(&format.font_id, '\u{a0}'));
                    let gap = (formula.size.x as f32 * em - 2.0 * space).max(0.01);
                    counted = (job.text.len(), counted.1 + job.text[counted.0..].chars().count());
                    formulas.push((CCursor::new(counted.1), formula));
                    job.append("\u{a0}", 0.0, format.clone());
                    job.append("\u{a0}", gap, format);
                }
            }
        }
        Self { spans, galley: ui.painter().layout_job(job), formulas, links, em, glossary }
    }

    pub fn size(&self) -> Vec2 {
        self.galley.size()
    }

    /// Takes its room in `ui`.
    pub fn show(&self, ui: &mut Ui, role: Access) {
        let (rect, response) = ui.allocate_exact_size(self.size(), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(role, true, spoken(self.spans)));
        self.paint_selectable(ui, rect.min);
    }

    /// A mouse can select it, and copy it. A finger scrolls instead.
    pub fn paint_selectable(&self, ui: &Ui, at: Pos2) {
        selectable(ui, at, &self.galley);
        self.paint_extras(ui, at);
    }

    pub fn paint(&self, ui: &Ui, at: Pos2) {
        ui.painter().galley(at, self.galley.clone(), Color32::PLACEHOLDER);
        self.paint_extras(ui, at);
    }

    fn follow_links(&self, ui: &Ui, at: Pos2) {
        for (characters, words, link) in &self.links {
            let mut start = 0;
            for row in &self.galley.rows {
                let (first, count) = (start, row.glyphs.len());
                start += count + usize::from(row.ends_with_newline);
                let glyphs = &row.glyphs[characters.start.saturating_sub(first).min(count)
                    ..characters.end.saturating_sub(first).min(count)];
                let Some((left, right)) = glyphs.first().zip(glyphs.last()) else { continue };
                let across = row.pos.x + left.pos.x..=row.pos.x + right.max_x();
                let rect = Rect::from_x_y_ranges(across, row.rect().y_range());
                let id =
                    ui.make_persistent_id(("link", self.galley.text(), characters.start, first));
                let response = ui.interact(rect.translate(at.to_vec2()), id, Sense::click());
                response.widget_info(|| WidgetInfo::labeled(Access::Link, true, words));
                let response = super::pressable(ui, response, 3);
                match link {
                    Link::Web(address) if response.clicked() => {
                        ui.open_url(OpenUrl::new_tab(address))
                    }
                    Link::Web(address) => drop(response.on_hover_text(address)),
                    Link::Place(place) if response.clicked() => ui
                        .data_mut(|data| _ = data.insert_temp(Id::unique(FOLLOWED), place.clone())),
                    Link::Place(_) => {}
                }
            }
        }
    }

    fn paint_extras(&self, ui: &Ui, at: Pos2) {
        self.follow_links(ui, at);
        for (cursor, formula) in &self.formulas {
            let place =
                self.galley.layout_from_cursor(CCursor { prefer_next_row: true, ..*cursor });
            let row = &self.galley.rows[place.row];
            if let Some(glyph) = row.glyphs.get(place.column.0) {
                let origin = at + row.pos.to_vec2() + glyph.pos.to_vec2();
                math::paint(ui.painter(), palette(ui), formula, origin, self.em);
            }
        }
        let (rect, id) = (Rect::from_min_size(at, self.size()), ui.make_persistent_id("term"));
        let width = DEFINITION_WIDTH.min(ui.content_rect().width() - 40.0);
        let tap = touch::last_tap(ui, rect);
        if let Some((tap, term)) = tap.and_then(|tap| Some((tap, self.term_at(tap - at)?))) {
            let word = Rect::from_center_size(tap, Vec2::splat(LINE_HEIGHT));
            let popup = Popup::new(id, ui.ctx().clone(), word, ui.layer_id());
            popup.kind(PopupKind::Tooltip).interactable(false).show(|ui| define(ui, term, width));
        } else if let Some(term) =
            ui.pointer_hover_pos().and_then(|pointer| self.term_at(pointer - at))
        {
            ui.interact(rect, id, Sense::hover())
                .on_hover_ui_at_pointer(|ui| define(ui, term, width));
        }
    }

    fn term_at(&self, offset: Vec2) -> Option<&'a Term> {
        let pointer = offset.to_pos2();
        self.galley.rows.iter().find(|row| row.rect().contains(pointer))?;
        let text = self.galley.text();
        let (byte, _) =
            text.char_indices().nth(self.galley.cursor_from_pos(pointer.to_vec2()).index.0)?;
        self.glossary.find_around(text, byte)
    }
}

/// Prose across the width of `ui`, as far as that reads easily.
pub fn say(ui: &mut Ui, spans: &[Span], size: f32, glossary: &Glossary) {
    let width = ui.available_width().min(WIDEST);
    Text::new(ui, spans, size, false, width, glossary).show(ui, Access::Label);
}

const FOLLOWED: &str = "followed link";

/// The place in the course whose link has just been clicked.
pub fn take_followed_link(ui: &Ui) -> Option<String> {
    ui.data_mut(|data| data.remove_temp(Id::unique(FOLLOWED)))
}

/// Paints `galley` at `at`.
pub fn selectable(ui: &Ui, at: Pos2, galley: &Arc<Galley>) {
    let (rect, galley) = (Rect::from_min_size(at, galley.size()), Arc::clone(galley));
    let ink = Color32::PLACEHOLDER;
    if touch::is_in_use(ui) || !ui.is_rect_visible(rect) {
        ui.painter().galley(at, galley, ink);
    } else {
        let response =
            ui.interact(rect, ui.next_auto_id().with(galley.text()), Sense::CLICK | Sense::DRAG);
        LabelSelectionState::label_text_selection(ui, &response, at, galley, ink, Stroke::NONE);
    }
}

/// A term, and under it its meaning.
pub fn define(ui: &mut Ui, term: &Term, width: f32) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(widgets::bold(&term.name, CONTROL + 1.0));
    Text::new(ui, &term.meaning, CONTROL + 1.0, false, width, &Glossary::default())
        .show(ui, Access::Label);
}

fn format(span: &Span, size: f32, bold: bool, palette: &Palette) -> TextFormat {
    let font_id = match span.face {
        Face::Code => FontId::monospace(size * 0.92),
        Face::Bold => fonts::bold(size),
        _ if bold || span.role.is_some() => fonts::bold(size),
        Face::Italic => fonts::italic(size),
        Face::Regular | Face::Math => fonts::regular(size),
    };
    let line_height = (size * if bold { 1.3 } else { LINE_HEIGHT / PROSE }).round();
    let color = palette.role(span.role.unwrap_or_default());
    TextFormat { font_id, color, line_height: Some(line_height), ..TextFormat::default() }
}
