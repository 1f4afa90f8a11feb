//! Holds a sketch against a curve, stretch by stretch, by what each does: rises, holds, falls, bends, jumps.
//!
//! A hand shakes, and is early or late. So the ends of a stretch are not looked at, and heights are averaged.

use std::ops::Range;

/// As a share of the curve's whole range: a step of one tick that is a jump, and a change that the eye
/// takes for more than a wobble.
const JUMP: f64 = 0.25;
const VISIBLE: f64 = 0.2;
/// The share of a stretch, at each end that meets another, that is not looked at.
const MARGIN: f64 = 0.2;
/// The share of the whole time by which a sketch may be early or late.
const LEEWAY: f64 = 0.05;
/// A sketch has to go at least this share of the way that the curve goes, and bend this share as much.
const ENOUGH: f64 = 0.35;
/// How far a curve lies from its chord, on average and as a share of its rise, if it clearly bends.
const BENT: f64 = 0.15;
/// A shape is still the same when it is drawn faster or more slowly, by these powers of a step.
const PACE_STEP: f64 = 1.12;
const PACES: Range<i32> = -12..16;

/// `[tick, height]`, in order, with ticks counted from the first of the curve.
pub type Points = [[f64; 2]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Course {
    Rises,
    Holds,
    Falls,
    JumpsUp,
    JumpsDown,
}

/// The first way in which a sketch is not the curve.
#[derive(Debug)]
pub struct Difference {
    pub ticks: Range<usize>,
    /// Such as "should hold steady, and your line falls".
    pub words: String,
}

/// A height for each tick.
pub struct Curve {
    heights: Vec<f64>,
    /// From its lowest to its highest, but never tiny beside the axis.
    range: f64,
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// From the first few points to the last few.
fn rise(points: &Points) -> f64 {
    let few = (points.len() / 4).clamp(1, 3);
    let height = |points: &Points| mean(points.iter().map(|point| point[1]));
    height(&points[points.len() - few..]) - height(&points[..few])
}

/// The furthest that it climbs, and that it drops, once single wobbles are taken out.
fn swings(points: &Points) -> [f64; 2] {
    let middle = |[a, b, c]: &[[f64; 2]; 3]| b[1].clamp(a[1].min(c[1]), a[1].max(c[1]));
    let (mut lowest, mut highest, mut swings) = (f64::INFINITY, f64::NEG_INFINITY, [0.0_f64; 2]);
    for height in points.array_windows().map(middle) {
        lowest = lowest.min(height);
        highest = highest.max(height);
        swings = [swings[0].max(height - lowest), swings[1].max(highest - height)];
    }
    swings
}

/// How far it lies above the line from its first point to its last, on average.
fn bulge(points: &Points) -> f64 {
    let ([t0, y0], [t1, y1]) = (points[0], points[points.len() - 1]);
    mean(points.iter().map(|[tick, y]| y - y0 - (y1 - y0) * (tick - t0) / (t1 - t0)))
}

impl Curve {
    pub fn new(heights: Vec<f64>, axis_height: f64) -> Self {
        let [lowest, highest] = [f64::min, f64::max]
            .map(|pick| heights.iter().copied().reduce(pick).unwrap_or_default());
        Self { range: (highest - lowest).max(axis_height / 2.0), heights }
    }

    fn at(&self, tick: f64) -> f64 {
        self.heights[(tick.round() as usize).min(self.heights.len() - 1)]
    }

    fn duration(&self) -> f64 {
        (self.heights.len() - 1) as f64
    }

    /// Over the ticks at which both have a height.
    pub fn mean_error(&self, sketch: &Points) -> f64 {
        self.error_at_pace(sketch, 1.0)
    }

    /// The same for its shape alone, drawn as fast or as slowly as fits best.
    pub fn shape_error(&self, sketch: &Points) -> f64 {
        PACES
            .map(|power| self.error_at_pace(sketch, PACE_STEP.powi(power)))
            .fold(f64::INFINITY, f64::min)
    }

    fn error_at_pace(&self, sketch: &Points, pace: f64) -> f64 {
        let errors = sketch.iter().map(|[tick, y]| (y - self.at(tick * pace)).abs());
        mean(errors.filter(|error| error.is_finite()))
    }

    fn stretches(&self) -> Vec<(Range<usize>, Course)> {
        let mut stretches: Vec<(Range<usize>, Course)> = Vec::new();
        for (tick, [before, after]) in self.heights.array_windows().enumerate() {
            let course = match (after - before) / self.range {
                JUMP.. => Course::JumpsUp,
                step if step <= -JUMP => Course::JumpsDown,
                1e-7.. => Course::Rises,
                step if step <= -1e-7 => Course::Falls,
                _ => Course::Holds,
            };
            match stretches.last_mut() {
                Some((ticks, last)) if *last == course => ticks.end += 1,
                _ => stretches.push((tick..tick + 1, course)),
            }
        }
        stretches
    }

    /// `tolerance` is for the mean error. Any one part may be off by twice that.
    pub fn difference(&self, sketch: &Points, tolerance: f64) -> Option<Difference> {
        let differs = |(ticks, course): (Range<usize>, Course)| {
            let words = match course {
                Course::JumpsUp | Course::JumpsDown => self.missed_jump(sketch, ticks.start)?,
                _ => self.other_course(sketch, &ticks, course)?,
            };
            Some(Difference { ticks, words })
        };
        self.stretches()
            .into_iter()
            .find_map(differs)
            .or_else(|| self.other_height(sketch, 2.0 * tolerance))
    }

    fn missed_jump(&self, sketch: &Points, tick: usize) -> Option<String> {
        let jump = self.heights[tick + 1] - self.heights[tick];
        let near = sketch
            .iter()
            .filter(|point| (point[0] - tick as f64).abs() <= 2.5 * LEEWAY * self.duration());
        let near: Vec<[f64; 2]> = near.map(|&[tick, y]| [tick, y / jump]).collect();
        let furthest = near.iter().flat_map(|from| {
            let is_soon_after = |to: &&[f64; 2]| {
                (0.0..=1.6 * LEEWAY * self.duration()).contains(&(to[0] - from[0]))
            };
            near.iter().filter(is_soon_after).map(|to| to[1] - from[1])
        });
        let way = if jump > 0.0 { "up" } else { "down" };
        (near.len() > 3 && furthest.fold(0.0, f64::max) < 0.6)
            .then(|| format!("should jump {way}, and your line does not"))
    }

    fn other_course(
        &self,
        sketch: &Points,
        ticks: &Range<usize>,
        course: Course,
    ) -> Option<String> {
        let (start, end, margin) =
            (ticks.start as f64, ticks.end as f64, MARGIN * ticks.len() as f64);
        let between = |from: f64, to: f64| -> Vec<[f64; 2]> {
            let is_in =
                |[tick, _]: &[f64; 2]| (from..=to).contains(tick) && self.at(*tick).is_finite();
            sketch.iter().copied().filter(is_in).collect()
        };
        let drawn = between(
            if ticks.start == 0 { 0.0 } else { start + margin },
            if end == self.duration() { end } else { end - margin },
        );
        if drawn.len() < 3 {
            return None;
        }
        let truth: Vec<[f64; 2]> = drawn.iter().map(|&[tick, _]| [tick, self.at(tick)]).collect();
        let (visible, [climb, drop]) = (VISIBLE * self.range, swings(&drawn));
        // What it would come to over the whole stretch.
        let whole_rise = rise(&drawn) * (end - start)
            / rise(&drawn.iter().map(|&[tick, _]| [tick, tick]).collect::<Vec<_>>());
        let yours = match () {
            () if climb > visible && drop > visible => "goes up and down",
            () if whole_rise > visible / 2.0 && drop < visible => "rises",
            () if whole_rise < -visible / 2.0 && climb < visible => "falls",
            () if climb.max(drop) < visible / 2.0 => "is about level",
            () => "does not",
        };
        let (should, backward) = match course {
            Course::Rises => ("rise", drop),
            Course::Falls => ("fall", climb),
            _ if climb.max(drop) > visible || whole_rise.abs() > 0.85 * visible => {
                return Some(format!("should hold steady, and your line {yours}"));
            }
            _ => return None,
        };
        let (true_rise, leeway) = (self.at(end) - self.at(start), LEEWAY * self.duration());
        if true_rise.abs() < visible {
            return None;
        }
        let around = between(start - leeway, end + leeway);
        let steepest = |height: &dyn Fn(&[f64; 2]) -> f64| {
            around
                .array_windows()
                .map(|[a, b]| (height(b) - height(a)) / true_rise)
                .fold(0.0, f64::max)
        };
        if steepest(&|point| point[1]) > 0.6 && steepest(&|point| self.at(point[0])) < 0.3 {
            return Some(format!("should {should} bit by bit, and your line jumps"));
        }
        // A short stretch that is drawn a little early or late may lie mostly in the margins.
        let widely = swings(&around)[usize::from(course == Course::Falls)];
        let is_short = end - start < 5.0 * leeway;
        let goes =
            rise(&drawn) / rise(&truth) >= ENOUGH || (is_short && widely / true_rise.abs() >= 0.6);
        if backward > visible || !goes {
            let yours = if yours.starts_with(should) { "does not go far enough" } else { yours };
            return Some(format!("should {should}, and your line {yours}"));
        }
        let [bend, true_bend] = [&drawn, &truth].map(|points| bulge(points) / rise(&truth).abs());
        let slows = (true_bend > 0.0) == (course == Course::Rises);
        if drawn.len() >= 8 && true_bend.abs() > BENT && bend / true_bend < ENOUGH {
            let how = if slows { "more and more slowly" } else { "faster and faster" };
            Some(format!("should {should} {how}, and your line does not bend that way"))
        } else if drawn.len() >= 8 && true_bend.abs() < BENT / 3.0 && bend.abs() > 1.5 * BENT {
            Some(format!("should {should} at a steady rate, and your line bends"))
        } else {
            None
        }
    }

    /// The first part that is further than `limit` from the curve, even if it is early or late.
    pub fn other_height(&self, sketch: &Points, limit: f64) -> Option<Difference> {
        let leeway = LEEWAY * self.duration();
        let excess = |&[tick, y]: &[f64; 2]| {
            let near = (-4..=4).map(|step| self.at(tick + leeway * f64::from(step) / 4.0));
            let lowest = near.clone().fold(f64::NAN, f64::min);
            let highest = near.fold(f64::NAN, f64::max);
            (y - highest).max(0.0) + (y - lowest).min(0.0)
        };
        let side = |point: &[f64; 2]| {
            Some(excess(point)).filter(|excess| excess.abs() > limit).map(|excess| excess > 0.0)
        };
        let part = sketch
            .chunk_by(|a, b| side(a) == side(b))
            .find(|part| part.len() >= 2 && side(&part[0]).is_some())?;
        let words =
            if side(&part[0])? { "is lower than your line" } else { "is higher than your line" };
        Some(Difference {
            ticks: part[0][0].round() as usize..part[part.len() - 1][0].round() as usize,
            words: words.to_owned(),
        })
    }
}

/// What a sketch looks like, in words that say nothing of whether it is right.
pub(super) fn shape(sketch: &Points, axis_height: f64) -> &'static str {
    let [climb, drop] = swings(sketch).map(|swing| swing / axis_height);
    if climb.min(drop) > 0.12 {
        return "Both up and down";
    } else if climb.max(drop) < 0.08 {
        return "A level line";
    }
    let is_at = |end: [f64; 2], point: &[f64; 2]| {
        (point[1] - end[1]).abs() < 0.03 * climb.max(drop) * axis_height
    };
    let start = sketch.iter().take_while(|point| is_at(sketch[0], point)).count() - 1;
    let end = sketch.len() + 1
        - sketch.iter().rev().take_while(|point| is_at(sketch[sketch.len() - 1], point)).count();
    let Some(moving) = sketch.get(start..end).filter(|moving| moving.len() > 3) else {
        return "A jump";
    };
    let bend = bulge(moving) / (moving[moving.len() - 1][1] - moving[0][1]);
    let ends_level = 4 * end < 3 * sketch.len();
    match (bend, climb > drop) {
        (0.09.., true) => "A rise that flattens",
        (0.09.., false) => "A fall that flattens",
        (..-0.09, true) => "A rise that steepens",
        (..-0.09, false) => "A fall that steepens",
        (_, true) if ends_level => "A straight rise, then level",
        (_, false) if ends_level => "A straight fall, then level",
        (_, true) => "A straight rise",
        (_, false) => "A straight fall",
    }
}
