//! A lab as one picture: its field at one tick, beside its plots.

use glam::{DVec2, dvec2};
use maud::{Markup, html};

use crate::lesson::prediction::Kind;
use crate::lesson::{Lab, Prediction};
use crate::physics::BuiltIn;
use crate::quantity::{Role, number};
use crate::sim::Run;
use crate::sim::chart::{Axis, Chart, thinned, trace};
use crate::sim::shape::{Canvas, Pen, Shape, View};

const SIZE: DVec2 = dvec2(700.0, 280.0);
const WIDEST_FIELD: f64 = 380.0;
/// From the field to the plots, with room for their numbers.
const GUTTER: f64 = 50.0;
const LETTER: DVec2 = dvec2(6.2, 12.0);

/// With a `veil`, it shows only what the window does before that prediction is made.
pub fn draw(lab: &Lab, veil: Option<&Prediction>) -> Markup {
    let mut runs = lab.plan.runs(&lab.plan.values, &BuiltIn);
    if let Some(prediction) = veil {
        runs.iter_mut().for_each(|run| run.truncate(prediction.from, &BuiltIn));
    }
    let view = lab.view_of(&runs[0], runs[0].ticks(), veil.is_some());
    let view = View { handles: Vec::new(), ..view };
    let tick = match (veil, &lab.prediction) {
        (Some(prediction), _) => prediction.from,
        (None, Some(prediction)) => prediction.tick,
        (None, None) if lab.challenge.is_some() || !lab.view.handles.is_empty() => 0,
        (None, None) => lab.plan.ticks / 3,
    };
    let size = lab.plan.scene.info().field_size(&lab.plan.values);
    let whole = size + 2.0 * view.margin;
    let scale = (dvec2(WIDEST_FIELD, SIZE.y) / whole).min_element();
    let mut field = Field { scale, margin: view.margin, size: scale * whole, labels: Vec::new() };

    let charts = lab.charts.iter().enumerate().filter_map(|(index, chart)| {
        match veil.map(|asked| (asked, &asked.kind)) {
            Some((_, &Kind::Sketch { chart: easel, axis, .. })) if easel == index => {
                Some((chart, Some(axis)))
            }
            Some((asked, _)) if asked.from == 0 || asked.hide.contains(&chart.title) => None,
            _ => Some((chart, None)),
        }
    });
    let charts: Vec<_> = charts.collect();
    let (left, height) = (field.size.x + GUTTER, (SIZE.y - 14.0) / charts.len() as f64);
    let plots = charts
        .iter()
        .fold(String::new(), |words, (chart, _)| words + ", and a plot of " + &chart.title);
    let width = if charts.is_empty() { field.size.x } else { SIZE.x };
    html! {
        svg viewBox={ "0 0 " (short(width)) " " (SIZE.y) } width=(short(width)) role="img"
            aria-label={ (lab.title) ": the playfield at tick " (tick) (plots) } {
            svg width=(short(field.size.x)) height=(short(field.size.y)) { (field.draw(lab, &runs, tick, &view)) }
            @for (index, &(chart, axis)) in charts.iter().enumerate() {
                g transform={ "translate(" (point(dvec2(left, height * index as f64))) ")" } {
                    (plot(chart, axis, &runs, lab.plan.ticks, dvec2(SIZE.x - left - 4.0, height)))
                }
            }
            @if !charts.is_empty() {
                (text(dvec2(left, SIZE.y - 8.0), "0", "guide"))
                (text(SIZE - dvec2(4.0, 8.0), &format!("{} ticks", lab.plan.ticks), "guide end"))
            }
        }
    }
}

fn short(value: f64) -> f64 {
    number::round(value.clamp(-1e5, 1e5), 1)
}

fn point(at: DVec2) -> String {
    format!("{},{}", short(at.x), short(at.y))
}

fn points(all: impl IntoIterator<Item = DVec2>) -> String {
    all.into_iter().map(point).collect::<Vec<_>>().join(" ")
}

fn text(at: DVec2, words: &str, class: &str) -> Markup {
    html! { text x=(short(at.x)) y=(short(at.y)) class=(class) { (words) } }
}

