//! A whole program, run a tick at a time. Each has its own variables, chance and rules, so several can take turns.

mod arguments;
mod judge;
mod stage;
mod variables;
mod words;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use rand::SeedableRng as _;
use rand_pcg::Pcg32;
use ruff_text_size::Ranged as _;
use rustpython_vm::builtins::{PyDictRef, PyInt, PySet};
use rustpython_vm::compiler::ast::Stmt;
use rustpython_vm::compiler::ast::visitor::transformer::{self, Transformer};
use rustpython_vm::{PyObjectRef, PyResult, VirtualMachine};
use stage::{Phase, Stage};
use variables::Variables;

use super::toolbox::MOST_OUTPUT_BYTES;
use super::{Function, Machine, Module, Role, meter, raised};
use crate::keys::Keys;
use crate::platform::Why;
use crate::python::tree::Tree;
use crate::python::{Problem, Source, explain, rules};
use crate::sim::Event;
use crate::sim::program::drawing::Sheet;
use crate::sim::program::{Opening, Program, Still, constants, uses_simplegui};

/// New variables are looked for this often, and whenever the top level gains a name.
const SEARCH_TICKS: usize = 30;
const WALKED: &str = "__walked__";

/// What a program has of its own, among all that the machine's functions share.
struct Surroundings {
    chance: Pcg32,
    loaded: Vec<PyDictRef>,
    links: HashMap<String, PyObjectRef>,
    simplegui: Option<PyObjectRef>,
}

pub struct Session {
    /// The tick that it has last made.
    pub tick: usize,
    pub backdrop: Vec<u8>,
    pub advice: Vec<Problem>,
    code: String,
    globals: PyDictRef,
    stage: Rc<RefCell<Stage>>,
    surroundings: Surroundings,
    variables: Variables,
    /// How many names the top level had when it was last searched, and how many shapes it drew.
    names_searched: usize,
    backdrop_shapes: usize,
    has_found_a_shared_list: bool,
    /// Of the last tick that got as far as drawing.
    drawing: Vec<u8>,
}

/// What came of one tick.
pub struct Made {
    pub printed: String,
    pub problem: Option<Problem>,
    pub stopped: Option<String>,
}

impl Drop for Session {
    fn drop(&mut self) {
        // A function and its module keep each other alive.
        let mut stage = self.stage.borrow_mut();
        let held = (stage.handlers.take(), std::mem::take(&mut stage.identities));
        drop(stage);
        drop(held);
        self.surroundings.loaded.iter().for_each(|names| names.clear());
    }
}

impl Session {
    /// Runs the top level and draws tick 0. `sources` are the learner's rules.
    ///
    /// # Errors
    /// If the code does not compile.
    pub fn open(
        machine: &Machine<'_>,
        opening: &Opening,
        sources: &[Source],
    ) -> Result<(Self, Made), Problem> {
        let (vm, code) = (machine.vm, &opening.code);
        machine.compiler.compile(vm, code, true)?;
        let error = vm.ctx.new_exception_type("builtins", explain::OWN_WORDS, None);
        let tree = Tree::parse(code);
        let mut session = Self {
            tick: 0,
            backdrop: Vec::new(),
            advice: tree.as_ref().map(Tree::advice).unwrap_or_default(),
            code: code.clone(),
            globals: vm.ctx.new_dict(),
            stage: Rc::new(RefCell::new(Stage::new(error))),
            surroundings: Surroundings {
                chance: Pcg32::seed_from_u64(opening.seed),
                loaded: Vec::new(),
                links: HashMap::new(),
                simplegui: None,
            },
            variables: Variables::default(),
            names_searched: 0,
            backdrop_shapes: 0,
            has_found_a_shared_list: false,
            drawing: Vec::new(),
        };
        let changed = tree.as_ref().map(Tree::declared_global).unwrap_or_default();
        let constants = constants::of(code).into_iter().map(|constant| constant.name);
        session.variables.left_out =
            constants.filter(|name| !changed.contains(name.as_str())).collect();
        // Those that `from math import *` brings.
        let program = Program::new(code);
        let given = ["pi", "tau", "e", "inf", "nan", "KEY_MAP"].map(str::to_owned);
        session.variables.left_out.extend(given.into_iter().filter(|name| !program.assigns(name)));
        let made = session.make(machine, |session| {
            let ran = session.top_level(machine, opening, sources);
            session.backdrop = std::mem::take(&mut session.stage.borrow_mut().sheet).into_bytes();
            session.backdrop_shapes = session.stage.borrow().shapes;
            ran?;
            if let Some(problem) =
                tree.as_ref().filter(|_| !uses_simplegui(code)).and_then(Tree::misshapen_hook)
            {
                return Err(problem);
            }
            session.call(machine, Phase::Draw)
        });
        Ok((session, made))
    }

