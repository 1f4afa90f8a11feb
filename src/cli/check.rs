use std::collections::HashSet;
use std::io::Write;
use std::path::Path;

use serde::Serialize;

use super::Failure;
use crate::lesson::{Course, Exercise, Spec};
use crate::platform;
use crate::python::{Client, MAX_SOURCE_BYTES, Problem, Source, Verdict, check_in_turn};

#[derive(Serialize)]
struct Row<'a> {
    rule: Option<&'a str>,
    passed: bool,
    mistake: Option<&'a str>,
    message: &'a str,
    line: Option<usize>,
}

/// The text of a Python file, or enough of an overlong one for it to be refused.
pub fn read(path: &Path) -> Result<String, String> {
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
    let code = read(path)?;
    let ran = python.run(&code).wait();
    // A file has one function of a name. A built-in exercise has the first claim to it.
    let mut exercises: Vec<&Exercise> = course.exercises().map(|(_, exercise)| exercise).collect();
    exercises.sort_by_key(|exercise| exercise.key != exercise.spec.name);
    let mut names = HashSet::new();
    let mut specs: Vec<&Spec> = exercises.iter().map(|exercise| &exercise.spec).collect();
    specs.retain(|spec| names.insert(&spec.name));
    let wanted: Vec<&str> = specs.iter().map(|spec| spec.name.as_str()).collect();
    let none = || {
        Problem::from(format!("The file defines none of these functions: {}.", wanted.join(", ")))
    };
    specs.retain(|spec| ran.functions.contains(&spec.name));

    let verdicts = match ran.problem.or_else(|| specs.is_empty().then(none)) {
        Some(problem) => vec![(None, Verdict { problem: Some(problem), ..Verdict::default() })],
        None => specs
            .iter()
            .map(|spec| Some(spec.name.as_str()))
            .zip(judge(&code, &specs, python))
            .collect(),
    };
    for (rule, verdict) in &verdicts {
        let problem = verdict.problem.as_ref();
        if json {
            let (message, line) = problem
                .map_or(("Every check passes.", None), |problem| (&problem.message, problem.line));
            let row = Row {
                rule: *rule,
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
            writeln!(out, "{} {outcome}", rule.unwrap_or("The file"))?;
        }
    }
    match verdicts.iter().filter(|(_, verdict)| verdict.problem.is_some()).count() {
        0 => Ok(()),
        failed => Err(Failure::Found(failed)),
    }
}

fn judge(code: &str, specs: &[&Spec], python: &Client) -> Vec<Verdict> {
    let names =
        |indices: &[usize]| indices.iter().map(|&index| specs[index].name.clone()).collect();
    let hides: Vec<String> = specs.iter().map(|spec| spec.name.clone()).collect();
    pollster::block_on(check_in_turn(specs.len(), async |index, passing| {
        let provides = names(&[passing, &[index]].concat());
        let source = Source { code: code.to_owned(), provides, hides: hides.clone() };
        python.check(specs[index], &[source]).reply().await
    }))
}
