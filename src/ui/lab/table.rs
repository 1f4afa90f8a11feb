//! The run as numbers, around the current tick, and as a CSV file.

use std::iter::repeat;
use std::ops::RangeInclusive;

use egui::accesskit::Role as Access;
use egui::{Align2, Button, Color32, FontId, Rect, Sense, Stroke, Ui, pos2};

use crate::classroom::Computer;
use crate::quantity::number;
use crate::sim::chart::Chart;
use crate::sim::{Command, Run, Timeline, table};
use crate::ui::context::Context;
use crate::ui::fonts;
use crate::ui::input::touch;
use crate::ui::theme::{CONTROL_HEIGHT, SMALL, TINY, palette};
use crate::ui::widgets::{self, cut_bottom, cut_top};

const ROW_HEIGHT: f32 = 20.0;
const HEAD_HEIGHT: f32 = 32.0;

#[derive(Default)]
pub struct Table {
    /// Which of the timeline's runs is shown. The one after the last is the pinned one.
    run: usize,
    first_tick: usize,
    /// What the wheel has turned, in points, that has not yet made a whole row.
    wheeled: f32,
}

/// The head, the rows and the buttons.
fn parts(mut rect: Rect) -> [Rect; 3] {
    let head = cut_top(&mut rect, HEAD_HEIGHT, 2.0);
    let buttons = cut_bottom(&mut rect, CONTROL_HEIGHT, 4.0);
    [head, rect, buttons]
}

