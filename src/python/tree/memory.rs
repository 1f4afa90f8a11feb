//! Whether code could carry anything over from one call to the next.

use rustpython_vm::compiler::ast::{AnyParameterRef, Expr, Stmt};

use super::{Parts, Tree};

/// Through these, code can reach variables without naming them.
const BACK_DOORS: [&str; 7] =
    ["globals", "vars", "setattr", "getattr", "eval", "exec", "__import__"];

fn is_constant(value: &Expr) -> bool {
    match value {
        Expr::UnaryOp(unary) => is_constant(&unary.operand),
        Expr::BinOp(operation) => is_constant(&operation.left) && is_constant(&operation.right),
        other => other.is_literal_expr(),
    }
}

impl Tree<'_> {
    /// It errs towards yes. Plain functions, with numbers beside them, do not.
    pub fn may_remember(&self) -> bool {
        let is_plain = |statement: &Stmt| match statement {
            Stmt::FunctionDef(function) => {
                let mut defaults = function.parameters.iter().filter_map(AnyParameterRef::default);
                function.decorator_list.is_empty() && defaults.all(is_constant)
            }
            Stmt::Assign(assign) => is_constant(&assign.value),
            // Such as a test of the learner's own.
            Stmt::Expr(_) | Stmt::Assert(_) | Stmt::Import(_) | Stmt::ImportFrom(_) => true,
            _ => false,
        };
        let parts = Parts::of(&self.body);
        let reaches_out = |statement: &&Stmt| match statement {
            Stmt::Global(_) => true,
            Stmt::Import(_) | Stmt::ImportFrom(_) => self.text(*statement).contains("random"),
            _ => false,
        };
        let stores = |expression: &&Expr| match expression {
            Expr::Attribute(attribute) => {
                !attribute.ctx.is_load() || attribute.attr.starts_with('_')
            }
            Expr::Name(name) => BACK_DOORS.contains(&name.id.as_str()),
            other => other.is_named_expr(),
        };
        !self.body.iter().all(is_plain)
            || parts.statements.iter().any(reaches_out)
            || parts.expressions.iter().any(stores)
    }
}
