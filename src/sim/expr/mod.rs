//! One expression syntax for formulas, plots and reference lines, such as
//! `(1 - friction) * prev(vx)`.
//!
//! A name is `tick`, one of the scene's columns, one of its parameters or a key, in that order of
//! precedence. True is 1 and false is 0. A value that does not exist, such as `prev(x)` at tick 0,
//! is NaN.

mod parse;
mod worked;

pub use worked::{Worked, coloured};

use super::{Recording, SceneInfo};
use crate::keys::Key;
use crate::quantity::Role;

#[derive(Debug, thiserror::Error)]
#[error("in `{text}`, {slip}")]
pub struct BadExpr {
    text: String,
    slip: parse::Slip,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(f64),
    Tick,
    Column(usize),
    Param(usize),
    Key(Key),
    Call(Function, Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Negate,
    Not,
    Sqrt,
    Abs,
    Sin,
    Cos,
    Degrees,
    /// Its argument one tick earlier.
    Prev,
    /// Its argument at the run's first tick.
    Start,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Min,
    Max,
}

impl Function {
    fn apply(self, x: f64) -> f64 {
        match self {
            _ if x.is_nan() => x,
            Self::Negate => -x,
            Self::Not => f64::from(x == 0.0),
            Self::Sqrt => x.sqrt(),
            Self::Abs => x.abs(),
            Self::Sin => libm::sin(x),
            Self::Cos => libm::cos(x),
            Self::Degrees => x.to_degrees(),
            Self::Prev | Self::Start => x,
        }
    }
}

impl Operator {
    fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            _ if a.is_nan() || b.is_nan() => f64::NAN,
            Self::Or => f64::from(a != 0.0 || b != 0.0),
            Self::And => f64::from(a != 0.0 && b != 0.0),
            Self::Less => f64::from(a < b),
            Self::AtMost => f64::from(a <= b),
            Self::Greater => f64::from(a > b),
            Self::AtLeast => f64::from(a >= b),
            Self::Equal => f64::from(a == b),
            Self::Unequal => f64::from(a != b),
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Modulo => a.rem_euclid(b),
            Self::Power => libm::pow(a, b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }

    /// How tightly it binds, as in Python.
    fn precedence(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::Less
            | Self::AtMost
            | Self::Greater
            | Self::AtLeast
            | Self::Equal
            | Self::Unequal => COMPARISON,
            Self::Add | Self::Subtract => 5,
            Self::Multiply | Self::Divide | Self::Modulo => 6,
            Self::Power => 8,
            Self::Min | Self::Max => ATOM,
        }
    }
}

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const NEGATE: u8 = 7;
const ATOM: u8 = 9;

impl Expr {
    pub fn parse(text: &str, scene: &SceneInfo) -> Result<Self, BadExpr> {
        parse::parse(text, scene).map_err(|slip| BadExpr { text: text.to_owned(), slip })
    }

    pub fn eval(&self, run: &Recording, tick: usize) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Tick => tick as f64,
            Self::Column(column) => run.row(tick)[*column],
            Self::Param(param) => run.values_at(tick)[*param],
            Self::Key(key) => run.keys_at(tick).level(*key),
            Self::Call(Function::Prev, _) if tick <= run.first() => f64::NAN,
            Self::Call(Function::Prev, inner) => inner.eval(run, tick - 1),
            Self::Call(Function::Start, inner) => inner.eval(run, run.first()),
            Self::Call(function, inner) => function.apply(inner.eval(run, tick)),
            Self::Binary(operator, sides) => {
                operator.apply(sides[0].eval(run, tick), sides[1].eval(run, tick))
            }
        }
    }

    /// Whether it is true: it has a value, and that is not 0.
    pub fn holds(&self, run: &Recording, tick: usize) -> bool {
        self.eval(run, tick).abs() > 0.0
    }

    /// Whether its value is true or false, rather than a number.
    pub fn is_test(&self) -> bool {
        match self {
            Self::Binary(operator, _) => operator.precedence() <= COMPARISON,
            Self::Call(function, _) => *function == Function::Not,
            _ => false,
        }
    }

    /// The role of the first name in it that has one.
    pub fn role(&self, scene: &SceneInfo) -> Role {
        match self {
            Self::Number(_) | Self::Tick | Self::Key(_) => Role::Plain,
            Self::Column(column) => scene.columns[*column].role,
            Self::Param(param) => scene.params[*param].role,
            Self::Call(_, inner) => inner.role(scene),
            Self::Binary(_, sides) => {
                let mut roles = sides.iter().map(|side| side.role(scene));
                roles.find(|&role| role != Role::Plain).unwrap_or_default()
            }
        }
    }

    pub fn uses(&self, key: Key) -> bool {
        match self {
            Self::Call(_, inner) => inner.uses(key),
            Self::Binary(_, sides) => sides.iter().any(|side| side.uses(key)),
            other => *other == Self::Key(key),
        }
    }

    /// Whether it follows the position, and so must not be joined up across a wrap.
    pub fn jumps(&self, scene: &SceneInfo) -> bool {
        matches!(self.role(scene), Role::Position | Role::Distance)
    }
}
