use super::check::{Fault, Text, decimals, expression, fault_at};
use super::source;
use crate::keys::Key;
use crate::quantity::{Role, number};
use crate::sim::expr::{Expr, coloured};
use crate::sim::{Recording, SceneInfo};

/// A formula that is shown with the numbers of the current tick.
#[derive(Debug)]
pub struct Formula {
    pub tex: String,
    value: Expr,
    /// What the simulation must give for `value`, so that the formula can be held to it.
    equals: Option<Expr>,
    /// The numbers are filled in only on ticks where this is true.
    when: Option<Expr>,
    decimals: usize,
    verdicts: [String; 2],
}

impl Formula {
    pub(super) fn parse(source: &source::Formula, scene: &SceneInfo) -> Result<Self, Fault> {
        let optional =
            |text: &Option<Text>| text.as_ref().map(|text| expression(text, scene)).transpose();
        // Between double quotation marks, TOML turns the start of `\frac` into a form feed.
        if source.tex.get_ref().contains(char::is_control) {
            let advice = "put TeX on one line, between 'single' quotation marks";
            return Err(fault_at(&source.tex, advice));
        }
        let usual = || ["true", "false"].map(str::to_owned);
        Ok(Self {
            tex: source.tex.get_ref().clone(),
            value: expression(&source.value, scene)?,
            equals: optional(&source.equals)?,
            when: optional(&source.when)?,
            decimals: decimals(source.decimals.as_ref())?,
            verdicts: source.verdicts.clone().map_or_else(usual, |pair| pair.0),
        })
    }

    /// The first tick on which the simulation contradicts it, with its value and the simulation's.
    pub fn first_disagreement(&self, run: &Recording) -> Option<(usize, f64, f64)> {
        let equals = self.equals.as_ref()?;
        let ticks = run.ticks().filter(|&tick| self.applies(run, tick));
        let mut values =
            ticks.map(|tick| (tick, self.value.eval(run, tick), equals.eval(run, tick)));
        values.find(|&(_, value, truth)| value.is_finite() && !number::same(value, truth))
    }

    pub(super) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        [&self.value].into_iter().chain(&self.equals).chain(&self.when)
    }

    fn applies(&self, run: &Recording, tick: usize) -> bool {
        self.when.as_ref().is_none_or(|when| when.holds(run, tick))
    }

    /// The TeX that follows the formula at this tick, and a remark such as a test's verdict.
    pub fn filled_in(&self, run: &Recording, tick: usize) -> Option<(String, &str)> {
        let worked =
            self.value.worked(run, tick, self.decimals).filter(|_| self.applies(run, tick))?;
        if self.value.is_test() {
            let verdict = &self.verdicts[usize::from(worked.value == 0.0)];
            return Some((format!("\\qquad {}", worked.tex), verdict));
        }
        let role = self.equals.as_ref().map_or(Role::Plain, |equals| equals.role(run.scene()));
        let steps =
            if worked.tex.is_empty() { String::new() } else { format!("\\;=\\; {}", worked.tex) };
        let has_thrust = self.value.leaves().contains(&&Expr::Key(Key::UP));
        let remark = if has_thrust && !run.burning(tick) { "engine off" } else { "" };
        let sign = if worked.exact { "=" } else { "\\approx" };
        Some((format!("{{}}{steps} \\;{sign}\\; {}", coloured(role, &worked.result)), remark))
    }
}
