//! What `web/host.js` offers.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(catch)]
    pub(super) fn read(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch)]
    pub(super) fn write(key: &str, text: Option<&str>) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub(super) fn keys() -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(catch)]
    pub(super) fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = isFramed)]
    pub(super) fn is_framed() -> bool;

    /// Whether the browser has promised to keep what is stored.
    #[wasm_bindgen(js_name = storageLasts)]
    pub fn storage_lasts() -> bool;
    /// Only the first call asks.
    #[wasm_bindgen(js_name = askForLastingStorage)]
    pub fn ask_for_lasting_storage();
    /// The name of its file, which outlives a reload.
    #[wasm_bindgen(js_name = workbookOfThisTab)]
    pub fn workbook_of_this_tab() -> Option<String>;
    #[wasm_bindgen(js_name = setWorkbookOfThisTab)]
    pub fn set_workbook_of_this_tab(file: &str);
    /// The secret of the class that this tab teaches. It outlives a reload, and not the tab.
    #[wasm_bindgen(js_name = teacherOfThisTab)]
    pub fn teacher_of_this_tab() -> Option<String>;
    #[wasm_bindgen(js_name = setTeacherOfThisTab)]
    pub fn set_teacher_of_this_tab(secret: Option<&str>);
    /// The address of the class that has served this page.
    #[wasm_bindgen(js_name = servingClass)]
    pub fn serving_class() -> Option<String>;
    /// Gives the reply's status and its body.
    #[wasm_bindgen(catch)]
    pub(super) async fn post(
        url: &str,
        secret: &str,
        json: &[u8],
        secs: f64,
    ) -> Result<JsValue, JsValue>;
    pub(super) async fn sleep(secs: f64);
    #[wasm_bindgen(catch, js_name = randomBytes)]
    pub(super) fn random_bytes(count: usize) -> Result<Vec<u8>, JsValue>;
    #[wasm_bindgen(js_name = writesDecimalCommas)]
    pub fn writes_decimal_commas() -> bool;

    pub(super) async fn choose(folder: bool) -> JsValue;
    #[wasm_bindgen(js_name = takeDropped)]
    pub(super) fn take_dropped() -> JsValue;

    #[wasm_bindgen(catch, js_name = startPython)]
    pub(super) async fn start_python() -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = pageAddress)]
    pub(super) fn page_address() -> Option<String>;
    /// The fragment, if the user has gone to another since this was last asked.
    #[wasm_bindgen(js_name = takeFragment)]
    pub fn take_fragment() -> Option<String>;
    /// With `remember`, the Back button returns to the one before.
    #[wasm_bindgen(js_name = showFragment)]
    pub fn show_fragment(fragment: &str, remember: bool);
    #[wasm_bindgen(js_name = isSecure)]
    pub fn is_secure() -> bool;
    /// The old way, which is all that a page that is not secure has.
    #[wasm_bindgen(js_name = copyInsecurely)]
    pub fn copy_insecurely(text: &str);
    /// One of the pages that come with the app, such as `course.html`.
    #[wasm_bindgen(js_name = openPage)]
    pub fn open_page(name: &str);
    #[wasm_bindgen(js_name = fillScreen)]
    pub fn fill_screen(on: bool);
    #[wasm_bindgen(catch, js_name = decodePicture)]
    pub(super) async fn decode_picture(
        bytes: &[u8],
        media_type: &str,
        longest_side: u32,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = hasFocus)]
    pub fn has_focus() -> bool;

    /// Takes the named widgets, as JSON.
    pub fn mirror(widgets: &str, is_a_dialog: bool);
    /// The next thing that has been done to their elements, as JSON.
    #[wasm_bindgen(js_name = takeDeed)]
    pub fn take_deed() -> Option<String>;
    /// Gives the focus to what follows the canvas.
    #[wasm_bindgen(js_name = leaveCanvas)]
    pub fn leave_canvas();
}

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, Debug)]
    pub(super) type File;
    #[wasm_bindgen(method, getter)]
    pub(super) fn name(this: &File) -> String;
    #[wasm_bindgen(method, getter)]
    pub(super) fn size(this: &File) -> f64;
    #[wasm_bindgen(method, catch)]
    pub(super) async fn bytes(this: &File) -> Result<JsValue, JsValue>;

    pub(super) type Decoded;
    #[wasm_bindgen(method, getter)]
    pub(super) fn columns(this: &Decoded) -> usize;
    #[wasm_bindgen(method, getter)]
    pub(super) fn rows(this: &Decoded) -> usize;
    #[wasm_bindgen(method, getter)]
    pub(super) fn rgba(this: &Decoded) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    pub(super) fn width(this: &Decoded) -> f32;

    pub(super) type Python;
    #[wasm_bindgen(method)]
    pub(super) fn send(this: &Python, line: &str);
    /// Gives a line, or nothing if none has come in time. Throws the words that the worker ended with.
    #[wasm_bindgen(method, catch)]
    pub(super) async fn listen(this: &Python, milliseconds: f64) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    pub(super) fn stop(this: &Python);
}
