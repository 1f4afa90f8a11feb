//! Named numbers: what they stand for, what values they may take, and how they are read and shown.

pub mod number;
mod param;
mod role;
mod unit;

pub use param::{FromValue, Kind, Param, ParamSet, SliderRange};
pub(crate) use param::{choices, params};
pub use role::Role;
pub use unit::Unit;

/// Finds `name` among `names`, whatever its letter case.
///
/// # Errors
/// Says that there is no such `what`, and lists the right names.
pub fn find_name<'a>(
    what: &str,
    name: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Result<usize, String> {
    let names: Vec<&str> = names.into_iter().collect();
    let found = names.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| match names.as_slice() {
        [] => format!("there is no {what} `{name}`, or any other"),
        names => format!("there is no {what} `{name}`. Choose from: {}", names.join(", ")),
    })
}
