//! A `lab` block, checked against its scene.

use glam::DVec2;
use toml::Spanned;

use super::source::{self, Fault, Settings, Text, check};
use crate::quantity::{Kind, Param, Role, Span, find_name, number};
use crate::sim::chart::{Chart, Series};
use crate::sim::expr::{Expr, coloured};
use crate::sim::shape::{Canvas, View};
use crate::sim::{Plan, Run, SceneId, SceneInfo, Variant};

const MAX_TICKS: f64 = 600.0;
/// More than these would not fit one screen, or be told apart.
const MAX_RUNS: usize = 3;
const MAX_MORE_PLOTS: usize = 2;

#[derive(Debug)]
pub struct Lab {
    pub id: String,
    pub title: String,
    /// What to try, in a few words.
    pub hint: String,
    pub plan: Plan,
    pub view: View,
    /// The trail has a dot for every this many ticks.
    pub trail_ticks: usize,
    pub sliders: Vec<Slider>,
    /// Every parameter that a slider or a handle can change, with the values that it may get.
    pub adjustable: Vec<(usize, Span)>,
    pub charts: Vec<Chart>,
    pub formulas: Vec<Formula>,
}

#[derive(Clone, Debug)]
pub struct Slider {
    pub param: usize,
    pub label: String,
    pub span: Span,
}

/// A formula that is shown with the numbers of the current tick.
#[derive(Debug)]
pub struct Formula {
    pub tex: String,
    pub value: Expr,
    /// What the simulation must give for `value`, so that the formula can be held to it.
    pub equals: Option<Expr>,
    /// The numbers are filled in only on ticks where this is true.
    pub when: Option<Expr>,
    decimals: usize,
    verdicts: [String; 2],
}

impl Formula {
    pub fn applies(&self, run: &Run, tick: usize) -> bool {
        self.when.as_ref().is_none_or(|when| when.holds(run, tick))
    }

    /// The TeX that follows the formula at this tick, and a test's verdict in words.
    pub fn filled_in(&self, run: &Run, tick: usize) -> Option<(String, &str)> {
        let worked =
            self.value.worked(run, tick, self.decimals).filter(|_| self.applies(run, tick))?;
        if self.value.is_test() {
            let verdict = &self.verdicts[usize::from(worked.value == 0.0)];
            return Some((format!("\\qquad {}", worked.tex), verdict));
        }
        let role =
            self.equals.as_ref().map_or(Role::Plain, |equals| equals.role(run.scene().info()));
        let steps =
            if worked.tex.is_empty() { String::new() } else { format!("\\;=\\; {}", worked.tex) };
        let sign = if worked.exact { "=" } else { "\\approx" };
        Some((format!("{{}}{steps} \\;{sign}\\; {}", coloured(role, &worked.result)), ""))
    }
}

impl Lab {
    pub(super) fn parse(text: &str) -> Result<Self, Fault> {
        let lab: source::Lab = toml::from_str(text)?;
        let id = check(&lab.id, |id| match super::slug(id) {
            slug if slug == *id && !slug.is_empty() => Ok(slug),
            _ => Err(format!("the id `{id}` must be lower-case words joined by hyphens")),
        })?;
        let plan = plan(&lab)?;
        let scene = plan.scene.info();
        let names = |what, wanted: &[Text], known: &[&str]| -> Result<Vec<String>, Fault> {
            let find =
                |name: &String| Ok(known[find_name(what, name, known.iter().copied())?].to_owned());
            wanted.iter().map(|name| check(name, find)).collect()
        };
        let view = View {
            layers: names("layer", &lab.show, scene.layers)?,
            handles: names("handle", &lab.drag, scene.handles)?,
            velocity_scale: scale("velocity_scale", lab.velocity_scale.as_ref(), 30.0)?,
            acceleration_scale: scale(
                "acceleration_scale",
                lab.acceleration_scale.as_ref(),
                1000.0,
            )?,
        };
        let sliders = lab
            .sliders
            .iter()
            .map(|source| slider(source, &plan))
            .collect::<Result<Vec<_>, _>>()?;
        let mut adjustable: Vec<_> =
            sliders.iter().map(|slider| (slider.param, slider.span)).collect();
        let dragged = dragged(&plan, &view, scale("snap", lab.snap.as_ref(), 1.0)?).into_iter();
        adjustable.extend(
            dragged.filter(|(param, _)| sliders.iter().all(|slider| slider.param != *param)),
        );
        Ok(Self {
            id,
            trail_ticks: whole("trail", lab.trail.as_ref(), 10.0, [1.0, MAX_TICKS])?,
            charts: charts(&lab, scene)?,
            formulas: lab
                .formulas
                .iter()
                .map(|source| formula(source, scene))
                .collect::<Result<_, _>>()?,
            title: lab.title,
            hint: lab.hint,
            plan,
            view,
            sliders,
            adjustable,
        })
    }

