//! The only code that knows RustPython. The machine has no files, clock, network or processes.

mod convert;
mod links;
mod meter;
mod toolbox;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use meter::{Instrument, Meter, Turn};
use rand::SeedableRng as _;
use rand_pcg::Pcg32;
use rustpython_vm::builtins::{PyBaseExceptionRef, PyCode, PyDictRef, PyStr};
use rustpython_vm::compiler::ast::visitor::transformer::Transformer as _;
use rustpython_vm::compiler::core::SourceFileBuilder;
use rustpython_vm::compiler::{CompileError, Mode, ast, codegen, parser};
use rustpython_vm::scope::Scope;
use rustpython_vm::{
    AsObject as _, Interpreter, PyObjectRef, PyRef, PyResult, Settings, VirtualMachine,
};

use super::explain::{self, Raised};
use super::judge::Outcome;
use super::protocol::Progress;
use super::{MAX_SOURCE_BYTES, Problem};
use crate::lesson::Datum;
use crate::platform::{Why, WorkerEnd};

/// The file name of code whose lines an error may be blamed on, and of any other.
const BLAMED: &str = "<yours>";
const UNBLAMED: &str = "<other>";
const MOST_CALL_DEPTH: usize = 200;
/// For one call of a function, or the top level of the code that defines it.
pub const MOST_STEPS: u64 = 12_000_000;
const MOST_COMPILED: usize = 128;
/// As in standard Python. This compiler has no limit of its own.
const MOST_BRACKETS: usize = 200;

/// What the functions that Python is given share with the machine.
struct Shared {
    output: String,
    chance: Pcg32,
    /// The learner's functions that stand in for rules.
    links: HashMap<String, PyObjectRef>,
    /// The innermost of them that an exception came out of.
    culprit: Option<String>,
    meter: Meter,
    most_steps: u64,
    /// The progress of the code that has run out of steps.
    given_up: Option<String>,
}

impl Shared {
    fn progress(&self) -> String {
        let progress = Progress { line: self.meter.stuck_line(), output: self.output.clone() };
        serde_json::to_string(&progress).unwrap_or_default()
    }
}

type Share = Rc<RefCell<Shared>>;

/// An interpreter, between questions.
pub struct Python {
    interpreter: Interpreter,
    shared: Share,
    /// Emptied at a reset, since a function and its module keep each other alive.
    loaded: RefCell<Vec<PyDictRef>>,
    compiled: RefCell<Compiled>,
}

/// Each check loads all the rules that pass. They are compiled once, by text and by file name.
type Compiled = HashMap<(String, &'static str), PyRef<PyCode>>;

/// An interpreter at work.
pub struct Machine<'a> {
    vm: &'a VirtualMachine,
    shared: &'a Share,
    loaded: &'a RefCell<Vec<PyDictRef>>,
    compiled: &'a RefCell<Compiled>,
}

#[derive(Clone)]
pub struct Function(PyObjectRef);

/// Code that has been run, with what it defined.
pub struct Module<'a> {
    vm: &'a VirtualMachine,
    globals: PyDictRef,
}

impl Python {
    pub fn start(end: &Rc<RefCell<WorkerEnd>>) -> Option<Self> {
        let mut settings = Settings::default();
        settings.hash_seed = Some(0);
        settings.install_signal_handlers = false;
        let shared = Rc::new(RefCell::new(Shared {
            output: String::new(),
            chance: Pcg32::seed_from_u64(0),
            links: HashMap::new(),
            culprit: None,
            meter: Meter::default(),
            most_steps: MOST_STEPS,
            given_up: None,
        }));
        let interpreter = Interpreter::without_stdlib(settings);
        interpreter.enter(|vm| {
            vm.recursion_limit.set(MOST_CALL_DEPTH);
            toolbox::install(vm, &shared).ok()?;
            links::install(vm, &shared).ok()?;
            install_meter(vm, &shared, end).ok()
        })?;
        Some(Self { interpreter, shared, loaded: RefCell::default(), compiled: RefCell::default() })
    }

