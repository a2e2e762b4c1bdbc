//! The block sets that fill a board, and their division among shards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::block_kind::BlockKind;
use super::spec::{DesignSpec, Shard};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::Reservation;

/// This must change whenever the block sets would be divided among shards in another way.
pub const SHARDING_VERSION: u32 = 1;

/// How many blocks there are of each kind.
#[derive(Clone)]
pub struct BlockSet {
    /// The index of each kind with its number of blocks, from the largest kind down.
    pub counts: Vec<(u8, u8)>,
    /// An estimate of its number of configurations, and so of the work of searching it.
    pub weight: f64,
    pub is_own_transpose: bool,
}

impl BlockSet {
    /// The shard's block sets, in order of weight. Hard puzzles are not among the heaviest sets, so
    /// by the time that those are searched, a large diameter is known that prunes them.
    pub fn for_shard(
        spec: &DesignSpec,
        kinds: &[BlockKind],
        shard: Shard,
        reservation: &mut Reservation,
        budget: &Budget,
    ) -> Result<Vec<Self>, Limit> {
        // A set takes its place in a vector that may be half empty, and an allocation of its own.
        const BYTES_PER_SET: usize = 2 * size_of::<BlockSet>() + 32;
        let mut sets = Vec::new();
        let room = spec.size.area() - spec.gaps;
        for_each_combination(kinds, 0, room, &mut Vec::new(), &mut |counts| {
            budget.check()?;
            reservation.grow(BYTES_PER_SET)?;
            sets.extend(Self::new(spec, kinds, counts));
            Ok(())
        })?;
        sets.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        // Each set goes to the shard with the least weight so far. The loads are stored as bits,
        // because those sort in the same order as positive floats do.
        let mut loads: BinaryHeap<_> =
            (1..=shard.of.min(sets.len())).map(|number| Reverse((0_u64, number))).collect();
        sets.retain(|set| {
            let Some(mut least) = loads.peek_mut() else { return false };
            let Reverse((load, number)) = &mut *least;
            *load = (f64::from_bits(*load) + set.weight).to_bits();
            *number == shard.number
        });
        sets.reverse();
        Ok(sets)
    }

    /// `None` if the transposed set is searched in its place.
    fn new(spec: &DesignSpec, kinds: &[BlockKind], counts: &[(u8, u8)]) -> Option<Self> {
        let turn = |&(kind, count): &(u8, u8)| (kinds[kind as usize].transposed as u8, count);
        let mut transposed: Vec<(u8, u8)> = counts.iter().map(turn).collect();
        transposed.sort_unstable();
        if spec.size.rows == spec.size.columns && *transposed < *counts {
            return None;
        }
        // The weight is the number of orders of the blocks and gaps, times the chance that each block
        // fits where it falls. It uses only multiplication and division, which round alike on every
        // machine, so that all machines agree on the shards.
        let (mut weight, mut placed) = (1.0, spec.gaps as f64);
        for &(kind, count) in counts {
            let chance = kinds[kind as usize].placements.len() as f64 / spec.size.area() as f64;
            for ordinal in 1..=count {
                placed += 1.0;
                weight *= chance * placed / f64::from(ordinal);
            }
        }
        Some(Self { counts: counts.to_vec(), weight, is_own_transpose: transposed == counts })
    }

    /// Checkpoints hold these names, so they must never change.
    pub fn name(&self, kinds: &[BlockKind]) -> String {
        let word = |&(kind, count): &(u8, u8)| match (&kinds[kind as usize].name, count) {
            (name, 1) => name.clone(),
            (name, _) => format!("{name}*{count}"),
        };
        self.counts.iter().map(word).collect::<Vec<String>>().join(" ")
    }
}

/// Visits each way to cover `room` cells with the kinds from `first` on. It recurses at most once
/// for each of the 32 cells.
fn for_each_combination(
    kinds: &[BlockKind],
    first: usize,
    room: usize,
    counts: &mut Vec<(u8, u8)>,
    visit: &mut impl FnMut(&[(u8, u8)]) -> Result<(), Limit>,
) -> Result<(), Limit> {
    if room == 0 {
        return visit(counts);
    }
    for kind in first..kinds.len() {
        for count in 1..=room / kinds[kind].area {
            counts.push((kind as u8, count as u8));
            for_each_combination(kinds, kind + 1, room - count * kinds[kind].area, counts, visit)?;
            counts.pop();
        }
    }
    Ok(())
}
