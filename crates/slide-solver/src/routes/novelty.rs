//! Count-based novelty, after Lipovetzky and Geffner, and Rosa and Lipovetzky.
//!
//! The way to a goal leads away from it for most of its length, so distance is a poor guide. Instead
//! the searches count how often a block has arrived at a place while another block stood at another,
//! and prefer moves that make rare pairs. The counts are kept apart by *partition*, such as the place
//! of the main block, so that everything is new again whenever that block gets further.

use super::heuristic::Bucket;
use crate::bits::mix_bits;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::space::place::PlaceId;
use crate::tracked_vec::TrackedVec;

const MAX_COUNT: u16 = (1 << 14) - 1;
/// The rarity of a pair that has not been seen.
const MAX_RARITY: u32 = 1 << 18;

/// By what the counts are kept apart.
#[derive(Clone, Copy, Debug)]
pub enum Partition {
    MainBlock,
    /// This suits a target that places many blocks.
    Distance,
}

impl Partition {
    #[inline]
    pub fn of(self, bucket: Bucket) -> u32 {
        match self {
            Self::MainBlock => bucket.main_place,
            Self::Distance => bucket.distance,
        }
    }
}

pub struct PairCounts<'a> {
    /// The counts for one arrival lie together, in a row that starts where its hash says.
    counts: TrackedVec<'a, u16>,
    rows: u64,
    seed: u64,
    /// For each count, `MAX_RARITY / (1 + count)`.
    rarities: Vec<u32>,
}

impl<'a> PairCounts<'a> {
    pub fn new(places: usize, seed: u64, memory: &'a MemoryPool) -> Result<Self, Limit> {
        let rows = (places as u64).pow(2).saturating_mul(256).clamp(1 << 16, 1 << 24);
        let counts = TrackedVec::filled(memory, rows as usize + places, 0)?;
        let rarities = (0..=MAX_COUNT).map(|count| MAX_RARITY / (1 + u32::from(count))).collect();
        Ok(Self { counts, rows, seed: mix_bits(seed), rarities })
    }

    #[inline(always)]
    fn row(&self, partition: u32, to: PlaceId) -> usize {
        let hash = mix_bits(self.seed ^ u64::from(partition) << 32 ^ u64::from(to));
        (((hash >> 32) * self.rows) >> 32) as usize
    }

    /// Counts the pairs of an arrival with each place, and returns the weighted sum of their rarities.
    #[inline]
    pub fn add_rarities(
        &mut self,
        partition: u32,
        state: &[PlaceId],
        weights: &[u32],
        to: PlaceId,
    ) -> u64 {
        let row = self.row(partition, to);
        let (row, rarities) = (&mut self.counts[row..], &self.rarities[..=MAX_COUNT as usize]);
        let mut sum = 0;
        for (&place, &weight) in state.iter().zip(weights) {
            let count = row[place as usize];
            row[place as usize] = (count + 1).min(MAX_COUNT);
            sum += u64::from(weight * rarities[(count & MAX_COUNT) as usize]);
        }
        sum
    }

    /// Counts the pairs of an arrival with each place, and returns the least count before.
    #[inline]
    pub fn add_least_count(&mut self, partition: u32, places: &[PlaceId], to: PlaceId) -> u16 {
        let row = self.row(partition, to);
        let row = &mut self.counts[row..];
        places.iter().fold(MAX_COUNT, |least, &place| {
            let count = row[place as usize];
            row[place as usize] = (count + 1).min(MAX_COUNT);
            least.min(count)
        })
    }
}
