//! The bar under a paused game. It leaves the field in plain view, to be studied.

use egui::accesskit::Role as Access;
use egui::{Align2, Rect, Ui, vec2};

use super::Action;
use crate::classroom::game_session::Session;
use crate::game::Cause;
use crate::physics::TICKS_PER_SECOND;
use crate::quantity::{SliderRange, number};
use crate::sim::{Command, Mode};
use crate::ui::fonts;
use crate::ui::input::touch;
use crate::ui::theme::{CONTROL, CONTROL_HEIGHT, palette};
use crate::ui::widgets::slider;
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
    ui.painter().galley(
        top.min,
        StyledText::default().add(0.0, &caption, fonts::bold(CONTROL - 0.5), palette.ink).fit(
            ui,
            top.width(),
            1,
        ),
        palette.ink,
    );
    widgets::name(ui, top, "caption", Access::Heading, || caption.clone());

    let mut rail = cut_top(&mut room, 22.0, 4.0);
    let behind = last.saturating_sub(tick) as f64 / TICKS_PER_SECOND as f64;
    let when =
        if tick >= last { "now".to_owned() } else { format!("{} s ago", number::fixed(behind, 1)) };
    ui.painter().text(
        cut_right(&mut rail, 78.0, 6.0).right_center(),
        Align2::RIGHT_CENTER,
        when,
        fonts::regular(CONTROL - 0.5),
        palette.muted,
    );
    let span = SliderRange { min: first as f64, max: last.max(first + 1) as f64, step: 1.0 };
    let scrubbed = slider::rail(ui, rail, "Rewind", span, tick as f64, palette.accent);
    let mut action = scrubbed.map(|tick| Action::Timeline(Command::Seek(tick as usize)));

    let ui = &mut widgets::row(ui, "buttons", cut_top(&mut room, CONTROL_HEIGHT, 0.0));
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 7.0;
    let mut offer =
        |clicked: bool, wanted: Action| action = clicked.then_some(wanted).or(action.take());
    offer(
        ui.add(widgets::primary(
            ui,
            if session.has_ended() { "Back to the end" } else { "Play on" },
        ))
        .clicked(),
        Action::Go,
    );
    let text = if rect.width() > 560.0 { "Play from here, for no high score" } else { "From here" };
    let branch =
        ui.add_enabled(tick < last, egui::Button::new(text)).accessible_name("Play from here");
    offer(
        branch.on_hover_text("A rewound game stays off the high scores").clicked(),
        Action::Branch,
    );
    if loss.is_some() {
        offer(ui.button("Why did I die?").clicked(), Action::ReplayLoss);
    }
    if !session.has_ended() {
        offer(ui.button("End game").clicked(), Action::End);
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
