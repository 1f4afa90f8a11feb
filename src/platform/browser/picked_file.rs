use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast as _, JsValue};

use super::{Folder, host, io_error};
use crate::platform::Wanted;

/// A file that the user has chosen or dropped. A folder comes as all the files in it.
#[derive(Clone, Debug)]
pub struct PickedFile {
    /// With the folders that it is in.
    pub name: String,
    file: host::File,
}

fn listed(files: &JsValue) -> Vec<PickedFile> {
    let given = |file: host::File| PickedFile { name: file.name(), file };
    Array::from(files).into_iter().map(JsValue::unchecked_into).map(given).collect()
}

impl PickedFile {
    /// A page cannot open a file by its path.
    pub fn typed(_: &str) -> Option<Self> {
        None
    }

    /// The page takes drops itself, since egui cannot look into a folder.
    pub fn dropped<'a>(_: impl Iterator<Item = &'a Path>) -> Vec<Self> {
        listed(&host::take_dropped())
    }

    pub async fn choose(wanted: Wanted) -> Vec<Self> {
        listed(&host::choose(wanted == Wanted::Folder).await)
    }

    pub fn folder(&self) -> Option<Folder> {
        None
    }

    /// Itself, with its size.
    pub fn files(&self) -> impl Iterator<Item = (Self, io::Result<u64>)> {
        std::iter::once((self.clone(), Ok(self.file.size() as u64)))
    }

    pub async fn open(&self) -> io::Result<impl Read + Seek + use<>> {
        let bytes: Uint8Array = self.file.bytes().await.map_err(io_error)?.unchecked_into();
        Ok(Cursor::new(bytes.to_vec()))
    }
}
