//! Iterative deepening, on any kernel and any number of threads.
//!
//! A kernel only says whether the goal lies below a node. The tree is cut into subtrees in order,
//! and the route is found by going down into the first that holds the goal, and cutting again.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::kits::Climb;
use crate::answer::Wanted;
use crate::tiles::pdb::Costs;
use crate::{Budget, Limit, Resources};

/// Nodes expanded together, so that their look-ups wait for memory at the same time.
const BATCH: usize = 64;
const NODES_PER_POLL: u64 = 1 << 13;
const NODES_PER_SUBTREE: u64 = 1 << 14;
const MOST_SUBTREES: usize = 1 << 13;

pub trait Kernel: Sync {
    /// A position, with the number of moves that may still be made from it.
    type Node: Clone + Send + Sync;

    /// A lower bound for the start.
    fn estimate(&self) -> u32;
    fn root(&self, moves: u32) -> Self::Node;
    fn gap(&self, node: &Self::Node) -> usize;
    fn is_goal(&self, node: &Self::Node) -> bool;
    /// In order, those that the estimate does not rule out.
    fn children(&self, node: &Self::Node) -> Vec<Self::Node>;
    fn reaches_goal(&self, node: &Self::Node, meter: &mut Meter) -> Result<bool, Stop>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Limit(Limit),
    /// There are better tables to be had, or an earlier subtree holds the goal.
    Superseded,
}

/// Depth-first search for kernels with small nodes. `expand` appends the children of a batch.
#[inline(always)]
pub fn search_in_batches<K: Kernel>(
    kernel: &K,
    root: &K::Node,
    meter: &mut Meter,
    mut expand: impl FnMut(&[K::Node], &mut Vec<K::Node>) -> usize,
) -> Result<bool, Stop> {
    let (mut stack, mut batch) = (vec![root.clone()], Vec::with_capacity(BATCH));
    while !stack.is_empty() {
        let rest = stack.len().saturating_sub(BATCH);
        batch.clear();
        batch.extend_from_slice(&stack[rest..]);
        stack.truncate(rest);
        if batch.iter().any(|node| kernel.is_goal(node)) {
            return Ok(true);
        }
        meter.count(expand(&batch, &mut stack) as u64)?;
    }
    Ok(false)
}

pub struct Deepening<'a> {
    /// No route is shorter.
    pub bound: u32,
    pub review_at: u64,
    /// Every step changes the parity of the distance left.
    stride: u32,
    wanted: Wanted,
    nodes: AtomicU64,
    climb: &'a Climb,
    resources: &'a Resources,
    budget: &'a Budget,
}

/// Counts one subtree's nodes, and says when to stop.
pub struct Meter<'a> {
    search: &'a Deepening<'a>,
    subtree: usize,
    /// Subtrees from this one on no longer matter.
    cutoff: &'a AtomicUsize,
    uncounted: u64,
}

impl Meter<'_> {
    #[inline(always)]
    pub fn count(&mut self, nodes: u64) -> Result<(), Stop> {
        self.uncounted += nodes;
        if self.uncounted < NODES_PER_POLL { Ok(()) } else { self.poll() }
    }

    fn poll(&mut self) -> Result<(), Stop> {
        let (search, nodes) = (self.search, std::mem::take(&mut self.uncounted));
        search.budget.progress.report(search.bound, search.nodes.fetch_add(nodes, Relaxed));
        search.budget.check().map_err(Stop::Limit)?;
        let is_outdated = search.climb.work.fetch_add(nodes, Relaxed) + nodes >= search.review_at;
        if is_outdated || self.subtree >= self.cutoff.load(Relaxed) {
            Err(Stop::Superseded)
        } else {
            Ok(())
        }
    }
}

impl<'a> Deepening<'a> {
    pub fn new(
        bound: u32,
        costs: Costs,
        wanted: Wanted,
        climb: &'a Climb,
        resources: &'a Resources,
        budget: &'a Budget,
    ) -> Self {
        let stride = if costs == Costs::Steps { 2 } else { 1 };
        Self {
            bound,
            review_at: 0,
            stride,
            wanted,
            nodes: AtomicU64::new(0),
            climb,
            resources,
            budget,
        }
    }