    fn top_level(
        &mut self,
        machine: &Machine<'_>,
        opening: &Opening,
        sources: &[Source],
    ) -> Result<(), Problem> {
        let (vm, module) = (machine.vm, machine.module("__main__"));
        let worded = |exception| explain::exception(&raised(vm, &exception));
        self.globals = module.globals.clone();
        self.furnish(&module).map_err(worded)?;
        if uses_simplegui(&opening.code) {
            let simplegui = machine.module("simplegui");
            self.furnish(&simplegui)
                .and_then(|()| {
                    words::install(&words::PRIVATE, &simplegui.builtins, &self.stage, vm)
                })
                .map_err(worded)?;
            simplegui.set("ProgramError", self.stage.borrow().error.clone().into());
            machine.run(&simplegui, include_str!("simplegui.py"), Role::Helper)?;
            let object: PyObjectRef =
                vm.new_module("simplegui", simplegui.globals.clone(), None).into();
            // `import SimpleGUICS2Pygame.simpleguics2pygame` looks for it in the package.
            simplegui.set("simpleguics2pygame", object.clone());
            machine.shared.borrow_mut().simplegui = Some(object);
        }
        let given = opening.given.iter().map(|given| Source::of(&given.name, &given.code));
        let mut functions = Vec::new();
        for source in given.chain(sources.iter().filter(|_| opening.learners).cloned()) {
            let loaded = machine.load(&source.code, Role::Helper)?;
            for (name, function) in
                source.provides.iter().filter_map(|name| Some((name, loaded.function(name)?)))
            {
                machine.link(name, function.clone());
                functions.extend((!rules::is_rule(name)).then(|| (name.clone(), function)));
            }
            loaded.defer_to_links(source.provides.iter());
        }
        machine.take_output();
        // An exercise's function takes the place of any that the scene has of its own.
        let give = || {
            functions
                .iter()
                .for_each(|(name, Function(function))| module.set(name, function.clone()))
        };
        give();
        let ran = machine.run(&module, &opening.code, Role::Playground);
        give();
        let sized = self.take_size(vm).map_err(worded);
        ran.and(sized)?;
        machine.run(&module, &opening.setup, Role::Helper).map_err(|problem| match problem.line {
            // It has called a function of the learner's.
            Some(_) => problem,
            None => "The check could not set your variables up. Keep the names that the step gives them, at the left edge.".to_owned().into(),
        })
    }

    fn furnish(&self, module: &Module<'_>) -> PyResult<()> {
        let (vm, builtins) = (module.vm, &module.builtins);
        let walked = |things: PyObjectRef, vm: &VirtualMachine| match things.downcast_ref::<PySet>()
        {
            Some(set) => words::list(vm, set.elements()),
            None => things,
        };
        builtins.set_item(WALKED, vm.new_function(WALKED, walked).into(), vm)?;
        for (name, side) in ["WIDTH", "HEIGHT"].into_iter().zip(self.size()) {
            builtins.set_item(name, vm.new_pyobj(side as u32), vm)?;
        }
        words::install(&words::PUBLIC, builtins, &self.stage, vm)
    }

    fn take_size(&self, vm: &VirtualMachine) -> PyResult<()> {
        if self.stage.borrow().handlers.is_some() {
            return Ok(());
        }
        let mut size = self.size();
        for (name, side) in ["WIDTH", "HEIGHT"].into_iter().zip(&mut size) {
            if let Some(own) = self.globals.get_item_opt(name, vm)? {
                *side = own.try_float(vm).map_or(f64::NAN, |side| side.to_f64());
            }
        }
        self.stage.borrow_mut().resize(size, vm)
    }

    pub fn size(&self) -> [f64; 2] {
        self.stage.borrow().size
    }

    /// Gives a constant a new value, between two ticks.
    pub fn set(&self, machine: &Machine<'_>, name: &str, value: f64) {
        let vm = machine.vm;
        let was_whole =
            self.globals.get_item(name, vm).is_ok_and(|old| old.downcastable::<PyInt>());
        let value = if was_whole && value.fract() == 0.0 {
            vm.new_pyobj(value as i64)
        } else {
            vm.new_pyobj(value)
        };
        self.globals.set_item(name, value, vm).ok();
    }

    pub fn step(&mut self, machine: &Machine<'_>, keys: Keys, events: Vec<Event>) -> Made {
        self.tick += 1;
        let mut stage = self.stage.borrow_mut();
        stage.keys_before = std::mem::replace(&mut stage.keys, keys);
        for event in &events {
            if let Event::Point(at) | Event::Click(at) | Event::Drag(at) = *event {
                stage.mouse = at;
            }
        }
        stage.events = events;
        stage.shapes = self.backdrop_shapes;
        drop(stage);
        self.make(machine, |session| {
            session.call(machine, Phase::Update).and_then(|()| session.call(machine, Phase::Draw))
        })
    }

