//! What a map shows.

use slide_model::Metric;

/// The distance of a state from which the target cannot be reached.
pub(super) const DEAD_END: u32 = u32::MAX;

/// States are numbered from 0, which is the start.
pub struct StateMap {
    pub metric: Metric,
    /// How many states there are, in words.
    pub size_in_words: String,
    /// Where each state is drawn, in any units.
    pub points: Vec<[f32; 2]>,
    pub edges: Vec<[u32; 2]>,
    /// For each state, the one before it on a shortest way from the start.
    pub parents: Vec<u32>,
    /// The [`state_hash`](slide_model::state_hash) of each state.
    pub hashes: Vec<u32>,
    /// The fewest moves from each state to the target. There are none if the puzzle has no target.
    pub distances: Vec<u32>,
    /// The states of a shortest solution, if there is one.
    pub route: Vec<u32>,
}

impl StateMap {
    pub fn caption(&self) -> String {
        format!(
            "The start reaches {}. Each is a dot, and those that are few {} apart are close together.",
            self.size_in_words,
            self.metric.plural()
        )
    }

    pub(super) fn farthest(&self) -> Option<u32> {
        self.distances.iter().copied().filter(|&distance| distance != DEAD_END).max()
    }
}
