//! A batch of states to expand on a board of up to 64 cells, held as a structure of arrays.
//!
//! A loop can then take one block through the whole batch, with what it needs to know of that block in registers.

use super::generator::UsedSlots;
use super::place_table::{PlaceTable, number_in};
use crate::space::key::{Field, Key};

pub const MAX_PARENTS: usize = 64;

/// A word for each parent.
pub type Column = [u64; MAX_PARENTS];

pub struct ParentBatch<const N: usize> {
    count: usize,
    /// The words of the keys.
    pub words: [Column; N],
    /// The cells that the blocks cover.
    pub occupied: Column,
    pub used: [UsedSlots; MAX_PARENTS],
}

impl<const N: usize> ParentBatch<N> {
    pub const EMPTY: Self = Self {
        count: 0,
        words: [[0; MAX_PARENTS]; N],
        occupied: [0; MAX_PARENTS],
        used: [0; MAX_PARENTS],
    };

    /// `used` has an entry for each key, or is empty. `cells` are those that a block covers at each place.
    #[inline(always)]
    pub fn load(
        &mut self,
        keys: &[Key<N>],
        used: &[UsedSlots],
        fields: &[Field],
        cells: &PlaceTable<u64>,
    ) {
        self.count = keys.len();
        for (index, words) in self.words.iter_mut().enumerate() {
            words.iter_mut().zip(keys).for_each(|(word, key)| *word = key.0[index]);
        }
        match used.get(..self.count) {
            Some(used) => self.used[..self.count].copy_from_slice(used),
            None => self.used.fill(0),
        }
        self.occupied[..self.count].fill(0);
        for &field in fields {
            let (cells, words) = (cells.of(field), &self.words[field.word()][..self.count]);
            for (occupied, &word) in self.occupied.iter_mut().zip(words) {
                *occupied |= cells[number_in(word, field)];
            }
        }
    }

    /// The bound tells the compiler that a column has room for so many.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.count.min(MAX_PARENTS)
    }

    /// The words that hold this field.
    #[inline(always)]
    pub fn words_of(&self, field: Field) -> &Column {
        &self.words[field.word()]
    }

    /// A bit for each parent in which the block in this slot is used.
    #[inline(always)]
    pub fn in_which_is_used(&self, slot: usize) -> u64 {
        const LANES: usize = UsedSlots::BITS as usize;
        let (bit, mut parents) = (UsedSlots::checked_shl(1, slot as u32).unwrap_or(0), 0);
        for used in self.used.as_chunks::<LANES>().0.iter().rev() {
            let mut lanes = 0;
            for (lane, slots) in used.iter().enumerate() {
                lanes |= UsedSlots::from(slots & bit != 0) << lane;
            }
            parents = parents << LANES | u64::from(lanes);
        }
        parents
    }
}
