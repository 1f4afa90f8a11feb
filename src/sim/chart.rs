//! What a plot shows: its curves over a stretch of ticks, and an axis that suits them.

use std::ops::RangeInclusive;

use super::expr::{Expr, Function, Operator};
use super::{Column, Recording, SceneInfo};
use crate::quantity::{Role, Unit, number};

const ROUND_ENDS: [f64; 9] = [1.0, 1.2, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0];

/// A named value. Of a plot's curves, the first is solid and the others are dashed.
#[derive(Clone, Debug)]
pub struct Series {
    pub label: String,
    /// Such as the way in which it is measured. It may be empty.
    pub note: &'static str,
    pub value: Expr,
    pub role: Role,
}

impl Series {
    pub fn long_label(&self) -> String {
        if self.note.is_empty() {
            self.label.clone()
        } else {
            format!("{} ({})", self.label, self.note)
        }
    }
}

#[derive(Clone, Debug)]
pub struct Chart {
    pub id: String,
    pub title: String,
    pub unit: String,
    pub role: Role,
    /// Of the current values.
    pub decimals: usize,
    pub curves: Vec<Series>,
    /// Levels to compare the curves with, such as a top speed.
    pub references: Vec<Series>,
    /// The area under the first curve is tinted, up to the current tick.
    pub shaded: bool,
    pub bands: Vec<Band>,
    /// Values that the axis holds whatever the curves do.
    pub spans: Vec<f64>,
}

/// A range of values for a curve to stay in, from some tick on.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub min: f64,
    pub max: f64,
    pub from: usize,
}

impl Chart {
    /// The curves of a body's motion that can be plotted.
    pub const MOTION: [&str; 7] = ["x", "y", "vx", "vy", "speed", "ax", "ay"];
    /// Those that are plotted unless others are chosen.
    pub const USUAL: [&str; 5] = ["x", "y", "vx", "vy", "speed"];

    /// `curves` is not empty.
    pub fn new(id: &str, title: &str, unit: &str, decimals: usize, curves: Vec<Series>) -> Self {
        Self {
            id: id.to_owned(),
            title: title.to_owned(),
            unit: unit.to_owned(),
            role: curves[0].role,
            decimals,
            curves,
            references: Vec::new(),
            shaded: false,
            bands: Vec::new(),
            spans: Vec::new(),
        }
    }

    /// The time itself, in a `unit` of this many ticks.
    pub fn of_time(ticks: f64, unit: &str) -> Self {
        let value = Expr::Binary(Operator::Divide, Box::new([Expr::Tick, Expr::Number(ticks)]));
        let series = Series { label: "t".to_owned(), note: "", value, role: Role::Plain };
        Self::new("time", "Time", unit, 3, vec![series])
    }

    /// A plot for each quantity of which some curve is `wanted`, from [`Self::MOTION`].
    pub fn of_motion(scene: &SceneInfo, wanted: &[&str]) -> Vec<Self> {
        let units = scene.units;
        let change = |column: usize| {
            let before = Expr::Call(Function::Prev, Box::new(Expr::Column(column)));
            let change = Expr::Binary(Operator::Subtract, Box::new([Expr::Column(column), before]));
            Expr::Binary(Operator::Multiply, Box::new([change, Expr::Number(units.of_time().0)]))
        };
        let chart = |title: &str, unit, role, decimals, curves: &[(&str, Expr)]| {
            let way_of_y = if units.y_up { "up" } else { "down" };
            let series = |(label, value): &(&str, Expr)| {
                let note = if *label == "y" { way_of_y } else { "" };
                Series { label: (*label).to_owned(), note, value: value.clone(), role }
            };
            let curves: Vec<Series> =
                curves.iter().filter(|(name, _)| wanted.contains(name)).map(series).collect();
            let unit = units.convert(unit).0.name;
            (!curves.is_empty())
                .then(|| Self::new(&title.to_lowercase(), title, unit, decimals, curves))
        };
        let [x, y] = Column::POSITION.map(Expr::Column);
        let [vx, vy] = Column::VELOCITY.map(Expr::Column);
        let [ax, ay] = Column::VELOCITY.map(change);
        let tenth_of_a_px = number::round_up_to(&[1.0], units.factor(Unit::LENGTH)) / 10.0;
        let decimals = number::decimals_of(tenth_of_a_px, number::MAX_DECIMALS);
        let charts = [
            chart("Position", Unit::LENGTH, Role::Position, decimals, &[("x", x), ("y", y)]),
            chart("Velocity", Unit::SPEED, Role::Velocity, 2, &[("vx", vx), ("vy", vy)]),
            chart("Speed", Unit::SPEED, Role::Speed, 2, &[("speed", Expr::Column(Column::SPEED))]),
            chart("Acceleration", Unit::ACCELERATION, Role::Thrust, 3, &[("ax", ax), ("ay", ay)]),
        ];
        charts.into_iter().flatten().collect()
    }
}

