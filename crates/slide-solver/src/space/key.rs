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

/// Where the packing leaves the top bits of the last word free, they can carry a *tag* up to 31.
pub const TAG_SHIFT: u32 = u64::BITS - 5;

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

    /// Adds a key that begins with these words. It is made in place, since it may be too wide for the stack.
    #[inline(always)]
    pub fn append<'k>(keys: &'k mut Vec<Self>, words: &[u64]) -> &'k mut Self {
        let key = keys.push_mut(Self::NONE);
        key.0.iter_mut().zip(words).for_each(|(own, word)| *own = *word);
        key
    }

    /// The same as `<`, but with no branch to mispredict.
    #[inline(always)]
    pub fn branchless_less(self, other: Self) -> bool {
        (0..N).rev().fold(false, |later, word| {
            (self.0[word] < other.0[word]) | (self.0[word] == other.0[word]) & later
        })
    }

    #[inline(always)]
    pub fn branchless_select(condition: bool, if_true: Self, if_false: Self) -> Self {
        let mask = select_unpredictable(condition, u64::MAX, 0);
        Self(std::array::from_fn(|word| if_true.0[word] & mask | if_false.0[word] & !mask))
    }

    /// Changes one word. It avoids indexing by a variable, so that a short key can stay in registers.
    #[inline(always)]
    pub fn with_word(self, index: u8, change: impl FnOnce(u64) -> u64) -> Self {
        let mask = |word: usize| u64::from(N == 1 || word == index as usize).wrapping_neg();
        let old = (0..N).fold(0, |old, word| old | self.0[word] & mask(word));
        let difference = old ^ change(old);
        Self(std::array::from_fn(|word| self.0[word] ^ difference & mask(word)))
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
        field.base + field.offset_in(word)
    }

    #[inline(always)]
    pub fn with_tag(mut self, tag: u8) -> Self {
        self.0[N - 1] |= u64::from(tag) << TAG_SHIFT;
        self
    }

    /// The key without its tag, and the tag.
    #[inline(always)]
    pub fn split_tag(mut self) -> (Self, u8) {
        let tag = (self.0[N - 1] >> TAG_SHIFT) as u8;
        self.0[N - 1] &= (1 << TAG_SHIFT) - 1;
        (self, tag)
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
    /// The index of the word that holds it.
    #[inline(always)]
    pub fn word(self) -> usize {
        self.word as usize
    }

    /// What it holds in that word, which is a place less the base.
    #[inline(always)]
    pub fn offset_in(self, word: u64) -> u32 {
        (word >> self.shift & u64::from(self.mask)) as u32
    }

    /// The place that this field of a key holds, where the key's width is not a constant.
    #[inline(always)]
    pub fn read(self, words: &[u64]) -> PlaceId {
        self.base + self.offset_in(words[self.word()])
    }

    #[inline(always)]
    pub fn write(self, words: &mut [u64], place: PlaceId) {
        let word = &mut words[self.word as usize];
        *word = *word & !(u64::from(self.mask) << self.shift)
            | u64::from(place - self.base) << self.shift;
    }

    /// The place that sets every bit of the field.
    pub fn all_ones(self) -> PlaceId {
        self.base + self.mask
    }
}