impl Table {
    fn run<'a>(&self, timeline: &'a Timeline) -> &'a Run {
        let pinned = timeline.pinned().map(|pinned| &pinned.runs[0]);
        timeline.runs().get(self.run).or(pinned).unwrap_or(timeline.main())
    }

    /// The rows in view. They move only to keep the current one, and its neighbours, among them.
    fn ticks(&self, rows: Rect, timeline: &Timeline) -> RangeInclusive<usize> {
        let run = self.run(timeline);
        let after_first = ((rows.height() / ROW_HEIGHT) as usize).max(3) - 1;
        let earliest = (timeline.tick() + 1).saturating_sub(after_first);
        let first = self.first_tick.min(timeline.tick().saturating_sub(1)).max(earliest);
        let first = first.min(run.last().saturating_sub(after_first)).max(run.first());
        first..=run.last().min(first + after_first)
    }

    /// A press on a row goes to its tick. Dragging past either end keeps going.
    pub fn interact(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        timeline: &Timeline,
        key: &str,
        context: &mut Context,
    ) -> Option<Command> {
        let [_, rows, buttons] = parts(rect);
        let mut save = widgets::row_from_right(ui, "save", buttons);
        if save.button("Save CSV").clicked() {
            let csv = to_csv(timeline, Computer::peek(context.workbook.store()).decimal_sign());
            context.download("The run", &format!("{}.csv", key.replace('/', "-")), csv);
        }
        let variants = timeline.plan().variants.iter();
        let mut names: Vec<&str> =
            variants.map(|run| if run.label.is_empty() { "current" } else { &run.label }).collect();
        names.extend(timeline.pinned().map(|_| "pinned"));
        if self.run >= names.len() {
            self.run = 0;
        }
        let mut tabs = widgets::row(ui, "runs", buttons.with_max_x(save.min_rect().left() - 8.0));
        tabs.spacing_mut().item_spacing.x = 4.0;
        tabs.spacing_mut().button_padding.x = 6.0;
        for (index, &name) in names.iter().enumerate().filter(|_| names.len() > 1) {
            if tabs.add(Button::new(name).truncate().selected(index == self.run)).clicked() {
                self.run = index;
            }
        }

        self.first_tick = *self.ticks(rows, timeline).start();
        let response = ui.interact(rows, ui.make_persistent_id("rows"), Sense::CLICK | Sense::DRAG);
        let Some(pointer) = touch::sideways_pointer(ui, &response) else {
            return response.hovered().then(|| self.wheel(ui, timeline)).flatten();
        };
        let row = ((pointer.y - rows.top()) / ROW_HEIGHT).floor();
        Some(Command::Seek((self.first_tick as f32 + row) as usize))
    }

    /// The rows move, and the current tick with them. At either end the page scrolls instead.
    fn wheel(&mut self, ui: &Ui, timeline: &Timeline) -> Option<Command> {
        let (down, tick) = (-ui.input(|input| input.smooth_scroll_delta.y), timeline.tick());
        let end = if down > 0.0 { *timeline.ticks().end() } else { *timeline.ticks().start() };
        if down == 0.0 || tick == end {
            return None;
        }
        ui.input_mut(|input| input.smooth_scroll_delta.y = 0.0);
        let rows = ((self.wheeled + down) / ROW_HEIGHT) as isize;
        self.wheeled = (self.wheeled + down) % ROW_HEIGHT;
        self.first_tick = self.first_tick.saturating_add_signed(rows);
        Some(Command::Seek(tick.saturating_add_signed(rows)))
    }

    pub fn paint(&self, ui: &Ui, rect: Rect, charts: &[Chart], timeline: &Timeline) {
        let (palette, [head, mut rows, _]) = (palette(ui), parts(rect));
        let (per_unit, unit) = timeline.plan().scene.units.of_time();
        let time = (per_unit != 1.0).then(|| Chart::of_time(per_unit, unit));
        let curves = time.iter().chain(charts).flat_map(|chart| repeat(chart).zip(&chart.curves));
        let columns: Vec<_> = curves.collect();
        let pitch = (rect.width() - 44.0) / columns.len() as f32;
        let cell = |column: usize, y: f32, text: &str, font: FontId, colour: Color32| {
            let at = pos2(rect.left() + 38.0 + pitch * column as f32, y);
            ui.painter().text(at, Align2::RIGHT_CENTER, text, font, colour);
        };

        cell(0, head.top() + 8.0, "tick", fonts::bold(SMALL), palette.ink);
        for (column, (chart, curve)) in (1..).zip(&columns) {
            let colour = palette.role(curve.role);
            cell(column, head.top() + 8.0, &curve.label, fonts::bold(SMALL), colour);
            cell(column, head.top() + 22.0, &chart.unit, fonts::regular(TINY), palette.muted);
        }
        ui.painter().hline(head.x_range(), head.bottom(), Stroke::new(1.0, palette.border));

        let run = self.run(timeline);
        for tick in self.ticks(rows, timeline) {
            let row = cut_top(&mut rows, ROW_HEIGHT, 0.0);
            if tick == timeline.tick() {
                ui.painter().rect_filled(row, 4, palette.chosen);
            }
            let values = columns
                .iter()
                .map(|(chart, curve)| number::fixed(curve.value.eval(run, tick), chart.decimals));
            let texts: Vec<String> = std::iter::once(tick.to_string()).chain(values).collect();
            for (column, text) in texts.iter().enumerate() {
                let colour = if column == 0 { palette.muted } else { palette.ink };
                cell(column, row.center().y, text, fonts::regular(SMALL), colour);
            }
            widgets::name(ui, row, ("row", tick), Access::Row, || {
                format!("tick {}", texts.join(", "))
            });
        }
    }
}

/// Every run, the pinned ones too.
fn to_csv(timeline: &Timeline, sign: table::DecimalSign) -> std::io::Result<Vec<u8>> {
    let plan = timeline.plan();
    let mut runs: Vec<(String, &Run)> = Vec::new();
    let pinned = timeline.pinned().map_or(&[][..], |pinned| &pinned.runs);
    for (kind, group) in [("current", timeline.runs()), ("pinned", pinned)] {
        for (variant, run) in plan.variants.iter().zip(group) {
            let label = match variant.label.as_str() {
                "" => kind.to_owned(),
                label => format!("{label} ({kind})"),
            };
            runs.push((label, run));
        }
    }
    Ok(table::to_csv(&runs, sign)?)
}
