pub mod class;
pub mod live;
mod program;
mod window;

use asteroids_lab::keys::{Key, Keys};
pub use program::{check, program, python, python_file, refusal, run, solutions};
use proptest::test_runner::{Config, RngSeed};
pub use window::Window;

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

/// How many times as much random testing to do as usual.
pub fn stress() -> u32 {
    std::env::var("ASTEROIDS_LAB_STRESS").map_or(1, |times| times.parse().unwrap())
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases: cases * stress(),
        rng_seed: RngSeed::Fixed(1979),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn keys(held: &[Key]) -> Keys {
    held.iter().copied().collect()
}

/// Waits for as long as a slow machine could need.
#[track_caller]
pub fn eventually(what: &str, mut happened: impl FnMut() -> bool) {
    let waited = (0..1500).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        happened()
    });
    assert!(waited, "never happened: {what}");
}
