//! A shared set-up, which stands in for the learner's own without replacing it.

use super::Desk;
use crate::classroom::link;
use crate::classroom::sliders::Sliders;
use crate::quantity::Param;
use crate::sim::Plan;

#[derive(Debug)]
pub struct Loan {
    /// Of the lab or the preset.
    pub key: String,
    pub title: String,
    /// The place and the constants as they came, for a link.
    pub set_up: String,
    sliders: Sliders,
}

impl Loan {
    /// `place` is a lesson's id, or `game`.
    pub fn is_at(&self, place: &str) -> bool {
        self.key.split('/').next() == Some(place)
    }
}

impl Desk {
    pub fn loan(&self) -> Option<&Loan> {
        self.loan.as_ref()
    }

    /// Makes `values` stand in under `key`. There is no need if the learner has the same.
    pub fn borrow(
        &mut self,
        (key, title): (&str, &str),
        params: &[Param],
        values: &[f64],
        defaults: &[f64],
    ) {
        let mut sliders = Sliders::default();
        sliders.set(key, params, values, defaults);
        let differs = sliders.0.get(key) != self.workbook.sliders.0.get(key);
        self.loan = differs.then(|| Loan {
            key: key.to_owned(),
            title: title.to_owned(),
            set_up: link::set_up(key, params, values, defaults),
            sliders,
        });
    }

    /// With `keep`, the set-up as it now stands becomes the learner's own.
    pub fn end_loan(&mut self, keep: bool) {
        if let Some(loan) = self.loan.take().filter(|_| keep) {
            let own = &mut self.edit().sliders.0;
            own.remove(&loan.key);
            own.extend(loan.sliders.0);
        }
    }

    /// The changed constants that hold under `key`, by name.
    pub fn sliders(&self, key: &str, params: &[Param]) -> Vec<(&'static str, f64)> {
        let loan = self.loan.as_ref().filter(|loan| loan.key == key);
        loan.map_or(&self.workbook.sliders, |loan| &loan.sliders).get(key, params)
    }

    /// Keeps those of `values` that differ from the plan's.
    pub fn set_sliders(&mut self, key: &str, plan: &Plan, values: &[f64]) {
        let sliders = match &mut self.loan {
            Some(loan) if loan.key == key => &mut loan.sliders,
            _ => &mut self.edit().sliders,
        };
        sliders.set(key, plan.scene.info().params, values, &plan.values);
    }
}
