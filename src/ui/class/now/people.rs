//! Who may need the teacher, and everyone.

use egui::accesskit::Role as Access;
use egui::{Align2, Rect, Sense, Sides, Ui, vec2};

use super::topic::{Topic, place_title};
use crate::classroom::live::protocol::Command;
use crate::classroom::live::{Need, Teacher};
use crate::quantity::Role;
use crate::ui::class::Class;
use crate::ui::theme::{CONTROL, SMALL, TINY, palette};
use crate::ui::widgets::{self, StyledText};

const MOST_NEEDS: usize = 6;
const TILE: egui::Vec2 = vec2(112.0, 42.0);
const GAP: f32 = 6.0;
/// Narrower than this, a call for help has room for one button.
const ROOMY: f32 = 330.0;

/// Gives the hand-in that was chosen.
pub fn show(
    ui: &mut Ui,
    class: &Class,
    teacher: &Teacher,
    topic: Option<Topic<'_>>,
) -> Option<usize> {
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    caption(ui, "MAY NEED YOU", "");
    let claims = claims(ui, class, teacher);
    let seats = teacher.seats.iter().enumerate();
    let mut needs: Vec<(usize, Need)> =
        seats.filter_map(|(index, seat)| Some((index, seat.need()?))).collect();
    needs.sort_by_key(|(_, need)| need.rank());
    let (mut chosen, is_roomy) = (None, ui.available_width() >= ROOMY);
    for (index, need) in needs.iter().take(MOST_NEEDS) {
        let (name, seat) = (class.name(*index), &teacher.seats[*index]);
        let place = place_title(seat.place.as_deref().unwrap_or_default(), &class.syllabus.course);
        let words = match need {
            Need::Asked { minutes: 0 } => format!("Asked for help just now · {place}"),
            Need::Asked { minutes } => format!("Asked for help {minutes} min ago · {place}"),
            Need::SameMistake { minutes, words } => {
                format!("Same mistake for {minutes} min: {}", words.replace('`', ""))
            }
            Need::Quiet { minutes } => {
                format!("Still at {place}, and nothing new for {minutes} min")
            }
        };
        notice(ui, seat.number, &name, &words, |ui| {
            if ui.button("Open").accessible_name(format!("Open {name}")).clicked() {
                chosen = Some(*index);
            }
            if is_roomy
                && seat.wants_help()
                && ui.button("Done").accessible_name(format!("{name} has been helped")).clicked()
            {
                teacher.command(Command::Helped { seat: seat.number });
            }
        });
    }
    match needs.len() {
        0 if claims == 0 => drop(ui.weak("Nobody just now.")),
        count if count > MOST_NEEDS => drop(ui.weak(format!("And {} more.", count - MOST_NEEDS))),
        _ => {}
    }
    ui.add_space(6.0);
    let key =
        topic.and_then(Topic::verb).map(|verb| format!("✓ {}", verb.replacen("have", "has", 1)));
    caption(ui, "EVERYONE", &key.unwrap_or_default());
    if class.hand_ins.is_empty() {
        ui.weak("Learners appear here as they join.");
    }
    chosen.or(tiles(ui, class, teacher, topic))
}

fn caption(ui: &mut Ui, title: &str, rest: &str) {
    let title = StyledText::bold(title, TINY, palette(ui).accent).gap(8.0);
    title.and_plain(rest, SMALL, palette(ui).muted).show(ui, 1);
}

/// `buttons` run from the right.
fn notice(
    ui: &mut Ui,
    salt: impl egui::AsIdSalt,
    name: &str,
    words: &str,
    buttons: impl FnOnce(&mut Ui),
) {
    let palette = palette(ui);
    let text = |ui: &mut Ui| {
        let name = StyledText::bold(name, CONTROL, palette.ink);
        name.and_plain(&format!("\n{words}"), CONTROL - 0.5, palette.ink).show(ui, 5);
    };
    let sides = |ui: &mut Ui| {
        Sides::new().shrink_left().wrap().show(ui, text, buttons);
    };
    let fill = palette.card.lerp_to_gamma(palette.marker, 0.22);
    ui.push_id(salt, |ui| widgets::tinted(ui, fill, sides));
}

