//! Help for whoever writes lessons.

mod lint;

pub use lint::lint;
