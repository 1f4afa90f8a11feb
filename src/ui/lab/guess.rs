//! A prediction as the learner makes it, by pointer or by key.

use egui::accesskit::Role;
use egui::{CursorIcon, Pos2, Response, Ui};
use glam::DVec2;

use crate::classroom::{OpenWorkbook, Work, WorkEvent, round_key};
use crate::figure::{Frame, Guesses};
use crate::lesson::prediction::{Kind, SKETCH_POINTS};
use crate::lesson::{Answer, Judgement, Lab, Prediction};
use crate::python::{AwaitedTicks, Client};
use crate::quantity::number;
use crate::sim::chart::Axis;
use crate::sim::{Awaited as _, Run};
use crate::ui::input::presses;
use crate::ui::widgets;

/// A sketch can be committed once it covers this share of its ticks.
const ENOUGH_OF_A_SKETCH: f64 = 0.8;
/// The keyboard's pen moves along by this many of a sketch's points.
const STRIDE: usize = 4;

pub struct Guess {
    /// Its name in the workbook.
    pub key: String,
    pub truth: Run,
    /// For the truth of a scene in Python.
    awaited: Option<AwaitedTicks>,
    /// Being made while `open`, and afterwards the one that was committed.
    pub answer: Option<Answer>,
    /// Of the answer that was committed.
    pub judgement: Judgement,
    pub typed: String,
    pub open: bool,
    /// While a teacher holds the truth back.
    pub held_round: Option<u32>,
    /// It has been answered in that round, and stays `open` until the teacher lets go.
    pub is_waiting: bool,
    /// The last point of the stroke that is being drawn, as (index, height).
    pen: Option<(f64, f64)>,
    /// Where the keyboard's pen is, while the plot has the focus.
    nib: Option<(usize, f64)>,
}

impl Guess {
    pub fn new(key: String, prediction: &Prediction, lab: &Lab, work: &Work) -> Self {
        let mut guess = Self {
            key,
            truth: Prediction::truth(lab),
            awaited: None,
            answer: None,
            judgement: Judgement::default(),
            typed: String::new(),
            open: true,
            held_round: None,
            is_waiting: false,
            pen: None,
            nib: None,
        };
        guess.let_go(prediction, lab, work);
        guess
    }

    /// Takes what the worker has of the truth, and asks for the rest. It never waits.
    pub fn learn_truth(&mut self, prediction: &Prediction, lab: &Lab, python: &Client) {
        if let Some(awaited) = &self.awaited {
            let Some(delivery) = awaited.poll() else { return };
            self.truth.deliver(delivery, |_| {});
            if let Some(answer) = self.answer.as_ref().filter(|_| !self.open) {
                self.judgement = prediction.judge(answer, lab, &self.truth);
            }
        }
        self.awaited = self.truth.job().map(|job| python.fly(&[], job));
    }

    pub fn is_ready(&self) -> bool {
        match &self.answer {
            Some(Answer::Sketch(heights)) => {
                heights.iter().flatten().count() as f64 >= ENOUGH_OF_A_SKETCH * SKETCH_POINTS as f64
            }
            answer => answer.is_some(),
        }
    }

    /// Commits to the draft, or skips if it is not ready.
    pub fn close(&mut self, prediction: &Prediction, lab: &Lab, workbook: &mut OpenWorkbook) {
        let answer = self.answer.clone().filter(|_| self.is_ready()).unwrap_or(Answer::Skipped);
        workbook.record(WorkEvent::Answered { key: &self.key, answer: &answer });
        if let Some(round) = self.held_round {
            workbook
                .record(WorkEvent::Answered { key: &round_key(&self.key, round), answer: &answer });
        }
        self.judgement = prediction.judge(&answer, lab, &self.truth);
        self.answer = Some(answer);
        self.open = self.held_round.is_some();
        self.is_waiting = self.open;
    }

    /// A teacher has asked it in this round. A draft is kept for the first.
    pub fn hold(&mut self, round: u32, prediction: &Prediction, work: &Work) {
        let given =
            work.answer_in_round(&self.key, round).and_then(|answer| prediction.admit(answer));
        self.is_waiting = given.is_some();
        if self.is_waiting || !self.open || self.held_round.is_some() {
            self.answer = given;
            self.typed.clear();
        }
        self.held_round = Some(round);
        self.open = true;
    }

    /// The teacher holds it no longer. Whoever has answered, in any round, sees the truth.
    pub fn let_go(&mut self, prediction: &Prediction, lab: &Lab, work: &Work) {
        self.held_round = None;
        self.is_waiting = false;
        if let Some(answer) =
            work.latest_answer(&self.key).and_then(|answer| prediction.admit(answer))
        {
            self.judgement = prediction.judge(&answer, lab, &self.truth);
            self.answer = Some(answer);
            self.open = false;
        }
    }

