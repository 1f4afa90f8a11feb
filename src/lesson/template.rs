//! Prose with `{{expressions}}` in a question's numbers.

use super::check::{Fault, Text, fault_at};
use super::{Span, markdown};
use crate::quantity::number;
use crate::sim::expr::Expr;

const DECIMALS: usize = 3;

#[derive(Debug, Default)]
pub struct Template {
    /// Each expression, with the text before it.
    pieces: Vec<(String, Expr)>,
    end: String,
}

impl Template {
    pub(super) fn parse(source: &Text, names: &[&str]) -> Result<Self, Fault> {
        let (mut pieces, mut rest) = (Vec::new(), source.get_ref().as_str());
        while let Some(start) = rest.find("{{").filter(|_| !names.is_empty()) {
            // In TeX, it may stand between braces of its own.
            let inside = rest[start..].trim_start_matches('{');
            let unclosed = || fault_at(source, "a `{{` has no `}}` to close it");
            let (expression, after) = inside.split_once("}}").ok_or_else(unclosed)?;
            let expression = Expr::parse_in(expression, names)
                .map_err(|why| fault_at(source, why.to_string()))?;
            pieces.push((rest[..rest.len() - inside.len() - 2].to_owned(), expression));
            rest = after;
        }
        Ok(Self { pieces, end: rest.to_owned() })
    }

    pub fn is_finite(&self, values: &[f64]) -> bool {
        self.pieces.iter().all(|(_, expression)| expression.eval_in(values).is_finite())
    }

    pub fn filled_in(&self, values: &[f64]) -> Vec<Span> {
        let mut text = String::new();
        for (before, expression) in &self.pieces {
            text += before;
            let (value, is_tex) = (expression.eval_in(values), text.matches('$').count() % 2 == 1);
            let digits = number::short(value, DECIMALS);
            let digits = if is_tex { digits.replace('−', "-") } else { digits };
            // Two signs never stand side by side.
            let follows_a_sign = ["+", "-", "−", "×", "÷", "\\times", "\\cdot"]
                .iter()
                .any(|sign| text.trim_end().ends_with(sign));
            let [open, close] = if value < 0.0 && follows_a_sign { ["(", ")"] } else { ["", ""] };
            text.extend([open, &digits, close]);
        }
        markdown::inline(&(text + &self.end))
    }
}
