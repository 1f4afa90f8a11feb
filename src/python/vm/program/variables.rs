//! Finds a program's variables now and then, and reads them on every tick.

use std::collections::{HashMap, HashSet};

use rustpython_vm::builtins::{
    PyDict, PyDictRef, PyFloat, PyFrozenSet, PyInt, PyList, PyModule, PySet, PyStr, PyTuple, PyType,
};
use rustpython_vm::{AsObject as _, PyObject, PyObjectRef, VirtualMachine};

use crate::python::vm::text;
use crate::quantity::Role;
use crate::sim::program::variables::role;

const MOST_VARIABLES: usize = 200;
const LONGEST_LIST: usize = 8;
/// Of the items of a collection, or the members of an object, no more than this are looked at.
const MOST_SEARCHED: usize = 100;

#[derive(Clone, Copy)]
enum Part {
    Whole,
    Item(usize),
    Length,
}

struct Slot {
    top: PyObjectRef,
    /// An attribute of the top-level object, or a key of the dictionary.
    member: Option<PyObjectRef>,
    part: Part,
}

#[derive(Default)]
pub struct Variables {
    /// They are only ever added to.
    pub names: Vec<String>,
    slots: Vec<Slot>,
    /// The constants, which have sliders instead.
    pub left_out: HashSet<String>,
    /// The number of items that each short list had when it was first seen.
    lists: HashMap<String, usize>,
}

fn number(object: &PyObject, vm: &VirtualMachine) -> Option<f64> {
    match object.downcast_ref::<PyFloat>() {
        Some(number) => Some(number.to_f64()),
        None if object.fast_isinstance(vm.ctx.types.int_type) => {
            let small = object
                .downcast_ref::<PyInt>()
                .and_then(|number| i32::try_from(number.as_bigint()).ok());
            small.map(f64::from).or_else(|| {
                Some(object.try_float(vm).map_or(f64::INFINITY, |number| number.to_f64()))
            })
        }
        None => None,
    }
}

fn with_items<T>(object: &PyObject, read: impl FnOnce(&[PyObjectRef]) -> T) -> Option<T> {
    match object.downcast_ref::<PyList>() {
        Some(list) => Some(read(&list.borrow_vec())),
        None => Some(read(object.downcast_ref::<PyTuple>()?.as_slice())),
    }
}

/// None of the program's own code is run for it.
fn length(object: &PyObject, vm: &VirtualMachine) -> Option<usize> {
    let is_built_in = object.downcast_ref_if_exact::<PySet>(vm).is_some()
        || object.downcast_ref_if_exact::<PyFrozenSet>(vm).is_some();
    let of_a_dict = || Some(object.downcast_ref::<PyDict>()?.__len__());
    with_items(object, <[_]>::len)
        .or_else(of_a_dict)
        .or_else(|| is_built_in.then(|| object.length(vm).ok())?)
}

/// A dictionary, or the attributes of an object of the program's own.
fn members(object: &PyObject) -> Option<PyDictRef> {
    let is_plain = !(object.downcastable::<PyModule>()
        || object.downcastable::<PyType>()
        || object.is_callable());
    object
        .downcast_ref::<PyDict>()
        .map(ToOwned::to_owned)
        .or_else(|| object.dict().filter(|_| is_plain))
}

/// The entries that are under a public name.
fn entries(dict: &PyDictRef, most: usize) -> Vec<(String, PyObjectRef, PyObjectRef)> {
    let named = dict.into_iter().take(most).filter(|(key, _)| key.downcastable::<PyStr>());
    let named = named.filter_map(|(key, value)| Some((text(&key)?, key, value)));
    named.filter(|(name, ..)| !name.starts_with('_') && name.len() <= 60).collect()
}

fn member_name(owner: &str, object: &PyObject, member: &str) -> String {
    if object.downcastable::<PyDict>() {
        format!("{owner}[\"{member}\"]")
    } else {
        format!("{owner}.{member}")
    }
}

impl Variables {
    /// Those of the top level come before the members of its objects, in case there is no room for all.
    pub fn find(&mut self, globals: &PyDictRef, vm: &VirtualMachine) {
        let mut top_level = entries(globals, 10 * MOST_VARIABLES);
        top_level.retain(|(name, ..)| !self.left_out.contains(name));
        for (name, top, value) in &top_level {
            self.add(name, top, None, value, vm);
        }
        for (name, top, object) in &top_level {
            let members = members(object).filter(|members| members.__len__() <= MOST_SEARCHED);
            for (member, key, value) in
                members.map(|members| entries(&members, MOST_SEARCHED)).unwrap_or_default()
            {
                self.add(&member_name(name, object, &member), top, Some(&key), &value, vm);
            }
        }
    }

