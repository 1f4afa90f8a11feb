//! A program's field, its plots and its transport.

use egui::accesskit::Role as Access;
use egui::{Align2, PointerButton, Pos2, Rect, Response, Sense, Ui, vec2};

use super::{Player, controls};
use crate::figure::{Frame, Ink, Mark, Plots, ProgramField, Stroke, least_height};
use crate::quantity::Role;
use crate::sim::chart::{Chart, Series};
use crate::sim::expr::Expr;
use crate::sim::program::drawing::{Drawn, Form};
use crate::sim::program::variables::{self, Variable};
use crate::sim::shape::View;
use crate::sim::{Column, Command, Event, Mode};
use crate::ui::context::Context;
use crate::ui::fonts;
use crate::ui::input::{pointer, touch};
use crate::ui::theme::{CONTROL_HEIGHT, SMALL, space};
use crate::ui::widgets::{self, cut_bottom, cut_top, painter, transport};

pub const MOST_PLOTS: usize = 3;
/// Plots give way before the field gets lower than this.
const LEAST_FIELD: f32 = 210.0;
const LEAST_UNDER_CHOSEN_PLOTS: f32 = 130.0;
const LEAST_TO_PLAY_ON: f32 = 330.0;
/// Narrower than this, the timeline goes under the buttons.
const ONE_ROW: f32 = 680.0;
/// A replay that is further behind than this shows how far it has got.
const LONG_REPLAY: usize = 30;

impl Player {
    /// The variables that have plots, the oldest choice first.
    pub(super) fn plotted(&self) -> Vec<Variable> {
        let scene = self.timeline.main().scene();
        let mut all = variables::of(&scene.columns);
        if let Some(names) = &self.plotted {
            let find = |name: &String| all.iter().find(|variable| variable.name == *name).cloned();
            return names.iter().filter_map(find).collect();
        }
        let [x, _, vx, _] = scene.body;
        let is_the_body = |variable: &Variable| {
            [x, vx].into_iter().flatten().any(|column| variable.columns.contains(&column))
        };
        if x.is_some() {
            all.retain(is_the_body);
        }
        all.truncate(if x.is_some() { 2 } else { 1 });
        all
    }

    fn chart(&self, variable: &Variable) -> Chart {
        let columns = &self.timeline.main().scene().columns;
        let series = |index: usize| {
            let Column { name, role, .. } = &columns[index];
            let role = if *role == Role::Plain { Role::Speed } else { *role };
            Series {
                label: name[variable.name.len()..].to_owned(),
                note: "",
                value: Expr::Column(index),
                role,
            }
        };
        let decimals =
            super::inspector::decimals(self.timeline.main(), variable, self.timeline.tick());
        let curves = variable.columns.clone().take(4).map(series).collect();
        Chart::new(&variable.name, &variable.name, "", decimals, curves)
    }

    pub fn stage(&mut self, ui: &mut Ui, mut room: Rect, context: &Context) {
        let ui = &mut widgets::part(ui, "stage", room);
        if !self.traits.moves {
            return self.field(ui, room, context);
        }
        let rows = if room.width() < ONE_ROW { 2.0 } else { 1.0 };
        self.transport(ui, cut_bottom(&mut room, rows * (CONTROL_HEIGHT + 6.0) - 6.0, 6.0));
        let plotted = self.plotted();
        let least_field = match self.timeline.mode() {
            Mode::Flying => LEAST_TO_PLAY_ON,
            _ if self.plotted.is_some() => LEAST_UNDER_CHOSEN_PLOTS,
            _ => LEAST_FIELD,
        };
        let fitting = (0..=plotted.len())
            .rfind(|&count| room.height() - least_height(count) >= least_field)
            .unwrap_or_default();
        if self.timeline.mode() != Mode::Flying {
            self.hidden_plots = plotted.len() - fitting;
        }
        let size = self.timeline.main().field_size(0);
        let natural =
            room.width() * (size.y / size.x) as f32 + self.controls_height(ui, room.width());
        let height = if fitting == 0 {
            room.height()
        } else {
            natural.min(room.height() - least_height(fitting) - 8.0)
        };
        let field = cut_top(&mut room, height, 8.0);
        if fitting > 0 {
            self.commands.extend(self.plots.scrub(ui, room, &self.timeline));
        }
        self.field(ui, field, context);
        // Ticks may just have come, with other variables.
        let plotted = self.plotted();
        let newest = &plotted[plotted.len().saturating_sub(fitting)..];
        let charts: Vec<Chart> = newest.iter().map(|variable| self.chart(variable)).collect();
        if !charts.is_empty() {
            self.plots.paint(ui, room, &Plots::new(&charts, &self.timeline, None));
        }
    }

