//! The words over the game's field: the start screen, the pause, the end, and the keys.

use egui::accesskit::Role as Access;
use egui::{Align2, Button, Rect, RichText, Ui, vec2};

use super::screen::SPACE;
use super::{Action, Stage};
use crate::game::{Game, Key};
use crate::ui::bindings::Bindings;
use crate::ui::fonts;
use crate::ui::theme::{CONTROL, PROSE};
use crate::ui::widgets::{self, Line};

pub fn show(
    ui: &mut Ui,
    field: Rect,
    stage: Stage,
    game: &Game,
    bindings: &Bindings,
) -> Option<Action> {
    let (title, detail, button) = match stage {
        Stage::Playing => {
            if game.rocks.is_empty() && game.lives > 0 {
                let at = field.lerp_inside(vec2(0.5, 0.3));
                ui.painter().text(
                    at,
                    Align2::CENTER_CENTER,
                    format!("Wave {}", game.wave + 1),
                    fonts::regular(26.0),
                    SPACE.muted,
                );
            }
            keys(ui, field, bindings, false);
            return None;
        }
        Stage::Ready => {
            ("Asteroids", "Break every rock, and let none touch you".to_owned(), "Start")
        }
        Stage::Paused => ("Paused", "Drag on the plots to look back".to_owned(), "Play on"),
        Stage::Over => (
            "Game over",
            format!("You scored {} and reached wave {}", game.score, game.wave),
            "Play again",
        ),
    };
    // A pause leaves the field in plain view, to be studied.
    let paused = stage == Stage::Paused;
    ui.painter().rect_filled(field, 8, SPACE.field.gamma_multiply(if paused { 0.0 } else { 0.6 }));
    let size = if paused { 26.0 } else { (field.width() / 15.0).round().min(56.0) };
    let top = if paused {
        field.center_top() + vec2(0.0, 48.0)
    } else {
        field.lerp_inside(vec2(0.5, 0.3))
    };
    let heading =
        ui.painter().text(top, Align2::CENTER_BOTTOM, title, fonts::bold(size), SPACE.ink);
    let line = ui.painter().text(
        top + vec2(0.0, 4.0),
        Align2::CENTER_TOP,
        &detail,
        fonts::regular(PROSE - 1.0),
        SPACE.muted,
    );
    widgets::name(ui, heading, "overlay", Access::Heading, || format!("{title}. {detail}"));
    keys(ui, field, bindings, true);

    let centre = if paused {
        line.center_bottom() + vec2(0.0, 28.0)
    } else {
        field.lerp_inside(vec2(0.5, 0.68))
    };
    let text = RichText::new(format!("{button}  (Enter)"))
        .font(fonts::bold(PROSE - 1.0))
        .color(SPACE.on_accent);
    let response = ui.place(
        Rect::from_center_size(centre, vec2(180.0, 36.0)),
        Button::new(text).fill(SPACE.accent),
    );
    response.accessible_name(button).clicked().then_some(Action::Go)
}

fn keys(ui: &Ui, field: Rect, bindings: &Bindings, both: bool) {
    let mut line = Line::default();
    let font = fonts::regular(if field.width() < 600.0 { CONTROL - 1.5 } else { CONTROL });
    for (keys, what) in
        [(&[Key::Left, Key::Right][..], "turn"), (&[Key::Up], "thrust"), (&[Key::Fire], "fire")]
    {
        let caps = |slot: usize| {
            keys.iter().map(|&key| bindings.cap(key, slot)).collect::<Vec<_>>().join(" ")
        };
        let caps = if both { format!("{} or {}", caps(0), caps(1)) } else { caps(0) };
        line.add(18.0, &caps, font.clone(), if both { SPACE.ink } else { SPACE.muted }).add(
            5.0,
            what,
            font.clone(),
            SPACE.muted,
        );
    }
    line.add(18.0, "P", font.clone(), if both { SPACE.ink } else { SPACE.muted }).add(
        5.0,
        "pause",
        font,
        SPACE.muted,
    );
    let galley = line.fit(ui, field.width() - 16.0, 2);
    ui.painter().galley(
        field.center_bottom() - galley.size() * vec2(0.5, 1.0) - vec2(0.0, 12.0),
        galley,
        SPACE.muted,
    );
}
