//! Text to bytecode, with the changes that [`meter`](super::meter) and [`floats`](super::floats) need.

use std::cell::RefCell;
use std::collections::HashMap;

use rustpython_vm::builtins::PyCode;
use rustpython_vm::compiler::ast::visitor::transformer::Transformer as _;
use rustpython_vm::compiler::core::SourceFileBuilder;
use rustpython_vm::compiler::{CompileError, Mode, ast, codegen, parser};
use rustpython_vm::{PyRef, VirtualMachine};

use super::floats::Unfold;
use super::meter::Instrument;
use super::program::WalkCopies;
use crate::platform::Why;
use crate::python::{MAX_SOURCE_BYTES, Problem, explain};
use crate::sim::program::uses_simplegui;

/// The file name of code whose lines an error may be blamed on, and of any other.
pub const BLAMED: &str = "<yours>";
const UNBLAMED: &str = "<other>";
const MOST_COMPILED: usize = 128;
/// As in standard Python. This compiler has no limit of its own.
const MOST_BRACKETS: usize = 200;

/// Each check loads all the rules that pass. They are compiled once, by text and by whether they are blamed.
#[derive(Default)]
pub struct Compiler(RefCell<HashMap<(String, bool), PyRef<PyCode>>>);

impl Compiler {
    pub fn compile(
        &self,
        vm: &VirtualMachine,
        code: &str,
        blamed: bool,
    ) -> Result<PyRef<PyCode>, Problem> {
        let (mut known, key) = (self.0.borrow_mut(), (code.to_owned(), blamed));
        if let Some(compiled) = known.get(&key) {
            return Ok(compiled.clone());
        }
        if code.len() > MAX_SOURCE_BYTES {
            return Err("This is longer than 64 KiB, which is the limit for a cell or a file."
                .to_owned()
                .into());
        }
        let brackets = code.bytes().filter(|byte| b"([{".contains(byte)).count();
        if brackets > MOST_BRACKETS
            && explain::open_brackets(code).any(|open| open.depth > MOST_BRACKETS)
        {
            return Err(explain::stop(&Why::TooDeep).into());
        }
        let compiled = instrumented(vm, code, blamed).map_err(|error| {
            explain::syntax(code, &error.to_string(), error.python_location().0)
        })?;
        if known.len() == MOST_COMPILED {
            known.clear();
        }
        known.insert(key, compiled.clone());
        Ok(compiled)
    }
}

fn instrumented(
    vm: &VirtualMachine,
    code: &str,
    blamed: bool,
) -> Result<PyRef<PyCode>, Box<CompileError>> {
    let source = SourceFileBuilder::new(if blamed { BLAMED } else { UNBLAMED }, code).finish();
    let parsed = parser::parse_module(code)
        .map_err(|error| CompileError::from_ruff_parse_error(error, &source))?;
    let mut module = parsed.into_syntax();
    Instrument::new(blamed.then_some(&source)).visit_body(&mut module.body);
    Unfold.visit_body(&mut module.body);
    if blamed && uses_simplegui(code) {
        WalkCopies.visit_body(&mut module.body);
    }
    let module = ast::Mod::Module(module);
    let compiled = codegen::compile::compile_top(module, source, Mode::Exec, vm.compile_opts());
    Ok(vm.ctx.new_code(compiled.map_err(CompileError::from)?))
}