    fn add(
        &mut self,
        name: &str,
        top: &PyObjectRef,
        member: Option<&PyObjectRef>,
        value: &PyObject,
        vm: &VirtualMachine,
    ) {
        let is_short = |items: &[PyObjectRef]| {
            (1..=LONGEST_LIST).contains(&items.len())
                && items.iter().all(|item| number(item, vm).is_some())
        };
        let mut parts = Vec::new();
        if let Some(length) = length(value, vm) {
            let items = if with_items(value, is_short) == Some(true) { length } else { 0 };
            let first = *self.lists.entry(name.to_owned()).or_insert(items);
            // A position that starts as an empty list gets its parts later.
            let shown = if first == 0 && role(name) != Role::Plain { items } else { first };
            parts.extend((0..shown).map(|index| (format!("{name}[{index}]"), Part::Item(index))));
            parts.extend(
                (first == 0 || first != length).then(|| (format!("len({name})"), Part::Length)),
            );
        } else if number(value, vm).is_some() {
            parts.push((name.to_owned(), Part::Whole));
        }
        for (name, part) in parts {
            if self.names.len() < MOST_VARIABLES && !self.names.contains(&name) {
                self.names.push(name);
                self.slots.push(Slot { top: top.clone(), member: member.cloned(), part });
            }
        }
    }

    pub fn read(&self, globals: &PyDictRef, vm: &VirtualMachine) -> Vec<f64> {
        let read = |Slot { top, member, part }: &Slot| {
            let mut value = globals.get_item_opt(&**top, vm).ok()??;
            if let Some(member) = member {
                value = members(&value)?.get_item_opt(&**member, vm).ok()??;
            }
            match *part {
                Part::Whole => number(&value, vm),
                Part::Item(index) => with_items(&value, |items| number(items.get(index)?, vm))?,
                Part::Length => length(&value, vm).map(|length| length as f64),
            }
        };
        self.slots.iter().map(|slot| read(slot).unwrap_or(f64::NAN)).collect()
    }
}

/// The names of two things that have one list for their position.
pub fn shared_position(globals: &PyDictRef, vm: &VirtualMachine) -> Option<[String; 2]> {
    let is_point = |value: &PyObject| {
        value.downcast_ref::<PyList>().is_some_and(|list| {
        matches!(&*list.borrow_vec(), [x, y] if number(x, vm).and(number(y, vm)).is_some())
    })
    };
    let (mut positions, mut owners) = (Vec::new(), HashSet::new());
    for (name, _, value) in entries(globals, 10 * MOST_VARIABLES) {
        let items = with_items(&value, |items| {
            items.iter().take(MOST_SEARCHED).cloned().collect::<Vec<_>>()
        });
        let items = items.or_else(|| {
            let set = value.downcast_ref::<PySet>()?;
            (length(&value, vm) <= Some(MOST_SEARCHED)).then(|| set.elements())
        });
        let items = items.unwrap_or_default().into_iter().enumerate();
        let items: Vec<_> = items.map(|(index, item)| (format!("{name}[{index}]"), item)).collect();
        // A loop's variable is rightly one of these, so they are compared only with each other.
        if let Some(pair) = twins(items.iter().filter(|(_, item)| is_point(item))) {
            return Some(pair);
        }
        positions.extend(
            (role(&name) == Role::Position && is_point(&value))
                .then(|| (name.clone(), value.clone())),
        );
        for (name, owner) in items.into_iter().chain([(name, value)]) {
            let Some(members) = members(&owner).filter(|_| owners.insert(owner.get_id())) else {
                continue;
            };
            let own = entries(&members, MOST_SEARCHED)
                .into_iter()
                .find(|(member, _, value)| role(member) == Role::Position && is_point(value));
            positions
                .extend(own.map(|(member, _, value)| (member_name(&name, &owner, &member), value)));
        }
    }
    twins(positions.iter())
}

fn twins<'a>(mut named: impl Iterator<Item = &'a (String, PyObjectRef)>) -> Option<[String; 2]> {
    let mut seen = HashMap::new();
    named.find_map(|(name, list)| Some([seen.insert(list.get_id(), name)?.clone(), name.clone()]))
}
