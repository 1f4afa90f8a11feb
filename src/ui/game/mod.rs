//! The Game tab: the `game` scene on a timeline, flown by the learner.

mod keyboard;
mod overlay;
mod panel;
mod rewind;
mod screen;
mod toolbar;

use egui::accesskit::Role;
use egui::{Rect, Sense, Ui, ViewportCommand, WidgetInfo, vec2};

use crate::classroom::Computer;
use crate::classroom::game_session::{Session, Stage};
use crate::figure::Frame;
use crate::game::Preset;
use crate::keys::Keys;
use crate::sim::shape::View;
use crate::sim::{Command, Controls, Mode, SceneId};
use crate::ui::audio::Audio;
use crate::ui::context::{Context, Request};
use crate::ui::input::bindings::Bindings;
use crate::ui::input::{focus, touch};
use crate::ui::my_rules;
use crate::ui::widgets::{self, cut_right};

const MARGIN: f32 = 12.0;
/// Narrower than this, the panel goes under the field.
const SIDE_BY_SIDE: f32 = 600.0;
const LEAST_HEIGHT: f32 = 400.0;
/// With the margins, it can be scrolled away.
const TOOLBAR_HEIGHT: f32 = 50.0;
const STACKED_PANEL: f32 = 600.0;
/// The start screen's rocks drift for this long and then rest, so that an idle window costs nothing.
const ATTRACT_SECS: f64 = 30.0;

/// What the learner can ask of the tab.
#[derive(Clone, Debug, PartialEq)]
enum Action {
    /// Start, go on from the latest tick, or play again, whichever the stage calls for.
    Go,
    /// Go on from the tick that is being looked at.
    Branch,
    End,
    /// Go to the start screen of this preset, for this many players.
    Choose(Preset, u32),
    Timeline(Command),
    Set(Vec<(usize, f64)>),
    ReplayLoss,
    Sign(String),
    /// The last word on them.
    Signed(String),
    Sound(bool),
    FullScreen(bool),
    /// Open the lesson that explains this constant.
    Explain(&'static str),
}

pub struct GameTab {
    session: Session,
    computer: Computer,
    audio: Audio,
    panel: panel::Panel,
    full_screen: bool,
    /// An arrow has been pressed since the pause. One that was still held must not rewind the game.
    scrubbing: bool,
    /// The code of the rule that has stopped the game, as it then was. Once it is edited, the fault is old news.
    faulty_code: Option<String>,
    attract_secs: f64,
    last_pass: Option<u64>,
}

fn chosen_preset(context: &Context) -> Preset {
    let word = &context.workbook.preferences().game.preset;
    Preset::ALL.into_iter().find(|preset| preset.word() == word).unwrap_or(Preset::Classroom)
}

impl GameTab {
    pub fn new(context: &mut Context, seed: u64) -> Self {
        let (computer, trouble) = Computer::open(context.workbook.store());
        context.notices.warn(trouble);
        let preset = chosen_preset(context);
        Self {
            session: Session::new(preset, 1, seed, &mut context.workbook, context.shared.as_mut()),
            computer,
            audio: Audio::default(),
            panel: panel::Panel::default(),
            full_screen: false,
            scrubbing: false,
            faulty_code: None,
            attract_secs: 0.0,
            last_pass: None,
        }
    }

    /// Goes to the start screen, on the preset and the constants that the workbook now has.
    pub fn start_over(&mut self, context: &mut Context) {
        self.prepare(chosen_preset(context), 1, context);
    }

    /// The same, unless a game has begun.
    pub fn refresh(&mut self, context: &mut Context) {
        if self.session.stage() == Stage::Ready {
            self.start_over(context);
        }
    }

    fn prepare(&mut self, preset: Preset, players: u32, context: &mut Context) {
        let seed = self.session.timeline.plan().seed.wrapping_add(1);
        self.session =
            Session::new(preset, players, seed, &mut context.workbook, context.shared.as_mut());
        self.attract_secs = 0.0;
        self.panel.forget_axes();
    }

    pub fn clear_scores(&mut self, context: &mut Context) {
        context.notices.tell("The high scores on this computer are cleared.");
        self.session.unsigned.clear();
        context
            .notices
            .warn(self.computer.update(context.workbook.store(), Computer::clear_scores));
    }

    pub fn key(&self) -> String {
        self.session.key()
    }

    pub fn is_full_screen(&self) -> bool {
        self.full_screen
    }

    /// For when the screen has been taken back from outside.
    pub fn leave_full_screen(&mut self) {
        if std::mem::take(&mut self.full_screen) {
            self.session.apply(Command::Pause);
        }
    }

