//! Things to try, one at a time, where the lab that they speak of is in view.

use egui::accesskit::Role as Access;
use egui::{Align2, Button, Popup, PopupCloseBehavior, Rect, Ui, vec2};

use crate::lesson::{Lesson, Task};
use crate::ui::context::Context;
use crate::ui::fonts;
use crate::ui::theme::{CONTROL, SMALL, palette};
use crate::ui::widgets::text::Text;
use crate::ui::widgets::{self, cut_bottom, cut_left, cut_right, writing};

/// Narrower than this, the words go under the buttons.
const NARROW: f32 = 460.0;

/// Room for one line in a wide lab, and for more as it narrows.
pub fn height(width: f32) -> f32 {
    match width {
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
    let count = if tasks.len() > 1 {
        format!("TRY {}/{}", *current + 1, tasks.len())
    } else {
        "TRY".to_owned()
    };
    let below = (rect.width() < NARROW).then(|| {
        let height = rect.height() - 34.0;
        cut_bottom(&mut rect, height, 0.0).shrink2(vec2(10.0, 0.0)).translate(vec2(0.0, -3.0))
    });
    let label_at = cut_left(&mut rect, 66.0, 0.0).left_center() + vec2(10.0, 0.0);
    ui.painter().text(
        label_at,
        Align2::LEFT_CENTER,
        count,
        fonts::bold(SMALL - 0.5),
        palette.accent,
    );

    if tasks.len() > 1 {
        let mut buttons = widgets::row_from_right(
            ui,
            "tasks",
            cut_right(&mut rect, 68.0, 4.0).shrink2(vec2(4.0, 0.0)),
        );
        buttons.spacing_mut().item_spacing.x = 3.0;
        buttons.spacing_mut().interact_size.y = 24.0;
        for (text, name, to) in
            [("›", "Next task", *current + 1), ("‹", "Previous task", current.wrapping_sub(1))]
        {
            if buttons
                .add_enabled(to < tasks.len(), Button::new(text))
                .accessible_name(name)
                .clicked()
            {
                *current = to;
            }
        }
    }
    if tasks.iter().any(|task| task.id.is_some()) {
        let place = cut_right(&mut rect, 78.0, 6.0);
        if let Some(id) = &task.id {
            answer(
                &mut widgets::row_from_right(ui, "answer", place),
                &Lesson::key_in(lesson_id, id),
                context,
            );
        }
    }
    let rect = below.unwrap_or(rect);
    // A long task is set smaller rather than cut short.
    let set =
        |size: f32| Text::new(ui, &task.words, size, false, rect.width(), &context.course.glossary);
    let fitting = [CONTROL + 1.0, CONTROL, SMALL]
        .into_iter()
        .map(set)
        .find(|text| text.size().y <= rect.height());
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
    let popup = Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.align(egui::RectAlign::TOP_END).gap(10.0).show(|ui| {
        ui.set_width((ui.content_rect().width() - 60.0).min(420.0));
        let edit = writing::show(ui, key, "Your answer to the task", &mut context.workbook);
        if button.clicked() {
            edit.request_focus();
        }
    });
}
