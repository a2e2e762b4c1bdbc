//! Expands a batch of states in parallel. The children are first sorted into a bin for each shard,
//! and each shard then takes its bins in a fixed order, so that nothing depends on timing.

use slide_model::{Metric, Route};

use super::lower_bound::LowerBound;
use super::open_list::{Batch, OpenList};
use super::visited::{Link, NodeId, SHARDS, Shard, Visited, shard_of};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::resources::Resources;
use crate::space::goals::PlacedGoal;
use crate::space::key::Key;
use crate::space::movegen::{BoxedGenerator, new_generator};
use crate::space::place::PlaceId;
use crate::space::route::route_along;
use crate::space::state_space::StateSpace;
use crate::tracked_vec::TrackedVec;

/// A batch is cut into chunks, each of which is one worker's task.
const MAX_CHUNKS: usize = 16;
const MAX_PARENTS_PER_CHUNK: usize = 1024;
/// A chunk has fewer parents if their children could take more memory than this.
const MAX_CHUNK_BYTES: usize = 1 << 20;

pub struct AStar<'a, const N: usize> {
    space: StateSpace<'a>,
    visited: Visited<'a, N>,
    open: OpenList<'a>,
    workers: Vec<Worker<'a, N>>,
    parents_per_chunk: usize,
    /// What each chunk has yielded.
    yields: Vec<ChildBins<'a, N>>,
    /// For each shard, the nodes that the last batch opened, each with its bound.
    opened: Vec<TrackedVec<'a, (NodeId, u32)>>,
    resources: &'a Resources,
    budget: &'a Budget,
}

struct ChildBins<'a, const N: usize> {
    /// One for each shard.
    bins: Vec<ChildBuffer<'a, N>>,
    /// The parents that have more children, which are not needed yet.
    deferred: Vec<NodeId>,
}

/// Which of a state's moves to make.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MoveKind {
    Free,
    All,
    /// Partial expansion: those in which a block leaves, since most states never need their others.
    Leaving,
}

/// Children, each with its parent.
struct ChildBuffer<'a, const N: usize> {
    keys: TrackedVec<'a, Key<N>>,
    parents: TrackedVec<'a, NodeId>,
}

struct Worker<'a, const N: usize> {
    space: StateSpace<'a>,
    bound: &'a LowerBound<'a>,
    generator: BoxedGenerator<'a, N>,
    children: Vec<Key<N>>,
    state: Vec<PlaceId>,
    scratch: Vec<u16>,
    /// Whether it has left out a state that the start can reach.
    has_pruned: bool,
}

impl<'a, const N: usize> AStar<'a, N> {
    /// With a weight above 1 it favours states that are near the target, and proves no optimum.
    pub fn new(
        space: StateSpace<'a>,
        bound: &'a LowerBound<'a>,
        weight: u32,
        resources: &'a Resources,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let memory = &*resources.memory;
        let mut worker = Worker::new(space, bound, new_generator(space, memory, budget)?);
        let (mut visited, mut open) = (Visited::new(memory)?, OpenList::new(weight, memory));
        let mut start = space.layout.packing.pack(&space.layout.start);
        worker.generator.canonicalize(&mut start);
        let root = shard_of(&start) as NodeId;
        visited.shards[root as usize].visit(&start, Link { parent: root, depth: 0 })?;
        open.add(0, worker.bound_or_prune(&start).map(|bound| (root, bound)).as_slice())?;
        let bytes_per_parent = space.max_children().max(1) * size_of::<Key<N>>();
        Ok(Self {
            space,
            visited,
            open,
            workers: vec![worker],
            parents_per_chunk: (MAX_CHUNK_BYTES / bytes_per_parent).clamp(1, MAX_PARENTS_PER_CHUNK),
            yields: Vec::new(),
            opened: (0..SHARDS).map(|_| TrackedVec::new(memory)).collect(),
            resources,
            budget,
        })
    }

    pub fn visited_states(&self) -> u64 {
        self.visited.len()
    }

    /// Whether the visited states are all that the expanded ones lead to.
    pub fn has_pruned_nothing(&self) -> bool {
        self.space.symmetries.is_empty() && self.workers.iter().all(|worker| !worker.has_pruned)
    }

    /// The most promising states. The heuristic is consistent, so their depths are final.
    pub fn take_batch(&mut self) -> Option<Batch> {
        let mut batch = self.open.take(MAX_CHUNKS * self.parents_per_chunk)?;
        // A state stays in its old bucket when a shorter route to it is found.
        batch.nodes.retain(|&node| self.visited.link(node).depth == batch.depth);
        Some(batch)
    }

