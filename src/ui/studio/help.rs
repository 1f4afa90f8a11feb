//! All the names of a program, on one panel.

use egui::{FontId, RichText, Ui};

use crate::ui::theme::{CONTROL, SMALL};
use crate::ui::widgets;

const GROUPS: [(&str, &[(&str, &str)]); 4] = [
    (
        "A PROGRAM",
        &[
            ("def update():", "Changes the variables, 60 times a second"),
            ("def draw():", "Shows them, after each update"),
            ("SPEED = 3", "A name in capitals gets a slider"),
            ("WIDTH, HEIGHT", "The field: 800 by 600, with y downward"),
            ("stop(message)", "Ends the game"),
        ],
    ),
    (
        "INPUT",
        &[
            ("key(\"left\")", "While held. Arrows, \"space\", letters, digits"),
            ("pressed(\"space\")", "On the tick on which it goes down"),
            ("mouse(), clicked()", "Where it is, and whether it was just clicked"),
        ],
    ),
    (
        "DRAWING",
        &[
            ("circle(centre, radius, colour)", "A point is [x, y]"),
            ("rect(corner, size, colour)", "A colour is \"orange\" or \"#f80\", or left out"),
            ("polygon(points, colour)", "fill=False or width=3 gives an outline"),
            ("line(a, b, colour)", ""),
            ("arrow(start, vector, colour, label)", ""),
            ("text(words, pos, colour, size)", ""),
            ("background(colour)", ""),
        ],
    ),
    (
        "FROM THE GAME",
        &[
            ("sprite(name, pos, angle, radius)", "ship, rock, saucer, shot, explosion"),
            ("sound(name)", "shot, explosion, thrust, bounce, jump, bonus"),
        ],
    ),
];

pub fn show(ui: &mut Ui) {
    let code = |text: &str| RichText::new(text).font(FontId::monospace(SMALL));
    let is_wide = ui.available_width() >= 500.0;
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.spacing_mut().interact_size.y = 16.0;
    for (title, names) in GROUPS {
        widgets::kicker(ui, title);
        for (name, meaning) in names {
            ui.horizontal_wrapped(|ui| {
                let width = ui.label(code(name)).rect.width();
                ui.add_space(if is_wide { 226.0 - width } else { 0.0 }.max(0.0));
                ui.weak(RichText::new(*meaning).size(CONTROL - 1.0));
            });
        }
        ui.add_space(3.0);
    }
    let rules = crate::python::rules::RULES
        .map(|rule| format!("{}({})", rule.name, rule.args.join(",\u{a0}")));
    widgets::kicker(ui, "THE RULES");
    ui.label(code(&rules.join("  ")));
    ui.weak("You can import math, random and simplegui. Ctrl+Enter plays, and Ctrl+/ makes lines into comments.");
}
