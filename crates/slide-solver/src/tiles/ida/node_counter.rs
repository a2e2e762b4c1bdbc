//! Counts the nodes that a worker generates, and checks now and then whether it must stop.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::budget::Budget;
use crate::limit::Limit;

const NODES_PER_POLL: u64 = 1 << 13;

/// Why the search of a subtree was abandoned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    Limit(Limit),
    /// Better pattern databases are now worth their cost, or another subtree has ended the search.
    Superseded,
}

/// What the workers share while they search the subtrees of one node.
pub struct SharedCounters<'a> {
    pub budget: &'a Budget,
    /// The bound of this iteration, which is reported as progress.
    pub bound: u32,
    /// The nodes searched for this puzzle.
    pub puzzle_nodes: &'a AtomicU64,
    /// The nodes searched for all puzzles on this board.
    pub board_nodes: &'a AtomicU64,
    /// The search is superseded when `board_nodes` reaches this.
    pub upgrade_at: u64,
    /// Subtrees from this index on no longer matter.
    pub cutoff: AtomicUsize,
}

/// Counts the nodes of one subtree.
pub struct NodeCounter<'a> {
    shared: &'a SharedCounters<'a>,
    subtree: usize,
    unreported: u64,
}

impl<'a> NodeCounter<'a> {
    pub fn new(shared: &'a SharedCounters<'a>, subtree: usize) -> Self {
        Self { shared, subtree, unreported: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, nodes: u64) -> Result<(), Interruption> {
        self.unreported += nodes;
        if self.unreported < NODES_PER_POLL { Ok(()) } else { self.poll() }
    }

    /// Adds the nodes to the shared counters, and fails if the search must stop.
    pub fn poll(&mut self) -> Result<(), Interruption> {
        let (shared, nodes) = (self.shared, std::mem::take(&mut self.unreported));
        shared.budget.progress.report(shared.bound, shared.puzzle_nodes.fetch_add(nodes, Relaxed));
        shared.budget.check().map_err(Interruption::Limit)?;
        let should_upgrade =
            shared.board_nodes.fetch_add(nodes, Relaxed) + nodes >= shared.upgrade_at;
        if should_upgrade || self.subtree >= shared.cutoff.load(Relaxed) {
            Err(Interruption::Superseded)
        } else {
            Ok(())
        }
    }
}
