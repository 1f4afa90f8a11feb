//! `print` and the few modules, and plain refusals of all that reaches outside.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use rand::{RngExt as _, SeedableRng as _};
use rand_pcg::Pcg32;
use rustpython_vm::builtins::{PyCode, PyDictRef, PyStrRef};
use rustpython_vm::compiler::Mode;
use rustpython_vm::function::FuncArgs;
use rustpython_vm::scope::Scope;
use rustpython_vm::{AsObject as _, PyObjectRef, PyRef, PyResult, VirtualMachine};

use super::meter::WRITE_STEPS;
use super::{Share, math};

pub const MOST_OUTPUT_BYTES: usize = 64 << 10;

/// The part of each that is written in Python.
const MODULES: [(&str, &str); 4] = [
    ("math", include_str!("math.py")),
    ("random", include_str!("random.py")),
    ("typing", include_str!("annotations.py")),
    ("__future__", include_str!("annotations.py")),
];

/// Each import gets a module of its own, so that no code can change it for any other. None is compiled
/// until it is wanted, which keeps the start quick.
struct Importer {
    shared: Share,
    compiled: RefCell<HashMap<&'static str, PyRef<PyCode>>>,
    /// It holds only functions and numbers, so a copy will do.
    math: RefCell<Option<PyDictRef>>,
}

impl Importer {
    fn import(&self, name: &str, vm: &VirtualMachine) -> PyResult {
        let simplegui = self.shared.borrow().simplegui.clone();
        if let Some(simplegui) = simplegui {
            if name.to_lowercase().starts_with("simplegui") {
                return Ok(simplegui);
            }
            if let Ok(companion) = simplegui.get_attr("_modules", vm)?.get_item(name, vm) {
                return Ok(companion);
            }
        }
        let Some((name, code)) = MODULES.into_iter().find(|&(known, _)| name == known) else {
            let message =
                format!("{name} cannot be imported here. This Python has only math and random.");
            return Err(
                vm.new_exception_msg(vm.ctx.exceptions.import_error.to_owned(), message.into())
            );
        };
        let contents = if name == "math" {
            let known = self.math.borrow().clone();
            let whole = known.map_or_else(|| self.run(name, code, math::functions(vm)?, vm), Ok)?;
            let copy = vm.call_method(whole.as_object(), "copy", ())?.try_into_value(vm)?;
            self.math.replace(Some(whole));
            copy
        } else {
            let contents = vm.ctx.new_dict();
            let chance = Rc::clone(&self.shared.borrow().chance);
            let fresh = |vm: &VirtualMachine| {
                generator(&Rc::new(RefCell::new(Pcg32::seed_from_u64(0))), vm)
            };
            contents.set_item("_shared_generator", generator(&chance, vm), vm)?;
            contents.set_item(
                "_new_generator",
                vm.new_function("_new_generator", fresh).into(),
                vm,
            )?;
            self.shared.borrow_mut().loaded.push(contents.clone());
            self.run(name, code, contents, vm)?
        };
        Ok(vm.new_module(name, contents, None).into())
    }

    fn run(
        &self,
        name: &'static str,
        code: &str,
        contents: PyDictRef,
        vm: &VirtualMachine,
    ) -> PyResult<PyDictRef> {
        let known = self.compiled.borrow().get(name).cloned();
        let compiled = known.map_or_else(|| vm.compile(code, Mode::Exec, format!("<{name}>")), Ok);
        let compiled = compiled.map_err(|error| vm.new_syntax_error(&error, Some(code)))?;
        self.compiled.borrow_mut().insert(name, compiled.clone());
        contents.set_item("__name__", vm.new_pyobj(name), vm)?;
        vm.run_code_obj(compiled, Scope::with_builtins(None, contents.clone(), vm))?;
        Ok(contents)
    }
}

/// The functions `random`, `seed`, `getstate` and `setstate`.
fn generator(chance: &Rc<RefCell<Pcg32>>, vm: &VirtualMachine) -> PyObjectRef {
    let [to_draw, to_seed, to_get, to_set] = [(); 4].map(|()| Rc::clone(chance));
    let draw = move || to_draw.borrow_mut().random::<f64>();
    let seed = move |seed: i64| *to_seed.borrow_mut() = Pcg32::seed_from_u64(seed.cast_unsigned());
    let get = move || serde_json::to_string(&*to_get.borrow()).unwrap_or_default();
    let set = move |state: String, vm: &VirtualMachine| -> PyResult<()> {
        let state = serde_json::from_str(&state);
        *to_set.borrow_mut() =
            state.map_err(|_| vm.new_value_error("that is not from getstate()"))?;
        Ok(())
    };
    vm.new_pyobj((
        vm.new_function("random", draw),
        vm.new_function("seed", seed),
        vm.new_function("getstate", get),
        vm.new_function("setstate", set),
    ))
}

pub fn install(vm: &VirtualMachine, shared: &Share) -> PyResult<()> {
    let importer = Importer {
        shared: Share::clone(shared),
        compiled: RefCell::default(),
        math: RefCell::default(),
    };
    let import = move |name: PyStrRef, _: FuncArgs, vm: &VirtualMachine| {
        importer.import(&name.to_string_lossy(), vm)
    };
    vm.builtins.set_attr("__import__", vm.new_function("__import__", import), vm)?;

    for (name, reason) in [
        ("open", "has no files"),
        (
            "input",
            "cannot wait for typing. A rule has its arguments, and a program has key and pressed",
        ),
        ("breakpoint", "has no debugger. Use print"),
    ] {
        let refuse = move |_: FuncArgs, vm: &VirtualMachine| -> PyResult {
            let message = format!("{name} cannot be used here. This Python {reason}.");
            Err(vm.new_not_implemented_error(message))
        };
        vm.builtins.set_attr(name, vm.new_function(name, refuse), vm)?;
    }

    let (shared, stream) = (Share::clone(shared), vm.new_module("output", vm.ctx.new_dict(), None));
    let write = move |text: PyStrRef| {
        let mut shared = shared.borrow_mut();
        shared.meter.charge(WRITE_STEPS);
        let (output, text) = (&mut shared.output, text.to_string_lossy());
        output.push_str(
            &text[..text.floor_char_boundary(MOST_OUTPUT_BYTES.saturating_sub(output.len()))],
        );
    };
    stream.set_attr("write", vm.new_function("write", write), vm)?;
    stream.set_attr("flush", vm.new_function("flush", || ()), vm)?;
    vm.sys_module.set_attr("stdout", stream.clone(), vm)?;
    vm.sys_module.set_attr("stderr", stream, vm)
}
