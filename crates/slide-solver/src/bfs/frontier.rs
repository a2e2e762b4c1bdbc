//! The frontier of a breadth-first search. Each layer is split by hash into shards, so that one
//! thread can work on a shard without locks.

use crate::hash_index::HashKey;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::resources::Resources;
use crate::space::key::Key;
use crate::space::movegen::UsedSlots;
use crate::tracked_vec::TrackedVec;

/// A shard of this size fits a core's own cache, together with the same shard of the adjacent
/// layers and the children that fall into it.
const SHARD_BYTES: usize = 16 << 10;
/// Beyond this, scattering children among the shards costs more than small shards save.
const MAX_SHARDS: usize = 2048;

/// Which of `shards` a key belongs to, by the top 16 bits of its hash. Doubling their number splits
/// each shard in two.
#[inline(always)]
pub fn shard_of(hash: u64, shards: usize) -> usize {
    ((hash >> 48) as usize * shards) >> 16
}

/// It is given some states of a layer at a time, on any thread.
pub type Visit<'v, const N: usize> = &'v (dyn Fn(&[Key<N>]) -> Result<(), Limit> + Sync);

/// Some states of a layer, with their used slots if those are known.
#[derive(Clone, Copy, Default)]
pub struct Parents<'t, const N: usize> {
    pub keys: &'t [Key<N>],
    pub used: &'t [UsedSlots],
}

/// The states at one depth.
pub struct Layer<'a, const N: usize> {
    /// The number of shards is a power of two. The order of the keys in a shard depends on timing.
    pub shards: Vec<TrackedVec<'a, Key<N>>>,
    /// For each shard, the used slots of its states. They only save work, so a list may be empty.
    pub used: Vec<TrackedVec<'a, UsedSlots>>,
}

impl<'a, const N: usize> Layer<'a, N> {
    pub fn empty(memory: &'a MemoryPool, shards: usize) -> Self {
        Self {
            shards: (0..shards).map(|_| TrackedVec::new(memory)).collect(),
            used: (0..shards).map(|_| TrackedVec::new(memory)).collect(),
        }
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.len()).sum()
    }

    /// Whether every state has its used slots, which resharding drops.
    pub fn has_used_slots(&self) -> bool {
        self.shards.iter().zip(&self.used).all(|(keys, used)| keys.len() == used.len())
    }

    /// Every state, in chunks of at most this many.
    pub fn chunks(&self, size: usize) -> impl Iterator<Item = Parents<'_, N>> {
        self.shards.iter().zip(&self.used).flat_map(move |(keys, used)| {
            let used = used.chunks(size).chain(std::iter::repeat(&[][..]));
            keys.chunks(size).zip(used).map(|(keys, used)| Parents { keys, used })
        })
    }

    pub fn scan(&self, resources: &Resources, visit: Visit<N>) -> Result<(), Limit> {
        resources.for_each_task(self.shards.iter(), |shard| visit(shard))
    }

    /// Keeps the states that `select` marks in a list, which has an entry for each key that it is given.
    pub fn retain(
        &mut self,
        resources: &Resources,
        select: &(dyn Fn(&[Key<N>]) -> Vec<bool> + Sync),
    ) -> Result<(), Limit> {
        resources.for_each_task(self.shards.iter_mut().zip(&mut self.used), |(keys, used)| {
            let is_kept = select(keys);
            keys.retain_marked(&is_kept);
            used.retain_marked(&is_kept);
            Ok(())
        })
    }

    pub fn bytes(&self) -> usize {
        self.len() * size_of::<Key<N>>()
    }

    /// How many shards suit this layer. Resharding takes time, so the count is not reduced until it
    /// is four times too large.
    pub fn best_shard_count(&self) -> usize {
        let ideal = (self.bytes() / SHARD_BYTES).clamp(1, MAX_SHARDS).next_power_of_two();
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
        // Move a few shards at a time, so that the layer is never held twice.
        while let sources @ [_, ..] = &old.by_ref().take(together).collect::<Vec<_>>()[..] {
            let keys = || sources.iter().flat_map(|shard| shard.iter());
            keys().for_each(|key| sizes[shard_of(key.hash64(), count)] += 1);
            for key in keys() {
                let shard = shard_of(key.hash64(), count);
                self.shards[shard].reserve_total(sizes[shard])?;
                self.shards[shard].push(*key)?;
            }
        }
        Ok(())
    }
}

/// A breadth-first search in progress. It remembers only what it needs to go on.
pub struct Frontier<'a, const N: usize> {
    pub previous: Layer<'a, N>,
    pub current: Layer<'a, N>,
    pub depth: u32,
    /// The number of states in all the layers so far.
    pub states: u64,
    /// The mean number of children of a state in the layer that was expanded last.
    pub branching: f64,
}

impl<const N: usize> Frontier<'_, N> {
    pub fn is_empty(&self) -> bool {
        self.current.len() == 0
    }
}
