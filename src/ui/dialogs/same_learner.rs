//! For a file that may or may not belong with a workbook that is already here.

use egui::Ui;

use super::summary;
use crate::classroom::roster::Listed;
use crate::classroom::{Work, Workbook};
use crate::ui::context::Context;
use crate::ui::widgets;

pub struct SameLearner {
    pub file: String,
    pub copy: Workbook,
    pub here: Listed,
}

/// What to tell the learner once `file` has been joined to `work`.
pub fn joined(file: &str, work: &Work) -> String {
    let done = format!("Your workbook is open, and now has the work of {file} too.");
    let clashes: Vec<&str> = work.clashes().take(5).collect();
    if clashes.is_empty() {
        return done;
    }
    format!("{done} Both had changed {}, so look under Earlier code there.", clashes.join(", "))
}

impl SameLearner {
    pub fn show(&self, ui: &mut Ui, context: &mut Context) {
        ui.label("This computer already has a workbook that may be the same learner’s.");
        for (place, work) in [("In the file", &self.copy.work), ("Here", &self.here.workbook.work)]
        {
            super::title(ui, place);
            ui.label(summary(work, &context.course));
        }
        ui.add_space(6.0);
        let workbook = &mut context.workbook;
        let buttons = ui.horizontal_wrapped(|ui| {
            let likely = self.copy.work.name().is_empty()
                || self.here.workbook.work.is_named(self.copy.work.name());

            if ui.add(widgets::primary_if(ui, likely, "Both are mine. Join them")).clicked() {
                return Some(workbook.switch_to(&self.here).map(|()| {
                    workbook.absorb(&self.copy);
                    joined(&self.file, workbook.work())
                }));
            }
            let added = format!("A copy of {} is open, beside the other.", self.file);
            let apart = ui.add(widgets::primary_if(ui, !likely, "Keep them apart"));
            apart.clicked().then(|| workbook.add(&self.copy).map(|()| added))
        });
        if let Some(outcome) = buttons.inner {
            context.notices.tell(outcome.unwrap_or_else(|why| format!("{why}.")));
            ui.close();
        }
    }
}
