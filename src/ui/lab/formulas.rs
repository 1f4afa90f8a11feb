//! The lesson's formulas, with the numbers of the current tick filled in.

use egui::accesskit::Role as Access;
use egui::{Align2, Rect, Ui, pos2, vec2};

use crate::lesson::tex::BadTex;
use crate::lesson::{Formula, spoken};
use crate::sim::Timeline;
use crate::ui::fonts;
use crate::ui::theme::{CONTROL, palette};
use crate::ui::widgets::StyledText;
use crate::ui::widgets::math;
use crate::ui::widgets::{self, cut_top};

const LINE_HEIGHT: f32 = 31.0;
const PADDING: egui::Vec2 = vec2(16.0, 6.0);
const EM: f32 = 19.0;

/// In a narrow lab, the numbers go under their formula.
fn rows_each(width: f32) -> f32 {
    if width < 560.0 { 2.0 } else { 1.0 }
}

pub fn height(lines: usize, width: f32) -> f32 {
    let padding = if lines > 0 { 2.0 * PADDING.y } else { 0.0 };
    lines as f32 * rows_each(width) * LINE_HEIGHT + padding
}

pub fn paint(ui: &Ui, rect: Rect, formulas: &[Formula], timeline: &Timeline) {
    if !rect.is_positive() {
        return;
    }
    ui.painter().rect_filled(rect, 8, palette(ui).page);
    let (mut room, rows) = (rect.shrink2(PADDING), rows_each(rect.width()));
    for (index, formula) in formulas.iter().enumerate() {
        let rect = cut_top(&mut room, rows * LINE_HEIGHT, 0.0);
        let (run, tick) = (timeline.main(), timeline.tick());
        let is_first = tick == run.first();
        let excuse =
            if is_first { "Step forward to fill in the numbers" } else { "Not on this tick" };
        let (numbers, remark) = formula.filled_in(run, tick).unwrap_or((String::new(), excuse));
        let painted = if rows > 1.0 {
            let (upper, lower) = rect.split_top_bottom_at_fraction(0.5);
            line(ui, upper, &formula.tex, "", "").and(line(ui, lower, "", &numbers, remark))
        } else {
            line(ui, rect, &formula.tex, &numbers, remark)
        };
        if let Err(why) = painted {
            let why = StyledText::plain(&why.to_string(), CONTROL, palette(ui).alert());
            why.paint(ui, rect, Align2::LEFT_CENTER);
        }
        widgets::name(ui, rect, ("formula", index), Access::Math, || {
            format!("{} {remark}", spoken::formula(&format!("{} {numbers}", formula.tex)))
        });
    }
}

/// It starts at the left, so that the formula holds still while its numbers change.
fn line(ui: &Ui, rect: Rect, symbols: &str, numbers: &str, remark: &str) -> Result<(), BadTex> {
    let palette = palette(ui);
    let parts = [math::typeset(ui, symbols, false)?, math::typeset(ui, numbers, false)?];
    let (font, colour) = if numbers.is_empty() {
        (fonts::regular(CONTROL), palette.muted)
    } else {
        (fonts::bold(CONTROL + 1.0), palette.ink)
    };
    let remark = ui.painter().layout_no_wrap(remark.to_owned(), font, colour);
    let remark_width = if remark.is_empty() { 0.0 } else { remark.size().x + EM };
    let ems: f64 = parts.iter().map(|part| part.size.x).sum();
    let em = ((rect.width() - remark_width) / ems as f32).floor().clamp(8.0, EM);

    let mut origin = pos2(rect.left(), rect.center().y + 0.32 * em);
    for part in &parts {
        math::paint(ui.painter(), palette, part, origin, em);
        origin.x += part.size.x as f32 * em;
    }
    ui.painter().galley(pos2(origin.x + EM, origin.y - 0.8 * remark.size().y), remark, colour);
    Ok(())
}

/// Stands in for the formulas and the tasks while they would give a prediction away.
pub fn paint_veil(ui: &Ui, rect: Rect) {
    if rect.is_positive() {
        let palette = palette(ui);
        widgets::boxed(ui, rect, 8, palette.page, palette.grid);
        let text = "The rest, and the explanation, come after the prediction.";
        let galley =
            StyledText::plain(text, CONTROL, palette.muted).fit(ui, rect.width() - 24.0, 3);
        widgets::place(ui, galley, rect, Align2::CENTER_CENTER);
    }
}
