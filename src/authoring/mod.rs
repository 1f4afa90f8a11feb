//! Help for whoever writes lessons, and the course as handouts.

pub mod export;
mod lint;

pub use lint::{lint, weak_cases};
