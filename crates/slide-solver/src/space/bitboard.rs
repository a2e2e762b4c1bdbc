//! Sets of cells: one word, two words, or as many as the board needs.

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
                type $b = $crate::space::bitboard::Wide;
                $body
            }
        }
    };
}
pub(crate) use with_bitboard;

pub trait Bitboard: Send + Sync {
    /// A few cells, prepared once and tested often.
    type Area: Send + Sync;

    fn empty(bits: usize) -> Self;
    /// The bits must ascend.
    fn area(bits: impl Iterator<Item = u32>) -> Self::Area;
    /// An area that meets every bitboard with a block on it. With none, it may seem free.
    fn never_free() -> Self::Area;
    /// At most what an area of this many cells takes beyond its own size.
    fn heap_bytes(cells: usize) -> usize;
    fn clear(&mut self);
    fn toggle(&mut self, area: &Self::Area);
    fn meets(&self, area: &Self::Area) -> bool;
    fn has(&self, bit: usize) -> bool;
}

macro_rules! bitboard_in_one_integer {
    ($($integer:ty),+) => {$(
        impl Bitboard for $integer {
            type Area = Self;

            fn empty(_: usize) -> Self {
                0
            }

            fn area(bits: impl Iterator<Item = u32>) -> Self {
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
            fn toggle(&mut self, area: &Self) {
                *self ^= area;
            }

            #[inline(always)]
            fn meets(&self, area: &Self) -> bool {
                self & area != 0
            }

            #[inline(always)]
            fn has(&self, bit: usize) -> bool {
                self >> bit & 1 == 1
            }
        }
    )+};
}

bitboard_in_one_integer!(u64, u128);

/// Any number of words. An area lists only those that it touches, so a test costs the same on a
/// board of any size. Word 0 holds no cells and is always full.
pub struct Wide(Vec<u64>);

#[derive(Clone, Copy)]
pub struct Patch {
    word: usize,
    bits: u64,
}

impl Bitboard for Wide {
    type Area = SmallVec<[Patch; 1]>;

    fn empty(bits: usize) -> Self {
        let mut words = vec![0; 1 + bits.div_ceil(64)];
        words[0] = u64::MAX;
        Self(words)
    }

    fn area(bits: impl Iterator<Item = u32>) -> Self::Area {
        let mut patches = Self::Area::new();
        for bit in bits {
            let (word, bits) = (1 + bit as usize / 64, 1 << (bit % 64));
            match patches.last_mut() {
                Some(patch) if patch.word == word => patch.bits |= bits,
                _ => patches.push(Patch { word, bits }),
            }
        }
        patches
    }

    fn never_free() -> Self::Area {
        SmallVec::from_buf([Patch { word: 0, bits: 1 }])
    }

    fn heap_bytes(cells: usize) -> usize {
        2 * (cells - 1).min(256) * size_of::<Patch>()
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.0[1..].fill(0);
    }

    #[inline(always)]
    fn toggle(&mut self, area: &Self::Area) {
        area.iter().for_each(|patch| self.0[patch.word] ^= patch.bits);
    }

    #[inline(always)]
    fn meets(&self, area: &Self::Area) -> bool {
        area.iter().any(|patch| self.0[patch.word] & patch.bits != 0)
    }

    #[inline(always)]
    fn has(&self, bit: usize) -> bool {
        self.0[1 + bit / 64] >> (bit % 64) & 1 == 1
    }
}
