//! The words around the plots: titles, current values and the key.

use emath::{Align2, Pos2, Rect, pos2, vec2};

use super::{Font, Ink, Mark, Measure, Paint};
use crate::keys::Key;
use crate::quantity::{Role, number};
use crate::sim::chart::{Chart, Series};
use crate::sim::{Controls, Flights, Run, Timeline};

pub const ROW: f32 = 16.0;
/// For a value of six characters, with the gaps around it.
const VALUE_WIDTH: f32 = 58.0;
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
        self.marks.push(Mark::text(rect, text, font, ink));
    }

    fn reading(&mut self, gap: f32, text: impl Into<String>, ink: Ink) {
        self.text(gap, text, Font::READING, ink);
    }

    fn patch(&mut self, paint: Paint) {
        let rect = self.take(0.0, vec2(14.0, 12.0));
        self.marks.push(Mark::patch(rect, 0, paint));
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
        let runs = if detail == Detail::AllRuns { all } else { &all[..1] };
        for (index, series) in self.chart.curves.iter().enumerate() {
            let dashes = match index {
                _ if self.chart.curves.len() == 1 || detail == Detail::Bare => "",
                0 => "— ",
                _ => "- - ",
            };
            let label =
                if detail == Detail::Bare { series.label.clone() } else { series.long_label() };
            let ink = if all.len() > 1 { Ink::MUTED } else { Ink::Role(series.role) };
            row.reading(12.0, format!("{dashes}{label}"), ink);
            for (place, run) in runs.iter().enumerate() {
                let ink = if all.len() > 1 { Ink::of_run(place) } else { Ink::TEXT };
                row.reading(if place == 0 { 4.0 } else { 8.0 }, self.reading(series, run), ink);
            }
            if detail < Detail::Main
                && let Some(pinned) = self.timeline.pinned()
            {
                let value = self.reading(series, &pinned.runs[0]);
                row.reading(5.0, format!("({value})"), Ink::MUTED);
            }
        }
        row
    }

    fn title<'m>(&self, measure: Measure<'m>) -> Row<'m> {
        let mut row = Row::new(measure);
        row.text(0.0, &self.chart.title, Font::TITLE, Ink::Role(self.chart.role));
        row.text(4.0, &self.chart.unit, Font::SCALE, Ink::MUTED);
        row
    }

    /// In a narrow room the values go under the title. That does not depend on them, so the plot holds still.
    pub fn height(&self, width: f32, measure: Measure<'_>) -> f32 {
        let curves = self.chart.curves.iter();
        let readings: f32 =
            curves.map(|series| measure(&series.label, Font::READING).x + VALUE_WIDTH).sum();
        if self.title(measure).width + readings > width { 2.0 * ROW } else { ROW }
    }

    pub fn marks(&self, rect: Rect, measure: Measure<'_>) -> Vec<Mark> {
        let title = self.title(measure);
        let room =
            if rect.height() > ROW + 1.0 { rect.width() } else { rect.width() - title.width - 8.0 };
        let details = [Detail::AllRuns, Detail::MainAndPinned, Detail::Main];
        let fitting = details
            .into_iter()
            .map(|detail| self.readings(detail, measure))
            .find(|row| row.width <= room);
        let readings = fitting.unwrap_or_else(|| self.readings(Detail::Bare, measure));
        let left = rect.right_bottom() - vec2(readings.width, ROW / 2.0);
        [title.put(rect.left_top() + vec2(0.0, ROW / 2.0)), readings.put(left)].concat()
    }

    pub fn in_words(&self) -> String {
        let of_run = |run: &Run| {
            let value =
                |series: &Series| format!("{} {}", series.long_label(), self.reading(series, run));
            self.chart.curves.iter().map(value).collect::<Vec<_>>().join(", ")
        };
        let (Chart { title, unit, .. }, timeline) = (self.chart, self.timeline);
        let joint = if unit.is_empty() { "" } else { " in " };
        let mut parts = vec![format!("{title}{joint}{unit}: {}", of_run(timeline.main()))];
        let others = timeline.plan().variants.iter().zip(timeline.runs()).skip(1);
        parts.extend(others.map(|(variant, run)| format!("{}: {}", variant.label, of_run(run))));
        parts
            .extend(timeline.pinned().map(|pinned| format!("pinned: {}", of_run(&pinned.runs[0]))));
        parts.join(", and for ")
    }
}

/// Says which run is which, and what the shading means. It is cut from the bottom of `room`.
pub fn key(room: &mut Rect, timeline: &Timeline, measure: Measure<'_>) -> Vec<Mark> {
    let mut rows: Vec<Vec<Row<'_>>> = Vec::new();
    for entry in entries(timeline, measure) {
        let width = |row: &[Row<'_>]| row.iter().map(|each| each.width + KEY_GAP).sum::<f32>();
        match rows.last_mut() {
            Some(row) if width(row) + entry.width <= room.width() => row.push(entry),
            _ => rows.push(vec![entry]),
        }
    }
    let mut marks = Vec::new();
    for row in rows.into_iter().rev() {
        room.max.y -= ROW;
        let mut at = room.left_bottom() + vec2(0.0, ROW / 2.0);
        for entry in row {
            let width = entry.width;
            marks.extend(entry.put(at));
            at.x += width + KEY_GAP;
        }
    }
    marks
}

fn entries<'m>(timeline: &Timeline, measure: Measure<'m>) -> Vec<Row<'m>> {
    let (plan, mut entries) = (timeline.plan(), Vec::new());
    let mut add = |swatch: Option<Paint>, words: &str, ink: Ink| {
        let mut entry = Row::new(measure);
        swatch.into_iter().for_each(|paint| entry.patch(paint));
        entry.reading(4.0, words, ink);
        entries.push(entry);
    };
    if plan.variants.len() > 1 {
        for (index, variant) in plan.variants.iter().enumerate() {
            add(Some(Ink::of_run(index).into()), &variant.label, Ink::TEXT);
        }
    }
    let has_engine = plan.scene.controls != Controls::Paddles && plan.scene.controls.has(Key::UP);
    // The shading of a mere tap is too narrow to be seen.
    let is_scripted = plan.holds.iter().any(|hold| hold.key == Key::UP && hold.steps.len() > 2);
    if has_engine && (is_scripted || plan.flights == Flights::Unscripted || timeline.flown()) {
        let words = if plan.scene.program().is_some() { "while ↑ is held" } else { "engine on" };
        add(Some(Ink::Role(Role::Thrust).faded(0.2)), words, Ink::MUTED);
    }
    if let Some(pinned) = timeline.pinned() {
        add(None, "— (pinned)", Ink::MUTED);
        // The first few values that it had, where the sliders have moved since.
        let all = plan.scene.params.iter().zip(&pinned.values).zip(timeline.values());
        for ((param, &then), _) in all.filter(|((_, then), now)| then != now).take(3) {
            add(None, &format!("{} = {}", param.label(), param.show(then)), Ink::MUTED);
        }
    }
    entries
}
