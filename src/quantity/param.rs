use std::borrow::Cow;

use super::{BadValue, Role, Unit, find_name, number};

/// The values that a slider offers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SliderRange {
    pub min: f64,
    pub max: f64,
    pub step: f64,
}

impl SliderRange {
    pub fn decimals(self) -> usize {
        number::decimals_of(self.step, number::MAX_DECIMALS)
    }

    /// The offered value that is nearest to `value`.
    pub fn snap(self, value: f64) -> f64 {
        let stepped = number::round((value / self.step).round() * self.step, self.decimals());
        stepped.clamp(self.min, self.max)
    }
}

/// What values a parameter admits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number {
        min: f64,
        max: f64,
        whole: bool,
    },
    /// One of these words. The value is its index.
    Choice(&'static [&'static str]),
}

/// A constant of a scene, a program or the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Param<Name = Cow<'static, str>> {
    pub name: Name,
    /// Empty if its name says it all.
    label: &'static str,
    pub unit: Unit,
    pub role: Role,
    pub default: f64,
    pub kind: Kind,
    /// What a slider offers unless a lesson says otherwise. It lies within the limits of `kind`.
    pub span: SliderRange,
}

impl Param<()> {
    pub const fn number(label: &'static str, default: f64, [min, max]: [f64; 2]) -> Self {
        Self {
            name: (),
            label,
            unit: Unit::NONE,
            role: Role::Plain,
            default,
            kind: Kind::Number { min, max, whole: false },
            span: SliderRange { min, max, step: 1.0 },
        }
    }

    pub const fn whole(label: &'static str, default: f64, [min, max]: [f64; 2]) -> Self {
        Self {
            kind: Kind::Number { min, max, whole: true },
            ..Self::number(label, default, [min, max])
        }
    }

    /// The first word is the default.
    pub const fn choice(label: &'static str, words: &'static [&'static str]) -> Self {
        let last = (words.len() - 1) as f64;
        Self { kind: Kind::Choice(words), ..Self::number(label, 0.0, [0.0, last]) }
    }

    #[must_use]
    pub const fn named(self, name: Cow<'static, str>) -> Param {
        let Self { label, unit, role, default, kind, span, .. } = self;
        Param { name, label, unit, role, default, kind, span }
    }

    #[must_use]
    pub const fn of(self, role: Role, unit: Unit) -> Self {
        Self { unit, role, ..self }
    }

    #[must_use]
    pub const fn slider(self, [min, max]: [f64; 2], step: f64) -> Self {
        Self { span: SliderRange { min, max, step }, ..self }
    }
}

impl Param {
    pub fn label(&self) -> &str {
        if self.label.is_empty() { &self.name } else { self.label }
    }

    /// The same parameter, where one of its own unit makes `factor` of `unit`.
    #[must_use]
    pub fn converted(self, unit: Unit, factor: f64) -> Self {
        let convert = |value: f64| number::round(value * factor, number::MAX_DECIMALS);
        let Kind::Number { min, max, whole: false } = self.kind else { return self };
        let step = number::round_up_to(&[1.0, 2.0, 5.0], self.span.step * factor);
        Self {
            unit,
            default: convert(self.default),
            kind: Kind::Number { min: convert(min), max: convert(max), whole: false },
            span: SliderRange { min: convert(self.span.min), max: convert(self.span.max), step },
            ..self
        }
    }

    /// The values that it admits, in words.
    pub fn limits(&self) -> String {
        match self.kind {
            Kind::Number { min, max, whole: false } => format!("{min} to {max}"),
            Kind::Number { min, max, whole: true } => format!("whole numbers {min} to {max}"),
            Kind::Choice(words) => words.join(", "),
        }
    }

    pub fn admit(&self, value: f64) -> Result<f64, BadValue> {
        match self.kind {
            Kind::Number { min, max, whole }
                if (min..=max).contains(&value) && !(whole && value.fract() != 0.0) =>
            {
                Ok(value)
            }
            _ => {
                // This form gives a huge number an exponent rather than all its digits.
                let value = format!("{value:?}");
                Err(BadValue::OutOfLimits {
                    name: self.name.to_string(),
                    value: value.trim_end_matches(".0").to_owned(),
                    limits: self.limits(),
                })
            }
        }
    }

    /// Reads a value as it was typed.
    pub fn parse(&self, text: &str) -> Result<f64, BadValue> {
        match self.kind {
            Kind::Choice(words) => {
                let what = format!("`{}` called", self.name);
                Ok(find_name(&what, text, words.iter().copied())? as f64)
            }
            Kind::Number { .. } => {
                self.admit(number::parse(text).map_err(|why| BadValue::Unreadable {
                    why: Box::new(why),
                    name: self.name.to_string(),
                    limits: self.limits(),
                })?)
            }
        }
    }

    /// The word for `value`, if this is a choice.
    pub fn word(&self, value: f64) -> Option<&'static str> {
        match self.kind {
            Kind::Choice(words) => words.get(value as usize).copied(),
            Kind::Number { .. } => None,
        }
    }

    pub fn show(&self, value: f64) -> String {
        self.word(value).map_or_else(|| number::short(value, number::MAX_DECIMALS), str::to_owned)
    }
}

/// A type that a parameter's value can be read as.
pub trait FromValue {
    fn from_value(value: f64) -> Self;
}

impl FromValue for f64 {
    fn from_value(value: f64) -> Self {
        value
    }
}

impl FromValue for u32 {
    fn from_value(value: f64) -> Self {
        value as Self
    }
}

/// A struct of parameters. Sliders, files and the command line see it as a list of numbers.
pub trait ParamSet: Sized {
    const PARAMS: &'static [Param];

    /// `values` are in the order of [`Self::PARAMS`].
    fn from_values(values: &[f64]) -> Self;

    fn defaults() -> Self {
        Self::from_values(&Self::PARAMS.iter().map(|param| param.default).collect::<Vec<_>>())
    }
}

/// Declares a [`ParamSet`], so that each parameter's name, type and limits are written once.
macro_rules! params {
    ($(#[$doc:meta])* pub struct $name:ident {
        $($(#[$field_doc:meta])* $field:ident: $type:ty = $param:expr,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        #[allow(dead_code, reason = "a field's size is read by name")]
        pub struct $name { $($(#[$field_doc])* pub $field: $type,)* }

        impl $crate::quantity::ParamSet for $name {
            const PARAMS: &'static [$crate::quantity::Param] =
                &[$($param.named(std::borrow::Cow::Borrowed(stringify!($field))),)*];

            fn from_values(values: &[f64]) -> Self {
                let mut values = values.iter().copied();
                Self { $($field: $crate::quantity::FromValue::from_value(
                    values.next().unwrap_or_default()
                ),)* }
            }
        }
    };
}
pub(crate) use params;

/// Declares an enum for a [`Param::choice`], with the word for each variant.
macro_rules! choices {
    ($(#[$doc:meta])* pub enum $name:ident {
        $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($(#[$variant_doc])* $variant,)* }

        impl $name {
            pub const WORDS: &'static [&'static str] = &[$($word,)*];
        }

        impl $crate::quantity::FromValue for $name {
            fn from_value(value: f64) -> Self {
                let all = [$(Self::$variant,)*];
                all[(value as usize).min(all.len() - 1)]
            }
        }
    };
}
pub(crate) use choices;
