use std::sync::Arc;

use egui::{Rect, Ui, UiBuilder, vec2};

use super::editor::{Editor, Look};
use super::report;
use crate::classroom::WorkEvent;
use crate::figure::least_height;
use crate::lesson::{Exercise, Lab, Lesson};
use crate::python::{Pending, Source, Verdict};
use crate::quantity::Role;
use crate::ui::context::Context;
use crate::ui::lab::{self, LabView, Layout};
use crate::ui::theme::{PROSE, palette};
use crate::ui::widgets::code_text::ROW_HEIGHT;
use crate::ui::widgets::prose;
use crate::ui::widgets::text::say;
use crate::ui::{my_rules, widgets};

/// Narrower than this, the playfield goes under the editor.
const SIDE_BY_SIDE: f32 = 880.0;
const GAP: f32 = 16.0;

#[derive(Default)]
pub struct ExerciseView {
    editor: Editor,
    /// With the sources that are being checked.
    pending: Option<(Pending<Verdict>, Vec<Source>)>,
    verdict: Option<Verdict>,
    /// The search for where to look, which follows a verdict.
    pointing: Option<Pending<Verdict>>,
    /// The sources of the verdict, if they are fit to be run.
    sources: Option<Vec<Source>>,
    solution_shown: bool,
    /// The case that the playfield starts from, if not from the lesson's own set-up.
    case: Option<usize>,
    lab: Option<LabView>,
}

impl ExerciseView {
    pub fn new(lesson: &Lesson, exercise: &Exercise, context: &mut Context) -> Self {
        Self {
            editor: Editor::new(exercise.key.clone(), &exercise.starter, context.workbook.work()),
            lab: exercise.lab.as_ref().map(|lab| LabView::new(lesson, lab, context)),
            ..Self::default()
        }
    }

