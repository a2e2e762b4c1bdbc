//! The set-up that every search for a route shares.

use slide_model::{Metric, Puzzle};

use super::goals::{self, PlacedGoal};
use super::layout::Layout;
use super::state_space::StateSpace;
use super::symmetry;
use crate::answer::UnsolvableReason;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::proofs::OneBlockMoves;

/// Builds the state space and the goals, and runs the search on them. If no goal can be met
/// wherever the blocks go, the puzzle is reported unsolvable without a search.
pub fn prepare_and_search<T>(
    puzzle: &Puzzle,
    metric: Metric,
    memory: &MemoryPool,
    budget: &Budget,
    search: impl FnOnce(StateSpace, &[PlacedGoal]) -> Result<T, Limit>,
) -> Result<Result<T, UnsolvableReason>, Limit> {
    let layout = Layout::reachable(puzzle, memory, budget)?;
    let goals = match goals::compile(&layout, memory, budget)? {
        Ok(goals) => goals,
        Err(reason) => return Ok(Err(reason)),
    };
    let symmetries = OneBlockMoves::new(&layout)
        .map_or(Vec::new(), |layout| symmetry::find(layout, &goals.alternatives, metric));
    search(StateSpace { layout: &layout, metric, symmetries: &symmetries }, &goals.alternatives)
        .map(Ok)
}