/// Those who ask for a name that is taken. Gives how many there are.
fn claims(ui: &mut Ui, class: &Class, teacher: &Teacher) -> usize {
    let mut count = 0;
    let mut ask = |seat: usize, name: &str, what: &str, claims: &[String]| {
        for claim in claims {
            count += 1;
            let words = format!("{name} {what}. Agree if {name}’s screen shows {claim}.");
            notice(ui, (seat, claim), name, &words, |ui| {
                for (text, is_agreed) in [("No", false), ("Agree", true)] {
                    if ui.button(text).clicked() {
                        teacher.command(Command::Claim { seat, claim: claim.clone(), is_agreed });
                    }
                }
            });
        }
    };
    for (index, seat) in
        teacher.seats.iter().enumerate().filter(|(_, seat)| !seat.claims.is_empty())
    {
        let what = match seat.place {
            Some(_) => "is here already, and someone else asks for their work",
            None => "asks for their work on another machine",
        };
        ask(seat.number, &class.name(index), what, &seat.claims);
    }
    for (seat, name, claims) in &teacher.returning {
        let name = if class.anonymous { "Someone" } else { name };
        ask(*seat, name, "was removed, and asks to come back", claims);
    }
    count
}

fn tiles(ui: &mut Ui, class: &Class, teacher: &Teacher, topic: Option<Topic<'_>>) -> Option<usize> {
    let (palette, width) = (palette(ui), ui.available_width());
    let columns = (((width + GAP) / (TILE.x + GAP)) as usize).max(1);
    let pitch = vec2((width + GAP) / columns as f32, TILE.y + GAP);
    let (_, area) =
        ui.allocate_space(vec2(width, pitch.y * teacher.seats.len().div_ceil(columns) as f32));
    let mut chosen = None;
    for (index, seat) in teacher.seats.iter().enumerate() {
        let corner = area.min + pitch * vec2((index % columns) as f32, (index / columns) as f32);
        let rect = Rect::from_min_size(corner, pitch - vec2(GAP, GAP));
        // The next row is laid out too, so that Tab can reach it.
        if !ui.clip_rect().expand(pitch.y).intersects(rect) {
            continue;
        }
        let is_done =
            topic.is_some_and(|topic| topic.is_done(&class.hand_ins[index], &teacher.room));
        let name = class.name(index);
        let place = seat
            .place
            .as_ref()
            .map_or("Not here".to_owned(), |place| place_title(place, &class.syllabus.course));
        let response =
            ui.interact(rect, ui.make_persistent_id(("tile", seat.number)), Sense::click());
        let state = if is_done { ", done" } else { "" };
        widgets::describe(&response, Access::Button, &name, || format!("{place}{state}"));
        let good = palette.role(Role::Speed);
        let ink = if seat.place.is_some() { palette.ink } else { palette.muted };
        let fill = match (is_done, &seat.place) {
            (true, _) => palette.card.lerp_to_gamma(good, 0.12),
            (false, Some(_)) => palette.card,
            (false, None) => palette.page,
        };
        let outline = if response.hovered() { palette.muted } else { palette.border };
        widgets::boxed(ui, rect, 6, fill, outline);
        let inside = rect.shrink2(vec2(9.0, 4.0));
        let words = inside.with_max_x(inside.right() - 12.0);
        StyledText::plain(&name, CONTROL, ink).paint(ui, words, Align2::LEFT_TOP);
        let below = words.with_min_y(rect.top() + 22.0);
        StyledText::plain(&place, SMALL - 0.5, palette.muted).paint(ui, below, Align2::LEFT_TOP);
        if is_done {
            StyledText::bold("✓", CONTROL, good).paint(ui, inside, Align2::RIGHT_TOP);
        }
        chosen = chosen.or(widgets::pressable(ui, response, 6).clicked().then_some(index));
    }
    chosen
}
