//! Iteration over the set bits of a word.

/// An unsigned integer, used as a set of small numbers.
pub trait Word: Copy {
    /// Clears the lowest set bit and returns its index, or returns `None` if no bit is set.
    fn pop_lowest(&mut self) -> Option<usize>;
}

macro_rules! impl_word {
    ($($integer:ty),+) => {$(
        impl Word for $integer {
            #[inline(always)]
            fn pop_lowest(&mut self) -> Option<usize> {
                let lowest = (*self != 0).then(|| self.trailing_zeros() as usize)?;
                *self &= *self - 1;
                Some(lowest)
            }
        }
    )+};
}

impl_word!(u8, u16, u32, u64, u128, usize);

/// The indices of the bits that are set, in ascending order.
#[inline(always)]
pub fn set_bits(mut word: impl Word) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || word.pop_lowest())
}
