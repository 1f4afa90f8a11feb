//! `print`, `math` and `random`, and plain refusals of all that reaches outside.

use rand::{RngExt as _, SeedableRng as _};
use rustpython_vm::builtins::{PyDict, PyDictRef, PyStrRef};
use rustpython_vm::compiler::Mode;
use rustpython_vm::function::{ArgIntoFloat, FuncArgs, PosArgs};
use rustpython_vm::scope::Scope;
use rustpython_vm::{AsObject as _, PyResult, VirtualMachine};

use super::Share;
use super::meter::WRITE_STEPS;

const MOST_OUTPUT_BYTES: usize = 64 << 10;

type Unary = fn(f64) -> pymath::Result<f64>;
type Binary = fn(f64, f64) -> pymath::Result<f64>;

/// Trigonometry is `libm`'s, as in the built-in rules, since `pymath` calls the system's.
const UNARY: [(&str, Unary); 20] = {
    use pymath::math;
    [
        ("sin", |x| in_domain(x, libm::sin(x))),
        ("cos", |x| in_domain(x, libm::cos(x))),
        ("tan", |x| in_domain(x, libm::tan(x))),
        ("asin", |x| in_domain(x, libm::asin(x))),
        ("acos", |x| in_domain(x, libm::acos(x))),
        ("atan", |x| in_domain(x, libm::atan(x))),
        ("sqrt", math::sqrt),
        ("cbrt", math::cbrt),
        ("exp", math::exp),
        ("expm1", math::expm1),
        ("_ln", |x| math::log(x, None)),
        ("log2", math::log2),
        ("log10", math::log10),
        ("log1p", math::log1p),
        ("fabs", math::fabs),
        ("sinh", math::sinh),
        ("cosh", math::cosh),
        ("tanh", math::tanh),
        ("degrees", |x| Ok(math::degrees(x))),
        ("radians", |x| Ok(math::radians(x))),
    ]
};

const BINARY: [(&str, Binary); 5] = [
    ("atan2", |y, x| Ok(libm::atan2(y, x))),
    ("pow", pymath::math::pow),
    ("fmod", pymath::math::fmod),
    ("remainder", pymath::math::remainder),
    ("copysign", pymath::math::copysign),
];

fn in_domain(x: f64, result: f64) -> pymath::Result<f64> {
    if result.is_nan() && !x.is_nan() { Err(pymath::Error::EDOM) } else { Ok(result) }
}

fn checked(vm: &VirtualMachine, result: pymath::Result<f64>) -> PyResult<f64> {
    result.map_err(|error| match error {
        pymath::Error::EDOM => vm.new_value_error("math domain error"),
        pymath::Error::ERANGE => vm.new_overflow_error("math range error"),
    })
}

pub fn install(vm: &VirtualMachine, shared: &Share) -> PyResult<()> {
    let modules = [("math", math(vm)?), ("random", random(vm, shared)?)];
    let import = move |name: PyStrRef, _: FuncArgs, vm: &VirtualMachine| -> PyResult {
        let Some((name, contents)) =
            modules.iter().find(|(known, _)| name.to_string_lossy() == *known)
        else {
            let message =
                format!("{name} cannot be imported here. This Python has only math and random.");
            return Err(
                vm.new_exception_msg(vm.ctx.exceptions.import_error.to_owned(), message.into())
            );
        };
        // A copy for each import, so that no code can change it for any other.
        let copy = vm
            .call_method(contents.as_object(), "copy", ())?
            .try_into_value::<rustpython_vm::PyRef<PyDict>>(vm)?;
        Ok(vm.new_module(name, copy, None).into())
    };
    vm.builtins.set_attr("__import__", vm.new_function("__import__", import), vm)?;

    for (name, reason) in [
        ("open", "has no files"),
        ("input", "cannot wait for typing. A rule gets all that it needs from its arguments"),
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

fn math(vm: &VirtualMachine) -> PyResult<PyDictRef> {
    let contents = vm.ctx.new_dict();
    for (name, function) in UNARY {
        let function = move |x: ArgIntoFloat, vm: &VirtualMachine| checked(vm, function(x.into()));
        contents.set_item(name, vm.new_function(name, function).into(), vm)?;
    }
    for (name, function) in BINARY {
        let function = move |x: ArgIntoFloat, y: ArgIntoFloat, vm: &VirtualMachine| {
            checked(vm, function(x.into(), y.into()))
        };
        contents.set_item(name, vm.new_function(name, function).into(), vm)?;
    }
    let floats =
        |parts: PosArgs<ArgIntoFloat>| parts.into_iter().map(Into::into).collect::<Vec<f64>>();
    let hypot = move |parts: PosArgs<ArgIntoFloat>| pymath::math::hypot(&floats(parts));
    let sum = move |parts: PosArgs<ArgIntoFloat>, vm: &VirtualMachine| {
        checked(vm, pymath::math::fsum(floats(parts)))
    };
    contents.set_item("hypot", vm.new_function("hypot", hypot).into(), vm)?;
    contents.set_item("_sum", vm.new_function("fsum", sum).into(), vm)?;
    finish(vm, "math", contents, include_str!("math.py"))
}

fn random(vm: &VirtualMachine, shared: &Share) -> PyResult<PyDictRef> {
    let (contents, for_draw, for_seed) =
        (vm.ctx.new_dict(), Share::clone(shared), Share::clone(shared));
    let draw = move || for_draw.borrow_mut().chance.random::<f64>();
    let seed = move |seed: i64| {
        for_seed.borrow_mut().chance = rand_pcg::Pcg32::seed_from_u64(seed.cast_unsigned())
    };
    contents.set_item("random", vm.new_function("random", draw).into(), vm)?;
    contents.set_item("_seed", vm.new_function("seed", seed).into(), vm)?;
    finish(vm, "random", contents, include_str!("random.py"))
}

/// Adds the part of a module that is written in Python.
fn finish(vm: &VirtualMachine, name: &str, contents: PyDictRef, code: &str) -> PyResult<PyDictRef> {
    contents.set_item("__name__", vm.new_pyobj(name), vm)?;
    let compiled = vm
        .compile(code, Mode::Exec, format!("<{name}>"))
        .map_err(|error| vm.new_syntax_error(&error, Some(code)))?;
    vm.run_code_obj(compiled, Scope::with_builtins(None, contents.clone(), vm))?;
    Ok(contents)
}