    /// The gap's stops, if a route is wanted. The bound is then the optimum.
    pub fn run(&mut self, kernel: &impl Kernel) -> Result<Vec<usize>, Stop> {
        self.bound = self.bound.max(kernel.estimate());
        loop {
            if let Some(stops) = self.within_bound(kernel)? {
                return Ok(stops);
            }
            self.bound += self.stride;
        }
    }

    fn within_bound<K: Kernel>(&self, kernel: &K) -> Result<Option<Vec<usize>>, Stop> {
        let (mut node, mut stops) = (kernel.root(self.bound), Vec::new());
        // The work so far is a fair guess at the size of this round's tree.
        let mut pieces =
            ((self.nodes.load(Relaxed) / NODES_PER_SUBTREE) as usize).min(MOST_SUBTREES);
        while !kernel.is_goal(&node) {
            let mut subtrees = self.cut(kernel, node, pieces.max(4))?;
            let Some(first) = self.first_with_goal(kernel, &subtrees, pieces > 4)? else {
                return Ok(None);
            };
            if self.wanted == Wanted::Count {
                break;
            }
            let (below, path) = subtrees.swap_remove(first);
            stops.extend(path);
            (node, pieces) = (below, pieces / 64);
        }
        Ok(Some(stops))
    }

    /// The nodes of the first level that has this many, or that has the goal, each with its path.
    #[expect(clippy::type_complexity, reason = "a node and its path")]
    fn cut<K: Kernel>(
        &self,
        kernel: &K,
        node: K::Node,
        pieces: usize,
    ) -> Result<Vec<(K::Node, Vec<usize>)>, Stop> {
        let mut level = vec![(node, Vec::new())];
        while (1..pieces).contains(&level.len())
            && !level.iter().any(|(node, _)| kernel.is_goal(node))
        {
            let mut next = Vec::new();
            for (node, path) in &level {
                self.budget.check().map_err(Stop::Limit)?;
                let with_path = |child| (kernel.gap(&child), child);
                let children = kernel.children(node).into_iter().map(with_path);
                next.extend(children.map(|(gap, child)| (child, [path, &[gap][..]].concat())));
            }
            level = next;
        }
        Ok(level)
    }

    fn first_with_goal<K: Kernel>(
        &self,
        kernel: &K,
        subtrees: &[(K::Node, Vec<usize>)],
        shared: bool,
    ) -> Result<Option<usize>, Stop> {
        let cutoff = AtomicUsize::new(usize::MAX);
        let outcomes = Mutex::new(Vec::new());
        let mut hands = vec![(); if shared { self.resources.threads() } else { 1 }];
        let tasks =
            subtrees.iter().enumerate().take_while(|&(subtree, _)| subtree < cutoff.load(Relaxed));
        let search = |_: &mut (), (subtree, (node, _)): (usize, &(K::Node, Vec<usize>))| {
            let mut meter = Meter { search: self, subtree, cutoff: &cutoff, uncounted: 0 };
            let outcome =
                kernel.reaches_goal(node, &mut meter).and_then(|found| match meter.poll() {
                    Err(stop) if !found => Err(stop),
                    _ => Ok(found),
                });
            if outcome != Ok(false) {
                let any_will_do = self.wanted == Wanted::Count && outcome.is_ok();
                cutoff.fetch_min(if any_will_do { 0 } else { subtree }, Relaxed);
                let rank = if any_will_do { 0 } else { subtree + 1 };
                outcomes
                    .lock()
                    .expect("nothing panics with the lock")
                    .push((rank, outcome.map(|_| subtree)));
            }
            Ok(())
        };
        self.resources.run_tasks(&mut hands, tasks, search).map_err(Stop::Limit)?;
        // Only the earliest counts: a later success proves nothing if an earlier subtree was cut short.
        let outcomes = outcomes.into_inner().expect("nothing panics with the lock");
        outcomes.into_iter().min_by_key(|&(rank, _)| rank).map(|(_, outcome)| outcome).transpose()
    }
}
