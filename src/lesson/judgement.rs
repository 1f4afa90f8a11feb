//! Whether a prediction is right, and what to say of this very mistake.

use std::ops::Range;

use glam::{DVec2, dvec2};

use super::prediction::{Kind, SKETCH_POINTS, within};
use super::sketch::{Curve, Difference, shape};
use super::{Answer, Lab, Prediction, Span};
use crate::sim::Run;
use crate::sim::expr::Expr;

/// An answer is taken for a known mistake if its error from that is under this share of its error
/// from the truth. One that lies between the two gets the benefit of the doubt.
const CLEARLY_NEARER: f64 = 0.7;

#[derive(Debug, Default)]
pub struct Judgement {
    pub right: bool,
    /// Empty if there is nothing particular to say.
    pub why: Vec<Span>,
    /// The ticks over which a sketch differs from the truth.
    pub stretch: Option<Range<usize>>,
}

impl Judgement {
    fn plain(right: bool) -> Self {
        Self { right, ..Self::default() }
    }

    fn wrong(why: &[Span]) -> Self {
        Self { why: why.to_vec(), ..Self::default() }
    }
}

impl Prediction {
    /// The same for answers that are alike. It gives nothing of the truth away.
    pub fn describe(&self, answer: &Answer) -> String {
        match (&self.kind, answer) {
            (Kind::Sketch { axis, .. }, Answer::Sketch(_)) => {
                shape(&self.strokes(answer).concat(), axis.max - axis.min).to_owned()
            }
            _ => answer.in_words(),
        }
    }

    pub fn judge(&self, answer: &Answer, lab: &Lab, truth: &Run) -> Judgement {
        match (&self.kind, answer) {
            (Kind::Choose(choices), Answer::Choice(chosen)) => match chosen.among(choices) {
                Some(choice) => {
                    choice.why_not.as_deref().map_or(Judgement::plain(true), Judgement::wrong)
                }
                None => Judgement::plain(false),
            },
            (Kind::Number { answer, tolerance, wrong, .. }, &Answer::Number(guess)) => {
                let near = |value: f64| within(guess, value, *tolerance);
                let known = wrong.iter().find(|(value, _)| near(*value) && !near(*answer));
                known.map_or(Judgement::plain(near(*answer)), |(_, why)| Judgement::wrong(why))
            }
            (Kind::Place { tolerance, .. }, &Answer::Place(guess)) => match self.places(truth, 0) {
                Some((origin, truth)) => {
                    judge_place(guess.into(), truth, origin.is_some(), *tolerance)
                }
                None => Judgement::plain(false),
            },
            (Kind::Sketch { chart, axis, tolerance, wrong }, Answer::Sketch(heights)) => {
                let curve = |value: &Expr| {
                    let heights = (self.from..=self.tick).map(|tick| value.eval(truth, tick));
                    Curve::new(heights.collect(), axis.max - axis.min)
                };
                let point = |(index, height): (usize, &Option<f64>)| {
                    Some([self.sketch_tick(index) - self.from as f64, (*height)?])
                };
                let sketch: Vec<[f64; 2]> =
                    heights.iter().take(SKETCH_POINTS).enumerate().filter_map(point).collect();
                let wrong: Vec<(Curve, &[Span])> =
                    wrong.iter().map(|(value, why)| (curve(value), &why[..])).collect();
                let truth = curve(&lab.charts[*chart].curves[0].value);
                self.judge_sketch(&sketch, &truth, &wrong, *tolerance)
            }
            _ => Judgement::plain(false),
        }
    }

    fn judge_sketch(
        &self,
        sketch: &[[f64; 2]],
        truth: &Curve,
        wrong: &[(Curve, &[Span])],
        tolerance: f64,
    ) -> Judgement {
        let error = truth.mean_error(sketch);
        let shape_error = truth.shape_error(sketch);
        let has_a_wrong_shape =
            wrong.iter().any(|(curve, _)| curve.shape_error(sketch) < CLEARLY_NEARER * shape_error);
        let mut difference = truth.difference(sketch, tolerance);
        if difference.is_none() && error <= tolerance && !has_a_wrong_shape {
            return Judgement::plain(true);
        }
        if difference.is_none() {
            difference = truth.other_height(sketch, tolerance / 2.0);
        }
        // A lesson's words describe its curve, so they are used only for a sketch that is that curve.
        let is_drawn = |(curve, _): &&(Curve, &[Span])| {
            curve.mean_error(sketch) < tolerance.min(CLEARLY_NEARER * error)
                && curve.shape_error(sketch) < shape_error
                && curve.difference(sketch, tolerance).is_none()
        };
        let known = wrong
            .iter()
            .filter(is_drawn)
            .min_by(|a, b| a.0.mean_error(sketch).total_cmp(&b.0.mean_error(sketch)));
        let mut judgement = Judgement::wrong(known.map_or(&[], |&(_, why)| why));
        if let Some(Difference { ticks, words }) = difference {
            let (start, end) = (self.from + ticks.start, self.from + ticks.end);
            let when = if ticks.len() <= 1 {
                format!("On tick {end}")
            } else {
                format!("From tick {start} to {end}")
            };
            let space = if judgement.why.is_empty() { "" } else { " " };
            judgement.why.push(Span::plain(format!("{space}{when} the curve {words}.")));
            judgement.stretch = Some(start..end);
        } else if judgement.why.is_empty() && has_a_wrong_shape {
            judgement.why.push(Span::plain("Your line does not bend as the curve does."));
        }
        judgement
    }
}

/// A guess can be near the truth, and nearer still to the truth with its components muddled.
fn judge_place(guess: DVec2, truth: DVec2, is_arrow: bool, tolerance: f64) -> Judgement {
    let muddles = [
        (
            dvec2(truth.y, truth.x),
            "The components are swapped. The first is the one that goes across.",
        ),
        (dvec2(-truth.x, truth.y), "The across component has the wrong sign."),
        (
            dvec2(truth.x, -truth.y),
            "The second component has the wrong sign. Look at which way y grows.",
        ),
        (-truth, "Your arrow points the opposite way."),
    ];
    let off = |from: DVec2| from.distance(guess);
    let nearest = muddles
        .iter()
        .take(if is_arrow { 4 } else { 1 })
        .min_by(|a, b| off(a.0).total_cmp(&off(b.0)));
    match nearest.filter(|(muddle, _)| off(*muddle) <= tolerance && off(*muddle) < off(truth) / 2.0)
    {
        Some((_, why)) => Judgement::wrong(&[Span::plain(*why)]),
        None => Judgement::plain(within(off(truth), 0.0, tolerance)),
    }
}
