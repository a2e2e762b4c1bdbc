//! Small operations on the bits of a word.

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

/// A hash of the number in which every bit depends on all of its bits. It is the same on every
/// platform.
#[inline(always)]
pub fn mix_bits(value: u64) -> u64 {
    let product = u128::from(value ^ 0x2545_F491_4F6C_DD1D) * 0x9E37_79B9_7F4A_7C15;
    ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(24)
}
