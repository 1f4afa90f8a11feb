//! One plot: every run's curves, the reference lines and the cursor.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, Rect, Sense, Shape, Stroke, Ui, UiBuilder, pos2, vec2};
use egui_plot::{Line, LineStyle, Plot, PlotBounds, PlotUi, Points};

use crate::quantity::{Role, number};
use crate::sim::chart::{Axis, Chart, thinned, trace};
use crate::sim::{Mode, Run, Timeline};
use crate::ui::fonts;
use crate::ui::theme::{Palette, TINY, palette};

/// A curve that runs along the end of its axis is not cut in half.
const OVERHANG: f32 = 3.0;
/// With no more ticks than this in view, each gets a dot, since nothing happens between them.
const FEW_TICKS: usize = 40;

struct Curve {
    /// Which of the timeline's runs it is from, or `None` for a pinned one.
    run: Option<usize>,
    role: Role,
    dashed: bool,
    stretches: Vec<Vec<[f64; 2]>>,
}

pub struct Curves<'a> {
    chart: &'a Chart,
    timeline: &'a Timeline,
    window: RangeInclusive<usize>,
    /// In the order of painting.
    all: Vec<Curve>,
    /// Of the reference lines, or none while they are veiled.
    levels: Vec<f64>,
    guess: Option<f64>,
}

impl<'a> Curves<'a> {
    pub fn trace(
        chart: &'a Chart,
        timeline: &'a Timeline,
        window: &RangeInclusive<usize>,
        veiled: bool,
        guess: Option<f64>,
    ) -> Self {
        let pinned =
            timeline.pinned().into_iter().flat_map(|pinned| &pinned.runs).map(|run| (None, run));
        let live = timeline.runs().iter().enumerate().rev().map(|(index, run)| (Some(index), run));
        let mut curves = Vec::new();
        for (index, run) in pinned.chain(live) {
            for (place, series) in chart.curves.iter().enumerate() {
                let stretches = trace(&series.value, run, window);
                curves.push(Curve { run: index, role: series.role, dashed: place > 0, stretches });
            }
        }
        let levels = chart
            .references
            .iter()
            .filter(|_| !veiled)
            .map(|line| line.value.eval(timeline.main(), timeline.tick()))
            .collect();
        Self { chart, timeline, window: window.clone(), all: curves, levels, guess }
    }

    pub fn axis(&self, last: Option<Axis>, timeline: &Timeline) -> Axis {
        let values =
            self.all.iter().flat_map(|curve| &curve.stretches).flatten().map(|point| point[1]);
        let bands = self.chart.bands.iter().flat_map(|band| [1.1 * band.min, 1.1 * band.max]);
        let levels: Vec<f64> = self.levels.iter().copied().chain(self.guess).collect();
        let wanted =
            Axis::around(values.chain(bands).chain(self.chart.spans.iter().copied()), &levels);
        last.map_or(wanted, |last| {
            last.settle(wanted, timeline.mode() != Mode::Flying || timeline.tick() < 2)
        })
    }

