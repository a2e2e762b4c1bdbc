//! Bitboards: sets of cells, held in one word, two words, or as many as the board needs.

use smallvec::SmallVec;

/// Runs the body with the type `$b` set to the narrowest bitboard that has this many bits.
macro_rules! with_bitboard {
    ($bits:expr, $b:ident => $body:expr) => {
        match $bits {
            0..=64 => {
                type $b = u64;
                $body
            }
            65..=128 => {
                type $b = u128;
                $body
            }
            _ => {
                type $b = $crate::space::bitboard::WideBitboard;
                $body
            }
        }
    };
}
pub(crate) use with_bitboard;

pub trait Bitboard: Send + Sync {
    /// A few cells, in a form that is quick to test against a bitboard.
    type Mask: Send + Sync;

    fn empty(bits: usize) -> Self;
    /// The bits must be in ascending order.
    fn mask(bits: impl Iterator<Item = u32>) -> Self::Mask;
    /// A mask that intersects every bitboard that has a block on it. It may not intersect an empty
    /// one, so a caller that has lifted the only block must also check that the step exists.
    fn never_free() -> Self::Mask;
    /// An upper bound on the heap memory of a mask with this many cells.
    fn heap_bytes(cells: usize) -> usize;
    fn clear(&mut self);
    fn toggle(&mut self, mask: &Self::Mask);
    fn intersects(&self, mask: &Self::Mask) -> bool;
    fn contains(&self, bit: usize) -> bool;
}

macro_rules! bitboard_in_one_integer {
    ($($integer:ty),+) => {$(
        impl Bitboard for $integer {
            type Mask = Self;

            fn empty(_: usize) -> Self {
                0
            }

            fn mask(bits: impl Iterator<Item = u32>) -> Self {
                bits.map(|bit| 1 << bit).sum()
            }

            fn never_free() -> Self {
                Self::MAX
            }

            fn heap_bytes(_: usize) -> usize {
                0
            }

            #[inline(always)]
            fn clear(&mut self) {
                *self = 0;
            }

            #[inline(always)]
            fn toggle(&mut self, mask: &Self) {
                *self ^= mask;
            }

            #[inline(always)]
            fn intersects(&self, mask: &Self) -> bool {
                self & mask != 0
            }

            #[inline(always)]
            fn contains(&self, bit: usize) -> bool {
                self >> bit & 1 == 1
            }
        }
    )+};
}

bitboard_in_one_integer!(u64, u128);

/// A bitboard of any size. A mask lists only the words that it touches, so a test costs the same on
/// every board. Word 0 holds no cells and is always full, for [`Bitboard::never_free`] to hit.
pub struct WideBitboard(Vec<u64>);

#[derive(Clone, Copy)]
pub struct WordMask {
    word: usize,
    bits: u64,
}

impl Bitboard for WideBitboard {
    type Mask = SmallVec<[WordMask; 1]>;

    fn empty(bits: usize) -> Self {
        let mut words = vec![0; 1 + bits.div_ceil(64)];
        words[0] = u64::MAX;
        Self(words)
    }

    fn mask(bits: impl Iterator<Item = u32>) -> Self::Mask {
        let mut parts = Self::Mask::new();
        for bit in bits {
            let (word, bits) = (1 + bit as usize / 64, 1 << (bit % 64));
            match parts.last_mut() {
                Some(part) if part.word == word => part.bits |= bits,
                _ => parts.push(WordMask { word, bits }),
            }
        }
        parts
    }

    fn never_free() -> Self::Mask {
        SmallVec::from_buf([WordMask { word: 0, bits: 1 }])
    }

    fn heap_bytes(cells: usize) -> usize {
        2 * (cells - 1).min(256) * size_of::<WordMask>()
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.0[1..].fill(0);
    }

    #[inline(always)]
    fn toggle(&mut self, mask: &Self::Mask) {
        mask.iter().for_each(|part| self.0[part.word] ^= part.bits);
    }

    #[inline(always)]
    fn intersects(&self, mask: &Self::Mask) -> bool {
        mask.iter().any(|part| self.0[part.word] & part.bits != 0)
    }

    #[inline(always)]
    fn contains(&self, bit: usize) -> bool {
        self.0[1 + bit / 64] >> (bit % 64) & 1 == 1
    }
}
