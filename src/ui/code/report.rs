//! What came of running the code: a message, the cases, and what it printed.

use egui::accesskit::Role as Access;
use egui::{Align2, Button, Color32, FontId, Rect, RichText, Sense, Stroke, Ui, WidgetInfo, vec2};

use crate::classroom::{OpenWorkbook, WorkEvent};
use crate::lesson::{Glossary, Span};
use crate::python::{CaseResult, Problem};
use crate::quantity::Role;
use crate::ui::input::pointer;
use crate::ui::theme::{CONTROL, SMALL, palette};
use crate::ui::widgets::text::say;
use crate::ui::widgets::{self, StyledText};

/// Of what was printed, no more than this is shown.
const MOST_LINES: usize = 200;
const LONGEST_LINE: usize = 300;

/// A tinted box that starts with `lead` in bold.
pub fn note(ui: &mut Ui, tint: Color32, lead: &str, rest: &[Span], glossary: &Glossary) {
    let spans = [&[Span::bold(format!("{lead} "), Role::Plain)], rest].concat();
    widgets::tinted(ui, palette(ui).wash(tint), |ui| say(ui, &spans, CONTROL + 0.5, glossary));
}

/// The same, in words that have no terms. What is between backticks is code.
pub fn remark(ui: &mut Ui, tint: Color32, lead: &str, words: &str) {
    note(ui, tint, lead, &Span::with_code(words), &Glossary::default());
}

/// It stays when it is spent, so that nothing else comes under the pointer.
pub fn hint_button(ui: &mut Ui, key: &str, hints: usize, workbook: &mut OpenWorkbook) {
    if hints == 0 {
        return;
    }
    let taken = workbook.work().hints_taken(key);
    let button = Button::new(format!("Hint {} of {hints}", hints.min(taken + 1)));
    let button = ui.add_enabled(taken < hints, button);
    pointer::count_once(&button);
    if button.clicked() {
        workbook.record(WorkEvent::HintTaken { key });
    }
}

pub fn problem(ui: &mut Ui, problem: &Problem) {
    let lead = problem.line.map_or("Not yet.".to_owned(), |line| format!("Line {line}:"));
    remark(ui, palette(ui).alert(), &lead, &problem.message);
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
            let call = StyledText::of(&case.call, FontId::monospace(SMALL + 0.5), palette.ink);
            let outcome = StyledText::plain(&result, SMALL + 0.5, palette.muted);
            let [call, outcome] = [call, outcome].map(|text| text.fit(ui, width - 28.0, 2));
            let (both, larger) = (call.size() + outcome.size(), call.size().max(outcome.size()));
            let height = 9.0 + if both.x + 44.0 > width { both.y } else { larger.y };
            let sense = if clickable { Sense::click() } else { Sense::hover() };
            let (rect, response) = ui.allocate_exact_size(vec2(width, height), sense);
            response.widget_info(|| {
                WidgetInfo::labeled(Access::Row, true, format!("{} {word}: {result}", case.call))
            });

            if shown == Some(index) || (clickable && response.hovered()) {
                let fill = if response.hovered() { palette.page } else { palette.chosen };
                ui.painter().rect_filled(rect, 4, fill);
            }
            ui.painter().hline(rect.x_range(), rect.top(), Stroke::new(1.0, palette.grid));
            let mark = StyledText::bold(mark, CONTROL + 1.0, palette.role(role));
            mark.paint(ui, Rect::from_min_size(rect.min, vec2(20.0, 26.0)), Align2::CENTER_CENTER);
            widgets::place(ui, outcome, rect.shrink2(vec2(4.0, 5.0)), Align2::RIGHT_BOTTOM);
            widgets::place(ui, call, rect.shrink2(vec2(24.0, 5.0)), Align2::LEFT_TOP);
            if clickable && widgets::pressable(ui, response, 4).clicked() {
                clicked = Some(index);
            }
        }
        if clickable && !cases.is_empty() {
            ui.add_space(4.0);
            ui.weak(RichText::new("Choose a case to start the playfield from it.").size(SMALL));
        }
    });
    clicked
}

pub fn output(ui: &mut Ui, printed: &str) {
    if printed.is_empty() {
        return;
    }
    let lines = printed.lines().take(MOST_LINES);
    let mut lines: Vec<String> = lines.map(|line| widgets::cut(line, LONGEST_LINE)).collect();
    if printed.lines().nth(MOST_LINES).is_some() {
        lines.push("… and more".to_owned());
    }
    widgets::tinted(ui, palette(ui).page, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.weak(RichText::new("Printed").small());
        let scroll = widgets::scroll_up_to(120.0).id_salt("output").auto_shrink([false, true]);
        scroll.show(ui, |ui| ui.label(RichText::new(lines.join("\n")).monospace()));
    });
}
