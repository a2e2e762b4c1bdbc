//! What the playground's workers do. Each request brings the text that it is about, so any worker
//! can take any request, and one that is busy can be ended at any time.

mod features;
mod offsets;
mod request;
mod searches;
mod tools;

use serde_json::json;
use slide_ide::Snapshot;
use wasm_bindgen::prelude::wasm_bindgen;

use self::features::Features;
use self::offsets::Offsets;
use self::request::Request;
use self::searches::Searches;
use self::tools::Tools;

#[wasm_bindgen]
pub struct Playground {
    snapshot: Snapshot,
    searches: Searches,
    tools: Tools,
}

#[wasm_bindgen]
impl Playground {
    /// A worker that is not patient gives up any search that takes more than a moment.
    #[wasm_bindgen(constructor)]
    pub fn new(is_patient: bool) -> Self {
        let searches = Searches::new(is_patient);
        let snapshot = Snapshot::new(String::new(), "Puzzle", None, &searches);
        Self { snapshot, tools: Tools { solver: searches.solver.clone() }, searches }
    }

    /// The JSON of the `result`, and of `isFinal`, which is false if more searching would add to it.
    pub fn answer(&mut self, text: String, request: &str) -> Result<String, String> {
        let request = serde_json::from_str(request).map_err(|error| error.to_string())?;
        if text != self.snapshot.text() {
            self.searches.forget_old_puzzles();
            self.snapshot = Snapshot::new(text, "Puzzle", Some(&self.snapshot), &self.searches);
        }
        self.searches.begin_request();
        let Self { snapshot, searches, tools } = self;
        let offsets = Offsets(snapshot);
        let result = match request {
            Request::Feature(feature) => Features { snapshot, offsets, searches }.answer(feature),
            Request::Tool(tool) => tools.answer(tool),
        };
        Ok(json!({ "result": result, "isFinal": self.searches.has_left_nothing() }).to_string())
    }
}
