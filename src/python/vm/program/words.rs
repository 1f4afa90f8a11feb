//! The names that a program can use with no import. `docs/programs.md` is their contract.

use std::cell::RefCell;
use std::rc::Rc;

use rustpython_vm::builtins::PyDictRef;
use rustpython_vm::function::FuncArgs;
use rustpython_vm::{AsObject as _, PyObjectRef, PyResult, VirtualMachine};

use super::arguments::{Call, Signature};
use super::stage::Stage;
use crate::keys::Keys;
use crate::sim::Event;
use crate::sim::program::drawing::{Control, Form, Noise, Sprite, Style, Typeface};

type Word = (Signature, fn(&Call<'_>) -> PyResult);

const fn takes(name: &'static str, args: &'static [&'static str], required: usize) -> Signature {
    Signature { name, args, required }
}

pub static PUBLIC: [Word; 18] = [
    (takes("key", &["name"], 1), |call| {
        let key = call.key()?;
        Ok(call.vm.new_pyobj(call.stage.borrow().keys.has(key)))
    }),
    (takes("pressed", &["name"], 1), |call| {
        let (key, stage) = (call.key()?, call.stage.borrow());
        Ok(call.vm.new_pyobj(stage.keys.has(key) && !stage.keys_before.has(key)))
    }),
    (takes("mouse", &[], 0), |call| {
        Ok(list(call.vm, call.stage.borrow().mouse.map(|part| call.vm.new_pyobj(part))))
    }),
    (takes("clicked", &[], 0), |call| {
        Ok(call.vm.new_pyobj(
            call.stage.borrow().events.iter().any(|event| matches!(event, Event::Click(_))),
        ))
    }),
    (takes("circle", &["centre", "radius", "colour", "fill", "width"], 2), |call| {
        let form =
            Form::Circle { centre: call.point("centre")?, radius: call.number("radius")?.abs() };
        add(call, call.style(), &form)
    }),
    (takes("line", &["a", "b", "colour", "width", "fill"], 2), |call| {
        let form = Form::Path { points: vec![call.point("a")?, call.point("b")?], closed: false };
        add(call, call.stroke(), &form)
    }),
    (takes("rect", &["corner", "size", "colour", "fill", "width"], 2), |call| {
        let form = Form::Rect { corner: call.point("corner")?, size: call.point("size")? };
        add(call, call.style(), &form)
    }),
    (takes("polygon", &["points", "colour", "fill", "width"], 1), |call| {
        add(call, call.style(), &Form::Path { points: call.points("points")?, closed: true })
    }),
    (takes("arrow", &["start", "vector", "colour", "label", "width", "fill"], 2), |call| {
        let (from, vector) = (call.point("start")?, call.point("vector")?);
        let form = Form::Arrow { from, vector, label: call.text("label")? };
        add(call, call.stroke(), &form)
    }),
    (takes("text", &["words", "pos", "colour", "size"], 2), |call| text(call, Typeface::Sans)),
    (takes("background", &["colour"], 1), |call| add(call, call.stroke(), &Form::Background)),
    (
        takes("sprite", &["name", "pos", "angle", "radius", "colour", "flame", "fill", "width"], 2),
        sprite,
    ),
    (takes("sound", &["name"], 1), |call| {
        add(call, Ok(Style::default()), &Form::Sound(call.named(Noise::NAMED.into_iter())?))
    }),
    (takes("stop", &["message"], 0), stop),
    (takes("exit", &["status"], 0), stop),
    (takes("quit", &["status"], 0), stop),
    // Python's own give an address, which differs from run to run.
    (takes("id", &["thing"], 1), |call| Ok(identity(call))),
    (takes("hash", &["thing"], 1), |call| {
        let thing = call.get("thing").cloned().unwrap_or_else(|| call.vm.ctx.none());
        let usual = call.vm.ctx.types.object_type.as_object().get_attr("__hash__", call.vm)?;
        let is_by_address = call.vm.is_none(&thing)
            || thing.class().as_object().get_attr("__hash__", call.vm)?.is(&usual);
        if is_by_address { Ok(identity(call)) } else { Ok(call.vm.new_pyobj(thing.hash(call.vm)?)) }
    }),
];

/// What `simplegui.py` has besides.
pub static PRIVATE: [Word; 8] = [
    (takes("take_over", &["update", "draw"], 2), |call| {
        let handlers = call.get("update").cloned().zip(call.get("draw").cloned());
        call.stage.borrow_mut().handlers = handlers.map(Into::into);
        Ok(call.vm.ctx.none())
    }),
    (takes("resize", &["size"], 1), |call| {
        let size = call.point("size")?.map(f64::from);
        call.stage.borrow_mut().resize(size, call.vm).map(|()| call.vm.ctx.none())
    }),
    (takes("events", &[], 0), |call| Ok(list(call.vm, events(&call.stage.borrow(), call.vm)))),
    (takes("polyline", &["points", "colour", "width"], 1), |call| {
        add(call, call.stroke(), &Form::Path { points: call.points("points")?, closed: false })
    }),
    (takes("draw_text", &["words", "pos", "colour", "size", "face"], 5), |call| {
        text(call, face(call)?)
    }),
    (takes("ems", &["words", "face"], 2), |call| {
        Ok(call.vm.new_pyobj(f64::from(face(call)?.ems(&call.text("words")?))))
    }),
    (takes("specks", &["corner", "size", "radius", "colour"], 3), |call| {
        let (corner, size) = (call.point("corner")?, call.point("size")?);
        let form = Form::Specks { corner, size, radius: call.number("radius")? };
        add(call, call.stroke(), &form)
    }),
    (takes("control", &["kind", "label", "words"], 2), |call| {
        let label = call.text("label")?;
        let control = match call.text("kind")?.as_str() {
            "button" => Control::Button(label),
            "input" => Control::Input { label, text: call.text("words")? },
            _ => Control::Label(label),
        };
        add(call, Ok(Style::default()), &Form::Control(control))
    }),
];

pub fn install(
    words: &'static [Word],
    builtins: &PyDictRef,
    stage: &Rc<RefCell<Stage>>,
    vm: &VirtualMachine,
) -> PyResult<()> {
    for (signature, work) in words {
        let stage = Rc::clone(stage);
        let function = move |args: FuncArgs, vm: &VirtualMachine| {
            work(&Call::bind(signature, args, &stage, vm)?)
        };
        builtins.set_item(signature.name, vm.new_function(signature.name, function).into(), vm)?;
    }
    Ok(())
}

pub fn list(vm: &VirtualMachine, items: impl IntoIterator<Item = PyObjectRef>) -> PyObjectRef {
    vm.ctx.new_list(items.into_iter().collect()).into()
}

/// What is wrong with `form` is told before what is wrong with `style`, since its arguments come first.
fn add(call: &Call<'_>, style: PyResult<Style>, form: &Form) -> PyResult {
    call.stage.borrow_mut().add(call.name(), style?, form, call.vm).map(|()| call.vm.ctx.none())
}

fn stop(call: &Call<'_>) -> PyResult {
    let message = call.text("message")?;
    call.stage.borrow_mut().stopped.get_or_insert(message);
    Ok(call.vm.ctx.none())
}

fn face(call: &Call<'_>) -> PyResult<Typeface> {
    Ok(match call.text("face")?.to_lowercase().as_str() {
        "serif" => Typeface::Serif,
        "monospace" => Typeface::Mono,
        _ => Typeface::Sans,
    })
}

fn text(call: &Call<'_>, face: Typeface) -> PyResult {
    let form = Form::Text {
        at: call.point("pos")?,
        size: call.number_or("size", 22.0)?,
        face,
        text: if call.get("words").is_some() { call.text("words")? } else { "None".to_owned() },
    };
    add(call, call.stroke(), &form)
}

fn sprite(call: &Call<'_>) -> PyResult {
    let (sprite, usual) = call
        .named(Sprite::NAMED.into_iter().map(|(name, sprite, radius)| (name, (sprite, radius))))?;
    let sprite =
        if sprite == Sprite::Ship && call.is_true("flame")? { Sprite::BurningShip } else { sprite };
    let style = if call.get("fill").is_some() { call.style() } else { call.stroke() };
    let (angle, radius) = (call.number_or("angle", 0.0)?, call.number_or("radius", usual)?.abs());
    add(call, style, &Form::Sprite { sprite, at: call.point("pos")?, angle, radius })
}

fn identity(call: &Call<'_>) -> PyObjectRef {
    let thing = call.get("thing").cloned().unwrap_or_else(|| call.vm.ctx.none());
    let identities = &mut call.stage.borrow_mut().identities;
    let next = identities.len() + 1;
    call.vm.new_pyobj(identities.entry(thing.get_id()).or_insert((next, thing)).0)
}

/// Those of this tick, each as its kind and what there is to know of it.
fn events(stage: &Stage, vm: &VirtualMachine) -> Vec<PyObjectRef> {
    let changes = |kind: &'static str, now: Keys, then: Keys| {
        now.each()
            .filter(move |&key| !then.has(key))
            .map(move |key| vm.new_pyobj((kind, key.name())))
    };
    let others = stage.events.iter().filter_map(|event| {
        Some(match event {
            Event::Point(_) => return None,
            Event::Click([x, y]) => vm.new_pyobj(("click", (*x as i64, *y as i64))),
            Event::Drag([x, y]) => vm.new_pyobj(("drag", (*x as i64, *y as i64))),
            Event::Press { label, earlier } => vm.new_pyobj(("press", (label.as_str(), *earlier))),
            Event::Enter { label, text } => {
                vm.new_pyobj(("enter", (label.as_str(), text.as_str())))
            }
        })
    });
    changes("up", stage.keys_before, stage.keys)
        .chain(changes("down", stage.keys, stage.keys_before))
        .chain(others)
        .collect()
}
