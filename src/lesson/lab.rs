//! A `lab` block, checked against its scene.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::check::{self, Fault, Text, check, each, limited, scale, settings, whole};
use super::scene::Scene;
use super::{Challenge, Formula, Prediction, charts, prediction, source};
use crate::quantity::{Kind, Param, Role, SliderRange, Unit, find_name, number};
use crate::sim::chart::Chart;
use crate::sim::expr::Expr;
use crate::sim::program::Given;
use crate::sim::shape::{Pen, Shape, View};
use crate::sim::{Controls, Flights, Plan, Run, SceneId, SceneInfo, SceneKind, Units, Variant};

pub(super) const MAX_TICKS: f64 = 600.0;
/// More than these would not fit one screen, or be told apart.
const MAX_RUNS: usize = 3;
const MAX_OF_A_KIND: usize = 9;
/// No velocity arrow is longer than this share of the field's height, unless it can be dragged.
const LONGEST_ARROW: f64 = 0.35;

#[derive(Debug)]
pub struct Lab {
    pub id: String,
    pub title: String,
    /// What to try, in a few words.
    pub hint: String,
    /// Longer things to try, which are shown one at a time.
    pub tasks: Vec<Task>,
    pub plan: Plan,
    pub view: View,
    /// The trail has a dot for every this many ticks, or none if it is 0.
    pub trail_ticks: usize,
    pub sliders: Vec<Slider>,
    /// Every parameter that a slider or a handle can change, with the values that it may get.
    pub adjustable: Vec<(usize, SliderRange)>,
    pub charts: Vec<Chart>,
    /// Those of its body's motion, to be shown on request. Empty if there is no call for that.
    pub motion_charts: Vec<Chart>,
    pub formulas: Vec<Formula>,
    /// Targets, drawn under the scene.
    pub scenery: Vec<Shape>,
    /// It offers to run on the learner's own rules.
    pub my_rules: bool,
    pub prediction: Option<Prediction>,
    pub challenge: Option<Challenge>,
    /// It is the third cell, after a paragraph, so the lesson's title shares its screen.
    pub opens_lesson: bool,
}

#[derive(Debug)]
pub struct Task {
    pub words: Vec<super::Span>,
    /// If it asks something, the id of the answer: its lab's, a dot, and its first words.
    pub id: Option<String>,
}

impl Task {
    fn new(lab: &str, text: &str) -> Self {
        let words = super::markdown::inline(text);
        let opening = text.split_whitespace().take(6).collect::<Vec<_>>().join(" ");
        Self { id: text.contains('?').then(|| format!("{lab}.{}", super::slug(&opening))), words }
    }
}

#[derive(Clone, Debug)]
pub struct Slider {
    pub param: usize,
    pub label: String,
    pub unit: String,
    pub span: SliderRange,
}

impl Lab {
    pub(super) fn parse(text: &str, is_challenge: bool, scenes: &[Scene]) -> Result<Self, Fault> {
        Self::from_source(toml::from_str(text)?, is_challenge, scenes, None)
    }

    /// `given` is the function of the exercise that it belongs to.
    pub(super) fn from_source(
        lab: source::Lab,
        is_challenge: bool,
        scenes: &[Scene],
        given: Option<Given>,
    ) -> Result<Self, Fault> {
        let id = check::id(&lab.id)?;
        check_counts(&lab)?;
        let flights = if is_challenge { Flights::Timed } else { Flights::Free };
        let plan = Plan { flights, ..plan(&lab, scene(&lab, scenes, given)?)? };
        let sets_a_task = lab.task.is_some() || lab.why.is_some() || lab.solution.is_some();
        if !is_challenge && (sets_a_task || !lab.goals.is_empty()) {
            return Err(
                "`task`, `why`, `goals` and `solution` belong in a `challenge` block".into()
            );
        }
        let (scene, view) = (&*plan.scene, view(&lab, &plan.scene)?);
        let length = scene.units.factor(Unit::LENGTH);
        let charts = charts::read(&lab, scene)?;
        let sliders = each(&lab.sliders, |source| slider(source, &plan))?;
        let mut adjustable: Vec<_> =
            sliders.iter().map(|slider| (slider.param, slider.span)).collect();
        let dragged = dragged(&plan, &view, scale("snap", lab.snap.as_ref(), length)?).into_iter();
        adjustable.extend(
            dragged.filter(|(param, _)| sliders.iter().all(|slider| slider.param != *param)),
        );
        Ok(Self {
            trail_ticks: whole("trail", lab.trail.as_ref(), 10.0, [0.0, MAX_TICKS])?,
            motion_charts: charts::lacking_motion(&charts, scene),
            charts,
            formulas: each(&lab.formulas, |source| Formula::parse(source, scene))?,
            scenery: scenery(&lab)?,
            my_rules: lab.my_rules,
            prediction: None,
            challenge: is_challenge.then(|| Challenge::parse(&lab, &plan)).transpose()?,
            opens_lesson: false,
            tasks: lab.tasks.iter().map(|task| Task::new(&id, task)).collect(),
            id,
            title: lab.title,
            hint: lab.hint,
            plan,
            view,
            sliders,
            adjustable,
        })
    }

