//! A puzzle with its solution, ready to be written in any output format.

use slide_model::{Metric, NamedStage, Puzzle, Route};

use crate::map::StateMap;

/// The memory that one step of a route takes in the largest listing, with every copy of it.
pub const BYTES_PER_LISTED_STEP: usize = 512;

pub struct Listing {
    pub title: String,
    /// Such as "81 finger moves, optimal".
    pub summary: String,
    /// Paragraphs about the puzzle: its note, its author and its source.
    pub remarks: Vec<String>,
    pub tags: Vec<String>,
    pub puzzle: Puzzle,
    /// The puzzle's own metric, which may differ from the solution's.
    pub own_metric: Metric,
    pub solution: Option<Solution>,
    pub map: Option<StateMap>,
}

impl Listing {
    /// The remarks, and a last paragraph with the tags.
    pub fn details(&self) -> Vec<String> {
        let tags = (!self.tags.is_empty()).then(|| format!("Tags: {}", self.tags.join(", ")));
        self.remarks.iter().cloned().chain(tags).collect()
    }
}

pub struct Solution {
    /// Every step of the route must be legal.
    pub route: Route,
    pub metric: Metric,
    pub is_optimal: bool,
    /// A short word for each move.
    pub notation: Vec<String>,
    /// Either none, or stages that cover every move in order.
    pub stages: Vec<NamedStage>,
    /// Whether the stages were worked out from the route, and not given by a method or the author.
    pub are_stages_inferred: bool,
}

impl Solution {
    /// Each stage that has moves, with its number.
    pub(crate) fn numbered_stages(&self) -> impl Iterator<Item = (usize, &NamedStage)> {
        (1..).zip(self.stages.iter().filter(|stage| !stage.moves.is_empty()))
    }
}
