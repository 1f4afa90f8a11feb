//! A browser. `web/host.js` is the other half of this module.

mod folder;
pub mod host;
mod net;
mod picked_file;
mod process;
mod speaker;

use std::io;
use std::task::{Context, Waker};

pub use folder::{Folder, Watch};
pub use host::{
    ask_for_lasting_storage, serving_class, set_teacher_of_this_tab, set_workbook_of_this_tab,
    storage_lasts, teacher_of_this_tab, workbook_of_this_tab, writes_decimal_commas,
};
pub use net::{post, random_bytes, sleep};
pub use picked_file::PickedFile;
pub(super) use process::Process;
pub use speaker::Speaker;
use wasm_bindgen::{JsCast as _, JsValue};

use super::Store;

/// Whether a place on the disk can be typed.
pub const HAS_PATHS: bool = false;

/// Runs `work` at once, as far as it goes without waiting, and the rest between frames.
pub fn spawn<F: Future<Output = ()> + 'static>(work: impl FnOnce() -> F + Send + 'static) {
    let mut work = Box::pin(work());
    if work.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending() {
        wasm_bindgen_futures::spawn_local(work);
    }
}

/// How many workers are worth running at once, on the small machines that schools have.
pub fn lanes() -> usize {
    2
}

/// A seed that differs from call to call.
pub fn fresh_seed() -> u64 {
    (js_sys::Math::random() * u64::MAX as f64) as u64
}

/// What a link's fragment is to follow, if the program has an address of its own.
pub fn page_address() -> Option<String> {
    host::page_address()
}

impl Store {
    pub fn of_browser() -> Self {
        Self { data: Folder::Storage("asteroids-lab/".to_owned()), downloads: Folder::Downloads }
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is for `map_err`")]
fn io_error(thrown: JsValue) -> io::Error {
    let message = thrown.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    io::Error::other(message.unwrap_or_else(|| format!("{thrown:?}")))
}

/// The browser sets any text in an SVG picture in fonts of its own.
pub async fn decode_picture(
    bytes: &[u8],
    media_type: &str,
    _: &[u8],
) -> std::io::Result<super::Pixels> {
    let decoded =
        host::decode_picture(bytes, media_type, super::LONGEST_SIDE).await.map_err(io_error)?;
    let decoded: host::Decoded = wasm_bindgen::JsCast::unchecked_into(decoded);
    Ok(super::Pixels {
        size: [decoded.columns(), decoded.rows()],
        rgba: decoded.rgba(),
        width: decoded.width(),
    })
}
