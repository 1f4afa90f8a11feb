use emath::{Align2, Pos2, Rect, Vec2};

use crate::quantity::Role;
use crate::sim::program::drawing::Typeface;

/// The size of some text, as whatever paints the figure will set it.
pub type Measure<'a> = &'a dyn Fn(&str, Font) -> Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Role(Role),
    /// A program's own choice.
    Rgb([u8; 3]),
    Accent,
    /// The highlighter that a guess is drawn with.
    Marker,
    Grid,
    Border,
    Field,
    Card,
    Page,
}

impl Ink {
    pub const TEXT: Self = Self::Role(Role::Plain);
    pub const MUTED: Self = Self::Role(Role::Guide);
    pub const ALERT: Self = Self::Role(Role::Hit);

    /// That of the run at `index`, where a lab has several.
    pub fn of_run(index: usize) -> Self {
        match index {
            0 => Self::Role(Role::Position),
            1 => Self::TEXT,
            _ => Self::Role(Role::Distance),
        }
    }

    /// Those that have a colour in a theme, each with its name.
    pub fn named() -> impl Iterator<Item = (&'static str, Self)> {
        let others = [
            ("accent", Self::Accent),
            ("marker", Self::Marker),
            ("grid", Self::Grid),
            ("border", Self::Border),
            ("field", Self::Field),
            ("paper", Self::Card),
            ("page", Self::Page),
        ];
        Role::NAMED.into_iter().map(|(name, role)| (name, Self::Role(role))).chain(others)
    }

    pub fn name(self) -> &'static str {
        Self::named().find(|&(_, ink)| ink == self).map_or("own", |(name, _)| name)
    }

    pub const fn faded(self, opacity: f32) -> Paint {
        Paint { ink: self, opacity }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub ink: Ink,
    pub opacity: f32,
}

impl From<Ink> for Paint {
    fn from(ink: Ink) -> Self {
        ink.faded(1.0)
    }
}

impl Paint {
    #[must_use]
    pub fn faded(self, opacity: f32) -> Self {
        self.ink.faded(self.opacity * opacity)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub width: f32,
    pub paint: Paint,
    pub dashed: bool,
}

impl Stroke {
    pub fn new(width: f32, paint: impl Into<Paint>) -> Self {
        Self { width, paint: paint.into(), dashed: false }
    }

    #[must_use]
    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub size: f32,
    pub bold: bool,
    pub face: Typeface,
}

impl Font {
    pub const TITLE: Self = Self { size: 13.0, bold: true, face: Typeface::Sans };
    pub const LABEL: Self = Self { size: 12.5, bold: true, face: Typeface::Sans };
    pub const READING: Self = Self { size: 12.0, bold: false, face: Typeface::Sans };
    pub const SCALE: Self = Self { size: 11.0, bold: false, face: Typeface::Sans };
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Line {
        points: Vec<Pos2>,
        closed: bool,
        stroke: Stroke,
    },
    /// It is convex.
    Polygon {
        points: Vec<Pos2>,
        paint: Paint,
    },
    /// It may be concave.
    Region {
        points: Vec<Pos2>,
        paint: Paint,
    },
    Disc {
        centre: Pos2,
        radius: f32,
        paint: Paint,
    },
    Ring {
        centre: Pos2,
        radius: f32,
        stroke: Stroke,
    },
    Patch {
        rect: Rect,
        corner_radius: u8,
        paint: Paint,
    },
    /// It lies inside `rect`.
    Outline {
        rect: Rect,
        corner_radius: u8,
        stroke: Stroke,
    },
    Text {
        rect: Rect,
        text: String,
        font: Font,
        paint: Paint,
    },
}

impl Mark {
    pub fn line(points: impl Into<Vec<Pos2>>, stroke: Stroke) -> Self {
        Self::Line { points: points.into(), closed: false, stroke }
    }

    pub fn disc(centre: Pos2, radius: f32, paint: impl Into<Paint>) -> Self {
        Self::Disc { centre, radius, paint: paint.into() }
    }

    pub fn ring(centre: Pos2, radius: f32, stroke: Stroke) -> Self {
        Self::Ring { centre, radius, stroke }
    }

    pub fn patch(rect: Rect, corner_radius: u8, paint: impl Into<Paint>) -> Self {
        Self::Patch { rect, corner_radius, paint: paint.into() }
    }

    pub fn outline(rect: Rect, corner_radius: u8, stroke: Stroke) -> Self {
        Self::Outline { rect, corner_radius, stroke }
    }

    pub fn text(rect: Rect, text: impl Into<String>, font: Font, paint: impl Into<Paint>) -> Self {
        Self::Text { rect, text: text.into(), font, paint: paint.into() }
    }

    /// A number or a note on a scale.
    pub fn note(at: Pos2, anchor: Align2, text: String, measure: Measure<'_>) -> Self {
        let rect = anchor.anchor_size(at, measure(&text, Font::SCALE));
        Self::text(rect, text, Font::SCALE, Ink::MUTED)
    }
}
