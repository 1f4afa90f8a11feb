//! What came of running the code: a message, the cases, and what it printed.

use egui::accesskit::Role as Access;
use egui::{
    Color32, CursorIcon, FontId, Frame, Margin, RichText, ScrollArea, Sense, Stroke, Ui,
    WidgetInfo, vec2,
};

use crate::lesson::{Face, Glossary, Span};
use crate::python::{CaseResult, Problem};
use crate::quantity::Role;
use crate::ui::fonts;
use crate::ui::theme::{CONTROL, SMALL, palette};
use crate::ui::widgets::text::Text;
use crate::ui::widgets::{self, StyledText};

/// Of what was printed, no more than this is shown.
const MOST_LINES: usize = 200;
const LONGEST_LINE: usize = 300;

/// A tinted box that starts with `lead` in bold.
pub fn note(ui: &mut Ui, tint: Color32, lead: &str, rest: &[Span], glossary: &Glossary) {
    let spans: Vec<Span> = [Span::new(format!("{lead} "), Face::Bold, None)]
        .into_iter()
        .chain(rest.iter().cloned())
        .collect();
    Frame::new()
        .fill(palette(ui).wash(tint))
        .corner_radius(6)
        .inner_margin(Margin::symmetric(11, 7))
        .show(ui, |ui| {
            ui.take_available_width();
            Text::new(ui, &spans, CONTROL + 0.5, false, ui.available_width(), glossary)
                .show(ui, Access::Label);
        });
}

pub fn problem(ui: &mut Ui, problem: &Problem) {
    let lead = problem.line.map_or("Not yet.".to_owned(), |line| format!("Line {line}:"));
    let words = Span::with_code(&problem.message);
    note(ui, palette(ui).alert(), &lead, &words, &Glossary::default());
}

/// With `judged`, each row says how the learner's code did. `shown` is the case that the playfield
/// starts from. Gives the row that was clicked.
pub fn cases(
    ui: &mut Ui,
    cases: &[CaseResult],
    judged: bool,
    clickable: bool,
    shown: Option<usize>,
) -> Option<usize> {
    let (palette, mut clicked) = (palette(ui), None);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, case) in cases.iter().enumerate() {
            let (mark, word, role) = match (judged, case.passed) {
                (false, _) => ("·", "to do", Role::Guide),
                (true, true) => ("✓", "passes", Role::Speed),
                (true, false) => ("×", "fails", Role::Hit),
            };
            let result = if judged && !case.passed {
                format!("yours {} · expected {}", case.yours, case.expected)
            } else {
                case.expected.clone()
            };
            let width = ui.available_width();
            let call = StyledText::default()
                .add(0.0, &case.call, FontId::monospace(SMALL + 0.5), palette.ink)
                .fit(ui, width - 28.0, 2);
            let outcome = StyledText::default()
                .add(0.0, &result, fonts::regular(SMALL + 0.5), palette.muted)
                .fit(ui, width - 28.0, 2);
            let stacked = call.size().x + outcome.size().x + 44.0 > width;
            let height = if stacked {
                call.size().y + outcome.size().y
            } else {
                call.size().y.max(outcome.size().y)
            } + 9.0;
            let (rect, response) = ui.allocate_exact_size(
                vec2(width, height),
                if clickable { Sense::click() } else { Sense::hover() },
            );
            response.widget_info(|| {
                WidgetInfo::labeled(Access::Row, true, format!("{} {word}: {result}", case.call))
            });

            if shown == Some(index) || (clickable && response.hovered()) {
                ui.painter().rect_filled(
                    rect,
                    4,
                    if response.hovered() { palette.page } else { palette.chosen },
                );
            }
            ui.painter().hline(rect.x_range(), rect.top(), Stroke::new(1.0, palette.grid));
            ui.painter().text(
                rect.min + vec2(10.0, 13.0),
                egui::Align2::CENTER_CENTER,
                mark,
                fonts::bold(CONTROL + 1.0),
                palette.role(role),
            );
            ui.painter().galley(
                rect.right_bottom() - outcome.size() - vec2(4.0, 5.0),
                outcome,
                palette.muted,
            );
            ui.painter().galley(rect.min + vec2(24.0, 5.0), call, palette.ink);
            widgets::focus_ring(ui, &response, 4);
            if clickable && response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                clicked = Some(index);
            }
        }
        if clickable && !cases.is_empty() {
            ui.add_space(4.0);
            ui.weak(RichText::new("Click a case to start the playfield from it.").size(SMALL));
        }
    });
    clicked
}

pub fn output(ui: &mut Ui, printed: &str) {
    if printed.is_empty() {
        return;
    }
    let mut lines: Vec<String> = printed
        .lines()
        .take(MOST_LINES)
        .map(|line| line.chars().take(LONGEST_LINE).collect())
        .collect();
    if printed.lines().nth(MOST_LINES).is_some() {
        lines.push("… and more".to_owned());
    }
    Frame::new()
        .fill(palette(ui).page)
        .corner_radius(6)
        .inner_margin(Margin::symmetric(11, 7))
        .show(ui, |ui| {
            ui.take_available_width();
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.weak(RichText::new("Printed").small());
            let scroll = ScrollArea::vertical()
                .id_salt("output")
                .max_height(120.0)
                .min_scrolled_height(120.0)
                .auto_shrink([false, true]);
            scroll.show(ui, |ui| ui.label(RichText::new(lines.join("\n")).monospace()));
        });
}
