//! What the keys do while a lab's field has the focus.

use egui::{InputState, Key};

use super::transport;
use crate::game::Keys;
use crate::sim::{Command, Controls, Mode, Timeline};
use crate::ui::widgets::struck;

/// `tapped` holds only the keys that `controls` uses.
pub fn commands(
    input: &InputState,
    controls: Controls,
    tapped: Keys,
    timeline: &Timeline,
) -> Vec<Command> {
    let ended =
        timeline.tick() == *timeline.ticks().end() && timeline.tick() >= timeline.plan().ticks;
    if struck(input, Key::Enter) {
        return vec![Command::Restart];
    }
    if tapped != Keys::NONE {
        return match timeline.mode() {
            Mode::Flying => vec![],
            // A key that comes just too late must not wipe out the attempt.
            _ if ended && timeline.flown() && timeline.plan().timed => vec![],
            // After the script, the learner gets a fresh start rather than its leavings.
            _ if ended && !timeline.flown() => vec![Command::Seek(0), Command::Fly],
            // A demonstration is no game to take over halfway.
            _ if !timeline.flown() && (timeline.plan().timed || controls == Controls::Paddles) => {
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