    fn call(&self, machine: &Machine<'_>, phase: Phase) -> Result<(), Problem> {
        let (vm, index) = (machine.vm, usize::from(phase == Phase::Draw));
        self.stage.borrow_mut().phase = phase;
        let handler = self.stage.borrow().handlers.as_ref().map(|handlers| handlers[index].clone());
        let function =
            handler.or_else(|| self.globals.get_item_opt(["update", "draw"][index], vm).ok()?);
        let Some(function) = function.filter(|function| function.is_callable()) else {
            return Ok(());
        };
        machine.start_counting(1);
        function
            .call((), vm)
            .map(drop)
            .map_err(|exception| explain::exception(&raised(vm, &exception)))
    }

    /// Does `work` with the program's own surroundings in place.
    fn within<T>(&mut self, machine: &Machine<'_>, work: impl FnOnce(&mut Self) -> T) -> T {
        let swap = |own: &mut Surroundings| {
            let shared = &mut *machine.shared.borrow_mut();
            std::mem::swap(&mut *shared.chance.borrow_mut(), &mut own.chance);
            std::mem::swap(&mut shared.loaded, &mut own.loaded);
            std::mem::swap(&mut shared.links, &mut own.links);
            std::mem::swap(&mut shared.simplegui, &mut own.simplegui);
        };
        swap(&mut self.surroundings);
        let result = work(self);
        swap(&mut self.surroundings);
        result
    }

    fn make(
        &mut self,
        machine: &Machine<'_>,
        work: impl FnOnce(&mut Self) -> Result<(), Problem>,
    ) -> Made {
        machine.take_output();
        let mut problem = self.within(machine, work).err();
        let printed = machine.take_output();
        let given_up = machine.shared.borrow_mut().given_up.take();
        let is_endless = given_up.is_some() || self.stage.borrow().is_flooded();
        if let Some(progress) = given_up {
            problem = Some(Problem { message: explain::stop(&Why::GaveUp), line: progress.line });
        } else if problem.is_none() && printed.len() + 4 > MOST_OUTPUT_BYTES {
            problem = Some("This prints more than 64 KiB on one tick, which is the limit. Look for a print inside a long loop.".to_owned().into());
        }
        let problem = problem.map(|problem| {
            Tree::parse(&self.code)
                .filter(|_| is_endless)
                .and_then(|tree| tree.game_loop_around(&problem))
                .unwrap_or(problem)
        });
        let mut stage = self.stage.borrow_mut();
        let sheet: Sheet = std::mem::take(&mut stage.sheet);
        if problem.is_none() || self.tick == 0 {
            self.drawing = sheet.into_bytes();
        }
        let stopped = stage.stopped.take();
        drop(stage);
        self.search(machine.vm);
        Made { printed: without_addresses(&printed), problem, stopped }
    }

    fn search(&mut self, vm: &VirtualMachine) {
        let is_due = self.tick.is_multiple_of(SEARCH_TICKS);
        if std::mem::replace(&mut self.names_searched, self.globals.__len__())
            != self.names_searched
            || is_due
        {
            self.variables.find(&self.globals, vm);
        }
        if is_due
            && !self.has_found_a_shared_list
            && let Some([first, second]) = variables::shared_position(&self.globals, vm)
        {
            self.has_found_a_shared_list = true;
            self.advice.push(format!(
                "{first} and {second} are one list with two names, so whatever moves one moves the other. To give each a list of its own, make a copy: list(pos)."
            ).into());
        }
    }

    pub fn names(&self) -> &[String] {
        &self.variables.names
    }

    /// The tick that it has last made.
    pub fn still(&self, machine: &Machine<'_>) -> Still {
        Still {
            drawing: self.drawing.clone(),
            values: self.variables.read(&self.globals, machine.vm),
        }
    }
}

/// `<Rock object at 0x5581>` as `<Rock object>`, so that a run is the same every time.
fn without_addresses(text: &str) -> String {
    let mut parts = text.split(" at 0x");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_hexdigit());
        plain.extend(if rest.starts_with('>') { ["", rest] } else { [" at 0x", part] });
    }
    plain
}

/// Where `simplegui` programs are usually run, a set may change while a loop goes through it. This has
/// each loop go through a copy.
pub struct WalkCopies;

impl Transformer for WalkCopies {
    fn visit_stmt(&self, statement: &mut Stmt) {
        transformer::walk_stmt(self, statement);
        if let Stmt::For(each) = statement {
            *each.iter = meter::call(WALKED, vec![(*each.iter).clone()], each.iter.range());
        }
    }
}
