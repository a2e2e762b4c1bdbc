//! The states at one distance from the start, split by hash into shards that threads can own.

use crate::Limit;
use crate::memory::{MemoryPool, TrackedVec};
use crate::space::key::Key;

/// A shard of this size, with its neighbours and their children, fits a core's own cache.
const SHARD_BYTES: usize = 16 << 10;
/// Beyond this, scattering children among the shards costs more than small shards save.
const MOST_SHARDS: usize = 2048;

/// Which of `shards` the key belongs to. Doubling their number splits each shard in two.
#[inline(always)]
pub fn shard_of(mix: u64, shards: usize) -> usize {
    ((mix >> 48) as usize * shards) >> 16
}

pub struct Layer<'a, const N: usize> {
    /// Their number is a power of two. The order within one depends on timing.
    pub shards: Vec<TrackedVec<'a, Key<N>>>,
}

impl<'a, const N: usize> Layer<'a, N> {
    pub fn empty(memory: &'a MemoryPool, shards: usize) -> Self {
        Self { shards: (0..shards).map(|_| TrackedVec::new(memory)).collect() }
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.len()).sum()
    }

    pub fn bytes(&self) -> usize {
        self.len() * size_of::<Key<N>>()
    }

    /// How many shards suit this layer. It is slow to go back to fewer, since each change costs.
    pub fn best_shard_count(&self) -> usize {
        let ideal = (self.bytes() / SHARD_BYTES).clamp(1, MOST_SHARDS).next_power_of_two();
        if ideal * 2 == self.shards.len() && ideal > 1 { self.shards.len() } else { ideal }
    }

    pub fn reshard(&mut self, count: usize, memory: &'a MemoryPool) -> Result<(), Limit> {
        if count == self.shards.len() {
            return Ok(());
        }
        let old = std::mem::replace(self, Self::empty(memory, count));
        let mut sizes = vec![0; count];
        let together = (old.shards.len() / count).max(1);
        let mut old = old.shards.into_iter();
        // A few shards at a time, so that the layer is never held twice.
        while let sources @ [_, ..] = &old.by_ref().take(together).collect::<Vec<_>>()[..] {
            let keys = || sources.iter().flat_map(|shard| shard.iter());
            keys().for_each(|key| sizes[shard_of(key.mix(), count)] += 1);
            for key in keys() {
                let shard = shard_of(key.mix(), count);
                self.shards[shard].reserve_total(sizes[shard])?;
                self.shards[shard].push(*key)?;
            }
        }
        Ok(())
    }
}

/// A breadth-first search in progress. It remembers only what it needs to go on.
pub struct Wave<'a, const N: usize> {
    pub previous: Layer<'a, N>,
    pub current: Layer<'a, N>,
    pub depth: u32,
    /// In every layer so far.
    pub states: u64,
    /// Moves from each state, on average, in the last layer expanded.
    pub branching: f64,
}

impl<const N: usize> Wave<'_, N> {
    pub fn has_died_out(&self) -> bool {
        self.current.len() == 0
    }
}
