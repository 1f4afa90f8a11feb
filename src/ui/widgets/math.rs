//! Paints typeset formulas.

use std::sync::Arc;

use egui::cache::{ComputerMut, FrameCache};
use egui::emath::GuiRounding as _;
use egui::{Painter, Pos2, Rect, Ui, Vec2, vec2};
use glam::DVec2;

use crate::lesson::tex::{self, BadTex, Mark, Typeset};
use crate::ui::fonts;
use crate::ui::theme::Palette;

pub type Formula = Result<Arc<Typeset>, BadTex>;

#[derive(Default)]
struct Typesetter;

impl ComputerMut<(&str, bool), Formula> for Typesetter {
    fn compute(&mut self, (tex, display): (&str, bool)) -> Formula {
        tex::typeset(tex, display).map(Arc::new)
    }
}

/// Laid out once, for as long as it stays on screen.
pub fn typeset(ui: &Ui, tex: &str, display: bool) -> Formula {
    ui.memory_mut(|memory| {
        memory.caches.cache::<FrameCache<Formula, Typesetter>>().get((tex, display)).clone()
    })
}

/// A length in ems, in screen points.
pub fn points(ems: DVec2, em: f32) -> Vec2 {
    vec2(ems.x as f32, ems.y as f32) * em
}

/// Paints `formula` with the left end of its baseline at `origin`.
pub fn paint(painter: &Painter, palette: &Palette, formula: &Typeset, origin: Pos2, em: f32) {
    let pixels_per_point = painter.pixels_per_point();
    let top_left =
        origin.round_to_pixels(pixels_per_point) - vec2(0.0, formula.baseline as f32 * em);
    for (mark, role) in &formula.marks {
        let colour = palette.role(*role);
        match *mark {
            Mark::Glyph { at, scale, font, glyph } => {
                let font = fonts::math(font, scale as f32 * em);
                let galley = painter.layout_no_wrap(glyph.into(), font, colour);
                let first = galley.rows.first().and_then(|row| row.glyphs.first());
                let ascent = first.map_or(0.0, |glyph| glyph.pos.y);
                painter.galley(top_left + points(at, em) - vec2(0.0, ascent), galley, colour);
            }
            Mark::Outlines(ref outlines) => {
                let placed = |outline: &Vec<DVec2>| {
                    outline.iter().map(|&at| top_left + points(at, em)).collect()
                };
                painter.extend(
                    outlines.iter().map(|outline| super::painter::region(placed(outline), colour)),
                );
            }
            Mark::Rule { min, size } => {
                let size = points(size, em).max(Vec2::splat(1.0 / pixels_per_point));
                let rect = Rect::from_min_size(top_left + points(min, em), size);
                painter.rect_filled(rect, 0, colour);
            }
        }
    }
}
