//! The open list of the greedy search: a priority queue for each bucket.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::heuristic::{Bucket, Estimate};
use super::tree::NodeId;

/// A round takes this many nodes from the best bucket, half as many from the second, a third as
/// many from the third, and so on.
const NODES_FROM_BEST_BUCKET: usize = 256;

/// A node with its crowding, by which it is ranked within its bucket.
type Entry = Reverse<(u32, NodeId)>;

#[derive(Default)]
pub struct BucketQueue {
    buckets: BTreeMap<Bucket, BinaryHeap<Entry>>,
}

impl BucketQueue {
    /// This is twice the size of an entry, to allow for spare capacity.
    pub const BYTES_PER_NODE: usize = 2 * size_of::<Entry>();
    pub const BYTES_PER_BUCKET: usize = 128;

    pub fn bucket_count(&self) -> usize {
        self.buckets.len()
    }

    pub fn push(&mut self, node: NodeId, Estimate { bucket, crowding }: Estimate) {
        self.buckets.entry(bucket).or_default().push(Reverse((crowding, node)));
    }

    /// Moves the nodes that the next round should expand into `round`.
    pub fn pop_round(&mut self, round: &mut Vec<NodeId>) {
        for (rank, heap) in (1..=NODES_FROM_BEST_BUCKET).zip(self.buckets.values_mut()) {
            let entries = std::iter::from_fn(|| heap.pop()).take(NODES_FROM_BEST_BUCKET / rank);
            round.extend(entries.map(|Reverse((_, node))| node));
        }
        self.buckets.retain(|_, heap| !heap.is_empty());
    }
}
