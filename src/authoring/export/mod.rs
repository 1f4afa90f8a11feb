//! The course as plain HTML, for printing and for screen readers. Each page stands alone, and runs no script.

mod cells;
mod picture;
mod prose;
mod questions;
mod svg;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

pub use self::picture::of_program;
use self::prose::Writer;
use crate::figure::Ink;
use crate::lesson::{Course, Lesson};
use crate::python::Client;

/// Every page holds this, so that one of ours can be told from a file of the same name.
pub const MARK: &str = r#"<meta name="generator" content="Asteroids Lab">"#;
pub const INDEX: &str = "index.html";

/// Whose copy it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    Learner,
    /// With the notes, the answers and the solutions.
    Teacher,
}

/// Each file's name and text: the whole course, and then each lesson by itself. `colour` gives
/// each ink's, as CSS.
pub fn pages(
    course: &Course,
    reader: Reader,
    python: &Client,
    colour: impl Fn(Ink) -> String,
) -> Vec<(String, String)> {
    let style = include_str!("style.css").to_owned() + &svg::style(colour);
    let writer = Writer::new(reader, python);
    let whose =
        if reader == Reader::Teacher { "Asteroids Lab: teacher’s copy" } else { "Asteroids Lab" };
    let page = |title: &str, body: Markup| {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    (PreEscaped(MARK))
                    link rel="icon" href="data:,";
                    title { (title) }
                    style { (PreEscaped(&style)) }
                }
                body { main { (body) } }
            }
        };
        page.into_string()
    };
    let lessons: Vec<Markup> = (course.first_number()..)
        .zip(&course.lessons)
        .map(|(number, lesson)| {
            html! {
                article id=(anchor(lesson)) {
                    header {
                        span { (whose) " · Lesson " (number) }
                        @if reader == Reader::Learner { span.name { "Name" } }
                    }
                    (writer.lesson(lesson))
                }
            }
        })
        .collect();

    let everything = html! {
        h1 { (whose) }
        p { "The mathematics of 2D games, from distance to a full Asteroids." }
        nav aria-label="Lessons" {
            ol start=(course.first_number()) { @for lesson in &course.lessons {
                    li { a href={ "#" (utf8_percent_encode(&anchor(lesson), NON_ALPHANUMERIC)) } { (lesson.title) } }
                }
            }
            p { a href="#glossary" { "Glossary" } }
            p.aside { "To print one lesson by itself, follow its link first." }
        }
        @for lesson in &lessons { (lesson) }
        article id="glossary" {
            h1 { "Glossary" }
            dl { @for term in &course.glossary.terms { dt { (term.name) } dd { (writer.spans(&term.meaning)) } } }
        }
    };
    let single = (course.first_number()..).zip(&course.lessons).zip(lessons).map(
        |((number, lesson), body)| {
            let id = lesson.id.replace(|c: char| !c.is_alphanumeric(), "-");
            (format!("{number:02}-{id}.html"), page(&format!("{} · {whose}", lesson.title), body))
        },
    );
    std::iter::once((INDEX.to_owned(), page(whose, everything))).chain(single).collect()
}

fn anchor(lesson: &Lesson) -> String {
    format!("lesson-{}", lesson.id)
}
