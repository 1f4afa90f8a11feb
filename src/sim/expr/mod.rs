//! One expression syntax for formulas, plots and reference lines, such as
//! `(1 - friction) * prev(vx)`.
//!
//! A name is `tick`, one of the scene's columns, one of its parameters or a key, in that order of
//! precedence. True is 1 and false is 0. A value that does not exist, such as `prev(x)` at tick 0,
//! is NaN.

mod parse;
mod worked;

pub use worked::{Worked, coloured};

use super::program::variables;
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
    /// A program's, which has no column until the program has run.
    Variable(String),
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
    Tan,
    Asin,
    Acos,
    Atan,
    Exp,
    Ln,
    Floor,
    Round,
    Radians,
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
    Atan2,
    Hypot,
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
            Self::Tan => libm::tan(x),
            Self::Asin => libm::asin(x),
            Self::Acos => libm::acos(x),
            Self::Atan => libm::atan(x),
            Self::Exp => libm::exp(x),
            Self::Ln => libm::log(x),
            Self::Floor => x.floor(),
            Self::Round => x.round(),
            Self::Radians => x.to_radians(),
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
            Self::Atan2 => libm::atan2(a, b),
            Self::Hypot => libm::hypot(a, b),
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
            Self::Min | Self::Max | Self::Atan2 | Self::Hypot => ATOM,
        }
    }
}

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const NEGATE: u8 = 7;
const ATOM: u8 = 9;

impl Expr {
    pub fn parse(text: &str, scene: &SceneInfo) -> Result<Self, BadExpr> {
        parse::parse(text, parse::Scope::Scene(scene))
            .map_err(|slip| BadExpr { text: text.to_owned(), slip })
    }

    /// One that is in nothing but these `names`.
    pub fn parse_in(text: &str, names: &[&str]) -> Result<Self, BadExpr> {
        parse::parse(text, parse::Scope::Numbers(names))
            .map_err(|slip| BadExpr { text: text.to_owned(), slip })
    }

    /// For one from [`Self::parse_in`], with a value for each name.
    pub fn eval_in(&self, values: &[f64]) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Param(index) => values[*index],
            Self::Call(function, inner) => function.apply(inner.eval_in(values)),
            Self::Binary(operator, sides) => {
                operator.apply(sides[0].eval_in(values), sides[1].eval_in(values))
            }
            Self::Tick | Self::Column(_) | Self::Variable(_) | Self::Key(_) => f64::NAN,
        }
    }

    pub fn eval(&self, run: &Recording, tick: usize) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Tick => tick as f64,
            Self::Column(column) => run.row(tick)[*column],
            Self::Variable(name) => run.variable(name, tick),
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

    /// Its names and numbers, from left to right.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Call(_, inner) => inner.leaves(),
            Self::Binary(_, sides) => sides.iter().flat_map(Self::leaves).collect(),
            leaf => vec![leaf],
        }
    }

    /// The role of the first name in it that has one.
    pub fn role(&self, scene: &SceneInfo) -> Role {
        let mut roles = self.leaves().into_iter().map(|leaf| match leaf {
            Self::Column(column) => scene.columns[*column].role,
            Self::Variable(name) => variables::role(name),
            Self::Param(param) => scene.params[*param].role,
            _ => Role::Plain,
        });
        roles.find(|&role| role != Role::Plain).unwrap_or_default()
    }

    /// Whether any column in it does.
    pub fn wraps(&self, scene: &SceneInfo) -> bool {
        self.leaves().into_iter().any(|leaf| match leaf {
            Self::Column(column) => scene.columns[*column].wraps,
            Self::Variable(name) => {
                scene.variable(name).is_some_and(|column| scene.columns[column].wraps)
            }
            _ => false,
        })
    }
}
