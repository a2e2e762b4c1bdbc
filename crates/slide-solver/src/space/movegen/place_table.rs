//! Tables by place, for boards of up to 64 cells.
//!
//! Within a group, a place goes by its *number*, which is what a key's field holds.

use crate::space::key::Field;

/// A group has at most this many places.
pub const NUMBERS: usize = 64;

/// The number that the field holds in this word of a key.
#[inline(always)]
pub fn number_in(word: u64, field: Field) -> usize {
    field.offset_in(word) as usize % NUMBERS
}

/// A value for each place.
pub struct PlaceTable<T>(Vec<T>);

impl<T: Clone + Default> FromIterator<T> for PlaceTable<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(values.into_iter().chain(std::iter::repeat_n(T::default(), NUMBERS)).collect())
    }
}

impl<T> PlaceTable<T> {
    pub fn bytes(places: usize) -> usize {
        (places + NUMBERS) * size_of::<T>()
    }

    /// The values for the group of the block with this field. A number needs no bounds check there.
    #[inline(always)]
    pub fn of(&self, field: Field) -> &[T; NUMBERS] {
        self.0[field.base as usize..].first_chunk().expect("the table is padded")
    }
}
