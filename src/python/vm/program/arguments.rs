//! Reads the arguments of a program's call, and says plainly what is wrong with one.

use std::cell::RefCell;

use rustpython_vm::builtins::{PyBaseExceptionRef, PyFloat, PyList, PyStr, PyTuple};
use rustpython_vm::function::FuncArgs;
use rustpython_vm::{AsObject as _, PyObject, PyObjectRef, PyResult, VirtualMachine};

use super::stage::Stage;
use super::without_addresses;
use crate::keys::Key;
use crate::python::vm::convert;
use crate::quantity::Role;
use crate::sim::program::drawing::{Colour, Point, Style};

/// Further than this, a coordinate has run away.
const FURTHEST: f64 = 1e9;
const MOST_LETTERS: usize = 300;
const MOST_CORNERS: usize = 10_000;

pub struct Signature {
    pub name: &'static str,
    pub args: &'static [&'static str],
    pub required: usize,
}

pub struct Call<'a> {
    pub vm: &'a VirtualMachine,
    pub stage: &'a RefCell<Stage>,
    signature: &'a Signature,
    values: Vec<Option<PyObjectRef>>,
}

impl<'a> Call<'a> {
    pub fn bind(
        signature: &'a Signature,
        given: FuncArgs,
        stage: &'a RefCell<Stage>,
        vm: &'a VirtualMachine,
    ) -> PyResult<Self> {
        let Signature { name, args, required } = *signature;
        let count = given.args.len();
        let mut call =
            Self { vm, stage, signature, values: given.args.into_iter().map(Some).collect() };
        let usage =
            || format!("Write it as {name}({}).", args[..args.len().min(required + 1)].join(", "));
        if count > args.len() {
            return Err(call.complaint(format!(
                "{name} was given too many things. {} A point is one thing: [x, y].",
                usage()
            )));
        }
        call.values.resize(args.len(), None);
        for (keyword, value) in given.kwargs {
            let british = keyword.replace("color", "colour").replace("center", "centre");
            match args.iter().position(|arg| *arg == british) {
                Some(place) if place >= count => call.values[place] = Some(value),
                Some(_) => {
                    return Err(call
                        .complaint(format!("{name} was given its {keyword} twice. {}", usage())));
                }
                None => {
                    return Err(call.complaint(format!(
                        "{name} has no {keyword}. It takes: {}.",
                        args.join(", ")
                    )));
                }
            }
        }
        match call.values[..required].iter().position(Option::is_none) {
            Some(place) => {
                Err(call.complaint(format!("{name} needs its {}. {}", args[place], usage())))
            }
            None => Ok(call),
        }
    }

    pub fn complaint(&self, message: String) -> PyBaseExceptionRef {
        self.stage.borrow().complaint(self.vm, message)
    }

