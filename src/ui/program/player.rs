//! A program on its timeline. It follows the code, and takes the keys.

use std::sync::Arc;

use egui::{Key as Physical, Response, Ui};

use crate::classroom::Computer;
use crate::keys::Keys;
use crate::lesson::StepGoal;
use crate::python::{Problem, Source};
use crate::sim::program::Program;
use crate::sim::{
    Command, Ending, Event, Mode, Plan, Recording, SceneInfo, Timeline, Units, Variant,
};
use crate::ui::audio::Audio;
use crate::ui::context::Context;
use crate::ui::input::bindings::Bindings;
use crate::ui::input::presses::struck;
use crate::ui::my_rules;
use crate::ui::widgets::plots::PlotsView;
use crate::{platform, sound};

/// With no key held, until the program has been played.
const PREVIEW_TICKS: usize = 600;
/// Code that has not changed for this long is taken to be as it is meant.
const QUIET_SECS: f64 = 0.7;

pub struct Player {
    pub(super) timeline: Timeline,
    code: String,
    sources: Vec<Source>,
    /// The workbook's revision when `sources` were taken from it.
    sources_revision: Option<u64>,
    /// When the code last changed, until that has been confirmed.
    changed_secs: Option<f64>,
    /// The run as it was before the last change, for its trail.
    pub(super) before: Option<Recording>,
    /// The variables that have been chosen, or `None` for the likeliest.
    pub(super) plotted: Option<Vec<String>>,
    pub(super) plots: PlotsView,
    /// How many of the oldest choices there is no room for.
    pub(super) hidden_plots: usize,
    pub(super) traits: Traits,
    /// The goal whose run this is, in words.
    pub(super) watched: Option<String>,
    pub(super) pointed_line: Option<usize>,
    /// They are carried out when the field is next shown.
    pub(super) commands: Vec<Command>,
    pub(super) events: Vec<Event>,
    audio: Audio,
    /// The last tick that has been heard, while there is sound.
    heard: Option<usize>,
    last_pass: u64,
}

/// What the code seems to do.
#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub(super) struct Traits {
    pub moves: bool,
    pub reads_the_mouse: bool,
    pub uses_chance: bool,
    pub y_up: bool,
}

impl Traits {
    fn of(program: &Program) -> Self {
        Self {
            moves: program.moves(),
            reads_the_mouse: program.mentions("mouse"),
            uses_chance: program.mentions("random"),
            y_up: program.is_y_up(),
        }
    }
}

fn scene(program: Program) -> Arc<SceneInfo> {
    Arc::new(SceneInfo::of_program("program", program, Vec::new(), Units::default()))
}

fn plan(program: Program, ticks: usize) -> Plan {
    Plan {
        variants: vec![Variant { learners: true, ..Variant::default() }],
        ..Plan::new(scene(program), ticks)
    }
}

impl Player {
    pub fn new(code: &str, plotted: &[String]) -> Self {
        let program = Program::new(code);
        Self {
            traits: Traits::of(&program),
            timeline: Timeline::new(plan(program, PREVIEW_TICKS), Vec::new()),
            code: code.to_owned(),
            sources: Vec::new(),
            sources_revision: None,
            changed_secs: None,
            before: None,
            plotted: (!plotted.is_empty()).then(|| plotted.to_vec()),
            plots: PlotsView::default(),
            hidden_plots: 0,
            watched: None,
            pointed_line: None,
            commands: Vec::new(),
            events: Vec::new(),
            audio: Audio::default(),
            heard: None,
            last_pass: 0,
        }
    }

    /// The first `ticks` of `code`, with no key held.
    pub fn preview(code: &str, ticks: usize) -> Timeline {
        Timeline::new(plan(Program::new(code), ticks), Vec::new())
    }

    fn start_over(&mut self, plan: Plan) {
        self.timeline = Timeline::new(plan, Vec::new());
        self.plots = PlotsView::default();
        self.before = None;
    }

    /// Plays the run that `goal` is judged on.
    pub fn watch(&mut self, goal: &StepGoal) {
        let program = Program { setup: goal.given.clone(), ..Program::new(&self.code) };
        self.start_over(Plan {
            holds: goal.holds.clone(),
            clicks: goal.clicks.clone(),
            seed: goal.seed,
            ..plan(program, goal.ticks.max(1))
        });
        self.watched = Some(goal.text.clone());
        self.commands.push(Command::Play);
    }

    pub fn stop_watching(&mut self) {
        if self.watched.take().is_some() {
            self.start_over(plan(Program::new(&self.code), PREVIEW_TICKS));
        }
    }

    pub(super) fn reseed(&mut self) {
        self.watched = None;
        self.start_over(Plan {
            seed: platform::fresh_seed(),
            ..plan(Program::new(&self.code), PREVIEW_TICKS)
        });
    }

    /// Gives the program the keys: from the current tick, or from the start if it has ended there.
    pub fn play(&mut self) {
        self.stop_watching();
        if self.is_at_its_end() {
            self.commands.push(Command::Seek(0));
        }
        self.commands.push(Command::Fly);
    }

