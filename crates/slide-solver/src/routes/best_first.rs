//! Best-first search by novelty, which finds some route soonest. The state whose rarest new pair is
//! rarest goes first, and the distance to the goal only breaks ties.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::expander::Expander;
use super::novelty::{PairCounts, Partition};
use super::problem::Path;
use super::tree::{NodeId, SearchTree};
use crate::limit::Limit;

/// The number of bits in the least count of a pair, then the distance, and then the node.
type Entry = Reverse<(u32, u32, NodeId)>;

pub fn search(
    partition: Partition,
    expander: &mut Expander,
    seed: u64,
) -> Result<Option<Path>, Limit> {
    let (layout, memory) = (expander.problem.layout, expander.problem.memory);
    let mut pairs = PairCounts::new(layout.places.len(), seed, memory)?;
    let mut tree = SearchTree::new(expander)?;
    let (mut open, mut open_memory) =
        (BinaryHeap::<Entry>::from([Reverse((0, 0, 0))]), memory.reserve(0)?);
    let mut moves = Vec::new();
    while let Some(Reverse((_, _, node))) = open.pop().filter(|_| expander.has_work_left()) {
        tree.load(node, expander);
        expander.list_moves(&mut moves)?;
        let (bucket, first_child) = (expander.bucket(), tree.len());
        for &step in &moves {
            let Some(child) = tree.add_child(step, expander)? else { continue };
            if expander.reaches_goal(step) {
                return Ok(Some(tree.path_to(child)));
            }
            let after = expander.bucket_after(bucket, step);
            let (state, within) = (&expander.state, partition.of(after));
            let mut count = pairs.add_least_count(within, state, step.to);
            // In another partition every pair is new, and not only those that the move makes.
            let is_new_partition = within != partition.of(bucket);
            for &other in state {
                pairs.add_least_count(within, &[step.to], other);
                if is_new_partition && other != state[step.slot as usize] {
                    count = count.min(pairs.add_least_count(within, state, other));
                }
            }
            expander.work +=
                (state.len() * if is_new_partition { 4 + state.len() } else { 4 }) as u64;
            open.push(Reverse((u16::BITS - count.leading_zeros(), after.distance, child)));
        }
        // Twice the size allows for the heap's spare capacity.
        open_memory.grow((tree.len() - first_child) as usize * 2 * size_of::<Entry>())?;
    }
    Ok(None)
}
