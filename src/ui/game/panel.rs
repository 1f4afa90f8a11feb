//! Beside the game: the ship's plots, and a slider for every constant.

use std::ops::Range;

use egui::accesskit::Role;
use egui::{Button, Rect, Response, Sense, Ui, WidgetInfo, vec2};

use super::Action;
use crate::classroom::game_session::Session;
use crate::figure::{Plots, least_height};
use crate::game::Constants;
use crate::lesson::{Course, Slider};
use crate::quantity::ParamSet as _;
use crate::sim::SceneId;
use crate::sim::chart::Chart;
use crate::ui::theme::{CONTROL_HEIGHT, palette};
use crate::ui::widgets::plots::PlotsView;
use crate::ui::widgets::slider::{self, Control};
use crate::ui::widgets::{self, CARD_PADDING, cut_top};

const GAP: f32 = 10.0;
const LEAST_SLIDERS_HEIGHT: f32 = 190.0;
const USUAL_SPEED: f64 = 6.0;

pub struct Panel {
    /// One for each of the constants.
    sliders: Vec<Slider>,
    group: usize,
    charts: Vec<Chart>,
    plots: PlotsView,
}

impl Default for Panel {
    fn default() -> Self {
        let slider = |(index, param): (usize, &crate::quantity::Param)| Slider {
            param: index,
            label: param.label().to_owned(),
            unit: param.unit.name.to_owned(),
            span: param.span,
        };
        Self {
            sliders: Constants::PARAMS.iter().enumerate().map(slider).collect(),
            group: 0,
            charts: Chart::of_motion(SceneId::Game.info(), &Chart::USUAL),
            plots: PlotsView::default(),
        }
    }
}

/// The constants of one of [`Constants::GROUPS`].
fn members(group: usize) -> Range<usize> {
    let start = |group: usize| {
        let first = Constants::GROUPS.get(group).map(|&(_, first)| first);
        let index = Constants::PARAMS.iter().position(|param| Some(&*param.name) == first);
        index.unwrap_or(Constants::PARAMS.len())
    };
    start(group)..start(group + 1)
}

impl Panel {
    pub fn forget_axes(&mut self) {
        self.plots = PlotsView::default();
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        mut rect: Rect,
        session: &Session,
        course: &Course,
    ) -> Vec<Action> {
        let timeline = &session.timeline;
        // Axes that start out roomy seldom have to jump.
        let spans = [
            vec![session.constants().size().max_element()],
            vec![-USUAL_SPEED, USUAL_SPEED],
            vec![USUAL_SPEED],
        ];
        self.charts.iter_mut().zip(spans).for_each(|(chart, spans)| chart.spans = spans);
        let mut actions = Vec::new();
        // In a low window, the first plots give way to the sliders.
        let height = |count: usize| least_height(count) + 2.0 * CARD_PADDING;
        let fits = |&count: &usize| rect.height() - height(count) > LEAST_SLIDERS_HEIGHT;
        if let Some(count) = (1..=self.charts.len()).rfind(fits) {
            let height = height(count).max(0.52 * rect.height());
            let room = widgets::card(ui, cut_top(&mut rect, height, GAP));
            actions.extend(self.plots.scrub(ui, room, timeline).map(Action::Timeline));
            let charts = &self.charts[self.charts.len() - count..];
            self.plots.paint(ui, room, &Plots::new(charts, timeline, None));
        }

        let room = widgets::card(ui, rect).expand(3.0);
        let ui = &mut widgets::part(ui, "constants", room.with_max_x(room.right() + 8.0));
        ui.spacing_mut().item_spacing = vec2(3.0, 4.0);
        actions.extend(self.groups(ui, session));
        let sliders = &self.sliders[members(self.group)];
        let name_width = slider::name_width(ui, sliders);
        widgets::scroll(self.group).show(ui, |ui| {
            crate::ui::input::focus::followed(ui, |ui| {
                for slider in sliders {
                    let (_, rect) =
                        ui.allocate_space(vec2(ui.available_width() - 6.0, CONTROL_HEIGHT));
                    let (param, index) = (&Constants::PARAMS[slider.param], slider.param);
                    if let Some((lesson, _)) = course.explaining(&param.name) {
                        let name = rect.with_max_x(rect.left() + slider::name_width(ui, [slider]));
                        if link(ui, name, slider, &course.lessons[lesson].title).clicked() {
                            actions.push(Action::Explain(&param.name));
                        }
                    }
                    let moved = Control::new(slider, timeline, name_width).show(ui, rect);
                    actions.extend(moved.map(|value| Action::Set(vec![(index, value)])));
                }
            })
        });
        actions
    }

    /// A tab for each group, marked if it has been changed, and a way back to the preset.
    fn groups(&mut self, ui: &mut Ui, session: &Session) -> Option<Action> {
        let (values, usual) = (session.timeline.values(), &session.timeline.plan().values);
        let is_reset = widgets::flow(ui, 3.0, |ui| {
            ui.spacing_mut().button_padding = vec2(6.0, 2.0);
            ui.spacing_mut().interact_size.y = 24.0;
            for (group, (title, _)) in Constants::GROUPS.into_iter().enumerate() {
                let tab = ui.selectable_label(group == self.group, title);
                if values[members(group)] != usual[members(group)] {
                    let corner = tab.rect.right_top() + vec2(-3.0, 4.0);
                    ui.painter().circle_filled(corner, 2.5, palette(ui).accent);
                }
                if tab.clicked() {
                    self.group = group;
                }
            }
            let reset = ui.add_enabled(session.is_changed(), Button::new("Reset all")).clicked();
            if ui.max_rect().width() > 330.0 {
                ui.weak("  A name opens its lesson");
            }
            reset
        });
        is_reset.then(|| Action::Set(usual.iter().copied().enumerate().collect()))
    }
}

/// Makes a slider's name a link.
fn link(ui: &Ui, rect: Rect, slider: &Slider, lesson: &str) -> Response {
    let response = ui.interact(rect, ui.make_persistent_id(("link", slider.param)), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Link, true, format!("Learn about {}", slider.label))
    });
    if response.hovered() {
        ui.painter().rect_filled(rect.expand2(vec2(3.0, 1.0)), 5, palette(ui).chosen);
    }
    widgets::pressable(ui, response, 5).on_hover_text(format!("Explained in the lesson {lesson}"))
}
