//! A stack of plots on one time axis, for a lab or for the game.

mod captions;
mod curves;

use std::collections::HashMap;
use std::ops::RangeInclusive;

use egui::{Align2, CursorIcon, Rect, Response, Sense, Ui, pos2};

use super::fonts;
use super::theme::{TINY, palette};
use super::widgets::{cut_bottom, cut_top};
use crate::quantity::number;
use crate::sim::chart::{Axis, Chart};
use crate::sim::{Command, Timeline};

/// The room for the numbers of the upright axes.
const GUTTER: f32 = 38.0;
/// The last dot of a curve needs a little room too.
const RIGHT_MARGIN: f32 = 5.0;
const TITLE_HEIGHT: f32 = 21.0;
const BESIDE_AN_EASEL: f32 = 54.0;
const TIME_AXIS_HEIGHT: f32 = 16.0;
/// A flight is plotted this many ticks at a time.
const FLIGHT_WINDOW: usize = 600;

/// The least height in which this many plots can be read.
pub fn least_height(charts: usize) -> f32 {
    charts as f32 * 60.0 + 2.0 * TIME_AXIS_HEIGHT
}

/// What the plots remember from frame to frame, so that their axes hold still.
#[derive(Default)]
pub struct Plots {
    axes: HashMap<usize, Axis>,
    first_tick: usize,
    /// Where the plot that is sketched on was last painted, from the corner of them all.
    easel: Option<Rect>,
}

/// What a prediction adds to the plots.
#[derive(Default)]
pub struct Marks {
    /// The future is being kept back, and with it the reference lines.
    pub veiled: bool,
    /// The titles of the plots that are left blank meanwhile.
    pub hidden: Vec<String>,
    /// The plot that is sketched on. Its axis is given, and it is larger while the pen is in use.
    pub easel: Option<(usize, Axis)>,
    /// The strokes on that plot, as `[tick, height]`.
    pub sketch: Vec<Vec<[f64; 2]>>,
    /// The ticks over which they differ from the truth.
    pub differs: Option<std::ops::Range<usize>>,
    /// The keyboard's pen on that plot.
    pub nib: Option<[f64; 2]>,
    /// A plot, and a number that was guessed for it.
    pub level: Option<(usize, f64)>,
}

impl Plots {
    /// The ticks in view: all of a script, or the stretch of a long flight that holds the cursor.
    pub fn window(&mut self, timeline: &Timeline) -> RangeInclusive<usize> {
        let ticks = timeline.ticks();
        let plan = timeline.plan();
        let length = if plan.ticks == 0 || (timeline.flown() && !plan.timed) {
            FLIGHT_WINDOW
        } else {
            plan.ticks
        };
        let latest = ticks.end().saturating_sub(length).max(*ticks.start()).min(timeline.tick());
        self.first_tick = self
            .first_tick
            .min(latest)
            .max(timeline.tick().saturating_sub(length))
            .max(*ticks.start());
        self.first_tick..=self.first_tick + length
    }

    /// Dragging anywhere on the plots scrubs.
    pub fn interact(&mut self, ui: &Ui, rect: Rect, timeline: &Timeline) -> Option<Command> {
        let (area, window) = (time_area(rect), self.window(timeline));
        let response =
            ui.interact(area, ui.make_persistent_id("scrub"), Sense::CLICK | Sense::DRAG);
        let pointer = response
            .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
            .interact_pointer_pos()?;
        let tick = egui::remap_clamp(
            pointer.x,
            area.x_range(),
            *window.start() as f32..=*window.end() as f32,
        );
        Some(Command::Seek(tick.round() as usize))
    }

    /// The plot that is sketched on, and where the pointer is on it, as `[tick, height]`, while it is down.
    pub fn easel(
        &mut self,
        ui: &Ui,
        rect: Rect,
        axis: Axis,
        timeline: &Timeline,
    ) -> Option<(Response, Option<[f64; 2]>)> {
        let (area, window) = (self.easel?.translate(rect.min.to_vec2()), self.window(timeline));
        let response = ui.interact(area.expand(8.0), ui.make_persistent_id("pen"), Sense::drag());
        let response = response.on_hover_and_drag_cursor(CursorIcon::Crosshair);
        let pen = response.interact_pointer_pos().map(|pointer| {
            let share = (area.clamp(pointer) - area.min) / area.size();
            let ticks = *window.start() as f64..=*window.end() as f64;
            [
                egui::lerp(ticks, f64::from(share.x)),
                egui::lerp(axis.max..=axis.min, f64::from(share.y)),
            ]
        });
        Some((response, pen))
    }

