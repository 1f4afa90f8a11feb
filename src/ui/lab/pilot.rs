//! A lab's clock, and what the keys do while its field has the focus.

use egui::{InputState, Key, Ui};

use super::LabView;
use super::parts::Playfield;
use crate::keys::Keys;
use crate::sim::{Command, Controls, Mode, Timeline};
use crate::ui::input::bindings::Bindings;
use crate::ui::input::presses::struck;
use crate::ui::widgets::transport;

impl LabView {
    /// Plays once on first sight, takes the keys if the field has the focus and `controls` are
    /// given, and runs the clock.
    pub(super) fn pass_time(
        &mut self,
        ui: &Ui,
        Playfield { response: field, room, .. }: &Playfield,
        bindings: &Bindings,
        controls: Option<Controls>,
    ) {
        let pass = ui.cumulative_pass_nr();
        let in_view = ui.clip_rect().intersect(field.rect).height() >= 0.6 * field.rect.height();
        let stayed = self.last_seen.is_some_and(|seen| seen + 1 >= pass);
        let mut commands = Vec::new();
        if self.timeline.mode() == Mode::Flying && !(field.has_focus() && in_view && stayed) {
            commands.push(Command::Pause);
        }
        // A challenge that is to be flown waits for its pilot.
        let waits = self.timeline.plan().is_timed() && controls != Some(Controls::None);
        if in_view && self.last_seen.replace(pass).is_none() && !waits {
            commands.push(Command::Play);
        }
        let (held, tapped) = bindings.read(ui, *room, controls.unwrap_or(Controls::None));
        if let Some(controls) = controls
            && field.has_focus()
            && in_view
        {
            commands
                .extend(ui.input(|input| key_commands(input, controls, tapped, &self.timeline)));
        }
        commands.into_iter().for_each(|command| self.timeline.apply(command));
        if in_view && self.timeline.mode() != Mode::Paused {
            self.timeline.advance(ui.input(|input| input.stable_dt).into(), held, tapped, |_| {});
            ui.request_repaint();
        }
    }
}

/// `tapped` holds only the keys that `controls` uses.
fn key_commands(
    input: &InputState,
    controls: Controls,
    tapped: Keys,
    timeline: &Timeline,
) -> Vec<Command> {
    let ended = timeline.tick() == *timeline.ticks().end()
        && timeline.tick() >= timeline.main().end(timeline.plan().ticks);
    if struck(input, Key::Enter) && tapped == Keys::NONE {
        return vec![Command::Restart];
    }
    if tapped != Keys::NONE {
        return match timeline.mode() {
            Mode::Flying => vec![],
            // A key that comes just too late must not wipe out the attempt.
            _ if ended && timeline.flown() && timeline.plan().is_timed() => vec![],
            // After the script, the learner gets a fresh start rather than its leavings.
            _ if ended && !timeline.flown() => vec![Command::Seek(0), Command::Fly],
            // A demonstration is no game to take over halfway.
            _ if !timeline.flown()
                && (timeline.plan().is_timed() || controls == Controls::Paddles) =>
            {
                vec![Command::Seek(0), Command::Fly]
            }
            _ => vec![Command::Fly],
        };
    }
    if struck(input, Key::Space) || struck(input, Key::P) {
        return vec![transport::play_or_pause(timeline)];
    }
    let (back, on) = (input.num_presses(Key::ArrowLeft), input.num_presses(Key::ArrowRight));
    let stepped = controls == Controls::None && back + on > 0;
    Vec::from_iter(stepped.then(|| Command::Seek((timeline.tick() + on).saturating_sub(back))))
}
