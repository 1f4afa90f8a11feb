//! TeX to positioned glyphs and rules. `\velocity{v}`, and likewise for every role, colours `v`.

use glam::{DVec2, dvec2};
use ratex_font::{FontId, katex_ttf_glyph_char};
use ratex_layout::LayoutOptions;
use ratex_types::color::Color;
use ratex_types::display_item::DisplayItem;
use ratex_types::path_command::PathCommand;

use crate::quantity::Role;

const MAX_LENGTH: usize = 4096;
const MAX_EMS: f64 = 200.0;

/// A typeset formula. Lengths are in ems, from its top left corner.
#[derive(Clone, Debug, Default)]
pub struct Typeset {
    pub marks: Vec<(Mark, Role)>,
    pub size: DVec2,
    pub baseline: f64,
}

#[derive(Clone, Debug)]
pub enum Mark {
    /// `at` is the left end of its baseline.
    Glyph {
        at: DVec2,
        scale: f64,
        font: FontId,
        glyph: char,
    },
    /// Of an arrow, an accent or a bar. They are filled, and may be concave.
    Outlines(Vec<Vec<DVec2>>),
    Rule {
        min: DVec2,
        size: DVec2,
    },
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum BadTex {
    #[error("a formula is longer than {MAX_LENGTH} bytes")]
    TooLong,
    #[error("in the formula `{tex}`: {why}")]
    In { tex: String, why: Unset },
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Unset {
    #[error("{0}")]
    Malformed(String),
    #[error("it is too large to show")]
    TooLarge,
}

/// Sets `tex` on a line of its own if `display`, and otherwise compactly, to sit in a sentence.
pub fn typeset(tex: &str, display: bool) -> Result<Typeset, BadTex> {
    if tex.len() > MAX_LENGTH {
        return Err(BadTex::TooLong);
    }
    lay_out(tex, display).map_err(|why| BadTex::In { tex: tex.to_owned(), why })
}

fn lay_out(tex: &str, display: bool) -> Result<Typeset, Unset> {
    // A role travels through the layout as the blue part of a colour.
    let mut source = format!("{}{tex}", if display { "" } else { "\\textstyle " });
    for (name, role) in Role::NAMED {
        source = source
            .replace(&format!("\\{name}{{"), &format!("\\textcolor{{#0000{:02x}}}{{", role as u8));
    }
    let nodes = ratex_parser::parse(&source).map_err(|error| Unset::Malformed(error.message))?;
    let layout = ratex_layout::layout(&nodes, &LayoutOptions::default());
    ratex_layout::validate_layout(&layout).map_err(Unset::Malformed)?;
    let list = ratex_layout::to_display_list(&layout);
    if !((0.0..=MAX_EMS).contains(&list.width) && (0.0..=MAX_EMS).contains(&list.total_height())) {
        return Err(Unset::TooLarge);
    }
    Ok(Typeset {
        size: dvec2(list.width, list.total_height()),
        baseline: list.height,
        marks: list.items.iter().map(mark).collect(),
    })
}

fn mark(item: &DisplayItem) -> (Mark, Role) {
    let role = |color: &Color| {
        Role::NAMED.get((color.b * 255.0).round() as usize).map_or(Role::Plain, |&(_, role)| role)
    };
    match item {
        DisplayItem::GlyphPath { x, y, scale, font, char_code, color } => {
            let font = FontId::parse(font).unwrap_or(FontId::MainRegular);
            let glyph = katex_ttf_glyph_char(font, *char_code);
            (Mark::Glyph { at: dvec2(*x, *y), scale: *scale, font, glyph }, role(color))
        }
        DisplayItem::Line { x, y, width, thickness, color, .. } => (
            Mark::Rule { min: dvec2(*x, y - thickness / 2.0), size: dvec2(*width, *thickness) },
            role(color),
        ),
        DisplayItem::Rect { x, y, width, height, color } => {
            (Mark::Rule { min: dvec2(*x, *y), size: dvec2(*width, *height) }, role(color))
        }
        DisplayItem::Path { x, y, commands, color, .. } => {
            (Mark::Outlines(outlines(dvec2(*x, *y), commands)), role(color))
        }
    }
}

/// With each curve as a few straight pieces.
fn outlines(origin: DVec2, commands: &[PathCommand]) -> Vec<Vec<DVec2>> {
    let mut outlines: Vec<Vec<DVec2>> = Vec::new();
    for command in commands {
        let controls = match *command {
            PathCommand::MoveTo { x, y } => {
                outlines.push(vec![origin + dvec2(x, y)]);
                continue;
            }
            PathCommand::LineTo { x, y } => vec![dvec2(x, y)],
            PathCommand::QuadTo { x1, y1, x, y } => vec![dvec2(x1, y1), dvec2(x, y)],
            PathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
                vec![dvec2(x1, y1), dvec2(x2, y2), dvec2(x, y)]
            }
            PathCommand::Close => continue,
        };
        let Some(outline) = outlines.last_mut() else { continue };
        let (from, pieces) = (outline[outline.len() - 1], if controls.len() == 1 { 1 } else { 4 });
        outline.extend((1..=pieces).map(|piece| {
            let mut points: Vec<DVec2> = [from]
                .into_iter()
                .chain(controls.iter().map(|&control| origin + control))
                .collect();
            while points.len() > 1 {
                points = points
                    .array_windows()
                    .map(|[a, b]| a.lerp(*b, f64::from(piece) / f64::from(pieces)))
                    .collect();
            }
            points[0]
        }));
    }
    outlines
}
