//! A hash table of distances that keeps two bytes for each state, and not the state itself.
//!
//! It may understate a distance, and never overstates one. States are added in order of distance, so a
//! state that meets another's fingerprint first gets a distance that is no greater than its own, and so
//! does one that found its bucket full, which is given that of the bucket's last entry.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::limit::Limit;
use crate::memory::{MemoryPool, OwnedReservation, try_reserve};

/// States are looked up so many at a time, so that their buckets stay in the fastest cache.
pub const BATCH: usize = 256;
const DISTANCE_BITS: u32 = 6;
const DISTANCE_MASK: u64 = (1 << DISTANCE_BITS) - 1;
pub const MAX_DISTANCE: u32 = DISTANCE_MASK as u32;
/// A 1 in each of the four entries of a word.
const EACH_ENTRY: u64 = 0x0001_0001_0001_0001;
/// With this load, one bucket in twenty fills up, and one lookup in two hundred meets another's fingerprint.
const STATES_PER_BUCKET: u64 = 5;

/// Eight entries, from the low bits up. An entry is a fingerprint and a distance, or 0 if it is free.
#[derive(Default)]
#[repr(align(16))]
struct Bucket([AtomicU64; 2]);

pub struct DistanceHashes {
    buckets: Vec<Bucket>,
    /// Every state that is nearer than this has been added.
    pub radius: u32,
    _memory: OwnedReservation,
}

impl DistanceHashes {
    pub fn bytes_for(states: u64) -> u64 {
        states.div_ceil(STATES_PER_BUCKET) * size_of::<Bucket>() as u64
    }

    pub fn new(bytes: usize, memory: &Arc<MemoryPool>) -> Result<Self, Limit> {
        let (reservation, mut buckets) = (memory.reserve_owned(bytes)?, Vec::new());
        let count = (bytes / size_of::<Bucket>()).max(1);
        try_reserve(&mut buckets, count)?;
        buckets.resize_with(count, Bucket::default);
        Ok(Self { buckets, radius: 0, _memory: reservation })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.buckets[..])
    }

    /// Beyond this many states, most buckets are full.
    pub fn capacity(&self) -> u64 {
        8 * self.buckets.len() as u64
    }

    /// Adds states whose distance is the radius.
    pub fn insert_all(&self, hashes: &[u64]) {
        self.prefetch(hashes);
        for &hash in hashes {
            let entry = fingerprint(hash) | u64::from(self.radius);
            let with_entry = |word: u64| {
                let used_bits = (u64::BITS - word.leading_zeros()).next_multiple_of(16);
                entry.checked_shl(used_bits).map(|entry| word | entry)
            };
            let mut words = self.bucket(hash).0.iter();
            words.any(|word| word.fetch_update(Relaxed, Relaxed, with_entry).is_ok());
        }
    }

    /// Loads these states' buckets into the processor's cache. The loads do not depend on each other, so
    /// their waits for memory overlap.
    pub fn prefetch(&self, hashes: &[u64]) {
        let words = hashes.iter().map(|&hash| self.bucket(hash).0[0].load(Relaxed));
        std::hint::black_box(words.fold(0, |all, word| all | word));
    }

    /// A lower bound on the state's distance. Where an entry is cannot be predicted, so nothing here branches on it.
    #[inline(always)]
    pub fn get(&self, hash: u64) -> u32 {
        let [low, high] = self.bucket(hash).0.each_ref().map(|word| word.load(Relaxed));
        let matches = |word: u64| {
            let differences = word ^ (fingerprint(hash) * EACH_ENTRY);
            let differences = (differences & !(DISTANCE_MASK * EACH_ENTRY)) >> DISTANCE_BITS;
            // The top bit of an entry is set if adding this carries nothing into it.
            !(differences + 0x7FFF * EACH_ENTRY) & (0x8000 * EACH_ENTRY)
        };
        let join = |low: u64, high: u64| u128::from(high) << 64 | u128::from(low);
        let first = join(matches(low), matches(high) | 1 << 63).trailing_zeros();
        let entry = (join(low, high) >> (first - 15)) as u16;
        std::hint::select_unpredictable(entry == 0, self.radius, u32::from(entry) & MAX_DISTANCE)
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> &Bucket {
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize]
    }
}

/// The high bits of an entry. They are never all 0.
#[inline(always)]
fn fingerprint(hash: u64) -> u64 {
    (hash & 0xFFFF & !DISTANCE_MASK).max(1 << DISTANCE_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits::mix_bits;

    /// How many of 6,000 states, in layers of 100, a table of this size gets exactly right.
    fn exact_among_6000(bytes: u64) -> usize {
        let bytes = bytes as usize;
        let mut table = DistanceHashes::new(bytes, &Arc::new(MemoryPool::new(bytes))).unwrap();
        let hashes = Vec::from_iter((0..6000).map(mix_bits));
        for layer in hashes.chunks(100).take(50) {
            table.insert_all(layer);
            table.radius += 1;
        }
        let is_exact = |&(index, &hash): &(u32, &u64)| {
            assert!(table.get(hash) <= index / 100);
            table.get(hash) == 50.min(index / 100)
        };
        (0..).zip(&hashes).filter(is_exact).count()
    }

    #[test]
    fn no_distance_is_overstated_however_small_the_table_is() {
        assert!(exact_among_6000(DistanceHashes::bytes_for(5000)) > 5700);
        assert!(exact_among_6000(DistanceHashes::bytes_for(500)) > 600);
        assert!(exact_among_6000(16) >= 100);
    }
}
