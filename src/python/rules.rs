//! The fourteen rules as Python sees them: by name, with lists for vectors.

use glam::{DVec2, dvec2};

use crate::lesson::Datum;
use crate::physics::{RuleError, Ruled, Rules, built_in};

#[derive(Clone, Copy)]
pub struct Rule {
    pub name: &'static str,
    pub args: &'static [&'static str],
    /// The argument that it may change in place.
    in_place: Option<usize>,
}

const fn rule(name: &'static str, args: &'static [&'static str], in_place: Option<usize>) -> Rule {
    Rule { name, args, in_place }
}

pub const RULES: [Rule; 14] = [
    rule("distance", &["p", "q"], None),
    rule("vector_between", &["start", "end"], None),
    rule("normalize", &["v"], Some(0)),
    rule("move", &["pos", "vel"], Some(0)),
    rule("wrap", &["pos", "width", "height"], Some(0)),
    rule("bounce", &["pos", "vel", "radius", "width", "height"], Some(1)),
    rule("forward", &["angle"], None),
    rule("turn", &["angle_vel", "torque", "damping"], None),
    rule("thrust", &["vel", "angle", "accel"], Some(0)),
    rule("friction", &["vel", "c"], Some(0)),
    rule("drag", &["vel", "k"], Some(0)),
    rule("intersect", &["p", "r1", "q", "r2"], None),
    rule("split", &["rock_vel", "shot_vel"], None),
    rule("points", &["size"], None),
];

/// A rule with the arguments that it was given.
#[derive(Clone)]
pub(super) struct Call {
    pub name: &'static str,
    pub args: Vec<Datum>,
}

/// As Python would write it.
pub(super) fn written_call(name: &str, args: &[Datum]) -> String {
    format!("{name}({})", args.iter().map(Datum::to_string).collect::<Vec<_>>().join(", "))
}

/// A larger number than this in a rule's answer is nonsense, and would soon overflow.
const LARGEST: f64 = 1e15;

pub fn is_rule(name: &str) -> bool {
    RULES.iter().any(|rule| rule.name == name)
}

/// Whether `code` has the name of any rule but `own` in it.
pub fn may_call_another(code: &str, own: &str) -> bool {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word != own && is_rule(word))
}

pub(super) fn in_place(name: &str) -> Option<usize> {
    RULES.iter().find(|rule| rule.name == name)?.in_place
}

/// Calls the built-in rule `name`, which asks `rules` for any other that it needs. `None` if the
/// arguments are not what it takes.
pub(super) fn call_built_in(name: &str, args: &[Datum], rules: &dyn Rules) -> Option<Ruled<Datum>> {
    let (v, n) = (Datum::vector, Datum::number);
    Some(Ok(match (name, args) {
        ("distance", [p, q]) => built_in::distance(v(p)?, v(q)?).into(),
        ("vector_between", [start, end]) => built_in::vector_between(v(start)?, v(end)?).into(),
        ("normalize", [vector]) => built_in::normalize(v(vector)?).into(),
        ("move", [pos, vel]) => built_in::moved(v(pos)?, v(vel)?).into(),
        ("wrap", [pos, width, height]) => {
            built_in::wrap(v(pos)?, dvec2(n(width)?, n(height)?)).into()
        }
        ("bounce", [pos, vel, radius, width, height]) => {
            built_in::bounce(v(pos)?, v(vel)?, n(radius)?, dvec2(n(width)?, n(height)?)).into()
        }
        ("forward", [angle]) => built_in::forward(n(angle)?).into(),
        ("turn", [spin, torque, damping]) => {
            built_in::turn(n(spin)?, n(torque)?, n(damping)?).into()
        }
        ("thrust", [vel, angle, accel]) => {
            return Some(built_in::thrust(rules, v(vel)?, n(angle)?, n(accel)?).map(Datum::from));
        }
        ("friction", [vel, c]) => built_in::friction(v(vel)?, n(c)?).into(),
        ("drag", [vel, k]) => built_in::drag(v(vel)?, n(k)?).into(),
        ("intersect", [p, r1, q, r2]) => {
            return Some(built_in::intersect(rules, v(p)?, n(r1)?, v(q)?, n(r2)?).map(Datum::Bool));
        }
        ("split", [rock, shot]) => {
            let pair = built_in::split(rules, v(rock)?, v(shot)?);
            return Some(pair.map(|pair| Datum::List(pair.map(Datum::from).into())));
        }
        ("points", [size]) => Datum::Int(built_in::points(n(size)? as u8).into()),
        _ => return None,
    }))
}