    pub(super) fn is_at_its_end(&self) -> bool {
        let run = self.timeline.main();
        run.ending().is_some() && self.timeline.tick() >= run.last()
    }

    pub fn is_running(&self) -> bool {
        self.timeline.mode() != Mode::Paused
    }

    /// For when it is out of sight.
    pub fn rest(&mut self) {
        self.timeline.apply(Command::Pause);
        self.audio.keep_open(false);
        self.heard = None;
    }

    /// The error that ends the run, once the typing has paused.
    pub(super) fn error(&self) -> Option<(usize, &Problem)> {
        let Some(Ending::Error { tick, why }) = self.timeline.newest().ending() else {
            return None;
        };
        self.changed_secs.is_none().then_some((*tick, why))
    }

    pub fn problem(&self) -> Option<&Problem> {
        Some(self.error()?.1)
    }

    /// Plays the same keys again if `code`, or any rule of the learner's, has changed.
    pub fn follow(&mut self, ui: &Ui, code: &str, context: &Context) {
        let (now, workbook) = (ui.input(|input| input.time), &context.workbook);
        let mut is_changed = code != self.code;
        if self.sources_revision.replace(workbook.revision()) != Some(workbook.revision()) {
            let sources = my_rules::passing(workbook.work());
            is_changed |= std::mem::replace(&mut self.sources, sources) != self.sources;
        }
        if is_changed {
            let shown = self.timeline.main();
            if self.changed_secs.replace(now).is_none() && shown.has_begun() && !shown.has_failed()
            {
                self.before = Some(Recording::clone(shown));
            }
            code.clone_into(&mut self.code);
            let old = self.timeline.plan().scene.program();
            let setup = old.map(|old| old.setup.clone()).unwrap_or_default();
            let program = Program { setup, ..Program::new(code) };
            self.traits = Traits::of(&program);
            self.timeline.recode(scene(program));
        }
        if let Some(wait_secs) = self.changed_secs.map(|changed| changed + QUIET_SECS - now) {
            if wait_secs > 0.0 {
                ui.request_repaint_after_secs(wait_secs as f32);
            } else if !ui.input(|input| input.pointer.any_down()) {
                self.changed_secs = None;
                self.timeline.confirm_code();
            }
        }
    }

    /// Runs the clock, and trades jobs with the worker. It may go on playing while `has_the_keys`.
    pub(super) fn pass_time(
        &mut self,
        ui: &Ui,
        field: &Response,
        has_the_keys: bool,
        context: &Context,
    ) {
        let pass = ui.cumulative_pass_nr();
        let is_seen = std::mem::replace(&mut self.last_pass, pass) + 1 >= pass
            && ui.is_rect_visible(field.rect);
        let (held, tapped) = if field.has_focus() {
            Bindings::USUAL.read(ui, field.rect, self.timeline.plan().scene.controls)
        } else {
            (Keys::NONE, Keys::NONE)
        };
        if field.has_focus() {
            self.take_keys(ui, tapped);
        }
        let is_flying = self.timeline.mode() == Mode::Flying;
        if !is_seen && self.is_running() || is_flying && !has_the_keys {
            self.timeline.apply(Command::Pause);
        }
        for command in std::mem::take(&mut self.commands) {
            if command == Command::Fly {
                field.request_focus();
            }
            if matches!(command, Command::Fly | Command::Restart) {
                self.before = None;
            }
            self.timeline.apply(command);
            ui.request_repaint();
        }
        std::mem::take(&mut self.events).into_iter().for_each(|event| self.timeline.send(event));
        let before = (self.timeline.mode(), self.timeline.tick(), self.timeline.is_waiting());
        self.timeline.advance(ui.input(|input| input.stable_dt).into(), held, tapped, |_| {});
        self.timeline.exchange(|job| context.python.fly(&self.sources, job), |_| {});
        // The editor's side was drawn before these ticks came.
        if self.is_running()
            || before != (self.timeline.mode(), self.timeline.tick(), self.timeline.is_waiting())
        {
            ui.request_repaint();
        }
        self.listen(context);
    }

    /// `tapped` holds only the keys that the program asks for.
    fn take_keys(&mut self, ui: &Ui, tapped: Keys) {
        let is_struck = |key| tapped == Keys::NONE && ui.input(|input| struck(input, key));
        if self.is_running() {
            self.commands.extend(is_struck(Physical::P).then_some(Command::Pause));
        } else if [Physical::P, Physical::Space, Physical::Enter].into_iter().any(is_struck)
            || tapped != Keys::NONE && !self.is_at_its_end()
        {
            self.play();
        }
    }

    fn listen(&mut self, context: &Context) {
        let tick = self.timeline.tick();
        if self.timeline.mode() != Mode::Flying {
            self.audio.keep_open(false);
            self.heard = None;
            return;
        }
        let heard = self.heard.replace(tick).unwrap_or_else(|| {
            self.audio.keep_open(
                Computer::peek(context.workbook.store()).sound && self.code.contains("sound"),
            );
            tick
        });
        for tick in (heard + 1..=tick).filter(|_| self.code.contains("sound")).take(8) {
            self.audio.cue(sound::cues_of_a_program(self.timeline.main().drawing(tick)));
        }
    }
}
