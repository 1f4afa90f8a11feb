//! The only code that runs RustPython. The machine has no files, clock, network or processes.

mod compile;
mod convert;
mod floats;
mod links;
mod math;
mod meter;
pub mod program;
mod toolbox;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use compile::Compiler;
use meter::{Meter, Turn};
use rand::SeedableRng as _;
use rand_pcg::Pcg32;
use rustpython_vm::builtins::{PyBaseExceptionRef, PyDict, PyDictRef, PyStr};
use rustpython_vm::scope::Scope;
use rustpython_vm::{
    AsObject as _, Interpreter, PyObjectRef, PyPayload as _, PyResult, Settings, VirtualMachine,
};

use super::Problem;
use super::explain::{self, Raised};
use super::protocol::Progress;
use super::rules::{self, Call};
use crate::lesson::Datum;
use crate::platform::WorkerEnd;

const MOST_CALL_DEPTH: usize = 200;
/// For one call of a function, or the top level of the code that defines it.
const MOST_STEPS: u64 = 24_000_000;

pub type Outcome = Result<Datum, Raised>;

/// Whose code it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Run as a program, with several times the steps.
    Playground,
    /// Imported, so that a block under `if __name__ == "__main__"` is passed over.
    Answer,
    /// The same, and no error is blamed on its lines.
    Helper,
}

/// What the functions that Python is given share with the machine.
struct Shared {
    output: String,
    chance: Rc<RefCell<Pcg32>>,
    /// Emptied at a reset, since a function and its module keep each other alive.
    loaded: Vec<PyDictRef>,
    /// The learner's functions that stand in for rules.
    links: HashMap<String, PyObjectRef>,
    /// The innermost of them that an exception came out of.
    culprit: Option<Call>,
    /// What the game has last asked of them.
    running: Option<Call>,
    /// For the program that is running, if it imports that.
    simplegui: Option<PyObjectRef>,
    meter: Meter,
    most_steps: u64,
    /// The progress of the code that has run out of steps.
    given_up: Option<Progress>,
}

type Share = Rc<RefCell<Shared>>;

impl Shared {
    fn progress(&self) -> Progress {
        let call = self.running.as_ref().map(|call| rules::written_call(call.name, &call.args));
        Progress { line: self.meter.stuck_line(), output: self.output.clone(), call }
    }
}

/// An interpreter, between questions.
pub struct Python {
    interpreter: Interpreter,
    shared: Share,
    compiler: Compiler,
}

/// An interpreter at work.
pub struct Machine<'a> {
    vm: &'a VirtualMachine,
    shared: &'a Share,
    compiler: &'a Compiler,
}

#[derive(Clone)]
pub struct Function(PyObjectRef);

/// What came of a call.
#[derive(Clone)]
pub struct Returned {
    pub outcome: Outcome,
    /// It returned nothing, and left its arguments as they were.
    pub idle: bool,
}

/// Code that has been run, with what it defined.
pub struct Module<'a> {
    vm: &'a VirtualMachine,
    globals: PyDictRef,
    builtins: PyDictRef,
}

impl Python {
    pub fn start(end: &Rc<RefCell<WorkerEnd>>) -> Option<Self> {
        let mut settings = Settings::default();
        settings.hash_seed = Some(0);
        settings.install_signal_handlers = false;
        let shared = Rc::new(RefCell::new(Shared {
            output: String::new(),
            chance: Rc::new(RefCell::new(Pcg32::seed_from_u64(0))),
            loaded: Vec::new(),
            links: HashMap::new(),
            culprit: None,
            running: None,
            simplegui: None,
            meter: Meter::default(),
            most_steps: MOST_STEPS,
            given_up: None,
        }));
        let interpreter = Interpreter::without_stdlib(settings);
        let installed = interpreter.enter(|vm| {
            vm.recursion_limit.set(MOST_CALL_DEPTH);
            floats::install(vm)?;
            toolbox::install(vm, &shared)?;
            links::install(vm, &shared)?;
            install_meter(vm, &shared, end)
        });
        installed.ok().map(|()| Self { interpreter, shared, compiler: Compiler::default() })
    }

