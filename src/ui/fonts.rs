//! The fonts are built in, so that every machine shows the same page.

use std::sync::{Arc, LazyLock};

use egui::{FontData, FontDefinitions, FontFamily, FontId};
use include_dir::{Dir, include_dir};

pub static REGULAR: &[u8] = include_bytes!("fonts/Inter-Regular.otf");
static BOLD: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("bold".into()));
static ITALIC: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("italic".into()));

/// The faces of `KaTeX` that a school's formulas need.
static MATH: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/ui/fonts/katex");

fn math_faces() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    MATH.files().filter_map(|file| {
        let face = file.path().to_str()?.strip_prefix("KaTeX_")?.strip_suffix(".ttf")?;
        Some((face, file.contents()))
    })
}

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
    let known = math_faces().any(|(name, _)| name == face.as_str());
    let face = if known { face.as_str() } else { "Main-Regular" };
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
    for (face, bytes) in math_faces() {
        add(face, FontFamily::Name(face.into()), bytes);
    }
    fonts
}
