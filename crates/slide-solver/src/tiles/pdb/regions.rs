//! The regions into which a pattern's tiles cut the rest of the board. The gap can go anywhere in its
//! own region without moving one of them.

use slide_model::{Cell, Size};

use super::ranking::SetRanks;
use crate::bits::set_bits;
use crate::limit::Limit;
use crate::memory::try_reserve;

/// For each cell, the set of its neighbours.
pub fn neighbour_sets(size: Size) -> Vec<u32> {
    let around = |cell: Cell| {
        let on_board = cell.neighbours().into_iter().filter(|&next| size.contains(next));
        on_board.map(|next| 1 << size.index(next)).sum()
    };
    size.cells().map(around).collect()
}

/// The connected regions of the cells that are not in the set, in the order of their first cells.
pub fn regions(set: u32, neighbours: &[u32]) -> impl Iterator<Item = u32> {
    let mut free = u32::MAX >> (32 - neighbours.len()) & !set;
    std::iter::from_fn(move || {
        let (mut region, mut newest) = (0, free & free.wrapping_neg());
        while newest != 0 {
            region |= newest;
            newest =
                set_bits(newest).fold(0, |spread, cell| spread | neighbours[cell]) & free & !region;
        }
        free &= !region;
        (region != 0).then_some(region)
    })
}

/// Numbers the regions of all the sets of one size, as a zero-aware database does.
pub struct RegionRanks(Vec<SetRegions>);

#[derive(Clone, Copy)]
struct SetRegions {
    first: u32,
    /// For each binary digit, the cells whose region has it set in its number within the set.
    digits: [u32; 3],
}

impl RegionRanks {
    /// The tiles must be too few to make more than eight regions.
    pub fn new(size: Size, tiles: usize) -> Result<Self, Limit> {
        let (ranks, neighbours) = (SetRanks::new(size.area(), tiles), neighbour_sets(size));
        let (mut all, mut count) = (Vec::new(), 0);
        try_reserve(&mut all, ranks.sets().count())?;
        for set in ranks.sets() {
            let mut entry = SetRegions { first: count, digits: [0; 3] };
            for (number, region) in (0_u32..).zip(regions(set, &neighbours)) {
                set_bits(number).for_each(|digit| entry.digits[digit] |= region);
                count += 1;
            }
            all.push(entry);
        }
        Ok(Self(all))
    }

    #[inline(always)]
    pub fn rank(&self, set_rank: usize, gap: u32) -> usize {
        let SetRegions { first, digits } = self.0[set_rank];
        (first + (0..3).map(|digit| (digits[digit] >> gap & 1) << digit).sum::<u32>()) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_region_of_each_set_has_the_next_rank() {
        let size = Size::new(5, 5);
        let (ranks, neighbours) = (RegionRanks::new(size, 6).unwrap(), neighbour_sets(size));
        let mut next = 0;
        for (set_rank, set) in SetRanks::new(25, 6).sets().enumerate() {
            for region in regions(set, &neighbours) {
                assert!(set_bits(region).all(|gap| ranks.rank(set_rank, gap as u32) == next));
                next += 1;
            }
        }
        assert_eq!(next, 251_400);
    }
}