/// What a call on the learner's rule gave, or `None` if they have not written it.
pub(super) type Learners<'a> =
    dyn Fn(&'static str, &dyn Fn() -> Vec<Datum>) -> Option<Ruled<Datum>> + 'a;

/// The learner's rules, with the built-in ones filling the gaps.
pub(super) struct Mixed<'a>(pub &'a Learners<'a>);

/// How to read a rule's answer, and what to call the answer that it should be.
type Shape<T> = (fn(&Datum) -> Option<T>, &'static str);

const NUMBER: Shape<f64> = (Datum::number, "a number");
const VECTOR: Shape<DVec2> = (Datum::vector, "a list of two numbers");
const TRUTH: Shape<bool> = (|answer| answer.number().map(|number| number != 0.0), "True or False");
const POINTS: Shape<u32> = (
    |answer| {
        answer
            .number()
            .filter(|points| points.fract() == 0.0 && (0.0..=1e6).contains(points))
            .map(|points| points as u32)
    },
    "a whole number from 0 to a million",
);
const PIECES: Shape<[DVec2; 2]> = (
    |answer| if let [a, b] = answer.items()? { Some([a.vector()?, b.vector()?]) } else { None },
    "a list of two vectors",
);

impl Mixed<'_> {
    fn ask<T>(
        &self,
        rule: &'static str,
        args: &dyn Fn() -> Vec<Datum>,
        (read, wanted): Shape<T>,
    ) -> Option<Ruled<T>> {
        Some(self.0(rule, args)?.and_then(|answer| {
            let sane = answer.numbers().iter().all(|number| number.abs() <= LARGEST);
            read(&answer).filter(|_| sane).ok_or_else(|| {
                let call = written_call(rule, &args());
                let message = format!(
                    "{call} gave {answer}, and the game needs {wanted} of a sensible size."
                );
                RuleError { rule: rule.to_owned(), message, line: None }
            })
        }))
    }
}

impl Rules for Mixed<'_> {
    fn distance(&self, p: DVec2, q: DVec2) -> Ruled<f64> {
        self.ask("distance", &|| vec![p.into(), q.into()], NUMBER)
            .unwrap_or_else(|| Ok(built_in::distance(p, q)))
    }

    fn vector_between(&self, start: DVec2, end: DVec2) -> Ruled<DVec2> {
        self.ask("vector_between", &|| vec![start.into(), end.into()], VECTOR)
            .unwrap_or_else(|| Ok(built_in::vector_between(start, end)))
    }

    fn normalize(&self, v: DVec2) -> Ruled<DVec2> {
        self.ask("normalize", &|| vec![v.into()], VECTOR)
            .unwrap_or_else(|| Ok(built_in::normalize(v)))
    }

    fn moved(&self, pos: DVec2, vel: DVec2) -> Ruled<DVec2> {
        self.ask("move", &|| vec![pos.into(), vel.into()], VECTOR)
            .unwrap_or_else(|| Ok(built_in::moved(pos, vel)))
    }

    fn wrap(&self, pos: DVec2, size: DVec2) -> Ruled<DVec2> {
        self.ask("wrap", &|| vec![pos.into(), size.x.into(), size.y.into()], VECTOR)
            .unwrap_or_else(|| Ok(built_in::wrap(pos, size)))
    }

    fn bounce(&self, pos: DVec2, vel: DVec2, radius: f64, size: DVec2) -> Ruled<DVec2> {
        let args = || vec![pos.into(), vel.into(), radius.into(), size.x.into(), size.y.into()];
        self.ask("bounce", &args, VECTOR)
            .unwrap_or_else(|| Ok(built_in::bounce(pos, vel, radius, size)))
    }

    fn forward(&self, angle: f64) -> Ruled<DVec2> {
        self.ask("forward", &|| vec![angle.into()], VECTOR)
            .unwrap_or_else(|| Ok(built_in::forward(angle)))
    }

    fn turn(&self, angle_vel: f64, torque: f64, damping: f64) -> Ruled<f64> {
        let args = || vec![angle_vel.into(), torque.into(), damping.into()];
        self.ask("turn", &args, NUMBER)
            .unwrap_or_else(|| Ok(built_in::turn(angle_vel, torque, damping)))
    }

    fn thrust(&self, vel: DVec2, angle: f64, accel: f64) -> Ruled<DVec2> {
        self.ask("thrust", &|| vec![vel.into(), angle.into(), accel.into()], VECTOR)
            .unwrap_or_else(|| built_in::thrust(self, vel, angle, accel))
    }

    fn friction(&self, vel: DVec2, c: f64) -> Ruled<DVec2> {
        self.ask("friction", &|| vec![vel.into(), c.into()], VECTOR)
            .unwrap_or_else(|| Ok(built_in::friction(vel, c)))
    }

    fn drag(&self, vel: DVec2, k: f64) -> Ruled<DVec2> {
        self.ask("drag", &|| vec![vel.into(), k.into()], VECTOR)
            .unwrap_or_else(|| Ok(built_in::drag(vel, k)))
    }

    fn intersect(&self, p: DVec2, r1: f64, q: DVec2, r2: f64) -> Ruled<bool> {
        let args = || vec![p.into(), r1.into(), q.into(), r2.into()];
        self.ask("intersect", &args, TRUTH)
            .unwrap_or_else(|| built_in::intersect(self, p, r1, q, r2))
    }

    fn split(&self, rock_vel: DVec2, shot_vel: DVec2) -> Ruled<[DVec2; 2]> {
        self.ask("split", &|| vec![rock_vel.into(), shot_vel.into()], PIECES)
            .unwrap_or_else(|| built_in::split(self, rock_vel, shot_vel))
    }

    fn points(&self, size: u8) -> Ruled<u32> {
        self.ask("points", &|| vec![Datum::Int(size.into())], POINTS)
            .unwrap_or_else(|| Ok(built_in::points(size)))
    }
}
