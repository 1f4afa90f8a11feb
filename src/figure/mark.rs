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

    /// That of a lab's run at `index`. The first keeps each quantity's own.
    pub fn of_run(index: usize, role: Role) -> Self {
        match index {
            0 => Self::Role(role),
            1 => Self::TEXT,
            _ => Self::Role(Role::Distance),
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let others = [
            Self::Accent,
            Self::Marker,
            Self::Grid,
            Self::Border,
            Self::Field,
            Self::Card,
            Self::Page,
        ];
        Role::NAMED.into_iter().map(|(_, role)| Self::Role(role)).chain(others)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Role(role) => role.name(),
            Self::Rgb(_) => "own",
            Self::Accent => "accent",
            Self::Marker => "marker",
            Self::Grid => "grid",
            Self::Border => "border",
            Self::Field => "field",
            Self::Card => "paper",
            Self::Page => "page",
        }
    }

    pub fn faded(self, opacity: f32) -> Paint {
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

    /// A number or a note on a scale.
    pub fn note(at: Pos2, anchor: Align2, text: String, measure: Measure<'_>) -> Self {
        let rect = anchor.anchor_size(at, measure(&text, Font::SCALE));
        Self::Text { rect, text, font: Font::SCALE, paint: Ink::MUTED.into() }
    }
}
