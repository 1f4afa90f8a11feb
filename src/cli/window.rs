use std::path::Path;

use super::Failure;
use crate::classroom::{Desk, Place, Tab};
use crate::platform::{Folder, Store};
use crate::quantity::find_name;
use crate::ui::{self, WindowError};

const WITHOUT_A_WINDOW: &str =
    "The commands `list`, `run`, `check`, `lint` and `copy-lessons` need none";

/// Opens the window at `place`, or else where the learner left off.
pub fn open(
    place: Option<&str>,
    lessons: Option<&Path>,
    data: Option<&Path>,
    program: &Path,
) -> Result<(), Failure> {
    let course = super::lessons::load(lessons)?;
    let places = course.lessons.iter().map(|lesson| lesson.id.as_str()).chain(["game"]);
    let numbered = |place: &str| {
        place.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < course.lessons.len())
    };
    let place = place
        .map(|place| numbered(place).map_or_else(|| find_name("place", place, places), Ok))
        .transpose()?;
    let lesson_id = place.map(|index| course.lessons.get(index).map(|lesson| lesson.id.clone()));
    let store = store(data)?;

    let open_desk = move || {
        let mut desk = Desk::open(store);
        match lesson_id {
            Some(Some(lesson)) => desk.edit().place = Place { lesson, ..Place::default() },
            Some(None) => desk.edit().place.tab = Tab::Game,
            None => {}
        }
        desk
    };
    ui::run_window(course, lessons.map(Folder::at), program, open_desk).map_err(|error| match error {
        WindowError::NoDisplay => format!(
            "there is no display to open the window on: neither DISPLAY nor WAYLAND_DISPLAY names \
             one that answers. {WITHOUT_A_WINDOW}"
        ),
        WindowError::Other(why) => format!("the window did not open: {why}. {WITHOUT_A_WINDOW}"),
    })?;
    Ok(())
}

fn store(data: Option<&Path>) -> Result<Store, String> {
    match data {
        Some(folder) if folder.exists() && !folder.is_dir() => {
            Err(format!("`--data` needs a folder, and {} is a file", folder.display()))
        }
        Some(folder) => Ok(Store::at(folder)),
        None => Store::of_user().ok_or_else(|| {
            "there is no home folder to save work in. Name a folder with `--data DIR`".to_owned()
        }),
    }
}
