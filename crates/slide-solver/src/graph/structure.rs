//! How a puzzle's shortest solutions differ, and where they all agree.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use slide_model::{Metric, Puzzle};

use super::{solution_classes, solution_graph};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;
use crate::solve;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Structure {
    pub optimum: u32,
    /// The shortest solutions that differ in more than the order of their moves. `None` if they are too many to count.
    pub distinct_solutions: Option<BigUint>,
    /// The numbers of the moves, other than the last, after which every shortest solution is in the same state.
    pub bottlenecks: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StructureLimits {
    /// With more states within the optimum, the search fails with [`Limit::Work`].
    pub max_states: usize,
    /// With more classes of solution after some move, they are not counted.
    pub max_classes: usize,
}

impl StructureLimits {
    pub const NONE: Self = Self { max_states: usize::MAX, max_classes: usize::MAX };

    /// These take a fraction of a second.
    pub fn cheap(puzzle: &Puzzle) -> Self {
        const MAX_STATES_TIMES_BLOCKS: usize = 8_000_000;
        Self {
            max_states: MAX_STATES_TIMES_BLOCKS / puzzle.blocks().len().max(8),
            max_classes: 200_000,
        }
    }
}

impl Structure {
    /// `None` if the puzzle is unsolvable. The metric must have a graph.
    pub fn of(
        puzzle: &Puzzle,
        metric: Metric,
        limits: StructureLimits,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<Option<Self>, Limit> {
        if solve::is_unsolvable_in_theory(puzzle) {
            return Ok(None);
        }
        let layers = solution_graph::layers(puzzle, metric, limits.max_states, resources, budget)?;
        let Some(optimum) = layers.len().checked_sub(1) else { return Ok(None) };
        let distinct_solutions =
            match solution_classes::count(&layers, limits.max_classes, &resources.memory, budget) {
                Err(Limit::Work) => None,
                count => Some(count?),
            };
        let bottlenecks = (1..optimum).filter(|&moves| layers[moves].hashes.len() == 1);
        let bottlenecks = bottlenecks.map(|moves| moves as u32).collect();
        Ok(Some(Self { optimum: optimum as u32, distinct_solutions, bottlenecks }))
    }
}
