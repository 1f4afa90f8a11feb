//! The game's field. Space is dark in either theme.

use egui::accesskit::Role as Access;
use egui::{Align2, Rect, Stroke, StrokeKind, Ui, vec2};
use glam::dvec2;
use rand::{RngExt as _, SeedableRng as _};

use crate::game::Game;
use crate::sim::shape::{Canvas, View};
use crate::sim::{State, Timeline, outline};
use crate::ui::field::{Easel, Frame};
use crate::ui::theme::{CONTROL, Palette};
use crate::ui::{fonts, widgets};

pub const SPACE: &Palette = &Palette::DARK;
const STARS: usize = 70;
/// More lives than this are given as a number.
const MOST_LIFE_ICONS: u32 = 6;

pub fn paint(ui: &Ui, frame: Frame, state: &State, timeline: &Timeline) {
    ui.painter().rect(
        frame.rect,
        8,
        SPACE.field,
        Stroke::new(1.0, SPACE.border),
        StrokeKind::Inside,
    );
    let mut easel = Easel::new(ui.painter(), frame, SPACE);
    let mut chance = rand_pcg::Pcg32::seed_from_u64(0);
    for _ in 0..STARS {
        let at = frame.rect.lerp_inside(vec2(chance.random(), chance.random()));
        easel.painter.circle_filled(
            at,
            0.8,
            SPACE.ink.gamma_multiply(chance.random_range(0.1..0.45)),
        );
    }

    let view = View::default();
    let mut canvas = Canvas::new(&view, timeline.lag());
    state.draw(timeline.main().values_at(timeline.tick()), &mut canvas);
    for shape in &canvas.shapes {
        easel.shape(shape, |role| SPACE.role(role));
    }
}

/// Score, lives and wave.
pub fn status(ui: &Ui, field: Rect, game: &Game) {
    let (painter, inside) = (ui.painter(), field.shrink2(vec2(22.0, 16.0)));
    let score = painter.text(
        inside.left_top(),
        Align2::LEFT_TOP,
        game.score,
        fonts::regular(30.0),
        SPACE.ink,
    );
    let wave = format!("Wave {}", game.wave);
    painter.text(
        inside.right_top() + vec2(0.0, 8.0),
        Align2::RIGHT_TOP,
        wave,
        fonts::regular(CONTROL + 1.0),
        SPACE.muted,
    );

    let icons = if game.lives > MOST_LIFE_ICONS { 1 } else { game.lives };
    let first = score.left_bottom() + vec2(8.0, 16.0);
    for life in 0..icons {
        let hull = outline::place(
            &outline::HULL,
            dvec2(22.0 * f64::from(life), 0.0),
            -std::f64::consts::FRAC_PI_2,
            9.0,
        );
        let points =
            hull.iter().map(|point| first + vec2(point.x as f32, point.y as f32)).collect();
        painter.add(egui::Shape::closed_line(points, Stroke::new(1.3, SPACE.ink)));
    }
    if icons < game.lives {
        painter.text(
            first + vec2(14.0, 0.0),
            Align2::LEFT_CENTER,
            format!("× {}", game.lives),
            fonts::regular(CONTROL),
            SPACE.ink,
        );
    }
    widgets::name(ui, score, "status", Access::Label, || {
        format!("Score {}, lives {}, wave {}", game.score, game.lives, game.wave)
    });
}
