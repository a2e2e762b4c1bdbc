//! Duplicate detection by open addressing with linear probing.
//!
//! There are two containers, which share one probing loop. [`HashIndex`] grows, and numbers its
//! keys. [`ScratchSet`] is refilled for each batch, and keeps the keys in its slots so that a
//! lookup touches only one cache line. Unlike the standard library's, both reserve their memory
//! before they allocate it.

use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::tracked_vec::TrackedVec;

pub trait HashKey: Copy + Eq {
    /// A value that is never a real key, and so can mark an empty slot.
    const EMPTY_SLOT: Self;

    fn hash64(&self) -> u64;

    fn is_empty_slot(&self) -> bool;

    /// Whether this is a real key and differs from `key`. This is the condition of the probing
    /// loop, so it should take only one branch.
    fn collides_with(&self, key: &Self) -> bool;
}

#[inline(always)]
fn first_slot<T>(slots: &[T], hash: u32) -> usize {
    ((u64::from(hash) * slots.len() as u64) >> 32) as usize
}

/// The first slot, from the one that the hash selects, that does not hold some other key.
#[inline(always)]
fn probe<T>(slots: &[T], hash: u32, holds_other_key: impl Fn(&T) -> bool) -> usize {
    let mut slot = first_slot(slots, hash);
    while holds_other_key(&slots[slot]) {
        slot = if slot + 1 == slots.len() { 0 } else { slot + 1 };
    }
    slot
}

/// A set of keys that numbers them from 0, in the order in which they are inserted.
pub struct HashIndex<'a, K> {
    keys: TrackedVec<'a, K>,
    /// Each slot holds the number of a key, or `VACANT`. At least half are vacant.
    slots: TrackedVec<'a, u32>,
    growth_factor: usize,
    /// It has far more vacant slots than that while it has fewer slots than this.
    sparse_below: usize,
    /// It grows once it has more keys than this.
    max_keys: usize,
}

const VACANT: u32 = u32::MAX;

impl<'a, K: HashKey> HashIndex<'a, K> {
    /// An empty index with room for the expected number of keys.
    pub fn new(memory: &'a MemoryPool, expected: usize) -> Result<Self, Limit> {
        let (keys, slots) = (TrackedVec::new(memory), TrackedVec::new(memory));
        let mut index = Self { keys, slots, growth_factor: 3, sparse_below: 0, max_keys: 0 };
        index.keys.reserve_total(expected)?;
        index.rehash(2 * expected + 16).map(|()| index)
    }

    /// A smaller factor wastes less memory, but rehashes more often.
    pub fn with_growth_factor(self, growth_factor: usize) -> Self {
        Self { growth_factor, ..self }
    }

    /// Keeps most slots vacant for as long as they fit in the processor's cache. A lookup then
    /// seldom meets another key, which would be a branch that cannot be predicted.
    pub fn sparse_while_small(self) -> Self {
        Self { sparse_below: 1 << 18, ..self }
    }

    /// The keys, in the order of their numbers.
    pub fn keys(&self) -> &[K] {
        &self.keys
    }

    #[inline]
    pub fn find(&self, key: &K) -> Option<u32> {
        Some(self.slots[self.slot_for(key)]).filter(|&number| number != VACANT)
    }

    /// The number of the key that a lookup would compare first. It is out of range if there is none.
    #[inline(always)]
    pub fn first_candidate(&self, key: &K) -> usize {
        self.slots[first_slot(&self.slots, Self::hash(key))] as usize
    }

    /// Loads what looking these keys up will need into the processor's cache. Unlike the lookups,
    /// these loads do not depend on each other, so their waits for memory overlap.
    pub fn prefetch(&self, keys: &[K]) {
        let Some(last) = self.keys.len().checked_sub(1) else { return };
        let is_there = |key: &&K| self.keys[self.first_candidate(key).min(last)] == **key;
        std::hint::black_box(keys.iter().map(|key| self.first_candidate(key)).max());
        std::hint::black_box(keys.iter().filter(is_there).count());
    }

