//! An expression with one tick's numbers filled in, as TeX.

use super::{ATOM, Expr, Function, NEGATE, NOT, Operator};
use crate::quantity::{Role, number};
use crate::sim::Recording;

/// A calculation as a learner would check it by hand.
#[derive(Clone, Debug, PartialEq)]
pub struct Worked {
    /// The expression with numbers for names. Empty if that is just the result.
    pub tex: String,
    /// The true value, rounded as the numbers in `tex` are.
    pub result: String,
    /// Whether the numbers as shown give exactly the result as shown.
    pub exact: bool,
    pub value: f64,
}

/// A part of the expression as it is shown, and the value that those digits have.
struct Shown {
    tex: String,
    value: f64,
    precedence: u8,
    starts_with_a_sign: bool,
}

/// `tex` in the colour of `role`.
pub fn coloured(role: Role, tex: &str) -> String {
    format!("\\{}{{{tex}}}", role.name())
}

impl Expr {
    /// `None` if there is no value at this tick.
    pub fn worked(&self, run: &Recording, tick: usize, decimals: usize) -> Option<Worked> {
        let value = Some(self.eval(run, tick)).filter(|value| value.is_finite())?;
        let mut shown = self.shown(run, tick, decimals);
        if self.is_test() {
            // A near miss gets the digits that it takes to see it.
            for decimals in decimals + 1..=number::MAX_DECIMALS {
                if shown.value != value {
                    shown = self.shown(run, tick, decimals);
                }
            }
        }
        let rounded = number::round(value, decimals);
        let lone = self.is_leaf();
        Some(Worked {
            tex: if lone { String::new() } else { shown.tex },
            result: digits(value, decimals),
            exact: number::same(if lone { value } else { shown.value }, rounded),
            value,
        })
    }

    /// Whether it is shown as one number. Nobody checks a cosine by hand, and a key in a product
    /// only switches the other factor on or off.
    fn is_leaf(&self) -> bool {
        match self {
            Self::Binary(operator, sides) => {
                *operator == Operator::Multiply && matches!(sides[1], Self::Key(_))
            }
            Self::Call(function, _) => !matches!(
                function,
                Function::Negate | Function::Not | Function::Sqrt | Function::Abs
            ),
            _ => true,
        }
    }

    fn shown(&self, run: &Recording, tick: usize, decimals: usize) -> Shown {
        match self {
            Self::Binary(operator, sides) if !self.is_leaf() => {
                let [a, b] = [&sides[0], &sides[1]].map(|side| side.shown(run, tick, decimals));
                binary(*operator, &a, &b)
            }
            Self::Call(function, inner) if !self.is_leaf() => {
                call(*function, &inner.shown(run, tick, decimals))
            }
            _ => {
                // What the lesson or a slider gave is shown in full.
                let given = matches!(self, Self::Number(_) | Self::Param(_) | Self::Binary(..));
                let decimals = if given { decimals.max(4) } else { decimals };
                let value = self.eval(run, tick);
                let tex = coloured(self.role(run.scene()), &digits(value, decimals));
                let value = number::round(value, decimals);
                Shown {
                    tex,
                    value,
                    starts_with_a_sign: value < 0.0,
                    precedence: if value < 0.0 { NEGATE } else { ATOM },
                }
            }
        }
    }
}

fn digits(value: f64, decimals: usize) -> String {
    let text = number::short(value, decimals).replace('−', "-");
    match text.split_once('e') {
        Some((mantissa, exponent)) => format!("{mantissa}{{\\cdot}}10^{{{exponent}}}"),
        None => text,
    }
}

impl Shown {
    fn bracketed_if(&self, needed: bool) -> String {
        if needed { format!("({})", self.tex) } else { self.tex.clone() }
    }
}

fn call(function: Function, inner: &Shown) -> Shown {
    let (tex, precedence) = match function {
        Function::Sqrt => (format!("\\sqrt{{{}}}", inner.tex), ATOM),
        Function::Abs => (format!("\\lvert {}\\rvert ", inner.tex), ATOM),
        Function::Not => (format!("\\text{{not }}{}", inner.bracketed_if(true)), NOT),
        _ => (format!("-{}", inner.bracketed_if(inner.precedence <= NEGATE)), NEGATE),
    };
    Shown {
        tex,
        value: function.apply(inner.value),
        precedence,
        starts_with_a_sign: precedence == NEGATE,
    }
}

fn binary(operator: Operator, a: &Shown, b: &Shown) -> Shown {
    let precedence = operator.precedence();
    let infix = |sign: &str| {
        // Two signs never stand side by side.
        let after_sign = b.starts_with_a_sign && precedence > super::COMPARISON;
        let left = a.bracketed_if(a.precedence < precedence);
        format!("{left} {sign} {}", b.bracketed_if(b.precedence <= precedence || after_sign))
    };
    let tex = match operator {
        Operator::Or => infix("\\text{ or }"),
        Operator::And => infix("\\text{ and }"),
        Operator::Less => infix("<"),
        Operator::AtMost => infix("\\le"),
        Operator::Greater => infix(">"),
        Operator::AtLeast => infix("\\ge"),
        Operator::Equal => infix("="),
        Operator::Unequal => infix("\\ne"),
        Operator::Add => infix("+"),
        Operator::Subtract => infix("-"),
        Operator::Multiply => infix("\\times"),
        Operator::Divide => infix("/"),
        Operator::Modulo => infix("\\bmod"),
        Operator::Power => format!("{}^{{{}}}", a.bracketed_if(a.precedence < ATOM), b.tex),
        Operator::Min => format!("\\min({}, {})", a.tex, b.tex),
        Operator::Atan2 => format!("\\mathrm{{atan2}}({}, {})", a.tex, b.tex),
        Operator::Hypot => format!(
            "\\sqrt{{{}^2 + {}^2}}",
            a.bracketed_if(a.precedence < ATOM),
            b.bracketed_if(b.precedence < ATOM)
        ),
        Operator::Max => format!("\\max({}, {})", a.tex, b.tex),
    };
    Shown {
        tex,
        value: operator.apply(a.value, b.value),
        precedence,
        starts_with_a_sign: a.starts_with_a_sign && a.precedence >= precedence && precedence < ATOM,
    }
}
