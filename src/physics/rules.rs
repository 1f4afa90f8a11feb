use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::built_in;

/// Why a rule gave no answer. The built-in rules always give one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("the rule `{rule}` stopped: {message}")]
pub struct RuleError {
    pub rule: String,
    pub message: String,
    /// Of the learner's code, if one is to blame. The message names it too.
    pub line: Option<usize>,
}

pub type Ruled<T> = Result<T, RuleError>;

/// The one way in which labs, the game and the rules themselves call a rule.
///
/// Each method is the rule of that name in [`built_in`], unless an implementation stands in for it.
pub trait Rules {
    fn distance(&self, p: DVec2, q: DVec2) -> Ruled<f64> {
        Ok(built_in::distance(p, q))
    }

    fn vector_between(&self, start: DVec2, end: DVec2) -> Ruled<DVec2> {
        Ok(built_in::vector_between(start, end))
    }

    fn normalize(&self, v: DVec2) -> Ruled<DVec2> {
        Ok(built_in::normalize(v))
    }

    fn moved(&self, pos: DVec2, vel: DVec2) -> Ruled<DVec2> {
        Ok(built_in::moved(pos, vel))
    }

    fn wrap(&self, pos: DVec2, size: DVec2) -> Ruled<DVec2> {
        Ok(built_in::wrap(pos, size))
    }

    fn bounce(&self, pos: DVec2, vel: DVec2, radius: f64, size: DVec2) -> Ruled<DVec2> {
        Ok(built_in::bounce(pos, vel, radius, size))
    }

    fn forward(&self, angle: f64) -> Ruled<DVec2> {
        Ok(built_in::forward(angle))
    }

    fn turn(&self, angle_vel: f64, torque: f64, damping: f64) -> Ruled<f64> {
        Ok(built_in::turn(angle_vel, torque, damping))
    }

    fn thrust(&self, vel: DVec2, angle: f64, accel: f64) -> Ruled<DVec2> {
        built_in::thrust(self, vel, angle, accel)
    }

    fn friction(&self, vel: DVec2, c: f64) -> Ruled<DVec2> {
        Ok(built_in::friction(vel, c))
    }

    fn drag(&self, vel: DVec2, k: f64) -> Ruled<DVec2> {
        Ok(built_in::drag(vel, k))
    }

    fn intersect(&self, p: DVec2, r1: f64, q: DVec2, r2: f64) -> Ruled<bool> {
        built_in::intersect(self, p, r1, q, r2)
    }

    fn split(&self, rock_vel: DVec2, shot_vel: DVec2) -> Ruled<[DVec2; 2]> {
        built_in::split(self, rock_vel, shot_vel)
    }

    fn points(&self, size: u8) -> Ruled<u32> {
        Ok(built_in::points(size))
    }
}

/// The rules with nothing standing in for any of them.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn;

impl Rules for BuiltIn {}
