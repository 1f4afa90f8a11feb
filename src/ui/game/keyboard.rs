//! What the keys do to the game, besides flying the ship.

use egui::{Key, Popup, Response, Ui};

use super::{Action, GameTab};
use crate::classroom::game_session::Stage;
use crate::sim::Command;
use crate::ui::input::presses::{self, struck};

impl GameTab {
    /// The field has the keys unless something else has asked for them. Then the game pauses.
    pub(super) fn keyboard(&mut self, ui: &Ui, field: &Response) -> Vec<Action> {
        let pass = ui.cumulative_pass_nr();
        let stayed = self.last_pass.replace(pass).is_some_and(|last| last + 1 >= pass);
        let tabbing = ui.input(|input| input.key_pressed(Key::Tab));
        if Popup::is_any_open(ui) || ui.memory(|memory| memory.top_modal_layer().is_some()) {
            field.surrender_focus();
        } else if field.clicked()
            || !stayed
            || (!tabbing && ui.memory(|memory| memory.focused().is_none()))
        {
            field.request_focus();
        }
        presses::hold_arrows(ui, field, true);

        let listening = field.has_focus() && stayed;
        let any = |keys: &[Key]| {
            listening && ui.input(|input| keys.iter().any(|&key| struck(input, key)))
        };
        let (stage, tick) = (self.session.stage(), self.session.timeline.tick());
        let scrub = ui.input(|input| {
            let step = if presses::shifted(input) { 1 } else { 6 };
            [Key::ArrowLeft, Key::ArrowRight].map(|key| step * input.num_presses(key))
        });
        self.scrubbing =
            stage == Stage::Paused && (self.scrubbing || any(&[Key::ArrowLeft, Key::ArrowRight]));
        let action = match stage {
            Stage::Playing => (!listening || any(&[Key::P, Key::Escape]))
                .then_some(Action::Timeline(Command::Pause)),
            Stage::Ready => any(&[Key::Enter, Key::Space]).then_some(Action::Go),
            Stage::Paused if any(&[Key::Enter, Key::Space, Key::P]) => Some(Action::Go),
            Stage::Paused if listening && self.scrubbing && scrub != [0, 0] => {
                Some(Action::Timeline(Command::Seek((tick + scrub[1]).saturating_sub(scrub[0]))))
            }
            Stage::Paused => None,
            // Not Space: whoever is still hammering it should get to see the score.
            Stage::Over => {
                (any(&[Key::Enter]) && self.session.unsigned.is_empty()).then_some(Action::Go)
            }
        };
        let toggled =
            ui.input(|input| struck(input, Key::F11)) || (self.full_screen && any(&[Key::Escape]));
        action.into_iter().chain(toggled.then_some(Action::FullScreen(!self.full_screen))).collect()
    }
}
