//! Zobrist hashing of what is left of a state in an abstraction.

use crate::bits::mix_bits;
use crate::space::key::{Field, Key};
use crate::space::layout::Layout;
use crate::space::place::{NOWHERE, PlaceId};

/// For the identity and each symmetry of an abstraction, a random word for each place.
pub type Words = Vec<Vec<u64>>;

/// It gives a state and its images the same hash.
pub struct Hasher {
    /// The fields of the blocks that the abstraction keeps.
    fields: Vec<Field>,
    words: Words,
}

impl Hasher {
    /// `index_of` gives the place's index in `words`, or [`NOWHERE`] if its block is left out.
    pub fn new(layout: &Layout, words: &Words, index_of: impl Fn(PlaceId) -> PlaceId) -> Self {
        let fields = layout.packing.fields.iter().filter(|field| index_of(field.base) != NOWHERE);
        let by_place = |words: &Vec<u64>| {
            let word = |place| words.get(index_of(place) as usize).copied().unwrap_or(0);
            (0..layout.places.len() as PlaceId).map(word).collect()
        };
        Self { fields: fields.copied().collect(), words: words.iter().map(by_place).collect() }
    }

    /// Replaces `hashes` with those of the keys.
    pub fn hash_all<const N: usize>(&self, keys: &[Key<N>], hashes: &mut Vec<u64>) {
        hashes.clear();
        hashes.resize(keys.len(), 0);
        for words in &self.words {
            for (hash, key) in hashes.iter_mut().zip(keys) {
                *hash = hash.wrapping_add(mix_bits(self.of_image(key, words)));
            }
        }
    }

    /// It holds for at least one of the images of each state, and seldom for more.
    pub fn is_first_image<const N: usize>(&self, key: &Key<N>) -> bool {
        let own = self.of_image(key, &self.words[0]);
        self.words[1..].iter().all(|words| own <= self.of_image(key, words))
    }

    #[inline(always)]
    fn of_image<const N: usize>(&self, key: &Key<N>, words: &[u64]) -> u64 {
        self.fields.iter().fold(0, |hash, &field| hash ^ words[key.place(field) as usize])
    }
}
