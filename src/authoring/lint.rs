//! What reading a lesson cannot show: the simulation is run, and held against what the lesson says.

use crate::lesson::prediction::{Kind, within};
use crate::lesson::{Block, Challenge, Exercise, Lab, Lesson, Prediction, course};
use crate::python::{Client, Source, Survivor, rules};
use crate::quantity::number;
use crate::sim::expr::Expr;
use crate::sim::{Ending, Run};

/// Each finding, as `file:line: message`.
pub fn lint(lesson: &Lesson, python: &Client) -> Vec<String> {
    let mut findings: Vec<String> = lesson.faults().collect();
    let tabled = lesson.cells.iter().any(|cell| matches!(cell.block, Block::Table(_)));
    if lesson.cells.is_empty() {
        findings.push(lesson.locate(1, "the file is empty"));
    } else if lesson.id == course::GLOSSARY && !tabled {
        findings
            .push(lesson.locate(1, "a glossary is a table of two columns, and this has no table"));
    }
    for cell in &lesson.cells {
        let of_code = match &cell.block {
            Block::Exercise(exercise) => proven(exercise, python),
            Block::Playground(playground) => {
                let problem = python.run(&playground.code).wait().problem;
                Vec::from_iter(
                    problem.map(|why| format!("the code does not run. {}", why.in_words())),
                )
            }
            Block::Project(project) => super::lint_project::findings(project, python),
            block => block.questions().iter().filter_map(super::lint_question::finding).collect(),
        };
        findings.extend(of_code.iter().map(|finding| lesson.locate(cell.line, finding)));
        let Some(lab) = cell.lab() else { continue };
        let run = complete(Prediction::truth(lab), python);
        if let Some(finding) = scene(lab, &run) {
            findings.push(lesson.locate(cell.line, &finding));
            continue;
        }
        let own = formulas(lab, &run).into_iter().chain(
            lab.challenge.iter().filter_map(|challenge| solvable(challenge, lab, &run, python)),
        );
        findings.extend(own.map(|finding| lesson.locate(cell.line, &finding)));
        if let Some(prediction) = &lab.prediction {
            let finding = answerable(prediction, lab, &run);
            findings.extend(finding.map(|finding| lesson.locate(prediction.line, &finding)));
        }
    }
    findings
}

fn complete(run: Run, python: &Client) -> Run {
    pollster::block_on(python.complete(run, &[]))
}

/// A scene in Python runs, and has all that its lab asks of it.
fn scene(lab: &Lab, run: &Run) -> Option<String> {
    let name = &lab.plan.scene.name;
    lab.plan.scene.program()?;
    if let Some(Ending::Error { tick, why }) = run.ending() {
        return Some(format!("the scene `{name}` fails on tick {tick}. {}", why.in_words()));
    }
    if run.field_size(0) != lab.plan.field_size() {
        return Some(format!("the scene `{name}` must give WIDTH and HEIGHT as plain numbers"));
    }
    let leaves: Vec<&Expr> = lab.expressions().into_iter().flat_map(Expr::leaves).collect();
    for leaf in &leaves {
        if let Expr::Variable(variable) = leaf
            && run.scene().variable(variable).is_none()
        {
            let known = run.scene().own_names().collect::<Vec<_>>().join(", ");
            return Some(format!("the scene `{name}` records no `{variable}`. It has: {known}"));
        }
    }
    let is_lacking = |leaf: &&Expr| matches!(leaf, Expr::Column(_)) && leaf.eval(run, 1).is_nan();
    (run.speed(0).is_nan() && leaves.iter().any(is_lacking))
        .then(|| format!("the scene `{name}` has no `pos` and `vel` for the plots of motion. Give it a `follow`, or the lab `motion = []`"))
}

/// An exercise's scene in Python runs on the solution, and calls it.
fn calls(exercise: &Exercise, python: &Client) -> Option<String> {
    let (lab, name) = (exercise.lab.as_ref()?, &exercise.spec.name);
    lab.plan.scene.program()?;
    let [learners, expected] = <[Run; 2]>::try_from(lab.plan.runs(&lab.plan.values)).ok()?;
    let failing = Source::of(name, &format!("def {name}(*args, **named): raise RuntimeError"));
    let is_called = pollster::block_on(python.complete(learners, &[failing])).has_failed();
    scene(lab, &complete(expected, python)).or_else(|| {
        (!is_called).then(|| format!("the scene `{}` never calls `{name}`", lab.plan.scene.name))
    })
}

fn show(value: f64) -> String {
    if value.is_finite() {
        number::short(value, number::MAX_DECIMALS)
    } else {
        "no value".to_owned()
    }
}

fn formulas(lab: &Lab, run: &Run) -> Vec<String> {
    let wrong = lab.formulas.iter().filter_map(|formula| {
        let (tick, value, truth) = formula.first_disagreement(run)?;
        Some(format!(
            "the formula `{}` gives {} on tick {tick}, but the simulation gives {}",
            formula.tex,
            show(value),
            show(truth)
        ))
    });
    wrong.collect()
}

