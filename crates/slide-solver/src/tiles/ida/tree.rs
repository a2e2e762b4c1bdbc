//! The interface between iterative deepening and a heuristic.

use super::node_counter::{Interruption, NodeCounter};

/// This many nodes are expanded together, so that their look-ups wait for memory at the same time.
const BATCH_SIZE: usize = 128;

/// The tree of moves from one start, pruned by an admissible heuristic.
pub trait SearchTree: Sync {
    /// A position, with the number of moves that may still be made from it.
    type Node: Clone + Send + Sync;

    /// The value of the heuristic at the start, which is a lower bound on the optimum.
    fn start_heuristic(&self) -> u32;
    /// The start, with this many moves left.
    fn root(&self, moves: u32) -> Self::Node;
    /// The cell that the gap is on.
    fn gap(&self, node: &Self::Node) -> usize;
    fn is_goal(&self, node: &Self::Node) -> bool;
    /// The children that the heuristic does not prune, in the fixed order of moves.
    fn children(&self, node: &Self::Node) -> Vec<Self::Node>;
    /// Whether the goal is in this node's subtree, which may be searched in any order.
    fn reaches_goal(
        &self,
        node: &Self::Node,
        counter: &mut NodeCounter,
    ) -> Result<bool, Interruption>;
}

/// Depth-first search for trees with small nodes. `expand` appends the children of a batch of
/// nodes, and returns how many it generated before pruning.
#[inline(always)]
pub fn search_in_batches<T: SearchTree>(
    tree: &T,
    root: &T::Node,
    counter: &mut NodeCounter,
    mut expand: impl FnMut(&[T::Node], &mut Vec<T::Node>) -> usize,
) -> Result<bool, Interruption> {
    let (mut stack, mut batch) = (vec![root.clone()], Vec::with_capacity(BATCH_SIZE));
    while !stack.is_empty() {
        let rest = stack.len().saturating_sub(BATCH_SIZE);
        batch.clear();
        batch.extend_from_slice(&stack[rest..]);
        stack.truncate(rest);
        if batch.iter().any(|node| tree.is_goal(node)) {
            return Ok(true);
        }
        counter.add(expand(&batch, &mut stack) as u64)?;
    }
    Ok(false)
}
