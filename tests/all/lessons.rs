//! The lessons are tested like code.

use asteroids_lab::lesson::{Block, Course, Face, Lab, Lesson, Section, tex};
use asteroids_lab::python::Client;
use asteroids_lab::quantity::Role;
use asteroids_lab::sim::chart::{Axis, trace};
use asteroids_lab::sim::program::tokens;
use proptest::prelude::*;
use std::sync::LazyLock;

use crate::support::{Window, seeded};

/// Each formula agrees with the simulation and can be typeset, and each plot can be read.
fn check(lab: &Lab, values: &[f64]) {
    static PYTHON: LazyLock<Client> = LazyLock::new(crate::support::python);
    let runs: Vec<_> = lab
        .plan
        .runs(values)
        .into_iter()
        .map(|run| pollster::block_on(PYTHON.complete(run, &[])))
        .collect();
    assert!(runs.iter().all(|run| !run.has_failed()), "{}: {values:?}", lab.id);
    let run = &runs[0];
    for formula in &lab.formulas {
        assert_eq!(formula.first_disagreement(run), None, "{}: {}", lab.id, formula.tex);
        if let Some((numbers, _)) = formula.filled_in(run, run.last()) {
            tex::typeset(&format!("{} {numbers}", formula.tex), false).unwrap();
        }
    }
    for chart in &lab.charts {
        let traces = runs.iter().flat_map(|run| {
            chart.curves.iter().flat_map(|curve| trace(&curve.value, run, &run.ticks()))
        });
        let ys: Vec<f64> = traces.flatten().map(|[_, y]| y).collect();
        let levels: Vec<f64> =
            chart.references.iter().map(|line| line.value.eval(run, 0)).collect();
        let axis = Axis::around(ys.iter().copied(), &levels);
        let size = ys.iter().fold(0.0, |size: f64, y| size.max(y.abs()));
        assert!(
            ys.iter().all(|&y| axis.min - 1e-6 <= y && y <= axis.max + 1e-6),
            "{}: {axis:?}",
            lab.id
        );
        assert!(
            size < 1e-9 || size >= 0.15 * (axis.max - axis.min),
            "{}: {size} is lost in {axis:?}",
            lab.id
        );
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_lab_is_true_and_readable_wherever_its_sliders_and_handles_are(
        shares in prop::collection::vec(prop_oneof![Just(None), Just(Some(0.0)), Just(Some(1.0)), (0.0..1.0).prop_map(Some)], 12),
    ) {
        for lesson in Course::built_in().lessons {
            for lab in lesson.labs() {
                let mut values = lab.plan.values.clone();
                let size = lab.plan.scene.field_size(&values).min_element();
                for (&(param, span), share) in lab.adjustable.iter().zip(&shares) {
                    let (min, max) = if span.max > 1000.0 { (0.0, size) } else { (span.min, span.max) };
                    values[param] = share.map_or(values[param], |share: f64| span.snap(min + share * (max - min)));
                }
                check(lab, &values);
            }
        }
    }
}

#[test]
fn every_lesson_has_practice_a_recap_and_notes_and_keeps_its_number() {
    let course = Course::built_in();
    assert_eq!(course.lessons.len(), 17);
    for (number, lesson) in (course.first_number()..).zip(&course.lessons) {
        assert!(lesson.file.starts_with(&format!("{number:02}-")));
        assert!(
            lesson.questions().filter(|question| question.is_practice()).count() >= 3,
            "{}",
            lesson.id
        );
        assert!(lesson.cells.iter().any(|cell| cell.id() == Some("#recap")), "{}", lesson.id);
        assert!(lesson.cells.iter().any(|cell| cell.section == Section::Teacher), "{}", lesson.id);
        assert_eq!(lesson.quizzes().count(), usize::from([4, 7, 10, 16].contains(&number)));
        assert!(
            lesson.projects().flat_map(|project| &project.steps).all(|step| step.also.is_some()),
            "{}",
            lesson.id
        );
    }
}

#[test]
fn each_of_the_ten_lessons_has_what_a_class_needs() {
    let course = Course::built_in();
    for lesson in &course.lessons[1..=10] {
        let core = || {
            lesson
                .cells
                .iter()
                .filter(|cell| cell.section == Section::Core)
                .filter_map(|cell| cell.lab())
        };
        assert!(core().filter(|lab| lab.prediction.is_some()).count() >= 2, "{}", lesson.id);
        assert!(core().any(|lab| lab.challenge.is_some()), "{}", lesson.id);
        assert!(
            (2..=5).contains(&lesson.labs().filter(|lab| lab.challenge.is_none()).count()),
            "{}",
            lesson.id
        );
        assert!(lesson.cells.iter().any(|cell| cell.id() == Some("#recap")), "{}", lesson.id);
        assert!(lesson.cells.iter().any(|cell| cell.section == Section::Teacher), "{}", lesson.id);
        assert!(
            lesson.cells.iter().any(|cell| matches!(cell.section, Section::Further(_))),
            "{}",
            lesson.id
        );
        lesson.labs().for_each(|lab| check(lab, &lab.plan.values));
    }
}

#[test]
fn prose_keeps_its_faces_roles_and_lists() {
    let lesson = Lesson::parse(
        "03-Mine.md",
        "# Mine: a test\n\n2. **a** *b* `c` $d$ [speed] [e][thrust] [f]\n   - g",
    );
    assert_eq!((lesson.id.as_str(), lesson.title.as_str()), ("mine", "Mine"));
    let blocks: Vec<&Block> = lesson.cells.iter().map(|cell| &cell.block).collect();
    let [_, Block::Paragraph(item), Block::Paragraph(inner)] = blocks[..] else {
        panic!("{lesson:?}")
    };
    let spans = item
        .spans
        .iter()
        .filter(|span| span.text != " ")
        .map(|span| (span.text.trim(), span.face, span.role));
    let expected = [
        ("a", Face::Bold, None),
        ("b", Face::Italic, None),
        ("c", Face::Code, None),
        ("d", Face::Math, None),
        ("speed", Face::Regular, Some(Role::Speed)),
        ("e", Face::Regular, Some(Role::Thrust)),
        ("[f]", Face::Regular, None),
    ];
    assert_eq!(spans.collect::<Vec<_>>(), expected);
    assert_eq!(
        (item.marker.as_deref(), inner.marker.as_deref(), inner.depth),
        (Some("2."), Some("•"), 2)
    );
}

#[test]
fn a_faulty_lab_names_its_file_and_line_and_the_rest_of_the_page_works() {
    let window = Window::of_lesson(
        "# Mine\n\n```lab\nid = 'a'\ntitle = 'A'\nscene = 'rocket'\n```\n\nStill here.",
    );
    assert!(window.says("01-mine.md:6: there is no scene `rocket`") && window.says("Still here."));
}

#[test]
fn python_is_cut_into_coloured_pieces() {
    use tokens::Token::{Comment, Definition, Keyword, Number, Text};
    let mut pieces = tokens::python("def f(x2): return 1.5, 'a#\\'' # if");
    pieces.retain(|&(_, token)| token != tokens::Token::Plain);
    assert_eq!(
        pieces,
        [
            ("def", Keyword),
            ("f", Definition),
            ("return", Keyword),
            ("1.5", Number),
            ("'a#\\''", Text),
            ("# if", Comment)
        ]
    );
}