    /// All of those in its plots, formulas, goals and prediction.
    pub fn expressions(&self) -> Vec<&Expr> {
        let series =
            self.charts.iter().flat_map(|chart| chart.curves.iter().chain(&chart.references));
        let mut all: Vec<&Expr> = series.map(|series| &series.value).collect();
        all.extend(self.formulas.iter().flat_map(Formula::expressions));
        all.extend(
            self.challenge.iter().flat_map(|challenge| &challenge.goals).map(|goal| &goal.test),
        );
        match self.prediction.as_ref().map(|prediction| &prediction.kind) {
            Some(prediction::Kind::Number { value, .. }) => all.push(value),
            Some(prediction::Kind::Place { value, origin, .. }) => {
                all.extend(value.iter().chain(origin.iter().flatten()))
            }
            Some(prediction::Kind::Sketch { wrong, .. }) => {
                all.extend(wrong.iter().map(|(curve, _)| curve))
            }
            Some(prediction::Kind::Choose(_)) | None => {}
        }
        all
    }

    /// What the keys do here. A challenge that is about its sliders cannot be flown instead.
    pub fn controls(&self) -> Controls {
        let grounded = self.challenge.as_ref().is_some_and(|challenge| challenge.holds.is_empty());
        if grounded { Controls::None } else { self.plan.scene.controls }
    }

    /// Its view of these `ticks` of a run. While it is `veiled`, nothing gives the prediction away.
    pub fn view_of(&self, run: &Run, ticks: RangeInclusive<usize>, veiled: bool) -> View {
        let mut view = self.view.clone();
        if view.handles.is_empty() {
            let [least, most] = view.corners(run.scene().field_size(run.values_at(*ticks.end())));
            let height = most.y - least.y - 2.0 * view.margin;
            let fastest = ticks.map(|tick| run.speed(tick)).fold(0.0, f64::max);
            view.velocity_scale = view.velocity_scale.min(LONGEST_ARROW * height / fastest);
        }
        if let Some(prediction) = self.prediction.as_ref().filter(|_| veiled) {
            view.layers.retain(|layer| !prediction.hidden_layers.contains(layer));
            view.handles.clear();
        }
        view
    }

    /// The index of the parameter `name` and the values that it may get, if the learner can change it.
    pub fn span(&self, name: &str) -> Option<(usize, SliderRange)> {
        let params = &self.plan.scene.params;
        self.adjustable.iter().copied().find(|&(param, _)| params[param].name == name)
    }

    /// Like [`Self::adjust`], for a value that was typed. A slider's need not be on one of its steps.
    pub fn admit(&self, name: &str, value: f64) -> Option<(usize, f64)> {
        let (param, span) = self.span(name).filter(|_| value.is_finite())?;
        let is_typable = self.sliders.iter().any(|slider| slider.param == param);
        let typed = number::round(value, number::MAX_DECIMALS).clamp(span.min, span.max);
        Some((param, if is_typable { typed } else { span.snap(value) }))
    }

