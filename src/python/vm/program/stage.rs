//! What a program's functions of input, drawing and sound work on.

use std::collections::HashMap;

use rustpython_vm::builtins::{PyBaseExceptionRef, PyTypeRef};
use rustpython_vm::{PyObjectRef, PyResult, VirtualMachine};

use crate::keys::Keys;
use crate::python::vm::compile::BLAMED;
use crate::sim::Event;
use crate::sim::program::DEFAULT_SIZE;
use crate::sim::program::drawing::{Form, Sheet, Style};

const MOST_SHAPES: usize = 5000;
/// Of one tick. That is 5,000 shapes with a dozen corners or a hundred letters each.
const MOST_BYTES: usize = 600_000;
const LARGEST_SIDE: f64 = 10_000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    TopLevel,
    Update,
    Draw,
}

pub struct Stage {
    pub phase: Phase,
    pub sheet: Sheet,
    /// On this tick, with those of the top level.
    pub shapes: usize,
    pub size: [f64; 2],
    pub keys: Keys,
    pub keys_before: Keys,
    pub events: Vec<Event>,
    pub mouse: [f64; 2],
    pub stopped: Option<String>,
    /// Those of `simplegui`, which are called in place of `update` and `draw`. Like a browser's canvas,
    /// it puts up with a colour that it does not know, with a shape that has flown far away, and with drawing at the wrong time.
    pub handlers: Option<[PyObjectRef; 2]>,
    /// A number for each object whose address has been asked for. It is kept alive, so that no other gets that address.
    pub identities: HashMap<usize, (usize, PyObjectRef)>,
    /// Of the exceptions whose message is ours.
    pub error: PyTypeRef,
}

impl Stage {
    pub fn new(error: PyTypeRef) -> Self {
        Self {
            phase: Phase::TopLevel,
            sheet: Sheet::default(),
            shapes: 0,
            size: DEFAULT_SIZE.into(),
            keys: Keys::NONE,
            keys_before: Keys::NONE,
            events: Vec::new(),
            mouse: [0.0; 2],
            stopped: None,
            handlers: None,
            identities: HashMap::new(),
            error,
        }
    }

    pub fn complaint(&self, vm: &VirtualMachine, message: String) -> PyBaseExceptionRef {
        vm.new_exception_msg(self.error.clone(), message.into())
    }

    pub fn resize(&mut self, size: [f64; 2], vm: &VirtualMachine) -> PyResult<()> {
        if !size.iter().all(|side| (1.0..=LARGEST_SIDE).contains(side)) {
            return Err(self.complaint(
                vm,
                "The field’s WIDTH and HEIGHT must each be a number from 1 to 10,000.".to_owned(),
            ));
        }
        self.size = size;
        Ok(())
    }

    pub fn is_flooded(&self) -> bool {
        self.shapes > MOST_SHAPES
    }

    /// `function` is the one that the program called.
    pub fn add(
        &mut self,
        function: &str,
        style: Style,
        form: &Form,
        vm: &VirtualMachine,
    ) -> PyResult<()> {
        if self.phase == Phase::Update && !matches!(form, Form::Sound(_)) {
            if self.handlers.is_some() {
                return Ok(());
            }
            return Err(self.complaint(vm, format!(
                "{function} draws, but it was called while update was running. update changes the variables, and draw shows them. Move the drawing into draw."
            )));
        }
        self.shapes += 1;
        if self.is_flooded() {
            return Err(self.complaint(vm, "This draws more than 5,000 shapes on one tick, which is the limit. Look for a list that only grows, or a loop that never ends.".to_owned()));
        }
        if self.sheet.bytes().len() > MOST_BYTES {
            return Err(self.complaint(vm, "This draws too many corners or letters on one tick. Look for a list that only grows.".to_owned()));
        }
        self.sheet.add(line(vm), style, form);
        Ok(())
    }
}

/// That of the program, whichever module it has called into.
fn line(vm: &VirtualMachine) -> u16 {
    let mut frames = std::iter::successors(vm.current_frame(), |frame| frame.f_back(vm));
    let own = frames.find(|frame| frame.code.source_path().as_str() == BLAMED);
    own.map_or(0, |frame| frame.f_lineno() as u16)
}
