//! Which graph a puzzle has, and whether it can fit in memory.

use serde::{Deserialize, Serialize};
use slide_model::{Axes, Metric, Puzzle};

use super::adjacency::Vertex;
use super::configuration_count::ConfigurationCount;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;
use crate::tiles::theory;

/// A lower bound on the memory for one vertex: its key, its share of the hash index, its edges, and
/// its distance and queue entry in a search.
const MIN_BYTES_PER_VERTEX: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GraphScope {
    /// Every configuration.
    Whole,
    /// The states that the start can reach.
    Reachable,
}

impl GraphScope {
    /// Configurations and components are defined only where moves can be undone.
    pub fn for_puzzle(self, puzzle: &Puzzle) -> Self {
        if puzzle.is_reversible() { self } else { Self::Reachable }
    }

    /// The scope for a user who has not chosen one. Configurations put a car in every lane, so for all
    /// but a few cars they are countless, and nearly all of them are other puzzles.
    pub fn usual(puzzle: &Puzzle, resources: &Resources, budget: &Budget) -> Self {
        const MAX_WITH_LANES: usize = 5_000_000;
        let is_small = || {
            ConfigurationCount::take(puzzle, Some(MAX_WITH_LANES), &resources.memory, budget)
                .is_ok_and(|count| *count.least() <= MAX_WITH_LANES.into())
        };
        let is_free = puzzle.classes().iter().all(|class| class.axes == Axes::Free);
        if puzzle.is_reversible() && (is_free || is_small()) {
            Self::Whole
        } else {
            Self::Reachable
        }
    }
}

/// Every edge of a graph is one move, so there is none where a step may be free. If pushes can be undone,
/// the board is full and every step pushes.
pub fn has_graph(puzzle: &Puzzle, metric: Metric) -> bool {
    metric != Metric::Pushes || puzzle.is_reversible()
}

/// The metric itself if it has a graph, and otherwise `unit`.
pub fn graph_metric(puzzle: &Puzzle, metric: Metric) -> Metric {
    if has_graph(puzzle, metric) { metric } else { Metric::Unit }
}

/// How many vertices a graph may have if it is to fit.
pub fn capacity(resources: &Resources) -> usize {
    (resources.memory_bytes() / MIN_BYTES_PER_VERTEX).min(Vertex::MAX as usize / 4)
}

/// Whether the start's component could fit, as far as formulas tell.
pub fn start_may_fit(puzzle: &Puzzle, resources: &Resources) -> bool {
    theory::reachable_states(puzzle).is_none_or(|states| states <= capacity(resources).into())
}

/// The number of vertices, if that can be told without visiting them.
pub fn predict_size(
    puzzle: &Puzzle,
    scope: GraphScope,
    resources: &Resources,
    budget: &Budget,
) -> Result<Option<ConfigurationCount>, Limit> {
    Ok(match scope.for_puzzle(puzzle) {
        GraphScope::Whole => Some(ConfigurationCount::take(
            puzzle,
            Some(capacity(resources)),
            &resources.memory,
            budget,
        )?),
        GraphScope::Reachable => theory::reachable_states(puzzle).map(ConfigurationCount::Exactly),
    })
}

/// How many vertices to make room for, unless a graph of the predicted size cannot fit.
pub(super) fn room_needed(
    size: Option<&ConfigurationCount>,
    resources: &Resources,
) -> Result<usize, Limit> {
    let expected = size.map_or(Some(0), |size| size.least().try_into().ok());
    expected.filter(|&size| size <= capacity(resources)).ok_or(Limit::Memory)
}
