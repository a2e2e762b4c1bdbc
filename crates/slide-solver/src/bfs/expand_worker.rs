//! The first half of a round: generates children, and scatters them into a bin for each shard.

use super::frontier::{Parents, shard_of};
use crate::budget::Budget;
use crate::hash_index::HashKey;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::space::key::Key;
use crate::space::movegen::BoxedGenerator;
use crate::tracked_vec::TrackedVec;

/// Children are generated in batches that stay in the fastest cache.
pub const BATCH_BYTES: usize = 8 << 10;

pub struct ExpandWorker<'a, const N: usize> {
    pub generator: BoxedGenerator<'a, N>,
    /// The children that are not in a bin yet.
    batch: Vec<Key<N>>,
    /// All the bins, one after another, each with room for `bin_size` keys.
    bins: TrackedVec<'a, Key<N>>,
    bin_size: usize,
    /// The number of keys in each bin.
    filled: Vec<usize>,
}

impl<'a, const N: usize> ExpandWorker<'a, N> {
    pub fn new(generator: BoxedGenerator<'a, N>, memory: &'a MemoryPool) -> Self {
        let bins = TrackedVec::new(memory);
        Self { generator, batch: Vec::new(), bins, bin_size: 0, filled: Vec::new() }
    }

    pub fn bin(&self, shard: usize) -> &[Key<N>] {
        &self.bins[shard * self.bin_size..][..self.filled[shard]]
    }

    pub fn children_in_bins(&self) -> usize {
        self.filled.iter().sum()
    }

    pub fn bin_bytes(&self) -> usize {
        self.bins.bytes()
    }

    pub fn resize_bins(&mut self, shards: usize, bin_size: usize) -> Result<(), Limit> {
        self.bins.ensure_length(bin_size * shards, Key::NONE)?;
        self.bin_size = bin_size;
        self.filled.resize(shards, 0);
        Ok(())
    }

    pub fn release_bins(&mut self) {
        self.bins.release();
    }

    /// Moves the batch into the bins. If a bin fills up, this returns false, and the rest of the
    /// batch stays for the next round.
    fn scatter(&mut self) -> bool {
        let (bins, filled) = (&mut self.bins[..], &mut self.filled[..]);
        let has_tags = const { N <= 4 } && self.generator.can_tag();
        for (done, key) in self.batch.iter().enumerate() {
            let hash = if has_tags { key.split_tag().0.hash64() } else { key.hash64() };
            let shard = shard_of(hash, filled.len());
            if filled[shard] == self.bin_size {
                self.batch.drain(..done);
                return false;
            }
            bins[shard * self.bin_size + filled[shard]] = *key;
            filled[shard] += 1;
        }
        self.batch.clear();
        true
    }
}

/// One worker's part in expanding a layer, which may take several rounds.
pub struct ExpandTask<'t, 'a, const N: usize> {
    pub worker: &'t mut ExpandWorker<'a, N>,
    /// The parents that this task has claimed but not yet expanded.
    parents: Parents<'t, N>,
    pub finished: bool,
}

impl<'t, 'a, const N: usize> ExpandTask<'t, 'a, N> {
    pub fn new(worker: &'t mut ExpandWorker<'a, N>) -> Self {
        worker.batch.clear();
        Self { worker, parents: Parents::default(), finished: false }
    }

    /// Empties the bins, and then expands parents until a bin is full or no parent is left.
    pub fn fill_bins(
        &mut self,
        next_parents: &impl Fn() -> Option<Parents<'t, N>>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        self.worker.filled.fill(0);
        while self.worker.scatter() {
            if self.parents.keys.is_empty() {
                let Some(parents) = next_parents() else {
                    self.finished = true;
                    break;
                };
                self.parents = parents;
            }
            budget.check()?;
            let batch_size = (BATCH_BYTES / size_of::<Key<N>>()).max(1);
            let ExpandWorker { generator, batch, .. } = self.worker;
            let Parents { keys, used } = self.parents;
            let expanded = generator.expand_unused(
                keys,
                generator.can_tag().then_some(used),
                batch,
                batch_size,
            );
            self.parents =
                Parents { keys: &keys[expanded..], used: used.get(expanded..).unwrap_or_default() };
        }
        Ok(())
    }
}