    fn transport(&mut self, ui: &mut Ui, rect: Rect) {
        let (tick, mut buttons) = (self.timeline.tick(), transport::button_row(ui, rect));
        let is_roomy = rect.width() >= 420.0;
        buttons.spacing_mut().button_padding.x = if is_roomy { 11.0 } else { 7.0 };
        let play = match () {
            () if self.is_running() => None,
            () if self.is_at_its_end() && tick > 0 => Some("Play again"),
            () if tick == 0 || self.watched.is_some() => Some("Play"),
            () => Some("Play from here"),
        };
        let width = if is_roomy { 134.0 } else { 124.0 };
        if transport::play_button(&mut buttons, play, width).clicked() {
            match play {
                Some(_) => self.play(),
                None => self.commands.push(Command::Pause),
            }
        }
        for (text, name, command) in [
            ("Replay", "Replay", Command::Play),
            ("‹", "Step back", Command::Seek(tick.saturating_sub(1))),
            ("›", "Step forward", Command::Seek(tick + 1)),
            ("Restart", "Restart", Command::Restart),
        ] {
            if buttons.button(text).accessible_name(name).clicked() {
                if command == Command::Restart {
                    self.stop_watching();
                }
                self.commands.push(command);
            }
        }
        self.commands.extend(transport::scrubber(ui, rect, &buttons, &self.timeline));
    }

    fn view(&self) -> View {
        View { y_up: self.traits.y_up, ..View::default() }
    }

    fn controls_height(&self, ui: &Ui, width: f32) -> f32 {
        controls::height(ui, &controls::of(self.timeline.main(), self.timeline.tick()), width)
    }

    /// With a `simplegui` program's controls over it.
    pub fn field(&mut self, ui: &mut Ui, mut room: Rect, context: &Context) {
        let own = controls::of(self.timeline.main(), self.timeline.tick());
        let strip = cut_top(&mut room, controls::height(ui, &own, ui.max_rect().width()), 0.0);
        let used = controls::show(ui, strip, &own);
        let frame = Frame::fit(self.timeline.main().field_size(0), &self.view(), room);
        let response =
            ui.interact(frame.rect, ui.make_persistent_id("field"), Sense::click_and_drag());
        let is_flying = self.timeline.mode() == Mode::Flying;
        pointer::focus_field(ui, &response, if is_flying { ui.max_rect() } else { frame.rect });
        if let Some(event) = used.event {
            if self.timeline.mode() == Mode::Flying {
                response.request_focus();
            } else {
                self.play();
            }
            self.events.push(event);
        }
        if is_flying {
            self.take_pointer(ui, &response, &frame);
        } else {
            touch::sideways_pointer(ui, &response);
        }
        self.pass_time(ui, &response, response.has_focus() || used.is_typing, context);
        let frame = Frame::fit(self.timeline.main().field_size(0), &self.view(), room);
        self.paint(ui, &response, &frame);
    }

    fn take_pointer(&mut self, ui: &Ui, field: &Response, frame: &Frame) {
        let place =
            |pointer: Pos2| frame.field_from_screen(frame.rect.clamp(pointer)).round().to_array();
        let is_new = ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
        let event = match field.interact_pointer_pos() {
            Some(pointer) if field.clicked_by(PointerButton::Primary) => {
                Some(Event::Click(place(pointer)))
            }
            Some(pointer) if is_new && field.dragged() => Some(Event::Drag(place(pointer))),
            _ => field
                .hover_pos()
                .filter(|_| is_new && self.traits.reads_the_mouse)
                .map(|pointer| Event::Point(place(pointer))),
        };
        self.events.extend(event);
    }

