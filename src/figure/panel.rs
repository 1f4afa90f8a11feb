//! One plot: every run's curves, the reference lines and the cursor.

use std::ops::RangeInclusive;

use emath::{Align2, Pos2, Rect, pos2, vec2};

use super::guesses::MARKER;
use super::{Font, Guesses, Ink, Mark, Measure, Paint, Stroke};
use crate::quantity::{Role, number};
use crate::sim::chart::{Axis, Chart, Series, thinned, trace};
use crate::sim::{Run, Timeline};

/// With no more ticks than this in view, each gets a dot, since nothing happens between them.
const FEW_TICKS: usize = 40;
/// A plot this high has evenly spaced levels, to read heights from.
const ROOMY: f32 = 110.0;
/// How far a curve may be straightened, in points.
const UNSEEN: f32 = 0.15;

/// Its points are `[tick, height]`.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// From the bottom of the plot to the top.
    Span {
        ticks: [f64; 2],
        paint: Paint,
        outline: Option<Stroke>,
    },
    Band {
        corners: [[f64; 2]; 4],
        paint: Paint,
    },
    Level {
        height: f64,
        stroke: Stroke,
    },
    Cursor {
        tick: f64,
        stroke: Stroke,
    },
    Curve {
        points: Vec<[f64; 2]>,
        stroke: Stroke,
    },
    /// Between the curve and 0.
    Area {
        points: Vec<[f64; 2]>,
        paint: Paint,
    },
    Dots {
        points: Vec<[f64; 2]>,
        radius: f32,
        paint: Paint,
    },
}

impl Item {
    pub fn dots(points: &[[f64; 2]], radius: f32, paint: impl Into<Paint>) -> Self {
        Self::Dots { points: points.to_vec(), radius, paint: paint.into() }
    }
}

pub struct Panel {
    /// Of its chart.
    pub index: usize,
    pub area: Rect,
    pub ticks: RangeInclusive<usize>,
    pub axis: Axis,
    /// In the order of painting.
    pub items: Vec<Item>,
}

impl Panel {
    pub fn place(&self, [tick, height]: [f64; 2]) -> Pos2 {
        let across =
            emath::inverse_lerp(*self.ticks.start() as f64..=*self.ticks.end() as f64, tick);
        let down = (self.axis.max - height) / (self.axis.max - self.axis.min);
        self.area.lerp_inside(vec2(across.unwrap_or_default() as f32, down as f32))
    }

    /// For whatever paints marks, and knows nothing of plots.
    pub fn marks(&self) -> Vec<Mark> {
        let place = |points: &[[f64; 2]]| -> Vec<Pos2> {
            points.iter().map(|&point| self.place(point)).collect()
        };
        let Axis { min, max } = self.axis;
        let [start, end] = [self.ticks.start(), self.ticks.end()].map(|&tick| tick as f64);
        let mut marks = Vec::new();
        for item in &self.items {
            match *item {
                Item::Span { ticks: [from, to], paint, outline } => {
                    let rect = Rect::from_two_pos(self.place([from, min]), self.place([to, max]));
                    marks.push(Mark::patch(rect, 0, paint));
                    marks.extend(outline.map(|stroke| Mark::outline(rect, 0, stroke)));
                }
                Item::Band { corners, paint } => {
                    marks.push(Mark::Polygon { points: place(&corners), paint })
                }
                Item::Level { height, stroke } => {
                    marks.push(Mark::line(place(&[[start, height], [end, height]]), stroke))
                }
                Item::Cursor { tick, stroke } => {
                    marks.push(Mark::line(place(&[[tick, min], [tick, max]]), stroke))
                }
                Item::Curve { ref points, stroke } => marks.push(Mark::line(place(points), stroke)),
                Item::Area { ref points, paint } => {
                    let strip = |&[a, b]: &[[f64; 2]; 2]| Mark::Polygon {
                        points: place(&[a, b, [b[0], 0.0], [a[0], 0.0]]),
                        paint,
                    };
                    marks.extend(points.array_windows().map(strip));
                }
                Item::Dots { ref points, radius, paint } => {
                    marks.extend(place(points).into_iter().map(|at| Mark::disc(at, radius, paint)));
                }
            }
        }
        marks
    }
}

/// A run that is alone has the ink of each quantity.
fn ink(timeline: &Timeline, run: usize, series: &Series) -> Ink {
    if timeline.runs().len() > 1 { Ink::of_run(run) } else { Ink::Role(series.role) }
}

struct Curve {
    /// Which of the timeline's runs it is from, or `None` for a pinned one.
    run: Option<usize>,
    stroke: Stroke,
    stretches: Vec<Vec<[f64; 2]>>,
}

