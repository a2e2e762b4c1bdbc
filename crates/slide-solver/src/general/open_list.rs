//! The states that are waiting to be expanded, in buckets of equal depth and bound.

use std::collections::BTreeMap;

use super::visited::NodeId;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::tracked_vec::TrackedVec;

/// Some states of one bucket.
pub struct Batch {
    pub nodes: Vec<NodeId>,
    pub depth: u32,
    /// The lower bound on the moves that are left.
    pub bound: u32,
    /// Whether the moves that lower the bound have been made already. Any other adds one to the estimate.
    pub is_deferred: bool,
}

impl Batch {
    /// No solution through these states is shorter.
    pub fn estimate(&self) -> u32 {
        self.depth + self.bound + u32::from(self.is_deferred)
    }
}

pub struct OpenList<'a> {
    /// The key is the estimate and then the bound. Among equal estimates the deepest states go
    /// first, so that a goal is met long before all of them have been expanded.
    buckets: BTreeMap<(u32, u32, bool), TrackedVec<'a, NodeId>>,
    /// How many times the bound counts in the estimate.
    weight: u32,
    memory: &'a MemoryPool,
}

impl<'a> OpenList<'a> {
    pub fn new(weight: u32, memory: &'a MemoryPool) -> Self {
        Self { buckets: BTreeMap::new(), weight, memory }
    }

    /// Adds nodes of one depth, each with its bound.
    pub fn add(&mut self, depth: u32, nodes: &[(NodeId, u32)]) -> Result<(), Limit> {
        for run in nodes.chunk_by(|a, b| a.1 == b.1) {
            let bucket = self.bucket(depth, run[0].1, false);
            run.iter().try_for_each(|&(node, _)| bucket.push(node))?;
        }
        Ok(())
    }

    /// Puts some nodes of a batch back, for the moves that do not lower their bound.
    pub fn defer(&mut self, batch: &Batch, nodes: &[NodeId]) -> Result<(), Limit> {
        match nodes {
            [] => Ok(()),
            _ => self.bucket(batch.depth, batch.bound, true).append(nodes),
        }
    }

    fn bucket(&mut self, depth: u32, bound: u32, is_deferred: bool) -> &mut TrackedVec<'a, NodeId> {
        let estimate = depth + self.weight * bound + u32::from(is_deferred);
        self.buckets
            .entry((estimate, bound, is_deferred))
            .or_insert_with(|| TrackedVec::new(self.memory))
    }

    pub fn take(&mut self, max_nodes: usize) -> Option<Batch> {
        let mut first = self.buckets.first_entry()?;
        let ((estimate, bound, is_deferred), bucket) = (*first.key(), first.get_mut());
        let kept = bucket.len().saturating_sub(max_nodes);
        let nodes = bucket[kept..].to_vec();
        bucket.truncate(kept);
        if kept == 0 {
            first.remove();
        }
        let depth = estimate - self.weight * bound - u32::from(is_deferred);
        Some(Batch { nodes, depth, bound, is_deferred })
    }
}
