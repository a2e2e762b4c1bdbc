//! A set of cells in one machine word.

use num_traits::{AsPrimitive, PrimInt};

/// A bit for each cell, in reading order.
pub trait Bits: PrimInt + AsPrimitive<u64> + From<u64> {
    const WORDS: usize = size_of::<Self>() / size_of::<u64>();

    #[inline(always)]
    fn cells(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let cell = (!self.is_zero()).then(|| self.trailing_zeros() as usize)?;
            self = self & (self - Self::one());
            Some(cell)
        })
    }

    #[inline(always)]
    fn of(cells: impl Iterator<Item = usize>) -> Self {
        cells.fold(Self::zero(), |bits, cell| bits | Self::one() << cell)
    }
}

impl Bits for u64 {}
impl Bits for u128 {}
