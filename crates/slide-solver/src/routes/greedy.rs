//! Greedy best-first search, which suits roomy boards and targets that place many blocks.
//!
//! It does not just take the state with the best heuristic value. It expands states from many
//! buckets in each round, and more from the better ones.

use super::bucket_queue::BucketQueue;
use super::expander::Expander;
use super::problem::Path;
use super::tree::SearchTree;
use crate::limit::Limit;

pub fn search(expander: &mut Expander) -> Result<Option<Path>, Limit> {
    let problem = expander.problem;
    let heuristic = &problem.heuristic;
    let mut tree = SearchTree::new(expander)?;
    let (mut queue, mut queue_memory) = (BucketQueue::default(), problem.memory.reserve(0)?);
    let (mut round, mut moves, mut scratch) = (vec![0], Vec::new(), Vec::new());
    while !round.is_empty() {
        let _bucket_memory =
            problem.memory.reserve(queue.bucket_count() * BucketQueue::BYTES_PER_BUCKET)?;
        for node in round.drain(..) {
            if !expander.has_work_left() {
                return Ok(None);
            }
            tree.load(node, expander);
            expander.list_moves(&mut moves)?;
            let first_child = tree.len();
            for &step in &moves {
                let Some(child) = tree.add_child(step, expander)? else { continue };
                if expander.reaches_goal(step) {
                    return Ok(Some(tree.path_to(child)));
                }
                let from = std::mem::replace(&mut expander.state[step.slot as usize], step.to);
                queue.push(child, heuristic.estimate(&expander.state, &mut scratch));
                expander.state[step.slot as usize] = from;
                expander.work += heuristic.work_per_estimate();
            }
            queue_memory.grow((tree.len() - first_child) as usize * BucketQueue::BYTES_PER_NODE)?;
        }
        expander.work += queue.bucket_count() as u64;
        queue.pop_round(&mut round);
    }
    Ok(None)
}