    /// Takes the width of `ui`, on a page that shows `view_height` at once.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view_height: f32,
        exercise: &Exercise,
        context: &mut Context,
    ) {
        if ui.is_visible() {
            self.check(ui, exercise, context);
        }
        if exercise.lab.is_none() {
            ui.set_max_width(ui.available_width().min(prose::MEASURE));
        }
        widgets::growing_card(ui, |ui| {
            self.header(ui, exercise, context);
            let glossary = &context.course.glossary;
            say(ui, &exercise.task, PROSE - 0.5, glossary);

            let room = ui.available_rect_before_wrap();
            let beside = exercise.lab.is_some() && room.width() >= SIDE_BY_SIDE;
            let editor_width =
                if beside { ((room.width() - GAP) / 2.0).round() } else { room.width() };
            let column = room.with_max_x(room.left() + editor_width);
            let column = UiBuilder::new().id_salt("editor").max_rect(column);
            // Beside a playfield, the editor takes the room that the cases leave.
            let stage =
                exercise.lab.as_ref().map(|lab| stacked_height(lab, editor_width, view_height));
            let height = stage.unwrap_or_default();
            let spare = height - 26.0 * exercise.spec.cases.len() as f32 - 110.0;
            let rows = if beside { (spare / ROW_HEIGHT).max(4.0) as usize } else { 4 };
            ui.scope_builder(column, |ui| self.editor_column(ui, rows, exercise, context));

            let (Some(view), Some(lab)) = (&mut self.lab, &exercise.lab) else { return };
            let (field, plots) = if beside {
                let corner = room.min + vec2(editor_width + GAP, 0.0);
                let stage = Rect::from_min_size(corner, vec2(editor_width, height));
                ui.advance_cursor_after_rect(stage.union(ui.min_rect()));
                stacked(lab, stage)
            } else if room.width() < 520.0 || lab.charts.is_empty() {
                stacked(lab, ui.allocate_space(vec2(room.width(), height)).1)
            } else {
                let (_, mut stage) =
                    ui.allocate_space(vec2(room.width(), plots_height(lab).max(240.0)));
                (widgets::cut_left(&mut stage, 0.45 * room.width(), GAP), stage)
            };
            let (_, transport) =
                ui.allocate_space(vec2(room.width(), widgets::transport::height(room.width())));
            if ui.is_visible() {
                view.show_bare(ui, &Layout::bare(field, plots, transport), lab, context);
            }
        });
    }

    fn check(&mut self, ui: &Ui, exercise: &Exercise, context: &mut Context) {
        if self.editor.is_stale() {
            self.pointing = None;
        }
        if let (Some(pointed), Some(verdict)) =
            (self.pointing.as_ref().and_then(Pending::poll), &mut self.verdict)
        {
            verdict.take_pointer(pointed);
            self.pointing = None;
        }
        if self.editor.take_turn(ui, &mut context.workbook) {
            let own = Source::of(&exercise.spec.name, &self.editor.code);
            let sources = my_rules::for_a_check(context.workbook.work(), own);
            self.pending = Some((context.python.check(&exercise.spec, &sources), sources));
        }
        let Some(verdict) = self.pending.as_ref().and_then(|(pending, _)| pending.poll()) else {
            return;
        };
        let Some((_, sources)) = self.pending.take() else { return };
        let (key, passed) = (exercise.key.as_str(), verdict.problem.is_none());
        let work = context.workbook.work();
        if work.written(key).is_some() && work.verdict(key) != Some(passed) {
            let code = &sources[sources.len() - 1].code;
            context.workbook.record(WorkEvent::Checked { key, code, passed });
        }
        if verdict.wants_a_pointer() && self.editor.is_edited() {
            self.pointing = Some(context.python.point(&exercise.spec, &sources));
        }
        self.sources = (!verdict.cases.is_empty()).then_some(sources);
        self.verdict = Some(verdict);
        self.rerun(exercise);
        ui.request_repaint();
    }

    fn rerun(&mut self, exercise: &Exercise) {
        let settings = self.case.map(|case| exercise.settings_for(&exercise.spec.cases[case]));
        let settings = settings.unwrap_or_default();
        self.lab.iter_mut().for_each(|view| view.rerun(self.sources.clone(), &settings));
    }

    fn header(&mut self, ui: &mut Ui, exercise: &Exercise, context: &mut Context) {
        let offers_solution = context.offers_solutions();
        let workbook = &mut context.workbook;
        self.solution_shown &= offers_solution;
        let status = match &self.verdict {
            _ if !self.editor.is_edited() => "It is checked as you type".to_owned(),
            Some(verdict) if !self.editor.is_stale() && self.pending.is_none() => {
                match verdict.cases.iter().filter(|case| case.passed).count() {
                    _ if verdict.problem.is_none() => "Every check passes".to_owned(),
                    _ if verdict.cases.is_empty() => "It does not run yet".to_owned(),
                    passed => format!("{passed} of {} cases pass", verdict.cases.len()),
                }
            }
            _ => "Checking…".to_owned(),
        };
        let title = |ui: &mut Ui| {
            widgets::card_title(ui, "EXERCISE", &exercise.spec.signature());
            ui.weak(status);
        };
        widgets::titled(ui, title, |ui| {
            self.editor.start_again(ui, workbook);
            let key = exercise.key.as_str();
            let (taken, hints) = (workbook.work().hints_taken(key), exercise.hints.len());
            report::hint_button(ui, key, hints, workbook);
            if offers_solution
                && (taken >= hints || workbook.work().has_passed(key) || self.solution_shown)
            {
                let button = widgets::toggle(ui, "Solution", self.solution_shown);
                if button.on_hover_text("Your workbook notes that you looked").clicked() {
                    self.solution_shown = !self.solution_shown;
                    workbook.record(WorkEvent::SolutionSeen { key });
                }
            }
        });
    }

    /// The editor, and under it all that there is to read.
    fn editor_column(
        &mut self,
        ui: &mut Ui,
        rows: usize,
        exercise: &Exercise,
        context: &mut Context,
    ) {
        let course = Arc::clone(&context.course);
        let (palette, glossary, edited) = (palette(ui), &course.glossary, self.editor.is_edited());
        let problem = self.verdict.as_ref().and_then(|verdict| verdict.problem.as_ref());
        let in_game = context.game_faults.of(&exercise.key, context.workbook.work()).cloned();
        let line = problem.and_then(|problem| problem.line).or_else(|| in_game.as_ref()?.line);
        let faulty = if edited && !self.editor.is_stale() { line } else { None };
        let name = format!("Code for {}", exercise.spec.name);
        self.editor.show(ui, &name, Look { rows, faulty, ..Look::default() }, context);
        if let Some(fault) = &in_game {
            report::remark(ui, palette.alert(), "This rule stopped the game.", &fault.message);
        }
        match (&self.verdict, problem) {
            (_, Some(problem)) if edited => report::problem(ui, problem),
            (Some(_), None) if in_game.is_none() => {
                let next = "Under My rules, the game can now run on your version.";
                let next = if crate::python::rules::is_rule(&exercise.key) { next } else { "" };
                report::remark(ui, palette.role(Role::Speed), "✓ Your code passes.", next);
            }
            _ => {}
        }
        for (number, hint) in
            (1..).zip(&exercise.hints).take(context.workbook.work().hints_taken(&exercise.key))
        {
            report::note(ui, palette.accent, &format!("Hint {number}."), hint, glossary);
        }
        if self.solution_shown {
            prose::code(ui, true, exercise.spec.solution.trim_end());
            report::note(ui, palette.accent, "Why it works.", &exercise.why, glossary);
        }
        let Some(verdict) = &self.verdict else { return };
        let clicked =
            report::cases(ui, &verdict.cases, edited, exercise.starts_its_lab(), self.case);
        report::output(ui, &verdict.output);
        if clicked.is_some() {
            self.case = clicked.filter(|_| clicked != self.case);
            self.rerun(exercise);
        }
    }
}

/// One plot alone is given more than the least.
fn plots_height(lab: &Lab) -> f32 {
    least_height(lab.charts.len()) + if lab.charts.len() == 1 { 50.0 } else { 0.0 }
}

/// Of a field over its plots.
fn stacked_height(lab: &Lab, width: f32, view_height: f32) -> f32 {
    let room = ((view_height - 190.0).min(440.0) - plots_height(lab)).max(190.0);
    (width / lab::aspect(lab)).min(room) + 8.0 + plots_height(lab)
}

fn stacked(lab: &Lab, mut stage: Rect) -> (Rect, Rect) {
    let plots = widgets::cut_bottom(&mut stage, plots_height(lab), 8.0);
    (stage, plots)
}
