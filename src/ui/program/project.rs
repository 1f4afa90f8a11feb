//! A program in a lesson, with its steps.

use std::sync::Arc;

use egui::accesskit::Role as Access;
use egui::{Align2, Button, RichText, Ui, UiBuilder, vec2};

use super::{Checked, Workbench};
use crate::classroom::{SharedProgram, Work, WorkEvent};
use crate::lesson::{Glossary, Lesson, Project, Step};
use crate::python::{Pending, Verdict};
use crate::quantity::Role;
use crate::ui::code::{Editor, report};
use crate::ui::context::{Context, Request};
use crate::ui::input::pointer;
use crate::ui::my_rules;
use crate::ui::theme::{CONTROL, PROSE, TINY, palette};
use crate::ui::widgets::StyledText;
use crate::ui::widgets::text::say;
use crate::ui::widgets::{self, cut_left, prose};

/// Narrower than this, the field goes under the editor.
const SIDE_BY_SIDE: f32 = 690.0;
const GAP: f32 = 16.0;
const LEAST_BENCH: f32 = 290.0;

pub struct ProjectView {
    bench: Workbench,
    /// Each step's name in the workbook.
    keys: Vec<String>,
    step: usize,
    /// With the code that is being judged.
    pending: Option<(Pending<Verdict>, String)>,
    verdict: Option<Verdict>,
    solution_shown: bool,
}

impl ProjectView {
    /// At the step after the last that has been passed.
    pub fn new(lesson: &Lesson, project: &Project, work: &Work) -> Self {
        let keys: Vec<String> = project.steps.iter().map(|step| lesson.key(&step.id)).collect();
        let next = keys.iter().rposition(|key| work.has_passed(key)).map_or(0, |last| last + 1);
        Self {
            bench: Workbench::new(
                Editor::new(lesson.key(&project.id), &project.starter, work),
                &project.plots,
            ),
            step: next.min(keys.len().saturating_sub(1)),
            keys,
            pending: None,
            verdict: None,
            solution_shown: false,
        }
    }

    pub fn rest(&mut self) {
        self.bench.player.rest();
    }

