//! What can be told from code without running it, and the small edits that can be made to it.

mod advice;
mod edits;
mod memory;
mod statements;

use std::collections::BTreeSet;
use std::ops::Range;

pub use edits::{Edit, Slip, Vocabulary, edits};
use ruff_text_size::Ranged;
use rustpython_vm::compiler::ast::visitor::{self, Visitor};
use rustpython_vm::compiler::ast::{Expr, Stmt, StmtFunctionDef};
use rustpython_vm::compiler::parser;

/// Code that parses, with the tree of it.
pub struct Tree<'a> {
    pub code: &'a str,
    body: Vec<Stmt>,
}

/// A `def`, wherever it stands.
pub struct Definition {
    pub name: String,
    pub args: Vec<String>,
    pub line: usize,
    pub is_nested: bool,
    /// Those of its arguments that nothing in it reads, by their places.
    pub unused: Vec<usize>,
}

impl Definition {
    pub fn is_method(&self) -> bool {
        self.is_nested && self.args.first().is_some_and(|first| first == "self")
    }
}

/// Every statement and expression below some statements, in the order of the code.
#[derive(Default)]
struct Parts<'a> {
    statements: Vec<&'a Stmt>,
    expressions: Vec<&'a Expr>,
}

impl<'a> Parts<'a> {
    fn of(body: &'a [Stmt]) -> Self {
        let mut parts = Self::default();
        parts.visit_body(body);
        parts.expressions.sort_by_key(Ranged::start);
        parts
    }

    fn names(&self, stored: bool) -> BTreeSet<&'a str> {
        let names = self.expressions.iter().filter_map(|expression| expression.as_name_expr());
        names.filter(|name| name.ctx.is_store() == stored).map(|name| name.id.as_str()).collect()
    }
}

impl<'a> Visitor<'a> for Parts<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.statements.push(statement);
        visitor::walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.expressions.push(expression);
        visitor::walk_expr(self, expression);
    }

    fn visit_annotation(&mut self, _: &'a Expr) {}
}

fn span(part: &impl Ranged) -> Range<usize> {
    part.range().into()
}

fn args(function: &StmtFunctionDef) -> Vec<String> {
    function.parameters.iter().map(|each| each.name().to_string()).collect()
}

impl<'a> Tree<'a> {
    pub fn parse(code: &'a str) -> Option<Self> {
        Some(Self { code, body: parser::parse_module(code).ok()?.into_syntax().body })
    }

    fn text(&self, part: &impl Ranged) -> &'a str {
        &self.code[span(part)]
    }

    fn line(&self, offset: usize) -> usize {
        1 + self.code[..offset].matches('\n').count()
    }

    pub fn definitions(&self) -> Vec<Definition> {
        let all = Parts::of(&self.body).statements;
        let functions: Vec<&StmtFunctionDef> =
            all.iter().filter_map(|each| each.as_function_def_stmt()).collect();
        let define = |function: &&StmtFunctionDef| {
            let (parts, args) = (Parts::of(&function.body), args(function));
            let mut read = parts.names(false);
            let updated = parts
                .statements
                .iter()
                .filter_map(|each| each.as_aug_assign_stmt()?.target.as_name_expr());
            read.extend(updated.map(|name| name.id.as_str()));
            let mut around =
                all.iter().filter(|each| each.is_function_def_stmt() || each.is_class_def_stmt());
            Definition {
                name: function.name.to_string(),
                line: self.line(function.name.start().into()),
                is_nested: around.any(|outer| {
                    outer.range() != function.range && outer.range().contains_range(function.range)
                }),
                unused: (0..args.len())
                    .filter(|&place| !read.contains(args[place].as_str()))
                    .collect(),
                args,
            }
        };
        functions.iter().map(define).collect()
    }

    /// The lines of the statements that could be at fault: not a `def`, an import, a docstring or a `print`.
    pub fn working_lines(&self) -> BTreeSet<usize> {
        let works = |statement: &&Stmt| match statement {
            Stmt::FunctionDef(_) | Stmt::Import(_) | Stmt::ImportFrom(_) => false,
            Stmt::Expr(alone) => {
                !alone.value.is_string_literal_expr() && !self.text(alone).starts_with("print(")
            }
            Stmt::Return(back) => !back.value.as_deref().is_some_and(Expr::is_name_expr),
            _ => true,
        };
        let working = Parts::of(&self.body).statements.into_iter().filter(works);
        working.map(|statement| self.line(statement.start().into())).collect()
    }

    /// The first line that works something out straight after a `return`.
    pub fn stranded_line(&self) -> Option<usize> {
        let all = Parts::of(&self.body).statements;
        let mut pairs =
            all.iter().flat_map(|&each| statements::blocks(each)).flat_map(<[_]>::array_windows);
        let [_, next] = pairs.find(|[first, next]| {
            first.is_return_stmt() && !next.is_return_stmt() && !next.is_pass_stmt()
        })?;
        Some(self.line(next.start().into())).filter(|_| !self.text(next).starts_with("print("))
    }

    /// The last line on which the top level gives `name` a value with `=`.
    pub fn assignment(&self, name: &str) -> Option<usize> {
        let assigns = |statement: &&Stmt| {
            !statement.is_function_def_stmt()
                && Parts::of(std::slice::from_ref(statement)).names(true).contains(name)
        };
        Some(self.line(self.body.iter().rfind(assigns)?.start().into()))
    }

    /// The code with only what the function `name` needs: not the functions that are `hidden`, or
    /// the learner's own tests. Each line keeps its number.
    pub fn needed_by(&self, name: &str, hidden: &[String]) -> String {
        let names_given = |statement: &'_ Stmt| match statement {
            Stmt::FunctionDef(function) => vec![function.name.to_string()],
            Stmt::ClassDef(class) => vec![class.name.to_string()],
            Stmt::Assign(_) | Stmt::AnnAssign(_) | Stmt::AugAssign(_) => {
                Parts::of(std::slice::from_ref(statement))
                    .names(true)
                    .into_iter()
                    .map(str::to_owned)
                    .collect()
            }
            _ => Vec::new(),
        };
        let mut kept: Vec<bool> = self
            .body
            .iter()
            .map(|each| each.is_import_stmt() || each.is_import_from_stmt())
            .collect();
        let defined: Vec<Vec<String>> = self.body.iter().map(names_given).collect();
        let mut wanted = vec![name.to_owned()];
        while let Some(wanted_name) = wanted.pop() {
            for (index, statement) in self.body.iter().enumerate() {
                if !kept[index] && defined[index].contains(&wanted_name) {
                    kept[index] = true;
                    let read = Parts::of(std::slice::from_ref(statement)).names(false);
                    wanted.extend(
                        read.into_iter().map(str::to_owned).filter(|name| !hidden.contains(name)),
                    );
                }
            }
        }
        let (mut code, mut line) = (String::new(), 1);
        for (statement, _) in self.body.iter().zip(kept).filter(|&(_, kept)| kept) {
            let start = self.line(statement.start().into());
            code += &if start == line && !code.is_empty() {
                ";".to_owned()
            } else {
                "\n".repeat(start - line)
            };
            code += self.text(statement);
            line = self.line(statement.end().into());
        }
        code
    }
}