/// `[tick, value]` over `ticks`, in stretches that end at a wrap or where there is no value.
pub fn trace(value: &Expr, run: &Recording, ticks: &RangeInclusive<usize>) -> Vec<Vec<[f64; 2]>> {
    let wraps = value.wraps(run.scene());
    let mut stretches = Vec::new();
    let mut stretch = Vec::new();
    for tick in run.first().max(*ticks.start())..=run.last().min(*ticks.end()) {
        let y = value.eval(run, tick);
        if !stretch.is_empty() && (!y.is_finite() || (wraps && run.jumped(tick))) {
            stretches.push(std::mem::take(&mut stretch));
        }
        if y.is_finite() {
            stretch.push([tick as f64, y]);
        }
    }
    if !stretch.is_empty() {
        stretches.push(stretch);
    }
    stretches
}

/// `points` without those that lie within `tolerance` of the line between the ones that are kept.
/// Sudden peaks stay, and a long straight stretch becomes one stroke, which dashes evenly.
pub fn thinned(points: &[[f64; 2]], tolerance: f64) -> Vec<[f64; 2]> {
    let mut kept: Vec<[f64; 2]> = points.first().copied().into_iter().collect();
    // The slopes from the last kept point that pass close enough to every point since.
    let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
    for &[point, next] in points.get(1..).unwrap_or_default().array_windows() {
        let [x, y] = kept[kept.len() - 1];
        least = least.max((point[1] - tolerance - y) / (point[0] - x));
        most = most.min((point[1] + tolerance - y) / (point[0] - x));
        if !(least..=most).contains(&((next[1] - y) / (next[0] - x))) {
            kept.push(point);
            least = f64::NEG_INFINITY;
            most = f64::INFINITY;
        }
    }
    kept.extend(points.last().filter(|_| points.len() > 1));
    kept
}

/// The range of a plot's upright axis. It always holds 0, and its ends are round numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub min: f64,
    pub max: f64,
}

impl Axis {
    /// An axis for `values`, and for each reference level that would not squash them flat.
    pub fn around(values: impl IntoIterator<Item = f64>, references: &[f64]) -> Self {
        let widen = |(min, max): (f64, f64), value: f64| (min.min(value), max.max(value));
        let (min, max) = values.into_iter().fold((0.0, 0.0), widen);
        let reach = 3.0 * max.max(-min);
        let near = references.iter().copied().filter(|level| level.abs() <= reach);
        // A level's label needs room beyond it.
        let (min, max) = near.map(|level| 1.1 * level).fold((min, max), widen);

        let size = max.max(-min);
        if !(1e-9..1e300).contains(&size) {
            return Self { min: 0.0, max: 1.0 };
        }
        let end = |value: f64| {
            if value <= size * 1e-9 {
                return 0.0;
            }
            number::round_up_to(&ROUND_ENDS, value.max(size / 4.0))
        };
        Self { min: -end(-min), max: end(max) }
    }

    /// The axis to show next, if `wanted` would suit the data. An axis that changed with every move
    /// of a slider would hide what the slider does, so this one stays for as long as it serves.
    #[must_use]
    pub fn settle(self, wanted: Self, may_shrink: bool) -> Self {
        let both = Self { min: self.min.min(wanted.min), max: self.max.max(wanted.max) };
        let too_loose = wanted.max - wanted.min < 0.3 * (both.max - both.min);
        if may_shrink && too_loose { wanted } else { both }
    }

    /// Evenly spaced round values, for a plot that is large enough to read heights from.
    pub fn steps(self) -> Vec<f64> {
        let step = number::round_up_to(&[1.0, 2.0, 5.0], (self.max - self.min) / 6.0);
        let [first, last] = [self.min, self.max].map(|end| (end / step).trunc() as i32);
        (first..=last).map(|index| f64::from(index) * step).collect()
    }

    /// The values to label, the most needed first: 0, both ends, and the middle if 0 is an end.
    pub fn marks(self) -> [f64; 4] {
        let spans_zero = self.min < 0.0 && self.max > 0.0;
        [0.0, self.max, self.min, if spans_zero { 0.0 } else { self.min.midpoint(self.max) }]
    }
}
