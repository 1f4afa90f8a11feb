use std::collections::HashSet;
use std::io::Write;
use std::path::Path;

use serde::Serialize;

use super::Failure;
use crate::lesson::{Course, Exercise, Spec};
use crate::platform;
use crate::python::{Client, MAX_SOURCE_BYTES, Problem, Source, Survey, Verdict, check_in_turn};

#[derive(Serialize)]
struct Row<'a> {
    rule: Option<&'a str>,
    passed: bool,
    mistake: Option<&'a str>,
    message: &'a str,
    line: Option<usize>,
}

/// The text of a Python file, or enough of an overlong one for it to be refused.
pub fn read(path: &Path) -> Result<String, Failure> {
    // Twice the limit, since UTF-16 takes two bytes for each of Python's letters.
    let bytes = super::read_file(path, 2 * MAX_SOURCE_BYTES + 4);
    let bytes = bytes.map_err(|error| format!("{} cannot be read: {error}", path.display()))?;
    if bytes.len() > 2 * MAX_SOURCE_BYTES + 2 {
        return Ok(String::from_utf8_lossy(&bytes).into_owned());
    }
    platform::decode(&bytes).ok_or_else(|| {
        format!(
            "{} is not UTF-8 text. Save it again, and choose UTF-8 as the encoding",
            path.display()
        )
        .into()
    })
}

/// Judges each function of the file that an exercise of `course` asks for.
pub fn print(
    path: &Path,
    json: bool,
    course: &Course,
    python: &Client,
    mut out: impl Write,
) -> Result<(), Failure> {
    let verdicts = verdicts(&read(path)?, course, python);
    for (rule, verdict) in &verdicts {
        let problem = verdict.problem.as_ref();
        if json {
            let (message, line) = problem
                .map_or(("Every check passes.", None), |problem| (&problem.message, problem.line));
            let row = Row {
                rule: rule.as_deref(),
                passed: problem.is_none(),
                mistake: verdict.mistake.as_deref(),
                message,
                line,
            };
            writeln!(out, "{}", serde_json::to_string(&row).map_err(std::io::Error::from)?)?;
        } else {
            let outcome = problem.map_or_else(
                || "passes".to_owned(),
                |problem| format!("fails. {}", problem.in_words()),
            );
            writeln!(out, "{} {outcome}", rule.as_deref().unwrap_or("The file"))?;
        }
    }
    match verdicts.iter().filter(|(_, verdict)| verdict.problem.is_some()).count() {
        0 => Ok(()),
        failed => Err(Failure::Found(failed)),
    }
}

/// Each with its function, or with none if the file as a whole is at fault.
fn verdicts(code: &str, course: &Course, python: &Client) -> Vec<(Option<String>, Verdict)> {
    // A file has one function of a name. A built-in exercise has the first claim to it.
    let mut exercises: Vec<&Exercise> = course.exercises().map(|(_, exercise)| exercise).collect();
    exercises.sort_by_key(|exercise| exercise.key != exercise.spec.name);
    let mut names = HashSet::new();
    let mut specs: Vec<&Spec> = exercises.iter().map(|exercise| &exercise.spec).collect();
    specs.retain(|spec| names.insert(&spec.name));

    let wanted = specs.iter().map(|spec| (spec.name.clone(), spec.args.len()));
    let Survey { problem, defined, missed } = python.survey(code, wanted.collect()).wait();
    let failing = |problem| Verdict { problem: Some(problem), ..Verdict::default() };
    if let Some(problem) = problem {
        return vec![(None, failing(problem))];
    }
    if defined.is_empty() && missed.is_empty() {
        let names: Vec<&str> = specs.iter().map(|spec| spec.name.as_str()).collect();
        let none = format!("The file defines none of these functions: {}.", names.join(", "));
        return vec![(None, failing(Problem::from(none)))];
    }
    specs.retain(|spec| defined.contains(&spec.name));
    let judged = defined.iter().cloned().zip(judge(code, &specs, python));
    let missed = missed.into_iter().map(|(name, problem)| (name, failing(problem)));
    judged.chain(missed).map(|(name, verdict)| (Some(name), verdict)).collect()
}

fn judge(code: &str, specs: &[&Spec], python: &Client) -> Vec<Verdict> {
    let name = |&index: &usize| specs[index].name.clone();
    let sources = |index: usize, passing: &[usize]| {
        let provides = passing.iter().chain([&index]).map(name).collect();
        let hides = specs.iter().map(|spec| spec.name.clone()).collect();
        [Source { code: code.to_owned(), provides, hides }]
    };
    let mut verdicts = pollster::block_on(check_in_turn(specs.len(), async |index, passing| {
        python.check(specs[index], &sources(index, passing)).reply().await
    }));
    let passing: Vec<usize> =
        (0..specs.len()).filter(|&index| verdicts[index].problem.is_none()).collect();
    for (index, verdict) in
        verdicts.iter_mut().enumerate().filter(|(_, verdict)| verdict.wants_a_pointer())
    {
        verdict.take_pointer(python.point(specs[index], &sources(index, &passing)).wait());
    }
    verdicts
}
