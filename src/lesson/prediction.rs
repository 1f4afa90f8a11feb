//! A question that the learner answers before a lab shows the truth.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::check::{self, Fault, check};
use super::choice::{self, Choice, Chosen};
use super::source;
use super::{Lab, Span, markdown};
use crate::quantity::number;
use crate::sim::chart::Axis;
use crate::sim::expr::Expr;
use crate::sim::{Command, Run, Timeline};

/// A sketch is its curve's height at this many evenly spaced ticks.
pub const SKETCH_POINTS: usize = 41;

#[derive(Debug)]
pub struct Prediction {
    pub id: String,
    /// Of its block, in the lesson's file.
    pub line: usize,
    pub question: Vec<Span>,
    /// Why the truth is as it is.
    pub why: Vec<Span>,
    /// The lab shows this tick, and none after it, until the learner has answered.
    pub from: usize,
    /// The tick that the question is about.
    pub tick: usize,
    /// Those that would give the answer away.
    pub hidden_layers: Vec<String>,
    /// The same, by their indices.
    pub hidden_plots: Vec<usize>,
    pub kind: Kind,
}

#[derive(Debug)]
pub enum Kind {
    Choose(Vec<Choice>),
    Number {
        answer: f64,
        value: Expr,
        tolerance: f64,
        unit: String,
        /// The plot on which the guess is drawn as a level.
        chart: Option<usize>,
        /// Likely wrong answers, each with its own explanation.
        wrong: Vec<(f64, Vec<Span>)>,
    },
    /// A point, or with an `origin` an arrow from there, drawn `scale` times as long.
    Place {
        value: [Expr; 2],
        origin: Option<[Expr; 2]>,
        scale: f64,
        tolerance: f64,
    },
    /// The first curve of a plot. `tolerance` is the mean error that still counts as right.
    Sketch {
        chart: usize,
        axis: Axis,
        tolerance: f64,
        /// Likely wrong curves, each with its own explanation. A sketch whose shape is clearly
        /// nearer to one of them than to the truth is wrong, however small its error.
        wrong: Vec<(Expr, Vec<Span>)>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    Veiled,
    Shown,
}

/// What a learner committed to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Skipped,
    Choice(Chosen),
    Number(f64),
    Place([f64; 2]),
    Sketch(Vec<Option<f64>>),
}

impl Answer {
    pub fn in_words(&self) -> String {
        match self {
            Self::Skipped => "a skip".to_owned(),
            Self::Choice(chosen) => format!("“{}”", chosen.text),
            Self::Number(value) => number::short(*value, number::MAX_DECIMALS),
            Self::Place(place) => number::pair(*place),
            Self::Sketch(_) => "a sketch".to_owned(),
        }
    }
}

impl Prediction {
    pub(super) fn parse(text: &str, line: usize, lab: &Lab) -> Result<Self, Fault> {
        let source: source::Prediction = toml::from_str(text)?;
        let last = lab.plan.ticks as f64;
        let from = check::whole("from", source.from.as_ref(), 0.0, [0.0, last - 1.0])?;
        let (mut hidden_layers, mut hidden_plots) = (Vec::new(), Vec::new());
        for name in &source.hide {
            // The layer `velocity` and the plot `Velocity` differ only in their case.
            let layers = || lab.view.layers.iter().map(String::as_str);
            match check::chart(name, &lab.charts) {
                Ok(index) if layers().all(|layer| layer != name.get_ref()) => {
                    hidden_plots.push(index)
                }
                _ => {
                    let titles = lab.charts.iter().map(|chart| chart.title.as_str());
                    let known: Vec<&str> = layers().chain(titles).collect();
                    hidden_layers.push(check::one_of("layer or plot", name, &known)?.to_owned());
                }
            }
        }
        Ok(Self {
            id: check::id(&source.id)?,
            line,
            question: markdown::inline(&source.question),
            why: markdown::inline(&source.why),
            from,
            tick: check::whole("tick", source.tick.as_ref(), last, [from as f64, last])?,
            hidden_layers,
            hidden_plots,
            kind: kind(&source, lab)?,
        })
    }

    /// The run that the question is about: the lab's first, as the lesson set it up.
    pub fn truth(lab: &Lab) -> Run {
        lab.plan.runs(&lab.plan.values).swap_remove(0)
    }

    /// The lab as a learner sees it who has yet to answer, or with the truth `Shown`, on the question's tick.
    pub fn arrange(&self, timeline: &mut Timeline, truth: Truth) {
        match truth {
            Truth::Veiled => {
                timeline.apply(Command::Veil(self.from));
                timeline.apply(Command::Seek(self.from));
            }
            Truth::Shown => timeline.apply(Command::Seek(self.tick)),
        }
    }

    /// The tick of a sketch's point at `index`, which need not be whole.
    pub fn sketch_tick(&self, index: usize) -> f64 {
        self.from as f64
            + (self.tick - self.from) as f64 * index as f64 / (SKETCH_POINTS - 1) as f64
    }

