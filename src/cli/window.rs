use std::cell::LazyCell;
use std::panic::resume_unwind;
use std::path::Path;
use std::thread;

use super::Failure;
use crate::classroom::Link;
use crate::classroom::live::ClassLink;
use crate::classroom::live::server::Network;
use crate::lesson::Course;
use crate::platform::{Folder, Store};
use crate::ui::{self, Launch, WindowError};

const WITHOUT_A_WINDOW: &str = "The commands `list`, `run`, `check`, `report`, `serve`, `export`, `lint` and `copy-lessons` need none";

/// What the window is to open on.
pub struct Options<'a> {
    /// Or else where the learner left off.
    pub place: Option<&'a str>,
    pub lessons: Option<&'a Path>,
    pub data: Option<&'a Path>,
    pub no_game: bool,
    pub network: &'a Network,
    pub program: &'a Path,
}

pub fn open(
    Options { place, lessons, data, no_game, network, program }: Options<'_>,
) -> Result<(), Failure> {
    let store = store(data)?;
    let (own, kept) = (super::lessons::read(lessons)?, store.clone());
    // The course is read while the window opens, unless a place in it has to be looked up first.
    let reading = thread::spawn(move || Course::kept_in(&kept).with(own));
    let mut course = LazyCell::new(|| reading.join().unwrap_or_else(|panic| resume_unwind(panic)));
    let file = place.filter(|place| super::is_a_program(place)).map(Path::new);
    file.map(super::check::read).transpose()?;
    let class = place.and_then(ClassLink::read);
    let link = place
        .filter(|_| file.is_none() && class.is_none())
        .map(|place| Link::read(place, &course))
        .transpose()?;
    let launch = Launch {
        course: Box::new(move || std::mem::take(&mut *course)),
        lessons: lessons.map(Folder::at),
        store,
        link,
        class,
        network,
        file,
        no_game,
        program,
    };
    ui::run_window(launch).map_err(|error| match error {
        WindowError::NoDisplay => format!(
            "there is no display to open the window on: neither DISPLAY nor WAYLAND_DISPLAY names \
             one that answers. {WITHOUT_A_WINDOW}"
        ),
        WindowError::Other(why) => format!("the window did not open: {why}. {WITHOUT_A_WINDOW}"),
    })?;
    Ok(())
}

pub fn store(data: Option<&Path>) -> Result<Store, Failure> {
    match data {
        Some(folder) if folder.exists() && !folder.is_dir() => {
            Err(format!("`--data` needs a folder, and {} is a file", folder.display()).into())
        }
        Some(folder) => Ok(Store::at(folder)),
        None => Store::of_user().ok_or_else(|| {
            "there is no home folder to save work in. Name a folder with `--data DIR`"
                .to_owned()
                .into()
        }),
    }
}
