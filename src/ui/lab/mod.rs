//! A lab: playfield, plots, transport, sliders and formulas, all on one timeline.

mod formulas;
mod guess;
mod handles;
mod header;
mod layout;
mod learners;
mod parts;
mod pilot;
mod prompt_card;
mod table;
mod tasks;

use egui::accesskit::Role;
use egui::{Ui, UiBuilder};
use guess::Guess;
pub use layout::{Layout, aspect, height};

use crate::classroom::Sliders;
use crate::lesson::{Lab, Lesson};
use crate::python::Source;
use crate::sim::chart::Chart;
use crate::sim::{Command, Timeline};
use crate::ui::context::Context;
use crate::ui::widgets;
use crate::ui::widgets::plots::PlotsView;

const GAP: f32 = 6.0;

/// What a lab remembers for as long as its lesson is loaded.
pub struct LabView {
    /// Its name in the workbook.
    key: String,
    timeline: Timeline,
    plots: PlotsView,
    table: Option<table::Table>,
    /// The lab's own plots have given way to those of its body's motion.
    shows_motion: bool,
    guess: Option<Guess>,
    pub task: usize,
    /// The learner's rules, if a run is on them and they are fit to be run.
    sources: Option<Vec<Source>>,
    /// The workbook's revision when they were last compared with it.
    sources_revision: Option<u64>,
    /// The pass in which its field was last in view, if it ever was.
    last_seen: Option<u64>,
    pub maximised: bool,
}

