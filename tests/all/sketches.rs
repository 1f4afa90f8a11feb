//! A sketch is judged by what each stretch of it does.

use asteroids_lab::lesson::prediction::SKETCH_POINTS;
use asteroids_lab::lesson::{Answer, Course, Judgement, Prediction};
use proptest::prelude::*;

use crate::support::seeded;

const TWO_BURNS: [[f64; 2]; 5] =
    [[0.0, 0.0], [50.0, 1.0], [150.0, 1.0], [200.0, 2.0], [300.0, 2.0]];
const WRAPPING: [[f64; 2]; 4] = [[0.0, 400.0], [80.0, 0.0], [81.0, 795.0], [160.0, 400.0]];

fn judge(place: &str, answer: impl Fn(&Prediction) -> Answer) -> Judgement {
    let (course, (lesson, lab)) = (Course::built_in(), place.split_once('/').unwrap());
    let lesson = course.lessons.iter().find(|each| each.id == lesson).unwrap();
    let lab =
        lesson.cells.iter().filter_map(|cell| cell.lab()).find(|each| each.id == lab).unwrap();
    let prediction = lab.prediction.as_ref().unwrap();
    prediction.judge(&answer(prediction), lab, &Prediction::truth(lab))
}

/// `height` is given the tick, and the number of the point.
fn sketch(place: &str, height: impl Fn(f64, usize) -> f64) -> Judgement {
    judge(place, |prediction| {
        let point = |index| Some(height(prediction.sketch_tick(index), index));
        Answer::Sketch((0..SKETCH_POINTS).map(point).collect())
    })
}

fn along(corners: &[[f64; 2]], tick: f64) -> f64 {
    let tick = tick.clamp(0.0, corners[corners.len() - 1][0]);
    let [[t0, y0], [t1, y1]] = corners.array_windows().find(|[_, next]| tick <= next[0]).unwrap();
    y0 + (y1 - y0) * (tick - t0) / (t1 - t0)
}

fn words(judgement: &Judgement) -> String {
    judgement.why.iter().map(|span| span.text.as_str()).collect()
}

#[test]
fn a_sketch_that_is_wrong_in_one_stretch_is_told_which() {
    let stops = [[0.0, 0.0], [50.0, 1.0], [150.0, 0.0], [200.0, 2.0], [300.0, 2.0]];
    let climbs = [[0.0, 0.0], [200.0, 2.0], [300.0, 2.0]];
    let leaps = [[0.0, 0.0], [5.0, 1.0], [150.0, 1.0], [155.0, 2.0], [300.0, 2.0]];
    let drifts = [[0.0, 0.0], [50.0, 1.0], [150.0, 1.0], [200.0, 2.0], [300.0, 2.4]];
    let slides_up = [[0.0, 400.0], [80.0, 5.0], [105.0, 795.0], [160.0, 400.0]];
    let stays_up = [[0.0, 400.0], [80.0, 0.0], [84.0, 800.0], [160.0, 800.0]];
    for (place, corners, stretch, said) in [
        ("thrust/two-burns", &stops[..], 50..150, "should hold steady, and your line falls"),
        ("thrust/two-burns", &climbs, 50..150, "should hold steady, and your line rises"),
        ("thrust/two-burns", &leaps, 0..50, "should rise bit by bit, and your line jumps"),
        ("thrust/two-burns", &drifts, 200..300, "should hold steady, and your line rises"),
        ("motion/wrapping", &slides_up, 80..81, "should jump up"),
        ("motion/wrapping", &stays_up, 81..160, "should fall, and your line is about level"),
    ] {
        let judgement = sketch(place, |tick, _| along(corners, tick));
        assert!(!judgement.right && words(&judgement).contains(said), "{judgement:?}");
        assert_eq!(judgement.stretch, Some(stretch));
    }
}

#[test]
fn a_curve_of_the_right_shape_is_right_and_only_a_straight_line_is_called_one() {
    for keep in [0.985, 0.99, 0.9935_f64] {
        let judgement = sketch("friction/coasting", |tick, _| 10.0 * keep.powf(tick));
        assert!(judgement.right, "{keep}: {judgement:?}");
    }
    for keep in [0.95, 0.97, 0.997_f64] {
        let judgement = sketch("friction/coasting", |tick, _| 10.0 * keep.powf(tick));
        assert!(!words(&judgement).contains("straight"), "{keep}: {judgement:?}");
    }
    let straight = sketch("friction/coasting", |tick, _| (10.0 - tick / 20.0).max(0.0));
    assert!(!straight.right && words(&straight).contains("A straight line"), "{straight:?}");
}

#[test]
fn an_arrow_with_its_components_swapped_is_wrong() {
    let judgement = judge("thrust/kick", |_| Answer::Place([4.0, 3.0]));
    assert!(!judgement.right && words(&judgement).contains("swapped"));
    assert!(judge("thrust/kick", |_| Answer::Place([3.5, 4.0])).right);
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Off by up to 3% of the plot's height at each point, and 3% of its width all along.
    #[test]
    fn a_shaky_hand_that_is_a_little_early_or_late_is_right(
        shake in prop::collection::vec(-0.03..0.03, SKETCH_POINTS),
        late in -0.03..0.03,
    ) {
        let curves = [
            ("thrust/two-burns", 300.0, 3.0, (|tick| along(&TWO_BURNS, tick)) as fn(f64) -> f64),
            ("motion/wrapping", 160.0, 800.0, |tick| along(&WRAPPING, tick)),
            ("friction/coasting", 600.0, 12.0, |tick| 10.0 * 0.99_f64.powf(tick.max(0.0))),
        ];
        for (place, width, height, truth) in curves {
            let judgement = sketch(place, |tick, index| truth(tick - late * width) + shake[index] * height);
            prop_assert!(judgement.right, "{place}: {judgement:?}");
        }
    }
}
