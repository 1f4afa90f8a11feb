//! Hand-ins as a learning platform delivers them, and what `report` makes of them.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write as _};
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::program;

/// A workbook in format 1, which is the easier to write out.
pub fn workbook(name: &str, mut rest: Value) -> Vec<u8> {
    rest["format"] = json!(1);
    rest["name"] = json!(name);
    rest.to_string().into_bytes()
}

/// Nothing in it is compressed, so a test can find and change its bytes.
pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    zip_by(zip::CompressionMethod::Stored, files)
}

pub fn zip_by(method: zip::CompressionMethod, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default().compression_method(method))
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// A folder of these, named by their indices.
pub fn numbered(files: &[Vec<u8>]) -> TempDir {
    let names: Vec<String> = (0..files.len()).map(|index| index.to_string()).collect();
    folder(
        &names
            .iter()
            .zip(files)
            .map(|(name, bytes)| (name.as_str(), &bytes[..]))
            .collect::<Vec<_>>(),
    )
}

pub struct Report {
    pub csv: Vec<u8>,
    pub rows: Vec<BTreeMap<String, String>>,
    pub messages: String,
}

impl Report {
    pub fn of(path: &Path) -> Self {
        let no_lessons = TempDir::new().unwrap();
        Self::by(program("report --data").arg(no_lessons.path()).arg(path))
    }

    pub fn with_lessons(path: &Path, lessons: &Path) -> Self {
        Self::by(program("report --data").arg(lessons).arg(path).arg("--lessons").arg(lessons))
    }

    pub fn by(command: &mut Command) -> Self {
        Self::read(command.output().unwrap())
    }

    pub fn read(output: std::process::Output) -> Self {
        assert!(output.status.success(), "{output:?}");
        let rows = csv::Reader::from_reader(&output.stdout[..])
            .deserialize()
            .map(Result::unwrap)
            .collect();
        Self { rows, csv: output.stdout, messages: String::from_utf8(output.stderr).unwrap() }
    }

    pub fn column(&self, name: &str) -> Vec<&str> {
        self.rows.iter().map(|row| row[name].as_str()).collect()
    }
}
