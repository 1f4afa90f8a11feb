//! Any Python can call any rule by name. It gets the learner's, if that is linked, or the built-in one.

use rustpython_vm::function::FuncArgs;
use rustpython_vm::{PyResult, VirtualMachine};

use super::{Share, convert};
use crate::lesson::Datum;
use crate::physics::RuleError;
use crate::python::rules::{self, Call, Mixed, RULES, Rule};

pub fn install(vm: &VirtualMachine, shared: &Share) -> PyResult<()> {
    for rule in RULES {
        let shared = Share::clone(shared);
        let link = move |args: FuncArgs, vm: &VirtualMachine| call(vm, &shared, rule, args);
        vm.builtins.set_attr(rule.name, vm.new_function(rule.name, link), vm)?;
    }
    Ok(())
}

fn call(vm: &VirtualMachine, shared: &Share, rule: Rule, mut args: FuncArgs) -> PyResult {
    // The course's names serve as keywords, whatever the learner's own rule calls its arguments.
    let mut placed = args.clone();
    for name in rule.args.iter().skip(args.args.len()) {
        let Some(value) = placed.kwargs.shift_remove(*name) else { break };
        placed.args.push(value);
    }
    let own_names =
        shared.borrow().links.get(rule.name).is_some_and(|own| takes_keywords(vm, own, &args));
    if placed.kwargs.is_empty() && !own_names {
        args = placed;
    }
    if let Some(result) = call_learners(vm, shared, rule.name, args.clone()) {
        return result;
    }
    if let Some(keyword) = args.kwargs.keys().find(|keyword| !rule.args.contains(&keyword.as_str()))
    {
        let message = format!("{}() got an unexpected keyword argument '{keyword}'", rule.name);
        return Err(vm.new_type_error(message));
    }
    // An exception crosses the built-in rule's Rust as an error, and is raised again beyond it.
    let exception = std::cell::Cell::new(None);
    let inner = |rule: &'static str, args: &dyn Fn() -> Vec<Datum>| {
        let objects: Vec<_> = args().iter().map(|arg| convert::to_python(vm, arg)).collect();
        Some(match call_learners(vm, shared, rule, objects.into())? {
            Ok(result) => Ok(convert::from_python(vm, &result)),
            Err(raised) => {
                exception.set(Some(raised));
                Err(RuleError::default())
            }
        })
    };
    let data: Vec<Datum> = args.args.iter().map(|arg| convert::from_python(vm, arg)).collect();
    match rules::call_built_in(rule.name, &data, &Mixed(&inner)) {
        Some(Ok(result)) => Ok(convert::to_python(vm, &result)),
        Some(Err(error)) => {
            Err(exception.take().unwrap_or_else(|| vm.new_value_error(error.message)))
        }
        None => {
            let given: Vec<String> = data.iter().map(Datum::to_string).collect();
            let (name, wanted, given) = (rule.name, rule.args.join(", "), given.join(", "));
            let message =
                format!("{name} cannot work on the arguments ({given}). It takes ({wanted})");
            Err(vm.new_type_error(message))
        }
    }
}

/// Whether `args` has keywords, and `function` has an argument for each.
fn takes_keywords(
    vm: &VirtualMachine,
    function: &rustpython_vm::PyObjectRef,
    args: &FuncArgs,
) -> bool {
    let names = || {
        function
            .get_attr("__code__", vm)?
            .get_attr("co_varnames", vm)?
            .try_into_value::<Vec<String>>(vm)
    };
    !args.kwargs.is_empty()
        && names().is_ok_and(|names| args.kwargs.keys().all(|key| names.contains(key)))
}

/// A rule that works in place hands its list back as well, so that either way of using it works.
fn call_learners(
    vm: &VirtualMachine,
    shared: &Share,
    name: &'static str,
    args: FuncArgs,
) -> Option<PyResult> {
    let function = shared.borrow().links.get(name).cloned()?;
    let changed = rules::in_place(name).and_then(|index| args.args.get(index).cloned());
    let given = args.args.iter().map(|arg| convert::from_python(vm, arg)).collect();
    let result = function.call(args, vm).inspect_err(|_| {
        shared.borrow_mut().culprit.get_or_insert(Call { name, args: given });
    });
    Some(result.map(|result| changed.filter(|_| vm.is_none(&result)).unwrap_or(result)))
}
