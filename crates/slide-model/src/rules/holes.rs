//! Holes: cells through which some 1×1 blocks leave the board, and which no other block may come onto.

use super::motion::Motion;
use super::obstacle::Obstacle;
use crate::block::Class;
use crate::cell_set::CellSet;
use crate::geometry::Cell;
use crate::properties::Properties;

/// `all` are the board's holes. Unlike a wall, one does not stop a glide but forbids it.
#[inline]
pub(crate) fn obstacle(
    all: &CellSet,
    class: &Class,
    mut entered: impl Iterator<Item = Cell>,
) -> Option<Obstacle> {
    if all.is_empty() {
        return None;
    }
    entered.find(|&cell| all.contains(cell) && !class.holes.contains(cell)).map(Obstacle::Hole)
}

pub(crate) fn properties(all: &CellSet, classes: &[Class]) -> Properties {
    if all.is_empty() {
        return Properties::ALL;
    }
    Properties {
        is_reversible: false,
        // A larger glider may meet a hole and a block at once, and the block then saves it.
        moves_one_block: classes
            .iter()
            .all(|it| it.motion == Motion::Stepwise || it.shape.is_single()),
        adds_no_blocks: true,
        has_only_free_tiles: false,
        is_leaving_harmless: true,
        blocks_only_obstruct: true,
        is_basic: false,
    }
}
