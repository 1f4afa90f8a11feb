//! Learners against lessons.

use egui::accesskit::Role as Access;
use egui::{
    Align2, Color32, CursorIcon, FontId, Rect, Response, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2,
};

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

/// Writes `text` in the middle of `rect`, if it fits. Says whether it did.
fn centred(ui: &Ui, rect: Rect, text: String, font: FontId, colour: Color32) -> bool {
    let galley = ui.painter().layout_no_wrap(text, font, colour);
    let fits = galley.size().x <= rect.width();
    if fits {
        ui.painter().galley(rect.center() - galley.size() / 2.0, galley, colour);
    }
    fits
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
            let rect = Rect::from_min_size(
                body.min + vec2(0.0, ROW * index as f32),
                vec2(body.width(), ROW),
            );
            chosen = chosen.or(row(ui, rect, class, index).clicked().then_some(index));
        }
    });
    ui.weak("A cell counts the predictions made and the challenges and exercises solved, in that lesson’s core. A red dot marks code that fails. Choose a learner to see their work.");
    chosen
}

fn head(ui: &mut Ui, class: &Class) {
    let (palette, lessons) = (palette(ui), &class.syllabus.course.lessons);
    let columns = columns(ui.allocate_space(vec2(ui.available_width(), 38.0)).1, lessons.len());
    let two_lines = |rect: Rect, first: String, second: &str| {
        let (upper, lower) = rect.shrink2(vec2(1.0, 3.0)).split_top_bottom_at_fraction(0.5);
        centred(ui, upper, first, fonts::bold(SMALL), palette.ink);
        centred(ui, lower, second.to_owned(), fonts::regular(SMALL - 0.5), palette.muted);
    };
    ui.painter().text(
        columns.name.left_center(),
        Align2::LEFT_CENTER,
        "Learner",
        fonts::bold(SMALL),
        palette.ink,
    );
    let titled = columns.lessons[0].width() >= 60.0;
    for ((number, lesson), rect) in
        (class.syllabus.course.first_number()..).zip(lessons).zip(columns.lessons)
    {
        two_lines(rect, format!("{number}"), if titled { &lesson.title } else { "" });
        ui.interact(rect, ui.make_persistent_id(("head", number)), Sense::hover())
            .on_hover_text(&lesson.title);
    }
    two_lines(columns.totals[0], "Exercises".to_owned(), "passed");
    two_lines(columns.totals[1], "Predictions".to_owned(), "right at once");
}

fn row(ui: &Ui, rect: Rect, class: &Class, index: usize) -> Response {
    let (palette, hand_in, lessons) =
        (palette(ui), &class.hand_ins[index], &class.syllabus.course.lessons);
    let (row, name) = (&hand_in.row, class.name(index));
    let response = ui.interact(rect, ui.make_persistent_id(("row", index)), Sense::click());
    response.widget_info(|| {
        let each = lessons.iter().zip(&row.lessons).map(|(lesson, progress)| {
            format!("{} {} of {}", lesson.title, progress.done, progress.total)
        });
        let value = format!(
            "{} exercises passed. {}. {}",
            row.exercises_passed(),
            each.collect::<Vec<_>>().join(", "),
            if class.anonymous { String::new() } else { row.note() }
        );
        WidgetInfo {
            current_text_value: Some(value),
            ..WidgetInfo::labeled(Access::Row, true, &name)
        }
    });
    if response.hovered() {
        ui.painter().rect_filled(rect, 4, palette.page);
    }
    ui.painter().hline(rect.x_range(), rect.top(), Stroke::new(1.0, palette.grid));

    let (columns, ink) =
        (columns(rect, lessons.len()), if row.counts() { palette.ink } else { palette.muted });
    let mut line = StyledText::default();
    line.add(
        0.0,
        &name,
        if row.counts() { fonts::regular(CONTROL) } else { fonts::italic(CONTROL) },
        ink,
    );
    if !row.counts() {
        line.add(6.0, "not counted", fonts::regular(SMALL), palette.muted);
    } else if row.needs_a_look() {
        line.add(6.0, "see note", fonts::regular(SMALL), palette.alert());
    }
    let galley = line.fit(ui, columns.name.width(), 1);
    ui.painter().galley(columns.name.left_center() - vec2(0.0, galley.size().y / 2.0), galley, ink);
    for ((keys, &Progress { done, total }), cell) in
        class.syllabus.keys.iter().zip(&row.lessons).zip(columns.lessons)
    {
        let (cell, share) = (cell.shrink2(vec2(2.0, 3.0)), done as f32 / total.max(1) as f32);
        if done > 0 {
            let tint = if row.counts() { palette.role(Role::Speed) } else { palette.muted };
            ui.painter().rect_filled(
                cell,
                4,
                palette.card.lerp_to_gamma(tint, 0.05 + 0.33 * share * share),
            );
        }
        let (font, colour) = (
            if done == total { fonts::bold(SMALL) } else { fonts::regular(SMALL) },
            if done == 0 { palette.muted } else { palette.ink },
        );
        let texts = if done == 0 {
            ["·".to_owned(), String::new()]
        } else {
            [format!("{done}/{total}"), done.to_string()]
        };
        texts.into_iter().any(|text| centred(ui, cell, text, font.clone(), colour));
        if hand_in.problems.keys().any(|key| keys.contains(key)) {
            ui.painter().circle_filled(
                cell.right_top() + Vec2::new(-5.0, 5.0),
                3.0,
                palette.alert(),
            );
        }
    }
    let totals = [
        (row.exercises_passed(), row.exercises.len()),
        (row.predictions_right, row.predictions_made),
    ];
    for (rect, (done, total)) in columns.totals.into_iter().zip(totals) {
        centred(ui, rect, format!("{done} of {total}"), fonts::regular(SMALL + 0.5), ink);
    }
    widgets::focus_ring(ui, &response, 4);
    let response = response.on_hover_cursor(CursorIcon::PointingHand);
    if row.notes.is_empty() || class.anonymous {
        response
    } else {
        response.on_hover_text(format!("{}: {}", row.file, row.note()))
    }
}
