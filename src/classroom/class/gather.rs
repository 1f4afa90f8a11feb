//! Finds the hand-ins in folders and zips, by what they hold and not by their names. Nothing is
//! unpacked to the disk, so a name in a zip is only ever text.

use std::io::{self, Cursor, Read, Seek};

use zip::ZipArchive;

use crate::classroom::binder::SPARE_EXTENSION;
use crate::classroom::{MAX_BYTES, Unreadable, Workbook, computer};
use crate::platform::{self, PickedFile};

const MOST_BYTES: u64 = 1 << 30;
const MOST_FILES: usize = 50_000;
const MOST_ZIPS_DEEP: usize = 4;
/// A zip inside a zip has to be held in memory.
const LARGEST_INNER_ZIP: usize = 64 << 20;

/// A file that is not in the gradebook.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unread {
    pub file: String,
    pub why: String,
}

pub enum Found {
    HandIn(String, Box<Workbook>),
    Unread(Unread),
}

trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

struct Zip {
    /// What goes before the names inside it.
    prefix: String,
    archive: ZipArchive<Box<dyn Source>>,
    next: usize,
}

pub struct Gatherer {
    files: std::vec::IntoIter<(PickedFile, io::Result<u64>)>,
    /// The one file that was picked, if it was that.
    only: Option<String>,
    /// The zips that are open, the innermost last.
    zips: Vec<Zip>,
    spent: (usize, u64),
}

impl Gatherer {
    pub fn new(picked: &[PickedFile]) -> Result<Self, String> {
        let mut files: Vec<_> =
            picked.iter().flat_map(PickedFile::files).take(MOST_FILES + 1).collect();
        let (count, bytes) = (files.len(), files.iter().flat_map(|(_, size)| size).sum());
        files.retain(|(file, _)| !is_clutter(&file.name));
        let only = if let [one] = picked { Some(one.name.clone()) } else { None };
        let mut gatherer = Self { files: files.into_iter(), only, zips: Vec::new(), spent: (0, 0) };
        gatherer.spend(count, bytes)?;
        Ok(gatherer)
    }

    /// # Errors
    /// Says which limit has been passed.
    pub async fn next(&mut self) -> Result<Option<Found>, String> {
        loop {
            let (file, outcome) = match self.zips.last_mut() {
                Some(zip) if zip.next == zip.archive.len() => {
                    self.zips.pop();
                    continue;
                }
                Some(zip) => {
                    let Some((file, bytes, unstated)) = zip.take_next() else { continue };
                    self.spend(0, unstated)?;
                    let opened = bytes.map(|bytes| Box::new(Cursor::new(bytes)) as Box<dyn Source>);
                    (file, opened)
                }
                None => match self.files.next() {
                    None => return Ok(None),
                    Some((file, Err(error))) => (file.name, Err(error)),
                    Some((file, Ok(_))) => {
                        let opened =
                            file.open().await.map(|source| Box::new(source) as Box<dyn Source>);
                        (file.name, opened)
                    }
                },
            };
            let why = match outcome.and_then(|source| self.look_into(&file, source)) {
                Ok(Inside::Workbook(workbook)) => return Ok(Some(Found::HandIn(file, workbook))),
                Ok(Inside::Zip(archive)) => {
                    self.enter(&file, archive)?;
                    continue;
                }
                Ok(Inside::Other(why)) => why,
                Err(error) => format!("it cannot be read: {error}"),
            };
            return Ok(Some(Found::Unread(Unread { file, why })));
        }
    }

    fn look_into(&self, file: &str, mut source: Box<dyn Source>) -> io::Result<Inside> {
        // Documents are zips too, and are not to be taken apart.
        let may_be_zip =
            is_zip(file) || (self.zips.is_empty() && self.only.as_deref() == Some(file));
        let zipped = may_be_zip && platform::read_at_most(&mut source, 2)? == b"PK";
        source.rewind()?;
        if zipped && self.zips.len() == MOST_ZIPS_DEEP {
            return Ok(Inside::Other("it is inside too many other zips".to_owned()));
        } else if zipped {
            return Ok(Inside::Zip(ZipArchive::new(source)?));
        }
        let bytes = platform::read_at_most(source, MAX_BYTES + 1)?;
        let begun_as_one =
            || platform::decode(&bytes).is_some_and(|text| text.contains("\"format\""));
        Ok(match Workbook::from_bytes(&bytes) {
            Ok(workbook) => Inside::Workbook(Box::new(workbook)),
            Err(_) if bytes.is_empty() => Inside::Other("it is empty".to_owned()),
            Err(Unreadable::Damaged(_)) if !begun_as_one() => {
                Inside::Other("it is not a workbook".to_owned())
            }
            Err(why) => Inside::Other(why.to_string()),
        })
    }

    fn enter(&mut self, file: &str, archive: ZipArchive<Box<dyn Source>>) -> Result<(), String> {
        let stated = archive.decompressed_size().unwrap_or_default();
        self.spend(archive.len(), stated.try_into().unwrap_or(u64::MAX))?;
        let outermost = self.zips.is_empty() && self.only.as_deref() == Some(file);
        let prefix = if outermost { String::new() } else { format!("{file}/") };
        self.zips.push(Zip { prefix, archive, next: 0 });
        Ok(())
    }

    fn spend(&mut self, files: usize, bytes: u64) -> Result<(), String> {
        self.spent = (self.spent.0 + files, self.spent.1.saturating_add(bytes));
        match self.spent {
            (files, _) if files > MOST_FILES => {
                Err("there are more than 50,000 files. Take one class at a time".to_owned())
            }
            (_, bytes) if bytes > MOST_BYTES => {
                Err("the files come to more than 1 GiB unpacked. Take one class at a time"
                    .to_owned())
            }
            _ => Ok(()),
        }
    }
}

enum Inside {
    Workbook(Box<Workbook>),
    Zip(ZipArchive<Box<dyn Source>>),
    /// Why it is no hand-in.
    Other(String),
}

impl Zip {
    /// The next entry's name and bytes, and how many of those the zip had not owned up to. `None`
    /// if it is of no interest.
    fn take_next(&mut self) -> Option<(String, io::Result<Vec<u8>>, u64)> {
        let (index, stated) = (self.next, self.archive.decompressed_size());
        self.next += 1;
        let name = self.archive.name_for_index(index)?.unwrap_or_default().replace('\\', "/");
        if name.ends_with('/') || is_clutter(&name) {
            return None;
        }
        let most = if is_zip(&name) { LARGEST_INNER_ZIP } else { MAX_BYTES };
        let (mut bytes, mut counted) = (Vec::new(), 0);
        let read = self.archive.by_index(index).map_err(io::Error::from).and_then(|entry| {
            counted = if stated.is_some() { entry.size() } else { 0 };
            entry.take(most as u64 + 1).read_to_end(&mut bytes)
        });
        let unstated = (bytes.len() as u64).saturating_sub(counted);
        let bytes = match read {
            Ok(size) if size > LARGEST_INNER_ZIP => {
                Err(io::Error::other("a zip inside a zip may be 64 MiB at most"))
            }
            read => read.map(|_| bytes),
        };
        Some((format!("{}{name}", self.prefix), bytes, unstated))
    }
}

fn is_zip(name: &str) -> bool {
    name.rsplit('.').next().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// What systems, and this program, leave beside the files that people mean.
fn is_clutter(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.starts_with("._")
        || name.rsplit('.').next() == Some(SPARE_EXTENSION)
        || [".DS_Store", "Thumbs.db", "desktop.ini", ".lock", computer::FILE].contains(&name)
}