    /// `sketch` is given if this is the plot that is sketched on.
    pub fn paint(&self, ui: &mut Ui, rect: Rect, axis: Axis, sketch: Option<&super::Marks>) {
        let palette = palette(ui);
        let (start, end) = (*self.window.start() as f32, *self.window.end() as f32);
        let x_of = |tick: usize| egui::remap(tick as f32, start..=end, rect.x_range());
        let y_of = |value: f64| {
            rect.bottom() - rect.height() * ((value - axis.min) / (axis.max - axis.min)) as f32
        };

        for burn in burns(self.timeline.main(), &self.window) {
            let band =
                Rect::from_x_y_ranges(x_of(*burn.start())..=x_of(*burn.end()), rect.y_range());
            ui.painter().rect_filled(band, 0, palette.wash(palette.role(Role::Thrust)));
        }
        for band in &self.chart.bands {
            let band = Rect::from_x_y_ranges(
                x_of(band.from.max(*self.window.start()))..=rect.right(),
                y_of(band.max)..=y_of(band.min),
            );
            ui.painter().rect_filled(band, 0, palette.role(Role::Speed).gamma_multiply(0.18));
        }
        if sketch.is_some() {
            ui.painter().rect_stroke(
                rect,
                0,
                Stroke::new(1.0, palette.border),
                egui::StrokeKind::Outside,
            );
        }
        let roomy = sketch.is_some() && rect.height() >= 8.0 * TINY;
        scale(ui, rect, &if roomy { axis.steps() } else { axis.marks().to_vec() }, y_of);
        let marker = Stroke::new(7.0, palette.marker);
        if let Some(ticks) = sketch.and_then(|marks| marks.differs.as_ref()) {
            let stretch =
                Rect::from_x_y_ranges(x_of(ticks.start)..=x_of(ticks.end), rect.y_range());
            let (stretch, alert) = (stretch.expand2(egui::vec2(3.0, 0.0)), palette.alert());
            ui.painter().rect(
                stretch,
                3,
                alert.gamma_multiply(0.08),
                egui::Stroke::new(1.5, alert),
                egui::StrokeKind::Inside,
            );
        }
        for stroke in sketch.iter().flat_map(|marks| &marks.sketch) {
            let points: Vec<_> = stroke
                .iter()
                .map(|&[tick, y]| {
                    pos2(egui::remap(tick as f32, start..=end, rect.x_range()), y_of(y))
                })
                .collect();
            ui.painter().extend(
                points
                    .iter()
                    .map(|&point| Shape::circle_filled(point, marker.width / 2.0, marker.color)),
            );
            ui.painter()
                .extend(points.array_windows().map(|&ends| Shape::line_segment(ends, marker)));
        }
        if let Some([tick, y]) = sketch.and_then(|marks| marks.nib) {
            let at = pos2(egui::remap(tick as f32, start..=end, rect.x_range()), y_of(y));
            ui.painter().circle_stroke(at, 7.0, Stroke::new(2.0, palette.accent));
        }
        if let Some(guess) = self.guess.filter(|guess| (axis.min..=axis.max).contains(guess)) {
            ui.painter().hline(rect.x_range(), y_of(guess), marker);
        }

        self.lines(ui, rect, axis, palette);
        let references = self.chart.references.iter().zip(&self.levels);
        let references = references
            .map(|(line, &level)| (line.label.as_str(), level, palette.role(line.role), 1.0));
        let guess = self.guess.map(|guess| ("your guess", guess, palette.ink, 0.0));
        for (label, level, colour, side) in
            references.chain(guess).filter(|(_, level, ..)| level.is_finite())
        {
            let off = if level > axis.max {
                " ↑"
            } else if level < axis.min {
                " ↓"
            } else {
                ""
            };
            let text = format!("{label} {}{off}", number::stated(level, self.chart.decimals));
            let (y, galley) = (
                y_of(level.clamp(axis.min, axis.max)),
                ui.painter().layout_no_wrap(text, fonts::regular(TINY), colour),
            );
            let above = y - galley.size().y >= rect.top() - OVERHANG;
            let x = rect.left() + 4.0 + side * (rect.width() - 6.0 - galley.size().x);
            let at = pos2(x, if above { y - galley.size().y - 1.0 } else { y + 2.0 });
            let backing = Rect::from_min_size(at, galley.size()).expand2(vec2(2.0, 0.0));
            ui.painter().rect_filled(backing, 2, palette.card.gamma_multiply(0.7));
            ui.painter().galley(at, galley, colour);
        }

        let tick = self.timeline.tick();
        ui.painter().vline(x_of(tick), rect.y_range(), Stroke::new(1.0, palette.muted));
        for (index, run) in
            self.timeline.runs().iter().enumerate().rev().filter(|(_, run)| tick <= run.last())
        {
            for series in &self.chart.curves {
                let value = series.value.eval(run, tick);
                if value.is_finite() {
                    ui.painter().circle_filled(
                        pos2(x_of(tick), y_of(value)),
                        3.5,
                        palette.run(index, series.role),
                    );
                }
            }
        }
    }

