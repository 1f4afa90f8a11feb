//! Every small edit of some code: the slips that people make, and so also their repairs.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use ruff_text_size::Ranged;
use rustpython_vm::compiler::ast::{self, Expr, Operator, Stmt, UnaryOp};

use super::{Parts, Tree, args, span};

/// Functions that are taken for one another.
const SIBLINGS: [&[&str]; 4] =
    [&["sin", "cos", "tan"], &["min", "max"], &["any", "all"], &["append", "extend"]];

/// What kind of thing an edit changes, the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slip {
    Index,
    Comparison,
    Logic,
    Sign,
    Operator,
    Order,
    Storing,
    Branch,
    Indentation,
    Function,
    Overwritten,
    SharedList,
    Brackets,
    ExtraCall,
    ExtraLine,
    ExtraPart,
    MissingMinus,
    Number,
    Name,
    Missing,
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub slip: Slip,
    /// The first that it changes. No edit changes the number of a line.
    pub line: usize,
    /// In order, and none overlaps another.
    changes: Vec<(Range<usize>, String)>,
}

impl Edit {
    pub fn apply(&self, code: &str) -> String {
        let mut code = code.to_owned();
        for (range, text) in self.changes.iter().rev() {
            code.replace_range(range.clone(), text);
        }
        code
    }

    pub fn places(&self) -> usize {
        self.changes.len()
    }
}

/// The numbers that an edit may bring in, besides the code's own names.
pub struct Vocabulary(BTreeSet<String>);

impl Vocabulary {
    pub fn of(solution: &str) -> Self {
        let mut numbers = BTreeSet::from(["0", "1"].map(str::to_owned));
        if let Some(tree) = Tree::parse(solution) {
            let literals = Parts::of(&tree.body)
                .expressions
                .into_iter()
                .filter(|each| each.is_number_literal_expr());
            numbers.extend(literals.map(|number| tree.text(number).to_owned()));
        }
        Self(numbers)
    }
}

pub(super) struct Collector<'a> {
    pub tree: &'a Tree<'a>,
    numbers: &'a BTreeSet<String>,
    /// The arguments and the variables of the function that is being gone through.
    pub variables: BTreeSet<String>,
    /// Those of them that hold lists, as far as their use shows.
    pub lists: BTreeSet<String>,
    /// Each with two descriptions. Edits that share either are also made together.
    found: Vec<(Edit, [String; 2])>,
}

/// Single edits, and the same edit at each of several places, as a slip in both x and y needs. `lists` are
/// the places of the arguments of the function `name` that are lists. The likeliest come first.
pub fn edits(tree: &Tree<'_>, vocabulary: &Vocabulary, name: &str, lists: &[usize]) -> Vec<Edit> {
    let mut collector = Collector {
        tree,
        numbers: &vocabulary.0,
        variables: BTreeSet::new(),
        lists: BTreeSet::new(),
        found: Vec::new(),
    };
    for statement in &tree.body {
        let body = std::slice::from_ref(statement);
        let (parts, own) = (Parts::of(body), statement.as_function_def_stmt());
        let own_args = own.map(args).unwrap_or_default();
        collector.variables =
            parts.names(true).into_iter().map(str::to_owned).chain(own_args.clone()).collect();
        let indexed = parts
            .expressions
            .iter()
            .filter_map(|each| each.as_subscript_expr()?.value.as_name_expr());
        collector.lists = indexed.map(|name| name.id.to_string()).collect();
        if own.is_some_and(|function| function.name.as_str() == name) {
            collector.lists.extend(lists.iter().filter_map(|&place| own_args.get(place).cloned()));
        }
        collector.statements(&parts.statements);
        collector.expressions(&parts);
    }
    collector.finish()
}

/// `text` with every name and number alike, so that the line for x looks like the line for y.
fn outline(text: &str) -> String {
    let pieces = text.split(|c: char| c.is_alphanumeric() || c == '_' || c == '.');
    pieces.flat_map(str::split_whitespace).collect()
}

