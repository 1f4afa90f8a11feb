//! A lab: playfield, plots, transport, sliders and formulas, all on one timeline.

mod formulas;
mod guess;
mod handles;
mod header;
mod layout;
mod learners;
mod pilot;
mod playfield;
mod prompt_card;
mod table;
mod tasks;
mod transport;

use egui::accesskit::Role;
use egui::{Rect, Sense, Ui, UiBuilder};
use guess::Guess;
pub use layout::{Layout, height};
pub use transport::height as transport_height;

use super::bindings::Bindings;
use super::context::Context;
use super::field::Frame;
use super::my_rules::{self, Courier};
use super::plots::{Marks, Plots};
use super::slider::{self, Control};
use super::theme::palette;
use super::{touch, widgets};
use crate::classroom::Sliders;
use crate::lesson::prediction::Kind;
use crate::lesson::{Lab, Lesson};
use crate::physics::BuiltIn;
use crate::python::Source;
use crate::sim::{Command, Timeline};

const GAP: f32 = 6.0;

/// What a lab remembers for as long as its lesson is loaded.
pub struct LabView {
    /// Its name in the workbook.
    key: String,
    timeline: Timeline,
    plots: Plots,
    table: Option<table::Table>,
    guess: Option<Guess>,
    task: usize,
    /// The learner's rules, if a run is on them and they are fit to be run.
    sources: Option<Vec<Source>>,
    /// The workbook's revision when they were last compared with it.
    sources_revision: Option<u64>,
    courier: Courier,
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
            timeline: Timeline::new(lab.plan.clone(), values, &BuiltIn),
            plots: Plots::default(),
            table: None,
            guess: lab.prediction.as_ref().map(|prediction| {
                Guess::new(lesson.key(&prediction.id), prediction, lab, context.workbook.work())
            }),
            task: 0,
            sources: None,
            sources_revision: None,
            courier: Courier::default(),
            last_seen: None,
            maximised: false,
        };
        if let Some(prediction) = lab.prediction.as_ref().filter(|_| view.veiled()) {
            view.timeline.apply(Command::Reset, &BuiltIn);
            view.timeline.apply(Command::Veil(prediction.from), &BuiltIn);
        }
        view
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn veiled(&self) -> bool {
        self.guess.as_ref().is_some_and(|guess| guess.open)
    }

    /// Takes the width of `ui`, on a page that shows `view_height` at once. An unseen `ui` only
    /// measures it.
    pub fn show(&mut self, ui: &mut Ui, view_height: f32, lab: &Lab, context: &mut Context) {
        ui.spacing_mut().item_spacing.y = GAP;
        let top = ui.cursor().top();
        self.prompt_card(ui, lab, context);
        let width = ui.available_width();
        let height = if self.maximised {
            (view_height - (ui.cursor().top() - top)).max(height(lab, width, 0.0))
        } else {
            height(lab, width, view_height)
        };
        let (_, rect) = ui.allocate_space(egui::vec2(width, height));
        if ui.is_visible() {
            let builder =
                UiBuilder::new().scope_id(egui::Id::unique(("lab", &self.key))).max_rect(rect);
            let mut ui = ui.new_child(
                builder
                    .accessibility_role(Role::Group)
                    .accessibility_label(format!("Lab: {}", lab.title)),
            );
            ui.spacing_mut().item_spacing.y = 8.0;
            if lab.my_rules {
                self.follow_switch(lab, &context.workbook);
            }
            let layout = Layout::new(lab, widgets::card(&ui, rect));
            self.parts(&mut ui, &layout, lab, context);
        }
        // Sweeping a slider past the answer is not finding it.
        let holding = ui.input(|input| input.pointer.any_down());
        if !holding && context.sliders(&self.key).judge_challenge(lab, &self.timeline) {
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
        let (workbook, glossary) = (&mut context.workbook, &context.course.glossary);
        if let Some(challenge) = &lab.challenge {
            prompt_card::challenge(
                ui,
                (challenge, lab),
                &self.timeline,
                &self.key,
                workbook,
                glossary,
            );
        }
        if let (Some(prediction), Some(guess)) = (&lab.prediction, &mut self.guess)
            && prompt_card::prediction(ui, (prediction, lab), guess, workbook, glossary)
        {
            self.follow_guess(ui, lab, prediction.from, context);
        }
    }

    /// Says whether there was another.
    pub fn next_task(&mut self, lab: &Lab) -> bool {
        let more = self.task + 1 < lab.tasks.len();
        self.task += usize::from(more);
        more
    }

    /// Shows the truth. A draft that is ready counts as the answer. With none, nothing is recorded,
    /// so that the next class is asked again.
    pub fn reveal(&mut self, ui: &Ui, lab: &Lab, context: &mut Context) {
        if let (Some(prediction), Some(guess)) = (&lab.prediction, &mut self.guess) {
            if guess.is_ready() {
                guess.close(prediction, lab, &mut context.workbook);
            } else {
                (guess.open, guess.answer) = (false, None);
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
        match shared {
            Some(_) if self.veiled() => self.timeline.apply(Command::Reset, &BuiltIn),
            _ => self.apply(
                ui,
                [Command::Reset].into_iter().chain(shared.map(Command::Set)).collect(),
                context,
            ),
        }
        self.apply(ui, vec![start, Command::Play], context);
    }

    /// Every input is taken before the run is painted, so both happen in one frame.
    fn parts(&mut self, ui: &mut Ui, layout: &Layout, lab: &Lab, context: &mut Context) {
        let (bindings, veiled) = (Bindings::of(context.workbook.preferences()), self.veiled());
        let frame = Frame::fit(
            lab.plan.scene.info().field_size(self.timeline.values()),
            lab.view.margin,
            layout.field,
        );

        let mut commands = Vec::new();
        let header = header::Header {
            key: &self.key,
            lab,
            timeline: &self.timeline,
            bindings: &bindings,
            veiled,
        };
        if layout.header.is_positive() {
            commands =
                header.show(ui, layout.header, (&mut self.table, &mut self.maximised), context);
        }
        let field =
            ui.interact(frame.rect, ui.make_persistent_id("field"), Sense::click_and_drag());
        widgets::describe(&field, Role::Canvas, "Playfield", || {
            playfield::in_words(lab, &self.timeline, veiled)
        });
        self.take_focus(ui, &field, ui.max_rect());
        let mut handles = Vec::new();
        if let (true, Some(guess), Some(prediction)) = (veiled, &mut self.guess, &lab.prediction) {
            guess.place(ui, &field, &frame, prediction);
            if let Kind::Sketch { axis, .. } = prediction.kind {
                let easel = self.plots.easel(ui, layout.plots, axis, &self.timeline);
                easel
                    .into_iter()
                    .for_each(|(easel, pen)| guess.sketch(ui, &easel, pen, (prediction, axis)));
            }
        } else {
            handles = handles::interact(ui, &frame, lab, &self.timeline, &field, &mut commands);
            commands.extend(match &mut self.table {
                Some(table) => table.interact(ui, layout.plots, &self.timeline, &self.key, context),
                None => self.plots.interact(ui, layout.plots, &self.timeline),
            });
        }
        self.pass_time(ui, &field, &bindings, (!veiled).then(|| lab.controls()));
        let still = veiled && *self.timeline.ticks().end() == 0;
        commands.extend(transport::show(
            &mut widgets::gated(ui, "transport", !still),
            layout.transport,
            &self.timeline,
        ));
        commands.extend(self.sliders(
            &mut widgets::gated(ui, "sliders", !veiled),
            &layout.sliders,
            lab,
        ));
        self.apply(ui, commands, context);
        if let Some(sources) = &self.sources {
            self.courier.work(
                &mut self.timeline,
                &context.python,
                || sources.clone(),
                |_| ui.request_repaint(),
            );
        }

        // A guess is about the run as the lesson set it up, and means nothing beside any other.
        let as_asked = self.timeline.values() == lab.plan.values && !self.timeline.flown();
        let guess = self.guess.as_ref().zip(lab.prediction.as_ref()).filter(|_| as_asked);
        let window = self.plots.window(&self.timeline);
        playfield::Playfield { lab, timeline: &self.timeline, guess, live_handles: &handles }
            .paint(ui, frame, &window);
        widgets::focus_ring(ui, &field, 6);
        if field.has_focus() && !veiled {
            touch::paint(ui, field.rect, lab.controls(), palette(ui));
        }
        if let Some(table) = &self.table {
            table.paint(ui, layout.plots, &lab.charts, &self.timeline);
        } else {
            let marks = guess
                .map_or_else(Marks::default, |(guess, prediction)| guess.plot_marks(prediction));
            self.plots.paint(ui, layout.plots, &lab.charts, &self.timeline, &marks);
        }
        if veiled {
            formulas::paint_veil(ui, layout.formulas.union(layout.tasks));
        } else {
            formulas::paint(ui, layout.formulas, &lab.formulas, &self.timeline);
            tasks::show(ui, layout.tasks, &lab.tasks, &mut self.task, &context.course.glossary);
        }
        if let Some(fault) = self.timeline.main().fault().filter(|_| lab.my_rules) {
            my_rules::fault(ui, frame.rect, fault, context);
        }
    }

    fn sliders(&self, ui: &mut Ui, rects: &[Rect], lab: &Lab) -> Vec<Command> {
        let name_width = slider::name_width(ui, &lab.sliders);
        let moved = lab.sliders.iter().zip(rects).filter_map(|(slider, &rect)| {
            let control = Control {
                slider,
                param: &lab.plan.scene.info().params[slider.param],
                value: self.timeline.values()[slider.param],
                default: lab.plan.values[slider.param],
                name_width,
            };
            Some(Command::Set(vec![(slider.param, control.show(ui, rect)?)]))
        });
        moved.collect()
    }

    fn apply(&mut self, ui: &Ui, commands: Vec<Command>, context: &mut Context) {
        for command in commands {
            let keep = matches!(command, Command::Set(_) | Command::Reset);
            if command == Command::Reset {
                self.plots = Plots::default();
            }
            self.timeline.apply(command, &BuiltIn);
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
    let kept = sliders.get(lab.plan.scene.info().params);
    kept.into_iter().filter_map(|(name, value)| lab.adjust(name, value)).collect()
}
