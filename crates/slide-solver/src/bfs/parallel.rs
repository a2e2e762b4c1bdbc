//! Advances a frontier by one layer, on as many threads as the layer can keep busy.
//!
//! This is hash-based delayed duplicate detection. Looking each child up in one large table would
//! wait on memory every time. Instead a round first scatters children into a bin for each shard,
//! and then removes the duplicates from each shard's bins with a hash set that fits the cache. With
//! less memory the bins are smaller and there are more rounds.

use std::sync::Mutex;

use super::dedup_worker::DedupWorker;
use super::expand_worker::{BATCH_BYTES, ExpandTask, ExpandWorker};
use super::frontier::{Frontier, Layer};
use crate::budget::Budget;
use crate::hash_index::ScratchSet;
use crate::limit::Limit;
use crate::lock::{into_inner, lock};
use crate::proofs::Reversible;
use crate::resources::Resources;
use crate::space::key::Key;
use crate::space::movegen::{BoxedGenerator, MoveGenerator, UsedSlots, new_generator};
use crate::space::state_space::StateSpace;

/// If memory allows, the bins may take this much, or a few times the size of the layer if that is
/// more.
const BASE_BIN_BYTES: usize = 12 << 20;
const BIN_BYTES_PER_LAYER_BYTE: usize = 3;

/// The workers and their scratch memory. One of these can advance several frontiers in turn.
pub struct ParallelBfs<'a, const N: usize> {
    expand_workers: Vec<ExpandWorker<'a, N>>,
    dedup_workers: Vec<DedupWorker<'a, N>>,
    /// Whether used slots can mark every move back to the previous layer. They cannot with too many
    /// blocks, nor where a state may be its own mirror image.
    can_mark_every_move: bool,
    pub resources: &'a Resources,
    pub budget: &'a Budget,
}

impl<'a, const N: usize> ParallelBfs<'a, N> {
    pub fn new(
        space: Reversible<StateSpace<'a>>,
        resources: &'a Resources,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let can_mark_every_move =
            space.symmetries.is_empty() && space.layout.start.len() <= UsedSlots::BITS as usize;
        let mut bfs = Self {
            expand_workers: Vec::new(),
            dedup_workers: Vec::new(),
            can_mark_every_move,
            resources,
            budget,
        };
        bfs.add_worker(new_generator(*space, &resources.memory, budget)?);
        Ok(bfs)
    }

