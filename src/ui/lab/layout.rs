//! Where the parts of a lab go. Its height is known without running it.

use egui::{Rect, vec2};

use super::{formulas, header, tasks};
use crate::figure::least_height;
use crate::lesson::Lab;
use crate::lesson::prediction::Kind;
use crate::ui::theme::CONTROL_HEIGHT;
use crate::ui::widgets::transport;
use crate::ui::widgets::{CARD_PADDING, cut_bottom, cut_left, cut_top};

const GAP: f32 = 8.0;
const COLUMN_GAP: f32 = 18.0;
/// Narrower than this, the plots go under the field.
const SIDE_BY_SIDE: f32 = 580.0;
const SLIDER_WIDTH: f32 = 320.0;
/// A heading and two lines of prose stay in view above a lab, if the window has room for them.
const LEAD_IN: f32 = 128.0;

/// The lead-in gives way before the field and the plots get lower than this.
const COMFORTABLE_STAGE: f32 = 320.0;
/// Or before a plot has this much more than its least height. A lesson's title cannot give way, so
/// its opening lab does without, and keeps its tasks on the first screen.
const PLOT_COMFORT: f32 = 50.0;
const LEAST_STAGE: f32 = 160.0;
const LEAST_TO_SKETCH_ON: f32 = 230.0;

pub struct Layout {
    pub header: Rect,
    pub field: Rect,
    pub plots: Rect,
    pub transport: Rect,
    pub sliders: Vec<Rect>,
    pub formulas: Rect,
    pub tasks: Rect,
}

fn slider_columns(lab: &Lab, width: f32) -> usize {
    let fit = ((width + COLUMN_GAP) / (SLIDER_WIDTH + COLUMN_GAP)) as usize;
    let wanted = if lab.sliders.len().is_multiple_of(3) || lab.sliders.len() > 4 { 3 } else { 2 };
    fit.clamp(1, wanted)
}

fn slider_rows(lab: &Lab, width: f32) -> usize {
    lab.sliders.len().div_ceil(slider_columns(lab, width))
}

pub fn aspect(lab: &Lab) -> f32 {
    let [least, most] = lab.view.corners(lab.plan.field_size());
    let size = most - least;
    (size.x / size.y) as f32
}

/// The least height for this many of the lab's plots.
fn plots_height(lab: &Lab, plots: usize) -> f32 {
    let is_sketched =
        lab.prediction.as_ref().is_some_and(|asked| matches!(asked.kind, Kind::Sketch { .. }));
    least_height(plots).max(if is_sketched { LEAST_TO_SKETCH_ON } else { 0.0 })
}

/// The height of a lab's card with this many `plots`, on a page that is `width` wide and shows `viewport_height` at once.
pub fn height(lab: &Lab, plots: usize, width: f32, viewport_height: f32) -> f32 {
    let width = width - 2.0 * CARD_PADDING;
    let controls =
        transport::height(width) + GAP + slider_rows(lab, width) as f32 * (CONTROL_HEIGHT + GAP);
    let strip = |height: f32| if height > 0.0 { height + GAP } else { 0.0 };
    let below =
        strip(formulas::height(lab.formulas.len(), width)) + strip(tasks::height(lab, width));
    let chrome = 2.0 * CARD_PADDING + strip(header::height(lab, width)) + controls + below;
    let least = plots_height(lab, plots);
    let stage = if width < SIDE_BY_SIDE {
        (width / aspect(lab)).min(300.0) + GAP + least
    } else {
        let room = viewport_height - chrome - 2.0 * GAP;
        let tallest =
            if plots == 0 { width / aspect(lab) } else { f32::INFINITY }.min(0.45 * width);
        let comfort = if lab.opens_lesson { 0.0 } else { plots as f32 * PLOT_COMFORT };
        let comfortable = COMFORTABLE_STAGE.max(least + comfort);
        // On a screen that is too low for the whole card, the field and the plots get most of one to themselves.
        let room = if room < LEAST_STAGE { 0.75 * viewport_height } else { room };
        (room - LEAD_IN).max(room.min(comfortable)).min(tallest).max(least.max(LEAST_STAGE))
    };
    (chrome + stage).round()
}

impl Layout {
    pub fn bare(field: Rect, plots: Rect, transport: Rect) -> Self {
        let [header, formulas, tasks] = [Rect::NOTHING; 3];
        Self { header, field, plots, transport, sliders: Vec::new(), formulas, tasks }
    }

    /// Shares out the room inside a card.
    pub fn new(lab: &Lab, plots: usize, mut room: Rect) -> Self {
        let width = room.width();
        let header = cut_top(&mut room, header::height(lab, width), GAP);
        let mut cut = |height: f32| {
            if height > 0.0 { cut_bottom(&mut room, height, GAP) } else { Rect::NOTHING }
        };
        let tasks = cut(tasks::height(lab, width));
        let formulas = cut(formulas::height(lab.formulas.len(), width));

        let columns = slider_columns(lab, width);
        let pitch = vec2((width + COLUMN_GAP) / columns as f32, CONTROL_HEIGHT + GAP);
        let corner = cut_bottom(&mut room, slider_rows(lab, width) as f32 * pitch.y, 0.0).min
            + vec2(0.0, GAP);
        let slider = |index: usize| {
            let offset = pitch * vec2((index % columns) as f32, (index / columns) as f32);
            Rect::from_min_size(corner + offset, pitch - vec2(COLUMN_GAP, GAP))
        };
        let sliders = (0..lab.sliders.len()).map(slider).collect();
        let transport = cut_bottom(&mut room, transport::height(width), GAP);

        let field = if plots == 0 {
            std::mem::replace(&mut room, Rect::NOTHING)
        } else if width < SIDE_BY_SIDE {
            let height = room.height() - GAP - plots_height(lab, plots);
            cut_top(&mut room, height, GAP)
        } else {
            let width = (room.height() * aspect(lab)).min(0.56 * width).round();
            cut_left(&mut room, width, COLUMN_GAP)
        };
        Self { header, field, plots: room, transport, sliders, formulas, tasks }
    }
}
