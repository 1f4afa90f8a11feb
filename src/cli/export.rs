use std::io::{self, Write};
use std::path::Path;

use super::Failure;
use crate::authoring::export::{self, INDEX, MARK, Reader};
use crate::lesson::Course;
use crate::platform::Folder;
use crate::python::Client;
use crate::ui::theme::Palette;

/// Replaces the pages of an earlier export. Writes nothing at all if any other file is in the way.
pub fn write(
    path: &Path,
    course: &Course,
    python: &Client,
    mut out: impl Write,
) -> Result<(), Failure> {
    let (learners, teachers) = (Folder::at(path), Folder::at(&path.join("teacher")));
    let mut files = Vec::new();
    for (folder, reader) in [(&learners, Reader::Learner), (&teachers, Reader::Teacher)] {
        let pages =
            export::pages(course, reader, python, |ink| Palette::BRIGHT.paint(ink.into()).to_hex());
        files.extend(pages.into_iter().map(|(name, page)| (folder, name, page)));
    }
    let unwritable = |folder: &Folder, name: &str, error: io::Error| {
        format!("{} cannot be written: {error}", folder.locate(name))
    };
    for (folder, name, _) in files.iter().filter(|(folder, name, _)| folder.has(name)) {
        let start = folder.read(name, 1024).map_err(|error| unwritable(folder, name, error))?;
        if !String::from_utf8_lossy(&start).contains(MARK) {
            let file = folder.locate(name);
            return Err(format!(
                "{file} is not one of these pages, so nothing was written. Name a new folder"
            )
            .into());
        }
    }
    for (folder, name, page) in &files {
        folder.write(name, page.as_bytes()).map_err(|error| unwritable(folder, name, error))?;
    }
    for fault in course.lessons.iter().flat_map(crate::lesson::Lesson::faults) {
        writeln!(io::stderr(), "warning: {fault}").ok();
    }
    let [learners, teachers] = [learners, teachers].map(|folder| folder.locate(INDEX));
    Ok(writeln!(
        out,
        "The course is in {learners}, with a page for each lesson beside it.\nThe teacher's copy is in {teachers}."
    )?)
}
