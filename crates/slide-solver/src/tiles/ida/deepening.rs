//! Parallel iterative deepening, with any heuristic.
//!
//! The depth-first search only says whether the goal lies below a node, and keeps no path. The
//! tree is split into subtrees, which the workers search in order. The route is found by going down
//! into the first subtree that holds the goal, and splitting that again.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::node_counter::{Interruption, NodeCounter, SharedCounters};
use super::pdb_cache::PdbCache;
use super::tree::SearchTree;
use crate::answer::Wanted;
use crate::budget::Budget;
use crate::lock::{into_inner, lock};
use crate::resources::Resources;
use crate::tiles::pdb::CostModel;

const NODES_PER_SUBTREE: u64 = 1 << 14;
/// A tree that needs no more subtrees than this is too small to share among threads.
const MIN_SUBTREES: usize = 4;
const MAX_SUBTREES: usize = 1 << 13;

pub struct IterativeDeepening<'a> {
    /// No route is shorter.
    pub bound: u32,
    /// The search is superseded when this many nodes have been searched on the board.
    pub upgrade_at: u64,
    /// It is 2 when steps are counted, because every step changes the parity of the distance left.
    bound_increment: u32,
    wanted: Wanted,
    nodes: AtomicU64,
    cache: &'a PdbCache,
    resources: &'a Resources,
    budget: &'a Budget,
}

struct Subtree<Node> {
    root: Node,
    /// The gap's cell after each move from the node that was split.
    gap_path: Vec<usize>,
}

/// Says whether the goal is in the subtree with this index.
type SubtreeSearch<'a> = dyn Fn(usize, &mut NodeCounter) -> Result<bool, Interruption> + Sync + 'a;

impl<'a> IterativeDeepening<'a> {
    pub fn new(
        bound: u32,
        costs: CostModel,
        wanted: Wanted,
        cache: &'a PdbCache,
        resources: &'a Resources,
        budget: &'a Budget,
    ) -> Self {
        Self {
            bound,
            upgrade_at: 0,
            bound_increment: if costs == CostModel::Steps { 2 } else { 1 },
            wanted,
            nodes: AtomicU64::new(0),
            cache,
            resources,
            budget,
        }
    }

    /// Raises the bound until it is the optimum. Returns the gap's cell after each move, or nothing
    /// if no route is wanted.
    pub fn run(&mut self, tree: &impl SearchTree) -> Result<Vec<usize>, Interruption> {
        self.bound = self.bound.max(tree.start_heuristic());
        loop {
            if let Some(gap_path) = self.search_within_bound(tree)? {
                return Ok(gap_path);
            }
            self.bound += self.bound_increment;
        }
    }

    fn search_within_bound(
        &self,
        tree: &impl SearchTree,
    ) -> Result<Option<Vec<usize>>, Interruption> {
        let (mut node, mut gap_path) = (tree.root(self.bound), Vec::new());
        // The nodes searched so far are a fair guess at the size of this iteration's tree.
        let mut count = ((self.nodes.load(Relaxed) / NODES_PER_SUBTREE) as usize).min(MAX_SUBTREES);
        while !tree.is_goal(&node) {
            let mut subtrees = self.split(tree, node, count.max(MIN_SUBTREES))?;
            let workers = if count > MIN_SUBTREES { self.resources.threads() } else { 1 };
            let first = self.first_with_goal(subtrees.len(), workers, &|index, counter| {
                tree.reaches_goal(&subtrees[index].root, counter)
            })?;
            let Some(first) = first else { return Ok(None) };
            if self.wanted == Wanted::Count {
                break;
            }
            let subtree = subtrees.swap_remove(first);
            gap_path.extend(subtree.gap_path);
            (node, count) = (subtree.root, count / 64);
        }
        Ok(Some(gap_path))
    }

    /// The subtrees at the first depth that has at least `count` nodes, or that has the goal.
    fn split<T: SearchTree>(
        &self,
        tree: &T,
        root: T::Node,
        count: usize,
    ) -> Result<Vec<Subtree<T::Node>>, Interruption> {
        let mut frontier = vec![Subtree { root, gap_path: Vec::new() }];
        while (1..count).contains(&frontier.len())
            && !frontier.iter().any(|subtree| tree.is_goal(&subtree.root))
        {
            for parent in std::mem::take(&mut frontier) {
                self.budget.check().map_err(Interruption::Limit)?;
                for child in tree.children(&parent.root) {
                    let gap_path = [&parent.gap_path[..], &[tree.gap(&child)]].concat();
                    frontier.push(Subtree { root: child, gap_path });
                }
            }
        }
        Ok(frontier)
    }

    /// The index of the first subtree that holds the goal, or of any such subtree if no route is
    /// wanted. This is not generic, so that it is compiled once for all heuristics.
    fn first_with_goal(
        &self,
        subtrees: usize,
        workers: usize,
        reaches_goal: &SubtreeSearch,
    ) -> Result<Option<usize>, Interruption> {
        let shared = SharedCounters {
            budget: self.budget,
            bound: self.bound,
            puzzle_nodes: &self.nodes,
            board_nodes: &self.cache.nodes_searched,
            upgrade_at: self.upgrade_at,
            cutoff: AtomicUsize::new(usize::MAX),
        };
        let outcomes = Mutex::new(Vec::new());
        let tasks = (0..subtrees).take_while(|&subtree| subtree < shared.cutoff.load(Relaxed));
        let search = |_: &mut (), subtree: usize| {
            let mut counter = NodeCounter::new(&shared, subtree);
            let outcome =
                reaches_goal(subtree, &mut counter).and_then(|found| match counter.poll() {
                    Err(interruption) if !found => Err(interruption),
                    _ => Ok(found),
                });
            if outcome != Ok(false) {
                let ends_search = self.wanted == Wanted::Count && outcome.is_ok();
                shared.cutoff.fetch_min(if ends_search { 0 } else { subtree }, Relaxed);
                let rank = if ends_search { 0 } else { subtree + 1 };
                lock(&outcomes).push((rank, outcome.map(|_| subtree)));
            }
            Ok(())
        };
        self.resources
            .run_tasks(&mut vec![(); workers], tasks, search)
            .map_err(Interruption::Limit)?;
        // Only the earliest outcome counts. If a subtree was interrupted, a goal in a later one may
        // not be on the first shortest route.
        let outcomes = into_inner(outcomes);
        outcomes.into_iter().min_by_key(|&(rank, _)| rank).map(|(_, outcome)| outcome).transpose()
    }
}
