//! Layers: a block with another inside it, which is left where the outer one stood.

use crate::block::{Block, Class};
use crate::geometry::Cell;
use crate::properties::Properties;
use crate::step::BlockId;
use crate::transition::{Cause, Effect, Shift};

/// How many blocks may be inside one.
pub const MAX_HIDDEN_LAYERS: usize = 16;

/// The block that comes out when one leaves by this shift, if there is one inside.
#[inline]
pub(crate) fn revealed(blocks: &[Block], position: &[Cell], leaving: Shift) -> Option<Shift> {
    let own = blocks[leaving.block].inner?;
    // A search does not tell interchangeable blocks apart, so another may stand in for the block's own.
    let can_come_out = |&block: &BlockId| {
        position[block] == Cell::HIDDEN && blocks[block].class == blocks[own].class
    };
    let block = [own].into_iter().chain(0..position.len()).find(can_come_out)?;
    let shift = Shift::at_rest(block, leaving.from, leaving.direction, Cause::Settling);
    Some(Shift { effect: Effect::Appears, ..shift })
}

pub(crate) fn properties(outer: &Class, inner: &Class) -> Properties {
    Properties {
        is_reversible: false,
        // Otherwise the inner block may be left on a cell that it could not have entered.
        moves_one_block: inner.passes_gates >= outer.passes_gates
            && inner.closed.iter().all(|cell| outer.closed.contains(cell)),
        adds_no_blocks: false,
        has_only_free_tiles: false,
        is_leaving_harmless: true,
        blocks_only_obstruct: false,
        is_basic: false,
    }
}
