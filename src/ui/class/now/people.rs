//! Who may need the teacher, and everyone.

use egui::accesskit::Role as Access;
use egui::{
    Align2, CursorIcon, Frame, Margin, Rect, RichText, Sense, Sides, Stroke, StrokeKind, Ui,
    WidgetInfo, vec2,
};

use super::topic::{Topic, place_title};
use crate::classroom::live::protocol::Command;
use crate::classroom::live::{Need, Teacher};
use crate::quantity::Role;
use crate::ui::class::Class;
use crate::ui::fonts;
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
    let mut needs: Vec<(usize, Need)> = teacher
        .seats
        .iter()
        .enumerate()
        .filter_map(|(index, seat)| Some((index, seat.need()?)))
        .collect();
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
            chosen = chosen.or(ui
                .button("Open")
                .accessible_name(format!("Open {name}"))
                .clicked()
                .then_some(*index));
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
    let verb = topic.and_then(Topic::verb);
    caption(
        ui,
        "EVERYONE",
        &verb.map(|verb| format!("✓ {}", verb.replacen("have", "has", 1))).unwrap_or_default(),
    );
    if class.hand_ins.is_empty() {
        ui.weak("Learners appear here as they join.");
    }
    chosen.or(tiles(ui, class, teacher, topic))
}

fn caption(ui: &mut Ui, title: &str, rest: &str) {
    let mut line = StyledText::default();
    line.add(0.0, title, fonts::bold(TINY), palette(ui).accent).add(
        8.0,
        rest,
        fonts::regular(SMALL),
        palette(ui).muted,
    );
    ui.label(line.fit(ui, ui.available_width(), 1));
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
    let frame = Frame::new()
        .fill(palette.card.lerp_to_gamma(palette.marker, 0.22))
        .corner_radius(6)
        .inner_margin(Margin::symmetric(11, 7));
    let text = |ui: &mut Ui| {
        let mut lines = StyledText::default();
        lines.add(0.0, name, fonts::bold(CONTROL), palette.ink).add(
            0.0,
            &format!("\n{words}"),
            fonts::regular(CONTROL - 0.5),
            palette.ink,
        );
        ui.label(lines.fit(ui, ui.available_width(), 5));
    };
    ui.push_id(salt, |ui| {
        frame.show(ui, |ui| Sides::new().shrink_left().wrap().show(ui, text, buttons))
    });
}

/// Those who ask for a name that is taken. Gives how many there are.
fn claims(ui: &mut Ui, class: &Class, teacher: &Teacher) -> usize {
    let seated = teacher.seats.iter().enumerate().filter(|(_, seat)| !seat.claims.is_empty()).map(
        |(index, seat)| {
            let warning = if seat.place.is_some() {
                "is here already, and someone else asks for their work"
            } else {
                "asks for their work on another machine"
            };
            (seat.number, class.name(index), warning, &seat.claims)
        },
    );
    let removed = teacher.returning.iter().map(|(seat, name, claims)| {
        (
            *seat,
            if class.anonymous { "Someone".to_owned() } else { name.clone() },
            "was removed, and asks to come back",
            claims,
        )
    });
    let mut count = 0;
    for (seat, name, what, claims) in seated.chain(removed) {
        for claim in claims {
            count += 1;
            notice(
                ui,
                (seat, claim),
                &name,
                &format!("{name} {what}. Agree if {name}’s screen shows {claim}."),
                |ui| {
                    for (text, is_agreed) in [("No", false), ("Agree", true)] {
                        if ui.button(RichText::new(text)).clicked() {
                            teacher.command(Command::Claim {
                                seat,
                                claim: claim.clone(),
                                is_agreed,
                            });
                        }
                    }
                },
            );
        }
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
        let (name, place) = (
            class.name(index),
            seat.place
                .as_ref()
                .map_or("Not here".to_owned(), |place| place_title(place, &class.syllabus.course)),
        );
        let response =
            ui.interact(rect, ui.make_persistent_id(("tile", seat.number)), Sense::click());
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(format!("{place}{}", if is_done { ", done" } else { "" })),
            ..WidgetInfo::labeled(Access::Button, true, &name)
        });
        let (good, ink) = (
            palette.role(Role::Speed),
            if seat.place.is_some() { palette.ink } else { palette.muted },
        );
        let fill = match (is_done, &seat.place) {
            (true, _) => palette.card.lerp_to_gamma(good, 0.12),
            (false, Some(_)) => palette.card,
            (false, None) => palette.page,
        };
        let outline =
            Stroke::new(1.0, if response.hovered() { palette.muted } else { palette.border });
        ui.painter().rect(rect, 6, fill, outline, StrokeKind::Inside);
        for (text, size, colour, top) in
            [(&name, CONTROL, ink, 4.0), (&place, SMALL - 0.5, palette.muted, 22.0)]
        {
            let galley = StyledText::default().add(0.0, text, fonts::regular(size), colour).fit(
                ui,
                rect.width() - 30.0,
                1,
            );
            ui.painter().galley(rect.min + vec2(9.0, top), galley, colour);
        }
        if is_done {
            ui.painter().text(
                rect.right_top() + vec2(-8.0, 4.0),
                Align2::RIGHT_TOP,
                "✓",
                fonts::bold(CONTROL),
                good,
            );
        }
        widgets::focus_ring(ui, &response, 6);
        chosen = chosen
            .or(response.on_hover_cursor(CursorIcon::PointingHand).clicked().then_some(index));
    }
    chosen
}
