//! Regions: the cells that are closed to a block.

use super::obstacle::Obstacle;
use crate::cell_set::CellSet;
use crate::geometry::{Cell, Size};
use crate::properties::Properties;
use crate::symmetry::Symmetry;

#[inline]
pub(crate) fn obstacle(closed: &CellSet, cell: Cell) -> Option<Obstacle> {
    closed.contains(cell).then_some(Obstacle::Closed(cell))
}

pub(crate) fn mirrored(closed: &CellSet, symmetry: Symmetry, board: Size) -> CellSet {
    closed.iter().map(|cell| symmetry.cell(cell, board)).collect()
}

pub(crate) fn properties(closed: &CellSet) -> Properties {
    Properties {
        is_reversible: true,
        moves_one_block: true,
        has_only_free_tiles: closed.is_empty(),
        is_leaving_harmless: true,
        is_basic: closed.is_empty(),
    }
}