    /// The index of the parameter `name`, and the nearest value to `value` that a drag can give it.
    pub fn adjust(&self, name: &str, value: f64) -> Option<(usize, f64)> {
        self.span(name).filter(|_| value.is_finite()).map(|(param, span)| (param, span.snap(value)))
    }
}

fn corners(frame: &[f64]) -> Result<[DVec2; 2], Fault> {
    match *frame {
        [x0, y0, x1, y1]
            if [x1 - x0, y1 - y0].iter().all(|side| (1e-3..=1e6).contains(side))
                && x0.abs().max(y0.abs()) <= 1e6 =>
        {
            Ok([dvec2(x0, y0), dvec2(x1, y1)])
        }
        _ => Err("`frame` is [least x, least y, greatest x, greatest y]".into()),
    }
}

fn view(lab: &source::Lab, scene: &SceneInfo) -> Result<View, Fault> {
    let [length, speed, acceleration] =
        [Unit::LENGTH, Unit::SPEED, Unit::ACCELERATION].map(|unit| scene.units.factor(unit));
    let names = |what, wanted: &[Text], known: &[&str]| {
        each(wanted, |name| check::one_of(what, name, known).map(str::to_owned))
    };
    let (layers, handles) = match &scene.kind {
        SceneKind::BuiltIn(id) => {
            (names("layer", &lab.show, id.definition().layers)?, id.definition().handles.to_vec())
        }
        SceneKind::Program(program) => (
            [View::whole().layers, names("layer", &lab.show, &["velocity", "components"])?]
                .concat(),
            program.handles.iter().map(|handle| handle.name.as_str()).collect(),
        ),
    };
    let (usual, given) = (1000.0 * length / acceleration, lab.acceleration_scale.as_ref());
    Ok(View {
        layers,
        handles: names("handle", &lab.drag, &handles)?,
        velocity_scale: scale(
            "velocity_scale",
            lab.velocity_scale.as_ref(),
            30.0 * length / speed,
        )?,
        acceleration_scale: scale("acceleration_scale", given, usual)?,
        margin: limited("margin", lab.margin.as_ref(), 0.0, [0.0, 1e4])?,
        frame: lab.frame.as_ref().map(|frame| check(frame, |frame| corners(frame))).transpose()?,
        y_up: lab.y_up,
        is_boundless: scene.program().is_some() && lab.frame.is_some(),
    })
}

fn scene(
    lab: &source::Lab,
    scenes: &[Scene],
    given: Option<Given>,
) -> Result<Arc<SceneInfo>, Fault> {
    let metre = lab.metre.as_ref().map(|metre| scale("metre", Some(metre), 1.0)).transpose()?;
    let units = Units { px_per_metre: metre, y_up: lab.y_up };
    let built_in = SceneId::ALL.iter().map(|id| id.definition().name);
    let names = built_in.chain(scenes.iter().map(|scene| &*scene.id));
    check(&lab.scene, |name| {
        let index = find_name("scene", name, names)?;
        match SceneId::ALL.get(index) {
            Some(id) if units == Units::default() => Ok(Arc::clone(id.info())),
            Some(&id) if id.definition().takes_units => Ok(Arc::new(SceneInfo::new(id, units))),
            Some(_) => Err(format!("the scene `{name}` cannot have `metre` or `y_up`").into()),
            None if metre.is_some_and(|metre| metre != 1.0) => {
                Err("a scene in Python works in metres itself, so write `metre = 1`".into())
            }
            None => Ok(Arc::new(scenes[index - SceneId::ALL.len()].info(units, given))),
        }
    })
}

fn plan(lab: &source::Lab, scene: Arc<SceneInfo>) -> Result<Plan, Fault> {
    let values = scene.values_with(&settings(&lab.set, &scene)?);
    let mut variants = each(&lab.runs, |run| {
        let fixed = settings(&run.set, &scene)?;
        Ok(Variant { label: run.label.clone(), fixed, learners: false })
    })?;
    if variants.is_empty() {
        variants.push(Variant::default());
    }
    let fixed = variants.iter().flat_map(|variant| &variant.fixed).map(|&(param, _)| param);
    let slid = lab.sliders.iter().filter_map(|slider| scene.param(slider.param.get_ref()).ok());
    if fixed.chain(slid).any(|param| Some(param) == scene.preset_param()) {
        return Err("`preset` can be given only in the lab's own `set`".into());
    }
    let ticks = whole("ticks", lab.ticks.as_ref(), MAX_TICKS, [1.0, MAX_TICKS])?;
    let holds = check::parsed(&lab.hold)?;
    let slowdown = whole("slow", lab.slow.as_ref(), 1.0, [1.0, 60.0])? as u32;
    Ok(Plan { values, seed: lab.seed, holds, variants, slowdown, ..Plan::new(scene, ticks) })
}

