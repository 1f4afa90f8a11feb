use std::fmt;

use glam::DVec2;
use serde::{Deserialize, Deserializer, Serialize};
use serde_untagged::UntaggedEnumVisitor;

use crate::quantity::number;

/// A Python value, as far as a check needs to know it. A tuple counts as a list.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Datum {
    Nothing,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    List(Vec<Self>),
    /// Anything else, by the name of its type.
    Other(String),
}

impl Datum {
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Bool(truth) => Some(truth.into()),
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    pub fn items(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub fn vector(&self) -> Option<DVec2> {
        let [x, y] = self.items()? else { return None };
        Some(DVec2::new(x.number()?, y.number()?))
    }

    /// Every number in it, in order.
    pub fn numbers(&self) -> Vec<f64> {
        self.items().map_or_else(
            || Vec::from_iter(self.number()),
            |items| items.iter().flat_map(Self::numbers).collect(),
        )
    }

    /// The same, with the number at `index` of [`Self::numbers`] changed to `value`.
    #[must_use]
    pub fn with_number(&self, mut index: usize, value: f64) -> Self {
        let Self::List(items) = self else {
            let is_whole = matches!(self, Self::Int(_)) && value.fract() == 0.0;
            return if is_whole { Self::Int(value as i64) } else { Self::Float(value) };
        };
        let change = |item: &Self| {
            let (place, count) = (index, item.numbers().len());
            index = index.wrapping_sub(count);
            if place < count { item.with_number(place, value) } else { item.clone() }
        };
        Self::List(items.iter().map(change).collect())
    }

    /// Whether both have the same lists, and `alike` holds for each pair of their numbers.
    pub fn matches(&self, other: &Self, alike: &impl Fn(f64, f64) -> bool) -> bool {
        match (self.number().zip(other.number()), self.items().zip(other.items())) {
            (Some((a, b)), _) => alike(a, b),
            (_, Some((a, b))) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.matches(b, alike))
            }
            _ => self == other,
        }
    }
}

/// A derived one would try each variant in turn, and word an error for each that does not fit.
impl<'de> Deserialize<'de> for Datum {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        UntaggedEnumVisitor::new()
            .expecting("a number, true, false, text or a list of them")
            .unit(|| Ok(Self::Nothing))
            .bool(|truth| Ok(Self::Bool(truth)))
            .i64(|number| Ok(Self::Int(number)))
            .f64(|number| Ok(Self::Float(number)))
            .string(|text| Ok(Self::Text(text.to_owned())))
            .seq(|items| items.deserialize().map(Self::List))
            .deserialize(deserializer)
    }
}

impl From<f64> for Datum {
    fn from(number: f64) -> Self {
        Self::Float(number)
    }
}

impl From<DVec2> for Datum {
    fn from(vector: DVec2) -> Self {
        Self::List(vec![vector.x.into(), vector.y.into()])
    }
}

/// As Python would write it, with numbers cut short unless it is `{:#}`.
impl fmt::Display for Datum {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => out.write_str("nothing"),
            Self::Bool(truth) => out.write_str(if *truth { "True" } else { "False" }),
            Self::Int(number) => write!(out, "{number}"),
            Self::Float(number) if number.is_nan() => out.write_str("not a number"),
            Self::Float(number) if number.is_infinite() => out.write_str("infinity"),
            Self::Float(number) if out.alternate() => write!(out, "{number}"),
            Self::Float(number) => out.write_str(&number::short(*number, 4).replace('−', "-")),
            Self::Text(text) => write!(out, "{text:?}"),
            Self::List(items) => {
                out.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    out.write_str(if index > 0 { ", " } else { "" })?;
                    item.fmt(out)?;
                }
                out.write_str("]")
            }
            Self::Other(kind) => write!(out, "a {kind}"),
        }
    }
}
