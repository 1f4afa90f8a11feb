//! Any Python can call any rule by name. It gets the learner's, if that is linked, or the built-in one.

use rustpython_vm::function::FuncArgs;
use rustpython_vm::{PyResult, VirtualMachine};

use super::{Share, convert};
use crate::lesson::Datum;
use crate::physics::RuleError;
use crate::python::rules::{self, Mixed, RULES};

pub fn install(vm: &VirtualMachine, shared: &Share) -> PyResult<()> {
    for (name, _) in RULES {
        let shared = Share::clone(shared);
        let link = vm.new_function(name, move |args: FuncArgs, vm: &VirtualMachine| {
            call(vm, &shared, name, &args)
        });
        vm.builtins.set_attr(name, link, vm)?;
    }
    Ok(())
}

fn call(vm: &VirtualMachine, shared: &Share, name: &'static str, args: &FuncArgs) -> PyResult {
    if let Some(result) = call_learners(vm, shared, name, args.clone()) {
        return result;
    }
    // An exception crosses the built-in rule's Rust as an error, and is raised again beyond it.
    let exception = std::cell::Cell::new(None);
    let inner = |rule: &'static str, args: &dyn Fn() -> Vec<Datum>| {
        let objects: Vec<_> = args().iter().map(|arg| convert::to_python(vm, arg)).collect();
        let result = call_learners(vm, shared, rule, objects.into())?
            .map_err(|raised| exception.set(Some(raised)));
        Some(
            result
                .map(|result| convert::from_python(vm, &result))
                .map_err(|()| RuleError { rule: rule.to_owned(), message: String::new() }),
        )
    };
    let data: Vec<Datum> = args.args.iter().map(|arg| convert::from_python(vm, arg)).collect();
    match rules::call_built_in(name, &data, &Mixed(&inner)) {
        Some(Ok(result)) => Ok(convert::to_python(vm, &result)),
        Some(Err(error)) => {
            Err(exception.take().unwrap_or_else(|| vm.new_value_error(error.message)))
        }
        None => {
            let given: Vec<String> = data.iter().map(Datum::to_string).collect();
            Err(vm.new_type_error(format!(
                "{name} cannot work on the arguments ({})",
                given.join(", ")
            )))
        }
    }
}

/// A rule that works in place hands its list back as well, so that either way of using it works.
fn call_learners(
    vm: &VirtualMachine,
    shared: &Share,
    name: &str,
    args: FuncArgs,
) -> Option<PyResult> {
    let function = shared.borrow().links.get(name).cloned()?;
    let changed = rules::in_place(name).and_then(|index| args.args.get(index).cloned());
    let result = function
        .call(args, vm)
        .inspect_err(|_| _ = shared.borrow_mut().culprit.get_or_insert_with(|| name.to_owned()));
    Some(result.map(|result| changed.filter(|_| vm.is_none(&result)).unwrap_or(result)))
}
