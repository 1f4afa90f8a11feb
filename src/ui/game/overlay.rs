//! The words over the game's field: the start screen, the end, the high scores and the keys.

use egui::accesskit::Role as Access;
use egui::{Align2, Button, Rect, TextEdit, Ui, vec2};

use super::Action;
use super::screen::SPACE;
use crate::classroom::game_session::{Session, Stage};
use crate::classroom::{Computer, HighScore};
use crate::game::{Game, Phase, WRECK_TICKS};
use crate::keys::Key;
use crate::ui::fonts;
use crate::ui::input::bindings::Bindings;
use crate::ui::input::presses;
use crate::ui::input::touch;
use crate::ui::theme::{self, CONTROL, PROSE};
use crate::ui::widgets::{self, StyledText, cut_top};

const SCORE_ROW: f32 = 19.0;
const REST_SECS: f32 = 0.6;

pub fn show(
    ui: &mut Ui,
    field: Rect,
    session: &Session,
    computer: &Computer,
    bindings: &Bindings,
) -> Option<Action> {
    let (game, preset) = (session.latest()?, session.constants().preset);
    let (title, detail) = match session.stage() {
        Stage::Ready if session.unranked().is_some() => {
            ("Asteroids", format!("{}, your way", preset.title()))
        }
        Stage::Ready => ("Asteroids", format!("{}. {}", preset.title(), preset.about())),
        Stage::Over => ("Game over", result(game)),
        Stage::Playing | Stage::Paused => {
            announce(ui, field, game);
            keys(ui, field, bindings, false);
            return None;
        }
    };
    let ui = &mut theme::in_space(ui, "overlay");
    let dimming = if session.stage() == Stage::Over { 0.85 } else { 0.65 };
    ui.painter().rect_filled(field.expand(1.0), 8, SPACE.field.gamma_multiply(dimming));
    keys(ui, field, bindings, true);

    let size = (field.height() / 11.0).clamp(24.0, 56.0).round();
    let (scores, gap) = (computer.scores(preset), (field.height() / 40.0).clamp(4.0, 20.0));
    let table_height = scores.len().min(5) as f32 * SCORE_ROW;
    let height = 1.2 * size + 40.0 + table_height + 36.0 + 3.0 * gap;
    let mut room =
        Rect::from_center_size(field.center() - vec2(0.0, 16.0), vec2(field.width(), height));
    let heading = cut_top(&mut room, 1.2 * size, 0.0);
    let remark = session
        .unranked()
        .map(|why| format!("{why}, so this game stays off the high scores"))
        .unwrap_or_default();
    for (rect, text, font, colour) in [
        (heading, title, fonts::bold(size), SPACE.ink),
        (cut_top(&mut room, 22.0, 0.0), &detail, fonts::regular(PROSE - 1.0), SPACE.ink),
        (cut_top(&mut room, 18.0, gap), &remark, fonts::regular(CONTROL - 0.5), SPACE.muted),
    ] {
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, font, colour);
    }
    widgets::name(ui, heading, "title", Access::Heading, || format!("{title}. {detail}. {remark}"));
    let own = session.unsigned.first().map(|(_, entry)| entry);
    table(ui, cut_top(&mut room, table_height, 2.0 * gap), scores, own);

    let row = cut_top(&mut room, 36.0, 0.0);
    match session.unsigned.first() {
        Some((player, entry)) => initials(ui, row, entry, game.waiting.as_ref().map(|_| *player)),
        None => buttons(ui, row, session),
    }
}

fn result(game: &Game) -> String {
    match game.players()[..] {
        [one, two] if one.score == two.score => format!("A draw, at {} each", one.score),
        [one, two] => {
            let [winner, loser] = if one.score > two.score { [one, two] } else { [two, one] };
            format!("Player {} wins, by {} to {}", winner.number, winner.score, loser.score)
        }
        _ => format!("You scored {} and reached wave {}", game.player.score, game.player.wave),
    }
}

/// The next wave, or whose turn it is.
fn announce(ui: &Ui, field: Rect, game: &Game) {
    let text = match (game.phase, &game.waiting) {
        (Phase::Wrecked { age }, Some(other)) if age <= WRECK_TICKS && other.lives > 0 => {
            format!("Player {}, get ready", other.number)
        }
        _ if game.player.rocks.is_empty() && game.player.lives > 0 => {
            format!("Wave {}", game.player.wave + 1)
        }
        _ => return,
    };
    let at = field.lerp_inside(vec2(0.5, 0.3));
    ui.painter().text(at, Align2::CENTER_CENTER, text, fonts::regular(26.0), SPACE.muted);
}

/// Two columns of five.
fn table(ui: &Ui, rect: Rect, scores: &[HighScore], own: Option<&HighScore>) {
    for (index, entry) in scores.iter().enumerate() {
        let column = if scores.len() > 5 { (index / 5) as f32 - 0.5 } else { 0.0 };
        let centre =
            rect.center_top() + vec2(190.0 * column, SCORE_ROW * ((index % 5) as f32 + 0.5));
        let row = Rect::from_center_size(centre, vec2(150.0, SCORE_ROW));
        let colour = if own == Some(entry) { SPACE.accent } else { SPACE.ink };
        let initials: String = entry.initials.chars().take(3).collect();
        let font = egui::FontId::monospace(CONTROL + 0.5);
        let name = format!("{:>2}  {initials}", index + 1);
        ui.painter().text(row.left_center(), Align2::LEFT_CENTER, name, font.clone(), colour);
        ui.painter().text(row.right_center(), Align2::RIGHT_CENTER, entry.score, font, colour);
        widgets::name(ui, row, ("high score", index), Access::Label, || {
            format!("High score {}: {initials} {}", index + 1, entry.score)
        });
    }
}

