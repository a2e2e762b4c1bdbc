//! What a table is of.

use slide_model::Size;

use super::index::FACTORIALS;
use crate::host::TableId;

/// Changes with the meaning or the layout of the entries. It is part of each table's name.
const FORMAT_VERSION: u32 = 1;

/// Cells are bits of a `u32`.
pub const MOST_CELLS: usize = 32;
/// The rank of an order is a `u16`.
pub const MOST_TILES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Costs {
    /// Only the pattern's own steps count, so the tables of disjoint patterns add up. An entry is
    /// four bits, at `set × k! + order`: half of what the tiles need beyond their taxicab distances.
    Steps,
    /// Every push of a line counts. An entry is a byte, at `(set × free cells + gap) × k! + order`.
    Pushes,
}

/// Sets of cells are bits, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub size: Size,
    pub costs: Costs,
    /// From 2 to [`MOST_TILES`] cells.
    pub homes: u32,
    /// The gap may end on any of these.
    pub gap_homes: u32,
}

impl Pattern {
    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    pub fn sets(self) -> usize {
        (0..self.tiles()).fold(1, |ways, chosen| ways * (self.size.area() - chosen) / (chosen + 1))
    }

    pub fn bytes_per_set(self) -> usize {
        match self.costs {
            Costs::Steps => FACTORIALS[self.tiles()] / 2,
            Costs::Pushes => FACTORIALS[self.tiles()] * (self.size.area() - self.tiles()),
        }
    }

    pub fn bytes(self) -> u64 {
        self.sets() as u64 * self.bytes_per_set() as u64
    }

    pub fn table_id(self) -> TableId {
        TableId { name: format!("v{FORMAT_VERSION}-{}", self.name()), bytes: self.bytes() }
    }

    fn name(self) -> String {
        let metric = if self.costs == Costs::Steps { "unit" } else { "multi" };
        let Self { size: Size { rows, columns }, homes, gap_homes, .. } = self;
        format!("{rows}x{columns}-{metric}-{}tiles-{homes:x}-{gap_homes:x}", self.tiles())
    }
}
