//! Things to try, one at a time, where the lab that they speak of is in view.

use egui::accesskit::Role as Access;
use egui::{Align2, Button, Rect, Ui, vec2};

use crate::lesson::{Lab, Lesson, Task};
use crate::ui::context::Context;
use crate::ui::theme::{CONTROL, SMALL, palette};
use crate::ui::widgets::StyledText;
use crate::ui::widgets::text::Text;
use crate::ui::widgets::{self, cut_bottom, cut_left, cut_right, writing};

/// Narrower than this, the words go under the buttons.
const NARROW: f32 = 460.0;

/// Room for one line in a wide lab, and for more as it narrows.
pub fn height(lab: &Lab, width: f32) -> f32 {
    match width {
        _ if lab.tasks.is_empty() => 0.0,
        1000.0.. => 32.0,
        660.0.. => 46.0,
        NARROW.. => 68.0,
        _ => 112.0,
    }
}

pub fn show(
    ui: &mut Ui,
    mut rect: Rect,
    tasks: &[Task],
    current: &mut usize,
    lesson_id: &str,
    context: &mut Context,
) {
    let Some(task) = tasks.get(*current).filter(|_| rect.is_positive()) else { return };
    let palette = palette(ui);
    ui.painter().rect_filled(rect, 8, palette.wash(palette.accent));
    let place = format!("TRY {}/{}", *current + 1, tasks.len());
    let count = if tasks.len() > 1 { &place } else { "TRY" };
    let below = (rect.width() < NARROW).then(|| {
        let height = rect.height() - 34.0;
        cut_bottom(&mut rect, height, 0.0).shrink2(vec2(10.0, 0.0)).translate(vec2(0.0, -3.0))
    });
    let label = cut_left(&mut rect, 66.0, 0.0).translate(vec2(10.0, 0.0));
    StyledText::bold(count, SMALL - 0.5, palette.accent).paint(ui, label, Align2::LEFT_CENTER);
    if tasks.len() > 1 {
        let place = cut_right(&mut rect, 68.0, 4.0).shrink2(vec2(4.0, 0.0));
        let buttons = &mut widgets::row_from_right(ui, "tasks", place);
        buttons.spacing_mut().item_spacing.x = 3.0;
        buttons.spacing_mut().interact_size.y = 24.0;
        *current = widgets::arrows(buttons, "task", *current, tasks.len()).unwrap_or(*current);
    }
    if tasks.iter().any(|task| task.id.is_some()) {
        let place = cut_right(&mut rect, 78.0, 6.0);
        if let Some(id) = &task.id {
            let ui = &mut widgets::row_from_right(ui, "answer", place);
            answer(ui, &Lesson::key_in(lesson_id, id), context);
        }
    }
    let rect = below.unwrap_or(rect);
    // A long task is set smaller rather than cut short.
    let set =
        |size: f32| Text::new(ui, &task.words, size, false, rect.width(), &context.course.glossary);
    let mut texts = [CONTROL + 1.0, CONTROL, SMALL].into_iter().map(set);
    let fitting = texts.find(|text| text.size().y <= rect.height());
    let text = fitting.unwrap_or_else(|| set(SMALL - 2.0));
    let at = rect.left_center() - vec2(0.0, text.size().y / 2.0);
    text.show(&mut widgets::row(ui, "task", Rect::from_min_size(at, text.size())), Access::Label);
}

fn answer(ui: &mut Ui, key: &str, context: &mut Context) {
    ui.spacing_mut().interact_size.y = 24.0;
    ui.spacing_mut().button_padding.x = 6.0;
    let text = if context.workbook.work().written(key).is_some() { "✓ Answer" } else { "Answer" };
    let button =
        ui.add(Button::new(text).min_size(vec2(74.0, 0.0))).accessible_name("Answer this task");
    widgets::popup(&button).align(egui::RectAlign::TOP_END).gap(10.0).show(|ui| {
        ui.set_width((ui.content_rect().width() - 60.0).min(420.0));
        let edit = writing::show(ui, key, "Your answer to the task", &mut context.workbook);
        if button.clicked() {
            edit.request_focus();
        }
    });
}
