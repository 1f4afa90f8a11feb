//! The constants that hold in a lab or the game: the learner's own, or a set-up that a link has brought.

use serde_json::Value;

use super::work::Settings;
use super::{OpenWorkbook, WorkEvent, link};
use crate::game::Preset;
use crate::lesson::{Lab, Lesson};
use crate::quantity::Param;
use crate::sim::{Plan, SceneId, Timeline};

/// It stands in for the learner's own without replacing it.
#[derive(Debug)]
pub struct SharedSetup {
    /// Of the lab or the preset.
    pub key: String,
    /// A lesson's id, or `game`.
    pub place: String,
    pub title: String,
    /// The place and the constants as they came, for a link.
    pub link: String,
    /// As it came, it solves the lab's challenge.
    pub is_solution: bool,
    settings: Settings,
    as_it_came: Settings,
}

impl SharedSetup {
    pub fn of_lab(lesson: &Lesson, lab: &Lab, values: &[f64]) -> Self {
        let (key, params, end) = (lesson.key(&lab.id), &lab.plan.scene.params, lab.plan.ticks);
        Self {
            place: lesson.id.clone(),
            title: format!("“{}”", lab.title),
            link: link::set_up(&key, params, values, &lab.plan.values),
            is_solution: lab.challenge.as_ref().is_some_and(|challenge| {
                let run = &lab.plan.runs(values)[0];
                !run.is_waiting() && challenge.unmet(run, end, end).is_none()
            }),
            settings: changed(params, values, &lab.plan.values),
            as_it_came: changed(params, values, &lab.plan.values),
            key,
        }
    }

    pub fn of_game(preset: Preset, values: &[f64]) -> Self {
        let (key, params) = (link::game_key(preset), &SceneId::Game.info().params);
        Self {
            place: "game".to_owned(),
            title: format!("the {} game", preset.title()),
            link: link::set_up(&key, params, values, &preset.values()),
            is_solution: false,
            settings: changed(params, values, &preset.values()),
            as_it_came: Settings::new(),
            key,
        }
    }

    /// There is no need for one if the learner has the same.
    pub fn differs_from_own(&self, workbook: &OpenWorkbook) -> bool {
        self.settings != workbook.work().settings(&self.key)
    }

    /// As it now stands, it becomes the learner's own.
    pub fn keep(self, workbook: &mut OpenWorkbook) {
        workbook.record(WorkEvent::SlidersSet { key: &self.key, settings: &self.settings });
    }
}

/// Those of `values` that are not `usual`.
fn changed(params: &[Param], values: &[f64], usual: &[f64]) -> Settings {
    let all = params.iter().zip(values).zip(usual);
    let setting = |((param, &value), _): ((&Param, &f64), _)| {
        (param.name.to_string(), param.word(value).map_or(value.into(), Value::from))
    };
    all.filter(|((_, value), usual)| value != usual).map(setting).collect()
}

/// Those of one lab or preset.
pub struct Sliders<'a> {
    key: &'a str,
    workbook: &'a mut OpenWorkbook,
    shared: Option<&'a mut SharedSetup>,
}

impl<'a> Sliders<'a> {
    pub fn new(
        key: &'a str,
        workbook: &'a mut OpenWorkbook,
        shared: Option<&'a mut SharedSetup>,
    ) -> Self {
        Self { key, workbook, shared: shared.filter(|shared| shared.key == key) }
    }

    pub fn are_shared(&self) -> bool {
        self.shared.is_some()
    }

    fn settings(&self) -> Settings {
        match &self.shared {
            Some(shared) => shared.settings.clone(),
            None => self.workbook.work().settings(self.key),
        }
    }

    /// Those that have been changed and that `params` admit, by name.
    pub fn get<'p>(&self, params: &'p [Param]) -> Vec<(&'p str, f64)> {
        let settings = self.settings();
        let kept = |param: &'p Param| {
            let value = match settings.get(&*param.name)? {
                Value::String(word) => param.parse(word),
                number => param.admit(number.as_f64()?),
            };
            Some((&*param.name, value.ok()?))
        };
        params.iter().filter_map(kept).collect()
    }

    /// Keeps those of `values` that differ from the plan's.
    pub fn set(&mut self, plan: &Plan, values: &[f64]) {
        let (params, before) = (&plan.scene.params, self.settings());
        let mut settings = before.clone();
        settings.retain(|name, _| params.iter().all(|param| param.name != **name));
        settings.extend(changed(params, values, &plan.values));
        match &mut self.shared {
            Some(shared) => shared.settings = settings,
            None if settings == before => {}
            None => {
                self.workbook.record(WorkEvent::SlidersSet { key: self.key, settings: &settings })
            }
        }
    }

    /// Records the lab's challenge as solved if `timeline` has met its goals, unless a link brought the
    /// solution.
    pub fn judge_challenge(&mut self, lab: &Lab, timeline: &Timeline) {
        let Some(challenge) = &lab.challenge else { return };
        let is_whole = !timeline.is_stale() && timeline.main().has_begun();
        if !is_whole
            || self.workbook.work().has_solved(self.key)
            || challenge.unmet(timeline.main(), timeline.tick(), lab.plan.ticks).is_some()
        {
            return;
        }
        match &mut self.shared {
            Some(shared) if shared.is_solution => {}
            // A scene in Python cannot be tried until it is shown.
            Some(shared) if shared.settings == shared.as_it_came && !timeline.flown() => {
                shared.is_solution = true
            }
            _ => self.workbook.record(WorkEvent::Solved { key: self.key }),
        }
    }
}
