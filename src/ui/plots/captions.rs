//! The words around the plots: titles, current values and the legend.

use std::sync::Arc;

use egui::accesskit::Role as Access;
use egui::{Galley, Rect, Ui, vec2};

use crate::game::Key;
use crate::quantity::{Role, number};
use crate::sim::chart::Chart;
use crate::sim::{Controls, Pinned, Timeline};
use crate::ui::fonts;
use crate::ui::theme::{CONTROL, SMALL, TINY, palette};
use crate::ui::widgets::{self, Line};

/// With `hidden`, the current values are kept back.
pub fn title(ui: &Ui, rect: Rect, chart: &Chart, timeline: &Timeline, hidden: bool) {
    let palette = palette(ui);
    let colour = palette.role(chart.role);
    let mut title = Line::default();
    title.add(0.0, &chart.title, fonts::bold(CONTROL - 0.5), colour);
    let title =
        title.add(4.0, &chart.unit, fonts::regular(TINY), palette.muted).fit(ui, rect.width(), 1);

    let reading = |curve: usize, run: usize| {
        let value = chart.curves[curve].value.eval(&timeline.runs()[run], timeline.tick());
        if hidden { "?".to_owned() } else { number::fixed(value, chart.decimals) }
    };
    let readings = |runs: usize, swatches: bool| {
        let mut line = Line::default();
        for (index, curve) in chart.curves.iter().enumerate() {
            let swatch = if !swatches {
                ""
            } else if index == 0 {
                "— "
            } else {
                "- - "
            };
            line.add(12.0, &format!("{swatch}{}", curve.label), fonts::regular(SMALL), colour);
            for run in 0..runs {
                let role = if runs > 1 { chart.role } else { Role::Plain };
                line.add(
                    if run == 0 { 4.0 } else { 8.0 },
                    &reading(index, run),
                    fonts::regular(SMALL),
                    palette.run(run, role),
                );
            }
        }
        line.fit(ui, f32::INFINITY, 1)
    };
    let room = rect.width() - title.size().x - 8.0;
    let paired = chart.curves.len() > 1;
    let fitting = [(timeline.runs().len(), paired), (1, paired)]
        .into_iter()
        .map(|(runs, swatches)| readings(runs, swatches));
    let readings = fitting
        .into_iter()
        .find(|line| line.size().x <= room)
        .unwrap_or_else(|| readings(1, false));

    ui.painter().galley(rect.left_center() - vec2(0.0, title.size().y / 2.0), title, colour);
    ui.painter().galley(rect.right_center() - readings.size() * vec2(1.0, 0.5), readings, colour);
    widgets::name(ui, rect, &chart.title, Access::Label, || {
        let values = chart
            .curves
            .iter()
            .enumerate()
            .map(|(index, curve)| format!("{} {}", curve.label, reading(index, 0)));
        format!("{} in {}: {}", chart.title, chart.unit, values.collect::<Vec<_>>().join(", "))
    });
}

/// Says which run is which, and what the shading means. `None` if there is nothing to explain.
pub fn legend(ui: &Ui, width: f32, timeline: &Timeline) -> Option<Arc<Galley>> {
    let (palette, plan) = (palette(ui), timeline.plan());
    let mut line = Line::default();
    let font = fonts::regular(SMALL);
    for (index, variant) in plan.variants.iter().enumerate().filter(|_| plan.variants.len() > 1) {
        for (gap, role) in [(12.0, Role::Position), (0.0, Role::Velocity), (0.0, Role::Speed)] {
            line.add_swatch(gap, 2, palette.run(index, role), font.clone());
        }
        line.add(4.0, &variant.label, font.clone(), palette.ink);
    }
    let burns = plan.holds.iter().any(|hold| hold.key == Key::Up);
    if burns
        || plan.ticks == 0
        || (timeline.flown() && plan.scene.info().controls != Controls::Paddles)
    {
        line.add_swatch(12.0, 4, palette.role(Role::Thrust).gamma_multiply(0.2), font.clone());
        line.add(4.0, "engine\u{a0}on", font.clone(), palette.muted);
    }
    if let Some(pinned) = timeline.pinned() {
        line.add(
            12.0,
            &format!("—\u{a0}pinned{}", differences(pinned, timeline)),
            font,
            palette.muted,
        );
    }
    Some(line.fit(ui, width, 2)).filter(|galley| !galley.is_empty())
}

/// The values that the pinned run had, where the sliders have moved since.
fn differences(pinned: &Pinned, timeline: &Timeline) -> String {
    let params = timeline.plan().scene.info().params.iter();
    let changed =
        params.zip(&pinned.values).zip(timeline.values()).filter(|((_, then), now)| then != now);
    let changed: Vec<String> = changed
        .map(|((param, &then), _)| format!("{} = {}", param.label, param.show(then)))
        .collect();
    if changed.is_empty() { String::new() } else { format!(": {}", changed.join(", ")) }
}
