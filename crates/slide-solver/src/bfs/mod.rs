//! Frontier search: a breadth-first search that forgets all but its last layers. It is exact, and
//! works for any blocks.
//!
//! It assumes that every move can be undone. A child of the current layer is then in the previous
//! layer, the current one or the next, so duplicate detection needs only those three. Where two moves of one block make one, a state also
//! remembers which blocks have reached it, and does not move those again. The search is bidirectional when the target places every block. Routes are recovered from Bloom filters.

mod dedup_worker;
mod expand_worker;
mod frontier;
mod parallel;
mod recovery;
mod shortest;

use slide_model::{Metric, Puzzle};

use self::parallel::ParallelBfs;
pub use self::shortest::{BeforeLayer, NextLayer};
use crate::answer::{Answer, Wanted};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;
use crate::space::key::with_key_words;
use crate::space::layout::Layout;
use crate::space::prepare::prepare_and_search;
use crate::space::state_space::StateSpace;

pub fn solve(
    puzzle: &Puzzle,
    metric: Metric,
    wanted: Wanted,
    resources: &Resources,
    budget: &Budget,
    before_layer: BeforeLayer,
) -> Answer {
    prepare_and_search(puzzle, metric, &resources.memory, budget, |space, goals| {
        with_key_words!(space.layout.packing.words(), N => {
            shortest::search::<N>(space, goals, wanted, resources, budget, before_layer)
        })
    })
    .unwrap_or_else(|limit| Ok(Answer::Undecided { at_least: 0, limit }))
    .unwrap_or_else(Answer::Unsolvable)
}

/// How many states can be reached from the start.
pub fn count_states(puzzle: &Puzzle, resources: &Resources, budget: &Budget) -> Result<u64, Limit> {
    let layout = Layout::reachable(puzzle, &resources.memory, budget)?;
    // Every metric reaches the same states, and this one has the fewest moves from each.
    let space = StateSpace { layout: &layout, metric: Metric::Unit, symmetries: &[] };
    with_key_words!(layout.packing.words(), N => count_with::<N>(space, resources, budget))
}

fn count_with<const N: usize>(
    space: StateSpace,
    resources: &Resources,
    budget: &Budget,
) -> Result<u64, Limit> {
    let mut bfs = ParallelBfs::<N>::new(space, resources, budget)?;
    let mut frontier = bfs.start(&[space.layout.packing.pack(&space.layout.start)])?;
    while !frontier.is_empty() {
        bfs.advance(&mut frontier)?;
        budget.progress.report(frontier.depth, frontier.states);
    }
    Ok(frontier.states)
}
