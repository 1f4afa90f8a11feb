use egui::{Button, Rect, Ui, vec2};

use super::table::Table;
use crate::game::Key;
use crate::lesson::Lab;
use crate::sim::{Command, Controls, Mode, Timeline};
use crate::ui::bindings::Bindings;
use crate::ui::context::Context;
use crate::ui::theme::{CONTROL, CONTROL_HEIGHT, TINY, palette};
use crate::ui::widgets::{self, Line, cut_bottom, cut_top};
use crate::ui::{fonts, my_rules};

/// Narrower than each of these, the hint goes under the title, the buttons go under both, and the
/// buttons take two rows.
const BREAKS: [f32; 3] = [1000.0, 660.0, 470.0];
const HINT_HEIGHT: f32 = 18.0;
const ROW: f32 = CONTROL_HEIGHT + 6.0;

pub fn height(lab: &Lab, width: f32) -> f32 {
    let hinted = !lab.hint.is_empty() || lab.controls() != Controls::None;
    let [hint, buttons, more] = BREAKS.map(|least| f32::from(width < least));
    CONTROL_HEIGHT + (hint + more) * f32::from(hinted) * HINT_HEIGHT + (buttons + more) * ROW
}

/// A lab's title, its hint and the buttons that act on all of it.
pub struct Header<'a> {
    /// Its name in the workbook.
    pub key: &'a str,
    pub lab: &'a Lab,
    pub timeline: &'a Timeline,
    pub bindings: &'a Bindings,
    pub veiled: bool,
}

impl Header<'_> {
    pub fn show(
        &self,
        ui: &mut Ui,
        mut rect: Rect,
        (table, maximised): (&mut Option<Table>, &mut bool),
        context: &mut Context,
    ) -> Vec<Command> {
        let mut commands = Vec::new();
        let (palette, timeline) = (palette(ui), self.timeline);
        let mut top = cut_top(&mut rect, CONTROL_HEIGHT, 0.0);
        let [second_row, own_row] = [BREAKS[2], BREAKS[1]].map(|least| {
            (rect.width() < least).then(|| cut_bottom(&mut rect, CONTROL_HEIGHT, 6.0))
        });

        let mut buttons = widgets::row_from_right(ui, "buttons", own_row.unwrap_or(top));
        buttons.spacing_mut().item_spacing.x = 6.0;
        *maximised ^=
            buttons.button(if *maximised { "Back to lesson" } else { "Maximise" }).clicked();
        let tabulate =
            buttons.add_enabled(!self.veiled, Button::new("Table").selected(table.is_some()));
        if tabulate.on_hover_text("Show the run as numbers, and save it as CSV").clicked() {
            *table = table.is_none().then(Table::default);
        }
        if buttons
            .button("Share")
            .on_hover_text("Copy a link to this lab, with its sliders as they are")
            .clicked()
        {
            context.share(self.key.to_owned(), timeline);
        }
        if let Some(row) = second_row {
            buttons = widgets::row_from_right(ui, "more buttons", row);
            buttons.spacing_mut().item_spacing.x = 6.0;
        }
        if self.veiled {
            buttons.disable();
        }
        let (text, command) = if timeline.pinned().is_some() {
            ("Unpin", Command::Unpin)
        } else {
            ("Pin run", Command::Pin)
        };
        let pin = buttons.add(Button::new(text).selected(timeline.pinned().is_some()));
        if pin.on_hover_text("Keep this run in grey, to compare with the next").clicked() {
            commands.push(command);
        }
        if self.lab.my_rules {
            my_rules::switch(&mut buttons, context, true);
        }
        let changed = timeline.flown() || timeline.values() != self.lab.plan.values;
        if changed
            && buttons
                .button("Reset lab")
                .on_hover_text("Put everything back as the lesson had it")
                .clicked()
        {
            commands.push(Command::Reset);
        }

        let mut title = Line::default();
        title
            .add(
                0.0,
                if self.lab.challenge.is_some() { "CHALLENGE" } else { "LAB" },
                fonts::bold(TINY),
                palette.accent,
            )
            .add(8.0, &self.lab.title, fonts::bold(CONTROL + 1.0), palette.ink);
        let mut below = Line::default();
        let hint = if rect.height() > 1.0 { &mut below } else { &mut title };
        hint.add(10.0, &self.hint(), fonts::regular(CONTROL - 0.5), palette.muted);
        if own_row.is_none() {
            top.max.x = buttons.min_rect().left() - 8.0;
        }
        for (line, rect) in [(title, top), (below, rect)] {
            let galley =
                line.fit(ui, rect.width(), ((rect.height() / HINT_HEIGHT) as usize).max(1));
            ui.painter().galley(
                rect.left_center() - vec2(0.0, galley.size().y / 2.0),
                galley,
                palette.ink,
            );
        }
        commands
    }

    fn hint(&self) -> String {
        let [left, up, right, down, fire] = [Key::Left, Key::Up, Key::Right, Key::Down, Key::Fire]
            .map(|key| self.bindings.cap(key, 0));
        let [second_up, second_down] = [Key::Up, Key::Down].map(|key| self.bindings.cap(key, 1));
        let keys = match self.lab.controls() {
            _ if self.veiled => return String::new(),
            Controls::None => return self.lab.hint.clone(),
            Controls::Ship => format!("{left} {right} turn, {up} thrust"),
            Controls::Game => format!("{left} {right} turn, {up} thrust, {fire} fire"),
            Controls::Paddles => {
                format!("{second_up} {second_down} on the left, {up} {down} on the right")
            }
        };
        match self.timeline.mode() {
            Mode::Flying => format!("{keys}, P pause, Esc let go"),
            _ if self.timeline.flown() && self.lab.challenge.is_none() => {
                "This run is your own. Restart brings back the lesson’s".to_owned()
            }
            _ if self.timeline.flown() => "To try again, press Enter or Restart".to_owned(),
            _ if self.lab.hint.is_empty() => format!("Click the field to take the keys: {keys}"),
            _ => self.lab.hint.clone(),
        }
    }
}
