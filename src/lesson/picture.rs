//! A picture in a lesson. It comes from the lesson's own folder, and from nowhere else.

use std::io;
use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::{Block, Lesson};

const KINDS: [(&str, &str); 4] =
    [("png", "image/png"), ("jpg", "image/jpeg"), ("jpeg", "image/jpeg"), ("svg", "image/svg+xml")];

#[derive(Debug)]
pub struct Picture {
    /// Below the lesson's folder.
    pub file: String,
    pub description: String,
    pub media_type: &'static str,
    /// Empty until [`Lesson::with_pictures`].
    pub bytes: Arc<[u8]>,
}

#[derive(Debug, thiserror::Error)]
pub enum BadPicture {
    #[error(
        "the picture `{0}` is not in the lesson's folder. Copy it there, and write just its name"
    )]
    Elsewhere(String),
    #[error("the picture `{0}` is not a PNG, JPEG or SVG file")]
    Kind(String),
    #[error("the picture `{0}` is larger than 2 MiB. Make it smaller")]
    TooLarge(String),
    #[error("the picture `{0}` is missing. It has to come with the lesson, in one folder or zip")]
    Missing(String),
}

pub fn media_type(file: &str) -> Option<&'static str> {
    let (_, extension) = file.rsplit_once('.')?;
    KINDS
        .into_iter()
        .find_map(|(known, kind)| known.eq_ignore_ascii_case(extension).then_some(kind))
}

impl Picture {
    pub const MAX_BYTES: usize = 2 << 20;

    pub(super) fn new(address: &str, description: String) -> Result<Self, BadPicture> {
        let file = percent_decode_str(address).decode_utf8_lossy().replace('\\', "/");
        let file = file.trim_start_matches("./").to_owned();
        if file.contains(':')
            || file.split('/').any(|part| part.is_empty() || part.starts_with('.'))
        {
            return Err(BadPicture::Elsewhere(address.chars().take(80).collect()));
        }
        let media_type = media_type(&file).ok_or_else(|| BadPicture::Kind(file.clone()))?;
        Ok(Self { file, description, media_type, bytes: Arc::default() })
    }
}

impl Lesson {
    /// `read` gives a file's bytes, by its name below the lesson's folder.
    #[must_use]
    pub fn with_pictures(mut self, read: impl Fn(&str) -> io::Result<Vec<u8>>) -> Self {
        for cell in &mut self.cells {
            let Block::Picture(picture) = &mut cell.block else { continue };
            match read(&picture.file) {
                Ok(bytes) if bytes.len() <= Picture::MAX_BYTES => picture.bytes = bytes.into(),
                Ok(_) => {
                    cell.block =
                        Block::Fault(BadPicture::TooLarge(picture.file.clone()).to_string())
                }
                Err(_) => {
                    cell.block = Block::Fault(BadPicture::Missing(picture.file.clone()).to_string())
                }
            }
        }
        self
    }

    pub fn pictures(&self) -> impl Iterator<Item = &Picture> {
        self.cells.iter().filter_map(|cell| {
            if let Block::Picture(picture) = &cell.block { Some(picture) } else { None }
        })
    }
}

/// The name under which a picture that was opened in the window is kept, in base64. A browser stores only text.
pub fn kept_name(file: &str) -> String {
    format!("{}.base64", super::slug(file.rsplit('/').next().unwrap_or_default()))
}
