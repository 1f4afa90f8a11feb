//! Finds the hand-ins in folders and zips, by what they hold and not by their names. Nothing is
//! unpacked to the disk, so a name in a zip is only ever text.

use std::io::{self, Cursor, Seek as _};

use super::Refusal;
use super::zip::{Entry, Seekable, Zip};
use crate::classroom::workbook_file::SPARE_EXTENSION;
use crate::classroom::{MAX_BYTES, Unreadable, Workbook, computer, live, remarks};
use crate::platform::{self, PickedFile};

const MOST_BYTES: u64 = 1 << 30;
const MOST_FILES: usize = 50_000;
const MOST_ZIPS_DEEP: usize = 4;
/// A zip inside a zip has to be held in memory.
const LARGEST_INNER_ZIP: u64 = 64 << 20;

/// Why a file is not in the gradebook.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LeftOut {
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("it has neither a name nor any work in it")]
    Blank,
    #[error("it is {0}, which cannot be opened here. Unpack it, and give the folder")]
    Archive(&'static str),
    #[error(
        "it is a zip that is cut off or damaged, so learners would be missing. Download it again"
    )]
    CutOffZip,
    #[error("it is damaged inside its zip. Download the zip again")]
    DamagedInZip,
    #[error("its zip has a password. Unpack the zip, and give the folder")]
    Password,
    #[error("it is inside too many other zips. Unpack them, and give the folder")]
    TooDeep,
    #[error("a zip inside a zip may be 64 MiB at most. Unpack the outer one, and give the folder")]
    LargeInnerZip,
}

impl From<io::Error> for LeftOut {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error.into())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    pub file: String,
    pub why: LeftOut,
}

pub enum Found {
    HandIn(String, Box<Workbook>),
    Unread(Unread),
}

enum Inside {
    Workbook(Box<Workbook>),
    Zip(Zip, Vec<Entry>),
}

struct OpenZip {
    /// What goes before the names inside it.
    prefix: String,
    zip: Zip,
    entries: std::vec::IntoIter<Entry>,
}

pub struct Gatherer {
    files: std::vec::IntoIter<(PickedFile, io::Result<u64>)>,
    /// The one file that was picked, if it was that. It may be a zip under any name.
    only: Option<String>,
    /// The innermost last.
    zips: Vec<OpenZip>,
    files_met: usize,
    /// Of the files that are small enough to be read.
    bytes_met: u64,
}

impl Gatherer {
    pub fn new(picked: &[PickedFile]) -> Result<Self, Refusal> {
        let mut files: Vec<_> =
            picked.iter().flat_map(PickedFile::files).take(MOST_FILES + 1).collect();
        let count = files.len();
        files.retain(|(file, _)| !is_clutter(&file.name));
        let sizes = files.iter().flat_map(|(_, size)| size);
        let bytes = sizes.filter(|&&size| size <= MAX_BYTES as u64).sum();
        let only = if let [one] = picked { Some(one.name.clone()) } else { None };
        let mut gatherer =
            Self { files: files.into_iter(), only, zips: Vec::new(), files_met: 0, bytes_met: 0 };
        gatherer.meet(count, bytes)?;
        Ok(gatherer)
    }

    pub async fn next(&mut self) -> Result<Option<Found>, Refusal> {
        loop {
            let (file, inside) = if let Some(open) = self.zips.last_mut() {
                let Some(entry) = open.entries.next() else {
                    self.zips.pop();
                    continue;
                };
                let file = format!("{}{}", open.prefix, entry.name);
                let bytes = admit(&entry).and_then(|()| open.zip.read(&entry));
                let inside =
                    bytes.and_then(|bytes| self.look_into(&file, Box::new(Cursor::new(bytes))));
                (file, inside)
            } else {
                let Some((file, size)) = self.files.next() else { return Ok(None) };
                let inside = self.open(&file, size).await;
                (file.name, inside)
            };
            match inside {
                Ok(Inside::Workbook(workbook)) => return Ok(Some(Found::HandIn(file, workbook))),
                Ok(Inside::Zip(zip, entries)) => self.enter(&file, zip, entries)?,
                Err(why)
                    if self.is_outermost(&file) && self.files.len() == 0 && self.files_met == 1 =>
                {
                    return Err(Refusal::LeftOut(why));
                }
                Err(why) => return Ok(Some(Found::Unread(Unread { file, why }))),
            }
        }
    }

