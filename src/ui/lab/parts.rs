//! One frame of a lab. Every input is taken before the run is painted, so both happen in that frame.

use egui::accesskit::Role;
use egui::{Rect, Response, Sense, Ui};

use super::{LabView, Layout, formulas, handles, tasks};
use crate::figure::{Frame, LabField, Plots};
use crate::lesson::prediction::Kind;
use crate::lesson::{Lab, Lesson};
use crate::sim::{Command, Mode};
use crate::ui::context::{Context, Request};
use crate::ui::input::bindings::Bindings;
use crate::ui::input::{pointer, touch};
use crate::ui::theme::palette;
use crate::ui::widgets::painter;
use crate::ui::widgets::slider::{self, Control};
use crate::ui::widgets::transport;
use crate::ui::{my_rules, widgets};

/// The field, as this frame has it.
pub(super) struct Playfield {
    frame: Frame,
    /// With the margins beside it, which the buttons for fingers use too.
    pub room: Rect,
    pub response: Response,
    live_handles: Vec<String>,
}

impl LabView {
    pub(super) fn parts(&mut self, ui: &mut Ui, layout: &Layout, lab: &Lab, context: &mut Context) {
        let mut commands = Vec::new();
        if layout.header.is_positive() {
            commands = self.header(ui, layout.header, lab, context);
        }
        let size = lab.plan.scene.field_size(self.timeline.values());
        let frame = Frame::fit(size, &lab.view, layout.field);
        let response =
            ui.interact(frame.rect, ui.make_persistent_id("field"), Sense::click_and_drag());
        // A click on the lab's own sliders must not end a flight.
        let is_flying = self.timeline.mode() == Mode::Flying;
        pointer::focus_field(ui, &response, if is_flying { ui.max_rect() } else { layout.field });
        let mut field = Playfield { frame, room: layout.field, response, live_handles: Vec::new() };
        commands.extend(self.take_pointer(ui, &mut field, layout.plots, lab, context));

        let controls = (!self.veiled()).then(|| lab.controls());
        self.pass_time(ui, &field, &Bindings::of(context.workbook.preferences()), controls);
        commands.extend(self.controls(ui, layout, lab));
        if commands.contains(&Command::Fly) {
            field.response.request_focus();
        }
        if commands.contains(&Command::Reset) && context.sliders(&self.key).are_shared() {
            context.ask(Request::DropSharedSetup);
        }
        self.apply(ui, commands, context);
        self.exchange(ui, lab, context);

        self.paint_stage(ui, &field, layout.plots, lab);
        if self.veiled() {
            formulas::paint_veil(ui, layout.formulas.union(layout.tasks));
        } else {
            formulas::paint(ui, layout.formulas, &lab.formulas, &self.timeline);
            let (lesson, _) = Lesson::parts_of_key(&self.key);
            tasks::show(ui, layout.tasks, &lab.tasks, &mut self.task, lesson, context);
        }
        if lab.my_rules
            && let Some(fault) = self.timeline.main().fault()
        {
            my_rules::fault(ui, frame.rect, fault, context);
        }
        if layout.header.is_positive() && !self.veiled() {
            widgets::ending::show(ui, frame.rect, &self.timeline, palette(ui));
        }
    }

    fn exchange(&mut self, ui: &Ui, lab: &Lab, context: &Context) {
        let lacks_rules = self.sources.is_none()
            && self.timeline.plan().variants.iter().any(|variant| variant.learners);
        if lacks_rules {
            self.timeline.abandon();
        }
        let sources = self.sources.as_deref().unwrap_or_default();
        let was_waiting = self.timeline.is_waiting();
        self.timeline.exchange(|job| context.python.fly(sources, job), |_| ui.request_repaint());
        if let Some((guess, prediction)) = self.guess.as_mut().zip(lab.prediction.as_ref()) {
            guess.learn_truth(prediction, lab, &context.python);
        }
        // The goals and the controls were drawn before these ticks came.
        if was_waiting && !self.timeline.is_waiting() {
            ui.request_repaint();
        }
    }

    /// While a question is open, the pointer answers it. Afterwards it drags handles, and scrubs.
    fn take_pointer(
        &mut self,
        ui: &mut Ui,
        field: &mut Playfield,
        plots: Rect,
        lab: &Lab,
        context: &mut Context,
    ) -> Vec<Command> {
        let (pointer, mut commands) = (touch::sideways_pointer(ui, &field.response), Vec::new());
        if let Some((guess, prediction)) =
            self.guess.as_mut().filter(|guess| guess.open).zip(lab.prediction.as_ref())
        {
            if guess.is_waiting {
                return commands;
            }
            guess.place(ui, &field.response, pointer, &field.frame, prediction);
            if let Kind::Sketch { axis, .. } = prediction.kind
                && let Some((response, pen)) = self.plots.pen(ui, plots, axis, &self.timeline)
            {
                guess.sketch(ui, &response, pen, prediction, axis);
            }
            return commands;
        }
        let Playfield { frame, response, .. } = &*field;
        field.live_handles =
            handles::interact(ui, frame, lab, &self.timeline, response, &mut commands);
        commands.extend(match &mut self.table {
            _ if !plots.is_positive() => None,
            Some(table) => table.interact(ui, plots, &self.timeline, &self.key, context),
            None => self.plots.scrub(ui, plots, &self.timeline),
        });
        commands
    }

    /// The transport and the sliders.
    fn controls(&self, ui: &mut Ui, layout: &Layout, lab: &Lab) -> Vec<Command> {
        let has_a_past = !self.veiled() || *self.timeline.ticks().end() > 0;
        let gated = &mut widgets::gated(ui, "transport", has_a_past);
        let transport = transport::show(gated, layout.transport, &self.timeline);
        let ui = &mut widgets::gated(ui, "sliders", !self.veiled());
        let name_width = slider::name_width(ui, &lab.sliders);
        let moved = lab.sliders.iter().zip(&layout.sliders).filter_map(|(slider, &rect)| {
            let control = Control::new(slider, &self.timeline, name_width);
            Some(Command::Set(vec![(slider.param, control.show(ui, rect)?)]))
        });
        transport.into_iter().chain(moved).collect()
    }

    fn paint_stage(&mut self, ui: &mut Ui, field: &Playfield, plots: Rect, lab: &Lab) {
        let (timeline, charts) = (&self.timeline, self.charts(lab));
        // A guess is about the run as the lesson set it up, and means nothing beside any other.
        let as_asked = timeline.values() == lab.plan.values && !timeline.flown();
        let guess = self.guess.as_ref().zip(lab.prediction.as_ref()).filter(|_| as_asked);
        let guesses = guess.map(|(guess, prediction)| guess.figure(prediction));
        let figure = LabField {
            lab,
            timeline,
            ticks: self.plots.memory.ticks(timeline),
            guesses: guesses.as_ref(),
            live_handles: Some(&field.live_handles),
        };
        let marks = figure.marks(field.frame, &painter::measure(ui));
        painter::paint(ui, field.frame.rect, palette(ui), marks);
        widgets::describe(&field.response, Role::Canvas, "Playfield", || figure.in_words());
        widgets::focus_ring(ui, &field.response, 6);
        if field.response.has_focus() && !self.veiled() {
            touch::paint(ui, field.room, lab.controls(), palette(ui));
        }
        match &self.table {
            _ if !plots.is_positive() => {}
            Some(table) => table.paint(ui, plots, charts, timeline),
            None => {
                let guesses = guesses.as_ref().filter(|_| !self.shows_motion);
                self.plots.paint(ui, plots, &Plots::new(charts, timeline, guesses));
            }
        }
    }
}
