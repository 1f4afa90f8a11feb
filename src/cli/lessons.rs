//! The commands for whoever writes lessons.

use std::io::Write;
use std::path::Path;

use super::Failure;
use crate::authoring;
use crate::classroom::Link;
use crate::lesson::{self, Block, Course, Lesson, course, file_name};
use crate::platform::{self, Folder};
use crate::python::Client;

fn unreadable(path: &Path, error: &std::io::Error) -> String {
    format!("{} cannot be read as a folder of lessons: {error}", path.display())
}

/// The built-in course, with the lessons of `folder` if there is one.
pub fn load(folder: Option<&Path>) -> Result<Course, Failure> {
    Ok(Course::built_in().with(read(folder)?))
}

pub fn read(folder: Option<&Path>) -> Result<Vec<Lesson>, Failure> {
    let Some(path) = folder else { return Ok(Vec::new()) };
    Ok(course::read_folder(&Folder::at(path)).map_err(|error| unreadable(path, &error))?)
}

pub fn lint(path: Option<&Path>, python: &Client, mut out: impl Write) -> Result<(), Failure> {
    let lessons = match path {
        Some(file) if file.is_file() => {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let bytes = super::read_file(file, Lesson::MAX_BYTES + 1);
            let lesson =
                course::from_bytes(&name, &bytes.map_err(|error| unreadable(file, &error))?);
            vec![course::with_pictures_from(&Folder::at(file.parent().unwrap_or(file)), lesson)]
        }
        Some(_) => read(path)?,
        None => {
            Course::built_in_files().map(|(name, bytes)| course::from_bytes(name, bytes)).collect()
        }
    };
    if lessons.is_empty() {
        return Err("the folder has no lessons. Their names end in .md".to_owned().into());
    }
    for built_in in Course::built_in().lessons {
        if let Some(own) =
            lessons.iter().find(|own| own.id == built_in.id && own.file != built_in.file)
        {
            let (file, title) = (&own.file, &built_in.title);
            writeln!(out, "Note: {file} takes the place of the built-in lesson {title}.")?;
        }
    }
    let findings = |lesson| {
        let findings = authoring::lint(lesson, python);
        if findings.is_empty() { authoring::weak_cases(lesson, python) } else { findings }
    };
    let mut findings: Vec<String> = lessons.iter().flat_map(findings).collect();
    let (count, files): (_, Vec<String>) =
        (lessons.len(), lessons.iter().map(|lesson| lesson.file.clone()).collect());
    let course = Course::built_in().with(lessons);
    let own = course.lessons.iter().filter(|lesson| files.contains(&lesson.file));
    findings.extend(own.flat_map(|lesson| dead_ends(lesson, &course)));
    for finding in &findings {
        writeln!(out, "{finding}")?;
    }
    if !findings.is_empty() {
        return Err(Failure::Found(findings.len()));
    }
    Ok(writeln!(out, "Nothing is wrong in {count} of {count} files.")?)
}

/// Its links that lead nowhere in `course`, and its pictures that cannot be drawn.
fn dead_ends(lesson: &Lesson, course: &Course) -> Vec<String> {
    let mut findings = Vec::new();
    for cell in &lesson.cells {
        let spans = match &cell.block {
            Block::Paragraph(paragraph) => paragraph.spans.iter().collect(),
            Block::Table(rows) => rows.iter().flatten().flatten().collect(),
            Block::Picture(picture) => {
                let decoding = platform::decode_picture(&picture.bytes, picture.media_type, &[]);
                let why = pollster::block_on(decoding).err();
                findings.extend(why.map(|why| {
                    let message = format!("the picture `{}` cannot be drawn: {why}", picture.file);
                    lesson.locate(cell.line, &message)
                }));
                continue;
            }
            _ => Vec::new(),
        };
        for span in spans {
            if let Some(lesson::Link::Place(place)) = &span.link
                && let Err(why) = Link::read(place, course)
            {
                findings.push(lesson.locate(cell.line, &format!("a link leads nowhere: {why}")));
            }
        }
    }
    findings
}

pub fn built_in() -> Vec<(String, Vec<u8>)> {
    Course::built_in_files().map(|(name, bytes)| (name.to_owned(), bytes.to_vec())).collect()
}

/// The built-in lessons, and those of `folder` with their pictures.
pub fn without_answers(folder: Option<&Path>) -> Result<Vec<(String, Vec<u8>)>, Failure> {
    let mut files = built_in();
    for lesson in load(folder)?.lessons {
        let Some(path) =
            folder.map(|folder| folder.join(&lesson.file)).filter(|path| path.is_file())
        else {
            continue;
        };
        let bytes = super::read_file(&path, Lesson::MAX_BYTES + 1)
            .map_err(|error| unreadable(&path, &error))?;
        files.retain(|(name, _)| !course::is_a_lesson(name) || file_name::id(name) != lesson.id);
        files.push((lesson.file.clone(), bytes));
        files.extend(
            lesson.pictures().map(|picture| (picture.file.clone(), picture.bytes.to_vec())),
        );
    }
    for (name, bytes) in files.iter_mut().filter(|(name, _)| course::is_a_lesson(name)) {
        let text = platform::decode(bytes).ok_or_else(|| format!("{name} is not UTF-8 text"))?;
        *bytes = course::without_quiz_answers(&text, |_| false).into_bytes();
    }
    Ok(files)
}

/// Writes nothing at all if any of the files is already there.
pub fn copy(path: &Path, files: &[(String, Vec<u8>)], mut out: impl Write) -> Result<(), Failure> {
    let folder = Folder::at(path);
    if let Some((name, _)) = files.iter().find(|(name, _)| folder.has(name)) {
        return Err(format!(
            "{} is already there, so nothing was copied. Name a new folder",
            folder.locate(name)
        )
        .into());
    }
    for (name, bytes) in files {
        folder
            .write(name, bytes)
            .map_err(|error| format!("{} cannot be written: {error}", folder.locate(name)))?;
    }
    Ok(writeln!(
        out,
        "The lessons are in {0}. To use them: asteroids-lab --lessons {0}",
        path.display()
    )?)
}
