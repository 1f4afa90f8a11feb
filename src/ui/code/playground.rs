use egui::Ui;

use super::editor::{Editor, Look};
use super::report;
use crate::classroom::Work;
use crate::lesson::{Lesson, Playground};
use crate::python::{Pending, Ran};
use crate::ui::context::Context;
use crate::ui::widgets;
use crate::ui::widgets::prose;

/// A cell to try things in. It runs as it is typed.
pub struct PlaygroundView {
    editor: Editor,
    pending: Option<Pending<Ran>>,
    ran: Ran,
}

impl PlaygroundView {
    pub fn new(lesson: &Lesson, playground: &Playground, work: &Work) -> Self {
        let editor = Editor::new(lesson.key(&playground.id), &playground.code, work);
        Self { editor, pending: None, ran: Ran::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        if ui.is_visible() && self.editor.take_turn(ui, &mut context.workbook) {
            self.pending = Some(context.python.run(&self.editor.code));
        }
        if let Some(ran) = self.pending.as_ref().and_then(Pending::poll) {
            self.ran = ran;
            self.pending = None;
        }
        ui.set_max_width(ui.available_width().min(prose::MEASURE));
        widgets::growing_card(ui, |ui| {
            let title = |ui: &mut Ui| {
                widgets::kicker(ui, "PYTHON");
                ui.weak("Change anything. It runs as you type");
            };
            widgets::titled(ui, title, |ui| self.editor.start_again(ui, &mut context.workbook));
            let line = self.ran.problem.as_ref().and_then(|problem| problem.line);
            let faulty = if self.editor.is_stale() { None } else { line };
            let look = Look { rows: 1, faulty, ..Look::default() };
            self.editor.show(ui, "Python to try", look, context);
            report::output(ui, &self.ran.output);
            self.ran.problem.iter().for_each(|problem| report::problem(ui, problem));
        });
    }
}
