//! The bar along the bottom of a paused game. It leaves the field in plain view, to be studied.

use egui::accesskit::Role as Access;
use egui::{Align2, Rect, Ui, vec2};

use super::Action;
use super::screen::SPACE;
use super::session::Session;
use crate::game::Cause;
use crate::physics::TICKS_PER_SECOND;
use crate::quantity::{Span, number};
use crate::sim::Command;
use crate::ui::theme::{self, CONTROL, CONTROL_HEIGHT};
use crate::ui::widgets::{self, Line, cut_bottom, cut_right};
use crate::ui::{fonts, slider};

pub fn show(ui: &mut Ui, field: Rect, session: &Session) -> Option<Action> {
    let (timeline, ui) = (&session.timeline, &mut theme::in_space(ui, "rewind"));
    let (tick, ticks) = (timeline.tick(), timeline.ticks());
    let bar = cut_bottom(&mut field.shrink(8.0), 2.0 * CONTROL_HEIGHT + 10.0, 0.0);
    ui.painter().rect_filled(bar, 8, SPACE.card.gamma_multiply(0.85));
    let mut top = bar.shrink2(vec2(10.0, 4.0));
    let bottom = cut_bottom(&mut top, CONTROL_HEIGHT + 2.0, 0.0);

    let behind = (ticks.end() - tick) as f64 / TICKS_PER_SECOND as f64;
    let when = if tick == *ticks.end() {
        "now".to_owned()
    } else {
        format!("{} s ago", number::fixed(behind, 1))
    };
    ui.painter().text(
        cut_right(&mut top, 78.0, 6.0).right_center(),
        Align2::RIGHT_CENTER,
        when,
        fonts::regular(CONTROL - 0.5),
        SPACE.muted,
    );
    let span = Span {
        min: *ticks.start() as f64,
        max: (*ticks.end()).max(ticks.start() + 1) as f64,
        step: 1.0,
    };
    let mut action = slider::rail(ui, top, "Rewind", span, tick as f64, SPACE.accent)
        .map(|tick| Action::Timeline(Command::Seek(tick as usize)));

    let loss =
        session.latest().and_then(|game| game.last_loss).filter(|(when, _)| when > ticks.start());
    let mut buttons = widgets::row(ui, "buttons", bottom);
    if buttons
        .add(widgets::primary(
            &buttons,
            if tick == *ticks.end() { "Play on" } else { "Play on from here" },
        ))
        .clicked()
    {
        action = Some(Action::Go);
    }
    if loss.is_some() && buttons.button("Why did I die?").clicked() {
        action = Some(Action::ReplayLoss);
    }
    let constants = session.constants();
    if widgets::row_from_right(ui, "end", bottom).button("End game").clicked() {
        action = Some(Action::Choose(constants.preset, constants.players));
    }

    let caption = match loss {
        Some((moment, cause))
            if (1..=2 * TICKS_PER_SECOND).contains(&moment.saturating_sub(tick)) =>
        {
            format!("Paused. {}", foretell(cause))
        }
        _ => "Paused. ← and → look back and forth".to_owned(),
    };
    let galley = Line::default().add(0.0, &caption, fonts::bold(CONTROL), SPACE.ink).fit(
        ui,
        bar.width() - 20.0,
        2,
    );
    let rect =
        Rect::from_min_size(bar.left_top() + vec2(10.0, -galley.size().y - 8.0), galley.size());
    ui.painter().rect_filled(rect.expand2(vec2(8.0, 4.0)), 6, SPACE.card.gamma_multiply(0.85));
    ui.painter().galley(rect.min, galley, SPACE.ink);
    widgets::name(ui, rect, "caption", Access::Heading, || caption.clone());
    action
}

fn foretell(cause: Cause) -> &'static str {
    match cause {
        Cause::Rock { size: 3 } => "A large rock is about to hit the ship",
        Cause::Rock { size: 2 } => "A medium rock is about to hit the ship",
        Cause::Rock { .. } => "A small rock is about to hit the ship",
        Cause::Saucer => "The saucer is about to hit the ship",
        Cause::SaucerShot => "A saucer’s shot is about to hit the ship",
        Cause::Hyperspace => "This jump through hyperspace is about to go wrong",
    }
}