fn line(through: impl IntoIterator<Item = DVec2>, class: &str) -> Markup {
    html! { polyline points=(points(through)) class=(class) {} }
}

fn class(pen: Pen) -> String {
    let traits = [(pen.dashed, " dashed"), (pen.thin, " thin"), (pen.opacity < 0.7, " faint")];
    traits
        .into_iter()
        .filter(|&(has, _)| has)
        .fold(pen.role.name().to_owned(), |class, (_, more)| class + more)
}

struct Field {
    scale: f64,
    margin: f64,
    size: DVec2,
    /// The centre and the size of each label so far.
    labels: Vec<(DVec2, DVec2)>,
}

impl Field {
    fn place(&self, at: DVec2) -> DVec2 {
        (at + self.margin) * self.scale
    }

    fn draw(&mut self, lab: &Lab, runs: &[Run], tick: usize, view: &View) -> Markup {
        let mut shapes = lab.scenery.clone();
        for (run, variant) in runs.iter().zip(&lab.plan.variants) {
            let dotted = run
                .ticks()
                .filter(|tick| lab.trail_ticks > 0 && tick.is_multiple_of(lab.trail_ticks));
            let mut canvas = Canvas::new(view, 0.0);
            dotted.for_each(|at| {
                canvas.dot(
                    run.position(at),
                    1.5,
                    Pen::faded(Role::Position, if at <= tick { 1.0 } else { 0.3 }),
                )
            });
            run.state_at(tick, &BuiltIn).draw(run.values_at(tick), &mut canvas);
            if !variant.label.is_empty() {
                canvas.label(
                    run.position(tick) - 12.0 / self.scale * DVec2::Y,
                    DVec2::NEG_Y,
                    &variant.label,
                    Role::Plain,
                );
            }
            for shape in canvas.shapes {
                if !shapes.contains(&shape) {
                    shapes.push(shape);
                }
            }
        }
        shapes.sort_by_key(|shape| matches!(shape, Shape::Label { .. }));
        let size = lab.plan.scene.info().field_size(&lab.plan.values);
        let step = number::round_up_to(&[1.0, 2.0, 5.0], 30.0 / self.scale).max(1.0);
        let marks = |length: f64| {
            (1..).map(move |index| f64::from(index) * step).take_while(move |&mark| mark < length)
        };
        html! {
            @for x in marks(size.x) {
                (line([0.0, size.y].map(|y| self.place(dvec2(x, y))), "grid"))
                (text(self.place(DVec2::splat(x)).with_y(8.0), &number::short(x, 0), "guide middle"))
            }
            @for y in marks(size.y) {
                (line([0.0, size.x].map(|x| self.place(dvec2(x, y))), "grid"))
                (text(self.place(DVec2::splat(y)).with_x(3.0), &number::short(y, 0), "guide"))
            }
            polygon.guide.thin points=(points([DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)].map(|corner| self.place(corner).max(DVec2::splat(0.5)).min(self.size - 0.5)))) {}
            @for shape in &shapes { (self.shape(shape)) }
        }
    }

    fn shape(&mut self, shape: &Shape) -> Markup {
        let placed = |all: &[DVec2]| points(all.iter().map(|&at| self.place(at)));
        let circle = |at: DVec2, radius: f64, class: String| {
            let at = self.place(at);
            html! { circle cx=(short(at.x)) cy=(short(at.y)) r=(short(radius)) class=(class) {} }
        };
        match shape {
            Shape::Path { points, closed: true, pen } => {
                html! { polygon points=(placed(points)) class=(class(*pen)) {} }
            }
            Shape::Path { points, pen, .. } => {
                html! { polyline points=(placed(points)) class=(class(*pen)) {} }
            }
            Shape::Area { points, role } => {
                html! { polygon points=(placed(points)) class={ (role.name()) " tinted area" } {} }
            }
            Shape::Circle { centre, radius, pen, tinted } => circle(
                *centre,
                radius * self.scale,
                class(*pen) + if *tinted { " tinted" } else { "" },
            ),
            Shape::Disc { centre, radius, role } => {
                circle(*centre, (radius * self.scale).max(1.5), format!("{} solid", role.name()))
            }
            Shape::Dot { at, radius, pen } => {
                circle(*at, f64::from(*radius), class(*pen) + " solid")
            }
            Shape::Arrow { from, to, pen } => {
                let [from, tip] = [from, to].map(|&end| self.place(end));
                let back = (from - tip).clamp_length_max(8.0);
                html! {
                    (line([from, tip + back], &class(*pen)))
                    polygon points=(points([tip, tip + back + 0.42 * back.perp(), tip + back - 0.42 * back.perp()])) class={ (pen.role.name()) " solid" } {}
                }
            }
            Shape::Label { at, away, text: words, role } => {
                let centre = self.free_place(self.place(*at), away.normalize_or_zero(), words);
                text(centre, words, &format!("{} middle label", role.name()))
            }
        }
    }

    /// Beside `at`, or as near above or below there as other labels allow.
    fn free_place(&mut self, at: DVec2, away: DVec2, words: &str) -> DVec2 {
        let size = LETTER * dvec2(words.chars().count() as f64, 1.0);
        let wanted = at + away * (6.0 + away.abs().dot(size / 2.0));
        let places = [0.0, 1.0, -1.0, 2.0, -2.0].map(|rows| {
            (wanted + rows * LETTER.with_x(0.0))
                .min(self.size - size / 2.0)
                .max(size / 2.0 + LETTER.with_x(2.0))
        });
        let free = |place: &DVec2| {
            self.labels.iter().all(|&(other, its_size)| {
                (other - *place).abs().cmpge((size + its_size) / 2.0).any()
            })
        };
        let place = places.into_iter().find(free).unwrap_or(places[0]);
        self.labels.push((place, size));
        place
    }
}

