//! The game's field. Space is dark in either theme.

use egui::accesskit::Role as Access;
use egui::{Align2, Pos2, Rect, Ui, Vec2, vec2};
use glam::DVec2;
use rand::{RngExt as _, SeedableRng as _};

use crate::classroom::GameSettings;
use crate::classroom::game_session::{Session, Stage};
use crate::figure::{Field, Frame, Ink, Mark};
use crate::game::{Game, Phase, Player};
use crate::physics::TICKS_PER_SECOND;
use crate::sim::shape::{Canvas, View};
use crate::sim::{Timeline, outline};
use crate::ui::theme::{self, CONTROL, Palette, SMALL};
use crate::ui::widgets::StyledText;
use crate::ui::widgets::painter;
use crate::ui::{fonts, widgets};

pub const SPACE: &Palette = &Palette::DARK;
const STARS: usize = 70;
/// More lives than this are given as a number.
const MOST_LIFE_ICONS: u32 = 6;
const JOLT_TICKS: f32 = 18.0;

/// The constants that are shown. On the latest tick, they follow the sliders at once.
pub fn values(timeline: &Timeline) -> &[f64] {
    let (run, tick) = (timeline.main(), timeline.tick());
    if tick >= run.last() { timeline.values() } else { run.values_at(tick) }
}

/// On the start screen, the rocks are drawn as they would be after `attract_secs`.
pub fn paint(ui: &Ui, frame: Frame, session: &Session, settings: &GameSettings, attract_secs: f64) {
    let (world, timeline, stage) = (session.state(), &session.timeline, session.stage());
    let Some(world) = world else { return };
    let Some(game) = world.game() else { return };
    let space = theme::space(ui);
    widgets::boxed(ui, frame.rect, 8, space.field, space.border);
    let measure = painter::measure(ui);
    let mut field = Field::new(frame, &measure);
    let mut chance = rand_pcg::Pcg32::seed_from_u64(0);
    for _ in 0..STARS {
        let centre = frame.rect.lerp_inside(vec2(chance.random(), chance.random()));
        field.marks.push(Mark::disc(centre, 0.8, Ink::TEXT.faded(chance.random_range(0.1..0.45))));
    }

    let lively = !settings.reduced_motion && stage == Stage::Playing;
    let (shake, flash) = if lively { jolt(game) } else { (0.0, 0.0) };
    field.frame.inner = frame.inner.translate(shake * Vec2::angled(2.4 * game.tick as f32));
    field.marks.push(Mark::patch(frame.rect, 8, Ink::ALERT.faded(0.16 * flash)));
    // On a crowded field the halos would run together, and cost more than the rest of the frame.
    field.glow = [60, 120].into_iter().filter(|&most| game.player.rocks.len() <= most).count();

    let layers = [
        ("points", true),
        ("flicker", lively),
        ("x-ray", settings.x_ray),
        ("no-ship", stage == Stage::Ready),
    ];
    let layers =
        layers.into_iter().filter(|&(_, shown)| shown).map(|(layer, _)| layer.to_owned()).collect();
    let view = View { layers, velocity_scale: 24.0, ..View::default() };
    let drift = -attract_secs * TICKS_PER_SECOND as f64;
    let mut canvas = Canvas::new(&view, if stage == Stage::Ready { drift } else { timeline.lag() });
    world.draw(values(timeline), &mut canvas);
    canvas.shapes.iter().for_each(|shape| field.shape(shape, Into::into));
    painter::paint(ui, frame.rect, space, field.finish());

    if matches!(stage, Stage::Playing | Stage::Paused) {
        status(ui, frame.rect, game, session.unranked());
    }
}

/// How far the picture shakes, in points, and how bright the flash is, from 0 to 1.
fn jolt(game: &Game) -> (f32, f32) {
    let fading = |age: u32| (1.0 - age as f32 / JOLT_TICKS).max(0.0).powi(2);
    let wreck = if let Phase::Wrecked { age } = game.phase { fading(age) } else { 0.0 };
    let blasts =
        game.blasts.iter().map(|blast| (blast.radius as f32 / 16.0).min(3.0) * fading(blast.age));
    (blasts.fold(8.0 * wreck, f32::max), wreck)
}

/// Score, lives and wave.
fn status(ui: &Ui, field: Rect, game: &Game, unranked: Option<&str>) {
    let (painter, inside, player) = (ui.painter(), field.shrink2(vec2(20.0, 14.0)), &game.player);
    let score = StyledText::plain(&player.score.to_string(), 30.0, SPACE.ink);
    let score = score.paint(ui, inside, Align2::LEFT_TOP);
    lives(ui, score.left_bottom() + vec2(8.0, 15.0), player);

    let mut lines = vec![(format!("Wave {}", player.wave), CONTROL + 1.0)];
    if let Some(other) = &game.waiting {
        lines[0].0 = format!("Player {} · {}", player.number, lines[0].0);
        lines.push((format!("Player {} has {}", other.number, other.score), SMALL));
    }
    lines.extend(unranked.map(|why| (format!("{why}: no high score"), SMALL)));
    let mut at = inside.right_top() + vec2(0.0, 6.0);
    for (text, size) in &lines {
        at.y =
            painter.text(at, Align2::RIGHT_TOP, text, fonts::regular(*size), SPACE.muted).bottom()
                + 3.0;
    }
    widgets::name(ui, score, "status", Access::Label, || {
        let lines: Vec<&str> = lines.iter().map(|(text, _)| text.as_str()).collect();
        format!("Score {}, lives {}, {}", player.score, player.lives, lines.join(", "))
    });
}

fn lives(ui: &Ui, first: Pos2, player: &Player) {
    let icons = if player.lives > MOST_LIFE_ICONS { 1 } else { player.lives };
    let hull = outline::place(&outline::HULL, DVec2::ZERO, -std::f64::consts::FRAC_PI_2, 9.0);
    for life in 0..icons {
        let centre = first + vec2(22.0 * life as f32, 0.0);
        let points = hull.iter().map(|point| centre + vec2(point.x as f32, point.y as f32));
        ui.painter().add(egui::Shape::closed_line(points.collect(), (1.3, SPACE.ink)));
    }
    if icons < player.lives {
        let (text, font) = (format!("× {}", player.lives), fonts::regular(CONTROL));
        ui.painter().text(first + vec2(14.0, 0.0), Align2::LEFT_CENTER, text, font, SPACE.ink);
    }
}
