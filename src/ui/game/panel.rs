//! Beside the game: the ship's plots, and sliders for its constants.

use egui::{Rect, RichText, ScrollArea, Ui, UiBuilder, vec2};

use super::{Action, Stage};
use crate::lesson::Slider;
use crate::sim::chart::Chart;
use crate::sim::{Command, SceneId, Timeline};
use crate::ui::fonts;
use crate::ui::plots::{self, Plots};
use crate::ui::slider::{self, Control};
use crate::ui::theme::{CONTROL, CONTROL_HEIGHT};
use crate::ui::widgets::{self, CARD_PADDING, cut_bottom, cut_top};

const SLIDERS: [&str; 6] = ["thrust", "friction", "drag", "torque", "damping", "shot_speed"];
const GAP: f32 = 10.0;
const SLIDER_PITCH: f32 = CONTROL_HEIGHT + 5.0;

pub struct Panel {
    pub sliders: Vec<Slider>,
    charts: Vec<Chart>,
    plots: Plots,
}

impl Default for Panel {
    fn default() -> Self {
        let params = SceneId::Game.info().params.iter().enumerate();
        let sliders = params.filter(|(_, param)| SLIDERS.contains(&param.name));
        Self {
            sliders: sliders
                .map(|(index, param)| Slider {
                    param: index,
                    label: param.label.to_owned(),
                    unit: param.unit.to_owned(),
                    span: param.span,
                })
                .collect(),
            charts: Chart::standard(),
            plots: Plots::default(),
        }
    }
}

impl Panel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        mut rect: Rect,
        stage: Stage,
        timeline: &Timeline,
    ) -> Vec<Action> {
        let header = widgets::card(ui, cut_top(&mut rect, CONTROL_HEIGHT + 20.0, GAP));
        let mut actions = Vec::from_iter(buttons(ui, header.expand2(vec2(0.0, 4.0)), stage));

        let wanted = self.sliders.len() as f32 * SLIDER_PITCH + 2.0 * CARD_PADDING - 5.0;
        let spare =
            rect.height() - GAP - plots::least_height(self.charts.len()) - 2.0 * CARD_PADDING;
        let sliders = widgets::card(ui, cut_bottom(&mut rect, wanted.min(spare).max(90.0), GAP));
        let plots = widgets::card(ui, rect);
        actions.extend(self.plots.interact(ui, plots, timeline).map(Action::Timeline));
        self.plots.paint(ui, plots, &self.charts, timeline, &plots::Marks::default());

        let ui = &mut ui.new_child(
            UiBuilder::new().id_salt("sliders").max_rect(sliders.with_max_x(sliders.right() + 8.0)),
        );
        ui.spacing_mut().item_spacing.y = SLIDER_PITCH - CONTROL_HEIGHT;
        let name_width = slider::name_width(ui, &self.sliders);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for slider in &self.sliders {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width() - 4.0, CONTROL_HEIGHT));
                let param = &SceneId::Game.info().params[slider.param];
                let control = Control {
                    slider,
                    param,
                    value: timeline.values()[slider.param],
                    default: param.default,
                    name_width,
                };
                let moved = control
                    .show(ui, rect)
                    .map(|value| Command::SetFromNow(vec![(slider.param, value)]));
                actions.extend(moved.map(Action::Timeline));
            }
        });
        actions
    }
}

fn buttons(ui: &mut Ui, rect: Rect, stage: Stage) -> Option<Action> {
    widgets::row(ui, "preset", rect)
        .label(RichText::new("Classroom").font(fonts::bold(CONTROL + 1.0)));
    let ui = &mut widgets::row_from_right(ui, "buttons", rect);
    let new_game = ui.add_enabled(stage != Stage::Ready, egui::Button::new("New game")).clicked();
    let pause = ui.add_enabled(stage == Stage::Playing, egui::Button::new("Pause")).clicked();
    new_game.then_some(Action::NewGame).or(pause.then_some(Action::Timeline(Command::Pause)))
}