    /// # Errors
    /// If some code ran out of steps, nothing ran after it, and this gives its [`Progress`].
    pub fn enter<T>(&self, work: impl FnOnce(&Machine<'_>) -> T) -> Result<T, String> {
        let Self { interpreter, shared, loaded, compiled } = self;
        shared.borrow_mut().most_steps = MOST_STEPS;
        let result = interpreter.enter(|vm| work(&Machine { vm, shared, loaded, compiled }));
        shared.borrow_mut().given_up.take().map_or(Ok(result), Err)
    }
}

fn install_meter(
    vm: &VirtualMachine,
    shared: &Share,
    end: &Rc<RefCell<WorkerEnd>>,
) -> PyResult<()> {
    let (shared, end) = (Share::clone(shared), Rc::clone(end));
    let hook = move |turn: u64, vm: &VirtualMachine| {
        let mut shared = shared.borrow_mut();
        shared.meter.count(Turn::unpack(turn));
        if shared.meter.has_run_out() {
            if shared.given_up.is_none() {
                shared.given_up = Some(shared.progress());
            }
            // Code that catches this meets it again on its next turn.
            return Err(vm.new_exception_empty(vm.ctx.exceptions.keyboard_interrupt.to_owned()));
        }
        if shared.meter.is_time_to_report() {
            end.borrow_mut().progress(|| shared.progress());
        }
        Ok(true)
    };
    vm.builtins.set_attr(meter::HOOK, vm.new_function(meter::HOOK, hook), vm)
}

impl<'a> Machine<'a> {
    /// Forgets the learner's code, and starts chance again from its seed.
    pub fn reset(&self) {
        let (links, shared) = (std::mem::take(&mut self.shared.borrow_mut().links), self.shared);
        // Dropping the learner's objects can run the learner's code, so nothing may be borrowed.
        drop(links);
        self.loaded.take().iter().for_each(|globals| globals.clear());
        let mut shared = shared.borrow_mut();
        shared.output.clear();
        shared.chance = Pcg32::seed_from_u64(0);
        shared.culprit = None;
    }

    /// In place of [`MOST_STEPS`], for the rest of this question.
    pub fn allow_steps(&self, steps: u64) {
        self.shared.borrow_mut().most_steps = steps;
    }

    pub fn has_run_out(&self) -> bool {
        self.shared.borrow().given_up.is_some()
    }

    fn start_counting(&self) {
        let shared = &mut *self.shared.borrow_mut();
        shared.meter = Meter::new(if shared.given_up.is_some() { 0 } else { shared.most_steps });
    }

    fn compile(&self, code: &str, file: &'static str) -> Result<PyRef<PyCode>, Problem> {
        let (mut known, key) = (self.compiled.borrow_mut(), (code.to_owned(), file));
        if let Some(compiled) = known.get(&key) {
            return Ok(compiled.clone());
        }
        if code.len() > MAX_SOURCE_BYTES {
            return Err("This is longer than 64 KiB, which is the limit for a cell or a file."
                .to_owned()
                .into());
        }
        if explain::open_brackets(code).any(|open| open.depth > MOST_BRACKETS) {
            return Err(explain::stop(&Why::TooDeep).into());
        }
        let compiled = self.compile_metered(code, file);
        let compiled = compiled.map_err(|error| {
            explain::syntax(code, &error.to_string(), error.python_location().0)
        })?;
        if known.len() == MOST_COMPILED {
            known.clear();
        }
        known.insert(key, compiled.clone());
        Ok(compiled)
    }

    fn compile_metered(&self, code: &str, file: &str) -> Result<PyRef<PyCode>, Box<CompileError>> {
        let source = SourceFileBuilder::new(file, code).finish();
        let parsed = parser::parse_module(code);
        let parsed = parsed.map_err(|error| CompileError::from_ruff_parse_error(error, &source))?;
        let mut module = parsed.into_syntax();
        Instrument::new((file == BLAMED).then_some(&source)).visit_body(&mut module.body);
        let (module, options) = (ast::Mod::Module(module), self.vm.compile_opts());
        let compiled = codegen::compile::compile_top(module, source, Mode::Exec, options);
        Ok(self.vm.ctx.new_code(compiled.map_err(CompileError::from)?))
    }

    /// Runs `code` with variables of its own, which last until the next reset. Errors give line
    /// numbers only in code that is `blamed`.
    pub fn load(&self, code: &str, blamed: bool) -> Result<Module<'a>, Problem> {
        let (vm, compiled) = (self.vm, self.compile(code, if blamed { BLAMED } else { UNBLAMED })?);
        let globals = vm.ctx.new_dict();
        self.start_counting();
        self.loaded.borrow_mut().push(globals.clone());
        let ran = globals.set_item("__name__", vm.new_pyobj("__main__"), vm).and_then(|()| {
            // Its own copy, so that nothing it does to them reaches the exercise's programs.
            globals.set_item(
                "__builtins__",
                vm.call_method(vm.builtins.dict().as_object(), "copy", ())?,
                vm,
            )?;
            vm.run_code_obj(compiled, Scope::with_builtins(None, globals.clone(), vm))
        });
        ran.map_err(|exception| explain::exception(&raised(vm, &exception)))?;
        Ok(Module { vm, globals })
    }