fn solvable(challenge: &Challenge, lab: &Lab, start: &Run, python: &Client) -> Option<String> {
    let (params, end) = (&lab.plan.scene.params, lab.plan.ticks);
    let unreachable = |&&(param, value): &&(usize, f64)| {
        lab.adjust(&params[param].name, value) != Some((param, value))
    };
    if let Some(&(param, value)) = challenge.settings.iter().find(unreachable) {
        return Some(format!(
            "no slider or handle lets the learner set `{}` to {value}, as the solution does",
            params[param].name
        ));
    }
    if challenge.unmet(start, end, end).is_none() {
        return Some("the challenge is solved before the learner does anything".to_owned());
    }
    let goal = challenge.unmet(&complete(challenge.solution_run(lab), python), end, end)?;
    Some(format!("the challenge's own solution fails the goal `{}`", goal.text))
}

fn answerable(prediction: &Prediction, lab: &Lab, run: &Run) -> Option<String> {
    let tick = prediction.tick;
    match &prediction.kind {
        Kind::Choose(_) => None,
        Kind::Number { answer, value, tolerance, .. } => {
            let truth = value.eval(run, tick);
            let finding = || {
                format!(
                    "the answer is given as {answer}, but on tick {tick} the simulation gives {}",
                    show(truth)
                )
            };
            (!within(*answer, truth, *tolerance)).then(finding)
        }
        Kind::Place { scale, .. } => {
            let (origin, truth) = prediction.places(run, 0)?;
            let (place, size) = (origin.unwrap_or_default() + scale * truth, lab.plan.field_size());
            let on_field = place.cmpge(glam::DVec2::ZERO).all() && place.cmple(size).all();
            (!on_field).then(|| {
                format!("the answer lies off the field, at ({}, {})", show(place.x), show(place.y))
            })
        }
        Kind::Sketch { chart, axis, .. } => {
            let heights = (prediction.from..=tick)
                .map(|tick| lab.charts[*chart].curves[0].value.eval(run, tick));
            let outside =
                heights.into_iter().find(|height| *height < axis.min || *height > axis.max)?;
            Some(format!("the true curve reaches {}, which is outside the `axis`", show(outside)))
        }
    }
}

/// The solution passes and agrees with the built-in rule, the starter fails, and each wrong program
/// is told apart from the rest.
fn proven(exercise: &Exercise, python: &Client) -> Vec<String> {
    let spec = &exercise.spec;
    let check = |code: &str| python.check(spec, &[Source::of(&spec.name, code)]).wait();
    if let Some(problem) = check(&spec.solution).problem {
        return vec![format!("the solution does not pass. {}", problem.in_words())];
    }
    let mut findings = Vec::from_iter(calls(exercise, python));
    if let Some(problem) =
        rules::is_rule(&exercise.key).then(|| python.check(spec, &[]).wait().problem).flatten()
    {
        findings
            .push(format!("the solution disagrees with the built-in rule. {}", problem.message));
    }
    if check(&exercise.starter).problem.is_none() {
        findings.push("the starter already passes".to_owned());
    }
    for mistake in &spec.wrong {
        let verdict = check(&mistake.code);
        if let Some(error) = &mistake.error
            && !verdict.errors.iter().any(|said| said.contains(error))
        {
            let really =
                verdict.errors.first().map_or("no error".to_owned(), |said| format!("“{said}”"));
            findings.push(format!(
                "the wrong program `{}` raises {really}, and not “{error}”",
                mistake.id
            ));
            continue;
        }
        let taken_for = match (&verdict.problem, verdict.mistake) {
            (None, _) => "a right answer".to_owned(),
            (_, Some(id))
                if id == mistake.id
                    && spec.wrong.iter().filter(|other| other.id == id).count() == 1 =>
            {
                continue;
            }
            (_, Some(id)) => format!("another `{id}`"),
            (_, None) => {
                "no known mistake. If it raises an error on every case, give it an `error`"
                    .to_owned()
            }
        };
        findings.push(format!("the wrong program `{}` is taken for {taken_for}", mistake.id));
    }
    findings
}

/// The slips in an exercise's solution that get past its cases. It takes far longer than [`lint`].
pub fn weak_cases(lesson: &Lesson, python: &Client) -> Vec<String> {
    let mut findings = Vec::new();
    for cell in &lesson.cells {
        let Block::Exercise(exercise) = &cell.block else { continue };
        let survives = |Survivor { line, args }| {
            format!(
                "the solution still passes with the wrong line `{line}`. Add {args} to `hidden` or `cases`"
            )
        };
        let found = match python.mutate(&exercise.spec).wait().0 {
            Ok(survivors) => survivors.into_iter().map(survives).collect(),
            Err(problem) => vec![format!("the cases could not be tried. {}", problem.in_words())],
        };
        findings.extend(found.iter().map(|finding| lesson.locate(cell.line, finding)));
    }
    findings
}