    pub fn find_goal(&self, batch: &Batch, goals: &[PlacedGoal]) -> Result<Option<NodeId>, Limit> {
        let mut state = Vec::new();
        for (done, &node) in batch.nodes.iter().enumerate().take_while(|_| batch.bound == 0) {
            if done % 64 == 63 {
                self.budget.check()?;
            }
            state.clear();
            state.extend(self.space.layout.packing.unpack(self.visited.key(node)));
            if goals.iter().any(|goal| goal.is_met(&state)) {
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    pub fn route_to(&mut self, end: NodeId) -> Result<Route, Limit> {
        let (path, generator) = (self.visited.path_to(end), self.workers[0].generator.as_mut());
        route_along(&path, self.space, generator, &self.resources.memory, self.budget)
    }

    /// Free steps lead back into the batch's own bucket, as in a 0-1 breadth-first search.
    pub fn expand(&mut self, batch: &Batch) -> Result<(), Limit> {
        if self.space.metric == Metric::Pushes {
            self.make_moves(batch, MoveKind::Free)?;
        }
        let is_partial = self.workers[0].bound.is_any_progress_optimal && !batch.is_deferred;
        self.make_moves(batch, if is_partial { MoveKind::Leaving } else { MoveKind::All })
    }

    fn make_moves(&mut self, batch: &Batch, moves: MoveKind) -> Result<(), Limit> {
        let depth = batch.depth + u32::from(moves != MoveKind::Free);
        let chunks = batch.nodes.chunks(self.parents_per_chunk);
        let worker_count = chunks.len().clamp(1, self.resources.threads());
        while self.workers.len() < worker_count {
            let Worker { space, bound, ref generator, .. } = self.workers[0];
            self.workers.push(Worker::new(space, bound, generator.fork()?));
        }
        while self.yields.len() < chunks.len() {
            let bins = (0..SHARDS).map(|_| ChildBuffer::new(&self.resources.memory)).collect();
            self.yields.push(ChildBins { bins, deferred: Vec::new() });
        }
        let (workers, yields) =
            (&mut self.workers[..worker_count], &mut self.yields[..chunks.len()]);
        self.resources.run_tasks(workers, chunks.zip(&mut *yields), |worker, (parents, out)| {
            self.budget.check()?;
            worker.expand(parents, batch.bound, moves, &self.visited, out)
        })?;
        let shards = self.visited.shards.iter_mut().zip(&mut self.opened).enumerate();
        self.resources.run_tasks(workers, shards, |worker, (number, (shard, opened))| {
            opened.truncate(0);
            yields.iter().try_for_each(|it| worker.visit(&it.bins[number], depth, shard, opened))
        })?;
        yields.iter().try_for_each(|it| self.open.defer(batch, &it.deferred))?;
        self.opened.iter().try_for_each(|opened| self.open.add(depth, opened))
    }
}

impl<'a, const N: usize> ChildBuffer<'a, N> {
    fn new(memory: &'a MemoryPool) -> Self {
        Self { keys: TrackedVec::new(memory), parents: TrackedVec::new(memory) }
    }
}

impl<'a, const N: usize> Worker<'a, N> {
    fn new(
        space: StateSpace<'a>,
        bound: &'a LowerBound<'a>,
        generator: BoxedGenerator<'a, N>,
    ) -> Self {
        let (children, state, scratch) = Default::default();
        Self { space, bound, generator, children, state, scratch, has_pruned: false }
    }

    /// `None` if no goal can be reached from the state, which is then not expanded.
    #[inline]
    fn bound_or_prune(&mut self, key: &Key<N>) -> Option<u32> {
        self.state.clear();
        self.state.extend(self.space.layout.packing.unpack(key));
        let bound = self.bound.of(&self.state, &mut self.scratch);
        self.has_pruned |= bound.is_none();
        bound
    }

    /// Replaces the yield with that of parents that all have this bound.
    fn expand(
        &mut self,
        parents: &[NodeId],
        bound: u32,
        moves: MoveKind,
        visited: &Visited<N>,
        ChildBins { bins, deferred }: &mut ChildBins<N>,
    ) -> Result<(), Limit> {
        for bin in &mut *bins {
            bin.keys.truncate(0);
            bin.parents.truncate(0);
        }
        deferred.clear();
        let mut children = std::mem::take(&mut self.children);
        for &parent in parents {
            let key = visited.key(parent);
            children.clear();
            match moves {
                MoveKind::Free => self.generator.expand_free(key, &mut children),
                MoveKind::All => {
                    _ = self.generator.expand(std::slice::from_ref(key), &mut children, usize::MAX);
                }
                MoveKind::Leaving => self.generator.expand_leaving(key, &mut children),
            }
            let mut kept = &children[..];
            if moves == MoveKind::Leaving {
                match self.dominant(key, bound, kept) {
                    Some(best) => (kept, self.has_pruned) = (std::slice::from_ref(best), true),
                    None => deferred.push(parent),
                }
            }
            for child in kept {
                let bin = &mut bins[shard_of(child)];
                bin.keys.push(*child)?;
                bin.parents.push(parent)?;
            }
        }
        self.children = children;
        self.generator.check()
    }

    /// A child that is nearer to the target, and has as many hidden blocks as its parent.
    fn dominant<'k>(
        &mut self,
        parent: &Key<N>,
        bound: u32,
        children: &'k [Key<N>],
    ) -> Option<&'k Key<N>> {
        let layout = self.space.layout;
        let hidden =
            |key| layout.packing.unpack(key).filter(|&place| layout.is_hidden(place)).count();
        children.iter().find(|&child| {
            self.bound_or_prune(child).is_some_and(|it| it < bound)
                && hidden(child) == hidden(parent)
        })
    }

    /// Adds the children of a bin to their shard, and lists those that must be expanded.
    fn visit(
        &mut self,
        bin: &ChildBuffer<N>,
        depth: u32,
        shard: &mut Shard<N>,
        opened: &mut TrackedVec<(NodeId, u32)>,
    ) -> Result<(), Limit> {
        shard.prefetch(&bin.keys);
        for (key, &parent) in bin.keys.iter().zip(bin.parents.iter()) {
            if let Some(node) = shard.visit(key, Link { parent, depth })?
                && let Some(bound) = self.bound_or_prune(key)
            {
                opened.push((node, bound))?;
            }
        }
        Ok(())
    }
}
