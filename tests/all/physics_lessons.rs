//! The textbook's values come out of the labs on gravity, slopes and momentum.

use asteroids_lab::lesson::Course;
use asteroids_lab::sim::Run;
use asteroids_lab::sim::expr::Expr;

use crate::support::{assert_near, python};

fn run(lesson: &str, lab: &str, set: &[(&str, f64)]) -> Run {
    let course = Course::built_in();
    let plan = &course.lessons[course.position(lesson).unwrap()]
        .labs()
        .find(|each| each.id == lab)
        .unwrap()
        .plan;
    let mut values = plan.values.clone();
    set.iter().for_each(|&(name, value)| values[plan.scene.param(name).unwrap()] = value);
    pollster::block_on(python().complete(plan.runs(&values).swap_remove(0), &[]))
}

fn at(run: &Run, tick: usize, expression: &str) -> f64 {
    Expr::parse(expression, run.scene()).unwrap().eval(run, tick)
}

#[test]
fn any_mass_falls_twenty_metres_in_the_same_time() {
    for mass in [1.0, 20.0] {
        let fall = run("gravity", "drop", &[("Y", 20.0), ("G", 9.8), ("MASS", mass)]);
        assert_near(fall.last() as f64 / 60.0, (2.0 * 20.0 / 9.8_f64).sqrt(), 1.0 / 60.0);
        assert_near(fall.speed(fall.last()), (2.0 * 9.8 * 20.0_f64).sqrt(), 9.8 / 60.0);
    }
}

#[test]
fn a_throw_goes_as_far_and_as_high_as_the_formulas_say() {
    for degrees in [30.0, 45.0, 60.0] {
        let (throw, angle) = (
            run(
                "gravity",
                if degrees == 45.0 { "throw" } else { "angles" },
                &[("SPEED", 20.0), ("ANGLE", degrees)],
            ),
            f64::to_radians(degrees),
        );
        let (range, height) =
            (400.0 * (2.0 * angle).sin() / 9.8, (20.0 * angle.sin()).powi(2) / 19.6);
        assert_near(throw.position(throw.last()).x - throw.position(0).x, range, 0.02 * range);
        assert_near(
            throw.ticks().map(|tick| throw.position(tick).y).fold(0.0, f64::max),
            height,
            0.02 * height,
        );
    }
}

#[test]
fn a_lander_accelerates_by_its_resultant_force_and_hovers_on_its_weight() {
    let lift =
        |thrust| run("gravity", "lift", &[("THRUST", thrust), ("MASS", 1000.0), ("G", 1.62)]);
    assert_near(at(&lift(3000.0), 60, "vy"), 1.38, 1e-9);
    assert_near(at(&lift(1620.0), 180, "y - start(y)"), 0.0, 1e-9);
}

#[test]
fn the_dot_product_gives_the_bounce_off_a_slope() {
    for (x, y, product) in [(4.0, -3.0, 0.0), (0.6, 0.8, 5.0)] {
        assert_near(
            at(
                &run("slopes", "two-vectors", &[("AX", 3.0), ("AY", 4.0), ("BX", x), ("BY", y)]),
                1,
                "product",
            ),
            product,
            1e-9,
        );
    }
    let bounce = run("slopes", "slope", &[]);
    for (expression, value) in [
        ("start(vx)", 5.0),
        ("normal[0]", -0.6),
        ("normal[1]", -0.8),
        ("vx", 1.4),
        ("vy", -4.8),
        ("speed", 5.0),
    ] {
        assert_near(at(&bounce, bounce.last(), expression), value, 1e-9);
    }
}

#[test]
fn a_collision_keeps_its_momentum_and_only_an_elastic_one_its_energy() {
    for (lab, speeds, joules) in [("collide", [1.0, 4.0], 9.0), ("sticky", [2.0, 2.0], 6.0)] {
        let hit = run(
            "momentum",
            lab,
            &[("MASS_A", 2.0), ("MASS_B", 1.0), ("START_A", 3.0), ("START_B", 0.0)],
        );
        let [a, b] = ["a_vel[0]", "b_vel[0]"].map(|name| at(&hit, 120, name));
        for (value, expected) in
            [(a, speeds[0]), (b, speeds[1]), (2.0 * a + b, 6.0), (a * a + b * b / 2.0, joules)]
        {
            assert_near(value, expected, 1e-9);
        }
    }
}