/// A height that is drawn across a plot, and named.
struct Level<'a> {
    label: &'a str,
    height: f64,
    stroke: Stroke,
}

/// What a plot holds, before it has an axis.
pub(super) struct Contents<'a> {
    chart: &'a Chart,
    timeline: &'a Timeline,
    curves: Vec<Curve>,
    levels: Vec<Level<'a>>,
    sketches: Vec<Item>,
}

impl<'a> Contents<'a> {
    pub fn trace(chart: &'a Chart, timeline: &'a Timeline, ticks: &RangeInclusive<usize>) -> Self {
        let pinned =
            timeline.pinned().into_iter().flat_map(|pinned| &pinned.runs).map(|run| (None, run));
        let live = timeline.runs().iter().enumerate().rev().map(|(index, run)| (Some(index), run));
        let mut curves = Vec::new();
        for (index, run) in pinned.chain(live) {
            for (place, series) in chart.curves.iter().enumerate() {
                let stroke = match index {
                    Some(0) => Stroke::new(2.0, ink(timeline, 0, series)),
                    Some(index) => Stroke::new(1.4, ink(timeline, index, series)),
                    None => Stroke::new(1.0, Ink::MUTED.faded(0.8)),
                };
                let stroke = Stroke { dashed: place > 0, ..stroke };
                let stretches = trace(&series.value, run, ticks);
                curves.push(Curve { run: index, stroke, stretches });
            }
        }
        let levels = chart.references.iter().map(|line| Level {
            label: &line.label,
            height: line.value.eval(timeline.main(), timeline.tick()),
            stroke: Stroke::new(1.0, Ink::Role(line.role)).dashed(),
        });
        let levels = levels.filter(|level| level.height.is_finite()).collect();
        Self { chart, timeline, curves, levels, sketches: Vec::new() }
    }

    /// `index` is that of its chart.
    pub fn add(&mut self, guesses: &Guesses<'_>, index: usize) {
        if guesses.is_open {
            self.levels.clear();
        }
        if let Some(height) = guesses.level(index) {
            self.levels.push(Level { label: "your guess", height, stroke: MARKER });
        }
        if guesses.sketch_axis(index).is_some() {
            self.sketches = guesses.sketches();
        }
    }

    pub fn axis(&self) -> Axis {
        let values =
            self.curves.iter().flat_map(|curve| &curve.stretches).flatten().map(|point| point[1]);
        let bands = self.chart.bands.iter().flat_map(|band| [1.1 * band.min, 1.1 * band.max]);
        let levels: Vec<f64> = self.levels.iter().map(|level| level.height).collect();
        Axis::around(values.chain(bands).chain(self.chart.spans.iter().copied()), &levels)
    }

    /// Gives the words that go on and beside `panel`.
    pub fn fill(mut self, panel: &mut Panel, measure: Measure<'_>) -> Vec<Mark> {
        let end = *panel.ticks.end() as f64;
        let engine = Ink::Role(Role::Thrust).faded(0.08);
        for ticks in burns(self.timeline.main(), &panel.ticks) {
            panel.items.push(Item::Span { ticks, paint: engine, outline: None });
        }
        for band in &self.chart.bands {
            let from = band.from.max(*panel.ticks.start()) as f64;
            let corners = [[from, band.min], [end, band.min], [end, band.max], [from, band.max]];
            panel.items.push(Item::Band { corners, paint: Ink::Role(Role::Speed).faded(0.18) });
        }
        let mut words = scale(panel, measure);
        panel.items.append(&mut self.sketches);
        for &Level { height, stroke, .. } in &self.levels {
            if (panel.axis.min..=panel.axis.max).contains(&height) {
                panel.items.push(Item::Level { height, stroke });
            }
        }
        self.curves(panel);
        self.cursor(panel);
        words.extend(self.level_labels(panel, measure));
        words
    }

    /// Each whole curve faint, and its past over that in full.
    fn curves(&self, panel: &mut Panel) {
        let tolerance = (panel.axis.max - panel.axis.min) * f64::from(UNSEEN / panel.area.height());
        let is_dotted = panel.ticks.end() - panel.ticks.start() <= FEW_TICKS;
        for curve in &self.curves {
            let now = if curve.run.is_some() { self.timeline.tick() as f64 } else { f64::INFINITY };
            for stretch in &curve.stretches {
                let past = &stretch[..stretch.partition_point(|&[tick, _]| tick <= now)];
                if self.chart.shaded && curve.run == Some(0) && !curve.stroke.dashed {
                    let paint = curve.stroke.paint.faded(0.08);
                    panel.items.push(Item::Area { points: thinned(past, tolerance), paint });
                }
                let future = (past.len() < stretch.len()).then_some((&stretch[..], 0.38));
                for (points, opacity) in future.into_iter().chain([(past, 1.0)]) {
                    let stroke =
                        Stroke { paint: curve.stroke.paint.faded(opacity), ..curve.stroke };
                    panel.items.push(Item::Curve { points: thinned(points, tolerance), stroke });
                    if is_dotted {
                        panel.items.push(Item::dots(points, stroke.width + 0.4, stroke.paint));
                    }
                }
            }
        }
    }

