//! Linux, Windows and macOS.

mod folder;
mod net;
mod picked_file;
mod picture;
mod process;
mod speaker;

use std::hash::{BuildHasher as _, RandomState};
use std::path::Path;

use directories::{ProjectDirs, UserDirs};
pub use folder::{Folder, Lock, Watch};
pub use net::{
    post, random_bytes, serving_class, set_teacher_of_this_tab, sleep, teacher_of_this_tab,
};
pub use picked_file::PickedFile;
pub use picture::decode_picture;
pub(super) use process::Process;
pub use process::{WORKER_COMMAND, serve};
pub use speaker::Speaker;

use super::Store;

/// Whether a place on the disk can be typed.
pub const HAS_PATHS: bool = true;

/// Runs `work` beside the window.
pub fn spawn<F: Future<Output = ()> + 'static>(work: impl FnOnce() -> F + Send + 'static) {
    std::thread::spawn(move || pollster::block_on(work()));
}

/// How many workers are worth running at once.
pub fn lanes() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(4)
}

/// A seed that differs from call to call.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// What a link's fragment is to follow, if the program has an address of its own.
pub fn page_address() -> Option<String> {
    None
}

/// Whether what is stored stays until someone deletes it.
pub fn storage_lasts() -> bool {
    true
}

pub fn ask_for_lasting_storage() {}

/// Only a browser's tab is ever reloaded.
pub fn workbook_of_this_tab() -> Option<String> {
    None
}

pub fn set_workbook_of_this_tab(_: &str) {}

pub fn writes_decimal_commas() -> bool {
    // Unix has a setting for numbers that is apart from the language.
    let numeric = ["LC_ALL", "LC_NUMERIC", "LANG"].into_iter().flat_map(std::env::var);
    let locale = numeric.chain(sys_locale::get_locale()).find(|locale| !locale.is_empty());
    let locale = locale.unwrap_or_default().replace('_', "-");
    let [region, language] =
        [&['.', '@'][..], &['.', '@', '-']].map(|ends| locale.split(ends).next());
    let mut known =
        [region, language].into_iter().flatten().flat_map(num_format::Locale::from_name);
    known.next().is_some_and(|locale| locale.decimal() == ",")
}

impl Store {
    /// Keeps everything in `folder`.
    pub fn at(folder: &Path) -> Self {
        Self { data: Folder::at(folder), downloads: Folder::at(folder) }
    }

    /// The user's own data and download folders, if the system has a home for them.
    pub fn of_user() -> Option<Self> {
        let (project, user) = (ProjectDirs::from("", "", "asteroids-lab")?, UserDirs::new()?);
        let downloads = Folder::at(user.download_dir().unwrap_or(user.home_dir()));
        Some(Self { data: Folder::at(project.data_dir()), downloads })
    }
}
