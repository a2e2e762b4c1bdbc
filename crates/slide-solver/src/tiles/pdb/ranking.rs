//! A perfect hash from a placement of a pattern's tiles to its entry in the database.
//!
//! A placement is ranked first by the *set* of cells that the tiles cover, and then by their
//! *order* among those cells. A horizontal step leaves the order as it is.

/// The rank of an order must fit in a `u16`.
pub const MAX_TILES: usize = 8;

pub const FACTORIALS: [usize; MAX_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

/// The set of the tiles' cells, and the rank of their order. Tile `i` adds `i!` for each earlier
/// tile that stands after it, so passing another tile changes the rank by a constant.
#[inline(always)]
pub fn order_rank(cells: impl Iterator<Item = usize>) -> (u32, usize) {
    let (mut set, mut rank) = (0_u32, 0);
    for (cell, weight) in cells.zip(FACTORIALS) {
        rank += (set >> cell).count_ones() as usize * weight;
        set |= 1 << cell;
    }
    (set, rank)
}

/// Ranks the sets of one size in ascending order, with one look-up for each half of the bits.
pub struct SetRanks {
    tiles: u32,
    low_bits: u32,
    low: Vec<u16>,
    high: Vec<u32>,
}

impl SetRanks {
    pub fn new(cells: usize, tiles: usize) -> Self {
        let low_bits = cells.div_ceil(2) as u32;
        let mut with_ones = [0_u32; 33];
        let rank_low = |half: u32| {
            let seen = &mut with_ones[half.count_ones() as usize];
            *seen += 1;
            (*seen - 1) as u16
        };
        let low = (0..1 << low_bits).map(rank_low).collect();
        let mut before = 0;
        let rank_high = |half: u32| {
            let here =
                tiles.checked_sub(half.count_ones() as usize).map_or(0, |rest| with_ones[rest]);
            before += here;
            before - here
        };
        let high = (0..1 << (cells as u32 - low_bits)).map(rank_high).collect();
        Self { tiles: tiles as u32, low_bits, low, high }
    }

    #[inline(always)]
    pub fn rank(&self, set: u32) -> usize {
        let low = set as usize & (self.low.len() - 1);
        self.high[(set >> self.low_bits) as usize] as usize + self.low[low] as usize
    }

    /// Every set, by rank.
    pub fn sets(&self) -> impl Iterator<Item = u32> {
        let end = (self.high.len() as u64) << self.low_bits;
        // Gosper's hack gives the next larger number with as many ones.
        let next = |&set: &u64| {
            let carried = set + (set & set.wrapping_neg());
            Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
        };
        std::iter::successors(Some((1 << self.tiles) - 1), next)
            .take_while(move |&set| set < end)
            .map(|set| set as u32)
    }
}
