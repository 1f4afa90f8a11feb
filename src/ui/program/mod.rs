//! A program's editor beside its run, for the Studio and for a lesson.

mod controls;
mod inspector;
mod player;
mod project;
mod stage;

use egui::{Key, Modifiers, Rect, Ui};
pub use player::Player;
pub use project::ProjectView;

use crate::python::Problem;
use crate::ui::code::{Editor, Look};
use crate::ui::context::Context;
use crate::ui::input::focus;
use crate::ui::theme::palette;
use crate::ui::widgets;
use crate::ui::widgets::code_text::ROW_HEIGHT;
use crate::ui::widgets::cut_bottom;

pub struct Workbench {
    pub editor: Editor,
    pub player: Player,
    /// Of all that is under the editor, as it was last laid out.
    notes_height: f32,
}

/// What a check has to say of the code.
#[derive(Clone, Copy, Default)]
pub struct Checked<'a> {
    pub problem: Option<&'a Problem>,
    pub notes: Option<&'a dyn Fn(&mut Ui)>,
}

impl Workbench {
    pub fn new(editor: Editor, plotted: &[String]) -> Self {
        Self { player: Player::new(&editor.code, plotted), editor, notes_height: 0.0 }
    }

    /// The editor fills `room`, but for the messages and the variables under it.
    pub fn code(
        &mut self,
        ui: &mut Ui,
        mut room: Rect,
        name: &str,
        checked: Checked<'_>,
        context: &mut Context,
    ) {
        let ui = &mut widgets::part(ui, self.editor.key(), room);
        let height = self.notes_height.min(0.5 * room.height());
        let below = cut_bottom(&mut room, height, 8.0);
        let look = Look {
            rows: ((room.height() - 28.0) / ROW_HEIGHT) as usize,
            faulty: self.player.problem().or(checked.problem).and_then(|problem| problem.line),
            pointed: self.player.pointed_line,
            is_program: true,
        };
        let output = widgets::scroll("code").show(&mut widgets::part(ui, "editor", room), |ui| {
            if Editor::has_focus(ui)
                && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter))
            {
                self.player.play();
            }
            self.editor.show(ui, name, look, context);
            focus::keep_caret_in_view(ui, room.height());
        });
        focus::follow_typing(ui, room, room.union(below));
        if output.content_size.y > room.height() {
            ui.painter().rect_stroke(room, 6, (1.0, palette(ui).border), egui::StrokeKind::Inside);
        }
        self.player.follow(ui, &self.editor.code, context);
        let notes = widgets::scroll("notes").show(&mut widgets::part(ui, "notes", below), |ui| {
            ui.spacing_mut().item_spacing.y = 6.0;
            if let Some(notes) = checked.notes
                && self.player.problem().is_none()
            {
                notes(ui);
            }
            self.player.inspector(ui);
        });
        if std::mem::replace(&mut self.notes_height, notes.content_size.y.ceil())
            != self.notes_height
        {
            ui.request_repaint();
        }
    }
}
