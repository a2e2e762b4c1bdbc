//! Assigns each block its field in a key, and converts between keys and lists of places.

use super::key::{Field, Key, TAG_SHIFT};
use super::place::{Group, PlaceId};

/// The field of each slot. No field crosses from one word into the next.
#[derive(Clone, Debug)]
pub struct Packing {
    pub fields: Vec<Field>,
}

impl Packing {
    pub fn new(groups: &[Group]) -> Self {
        let (mut word, mut used) = (0, 1);
        let mut fields = Vec::new();
        // The 64-cell move generator needs all the fields of a group in one word. That wastes bits,
        // so it is done only where there are few enough blocks for such a board.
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

    /// Whether a key of this many words has room for a tag.
    pub fn leaves_room_for_tag(&self, words: usize) -> bool {
        let is_below_tag = |field: &Field| field.shift + field.mask.count_ones() <= TAG_SHIFT;
        self.fields.iter().filter(|field| field.word as usize == words - 1).all(is_below_tag)
    }

    /// The places must be sorted.
    #[inline(always)]
    pub fn pack<const N: usize>(&self, places: &[PlaceId]) -> Key<N> {
        let mut key = Key::FIRST_PLACES;
        for (&field, &place) in self.fields.iter().zip(places) {
            key.replace(field, field.base, place);
        }
        key
    }

    pub fn unpack<const N: usize>(&self, key: &Key<N>) -> impl Iterator<Item = PlaceId> {
        self.fields.iter().map(|&field| key.place(field))
    }
}