    fn is_outermost(&self, file: &str) -> bool {
        self.zips.is_empty() && self.only.as_deref() == Some(file)
    }

    /// Documents are zips too, and are not to be taken apart.
    fn may_be_zip(&self, file: &str) -> bool {
        extension(file) == "zip" || self.is_outermost(file)
    }

    async fn open(&self, file: &PickedFile, size: io::Result<u64>) -> Result<Inside, LeftOut> {
        // A browser would read all of a film in order to open it.
        if size? > MAX_BYTES as u64 && !self.may_be_zip(&file.name) {
            return Err(explain(&file.name, Unreadable::TooLarge));
        }
        self.look_into(&file.name, Box::new(file.open().await?))
    }

    fn look_into(&self, file: &str, mut source: Box<dyn Seekable>) -> Result<Inside, LeftOut> {
        let zipped = self.may_be_zip(file) && platform::read_at_most(&mut source, 2)? == b"PK";
        source.rewind()?;
        if zipped && self.zips.len() == MOST_ZIPS_DEEP {
            return Err(LeftOut::TooDeep);
        }
        if zipped {
            return Zip::open(source, MOST_FILES).map(|(zip, entries)| Inside::Zip(zip, entries));
        }
        let bytes = platform::read_at_most(source, MAX_BYTES + 1)?;
        let workbook = Workbook::from_bytes(&bytes).map_err(|why| explain(file, why))?;
        if workbook.work.is_blank() {
            return Err(LeftOut::Blank);
        }
        Ok(Inside::Workbook(Box::new(workbook)))
    }

    fn enter(&mut self, file: &str, zip: Zip, mut entries: Vec<Entry>) -> Result<(), Refusal> {
        let count = entries.len();
        entries.retain(|entry| !is_clutter(&entry.name));
        self.meet(
            count,
            entries.iter().filter(|entry| admit(entry).is_ok()).map(|entry| entry.size).sum(),
        )?;
        let prefix = if self.is_outermost(file) { String::new() } else { format!("{file}/") };
        self.zips.push(OpenZip { prefix, zip, entries: entries.into_iter() });
        Ok(())
    }

    fn meet(&mut self, files: usize, bytes: u64) -> Result<(), Refusal> {
        self.files_met += files;
        self.bytes_met += bytes;
        if self.files_met > MOST_FILES {
            Err(Refusal::TooManyFiles)
        } else if self.bytes_met > MOST_BYTES {
            Err(Refusal::TooManyBytes)
        } else {
            Ok(())
        }
    }
}

/// Whether an entry is small enough to be unpacked.
fn admit(entry: &Entry) -> Result<(), LeftOut> {
    match extension(&entry.name).as_str() {
        "zip" if entry.size > LARGEST_INNER_ZIP => Err(LeftOut::LargeInnerZip),
        "zip" => Ok(()),
        _ if entry.size > MAX_BYTES as u64 => Err(explain(&entry.name, Unreadable::TooLarge)),
        _ => Ok(()),
    }
}

/// For a file that is no workbook, and by its name may have some inside it.
fn explain(file: &str, why: Unreadable) -> LeftOut {
    match extension(file).as_str() {
        "7z" => LeftOut::Archive("a 7z archive"),
        "rar" => LeftOut::Archive("a RAR archive"),
        "tar" | "tgz" | "gz" | "bz2" | "xz" | "zst" => LeftOut::Archive("a tar or gzip archive"),
        "zip" | "crdownload" | "part" => LeftOut::CutOffZip,
        _ => why.into(),
    }
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

/// What systems, and this program, leave beside the files that people mean.
fn is_clutter(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.starts_with("._")
        || [SPARE_EXTENSION, live::REMOVED_EXTENSION].contains(&extension(name).as_str())
        || [live::ROLL, live::MEMBERSHIPS, remarks::FILE].contains(&name)
        || [".DS_Store", "Thumbs.db", "desktop.ini", ".lock", computer::FILE].contains(&name)
}
