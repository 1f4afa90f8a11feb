//! The browser's second module: Python, for a Web Worker. `worker.js` calls it.
#![cfg(target_family = "wasm")]
#![no_main]

use asteroids_lab::platform::WorkerEnd;
use asteroids_lab::python;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn send(line: &str);
    #[wasm_bindgen(js_name = lastWords)]
    fn last_words(words: &str);
}

#[wasm_bindgen]
pub struct Server(Box<dyn FnMut(&str)>);

#[wasm_bindgen]
impl Server {
    pub fn start() -> Result<Self, JsError> {
        std::panic::set_hook(Box::new(|panic| last_words(&panic.to_string())));
        let take = python::server(WorkerEnd::open(send))
            .ok_or_else(|| JsError::new("Python did not start"))?;
        Ok(Self(Box::new(take)))
    }

    pub fn take(&mut self, question: &str) {
        self.0(question);
    }
}
