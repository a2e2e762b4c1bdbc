//! Regions: the cells that are closed to a block.

use super::obstacle::Obstacle;
use crate::cell_set::CellSet;
use crate::geometry::Cell;
use crate::properties::Properties;

#[inline]
pub(crate) fn obstacle(closed: &CellSet, cell: Cell) -> Option<Obstacle> {
    closed.contains(cell).then_some(Obstacle::Closed(cell))
}

pub(crate) fn properties(closed: &CellSet) -> Properties {
    Properties {
        is_reversible: true,
        moves_one_block: true,
        adds_no_blocks: true,
        has_only_free_tiles: closed.is_empty(),
        is_leaving_harmless: true,
        blocks_only_obstruct: true,
        is_basic: closed.is_empty(),
    }
}