    /// # Errors
    /// If some code ran out of steps, nothing ran after it, and this gives its [`Progress`].
    pub fn enter<T>(&self, work: impl FnOnce(&Machine<'_>) -> T) -> Result<T, Progress> {
        let Self { interpreter, shared, compiler } = self;
        let result = interpreter.enter(|vm| work(&Machine { vm, shared, compiler }));
        shared.borrow_mut().running = None;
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
            end.borrow_mut().progress(|| shared.progress().written());
        }
        Ok(true)
    };
    vm.builtins.set_attr(meter::HOOK, vm.new_function(meter::HOOK, hook), vm)
}

impl<'a> Machine<'a> {
    /// Forgets the learner's code, and starts chance again from its seed.
    pub fn reset(&self) {
        // Dropping the learner's objects can run the learner's code, so nothing may be borrowed.
        let links = std::mem::take(&mut self.shared.borrow_mut().links);
        drop(links);
        self.forget_modules(0);
        let mut shared = self.shared.borrow_mut();
        shared.output.clear();
        shared.chance.replace(Pcg32::seed_from_u64(0));
        shared.culprit = None;
    }

    pub fn seed(&self, seed: u64) {
        self.shared.borrow().chance.replace(Pcg32::seed_from_u64(seed));
    }

    fn forget_modules(&self, from: usize) {
        let modules = self.shared.borrow_mut().loaded.split_off(from);
        modules.iter().for_each(|globals| globals.clear());
    }

    /// For code that is only being tried out. It has `steps` for each call, running out of them stops
    /// nothing else, and what it loads and prints is forgotten.
    pub fn try_out<T>(&self, steps: u64, work: impl FnOnce() -> T) -> T {
        if self.has_run_out() {
            return work();
        }
        let loaded = self.shared.borrow().loaded.len();
        self.shared.borrow_mut().most_steps = steps;
        let result = work();
        self.forget_modules(loaded);
        let mut shared = self.shared.borrow_mut();
        shared.most_steps = MOST_STEPS;
        shared.given_up = None;
        shared.output.clear();
        result
    }

    pub fn has_run_out(&self) -> bool {
        self.shared.borrow().given_up.is_some()
    }

    /// Those of the last call.
    pub fn steps_taken(&self) -> u64 {
        self.shared.borrow().meter.steps()
    }

    fn start_counting(&self, times: u64) {
        let shared = &mut *self.shared.borrow_mut();
        shared.meter =
            Meter::new(if shared.given_up.is_some() { 0 } else { times * shared.most_steps });
    }