    /// The index of the parameter `name` and the values that it may get, if the learner can change it.
    pub fn span(&self, name: &str) -> Option<(usize, Span)> {
        let params = self.plan.scene.info().params;
        self.adjustable.iter().copied().find(|&(param, _)| params[param].name == name)
    }

    /// The index of the parameter `name`, and the nearest value to `value` that it may get.
    pub fn adjust(&self, name: &str, value: f64) -> Option<(usize, f64)> {
        self.span(name).filter(|_| value.is_finite()).map(|(param, span)| (param, span.snap(value)))
    }
}

fn limited(param: Param, value: Option<&Spanned<f64>>) -> Result<f64, Fault> {
    value.map_or(Ok(param.default), |value| check(value, |&value| param.admit(value)))
}

fn whole(
    name: &'static str,
    value: Option<&Spanned<f64>>,
    default: f64,
    limits: [f64; 2],
) -> Result<usize, Fault> {
    Ok(limited(Param::whole("", default, limits).named(name), value)? as usize)
}

fn scale(name: &'static str, value: Option<&Spanned<f64>>, default: f64) -> Result<f64, Fault> {
    limited(Param::number("", default, [0.001, 100_000.0]).named(name), value)
}

fn decimals(value: Option<&Spanned<f64>>) -> Result<usize, Fault> {
    whole("decimals", value, 2.0, [0.0, number::MAX_DECIMALS as f64])
}

fn expression(text: &Text, scene: &SceneInfo) -> Result<Expr, Fault> {
    check(text, |text| Expr::parse(text, scene))
}

fn settings(set: &Settings, scene: &SceneInfo) -> Result<Vec<(usize, f64)>, Fault> {
    let setting = |name: &String, value: &toml::Value| {
        let index = scene.param(name)?;
        let text = match value {
            toml::Value::String(text) => text.clone(),
            toml::Value::Integer(number) => number.to_string(),
            toml::Value::Float(number) => number.to_string(),
            other => return Err(format!("`{name}` cannot be of the type {}", other.type_str())),
        };
        Ok((index, scene.params[index].parse(&text)?))
    };
    set.iter().map(|(name, value)| check(name, |name| setting(name, value))).collect()
}

fn plan(lab: &source::Lab) -> Result<Plan, Fault> {
    let scene: SceneId = check(&lab.scene, |name| name.parse())?;
    let mut values = scene.info().defaults();
    for (param, value) in settings(&lab.set, scene.info())? {
        values[param] = value;
    }
    at_most(MAX_RUNS, lab.runs.len(), "runs")?;
    let variant = |run: &source::Run| {
        Ok(Variant { label: run.label.clone(), fixed: settings(&run.set, scene.info())? })
    };
    let mut variants = lab.runs.iter().map(variant).collect::<Result<Vec<_>, Fault>>()?;
    if variants.is_empty() {
        variants.push(Variant::default());
    }
    Ok(Plan {
        scene,
        values,
        seed: lab.seed,
        ticks: whole("ticks", lab.ticks.as_ref(), MAX_TICKS, [1.0, MAX_TICKS])?,
        holds: lab
            .hold
            .iter()
            .map(|hold| check(hold, |hold| hold.parse()))
            .collect::<Result<_, _>>()?,
        variants,
        slowdown: whole("slow", lab.slow.as_ref(), 1.0, [1.0, 60.0])? as u32,
    })
}

