use rustpython_vm::builtins::{PyFloat, PyInt, PyList, PyTuple};
use rustpython_vm::{AsObject as _, PyObjectRef, VirtualMachine};

use crate::lesson::Datum;

/// No answer needs more values than this, and a list can hold itself.
const MOST_VALUES: usize = 200;

pub fn to_python(vm: &VirtualMachine, datum: &Datum) -> PyObjectRef {
    match datum {
        Datum::Nothing | Datum::Other(_) => vm.ctx.none(),
        Datum::Bool(truth) => vm.new_pyobj(*truth),
        Datum::Int(number) => vm.new_pyobj(*number),
        Datum::Float(number) => vm.new_pyobj(*number),
        Datum::Text(text) => vm.new_pyobj(text.as_str()),
        Datum::List(items) => {
            vm.ctx.new_list(items.iter().map(|item| to_python(vm, item)).collect()).into()
        }
    }
}

pub fn from_python(vm: &VirtualMachine, object: &PyObjectRef) -> Datum {
    read(vm, object, &mut { MOST_VALUES })
        .unwrap_or_else(|| Datum::Other("very long list".to_owned()))
}

/// `None` once more than `budget` values have been met.
fn read(vm: &VirtualMachine, object: &PyObjectRef, budget: &mut usize) -> Option<Datum> {
    *budget = budget.checked_sub(1)?;
    let mut list = |items: &[PyObjectRef]| {
        items.iter().map(|item| read(vm, item, budget)).collect::<Option<_>>().map(Datum::List)
    };
    Some(if let Some(number) = object.downcast_ref::<PyFloat>() {
        Datum::Float(number.to_f64())
    } else if let Some(items) = object.downcast_ref::<PyList>() {
        list(&items.borrow_vec())?
    } else if let Some(items) = object.downcast_ref::<PyTuple>() {
        list(items.as_slice())?
    } else if object.class().is(vm.ctx.types.bool_type) {
        Datum::Bool(object.is(&vm.ctx.true_value))
    } else if let Some(number) = object.downcast_ref::<PyInt>() {
        let as_float =
            || Datum::Float(object.try_float(vm).map_or(f64::INFINITY, |number| number.to_f64()));
        number.try_to_primitive(vm).map_or_else(|_| as_float(), Datum::Int)
    } else if vm.is_none(object) {
        Datum::Nothing
    } else {
        let text = super::text(object).map(|text| Datum::Text(text.chars().take(80).collect()));
        text.unwrap_or_else(|| Datum::Other(object.class().name().to_string()))
    })
}
