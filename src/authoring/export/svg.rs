//! A figure's marks, as SVG. An ink is a class, which the page's style gives a colour.

use emath::{Pos2, Rect, Vec2, vec2};
use maud::{Markup, html};

use crate::figure::{Font, Ink, Mark, Paint, Stroke};
use crate::quantity::number;
use crate::sim::program::drawing::Typeface;

/// The reader's font is not known, so this errs on the wide side.
pub fn measure(text: &str, font: Font) -> Vec2 {
    let ems = |c: char| if " .,:()iltfjr/".contains(c) { 0.36 } else { 0.62 };
    font.size * vec2(text.chars().map(ems).sum::<f32>() * if font.bold { 1.05 } else { 1.0 }, 1.2)
}

/// `colour` gives each ink's, as CSS.
pub fn style(colour: impl Fn(Ink) -> String) -> String {
    let inks = Ink::named().map(|(name, ink)| format!(".{name} {{ color: {} }}\n", colour(ink)));
    [include_str!("svg.css").to_owned()].into_iter().chain(inks).collect()
}

pub fn short(value: f32) -> f64 {
    number::round(f64::from(value.clamp(-1e5, 1e5)), 1)
}

fn list(points: &[Pos2]) -> String {
    points.iter().map(|at| format!("{},{}", short(at.x), short(at.y))).collect::<Vec<_>>().join(" ")
}

/// The attributes of a shape that is either filled or stroked.
struct Look {
    class: String,
    /// For a colour that has no class.
    style: Option<String>,
    width: Option<f64>,
    opacity: Option<f64>,
}

fn filled(paint: Paint) -> Look {
    let opacity = (paint.opacity < 1.0).then(|| number::round(paint.opacity.into(), 2));
    let style = match paint.ink {
        Ink::Rgb([r, g, b]) => Some(format!("color:#{r:02x}{g:02x}{b:02x}")),
        _ => None,
    };
    Look { class: format!("{} solid", paint.ink.name()), style, width: None, opacity }
}

fn stroked(stroke: Stroke) -> Look {
    let class =
        format!("{}{}", stroke.paint.ink.name(), if stroke.dashed { " dashed" } else { "" });
    Look { class, width: Some(short(stroke.width)), ..filled(stroke.paint) }
}

fn polygon(points: &[Pos2], look: &Look) -> Markup {
    html! { polygon points=(list(points)) class=(look.class) style=[&look.style] stroke-width=[look.width] opacity=[look.opacity] {} }
}

fn circle(centre: Pos2, radius: f32, look: &Look) -> Markup {
    html! {
        circle cx=(short(centre.x)) cy=(short(centre.y)) r=(short(radius))
            class=(look.class) style=[&look.style] stroke-width=[look.width] opacity=[look.opacity] {}
    }
}

fn rectangle(rect: Rect, corner_radius: u8, look: &Look) -> Markup {
    html! {
        rect x=(short(rect.left())) y=(short(rect.top())) width=(short(rect.width())) height=(short(rect.height()))
            rx=(corner_radius) class=(look.class) style=[&look.style] stroke-width=[look.width] opacity=[look.opacity] {}
    }
}

pub fn mark(mark: &Mark) -> Markup {
    match *mark {
        Mark::Line { ref points, closed: true, stroke } => polygon(points, &stroked(stroke)),
        Mark::Line { ref points, stroke, .. } => {
            let look = stroked(stroke);
            html! { polyline points=(list(points)) class=(look.class) style=[&look.style] stroke-width=[look.width] opacity=[look.opacity] {} }
        }
        Mark::Polygon { ref points, paint } | Mark::Region { ref points, paint } => {
            polygon(points, &filled(paint))
        }
        Mark::Disc { centre, radius, paint } => circle(centre, radius, &filled(paint)),
        Mark::Ring { centre, radius, stroke } => circle(centre, radius, &stroked(stroke)),
        Mark::Patch { rect, corner_radius, paint } => {
            rectangle(rect, corner_radius, &filled(paint))
        }
        Mark::Outline { rect, corner_radius, stroke } => {
            rectangle(rect.shrink(stroke.width / 2.0), corner_radius, &stroked(stroke))
        }
        Mark::Text { rect, ref text, font, paint } => {
            let family = match font.face {
                Typeface::Sans => None,
                Typeface::Serif => Some("serif"),
                Typeface::Mono => Some("monospace"),
            };
            let Look { style, opacity, .. } = filled(paint);
            // A program says where its text starts. A figure's own is centred on the room that was left for it.
            let is_centred = [Font::TITLE, Font::LABEL, Font::READING, Font::SCALE].contains(&font);
            let (x, class) =
                if is_centred { (rect.center().x, "") } else { (rect.left(), " from-start") };
            html! {
                text x=(short(x)) y=(short(rect.center().y)) font-size=(font.size) font-family=[family]
                    font-weight=[font.bold.then_some(600)] class={ (paint.ink.name()) (class) } style=[style] opacity=[opacity] { (text) }
            }
        }
    }
}