    /// Runs `code` with variables of its own, which last until the next reset.
    pub fn load(&self, code: &str, role: Role) -> Result<Module<'a>, Problem> {
        let module = self.module(if role == Role::Playground { "__main__" } else { "rules" });
        self.run(&module, code, role)?;
        Ok(module)
    }

    fn module(&self, name: &str) -> Module<'a> {
        // It has its own copy of the built-in names, so that nothing it does to them reaches other code.
        let vm = self.vm;
        let globals = self.vm.ctx.new_dict();
        let builtins = self.vm.builtins.dict().copy().into_ref(&self.vm.ctx);
        self.shared.borrow_mut().loaded.extend([globals.clone(), builtins.clone()]);
        let module = Module { vm, globals, builtins };
        module.set("__name__", vm.new_pyobj(name));
        module.set("__builtins__", module.builtins.clone().into());
        module
    }

    fn run(&self, module: &Module<'_>, code: &str, role: Role) -> Result<(), Problem> {
        let (vm, compiled) = (self.vm, self.compiler.compile(self.vm, code, role != Role::Helper)?);
        self.start_counting(if role == Role::Playground { 4 } else { 1 });
        let ran = vm.run_code_obj(compiled, Scope::with_builtins(None, module.globals.clone(), vm));
        ran.map(drop).map_err(|exception| explain::exception(&raised(vm, &exception)))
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
            self.vm.builtins.dict().get_item(name, self.vm).unwrap_or_else(|_| self.vm.ctx.none())
        };
        self.learners(name).unwrap_or_else(|| Function(built_in()))
    }

    /// If it returns nothing, its answer is the argument `in_place`.
    pub fn call(&self, function: &Function, args: &[Datum], in_place: Option<usize>) -> Returned {
        let vm = self.vm;
        self.shared.borrow_mut().culprit = None;
        self.start_counting(1);
        let objects: Vec<PyObjectRef> =
            args.iter().map(|arg| convert::to_python(vm, arg)).collect();
        let changed = in_place.and_then(|index| objects.get(index).cloned().zip(args.get(index)));
        match (function.0.call(objects, vm), changed) {
            (Err(exception), _) => Returned { outcome: Err(raised(vm, &exception)), idle: false },
            (Ok(result), Some((object, before))) if vm.is_none(&result) => {
                let after = convert::from_python(vm, &object);
                Returned { idle: after == *before, outcome: Ok(after) }
            }
            (Ok(result), _) => Returned {
                outcome: Ok(convert::from_python(vm, &result)),
                idle: vm.is_none(&result),
            },
        }
    }

    /// For the game. An error comes with the call that it began in, which may be another rule's.
    pub fn call_rule(&self, function: &Function, call: Call) -> Result<Datum, Box<(Raised, Call)>> {
        self.shared.borrow_mut().running = Some(call.clone());
        let outcome = self.call(function, &call.args, rules::in_place(call.name)).outcome;
        outcome.map_err(|raised| {
            Box::new((raised, self.shared.borrow_mut().culprit.take().unwrap_or(call)))
        })
    }

    /// What has been printed since this was last asked.
    pub fn take_output(&self) -> String {
        std::mem::take(&mut self.shared.borrow_mut().output)
    }
}

impl Module<'_> {
    fn set(&self, name: &str, value: PyObjectRef) {
        // Only a key of the learner's own making could object.
        self.globals.set_item(name, value, self.vm).ok();
    }

    pub fn function(&self, name: &str) -> Option<Function> {
        self.globals
            .get_item(name, self.vm)
            .ok()
            .filter(|object| object.is_callable())
            .map(Function)
    }

    /// Takes away its own definitions of these rules, so that their callers go through the links.
    pub fn defer_to_links<'n>(&self, names: impl Iterator<Item = &'n String>) {
        for name in names.filter(|name| rules::is_rule(name)) {
            self.globals.del_item(name.as_str(), self.vm).ok();
        }
    }
}

fn text(object: &PyObjectRef) -> Option<String> {
    object.downcast_ref::<PyStr>().map(|text| text.to_string_lossy().into_owned())
}

fn raised(vm: &VirtualMachine, exception: &PyBaseExceptionRef) -> Raised {
    const MOST_NAMES: usize = 1000;
    let entries =
        std::iter::successors(exception.__traceback__(), |entry| entry.next.lock().clone());
    let blamed = entries
        .take(2 * MOST_CALL_DEPTH)
        .filter(|entry| entry.frame.code.source_path().as_str() == compile::BLAMED)
        .last();
    let message = exception
        .as_object()
        .str(vm)
        .map(|text| text.to_string_lossy().chars().take(300).collect());
    let mut raised = Raised {
        kind: exception.class().name().to_string(),
        message: message.unwrap_or_default(),
        line: blamed.as_ref().map(|entry| entry.lineno.get()),
        is_at_top_level: false,
        meant: None,
    };
    if let Some(entry) =
        blamed.as_ref().filter(|_| exception.fast_isinstance(vm.ctx.exceptions.name_error))
    {
        let frame = &entry.frame;
        let builtins = frame.builtins.downcast_ref::<PyDict>().into_iter().flatten();
        let outer =
            (&frame.globals).into_iter().chain(builtins).filter_map(|(name, _)| text(&name));
        let own = frame.code.varnames.iter().map(ToString::to_string);
        raised.meant = raised.nearest(own.chain(outer).take(MOST_NAMES));
    }
    raised.is_at_top_level =
        blamed.is_some_and(|entry| entry.frame.globals.contains_key(raised.quoted(), vm));
    raised
}
