//! The lines `NAME = number` at the top level of a program. Each gets a slider, which rewrites it.

use std::ops::Range;

use super::tokens::{self, Token};
use crate::quantity::{Param, Role, SliderRange, Unit, number};

const LARGEST: f64 = 1e9;

#[derive(Clone, Debug, PartialEq)]
pub struct Constant {
    pub name: String,
    pub value: f64,
    /// Counted from 1.
    pub line: usize,
    /// Of the number, in the code.
    pub bytes: Range<usize>,
    /// As it is written. `None` for a whole number with no point.
    decimals: Option<usize>,
}

/// A name that is given two values is no constant.
pub fn of(code: &str) -> Vec<Constant> {
    let (mut found, mut assigned) = (Vec::new(), Vec::new());
    let (mut offset, mut line, mut depth) = (0, 1, 0_usize);
    for (word, token) in tokens::python(code) {
        let starts_line = offset == 0 || code.as_bytes()[offset - 1] == b'\n';
        if starts_line && depth == 0 && token == Token::Plain && is_constant_name(word) {
            let after = offset + word.len();
            let rest = code[after..].lines().next().unwrap_or_default();
            assigned
                .extend(rest.trim_start().starts_with(['=', '+', '-', '*', '/']).then_some(word));
            found.extend(read(word, line, after, rest));
        }
        match word {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => line += word.matches('\n').count(),
        }
        offset += word.len();
    }
    assigned.sort_unstable();
    let twice: Vec<&str> =
        assigned.array_windows().filter(|[a, b]| a == b).map(|[a, _]| *a).collect();
    found.retain(|constant: &Constant| twice.binary_search(&constant.name.as_str()).is_err());
    found
}

pub fn is_constant_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && !name.contains(char::is_lowercase)
}

/// `rest` is what follows the name on its line, from the byte `offset` of the code.
fn read(name: &str, line: usize, offset: usize, rest: &str) -> Option<Constant> {
    let after_sign = rest.trim_start().strip_prefix('=')?.trim_start();
    let text = after_sign.split('#').next()?.trim_end();
    let is_plain = text.trim_start_matches('-').chars().all(|c| c.is_ascii_digit() || c == '.');
    let value = text.parse().ok().filter(|value: &f64| is_plain && value.abs() <= LARGEST)?;
    let start = offset + rest.len() - after_sign.len();
    let decimals = text.split_once('.').map(|(_, decimals)| decimals.len());
    Some(Constant {
        name: name.to_owned(),
        value,
        line,
        bytes: start..start + text.len(),
        decimals,
    })
}

impl Constant {
    /// From 0 to a few times its value, in steps no coarser than it is written in.
    pub fn span(&self) -> SliderRange {
        let size = if self.value == 0.0 { 1.0 } else { self.value.abs() };
        let reach = number::round_up_to(&[1.0, 2.0, 5.0], 2.0 * size);
        let (reach, step) = match self.decimals {
            None => (reach.max(10.0), 1.0),
            Some(decimals) => {
                let written = libm::exp10(-(decimals as f64));
                (reach, number::round_up_to(&[1.0], reach / 500.0).min(written).max(1e-6))
            }
        };
        let min = if self.value > 0.0 { 0.0 } else { -reach };
        SliderRange { min, max: if self.value < 0.0 { 0.0 } else { reach }, step }
    }

    pub fn param(&self) -> Param {
        let SliderRange { min, max, step } = self.span();
        let role: Role = super::variables::role(&self.name);
        let param = Param::number("", self.value, [-LARGEST, LARGEST]).of(role, Unit::NONE);
        param.slider([min, max], step).named(self.name.clone().into())
    }

    /// It keeps its point, so that Python takes it for the same kind of number.
    pub fn write(&self, code: &mut String, value: f64) {
        let text = (value + 0.0).to_string();
        let point = if self.decimals.is_some() && !text.contains('.') { ".0" } else { "" };
        code.replace_range(self.bytes.clone(), &format!("{text}{point}"));
    }
}

/// `code` with the values that `value_of` has for its constants.
pub fn rewritten(code: &str, value_of: impl Fn(&str) -> Option<f64>) -> String {
    let mut rewritten = code.to_owned();
    for constant in of(code).iter().rev() {
        if let Some(value) = value_of(&constant.name).filter(|&value| value != constant.value) {
            constant.write(&mut rewritten, value);
        }
    }
    rewritten
}