fn check_counts(lab: &source::Lab) -> Result<(), Fault> {
    let counts = [
        ("runs", lab.runs.len(), MAX_RUNS),
        ("sliders", lab.sliders.len(), MAX_OF_A_KIND),
        ("formulas", lab.formulas.len(), MAX_OF_A_KIND),
        ("lines", lab.lines.len(), MAX_OF_A_KIND),
        ("bands", lab.bands.len(), MAX_OF_A_KIND),
        ("rings", lab.rings.len(), MAX_OF_A_KIND),
        ("goals", lab.goals.len(), MAX_OF_A_KIND),
    ];
    match counts.into_iter().find(|&(_, count, most)| count > most) {
        Some((what, count, most)) => {
            Err(format!("a lab holds at most {most} `{what}`, and this has {count}").into())
        }
        None => Ok(()),
    }
}

fn scenery(lab: &source::Lab) -> Result<Vec<Shape>, Fault> {
    let mut shapes = Vec::new();
    for ring in &lab.rings {
        let length = |name, value| limited(name, Some(value), 0.0, [0.0, 1e6]);
        let centre = dvec2(length("x", &ring.x)?, length("y", &ring.y)?);
        let radius = length("radius", &ring.radius)?;
        shapes.push(Shape::Circle { centre, radius, pen: Pen::from(Role::Speed), tinted: true });
        if !ring.label.is_empty() {
            let (at, text) = (centre - radius * DVec2::Y, ring.label.clone());
            shapes.push(Shape::Label { at, away: DVec2::NEG_Y, text, role: Role::Speed });
        }
    }
    Ok(shapes)
}

fn slider(source: &source::Slider, plan: &Plan) -> Result<Slider, Fault> {
    check(&source.param, |name| {
        let index = plan.scene.param(name)?;
        let (param, value) = (&plan.scene.params[index], plan.values[index]);
        let end = |end: Option<f64>, usual: f64| end.map_or(Ok(usual), |end| param.admit(end));
        let span = SliderRange {
            min: end(source.min, param.span.min)?,
            max: end(source.max, param.span.max)?,
            step: source.step.unwrap_or(param.span.step),
        };
        let SliderRange { min, max, step } = span;
        if !(1e-6..=max - min).contains(&step) {
            let needs = "needs min < max, and a step that fits between them";
            return Err(format!("the slider for `{name}` {needs}").into());
        }
        if !(min..=max).contains(&value) {
            return Err(
                format!("`{name}` starts at {value}, outside its slider's {min} to {max}").into()
            );
        }
        Ok(Slider {
            param: index,
            label: source.label.clone().unwrap_or_else(|| param.label().to_owned()),
            unit: source.unit.clone().unwrap_or_else(|| param.unit.name.to_owned()),
            span,
        })
    })
}

/// The parameters that the view's handles change. Lengths move in steps of `snap`.
fn dragged(plan: &Plan, view: &View, snap: f64) -> Vec<(usize, SliderRange)> {
    let scene = &plan.scene;
    let handles = scene.handles(&plan.values, plan.seed, view);
    let names = handles.iter().flat_map(|handle| handle.grip.values_at(DVec2::ZERO));
    let span = |index: usize| match &scene.params[index] {
        &Param { kind: Kind::Number { min, max, .. }, unit, span, .. } => {
            SliderRange { min, max, step: if unit.is_length() { snap } else { span.step } }
        }
        choice => choice.span,
    };
    names.filter_map(|(name, _)| scene.param(name).ok()).map(|index| (index, span(index))).collect()
}