impl Collector<'_> {
    /// Puts `template` in the place of `range`. A `§` in it stands for what was there.
    pub fn add(&mut self, slip: Slip, range: Range<usize>, template: &str) {
        let (code, old) = (self.tree.code, &self.tree.code[range.clone()]);
        let mut new = template.replace('§', old);
        let Some(lines_lost) = old.matches('\n').count().checked_sub(new.matches('\n').count())
        else {
            return;
        };
        if new == old {
            return;
        }
        // An expression goes on over its lines, which a statement need not.
        new += &if template == "pass" { "\n" } else { " \\\n" }.repeat(lines_lost);
        let before: String =
            code[..range.start].chars().rev().take_while(|c| !",[\n=".contains(*c)).collect();
        let depth = outline(&before) + "§" + &outline(old);
        let kinds = [format!("{slip:?} {template} {old}"), format!("{slip:?} {template} ~{depth}")];
        let line = self.tree.line(range.start);
        self.found.push((Edit { slip, line, changes: vec![(range, new)] }, kinds));
    }

    /// Changes the sign or the word that stands between two parts.
    fn swap(
        &mut self,
        slip: Slip,
        (left, right): (&impl Ranged, &impl Ranged),
        old: &str,
        new: &str,
    ) {
        let gap = span(left).end..span(right).start;
        if let Some(at) = self.tree.code[gap.clone()].find(old) {
            self.add(slip, gap.start + at..gap.start + at + old.len(), new);
        }
    }

    fn finish(self) -> Vec<Edit> {
        let mut groups: BTreeMap<&str, Edit> = BTreeMap::new();
        for (edit, kinds) in &self.found {
            // < and > are made strict, or not, together.
            let (range, new) = &edit.changes[0];
            let strictness = edit.slip == Slip::Comparison
                && self.tree.code[range.clone()].get(..1) == new.get(..1);
            let shared = strictness.then_some(if new.len() == 1 { "strict" } else { "not strict" });
            for kind in kinds.iter().map(String::as_str).chain(shared) {
                let group =
                    groups.entry(kind).or_insert(Edit { changes: Vec::new(), ..edit.clone() });
                if group.changes.last().is_none_or(|(last, _)| last.end <= range.start) {
                    group.changes.push(edit.changes[0].clone());
                }
            }
        }
        let groups = groups.into_values().filter(|group| group.places() > 1);
        let mut all: Vec<Edit> =
            self.found.iter().map(|(edit, _)| edit.clone()).chain(groups).collect();
        // What is missing could often go in at several places. The last is where it is used.
        let lateness = |edit: &Edit| match edit.slip {
            Slip::Missing | Slip::MissingMinus => edit.line,
            _ => 0,
        };
        all.sort_by_key(|edit| (edit.slip, edit.places() > 1, Reverse(lateness(edit))));
        let mut seen = BTreeSet::new();
        all.retain(|edit| seen.insert(edit.apply(self.tree.code)));
        all
    }

    fn expressions(&mut self, parts: &Parts<'_>) {
        // Indices, called functions and indexed lists have edits of their own.
        let mut spoken_for = BTreeSet::new();
        for &expression in &parts.expressions {
            let is_free = !spoken_for.contains(&(expression.start(), expression.end()));
            let mut take = |part: &Expr| spoken_for.insert((part.start(), part.end()));
            match expression {
                Expr::Subscript(subscript) => {
                    take(&subscript.value);
                    take(&subscript.slice);
                    self.subscript(subscript);
                }
                Expr::Call(call) => {
                    take(&call.func);
                    self.call(call);
                }
                Expr::Attribute(attribute) => drop(take(&attribute.value)),
                Expr::BinOp(operation) => self.operation(operation),
                Expr::Compare(comparison) => self.comparison(comparison),
                Expr::BoolOp(logic) => self.logic(logic),
                Expr::UnaryOp(unary) => {
                    let slip = if unary.op == UnaryOp::Not { Slip::Logic } else { Slip::Sign };
                    self.add(slip, span(unary), &format!("({})", self.tree.text(&*unary.operand)));
                }
                Expr::BooleanLiteral(truth) => {
                    self.add(Slip::Logic, span(truth), if truth.value { "False" } else { "True" })
                }
                Expr::List(ast::ExprList { elts, ctx, .. })
                | Expr::Tuple(ast::ExprTuple { elts, ctx, .. }) => {
                    self.reorder(elts);
                    if ctx.is_load() && is_free && elts.len() == 2 {
                        self.add(Slip::Missing, span(expression), "normalize([*(§)])");
                    }
                }
                _ => {}
            }
            if is_free {
                self.value(expression);
            }
        }
    }

    /// Anything that stands for a number, or a list of them.
    fn value(&mut self, expression: &Expr) {
        let (range, text) = (span(expression), self.tree.text(expression));
        let numbers: Vec<String> = self.variables.difference(&self.lists).cloned().collect();
        match expression {
            Expr::NumberLiteral(_) => {
                let others = self.numbers.iter().cloned().chain(numbers.clone());
                others.for_each(|other| self.add(Slip::Number, range.clone(), &other));
                return;
            }
            Expr::Name(name) if name.ctx.is_store() => return self.rename(name),
            Expr::Name(name) if self.lists.contains(text) => {
                self.rename(name);
                return self.add(Slip::Missing, range, "normalize(§)");
            }
            Expr::Name(name) => self.rename(name),
            Expr::Subscript(subscript) if subscript.ctx.is_load() => {}
            Expr::BinOp(_) | Expr::Call(_) | Expr::UnaryOp(_) => {}
            _ => return,
        }
        self.add(Slip::MissingMinus, range.clone(), "(-(§))");
        let usual = [
            "((§) ** 0.5)",
            "((§) ** 2)",
            "abs(§)",
            "(1 - (§))",
            "max(0, §)",
            "(§ - 1)",
            "(§ + 1)",
            "int(§)",
        ];
        usual.into_iter().for_each(|template| self.add(Slip::Missing, range.clone(), template));
        let parts = self.lists.iter().flat_map(|list| [format!("{list}[0]"), format!("{list}[1]")]);
        let parts: Vec<String> = parts.filter(|_| expression.is_bin_op_expr()).collect();
        for other in numbers.iter().chain(&parts).filter(|&other| other != text) {
            for sign in ['*', '+', '-'] {
                self.add(Slip::Missing, range.clone(), &format!("((§) {sign} {other})"));
            }
        }
    }

    fn rename(&mut self, name: &ast::ExprName) {
        let is_list = self.lists.contains(name.id.as_str());
        let alike = self.variables.iter().filter(|other| self.lists.contains(*other) == is_list);
        for other in alike.cloned().collect::<Vec<_>>() {
            self.add(Slip::Name, span(name), &other);
        }
    }

    fn subscript(&mut self, subscript: &ast::ExprSubscript) {
        match &*subscript.slice {
            Expr::NumberLiteral(index) => {
                let others = ["0", "1", "2"].into_iter().take(if self.numbers.contains("2") {
                    3
                } else {
                    2
                });
                others.for_each(|other| self.add(Slip::Index, span(index), other));
            }
            Expr::Name(index) => {
                self.rename(index);
                self.add(Slip::Index, span(index), "§ - 1");
            }
            _ => {}
        }
        if let Expr::Name(list) = &*subscript.value {
            self.rename(list);
        }
    }

    fn call(&mut self, call: &ast::ExprCall) {
        let name = match &*call.func {
            Expr::Attribute(attribute) => span(&attribute.attr),
            other => span(other),
        };
        let called = &self.tree.code[name.clone()];
        for sibling in
            SIBLINGS.iter().filter(|siblings| siblings.contains(&called)).copied().flatten()
        {
            self.add(Slip::Function, name.clone(), sibling);
        }
        if called != "print" {
            for arg in call.arguments.args.iter().take(2) {
                self.add(Slip::ExtraCall, span(call), &format!("({})", self.tree.text(arg)));
            }
            self.reorder(&call.arguments.args);
        }
    }

    fn reorder(&mut self, items: &[Expr]) {
        for [first, second] in items.array_windows().take(3) {
            let between = &self.tree.code[span(first).end..span(second).start];
            let swapped = format!("{}{between}{}", self.tree.text(second), self.tree.text(first));
            self.add(Slip::Order, span(first).start..span(second).end, &swapped);
        }
    }

    fn operation(&mut self, operation: &ast::ExprBinOp) {
        let (left, right, sign) = (&*operation.left, &*operation.right, operation.op.as_str());
        // A power of anything but a small number could take very long.
        let is_small = right.is_number_literal_expr()
            && self.tree.text(right).parse().is_ok_and(|n: f64| n <= 3.0);
        for other in ["+", "-", "*", "/", "%"].into_iter().chain(is_small.then_some("**")) {
            let is_sign = ["+-", "-+"].contains(&&*format!("{sign}{other}"));
            let slip = if is_sign { Slip::Sign } else { Slip::Operator };
            self.swap(slip, (left, right), sign, other);
        }
        let [a, b] = [left, right].map(|part| self.tree.text(part));
        if matches!(operation.op, Operator::Sub | Operator::Div | Operator::Mod) {
            self.add(Slip::Order, span(operation), &format!("(({b}) {sign} ({a}))"));
        }
        for kept in [a, b] {
            self.add(Slip::ExtraPart, span(operation), &format!("({kept})"));
        }
        if let Expr::BinOp(inner) = left {
            let [x, y] = [&*inner.left, &*inner.right].map(|part| self.tree.text(part));
            let first = inner.op.as_str();
            self.add(
                Slip::Brackets,
                span(operation),
                &format!("(({x}) {first} (({y}) {sign} ({b})))"),
            );
        }
        if let Expr::BinOp(inner) = right {
            let [x, y] = [&*inner.left, &*inner.right].map(|part| self.tree.text(part));
            let second = inner.op.as_str();
            self.add(
                Slip::Brackets,
                span(operation),
                &format!("((({a}) {sign} ({x})) {second} ({y}))"),
            );
        }
    }

    fn comparison(&mut self, comparison: &ast::ExprCompare) {
        let operands: Vec<&Expr> =
            [&*comparison.left].into_iter().chain(&comparison.comparators).collect();
        for (test, [left, right]) in comparison.ops.iter().zip(operands.array_windows()) {
            let others: &[&str] = match test.as_str() {
                "in" | "not in" => &["in", "not in"],
                _ => &["<=", ">=", "<", ">", "==", "!="],
            };
            others.iter().for_each(|other| {
                self.swap(Slip::Comparison, (*left, *right), test.as_str(), other)
            });
        }
    }

    fn logic(&mut self, logic: &ast::ExprBoolOp) {
        let (word, other) = if logic.op.is_and() { ("and", "or") } else { ("or", "and") };
        for [left, right] in logic.values.array_windows() {
            self.swap(Slip::Logic, (left, right), word, other);
        }
        for part in &logic.values {
            self.add(Slip::ExtraPart, span(part), if logic.op.is_and() { "True" } else { "False" });
        }
        if let [Expr::BoolOp(ast::ExprBoolOp { values, .. }), rest]
        | [rest, Expr::BoolOp(ast::ExprBoolOp { values, .. })] = &logic.values[..]
            && let [a, b] = &values[..]
        {
            let [a, b, rest] = [a, b, rest].map(|part| self.tree.text(part));
            for (near, far) in [(a, b), (b, a)] {
                self.add(
                    Slip::Brackets,
                    span(logic),
                    &format!("((({rest}) {word} ({near})) {other} ({far}))"),
                );
            }
        }
    }

    pub fn swap_sign(&mut self, slip: Slip, statement: &Stmt, old: &str, new: &str) {
        match statement {
            Stmt::Assign(assign) => self.swap(slip, (&assign.targets[0], &*assign.value), old, new),
            Stmt::AugAssign(update) => self.swap(slip, (&*update.target, &*update.value), old, new),
            _ => {}
        }
    }
}