    /// The unbroken stretches of a sketch, as `[tick, height]`. Any other answer has none.
    pub fn strokes(&self, answer: &Answer) -> Vec<Vec<[f64; 2]>> {
        let Answer::Sketch(heights) = answer else { return Vec::new() };
        let point =
            |(index, height): (usize, &Option<f64>)| height.map(|y| [self.sketch_tick(index), y]);
        let points: Vec<_> = heights.iter().take(SKETCH_POINTS).enumerate().map(point).collect();
        points
            .split(Option::is_none)
            .map(|stroke| stroke.iter().flatten().copied().collect())
            .collect()
    }

    /// Where a placed answer is measured from at the tick `now`, and where the truth lies, both in the answer's units.
    pub fn places(&self, truth: &Run, now: usize) -> Option<(Option<DVec2>, DVec2)> {
        let Kind::Place { value, origin, .. } = &self.kind else { return None };
        let at = |pair: &[Expr; 2], tick| {
            DVec2::from(pair.each_ref().map(|part| part.eval(truth, tick)))
        };
        Some((origin.as_ref().map(|origin| at(origin, now.max(self.from))), at(value, self.tick)))
    }

    /// For the kinds whose answer can be put in words.
    pub fn right_answer(&self) -> Option<Answer> {
        match &self.kind {
            Kind::Choose(choices) => choice::right(choices).map(Answer::Choice),
            Kind::Number { answer, .. } => Some(Answer::Number(*answer)),
            Kind::Place { .. } | Kind::Sketch { .. } => None,
        }
    }

    /// `answer` as the question now words it. `None` if the question no longer admits such an answer.
    pub fn admit(&self, answer: &Answer) -> Option<Answer> {
        match (&self.kind, answer) {
            (Kind::Choose(choices), Answer::Choice(chosen)) => {
                Some(Answer::Choice(chosen.among(choices)?.chosen()))
            }
            (_, Answer::Skipped)
            | (Kind::Number { .. }, Answer::Number(_))
            | (Kind::Place { .. }, Answer::Place(_))
            | (Kind::Sketch { .. }, Answer::Sketch(_)) => Some(answer.clone()),
            _ => None,
        }
    }
}

pub fn within(a: f64, b: f64, tolerance: f64) -> bool {
    (a - b).abs() <= tolerance || number::same((a - b).abs(), tolerance)
}

fn kind(source: &source::Prediction, lab: &Lab) -> Result<Kind, Fault> {
    let scene = &lab.plan.scene;
    let kind = check::one_of("kind", &source.kind, &["choose", "number", "place", "sketch"])?;
    let fault = |message: String| check::fault_at(&source.kind, message);
    let missing = |key: &str| fault(format!("a `{kind}` prediction needs `{key}`"));
    let incomplete =
        |key: &str| fault(format!("each `wrong` of a `{kind}` prediction needs `{key}`"));
    let tolerance =
        |usual: f64| check::limited("tolerance", source.tolerance.as_ref(), usual, [0.0, 1e6]);
    let chart = source.plot.as_ref().map(|title| check::chart(title, &lab.charts)).transpose()?;
    let pair = |source::Pair([x, y]): &source::Pair<check::Text>| {
        Ok::<_, Fault>([check::expression(x, scene)?, check::expression(y, scene)?])
    };
    Ok(match kind {
        "choose" => Kind::Choose(check(&source.kind, |_| choice::read(&source.choices))?),
        "number" => {
            let answer = source.answer.as_ref().ok_or_else(|| missing("answer"))?;
            let value = source.value.as_ref().ok_or_else(|| missing("value"))?;
            Kind::Number {
                answer: check::limited("answer", Some(answer), 0.0, [-1e9, 1e9])?,
                value: check::expression(value, scene)?,
                tolerance: tolerance(0.01)?,
                unit: source.unit.clone(),
                chart,
                wrong: mistakes(source, |wrong| wrong.answer.ok_or_else(|| incomplete("answer")))?,
            }
        }
        "place" => {
            let usual = if source.origin.is_some() { lab.view.velocity_scale } else { 1.0 };
            let scale = check::scale("scale", source.scale.as_ref(), usual)?;
            Kind::Place {
                value: pair(source.point.as_ref().ok_or_else(|| missing("point"))?)?,
                origin: source.origin.as_ref().map(pair).transpose()?,
                scale,
                tolerance: tolerance(lab.plan.field_size().x / 20.0 / scale)?,
            }
        }
        _ => {
            let source::Pair([min, max]) = source.axis.ok_or_else(|| missing("axis"))?;
            if !(min <= 0.0 && 0.0 <= max && (1e-6..1e9).contains(&(max - min))) {
                return Err(fault("`axis` must be [lowest, highest], and hold 0".to_owned()));
            }
            Kind::Sketch {
                chart: chart.ok_or_else(|| missing("plot"))?,
                axis: Axis { min, max },
                tolerance: tolerance((max - min) / 10.0)?,
                wrong: mistakes(source, |wrong| {
                    let curve = wrong.curve.as_ref().ok_or_else(|| incomplete("curve"))?;
                    check::expression(curve, scene)
                })?,
            }
        }
    })
}

/// What `read` makes of each likely wrong answer, with its explanation.
fn mistakes<T>(
    source: &source::Prediction,
    read: impl Fn(&source::Wrong) -> Result<T, Fault>,
) -> Result<Vec<(T, Vec<Span>)>, Fault> {
    check::each(&source.wrong, |wrong| Ok((read(wrong)?, markdown::inline(&wrong.why))))
}