    /// For each frame in which the tab is not shown.
    pub fn rest(&mut self) {
        self.audio.keep_open(false);
    }

    /// With large text in a small window, the tab scrolls.
    pub fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        let size = ui.available_size();
        if self.full_screen || (size.x >= SIDE_BY_SIDE && size.y >= LEAST_HEIGHT) {
            return self.fill(ui, ui.max_rect(), context);
        }
        let stacked = size.x < SIDE_BY_SIDE && !context.workbook.preferences().game.hide_panel;
        let height = (size.y + TOOLBAR_HEIGHT).min(LEAST_HEIGHT.max(1.2 * size.x)).max(300.0)
            + if stacked { STACKED_PANEL } else { 0.0 };
        widgets::scroll("game").show(ui, |ui| {
            let (_, rect) = ui.allocate_space(vec2(size.x, height));
            focus::followed(ui, |ui| self.fill(ui, rect, context));
        });
    }

    /// Shows the toolbar. Gives the room for the field, and for the panel if there is one.
    fn share_out(
        &self,
        ui: &mut Ui,
        whole: Rect,
        context: &mut Context,
        actions: &mut Vec<Action>,
    ) -> (Rect, Option<Rect>) {
        if self.full_screen {
            ui.painter().rect_filled(whole, 0, screen::SPACE.page);
            return (whole, None);
        }
        let mut room = whole.shrink(MARGIN);
        let (sound, no_device) = (self.computer.sound, self.audio.missing);
        let toolbar = toolbar::Toolbar { session: &self.session, sound, no_device };
        room.min.y = toolbar.show(ui, room, context, actions) + MARGIN - 2.0;
        // The panel takes what a field of the usual shape leaves over.
        let width = (room.width() - MARGIN - room.height() * 4.0 / 3.0)
            .max(0.27 * room.width())
            .clamp(290.0, 480.0);
        let panel = match context.workbook.preferences().game.hide_panel {
            true => None,
            false if whole.width() < SIDE_BY_SIDE => {
                Some(widgets::cut_bottom(&mut room, STACKED_PANEL - MARGIN, MARGIN))
            }
            false => Some(cut_right(&mut room, width, MARGIN)),
        };
        (room, panel)
    }

    fn fill(&mut self, ui: &mut Ui, whole: Rect, context: &mut Context) {
        if self.session.stage() == Stage::Ready
            && self.session.on_my_rules() != context.workbook.preferences().my_rules
        {
            let constants = self.session.constants();
            self.act(ui, Action::Choose(constants.preset, constants.players), context);
        }
        let mut actions = Vec::new();
        let (mut room, panel) = self.share_out(ui, whole, context, &mut actions);
        let bar = (self.session.stage() == Stage::Paused)
            .then(|| widgets::cut_bottom(&mut room, rewind::HEIGHT, 6.0));
        let size = SceneId::Game.info().field_size(screen::values(&self.session.timeline));
        let frame = Frame::fit(size, &View::default(), room);
        let bindings = Bindings::of(context.workbook.preferences());

        let field = ui.interact(frame.rect, ui.make_persistent_id("field"), Sense::click());
        field.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Playfield"));
        for action in self.keyboard(ui, &field) {
            self.act(ui, action, context);
        }
        self.pass_time(ui, bindings.read(ui, room, Controls::Game), context);
        if bar.is_some() != (self.session.stage() == Stage::Paused) {
            ui.request_repaint();
        }

        let (session, settings) = (&self.session, &context.workbook.preferences().game);
        if touch::is_in_use(ui) {
            // The buttons may lie beside the field, and need the same dark behind them.
            ui.painter().rect_filled(room, 8, screen::SPACE.page);
        }
        screen::paint(ui, frame, session, settings, self.attract_secs);
        match session.stage() {
            Stage::Paused => actions.extend(bar.and_then(|bar| rewind::show(ui, bar, session))),
            _ => actions.extend(overlay::show(ui, frame.rect, session, &self.computer, &bindings)),
        }
        if session.stage() == Stage::Playing {
            // Fingers need all of the room, for their buttons.
            let middle = frame.rect.scale_from_center(0.6);
            let (needed, seen) = (if touch::is_in_use(ui) { room } else { middle }, ui.clip_rect());
            if needed.height() <= seen.height() && !seen.expand(1.0).contains_rect(needed) {
                focus::scroll_to(ui, room);
            }
            touch::paint(ui, room, Controls::Game, screen::SPACE);
        }
        if touch::is_in_use(ui) {
            actions.extend(self.touch_bar(ui, room));
        }
        if let Some(rect) = panel {
            actions.extend(self.panel.show(ui, rect, session, &context.course));
        }
        let fault = session.timeline.main().fault();
        let code = fault.map(|fault| context.workbook.work().code(&fault.rule).unwrap_or_default());
        self.faulty_code =
            code.map(|code| self.faulty_code.take().unwrap_or_else(|| code.to_owned()));
        if let Some(fault) = fault
            && session.stage() == Stage::Paused
            && session.timeline.tick() == session.timeline.main().last()
            && self.faulty_code.as_deref() == code
        {
            my_rules::fault(ui, frame.rect, fault, context);
        }
        for action in actions {
            if matches!(action, Action::Go | Action::Branch | Action::Signed(_)) {
                field.request_focus();
            }
            self.act(ui, action, context);
            ui.request_repaint();
        }
    }

