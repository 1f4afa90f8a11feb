//! The bar under a paused game. It leaves the field in plain view, to be studied.

use egui::accesskit::Role as Access;
use egui::{Align2, Rect, Ui, vec2};

use super::Action;
use crate::classroom::game_session::Session;
use crate::game::Cause;
use crate::physics::TICKS_PER_SECOND;
use crate::quantity::number;
use crate::sim::Mode;
use crate::ui::input::touch;
use crate::ui::theme::{CONTROL, CONTROL_HEIGHT, palette};
use crate::ui::widgets::transport;
use crate::ui::widgets::{self, StyledText, cut_right, cut_top};

pub const HEIGHT: f32 = 88.0;

pub fn show(ui: &mut Ui, rect: Rect, session: &Session) -> Option<Action> {
    let (timeline, palette) = (&session.timeline, palette(ui));
    let (tick, first, last) = (timeline.tick(), timeline.main().first(), timeline.main().last());
    let mut room = widgets::card(ui, rect).expand2(vec2(4.0, 8.0));
    let loss =
        session.latest().and_then(|game| game.last_loss).filter(|&(moment, _)| moment > first);

    let lead = if timeline.mode() == Mode::Playing { "Replay." } else { "Paused." };
    let caption = match loss.map(|(moment, cause)| (moment.saturating_sub(tick), cause)) {
        Some((1, cause)) => format!("{lead} During the next tick, {}", happening(cause)),
        Some((ticks, cause)) if (2..=2 * TICKS_PER_SECOND).contains(&ticks) => {
            format!("{lead} In a moment, {}", happening(cause))
        }
        _ if touch::is_in_use(ui) => format!("{lead} Drag along the line to look back"),
        _ => format!("{lead} ← and → look back and forth"),
    };
    let top = cut_top(&mut room, 20.0, 0.0);
    StyledText::bold(&caption, CONTROL - 0.5, palette.ink).paint(ui, top, Align2::LEFT_TOP);
    widgets::name(ui, top, "caption", Access::Heading, || caption.clone());

    let mut rail = cut_top(&mut room, 22.0, 4.0);
    let behind = last.saturating_sub(tick) as f64 / TICKS_PER_SECOND as f64;
    let when =
        if tick >= last { "now".to_owned() } else { format!("{} s ago", number::fixed(behind, 1)) };
    let readout = cut_right(&mut rail, 78.0, 6.0);
    StyledText::plain(&when, CONTROL - 0.5, palette.muted).paint(ui, readout, Align2::RIGHT_CENTER);
    let mut action = transport::rail(ui, rail, "Rewind", first..=last, tick).map(Action::Timeline);

    let ui = &mut widgets::row(ui, "buttons", cut_top(&mut room, CONTROL_HEIGHT, 0.0));
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 7.0;
    let mut offer = |button: egui::Response, wanted: Action| {
        if button.clicked() {
            action = Some(wanted);
        }
    };
    let text = if session.has_ended() { "Back to the end" } else { "Play on" };
    offer(ui.add(widgets::primary(ui, text)), Action::Go);
    let text = if rect.width() > 560.0 { "Play from here, for no high score" } else { "From here" };
    let branch =
        ui.add_enabled(tick < last, egui::Button::new(text)).accessible_name("Play from here");
    offer(branch.on_hover_text("A rewound game stays off the high scores"), Action::Branch);
    if loss.is_some() {
        offer(ui.button("Why did I die?"), Action::ReplayLoss);
    }
    if !session.has_ended() {
        offer(ui.button("End game"), Action::End);
    }
    action
}

fn happening(cause: Cause) -> &'static str {
    match cause {
        Cause::Rock { size: 3 } => "a large rock touches the ship",
        Cause::Rock { size: 2 } => "a medium rock touches the ship",
        Cause::Rock { .. } => "a small rock touches the ship",
        Cause::Saucer => "the saucer touches the ship",
        Cause::SaucerShot => "a saucer’s shot touches the ship",
        Cause::Hyperspace => "the jump fails, as up to 1 in 4 do",
    }
}
