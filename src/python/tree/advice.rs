//! The mistakes of a whole program that can be seen in its code.

use std::collections::BTreeSet;

use ruff_text_size::Ranged as _;
use rustpython_vm::compiler::ast::{CmpOp, Expr, Stmt, StmtFor, StmtFunctionDef};

use super::{Parts, Tree, args, statements};
use crate::python::Problem;
use crate::sim::program::uses_simplegui;

const HOOKS: [&str; 2] = ["update", "draw"];
const DRAWING: [&str; 9] =
    ["circle", "line", "rect", "polygon", "arrow", "text", "sprite", "key", "pressed"];

fn name_of(expression: &Expr) -> Option<&str> {
    Some(expression.as_name_expr()?.id.as_str())
}

impl<'a> Parts<'a> {
    fn declared(&self) -> BTreeSet<&'a str> {
        let names = self.statements.iter().filter_map(|statement| match statement {
            Stmt::Global(global) => Some(&global.names),
            Stmt::Nonlocal(outer) => Some(&outer.names),
            _ => None,
        });
        names.flatten().map(rustpython_vm::compiler::ast::Identifier::as_str).collect()
    }
}

impl Tree<'_> {
    /// What runs without an error, and is unlikely to do what was meant.
    pub fn advice(&self) -> Vec<Problem> {
        let all = Parts::of(&self.body).statements;
        let functions = all.iter().filter_map(|each| each.as_function_def_stmt());
        let loops = all.iter().filter_map(|each| each.as_for_stmt());
        let variables = self.top_level_variables();
        let lost = functions.filter_map(|function| self.lost_assignment(function, &variables));
        let uncalled =
            all.iter().filter_map(|each| self.uncalled_word(&each.as_if_stmt()?.test, &variables));
        let idle = all.iter().filter_map(|each| self.idle_comparison(each));
        self.misspelt_hooks()
            .into_iter()
            .chain(uncalled)
            .chain(idle)
            .chain(lost)
            .chain(loops.filter_map(|each| self.changed_list(each)))
            .take(5)
            .collect()
    }

    /// The names in its `global` statements.
    pub fn declared_global(&self) -> BTreeSet<&str> {
        Parts::of(&self.body).declared()
    }

    fn at(&self, part: &impl ruff_text_size::Ranged, message: String) -> Problem {
        Problem { message, line: Some(self.line(part.start().into())) }
    }

    fn functions(&self) -> impl Iterator<Item = &StmtFunctionDef> {
        self.body.iter().filter_map(Stmt::as_function_def_stmt)
    }

    fn top_level_variables(&self) -> BTreeSet<&str> {
        let assignments =
            self.body.iter().filter(|each| each.is_assign_stmt() || each.is_ann_assign_stmt());
        assignments.flat_map(|each| Parts::of(std::slice::from_ref(each)).names(true)).collect()
    }

    fn misspelt_hooks(&self) -> Vec<Problem> {
        let used = Parts::of(&self.body).names(false);
        let meant = |hook: &str| {
            let is_like = |function: &&StmtFunctionDef| {
                let name = function.name.to_lowercase();
                let is_a_slip = function.parameters.is_empty()
                    && name.starts_with(&hook[..1])
                    && strsim::damerau_levenshtein(&name, hook) <= hook.len() / 3;
                !used.contains(function.name.as_str()) && (name == hook || is_a_slip)
            };
            let function = self.functions().find(is_like)?;
            let name = &function.name;
            Some(self.at(name, format!("Nothing calls {name}. The function that runs on every tick has to be spelt {hook}, in small letters.")))
        };
        let absent = HOOKS
            .into_iter()
            .filter(|hook| self.functions().all(|function| function.name.as_str() != *hook));
        absent.filter(|_| !uses_simplegui(self.code)).filter_map(meant).collect()
    }

    fn idle_comparison(&self, statement: &Stmt) -> Option<Problem> {
        let compare = statement.as_expr_stmt()?.value.as_compare_expr()?;
        let words = "== only asks whether two things are equal, so this line changes nothing. To store a value, write a single =.";
        (*compare.ops == [CmpOp::Eq]).then(|| self.at(statement, words.to_owned()))
    }

    /// `if clicked:` or `if key == "up":`, where nothing of the program's own has that name.
    fn uncalled_word(&self, test: &Expr, variables: &BTreeSet<&str>) -> Option<Problem> {
        let compared = test.as_compare_expr().map(|compare| &*compare.left);
        let name = name_of(compared.unwrap_or(test)).filter(|name| {
            ["key", "pressed", "clicked"].contains(name) && !variables.contains(name)
        })?;
        let is_own = Parts::of(&self.body).names(true).contains(name)
            || self.definitions().iter().any(|each| each.args.iter().any(|arg| arg == name));
        (!is_own).then(|| self.at(test, format!("{name} is a function, so this test never changes. Call it, with brackets after its name, as in key(\"up\") or clicked().")))
    }

    /// An `update` or a `draw` that wants arguments.
    pub fn misshapen_hook(&self) -> Option<Problem> {
        let needs_one = |function: &&StmtFunctionDef| {
            function.parameters.args.iter().any(|arg| arg.default.is_none())
        };
        let name = &self
            .functions()
            .filter(|function| HOOKS.contains(&function.name.as_str()))
            .find(needs_one)?
            .name;
        Some(self.at(name, format!("{name} is called with nothing in its brackets. Write “def {name}():”, and let it use the variables at the top.")))
    }

    /// A top-level name that `function` gives a value and never reads.
    fn lost_assignment(
        &self,
        function: &StmtFunctionDef,
        variables: &BTreeSet<&str>,
    ) -> Option<Problem> {
        let parts = Parts::of(&function.body);
        let (read, declared, args) = (parts.names(false), parts.declared(), args(function));
        let assignments = parts.statements.iter().filter_map(|each| each.as_assign_stmt());
        let target = assignments.flat_map(|each| &each.targets).find(|target| {
            name_of(target).is_some_and(|name| {
                variables.contains(name)
                    && !read.contains(name)
                    && !declared.contains(name)
                    && args.iter().all(|arg| arg != name)
            })
        })?;
        let (name, function) = (name_of(target)?, &function.name);
        Some(self.at(target, format!(
            "This makes a new {name} that only {function} can see, and the one at the top stays as it was. To change that one, start {function} with the line “global {name}”."
        )))
    }

    /// A loop that takes items out of the list that it goes through, and then carries on.
    fn changed_list(&self, each: &StmtFor) -> Option<Problem> {
        let list = name_of(&each.iter)?;
        let code = self.code.replace(' ', "");
        let is_a_set =
            ["=set(", "={", ".add("].iter().any(|sign| code.contains(&format!("{list}{sign}")));
        let takes_out = |statement: &Stmt| {
            let text = self.text(statement);
            statements::blocks(statement).is_empty()
                && (text.starts_with(&format!("del {list}["))
                    || [".remove(", ".pop("]
                        .iter()
                        .any(|call| text.starts_with(&format!("{list}{call}"))))
        };
        let all = Parts::of(&each.body).statements;
        let blocks =
            all.iter().flat_map(|&inner| statements::blocks(inner)).chain([&each.body[..]]);
        let mut going_on = blocks.filter(|block| {
            !block.last().is_some_and(|last| last.is_break_stmt() || last.is_return_stmt())
        });
        let culprit = going_on
            .find_map(|block| block.iter().find(|statement| takes_out(statement)))
            .filter(|_| !is_a_set)?;
        let item = self.text(&*each.target);
        Some(self.at(culprit, format!(
            "This takes an item out of {list} while a loop is going through it, so the loop skips the next item. Go through a copy: for {item} in list({list})."
        )))
    }

    /// If `problem` came of a game loop that was written by hand, what to say in its place.
    pub fn game_loop_around(&self, problem: &Problem) -> Option<Problem> {
        let is_game_loop = |statement: &&Stmt| {
            let Stmt::While(repeat) = statement else { return false };
            let calls = Parts::of(&repeat.body).names(false);
            let lines = self.line(repeat.start().into())..=self.line(repeat.end().into());
            let runs_the_game = HOOKS.iter().any(|hook| calls.contains(hook));
            (repeat.test.is_literal_expr() || repeat.test.is_name_expr())
                && (runs_the_game
                    || problem.line.is_some_and(|line| lines.contains(&line))
                        && DRAWING.iter().any(|word| calls.contains(word)))
        };
        let culprit = Parts::of(&self.body).statements.into_iter().find(is_game_loop)?;
        Some(self.at(culprit, "This loop never lets a tick end. You do not need a game loop of your own: update and draw are called for you, 60 times a second. Put one tick’s work in them, and take the while away.".to_owned()))
    }
}