    /// Makes `function` the one that other rules reach by `name`, until the next reset.
    pub fn link(&self, name: &str, function: Function) {
        let replaced = self.shared.borrow_mut().links.insert(name.to_owned(), function.0);
        drop(replaced);
    }

    pub fn learners(&self, name: &str) -> Option<Function> {
        self.shared.borrow().links.get(name).cloned().map(Function)
    }

    /// The learner's function of this name, or else the built-in rule.
    pub fn linked(&self, name: &str) -> Function {
        let built_in = || {
            Function(
                self.vm
                    .builtins
                    .dict()
                    .get_item(name, self.vm)
                    .unwrap_or_else(|_| self.vm.ctx.none()),
            )
        };
        self.learners(name).unwrap_or_else(built_in)
    }

    /// If it returns nothing, its answer is the argument `in_place`. Also says whether it returned
    /// nothing and changed nothing.
    pub fn call(
        &self,
        function: &Function,
        args: &[Datum],
        in_place: Option<usize>,
    ) -> (Outcome, bool) {
        let vm = self.vm;
        self.take_culprit();
        self.start_counting();
        let objects: Vec<PyObjectRef> =
            args.iter().map(|arg| convert::to_python(vm, arg)).collect();
        match function.0.call(objects.clone(), vm) {
            Err(exception) => (Err(raised(vm, &exception)), false),
            Ok(result) if !vm.is_none(&result) => (Ok(convert::from_python(vm, &result)), false),
            Ok(_) => match in_place.and_then(|index| objects.get(index).zip(args.get(index))) {
                Some((object, before)) => {
                    let after = convert::from_python(vm, object);
                    let idle = after == *before;
                    (Ok(after), idle)
                }
                None => (Ok(Datum::Nothing), true),
            },
        }
    }

    /// What has been printed since this was last asked.
    pub fn take_output(&self) -> String {
        std::mem::take(&mut self.shared.borrow_mut().output)
    }

    /// The rule that the last exception began in, if another rule had called it.
    pub fn take_culprit(&self) -> Option<String> {
        self.shared.borrow_mut().culprit.take()
    }
}

impl Module<'_> {
    pub fn function(&self, name: &str) -> Option<Function> {
        self.globals
            .get_item(name, self.vm)
            .ok()
            .filter(|object| object.is_callable())
            .map(Function)
    }

    /// The names of the functions that it defined itself, in order.
    pub fn functions(&self) -> Vec<String> {
        let own = |object: &PyObjectRef| {
            object
                .get_attr("__module__", self.vm)
                .is_ok_and(|module| text(&module).is_some_and(|name| name == "__main__"))
        };
        (&self.globals)
            .into_iter()
            .filter(|(_, value)| value.is_callable() && own(value))
            .filter_map(|(name, _)| text(&name))
            .collect()
    }

    /// Takes away its own definitions of these rules, so that their callers go through the links.
    pub fn defer_to_links<'n>(&self, names: impl Iterator<Item = &'n String>) {
        for name in names.filter(|name| super::rules::is_rule(name)) {
            self.globals.del_item(name.as_str(), self.vm).ok();
        }
    }
}

fn text(object: &PyObjectRef) -> Option<String> {
    object.downcast_ref::<PyStr>().map(|text| text.to_string_lossy().into_owned())
}

fn raised(vm: &VirtualMachine, exception: &PyBaseExceptionRef) -> Raised {
    let entries =
        std::iter::successors(exception.__traceback__(), |entry| entry.next.lock().clone());
    let blamed = entries
        .take(2 * MOST_CALL_DEPTH)
        .filter(|entry| entry.frame.code.source_path().as_str() == BLAMED);
    let message = exception
        .as_object()
        .str(vm)
        .map(|text| text.to_string_lossy().chars().take(300).collect());
    Raised {
        kind: exception.class().name().to_string(),
        message: message.unwrap_or_default(),
        line: blamed.last().map(|entry| entry.lineno.get()),
    }
}
