//! A puzzle with its solution, ready to be written in any output format.

use slide_model::{Metric, Puzzle, Route};

/// The memory that one step of a route takes in the largest listing, with every copy of it.
pub const BYTES_PER_LISTED_STEP: usize = 512;

pub struct Listing {
    pub title: String,
    /// Such as "81 finger moves, optimal".
    pub summary: String,
    /// Paragraphs about the puzzle.
    pub details: Vec<String>,
    pub puzzle: Puzzle,
    /// The puzzle's own metric, which may differ from the solution's.
    pub own_metric: Metric,
    pub solution: Option<Solution>,
}

pub struct Solution {
    /// Every step of the route must be legal.
    pub route: Route,
    pub metric: Metric,
    pub is_optimal: bool,
    /// A short word for each move.
    pub notation: Vec<String>,
    /// A name for each stage of the route.
    pub stage_names: Vec<String>,
}
