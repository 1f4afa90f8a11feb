//! The fonts are built in, so that every machine shows the same page.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use egui::{FontData, FontDefinitions, FontFamily, FontId};

pub static REGULAR: &[u8] = include_bytes!("fonts/Inter-Regular.otf");
static BOLD: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("bold".into()));
static ITALIC: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("italic".into()));

const MATH_FACES: [&str; 12] = [
    "Main-Regular",
    "Main-Bold",
    "Main-Italic",
    "Math-Italic",
    "Math-BoldItalic",
    "AMS-Regular",
    "SansSerif-Regular",
    "Typewriter-Regular",
    "Size1-Regular",
    "Size2-Regular",
    "Size3-Regular",
    "Size4-Regular",
];

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, BOLD.clone())
}

pub fn italic(size: f32) -> FontId {
    FontId::new(size, ITALIC.clone())
}

/// A face of a formula. The ornamental ones are set upright.
pub fn math(face: ratex_font::FontId, size: f32) -> FontId {
    let face =
        MATH_FACES.into_iter().find(|&known| known == face.as_str()).unwrap_or(MATH_FACES[0]);
    FontId::new(size, FontFamily::Name(face.into()))
}

pub fn definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let mut add = |name: &str, family: FontFamily, bytes: &'static [u8]| {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        let mut names = vec![name.to_owned(), "regular".to_owned()];
        names.dedup();
        fonts.families.insert(family, names);
    };
    add("regular", FontFamily::Proportional, REGULAR);
    add("bold", BOLD.clone(), include_bytes!("fonts/Inter-SemiBold.otf"));
    add("italic", ITALIC.clone(), include_bytes!("fonts/Inter-Italic.otf"));
    add("mono", FontFamily::Monospace, include_bytes!("fonts/JetBrainsMono-Regular.ttf"));
    for face in MATH_FACES {
        if let Some(Cow::Borrowed(bytes)) =
            ratex_katex_fonts::ttf_bytes(&format!("KaTeX_{face}.ttf"))
        {
            add(face, FontFamily::Name(face.into()), bytes);
        }
    }
    fonts
}