    /// A press on the field puts the point or the arrow's tip there. The arrow keys nudge it.
    pub fn place(
        &mut self,
        ui: &Ui,
        field: &Response,
        pointer: Option<Pos2>,
        frame: &Frame,
        prediction: &Prediction,
    ) {
        let (&Kind::Place { scale, .. }, Some((origin, _))) =
            (&prediction.kind, prediction.places(&self.truth, 0))
        else {
            return;
        };
        if field.hovered() {
            ui.set_cursor_icon(CursorIcon::Crosshair);
        }
        let step = number::round_up_to(&[1.0, 2.0, 5.0], frame.size.x / 100.0 / scale);
        let nudge = frame.mirrored(presses::nudge(ui));
        let place = match (pointer, &self.answer) {
            (Some(pointer), _) => frame.field_from_screen(pointer),
            _ if nudge == DVec2::ZERO || !field.has_focus() => return,
            (_, &Some(Answer::Place(guess))) => {
                origin.unwrap_or_default() + scale * (DVec2::from(guess) + step * nudge)
            }
            _ => origin.unwrap_or(frame.size / 2.0),
        };
        let guess = (place.clamp(DVec2::ZERO, frame.size) - origin.unwrap_or_default()) / scale;
        let guess = (guess / step).round() * step;
        self.answer = Some(Answer::Place(guess.to_array().map(|part| number::round(part, 4))));
    }

    /// Follows the pointer, which is at `[tick, height]` or lifted, and the arrow keys.
    pub fn sketch(
        &mut self,
        ui: &Ui,
        easel: &Response,
        pen: Option<[f64; 2]>,
        prediction: &Prediction,
        axis: Axis,
    ) {
        let per_tick = 1.0 / (prediction.sketch_tick(1) - prediction.sketch_tick(0)).max(1e-9);
        let to = pen.map(|[tick, height]| ((tick - prediction.from as f64) * per_tick, height));
        let from = std::mem::replace(&mut self.pen, to);
        if let Some(to) = to {
            self.stroke(from.unwrap_or(to), to);
        }
        self.nib = easel.has_focus().then(|| self.move_nib(ui, axis));
        presses::hold_arrows(ui, easel, false);
        widgets::focus_ring(ui, easel, 6);
        widgets::describe(easel, Role::Canvas, "Sketch here", || match self.nib {
            Some((index, height)) => {
                let [tick, height] =
                    [prediction.sketch_tick(index), height].map(|value| number::short(value, 3));
                format!("The pen is on tick {tick}, at {height}")
            }
            None => "Up and down set the pen’s height, and right draws on".to_owned(),
        });
    }

    pub fn has_nib(&self) -> bool {
        self.nib.is_some()
    }

    fn height(&self, index: usize) -> Option<f64> {
        if let Some(Answer::Sketch(heights)) = &self.answer { *heights.get(index)? } else { None }
    }

    /// Up and down pull the line with the pen. Right draws on, level, where there is no line yet.
    fn move_nib(&mut self, ui: &Ui, axis: Axis) -> (usize, f64) {
        let (mut index, mut height) = self.nib.unwrap_or((0, self.height(0).unwrap_or_default()));
        let ([left, right, up, down], shift) = (presses::arrows(ui), ui.input(presses::shifted));
        if left + right + up + down == 0 {
            return (index, height);
        }
        for _ in 0..right.min((SKETCH_POINTS - 1 - index) / STRIDE) {
            let next = self.height(index + STRIDE);
            if next.is_none() {
                self.stroke((index as f64, height), ((index + STRIDE) as f64, height));
            }
            index += STRIDE;
            height = next.unwrap_or(height);
        }
        index = index.saturating_sub(left * STRIDE);
        height = self.height(index).unwrap_or(height);
        if up != down {
            let step = number::round_up_to(&[1.0, 2.0, 5.0], (axis.max - axis.min) / 40.0)
                * if shift { 5.0 } else { 1.0 };
            height = (height + step * (up as f64 - down as f64)).clamp(axis.min, axis.max);
            self.stroke((index as f64, height), (index as f64, height));
            for neighbour in [index.wrapping_sub(STRIDE), index + STRIDE] {
                if let Some(its_height) = self.height(neighbour) {
                    self.stroke((neighbour as f64, its_height), (index as f64, height));
                }
            }
        }
        (index, height)
    }

    /// Its ends are (index, height). It replaces what it crosses.
    fn stroke(&mut self, from: (f64, f64), to: (f64, f64)) {
        let mut heights = match self.answer.take() {
            Some(Answer::Sketch(heights)) => heights,
            _ => vec![None; SKETCH_POINTS],
        };
        for (index, height) in (0..).map(f64::from).zip(&mut heights) {
            if (from.0.min(to.0).round()..=from.0.max(to.0).round()).contains(&index) {
                let share = if from.0 == to.0 {
                    1.0
                } else {
                    ((index - from.0) / (to.0 - from.0)).clamp(0.0, 1.0)
                };
                *height = Some(number::round(from.1 + share * (to.1 - from.1), 4));
            }
        }
        self.answer = Some(Answer::Sketch(heights));
    }

    pub fn figure<'a>(&'a self, prediction: &'a Prediction) -> Guesses<'a> {
        let nib = self.nib.filter(|_| self.open);
        Guesses {
            is_open: self.open,
            differs: self.judgement.stretch.clone().filter(|_| !self.open && self.answer.is_some()),
            nib: nib.map(|(index, height)| [prediction.sketch_tick(index), height]),
            ..Guesses::new(prediction, &self.truth, self.answer.as_slice())
        }
    }
}
