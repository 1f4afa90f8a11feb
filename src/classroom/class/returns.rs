//! Hand-ins on their way back, with the teacher's remarks in them.

use std::collections::HashSet;
use std::io::{self, Write as _};

use super::HandIn;
use crate::classroom::{Work, Workbook};
use crate::platform::{Folder, HAS_PATHS};

const LONGEST_NAME: usize = 50;

/// Each learner's file, under a name that no other has.
fn files(hand_ins: &[HandIn]) -> impl Iterator<Item = (String, io::Result<Vec<u8>>)> {
    let mut taken = HashSet::new();
    hand_ins.iter().filter(|hand_in| !hand_in.row.feedback.is_empty()).map(move |hand_in| {
        let name: String = hand_in.row.name.chars().take(LONGEST_NAME).collect();
        let stem = sanitise_file_name::sanitise(&format!("Returned - {name}"));
        let mut names = [format!("{stem}.json")]
            .into_iter()
            .chain((2..).map(|copy| format!("{stem}-{copy}.json")));
        let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        let work = Work::clone(hand_in.as_it_came.as_ref().unwrap_or(&hand_in.work));
        (
            name,
            Workbook { work, feedback: hand_in.row.feedback.clone(), ..Workbook::default() }
                .to_bytes(),
        )
    })
}

/// Saves a workbook for each learner who has a remark: in a new folder, or from a browser in a zip. Gives its name.
pub fn save_returns(hand_ins: &[HandIn], downloads: &Folder) -> io::Result<String> {
    if !HAS_PATHS {
        return downloads.add("Returned work.zip", &zipped(hand_ins)?);
    }
    let mut names = ["Returned work".to_owned()]
        .into_iter()
        .chain((2..).map(|copy| format!("Returned work-{copy}")));
    let name = names.find(|name| !downloads.has(name)).unwrap_or_default();
    for (file, bytes) in files(hand_ins) {
        downloads.inside(&name).add(&file, &bytes?)?;
    }
    Ok(name)
}

fn zipped(hand_ins: &[HandIn]) -> io::Result<Vec<u8>> {
    let mut zip = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in files(hand_ins) {
        let (mut entry, config) = zip.new_file(&name).start().map_err(io::Error::other)?;
        let mut writer = config.wrap(&mut entry);
        writer.write_all(&bytes?)?;
        let (_, descriptor) = writer.finish().map_err(io::Error::other)?;
        entry.finish(descriptor).map_err(io::Error::other)?;
    }
    zip.finish().map_err(io::Error::other)
}
