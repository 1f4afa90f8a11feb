//! The edits of whole statements, and of how they stand to each other.

use ruff_text_size::Ranged as _;
use rustpython_vm::compiler::ast::{self, Expr, Stmt};

use super::edits::{Collector, Slip};
use super::span;

/// The blocks that belong to a statement.
pub fn blocks(statement: &Stmt) -> Vec<&[Stmt]> {
    match statement {
        Stmt::If(choice) => {
            let others = choice.elif_else_clauses.iter().map(|clause| &clause.body[..]);
            [&choice.body[..]].into_iter().chain(others).collect()
        }
        Stmt::For(ast::StmtFor { body, .. })
        | Stmt::While(ast::StmtWhile { body, .. })
        | Stmt::FunctionDef(ast::StmtFunctionDef { body, .. }) => vec![body],
        _ => Vec::new(),
    }
}

impl Collector<'_> {
    pub fn statements(&mut self, statements: &[&Stmt]) {
        for &statement in statements {
            self.statement(statement);
            for block in blocks(statement) {
                self.block(statement, block);
            }
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        let range = span(statement);
        match statement {
            Stmt::Assign(assign) => {
                for other in ["+=", "*="] {
                    self.swap_sign(Slip::Storing, statement, "=", other);
                }
                if assign.value.is_name_expr() {
                    self.add(Slip::SharedList, span(&*assign.value), "list(§)");
                }
            }
            Stmt::AugAssign(update) => {
                let sign = format!("{}=", update.op.as_str());
                for other in ["+=", "-=", "*=", "/=", "%="] {
                    self.swap_sign(Slip::Operator, statement, &sign, other);
                }
                self.swap_sign(Slip::Storing, statement, &sign, "=");
            }
            Stmt::Expr(unused) => self.unused(&unused.value),
            Stmt::If(choice) => {
                self.add(Slip::Logic, span(&*choice.test), "not (§)");
                self.add(Slip::ExtraPart, span(&*choice.test), "True");
                for clause in choice.elif_else_clauses.iter().filter(|clause| clause.test.is_some())
                {
                    let start = span(clause).start;
                    self.add(Slip::Branch, start..start + "elif".len(), "if");
                }
            }
            Stmt::Break(_) | Stmt::Return(_) => self.add(Slip::Branch, range.clone(), "continue"),
            Stmt::Continue(_) => self.add(Slip::Branch, range.clone(), "break"),
            Stmt::For(_) | Stmt::While(_) => {}
            _ => return,
        }
        self.add(Slip::ExtraLine, range, "pass");
    }

    /// A value that is worked out, and then not stored or returned.
    fn unused(&mut self, value: &Expr) {
        let subject = match value {
            Expr::BinOp(operation) => Some(&*operation.left),
            Expr::UnaryOp(unary) => Some(&*unary.operand),
            Expr::Call(call) => call.arguments.args.first(),
            Expr::Compare(test) => {
                let stored = format!(
                    "{} = {}",
                    self.tree.text(&*test.left),
                    self.tree.text(&test.comparators[0])
                );
                return self.add(Slip::Storing, span(value), &stored);
            }
            _ => None,
        };
        let prints =
            value.as_call_expr().is_some_and(|call| self.tree.text(&*call.func) == "print");
        if let Some(subject) = subject.map(|subject| self.tree.text(subject)) {
            let template =
                if prints { format!("return {subject}") } else { format!("{subject} = §") };
            self.add(Slip::Storing, span(value), &template);
        }
    }

    fn block(&mut self, owner: &Stmt, block: &[Stmt]) {
        for [first, second] in block.array_windows() {
            self.neighbours(first, second);
        }
        // The last line of a block may belong after it.
        if let (Some(last), Some(outer)) = (block.last(), self.indentation(owner))
            && let Some(inner) = self.indentation(last).filter(|_| block.len() > 1)
            && !owner.is_function_def_stmt()
        {
            let tree = self.tree;
            self.add(Slip::Indentation, inner, &tree.code[outer]);
        }
    }

    fn neighbours(&mut self, first: &Stmt, second: &Stmt) {
        let tree = self.tree;
        let both = span(first).start..span(second).end;
        let between = &tree.code[span(first).end..span(second).start];
        if let (Stmt::Assign(a), Stmt::Assign(b)) = (first, second) {
            // The second may need the value that the first has just replaced.
            let [x, y, to_x, to_y] =
                [&a.targets[0], &b.targets[0], &*a.value, &*b.value].map(|part| tree.text(part));
            self.add(
                Slip::Overwritten,
                both.clone(),
                &format!("({x}), ({y}) = ({to_x}), ({to_y}){between}pass"),
            );
        }
        let is_simple = |statement: &Stmt| blocks(statement).is_empty();
        let leaves = matches!(second, Stmt::Return(_) | Stmt::Break(_) | Stmt::Continue(_));
        if is_simple(first) && is_simple(second) && !leaves {
            let swapped = format!("{}{between}{}", tree.text(second), tree.text(first));
            self.add(Slip::Overwritten, both, &swapped);
        }
        if first.is_if_stmt() && second.is_if_stmt() {
            self.add(Slip::Branch, span(second).start..span(second).start + "if".len(), "elif");
        }
        // A line after a block may belong in it.
        let inside = blocks(first).last().and_then(|block| self.indentation(block.first()?));
        if let Some((inside, own)) =
            inside.zip(self.indentation(second)).filter(|_| is_simple(second))
        {
            self.add(Slip::Indentation, own, &tree.code[inside]);
        }
    }

    /// The space before a statement that starts its line.
    fn indentation(&self, statement: &Stmt) -> Option<std::ops::Range<usize>> {
        let start: usize = statement.start().into();
        let range = self.tree.code[..start].rfind('\n').map_or(0, |newline| newline + 1)..start;
        self.tree.code[range.clone()].trim().is_empty().then_some(range)
    }
}
