//! Plays a program under a goal's keys, and asks the goal's test of its variables.

use std::cell::RefCell;
use std::rc::Rc;

use rustpython_vm::{PyObjectRef, PyResult, VirtualMachine};

use super::words::list;
use super::{Made, Session};
use crate::lesson::{StepGoal, When};
use crate::python::protocol::GoalOutcome;
use crate::python::vm::{Function, Machine, Role, raised};
use crate::python::{Problem, Source, explain};
use crate::sim::program::Opening;
use crate::sim::program::drawing::{self, Colour, Drawn, Form, Sprite};
use crate::sim::{Event, Hold};

impl Session {
    /// `note` is called before each tick.
    ///
    /// # Errors
    /// If the program fails, or the goal's own Python does.
    pub fn judge(
        machine: &Machine<'_>,
        code: &str,
        sources: &[Source],
        goal: &StepGoal,
        note: &dyn Fn(),
    ) -> Result<GoalOutcome, Problem> {
        let opening = Opening {
            code: code.to_owned(),
            setup: goal.given.clone(),
            given: None,
            learners: true,
            seed: goal.seed,
        };
        note();
        let (mut session, mut made) = Self::open(machine, &opening, sources)?;
        let (vm, shown) = (machine.vm, Rc::new(RefCell::new(Vec::new())));
        let worded = |exception| explain::exception(&raised(vm, &exception));
        let Some([Function(watch), Function(holds)]) =
            session.within(machine, |session| session.tester(machine, goal, &shown))?
        else {
            return Ok(GoalOutcome::Unmet(None));
        };
        let ask = |session: &mut Self, test: &str| {
            machine.start_counting(1);
            session.within(machine, |_| holds.call((test,), vm)?.try_to_bool(vm)).map_err(worded)
        };
        loop {
            let (Made { printed, problem, stopped }, tick) = (made, session.tick);
            if let Some(Problem { message, line }) = problem {
                let message = if tick > 0 {
                    format!("On tick {tick} of “{}”: {message}", goal.text)
                } else {
                    message
                };
                return Err(Problem { message, line });
            }
            let is_last = tick == goal.ticks || stopped.is_some();
            shown.replace(vec![session.backdrop.clone(), session.drawing.clone()]);
            machine.start_counting(1);
            watch.call((tick, printed, stopped), vm).map_err(worded)?;
            let met = match goal.when {
                When::End if is_last => Some(ask(&mut session, &goal.test)?),
                When::Ever if tick >= goal.from && ask(&mut session, &goal.test)? => Some(true),
                When::Always if tick >= goal.from && !ask(&mut session, &goal.test)? => Some(false),
                when => is_last.then_some(when == When::Always && tick >= goal.from),
            };
            match met {
                Some(true) => return Ok(GoalOutcome::Met),
                Some(false) => {
                    let mistake = goal
                        .wrong
                        .iter()
                        .position(|wrong| ask(&mut session, &wrong.test) == Ok(true));
                    return Ok(GoalOutcome::Unmet(mistake));
                }
                None => {}
            }
            note();
            let clicks = goal
                .clicks
                .iter()
                .filter(|click| click.tick == tick + 1)
                .map(|click| Event::Click(click.at));
            made = session.step(machine, Hold::keys_at(&goal.holds, tick), clicks.collect());
        }
    }

    /// The functions `watch` and `holds` of `goals.py`. `shown` is to have the drawings of the current tick.
    fn tester(
        &self,
        machine: &Machine<'_>,
        goal: &StepGoal,
        shown: &Rc<RefCell<Vec<Vec<u8>>>>,
    ) -> Result<Option<[Function; 2]>, Problem> {
        let (vm, module, shown) = (machine.vm, machine.module("goals"), Rc::clone(shown));
        let shapes = move |vm: &VirtualMachine| {
            let drawn: Vec<Drawn> =
                shown.borrow().iter().flat_map(|bytes| drawing::unpack(bytes)).collect();
            drawn
                .iter()
                .map(|drawn| shape(drawn, vm))
                .collect::<PyResult<Vec<_>>>()
                .map(|shapes| list(vm, shapes))
        };
        let tests: Vec<&str> =
            goal.wrong.iter().map(|wrong| wrong.test.as_str()).chain([&*goal.test]).collect();
        module.set("program", self.globals.clone().into());
        module.set("drawn", vm.new_function("drawn", shapes).into());
        module.set("tests", vm.new_pyobj(tests.join("\n")));
        module.set(
            "ProgramError",
            vm.ctx.new_exception_type("builtins", explain::OWN_WORDS, None).into(),
        );
        machine.run(&module, include_str!("goals.py"), Role::Helper)?;
        Ok(module.function("watch").zip(module.function("holds")).map(Into::into))
    }
}

/// As a dictionary of all that a goal may ask about it.
fn shape(Drawn { style, form, .. }: &Drawn, vm: &VirtualMachine) -> PyResult {
    let pair = |point: glam::DVec2| list(vm, point.to_array().map(|part| vm.new_pyobj(part)));
    let [least, most] = form.bounds().unwrap_or_default();
    let (mut pos, mut points, mut words, mut angle) =
        (least.midpoint(most), Vec::new(), String::new(), 0.0);
    let kind = match form {
        Form::Circle { .. } => "circle",
        Form::Rect { .. } => "rect",
        Form::Path { points: corners, closed } => {
            points = corners.iter().copied().map(drawing::widened).collect();
            if *closed { "polygon" } else { "line" }
        }
        Form::Arrow { from, vector, label } => {
            points =
                vec![drawing::widened(*from), drawing::widened(*from) + drawing::widened(*vector)];
            words.clone_from(label);
            "arrow"
        }
        Form::Text { at, text, .. } => {
            pos = drawing::widened(*at);
            words.clone_from(text);
            "text"
        }
        Form::Sprite { sprite, angle: own, .. } => {
            angle = f64::from(*own);
            words = if *sprite == Sprite::BurningShip { "flame".to_owned() } else { words };
            Sprite::NAMED
                .iter()
                .find(|(_, known, _)| known == sprite)
                .map_or("ship", |(name, ..)| name)
        }
        Form::Sound(_) => "sound",
        Form::Background | Form::Specks { .. } | Form::Control(_) => "background",
    };
    let colour = match style.fill.unwrap_or(style.colour) {
        Colour::Role(role) => role.name().to_owned(),
        Colour::Rgba([r, g, b, _]) => format!("#{r:02x}{g:02x}{b:02x}"),
    };
    let members: [(&str, PyObjectRef); 8] = [
        ("kind", vm.new_pyobj(kind)),
        ("pos", pair(pos)),
        ("size", pair(most - least)),
        ("radius", vm.new_pyobj((most - least).max_element() / 2.0)),
        ("points", list(vm, points.into_iter().map(pair))),
        ("words", vm.new_pyobj(words)),
        ("angle", vm.new_pyobj(angle)),
        ("colour", vm.new_pyobj(colour)),
    ];
    let shape = vm.ctx.new_dict();
    members.into_iter().try_for_each(|(name, value)| shape.set_item(name, value, vm))?;
    Ok(shape.into())
}
