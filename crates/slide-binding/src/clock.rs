//! The clock of a browser, a worker or Node.

use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

pub fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}
