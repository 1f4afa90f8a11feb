//! The rules of the game, and the little geometry that it needs besides.
//!
//! Lengths are in pixels and time is in ticks. The origin is top left, y points down, and angles
//! are radians from +x, so they grow clockwise.

pub mod built_in;
pub mod contact;
mod partial;
mod rules;
mod ship;

pub use partial::Partial;
pub use rules::{BuiltIn, RuleError, Ruled, Rules};
pub use ship::{Handling, Ship};

pub const TICKS_PER_SECOND: usize = 60;
