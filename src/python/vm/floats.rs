//! Arithmetic on floats as CPython does it, where RustPython's differs.

use ruff_text_size::Ranged as _;
use rustpython_vm::builtins::{PyFloat, PyInt, PyList, PyStr, PyTuple};
use rustpython_vm::compiler::ast::visitor::transformer::{self, Transformer};
use rustpython_vm::compiler::ast::{self, Expr, Operator};
use rustpython_vm::convert::ToPyObject;
use rustpython_vm::function::FuncArgs;
use rustpython_vm::{AsObject as _, PyObject, PyObjectRef, PyResult, VirtualMachine};

use super::meter;

/// The built-in function that gives its argument back.
const AS_IT_IS: &str = "__as_it_is__";
/// No float has a digit further than this from its point.
const MOST_DIGITS: i64 = 330;

pub fn install(vm: &VirtualMachine) -> PyResult<()> {
    let slots = &vm.ctx.types.float_type.slots.as_number;
    slots.floor_divide.store(Some(|a, b, vm| on_floats(a, b, vm, |a, b| Ok(divmod(a, b, vm)?.0))));
    slots.remainder.store(Some(|a, b, vm| on_floats(a, b, vm, |a, b| Ok(divmod(a, b, vm)?.1))));
    slots.divmod.store(Some(|a, b, vm| on_floats(a, b, vm, |a, b| divmod(a, b, vm))));
    slots.multiply.store(Some(multiply));
    slots.power.store(Some(power));
    // Each of these takes its operands in the order in which they were written.
    slots.right_floor_divide.store(slots.floor_divide.load());
    slots.right_remainder.store(slots.remainder.load());
    slots.right_divmod.store(slots.divmod.load());
    slots.right_multiply.store(slots.multiply.load());
    slots.right_power.store(slots.power.load());

    let usual = vm.builtins.get_attr("round", vm)?;
    let rounding = move |args: FuncArgs, vm: &VirtualMachine| {
        let digits = args.args.get(1).or(args.kwargs.get("ndigits"));
        match (args.args.first().and_then(|x| x.downcast_ref::<PyFloat>()), digits) {
            (Some(x), Some(digits)) if digits.downcastable::<PyInt>() => {
                Ok(round(x.to_f64(), digits.clone().try_into_value(vm)?).to_pyobject(vm))
            }
            _ => usual.call(args, vm),
        }
    };
    vm.builtins.set_attr("round", vm.new_function("round", rounding), vm)?;
    vm.builtins.set_attr(AS_IT_IS, vm.new_function(AS_IT_IS, |value: PyObjectRef| value), vm)
}

fn on_floats<T: ToPyObject>(
    a: &PyObject,
    b: &PyObject,
    vm: &VirtualMachine,
    work: impl FnOnce(f64, f64) -> PyResult<T>,
) -> PyResult {
    if [a, b].iter().any(|x| !x.downcastable::<PyFloat>() && !x.downcastable::<PyInt>()) {
        return Ok(vm.ctx.not_implemented());
    }
    Ok(work(a.try_float(vm)?.to_f64(), b.try_float(vm)?.to_f64())?.to_pyobject(vm))
}

/// The remainder is exact and has the divisor's sign, and the quotient is what goes with it. So 1 // 0.2
/// is 4, since the float 0.2 is a little over a fifth.
fn divmod(a: f64, b: f64, vm: &VirtualMachine) -> PyResult<(f64, f64)> {
    if b == 0.0 {
        return Err(vm.new_zero_division_error("division by zero"));
    }
    let (mut remainder, mut quotient) = (a % b, (a - a % b) / b);
    if remainder == 0.0 {
        remainder = 0.0_f64.copysign(b);
    } else if (remainder < 0.0) != (b < 0.0) {
        remainder += b;
        quotient -= 1.0;
    }
    // The quotient is whole but for the error of one division.
    let whole = if quotient - quotient.floor() > 0.5 { quotient.ceil() } else { quotient.floor() };
    Ok((if quotient == 0.0 { 0.0_f64.copysign(a / b) } else { whole }, remainder))
}

fn multiply(a: &PyObject, b: &PyObject, vm: &VirtualMachine) -> PyResult {
    let is_sequence = |x: &&PyObject| {
        x.downcastable::<PyList>() || x.downcastable::<PyTuple>() || x.downcastable::<PyStr>()
    };
    if let Some(sequence) = [a, b].into_iter().find(is_sequence) {
        let text = if sequence.downcastable::<PyStr>() { " (it is a 'str')" } else { "" };
        return Err(
            vm.new_type_error(format!("can't multiply sequence by non-int of type 'float'{text}"))
        );
    }
    on_floats(a, b, vm, |a, b| Ok(a * b))
}

fn power(a: &PyObject, b: &PyObject, modulus: &PyObject, vm: &VirtualMachine) -> PyResult {
    if !vm.is_none(modulus) {
        return Err(
            vm.new_type_error("pow() 3rd argument not allowed unless all arguments are integers")
        );
    }
    on_floats(a, b, vm, |a, b| {
        let (size, finite) = (libm::pow(a.abs(), b), a.is_finite() && b.is_finite());
        if a == 0.0 && b < 0.0 && finite {
            Err(vm.new_zero_division_error("zero to a negative power"))
        } else if size.is_infinite() && finite {
            Err(vm.new_overflow_error("Numerical result out of range"))
        } else if a < 0.0 && b.fract() != 0.0 && finite {
            let (sin, cos) = libm::sincos(std::f64::consts::PI * b);
            vm.ctx.types.complex_type.as_object().call((size * cos, size * sin), vm)
        } else {
            Ok(if a <= 0.0 { libm::pow(a, b) } else { size }.to_pyobject(vm))
        }
    })
}

/// By the float's exact value, which Rust's formatting has. 0.35 is a little under, so it goes to 0.3.
fn round(x: f64, digits: i64) -> f64 {
    let digits = digits.clamp(-MOST_DIGITS, MOST_DIGITS);
    if let Ok(decimals) = usize::try_from(digits) {
        return format!("{x:.decimals$}").parse().unwrap_or(x);
    }
    let figures = format!("{:.0}", x.abs().trunc()).len().cast_signed() as i64 + digits;
    match usize::try_from(figures - 1) {
        _ if !x.is_finite() => x,
        Ok(decimals) => format!("{x:.decimals$e}").parse().unwrap_or(x),
        Err(_) => {
            let unit: f64 = format!("1e{}", -digits).parse().unwrap_or(f64::INFINITY);
            if x.abs() > unit / 2.0 { unit } else { 0.0 }.copysign(x)
        }
    }
}

/// The compiler works out an operation on two constants itself, in RustPython's way. This hides one of them.
pub struct Unfold;

impl Transformer for Unfold {
    fn visit_expr(&self, expression: &mut Expr) {
        fn is_constant(expression: &Expr) -> bool {
            match expression {
                Expr::UnaryOp(unary) => is_constant(&unary.operand),
                Expr::BinOp(binary) => is_constant(&binary.left) && is_constant(&binary.right),
                other => other.is_number_literal_expr(),
            }
        }

        transformer::walk_expr(self, expression);
        if let Expr::BinOp(ast::ExprBinOp { left, op, right, .. }) = expression
            && matches!(op, Operator::FloorDiv | Operator::Mod | Operator::Pow)
            && is_constant(left)
            && is_constant(right)
        {
            **left = meter::call(AS_IT_IS, vec![(**left).clone()], left.range());
        }
    }
}
