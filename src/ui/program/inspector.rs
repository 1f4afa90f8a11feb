//! What there is to read of a run: its error, advice, variables and printed lines.

use egui::{Button, FontId, Label, RichText, Sense, Ui, vec2};

use super::Player;
use super::stage::MOST_PLOTS;
use crate::quantity::{Role, number};
use crate::sim::program::variables::{self, Variable};
use crate::sim::{Command, Run};
use crate::ui::code::report;
use crate::ui::theme::{SMALL, palette};
use crate::ui::widgets;

const CHIP_HEIGHT: f32 = 24.0;
const PRINTED_ROWS: usize = 4;
const MOST_PRINTED_LINES: usize = 1000;
const LONGEST_LINE: usize = 200;

/// None for a count, and more for a small number than for a large one.
pub fn decimals(run: &Run, variable: &Variable, tick: usize) -> usize {
    let samples = [run.first(), tick, run.first().midpoint(run.last()), run.last()];
    let row = |&tick: &usize| &run.row(tick)[variable.columns.clone()];
    let values = || samples.iter().flat_map(row).filter(|value| value.is_finite());
    match values().fold(0.0, |most, value| value.abs().max(most)) {
        _ if values().all(|value| value.fract() == 0.0) => 0,
        100.0.. => 1,
        0.5.. => 2,
        _ => 3,
    }
}

fn heading(ui: &mut Ui, title: &str, words: &str) {
    ui.horizontal(|ui| {
        widgets::kicker(ui, title);
        ui.add(Label::new(RichText::new(words).size(SMALL).weak()).truncate());
    });
}

impl Player {
    pub(super) fn inspector(&mut self, ui: &mut Ui) {
        let palette = palette(ui);
        ui.spacing_mut().interact_size.y = 16.0;
        if let Some((tick, problem)) = self.error() {
            let lead = match (problem.line, tick) {
                (Some(line), 0) => format!("Line {line}:"),
                (None, 0) => "At the start:".to_owned(),
                (Some(line), tick) => format!("Line {line}, on tick {tick}:"),
                (None, tick) => format!("On tick {tick}:"),
            };
            report::remark(ui, palette.alert(), &lead, &problem.message);
            if self.timeline.tick() < self.timeline.main().last()
                && tick > 0
                && ui.link(format!("Go to tick {tick}")).clicked()
            {
                self.commands.push(Command::Seek(tick));
            }
        }
        let most = match self.error() {
            // The run is of older code, and so is its advice.
            Some(_) if self.timeline.is_stale() => 0,
            Some(_) => 1,
            None => 2,
        };
        for advice in self.timeline.main().advice().iter().take(most) {
            let lead =
                advice.line.map_or("Look out:".to_owned(), |line| format!("Look at line {line}:"));
            report::remark(ui, palette.role(Role::Velocity), &lead, &advice.message);
        }
        self.variables(ui);
        self.printed(ui);
    }

    fn variables(&mut self, ui: &mut Ui) {
        let (run, tick) = (self.timeline.main(), self.timeline.tick());
        let (all, mut plotted) = (variables::of(&run.scene().columns), self.plotted());
        plotted.drain(..self.hidden_plots.min(plotted.len()));
        let words = match () {
            () if all.is_empty() => "No numbers so far".to_owned(),
            () if self.traits.moves => format!("at tick {tick}. Choose one to plot it"),
            () => "at the end".to_owned(),
        };
        let seed = |ui: &mut Ui| {
            let hint = "Start again, with other random numbers";
            self.traits.uses_chance
                && ui.link(RichText::new("New seed").size(SMALL)).on_hover_text(hint).clicked()
        };
        let row = egui::Sides::new().height(16.0).shrink_left();
        if row.show(ui, |ui| heading(ui, "VARIABLES", &words), seed).1 {
            return self.reseed();
        }
        let font = FontId::monospace(SMALL);
        let letter = ui.fonts_mut(|fonts| fonts.glyph_width(&font, '0'));
        let mut clicked = None;
        let chip = |ui: &mut Ui, variable: &Variable| {
            // Its width does not follow its value, so that nothing moves as the run plays.
            let letters = variable.name.len()
                + if variable.columns.len() > 1 { 1 + 8 * variable.columns.len() } else { 7 };
            let width = (letter * letters as f32 + 14.0).min(ui.max_rect().width());
            let (_, rect) = ui.allocate_space(vec2(width, CHIP_HEIGHT));
            if !ui.is_rect_visible(rect) {
                return false;
            }
            let decimals = decimals(run, variable, tick);
            let values = run.row(tick)[variable.columns.clone()].iter();
            let values: Vec<String> = values.map(|&value| number::fixed(value, decimals)).collect();
            let text = if let [value] = &values[..] {
                format!("{} {value}", variable.name)
            } else {
                format!("{} [{}]", variable.name, values.join(", "))
            };
            let button = Button::new(RichText::new(text).font(font.clone()))
                .truncate()
                .selected(self.traits.moves && plotted.contains(variable));
            ui.place(rect, button).clicked()
        };
        let scroll = widgets::scroll_up_to(3.0 * (CHIP_HEIGHT + 4.0))
            .id_salt("variables")
            .auto_shrink([false, true]);
        scroll.show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.spacing_mut().button_padding = vec2(4.0, 2.0);
            ui.horizontal_wrapped(|ui| {
                clicked = all.iter().filter(|variable| chip(ui, variable)).last()
            });
        });
        if let Some(variable) = clicked {
            let mut names: Vec<String> = plotted.iter().map(|each| each.name.clone()).collect();
            names.retain(|name| *name != variable.name);
            if !plotted.contains(variable) {
                names.push(variable.name.clone());
            }
            names.drain(..names.len().saturating_sub(MOST_PLOTS));
            self.plotted = Some(names);
        }
    }

    /// Up to the current tick, with the latest in view.
    fn printed(&mut self, ui: &mut Ui) {
        let (run, now) = (self.timeline.main(), self.timeline.tick());
        let pieces = run.printed().rev().skip_while(|(tick, _)| *tick > now);
        let mut lines: Vec<(usize, &str)> = pieces
            .flat_map(|(tick, text)| text.lines().rev().map(|line| (*tick, line)))
            .take(MOST_PRINTED_LINES)
            .collect();
        lines.reverse();
        let words = match (lines.is_empty(), run.printed().next()) {
            (true, None) => "Nothing so far".to_owned(),
            (true, Some((tick, _))) => format!("Nothing until tick {tick}"),
            (false, _) => String::new(),
        };
        heading(ui, "PRINTED", &words);
        let rows = run.printed().flat_map(|(_, text)| text.lines()).take(PRINTED_ROWS).count();
        if rows == 0 {
            return;
        }
        let (height, mut clicked) = (rows as f32 * 17.0, None);
        ui.spacing_mut().item_spacing.y = 0.0;
        let scroll = widgets::scroll_up_to(height)
            .id_salt("printed")
            .auto_shrink(false)
            .stick_to_bottom(true);
        scroll.show_rows(ui, 17.0, lines.len(), |ui, shown| {
            for &(tick, line) in &lines[shown] {
                let line: String = line.chars().take(LONGEST_LINE).collect();
                let text = if self.traits.moves { format!("{tick:>5}  {line}") } else { line };
                let text = RichText::new(text)
                    .font(FontId::monospace(SMALL + 0.5))
                    .line_height(Some(17.0));
                if ui.add(Label::new(text).truncate().sense(Sense::CLICK)).clicked() {
                    clicked = Some(tick);
                }
            }
        });
        self.commands.extend(clicked.map(Command::Seek));
    }
}
