//! A state packed into `N` words. Each block has a bit field that is just wide enough to number the
//! places of its group.
//!
//! The widest key takes 32 KiB, so code that is generic over `N` passes keys by reference and keeps
//! few of them on the stack. In particular, it does not sort keys or pass them through iterator
//! adaptors by value, which copies them at every level in an unoptimized build.

use std::hint::select_unpredictable;

use super::place::PlaceId;
use crate::hash_index::HashKey;

/// Runs the body with the constant `$n` set to a key width that holds this many words.
macro_rules! with_key_words {
    ($words:expr, $n:ident => $body:expr) => {
        with_key_words!(@widths [1 2 4 8 32 256] $words, $n => $body)
    };
    (@widths [$($width:literal)*] $words:expr, $n:ident => $body:expr) => {
        match $words {
            $(words if words <= $width => { const $n: usize = $width; $body })*
            // The largest board, full of tiles, needs 14 bits for each of its 16,383 tiles.
            _ => { const $n: usize = 4096; $body }
        }
    };
}
pub(crate) use with_key_words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key<const N: usize>(pub [u64; N]);

impl<const N: usize> Key<N> {
    /// No state packs to this, because the key of every state has its lowest bit set.
    pub const NONE: Self = Self([0; N]);

    /// The key with every field at its group's first place.
    pub const FIRST_PLACES: Self = {
        let mut key = Self::NONE;
        key.0[0] = 1;
        key
    };

    /// The same as `min`, but with no branch to mispredict.
    #[inline(always)]
    pub fn branchless_min(self, other: Self) -> Self {
        let is_less = (0..N).rev().fold(false, |later, word| {
            (self.0[word] < other.0[word]) | (self.0[word] == other.0[word]) & later
        });
        Self(std::array::from_fn(|word| select_unpredictable(is_less, self.0[word], other.0[word])))
    }

    /// Changes one word. It avoids indexing by a variable, so that a short key can stay in registers.
    #[inline(always)]
    pub fn with_word(self, index: u8, change: impl FnOnce(u64) -> u64) -> Self {
        let is_chosen = |word: usize| N == 1 || word == index as usize;
        let new =
            change((1..N).fold(self.0[0], |old, word| {
                select_unpredictable(is_chosen(word), self.0[word], old)
            }));
        Self(std::array::from_fn(|word| select_unpredictable(is_chosen(word), new, self.0[word])))
    }

    /// Changes a field that holds one place so that it holds another.
    #[inline(always)]
    pub fn replace(&mut self, field: Field, old: PlaceId, new: PlaceId) {
        let change = u64::from(new).wrapping_sub(old.into()) << field.shift;
        if const { N <= 4 } {
            *self = self.with_word(field.word as u8, |word| word.wrapping_add(change));
        } else {
            self.0[field.word as usize] = self.0[field.word as usize].wrapping_add(change);
        }
    }

    #[inline(always)]
    pub fn place(&self, field: Field) -> PlaceId {
        let word = if N == 1 { self.0[0] } else { self.0[field.word as usize] };
        field.base + ((word >> field.shift) as u32 & field.mask)
    }

    /// Whether the bits that the mask picks out are those of the value.
    #[inline(always)]
    pub fn matches(&self, mask: &Self, value: &Self) -> bool {
        (0..N).all(|word| self.0[word] & mask.0[word] == value.0[word])
    }
}

impl<const N: usize> HashKey for Key<N> {
    const EMPTY_SLOT: Self = Self::NONE;

    #[inline(always)]
    fn hash64(&self) -> u64 {
        self.0.iter().fold(0, |hash, word| {
            let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
            (product >> 64) as u64 ^ product as u64
        })
    }

    #[inline(always)]
    fn is_empty_slot(&self) -> bool {
        self.0[0] == 0
    }

    #[inline(always)]
    fn collides_with(&self, key: &Self) -> bool {
        let difference = (0..N).fold(0, |difference, word| difference | self.0[word] ^ key.0[word]);
        difference.min(self.0[0]) != 0
    }
}

/// The bits of a key that hold the place of one block.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub(super) word: u32,
    pub(super) shift: u32,
    pub(super) mask: u32,
    /// The place that zero stands for.
    pub base: PlaceId,
}

impl Field {
    /// The place that sets every bit of the field.
    pub fn all_ones(self) -> PlaceId {
        self.base + self.mask
    }
}
