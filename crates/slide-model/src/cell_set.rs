//! A set of the cells of a board.

use serde::{Deserialize, Serialize};

use crate::geometry::{Cell, MAX_SIDE, Size};
use crate::symmetry::Symmetry;

/// Each row is a word with a bit for each column. Trailing empty rows are not stored, so that equal
/// sets compare equal and an empty one allocates nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CellSet(Vec<u128>);

impl CellSet {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn contains(&self, Cell { row, column }: Cell) -> bool {
        self.0
            .get(row as usize)
            .is_some_and(|bits| (column as usize) < MAX_SIDE && bits >> column & 1 == 1)
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + Clone {
        let row = |row| (0..MAX_SIDE as i16).map(move |column| Cell::new(row, column));
        (0..self.0.len() as i16).flat_map(row).filter(|&cell| self.contains(cell))
    }

    pub fn mirrored(&self, symmetry: Symmetry, board: Size) -> Self {
        self.iter().map(|cell| symmetry.cell(cell, board)).collect()
    }

    /// Adds the rectangle that has these two cells as its top left and bottom right corners.
    pub fn insert_rectangle(&mut self, first: Cell, last: Cell) {
        let bits = u128::MAX << first.column & u128::MAX >> (MAX_SIDE as i16 - 1 - last.column);
        self.0.resize(self.0.len().max(last.row as usize + 1), 0);
        self.0[first.row as usize..=last.row as usize].iter_mut().for_each(|row| *row |= bits);
    }

    pub fn insert_all(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(row, bits)| *row |= bits);
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert_rectangle(cell, cell));
        set
    }
}
