//! The browser build. It is read once, by a fixed list of names, so no request ever names a file.

use std::path::{Path, PathBuf};

use hyper::body::Bytes;

use super::ServeError;

const PAGE: &str = "index.html";
const FILES: [(&str, &str); 5] = [
    (PAGE, "text/html; charset=utf-8"),
    ("notebook.bin", "application/octet-stream"),
    ("python.bin", "application/octet-stream"),
    ("course.html", "text/html; charset=utf-8"),
    ("licences.txt", "text/plain; charset=utf-8"),
];

pub struct Site(Vec<Bytes>);

impl Site {
    /// In `named`, or else beside the program, or else in the source that it was built from.
    pub fn find(named: Option<&Path>) -> Result<Option<Self>, ServeError> {
        let program = std::env::current_exe()?;
        let beside = program.parent().map(|folder| folder.join("site"));
        let built = program
            .ancestors()
            .skip(3)
            .take(2)
            .chain([Path::new(".")])
            .map(|source| source.join("web").join("dist"));
        let usual: Option<PathBuf> =
            beside.into_iter().chain(built).find(|folder| folder.join(FILES[1].0).is_file());
        named.or(usual.as_deref()).map(Self::read).transpose()
    }

    fn read(folder: &Path) -> Result<Self, ServeError> {
        let read = |(name, _): (&'static str, &str)| {
            let bytes = std::fs::read(folder.join(name))
                .map_err(|_| ServeError::Site(folder.display().to_string(), name))?;
            Ok(if name == PAGE {
                of_a_class(&String::from_utf8_lossy(&bytes)).into()
            } else {
                bytes.into()
            })
        };
        Ok(Self(FILES.into_iter().map(read).collect::<Result<_, ServeError>>()?))
    }

    /// With its media type.
    pub fn file(&self, path: &str) -> Option<(Bytes, &'static str)> {
        let index = FILES
            .iter()
            .position(|&(name, _)| name == if path.is_empty() { PAGE } else { path })?;
        Some((self.0[index].clone(), FILES[index].1))
    }
}

/// The page is told that a class has served it. It may follow that class to another address.
fn of_a_class(page: &str) -> String {
    page.replacen("<html ", "<html data-class ", 1).replacen(
        "connect-src 'self'",
        "connect-src http: https:",
        1,
    )
}
