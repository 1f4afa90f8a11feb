//! Help for whoever writes lessons, and the course as handouts.

pub mod export;
mod lint;
mod lint_project;
mod lint_question;

pub use lint::{lint, weak_cases};
