//! What a program does on one tick that can be seen or heard, packed small since every tick is kept.

use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use crate::quantity::Role;

pub type Point = [f32; 2];

pub fn widened([x, y]: Point) -> DVec2 {
    dvec2(x.into(), y.into())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Colour {
    Role(Role),
    Rgba([u8; 4]),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Style {
    pub colour: Colour,
    pub fill: Option<Colour>,
    /// Of its lines. It is 0 for a shape with no outline.
    pub width: f32,
}

impl Default for Style {
    fn default() -> Self {
        Self { colour: Colour::Role(Role::Plain), fill: None, width: 2.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Typeface {
    #[default]
    Sans,
    Serif,
    Mono,
}

impl Typeface {
    /// Near enough for centring, where there is no font to ask.
    pub fn ems(self, text: &str) -> f32 {
        let ems = |c: char| match self {
            Self::Mono => 0.6,
            _ if " .,:;!'()iltfjr/".contains(c) => 0.33,
            _ if c.is_uppercase() || "mw".contains(c) => 0.74,
            Self::Serif => 0.5,
            Self::Sans => 0.58,
        };
        text.chars().map(ems).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sprite {
    Ship,
    BurningShip,
    Rock,
    Saucer,
    Shot,
    Explosion,
}

impl Sprite {
    /// Each with its usual radius.
    pub const NAMED: [(&str, Self, f32); 5] = [
        ("ship", Self::Ship, 18.0),
        ("rock", Self::Rock, 40.0),
        ("saucer", Self::Saucer, 22.0),
        ("shot", Self::Shot, 3.0),
        ("explosion", Self::Explosion, 30.0),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Noise {
    Shot,
    Explosion,
    /// It lasts for as long as every tick asks for it.
    Thrust,
    Bounce,
    Jump,
    Bonus,
}

impl Noise {
    pub const NAMED: [(&str, Self); 7] = [
        ("shot", Self::Shot),
        ("fire", Self::Shot),
        ("explosion", Self::Explosion),
        ("thrust", Self::Thrust),
        ("bounce", Self::Bounce),
        ("jump", Self::Jump),
        ("bonus", Self::Bonus),
    ];
}

/// What stands beside the field of a `simplegui` program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    Button(String),
    Label(String),
    Input { label: String, text: String },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Circle {
        centre: Point,
        radius: f32,
    },
    Rect {
        corner: Point,
        size: Point,
    },
    Path {
        points: Vec<Point>,
        closed: bool,
    },
    Arrow {
        from: Point,
        vector: Point,
        label: String,
    },
    /// `at` is the middle of its left end.
    Text {
        at: Point,
        size: f32,
        face: Typeface,
        text: String,
    },
    Sprite {
        sprite: Sprite,
        at: Point,
        angle: f32,
        radius: f32,
    },
    /// Small discs that are strewn over a rectangle, always in the same way.
    Specks {
        corner: Point,
        size: Point,
        radius: f32,
    },
    Background,
    Sound(Noise),
    Control(Control),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Drawn {
    /// Of the program, or 0 if no line of it is to thank.
    pub line: u16,
    pub style: Style,
    pub form: Form,
}

/// A line and a style hold until the next.
#[derive(Serialize, Deserialize)]
enum Entry<F> {
    Line(u16),
    Style(Style),
    Form(F),
}

/// Packs one tick.
#[derive(Default)]
pub struct Sheet {
    bytes: Vec<u8>,
    line: u16,
    style: Style,
}

impl Sheet {
    pub fn add(&mut self, line: u16, style: Style, form: &Form) {
        let line = (std::mem::replace(&mut self.line, line) != line).then_some(Entry::Line(line));
        let style =
            (std::mem::replace(&mut self.style, style) != style).then_some(Entry::Style(style));
        for entry in [line, style, Some(Entry::Form(form))].into_iter().flatten() {
            // Writing to a vector cannot fail.
            self.bytes =
                postcard::to_extend(&entry, std::mem::take(&mut self.bytes)).unwrap_or_default();
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

pub fn unpack(mut bytes: &[u8]) -> impl Iterator<Item = Drawn> {
    let (mut line, mut style) = (0, Style::default());
    std::iter::from_fn(move || {
        loop {
            let (entry, rest) = postcard::take_from_bytes(bytes).ok()?;
            bytes = rest;
            match entry {
                Entry::Line(next) => line = next,
                Entry::Style(next) => style = next,
                Entry::Form(form) => return Some(Drawn { line, style, form }),
            }
        }
    })
}

impl Form {
    /// The least and the greatest corner of a box around it, if it has a place.
    pub fn bounds(&self) -> Option<[DVec2; 2]> {
        let around = |points: &[Point]| {
            let points = || points.iter().copied().map(widened);
            Some([points().reduce(DVec2::min)?, points().reduce(DVec2::max)?])
        };
        match *self {
            Self::Circle { centre: [x, y], radius } | Self::Sprite { at: [x, y], radius, .. } => {
                around(&[[x - radius, y - radius], [x + radius, y + radius]])
            }
            Self::Rect { corner: [x, y], size: [across, down] }
            | Self::Arrow { from: [x, y], vector: [across, down], .. } => {
                around(&[[x, y], [x + across, y + down]])
            }
            Self::Path { ref points, .. } => around(points),
            Self::Text { at: [x, y], size, face, ref text } => {
                around(&[[x, y - size / 2.0], [x + size * face.ems(text), y + size / 2.0]])
            }
            Self::Specks { .. } | Self::Background | Self::Sound(_) | Self::Control(_) => None,
        }
    }

    /// Whether `point` is on it, or within `slack` of it.
    pub fn is_at(&self, point: DVec2, slack: f64) -> bool {
        let is_near = |from: DVec2, to: DVec2| {
            let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-12);
            point.distance(from.lerp(to, share.clamp(0.0, 1.0))) <= slack
        };
        match *self {
            Self::Circle { centre, radius } => {
                point.distance(widened(centre)) <= f64::from(radius) + slack
            }
            Self::Path { ref points, closed: false } => {
                points.array_windows().any(|&[from, to]| is_near(widened(from), widened(to)))
            }
            Self::Arrow { from, vector, .. } => {
                is_near(widened(from), widened(from) + widened(vector))
            }
            _ => self
                .bounds()
                .is_some_and(|[least, most]| point.distance(point.clamp(least, most)) <= slack),
        }
    }
}
