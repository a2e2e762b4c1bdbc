//! The requests of the playground. `editors/web/src/protocol.ts` has the same list, with the results.

use serde::Deserialize;
use slide_ide::{DeferredEdit, Gesture};

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Request {
    Feature(Feature),
    Tool(Tool),
}

/// A request about the text. Its offsets count UTF-16 code units.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Feature {
    Tokens { from: u32, to: u32 },
    Check { at: u32 },
    Hover { at: u32 },
    Complete { at: u32 },
    Actions { at: u32 },
    Edit { edit: DeferredEdit },
    Format,
    Preview { at: u32 },
    Titles,
    Map { puzzle: usize },
    Draw { puzzle: usize, gesture: Option<Gesture> },
    Standing { at: u32 },
    Harder { puzzle: usize },
    Plan(Played),
    FewestLeft(Played),
    InsertPlayed(Played),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Played {
    pub puzzle: usize,
    pub steps: Vec<usize>,
    pub method: Option<String>,
    /// The moves that the plan on the screen has left.
    pub planned_moves: Option<u32>,
}

/// A request that has nothing to do with the text.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Tool {
    Decode { bytes: Vec<u8> },
    Import { source: String, options: serde_json::Value },
    Shuffle(Shuffled),
    Race { board: Shuffled, method: String },
}

#[derive(Deserialize)]
pub struct Shuffled {
    pub rows: usize,
    pub columns: usize,
    pub seed: u64,
}