fn initials(ui: &mut Ui, row: Rect, entry: &HighScore, player: Option<u32>) -> Option<Action> {
    let prompt = player.map_or("A high score! Your initials".to_owned(), |player| {
        format!("Player {player}, your initials")
    });
    let row = Rect::from_center_size(row.center(), vec2(310.0, row.height()));
    let ui = &mut widgets::row(ui, "initials", row);
    let (label, id) = (ui.label(prompt), ui.make_persistent_id(("entry", entry.id)));
    let Some(known) = ui.data(|data| data.get_temp::<String>(id)) else {
        if keys_have_rested(ui, id.with("rest")) {
            ui.data_mut(|data| data.insert_temp(id, String::new()));
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        ui.request_repaint();
        return None;
    };
    let mut text = known.clone();
    let edit = TextEdit::singleline(&mut text).id(id).char_limit(3).desired_width(60.0);
    ui.add(edit.align(Align2::CENTER_CENTER).return_key(None)).labelled_by(label.id);
    let text: String =
        text.to_uppercase().chars().filter(|c| c.is_alphanumeric()).take(3).collect();
    if ui.add(widgets::primary(ui, "Done")).clicked()
        || ui.input(|input| presses::struck(input, egui::Key::Enter))
    {
        ui.data_mut(|data| data.remove::<String>(id));
        return Some(Action::Signed(text));
    }
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    (text != known).then_some(Action::Sign(text))
}

/// Whether the player has let go of the keys, so that no last shot is taken for an initial.
fn keys_have_rested(ui: &Ui, id: egui::Id) -> bool {
    let busy = !presses::held(ui).is_empty() || ui.input(presses::any_key_struck);
    let elapsed_secs = ui.input(|input| input.stable_dt);
    ui.data_mut(|data| {
        let rest_secs: &mut f32 = data.get_temp_mut_or_default(id);
        *rest_secs = if busy { 0.0 } else { *rest_secs + elapsed_secs };
        *rest_secs > REST_SECS && std::mem::take(rest_secs) > 0.0
    })
}

fn buttons(ui: &mut Ui, row: Rect, session: &Session) -> Option<Action> {
    let over = session.stage() == Stage::Over;
    let has_a_loss = over && session.latest().is_some_and(|game| game.last_loss.is_some());
    let name = if over { "Play again" } else { "Start" };
    let key = if touch::is_in_use(ui) { "" } else { "  (Enter)" };
    let text = widgets::bold(format!("{name}{key}"), PROSE - 1.0).color(SPACE.on_accent);
    let at = |x: f32, width: f32| {
        Rect::from_center_size(row.center() + vec2(x, 0.0), vec2(width, row.height()))
    };
    let place = at(if has_a_loss { -78.0 } else { 0.0 }, 180.0);
    let go = ui.place(place, Button::new(text).fill(SPACE.accent));
    let go = go.accessible_name(name).clicked();
    let why = has_a_loss && ui.place(at(95.0, 146.0), Button::new("Why did I die?")).clicked();
    go.then_some(Action::Go).or(why.then_some(Action::ReplayLoss))
}

/// With `both`, each control's second key too.
fn keys(ui: &Ui, field: Rect, bindings: &Bindings, both: bool) {
    if touch::is_in_use(ui) {
        return;
    }
    let mut line = StyledText::default();
    let size = if field.width() < 600.0 { CONTROL - 1.5 } else { CONTROL };
    let controls = [
        (&[Key::LEFT, Key::RIGHT][..], "turn"),
        (&[Key::UP], "thrust"),
        (&[Key::FIRE], "fire"),
        (&[Key::DOWN], "hyperspace"),
    ];
    let caps = |keys: &[Key]| {
        let slot = |slot: usize| {
            keys.iter().map(|&key| bindings.cap(ui, key, slot)).collect::<Vec<_>>().join(" ")
        };
        if both { format!("{} or {}", slot(0), slot(1)) } else { slot(0) }
    };
    let controls = controls.map(|(keys, what)| (caps(keys), what));
    for (caps, what) in controls.into_iter().chain([("P".to_owned(), "pause and rewind")]) {
        let [caps, what] = [&caps, what].map(|text| text.replace(' ', "\u{a0}"));
        line = line.gap(10.0).and_plain(&caps, size, if both { SPACE.ink } else { SPACE.muted });
        line = line.and_plain(&format!("\u{a0}{what} "), size, SPACE.muted);
    }
    let galley = line.fit(ui, field.width() - 24.0, 2);
    let place =
        Align2::CENTER_BOTTOM.anchor_size(field.center_bottom() - vec2(0.0, 10.0), galley.size());
    // On the start screen the rocks pass behind it. In play, nothing may hide one.
    if both {
        ui.painter().rect_filled(place.expand(5.0), 6, SPACE.field);
    }
    ui.painter().galley(place.min, galley, SPACE.muted);
}
