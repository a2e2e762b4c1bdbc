//! Frontier search: a breadth-first search that forgets all but its last layers. It is exact, and
//! works for any blocks whose moves can be undone.
//!
//! A child of the current layer is then in the previous layer, the current one or the next, so
//! duplicate detection needs only those three. Where two moves of one block make one, a state also
//! remembers which blocks have reached it, and does not move those again. The search is
//! bidirectional when the target places every block. Routes are recovered from Bloom filters.
//!
//! A large search is pruned by its [`lookahead`], and with a work folder its layers are on [`disk`].
//! Neither changes the route, which depends only on the states that lie on shortest routes.

mod dedup_worker;
mod disk;
mod endpoints;
mod expand_worker;
mod frontier;
mod in_memory;
mod lookahead;
mod parallel;
mod pdb;
mod probe;
mod proof_state;
mod recovery;
mod shortest;

use self::parallel::ParallelBfs;
pub use self::pdb::RecentDatabases;
pub use self::shortest::search;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::proofs::Reversible;
use crate::resources::Resources;
use crate::space::state_space::StateSpace;

pub fn count_states<const N: usize>(
    space: Reversible<StateSpace>,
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
