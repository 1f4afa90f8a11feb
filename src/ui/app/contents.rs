//! The list of lessons, with the learner's progress and the current lesson's labs.

use egui::accesskit::Role as Access;
use egui::{Color32, FontId, Pos2, Rect, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};

use crate::classroom::{Progress, Work};
use crate::lesson::{Course, Section};
use crate::quantity::Role;
use crate::ui::context::{Context, Request};
use crate::ui::fonts;
use crate::ui::input::focus;
use crate::ui::theme::{CONTROL, SMALL, TINY, palette};
use crate::ui::widgets::{self, StyledText};

pub const WIDTH: f32 = 180.0;

pub fn show(ui: &mut Ui, current: usize, context: &mut Context) {
    let height = ui.content_rect().height() - 84.0;
    let scroll = widgets::scroll_up_to(height);
    let list = |ui: &mut Ui| list(ui, &context.course, current, context.workbook.work());
    let chosen = scroll.show(ui, |ui| focus::followed(ui, list)).inner;
    context.requests.extend(chosen.map(|(lesson, cell)| Request::Turn(lesson, cell)));
}

/// Gives the lesson that was chosen, with the id of a lab or nothing for its top.
fn list(ui: &mut Ui, course: &Course, current: usize, work: &Work) -> Option<(usize, String)> {
    let palette = palette(ui);
    ui.spacing_mut().item_spacing.y = 1.0;
    let shown = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or(ui.scope_id(), usize::MAX), current)
    });
    let has_turned = shown != current;
    let mut chosen = None;
    for (index, lesson) in course.lessons.iter().enumerate() {
        if let Some(group) = lesson.group() {
            let (_, rect) = ui.allocate_space(vec2(WIDTH, if index == 0 { 16.0 } else { 26.0 }));
            let line = rect.with_min_y(rect.bottom() - 16.0);
            write(ui, line, 10.0, group, fonts::bold(TINY), palette.muted);
            widgets::name(ui, rect, ("group", index), Access::Heading, || group.to_owned());
        }
        let response = row(ui, 28.0, &lesson.title, index == current);
        let rect = response.rect;
        if index == current && has_turned {
            focus::scroll_to(ui, rect.with_max_y(rect.bottom() + 150.0));
        }
        let font = if index == current { fonts::bold } else { fonts::regular };
        let number = (index + course.first_number()).to_string();
        write(ui, rect, 10.0, &number, font(SMALL), palette.muted);
        let line = rect.with_max_x(rect.right() - 22.0);
        write(ui, line, 34.0, &lesson.title, font(CONTROL + 1.0), palette.ink);
        progress(ui, rect.right_center() - vec2(17.0, 0.0), &lesson.title, work.progress(lesson));
        chosen = chosen.or(response.clicked().then(|| (index, String::new())));

        let cells =
            lesson.cells.iter().filter(|cell| index == current && cell.section != Section::Teacher);
        for (title, id) in cells.filter_map(|cell| cell.title().zip(cell.id())).take(12) {
            let response = row(ui, 23.0, &format!("Go to {title}"), false);
            write(ui, response.rect, 34.0, &title, fonts::regular(SMALL + 0.5), palette.muted);
            chosen = chosen.or(response.clicked().then(|| (index, id.to_owned())));
        }
    }
    chosen
}

fn row(ui: &mut Ui, height: f32, name: &str, current: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Access::Link, true, current, name));
    if current || response.hovered() {
        let fill = if current { palette(ui).chosen } else { palette(ui).grid };
        ui.painter().rect_filled(rect, 7, fill);
    }
    widgets::pressable(ui, response, 7)
}

fn write(ui: &Ui, rect: Rect, indent: f32, text: &str, font: FontId, colour: Color32) {
    let line = rect.with_min_x(rect.left() + indent).with_max_x(rect.right() - 4.0);
    StyledText::of(text, font, colour).paint(ui, line, egui::Align2::LEFT_CENTER);
}

/// A ring that fills, and becomes a tick.
fn progress(ui: &Ui, centre: Pos2, title: &str, Progress { done, total }: Progress) {
    if total == 0 {
        return;
    }
    let (palette, painter) = (palette(ui), ui.painter());
    if done == total {
        painter.circle_filled(centre, 7.5, palette.role(Role::Speed));
        let tick = [vec2(-3.4, 0.2), vec2(-1.0, 2.6), vec2(3.4, -2.4)].map(|point| centre + point);
        painter.line(tick.into(), Stroke::new(1.7, palette.card));
    } else {
        painter.circle_stroke(centre, 5.0, Stroke::new(2.2, palette.muted.gamma_multiply(0.3)));
        let sweep = std::f32::consts::TAU * done as f32 / total as f32;
        let on_arc = |step: u8| centre + 6.1 * Vec2::angled(sweep * f32::from(step) / 20.0).rot90();
        if done > 0 {
            painter.line((0..=20).map(on_arc).collect(), Stroke::new(2.4, palette.accent));
        }
    }
    let rect = Rect::from_center_size(centre, Vec2::splat(18.0));
    widgets::name(ui, rect, ("progress", centre.y as i32), Access::ProgressIndicator, || {
        format!("{title}: {done} of {total} done")
    });
}