    fn lines(&self, ui: &mut Ui, rect: Rect, axis: Axis, palette: &Palette) {
        let (start, end) = (*self.window.start() as f64, *self.window.end() as f64);
        let spare_x = (end - start) * f64::from(OVERHANG / rect.width());
        let spare_y = (axis.max - axis.min) * f64::from(OVERHANG / rect.height());
        let bounds = PlotBounds::from_min_max(
            [start - spare_x, axis.min - spare_y],
            [end + spare_x, axis.max + spare_y],
        );
        let rect = rect.expand(OVERHANG);
        let mut ui =
            ui.new_child(UiBuilder::new().id_salt(("plot", &self.chart.title)).max_rect(rect));
        let plot = Plot::new("plot")
            .min_size(vec2(1.0, 1.0))
            .width(rect.width())
            .height(rect.height())
            .sense(Sense::hover())
            .show_axes(false)
            .show_grid(false)
            .show_background(false)
            .show_x(false)
            .show_y(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_drag(false)
            .allow_boxed_zoom(false)
            .allow_double_click_reset(false);
        plot.show(&mut ui, |plot| {
            plot.set_plot_bounds(bounds);
            for (line, &level) in self.chart.references.iter().zip(&self.levels) {
                if (axis.min..=axis.max).contains(&level) {
                    let across = Line::new("", vec![[start, level], [end, level]]);
                    plot.line(
                        across
                            .color(palette.role(line.role))
                            .width(1.0)
                            .style(LineStyle::Dashed { length: 3.0 }),
                    );
                }
            }
            if self.chart.shaded {
                self.shade(plot, palette);
            }
            self.all.iter().for_each(|curve| self.curve(plot, curve, spare_y / 20.0, palette));
        });
    }

    /// The area under the main run's first curve, up to now.
    fn shade(&self, plot: &mut PlotUi<'_>, palette: &Palette) {
        let Some(curve) = self.all.iter().find(|curve| curve.run == Some(0)) else { return };
        for stretch in &curve.stretches {
            let past = &stretch
                [..stretch.partition_point(|&[tick, _]| tick <= self.timeline.tick() as f64)];
            plot.line(
                Line::new("", thinned(past, 1e-6))
                    .color(palette.role(curve.role))
                    .width(0.0)
                    .fill(0.0)
                    .fill_alpha(0.08),
            );
        }
    }

    /// The whole curve faint, and its past over that in full colour.
    fn curve(&self, plot: &mut PlotUi<'_>, curve: &Curve, tolerance: f64, palette: &Palette) {
        let (colour, width) = match curve.run {
            Some(0) => (palette.role(curve.role), 2.0),
            Some(index) => (palette.run(index, curve.role), 1.4),
            None => (palette.muted.gamma_multiply(0.8), 1.0),
        };
        let style = if curve.dashed { LineStyle::Dashed { length: 5.5 } } else { LineStyle::Solid };
        let mut draw = |points: &[[f64; 2]], colour: Color32| {
            let line = Line::new("", thinned(points, tolerance)).allow_band(false);
            plot.line(line.color(colour).width(width * palette.weight).style(style));
            if self.window.end() - self.window.start() <= FEW_TICKS {
                plot.points(Points::new("", points.to_vec()).color(colour).radius(width + 0.4));
            }
        };
        let now = if curve.run.is_some() { self.timeline.tick() as f64 } else { f64::INFINITY };
        for stretch in &curve.stretches {
            let past = stretch.partition_point(|&[tick, _]| tick <= now);
            if past < stretch.len() {
                draw(stretch, colour.gamma_multiply(0.38));
            }
            draw(&stretch[..past], colour);
        }
    }
}

/// The level lines of a plot, and their numbers as far as there is room.
fn scale(ui: &Ui, rect: Rect, marks: &[f64], y_of: impl Fn(f64) -> f32) {
    let palette = palette(ui);
    let mut labelled: Vec<f32> = Vec::new();
    for &value in marks {
        let y = y_of(value);
        ui.painter().hline(
            rect.x_range(),
            y,
            Stroke::new(1.0, if value == 0.0 { palette.border } else { palette.grid }),
        );
        if labelled.iter().all(|other| (other - y).abs() >= TINY) {
            let text = if value.abs() >= 1e4 {
                format!("{}k", number::short(value / 1e3, 1))
            } else {
                number::short(value, 4)
            };
            ui.painter().text(
                pos2(rect.left() - 5.0, y),
                Align2::RIGHT_CENTER,
                text,
                fonts::regular(TINY),
                palette.muted,
            );
            labelled.push(y);
        }
    }
}

/// The stretches of `window` during which the engine is on.
fn burns(run: &Run, window: &RangeInclusive<usize>) -> Vec<RangeInclusive<usize>> {
    let mut burns: Vec<RangeInclusive<usize>> = Vec::new();
    for tick in
        (window.start() + 1..=run.last().min(*window.end())).filter(|&tick| run.burning(tick))
    {
        match burns.last_mut() {
            Some(burn) if *burn.end() == tick - 1 => *burn = *burn.start()..=tick,
            _ => burns.push(tick - 1..=tick),
        }
    }
    burns
}
