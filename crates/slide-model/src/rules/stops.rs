//! Rough ground, on which a glide ends.

use crate::cell_set::CellSet;
use crate::geometry::{Cell, Direction};
use crate::properties::Properties;
use crate::shape::Shape;

/// Whether a block that goes one cell on from this corner comes onto rough ground.
#[inline]
pub(crate) fn ends_glide(stops: &CellSet, shape: &Shape, from: Cell, direction: Direction) -> bool {
    !stops.is_empty() && shape.entered_by(direction).any(|offset| stops.contains(from + offset))
}

pub(crate) fn properties(stops: &CellSet) -> Properties {
    Properties {
        is_reversible: true,
        moves_one_block: true,
        adds_no_blocks: true,
        has_only_free_tiles: stops.is_empty(),
        is_leaving_harmless: true,
        blocks_only_obstruct: true,
        is_basic: stops.is_empty(),
    }
}
