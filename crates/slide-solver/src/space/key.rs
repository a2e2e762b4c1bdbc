//! A state packed into words: for each block, a field just wide enough for its group's places.

use std::hint::select_unpredictable;

use super::layout::{Group, PlaceId};

/// Runs the body with the constant `$n` set to a key width that holds this many words.
macro_rules! with_key_words {
    ($words:expr, $n:ident => $body:expr) => {
        with_key_words!(@widths [1 2 4 8 32 256] $words, $n => $body)
    };
    (@widths [$($width:literal)*] $words:expr, $n:ident => $body:expr) => {
        match $words {
            $(words if words <= $width => { const $n: usize = $width; $body })*
            // The largest board, full of tiles, needs 14 bits for each of 16,383.
            _ => { const $n: usize = 4096; $body }
        }
    };
}
pub(crate) use with_key_words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key<const N: usize>(pub [u64; N]);

impl<const N: usize> Key<N> {
    /// No state packs to this, because each has the lowest bit set.
    pub const NONE: Self = Self([0; N]);

    /// The key with every field at its group's first place.
    pub const BLANK: Self = {
        let mut key = Self::NONE;
        key.0[0] = 1;
        key
    };

    /// As `min`, without a branch.
    #[inline(always)]
    pub fn lesser(self, other: Self) -> Self {
        let is_less = (0..N).rev().fold(false, |later, word| {
            (self.0[word] < other.0[word]) | (self.0[word] == other.0[word]) & later
        });
        Self(std::array::from_fn(|word| select_unpredictable(is_less, self.0[word], other.0[word])))
    }

    /// Without an index that varies, a short key can stay in registers.
    #[inline(always)]
    pub fn with_word(self, index: u8, change: impl FnOnce(u64) -> u64) -> Self {
        let is_chosen = |word: usize| N == 1 || word == index as usize;
        let new =
            change((1..N).fold(self.0[0], |old, word| {
                select_unpredictable(is_chosen(word), self.0[word], old)
            }));
        Self(std::array::from_fn(|word| select_unpredictable(is_chosen(word), new, self.0[word])))
    }

    #[inline(always)]
    pub fn is_none(&self) -> bool {
        self.0[0] == 0
    }

    /// Whether this is a key, but not that one. It takes one comparison, so one branch.
    #[inline(always)]
    pub fn is_another_than(&self, key: &Self) -> bool {
        let difference = (0..N).fold(0, |difference, word| difference | self.0[word] ^ key.0[word]);
        difference.min(self.0[0]) != 0
    }

    /// A hash. Shards go by its top 16 bits, and tables by the 32 below.
    #[inline(always)]
    pub fn mix(&self) -> u64 {
        self.0.iter().fold(0, |hash, word| {
            let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
            (product >> 64) as u64 ^ product as u64
        })
    }

    /// Changes a field that holds one place so that it holds another.
    #[inline(always)]
    pub fn replace(&mut self, field: Field, old: PlaceId, new: PlaceId) {
        let change = u64::from(new).wrapping_sub(old.into()) << field.shift;
        if N <= 4 {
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

#[derive(Clone, Copy, Debug)]
pub struct Field {
    word: u32,
    shift: u32,
    mask: u32,
    /// The place that zero stands for.
    pub base: PlaceId,
}

impl Field {
    /// The place that sets every bit of the field.
    pub fn all_ones(self) -> PlaceId {
        self.base + self.mask
    }
}

/// The field of each slot. No field crosses from one word into the next.
#[derive(Clone, Debug)]
pub struct Packing {
    pub fields: Vec<Field>,
}

impl Packing {
    pub fn new(groups: &[Group]) -> Self {
        let (mut word, mut used) = (0, 1);
        let mut fields = Vec::new();
        // That wastes bits, and pays only on boards of up to 64 cells.
        let keeps_groups_whole = groups.last().is_some_and(|last| last.slots.end < 64);
        for group in groups {
            let width = group.places.len().next_power_of_two().ilog2();
            let whole = width * group.slots.len() as u32;
            if keeps_groups_whole && whole < u64::BITS && used + whole > u64::BITS {
                (word, used) = (word + 1, 0);
            }
            for _ in group.slots.clone() {
                if used + width > u64::BITS {
                    (word, used) = (word + 1, 0);
                }
                let shift = if width == 0 { 0 } else { used };
                fields.push(Field {
                    word,
                    shift,
                    mask: (1 << width) - 1,
                    base: group.places.start,
                });
                used += width;
            }
        }
        Self { fields }
    }

    /// The word, the first bit and the width of a group's fields, if they are all in one word.
    pub fn span(&self, group: &Group) -> Option<(u32, u32, u32)> {
        let (first, last) = (self.fields[group.slots.start], self.fields[group.slots.end - 1]);
        let width = first.mask.count_ones();
        (first.word == last.word && width * (group.slots.len() as u32) < u64::BITS).then_some((
            first.word,
            first.shift,
            width,
        ))
    }

    pub fn words(&self) -> usize {
        self.fields.last().map_or(1, |field| field.word as usize + 1)
    }

    /// The places must be sorted.
    #[inline(always)]
    pub fn pack<const N: usize>(&self, places: &[PlaceId]) -> Key<N> {
        let mut key = Key::BLANK;
        for (&field, &place) in self.fields.iter().zip(places) {
            key.replace(field, field.base, place);
        }
        key
    }

    pub fn unpack<const N: usize>(&self, key: &Key<N>) -> impl Iterator<Item = PlaceId> {
        self.fields.iter().map(|&field| key.place(field))
    }
}
