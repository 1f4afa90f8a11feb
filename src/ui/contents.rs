//! The list of lessons.

use egui::accesskit::Role;
use egui::{CursorIcon, Sense, Ui, WidgetInfo, vec2};

use super::fonts;
use super::theme::{CONTROL, SMALL, palette};
use super::widgets::{self, Line};
use crate::lesson::Course;

pub const WIDTH: f32 = 180.0;

/// Gives the lesson that was chosen, if any.
pub fn show(ui: &mut Ui, course: &Course, current: usize) -> Option<usize> {
    let palette = palette(ui);
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut chosen = None;
    for (index, lesson) in course.lessons.iter().enumerate() {
        let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, 32.0), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(Role::Link, true, index == current, &lesson.title)
        });
        if index == current || response.hovered() {
            ui.painter().rect_filled(
                rect,
                7,
                if index == current { palette.chosen } else { palette.grid },
            );
        }
        let font = if index == current { fonts::bold } else { fonts::regular };
        for (x, text, font, colour) in [
            (11.0, &(index + 1).to_string(), font(SMALL), palette.muted),
            (35.0, &lesson.title, font(CONTROL + 1.0), palette.ink),
        ] {
            let galley = Line::default().add(0.0, text, font, colour).fit(ui, WIDTH - x - 6.0, 1);
            ui.painter().galley(
                rect.left_center() + vec2(x, -galley.size().y / 2.0),
                galley,
                colour,
            );
        }
        widgets::focus_ring(ui, &response, 7);
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            chosen = Some(index);
        }
    }
    chosen
}
