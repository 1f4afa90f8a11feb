//! Says, over a program's field, why it has stopped.

use egui::accesskit::Role;
use egui::{Align2, Rect, Ui, vec2};

use crate::sim::{Ending, Timeline};
use crate::ui::theme::{CONTROL, PROSE, Palette};
use crate::ui::{fonts, widgets};

/// It shows on the last tick alone, so that the past can be looked at.
pub fn show(ui: &Ui, field: Rect, timeline: &Timeline, palette: &Palette) {
    let run = timeline.main();
    let is_at_the_end = timeline.runs().iter().all(|run| timeline.tick() >= run.last());
    let (words, font, colour) = match run.ending() {
        Some(_) if !is_at_the_end => return,
        Some(Ending::Stopped(words)) if !words.is_empty() => {
            (words.clone(), fonts::bold(PROSE + 4.0), palette.ink)
        }
        Some(Ending::Error { tick, why }) => {
            let line = why.line.map(|line| format!(" at line {line}")).unwrap_or_default();
            let when = if *tick > 0 { format!(", on tick {tick}") } else { String::new() };
            (format!("Stopped by an error{line}{when}"), fonts::bold(CONTROL), palette.alert())
        }
        None if !run.has_begun() => {
            ("Starting Python…".to_owned(), fonts::regular(CONTROL), palette.muted)
        }
        _ => return,
    };
    let galley = ui.painter().layout(words.clone(), font, colour, (field.width() - 48.0).max(40.0));
    let rect = Align2::CENTER_CENTER.anchor_size(field.lerp_inside(vec2(0.5, 0.22)), galley.size());
    let painter = ui.painter().with_clip_rect(field);
    let (backing, fill) = (rect.expand2(vec2(14.0, 8.0)), palette.card.gamma_multiply(0.92));
    painter.rect(backing, 8, fill, (1.0, palette.border), egui::StrokeKind::Inside);
    painter.galley(rect.min, galley, colour);
    widgets::name(ui, rect, "ending", Role::Status, || words.clone());
}
