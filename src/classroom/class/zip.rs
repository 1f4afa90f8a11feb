//! The entries of a zip, every one of them, also where two have one name.

use std::io::{BufReader, Read, Seek};

use rawzip::{CompressionMethod, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder};

use super::LeftOut;

pub trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

/// Unpacks an entry. The library does not name the type of an open archive.
pub struct Zip(Box<Unpack>);

type Unpack = dyn Fn(&Entry) -> Result<Vec<u8>, LeftOut>;

pub struct Entry {
    pub name: String,
    /// Unpacked, as the zip states it.
    pub size: u64,
    method: CompressionMethod,
    encrypted: bool,
    place: ZipArchiveEntryWayfinder,
}

impl Zip {
    /// With its files. It stops listing them once there are more than `most`.
    pub fn open(source: Box<dyn Seekable>, most: usize) -> Result<(Self, Vec<Entry>), LeftOut> {
        let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let archive =
            ZipArchive::from_seekable(source, &mut buffer).map_err(|_| LeftOut::CutOffZip)?;
        let (mut files, mut records, mut first_offset) = (Vec::new(), 0, u64::MAX);
        let mut entries = archive.entries(&mut buffer);
        while let Some(record) = entries.next_entry().map_err(|_| LeftOut::CutOffZip)? {
            records += 1;
            first_offset = first_offset.min(record.local_header_offset());
            let name = decode(record.file_path().as_bytes()).replace('\\', "/");
            if !name.ends_with('/') {
                files.push(Entry {
                    name,
                    size: record.uncompressed_size_hint(),
                    method: record.compression_method(),
                    encrypted: record.flags().is_encrypted(),
                    place: record.wayfinder(),
                });
            }
            if files.len() > most {
                break;
            }
        }
        // A zip lists its files at its end. With that cut off, the list of a zip inside it is found
        // instead, and nothing in that one starts where the file does. A spanned zip has a mark first.
        let starts_there = first_offset <= 4 || archive.directory_offset() == 0;
        if files.len() <= most && (!starts_there || records < archive.entries_hint()) {
            return Err(LeftOut::CutOffZip);
        }
        Ok((Self(Box::new(move |entry| unpack(&archive, entry))), files))
    }

    pub fn read(&self, entry: &Entry) -> Result<Vec<u8>, LeftOut> {
        self.0(entry)
    }
}

fn unpack(archive: &ZipArchive<impl ReaderAt>, entry: &Entry) -> Result<Vec<u8>, LeftOut> {
    if entry.encrypted {
        return Err(LeftOut::Password);
    }
    let found = archive.get_entry(entry.place).map_err(|_| LeftOut::DamagedInZip)?;
    let packed = BufReader::new(found.reader());
    let unpacked: Box<dyn Read> = match entry.method {
        CompressionMethod::STORE => Box::new(packed),
        CompressionMethod::DEFLATE => Box::new(flate2::bufread::DeflateDecoder::new(packed)),
        CompressionMethod::DEFLATE64 => Box::new(deflate64::Deflate64Decoder::with_buffer(packed)),
        _ => return Err(LeftOut::Archive("an unusual kind of zip")),
    };
    // One byte more than was stated is enough to fail the check of its size.
    let mut checked = found.verifying_reader(unpacked).take(entry.size.saturating_add(1));
    let mut bytes = Vec::new();
    let read = checked.read_to_end(&mut bytes);
    read.ok().filter(|&size| size as u64 == entry.size).ok_or(LeftOut::DamagedInZip)?;
    Ok(bytes)
}

/// Many programs write UTF-8 without saying so. The format's own default is code page 437.
fn decode(name: &[u8]) -> String {
    str::from_utf8(name)
        .map_or_else(|_| yore::code_pages::CP437.decode(name).into_owned(), str::to_owned)
}