impl LabView {
    pub fn new(lesson: &Lesson, lab: &Lab, context: &mut Context) -> Self {
        let key = lesson.key(&lab.id);
        let mut values = lab.plan.values.clone();
        for (param, value) in kept_sliders(&context.sliders(&key), lab) {
            values[param] = value;
        }
        let mut view = Self {
            key,
            timeline: Timeline::new(lab.plan.clone(), values),
            plots: PlotsView::default(),
            table: None,
            shows_motion: false,
            guess: lab.prediction.as_ref().map(|prediction| {
                Guess::new(lesson.key(&prediction.id), prediction, lab, context.workbook.work())
            }),
            task: 0,
            sources: None,
            sources_revision: None,
            last_seen: None,
            maximised: false,
        };
        if let Some(prediction) = &lab.prediction
            && view.veiled()
        {
            view.timeline.apply(Command::Reset);
            view.timeline.apply(Command::Veil(prediction.from));
        }
        view
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn veiled(&self) -> bool {
        self.guess.as_ref().is_some_and(|guess| guess.open)
    }

    fn charts<'a>(&self, lab: &'a Lab) -> &'a [Chart] {
        let has_nothing_to_tabulate = self.table.is_some() && lab.charts.is_empty();
        if self.shows_motion || has_nothing_to_tabulate { &lab.motion_charts } else { &lab.charts }
    }

    /// A table has the room of at least two.
    fn plot_count(&self, lab: &Lab) -> usize {
        self.charts(lab).len().max(if self.table.is_some() { 2 } else { 0 })
    }

    /// Takes the width of `ui`, on a page that shows `view_height` at once. An unseen `ui` only
    /// measures it.
    pub fn show(&mut self, ui: &mut Ui, view_height: f32, lab: &Lab, context: &mut Context) {
        ui.spacing_mut().item_spacing.y = GAP;
        let top = ui.cursor().top();
        self.prompt_card(ui, lab, context);
        let width = ui.available_width();
        let (plots, below_card) = (self.plot_count(lab), view_height - (ui.cursor().top() - top));
        let height = match lab.challenge {
            _ if self.maximised => below_card.max(height(lab, plots, width, below_card)),
            // The task and the sliders are to be seen together.
            Some(_) => height(lab, plots, width, below_card),
            None => height(lab, plots, width, view_height),
        };
        let (_, rect) = ui.allocate_space(egui::vec2(width, height));
        if ui.is_visible() {
            let builder = UiBuilder::new().scope_id(egui::Id::unique(("lab", &self.key)));
            let builder = builder.max_rect(rect).accessibility_role(Role::Group);
            let mut ui = ui.new_child(builder.accessibility_label(format!("Lab: {}", lab.title)));
            ui.spacing_mut().item_spacing.y = 8.0;
            if lab.my_rules {
                self.follow_switch(lab, &context.workbook);
            }
            let layout = Layout::new(lab, plots, widgets::card(&ui, rect));
            self.parts(&mut ui, &layout, lab, context);
        }
        // Sweeping a slider past the answer is not finding it.
        let revision = context.workbook.revision();
        if !ui.input(|input| input.pointer.any_down()) {
            context.sliders(&self.key).judge_challenge(lab, &self.timeline);
        }
        if context.workbook.revision() != revision {
            ui.request_repaint();
        }
        if let Some(challenge) =
            lab.challenge.as_ref().filter(|challenge| !challenge.why.is_empty())
            && context.workbook.work().has_solved(&self.key)
            && !self.maximised
        {
            prompt_card::afterword(ui, challenge, &context.course.glossary);
        }
    }

    fn prompt_card(&mut self, ui: &mut Ui, lab: &Lab, context: &mut Context) {
        prompt_card::challenge(ui, lab, &self.timeline, &self.key, context);
        self.follow_teacher(ui, lab, context);

        if let (Some(prediction), Some(guess)) = (&lab.prediction, &mut self.guess) {
            let was_open = guess.open;
            prompt_card::prediction(ui, lab, guess, context);
            if guess.open != was_open {
                self.follow_guess(ui, lab, prediction.from, context);
            }
        }
    }

    fn follow_teacher(&mut self, ui: &Ui, lab: &Lab, context: &mut Context) {
        let (Some(prediction), Some(guess)) = (&lab.prediction, &mut self.guess) else { return };
        let (round, was_open) = (context.held_round(&guess.key), guess.open);
        match round {
            _ if round == guess.held_round => return,
            Some(round) => guess.hold(round, prediction, context.workbook.work()),
            None => guess.let_go(prediction, lab, context.workbook.work()),
        }
        let is_revealed = round.is_none()
            && context.room().is_some_and(|room| room.asked.contains_key(&guess.key));
        if guess.open && is_revealed {
            self.reveal(ui, lab, context);
        } else if guess.open != was_open {
            self.follow_guess(ui, lab, prediction.from, context);
        }
    }

    /// The task to turn to on the next click.
    pub fn next_task(&self, lab: &Lab) -> Option<usize> {
        Some(self.task + 1).filter(|&next| next < lab.tasks.len())
    }

    /// Shows the truth. A draft that is ready counts as the answer. With none, nothing is recorded,
    /// so that the next class is asked again.
    pub fn reveal(&mut self, ui: &Ui, lab: &Lab, context: &mut Context) {
        if let (Some(prediction), Some(guess)) = (&lab.prediction, &mut self.guess)
            && guess.held_round.is_none()
        {
            if guess.is_ready() {
                guess.close(prediction, lab, &mut context.workbook);
            } else {
                guess.open = false;
                guess.answer = None;
            }
            self.follow_guess(ui, lab, prediction.from, context);
        }
    }

    /// Plays the lesson's own run up to the tick `from` if the lab is veiled, and else on from there.
    /// A shared set-up waits until the question, which is about the lesson's own, has been answered.
    fn follow_guess(&mut self, ui: &Ui, lab: &Lab, from: usize, context: &mut Context) {
        let sliders = context.sliders(&self.key);
        let shared = sliders.are_shared().then(|| kept_sliders(&sliders, lab));
        let start = if self.veiled() { Command::Veil(from) } else { Command::Seek(from) };
        self.table = None;
        self.shows_motion = false;
        if shared.is_some() && self.veiled() {
            self.timeline.apply(Command::Reset);
        } else {
            let commands = [Command::Reset].into_iter().chain(shared.map(Command::Set));
            self.apply(ui, commands.collect(), context);
        }
        self.apply(ui, vec![start, Command::Play], context);
    }

    fn apply(&mut self, ui: &Ui, commands: Vec<Command>, context: &mut Context) {
        for command in commands {
            let keep = matches!(command, Command::Set(_) | Command::Reset);
            if command == Command::Reset {
                self.plots = PlotsView::default();
            }
            self.timeline.apply(command);
            if keep {
                context.sliders(&self.key).set(self.timeline.plan(), self.timeline.values());
            }
            // The controls were drawn before the command, so they need one more frame.
            ui.request_repaint();
        }
    }
}

/// What the workbook, or a shared set-up, has for the lab, as far as the lab allows it.
fn kept_sliders(sliders: &Sliders<'_>, lab: &Lab) -> Vec<(usize, f64)> {
    let kept = sliders.get(&lab.plan.scene.params);
    kept.into_iter().filter_map(|(name, value)| lab.admit(name, value)).collect()
}
