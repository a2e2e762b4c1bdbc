//! The smallest change to a position. A metric groups steps into moves.

use crate::block::BlockId;
use crate::geometry::{Cell, Direction};

/// One block moving one way: by one cell, by one glide, or off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub block: BlockId,
    pub direction: Direction,
}

/// How far a legal step takes its block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Travel {
    /// The cells that it goes while it is wholly on the board. That may be none if it leaves.
    pub distance: i16,
    pub leaves: bool,
}

impl Travel {
    /// Where a block that starts at this corner ends.
    pub fn end(self, corner: Cell, direction: Direction) -> Cell {
        if self.leaves { Cell::OUT } else { corner.steps(direction, self.distance) }
    }
}
