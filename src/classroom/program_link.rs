//! A whole program inside a link: its name, a line break and its code, deflated and in base64.

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};

use super::link::BadLink;
use crate::platform;
use crate::python::MAX_SOURCE_BYTES;

/// What comes before the program, in a link.
pub(super) const START: &str = "studio/";
const MOST_BYTES: usize = MAX_SOURCE_BYTES + 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SharedProgram {
    pub name: String,
    pub code: String,
}

impl SharedProgram {
    pub(super) fn packed(&self) -> String {
        let text = format!("{}\n{}", self.name, self.code);
        let packed = platform::read_at_most(
            ZlibEncoder::new(text.as_bytes(), Compression::best()),
            usize::MAX,
        );
        // A link that ended in a hyphen would lose it to some chat programs.
        format!("{START}{}/run", URL_SAFE_NO_PAD.encode(packed.unwrap_or_default()))
    }

    /// `text` is what follows [`START`].
    pub(super) fn unpack(text: &str) -> Result<Self, BadLink> {
        if text.len() > 2 * MOST_BYTES {
            return Err(BadLink::ProgramTooLong);
        }
        // Mail breaks a long link into lines.
        let text = text.replace(char::is_whitespace, "");
        let packed = text
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_')
            .next()
            .unwrap_or_default();
        let packed = URL_SAFE_NO_PAD.decode(packed).map_err(|_| BadLink::ProgramCutShort)?;
        let bytes = platform::read_at_most(ZlibDecoder::new(&packed[..]), MOST_BYTES + 1)
            .map_err(|_| BadLink::ProgramCutShort)?;
        let text = String::from_utf8_lossy(&bytes);
        let (name, code) = text.split_once('\n').unwrap_or(("", &text));
        if bytes.len() > MOST_BYTES || code.len() > MAX_SOURCE_BYTES {
            return Err(BadLink::ProgramTooLong);
        }
        Ok(Self { name: name.to_owned(), code: code.to_owned() })
    }
}
