//! The Game tab: the `game` scene on a timeline, flown by the learner.

mod overlay;
mod panel;
mod screen;

use egui::accesskit::Role;
use egui::{Key, Popup, Response, Sense, Ui, WidgetInfo};

use super::bindings::Bindings;
use super::field::Frame;
use super::widgets::{self, cut_right, struck};
use crate::classroom::Desk;
use crate::game::Phase;
use crate::physics::BuiltIn;
use crate::sim::{Command, Controls, Mode, Plan, SceneId, State, Timeline, Variant};

/// Its name in the workbook.
const KEY: &str = "game";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Ready,
    Playing,
    Paused,
    Over,
}

/// What the learner can ask of the tab.
#[derive(Clone, Debug, PartialEq)]
enum Action {
    /// Start, go on, or play again, whichever the stage calls for.
    Go,
    NewGame,
    Timeline(Command),
}

pub struct GameTab {
    timeline: Timeline,
    panel: panel::Panel,
    last_pass: u64,
}

impl GameTab {
    pub fn new(desk: &Desk, seed: u64) -> Self {
        let scene = SceneId::Game.info();
        let mut values = scene.defaults();
        let panel = panel::Panel::default();
        for (name, value) in desk.workbook().sliders(KEY, scene.params) {
            if let Some(slider) =
                panel.sliders.iter().find(|slider| scene.params[slider.param].name == name)
            {
                values[slider.param] = slider.span.snap(value);
            }
        }
        Self { timeline: fresh(values, seed), panel, last_pass: 0 }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let mut room = ui.max_rect().shrink(14.0);
        let panel_width = (0.29 * room.width()).clamp(300.0, 420.0);
        let panel = cut_right(&mut room, panel_width, 14.0);
        let frame = Frame::fit(SceneId::Game.info().field_size(self.timeline.values()), 0.0, room);
        let bindings = Bindings::of(desk.workbook());

        let field = ui.interact(frame.rect, ui.make_persistent_id("field"), Sense::click());
        field.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Playfield"));
        if let Some(action) = self.keyboard(ui, &field) {
            self.act(action, desk);
        }
        let (held, tapped) = ui.input(|input| bindings.read(input, Controls::Game));
        self.timeline.advance(ui.input(|input| input.stable_dt).into(), held, tapped, &BuiltIn);
        if self.stage() == Stage::Over {
            self.timeline.apply(Command::Pause, &BuiltIn);
        }

        let stage = self.stage();
        let world = self.timeline.main().state_at(self.timeline.tick(), &BuiltIn);
        let mut actions = Vec::new();
        if let State::Game(play) = &*world {
            screen::paint(ui, frame, &world, &self.timeline);
            screen::status(ui, frame.rect, &play.game);
            actions.extend(overlay::show(ui, frame.rect, stage, &play.game, &bindings));
        }
        actions.extend(self.panel.show(ui, panel, stage, &self.timeline));
        if stage == Stage::Playing || !actions.is_empty() {
            ui.request_repaint();
        }
        for action in actions {
            if matches!(action, Action::Go | Action::NewGame) {
                field.request_focus();
            }
            self.act(action, desk);
        }
    }

    fn stage(&self) -> Stage {
        let over =
            |state: &State| matches!(state, State::Game(play) if play.game.phase == Phase::Over);
        let (run, tick) = (self.timeline.main(), self.timeline.tick());
        match self.timeline.mode() {
            _ if tick == run.last() && over(&run.state_at(tick, &BuiltIn)) => Stage::Over,
            Mode::Paused if !self.timeline.flown() => Stage::Ready,
            Mode::Paused => Stage::Paused,
            Mode::Playing | Mode::Flying => Stage::Playing,
        }
    }

    /// The field has the keys unless something else has asked for them. Then the game pauses.
    fn keyboard(&mut self, ui: &Ui, field: &Response) -> Option<Action> {
        let pass = ui.cumulative_pass_nr();
        let stayed = std::mem::replace(&mut self.last_pass, pass) + 1 >= pass;
        let tabbing = ui.input(|input| input.key_pressed(Key::Tab));
        if Popup::is_any_open(ui) {
            field.surrender_focus();
        } else if field.clicked()
            || !stayed
            || (!tabbing && ui.memory(|memory| memory.focused().is_none()))
        {
            field.request_focus();
        }
        widgets::hold_arrows(ui, field, true);

        let listening = field.has_focus() && stayed;
        let any = |keys: &[Key]| {
            listening && ui.input(|input| keys.iter().any(|&key| struck(input, key)))
        };
        match self.stage() {
            Stage::Playing => (!listening || any(&[Key::P, Key::Escape]))
                .then_some(Action::Timeline(Command::Pause)),
            Stage::Ready => any(&[Key::Enter, Key::Space]).then_some(Action::Go),
            Stage::Paused => any(&[Key::Enter, Key::Space, Key::P]).then_some(Action::Go),
            // Not Space: whoever is still hammering it should get to see the score.
            Stage::Over => any(&[Key::Enter]).then_some(Action::Go),
        }
    }

    fn act(&mut self, action: Action, desk: &mut Desk) {
        match action {
            Action::Go if self.stage() != Stage::Over => {
                self.timeline.apply(Command::Fly, &BuiltIn);
            }
            Action::Go | Action::NewGame => {
                self.timeline = fresh(
                    self.timeline.values().to_vec(),
                    self.timeline.plan().seed.wrapping_add(1),
                );
                self.timeline.apply(Command::Fly, &BuiltIn);
            }
            Action::Timeline(command) => {
                let keep = matches!(command, Command::SetFromNow(_));
                self.timeline.apply(command, &BuiltIn);
                if keep {
                    let plan = self.timeline.plan();
                    desk.edit().set_sliders(
                        KEY,
                        plan.scene.info().params,
                        self.timeline.values(),
                        &plan.values,
                    );
                }
            }
        }
    }
}

/// A game that waits at tick 0.
fn fresh(values: Vec<f64>, seed: u64) -> Timeline {
    let plan = Plan {
        scene: SceneId::Game,
        values: SceneId::Game.info().defaults(),
        seed,
        ticks: 0,
        holds: Vec::new(),
        variants: vec![Variant::default()],
        slowdown: 1,
        timed: false,
    };
    Timeline::new(plan, values, &BuiltIn)
}
