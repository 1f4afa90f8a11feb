//! Learners against lessons.

use egui::accesskit::Role as Access;
use egui::{Align2, Color32, FontId, Rect, Response, Sense, Stroke, Ui, vec2};

use super::Class;
use crate::classroom::Progress;
use crate::quantity::Role;
use crate::ui::fonts;
use crate::ui::theme::{CONTROL, SMALL, palette};
use crate::ui::widgets::{self, StyledText, cut_left, cut_right};

const ROW: f32 = 28.0;
/// Rows this far out of view are still laid out, so that Tab can reach them.
const AHEAD: f32 = 2.0 * ROW;

/// A row's name, its lessons and its totals. Totals that do not fit have no width.
struct Columns {
    name: Rect,
    lessons: Vec<Rect>,
    totals: [Rect; 2],
}

fn columns(mut row: Rect, lessons: usize) -> Columns {
    let total = if row.width() < 560.0 { 0.0 } else { 78.0 };
    let name_width = (0.22 * row.width()).clamp(90.0, 260.0);
    let name = cut_left(&mut row, name_width, 4.0).shrink2(vec2(4.0, 0.0));
    let [predictions, exercises] = [(); 2].map(|()| cut_right(&mut row, total, 0.0));
    let pitch = row.width() / lessons as f32;
    Columns {
        name,
        lessons: (0..lessons).map(|_| cut_left(&mut row, pitch, 0.0)).collect(),
        totals: [exercises, predictions],
    }
}

/// Writes the first of `texts` that fits in the middle of `rect`.
fn centred(ui: &Ui, rect: Rect, texts: &[&str], font: &FontId, colour: Color32) {
    let set = |text: &&str| ui.painter().layout_no_wrap((*text).to_owned(), font.clone(), colour);
    if let Some(galley) = texts.iter().map(set).find(|galley| galley.size().x <= rect.width()) {
        widgets::place(ui, galley, rect, Align2::CENTER_CENTER);
    }
}

/// Gives the hand-in that was chosen.
pub fn show(ui: &mut Ui, class: &Class) -> Option<usize> {
    let mut chosen = None;
    widgets::growing_card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        head(ui, class);
        let (_, body) =
            ui.allocate_space(vec2(ui.available_width(), ROW * class.hand_ins.len() as f32));
        let near = ui.clip_rect().expand(AHEAD).y_range();
        for index in ((near.min - body.top()) / ROW) as usize
            ..class.hand_ins.len().min(((near.max - body.top()) / ROW) as usize + 1)
        {
            let rect = body.with_max_y(body.top() + ROW).translate(vec2(0.0, ROW * index as f32));
            chosen = chosen.or(row(ui, rect, class, index).clicked().then_some(index));
        }
    });
    ui.weak("A cell counts the predictions made and the challenges and exercises solved, in that lesson’s core. A red dot marks code that fails. Choose a learner to see their work.");
    chosen
}

fn head(ui: &mut Ui, class: &Class) {
    let (palette, lessons) = (palette(ui), &class.syllabus.course.lessons);
    let columns = columns(ui.allocate_space(vec2(ui.available_width(), 38.0)).1, lessons.len());
    let two_lines = |rect: Rect, first: &str, second: &str| {
        let (upper, lower) = rect.shrink2(vec2(1.0, 3.0)).split_top_bottom_at_fraction(0.5);
        centred(ui, upper, &[first], &fonts::bold(SMALL), palette.ink);
        centred(ui, lower, &[second], &fonts::regular(SMALL - 0.5), palette.muted);
    };
    StyledText::bold("Learner", SMALL, palette.ink).paint(ui, columns.name, Align2::LEFT_CENTER);
    let titled = columns.lessons[0].width() >= 60.0;
    for ((number, lesson), rect) in
        (class.syllabus.course.first_number()..).zip(lessons).zip(columns.lessons)
    {
        two_lines(rect, &number.to_string(), if titled { &lesson.title } else { "" });
        ui.interact(rect, ui.make_persistent_id(("head", number)), Sense::hover())
            .on_hover_text(&lesson.title);
    }
    two_lines(columns.totals[0], "Exercises", "passed");
    two_lines(columns.totals[1], "Predictions", "right at once");
}

fn row(ui: &Ui, rect: Rect, class: &Class, index: usize) -> Response {
    let (palette, hand_in, lessons) =
        (palette(ui), &class.hand_ins[index], &class.syllabus.course.lessons);
    let (row, name) = (&hand_in.row, class.name(index));
    let response = ui.interact(rect, ui.make_persistent_id(("row", index)), Sense::click());
    widgets::describe(&response, Access::Row, &name, || {
        let each = lessons.iter().zip(&row.lessons).map(|(lesson, progress)| {
            format!("{} {} of {}", lesson.title, progress.done, progress.total)
        });
        let each = each.collect::<Vec<_>>().join(", ");
        let note = if class.anonymous { String::new() } else { row.note() };
        format!("{} exercises passed. {each}. {note}", row.exercises_passed())
    });
    if response.hovered() {
        ui.painter().rect_filled(rect, 4, palette.page);
    }
    ui.painter().hline(rect.x_range(), rect.top(), Stroke::new(1.0, palette.grid));

    let columns = columns(rect, lessons.len());
    let ink = if row.counts() { palette.ink } else { palette.muted };
    let font = if row.counts() { fonts::regular(CONTROL) } else { fonts::italic(CONTROL) };
    let mut line = StyledText::of(&name, font, ink).gap(6.0);
    if !row.counts() {
        line = line.and_plain("not counted", SMALL, palette.muted);
    } else if row.needs_a_look() {
        line = line.and_plain("see note", SMALL, palette.alert());
    }
    line.paint(ui, columns.name, Align2::LEFT_CENTER);
    for ((keys, &Progress { done, total }), cell) in
        class.syllabus.keys.iter().zip(&row.lessons).zip(columns.lessons)
    {
        let (cell, share) = (cell.shrink2(vec2(2.0, 3.0)), done as f32 / total.max(1) as f32);
        if done > 0 {
            let tint = if row.counts() { palette.role(Role::Speed) } else { palette.muted };
            let fill = palette.card.lerp_to_gamma(tint, 0.05 + 0.33 * share * share);
            ui.painter().rect_filled(cell, 4, fill);
        }
        let font = &if done == total { fonts::bold(SMALL) } else { fonts::regular(SMALL) };
        let texts = [&*format!("{done}/{total}"), &done.to_string()];
        match done {
            0 => centred(ui, cell, &["·"], font, palette.muted),
            _ => centred(ui, cell, &texts, font, palette.ink),
        }
        if hand_in.problems.keys().any(|key| keys.contains(key)) {
            ui.painter().circle_filled(cell.right_top() + vec2(-5.0, 5.0), 3.0, palette.alert());
        }
    }
    let totals = [
        (row.exercises_passed(), row.exercises.len()),
        (row.predictions_right, row.predictions_made),
    ];
    for (rect, (done, total)) in columns.totals.into_iter().zip(totals) {
        centred(ui, rect, &[&format!("{done} of {total}")], &fonts::regular(SMALL + 0.5), ink);
    }
    let response = widgets::pressable(ui, response, 4);
    if row.notes.is_empty() || class.anonymous {
        response
    } else {
        response.on_hover_text(format!("{}: {}", row.file, row.note()))
    }
}