    pub fn name(&self) -> &'static str {
        self.signature.name
    }

    /// `None` stands for leaving it out.
    pub fn get(&self, arg: &str) -> Option<&PyObjectRef> {
        let place = self.signature.args.iter().position(|known| *known == arg)?;
        self.values[place].as_ref().filter(|value| !self.vm.is_none(value))
    }

    pub fn wrong(&self, arg: &str, wanted: &str) -> PyBaseExceptionRef {
        let given = self
            .get(arg)
            .map_or("None".to_owned(), |value| convert::from_python(self.vm, value).to_string());
        let given: String = given.chars().take(60).collect();
        self.complaint(format!("The {arg} of {} must be {wanted}, and it is {given}.", self.name()))
    }

    fn is_lenient(&self) -> bool {
        self.stage.borrow().handlers.is_some()
    }

    fn read_number(&self, arg: &str, value: &PyObject, wanted: &str) -> PyResult<f32> {
        let number = match value.downcast_ref::<PyFloat>() {
            Some(number) => number.to_f64(),
            None => value.try_float(self.vm).map_err(|_| self.wrong(arg, wanted))?.to_f64(),
        };
        if number.is_nan() {
            return Err(self.complaint(format!("The {arg} of {} has become nan, which means “not a number”. Look for where it is worked out.", self.name())));
        }
        if number.abs() > FURTHEST && !self.is_lenient() {
            return Err(self.complaint(format!("The {arg} of {} has grown to {number:.1e}, which is too large to draw. Look for a number that keeps growing.", self.name())));
        }
        Ok(number.clamp(-FURTHEST, FURTHEST) as f32)
    }

    pub fn number(&self, arg: &str) -> PyResult<f32> {
        self.read_number(arg, self.get(arg).ok_or_else(|| self.wrong(arg, "a number"))?, "a number")
    }

    pub fn number_or(&self, arg: &str, usual: f32) -> PyResult<f32> {
        self.get(arg).map_or(Ok(usual), |_| self.number(arg))
    }

    fn read_point(&self, arg: &str, value: &PyObject, wanted: &str) -> PyResult<Point> {
        let pair = |items: &[PyObjectRef]| match items {
            [x, y, rest @ ..] if rest.is_empty() || self.is_lenient() => {
                Some([x.clone(), y.clone()])
            }
            _ => None,
        };
        let items = match value.downcast_ref::<PyList>() {
            Some(list) => pair(&list.borrow_vec()),
            None => value.downcast_ref::<PyTuple>().and_then(|tuple| pair(tuple.as_slice())),
        };
        let [x, y] = items.ok_or_else(|| self.wrong(arg, wanted))?;
        Ok([self.read_number(arg, &x, wanted)?, self.read_number(arg, &y, wanted)?])
    }

    pub fn point(&self, arg: &str) -> PyResult<Point> {
        const WANTED: &str = "two numbers in a list, such as [400, 300]";
        self.read_point(arg, self.get(arg).ok_or_else(|| self.wrong(arg, WANTED))?, WANTED)
    }

    pub fn points(&self, arg: &str) -> PyResult<Vec<Point>> {
        const WANTED: &str = "a list of up to 10,000 points, such as [[0, 0], [50, 0], [0, 50]]";
        let list = self
            .get(arg)
            .filter(|list| list.length(self.vm).is_ok_and(|length| length <= MOST_CORNERS));
        let items: Vec<PyObjectRef> =
            list.ok_or_else(|| self.wrong(arg, WANTED))?.try_to_value(self.vm)?;
        items.iter().map(|item| self.read_point(arg, item, WANTED)).collect()
    }

    /// Anything, as `str` gives it.
    pub fn text(&self, arg: &str) -> PyResult<String> {
        let Some(value) = self.get(arg) else { return Ok(String::new()) };
        let text: String =
            value.str(self.vm)?.to_string_lossy().chars().take(MOST_LETTERS).collect();
        Ok(without_addresses(&text).replace(|c: char| c.is_control() && c != '\n', " "))
    }

    pub fn is_true(&self, arg: &str) -> PyResult<bool> {
        self.get(arg).map_or(Ok(false), |value| value.clone().try_to_bool(self.vm))
    }

    pub fn key(&self) -> PyResult<Key> {
        let wanted = r#""left", "right", "up", "down", "space", "enter", "shift", or one letter or digit between quotation marks"#;
        self.text("name")?.parse().map_err(|_| self.wrong("name", wanted))
    }

    /// The one of `known` that has the name.
    pub fn named<T>(&self, known: impl Iterator<Item = (&'static str, T)> + Clone) -> PyResult<T> {
        let name = self.text("name")?;
        let found = known.clone().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        found.map(|(_, value)| value).ok_or_else(|| {
            let names: Vec<String> = known.map(|(name, _)| format!("\"{name}\"")).collect();
            self.wrong("name", &format!("one of {}", names.join(", ")))
        })
    }

    pub fn colour(&self, arg: &str) -> PyResult<Colour> {
        let plain = Colour::Role(Role::Plain);
        let Some(value) = self.get(arg) else { return Ok(plain) };
        let colour = if let Some(text) = value.downcast_ref::<PyStr>() {
            let text = text.to_string_lossy();
            let css = |text: &str| Some(Colour::Rgba(csscolorparser::parse(text).ok()?.to_rgba8()));
            Role::from_name(&text)
                .map(Colour::Role)
                .or_else(|| css(&text))
                .or_else(|| css(&text.replace(' ', "")))
        } else {
            let parts = convert::from_python(self.vm, value).numbers();
            <[f64; 3]>::try_from(parts)
                .ok()
                .map(|[r, g, b]| Colour::Rgba([r as u8, g as u8, b as u8, u8::MAX]))
        };
        colour
            .or(self.is_lenient().then_some(plain))
            .ok_or_else(|| self.wrong(arg, r##"a colour, such as "orange" or "#ff8800""##))
    }

    pub fn stroke(&self) -> PyResult<Style> {
        let width = self.number_or("width", Style::default().width)?.max(0.01);
        Ok(Style { colour: self.colour("colour")?, fill: None, width })
    }

    /// A shape is filled, unless it is given a `width` or `fill=False`. With a colour for `fill` it has an outline too.
    pub fn style(&self) -> PyResult<Style> {
        let (outlined, has_width) = (self.stroke()?, self.get("width").is_some());
        let filled = Style {
            fill: Some(outlined.colour),
            width: if has_width { outlined.width } else { 0.0 },
            ..outlined
        };
        Ok(match self.get("fill") {
            None if has_width => outlined,
            None => filled,
            Some(fill) if fill.is(&self.vm.ctx.true_value) => filled,
            Some(_) if !self.is_true("fill")? => outlined,
            Some(_) => Style { fill: Some(self.colour("fill")?), ..outlined },
        })
    }
}
