//! A stack of plots on one time axis.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use emath::{Align2, Rect, pos2};

use super::captions::{self, Caption};
use super::panel::Contents;
use super::{Font, Guesses, Ink, Mark, Measure, Panel};
use crate::quantity::number;
use crate::sim::chart::{Axis, Chart};
use crate::sim::{Flights, Mode, Timeline};

/// The room for the numbers of the upright axes.
const GUTTER: f32 = 38.0;
/// The last dot of a curve needs a little room too.
const RIGHT_MARGIN: f32 = 5.0;
/// Above and below the area that a plot draws in.
const GAPS: [f32; 2] = [7.0, 6.0];
const LEAST_AREA: f32 = 70.0;
const LEAST_PLOT: f32 = captions::ROW + GAPS[0] + LEAST_AREA + GAPS[1];
/// The time axis, and a row of the key.
const FOOT: f32 = 14.0 + 16.0;
/// A flight is plotted this many ticks at a time.
const FLIGHT_WINDOW: usize = 600;

/// The least height in which this many plots can be read.
pub fn least_height(plots: usize) -> f32 {
    match plots {
        0 => 0.0,
        _ => plots as f32 * LEAST_PLOT + FOOT,
    }
}

/// The part of a stack's `room` that time runs across.
pub fn time_area(room: Rect) -> Rect {
    room.with_min_x(room.left() + GUTTER).with_max_x(room.right() - RIGHT_MARGIN)
}

/// What the plots remember from frame to frame, so that their axes hold still.
#[derive(Default)]
pub struct PlotMemory {
    /// By the charts' ids.
    axes: HashMap<String, Axis>,
    first_tick: usize,
}

impl PlotMemory {
    /// The ticks in view: all of a script, or the stretch of a long flight that holds the cursor.
    pub fn ticks(&mut self, timeline: &Timeline) -> RangeInclusive<usize> {
        let (ticks, plan) = (timeline.ticks(), timeline.plan());
        let has_no_end =
            plan.flights == Flights::Unscripted || (timeline.flown() && !plan.is_timed());
        let length = if has_no_end { FLIGHT_WINDOW } else { plan.ticks };
        let latest = ticks.end().saturating_sub(length).max(*ticks.start()).min(timeline.tick());
        let earliest = timeline.tick().saturating_sub(length).max(*ticks.start());
        self.first_tick = self.first_tick.min(latest).max(earliest);
        self.first_tick..=self.first_tick + length
    }

    fn settle(&mut self, chart: &Chart, wanted: Axis, timeline: &Timeline) -> Axis {
        let axis = self.axes.entry(chart.id.clone()).or_insert(wanted);
        *axis = axis.settle(wanted, timeline.mode() != Mode::Flying || timeline.tick() < 2);
        *axis
    }
}

pub struct Plots<'a> {
    pub charts: &'a [Chart],
    /// The indices of those that are shown.
    pub shown: Vec<usize>,
    pub timeline: &'a Timeline,
    pub guesses: Option<&'a Guesses<'a>>,
}

#[derive(Default)]
pub struct PlotsFigure {
    pub panels: Vec<Panel>,
    /// They go over the panels.
    pub marks: Vec<Mark>,
    /// What a screen reader is told of each plot, and where its caption is.
    pub captions: Vec<(Rect, String)>,
}

impl<'a> Plots<'a> {
    pub fn new(
        charts: &'a [Chart],
        timeline: &'a Timeline,
        guesses: Option<&'a Guesses<'a>>,
    ) -> Self {
        let mut plots = Self { charts, shown: (0..charts.len()).collect(), timeline, guesses };
        // The pen gets all the room.
        let sketched = (0..charts.len()).find(|&index| plots.sketch_axis(index).is_some());
        if let Some(sketched) = sketched
            && guesses.is_some_and(|guesses| guesses.is_open)
        {
            plots.shown = vec![sketched];
        }
        plots
    }

    pub fn sketch_axis(&self, index: usize) -> Option<Axis> {
        self.guesses?.sketch_axis(index)
    }

