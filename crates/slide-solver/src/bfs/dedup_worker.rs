//! The second half of a round: duplicate detection, one shard at a time.

use crate::hash_index::ScratchSet;
use crate::limit::Limit;
use crate::memory::{MemoryPool, TrackedVec};
use crate::space::key::Key;

pub struct DedupWorker<'a, const N: usize> {
    pub seen: ScratchSet<'a, Key<N>>,
    new_keys: TrackedVec<'a, Key<N>>,
}

impl<'a, const N: usize> DedupWorker<'a, N> {
    pub fn new(memory: &'a MemoryPool) -> Self {
        Self { seen: ScratchSet::new(memory), new_keys: TrackedVec::new(memory) }
    }

    /// Appends to `next` each key of the bins that is not `known` and not in `next` already.
    /// `known` is this shard of the previous layer and of the current one.
    pub fn append_new<'b>(
        &mut self,
        known: [&[Key<N>]; 2],
        bins: impl Iterator<Item = &'b [Key<N>]> + Clone,
        next: &mut TrackedVec<Key<N>>,
    ) -> Result<(), Limit> {
        let candidates: usize = bins.clone().map(<[_]>::len).sum();
        if candidates == 0 {
            return Ok(());
        }
        self.seen.reset(known[0].len() + known[1].len() + next.len(), candidates)?;
        self.new_keys.ensure_length(candidates, Key::NONE)?;
        known.into_iter().chain([&next[..]]).for_each(|keys| self.seen.insert_all(keys));
        let count = bins
            .fold(0, |count, bin| count + self.seen.deduplicate(bin, &mut self.new_keys[count..]));
        next.extend(&self.new_keys[..count])
    }
}
