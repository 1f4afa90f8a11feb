//! The part of `math` that works on floats. The rest is in math.py.

use rustpython_vm::builtins::PyDictRef;
use rustpython_vm::function::{ArgIntoFloat, PosArgs};
use rustpython_vm::{PyResult, VirtualMachine};

type Unary = fn(f64) -> pymath::Result<f64>;
type Binary = fn(f64, f64) -> pymath::Result<f64>;

/// `pymath` knows the errors. It calls the system's functions, which differ in the last digit, so values are `libm`'s.
const UNARY: [(&str, Unary); 29] = {
    use pymath::math;
    [
        ("sin", |x| in_range(x, libm::sin(x))),
        ("cos", |x| in_range(x, libm::cos(x))),
        ("tan", |x| in_range(x, libm::tan(x))),
        ("asin", |x| in_range(x, libm::asin(x))),
        ("acos", |x| in_range(x, libm::acos(x))),
        ("atan", |x| in_range(x, libm::atan(x))),
        ("sqrt", math::sqrt),
        ("cbrt", |x| math::cbrt(x).and(Ok(libm::cbrt(x)))),
        ("exp", |x| math::exp(x).and(Ok(libm::exp(x)))),
        ("exp2", |x| math::exp2(x).and(Ok(libm::exp2(x)))),
        ("expm1", |x| math::expm1(x).and(Ok(libm::expm1(x)))),
        ("_log", |x| math::log(x, None).and(Ok(libm::log(x)))),
        ("_log2", |x| math::log2(x).and(Ok(libm::log2(x)))),
        ("_log10", |x| math::log10(x).and(Ok(libm::log10(x)))),
        ("log1p", |x| math::log1p(x).and(Ok(libm::log1p(x)))),
        ("fabs", math::fabs),
        ("sinh", |x| math::sinh(x).and(Ok(libm::sinh(x)))),
        ("cosh", |x| math::cosh(x).and(Ok(libm::cosh(x)))),
        ("tanh", |x| math::tanh(x).and(Ok(libm::tanh(x)))),
        ("asinh", |x| math::asinh(x).and(Ok(libm::asinh(x)))),
        ("acosh", |x| math::acosh(x).and(Ok(libm::acosh(x)))),
        ("atanh", |x| math::atanh(x).and(Ok(libm::atanh(x)))),
        ("erf", |x| math::erf(x).and(Ok(libm::erf(x)))),
        ("erfc", |x| math::erfc(x).and(Ok(libm::erfc(x)))),
        ("gamma", math::gamma),
        ("lgamma", math::lgamma),
        ("ulp", |x| Ok(math::ulp(x))),
        ("degrees", |x| Ok(math::degrees(x))),
        ("radians", |x| Ok(math::radians(x))),
    ]
};

const BINARY: [(&str, Binary); 7] = [
    ("atan2", |y, x| Ok(libm::atan2(y, x))),
    ("pow", |x, y| pymath::math::pow(x, y).and(Ok(libm::pow(x, y)))),
    ("fmod", pymath::math::fmod),
    ("remainder", pymath::math::remainder),
    ("copysign", pymath::math::copysign),
    ("nextafter", |x, y| Ok(pymath::math::nextafter(x, y, None))),
    ("_ldexp", |x, power| pymath::math::ldexp(x, power as i32)),
];

fn in_range(x: f64, result: f64) -> pymath::Result<f64> {
    if result.is_nan() && !x.is_nan() { Err(pymath::Error::EDOM) } else { Ok(result) }
}

/// An error names the call, since what is wrong depends on the function.
fn checked(
    vm: &VirtualMachine,
    name: &str,
    args: &[f64],
    result: pymath::Result<f64>,
) -> PyResult<f64> {
    result.map_err(|error| match error {
        pymath::Error::EDOM => {
            let args: Vec<String> = args.iter().map(f64::to_string).collect();
            let (name, args) = (name.trim_start_matches('_'), args.join(", "));
            vm.new_value_error(format!("math domain error in {name}({args})"))
        }
        pymath::Error::ERANGE => vm.new_overflow_error("math range error"),
    })
}

pub fn functions(vm: &VirtualMachine) -> PyResult<PyDictRef> {
    let contents = vm.ctx.new_dict();
    for (name, function) in UNARY {
        let function = move |x: ArgIntoFloat, vm: &VirtualMachine| {
            let x = x.into();
            checked(vm, name, &[x], function(x))
        };
        contents.set_item(name, vm.new_function(name, function).into(), vm)?;
    }
    for (name, function) in BINARY {
        let function = move |x: ArgIntoFloat, y: ArgIntoFloat, vm: &VirtualMachine| {
            let (x, y) = (x.into(), y.into());
            checked(vm, name, &[x, y], function(x, y))
        };
        contents.set_item(name, vm.new_function(name, function).into(), vm)?;
    }
    let floats =
        |parts: PosArgs<ArgIntoFloat>| parts.into_iter().map(Into::into).collect::<Vec<f64>>();
    let hypot = move |parts: PosArgs<ArgIntoFloat>| pymath::math::hypot(&floats(parts));
    let sum = move |parts: PosArgs<ArgIntoFloat>, vm: &VirtualMachine| {
        checked(vm, "fsum", &[], pymath::math::fsum(floats(parts)))
    };
    let fma = |x: ArgIntoFloat, y: ArgIntoFloat, z: ArgIntoFloat, vm: &VirtualMachine| {
        let [x, y, z] = [x.into(), y.into(), z.into()];
        checked(vm, "fma", &[x, y, z], pymath::math::fma(x, y, z))
    };
    let frexp = |x: ArgIntoFloat| pymath::math::frexp(x.into());
    let modf = |x: ArgIntoFloat| pymath::math::modf(x.into());
    contents.set_item("hypot", vm.new_function("hypot", hypot).into(), vm)?;
    contents.set_item("_sum", vm.new_function("fsum", sum).into(), vm)?;
    contents.set_item("fma", vm.new_function("fma", fma).into(), vm)?;
    contents.set_item("frexp", vm.new_function("frexp", frexp).into(), vm)?;
    contents.set_item("modf", vm.new_function("modf", modf).into(), vm)?;
    Ok(contents)
}