    /// Whether it would give the open question away.
    fn is_hidden(&self, index: usize) -> bool {
        self.guesses.is_some_and(|guesses| {
            guesses.is_open && guesses.prediction.hidden_plots.contains(&index)
        })
    }

    pub fn lay_out(
        &self,
        mut room: Rect,
        memory: &mut PlotMemory,
        measure: Measure<'_>,
    ) -> PlotsFigure {
        let (mut figure, ticks) = (PlotsFigure::default(), memory.ticks(self.timeline));
        if self.shown.is_empty() {
            return figure;
        }
        let marks = &mut figure.marks;
        *marks = captions::key(&mut room, self.timeline, measure);
        room.max.y -= 14.0;
        marks.extend(self.time_axis(time_area(room), &ticks, measure));

        let height = (room.height() / self.shown.len() as f32).floor();
        for &index in &self.shown {
            let chart = &self.charts[index];
            let caption =
                Caption { chart, timeline: self.timeline, is_hidden: self.is_hidden(index) };
            let strip = room.with_max_y(room.top() + caption.height(room.width(), measure));
            let area = time_area(room)
                .with_min_y(strip.bottom() + GAPS[0])
                .with_max_y(room.top() + height - GAPS[1]);
            room.min.y += height;
            marks.extend(caption.marks(strip, measure));
            figure.captions.push((strip, caption.in_words()));
            if let Some((text, font)) = self.stand_in(index) {
                let rect = Rect::from_center_size(area.center(), measure(text, font));
                marks.extend([
                    Mark::patch(area, 4, Ink::Page),
                    Mark::text(rect, text, font, Ink::MUTED),
                ]);
                continue;
            }

            let mut contents = Contents::trace(chart, self.timeline, &ticks);
            if let Some(guesses) = self.guesses {
                contents.add(guesses, index);
            }
            let given = self.sketch_axis(index);
            let axis =
                given.unwrap_or_else(|| memory.settle(chart, contents.axis(), self.timeline));
            let mut panel = Panel { index, area, ticks: ticks.clone(), axis, items: Vec::new() };
            marks.extend(contents.fill(&mut panel, measure));
            if let Some(guesses) = self.guesses
                && given.is_some()
            {
                marks.extend(guesses.easel(&panel, measure));
            }
            figure.panels.push(panel);
        }
        figure
    }

    /// The words that take a plot's place while a question is open.
    pub fn stand_in(&self, index: usize) -> Option<(&'static str, Font)> {
        if self.is_hidden(index) {
            return Some(("?", Font::TITLE));
        }
        let has_no_past = self.guesses?.is_open && *self.timeline.ticks().end() == 0;
        (has_no_past && self.sketch_axis(index).is_none())
            .then_some(("Drawn after the prediction", Font::READING))
    }

    /// Under `area`.
    fn time_axis(
        &self,
        area: Rect,
        ticks: &RangeInclusive<usize>,
        measure: Measure<'_>,
    ) -> Vec<Mark> {
        let (per_unit, unit) = self.timeline.plan().scene.units.of_time();
        let [start, end] = [ticks.start(), ticks.end()].map(|&tick| tick as f64 / per_unit);
        let (last, y) = (format!("{} {unit}", number::short(end, 2)), area.bottom() + 6.0);
        let clear_of_last = area.right() - measure(&last, Font::SCALE).x - 20.0;
        let mut marks =
            vec![Mark::note(pos2(area.right(), y), Align2::RIGHT_CENTER, last, measure)];
        let wanted = (end - start) * 60.0 / f64::from(area.width().max(60.0));
        let step = number::round_up_to(&[1.0, 2.0, 5.0], wanted.max(1.0 / per_unit));
        for index in (start / step).ceil() as i64..=(end / step) as i64 {
            let time = index as f64 * step;
            let x = emath::remap(time as f32, start as f32..=end as f32, area.x_range());
            if x < clear_of_last {
                let text = number::short(time, 2);
                marks.push(Mark::note(pos2(x, y), Align2::CENTER_CENTER, text, measure));
            }
        }
        marks
    }
}