    fn cursor(&self, panel: &mut Panel) {
        let tick = self.timeline.tick();
        panel.items.push(Item::Cursor { tick: tick as f64, stroke: Stroke::new(1.0, Ink::MUTED) });
        let runs = self.timeline.runs().iter().enumerate().rev();
        for (index, run) in runs.filter(|(_, run)| tick <= run.last()) {
            for series in &self.chart.curves {
                let height = series.value.eval(run, tick);
                if height.is_finite() {
                    let ink = ink(self.timeline, index, series);
                    panel.items.push(Item::dots(&[[tick as f64, height]], 3.5, ink));
                }
            }
        }
    }

    /// Each goes over its line, or under it, and as far right as the others allow.
    fn level_labels(&self, panel: &Panel, measure: Measure<'_>) -> Vec<Mark> {
        let (mut marks, mut taken, area) = (Vec::new(), Vec::<Rect>::new(), panel.area);
        for &Level { label, height, stroke } in &self.levels {
            let shown = height.clamp(panel.axis.min, panel.axis.max);
            let off = match height.total_cmp(&shown) {
                std::cmp::Ordering::Greater => " ↑",
                std::cmp::Ordering::Less => " ↓",
                std::cmp::Ordering::Equal => "",
            };
            let text = format!("{label} {}{off}", number::stated(height, self.chart.decimals));
            let (y, size) = (panel.place([0.0, shown]).y, measure(&text, Font::SCALE));
            let lefts =
                [area.right() - 2.0 - size.x, area.left() + 4.0, area.center().x - size.x / 2.0];
            let tops = [y - size.y - 1.0, y + 2.0, y - 2.0 * size.y - 2.0, y + size.y + 3.0];
            let places = tops
                .into_iter()
                .flat_map(|top| lefts.map(|left| Rect::from_min_size(pos2(left, top), size)));
            let is_free = |rect: &Rect| {
                area.y_range().expand(3.0).contains(rect.top())
                    && rect.bottom() <= area.bottom() + 3.0
                    && taken.iter().all(|other| !other.expand2(vec2(6.0, 0.0)).intersects(*rect))
            };
            let first = Rect::from_min_size(pos2(lefts[0], tops[0]), size);
            let rect = places.into_iter().find(is_free).unwrap_or(first);
            taken.push(rect);
            let ink = if stroke.paint.ink == Ink::Marker { Ink::TEXT } else { stroke.paint.ink };
            marks.push(Mark::patch(rect.expand2(vec2(2.0, 0.0)), 2, Ink::Card.faded(0.7)));
            marks.push(Mark::text(rect, text, Font::SCALE, ink));
        }
        marks
    }
}

/// Adds the level lines, and gives their numbers as far as there is room.
fn scale(panel: &mut Panel, measure: Measure<'_>) -> Vec<Mark> {
    let heights =
        if panel.area.height() >= ROOMY { panel.axis.steps() } else { panel.axis.marks().to_vec() };
    let (mut numbers, mut numbered) = (Vec::new(), Vec::<f32>::new());
    for height in heights {
        let stroke = Stroke::new(1.0, if height == 0.0 { Ink::Border } else { Ink::Grid });
        panel.items.push(Item::Level { height, stroke });
        let y = panel.place([0.0, height]).y;
        if numbered.iter().all(|other| (other - y).abs() >= Font::SCALE.size + 3.0) {
            let at = pos2(panel.area.left() - 5.0, y);
            numbers.push(Mark::note(at, Align2::RIGHT_CENTER, number::compact(height), measure));
            numbered.push(y);
        }
    }
    numbers
}

/// The stretches of `ticks` during which the engine is on.
fn burns(run: &Run, ticks: &RangeInclusive<usize>) -> Vec<[f64; 2]> {
    let burning: Vec<usize> = (ticks.start() + 1..=run.last().min(*ticks.end()))
        .filter(|&tick| run.burning(tick))
        .collect();
    let burns = burning.chunk_by(|tick, next| tick + 1 == *next);
    burns.map(|burn| [burn[0] - 1, burn[burn.len() - 1]].map(|tick| tick as f64)).collect()
}