    pub fn generator(&mut self) -> &mut dyn MoveGenerator<'a, N> {
        self.expand_workers[0].generator.as_mut()
    }

    /// A frontier at depth 0. The roots must be canonical and distinct.
    pub fn start(&self, roots: &[Key<N>]) -> Result<Frontier<'a, N>, Limit> {
        let [previous, mut current] = [(); 2].map(|()| Layer::empty(&self.resources.memory, 1));
        current.shards[0].extend(roots)?;
        Ok(Frontier { previous, current, depth: 0, states: roots.len() as u64, branching: 8.0 })
    }

    /// After an error, only the frontier's depth and its count of states are still valid.
    pub fn advance(&mut self, frontier: &mut Frontier<'a, N>) -> Result<(), Limit> {
        let memory = &self.resources.memory;
        let shards = frontier.current.best_shard_count();
        frontier.previous.reshard(shards, memory)?;
        frontier.current.reshard(shards, memory)?;
        let workers = self.ensure_workers(shards)?;
        self.size_bins(frontier, workers)?;

        let mut next = Layer::empty(memory, shards);
        let chunk = (BATCH_BYTES / size_of::<Key<N>>() / 4).max(1);
        let unexpanded = Mutex::new(frontier.current.chunks(chunk));
        let has_tags = self.generator().can_tag();
        let next_parents = || lock(&unexpanded).next();
        let may_move_back =
            !(has_tags && self.can_mark_every_move && frontier.current.has_used_slots());
        let mut tasks: Vec<ExpandTask<N>> =
            self.expand_workers[..workers].iter_mut().map(ExpandTask::new).collect();
        let mut children = 0;
        while tasks.iter().any(|task| !task.finished) {
            self.resources
                .run_workers(&mut tasks, |task| task.fill_bins(&next_parents, self.budget))?;
            children += tasks.iter().map(|task| task.worker.children_in_bins()).sum::<usize>();
            self.resources.run_tasks(
                &mut self.dedup_workers[..workers],
                next.shards.iter_mut().zip(&mut next.used).enumerate(),
                |worker, (shard, (keys, used))| {
                    self.budget.check()?;
                    let previous =
                        if may_move_back { &frontier.previous.shards[shard][..] } else { &[] };
                    let known = [previous, &frontier.current.shards[shard][..]];
                    let bins = tasks.iter().map(|task| task.worker.bin(shard));
                    // The constant keeps the compiler from building this for wider keys.
                    if const { N <= 4 } && has_tags {
                        return worker.append_new_tagged(known, bins, keys, used);
                    }
                    worker.append_new(known, bins, keys)
                },
            )?;
        }

        drop(unexpanded);
        frontier.current.used.clear();
        frontier.branching = children as f64 / frontier.current.len().max(1) as f64;
        frontier.depth += 1;
        frontier.states += next.len() as u64;
        frontier.previous = std::mem::replace(&mut frontier.current, next);
        Ok(())
    }

    /// Calls `work` in parallel with each shard number below `shards` and a scratch set, and
    /// collects what it returns, in any order.
    pub fn filter_map_shards<T: Send>(
        &mut self,
        shards: usize,
        work: impl Fn(&mut ScratchSet<'a, Key<N>>, usize) -> Result<Option<T>, Limit> + Sync,
    ) -> Result<Vec<T>, Limit> {
        let workers = self.ensure_workers(shards / 8)?;
        let results = Mutex::new(Vec::new());
        self.resources.run_tasks(
            &mut self.dedup_workers[..workers],
            0..shards,
            |worker, shard| {
                self.budget.check()?;
                if let Some(result) = work(&mut worker.seen, shard)? {
                    lock(&results).push(result);
                }
                Ok(())
            },
        )?;
        Ok(into_inner(results))
    }

    pub fn release_bins(&mut self) {
        self.expand_workers.iter_mut().for_each(ExpandWorker::release_bins);
    }

    fn add_worker(&mut self, generator: BoxedGenerator<'a, N>) {
        self.expand_workers.push(ExpandWorker::new(generator, &self.resources.memory));
        self.dedup_workers.push(DedupWorker::new(&self.resources.memory));
    }

    /// Adds workers until there are enough for this many tasks, and returns how many to use.
    fn ensure_workers(&mut self, tasks: usize) -> Result<usize, Limit> {
        let workers = tasks.clamp(1, self.resources.threads());
        while self.expand_workers.len() < workers {
            self.add_worker(self.expand_workers[0].generator.fork()?);
        }
        Ok(workers)
    }

    /// Makes the bins large enough to expand the layer in one round, if that leaves enough memory
    /// for the next layer.
    fn size_bins(&mut self, frontier: &Frontier<N>, workers: usize) -> Result<(), Limit> {
        let (shards, layer) = (frontier.current.shards.len(), frontier.current.bytes());
        let held: usize = self.expand_workers.iter().map(ExpandWorker::bin_bytes).sum();
        let spare =
            (self.resources.memory.available() + held).saturating_sub(layer + layer / 2) / 4;
        if held > 2 * spare {
            self.release_bins();
        }
        let expected = (layer as f64 * (frontier.branching + 0.5) * 1.25) as usize;
        let bytes = expected.min(BASE_BIN_BYTES.max(BIN_BYTES_PER_LAYER_BYTE * layer)).min(spare);
        // An odd size keeps the bins from all falling into the same cache sets.
        let bin_size = (bytes / size_of::<Key<N>>() / shards / workers + 64 / N) | 1;
        self.expand_workers[..workers]
            .iter_mut()
            .try_for_each(|worker| worker.resize_bins(shards, bin_size))
    }
}
