//! The words around the plots: titles, current values and the key.

use emath::{Align2, Pos2, Rect, pos2, vec2};

use super::{Font, Ink, Mark, Measure, Paint};
use crate::keys::Key;
use crate::quantity::{Role, number};
use crate::sim::chart::{Chart, Series};
use crate::sim::{Controls, Flights, Pinned, Run, Timeline};

const KEY_ROW: f32 = 16.0;
const KEY_GAP: f32 = 12.0;

/// Words and patches of ink in a row. They are laid out from the point (0, 0), on their middle line.
struct Row<'a> {
    marks: Vec<Mark>,
    width: f32,
    measure: Measure<'a>,
}

impl<'a> Row<'a> {
    fn new(measure: Measure<'a>) -> Self {
        Self { marks: Vec::new(), width: 0.0, measure }
    }

    fn take(&mut self, gap: f32, size: emath::Vec2) -> Rect {
        let left = if self.marks.is_empty() { 0.0 } else { self.width + gap };
        self.width = left + size.x;
        Align2::LEFT_CENTER.anchor_size(pos2(left, 0.0), size)
    }

    fn text(&mut self, gap: f32, text: impl Into<String>, font: Font, ink: Ink) {
        let text = text.into();
        let rect = self.take(gap, (self.measure)(&text, font));
        self.marks.push(Mark::Text { rect, text, font, paint: ink.into() });
    }

    fn patch(&mut self, width: f32, paint: Paint) {
        let rect = self.take(0.0, vec2(width, 12.0));
        self.marks.push(Mark::Patch { rect, corner_radius: 0, paint });
    }

    fn put(mut self, left_centre: Pos2) -> Vec<Mark> {
        for mark in &mut self.marks {
            if let Mark::Text { rect, .. } | Mark::Patch { rect, .. } = mark {
                *rect = rect.translate(left_centre.to_vec2());
            }
        }
        self.marks
    }
}

/// A plot's title, and its current values.
pub struct Caption<'a> {
    pub chart: &'a Chart,
    pub timeline: &'a Timeline,
    /// The values are kept back.
    pub is_hidden: bool,
}

/// How much of the values is shown, from the most to the least.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    AllRuns,
    MainAndPinned,
    Main,
    Bare,
    /// Only which curve is which.
    Names,
}

impl Caption<'_> {
    fn reading(&self, series: &Series, run: &Run) -> String {
        if self.is_hidden {
            return "?".to_owned();
        }
        let tick = self.timeline.tick();
        let tick = run.end(tick);
        let value = if tick <= run.last() { series.value.eval(run, tick) } else { f64::NAN };
        number::fixed(value, self.chart.decimals)
    }

    fn readings<'m>(&self, detail: Detail, measure: Measure<'m>) -> Row<'m> {
        let (mut row, all) = (Row::new(measure), self.timeline.runs());
        let runs = match detail {
            Detail::AllRuns => all,
            Detail::Names => &[],
            _ => &all[..1],
        };
        for (index, series) in self.chart.curves.iter().enumerate() {
            let dashes = match index {
                _ if self.chart.curves.len() == 1 || detail == Detail::Bare => "",
                0 => "— ",
                _ => "- - ",
            };
            let label =
                if detail >= Detail::Bare { series.label.clone() } else { series.long_label() };
            row.text(12.0, format!("{dashes}{label}"), Font::READING, Ink::Role(series.role));
            for (place, run) in runs.iter().enumerate() {
                let ink =
                    Ink::of_run(place, if runs.len() > 1 { series.role } else { Role::Plain });
                row.text(
                    if place == 0 { 4.0 } else { 8.0 },
                    self.reading(series, run),
                    Font::READING,
                    ink,
                );
            }
            if let Some(pinned) = self.timeline.pinned().filter(|_| detail < Detail::Main) {
                row.text(
                    5.0,
                    format!("({})", self.reading(series, &pinned.runs[0])),
                    Font::READING,
                    Ink::MUTED,
                );
            }
        }
        row
    }

    pub fn marks(&self, rect: Rect, measure: Measure<'_>) -> Vec<Mark> {
        let title = |unit: &str| {
            let mut title = Row::new(measure);
            title.text(0.0, &self.chart.title, Font::TITLE, Ink::Role(self.chart.role));
            title.text(4.0, unit, Font::SCALE, Ink::MUTED);
            title
        };
        let details =
            [Detail::AllRuns, Detail::MainAndPinned, Detail::Main, Detail::Bare, Detail::Names];
        let rows = |(unit, detail)| (title(unit), self.readings(detail, measure));
        let mut choices = details
            .map(|detail| (&*self.chart.unit, detail))
            .into_iter()
            .chain([("", Detail::Names)])
            .map(rows);
        let fitting =
            choices.find(|(title, readings)| title.width + 8.0 + readings.width <= rect.width());
        let (title, readings) =
            fitting.unwrap_or_else(|| (title(&self.chart.unit), Row::new(measure)));
        let left = rect.right_center() - vec2(readings.width, 0.0);
        [title.put(rect.left_center()), readings.put(left)].concat()
    }

    pub fn in_words(&self) -> String {
        let of_run = |run: &Run| {
            let values = self
                .chart
                .curves
                .iter()
                .map(|series| format!("{} {}", series.long_label(), self.reading(series, run)));
            values.collect::<Vec<_>>().join(", ")
        };
        let (Chart { title, unit, .. }, timeline) = (self.chart, self.timeline);
        let mut parts = vec![format!(
            "{title}{}{unit}: {}",
            if unit.is_empty() { "" } else { " in " },
            of_run(timeline.main())
        )];
        let others = timeline.plan().variants.iter().zip(timeline.runs()).skip(1);
        parts.extend(others.map(|(variant, run)| format!("{}: {}", variant.label, of_run(run))));
        parts
            .extend(timeline.pinned().map(|pinned| format!("pinned: {}", of_run(&pinned.runs[0]))));
        parts.join(", and for ")
    }
}

