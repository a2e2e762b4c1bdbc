//! A scratch set of keys, rebuilt for each shard so that it stays in the processor's cache.

use crate::Limit;
use crate::memory::{MemoryPool, TrackedVec};
use crate::space::key::Key;

pub struct Table<'a, const N: usize> {
    slots: TrackedVec<'a, Key<N>>,
}

impl<'a, const N: usize> Table<'a, N> {
    pub fn new(memory: &'a MemoryPool) -> Self {
        Self { slots: TrackedVec::new(memory) }
    }

    /// Empties the table and makes room. Keys that may prove to be duplicates need less slack.
    pub fn reset(&mut self, certain: usize, possible: usize) -> Result<(), Limit> {
        self.slots.refill((4 * certain).max((certain + possible) * 5 / 4) + 1, Key::NONE)
    }

    pub fn insert_all(&mut self, keys: &[Key<N>]) {
        for key in keys {
            let slot = self.slot_for(key);
            self.slots[slot] = *key;
        }
    }

    /// Inserts the keys, and copies those that are new to the front of `fresh`. Returns how many.
    pub fn sift(&mut self, keys: &[Key<N>], fresh: &mut [Key<N>]) -> usize {
        let mut count = 0;
        // Whether a key is new cannot be predicted, so nothing here branches on it.
        for key in keys {
            let slot = self.slot_for(key);
            fresh[count] = *key;
            count += usize::from(self.slots[slot].is_none());
            self.slots[slot] = *key;
        }
        count
    }

    pub fn contains(&self, key: &Key<N>) -> bool {
        !self.slots[self.slot_for(key)].is_none()
    }

    /// The slot that holds the key, or the free one where it belongs.
    #[inline(always)]
    fn slot_for(&self, key: &Key<N>) -> usize {
        let mut slot =
            ((u64::from((key.mix() >> 16) as u32) * self.slots.len() as u64) >> 32) as usize;
        while self.slots[slot].is_another_than(key) {
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
        slot
    }
}
