use asteroids_lab::quantity::{SliderRange, number};
use asteroids_lab::sim::chart::thinned;
use proptest::prelude::*;

use crate::support::seeded;

#[test]
fn no_number_is_shown_as_minus_zero_or_with_seventeen_digits() {
    assert_eq!(number::fixed(-0.001, 2), "0.00");
    assert_eq!(number::short(0.1 + 0.2, 6), "0.3");
    assert_eq!(number::fixed(f64::NAN, 2), "–");
    assert_eq!(number::fixed(-1.234e20, 2), "−1.23e20");
    assert_eq!([number::stated(5.0, 2), number::stated(2_f64.sqrt(), 2)], ["= 5", "≈ 1.41"]);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_shown_number_can_be_typed_back(value in -1e6..1e6, decimals in 0..3_usize) {
        let shown = number::fixed(value, decimals);
        prop_assert_eq!(number::parse(&shown), number::parse(&shown.replace('.', ",")));
        prop_assert!((number::parse(&shown).unwrap() - value).abs() <= 0.5);
    }

    #[test]
    fn a_slider_gives_only_its_own_steps(value in -1.0..1.0) {
        let snapped = SliderRange { min: 0.0, max: 0.2, step: 0.005 }.snap(value);
        prop_assert!((0..=40).any(|step| f64::from(step * 5) / 1000.0 == snapped));
    }

    #[test]
    fn a_thinned_curve_stays_within_its_tolerance(ys in prop::collection::vec(-1.0..1.0, 2..60)) {
        let points: Vec<[f64; 2]> = (0..).map(f64::from).zip(ys).map(Into::into).collect();
        let kept = thinned(&points, 0.4);
        for [x, y] in points {
            let [[x0, y0], [x1, y1]] = *kept.array_windows().find(|[_, to]| x <= to[0]).unwrap();
            prop_assert!((y0 + (y1 - y0) * (x - x0) / (x1 - x0) - y).abs() <= 0.4 + 1e-9);
        }
    }
}
