//! Checks on the single values of a fenced block, which know where in it a mistake stands.

use std::collections::{BTreeMap, HashSet};
use std::str::FromStr;

use toml::Spanned;

use crate::quantity::{BadValue, Param, find_name, number};
use crate::sim::SceneInfo;
use crate::sim::chart::Chart;
use crate::sim::expr::Expr;

/// A number that remembers where in the block it stands.
pub type Number = Spanned<f64>;
/// Text that remembers where in the block it stands.
pub type Text = Spanned<String>;
pub type Settings = BTreeMap<Text, toml::Value>;

/// What is wrong with a block, and at which byte of it.
#[derive(Debug)]
pub struct Fault {
    pub offset: Option<usize>,
    pub message: String,
    /// The message is the TOML reader's, and was not written for teachers.
    pub is_toml: bool,
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        let offset = error.span().map(|span| span.start);
        Self { offset, message: error.message().to_owned(), is_toml: true }
    }
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self { offset: None, message, is_toml: false }
    }
}

impl From<&str> for Fault {
    fn from(message: &str) -> Self {
        message.to_owned().into()
    }
}

impl From<BadValue> for Fault {
    fn from(why: BadValue) -> Self {
        why.to_string().into()
    }
}

pub fn fault_at<S>(source: &Spanned<S>, message: impl Into<String>) -> Fault {
    Fault { offset: Some(source.span().start), ..message.into().into() }
}

/// Reads `source` with `read`, and blames its place for any error.
pub fn check<S, T>(
    source: &Spanned<S>,
    read: impl FnOnce(&S) -> Result<T, Fault>,
) -> Result<T, Fault> {
    read(source.get_ref()).map_err(|fault| fault_at(source, fault.message))
}

/// What `read` makes of each of `sources`, or its first fault.
pub fn each<S, T>(sources: &[S], read: impl Fn(&S) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
    sources.iter().map(read).collect()
}

/// The one of `known` that `name` is, whatever its letter case.
pub fn one_of<'a>(what: &str, name: &Text, known: &[&'a str]) -> Result<&'a str, Fault> {
    check(name, |name| Ok(known[find_name(what, name, known.iter().copied())?]))
}

/// `what` they are the ids of, in the plural.
pub fn all_different<'a>(what: &str, ids: impl Iterator<Item = &'a Text>) -> Result<(), Fault> {
    let mut seen = HashSet::new();
    match ids.into_iter().find(|id| !seen.insert(id.get_ref())) {
        Some(twice) => Err(fault_at(twice, format!("two {what} have the id `{twice}`"))),
        None => Ok(()),
    }
}

pub fn id(text: &Text) -> Result<String, Fault> {
    check(text, |id| match super::slug(id) {
        slug if slug == *id && !slug.is_empty() => Ok(slug),
        _ => Err(format!("the id `{id}` must be lower-case words joined by hyphens").into()),
    })
}

fn admitted(param: &Param, value: Option<&Number>) -> Result<f64, Fault> {
    value.map_or(Ok(param.default), |value| check(value, |&value| Ok(param.admit(value)?)))
}

pub fn limited(
    name: &'static str,
    value: Option<&Number>,
    default: f64,
    limits: [f64; 2],
) -> Result<f64, Fault> {
    admitted(&Param::number("", default, limits).named(name.into()), value)
}

pub fn whole(
    name: &'static str,
    value: Option<&Number>,
    default: f64,
    limits: [f64; 2],
) -> Result<usize, Fault> {
    Ok(admitted(&Param::whole("", default, limits).named(name.into()), value)? as usize)
}

pub fn scale(name: &'static str, value: Option<&Number>, default: f64) -> Result<f64, Fault> {
    limited(name, value, default, [0.001, 100_000.0])
}

pub fn expression(text: &Text, scene: &SceneInfo) -> Result<Expr, Fault> {
    Expr::parse(text.get_ref(), scene).map_err(|why| fault_at(text, why.to_string()))
}

/// By its title or its id.
pub fn chart(name: &Text, charts: &[Chart]) -> Result<usize, Fault> {
    check(name, |name| {
        let by_title = find_name("plot", name, charts.iter().map(|chart| chart.title.as_str()));
        by_title.or_else(|unknown| {
            charts.iter().position(|chart| chart.id == *name).ok_or(unknown.into())
        })
    })
}

pub fn settings(set: &Settings, scene: &SceneInfo) -> Result<Vec<(usize, f64)>, Fault> {
    let setting = |name: &String, value: &toml::Value| {
        let index = scene.param(name)?;
        let text = match value {
            toml::Value::String(text) => text.clone(),
            toml::Value::Integer(number) => number.to_string(),
            toml::Value::Float(number) => number.to_string(),
            other => {
                return Err(format!("`{name}` cannot be of the type {}", other.type_str()).into());
            }
        };
        Ok((index, scene.params[index].parse(&text)?))
    };
    set.iter().map(|(name, value)| check(name, |name| setting(name, value))).collect()
}

/// Such as holds or clicks.
pub fn parsed<T: FromStr<Err: ToString>>(texts: &[Text]) -> Result<Vec<T>, Fault> {
    each(texts, |text| {
        text.get_ref().parse().map_err(|why: T::Err| fault_at(text, why.to_string()))
    })
}

pub fn decimals(value: Option<&Number>) -> Result<usize, Fault> {
    whole("decimals", value, 2.0, [0.0, number::MAX_DECIMALS as f64])
}
