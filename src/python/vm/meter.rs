//! Counts the steps that Python takes, so that an endless loop is stopped at the same point on every
//! machine, however fast or busy. RustPython counts nothing, so each loop and function is made to report.

use std::cell::Cell;

use ruff_text_size::{Ranged as _, TextRange};
use rustpython_vm::compiler::ast::visitor::transformer::{self, Transformer};
use rustpython_vm::compiler::ast::visitor::{self, Visitor};
use rustpython_vm::compiler::ast::{self, AtomicNodeIndex, Comprehension, Expr, Stmt};
use rustpython_vm::compiler::core::SourceFile;

/// The built-in function that is called on each turn of a loop, and on entering a function.
pub const HOOK: &str = "__turn__";
/// What a turn costs, and what a call or a `print` in it adds, where each other part of an expression is
/// one step. They are roughly in proportion to the time that each takes.
const TURN_STEPS: u64 = 4;
const CALL_STEPS: u64 = 4;
pub const WRITE_STEPS: u64 = 15;
/// A `for` nearly always ends, so it is given longer than a `while`.
const WHILE_FACTOR: u64 = 5;
const STEP_BITS: u32 = 10;
/// A long body is mostly branches, of which a turn takes few.
const MOST_STEPS_IN_A_TURN: u64 = (1 << STEP_BITS) - 1;

/// What a turn tells the hook, packed into one number since it is passed so often.
#[derive(Clone, Copy)]
pub struct Turn {
    steps: u64,
    /// Of the loop, or 0 if there is none to blame.
    line: usize,
}

impl Turn {
    fn pack(self) -> u64 {
        (self.line as u64) << STEP_BITS | self.steps.min(MOST_STEPS_IN_A_TURN)
    }

    pub fn unpack(packed: u64) -> Self {
        Self { steps: packed & MOST_STEPS_IN_A_TURN, line: (packed >> STEP_BITS) as usize }
    }
}

struct Loop {
    line: usize,
    turns: u64,
    /// The step on which it last turned.
    last_step: u64,
}

#[derive(Default)]
pub struct Meter {
    limit: u64,
    steps: u64,
    turns: u64,
    loops: Vec<Loop>,
}

impl Meter {
    pub fn new(limit: u64) -> Self {
        Self { limit, ..Self::default() }
    }

    pub fn has_run_out(&self) -> bool {
        self.steps > self.limit
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn charge(&mut self, steps: u64) {
        self.steps += steps;
    }

    pub fn count(&mut self, Turn { steps, line }: Turn) {
        self.steps += steps;
        self.turns += 1;
        match self.loops.iter_mut().find(|known| known.line == line) {
            Some(known) => {
                known.turns += 1;
                known.last_step = self.steps;
            }
            None if line > 0 => self.loops.push(Loop { line, turns: 1, last_step: self.steps }),
            None => {}
        }
    }

    /// Looking at the clock on every turn would be slow, but each of the first few may be long.
    pub fn is_time_to_report(&self) -> bool {
        self.turns < 64 || self.turns.is_multiple_of(64)
    }

    /// The loop that does not end. Those around it have stopped turning, and those inside it turn more often.
    pub fn stuck_line(&self) -> Option<usize> {
        let turning = self.loops.iter().filter(|each| each.last_step > self.steps / 2);
        turning.min_by_key(|each| each.turns).map(|each| each.line)
    }
}

/// Puts the calls of [`HOOK`] into a syntax tree.
pub struct Instrument<'a> {
    /// If its lines may be blamed.
    source: Option<&'a SourceFile>,
    /// Of all that has been visited.
    steps: Cell<u64>,
}

impl<'a> Instrument<'a> {
    pub fn new(source: Option<&'a SourceFile>) -> Self {
        Self { source, steps: Cell::new(0) }
    }

    fn line(&self, range: TextRange) -> usize {
        self.source.map_or(0, |source| source.to_source_code().line_index(range.start()).get())
    }

    /// The call for a turn through all that has been visited since the count was `before`.
    fn hook(&self, before: u64, line: usize, range: TextRange) -> Expr {
        let turn = Turn { steps: TURN_STEPS + self.steps.get() - before, line };
        let (node_index, range) = (AtomicNodeIndex::NONE, TextRange::empty(range.start()));
        let value = ast::Number::Int(turn.pack().into());
        call(HOOK, vec![ast::ExprNumberLiteral { node_index, range, value }.into()], range)
    }
}

/// The syntax tree of `function(args)`.
pub fn call(function: &str, args: Vec<Expr>, range: TextRange) -> Expr {
    let node_index = || AtomicNodeIndex::NONE;
    let name = ast::ExprName {
        node_index: node_index(),
        range,
        id: function.into(),
        ctx: ast::ExprContext::Load,
    };
    let arguments =
        ast::Arguments { range, node_index: node_index(), args: args.into(), keywords: [].into() };
    ast::ExprCall { node_index: node_index(), range, func: Box::new(name.into()), arguments }.into()
}

/// Only an error can end `while True` with no `break` or `return` in it, so it is not waited for long.
fn has_no_way_out(repeat: &ast::StmtWhile) -> bool {
    struct WayOut(bool);

    impl Visitor<'_> for WayOut {
        fn visit_stmt(&mut self, statement: &Stmt) {
            self.0 |= matches!(statement, Stmt::Break(_) | Stmt::Return(_) | Stmt::Raise(_));
            visitor::walk_stmt(self, statement);
        }

        fn visit_expr(&mut self, expression: &Expr) {
            self.0 |= matches!(expression, Expr::Yield(_) | Expr::YieldFrom(_));
            visitor::walk_expr(self, expression);
        }
    }

    let mut way_out = WayOut(false);
    way_out.visit_body(&repeat.body);
    repeat.test.is_literal_expr() && !way_out.0
}

impl Transformer for Instrument<'_> {
    fn visit_stmt(&self, statement: &mut Stmt) {
        let (before, range) = (self.steps.get(), statement.range());
        if statement.as_while_stmt().is_some_and(has_no_way_out) {
            self.steps.set(before + MOST_STEPS_IN_A_TURN);
        }
        transformer::walk_stmt(self, statement);
        if statement.is_while_stmt() {
            let turn = (TURN_STEPS + self.steps.get() - before).min(MOST_STEPS_IN_A_TURN);
            self.steps.set(before + WHILE_FACTOR * turn);
        }
        let (body, line) = match statement {
            Stmt::While(ast::StmtWhile { body, .. }) | Stmt::For(ast::StmtFor { body, .. }) => {
                (body, self.line(range))
            }
            Stmt::FunctionDef(function) => (&mut function.body, 0),
            _ => return,
        };
        let is_docstring = |first: &Stmt| {
            first.as_expr_stmt().is_some_and(|first| first.value.is_string_literal_expr())
        };
        let place = usize::from(body.first().is_some_and(is_docstring));
        let value = Box::new(self.hook(before, line, range));
        let hook = ast::StmtExpr { node_index: AtomicNodeIndex::NONE, range: value.range(), value };
        body.insert(place, hook.into());
    }

    fn visit_expr(&self, expression: &mut Expr) {
        let steps = if expression.is_call_expr() { CALL_STEPS } else { 1 };
        self.steps.set(self.steps.get() + steps);
        transformer::walk_expr(self, expression);
    }

    fn visit_comprehension(&self, comprehension: &mut Comprehension) {
        let (before, range) = (self.steps.get(), comprehension.range);
        transformer::walk_comprehension(self, comprehension);
        comprehension.ifs.insert(0, self.hook(before, self.line(range), range));
    }
}
