//! A program cell runs, and each of its steps can be failed and passed.

use std::sync::Arc;

use crate::lesson::{Project, Step};
use crate::python::Client;
use crate::sim::program::Program;
use crate::sim::{Ending, Plan, SceneInfo, Units};

pub fn findings(project: &Project, python: &Client) -> Vec<String> {
    // A first step may be to mend the starter.
    let broken = project.steps.is_empty().then(|| runs(&project.starter, python)).flatten();
    let mut findings = Vec::from_iter(broken.map(|why| format!("the starter {why}")));
    for (index, step) in project.steps.iter().enumerate() {
        let of_step = proven(step, project.start_of(index), python).into_iter();
        findings.extend(of_step.map(|finding| format!("in the step `{}`, {finding}", step.id)));
    }
    findings
}

/// For ten seconds, with no key held.
fn runs(code: &str, python: &Client) -> Option<String> {
    let plan = Plan::new(
        Arc::new(SceneInfo::of_program("", Program::new(code), Vec::new(), Units::default())),
        600,
    );
    let run = pollster::block_on(python.complete(plan.runs(&[]).swap_remove(0), &[]));
    let Some(Ending::Error { tick, why }) = run.ending() else { return None };
    Some(format!("fails on tick {tick}. {}", why.in_words()))
}

fn proven(step: &Step, start: &str, python: &Client) -> Vec<String> {
    let judge = |code: &str| python.judge(code, &[], &step.goals).wait();
    let mut findings = Vec::new();
    for (which, code) in [("the solution", Some(&step.solution)), ("`also`", step.also.as_ref())] {
        findings.extend(
            code.and_then(|code| judge(code).problem)
                .map(|problem| format!("{which} does not pass. {}", problem.in_words())),
        );
    }
    findings.extend(runs(&step.solution, python).map(|why| format!("the solution {why}")));
    if judge(start).problem.is_none() {
        findings.push("the code that it starts from already passes".to_owned());
    }
    for wrong in step.goals.iter().flat_map(|goal| &goal.wrong) {
        let Some([old, new]) = &wrong.change else { continue };
        let verdict = judge(&step.solution.replacen(old, new, 1));
        match (verdict.problem, verdict.mistake) {
            _ if !step.solution.contains(old) => {
                findings.push(format!("the solution has no `{old}` for `{}` to change", wrong.id))
            }
            (_, Some(id)) if id == wrong.id => {}
            (None, _) => findings.push(format!("the mistake `{}` passes", wrong.id)),
            (Some(problem), _) => findings.push(format!(
                "the mistake `{}` is not recognised. It is told: {}",
                wrong.id,
                problem.in_words()
            )),
        }
    }
    findings
}