/// Its title is at the top of `size`, and its numbers hang out to the left.
fn plot(chart: &Chart, axis: Option<Axis>, runs: &[Run], ticks: usize, size: DVec2) -> Markup {
    let mut curves = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        for (place, series) in chart.curves.iter().enumerate() {
            let role = [series.role, Role::Plain, Role::Distance][index.min(2)];
            let pen = Pen { dashed: place > 0, thin: index > 0, ..role.into() };
            curves.extend(
                trace(&series.value, run, &(0..=ticks)).into_iter().map(|stretch| (stretch, pen)),
            );
        }
    }
    let heights = curves.iter().flat_map(|(stretch, _)| stretch).map(|&[_, y]| y);
    let (sketched, axis) = (axis.is_some(), axis.unwrap_or_else(|| Axis::around(heights, &[])));
    let (top, bottom) = (20.0, size.y - 7.0);
    let place = |[tick, y]: [f64; 2]| {
        dvec2(
            size.x * tick / ticks as f64,
            bottom + (top - bottom) * (y - axis.min) / (axis.max - axis.min),
        )
    };
    let mut marks =
        if sketched && size.y >= SIZE.y / 2.0 { axis.steps() } else { axis.marks().to_vec() };
    marks.sort_by(f64::total_cmp);
    marks.dedup();
    let key = chart
        .curves
        .iter()
        .zip(["—", "- -"].into_iter().cycle())
        .map(|(curve, dash)| format!("{dash} {}", curve.label));
    html! {
        (text(dvec2(0.0, 9.0), &format!("{} {}", chart.title, chart.unit), &format!("{} label", chart.role.name())))
        @if chart.curves.len() > 1 {
            (text(dvec2(size.x, 9.0), &key.collect::<Vec<_>>().join("  "), &format!("{} end", chart.role.name())))
        }
        @for mark in marks {
            (line([0.0, ticks as f64].map(|tick| place([tick, mark])), if mark == 0.0 { "guide thin" } else { "grid" }))
            (text(place([0.0, mark]) - 4.0 * DVec2::X, &number::short(mark, 3), "guide end"))
        }
        @for (stretch, pen) in &curves {
            (line(thinned(stretch, (axis.max - axis.min) / 400.0).into_iter().map(place), &class(*pen)))
        }
    }
}