fn at_most(most: usize, count: usize, what: &str) -> Result<(), Fault> {
    if count <= most {
        return Ok(());
    }
    Err(Fault {
        offset: None,
        message: format!("a lab holds at most {most} `{what}`, and this has {count}"),
    })
}

fn slider(source: &source::Slider, plan: &Plan) -> Result<Slider, Fault> {
    check(&source.param, |name| {
        let index = plan.scene.info().param(name)?;
        let (param, value) = (&plan.scene.info().params[index], plan.values[index]);
        let end = |end: Option<f64>, usual: f64| end.map_or(Ok(usual), |end| param.admit(end));
        let span = Span {
            min: end(source.min, param.span.min)?,
            max: end(source.max, param.span.max)?,
            step: source.step.unwrap_or(param.span.step),
        };
        if !(1e-6..=span.max - span.min).contains(&span.step) {
            return Err(format!(
                "the slider for `{name}` needs min < max, and a step that fits between them"
            ));
        }
        if !(span.min..=span.max).contains(&value) {
            return Err(format!(
                "`{name}` starts at {value}, outside its slider's {} to {}",
                span.min, span.max
            ));
        }
        Ok(Slider {
            param: index,
            label: source.label.clone().unwrap_or_else(|| param.label.to_owned()),
            span,
        })
    })
}

/// The parameters that the view's handles change. Lengths move in steps of `snap`.
fn dragged(plan: &Plan, view: &View, snap: f64) -> Vec<(usize, Span)> {
    let scene = plan.scene.info();
    let mut canvas = Canvas::new(view, 0.0);
    plan.scene.start(&plan.values, plan.seed).draw(&plan.values, &mut canvas);
    let names = canvas.handles.iter().flat_map(|handle| handle.grip.values_at(DVec2::ZERO));
    let span = |index: usize| match scene.params[index] {
        Param { kind: Kind::Number { min, max, .. }, unit, span, .. } => {
            Span { min, max, step: if unit == "px" { snap } else { span.step } }
        }
        choice => choice.span,
    };
    names.filter_map(|(name, _)| scene.param(name).ok()).map(|index| (index, span(index))).collect()
}

fn charts(lab: &source::Lab, scene: &SceneInfo) -> Result<Vec<Chart>, Fault> {
    let series = |label: &str, value: &Text, role: Option<Role>| -> Result<Series, Fault> {
        let value = expression(value, scene)?;
        Ok(Series {
            label: label.to_owned(),
            role: role.unwrap_or_else(|| value.role(scene)),
            value,
        })
    };
    at_most(MAX_MORE_PLOTS, lab.plots.len(), "plots")?;
    let mut charts = Chart::standard();
    for plot in &lab.plots {
        let curve = series(&plot.label, &plot.value, plot.role)?;
        charts.push(Chart {
            title: plot.title.clone(),
            unit: plot.unit.clone(),
            role: curve.role,
            decimals: decimals(plot.decimals.as_ref())?,
            curves: vec![curve],
            references: Vec::new(),
        });
    }
    for line in &lab.lines {
        let titles = charts.iter().map(|chart| chart.title.as_str());
        let index = check(&line.plot, |title| find_name("plot", title, titles))?;
        charts[index].references.push(series(&line.label, &line.value, line.role)?);
    }
    Ok(charts)
}

fn formula(source: &source::Formula, scene: &SceneInfo) -> Result<Formula, Fault> {
    let optional =
        |text: &Option<Text>| text.as_ref().map(|text| expression(text, scene)).transpose();
    Ok(Formula {
        tex: source.tex.clone(),
        value: expression(&source.value, scene)?,
        equals: optional(&source.equals)?,
        when: optional(&source.when)?,
        decimals: decimals(source.decimals.as_ref())?,
        verdicts: source
            .verdicts
            .clone()
            .unwrap_or_else(|| ["true".to_owned(), "false".to_owned()]),
    })
}