    fn paint(&mut self, ui: &Ui, response: &Response, frame: &Frame) {
        let (space, is_flying) = (space(ui), self.timeline.mode() == Mode::Flying);
        let is_bare =
            is_flying || !self.traits.moves || self.is_at_its_end() && self.before.is_none();
        let trails = if is_bare { Vec::new() } else { self.trails() };
        let trail_ticks = self.plots.memory.ticks(&self.timeline);
        let (run, tick) = (self.timeline.main(), self.timeline.tick());
        let figure =
            ProgramField { run, tick, trails: &trails, trail_ticks, before: self.before.as_ref() };
        let drawn = figure.drawn();
        let mut marks = figure.marks(&drawn, *frame, &painter::measure(ui));
        let at = touch::last_tap(ui, frame.rect)
            .or(response.hover_pos())
            .filter(|_| !self.is_running() && !self.timeline.is_stale());
        let pointed = at.and_then(|at| pointed(&drawn, frame, at));
        marks.extend(pointed.map(|(rect, _)| {
            Mark::outline(rect.expand(5.0), 6, Stroke::new(1.5, Ink::Role(Role::Second)))
        }));
        painter::paint(ui, frame.rect.shrink(1.0), space, marks);
        widgets::describe(response, Access::Canvas, "Playfield", || figure.in_words(&drawn));
        if let Some((rect, line)) = pointed {
            let at =
                frame.rect.shrink2(vec2(60.0, 12.0)).clamp(rect.center_top() - vec2(0.0, 18.0));
            let words = format!("drawn by line {line}");
            caption(ui, at, Align2::CENTER_CENTER, &words, space.role(Role::Second));
        }
        if let Some(words) = self.footnote(&trails) {
            let at = frame.rect.right_bottom() - vec2(10.0, 8.0);
            caption(ui, at, Align2::RIGHT_BOTTOM, &words, space.muted);
        }
        widgets::ending::show(ui, frame.rect, &self.timeline, space);
        widgets::focus_ring(ui, response, 0);
        if response.has_focus() && is_flying {
            touch::paint(ui, frame.rect, self.timeline.plan().scene.controls, space);
        }
        let line = pointed.map(|(_, line)| line);
        if std::mem::replace(&mut self.pointed_line, line) != line {
            ui.request_repaint();
        }
    }

    /// The names of the x and the y of each plotted position.
    fn trails(&self) -> Vec<[String; 2]> {
        let scene = self.timeline.main().scene();
        let pair = |variable: Variable| match (variable.columns.start, variable.columns.len()) {
            (x, 2) if scene.columns[x].role == Role::Position => Some([x, x + 1]),
            (x, _) => Some([x, scene.body[1].filter(|_| scene.body[0] == Some(x))?]),
        };
        let names = |pair: [usize; 2]| pair.map(|column| scene.columns[column].name.to_string());
        self.plotted().into_iter().filter_map(pair).map(names).collect()
    }

    fn footnote(&self, trails: &[[String; 2]]) -> Option<String> {
        let (timeline, newest) = (&self.timeline, self.timeline.newest());
        let is_needed = timeline.is_stale() || timeline.mode() == Mode::Flying;
        let wanted = timeline.tick().max(timeline.main().last().min(newest.last()));
        if newest.is_waiting()
            && is_needed
            && newest.reached() > 0
            && newest.reached() + LONG_REPLAY < wanted
        {
            Some(format!("Playing your keys again: {}%", 100 * newest.reached() / wanted))
        } else if timeline.is_stale() && self.problem().is_some() {
            Some("The last version that ran".to_owned())
        } else if let Some(goal) = &self.watched {
            Some(format!("The check: {}", widgets::cut(goal, 60)))
        } else {
            (self.before.is_some() && !trails.is_empty())
                .then(|| "Grey: the same run, before your last change".to_owned())
        }
    }
}

/// The box around the topmost shape at `pointer`, and its line.
fn pointed(drawn: &[Drawn], frame: &Frame, pointer: Pos2) -> Option<(Rect, usize)> {
    let (point, slack) = (frame.field_from_screen(pointer), f64::from(5.0 / frame.scale));
    let found = drawn.iter().rfind(|drawn| {
        drawn.line > 0 && drawn.form != Form::Background && drawn.form.is_at(point, slack)
    })?;
    let [least, most] = found.form.bounds()?.map(|corner| frame.screen_from_field(corner));
    Some((Rect::from_two_pos(least, most), found.line.into()))
}

fn caption(ui: &Ui, at: Pos2, anchor: Align2, words: &str, colour: egui::Color32) {
    let galley = ui.painter().layout_no_wrap(words.to_owned(), fonts::regular(SMALL), colour);
    let rect = anchor.anchor_size(at, galley.size());
    ui.painter().rect_filled(rect.expand2(vec2(4.0, 2.0)), 4, space(ui).field.gamma_multiply(0.8));
    ui.painter().galley(rect.min, galley, colour);
    widgets::name(ui, rect, ("note", anchor == Align2::RIGHT_BOTTOM), Access::Label, || {
        words.to_owned()
    });
}
