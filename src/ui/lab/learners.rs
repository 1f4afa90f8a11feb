//! A lab that runs on the learner's rules: by the switch, or beside an exercise.

use egui::{Ui, UiBuilder};

use super::{LabView, Layout};
use crate::classroom::OpenWorkbook;
use crate::lesson::Lab;
use crate::python::Source;
use crate::sim::{Command, Timeline};
use crate::ui::context::Context;
use crate::ui::my_rules;

impl LabView {
    /// Starts over whenever the switch or the learner's code has changed.
    pub(super) fn follow_switch(&mut self, lab: &Lab, workbook: &OpenWorkbook) {
        if self.sources_revision.replace(workbook.revision()) == Some(workbook.revision()) {
            return;
        }
        let sources = workbook.preferences().my_rules.then(|| my_rules::sources(workbook.work()));
        if sources != self.sources {
            let mut plan = lab.plan.clone();
            plan.variants.iter_mut().for_each(|variant| variant.learners = sources.is_some());
            self.timeline = Timeline::new(plan, self.timeline.values().to_vec());
            self.sources = sources;
            self.last_seen = None;
        }
    }

    /// Plays the lesson's own set-up, changed by `settings`, on these rules. With none that can be
    /// run, the learner's run stays at its start.
    pub fn rerun(&mut self, sources: Option<Vec<Source>>, settings: &[(usize, f64)]) {
        let values =
            self.timeline.plan().values.iter().copied().enumerate().chain(settings.iter().copied());
        for command in [Command::Set(values.collect()), Command::Restart, Command::Play] {
            self.timeline.apply(command);
        }
        if sources.is_none() {
            self.timeline.abandon();
        }
        self.sources = sources;
    }

    /// Only the field, the plots and the transport, in a card that is not its own.
    pub fn show_bare(&mut self, ui: &mut Ui, layout: &Layout, lab: &Lab, context: &mut Context) {
        let builder = UiBuilder::new().scope_id(egui::Id::unique(("bare lab", &self.key)));
        let ui = &mut ui.new_child(builder.max_rect(layout.field.union(layout.transport)));
        self.parts(ui, layout, lab, context);
    }
}