    pub fn paint(
        &mut self,
        ui: &mut Ui,
        mut rect: Rect,
        charts: &[Chart],
        timeline: &Timeline,
        marks: &Marks,
    ) {
        let (window, corner) = (self.window(timeline), rect.min.to_vec2());
        if let Some(legend) = captions::legend(ui, rect.width(), timeline) {
            let strip = cut_bottom(&mut rect, legend.size().y, 1.0);
            ui.painter().galley(
                strip.min + egui::vec2(GUTTER.min(strip.width() - legend.size().x), 0.0),
                legend,
                palette(ui).muted,
            );
        }
        time_axis(ui, time_area(cut_bottom(&mut rect, TIME_AXIS_HEIGHT, 0.0)), &window);
        let even = rect.height() / charts.len() as f32;
        let usual =
            if marks.easel.is_some() && marks.veiled { even.min(BESIDE_AN_EASEL) } else { even }
                .floor();
        let large = rect.height() - usual * (charts.len() - 1) as f32;
        for (index, chart) in charts.iter().enumerate() {
            let given = marks.easel.filter(|&(easel, _)| easel == index).map(|(_, axis)| axis);
            let mut cell = cut_top(&mut rect, if given.is_some() { large } else { usual }, 0.0);
            let hidden = marks.hidden.contains(&chart.title);
            captions::title(
                ui,
                cut_top(&mut cell, TITLE_HEIGHT - 5.0, 6.0),
                chart,
                timeline,
                hidden,
            );
            if hidden {
                ui.painter().rect_filled(
                    time_area(cell).shrink2(egui::vec2(0.0, 3.0)),
                    4,
                    palette(ui).page,
                );
                ui.painter().text(
                    time_area(cell).center(),
                    Align2::CENTER_CENTER,
                    "?",
                    fonts::bold(TINY + 4.0),
                    palette(ui).muted,
                );
                continue;
            }
            cell.max.y -= if index + 1 < charts.len() { 7.0 } else { 2.0 };
            let guess =
                marks.level.filter(|&(guessed, _)| guessed == index).map(|(_, level)| level);
            let curves = curves::Curves::trace(chart, timeline, &window, marks.veiled, guess);
            let axis =
                given.unwrap_or_else(|| curves.axis(self.axes.get(&index).copied(), timeline));
            self.axes.insert(index, axis);
            if given.is_some() {
                self.easel = Some(time_area(cell).translate(-corner));
            }
            curves.paint(ui, time_area(cell), axis, given.map(|_| marks));
        }
    }
}

fn time_area(rect: Rect) -> Rect {
    rect.with_min_x(rect.left() + GUTTER).with_max_x(rect.right() - RIGHT_MARGIN)
}

fn time_axis(ui: &Ui, rect: Rect, window: &RangeInclusive<usize>) {
    let (start, end) = (*window.start(), *window.end());
    let (font, colour) = (fonts::regular(TINY), palette(ui).muted);
    let last = ui.painter().text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        format!("{end} ticks"),
        font.clone(),
        colour,
    );
    let wanted = (end - start) as f64 * 60.0 / f64::from(rect.width().max(60.0));
    let step = number::round_up_to(&[1.0, 2.0, 5.0], wanted).max(1.0) as usize;
    for tick in (start.next_multiple_of(step)..end).step_by(step) {
        let x = egui::remap(tick as f32, start as f32..=end as f32, rect.x_range());
        if x < last.left() - 20.0 {
            ui.painter().text(
                pos2(x, rect.center().y),
                Align2::CENTER_CENTER,
                tick,
                font.clone(),
                colour,
            );
        }
    }
}