/// Says which run is which, and what the shading means. It is cut from the bottom of `room`.
pub fn key(
    room: &mut Rect,
    charts: &[Chart],
    timeline: &Timeline,
    measure: Measure<'_>,
) -> Vec<Mark> {
    let mut rows: Vec<Vec<Row<'_>>> = Vec::new();
    for entry in entries(charts, timeline, measure) {
        let width = |row: &[Row<'_>]| row.iter().map(|each| each.width + KEY_GAP).sum::<f32>();
        match rows.last_mut() {
            Some(row) if width(row) + entry.width <= room.width() => row.push(entry),
            _ => rows.push(vec![entry]),
        }
    }
    let mut marks = Vec::new();
    for row in rows.into_iter().rev() {
        room.max.y -= KEY_ROW;
        let mut at = room.left_bottom() + vec2(0.0, KEY_ROW / 2.0);
        for entry in row {
            let width = entry.width;
            marks.extend(entry.put(at));
            at.x += width + KEY_GAP;
        }
    }
    marks
}

fn entries<'m>(charts: &[Chart], timeline: &Timeline, measure: Measure<'m>) -> Vec<Row<'m>> {
    let (plan, mut entries) = (timeline.plan(), Vec::new());
    for (index, variant) in plan.variants.iter().enumerate().filter(|_| plan.variants.len() > 1) {
        let mut entry = Row::new(measure);
        for chart in charts {
            entry.patch(18.0 / charts.len() as f32, Ink::of_run(index, chart.role).into());
        }
        entry.text(4.0, &variant.label, Font::READING, Ink::TEXT);
        entries.push(entry);
    }
    let has_engine = match plan.scene.controls {
        Controls::Paddles => false,
        controls => plan.scene.program().is_none() || controls.has(Key::UP),
    };
    let is_scripted = plan.holds.iter().any(|hold| hold.key == Key::UP);
    let is_flown = plan.flights == Flights::Unscripted || timeline.flown();
    if has_engine && (is_scripted || is_flown) {
        let mut entry = Row::new(measure);
        entry.patch(14.0, Ink::Role(Role::Thrust).faded(0.2));
        entry.text(
            4.0,
            if plan.scene.program().is_some() { "↑ held" } else { "engine on" },
            Font::READING,
            Ink::MUTED,
        );
        entries.push(entry);
    }
    if let Some(pinned) = timeline.pinned() {
        for words in std::iter::once("— (pinned)".to_owned()).chain(differences(pinned, timeline))
        {
            let mut entry = Row::new(measure);
            entry.text(0.0, words, Font::READING, Ink::MUTED);
            entries.push(entry);
        }
    }
    entries
}

/// The first few values that the pinned run had, where the sliders have moved since.
fn differences(pinned: &Pinned, timeline: &Timeline) -> Vec<String> {
    let params = timeline.plan().scene.params.iter();
    let changed =
        params.zip(&pinned.values).zip(timeline.values()).filter(|((_, then), now)| then != now);
    changed
        .take(3)
        .map(|((param, &then), _)| format!("{} = {}", param.label(), param.show(then)))
        .collect()
}
