//! What the name of a lesson's file says. Browsers and systems change it on the way to a learner.

use unicode_normalization::UnicodeNormalization as _;

/// `friction` for `07-friction.md`, and for `07-friction (1).md`.
pub fn id(file: &str) -> String {
    let (stem, _) = split_download(file);
    let numbered = stem
        .split_once(['-', '_', ' '])
        .filter(|(number, _)| number.starts_with(|c: char| c.is_ascii_digit()));
    slug(numbered.map_or(stem, |(_, id)| id))
}

/// The name without its extension, and how many times the file had been downloaded before.
pub fn split_download(file: &str) -> (&str, u32) {
    fn split(stem: &str) -> Option<(&str, u32)> {
        let (name, count) = stem.strip_suffix(')')?.rsplit_once('(')?;
        let count = count.parse().ok().filter(|&count| count < 100)?;
        Some((name.trim_end(), count))
    }

    let (mut stem, mut downloads) = (file.rsplit_once('.').map_or(file, |(stem, _)| stem), 0);
    while let Some((name, count)) = split(stem) {
        stem = name;
        downloads += count;
    }
    (stem, downloads)
}

/// By the number that it starts with, so that 9 comes before 10, and then by the rest.
pub fn order(file: &str) -> (u64, String) {
    let rest = file.trim_start_matches(|c: char| c.is_ascii_digit());
    (
        file[..file.len() - rest.len()].parse().unwrap_or(u64::MAX),
        rest.to_lowercase().nfc().collect(),
    )
}

/// Lower-case words joined by hyphens, fit for an id or a file name.
pub fn slug(text: &str) -> String {
    hyphenate(&text.nfc().collect::<String>())
}

/// Whether work kept under the lesson id `stored` was done on a file of the lesson `id` whose name had
/// been changed: by a copy or a second download, or by accents that macOS stores apart from their letters.
pub fn is_variant(stored: &str, id: &str) -> bool {
    let unnumbered = stored
        .rsplit_once('-')
        .filter(|(_, count)| *count == "copy" || count.parse::<u8>().is_ok());
    [id.to_owned(), hyphenate(&id.nfd().collect::<String>())]
        .iter()
        .any(|form| form == stored || unnumbered.is_some_and(|(name, _)| name == form))
}

fn hyphenate(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}
