//! A lab: playfield, plots, transport, sliders and formulas, all on one timeline.

mod formulas;
mod handles;
mod header;
mod layout;
mod playfield;
mod table;
mod transport;

use egui::accesskit::Role;
use egui::{Key, Rect, Response, Sense, Ui, UiBuilder, WidgetInfo};

pub use layout::{Layout, height};

use super::bindings::Bindings;
use super::field::Frame;
use super::plots::Plots;
use super::slider::{self, Control};
use super::widgets::{self, struck};
use crate::classroom::Desk;
use crate::game::{self, Keys};
use crate::lesson::Lab;
use crate::physics::BuiltIn;
use crate::sim::{Command, Mode, Timeline};

/// What a lab remembers for as long as the window is open.
pub struct LabView {
    /// Its name in the workbook.
    key: String,
    timeline: Timeline,
    plots: Plots,
    table: Option<table::Table>,
    /// The pass in which its field was last in view, if it ever was.
    last_seen: Option<u64>,
}

impl LabView {
    pub fn new(lesson_id: &str, lab: &Lab, desk: &Desk) -> Self {
        let key = format!("{lesson_id}/{}", lab.id);
        let mut values = lab.plan.values.clone();
        let kept = desk.workbook().sliders(&key, lab.plan.scene.info().params);
        for (param, value) in kept.into_iter().filter_map(|(name, value)| lab.adjust(name, value)) {
            values[param] = value;
        }
        let timeline = Timeline::new(lab.plan.clone(), values, &BuiltIn);
        Self { key, timeline, plots: Plots::default(), table: None, last_seen: None }
    }

    /// Fills `rect`. Every input is taken before the run is painted, so both happen in one frame.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        lab: &Lab,
        desk: &mut Desk,
        maximised: &mut bool,
    ) {
        let builder =
            UiBuilder::new().scope_id(egui::Id::unique(("lab", &self.key))).max_rect(rect);
        let ui = &mut ui.new_child(
            builder
                .accessibility_role(Role::Group)
                .accessibility_label(format!("Lab: {}", lab.title)),
        );
        let layout = Layout::new(lab, widgets::card(ui, rect));
        let bindings = Bindings::of(desk.workbook());
        let size = lab.plan.scene.info().field_size(self.timeline.values());
        let frame = Frame::fit(size, layout.field);

        let mut commands = Vec::new();
        let header = header::Header { lab, timeline: &self.timeline, bindings: &bindings };
        header.show(ui, layout.header, &mut self.table, maximised, &mut commands);
        let field = ui.interact(frame.rect, ui.make_persistent_id("field"), Sense::click());
        self.take_focus(ui, &field, rect);
        let handles = handles::interact(ui, &frame, lab, &self.timeline, &field, &mut commands);
        commands.extend(match &mut self.table {
            Some(table) => table.interact(ui, layout.plots, &self.timeline, (&self.key, desk)),
            None => self.plots.interact(ui, layout.plots, &self.timeline),
        });
        self.pass_time(ui, &field, &bindings);
        commands.extend(transport::show(ui, layout.transport, &self.timeline));
        commands.extend(self.sliders(ui, &layout.sliders, lab));
        self.apply(ui, commands, desk);

        let window = self.plots.window(&self.timeline);
        playfield::paint(ui, frame, lab, &self.timeline, &window, &handles);
        widgets::focus_ring(ui, &field, 6);
        field.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Playfield"));
        match &self.table {
            Some(table) => table.paint(ui, layout.plots, &lab.charts, &self.timeline),
            None => self.plots.paint(ui, layout.plots, &lab.charts, &self.timeline),
        }
        formulas::paint(ui, layout.formulas, &lab.formulas, &self.timeline);
    }

    fn take_focus(&self, ui: &Ui, field: &Response, card: Rect) {
        // A click on the lab's own sliders must not end a flight.
        let flying_on = self.timeline.mode() == Mode::Flying
            && ui.input(|input| input.pointer.any_click())
            && ui.rect_contains_pointer(card)
            && ui.memory(|memory| memory.focused().is_none());
        if field.is_pointer_button_down_on() || field.clicked() || flying_on {
            field.request_focus();
        }
        widgets::hold_arrows(ui, field, false);
    }

    /// Plays once on first sight, takes the keys if the field has the focus, and runs the clock.
    fn pass_time(&mut self, ui: &Ui, field: &Response, bindings: &Bindings) {
        let pass = ui.cumulative_pass_nr();
        let in_view = ui.clip_rect().intersect(field.rect).height() >= 0.4 * field.rect.height();
        let stayed = self.last_seen.is_some_and(|seen| seen + 1 >= pass);
        let mut commands = Vec::new();
        if self.timeline.mode() == Mode::Flying && !(field.has_focus() && in_view && stayed) {
            commands.push(Command::Pause);
        }
        if in_view && self.last_seen.replace(pass).is_none() {
            commands.push(Command::Play);
        }
        let (held, tapped, elapsed_secs) =
            ui.input(|input| (bindings.held(input), bindings.tapped(input), input.stable_dt));
        if field.has_focus() && in_view {
            commands.extend(self.keyboard(ui, tapped));
        }
        commands.into_iter().for_each(|command| self.timeline.apply(command, &BuiltIn));
        if in_view {
            self.timeline.advance(elapsed_secs.into(), held, tapped, &BuiltIn);
            if self.timeline.mode() != Mode::Paused {
                ui.request_repaint();
            }
        }
    }

    fn keyboard(&self, ui: &Ui, tapped: Keys) -> Vec<Command> {
        let timeline = &self.timeline;
        let steered = timeline.plan().scene.info().steered;
        let steering = [game::Key::Left, game::Key::Right, game::Key::Up]
            .into_iter()
            .any(|key| tapped.has(key));
        ui.input(|input| {
            if steered && steering {
                return match timeline.mode() {
                    Mode::Flying => vec![],
                    // After the script, the learner gets a fresh start rather than its leavings.
                    _ if !timeline.flown() && timeline.tick() == *timeline.ticks().end() => {
                        vec![Command::Seek(0), Command::Fly]
                    }
                    _ => vec![Command::Fly],
                };
            }
            if struck(input, Key::Space) || struck(input, Key::P) {
                return vec![transport::play_or_pause(timeline)];
            }
            let (back, on) =
                (input.num_presses(Key::ArrowLeft), input.num_presses(Key::ArrowRight));
            let stepped = (!steered && back + on > 0)
                .then(|| Command::Seek((timeline.tick() + on).saturating_sub(back)));
            stepped.into_iter().collect()
        })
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

    fn apply(&mut self, ui: &Ui, commands: Vec<Command>, desk: &mut Desk) {
        for command in commands {
            let keep = matches!(command, Command::Set(_) | Command::Reset);
            if command == Command::Reset {
                self.plots = Plots::default();
            }
            self.timeline.apply(command, &BuiltIn);
            if keep {
                let plan = self.timeline.plan();
                desk.edit().set_sliders(
                    &self.key,
                    plan.scene.info().params,
                    self.timeline.values(),
                    &plan.values,
                );
            }
            // The controls were drawn before the command, so they need one more frame.
            ui.request_repaint();
        }
    }
}
