//! Named numbers: what they stand for, what values they may take, and how they are read and shown.

mod bad_value;
pub mod number;
mod param;
mod role;
mod unit;

pub use bad_value::BadValue;
pub use param::{FromValue, Kind, Param, ParamSet, SliderRange};
pub(crate) use param::{choices, params};
pub use role::Role;
pub use unit::Unit;

/// Finds `name` among `names`, whatever its letter case.
pub fn find_name<'a>(
    what: &str,
    name: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Result<usize, BadValue> {
    let names: Vec<&str> = names.into_iter().collect();
    let found = names.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| BadValue::Unknown {
        what: what.to_owned(),
        name: name.to_owned(),
        known: names.into_iter().map(str::to_owned).collect(),
    })
}
