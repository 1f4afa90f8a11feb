use asteroids_lab::keys::Key;
use asteroids_lab::sim::expr::Expr;
use asteroids_lab::sim::{Inputs, Run, SceneId};
use proptest::prelude::*;

use crate::support::{keys, seeded};

/// A ball from (400, 300) at (3, 2), with `up` held, for two ticks.
fn ball() -> Run {
    let mut run = Run::new(SceneId::Ball.info(), Inputs::new(0, SceneId::Ball.info().defaults()));
    (0..2).for_each(|_| run.step(keys(&[Key::UP])));
    run
}

fn parse(text: &str) -> Result<Expr, String> {
    Expr::parse(text, SceneId::Ball.info()).map_err(|why| why.to_string())
}

#[test]
fn operators_bind_as_in_python() {
    for (text, value) in [
        ("1 + 2 * 3", 7.0),
        ("8 - 3 - 2", 3.0),
        ("-2 ** 2", -4.0),
        ("2 ** 3 ** 2", 512.0),
        ("2 ^ -1 * 4", 2.0),
        ("-5 % 800", 795.0),
        ("not 1 > 2 and 3 <= 3", 1.0),
        ("1 or 0 and 0", 1.0),
        ("max(abs(-3), sqrt(16))", 4.0),
        ("x - prev(x) + start(y) + tick + radius + up + left", 3.0 + 300.0 + 2.0 + 20.0 + 1.0),
    ] {
        assert_eq!(parse(text).unwrap().eval(&ball(), 2), value, "{text}");
    }
}

#[test]
fn a_wrong_expression_says_what_is_wrong() {
    let deep = format!("{}1{}", "(".repeat(40), ")".repeat(40));
    for (text, why) in [
        ("sped", "speed"),
        ("(1 + 2", "`)` is missing"),
        ("2 x", "an operator"),
        ("1 < x < 3", "`and`"),
        (&deep, "nesting"),
    ] {
        assert!(parse(text).unwrap_err().contains(why), "{text}");
    }
}

#[test]
fn the_sign_is_equals_only_if_the_numbers_add_up_as_shown() {
    let worked = |text: &str| parse(text).unwrap().worked(&ball(), 1, 2).unwrap();
    assert!(worked("prev(x) + vx").exact);
    // √13 shows as 3.61, and 3.61² is not 13.
    assert!(!worked("speed ** 2").exact && worked("speed ** 2").result == "13");
    assert!(!worked("1 / 3").exact);
    assert_eq!(parse("prev(x)").unwrap().worked(&ball(), 0, 2), None);
}

#[test]
fn a_near_miss_gets_the_digits_that_show_it() {
    let worked = parse("speed < 3.61").unwrap().worked(&ball(), 1, 2).unwrap();
    assert!(worked.value == 1.0 && worked.tex.contains("3.606"), "{}", worked.tex);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn whatever_parses_can_be_worked_and_typeset(text in "(x|vy|0|2.5|-|\\+|\\*|/|%|\\^|<|\\(|\\)|,| not |sqrt\\(|prev\\(|min\\(|é){1,9}") {
        if let Some(worked) = parse(&text).ok().and_then(|expr| expr.worked(&ball(), 1, 2)) {
            prop_assert!(asteroids_lab::lesson::tex::typeset(&worked.tex, false).is_ok(), "{}", worked.tex);
        }
    }
}

#[test]
fn a_curve_breaks_at_a_wrap_if_any_name_in_it_wraps() {
    // From 790 at 3 a tick, the ball passes the edge at 800 on tick 4.
    let scene = SceneId::Ball.info();
    let settings =
        [("x", 790.0), ("edges", 1.0)].map(|(name, value)| (scene.param(name).unwrap(), value));
    let mut run = Run::new(scene, Inputs::new(0, scene.values_with(&settings)));
    (0..6).for_each(|_| run.step(keys(&[])));
    let starts = |text: &str| -> Vec<f64> {
        let stretches = asteroids_lab::sim::chart::trace(&parse(text).unwrap(), &run, &run.ticks());
        stretches.iter().map(|stretch| stretch[0][0]).collect()
    };
    assert_eq!(starts("x"), [0.0, 4.0]);
    assert_eq!(starts("vx * x"), [0.0, 4.0]);
    assert_eq!(starts("vx * tick"), [0.0]);
}
