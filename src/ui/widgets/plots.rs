//! A stack of plots in the window: `egui_plot` paints each, and the pointer scrubs or sketches.

use egui::accesskit::Role;
use egui::{CursorIcon, Rect, Response, Sense, Ui, vec2};
use egui_plot::{HLine, Line, LineStyle, Plot, PlotBounds, PlotUi, Points, Polygon, Span, VLine};

use crate::figure::{Item, Panel, PlotMemory, Plots, Stroke, time_area};
use crate::sim::chart::Axis;
use crate::sim::{Command, Timeline};
use crate::ui::input::{pointer, touch};
use crate::ui::theme::{Palette, palette};
use crate::ui::widgets;
use crate::ui::widgets::painter;

/// A curve that runs along the end of its axis is not cut in half.
const OVERHANG: f32 = 4.0;

#[derive(Default)]
pub struct PlotsView {
    pub memory: PlotMemory,
    /// Where the plot that is sketched on was last painted, from the corner of them all.
    sketched: Option<Rect>,
}

impl PlotsView {
    /// Dragging across the plots scrubs.
    pub fn scrub(&mut self, ui: &Ui, room: Rect, timeline: &Timeline) -> Option<Command> {
        let (area, ticks) = (time_area(room), self.memory.ticks(timeline));
        let response =
            ui.interact(area, ui.make_persistent_id("scrub"), Sense::CLICK | Sense::DRAG);
        let response = response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        let pointer = touch::sideways_pointer(ui, &response)?;
        let ticks = *ticks.start() as f32..=*ticks.end() as f32;
        let tick = egui::remap_clamp(pointer.x, area.x_range(), ticks);
        Some(Command::Seek(tick.round() as usize))
    }

    /// The plot that is sketched on, and where the pointer is on it, as `[tick, height]`, while it is down.
    pub fn pen(
        &mut self,
        ui: &Ui,
        room: Rect,
        axis: Axis,
        timeline: &Timeline,
    ) -> Option<(Response, Option<[f64; 2]>)> {
        let area = self.sketched?.translate(room.min.to_vec2());
        let ticks = self.memory.ticks(timeline);
        let response = ui.interact(area.expand(8.0), ui.make_persistent_id("pen"), Sense::drag());
        let response = response.on_hover_and_drag_cursor(CursorIcon::Crosshair);
        let pen = pointer::holding(ui, &response).map(|pointer| {
            let share = (area.clamp(pointer) - area.min) / area.size();
            let tick = egui::lerp(*ticks.start() as f64..=*ticks.end() as f64, f64::from(share.x));
            [tick, egui::lerp(axis.max..=axis.min, f64::from(share.y))]
        });
        Some((response, pen))
    }

    pub fn paint(&mut self, ui: &mut Ui, room: Rect, plots: &Plots<'_>) {
        let figure = plots.lay_out(room, &mut self.memory, &painter::measure(ui));
        for panel in &figure.panels {
            paint_panel(ui, panel);
            if plots.sketch_axis(panel.index).is_some() {
                self.sketched = Some(panel.area.translate(-room.min.to_vec2()));
            }
        }
        painter::paint(ui, room.expand(OVERHANG), palette(ui), figure.marks);
        for (index, (rect, words)) in figure.captions.into_iter().enumerate() {
            widgets::name(ui, rect, ("caption", index), Role::Label, || words.clone());
        }
    }
}

fn paint_panel(ui: &mut Ui, Panel { index, area, ticks, axis, items }: &Panel) {
    let (start, end) = (*ticks.start() as f64, *ticks.end() as f64);
    let spare_x = (end - start) * f64::from(OVERHANG / area.width());
    let spare_y = (axis.max - axis.min) * f64::from(OVERHANG / area.height());
    let least = [start - spare_x, axis.min - spare_y];
    let most = [end + spare_x, axis.max + spare_y];
    let (rect, palette) = (area.expand(OVERHANG), palette(ui));
    let plot = Plot::new("plot")
        .min_size(vec2(1.0, 1.0))
        .width(rect.width())
        .height(rect.height())
        .sense(Sense::hover())
        .show_axes(false)
        .show_grid(false)
        .show_background(false)
        .show_x(false)
        .show_y(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false);
    plot.show(&mut widgets::part(ui, ("plot", index), rect), |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max(least, most));
        items.iter().for_each(|item| add(plot, item, palette));
    });
}

fn add(plot: &mut PlotUi<'_>, item: &Item, palette: &Palette) {
    let style = |stroke: Stroke| {
        if stroke.dashed { LineStyle::Dashed { length: 5.0 } } else { LineStyle::Solid }
    };
    match *item {
        Item::Span { ticks: [from, to], paint, outline } => {
            let outline = outline.map_or(egui::Stroke::NONE, |stroke| palette.stroke(stroke));
            plot.span(Span::new("", from..=to).fill(palette.paint(paint)).border(outline));
        }
        Item::Band { corners, paint } => {
            let colour = palette.paint(paint);
            plot.polygon(
                Polygon::new("", corners.to_vec()).fill_color(colour).stroke((0.0, colour)),
            );
        }
        Item::Level { height, stroke } => {
            plot.hline(HLine::new("", height).stroke(palette.stroke(stroke)).style(style(stroke)));
        }
        Item::Cursor { tick, stroke } => {
            plot.vline(VLine::new("", tick).stroke(palette.stroke(stroke)))
        }
        Item::Curve { ref points, stroke } => {
            let line = Line::new("", points.clone()).allow_band(false);
            plot.line(line.stroke(palette.stroke(stroke)).style(style(stroke)));
        }
        Item::Area { ref points, paint } => {
            let line = Line::new("", points.clone()).color(palette.paint(paint.ink.into()));
            plot.line(line.width(0.0).fill(0.0).fill_alpha(paint.opacity));
        }
        Item::Dots { ref points, radius, paint } => {
            plot.points(Points::new("", points.clone()).color(palette.paint(paint)).radius(radius));
        }
    }
}