    /// Returns the key's number, which is the next unused one if the key is new.
    #[inline(always)]
    pub fn insert(&mut self, key: &K) -> Result<u32, Limit> {
        let slot = self.slot_for(key);
        if self.slots[slot] != VACANT {
            return Ok(self.slots[slot]);
        }
        let number = self.keys.len() as u32;
        self.keys.push(*key)?;
        self.slots[slot] = number;
        if self.keys.len() > self.max_keys {
            self.grow()?;
        }
        Ok(number)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Limit> {
        let sparse = (20 * self.keys.len()).min(self.sparse_below);
        self.rehash(sparse.max(self.growth_factor * self.slots.len()))
    }

    fn rehash(&mut self, slot_count: usize) -> Result<(), Limit> {
        u32::try_from(slot_count).map_err(|_| Limit::Memory)?;
        self.slots.refill(slot_count, VACANT)?;
        self.max_keys = slot_count / if slot_count < self.sparse_below { 10 } else { 2 };
        for (number, key) in (0..).zip(self.keys.iter()) {
            // The keys are distinct, so there is no need to compare them.
            let slot = probe(&self.slots, Self::hash(key), |&other| other != VACANT);
            self.slots[slot] = number;
        }
        Ok(())
    }

    /// The slot that holds the key's number, or the vacant one where that belongs.
    #[inline(always)]
    fn slot_for(&self, key: &K) -> usize {
        probe(&self.slots, Self::hash(key), |&number| {
            number != VACANT && self.keys[number as usize] != *key
        })
    }

    #[inline(always)]
    fn hash(key: &K) -> u32 {
        (key.hash64() >> 32) as u32
    }
}

/// A set of keys that is sized anew for each batch, so that it stays in the processor's cache.
pub struct ScratchSet<'a, K> {
    slots: TrackedVec<'a, K>,
}

impl<'a, K: HashKey> ScratchSet<'a, K> {
    pub fn new(memory: &'a MemoryPool) -> Self {
        Self { slots: TrackedVec::new(memory) }
    }

    /// Empties the set, and makes room for keys that are known to be `distinct` and for
    /// `candidates`. Those need fewer spare slots, because many of them will be duplicates.
    pub fn reset(&mut self, distinct: usize, candidates: usize) -> Result<(), Limit> {
        self.slots.refill((4 * distinct).max((distinct + candidates) * 5 / 4) + 1, K::EMPTY_SLOT)
    }

    /// Every position is below this.
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// Returns the key's position, and whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, key: &K) -> (usize, bool) {
        let slot = self.slot_for(key);
        (slot, std::mem::replace(&mut self.slots[slot], *key).is_empty_slot())
    }

    #[inline(always)]
    pub fn key_at(&self, position: usize) -> K {
        self.slots[position]
    }

    pub fn insert_all(&mut self, keys: &[K]) {
        for key in keys {
            let slot = self.slot_for(key);
            self.slots[slot] = *key;
        }
    }

    /// Inserts the keys, copies those that are not duplicates to the front of `new_keys`, and
    /// returns how many they are.
    pub fn deduplicate(&mut self, keys: &[K], new_keys: &mut [K]) -> usize {
        let mut count = 0;
        // Whether a key is new cannot be predicted, so nothing here branches on it.
        for key in keys {
            let slot = self.slot_for(key);
            new_keys[count] = *key;
            count += usize::from(self.slots[slot].is_empty_slot());
            self.slots[slot] = *key;
        }
        count
    }

    pub fn contains(&self, key: &K) -> bool {
        !self.slots[self.slot_for(key)].is_empty_slot()
    }

    /// The slot that holds the key, or the empty one where it belongs. The top 16 bits of the hash
    /// are skipped, because the caller may have used them to split the keys into batches.
    #[inline(always)]
    fn slot_for(&self, key: &K) -> usize {
        probe(&self.slots, (key.hash64() >> 16) as u32, |other| other.collides_with(key))
    }
}