    /// The toolbar may be out of sight, and a finger has no keys.
    fn touch_bar(&self, ui: &mut Ui, room: Rect) -> Vec<Action> {
        let top = room.top().max(ui.clip_rect().top()) + 8.0;
        let place = |x: f32, width: f32| {
            Rect::from_min_size(egui::pos2(room.center().x + x, top), vec2(width, 36.0))
        };
        let (ui, mut actions) = (&mut crate::ui::theme::in_space(ui, "touch bar"), Vec::new());
        let shift = if self.full_screen { -104.0 } else { -36.0 };
        let leaves = self.full_screen
            && ui.place(place(-26.0, 130.0), egui::Button::new("Leave full screen")).clicked();
        let mut pause = || ui.place(place(shift, 72.0), egui::Button::new("Pause"));
        let pauses = self.session.stage() == Stage::Playing
            && pause().accessible_name("Pause the game").clicked();
        actions.extend((pauses || leaves).then_some(Action::Timeline(Command::Pause)));
        actions.extend(leaves.then_some(Action::FullScreen(false)));
        actions
    }

    fn pass_time(&mut self, ui: &Ui, (held, tapped): (Keys, Keys), context: &mut Context) {
        let elapsed_secs = f64::from(ui.input(|input| input.stable_dt));
        self.audio.keep_open(self.computer.sound && self.session.stage() == Stage::Playing);
        let timeline = &mut self.session.timeline;
        timeline.advance(elapsed_secs, held, tapped, |state| self.audio.hear(state));
        let send = |job| context.python.fly(&my_rules::sources(context.workbook.work()), job);
        timeline.exchange(send, |state| self.audio.hear(state));
        let trouble = self.session.after_ticks(&mut self.computer, context.workbook.store());
        context.notices.warn(trouble);

        let drifting = self.session.stage() == Stage::Ready
            && self.attract_secs < ATTRACT_SECS
            && !context.workbook.preferences().game.reduced_motion;
        if drifting {
            self.attract_secs += elapsed_secs.min(0.1);
        }
        if drifting || self.session.timeline.mode() != Mode::Paused {
            ui.request_repaint();
        } else {
            self.audio.keep_open(false);
        }
    }

    fn act(&mut self, ui: &Ui, action: Action, context: &mut Context) {
        match action {
            Action::Go if self.session.stage() == Stage::Over => {
                let constants = self.session.constants();
                self.act(ui, Action::Choose(constants.preset, constants.players), context);
                self.session.play();
            }
            Action::Go => {
                self.session.apply(Command::Seek(self.session.timeline.main().last()));
                if !self.session.has_ended() {
                    self.session.play();
                }
            }
            Action::Branch => self.session.play(),
            Action::End => self.session.end(),
            Action::Signed(initials) => {
                self.act(ui, Action::Sign(initials), context);
                self.session.unsigned.drain(..self.session.unsigned.len().min(1));
            }
            Action::Choose(preset, players) => {
                context
                    .workbook
                    .change_preferences(|all| preset.word().clone_into(&mut all.game.preset));
                self.prepare(preset, players, context);
            }
            Action::Timeline(command) => self.session.apply(command),
            Action::Set(changes) => {
                let key = self.session.key();
                self.session.set(changes, context.sliders(&key));
            }
            Action::ReplayLoss => self.session.replay_last_loss(),
            Action::Sign(initials) => {
                let store = context.workbook.store();
                context.notices.warn(self.session.sign(&initials, &mut self.computer, store));
            }
            Action::Sound(on) => {
                let switch = |computer: &mut Computer| computer.sound = on;
                context.notices.warn(self.computer.update(context.workbook.store(), switch));
            }
            Action::FullScreen(on) => {
                self.full_screen = on;
                ui.send_viewport_cmd(ViewportCommand::Fullscreen(on));
            }
            Action::Explain(name) => {
                if let Some((lesson, cell)) = context.course.explaining(name) {
                    context.requests.push(Request::Turn(lesson, cell.to_owned()));
                }
            }
        }
    }
}