    /// Takes the width of `ui`, on a page that shows `view_height` at once.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view_height: f32,
        project: &Project,
        context: &mut Context,
    ) {
        let course = Arc::clone(&context.course);
        if ui.is_visible() {
            self.check(ui, project, context);
        }
        widgets::growing_card(ui, |ui| {
            let (top, mut tops) = (ui.cursor().top(), None);
            self.header(ui, project, context);
            if let Some(step) = project.steps.get(self.step) {
                self.step_bar(ui, project, context);
                tops = self.brief(ui, step, &course.glossary);
            } else if !project.task.is_empty() {
                say(ui, &project.task, PROSE - 0.5, &course.glossary);
            }
            let longest = project.start_of(project.steps.len()).lines().count();
            let most = (21.0 * longest as f32 + 190.0)
                .clamp(if self.bench.player.traits.moves { 450.0 } else { 310.0 }, 560.0);
            let tops = tops.unwrap_or([ui.cursor().top(); 2]);
            let (higher, lower) = (tops[0].min(tops[1]), tops[0].max(tops[1]));
            let bottom = (top + view_height - 50.0).min(higher + most).max(lower + LEAST_BENCH);
            self.bench(ui, tops, bottom, project, context);
            if self.solution_shown
                && let Some(step) = project.steps.get(self.step)
            {
                ui.label(widgets::bold("A solution", CONTROL));
                prose::code(ui, true, step.solution.trim_end());
                let hint = "Earlier code brings yours back";
                if widgets::hinted(ui, "Put it in the editor", hint).clicked() {
                    self.bench.editor.replace(ui, &step.solution, &mut context.workbook);
                }
            }
        });
    }

    /// Whether the code is still what this step was begun with.
    fn is_untouched(&self, project: &Project, code: &str, work: &Work) -> bool {
        let passed_before = self.keys[..self.step]
            .iter()
            .any(|key| work.has_passed(key) && work.code(key) == Some(code));
        passed_before
            || !self.bench.editor.is_edited()
            || code == project.start_of(self.step).trim_end()
    }

    fn check(&mut self, ui: &Ui, project: &Project, context: &mut Context) {
        let Some(step) = project.steps.get(self.step) else { return };
        if self.bench.editor.take_turn(ui, &mut context.workbook) {
            let code = self.bench.editor.code.clone();
            let rules = my_rules::passing(context.workbook.work());
            self.pending = Some((context.python.judge(&code, &rules, &step.goals), code));
        }
        let Some(verdict) = self.pending.as_ref().and_then(|(pending, _)| pending.poll()) else {
            return;
        };
        let Some((_, code)) = self.pending.take() else { return };
        let (key, passed, work) =
            (self.keys[self.step].as_str(), verdict.problem.is_none(), context.workbook.work());
        // The code that first passed stands for the step, however later steps change the program.
        if !work.has_passed(key)
            && (passed || work.code(key) != Some(&code) && !self.is_untouched(project, &code, work))
        {
            context.workbook.record(WorkEvent::CodeEdited { key, code: Some(&code) });
            context.workbook.record(WorkEvent::Checked { key, code: &code, passed });
        }
        self.verdict = Some(verdict);
        ui.request_repaint();
    }

    fn header(&mut self, ui: &mut Ui, project: &Project, context: &mut Context) {
        let title = |ui: &mut Ui| {
            widgets::card_title(ui, "PROGRAM", &project.title);
        };
        widgets::titled(ui, title, |ui| {
            if widgets::hinted(ui, "Open in Studio", "Carry on with a copy of it").clicked() {
                let (name, code) = (project.title.clone(), self.bench.editor.code.clone());
                context.ask(Request::Visit(SharedProgram { name, code }));
            }
            self.bench.editor.start_again(ui, &mut context.workbook);
        });
    }

    pub fn next_step(&self) -> Option<usize> {
        Some(self.step + 1).filter(|&next| next < self.keys.len())
    }

    pub fn turn_to(&mut self, step: usize) {
        self.step = step;
        self.pending = None;
        self.verdict = None;
        self.solution_shown = false;
        self.bench.editor.run_now();
        self.bench.player.stop_watching();
    }

    fn step_bar(&mut self, ui: &mut Ui, project: &Project, context: &mut Context) {
        let offers_solutions = context.offers_solutions();
        let workbook = &mut context.workbook;
        self.solution_shown &= offers_solutions;
        let (step, key, count) =
            (&project.steps[self.step], self.keys[self.step].clone(), project.steps.len());
        let (key, mut next) = (key.as_str(), None);
        widgets::flow(ui, 4.0, |ui| {
            if count > 1 {
                next = self.step_buttons(ui, project, workbook.work());
            }
            ui.add_space(10.0);
            let has_taken_all = workbook.work().hints_taken(key) >= step.hints.len();
            report::hint_button(ui, key, step.hints.len(), workbook);
            if !offers_solutions {
                return;
            }
            let solution = Button::new("Solution").selected(self.solution_shown);
            let solution =
                ui.add_enabled(has_taken_all || workbook.work().has_passed(key), solution);
            let hint = "It appears under the editor. Your workbook notes that you looked";
            if solution.on_hover_text(hint).on_disabled_hover_text("Take the hints first").clicked()
            {
                self.solution_shown = !self.solution_shown;
                workbook.record(WorkEvent::SolutionSeen { key });
            }
            if self.step > 0 {
                let start = ui.button(format!("Start from step {}’s solution", self.step));
                let hint = "It takes the place of your code, which Earlier code brings back";
                if start.on_hover_text(hint).clicked() {
                    self.bench.editor.replace(ui, project.start_of(self.step), workbook);
                    workbook.record(WorkEvent::SolutionSeen { key: &self.keys[self.step - 1] });
                }
            }
        });
        if let Some(next) = next {
            self.turn_to(next);
        }
    }

    /// Gives the step that was chosen.
    fn step_buttons(&self, ui: &mut Ui, project: &Project, work: &Work) -> Option<usize> {
        let mut chosen = None;
        for (index, (step, key)) in project.steps.iter().zip(&self.keys).enumerate() {
            let number = index + 1;
            let passed = RichText::new(format!("✓ {number}")).color(palette(ui).role(Role::Speed));
            let (text, state) = if work.has_passed(key) {
                (passed, ", passed")
            } else {
                (number.to_string().into(), "")
            };
            let button = Button::new(text).selected(index == self.step).min_size(vec2(48.0, 0.0));
            let button = ui.add(button).accessible_name(format!("Step {number}{state}"));
            if button.on_hover_text(&step.title).clicked() {
                chosen = Some(index);
            }
        }
        if let Some(next) = self.next_step() {
            let has_passed = work.has_passed(&self.keys[self.step]);
            let button = ui.add(widgets::primary_if(ui, has_passed, "Next step"));
            pointer::count_once(&button);
            chosen = chosen.or(button.clicked().then_some(next));
        }
        chosen
    }

    /// The task, and beside it the example and the goals. Gives where each column goes on, if there are two.
    fn brief(&mut self, ui: &mut Ui, step: &Step, glossary: &Glossary) -> Option<[f32; 2]> {
        let task = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.label(widgets::bold(&step.title, PROSE));
            for paragraph in &step.task {
                say(ui, paragraph, PROSE - 1.5, glossary);
            }
        };
        let mut room = ui.available_rect_before_wrap();
        if room.width() < SIDE_BY_SIDE {
            ui.scope(task);
            self.goals(ui, step);
            return None;
        }
        let width = (room.width() - GAP) / 2.0;
        let left = UiBuilder::new().max_rect(cut_left(&mut room, width, GAP));
        let right = UiBuilder::new().id_salt("goals").max_rect(room);
        let columns =
            [ui.scope_builder(left, task), ui.scope_builder(right, |ui| self.goals(ui, step))];
        Some(columns.map(|column| column.response.rect.bottom() + 8.0))
    }

    fn goals(&mut self, ui: &mut Ui, step: &Step) {
        let palette = palette(ui);
        if !step.example.is_empty() {
            prose::code(ui, true, &step.example);
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, goal) in step.goals.iter().enumerate() {
                let case = self.verdict.as_ref().and_then(|verdict| verdict.cases.get(index));
                let met = case.is_some_and(|case| case.passed);
                let (mark, word, colour) = if met {
                    ("✓", "met", palette.role(Role::Speed))
                } else {
                    ("·", "not yet", palette.muted)
                };
                let (width, name) = (ui.available_width(), format!("{}: {word}", goal.text));
                let text = StyledText::plain(&goal.text.replace('`', ""), CONTROL, palette.ink);
                let text = text.fit(ui, width - 70.0, usize::MAX);
                let (rect, response) =
                    ui.allocate_exact_size(vec2(width, text.size().y + 4.0), egui::Sense::click());
                response.widget_info(|| egui::WidgetInfo::labeled(Access::Button, true, &name));
                if response.hovered() || self.bench.player.watched.as_ref() == Some(&goal.text) {
                    ui.painter().rect_filled(rect, 4, palette.chosen);
                }
                let inside = rect.shrink2(vec2(3.0, 2.0));
                StyledText::bold(mark, CONTROL, colour).paint(ui, inside, Align2::LEFT_TOP);
                ui.painter().galley(rect.min + vec2(22.0, 2.0), text, palette.ink);
                let watch = StyledText::plain("Watch", TINY, palette.accent);
                watch.paint(ui, rect.shrink(4.0), Align2::RIGHT_TOP);
                if widgets::pressable(ui, response, 4).clicked() {
                    self.bench.player.watch(goal);
                }
            }
        });
    }

    fn bench(
        &mut self,
        ui: &mut Ui,
        tops: [f32; 2],
        bottom: f32,
        project: &Project,
        context: &mut Context,
    ) {
        let width = ui.available_width();
        let (code, stage) = if width >= SIDE_BY_SIDE {
            let mut room =
                egui::Rect::from_x_y_ranges(ui.max_rect().x_range(), tops[0].min(tops[1])..=bottom);
            ui.advance_cursor_after_rect(room);
            (
                cut_left(&mut room, (width - GAP) / 2.0, GAP).with_min_y(tops[0]),
                room.with_min_y(tops[1]),
            )
        } else {
            (
                ui.allocate_space(vec2(width, (bottom - tops[0]).max(370.0))).1,
                ui.allocate_space(vec2(width, 0.75 * width.min(400.0) + 70.0)).1,
            )
        };
        if !ui.is_visible() {
            return;
        }
        let (course, work) = (Arc::clone(&context.course), context.workbook.work());
        let step = project.steps.get(self.step);
        let hints = step.map_or(&[][..], |step| {
            &step.hints[..work.hints_taken(&self.keys[self.step]).min(step.hints.len())]
        });
        let is_untouched =
            step.is_none() || self.is_untouched(project, &self.bench.editor.code, work);
        let problem = self.verdict.as_ref().map(|verdict| verdict.problem.as_ref());
        let notes = |ui: &mut Ui| {
            match (problem, step) {
                (Some(None), Some(step)) => {
                    let (green, lead) = (palette(ui).role(Role::Speed), "✓ This step passes.");
                    return report::note(ui, green, lead, &step.why, &course.glossary);
                }
                (Some(Some(problem)), _) if !is_untouched => report::problem(ui, problem),
                _ => {}
            }
            for (index, hint) in hints.iter().enumerate().rev() {
                let lead = format!("Hint {}.", index + 1);
                report::note(ui, palette(ui).accent, &lead, hint, &course.glossary);
            }
        };
        let checked = Checked {
            problem: problem.flatten().filter(|_| !is_untouched && !self.bench.editor.is_stale()),
            notes: Some(&notes),
        };
        self.bench.code(ui, code, &format!("Code for {}", project.title), checked, context);
        self.bench.player.stage(ui, stage, context);
    }
}
